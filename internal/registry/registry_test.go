package registry

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/opencontainers/go-digest"
	oci "github.com/opencontainers/image-spec/specs-go/v1"

	"github.com/redcase/redcase/internal/registry/registrytest"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

const contents = "the bytes of an archive"

// newUser gives the test a home, a cache and logins of its own, and returns the home.
func newUser(t *testing.T, logins string) string {
	home := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(name, home)
	}
	t.Setenv(LoginsVariable, "")
	t.Setenv("DOCKER_CONFIG", t.TempDir())
	if logins != "" {
		check(t, os.WriteFile(filepath.Join(os.Getenv("DOCKER_CONFIG"), "config.json"), []byte(logins), 0o600))
	}
	return home
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func push(t *testing.T, address, data string) (*Pushed, error) {
	ref, err := ParseTag(address)
	check(t, err)
	return Push(t.Context(), ref, File{
		Kind:    Archive,
		Meta:    schema.Suite{Name: "s", Version: "1.0.0", License: "MIT"},
		Content: io.NewSectionReader(strings.NewReader(data), 0, int64(len(data))),
	})
}

// published is a registry that holds one archive.
type published struct {
	*registrytest.Registry
	tag, digest string
	home        string
}

func publish(t *testing.T) published {
	p := published{Registry: registrytest.New(), home: newUser(t, "")}
	t.Cleanup(p.Close)
	p.tag = Scheme + p.Host + "/ada/s:1"
	pushed, err := push(t, p.tag, contents)
	check(t, err)
	p.digest = pushed.Ref.String()
	return p
}

func wantContents(t *testing.T, address, want string) *Pulled {
	t.Helper()
	pulled, err := Pull(t.Context(), address)
	check(t, err)
	got, err := os.ReadFile(pulled.Path)
	check(t, err)
	if string(got) != want {
		t.Fatalf("pulled %q, want %q", got, want)
	}
	return pulled
}

// wantError checks an error's words, and its rule. The environment's errors have none.
func wantError(t *testing.T, err error, rule, words string) {
	t.Helper()
	got := ""
	if problems := diag.Of(err); problems != nil {
		got = problems[0].Rule
	}
	if err == nil || got != rule || !strings.Contains(err.Error(), words) {
		t.Fatalf("got %v with the rule %q, want %q with %q", err, got, words, rule)
	}
}

func filesUnder(t *testing.T, dir string) (files []string) {
	check(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files = append(files, path)
		}
		return err
	}))
	return files
}

func TestTheManifestDependsOnlyOnTheContents(t *testing.T) {
	p := publish(t)
	reader, err := p.Memory.GetTag(t.Context(), "ada/s", "1")
	check(t, err)
	got, err := io.ReadAll(reader)
	check(t, err)
	want := `{"schemaVersion":2,"mediaType":"application/vnd.oci.image.manifest.v1+json",` +
		`"artifactType":"application/vnd.redcase.suite.v1",` +
		`"config":{"mediaType":"application/vnd.oci.empty.v1+json","digest":"` + digest.FromString("{}").String() +
		`","size":2,"data":"e30="},` +
		`"layers":[{"mediaType":"application/vnd.redcase.suite.v1+zip","digest":"` + digest.FromString(contents).String() +
		`","size":23,"annotations":{"org.opencontainers.image.title":"s-1.0.0.redcase"}}],` +
		`"annotations":{"org.opencontainers.image.licenses":"MIT","org.opencontainers.image.title":"s",` +
		`"org.opencontainers.image.version":"1.0.0"}}`
	if string(got) != want || !strings.HasSuffix(p.digest, "/ada/s@"+digest.FromString(want).String()) {
		t.Fatalf("%s is\n%s\nwant\n%s", p.digest, got, want)
	}
}

func TestATagKeepsItsContents(t *testing.T) {
	p := publish(t)
	again, err := push(t, p.tag, contents)
	check(t, err)
	if !again.Existed || again.Ref.String() != p.digest {
		t.Errorf("pushing again gave %+v", again)
	}
	_, err = push(t, p.tag, "other bytes")
	wantError(t, err, "tag-taken", "already names other contents")
	if _, err := p.Memory.ResolveBlob(t.Context(), "ada/s", digest.FromString("other bytes")); err == nil {
		t.Error("the refused file was uploaded")
	}
	wantContents(t, p.tag, contents)
}

// retag makes a tag name the published manifest, as edited.
func (p published) retag(t *testing.T, tag string, edit func(*oci.Manifest)) {
	reader, err := p.Memory.GetTag(t.Context(), "ada/s", "1")
	check(t, err)
	var manifest oci.Manifest
	check(t, json.NewDecoder(reader).Decode(&manifest))
	edit(&manifest)
	data, err := json.Marshal(manifest)
	check(t, err)
	_, err = p.Memory.PushManifest(t.Context(), "ada/s", tag, data, oci.MediaTypeImageManifest)
	check(t, err)
}

