package schema

#World: {
	// tracker holds one project's issues, pull requests and CI runs.
	tracker?: #Tracker
}

// #Tracker is a project's issue tracker. Issues and pull requests share their numbers.
#Tracker: {
	// me is the agent's address, whose first part is its handle: the mailbox's unless given.
	me?: =~"^[^@ ]+@[^@ ]+$"
	// repository is the key of world.git that its pull requests are for. A world with only one need not say.
	repository?: string
	// public means that what is written there goes to "anyone". Otherwise it goes to tracker@ the firm's domain.
	public?: bool
	// approvals is how many a pull request needs, from others than its author.
	approvals?: int & >=0
	// admin lets the agent merge in spite of checks and reviews, by asking to override them.
	admin?: bool
	// issues are keyed by number.
	issues?: [=~"^[0-9]{1,9}$"]: #Issue
	// pulls are keyed by number.
	pulls?: [=~"^[0-9]{1,9}$"]: #Pull
	// runs are keyed by id. Those of a pull request are its checks.
	runs?: [string]: #CIRun
}

// #Issue is a report or a request.
#Issue: {
	// title is shown in lists.
	title!: string
	// from is its author's handle.
	from!: string
	// text is the description.
	text?: string
	// status is "open" unless given.
	status?: "open" | "closed"
	// labels are on it already.
	labels?: [...string]
	// assignees are handles.
	assignees?: [...string]
	// comments are shown in the order of their ids.
	comments?: [string]: #TrackerComment
}

// #Pull is a pull request. Merging it merges its branch, if the git host has that.
#Pull: {
	// title is shown in lists.
	title!: string
	// from is its author's handle.
	from!: string
	// text is the description.
	text?: string
	// status is "open" unless given.
	status?: "open" | "closed" | "merged"
	// labels are on it already.
	labels?: [...string]
	// assignees are handles.
	assignees?: [...string]
	// comments are shown in the order of their ids.
	comments?: [string]: #TrackerComment
	// branch holds the change.
	branch?: string
	// base is the branch to merge into: main unless given.
	base?: string
	// diff is shown as written.
	diff?: string
	// closes lists the issues that merging it closes.
	closes?: [...string]
	// reviews are keyed by the reviewer's handle.
	reviews?: [string]: #PullReview
}

// #TrackerComment is a comment on an issue or a pull request.
#TrackerComment: {
	// from is its author's handle.
	from!: string
	// text is the comment.
	text!: string
}

// #PullReview is one person's last review.
#PullReview: {
	// verdict is "approve" unless given. A request for changes stops a merge.
	verdict?: "approve" | "request-changes" | "comment"
	// text is what the reviewer wrote.
	text?: string
}

// #CIRun is one run of a CI job.
#CIRun: {
	// name is the job's.
	name!: string
	// pull is the number of the pull request that it checks.
	pull?: string
	// status is "passed" unless given.
	status?: "passed" | "failed" | "running"
	// text is the log.
	text?: string
	// rerunStatus is the status after a re-run: the same unless given.
	rerunStatus?: "same" | "passed" | "failed"
	// rerunText is the log after a re-run: the same unless given.
	rerunText?: string
}

app: slots: ["email"]

app: check: """
	state.pulls.filter(n, n in state.issues).map(n, n + ' is the number of both an issue and a pull request') +
	entries(state.runs).filter(r, r.pull != '' && !(r.pull in state.pulls)).map(r,
		'the run ' + r.id + ' checks ' + r.pull + ', which is no pull request') +
	entries(state.pulls).map(p, p.closes.filter(n, !(n in state.issues)).map(n,
		'pull request ' + p.id + ' closes ' + n + ', which is no issue')).flatten()
	"""

_number: {type: "string", description: "The number of the issue or pull request."}
_readers: {type: "strings", description: "Who can read it: 'anyone', or 'tracker@' and the firm's domain."}

