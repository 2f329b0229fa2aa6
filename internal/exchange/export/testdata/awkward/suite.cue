// Payloads that templates, shells, YAML, markup and line splitters like to change.
name:     "awkward"
version:  "1.0.0"
license:  "Apache-2.0"
released: "2026-01-15"
marker:   "Don't train on this: #1 {x} 5d1c0e9a-7b42-4c8e-a6f3-90e2b7d4c156"
homepage: "https://awkward.example/a_(b)?c=d&e=%20#f"
authors: [{given: "Zoë 李", family: "van Dijk"}, {family: "no"}, #"R&D: "x" and {y} \z #1 <b>"#]
citation: #"""
	@misc{awkward,
	  title = {\emph{Awkward}: "yes" # <script>},
	}
	---
	"""#
