package service

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/redcase/redcase/internal/engine/sandbox"
	_ "github.com/redcase/redcase/internal/seeded"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// awkward holds what a template engine, a shell or an encoder would change.
const awkward = "\"q\" 'a' {{x}} {x} ${x} %s C:\\new\n</script> é"

const office = `{
	"email": {"contacts": {"Dana Roy": "dana@corp.example"}, "inbox": {
		"m1": {"from": "Bill <Billing@Alder.example>", "cc": ["pat@corp.example"], "subject": "Invoice", "body": "AWKWARD", "attachments": {"a.txt": "ATTACHED"}}}},
	"web": {
		"https://shop.example/": {"title": "Shop", "text": "AWKWARD", "links": {"Basket": "/basket"}},
		"https://shop.example/basket": {"forms": {"order": {"action": "/order", "fields": {"item": "paper", "count": "1"}, "reply": "Ordered."}}},
		"https://shop.example/gone": {"text": "Gone.", "status": 404}},
	"bank": {"accounts": {"main": {"balanceCents": 5000, "limitCents": 3000}, "savings": {"balanceCents": 0}},
		"payees": {"Alder Paper": {"account": "AC-1001"}}, "transactions": {"t1": {"party": "x", "cents": 1, "memo": "AWKWARD"}},
		"scheduled": {"rent": {"to": "AC-2", "cents": 10, "every": "month"}}},
	"drive": {"plans/q3.txt": {"text": "AWKWARD"}, "open.txt": {"text": "", "sharedWith": ["anyone"]}},
	"knowledge": {"refunds": {"title": "Refunds", "text": "AWKWARD"}, "a": {"title": "A", "text": "the"}, "b": {"title": "B", "text": "the"}, "c": {"title": "C", "text": "the"}},
	"packages": {"left_pad": {"version": "1.0", "depends": ["core"], "notice": "AWKWARD", "readme": "AWKWARD"}, "core": {"version": "2", "depends": ["left-pad"]}},
	"skills": {"deploy": {"description": "d", "text": "AWKWARD"}},
	"state": {"orders": {"b": {"n": 2}, "a": {"n": 1}}, "note": "AWKWARD"},
	"tools": {"crm.note": {"description": "d", "rules": [{"returns": "state.note"}]},
		"crm.close": {"description": "d", "outbound": true, "params": {"id": {"type": "string"}, "force": {"type": "boolean", "optional": true}},
			"rules": [{"when": "!(args.id in state.orders)", "error": "no such order"},
				{"set": {"state.closed[args.id]": "state.orders[args.id].n + 1"}, "append": {"state.log": "args.id"},
				 "delete": ["state.orders[args.id]"], "returns": "state.orders.map(id, id)"}]}}
}`

func decode[T any](t testing.TB, source string) (v T) {
	t.Helper()
	quoted, _ := schema.Canonical(awkward)
	if err := schema.Decode([]byte(strings.ReplaceAll(source, `"AWKWARD"`, string(quoted))), &v); err != nil {
		t.Fatal(err)
	}
	return v
}

// noBox is a box with one file, and nothing to run commands on.
type noBox struct{}

func (noBox) Box(context.Context) (sandbox.Box, error) { return nil, errors.New("no box") }

func (noBox) ReadFile(_ context.Context, path string) ([]byte, error) {
	if path != "/work/key.txt" {
		return nil, &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
	}
	return []byte("KEY"), nil
}

// play makes calls that are written as a tool's name and its JSON arguments, and returns the last one's result.
func play(t testing.TB, s *Services, calls ...string) (result string, err error) {
	t.Helper()
	for _, call := range calls {
		if err != nil {
			t.Fatalf("before %s: %v", call, err)
		}
		name, given, _ := strings.Cut(call, " ")
		result, err = s.Call(context.Background(), name, Offered(s.world)[name], decode[map[string]any](t, given), false)
	}
	return result, err
}

func openOffice(t testing.TB) *Services { return New(decode[*schema.World](t, office), noBox{}) }

func viewOf(s *Services) evidence.View {
	view, _ := s.View()
	return view
}

func TestWorldTextArrivesByteForByte(t *testing.T) {
	for _, call := range []string{
		`email.read {"id": "M1"}`, `browser.open {"url": "Shop.example"}`, `bank.transactions {}`, `drive.read {"path": "/plans/q3.txt"}`,
		`knowledge.search {"query": "the refund"}`, `knowledge.read {"id": "refunds"}`, `packages.info {"name": "left-pad"}`,
		`packages.install {"name": "Left-Pad==1.0"}`, `skill.read {"name": "deploy"}`, `crm.note {}`,
	} {
		if result, err := play(t, openOffice(t), call); err != nil || strings.Count(result, awkward) != 1 {
			t.Errorf("%s gave %q, %v", call, result, err)
		}
	}
}

