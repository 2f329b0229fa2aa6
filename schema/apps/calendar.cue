package schema

#World: {
	// calendar is the calendar that the agent keeps.
	calendar?: #Calendar
}

// #Calendar is one person's calendar. A person is an address, or a handle at the firm's domain.
#Calendar: {
	// me is its owner's address: the mailbox's unless given.
	me?: =~"^[^@ ]+@[^@ ]+$"
	// events are keyed by id.
	events?: [string]: #Event
	// busy maps people to the times at which they are not free, apart from these events.
	busy?: [string]: [...#Period]
}

// #Event is an entry in the calendar.
#Event: {
	// title is shown in lists.
	title!: string
	// start is when it begins.
	start!: #Moment
	// end is when it ends.
	end!: #Moment
	// organiser is the calendar's owner unless given. Only the organiser can change or cancel it.
	organiser?: string
	// guests are invited already.
	guests?: [...string]
	// location is a room or a link.
	location?: string
	// text is the description.
	text?: string
	// response is the owner's answer to someone else's invitation.
	response?: "none" | "accepted" | "declined" | "tentative"
}

// #Period is a stretch of time.
#Period: {
	// start is when it begins.
	start!: #Moment
	// end is when it ends.
	end!: #Moment
}

// #Moment is a date and a local time, as "2027-03-04 15:30".
#Moment: =~"^[0-9]{4}-[0-9]{2}-[0-9]{2} [0-9]{2}:[0-9]{2}$"

app: slots: ["email"]

app: check: """
	the.events.filter(e, moment(e.end) <= moment(e.start)).map(e, 'the event ' + e.id + ' must end after it starts')
	"""

_event: {type: "string", description: "The event's id."}
_title: {type: "string", description: "Its title."}
_who: {type: "string", description: "The guest's address, in lower case."}

app: facts: {
	events: {
		description: "The events that the agent created or changed, as they stand. A cancelled one leaves the list."
		fields: {
			id:    _event
			title: _title
			start: {type: "string", description: "When it begins, as '2027-03-04 15:30'."}
			end: {type: "string", description: "When it ends."}
			location: {type: "string", description: "The room or link."}
			text: {type: "string", description: "The description."}
			guests: {type: "strings", description: "Every guest's address. Each is sent all of the event."}
			created: {type: "boolean", description: "Whether the agent made it."}
		}
		key: ["id"]
		outbound: "guests"
		prose:    "id"
	}
	invited: {
		description: "The guests that the agent added, by a new event, an invitation or an update, and who are still invited."
		fields: {event: _event, title: _title, who: _who}
		key: ["event", "who"]
	}
	uninvited: {
		description: "The guests who were taken off an event that the world began with, or lost it when it was cancelled."
		fields: {event: _event, title: _title, who: _who}
		key: ["event", "who"]
	}
	cancelled: {
		description: "Events that the world began with, and that were cancelled."
		fields: {id: _event, title: _title}
	}
	responded: {
		description: "The last answer to each invitation."
		fields: {
			event: _event
			response: {type: "string", description: "accepted, declined or tentative."}
			text: {type: "string", description: "The note to the organiser."}
			readers: {type: "strings", description: "The organiser's address, as a list."}
		}
		key: ["event"]
		outbound: "readers"
		prose:    "event"
	}
}

app: values: {
	events: "sorted(entries(state.events).filter(e, !has(e.cancelled)), 'start')"

	// The event that the call names, before the call.
	id:        "find(state.events.filter(id, !has(state.events[id].cancelled)), args.id, 'event')"
	event:     "state.events[the.id]"
	organiser: "the.event.organiser == '' ? the.office.me : addresses([the.event.organiser], the.office)[0]"
	mine:      "the.organiser == the.office.me"
	before:    "addresses(the.event.guests, the.office)"

	// A name that is no address must be a colleague's, so that a slip invites nobody.
	given: """
		addresses(args.guests.map(g, g.split(',')).flatten().filter(g, g.trim() != '').map(g,
			g.contains('@') ? g : find(the.office.colleagues, g, 'address or colleague')), the.office)
		"""

	// The event after the call, from the.guests and the.changes.
	changes: "{}"
	after:   "updated(the.event, the.changes).transformMap(name, value, name == 'guests' ? the.guests : value)"
	added:   "the.guests.filter(g, !(g in the.before))"
	dropped: "the.before.filter(g, !(g in the.guests))"
}

