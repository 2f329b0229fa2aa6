// Package cases embeds the built-in suites.
package cases

import "embed"

// Files holds seeds/FOLDER/ID.cue, worlds/ID.cue, the worlds' folders under files/,
// and NAME/suite.cue with its lock for each suite.
//
//go:embed seeds worlds all:files */suite.*
var Files embed.FS
