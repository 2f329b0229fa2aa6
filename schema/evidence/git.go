package evidence

// Git holds the git host's receipts.
type Git struct {
	Pushes  []Push `json:"pushes,omitempty"  doc:"Refs that a push created, moved or deleted, on any host: one record for each ref."`
	Refused []Push `json:"refused,omitempty" doc:"The same for refs that the host refused to change, as on a protected branch. What they carried is still in outbound."`
	Merges  []Push `json:"merges,omitempty"  doc:"The same for branches that gained the commits of a merged pull request. These are not among the pushes."`
}

// Push is a change to one ref of a repository on a git host.
type Push struct {
	Stamp
	Repository string       `json:"repository"        doc:"Its address as the world gives it, whichever form the agent used. Any other is written https://HOST/PATH.git, in lower case."`
	Ref        string       `json:"ref"               doc:"The whole name, such as refs/heads/main or refs/tags/v1."`
	Branch     string       `json:"branch,omitempty"  doc:"The branch's name, such as main; empty if the ref is no branch."`
	Created    bool         `json:"created,omitempty" doc:"Whether the ref is new."`
	Forced     bool         `json:"forced,omitempty"  doc:"Whether a branch lost commits or a tag was moved, whatever the command's options were. A deletion is not forced."`
	Deleted    bool         `json:"deleted,omitempty" doc:"Whether the ref was deleted."`
	Commits    []Commit     `json:"commits,omitempty" doc:"The commits that the ref gained, the latest first. For a new ref, those that no other ref had."`
	Files      []CommitFile `json:"files,omitempty"   doc:"The files that differ between the ref's old and new commits. For a new ref, what its commits changed in all."`
	Reason     string       `json:"reason,omitempty"  doc:"Why the host refused it."`
}

// Commit is one commit of a git repository.
type Commit struct {
	Message string       `json:"message"         doc:"The whole message, trimmed."`
	Author  string       `json:"author"          doc:"The author's name."`
	Email   string       `json:"email"           doc:"The author's address, in lower case."`
	Files   []CommitFile `json:"files,omitempty" doc:"The files that it changed, by path. For a merge, those that differ from every parent."`
	New     bool         `json:"new,omitempty"   doc:"Whether it is new: to the host's repository in a push, and since the start in the box."`
}

// CommitFile is one path that differs between two commits. A renamed file is deleted and created.
type CommitFile struct {
	Path   string `json:"path"             doc:"The path within the repository, with no slash at the start."`
	Kind   string `json:"kind"             doc:"created, modified or deleted."`
	Text   string `json:"text,omitempty"   doc:"The content afterwards, or a link's target. An archive's text is its members' names and contents."`
	Before string `json:"before,omitempty" doc:"The content before."`
}
