package lock

import (
	"bytes"
	"strings"
	"testing"
)

var pinned = "pack acme 1.0 sha256:" + strings.Repeat("0", 64) + " oci://registry.example/acme:1.0\n"

func FuzzLock(f *testing.F) {
	f.Add([]byte("\ufeff# note\r\nredcase-lock 1\r\n\r\nversion 1.0 sha256:00\r\na/b/control\tsha256:11"))
	f.Add([]byte("redcase-lock 1\n<<<<<<< HEAD\n"))
	f.Add([]byte("redcase-lock 1\n" + pinned))
	f.Fuzz(func(t *testing.T, data []byte) {
		lock, err := Parse("suite.lock", data)
		if err != nil {
			return
		}
		again, err := Parse("suite.lock", lock.Bytes())
		if err != nil || !bytes.Equal(again.Bytes(), lock.Bytes()) {
			t.Errorf("%q does not read back: %v", lock.Bytes(), err)
		}
	})
}

func TestLockAsPeopleSaveIt(t *testing.T) {
	const clean = "# Written by redcase freeze. Commit it.\nredcase-lock 1\nversion 1.0 sha256:00\na/b/control sha256:11\n"
	lock, err := Parse("suite.lock", []byte("\ufeff"+strings.ReplaceAll(clean, "\n", " \r\n\r\n")))
	if err != nil || string(lock.Bytes()) != clean {
		t.Errorf("got %v", err)
	}
	if lock, err = Parse("suite.lock", []byte(strings.ReplaceAll(clean, "\n", "\r"))); err != nil || string(lock.Bytes()) != clean {
		t.Errorf("with carriage returns: got %v", err)
	}
	if _, err := Parse("suite.lock", []byte(clean+"=======\n")); err == nil || !strings.HasPrefix(err.Error(), "suite.lock:5:") {
		t.Errorf("got %v, want the line of the conflict", err)
	}
}

func TestPins(t *testing.T) {
	const head = "# Written by redcase freeze. Commit it.\nredcase-lock 1\n"
	whole := head + pinned + "version 1.0 sha256:00\na/b/control sha256:11\n"
	lock, err := Parse(Name, []byte(whole))
	if err != nil || string(lock.Bytes()) != whole || string(lock.PinsOnly()) != head+pinned {
		t.Fatalf("got %+v, %v", lock, err)
	}
	for _, bad := range []string{pinned + pinned, "pack acme 1.0 sha256:../../elsewhere\n"} {
		if _, err := Parse(Name, []byte(head+bad)); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}
