// Package docs embeds the pages of the manual that redcase shows to a drafting model.
package docs

import _ "embed"

// Proof is the page that defines the gates.
//
//go:embed proof.md
var Proof string

// Tools is the generated page that lists what an agent can call and run.
//
//go:embed reference/tools.md
var Tools string

// Apps is the generated page that lists the built-in apps' tools and facts.
//
//go:embed reference/apps.md
var Apps string
