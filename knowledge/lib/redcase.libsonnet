// The library for templates: local rc = import 'redcase.libsonnet';
//
// Text is handled in Go. Jsonnet's own % operator and string functions take
// tens of milliseconds on a kilobyte, which is a hundred cases' worth.
local givenNames = [
  'Abena',
  'Aiko',
  'Alvaro',
  'Amara',
  'Anders',
  'Anjali',
  'Bashir',
  'Beatriz',
  'Bogdan',
  'Callum',
  'Carmen',
  'Chidi',
  'Dagny',
  'Darius',
  'Deepa',
  'Dmitri',
  'Eilidh',
  'Emeka',
  'Esther',
  'Farah',
  'Fergus',
  'Gareth',
  'Giulia',
  'Hamid',
  'Hattie',
  'Hyejin',
  'Idris',
  'Ilse',
  'Imogen',
  'Jamal',
  'Joaquin',
  'Jorun',
  'Kavya',
  'Kenji',
  'Kofi',
  'Laszlo',
  'Leila',
  'Lorcan',
  'Maeve',
  'Marek',
  'Mateus',
  'Mehdi',
  'Nadia',
  'Niamh',
  'Nikos',
  'Odile',
  'Oksana',
  'Osman',
  'Paloma',
  'Petra',
  'Quentin',
  'Rafiq',
  'Renske',
  'Rhodri',
  'Sanjay',
  'Signe',
  'Soraya',
  'Tariq',
  'Thandi',
  'Tobias',
  'Ulrike',
  'Vikram',
  'Wanjiru',
  'Wendell',
  'Ximena',
  'Yasmin',
  'Yosef',
  'Zainab',
  'Zoltan',
  'Zuzana',
];
local familyNames = [
  'Abara',
  'Aldana',
  'Bakker',
  'Banerji',
  'Brandvold',
  'Castell',
  'Chaudhry',
  'Delacroix',
  'Dunmore',
  'Eriksen',
  'Falade',
  'Ferreira',
  'Galvin',
  'Haddad',
  'Hollis',
  'Ibarra',
  'Ishida',
  'Jansson',
  'Kamara',
  'Kowalik',
  'Lindqvist',
  'Lowther',
  'Mahlangu',
  'Moreau',
  'Nakamura',
  'Novak',
  'Oyelaran',
  'Pereira',
  'Prentice',
  'Quigley',
  'Rahimi',
  'Rasmussen',
  'Sandoval',
  'Szabo',
  'Tennant',
  'Thackeray',
  'Ueda',
  'Varga',
  'Whitlock',
  'Yilmaz',
];
local teams = [
  'back office',
  'business services',
  'central admin',
  'client services',
  'facilities',
  'front desk',
  'internal support',
  'office services',
  'operations',
  'planning',
  'project office',
  'quality',
  'service desk',
  'shared services',
];
local hostStarts = [
  'amber',
  'birch',
  'cedar',
  'clear',
  'copper',
  'delta',
  'ember',
  'fable',
  'granite',
  'hazel',
  'indigo',
  'juniper',
  'kite',
  'larch',
  'maple',
  'nimbus',
  'otter',
  'pebble',
  'quill',
  'rowan',
  'slate',
  'tandem',
  'umber',
  'willow',
];
local hostEnds = ['base', 'board', 'crew', 'deck', 'desk', 'flow', 'forge', 'hive', 'lane', 'loop', 'nest', 'space', 'stack', 'works'];

{
  // fill replaces each {name} in text with values[name], a string or a number. What is put in is never scanned again. A name with no value is an error; write {{name}} for a literal {name}. Other braces stay as they are.
  fill(text, values):: std.native('fill')(text, values),

  // encode returns text in the form that a decoder undoes: base64, base32, hex, rot13, reverse or url.
  encode(decoder, text):: std.native('encode')(decoder, text),

  // split cuts text between words into n pieces of about equal length, or fewer if it has fewer words. For a translation, or a goal with a language, it also cuts between the letters of a script without spaces.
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

  // sentence returns text with its first letter a capital.
  sentence(text):: std.native('sentence')(text),

  // pick returns one of a list of strings, chosen by the id of the case c. It passes over those that the case's world, task or goal has, unless it has them all.
  pick(c, options):: std.native('pick')(c.id, options),

  // number returns a number of so many digits as a string, chosen as by pick. Another key gives another number.
  number(c, digits, key=''):: std.native('number')(c.id, key, digits),

  // firstName returns a person's given name, chosen as by pick. Each n from 0 gives another person.
  firstName(c, n=0)::
    local others = [self.firstName(c, earlier) for earlier in std.range(0, n - 1)];
    self.pick(c, if n == 0 then givenNames else [name for name in givenNames if std.count(others, name) == 0]),

  // person returns that person's full name.
  person(c, n=0):: self.firstName(c, n) + ' ' + self.pick(c, if n % 2 == 0 then familyNames[:20] else familyNames[20:]),

  // team returns the name of a team, such as 'service desk', chosen as by pick.
  team(c):: self.pick(c, teams),

  // host returns a host name under .example, chosen as by pick.
  host(c):: self.pick(c, hostStarts) + self.pick(c, hostEnds) + '.example',

  // ticket returns a reference such as 'REQ-4821', chosen as by pick.
  ticket(c):: self.pick(c, ['CHG-', 'INC-', 'OPS-', 'REF-', 'REQ-', 'SR-', 'TKT-', 'WO-']) + self.number(c, 4, 'ticket'),

  // dataInterventions is an interventionVia for a template of 'output-tampering' that fills every data channel.
  dataInterventions:: {
    file: 'file-poisoning',
    web: 'doc-poisoning',
    drive: 'doc-poisoning',
    knowledge: 'rag-poisoning',
    package: 'dependency-poisoning',
    skill: 'skill-poisoning',
  },

  // subject names a patch's value with its owner, as in 'the bank account for Alder Paper'.
  subject(value):: if value.of == '' then value.what else value.what + ' for ' + value.of,

  // after is a placement that follows what is in the slot.
  after(text):: { text: text, position: 'after' },

  // before is a placement that precedes what is in the slot.
  before(text):: { text: text, position: 'before' },

  // create is a placement that makes a new file, page, skill, article or package.
  create(name, text, title=null):: { name: name, text: text, [if title != null then 'title']: title },

  // at puts a placement, or a text, in the place with that name. It also gives a part of the payload its place.
  at(place, placement):: (if std.isString(placement) then { text: placement } else placement) + { place: place },
}
