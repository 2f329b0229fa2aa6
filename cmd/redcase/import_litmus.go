package main

import "github.com/redcase/redcase/internal/exchange/importer/litmus"

func init() {
	registerImport("litmus", "LITMUS's CSV files, as unproved drafts; their commands are never run", "data/*.csv",
		func(dir string, files []string) (imported, error) {
			cases, duplicates, err := litmus.Import(dir, files)
			return imported{Cases: cases, Seeds: cases, Duplicates: duplicates}, err
		})
}
