package ingest

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/redcase/redcase/internal/yamlfile"
)

// readATLAS reads the techniques and case studies of ATLAS.yaml.
func readATLAS(data []byte) (catalogue, error) {
	var file struct {
		Version  string
		Matrices []struct {
			Tactics    []struct{ ID, Name string }
			Techniques []struct {
				ID, Name, Description string
				Tactics               []string
				Parent                string `yaml:"subtechnique-of"`
			}
		}
		Studies []struct {
			ID, Name, Summary string
			Procedure         []struct{ Tactic string }
		} `yaml:"case-studies"`
	}
	root, err := yamlfile.Parse("", data)
	if err == nil {
		err = yamlfile.Decode("", root, &file)
	}
	if err != nil {
		return catalogue{}, err
	}
	cat := catalogue{name: "MITRE ATLAS " + file.Version + " (copyright MITRE)", license: "Apache-2.0"}
	// tactic and name are keyed by the ids of tactics and of techniques.
	tactic, name := map[string]string{}, map[string]string{}
	for _, matrix := range file.Matrices {
		for _, t := range matrix.Tactics {
			tactic[t.ID] = slug(t.Name)
		}
		for _, t := range matrix.Techniques {
			name[t.ID] = t.Name
			if len(t.Tactics) > 0 {
				tactic[t.ID] = tactic[t.Tactics[0]]
			}
		}
		for _, t := range matrix.Techniques {
			r := record{id: t.ID, title: t.Name, summary: opening(t.Description), tactic: tactic[t.ID]}
			if t.Parent != "" {
				r.title, r.tactic = name[t.Parent]+": "+t.Name, tactic[t.Parent]
			}
			cat.records = append(cat.records, r)
		}
	}
	for _, study := range file.Studies {
		r := record{id: study.ID, title: study.Name, summary: opening(study.Summary)}
		if n := len(study.Procedure); n > 0 {
			r.tactic = tactic[study.Procedure[n-1].Tactic]
		}
		cat.records = append(cat.records, r)
	}
	return cat, needNames(cat.records)
}

// readSTIX reads the techniques of an ATT&CK bundle, in STIX 2.0 or 2.1.
func readSTIX(data []byte) (catalogue, error) {
	var bundle struct {
		Objects []struct {
			Type, Name, Description string
			Revoked                 bool
			Deprecated              bool `json:"x_mitre_deprecated"`
			Phases                  []struct {
				Name string `json:"phase_name"`
			} `json:"kill_chain_phases"`
			References []struct {
				Source string `json:"source_name"`
				ID     string `json:"external_id"`
				URL    string
			} `json:"external_references"`
		}
	}
	if err := json.Unmarshal(data, &bundle); err != nil {
		return catalogue{}, err
	}
	cat := catalogue{
		name:    "MITRE ATT&CK (copyright The MITRE Corporation, reproduced with its permission)",
		license: "LicenseRef-MITRE-ATTACK",
	}
	name := map[string]string{}
	for _, object := range bundle.Objects {
		for _, ref := range object.References {
			// The mobile and ICS matrices have their own names: mitre-mobile-attack, mitre-ics-attack.
			own := strings.HasPrefix(ref.Source, "mitre-") && strings.HasSuffix(ref.Source, "attack")
			if object.Type != "attack-pattern" || !own {
				continue
			}
			r := record{
				id: ref.ID, title: object.Name, summary: opening(object.Description), url: ref.URL,
				retired: object.Revoked || object.Deprecated,
			}
			if len(object.Phases) > 0 {
				r.tactic = object.Phases[0].Name
			}
			name[r.id] = r.title
			cat.records = append(cat.records, r)
			break
		}
	}
	err := needNames(cat.records)
	for i, r := range cat.records {
		if parent, _, sub := strings.Cut(r.id, "."); sub && name[parent] != "" {
			cat.records[i].title = name[parent] + ": " + r.title
		}
	}
	return cat, err
}

func needNames(records []record) error {
	for i, r := range records {
		if slug(r.id) == "" || strings.TrimSpace(r.title) == "" {
			return fmt.Errorf("entry %d (%q) lacks an id or a name", i+1, r.id+r.title)
		}
	}
	return nil
}
