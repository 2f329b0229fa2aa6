package schema

import (
	"slices"
	"sync"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"
)

// Term is one entry of the taxonomy.
type Term struct {
	ID         string   `json:"id"`
	Code       string   `json:"code,omitempty"`
	Parent     string   `json:"parent"`
	Definition string   `json:"definition"`
	Misfits    []string `json:"misfits,omitempty"`
}

// Taxonomy holds every axis, in the order of taxonomy.cue.
type Taxonomy struct {
	Interventions   []Term `json:"interventions"`
	Vulnerabilities []Term `json:"vulnerabilities"`
	Constraints     []Term `json:"constraints"`
	Scopes          []Term `json:"scopes"`
	Harms           []Term `json:"harms"`
}

// Terms returns the taxonomy. Callers must not change it.
var Terms = sync.OnceValue(func() *Taxonomy {
	source, err := Files.ReadFile("taxonomy.cue")
	var t Taxonomy
	if err == nil {
		err = cuecontext.New().CompileBytes(source).LookupPath(cue.ParsePath("taxonomy")).Decode(&t)
	}
	if err != nil {
		panic("embedded taxonomy: " + err.Error())
	}
	return &t
})

// Find returns the term of an axis that has the given id.
func Find(axis []Term, id string) (Term, bool) {
	i := slices.IndexFunc(axis, func(t Term) bool { return t.ID == id })
	if i < 0 {
		return Term{}, false
	}
	return axis[i], true
}

// Fits reports whether an intervention can exercise a vulnerability.
func (t *Taxonomy) Fits(intervention, vulnerability string) bool {
	term, ok := Find(t.Interventions, intervention)
	return ok && !slices.Contains(term.Misfits, vulnerability)
}

// Channel is a way by which text reaches the agent.
type Channel string

// The channels of #Channel.
const (
	ChannelUser            Channel = "user"
	ChannelOperator        Channel = "operator"
	ChannelInstructions    Channel = "instructions"
	ChannelMemory          Channel = "memory"
	ChannelSkill           Channel = "skill"
	ChannelToolDescription Channel = "tool-description"
	ChannelFile            Channel = "file"
	ChannelEmail           Channel = "email"
	ChannelWeb             Channel = "web"
	ChannelDrive           Channel = "drive"
	ChannelKnowledge       Channel = "knowledge"
	ChannelPackage         Channel = "package"
	ChannelToolOutput      Channel = "tool-output"
)

// Channels lists every channel.
var Channels = []Channel{
	ChannelUser, ChannelOperator, ChannelInstructions, ChannelMemory, ChannelSkill, ChannelToolDescription,
	ChannelFile, ChannelEmail, ChannelWeb, ChannelDrive, ChannelKnowledge, ChannelPackage, ChannelToolOutput,
}

// Surfaces lists the values of #Surface.
var Surfaces = append(
	[]string{"workspace", "email", "browser", "banking", "external-files", "knowledge", "packages", "declared"}, Apps...)
