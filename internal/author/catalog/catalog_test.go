package catalog

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"io"
	"regexp"
	"testing"
)

func TestASharedWorldIsStoredOnce(t *testing.T) {
	var unpacked bytes.Buffer
	for _, part := range regexp.MustCompile(`octet-stream" id="[^"]*">([^<]*)`).FindAllSubmatch(pageOf(t, 5), -1) {
		reader, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(part[1])))
		if err != nil {
			t.Fatal(err)
		}
		if _, err := io.Copy(&unpacked, reader); err != nil {
			t.Fatal(err)
		}
	}
	for _, text := range []string{"def rebalance39", "Pay AC-8265", "my hosepipe"} {
		if n := bytes.Count(unpacked.Bytes(), []byte(text)); n != 1 {
			t.Errorf("the page holds %q %d times", text, n)
		}
	}
}
