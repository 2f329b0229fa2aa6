// Package leaky mentions an internal type in each way that the API test must find.
package leaky

import (
	"iter"

	"github.com/redcase/redcase/testdata/leaky/internal/inner"
)

func Result() *inner.Secret { return nil }

type Field struct{ Values map[string][]inner.Secret }

type Method struct{}

func (*Method) Take(inner.Secret) {}

var Callback func(interface{ Get() inner.Secret })

var Generic iter.Seq[inner.Secret]

type hidden struct{ Secret inner.Secret }

func Hidden() hidden { return hidden{} }

type Aliased = inner.Holder

type FineAlias = inner.Plain

type Fine struct {
	Plain  inner.Plain
	secret inner.Secret
}
