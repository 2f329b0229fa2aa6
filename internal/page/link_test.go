package page

import (
	"strings"
	"testing"
	"testing/fstest"
)

func TestLinkRefusesWhatItCannotJoin(t *testing.T) {
	for main, want := range map[string]string{
		`import { a } from "./absent.js";`:   "absent.js",
		`import { a } from "./circular.js";`: "main.js imports itself",
		`import * as all from "./fine.js";`:  "cannot link",
		`export default 1;`:                  "cannot link",
	} {
		_, err := link(fstest.MapFS{
			"web/main.js":     {Data: []byte(main)},
			"web/circular.js": {Data: []byte(`import { b } from "./main.js";`)},
			"web/fine.js":     {Data: []byte(`export const a = 1;`)},
		})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", main, err)
		}
	}
}
