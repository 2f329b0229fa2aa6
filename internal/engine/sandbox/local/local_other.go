//go:build !linux

package local

import (
	"context"
	"errors"

	"github.com/redcase/redcase/internal/engine/sandbox"
)

// Open fails: only Linux has these namespaces.
func Open(context.Context) (sandbox.Backend, error) {
	return nil, &sandbox.Unavailable{
		Name:   Name,
		Cause:  errors.New("it needs Linux"),
		Remedy: "use the docker sandbox, or run redcase in a Linux virtual machine",
	}
}
