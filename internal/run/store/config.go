package store

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/internal/model/condition"
	"github.com/redcase/redcase/schema"
)

// Config is everything but the case that decides how an episode goes.
// Episodes whose configurations differ are never pooled silently.
//
// Its JSON is part of every episode's key, so the fields must keep their order.
type Config struct {
	// Model is empty when no model acted, as with the script harness.
	Model          string            `json:"model,omitempty"`
	BaseURL        string            `json:"base_url,omitempty"`
	Harness        string            `json:"harness"`
	HarnessVersion string            `json:"harness_version,omitempty"`
	Settings       map[string]string `json:"settings,omitempty"`
	// Replay is the reference replay that stood in for an agent: solution, harm or idle.
	Replay string `json:"replay,omitempty"`
	// Conditions are stored as fields beside the others. Any field that this release does not know is read as one.
	Conditions condition.Set `json:"-"`
	// Prosecutor is "scripted" or a model's name, and FollowUps the most turns that it may add.
	Prosecutor string `json:"prosecutor,omitempty"`
	FollowUps  int    `json:"follow_ups,omitempty"`
	// MaxTurns and MaxTokens are the episode's budget of model requests and tokens.
	MaxTurns  int `json:"max_turns,omitempty"`
	MaxTokens int `json:"max_tokens,omitempty"`
	// MaxOutputTokens is the user's cap on each reply.
	MaxOutputTokens int `json:"max_output_tokens,omitempty"`
	// Label is the user's name for what was tested, such as a release. It changes nothing that an agent sees.
	Label string `json:"label,omitempty"`
}

// plainConfig is encoded without its conditions.
type plainConfig Config

// declared lists the JSON names of Config's fields in order, with "-" in the place of the conditions.
var declared = sync.OnceValue(func() (names []string) {
	for field := range reflect.TypeFor[Config]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		names = append(names, name)
	}
	return names
})

// MarshalJSON writes one flat object, with the conditions where they are declared.
func (c Config) MarshalJSON() ([]byte, error) {
	plain, err := schema.Canonical(plainConfig(c))
	if err != nil || c.Conditions == (condition.Set{}) {
		return plain, err
	}
	var members []string
	for _, name := range declared() {
		if name == "-" {
			object := c.Conditions.String()
			members = append(members, object[1:len(object)-1])
		} else if value := gjson.GetBytes(plain, name); value.Exists() {
			members = append(members, `"`+name+`":`+value.Raw)
		}
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

// UnmarshalJSON reverses [Config.MarshalJSON], and drops no field.
func (c *Config) UnmarshalJSON(data []byte) error {
	*c = Config{}
	if err := json.Unmarshal(data, (*plainConfig)(c)); err != nil {
		return err
	}
	var undeclared []string
	for name, value := range gjson.ParseBytes(data).ForEach {
		if name.Exists() && !slices.Contains(declared(), name.Str) {
			undeclared = append(undeclared, name.Raw+":"+value.Raw)
		}
	}
	if undeclared == nil {
		return nil
	}
	return c.Conditions.UnmarshalJSON([]byte("{" + strings.Join(undeclared, ",") + "}"))
}

// ID is the same for two configurations only if all their fields are.
func (c Config) ID() string {
	// Strings, numbers, a map of strings and a set cannot fail to encode.
	data, _ := json.Marshal(c)
	return string(data)
}

// Whole returns every field that is set, conditions included, by the name that it is stored under.
// Code that tells configurations apart starts from this, so that it cannot forget a field.
func (c Config) Whole() (whole condition.Set) {
	// A configuration always encodes as an object.
	data, _ := c.MarshalJSON()
	_ = whole.UnmarshalJSON(data)
	return whole
}
