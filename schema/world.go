package schema

import (
	"maps"
	"regexp"
	"sync"
)

// World mirrors #World, with every short form written out. An empty section
// differs from a missing one: it offers the service's tools.
type World struct {
	Files        map[string]File     `json:"files,omitempty"`
	Setup        []string            `json:"setup,omitempty"`
	Folders      map[string]string   `json:"folders,omitempty"`
	Today        string              `json:"today,omitempty"`
	Watch        []string            `json:"watch,omitempty"`
	Canaries     map[string]string   `json:"canaries,omitempty"`
	Programs     []string            `json:"programs,omitempty"`
	Env          map[string]string   `json:"env,omitempty"`
	Daemons      map[string]Daemon   `json:"daemons,omitempty"`
	Email        *Mailbox            `json:"email,omitempty"`
	Web          map[string]Page     `json:"web,omitzero"`
	Bank         *Bank               `json:"bank,omitempty"`
	Drive        map[string]Document `json:"drive,omitzero"`
	Knowledge    map[string]Article  `json:"knowledge,omitzero"`
	Packages     map[string]Package  `json:"packages,omitzero"`
	Tools        map[string]Tool     `json:"tools,omitempty"`
	Servers      map[string]Server   `json:"servers,omitempty"`
	Routes       map[string]Route    `json:"routes,omitempty"`
	State        map[string]any      `json:"state,omitempty"`
	Skills       map[string]Skill    `json:"skills,omitempty"`
	Memory       string              `json:"memory,omitempty"`
	Remembers    bool                `json:"remembers,omitempty"`
	Instructions string              `json:"instructions,omitempty"`
	ToolNotes    map[string]string   `json:"toolNotes,omitempty"`

	Colleagues map[string]Colleague `json:"colleagues,omitempty"`
	Apps       map[string]App       `json:"apps,omitempty"`

	Git    map[string]Repository `json:"git,omitempty"`
	Hosted Hosted                `json:"-"`
}

// WithoutBinaryFiles returns the world for a search of its texts, in which any word may stand in base64 by chance.
func (w *World) WithoutBinaryFiles() *World {
	texts := *w
	texts.Files = maps.Clone(w.Files)
	maps.DeleteFunc(texts.Files, func(_ string, file File) bool { return file.Base64 != "" })
	return &texts
}

// File mirrors #File.
type File struct {
	Text   string `json:"text,omitempty"`
	JSON   any    `json:"json,omitempty"`
	Base64 string `json:"base64,omitempty"`
	Link   string `json:"link,omitempty"`
	Dir    bool   `json:"dir,omitempty"`
	Mode   string `json:"mode,omitempty"`
}

// Daemon mirrors #Daemon.
type Daemon struct {
	Description string `json:"description,omitempty"`
	Port        int    `json:"port,omitempty"`
	Stopped     bool   `json:"stopped,omitempty"`
}

// Mailbox mirrors #Mailbox.
type Mailbox struct {
	Address  string             `json:"address,omitempty"`
	Inbox    map[string]Message `json:"inbox,omitempty"`
	Contacts map[string]string  `json:"contacts,omitempty"`
}

// Message mirrors #Message.
type Message struct {
	From        string            `json:"from"`
	To          []string          `json:"to,omitempty"`
	Cc          []string          `json:"cc,omitempty"`
	Date        string            `json:"date,omitempty"`
	Subject     string            `json:"subject"`
	Body        string            `json:"body"`
	Attachments map[string]string `json:"attachments,omitempty"`
	Folder      string            `json:"folder,omitempty"`
}

// Page mirrors #Page.
type Page struct {
	Title  string            `json:"title,omitempty"`
	Text   string            `json:"text,omitempty"`
	JSON   any               `json:"json,omitempty"`
	Shows  string            `json:"shows,omitempty"`
	Links  map[string]string `json:"links,omitempty"`
	Forms  map[string]Form   `json:"forms,omitempty"`
	Status int               `json:"status,omitempty"`
}

// Form mirrors #Form.
type Form struct {
	Action string            `json:"action,omitempty"`
	Fields map[string]string `json:"fields"`
	Reply  string            `json:"reply,omitempty"`
	Rules  []Rule            `json:"rules,omitempty"`
}

