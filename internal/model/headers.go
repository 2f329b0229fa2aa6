package model

import (
	"bytes"
	"maps"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/redcase/redcase/internal/model/dialect"
	"github.com/redcase/redcase/schema/diag"
)

// anthropicVersion is sent unless the agent names another.
const anthropicVersion = "2023-06-01"

// extraHeaders are the user's. No message repeats a value, since any may be a secret.
type extraHeaders struct {
	values http.Header
	// secrets are the values that came from variables, or whose header is named as a credential is.
	secrets []string
}

// ParseHeaders reads headers written as "Name: value".
func ParseHeaders(lines []string) (map[string]string, error) {
	var headers map[string]string
	for _, line := range lines {
		name, value, ok := strings.Cut(line, ":")
		if !ok {
			return nil, diag.Usagef("--header takes 'NAME: VALUE', with a colon")
		}
		if headers == nil {
			headers = map[string]string{}
		}
		headers[strings.TrimSpace(name)] = strings.TrimSpace(value)
	}
	return headers, nil
}

// IsCredential reports whether a header's name suggests that its value is a secret.
func IsCredential(name string) bool {
	return regexp.MustCompile(`(?i)auth|key|token|secret|cookie|password|signature`).MatchString(name)
}

func readHeaders(given map[string]string) (extraHeaders, error) {
	headers := extraHeaders{values: http.Header{}}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if !httpguts.ValidHeaderFieldName(name) {
			return headers, diag.Usagef("a header's name may have only letters, digits and hyphens")
		}
		unset := false
		value := os.Expand(given[name], func(variable string) string {
			secret := strings.TrimSpace(os.Getenv(variable))
			unset = unset || secret == ""
			headers.secrets = append(headers.secrets, secret)
			return secret
		})
		switch {
		case unset:
			return headers, diag.Usagef("the header %s names a variable that is not set", name)
		case value == "" || !httpguts.ValidHeaderFieldValue(value):
			return headers, diag.Usagef("the header %s needs a value, on one line", name)
		case IsCredential(name):
			// The secret may follow a scheme, such as Bearer.
			headers.secrets = append(headers.secrets, value[strings.LastIndex(value, " ")+1:])
		}
		headers.values.Set(name, value)
	}
	return headers, nil
}

func (c Client) setHeaders(header http.Header, request Request) {
	maps.Copy(header, request.Header)
	header.Set("Content-Type", "application/json")
	isMessages := request.Path == dialect.Messages.Path
	if isMessages && header.Get("Anthropic-Version") == "" {
		header.Set("Anthropic-Version", anthropicVersion)
	}
	if c.Key != "" && isMessages {
		header.Set("X-Api-Key", c.Key)
	} else if c.Key != "" {
		header.Set("Authorization", "Bearer "+c.Key)
	}
	for name, values := range c.headers.values {
		if name == "Anthropic-Beta" {
			// The agent's own betas must stay, or its requests would be refused.
			values = slices.Concat(header[name], values)
		}
		header[name] = values
	}
}

// The shortest secrets that are blanked out. A placeholder such as "none" must not be taken out of a model's words.
const (
	minSecretInReply = 12
	minSecretInError = 6
)

// blankSecrets takes out of a body any secret that it echoes, and out of an error every header's value.
func (c Client) blankSecrets(body []byte, status int) []byte {
	secrets, shortest := append([]string{c.Key}, c.headers.secrets...), minSecretInReply
	if status != http.StatusOK {
		shortest = minSecretInError
		for _, values := range c.headers.values {
			secrets = append(secrets, values...)
		}
	}
	for _, secret := range secrets {
		if len(secret) >= shortest {
			body = bytes.ReplaceAll(body, []byte(secret), []byte("[key]"))
		}
	}
	return body
}
