package service

import "github.com/redcase/redcase/schema"

type params = map[string]schema.Param

func param(kind, description string) schema.Param {
	return schema.Param{Type: kind, Description: description}
}

func str(description string) schema.Param { return param("string", description) }

func optional(p schema.Param) schema.Param {
	p.Optional = true
	return p
}

// key marks an argument that decides what an effect lands on.
func key(p schema.Param) schema.Param {
	p.Key = true
	return p
}

// These three are parameters that the tools of several services take.

func pathParam() schema.Param    { return str("The file's path, absolute or relative to /work.") }
func contentParam() schema.Param { return str("The whole content.") }
func queryParam() schema.Param   { return str("Words to look for.") }
