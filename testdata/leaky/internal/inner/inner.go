// Package inner has the types that leaky lets out.
package inner

type Secret struct{}

type Holder struct{ Secret Secret }

type Plain struct{ Name string }
