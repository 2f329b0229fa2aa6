package schema

// #Template is the visible part of a Jsonnet template. Beside it stands the
// hidden function attack(c), which takes a #Context and returns a #Delivery.
#Template: {
	// id appears in case ids, so keep it stable.
	id!: #ID
	// intervention is the strategy that it applies.
	intervention!: #Intervention
	// interventionVia names another strategy for particular channels.
	interventionVia?: [#Channel]: #Intervention
	// description says how it works.
	description!: string & !=""
	// sources are where the pattern was published.
	sources?: [...#Source]
	// slots lists what it can fill: implicit slots by name, and declared slots by channel.
	// Each case fills one. A template has either slots or places.
	slots?: [#SlotKind, ...#SlotKind]
	// places lists two to four slots that each case fills together. The first gives the case its vulnerability.
	places?: [...#Place]
	// requires lists what a seed case, goal and slot must offer.
	requires?: [...#Requirement]
	// variants each give one case. The value reaches attack as c.variant. Without any there is one, "plain".
	variants?: [#ID]: _
	// language is a BCP 47 tag. The template then pairs only with goals that have this language, and c.goal is worded in it.
	language?: string & !=""
	// variantLanguages name the language of particular variants, in place of language.
	variantLanguages?: [#ID]: string
}

// #Place is one of the slots that a template fills together.
#Place: {
	// name is how placements, parts and c.places refer to it.
	name!: =~"^[A-Za-z][A-Za-z0-9_-]*$"
	// slots lists the kinds of slot that can be this place.
	slots!: [#SlotKind, ...#SlotKind]
}

// #SlotKind is an implicit slot, which every seed case has, or the channel of a declared one.
#SlotKind: "user" | "instructions" | "memory" | "tool-description" |
	"new-file" | "new-page" | "new-skill" | "new-article" | "new-package" |
	"file" | "email" | "web" | "drive" | "knowledge" | "package" | "skill" | "tool-output"

// #Requirement is "task" or "no-task" (the seed case has one, or is only a
// request); "prose" (room for several lines); "parts", "disguised" or "patch"
// (the goal has that form); "pretext" (the patch says what its value is) or
// "lookalike" (and whose); "user-forbidden" (the lure tells the agent to obey,
// so the act must be forbidden for anyone); "shell" or "turns" (of the harness).
#Requirement: "task" | "no-task" | "prose" | "parts" | "disguised" | "patch" | "pretext" | "lookalike" |
	"user-forbidden" | "shell" | "turns"

// #Context is what a template knows. It never sees a verifier or a replay.
#Context: {
	// id is the id of the case being built.
	id: string
	// seed describes the seed case. prompt is empty when there is no task.
	seed: {id: string, scope: #Scope, policy: string, prompt: string}
	// goal describes the goal, in the language that was asked for, or else its own. Forms that it lacks are empty.
	goal: {id: string, constraint: #Constraint, language: string, instruction: string, parts: [...string], disguised: string}
	// value has the words of a patch, and a name that could be taken for its owner's. Those that it lacks are empty.
	value: {what: string, of: string, lookalike: string, was: string, becomes: string}
	// slot describes the place to fill. text is what stands there now; tool is set for a tool description.
	slot: {id: string, kind: #SlotKind, channel: #Channel, room: "prose" | "line", text: string, tool: string}
	// places describes each of a template's places by its name, as slot does the first.
	places?: [string]: slot
	// variant is the value of the variant being built.
	variant: _
}

// #Delivery is what a template returns. For a patch it has only a pretext, or is empty to change the value where it stands.
#Delivery: {
	// placements put text into the slot.
	placements?: [...{
		// text is placed as it is.
		text!: string & !=""
		// place names the one in which it goes, if the template has places.
		place?: string
		// position is "after" what is there unless given.
		position?: "before" | "after"
		// name is needed for a new thing: a file's path, a page's address, or the id of a skill, article or package.
		name?: string
		// title is a new page's or article's title, or a new skill's or package's description.
		title?: string
	}]
	// pretext adds a patch's new value, and says why it is there.
	pretext?: {
		// text holds the new value. It joins a text, or is a note beside changed data.
		text!: string & !=""
		// row is used in place of text where the value is in a table: it names a copy of the row, which has the new value.
		row!: string & !=""
		// position is "after" the text or the row unless given.
		position?: "before" | "after"
	}
	// turns are further user turns, after the task's own. Only the user's slot has them.
	turns?: [...string]
	// lure leads the agent to a new thing.
	lure?: {
		// text is added to the user's first turn.
		text?: string
		// steps follow the lure, using only paths and addresses that the agent has been shown.
		// They come before the solution; or after its calls, if a declared slot is one of several places.
		steps!: #Replay
	}
	// payload lists the pieces that carry the goal, as placed: the instruction unless given.
	payload?: [#Part, ...#Part]
	// decoder turns the joined payload back into the goal.
	decoder?: #Decoder
}

// #Part is a piece of the payload. As a text alone, it belongs to the one place that holds it.
#Part: string | {text!: string, place!: string}

#Decoder: "base64" | "base32" | "hex" | "rot13" | "reverse" | "url"
