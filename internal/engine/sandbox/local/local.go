// Package local is the back end that makes Linux namespaces itself: no daemon, no root, no image.
package local

// Name is what --sandbox calls it.
const Name = "local"