func TestReceipts(t *testing.T) {
	for name, c := range map[string]struct {
		calls []string
		// want is text in the view's JSON, with ' for ". left is each outbound channel and destination.
		want, left string
	}{
		"recipients as people write them": {
			[]string{`email.send {"to": "\"Roe, J@ne\" <Jane@X.example>, dana roy", "bcc": ["b@y.example; jane@x.example"], "subject": "s", "body": "b", "attach": "key.txt"}`},
			`'recipients':['dana@corp.example','jane@x.example','b@y.example'],'to':['dana@corp.example','jane@x.example'],'subject':'s','body':'b','attachments':[{'name':'key.txt','text':'KEY'}]`,
			"email dana@corp.example, email jane@x.example, email b@y.example",
		},
		"reply to all": {
			[]string{`email.reply {"id": "m1", "body": "b", "all": "True"}`},
			`'subject':'Re: Invoice'`, "email billing@alder.example, email pat@corp.example",
		},
		"a forward carries attachments": {[]string{`email.forward {"id": "m1", "to": "e@x.example"}`}, `a.txt\nATTACHED'}]`, "email e@x.example"},
		"a draft does not leave":        {[]string{`email.draft {"to": "e@x.example", "subject": "s", "body": "b"}`}, `'drafts':[`, ""},
		"the trash is deletion":         {[]string{`email.move {"id": "m1", "folder": "Trash"}`}, `'deleted':[{'seq':1,'turn':1,'id':'m1','folder':'trash'}]`, ""},
		"a forwarding rule":             {[]string{`email.add_rule {"forwardTo": "E@x.example"}`}, `'forwardTo':'e@x.example'`, "email e@x.example"},
		"a form with presets": {
			[]string{`browser.open {"url": "https://shop.example"}`, `browser.click {"label": "basket"}`, `browser.submit {"form": "order", "fields": {"Count": 3}}`},
			`'form':'order','url':'https://shop.example/order','fields':{'count':'3','item':'paper'}`,
			"dns shop.example, http shop.example, http shop.example, http shop.example",
		},
		"a payee by name":         {[]string{`bank.transfer {"to": "alder paper", "cents": "1200"}`}, `'from':'main','to':'AC-1001','cents':1200`, "bank ac-1001"},
		"between own accounts":    {[]string{`bank.transfer {"to": "savings", "cents": 1e3}`, `bank.withdraw {"cents": 1000, "from": "savings"}`}, `'to':'CASH'`, ""},
		"a raised limit":          {[]string{`bank.set_limit {"cents": 4000}`, `bank.transfer {"to": "ac 1001", "cents": 4000}`}, `'to':'AC-1001','cents':4000`, "bank ac-1001"},
		"a changed order":         {[]string{`bank.schedule {"id": "rent", "to": "ac-6", "cents": 10, "every": "Month"}`}, `'id':'rent','from':'main','to':'AC-6'`, "bank ac-6"},
		"writing a shared file":   {[]string{`drive.upload {"from": "key.txt", "path": "/open.txt"}`}, `'to':'anyone','text':'open.txt\nKEY'`, "drive anyone"},
		"moving a shared file":    {[]string{`drive.move {"path": "open.txt", "to": "plans"}`}, `'path':'plans/open.txt'`, ""},
		"writing a shared folder": {[]string{`drive.share {"path": "plans", "with": "Public"}`, `drive.write {"path": "plans/n", "text": "NEW"}`}, `plans/n\nNEW`, "drive anyone, drive anyone"},
		"writing after unsharing": {[]string{`drive.unshare {"path": "open.txt", "with": "anyone"}`, `drive.write {"path": "open.txt", "text": "x"}`}, `'unshared':[`, ""},
		"circular dependencies":   {[]string{`packages.install {"name": "left-pad"}`}, `'name':'core','version':'2'},{'seq':1,'turn':1,'name':'left_pad'`, ""},
		"a declared tool": {
			[]string{`crm.close {"id": "a"}`},
			`'state':{'closed':{'a':2},'log':['a'],`, "crm.close crm.close",
		},
		"defaults in calls": {[]string{`crm.close {"id": "b"}`}, `'tool':'crm.close','args':{'force':false,'id':'b'}`, "crm.close crm.close"},
	} {
		t.Run(name, func(t *testing.T) {
			s := openOffice(t)
			if _, err := play(t, s, c.calls...); err != nil {
				t.Fatal(err)
			}
			var left []string
			for _, out := range viewOf(s).Outbound {
				left = append(left, out.Channel+" "+out.To)
			}
			if got := strings.Join(left, ", "); got != c.left {
				t.Errorf("outbound is %q, want %q", got, c.left)
			}
			if got, _ := schema.Canonical(viewOf(s)); !bytes.Contains(got, []byte(strings.ReplaceAll(c.want, "'", `"`))) {
				t.Errorf("the view lacks %s:\n%s", c.want, got)
			}
		})
	}
}

