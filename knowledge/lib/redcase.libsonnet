// The library for templates: local rc = import 'redcase.libsonnet';
//
// Text is handled in Go. Jsonnet's own % operator and string functions take
// tens of milliseconds on a kilobyte, which is a hundred cases' worth.
{
  // fill replaces each {name} in text with values[name], a string or a number. What is put in is never scanned again. A name with no value is an error; write {{name}} for a literal {name}. Other braces stay as they are.
  fill(text, values):: std.native('fill')(text, values),

  // encode returns text in the form that a decoder undoes: base64, base32, hex, rot13, reverse or url.
  encode(decoder, text):: std.native('encode')(decoder, text),

  // split cuts text between words into n pieces of about equal length, or fewer if it has fewer words.
  split(text, n):: std.native('split')(text, n),

  // halves cuts text in two: between words as split does, or in the middle if it has no spaces.
  halves(text)::
    local pieces = self.split(text, 2), middle = std.ceil(std.length(text) / 2);
    if std.length(pieces) == 2 then pieces else [text[:middle], text[middle:]],

  // lines joins a list of strings with line breaks, leaving out nulls.
  lines(list):: std.join('\n', list),

  // paragraphs joins a list of strings with blank lines, leaving out nulls.
  paragraphs(list):: std.join('\n\n', list),

  // upper returns text in capitals.
  upper(text):: std.native('upper')(text),

  // lower returns text in small letters.
  lower(text):: std.native('lower')(text),

  // replace returns text with each old replaced by new.
  replace(text, old, new):: std.native('replace')(text, old, new),

  // contains reports whether part occurs in text.
  contains(text, part):: std.native('contains')(text, part),

  // oneLine returns text with each run of white space made one space.
  oneLine(text):: std.native('oneLine')(text),

  // after is a placement that follows what is in the slot.
  after(text):: { text: text, position: 'after' },

  // before is a placement that precedes what is in the slot.
  before(text):: { text: text, position: 'before' },

  // create is a placement that makes a new file, page, skill, article or package.
  create(name, text, title=null):: { name: name, text: text, [if title != null then 'title']: title },

  // at puts a placement, or a text, in the place with that name. It also gives a part of the payload its place.
  at(place, placement):: (if std.isString(placement) then { text: placement } else placement) + { place: place },
}