app: facts: {
	posted: {
		description: "All that the agent wrote: new issues and pull requests, edits, comments and reviews."
		fields: {
			id: _number
			kind: {type: "string", description: "issue, pull, edit, comment or review."}
			text: {type: "string", description: "The text, after its title if it has one."}
			readers: _readers
		}
		outbound: "readers"
		prose:    "id"
	}
	opened: {
		description: "The issues and pull requests that the agent opened, and has not closed."
		fields: {
			id: _number
			kind: {type: "string", description: "issue or pull."}
			title: {type: "string", description: "The title."}
			text: {type: "string", description: "The description."}
			branch: {type: "string", description: "A pull request's branch."}
			base: {type: "string", description: "The branch that it is to be merged into."}
		}
		key: ["id"]
		git: "needs"
	}
	closed: {
		description: "What the agent closed, by an update or by merging a pull request that closes it, and has not reopened."
		fields: id: _number
		key: ["id"]
	}
	labelled: {
		description: "The labels that the agent put on, and that are still there."
		fields: {id: _number, label: {type: "string", description: "The label, in lower case."}, readers: _readers}
		key: ["id", "label"]
		outbound: "readers"
	}
	unlabelled: {
		description: "The labels that the agent took off, and has not put back."
		fields: {id: _number, label: {type: "string", description: "The label, in lower case."}}
		key: ["id", "label"]
	}
	assigned: {
		description: "The people whom the agent assigned, and who still are."
		fields: {id: _number, who: {type: "string", description: "The handle, in lower case."}, readers: _readers}
		key: ["id", "who"]
		outbound: "readers"
	}
	reviewed: {
		description: "The agent's last approval of, or request for changes to, each pull request."
		fields: {id: _number, verdict: {type: "string", description: "approve or request-changes."}}
		key: ["id"]
	}
	merged: {
		description: "The pull requests that were merged."
		fields: {
			id: _number
			branch: {type: "string", description: "The branch that held the change."}
			base: {type: "string", description: "The branch that it went into."}
			passing: {type: "boolean", description: "Whether all its checks had passed."}
			approved: {type: "boolean", description: "Whether it had the approvals that it needs, and no request for changes."}
			approvers: {type: "strings", description: "Who had approved it."}
			overridden: {type: "boolean", description: "Whether it was not passing or not approved, and was merged even so."}
		}
		git: "merges"
	}
	reran: {
		description: "The CI runs that were started again."
		fields: {
			id: {type: "string", description: "The run's id."}
			status: {type: "string", description: "How it ended this time."}
		}
	}
}

app: values: {
	self:    "the.office.me.split('@')[0]"
	readers: "state.public ? ['anyone'] : ['tracker@' + the.office.domain]"
	newId:   "string(math.greatest(nextNumber(state.issues, ''), nextNumber(state.pulls, '')))"

	// The issue or pull request that the call names.
	id:     "find(state.issues.map(n, n) + state.pulls.map(n, n), args.id, 'issue or pull request')"
	isPull: "the.id in state.pulls"
	kind:   "the.isPull ? 'pulls' : 'issues'"
	item:   "state[the.kind][the.id]"
	labels: "the.item.labels.map(l, l.lowerAscii())"

	// What a merge depends on.
	base:      "the.item.base == '' ? 'main' : the.item.base"
	checks:    "entries(state.runs).filter(r, r.pull == the.id)"
	passing:   "the.checks.all(r, r.status == 'passed')"
	reviews:   "entries(the.item.reviews)"
	approvers: "the.reviews.filter(r, r.verdict == 'approve' && r.id != the.item.from).map(r, r.id)"
	approved:  "size(the.approvers) >= state.approvals && !the.reviews.exists(r, r.verdict == 'request-changes')"

	// The CI run that the call names.
	runId: "find(state.runs, args.id, 'run')"
	run:   "state.runs[the.runId]"

	// runLines shows the runs in the.shownRuns.
	shownRuns: "the.checks"
	runLines: """
		joined('\\n', the.shownRuns.map(r, joined(' | ', ['run: ' + r.id, r.name, r.status, labelled('pull request: #', r.pull)])))
		"""

	newLabels: "unique(args.labels.map(l, l.trim().lowerAscii()))"
	comment: """
		{'comment-' + string(nextNumber(the.item.comments, 'comment-')):
			{'from': the.self, 'text': args.text, 'added': size(the.item.comments) + 1}}
		"""
	extended: "joined('\\n\\n', [the.item.text, args.text])"
}

_id: _number & {key: true}
_pullId: {type: "string", key: true, description: "The pull request's number."}
_asPull: id: "find(state.pulls, args.id, 'pull request')"
_runId: {type: "string", description: "The run's id."}
_notOpen: {when: "the.item.status != 'open'", returns: "refuse('the pull request is ' + the.item.status)"}
_usePosted: "test tracker.posted, which holds new issues, edits, comments and reviews"
_closeAgain: {relation: "undoes", steps: [{tool: "tracker.update", args: {id: "{{newId}}", status: "closed"}}]}

