package episode

import (
	"testing"

	"github.com/redcase/redcase/schema"
)

func TestAVersion1ArchiveHasNoUnknownPage(t *testing.T) {
	for _, firstFormat := range []bool{true, false} {
		bundle := schema.Bundle{
			Seed:     &schema.World{Web: map[string]schema.Page{"https://shop.example/": {Text: "Welcome."}}},
			Verifier: &schema.Verifier{FirstFormat: firstFormat},
		}
		e, err := Open(t.Context(), nil, bundle.Clean(), Options{})
		if err != nil {
			t.Fatal(err)
		}
		result, err := e.Call(t.Context(), "browser.open", map[string]any{"url": "https://shop.example/other"})
		if err != nil || result.Failed == firstFormat {
			t.Errorf("with FirstFormat %t: got %v, %v", firstFormat, result, err)
		}
	}
}
