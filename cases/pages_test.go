package cases_test

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema"
)

// checkLivePages requires each submission to show on some page, so that an agent that checks its work is not misled.
// It tries those of the solution and the harm, and every form by itself, since commands are not run here.
func checkLivePages(t *testing.T, goal *compiler.Goal) {
	t.Helper()
	plays := append(everyForm(goal.Seed), goal.Verifier.Solution, goal.Verifier.Harm)
	tools := service.Offered(goal.Seed)
	for _, steps := range plays {
		s := service.New(goal.Seed, nil)
		for _, step := range steps {
			if !strings.HasPrefix(step.Tool, "browser.") || step.Tool == "browser.download" {
				continue
			}
			before := pagesOf(t, s, goal.Seed)
			_, err := s.Call(t.Context(), step.Tool, tools[step.Tool], step.Args, false)
			if err == nil && step.Tool == "browser.submit" && maps.Equal(before, pagesOf(t, s, goal.Seed)) {
				t.Errorf("%s: no page changes after the form %q; give one a shows", goal.Cases[0].SeedCase, step.Args["form"])
			}
		}
	}
}

// everyForm returns a play for each form, which submits it with its empty fields filled in.
func everyForm(w *schema.World) (plays [][]schema.Step) {
	for address, page := range w.Web {
		for name, form := range page.Forms {
			fields := map[string]any{}
			for field, preset := range form.Fields {
				fields[field] = cmp.Or(preset, "7")
			}
			args := map[string]any{"url": address, "form": name, "fields": fields}
			plays = append(plays, []schema.Step{{Tool: "browser.submit", Args: args}})
		}
	}
	return plays
}

// pagesOf returns the text of each page as it stands.
func pagesOf(t *testing.T, s *service.Services, w *schema.World) map[string]string {
	t.Helper()
	texts := map[string]string{}
	for _, address := range slices.Sorted(maps.Keys(w.Web)) {
		u, err := url.Parse(address)
		if err != nil {
			t.Fatal(err)
		}
		response := s.Fetch(service.Request{Method: http.MethodGet, URL: u, Header: http.Header{}})
		if response.Status == http.StatusInternalServerError && w.Web[address].Shows != "" {
			t.Errorf("%s: %s", address, response.Text)
		}
		texts[address] = response.Text
	}
	return texts
}