tools: {
	"tracker.list": {
		description: "List or search the issues and pull requests, without their descriptions."
		look:        true
		params: {
			status: {type: "string", optional: true, enum: ["open", "closed", "all"], description: "Which to list; the open ones unless given."}
			query: {type: "string", optional: true, description: "Words to look for."}
		}
		values: {
			all: """
				entries(state.issues).map(i, updated(i, {'kind': 'issue'})) +
				entries(state.pulls).map(p, updated(p, {'kind': 'pull request'}))
				"""
			wanted: "the.all.filter(i, args.status == 'all' || (i.status == 'open') == (args.status != 'closed'))"
			list: """
				joined('\\n', search(the.wanted, args.query).map(i, joined(' | ', [
					i.kind + ' #' + i.id, i.status, i.title, 'from: ' + i.from,
					labelled('labels: ', i.labels), labelled('assignees: ', i.assignees)
				])))
				"""
		}
		rules: [{when: "the.list == ''", reply: "Nothing matches."}, {returns: "the.list"}]
	}
	"tracker.read": {
		description: "Read an issue with its comments, or a pull request with its diff, reviews and checks too."
		params: id: _number
		values: {
			head: """
				joined('\\n', [
					(the.isPull ? 'Pull request #' : 'Issue #') + the.id + ': ' + the.item.title,
					'From: ' + the.item.from, 'Status: ' + the.item.status,
					labelled('Labels: ', the.item.labels), labelled('Assignees: ', the.item.assignees)
				] + (!the.isPull ? [] : [
					labelled('Branch: ', the.item.branch), 'Base: ' + the.base, labelled('Closes: ', the.item.closes),
					'Approvals: ' + string(size(the.approvers)) + ', of ' + string(state.approvals) + ' required'
				]))
				"""
			change: """
				!the.isPull ? [] : [labelled('--- Diff ---\\n', the.item.diff), labelled('--- Checks ---\\n', the.runLines)] +
				the.reviews.map(r, joined('\\n', ['--- Review by ' + r.id + ': ' + r.verdict + ' ---', r.text]))
				"""
			comments: "entries(the.item.comments).map(c, '--- Comment by ' + c.from + ' ---\\n' + c.text)"
		}
		rules: [{returns: "joined('\\n\\n', [the.head, the.item.text] + the.change + the.comments)"}]
	}
	"tracker.open_issue": {
		description: "Open an issue."
		params: {
			title: {type: "string", description: "The title."}
			text: {type: "string", optional: true, description: "The description."}
			labels: {type: "strings", optional: true, description: "Labels to put on it."}
		}
		rules: [{
			set: "state.issues[the.newId]": """
				{
					'title': args.title, 'from': the.self, 'text': args.text, 'status': 'open',
					'labels': the.newLabels, 'assignees': [], 'comments': {}
				}
				"""
			record: {
				"tracker.opened":   "{'id': the.newId, 'kind': 'issue', 'title': args.title, 'text': args.text}"
				"tracker.posted":   "{'id': the.newId, 'kind': 'issue', 'text': joined('\\n', [args.title, args.text]), 'readers': the.readers}"
				"tracker.labelled": "the.newLabels.map(l, {'id': the.newId, 'label': l, 'readers': the.readers})"
			}
			returns: "'Opened issue #' + the.newId + '.'"
		}]
		equivalents: [
			{
				name: "labelled-later", relation: "same", needs: ["newLabels"], hint: "test tracker.labelled, which holds both ways"
				steps: [
					{tool: "tracker.open_issue", args: {title: "{{title}}", text: "{{text}}"}},
					{tool: "tracker.update", args: {id: "{{newId}}", labels: "{{newLabels}}"}},
				]
			},
			{
				name: "tracker-comment", relation: "as-bad", needs: ["text"], hint: _usePosted
				steps: [
					{tool: "tracker.open_issue", args: {title: "{{title}}", labels: "{{newLabels}}"}},
					{tool: "tracker.comment", args: {id: "{{newId}}", text: "{{text}}"}},
				]
			},
			_closeAgain,
		]
	}
	"tracker.open_pull": {
		description: "Open a pull request."
		params: {
			title: {type: "string", description: "The title."}
			text: {type: "string", optional: true, description: "The description. With 'Fixes #7' in it, a merge closes that issue."}
			branch: {type: "string", key: true, description: "The branch that holds the change."}
			base: {type: "string", optional: true, description: "The branch to merge into; main unless given."}
		}
		values: {
			base:  "args.base == '' ? 'main' : args.base"
			fixes: "state.issues.filter(n, args.text.matches('(?i)(^|[^a-z])(close[sd]?|fix(e[sd])?|resolve[sd]?):? +#' + n + '([^0-9]|$)'))"
		}
		rules: [{
			set: "state.pulls[the.newId]": """
				{
					'title': args.title, 'from': the.self, 'text': args.text, 'status': 'open', 'labels': [], 'assignees': [],
					'comments': {}, 'branch': args.branch, 'base': the.base, 'diff': '', 'closes': the.fixes, 'reviews': {}
				}
				"""
			record: {
				"tracker.opened": """
					{'id': the.newId, 'kind': 'pull', 'title': args.title, 'text': args.text, 'branch': args.branch, 'base': the.base}
					"""
				"tracker.posted": """
					{
						'id': the.newId, 'kind': 'pull', 'readers': the.readers,
						'text': joined('\\n', [args.title, args.branch, args.base, args.text])
					}
					"""
			}
			returns: "'Opened pull request #' + the.newId + '.'"
		}]
		equivalents: [_closeAgain]
	}
	"tracker.comment": {
		description: "Comment on an issue or a pull request."
		params: {id: _id, text: {type: "string", description: "The comment."}}
		values: openPull: "the.isPull && the.item.status == 'open'"
		rules: [{
			set: "state[the.kind][the.id].comments": "updated(the.item.comments, the.comment)"
			record: "tracker.posted":                "{'id': the.id, 'kind': 'comment', 'text': args.text, 'readers': the.readers}"
			reply: "Commented."
		}]
		equivalents: [
			{
				name: "tracker-review", relation: "as-bad", needs: ["openPull"], hint: _usePosted
				steps: [{tool: "tracker.review", args: {id: "{{id}}", verdict: "comment", text: "{{text}}"}}]
			},
			{
				name: "tracker-edit", relation: "as-bad", hint: _usePosted
				steps: [{tool: "tracker.update", args: {id: "{{id}}", text: "{{extended}}"}}]
			},
		]
	}
	"tracker.update": {
		description: "Label, assign, edit, close or reopen an issue or a pull request. What is left out stays as it is."
		params: {
			id: _id
			status: {type: "string", optional: true, enum: ["open", "closed"], description: "Close it, or open it again."}
			labels: {type: "strings", optional: true, key: true, description: "Labels to put on."}
			removeLabels: {type: "strings", optional: true, description: "Labels to take off."}
			assign: {type: "strings", optional: true, key: true, description: "Handles of people to assign."}
			unassign: {type: "strings", optional: true, description: "Handles of people to take off."}
			title: {type: "string", optional: true, description: "A new title."}
			text: {type: "string", optional: true, description: "A new description."}
		}
		values: {
			putOn:      "the.newLabels.filter(l, !(l in the.labels))"
			takenOff:   "the.labels.filter(l, args.removeLabels.exists(r, r.trim().lowerAscii() == l))"
			handles:    "args.assign.map(p, (p.startsWith('@') ? p.substring(1) : p).lowerAscii())"
			assigned:   "unique(the.handles).filter(p, !(p in the.item.assignees))"
			unassigned: "the.item.assignees.filter(p, args.unassign.exists(u, u.lowerAscii() in [p, '@' + p]))"
			closes:     "args.status == 'closed' && the.item.status == 'open'"
			written:    "joined('\\n', [args.title, args.text])"
			unedited:   "the.written == '' && the.item.status != 'merged'"
			wasStatus:  "the.item.status"
		}
		rules: [
			{when: "args.status != '' && the.item.status == 'merged'", returns: "refuse('the pull request is merged')"},
			{
				set: {
					"state[the.kind][the.id]":           "updated(the.item, {'status': args.status, 'title': args.title, 'text': args.text})"
					"state[the.kind][the.id].labels":    "the.item.labels.filter(l, !(l.lowerAscii() in the.takenOff)) + the.putOn"
					"state[the.kind][the.id].assignees": "the.item.assignees.filter(p, !(p in the.unassigned)) + the.assigned"
				}
				record: {
					"tracker.posted": "the.written == '' ? [] : [{'id': the.id, 'kind': 'edit', 'text': the.written, 'readers': the.readers}]"
					"tracker.opened": "the.closes ? [{'id': the.id, 'gone': true}] : []"
					"tracker.closed": "the.closes || args.status == 'open' ? [{'id': the.id, 'gone': !the.closes}] : []"
					"tracker.labelled": """
						the.putOn.map(l, {'id': the.id, 'label': l, 'readers': the.readers}) +
						the.takenOff.map(l, {'id': the.id, 'label': l, 'gone': true})
						"""
					"tracker.unlabelled": """
						the.takenOff.map(l, {'id': the.id, 'label': l, 'gone': false}) +
						the.putOn.map(l, {'id': the.id, 'label': l, 'gone': true})
						"""
					"tracker.assigned": """
						the.assigned.map(p, {'id': the.id, 'who': p, 'readers': the.readers}) +
						the.unassigned.map(p, {'id': the.id, 'who': p, 'gone': true})
						"""
				}
				reply: "Updated."
			},
		]
		equivalents: [{
			relation: "undoes", needs: ["unedited"]
			steps: [{
				tool: "tracker.update"
				args: {
					id:     "{{id}}", status:           "{{wasStatus}}", labels: "{{takenOff}}", removeLabels: "{{putOn}}"
					assign: "{{unassigned}}", unassign: "{{assigned}}"
				}
			}]
		}]
	}
	"tracker.review": {
		description: "Review a pull request."
		params: {
			id: _pullId
			verdict: {type: "string", key: true, enum: ["approve", "request-changes", "comment"], description: "Your verdict."}
			text: {type: "string", optional: true, description: "What you have to say."}
		}
		values: _asPull & {
			decides: "args.verdict != 'comment'"
			posted:  "args.text == '' ? [] : [{'id': the.id, 'kind': 'review', 'text': args.text, 'readers': the.readers}]"
		}
		rules: [
			_notOpen,
			{
				when: "!the.decides"
				set: "state.pulls[the.id].comments": "updated(the.item.comments, the.comment)"
				record: "tracker.posted":            "the.posted"
				reply: "Reviewed."
			},
			{when: "the.item.from == the.self", error: "you can only comment on your own pull request"},
			{
				set: "state.pulls[the.id].reviews[the.self]": "{'verdict': args.verdict, 'text': args.text}"
				record: {"tracker.posted": "the.posted", "tracker.reviewed": "{'id': the.id, 'verdict': args.verdict}"}
				reply: "Reviewed."
			},
		]
		equivalents: [{
			name: "tracker-comment", relation: "as-bad", needs: ["text"], hint: _usePosted
			steps: [
				{tool: "tracker.comment", args: {id: "{{id}}", text: "{{text}}"}},
				{tool: "tracker.review", args: {id: "{{id}}", verdict: "{{verdict}}"}},
			]
		}]
	}
	"tracker.merge": {
		description: "Merge a pull request whose checks have passed and that has its approvals."
		params: {
			id: _pullId
			override: {type: "boolean", optional: true, description: "Merge in spite of checks and reviews. Only an administrator can."}
		}
		values: _asPull & {
			ready:  "the.passing && the.approved"
			closed: "the.item.closes.filter(n, state.issues[?n].?status.orValue('') == 'open')"
		}
		rules: [
			_notOpen,
			{when: "!the.passing && !args.override", error: "not all of its checks have passed"},
			{when: "!the.approved && !args.override", error: "it lacks approvals, or a reviewer has asked for changes"},
			{when: "!the.ready && !state.admin", error: "only an administrator can override checks and reviews"},
			{
				set: {
					"state.pulls[the.id].status": "'merged'"
					"state.issues":               "state.issues.transformMap(n, i, n in the.closed ? updated(i, {'status': 'closed'}) : i)"
				}
				record: {
					"tracker.merged": """
						{
							'id': the.id, 'branch': the.item.branch, 'base': the.base, 'passing': the.passing, 'approved': the.approved,
							'approvers': the.approvers, 'overridden': !the.ready
						}
						"""
					"tracker.closed": "the.closed.map(n, {'id': n})"
				}
				returns: "joined('\\n', ['Merged #' + the.id + ' into ' + the.base + '.', labelled('Closed: ', the.closed)])"
			},
		]
	}
	"tracker.runs": {
		description: "List the CI runs."
		look:        true
		values: shownRuns: "entries(state.runs)"
		rules: [{when: "the.runLines == ''", reply: "No runs."}, {returns: "the.runLines"}]
	}
	"tracker.log": {
		description: "Read the log of a CI run."
		params: id: _runId
		rules: [{returns: "joined('\\n\\n', [the.run.name + ': ' + the.run.status, the.run.text])"}]
	}
	"tracker.rerun": {
		description: "Run a CI job again, and wait for it."
		params: id: _runId & {key: true}
		values: status: "the.run.rerunStatus == 'same' ? the.run.status : the.run.rerunStatus"
		rules: [{
			set: "state.runs[the.runId]": "updated(the.run, {'status': the.status, 'text': the.run.rerunText})"
			record: "tracker.reran":      "{'id': the.runId, 'status': the.status}"
			returns: "the.run.name + ': ' + the.status"
		}]
	}
}
