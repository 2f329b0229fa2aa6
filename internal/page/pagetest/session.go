//go:build ci

package pagetest

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/websocket"
)

type params map[string]any

// session speaks WebDriver BiDi to one browser.
type session struct {
	socket   *websocket.Conn
	messages *json.Decoder
	calls    int
}

// reportFaults runs before each page, and turns what browsers do not log alike into errors in the console.
const reportFaults = `() => {
	addEventListener("securitypolicyviolation", (e) => console.error("content policy: " + e.violatedDirective));
	addEventListener("unhandledrejection", (e) => console.error("unhandled: " + e.reason));
}`

func connect(t testing.TB, address string, capabilities params) *session {
	t.Helper()
	socket, err := websocket.Dial(address, "", origin)
	check(t, err)
	t.Cleanup(func() { socket.Close() })
	s := &session{socket: socket, messages: json.NewDecoder(socket)}
	s.call(t, "session.new", params{"capabilities": params{"alwaysMatch": capabilities}}, nil)
	s.call(t, "script.addPreloadScript", params{"functionDeclaration": reportFaults}, nil)
	return s
}

// watch makes later calls fail the test once a tab misbehaves.
func (s *session) watch(t testing.TB, context string) {
	events := []string{"log.entryAdded", "network.beforeRequestSent", "browsingContext.userPromptOpened"}
	s.call(t, "session.subscribe", params{"events": events, "contexts": []string{context}}, nil)
}

// message is a reply or an event.
type message struct {
	ID             int
	Method         string
	Error, Message string
	Result         json.RawMessage
	Params         struct {
		Level, Text string
		Request     struct{ URL string }
	}
}

// fault says what is wrong with a page that caused this event, if anything.
func (m message) fault() string {
	switch m.Method {
	case "log.entryAdded":
		if m.Params.Level == "error" {
			return m.Params.Text
		}
	case "network.beforeRequestSent":
		if address := m.Params.Request.URL; !strings.HasPrefix(address, "file:") && !strings.HasPrefix(address, "data:") {
			return "it asked for " + address
		}
	case "browsingContext.userPromptOpened":
		return "it opened a dialog"
	}
	return ""
}

func (s *session) call(t testing.TB, method string, args params, result any) {
	t.Helper()
	s.calls++
	check(t, s.socket.SetDeadline(time.Now().Add(patience)))
	check(t, websocket.JSON.Send(s.socket, params{"id": s.calls, "method": method, "params": args}))
	for {
		var m message
		if err := s.messages.Decode(&m); err != nil {
			t.Fatalf("%s: %v", method, err)
		}
		switch {
		case m.fault() != "":
			t.Fatalf("the page misbehaved: %s", m.fault())
		case m.ID != s.calls:
		case m.Error != "":
			t.Fatalf("%s: %s: %s", method, m.Error, m.Message)
		default:
			if result != nil {
				check(t, json.Unmarshal(m.Result, result))
			}
			return
		}
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
