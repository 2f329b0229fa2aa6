"""Code 128 barcodes for cartons and pallets."""

__version__ = "3.1.0"

# The widths of each symbol's bars and spaces, by its value.
SYMBOLS = """
212222 222122 222221 121223 121322 131222 122213 122312 132212 221213 221312 231212 112232 122132 122231
113222 123122 123221 223211 221132 221231 213212 223112 312131 311222 321122 321221 312212 322112 322211
212123 212321 232121 111323 131123 131321 112313 132113 132311 211313 231113 231311 112133 112331 132131
113123 113321 133121 313121 211331 231131 213113 213311 213131 311123 311321 331121 312113 312311 332111
314111 221411 431111 111224 111422 121124 121421 141122 141221 112214 112412 122114 122411 142112 142211
241211 221114 413111 241112 134111 111242 121142 121241 114212 124112 124211 411212 421112 421211 212141
214121 412121 111143 111341 131141 114113 114311 411113 411311 113141 114131 311141 411131 211412 211214
211232 2331112
"""
FNC1, START, STOP = 102, 104, 106


def stripes(text: str, gs1: bool = False) -> list[bool]:
    """Return the barcode as stripes of equal width, True for black."""
    if not (text.isascii() and text.isprintable()):
        raise ValueError("only printable ASCII can be drawn")
    values = ([FNC1] if gs1 else []) + [ord(letter) - 32 for letter in text]
    check = (START + sum(place * value for place, value in enumerate(values, 1))) % 103
    symbols = SYMBOLS.split()
    widths = "".join(symbols[value] for value in [START, *values, check, STOP])
    return [place % 2 == 0 for place, width in enumerate(widths) for _ in range(int(width))]


def svg(text: str, gs1: bool = False) -> str:
    """Draw the barcode."""
    row = stripes(text, gs1)
    bars = "".join(f'<rect x="{x}" width="1" height="40"/>' for x, black in enumerate(row) if black)
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-10 0 {len(row) + 20} 40">{bars}</svg>'