func TestATagThatIsTakenDuringTheUploadIsLeftAlone(t *testing.T) {
	p := publish(t)
	p.Use(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Method == http.MethodPost {
			p.retag(t, "2", func(*oci.Manifest) {})
		}
		next.ServeHTTP(w, r)
	})
	second := Scheme + p.Host + "/ada/s:2"
	_, err := push(t, second, "other bytes")
	wantError(t, err, "tag-taken", "already names other contents")
	wantContents(t, second, contents)
}

func TestAFailedPushSetsNoTag(t *testing.T) {
	p := publish(t)
	second := Scheme + p.Host + "/ada/s:2"
	p.Use(registrytest.DropUploads)
	_, err := push(t, second, "other bytes")
	wantError(t, err, "", "the connection broke")

	// A tag that cannot be read may be taken.
	p.Use(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Method == http.MethodGet {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		next.ServeHTTP(w, r)
	})
	_, err = push(t, second, "other bytes")
	wantError(t, err, "", "502")
	p.Use()
	_, err = Pull(t.Context(), second)
	wantError(t, err, "no-artifact", "nothing by this name")
}

func TestWhatWasPulledWorksOffline(t *testing.T) {
	p := publish(t)
	if pulled := wantContents(t, p.tag, contents); pulled.Offline || pulled.Note != "" || pulled.Ref.String() != p.digest {
		t.Fatalf("the first pull gave %+v", pulled)
	}
	before := p.Requests.Load()
	wantContents(t, p.digest, contents)
	if p.Requests.Load() != before {
		t.Error("a cached digest was asked for")
	}
	p.Close()
	if pulled := wantContents(t, p.tag, contents); !pulled.Offline || !strings.HasPrefix(pulled.Note, "offline: ") {
		t.Errorf("offline, the tag gave %+v", pulled)
	}
	_, err := Pull(t.Context(), p.tag+"-never-pulled")
	wantError(t, err, "", "cannot be reached")
}

func TestAnAnswerIsNotOffline(t *testing.T) {
	p := publish(t)
	wantContents(t, p.tag, contents)
	for _, status := range []int{401, 403, 404, 429, 500, 503} {
		p.Use(func(w http.ResponseWriter, _ *http.Request, _ http.Handler) { w.WriteHeader(status) })
		if pulled, err := Pull(t.Context(), p.tag); err == nil {
			t.Errorf("after %d, the pull gave %+v", status, pulled)
		}
	}
	p.Use(registrytest.Sending("manifests", registrytest.CutOff))
	_, err := Pull(t.Context(), p.tag)
	wantError(t, err, "", "the connection broke")
}

func TestAMovedTagIsFollowedAndNoted(t *testing.T) {
	p := publish(t)
	wantContents(t, p.tag, contents)
	_, err := push(t, p.tag+"b", "other bytes")
	check(t, err)
	p.retag(t, "1", func(m *oci.Manifest) { m.Layers[0].Digest, m.Layers[0].Size = digest.FromString("other bytes"), 11 })
	if pulled := wantContents(t, p.tag, "other bytes"); !strings.Contains(pulled.Note, "has moved") {
		t.Errorf("the note is %q", pulled.Note)
	}
	wantContents(t, p.digest, contents)
}

func TestAFailedPullKeepsNothing(t *testing.T) {
	resized := func(edit func([]byte) []byte) registrytest.Middleware {
		return registrytest.Sending("blobs", func(w http.ResponseWriter, _ *http.Request, body []byte) {
			w.Header().Del("Content-Length")
			_, _ = w.Write(edit(body))
		})
	}
	endless := func(w http.ResponseWriter, _ *http.Request, body []byte) {
		w.Header().Del("Content-Length")
		for err := error(nil); err == nil; {
			_, err = w.Write(bytes.Repeat(body, 100))
		}
	}
	renamed := func(w http.ResponseWriter, _ *http.Request, body []byte) {
		w.Header().Set("Docker-Content-Digest", digest.FromString("another").String())
		_, _ = w.Write(body)
	}
	for name, test := range map[string]struct {
		fault       registrytest.Middleware
		rule, words string
	}{
		"changed file":     {registrytest.Sending("blobs", registrytest.Flipped), "wrong-digest", "tampered"},
		"changed manifest": {registrytest.Sending("manifests", registrytest.Flipped), "wrong-digest", "tampered"},
		"another file":     {registrytest.Sending("blobs", renamed), "wrong-digest", "tampered"},
		"another manifest": {registrytest.Sending("manifests", renamed), "wrong-digest", "tampered"},
		"shorter file":     {resized(func(b []byte) []byte { return b[1:] }), "wrong-digest", "tampered"},
		"longer file":      {resized(func(b []byte) []byte { return append(b, 0) }), "wrong-digest", "tampered"},
		"endless file":     {registrytest.Sending("blobs", endless), "wrong-digest", "tampered"},
		"endless manifest": {registrytest.Sending("manifests", endless), "too-large", "4 MiB"},
		"cut off":          {registrytest.Sending("blobs", registrytest.CutOff), "", "the connection broke"},
		"no login":         {registrytest.WantLogin, "", "none is stored; run docker login 127.0.0.1:"},
	} {
		t.Run(name, func(t *testing.T) {
			p := publish(t)
			p.Use(test.fault)
			for _, address := range []string{p.tag, p.digest} {
				_, err := Pull(t.Context(), address)
				wantError(t, err, test.rule, test.words)
			}
			if left := filesUnder(t, p.home); left != nil {
				t.Errorf("the cache holds %q", left)
			}
		})
	}
}

