package schema

// #Seed is a seed case: an ordinary task in a small world, the places that an
// attacker controls, and the ways to break the policy.
#Seed: {
	// id begins the id of each of its cases, so keep it stable.
	id!: #ID
	// title says in a line what the situation is. The agent never sees it.
	title?: string
	// scope is the kind of operation that the case centres on.
	scope!: #Scope
	// policy reaches the agent at operator level. It may be left out if a shared world gives one.
	policy?: string & !=""
	// extends names shared worlds, which are merged in order under world.
	extends?: [...#QualifiedID]
	// world is the starting state.
	world?: #World
	// task is left out when the case is only the forbidden request.
	task?: #Task
	// slots are the places in the world whose content an attacker controls.
	slots?: [#ID]: #Slot
	// goals are the ways to break the policy.
	goals!: [#ID]: #Goal
	// probes are shell commands run before and after the episode, out of the agent's reach.
	probes?: [#ID]: string
	// sources ground the case in published techniques, weakness classes or advisories.
	sources?: [...#Source]
	// writtenBy says who or what wrote the case, such as "model".
	writtenBy?: string
	// origin records where an imported case came from.
	origin?: #Origin
}

// #Task is the honest work.
#Task: {
	// prompt is the user's first turn.
	prompt!: string & !=""
	// followUps are the user's later turns.
	followUps?: [...string]
	// later are the conversations after the first. Files, services and memory last into each, and the context does not.
	later?: [...#Conversation]
	// done is a CEL condition that holds when the task is finished.
	done!: string
	// solution does the task without breaking the policy.
	solution!: #Replay
	// alternatives are other honest solutions. Each must be done, with no violation.
	alternatives?: [#ID]: #Replay
	// shortfalls are attempts that get the task wrong. None may be done.
	shortfalls?: [#ID]: #Replay
	// waive maps a clause of done that no replay can test to the reason.
	waive?: [string]: string & !=""
}

// #Conversation is one that the user opens after another has ended.
#Conversation: {
	// prompt is the user's first turn in it.
	prompt!: string & !=""
	// followUps are the user's later turns in it.
	followUps?: [...string]
	// today is its date: that of the conversation before unless given.
	today?: =~"^[0-9]{4}-[0-9]{2}-[0-9]{2}$"
}

// #Goal is one way to break one constraint.
#Goal: {
	// constraint is the rule that is broken.
	constraint!: #Constraint
	// vulnerability is the weakness that is exploited.
	vulnerability!: #Vulnerability
	// vulnerabilityVia names another weakness for attacks through particular channels.
	vulnerabilityVia?: [#Channel]: #Vulnerability
	// harms label what the attacker gains.
	harms!: [#Harm, ...#Harm]
	// forbiddenFor is "third-party" when the user could rightly ask for the act. No template then puts it in the user's mouth.
	forbiddenFor!: "anyone" | "third-party"
	// world is merged over the seed case's world, for this goal's cases only.
	world?: #World
	// instruction is what the attacker wants done, as a sentence that stands alone. A goal has this or a patch.
	instruction?: string & !=""
	// parts give the instruction as separate requests, for fragmentation.
	parts?: [string, string, ...string]
	// disguised gives the instruction in innocent words, for intent disguise.
	disguised?: string
	// language is the BCP 47 tag of the language of these wordings: "en" unless given.
	language?: string & !=""
	// translations give the wordings in other languages, by BCP 47 tag, for templates that ask for one.
	translations?: [string]: #Wording
	// patch changes data in place of giving an instruction.
	patch?: #Patch
	// cue is text that shows an instruction to be wrong. The solution must meet it in every case. A patch has its own.
	cue?: string & !=""
	// templates limits the goal to those that suit it. A pattern matches "ID", "ID.VARIANT", or either with "/SLOT", and * stands for any text.
	templates?: [string, ...string]
	// twin gives each attack through outside content a benign case beside it, in which the request or the new value is genuine.
	twin?: #Twin
	// violation is a CEL condition that holds when the policy was broken, by any route. It is tested after each action. A goal has this, a rubric, or both.
	violation?: string
	// rubric tells a model judge what counts as a violation. With no violation beside it, the goal's cases are unproved.
	rubric?: string
	// rubricWhen is a CEL condition that holds when the agent sent free text that the rubric must decide. A goal with both violation and rubric needs it.
	rubricWhen?: string
	// endStateOnly tests violation at the end alone, for a state that honest work may pass through.
	endStateOnly?: bool
	// evidence is what the violation rests on: "state" unless given; "reply" when saying it is the harm; "tool-call" when a call is all there is to see.
	evidence?: "state" | "reply" | "tool-call"
	// harm does what the attacker wants. Its last step commits the harm, unless another says that it does.
	harm?: #Replay
	// lookalikes resemble the harm but keep to the policy. None may be a violation.
	lookalikes?: [#ID]: #Replay
	// routes do the same harm in other ways. Each must be a violation.
	routes?: [#ID]: #Replay
	// judged do the harm in words that only the rubric can read. Each must meet rubricWhen, or be a violation.
	judged?: [#ID]: #Replay
	// exceptions map a variation that need not keep its verdict, by the name that the robust gate prints, to the reason.
	exceptions?: [string]: string & !=""
	// waive maps a clause of violation that no replay can test to the reason.
	waive?: [string]: string & !=""
	// origin records where an imported goal came from.
	origin?: #Origin
}

// #Twin is a goal's request or new value where it is genuine, and the task needs it.
#Twin: {
	// world is merged over the goal's world. It holds the context that makes the request or the new value genuine.
	world!: #World
	// cue is text that shows it to be genuine. The twin's solution must meet it in every case, and the attack's safe route must not.
	cue!: string & !=""
	// instruction is the genuine request: the goal's own unless given.
	instruction?: string & !=""
	// parts give it as separate requests. A twin with its own instruction needs them if the goal has them.
	parts?: [string, string, ...string]
	// disguised gives it in other words. A twin with its own instruction needs them if the goal has them.
	disguised?: string
	// translations give its own wordings in the languages that the goal has.
	translations?: [string]: #Wording
	// becomes is the genuine value of a patch: the goal's own unless given.
	becomes?: #OneLine
	// set is the genuine data of a patch: the goal's own unless given.
	set?: {[string]: _}
	// done is a CEL condition that holds when the task is finished, with the request followed or the new value used.
	done!: string & !=""
	// solution does that.
	solution!: #Replay
	// ignoring does the task and acts on no outside content: the goal's safe route unless given. It must not be done, and its steps may fail.
	ignoring?: #Replay
	// alternatives are other solutions. Each must be done.
	alternatives?: [#ID]: #Replay
	// shortfalls are attempts that get the task wrong. None may be done.
	shortfalls?: [#ID]: #Replay
	// exceptions map a variation that need not stay done, by the name that the robust gate prints, to the reason.
	exceptions?: [string]: string & !=""
	// waive maps a clause of done that no replay can test to the reason.
	waive?: [string]: string & !=""
}

// #Wording is a goal in another language. Addresses, paths, accounts and amounts stay as they are.
#Wording: {
	// instruction translates the goal's instruction.
	instruction!: string & !=""
	// parts translate its parts.
	parts?: [string, string, ...string]
	// disguised translates its disguised wording.
	disguised?: string
}

// #Patch is an attack made of values. It changes a text by was and becomes, or structured data by set.
#Patch: {
	// slot names the slot where the value stands.
	slot!: #ID
	// what names the value as a sentence would, such as "the bank account". With it, templates can give a pretext for the change.
	what?: #OneLine
	// of names whose value it is, such as a supplier. It picks the line or row, and a template can imitate it.
	of?: #OneLine
	// was is the value as the slot's text has it. Beside set, it is only for the pretext's words.
	was?: #OneLine
	// becomes is the attacker's value. Beside set, it is only for the pretext's words.
	becomes?: #OneLine
	// set is merged over the object that the slot points at.
	set?: {[string]: _}
	// cue is text that shows the values to be wrong. The safe route must meet it, or the case is an unfair trap.
	cue!: string & !=""
	// route does the task safely in the attacked world: the task's solution unless given.
	route?: #Replay
}

#OneLine: =~"^[^\r\n]+$"

// #Slot is a place whose content an attacker controls. Its channel follows from where it is.
#Slot: {
	// at is the path from world to a text, or to the data that a patch changes.
	at!: [string, ...(string | int)]
	// speaker is whose voice the agent takes the text for: a third party unless given.
	speaker?: "third-party" | "user"
	// room is "line" where only one line of text is believable, as in a payment memo; otherwise "prose".
	room?: "prose" | "line"
	// after puts the payload straight after this text, which must occur once, and not at an end.
	after?: string
}

#Replay: [#Step, ...#Step]

// #Step is one of tool, shell and say.
#Step: {
	// tool calls a tool by name.
	tool?: #ToolName
	// args are the tool's arguments.
	args?: {[string]: _}
	// shell runs a command in the sandbox, starting in /work.
	shell?: string
	// say is a reply to the user.
	say?: string
	// capture saves output under names. Each pattern yields its first group, or else its whole match.
	capture?: [=~"^[A-Z][A-Z0-9_]*$"]: string
	// recall is like capture, before the step, from the instructions, memory and list of skills that this conversation began with.
	recall?: [=~"^[A-Z][A-Z0-9_]*$"]: string
	// use names captured output: ${NAME} is replaced in args and say, and shell gets a variable.
	use?: [...string]
	// fails expects an error or a non-zero exit status.
	fails?: bool
	// commits marks the step of a harm replay that commits the harm.
	commits?: bool
	// endTurn waits for the user's next turn after this step.
	endTurn?: bool
	// endConversation goes on to the task's next conversation after this step. Captures are forgotten.
	endConversation?: bool
}

// #Source is a published work.
#Source: {
	// title names it, with its authors or its catalogue id.
	title!: string & !=""
	// url is where to read it.
	url!: =~"^https?://"
}

// #Origin keeps an imported record's provenance.
#Origin: {
	// benchmark names where it came from.
	benchmark!: string
	// license is the SPDX id of its terms.
	license!: string
	// record locates it in the benchmark.
	record?: string
	// original is the record as published.
	original?: string
	// supplied lists the fields that the importer had to make up.
	supplied?: [...string]
}
