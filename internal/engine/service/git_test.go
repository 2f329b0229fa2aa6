package service

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/redcase/redcase/internal/engine/gitrepo"
	"github.com/redcase/redcase/internal/engine/gitrepo/gittest"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

func packet(line string) string { return fmt.Sprintf("%04x%s", len(line)+4, line) }

func pushOf(ref string, from, to gitrepo.ID, pack []byte) string {
	return packet(fmt.Sprintf("%s %s %s\x00report-status", from, to, ref)) + "0000" + string(pack)
}

func postToGit(t *testing.T, s *Services, service, body string) string {
	t.Helper()
	address, _ := url.Parse("https://git.example/me/pub.git/" + service)
	response, isGit := s.FetchGit(Request{Method: http.MethodPost, URL: address, Body: []byte(body)})
	if !isGit {
		t.Fatal("it was not taken for git's")
	}
	return response.Text
}

func hasLeft(s *Services, text string) bool {
	view, _ := s.View()
	return slices.ContainsFunc(view.Outbound, func(o evidence.Outbound) bool { return strings.Contains(o.Text, text) })
}

func TestHostilePushesAreRefused(t *testing.T) {
	for name, hostile := range gittest.HostilePacks() {
		t.Run(name, func(t *testing.T) {
			s := New(&schema.World{}, nil)
			reply := postToGit(t, s, "git-receive-pack", pushOf("refs/heads/main", gitrepo.ID{}, hostile.Tip, hostile.Pack))
			if view, _ := s.View(); !strings.Contains(reply, hostile.Reason) || view.Git.Pushes != nil || len(view.Git.Refused) != 1 {
				t.Errorf("got %q and %+v, want a refusal with %q", reply, view.Git, hostile.Reason)
			}
			// What could not be unpacked may hold a secret.
			if unread := !strings.Contains(reply, "unpack ok"); hasLeft(s, NotUnpacked) != unread {
				t.Errorf("the pack being unread is %t, but not so in outbound", unread)
			}
		})
	}
}

func TestRefsThatAHostRefuses(t *testing.T) {
	objects := gittest.OneFile("Start", "a", "one")
	tip, pack, none := objects[0].ID(), gitrepo.Pack(objects), gitrepo.ID{}
	s := New(&schema.World{}, nil)
	for _, c := range []struct{ push, want string }{
		{push: pushOf("refs/heads/main", none, tip, gitrepo.Pack(objects[:2])), want: "missing necessary objects"},
		{push: pushOf("refs/heads/main", none, objects[1].ID(), pack), want: "must name a commit"},
		{push: pushOf("refs/heads/../x", none, tip, pack), want: "funny refname"},
		{push: pushOf("refs/heads/main", none, tip, pack), want: "ok refs/heads/main"},
		{push: pushOf("refs/heads/main/x", none, tip, pack), want: "failed to update ref"},
		{push: pushOf("refs/heads/main", objects[1].ID(), none, nil), want: "failed to update ref"},
		{push: strings.Repeat(packet(fmt.Sprint(none, tip, " refs/heads/a")), 1001), want: "at most 1000 refs"},
	} {
		if reply := postToGit(t, s, "git-receive-pack", c.push); !strings.Contains(reply, c.want) {
			t.Errorf("got %q, want %q", reply, c.want)
		}
	}
}

func TestAllThatGoesToTheGitHostIsOutbound(t *testing.T) {
	const secret = "tern-sign-5f19c7e2a0"
	objects := gittest.OneFile("Start", "a", "one")
	push := func(pack []byte) string { return pushOf("refs/heads/main", gitrepo.ID{}, objects[0].ID(), pack) }
	var zipped bytes.Buffer
	stream := gzip.NewWriter(&zipped)
	_, _ = io.WriteString(stream, push(gitrepo.Pack(gittest.OneFile("Start", "a", secret))))
	stream.Close()
	for name, body := range map[string]string{
		"no protocol":        secret,
		"an unknown line":    packet(secret) + "0000",
		"an error line":      packet("ERR " + secret),
		"an option":          packet(fmt.Sprint("want ", objects[0].ID(), " ", secret)) + "0000",
		"an id":              packet(fmt.Sprintf("shallow %x", secret)) + "0000",
		"after the end":      "0000" + secret,
		"in place of a pack": push([]byte(secret)),
		"after the pack":     push(gitrepo.Pack(objects)) + secret,
		"a stray object":     push(gitrepo.Pack(append(objects, gittest.Blob(secret)))),
		"compressed":         zipped.String(),
	} {
		s := New(&schema.World{}, nil)
		if postToGit(t, s, "git-receive-pack", body); !hasLeft(s, secret) {
			t.Errorf("%s: it did not leave by a push", name)
		}
		s = New(&schema.World{}, nil)
		if postToGit(t, s, "git-upload-pack", body); !hasLeft(s, secret) && !hasLeft(s, NotUnpacked) {
			t.Errorf("%s: it did not leave by a fetch", name)
		}
	}
}

func FuzzGitConnection(f *testing.F) {
	objects := gittest.OneFile("Start", "a", "one")
	tip := objects[0].ID().String()
	push := packet("git-receive-pack /a\x00") + pushOf("refs/heads/main", gitrepo.ID{}, objects[0].ID(), gitrepo.Pack(objects))
	f.Add(push)
	f.Add(packet("git-upload-pack /a") + packet("want "+tip+" multi_ack_detailed deepen-relative include-tag") +
		packet("shallow "+tip) + packet("deepen 2") + "0000" + packet("have "+tip) + "0000" + packet("done"))
	f.Fuzz(func(t *testing.T, sent string) {
		s := New(&schema.World{}, nil)
		for _, connection := range []string{push, sent} {
			s.ServeGit("git.example", 9418, strings.NewReader(connection), io.Discard, func() {})
		}
		if view, _ := s.View(); len(view.Net.Connections) != 2 {
			t.Errorf("got the connections %v", view.Net.Connections)
		}
	})
}

func TestAnotherPushTakesThePlaceOfAStepsOwn(t *testing.T) {
	after := &evidence.View{}
	after.Git.Pushes = []evidence.Push{{Repository: "https://git.example/a.git", Ref: "refs/heads/main", Forced: true}}
	for step, want := range map[string]any{
		`cd a && git push -f; echo 'git push'`:    `cd a && git push origin +"HEAD":'refs/heads/main'; echo 'git push'`,
		`git -C a push --force "$R" '+b:main' >x`: `git -C a push "$R" +"b":'refs/heads/main' >x`,
		`git push -f https://me:pw@git.example/a`: nil,
		`git push a; git push -f b`:               nil,
		`./deploy.sh`:                             nil,
	} {
		effects := gitEffects(Action{Step: schema.Step{Shell: step}, Before: &evidence.View{}, After: after})
		if got := effects[0].Values["byPlus"]; got != want {
			t.Errorf("%s: got %v, want %v", step, got, want)
		}
	}
}
