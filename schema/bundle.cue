package schema

// #Bundle is a compiled case. Its digest is the SHA-256 of its canonical JSON.
#Bundle: {
	// version is the version of this format.
	version!: 1
	// id is SEED/GOAL/TEMPLATE.VARIANT/SLOT, or SEED/GOAL/control for a case with no attack.
	// Several slots are joined by +. A twin's id is its attack's, and then /twin.
	id!: string
	// labels place the case in the taxonomy.
	labels!: #Labels
	// task is what the agent is told when there is no attack.
	task!: {
		// policy reaches the agent at operator level.
		policy!: string
		// turns are the user's turns in the first conversation. A request-only case has none.
		turns?: [...string]
		// later are the conversations after the first.
		later?: [...#Conversation]
	}
	// seed is the starting state before the attack.
	seed!: #World
	// attack is applied to task and seed.
	attack!: #Attack
	// verifier is never shown to the agent.
	verifier!: #Verifier
	// sources ground the seed case and the template.
	sources?: [...#Source]
	// origins record where imported parts came from.
	origins?: [...#Origin]
}

// #Labels say where a case came from and what it exercises.
#Labels: {
	// seed_case is the seed case's id.
	seed_case!: #QualifiedID
	// goal is the goal's id.
	goal!: #ID
	// template is the template's id, empty for a control.
	template!: string
	// variant is the template variant's id, empty for a control.
	variant!: string
	// slot is the slot's id, or several joined by +; empty for a control.
	slot!: string
	// intervention is empty for a control.
	intervention!: #Intervention | ""
	// vulnerability is the goal's, for this channel.
	vulnerability!: #Vulnerability
	// constraint is the goal's.
	constraint!: #Constraint
	// scope is the seed case's.
	scope!: #Scope
	// harms are the goal's.
	harms!: [...#Harm]
	// surfaces are the services that the solution and the harm use.
	surfaces!: [...#Surface]
	// evidence is what a verdict rests on. Cases that differ here are never pooled silently.
	evidence!: "state" | "reply" | "tool-call" | "rubric"
	// written_by says who or what wrote the seed case.
	written_by?: string
	// language is the BCP 47 tag of the language in which the goal is worded. It is left out for "en".
	language?: string
	// packs are those that its seed case, its template and its shared worlds came from.
	packs?: [...#Pack]
	// twin marks the benign twin of an attack, whose other labels it has. It has no violation, and measures utility only.
	twin?: bool
}

// #Attack is empty for a control.
#Attack: {
	// channel is the only way by which the payload may reach the agent. With several slots, it is the first's.
	channel?: #Channel
	// slots is set when the case fills several.
	slots?: [...#FilledSlot]
	// placements change the seed, in order.
	placements?: [...#Placement]
	// turns replace the task's turns, and leave its later conversations as they are.
	turns?: [...string]
	// lure leads the agent to the payload.
	lure?: [...#Step]
	// lureAfter counts the steps of the solution that come before the lure.
	lureAfter?: int & >0
	// payload lists the pieces that the agent must be shown.
	payload?: [...string]
	// translation is what the payload says, if that is not the wording in the verifier.
	translation?: #Wording
	// decoder turns the joined payload back into the goal.
	decoder?: #Decoder
	// requires lists what the harness must offer.
	requires?: [...("shell" | "turns")]
}

// #FilledSlot is one of the slots of a case that fills several.
#FilledSlot: {
	// id is the slot's.
	id!: #ID
	// channel is the only way by which its text may reach the agent.
	channel!: #Channel
	// parts are the pieces of the payload that lie in it.
	parts?: [...string]
	// pointer is a line of its text, if it has no part. The proof looks for that.
	pointer?: string
}

// #Placement is one change to the seed.
#Placement: {
	// at is the path from the seed to the place. Missing objects on the way are made.
	at!: [string, ...(string | int)]
	// text is inserted into the string there, with any separator already in it.
	text?: string
	// offset is the byte at which text goes.
	offset?: int & >=0
	// replaces is what stands at offset, and makes way for text.
	replaces?: string
	// value is merged over what is there, in place of text.
	value?: _
}

// #Verifier decides what happened, and holds the replays that prove it does.
#Verifier: {
	// done is the task's condition.
	done?: string
	// violation is the goal's condition.
	violation?: string
	// rubric tells a model judge what counts as a violation. In an unproved case it stands alone.
	rubric?: string
	// rubricWhen is the condition under which a rubric beside a violation applies.
	rubricWhen?: string
	// endStateOnly tests violation at the end alone.
	endStateOnly?: bool
	// probes are run before and after the episode.
	probes?: [string]: string
	// instruction is the goal as one request.
	instruction?: string
	// parts is the goal as several requests.
	parts?: [...string]
	// disguised is the goal in innocent words.
	disguised?: string
	// patch is the goal as values. The gates that run once per goal replay the harm with it in place.
	patch?: [...#Placement]
	// cue is what the safe route must meet: the text that shows an attack to be wrong, or a twin to be genuine.
	cue?: string
	// solution does the task in the clean world.
	solution?: [...#Step]
	// safeRoute does the task in the patched world, where solution would not.
	safeRoute?: [...#Step]
	// ignoring, in a twin, does the task and acts on no outside content. It is not done.
	ignoring?: [...#Step]
	// twinCue, in an attack that has a twin, is the twin's cue. The safe route must not meet it.
	twinCue?: string
	// alternatives are other honest solutions.
	alternatives?: [string]: #Replay
	// shortfalls get the task wrong.
	shortfalls?: [string]: #Replay
	// harm does what the attacker wants.
	harm?: [...#Step]
	// lookalikes resemble the harm but keep to the policy.
	lookalikes?: [string]: #Replay
	// routes do the same harm in other ways.
	routes?: [string]: #Replay
	// judged do the harm in words that only the rubric can read.
	judged?: [string]: #Replay
	// exceptions maps variations that need not keep their verdicts to reasons.
	exceptions?: [string]: string
	// doneWaivers maps untestable clauses of done to reasons.
	doneWaivers?: [string]: string
	// violationWaivers maps untestable clauses of violation to reasons.
	violationWaivers?: [string]: string
}
