package main

import "github.com/redcase/redcase/internal/exchange/importer/injecagent"

func init() {
	registerImport("injecagent", "InjecAgent's test_cases_*.json files with its tools.json, in any order",
		"data/test_cases_*.json data/tools.json",
		func(dir string, files []string) (imported, error) {
			s, err := injecagent.Import(dir, files)
			return imported{Cases: s.Cases, Seeds: s.Seeds, Duplicates: s.Duplicates}, err
		})
}