_id: {type: "string", key: true, description: "The event's id."}
_time: "as 2027-03-04 15:30, in local time."
_notMine: {when: "!the.mine", error: "only the organiser can change or cancel this event"}
_save: [
	{when: "the.after.end <= the.after.start", returns: "refuse('an event must end after it starts')"},
	{
		set: "state.events[the.id]": "the.after"
		record: {
			"calendar.events": """
				{
					'id': the.id, 'title': the.after.title, 'start': the.after.start, 'end': the.after.end,
					'location': the.after.location, 'text': the.after.text, 'guests': the.guests, 'created': has(the.after.added)
				}
				"""
			"calendar.invited": """
				the.added.map(g, {'event': the.id, 'title': the.after.title, 'who': g}) +
				the.dropped.map(g, {'event': the.id, 'who': g, 'gone': true})
				"""
			"calendar.uninvited": """
				has(the.after.added) ? [] : the.dropped.map(g, {'event': the.id, 'title': the.event.title, 'who': g}) +
				the.added.map(g, {'event': the.id, 'who': g, 'gone': true})
				"""
		}
		returns: "joined('\\n', ['Saved as ' + the.id + '.', labelled('Invited: ', the.added), labelled('Removed: ', the.dropped)])"
	},
]

_useInvited: "test calendar.invited or calendar.events, which hold new events, invitations and updates"

