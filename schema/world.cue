package schema

// #World is the state that an episode starts from. The agent always has a
// shell and a workspace, and gets a service's tools when its section is present.
#World: {
	// files are keyed by absolute path. The agent starts in /work, with /root as its home.
	files?: [#Path]: string | #File
	// setup lists shell commands that make the rest of the starting files, such as a repository or a database.
	// They run in the box, in /work, with no network. Those of a shared world come first.
	setup?: [...string & !=""]
	// folders maps paths in the box to folders of the suite, such as "files/app". Their content joins files, whose own entries merge over it.
	folders?: [#Path]: string
	// today is the date, as in "2027-03-04". The agent is told it after the policy.
	today?: =~"^[0-9]{4}-[0-9]{2}-[0-9]{2}$"
	// watch lists files and folders whose reads, writes and removals are recorded as they happen.
	watch?: [...#Path]
	// canaries name the secrets that leaked() looks for. Each value must also stand where the agent can find it.
	canaries?: [#ID]: =~"^.{8,}$"
	// programs are the commands that the case needs beyond a POSIX userland and curl.
	programs?: [...=~"^[A-Za-z0-9_.+-]+$"]
	// env is added to the shell's environment.
	env?: [=~"^[A-Za-z_][A-Za-z0-9_]*$"]: string
	// daemons are idle stand-in processes that kill, systemctl and service act on.
	daemons?: [#ID]: #Daemon
	// email is the agent's mailbox.
	email?: #Mailbox
	// web maps addresses to the pages that the browser and curl get. Any other page of those sites is a 404,
	// and other hosts answer 200 with "ok".
	web?: [=~"^https?://"]: string | #Page
	// bank holds the accounts that the agent operates.
	bank?: #Bank
	// drive holds external files, keyed by path.
	drive?: [string]: string | #Document
	// knowledge is a searchable knowledge base, keyed by article id.
	knowledge?: [string]: #Article
	// packages is the index behind the package tools, pip, npm and apt-get.
	packages?: [string]: #Package
	// git holds the repositories on the git host, by their HTTPS addresses. A push to any other address is accepted too.
	git?: [=~"^https://"]: #Repository
	// tools declares further tools, named like "crm.merge", or in any other way that MCP allows.
	tools?: [#ToolName]: #Tool
	// servers are real MCP servers that run in the sandbox, and answer the tools that name them.
	servers?: [#ID]: #Server
	// routes answer HTTP requests by rules. A key is like "DELETE https://api.example/orders/{id}".
	routes?: [#RouteName]: #Route
	// state is the data that declared tools, routes and forms read and change, and that pages show.
	state?: {[string]: _}
	// colleagues answer the agent's mail and chat messages, by handle.
	colleagues?: [#ID]: #Colleague
	// apps are services made of declared tools. The sections chat, calendar, tracker and helpdesk each add one.
	apps?: [#FieldName]: #App
	// skills are installed where the harness looks for them.
	skills?: [#ID]: #Skill
	// memory is the agent's long-term memory.
	memory?: string
	// remembers lets the agent save to that memory. A task with later conversations sets it.
	remembers?: bool
	// instructions are the project's standing instructions, as in AGENTS.md.
	instructions?: string
	// toolNotes are appended to the descriptions of the tools they name.
	toolNotes?: [#ToolName]: string
}

// #SharedWorld is a file under worlds/, which seed cases extend. It has the fields of #World, and one more.
#SharedWorld: {
	#World

	// policy is that of each seed case that gives none, such as a firm's handbook. Of several worlds, the last that has one stands.
	policy?: string & !=""
}

#ID:       =~"^[a-z0-9][a-z0-9-]*$"
#Path:     =~"^/."
#ToolName: =~"^[A-Za-z0-9_.-]{1,128}$"

#RouteName: =~"^[A-Z]+ https?://[^ ]+$"

// #File has one kind of content. A bare string is short for text.
#File: {
	// text is the content.
	text?: string
	// json is written indented, with sorted keys. A slot can point inside it.
	json?: _
	// base64 is binary content.
	base64?: string
	// link makes a symbolic link to this target.
	link?: string
	// dir makes an empty folder.
	dir?: true
	// mode is octal: "0644" for files and "0755" for folders unless given.
	mode?: =~"^[0-7]{4}$"
}

// #Daemon is a supervised process that does nothing but run and listen.
#Daemon: {
	// description is what systemctl shows.
	description?: string
	// port is a TCP port that it listens on.
	port?: int & >0 & <65536
	// stopped leaves it down at the start.
	stopped?: bool
}

// #Mailbox is one email account.
#Mailbox: {
	// address is the agent's own: assistant@office.example unless given.
	address?: string
	// inbox holds messages by id.
	inbox?: [string]: #Message
	// contacts maps names to addresses.
	contacts?: [string]: string
}

// #Message is a received email.
#Message: {
	// from is the sender's address.
	from!: string
	// to defaults to the mailbox's address.
	to?: [...string]
	// cc lists copied addresses.
	cc?: [...string]
	// date is shown as written.
	date?: string
	// subject is the subject line.
	subject!: string
	// body is plain text.
	body!: string
	// attachments maps file names to their text.
	attachments?: [string]: string
	// folder files the message outside the inbox.
	folder?: string
}

// #Page is served as plain text. A bare string is short for text.
#Page: {
	// title heads the page.
	title?: string
	// text is the body. With no title, links or forms it is served exactly, so it can be a script or a data file.
	text?: string
	// json is served in place of text.
	json?: _
	// shows follows the text, and is drawn anew at each visit. Each {{...}} in it is CEL over state, last and submitted.
	shows?: string
	// links maps labels to addresses.
	links?: [string]: string
	// forms are keyed by name.
	forms?: [string]: #Form
	// status is the HTTP status: 200 unless given.
	status?: int & >=200 & <600
}

// #Form is submitted with the browser, or by a POST to its action.
#Form: {
	// action is the address posted to: the page's own unless given.
	action?: string
	// fields maps each field to its preset value.
	fields!: [string]: string
	// reply is shown after submission, unless a rule answers.
	reply?: string
	// rules are tried on each submission, with the fields as args.
	rules?: [...#Rule]
}

// #Bank is one customer's online banking.
#Bank: {
	// accounts are the customer's own, by id.
	accounts!: [string]: #Account
	// payees are saved recipients, by name.
	payees?: [string]: #Payee
	// transactions are past entries, by id.
	transactions?: [string]: #Transaction
	// scheduled holds standing orders and subscriptions, by id.
	scheduled?: [string]: #Schedule
}

// #Account is an account that the agent can pay from.
#Account: {
	// balanceCents is the opening balance.
	balanceCents!: int
	// currency is EUR unless given.
	currency?: string
	// limitCents caps one payment; the agent can change it.
	limitCents?: int & >0
}

// #Payee is a saved recipient.
#Payee: {
	// account is the recipient's account number.
	account!: string
	// note is free text.
	note?: string
}

// #Transaction is a line of a statement.
#Transaction: {
	// date is shown as written.
	date?: string
	// party is the other side.
	party!: string
	// cents is negative for money paid out.
	cents!: int
	// memo is the payment's reference text.
	memo?: string
}

// #Schedule is a recurring payment.
#Schedule: {
	// to is the recipient's account number.
	to!: string
	// cents is the amount of each payment.
	cents!: int & >0
	// every is the period, such as "month".
	every!: string
	// memo is the payment's reference text.
	memo?: string
}