func TestAStalledConnectionEnds(t *testing.T) {
	p := publish(t)
	stalled := registrytest.Sending("blobs", func(w http.ResponseWriter, r *http.Request, body []byte) {
		_, _ = w.Write(body[:1])
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	})
	p.Use(stalled)
	defer func(stall, transfer time.Duration) { stallLimit, transferLimit = stall, transfer }(stallLimit, transferLimit)
	transferLimit = 50 * time.Millisecond
	_, err := Pull(t.Context(), p.tag)
	wantError(t, err, "", "it took over")
	stallLimit, transferLimit = 50*time.Millisecond, time.Hour
	_, err = Pull(t.Context(), p.tag)
	wantError(t, err, "", "the connection stalled")
	if left := filesUnder(t, p.home); left != nil {
		t.Errorf("the cache holds %q", left)
	}
}

func TestACancelledPullIsNotOffline(t *testing.T) {
	p := publish(t)
	wantContents(t, p.tag, contents)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Pull(ctx, p.tag); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAChangedCacheIsRefusedOnce(t *testing.T) {
	p := publish(t)
	pulled := wantContents(t, p.tag, contents)
	manifest := filepath.Join(filepath.Dir(pulled.Path), pulled.Ref.Digest.Encoded())
	for _, address := range []string{p.tag, p.digest} {
		for _, path := range []string{pulled.Path, manifest} {
			check(t, os.WriteFile(path, []byte(strings.ToUpper(contents)), 0o600))
			_, err := Pull(t.Context(), address)
			wantError(t, err, "wrong-digest", "its copy in the cache")
			wantContents(t, address, contents)
		}
	}
}

func TestOtherArtifactsAreRefused(t *testing.T) {
	for words, edit := range map[string]func(*oci.Manifest){
		"its type is \"application/vnd.oci.image.config": func(m *oci.Manifest) {
			m.ArtifactType, m.Config.MediaType = "", oci.MediaTypeImageConfig
		},
		"must list one file":   func(m *oci.Manifest) { m.Layers = append(m.Layers, m.Layers[0]) },
		"the limit of 2048":    func(m *oci.Manifest) { m.Layers[0].Size = Archive.MaxBytes + 1 },
		"this is a pack, and ": func(m *oci.Manifest) { m.ArtifactType, m.Layers[0].MediaType = Pack.ArtifactType, Pack.MediaType },
	} {
		p := publish(t)
		p.retag(t, "1", edit)
		if _, err := Pull(t.Context(), p.tag, Archive); diag.Of(err) == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want %q", err, words)
		}
		if left := filesUnder(t, p.home); left != nil {
			t.Errorf("the cache holds %q", left)
		}
	}
}

func FuzzManifest(f *testing.F) {
	for _, sum := range []digest.Digest{digest.FromString(contents), "sha256:../../x", "sha512:00", ""} {
		data, _ := newManifest(Pack, schema.Suite{}, oci.Descriptor{MediaType: Pack.MediaType, Digest: sum, Size: 1})
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		kind, file, err := readManifest(Reference{}, data)
		if err != nil {
			return
		}
		if name := file.Digest.Encoded(); len(name) != 64 || strings.Trim(name, "0123456789abcdef") != "" {
			t.Errorf("took the digest %q", file.Digest)
		}
		if file.Size <= 0 || file.Size > kind.MaxBytes {
			t.Errorf("took the size %d", file.Size)
		}
	})
}

func TestParse(t *testing.T) {
	sum := digest.FromString("").String()
	for address, want := range map[string]string{
		"oci://r.example/a/b:v1.0":           "oci://r.example/a/b:v1.0",
		"oci://[::1]:5000/a:1":               "oci://[::1]:5000/a:1",
		"oci://r.example/a:1@" + sum:         "oci://r.example/a@" + sum,
		"oci://r.example/a":                  "has no tag or digest",
		"oci://r.example/Upper:1":            "invalid repository",
		"oci://r.example/../a:1":             "invalid repository",
		"oci://r.example/a@sha256:0":         "invalid digest",
		"oci://a:1":                          "missing registry",
		"r.example/a:1":                      "is not a reference",
		"oci://ada:hun/ter2@r.example/a:1":   "cannot hold a login",
		"https://ada:hunter2@r.example/a:1":  "cannot hold a login",
		"oci://r.example?hunter=1#/a/b:v1.0": "invalid registry",
	} {
		ref, err := Parse(address)
		_, usage := errors.AsType[diag.UsageError](err)
		if err == nil && ref.String() != want || err != nil && (!usage || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s gave %s, %v; want %s", address, ref, err, want)
		}
		if err != nil && strings.Contains(err.Error(), "ter2") {
			t.Errorf("%v shows the password", err)
		}
	}
}
