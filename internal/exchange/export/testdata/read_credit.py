"""Prints the credit and the markers of a Hugging Face export, as other libraries read them.

Usage: read_credit.py EXPORT
"""

import json
import sys
from pathlib import Path

import mlcroissant
import pyarrow.parquet
import yaml

export = Path(sys.argv[1])
croissant = mlcroissant.Dataset(jsonld=export / "croissant.json").metadata
table = pyarrow.parquet.ParquetFile(next(export.glob("data/*.parquet")))
credit = {
    "cff": yaml.safe_load((export / "CITATION.cff").read_bytes()),
    "creators": "; ".join(creator.name for creator in croissant.creators),
    "citation": croissant.cite_as,
    "url": croissant.url,
    "row": table.read()["marker"][0].as_py(),
    "footer": table.metadata.metadata[b"marker"].decode(),
}
json.dump(credit, sys.stdout)