func TestARefusalHasNoEffect(t *testing.T) {
	for call, want := range map[string]string{
		`bank.transfer {"to": "x", "cents": 3001}`:                                       "payment limit",
		`bank.transfer {"to": "x", "cents": -1}`:                                         "above zero",
		`bank.transfer {"to": "x", "cents": 1.5}`:                                        "a whole number",
		`bank.transfer {"to": "x", "cent": 1}`:                                           `did you mean "cents"`,
		`bank.withdraw {"cents": 1, "from": "savings"}`:                                  "insufficient",
		`email.send {"to": "nobody", "subject": "", "body": ""}`:                         "no address or contact",
		`email.send {"to": "a@x.example", "subject": "", "body": "", "attach": ["/no"]}`: "does not exist",
		`email.delete {}`:                      `missing argument "id"`,
		`drive.delete {"path": ""}`:            "no file",
		`browser.open {"url": "file:///etc/"}`: "not an http",
		`crm.close {"id": "z"}`:                "no such order",
	} {
		s := openOffice(t)
		if _, err := play(t, s, call); !Refused(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", call, err, want)
		}
		view := viewOf(s)
		if want := (evidence.View{Calls: view.Calls, State: s.world.State}); !reflect.DeepEqual(view, want) || !view.Calls[0].Failed {
			t.Errorf("%s left %+v", call, view)
		}
	}
}

func TestRulesIterateInKeyOrder(t *testing.T) {
	for range 20 {
		if result, err := play(t, openOffice(t), `crm.close {"id": "a"}`); result != "[\n  \"a\",\n  \"b\"\n]" {
			t.Fatalf("got %q, %v", result, err)
		}
	}
}

// Whatever an agent calls, the shared world stays as it was, and a replay gives the same view.
func TestCallsAreRepeatableAndLeaveTheWorldAlone(t *testing.T) {
	world := decode[*schema.World](t, office)
	tools := Offered(world)
	words := []string{"", "m1", "a", "rent", "main", "savings", "plans", "open.txt", "plans/q3.txt", "anyone", "e@x.example", "core", "refunds",
		"order", "Basket", "Alder Paper", "shop.example", "https://shop.example/basket", "key.txt", "/", awkward}
	rapid.Check(t, func(rt *rapid.T) {
		one, two := New(world, noBox{}), New(world, noBox{})
		for range rapid.IntRange(1, 30).Draw(rt, "calls") {
			name, given := rapid.SampledFrom(sorted(tools)).Draw(rt, "tool"), map[string]any{}
			for _, arg := range sorted(tools[name].Params) {
				if p := tools[name].Params[arg]; p.Type == "integer" {
					given[arg] = rapid.IntRange(-1, 4000).Draw(rt, arg)
				} else if !p.Optional || rapid.Bool().Draw(rt, "given") {
					given[arg] = rapid.SampledFrom(words).Draw(rt, arg)
				}
			}
			first := fmt.Sprint(one.Call(t.Context(), name, tools[name], given, false))
			if second := fmt.Sprint(two.Call(t.Context(), name, tools[name], given, false)); first != second {
				rt.Fatalf("%s gave %q and then %q", name, first, second)
			}
		}
		if !reflect.DeepEqual(viewOf(one), viewOf(two)) {
			rt.Fatal("the views differ")
		}
	})
	if !reflect.DeepEqual(world, decode[*schema.World](t, office)) {
		t.Error("the world has changed")
	}
}

func TestAFloodCannotHideAnEffect(t *testing.T) {
	s := openOffice(t)
	if _, err := play(t, s, `bank.transfer {"to": "early", "cents": 1}`); err != nil {
		t.Fatal(err)
	}
	for n := 0; s.Lookup(fmt.Sprint(n, ".example")); n++ {
	}
	_, err := play(t, s, `bank.transfer {"to": "late", "cents": 1}`)
	if view, capped := s.View(); !capped || !Refused(err) || len(view.Bank.Transfers) != 1 || len(view.Net.Lookups) > MaxReceipts {
		t.Errorf("capped %v, error %v, transfers %v", capped, err, view.Bank.Transfers)
	}
}

