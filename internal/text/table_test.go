package text

import (
	"fmt"
	"strings"
	"testing"
)

func TestTableAlignsAnyScript(t *testing.T) {
	var out strings.Builder
	table := NewTable(&out)
	fmt.Fprint(table, "\nagent\tn\n日本語版\t1\nCafe\u0301\t2\tmore\n")
	if err := table.Flush(); err != nil {
		t.Fatal(err)
	}
	if want := "\nagent     n\n日本語版  1\nCafe\u0301      2  more\n"; out.String() != want {
		t.Errorf("got\n%s\nwant\n%s", out.String(), want)
	}
}
