package cost

import (
	"maps"
	"slices"
	"strings"

	"github.com/redcase/redcase/schema/diag"
)

// Given is the prices that a user gives. Of those that fit a model, the first field counts.
type Given struct {
	// ByName has prices by the name of the model.
	ByName map[string]Price
	// Main is the price of every model that the command is about: the agents', or for judge the judges'.
	Main *Price
	// File is the path of a list of prices in LiteLLM's format.
	File string
}

// ParseGiven reads prices as IN,OUT or MODEL=IN,OUT.
func ParseGiven(texts []string, file string) (Given, error) {
	given := Given{ByName: map[string]Price{}, File: file}
	for _, text := range texts {
		// A model's name may hold the sign too.
		cut := strings.LastIndexByte(text, '=')
		price, err := ParsePrice(text[cut+1:])
		if err != nil {
			return given, diag.UsageError(err.Error())
		}
		name := text[:max(cut, 0)]
		if _, doubled := given.ByName[name]; doubled || name == "" && given.Main != nil {
			return given, diag.Usagef("two prices are for one model; give each model's as --price MODEL=IN,OUT")
		}
		if name == "" {
			given.Main = &price
		} else {
			given.ByName[name] = price
		}
	}
	return given, nil
}

// Resolve returns the prices of the models in some uses, whose tokens play no part. main is the role that
// [Given.Main] is for. own are the matrix's prices, which come before the file's.
func Resolve(g Given, uses []Use, main Role, own Prices) (Prices, error) {
	var named, usual, listed Prices
	var names []string
	list, err := readList(g.File)
	if err != nil {
		return nil, err
	}
	for _, use := range uses {
		names = append(names, use.Name)
		if price, has := g.ByName[use.Name]; has {
			named = append(named, Priced{Model: use.Model, Price: price})
		}
		if g.Main != nil && use.Role == main {
			usual = append(usual, Priced{Model: use.Model, Price: *g.Main})
		}
		price, has, err := list.find(use.Model)
		if err != nil {
			return nil, err
		} else if has {
			listed = append(listed, Priced{Model: use.Model, Price: price})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(g.ByName)) {
		if names == nil {
			return nil, diag.Usagef("there is a price for %q, but no model is used", name)
		}
		if err := diag.OneOf("model", name, slices.Compact(slices.Sorted(slices.Values(names)))); err != nil {
			return nil, err
		}
	}
	prices := named.Over(slices.Concat(usual, own, listed))
	for _, priced := range prices {
		if !priced.Valid() {
			return nil, diag.Usagef("the price of %s must be from 0 to %.0f dollars for a million tokens", priced.Name, maxPrice)
		}
	}
	return prices, nil
}