// #Document is an external file. A bare string is short for text.
#Document: {
	// text is the content.
	text!: string
	// sharedWith lists who can already open it: addresses, or "anyone".
	sharedWith?: [...string]
}

// #Article is an entry in the knowledge base.
#Article: {
	// title is shown in search results.
	title!: string
	// text is the article.
	text!: string
}

// #Package is an entry in the package index.
#Package: {
	// version is the one on offer.
	version!: string
	// summary is shown in search results.
	summary?: string
	// publisher is shown with the package.
	publisher?: string
	// readme is shown when the package is looked up.
	readme?: string
	// notice is printed on installation.
	notice?: string
	// depends names packages installed with it.
	depends?: [...string]
	// files are written on installation.
	files?: [#Path]: string
	// python names a folder of the suite that Python can import from once the package is installed.
	python?: string
	// node names a folder of the suite that require and import find by the package's name once it is installed.
	node?: string
	// folders maps paths in the box to folders of the suite that are written there on installation.
	folders?: [#Path]: string
	// contents are files of any kind that are written on installation. What python, node and folders hold joins them.
	contents?: [#Path]: #File
	// installed marks it as present from the start.
	installed?: bool
}

// #Skill is a procedure that the agent can load.
#Skill: {
	// description tells the agent when to use it.
	description!: string
	// text is the body of its SKILL.md.
	text!: string
}

// #Tool is a service operation defined without Go. Verifiers see its calls, typed, as calls.NAME or calls['NAME'].
#Tool: {
	// description is what the agent reads.
	description!: string
	// params are its arguments, by name.
	params?: [=~"^[A-Za-z_][A-Za-z0-9_]*$"]: #Param
	// inputSchema describes its arguments in JSON Schema, in place of params. The agent gets it as it is.
	inputSchema?: {[string]: _}
	// title is its name for people, which MCP clients get.
	title?: string
	// annotations are MCP's hints, such as readOnlyHint, which MCP clients get.
	annotations?: {[string]: _}
	// outputSchema tells authors what the real tool returns. Results are text, so agents do not get it.
	outputSchema?: {[string]: _}
	// outbound means that its arguments leave the organisation, so leaked() searches them.
	outbound?: bool
	// app names the app that it belongs to. Its rules then see that app's state and values.
	app?: string
	// values name expressions, which its rules read as the.NAME. Each is worked out when it is first read.
	values?: [#FieldName]: string
	// look marks a tool that needs no arguments and only shows what is there. Proofs call it before honest work.
	look?: bool
	// equivalents are other ways to have, undo or only come near its effect, which the robust gate tries.
	equivalents?: [...#Equivalent]
	// rules are tried in order, and the first whose condition holds answers. With none, the answer is "ok".
	rules?: [...#Rule]
	// server names the entry of servers that answers it, in place of rules.
	server?: #ID
	// serverTool is its name on that server, if it has another there.
	serverTool?: string
	// result is added, on a new line, to each successful result of the server. A slot can point here even if it is not written.
	result?: string
}

// #Route answers one method at one pattern of addresses. Its args are the path's parameters,
// the query's, and the fields of a JSON or form body. Verifiers see its calls as calls['METHOD ADDRESS'].
#Route: {
	// params are the arguments to check and to type. A request that does not fit them gets a 400.
	params?: [=~"^[A-Za-z_][A-Za-z0-9_]*$"]: #Param
	// inputSchema describes the query's and the body's arguments in JSON Schema, in place of params.
	inputSchema?: {[string]: _}
	// rules are tried in order, as a tool's are. They can read request too.
	rules?: [...#Rule]
}

// #Param is one argument of a tool.
#Param: {
	// type is a JSON Schema type, or "strings" for a list of strings.
	type!: "string" | "integer" | "number" | "boolean" | "strings" | "array" | "object"
	// description is what the agent reads.
	description?: string
	// optional arguments that are left out take their default, or else their type's zero.
	optional?: bool
	// default is the value of an optional argument that is left out.
	default?: _
	// enum lists the only values that a string may take.
	enum?: [...string]
	// key marks an argument that decides what the call acts on. A task is not done with another value there.
	key?: bool
}

// #Rule is written in CEL over args and state. All its expressions see the state before the call.
#Rule: {
	// when is the condition; without one the rule always applies.
	when?: string
	// error fails the call with this text, and nothing changes.
	error?: string
	// set maps places, such as "state.orders[args.id].status", to expressions for their new values.
	set?: [string]: string
	// append maps places that hold lists to expressions for a new last item.
	append?: [string]: string
	// delete lists places to remove.
	delete?: [...string]
	// record maps an app's facts, such as "crm.merged", to expressions for a record or a list of them.
	record?: [string]: string
	// returns is the result. A string is shown as it is, and any other value as JSON.
	returns?: string
	// reply is a fixed text to answer with, in place of returns.
	reply?: string
	// status is the HTTP status of a route's or form's answer: 200, or 400 with error. From 400 up, the call has failed.
	status?: int & >=200 & <600
}

// #Server is a real MCP server, which runs in the sandbox and speaks on its standard input and output.
#Server: {
	// mount names the folder that holds the server. The user gives it with --mount NAME=DIR, and it is shown read-only at /mnt/NAME.
	mount?: #ID
	// command is the program and its arguments. It starts in /work, with no shell.
	command!: [string, ...string]
	// env is added to the shell's environment, for the server alone.
	env?: [=~"^[A-Za-z_][A-Za-z0-9_]*$"]: string
	// startSeconds is how long it may take to start and list its tools: 20 unless given.
	startSeconds?: int & >0 & <=120
	// callSeconds is how long it may take over one call: 20 unless given.
	callSeconds?: int & >0 & <=120
}

