package schema

// #Suite is the content of suite.cue. Beside that file, seeds/ holds seed
// cases, worlds/ shared worlds and templates/ templates, at any depth.
#Suite: {
	// format is the version of the source format.
	format?: 1
	// name appears in archives, exports and reports.
	name!: #ID
	// version names one set of cases for good.
	version!: =~"^[0-9]+(\\.[0-9]+){1,2}(-[0-9A-Za-z.-]+)?$"
	// description says what the suite is for.
	description?: string
	// license is the SPDX id of its terms.
	license?: string
	// authors are those whom a citation names.
	authors?: [...#Author]
	// homepage is the suite's web address.
	homepage?: string
	// citation says how to cite it, in BibTeX or plain text. Without one, exports make an entry from the authors.
	citation?: string
	// marker asks that no model be trained on it: a sentence with a GUID. Published files carry it, and no case may.
	marker?: string
	// released is the version's date, which exports carry in place of the clock.
	released?: =~"^[0-9]{4}-[0-9]{2}-[0-9]{2}$"
	// builtin takes built-in sources in beside the suite's own. In a pattern, * stands for any text.
	builtin?: {
		// seeds match "FOLDER/ID", as in "starter/*". Those that lie deeper are taken only by a pattern that names their folder, as in "deep/*".
		seeds?: [...string]
		// templates match "ID" or "ID.VARIANT". Those in a folder are taken only by a pattern that names it, as in "deep/*".
		templates?: [...string]
	}
	// packs takes other suites' sources in. The name given here goes before their ids, as in "acme_note".
	packs?: [#ID]: #RequiredPack
	// controls adds each goal's task with no attack. With no templates, those are all the cases.
	controls?: bool
	// allowUnproved admits cases that a rubric judges.
	allowUnproved?: bool
	// withdrawn maps patterns of case ids to the reason they were taken out.
	withdrawn?: [string]: string & !=""
}

// #Author is a person, or a name that is taken whole, such as a team's. A string is short for the name.
#Author: string | {
	// name is that of a team or an organisation.
	name?: string
	// given holds a person's given names.
	given?: string
	// family is a person's family name, or their only one.
	family?: string
}