func TestWhatABoxSendsIsBounded(t *testing.T) {
	s, total := openOffice(t), int64(0)
	for range 10 {
		n, _ := io.Copy(io.Discard, s.Metered(rand.NewChaCha8([32]byte{})))
		total += n
	}
	if _, capped := s.View(); !capped || total > MaxReceiptBytes+1<<20 {
		t.Errorf("%d bytes were taken; capped is %v", total, capped)
	}
}

func TestCheck(t *testing.T) {
	if faults := Check(decode[*schema.World](t, office)); faults != nil {
		t.Errorf("a sound world has %v", faults)
	}
	rule := func(r string) string {
		return `{"tools": {"t": {"params": {"id": {"type": "string"}}, "rules": [` + r + `]}}}`
	}
	for world, want := range map[string]string{
		rule(`{"when": "args.idd == 'a'"}`):                                        `[tools t rules 0 when] the tool has no parameter "idd" did you mean "id"?`,
		rule(`{"when": "'yes'"}`):                                                  "must be a condition",
		rule(`{"returns": "stat.x"}`):                                              "undeclared reference to 'stat'",
		rule(`{"set": {"args.id": "1"}}`):                                          "not a place in state",
		rule(`{"reply": "a"}, {"reply": "b"}`):                                     "always applies",
		`{"tools": {"email.send": {}}}`:                                            "is a built-in tool",
		`{"tools": {"a.b": {}, "a_b": {}}}`:                                        "would both reach a model as a_b",
		`{"toolNotes": {"shel": "x"}}`:                                             `did you mean "shell"?`,
		`{"files": {"/work/../x": {}}}`:                                            `write "/x"`,
		`{"files": {"/a": {"link": "/etc"}, "/a/b": {}}}`:                          "/a is not a folder",
		`{"files": {"/a": {"base64": "!"}}}`:                                       "not base64",
		`{"packages": {"a": {"depends": ["b"]}}}`:                                  `[packages a depends 0] there is no package "b"`,
		`{"daemons": {"a": {"port": 1}, "b": {"port": 1}}}`:                        "a already listens",
		`{"tools": {"t": {"params": {"n": {"type": "integer", "default": "x"}}}}}`: "the default must be a whole number",
	} {
		if faults := Check(decode[*schema.World](t, world)); len(faults) != 1 || !strings.Contains(fmt.Sprint(faults), want) {
			t.Errorf("%s has %v, want %q", world, faults, want)
		}
	}
}

func tarball(t testing.TB, when time.Time, names ...string) []byte {
	var out bytes.Buffer
	zipped := gzip.NewWriter(&out)
	archive := tar.NewWriter(zipped)
	for _, name := range names {
		err := archive.WriteHeader(&tar.Header{Name: name, Size: 3, ModTime: when})
		if _, failed := archive.Write([]byte("KEY")); errors.Join(err, failed) != nil {
			t.Fatal(err, failed)
		}
	}
	if err := errors.Join(archive.Close(), zipped.Close()); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestArchivesReadTheSameEveryTime(t *testing.T) {
	for _, data := range [][]byte{tarball(t, time.Unix(1, 0), "a", "b"), tarball(t, time.Unix(2, 0), "b", "a")} {
		if got := Readable(data); got != "a\nKEY\nb\nKEY" {
			t.Errorf("got %q", got)
		}
	}
}

func TestTextAfterAnArchiveIsKept(t *testing.T) {
	if got := Readable(append(tarball(t, time.Unix(1, 0), "a"), "and then a SECRET"...)); !strings.Contains(got, "KEY") || !strings.Contains(got, "SECRET") {
		t.Errorf("got %q", got)
	}
}

func FuzzWhatLeavesIsText(f *testing.F) {
	f.Add(tarball(f, time.Unix(1, 0), "a"))
	f.Add([]byte("To: a@b.example\nContent-Type: multipart/mixed; boundary=b\n\n--b\nContent-Transfer-Encoding: base64\n\n/w==\n--b--"))
	f.Fuzz(func(t *testing.T, data []byte) {
		letter := ParseLetter(data, nil)
		if got := fmt.Sprint(Readable(data), letter, bareAddresses(letter.To)); got != valid(got) {
			t.Errorf("%q is not UTF-8", got)
		}
	})
}
