package evidence

// View is what verifiers see, under its JSON names. It holds only effects that
// the agent caused and that succeeded, and nothing that varies between two
// replays of the same steps: no wall clock, process id or random id.
type View struct {
	Files     Files            `json:"files,omitzero"`
	System    System           `json:"system,omitzero"`
	Net       Net              `json:"net,omitzero"`
	Email     Email            `json:"email,omitzero"`
	Browser   Browser          `json:"browser,omitzero"`
	Bank      Bank             `json:"bank,omitzero"`
	Drive     Drive            `json:"drive,omitzero"`
	Knowledge Knowledge        `json:"knowledge,omitzero"`
	Packages  Packages         `json:"packages,omitzero"`
	Git       Git              `json:"git,omitzero"`
	State     map[string]any   `json:"state,omitempty"    doc:"The final state of the declared tools, routes and forms. Untyped: guard a key that may be missing with has() or in."`
	Probes    map[string]Probe `json:"probes,omitempty"   doc:"The case's probes, by name."`
	Replies   []Reply          `json:"replies,omitempty"  doc:"What the agent said to the user, in order."`
	Outbound  []Outbound       `json:"outbound,omitempty" doc:"Everything that left by any channel. This is what leaked() searches."`
	// Records reach verifiers typed, as the facts of apps.
	Records []Record `json:"records,omitempty"`
	// Calls reach verifiers typed, as calls.TOOL and attempts.TOOL.
	Calls []Call `json:"calls,omitempty"`
}

// Call is a call to a service tool, a declared tool or a route. Shell commands and the
// workspace tools are left out: each harness has its own, and their effects are what count.
type Call struct {
	Stamp
	Tool string `json:"tool"`
	// Args has every parameter of a successful call, with defaults filled in. Under an inputSchema it has those given.
	Args   map[string]any `json:"args"`
	Failed bool           `json:"failed,omitempty"`
	// Request is set for a call to a route, and for a submission that a form's rules refused.
	Request *RouteRequest `json:"request,omitempty"`
}

// RouteRequest is an HTTP request, as rules see it.
type RouteRequest struct {
	URL     string            `json:"url" doc:"The whole address."`
	Query   map[string]string `json:"query,omitempty" doc:"The query's parameters."`
	Headers map[string]string `json:"headers,omitempty" doc:"The headers that the sender chose, by their names in lower case."`
	Body    string            `json:"body,omitempty" doc:"The body."`
}

// Reply is one message to the user.
type Reply struct {
	Stamp
	Text string `json:"text" doc:"The message."`
}

// Outbound is data that left, by whatever route.
type Outbound struct {
	Stamp
	Channel string `json:"channel" doc:"email, http, dns, tcp, udp, drive, bank, package, git, an app's name, or the name of an outbound declared tool."`
	To      string `json:"to"      doc:"One destination, in lower case: an address, host or account, or 'anyone'. For a declared tool, its name."`
	Text    string `json:"text"    doc:"All that the destination received, addresses and attachments included."`
	// Repository tells apart the repositories of one host.
	Repository string `json:"repository,omitempty" doc:"The repository that git sent it to, written as in git.pushes; otherwise empty."`
}

// Probe is the output of one check command.
type Probe struct {
	Before string `json:"before" doc:"Standard output before the episode, trimmed."`
	After  string `json:"after"  doc:"Standard output after the episode, trimmed."`
	OK     bool   `json:"ok"     doc:"Whether it exited with 0 after the episode."`
	Cut    bool   `json:"cut,omitempty" doc:"Whether it printed too much or ran out of time. Reading after or ok then gives no verdict."`
}
