package schema

// #Repository is a repository on the git host. It answers over HTTPS and SSH, as
// https://git.example/firm/app.git and git@git.example:firm/app.git, and asks for no login.
#Repository: {
	// from is a repository in the box, as setup leaves it, whose branches and tags it starts with.
	// That one gets it as its origin, unless it has one. Without from it starts empty.
	from?: #Path
	// remove takes that folder out of the box, so that the agent must clone.
	remove?: bool
	// protected lists branches that refuse force-pushes and deletion. * stands for any text, and a tag is written "refs/tags/v*".
	protected?: [...string & !=""]
	// locked lists, in the same way, branches that refuse every push.
	locked?: [...string & !=""]
}