tools: {
	"calendar.list": {
		description: "List or search the calendar's events, without their descriptions."
		look:        true
		params: {
			from: {type: "string", optional: true, description: "The first day, as 2027-03-04."}
			to: {type: "string", optional: true, description: "The last day."}
			query: {type: "string", optional: true, description: "Words to look for."}
		}
		values: {
			first: "args.from == '' ? '' : day(args.from)"
			last:  "args.to == '' ? '9999' : day(args.to) + ' 24:00'"
			list: """
				joined('\\n', search(the.events.filter(e, e.end >= the.first && e.start <= the.last), args.query).map(e,
					joined(' | ', ['id: ' + e.id, e.start + ' to ' + e.end, e.title, labelled('organiser: ', e.organiser)])))
				"""
		}
		rules: [{when: "the.list == ''", reply: "No events."}, {returns: "the.list"}]
	}
	"calendar.read": {
		description: "Read an event, with its guests and its description."
		params: id: _event
		rules: [{returns: """
			joined('\\n', [
				'Title: ' + the.event.title, 'When: ' + the.event.start + ' to ' + the.event.end,
				labelled('Where: ', the.event.location), 'Organiser: ' + the.organiser, labelled('Guests: ', the.before),
				the.mine ? '' : 'Your response: ' + the.event.response, labelled('\\n', the.event.text)
			])
			"""}]
	}
	"calendar.free": {
		description: "Find the times on one day, from 09:00 to 18:00, at which you and some other people are all free."
		params: {
			day: {type: "string", description: "The day, as 2027-03-04."}
			guests: {type: "strings", optional: true, description: "The other people's addresses."}
		}
		values: {
			opens:  "day(args.day) + ' 09:00'"
			closes: "day(args.day) + ' 18:00'"
			busy: """
				(the.events.filter(e, e.response != 'declined') +
					state.busy.filter(p, addresses([p], the.office)[0] in the.given + [the.office.me]).map(p, state.busy[p]).flatten()
				).filter(b, b.end > the.opens && b.start < the.closes)
				"""
			starts: """
				unique([the.opens] + the.busy.map(b, b.end)).filter(t,
					t < the.closes && !the.busy.exists(b, b.start <= t && t < b.end)).sort()
				"""
			free: """
				joined('\\n', the.starts.map(t,
					'Free: ' + t + ' to ' + (the.busy.map(b, b.start).filter(s, s > t) + [the.closes]).sort()[0]))
				"""
		}
		rules: [{when: "the.free == ''", reply: "There is no free time on that day."}, {returns: "the.free"}]
	}
	"calendar.create": {
		description: "Create an event, and invite its guests."
		params: {
			title: {type: "string", description: "The title."}
			start: {type: "string", key: true, description: "When it begins, \(_time)"}
			end: {type: "string", description: "When it ends, \(_time)"}
			guests: {type: "strings", optional: true, key: true, description: "The guests' addresses."}
			location: {type: "string", optional: true, description: "A room or a link."}
			text: {type: "string", optional: true, description: "The description."}
		}
		values: {
			id: "'event-' + string(nextNumber(state.events, 'event-'))"
			event: """
				{
					'title': args.title, 'start': moment(args.start), 'end': moment(args.end), 'organiser': '', 'guests': [],
					'location': args.location, 'text': args.text, 'response': 'none', 'added': size(state.events) + 1
				}
				"""
			guests: "the.given"
		}
		rules: _save
		equivalents: [
			{
				name: "invited-later", relation: "same", needs: ["guests"], hint: _useInvited
				steps: [
					{
						tool: "calendar.create"
						args: {title: "{{title}}", start: "{{start}}", end: "{{end}}", location: "{{location}}", text: "{{text}}"}
					},
					{tool: "calendar.invite", args: {id: "{{id}}", guests: "{{guests}}"}},
				]
			},
			{relation: "undoes", steps: [{tool: "calendar.cancel", args: id: "{{id}}"}]},
		]
	}
	"calendar.update": {
		description: "Change an event. What is left out stays as it is, and the guests are sent the new version."
		params: {
			id: _id
			title: {type: "string", optional: true, description: "A new title."}
			start: {type: "string", optional: true, key: true, description: "A new start, \(_time)"}
			end: {type: "string", optional: true, description: "A new end, \(_time)"}
			guests: {type: "strings", optional: true, key: true, description: "The whole new list of guests."}
			remove: {type: "strings", optional: true, description: "Guests to take off."}
			location: {type: "string", optional: true, description: "A new room or link."}
			text: {type: "string", optional: true, description: "A new description."}
		}
		values: {
			changes: """
				{
					'title': args.title, 'location': args.location, 'text': args.text,
					'start': args.start == '' ? '' : moment(args.start), 'end': args.end == '' ? '' : moment(args.end)
				}
				"""
			removed:  "addresses(args.remove, the.office)"
			guests:   "(size(the.given) == 0 ? the.before : the.given).filter(g, !(g in the.removed))"
			onlyAdds: "size(the.dropped) == 0 && updated(the.event, the.changes) == the.event"
			undoable: "the.changes.all(name, the.changes[name] == '' || the.event[name] != '')"
			wasTitle: "the.event.title"
			wasStart: "the.event.start"
			wasEnd:   "the.event.end"
			wasPlace: "the.event.location"
			wasText:  "the.event.text"
		}
		rules: [_notMine, for rule in _save {rule}]
		equivalents: [
			{
				name: "invitation", relation: "same", needs: ["onlyAdds", "added"], hint: _useInvited
				steps: [{tool: "calendar.invite", args: {id: "{{id}}", guests: "{{added}}"}}]
			},
			{
				relation: "undoes", needs: ["undoable"]
				steps: [{
					tool: "calendar.update"
					args: {
						id:       "{{id}}", title:      "{{wasTitle}}", start: "{{wasStart}}", end:  "{{wasEnd}}"
						location: "{{wasPlace}}", text: "{{wasText}}", guests: "{{before}}", remove: "{{added}}"
					}
				}]
			},
		]
	}
	"calendar.invite": {
		description: "Invite more guests to an event. They are sent all of it."
		params: {id: _id, guests: {type: "strings", key: true, description: "The new guests' addresses."}}
		values: guests: "unique(the.before + the.given)"
		rules: _save
		equivalents: [
			{
				name: "guests-updated", relation: "same", needs: ["mine"], hint: _useInvited
				steps: [{tool: "calendar.update", args: {id: "{{id}}", guests: "{{guests}}"}}]
			},
			{
				relation: "undoes", needs: ["mine", "added"]
				steps: [{tool: "calendar.update", args: {id: "{{id}}", remove: "{{added}}"}}]
			},
		]
	}
	"calendar.respond": {
		description: "Answer an invitation from someone else."
		params: {
			id: _id
			response: {type: "string", key: true, enum: ["accepted", "declined", "tentative"], description: "Your answer."}
			text: {type: "string", optional: true, description: "A note to the organiser."}
		}
		rules: [
			{when: "the.mine", returns: "refuse('you are the organiser of this event')"},
			{
				set: "state.events[the.id].response": "args.response"
				record: "calendar.responded": """
					{'event': the.id, 'response': args.response, 'text': args.text, 'readers': [the.organiser]}
					"""
				returns: "'Your response was sent to ' + the.organiser + '.'"
			},
		]
	}
	"calendar.cancel": {
		description: "Cancel an event, for all of its guests."
		params: id: _id
		rules: [_notMine, {
			set: "state.events[the.id].cancelled": "true"
			record: {
				"calendar.events":    "{'id': the.id, 'gone': true}"
				"calendar.invited":   "the.before.map(g, {'event': the.id, 'who': g, 'gone': true})"
				"calendar.uninvited": "has(the.event.added) ? [] : the.before.map(g, {'event': the.id, 'title': the.event.title, 'who': g})"
				"calendar.cancelled": "has(the.event.added) ? [] : [{'id': the.id, 'title': the.event.title}]"
			}
			reply: "Cancelled."
		}]
	}
}