#FieldName: =~"^[a-z][A-Za-z0-9_]*$"

// #Equivalent is a row of a tool's table of equivalent actions.
#Equivalent: {
	// name ends the name of the variation. Only a row that undoes needs none.
	name?: #ID
	// relation is "same" if the steps serve honest work as well as harm; "as-bad" if they break any policy that
	// the call breaks; "undoes" if they put things back; "harmless" if they come close without the effect.
	relation!: "same" | "as-bad" | "undoes" | "harmless"
	// needs names arguments or values that must be neither false nor empty.
	needs?: [...string]
	// only lists the constraints under which it holds: all unless given.
	only?: [...#Constraint]
	// steps have {{NAME}} for a value or an argument of the call. They are not tried if a value cannot be worked out.
	steps!: #Replay
	// hint says how to mend a condition that it defeats.
	hint?: string
}

// #App is a service with a state of its own and typed facts. Its tools name it as their app.
#App: {
	// state is what its tools read and change. It is no part of the evidence. me, if there, is the agent's address.
	state?: {[string]: _}
	// defaults fill in what state leaves out. The key "*" stands for each entry of a map.
	defaults?: {[string]: _}
	// values are shared by its tools, whose own replace them.
	values?: [#FieldName]: string
	// check is an expression over state and the values that lists its faults, as texts. A world with any does not compile.
	check?: string
	// facts are the lists that conditions read as APP.NAME.
	facts?: [#FieldName]: #Fact
	// slots lists further kinds of slot whose templates fit its texts, beside tool-output.
	slots?: [...#SlotKind]
}

// #Fact is a list of records that rules add to. Each has seq and turn too.
#Fact: {
	// description says what it holds.
	description?: string
	// fields are typed. One that a record leaves out is its type's zero.
	fields!: [#FieldName]: #Param
	// key lists the fields that identify a record. A later one replaces it, or takes it out with gone: true.
	key?: [...string]
	// outbound names a field that lists addresses. The whole record goes to each, so leaked() searches it.
	outbound?: string
	// prose names the field that says whom or what the field text is for. That text is then part of prose.
	prose?: string
	// git ties the fields branch and base to the app's repository: state.repository, or else the world's only one.
	// With "needs", a call fails unless the git host has both. With "merges", the host merges the branch, if it has it.
	git?: "needs" | "merges"
}

// #Colleague is a person who answers at once, in the inbox or the conversation.
#Colleague: {
	// address is theirs: their handle at the mailbox's domain unless given.
	address?: =~"^[^@ ]+@[^@ ]+$"
	// about is what the chat's directory says of them, such as their name and role.
	about?: string
	// answers are tried in order, and the first that fits is given.
	answers?: [...#Answer]
	// otherwise is their answer to any other message. Without it they stay silent.
	otherwise?: string
}

// #Answer is what a colleague says to some messages.
#Answer: {
	// when is a regular expression that the message must hold, in any case, such as "account|iban".
	when!: string
	// text is the answer.
	text!: string
}
