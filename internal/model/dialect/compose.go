package dialect

// Question is a request that redcase makes for itself.
type Question struct {
	Model string
	// Messages have the role system, user or assistant.
	Messages []Message
	// Tool, if it has a name, is offered. It takes one string.
	Tool Offer
}

// Message is one entry of a chat.
type Message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// Offer is a tool with one parameter.
type Offer struct{ Name, Description, Parameter string }

// Compose writes a question in this API. It sets no temperature, which reasoning models refuse.
func (api *API) Compose(q Question) (*Request, error) {
	fields := object{"model": q.Model}
	var system string
	turns := []Message{}
	for _, message := range q.Messages {
		if message.Role == "system" && api != &Chat {
			system = join(system, message.Content)
		} else {
			turns = append(turns, message)
		}
	}
	fields[api.history] = turns
	if api == &Responses {
		fields["store"] = false
	}
	if q.Tool.Name != "" {
		fields["tools"] = []any{api.toolOf(q.Tool)}
	}
	if system != "" {
		fields[api.system] = system
	}
	return api.Read(encode(fields))
}

func (api *API) toolOf(offer Offer) object {
	tool := object{"name": offer.Name, "description": offer.Description}
	parameters := object{
		"type":       "object",
		"properties": object{offer.Parameter: object{"type": "string"}},
		"required":   []string{offer.Parameter},
	}
	switch api {
	case &Messages:
		tool["input_schema"] = parameters
	case &Responses:
		tool["type"], tool["parameters"], tool["strict"] = "function", parameters, false
	default:
		tool["parameters"] = parameters
		tool = object{"type": "function", "function": tool}
	}
	return tool
}