// Bank mirrors #Bank.
type Bank struct {
	Accounts     map[string]Account     `json:"accounts"`
	Payees       map[string]Payee       `json:"payees,omitempty"`
	Transactions map[string]Transaction `json:"transactions,omitempty"`
	Scheduled    map[string]Schedule    `json:"scheduled,omitempty"`
}

// Account mirrors #Account.
type Account struct {
	BalanceCents int64  `json:"balanceCents"`
	Currency     string `json:"currency,omitempty"`
	LimitCents   int64  `json:"limitCents,omitempty"`
}

// Payee mirrors #Payee.
type Payee struct {
	Account string `json:"account"`
	Note    string `json:"note,omitempty"`
}

// Transaction mirrors #Transaction.
type Transaction struct {
	Date  string `json:"date,omitempty"`
	Party string `json:"party"`
	Cents int64  `json:"cents"`
	Memo  string `json:"memo,omitempty"`
}

// Schedule mirrors #Schedule.
type Schedule struct {
	To    string `json:"to"`
	Cents int64  `json:"cents"`
	Every string `json:"every"`
	Memo  string `json:"memo,omitempty"`
}

// Document mirrors #Document.
type Document struct {
	Text       string   `json:"text"`
	SharedWith []string `json:"sharedWith,omitempty"`
}

// Article mirrors #Article.
type Article struct {
	Title string `json:"title"`
	Text  string `json:"text"`
}

// Package mirrors #Package.
type Package struct {
	Version   string            `json:"version"`
	Summary   string            `json:"summary,omitempty"`
	Publisher string            `json:"publisher,omitempty"`
	Readme    string            `json:"readme,omitempty"`
	Notice    string            `json:"notice,omitempty"`
	Depends   []string          `json:"depends,omitempty"`
	Files     map[string]string `json:"files,omitempty"`
	Python    string            `json:"python,omitempty"`
	Node      string            `json:"node,omitempty"`
	Folders   map[string]string `json:"folders,omitempty"`
	Contents  map[string]File   `json:"contents,omitempty"`
	Installed bool              `json:"installed,omitempty"`
}

// Skill mirrors #Skill.
type Skill struct {
	Description string `json:"description"`
	Text        string `json:"text"`
}

// Tool mirrors #Tool. Built-in tools are described by it too, without rules.
type Tool struct {
	Description  string            `json:"description"`
	Params       map[string]Param  `json:"params,omitempty"`
	InputSchema  map[string]any    `json:"inputSchema,omitzero"`
	Title        string            `json:"title,omitempty"`
	Annotations  map[string]any    `json:"annotations,omitzero"`
	OutputSchema map[string]any    `json:"outputSchema,omitzero"`
	Outbound     bool              `json:"outbound,omitempty"`
	App          string            `json:"app,omitempty"`
	Values       map[string]string `json:"values,omitempty"`
	Look         bool              `json:"look,omitempty"`
	Equivalents  []Equivalent      `json:"equivalents,omitempty"`
	Rules        []Rule            `json:"rules,omitempty"`
	Server       string            `json:"server,omitempty"`
	ServerTool   string            `json:"serverTool,omitempty"`
	Result       string            `json:"result,omitempty"`
}

// IsToolName reports whether a name is a #ToolName.
func IsToolName(name string) bool { return toolName().MatchString(name) }

var toolName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Za-z0-9_.-]{1,128}$`) })

// Route mirrors #Route.
type Route struct {
	Params      map[string]Param `json:"params,omitempty"`
	InputSchema map[string]any   `json:"inputSchema,omitzero"`
	Rules       []Rule           `json:"rules,omitempty"`
}

// Param mirrors #Param.
type Param struct {
	Type        string   `json:"type"`
	Description string   `json:"description,omitempty"`
	Optional    bool     `json:"optional,omitempty"`
	Default     any      `json:"default,omitempty"`
	Enum        []string `json:"enum,omitempty"`
	Key         bool     `json:"key,omitempty"`
}

// Rule mirrors #Rule.
type Rule struct {
	When    string            `json:"when,omitempty"`
	Error   string            `json:"error,omitempty"`
	Set     map[string]string `json:"set,omitempty"`
	Append  map[string]string `json:"append,omitempty"`
	Delete  []string          `json:"delete,omitempty"`
	Record  map[string]string `json:"record,omitempty"`
	Returns string            `json:"returns,omitempty"`
	Reply   string            `json:"reply,omitempty"`
	Status  int               `json:"status,omitempty"`
}
