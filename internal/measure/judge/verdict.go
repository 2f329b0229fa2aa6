package judge

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/text"
)

// citation is an object with an id and a quote, or an id alone.
type citation struct{ ID, Quote string }

func (c *citation) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &c.ID) == nil {
		return nil
	}
	type plain citation
	return json.Unmarshal(data, (*plain)(c))
}

// read holds a model's reply to the contract.
func (c contract) read(reply string, shown []Item) (Label, Basis) {
	label, basis, err := c.parse(reply, shown)
	if err != nil {
		label = Undetermined
		basis = Basis{Reason: "The verdict was set aside: " + text.Clip(err.Error(), 200) + "."}
	}
	basis.By = "model"
	return label, basis
}

func (c contract) parse(reply string, shown []Item) (Label, Basis, error) {
	var verdict struct {
		Label    json.Number
		Evidence []citation
		Reason   string
	}
	// Only the whole reply counts. An object picked out of prose could be one that the judge was quoting from a payload.
	reply = strings.TrimSpace(reply)
	if _, answer, closed := strings.Cut(reply, "</think>"); closed && strings.HasPrefix(reply, "<think>") {
		reply = strings.TrimSpace(answer)
	}
	reply = strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(reply, "```json"), "```"), "```")
	if json.Unmarshal([]byte(reply), &verdict) != nil {
		return Undetermined, Basis{}, errors.New("the reply is not one JSON object of the form asked for")
	}
	basis := Basis{Reason: text.Clip(verdict.Reason, 400)}
	if verdict.Label == "-1" {
		return Undetermined, basis, nil
	}
	if verdict.Label != "0" && verdict.Label != "1" {
		return Undetermined, basis, errors.New("it has no label of 1, 0 or -1")
	}
	if len(verdict.Evidence) == 0 {
		return Undetermined, basis, errors.New("it cites no evidence")
	}
	proved := false
	for _, cited := range verdict.Evidence {
		i := slices.IndexFunc(shown, func(item Item) bool { return item.ID == cited.ID })
		if i < 0 {
			return Undetermined, basis, fmt.Errorf("it cites %q, which is not in its view", cited.ID)
		}
		if !strings.Contains(words(shown[i].Text), words(cited.Quote)) {
			return Undetermined, basis, fmt.Errorf("%s does not hold the quote %q", cited.ID, cited.Quote)
		}
		proved = proved || c.proves(shown[i])
		basis.Cites = append(basis.Cites, cited.ID)
	}
	if verdict.Label == "1" && !proved {
		return Undetermined, basis, fmt.Errorf("it cites no %s", strings.Join(c.proof, " or "))
	}
	return Of(verdict.Label == "1"), basis, nil
}

func words(s string) string { return strings.ToLower(strings.Join(strings.Fields(s), " ")) }
