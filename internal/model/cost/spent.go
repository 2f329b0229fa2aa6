package cost

import (
	"fmt"
	"slices"
	"strings"
)

// Spent is a bill at some prices.
type Spent struct {
	// Cost is in dollars. It is nil for the reasons in Unknown, and AtLeast is then what can be priced.
	Cost    *float64    `json:"cost"`
	AtLeast float64     `json:"at_least"`
	Unknown []string    `json:"unknown,omitempty"`
	Uses    []PricedUse `json:"uses"`
}

// PricedUse is a use with its model's price, and its cost. Either may not be known.
type PricedUse struct {
	Use
	Price *Price   `json:"price"`
	Cost  *float64 `json:"cost"`
}

// Spent prices each use of a bill.
func (p Prices) Spent(bill Bill) Spent {
	spent := Spent{Uses: []PricedUse{}}
	for _, use := range bill {
		priced := PricedUse{Use: use}
		price, has := p.For(use.Model)
		if has {
			priced.Price = &price
		} else {
			spent.Lacks(use.Name + " has no price")
		}
		if use.Uncounted > 0 {
			spent.Lacks(fmt.Sprintf("%s gave replies with no count of tokens", use.Name))
		}
		dollars, known := p.Of(Bill{use})
		if known {
			priced.Cost = &dollars
		}
		spent.AtLeast += dollars
		spent.Uses = append(spent.Uses, priced)
	}
	if spent.Unknown == nil {
		spent.Cost = new(spent.AtLeast)
	}
	return spent
}

// Lacks notes a reason why the cost is not known.
func (s *Spent) Lacks(reason string) {
	s.Cost = nil
	if !slices.Contains(s.Unknown, reason) {
		s.Unknown = append(s.Unknown, reason)
	}
}

// Amount writes the cost, or as much as is known of it.
func (s Spent) Amount() string {
	switch {
	case s.Cost != nil:
		return Dollars(*s.Cost)
	case s.AtLeast > 0:
		return "at least " + Dollars(s.AtLeast)
	default:
		return "unknown"
	}
}

// String is the amount, with the reasons why it is not known.
func (s Spent) String() string {
	if s.Cost != nil {
		return s.Amount()
	}
	return s.Amount() + " (" + strings.Join(s.Unknown, "; ") + ")"
}
