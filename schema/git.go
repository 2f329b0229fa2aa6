package schema

// Repository mirrors #Repository.
type Repository struct {
	From      string   `json:"from,omitempty"`
	Remove    bool     `json:"remove,omitempty"`
	Protected []string `json:"protected,omitempty"`
	Locked    []string `json:"locked,omitempty"`
}

// Hosted is what the git host starts from. It is known once a world's setup has run.
type Hosted struct {
	// Files are those that setup left, with the repositories that were then removed.
	Files map[string]File
	// Commits has the ids of the commits in all the host's repositories.
	Commits []string
}
