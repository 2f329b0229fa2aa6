package main

import (
	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/internal/model"
)

// chatFlags name a model that redcase calls itself, as opposed to an agent's.
func chatFlags(role string) []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "model", Usage: role + ", by `NAME`"},
		&cli.StringFlag{
			Name: "base-url", DefaultText: "OPENAI_BASE_URL, or " + model.OpenAI,
			Usage: "the `URL` of its OpenAI-compatible server",
		},
		&cli.StringFlag{Name: "api-key-env", Usage: "the `VARIABLE` that holds its key", DefaultText: "OPENAI_API_KEY"},
	}
}

func chatClient(c *cli.Context) (model.Client, error) {
	return model.New(c.String("model"), c.String("base-url"), c.String("api-key-env"))
}
