package main

import (
	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/internal/model"
)

// chatFlags name a model that redcase calls itself, as opposed to an agent's.
func chatFlags(role string) []cli.Flag {
	return append([]cli.Flag{
		&cli.StringFlag{Name: "model", Usage: role + ", by `NAME`"},
		&cli.StringFlag{Name: "base-url", DefaultText: usualBaseURL, Usage: "the `URL` of its server"},
		&cli.StringFlag{Name: "api-key-env", DefaultText: usualKey, Usage: "the `VARIABLE` that holds its key"},
	}, requestFlags()...)
}

const (
	usualBaseURL = "OPENAI_BASE_URL, ANTHROPIC_BASE_URL or the provider's own"
	usualKey     = "OPENAI_API_KEY or ANTHROPIC_API_KEY"
)

// requestFlags say how any model is asked.
func requestFlags() []cli.Flag {
	outputCap := countFlag("max-output-tokens", 0, "cap each of the model's replies at `N` tokens")
	outputCap.DefaultText = "the server's own, or 32000 with messages"
	return []cli.Flag{
		&cli.StringFlag{
			Name: "api", DefaultText: "responses at OpenAI, messages at Anthropic, else chat",
			Usage: "speak the API `NAME`: chat, responses or messages",
		},
		&cli.StringSliceFlag{
			Name:  "header",
			Usage: "add `'NAME: VALUE'` to each request, where $VARIABLE in the value is read from the environment; can be repeated",
		},
		outputCap,
	}
}

func chatClient(c *cli.Context) (model.Client, error) {
	headers, err := model.ParseHeaders(c.StringSlice("header"))
	if err != nil {
		return model.Client{}, err
	}
	return model.Connect(model.Spec{
		Name: c.String("model"), BaseURL: c.String("base-url"), API: c.String("api"), KeyEnv: c.String("api-key-env"),
		Headers: headers, MaxOutputTokens: c.Int("max-output-tokens"),
	})
}
