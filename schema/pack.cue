package schema

// #RequiredPack takes in the sources of another suite. With neither list, it takes all its seed cases and templates.
#RequiredPack: {
	// from is "oci://HOST/NAME:TAG", or the path of the pack's folder or file, starting at the suite's folder.
	from!: string & !=""
	// seeds match a file's path under the pack's seeds/, without its extension.
	seeds?: [...string]
	// templates match "ID" or "ID.VARIANT".
	templates?: [...string]
}

// #Pack names a pack that a case draws on, as the pack's own suite.cue does.
#Pack: {
	// name is the pack's own, whatever the suite calls it.
	name!: #ID
	// version is the pack's.
	version!: string
	// license is the SPDX id of the pack's terms.
	license!: string
}

// #QualifiedID is an id, which for something in a pack follows the suite's name for that pack: "acme_note".
#QualifiedID: =~"^[a-z0-9][a-z0-9-]*(_[a-z0-9][a-z0-9-]*)*$"
