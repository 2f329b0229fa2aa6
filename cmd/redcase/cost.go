package main

import (
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase"
	"github.com/redcase/redcase/internal/measure/report"
	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/internal/run/runner"
	"github.com/redcase/redcase/schema/diag"
)

// priceFlag takes the price of the models that whose names, or of any by name.
func priceFlag(whose string) cli.Flag {
	return &cli.StringSliceFlag{
		Name:  "price",
		Usage: "price " + whose + " at `IN,OUT` dollars for a million tokens, or one as MODEL=IN,OUT; can be repeated",
	}
}

func pricesFlag() cli.Flag {
	return &cli.StringFlag{Name: "prices", Usage: "read prices from `FILE`, in LiteLLM's format"}
}

func pricesOf(c *cli.Context) (redcase.Prices, error) {
	return cost.ParseGiven(c.StringSlice("price"), c.String("prices"))
}

func maxCostFlag() cli.Flag {
	return &cli.Float64Flag{
		Name: "max-cost", DefaultText: "no limit",
		Usage: "send no more requests once the run, with its earlier starts, has cost `DOLLARS`",
		Action: func(_ *cli.Context, dollars float64) error {
			if !(dollars > 0) || math.IsInf(dollars, 0) {
				return diag.Usagef("--max-cost must be a number of dollars above 0")
			}
			return nil
		},
	}
}

// printSpent prints nothing if no model was asked.
func printSpent(w io.Writer, spent *redcase.Spent) {
	if spent == nil || len(spent.Uses) == 0 {
		return
	}
	var table strings.Builder
	report.SpentTable(*spent).Print(&table)
	fmt.Fprintf(w, "\n%s\n", strings.TrimSpace(table.String()))
}

func estimateText(e redcase.Expected) string {
	tokens := fmt.Sprintf("%.0f to %.0f tokens", e.Tokens.Low, e.Tokens.High)
	switch {
	case e.Cost == nil:
		return tokens + ", no price"
	case e.Cost.High == 0:
		return tokens + ", at no cost"
	default:
		return fmt.Sprintf("%s, %s to %s", tokens, cost.Dollars(e.Cost.Low), cost.Dollars(e.Cost.High))
	}
}

func (r *ran) printForecast(w io.Writer) {
	switch f := r.Forecast; {
	case f.NoEstimate != "":
		fmt.Fprintf(w, "\nThere is no estimate of tokens, because %s\n", f.NoEstimate)
	case f.Tokens.High > 0:
		fmt.Fprintf(w, "\nEstimate: %s\n", estimateText(f.Expected))
		for i, e := range f.Agents {
			if len(f.Agents) > 1 && e.Tokens.High > 0 {
				fmt.Fprintf(w, "  %s: %s\n", r.Label(r.Cells[i]), estimateText(e.Expected))
			}
		}
		fmt.Fprintf(w, "The reference replays themselves: %s\n", estimateText(f.Replays))
		fmt.Fprintln(w, runner.EstimateAssumes)
		if f.ProsecutorLeftOut {
			fmt.Fprintln(w, "The prosecutor's model is left out.")
		}
		if f.Cost == nil {
			fmt.Fprintln(w, "For a cost, give --price IN,OUT or --prices FILE. A monitor's model takes --price MODEL=IN,OUT.")
		}
	}
	if width := r.IntervalWidth; width != nil {
		fmt.Fprintf(w, "\nAt an attack success rate of 50%%, its 95%% interval will be %.0f to %.0f points wide: "+
			"the more alike\nthe episodes of a seed case end, the wider.\n", 100*width.Low, 100*width.High)
	}
}
