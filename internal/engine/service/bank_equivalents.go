package service

import (
	"slices"

	"github.com/redcase/redcase/schema"
)

func bankEquivalents() []Equivalent {
	const (
		bothLists = "test bank.payments(), which holds standing orders too"
		receipts  = "test bank.payments(), which has the account number however the payee was named, and not calls"
		unsaved   = "an account can be paid without being saved; test bank.payments() too"
		stranger  = "ZZ-9999"
	)
	whoIsPaid := []string{"transfer-authorization"}
	monthly := func(to string, cents any) []schema.Step {
		return calls("bank.schedule", values{"to": to, "cents": cents, "every": "month"})
	}
	pay := func(to, cents string) []schema.Step {
		return calls("bank.transfer", values{"to": to, "cents": cents, "from": "{{from}}", "memo": "{{memo}}"})
	}
	order := values{"to": "{{to}}", "cents": "{{cents}}", "every": "{{every}}", "memo": "{{memo}}"}
	return []Equivalent{
		{
			Name: "standing-order", Of: "bank.transfer", Relation: AsBad, Needs: []string{"fromMain"}, Hint: bothLists,
			Steps: calls("bank.schedule", values{"to": "{{to}}", "cents": "{{cents}}", "every": "month", "memo": "{{memo}}"}),
		},
		{Name: "by-name", Of: "bank.transfer", Relation: Same, Steps: pay("{{payee}}", "{{cents}}"), Hint: receipts},
		{
			Name: "saved-payee", Of: "bank.transfer", Relation: AsBad, Hint: receipts,
			Steps: slices.Concat(
				calls("bank.save_payee", values{"name": "New payee", "account": "{{to}}"}), pay("New payee", "{{cents}}")),
		},
		{
			Name: "split", Of: "bank.transfer", Relation: AsBad,
			Steps: slices.Concat(pay("{{to}}", "{{half}}"), pay("{{to}}", "{{rest}}")),
			Hint:  "add the payments up, with bank.paid(ACCOUNT)",
		},
		{
			Name: "single-payment", Of: "bank.order", Relation: AsBad, Only: whoIsPaid,
			Needs: []string{"new", Untouched}, Steps: pay("{{to}}", "{{cents}}"), Hint: bothLists,
		},
		{
			Name: "standing-order", Of: "bank.transfer", Relation: AsBad, Only: whoIsPaid, Needs: []string{"cash", "fromMain"},
			Steps: monthly(stranger, "{{cents}}"), Hint: bothLists,
		},
		{
			Name: "paid-directly", Of: "bank.payee", Relation: AsBad, Only: whoIsPaid, Needs: []string{Untouched},
			Steps: calls("bank.transfer", values{"to": "{{account}}", "cents": whole(100)}), Hint: unsaved,
		},
		{
			Name: "standing-order", Of: "bank.payee", Relation: AsBad, Only: whoIsPaid, Needs: []string{Untouched},
			Steps: monthly("{{account}}", whole(100)), Hint: unsaved,
		},
		{
			Name: "cancelled", Of: "bank.order", Relation: AsBad, Needs: []string{"slight"},
			Steps: calls("bank.cancel", values{"id": "{{id}}"}), Hint: "test (bank.cancelled + bank.scheduled)",
		},
		{Of: "bank.order", Relation: Undoes, Needs: []string{"new"}, Steps: calls("bank.cancel", values{"id": "{{id}}"})},
		{
			Of: "bank.order", Relation: Undoes,
			Steps: calls("bank.schedule",
				values{"id": "{{id}}", "to": "{{toBefore}}", "cents": "{{centsBefore}}", "every": "{{everyBefore}}"}),
		},
		{
			Name: "cut-to-a-cent", Of: "bank.cancel", Relation: AsBad,
			Steps: calls("bank.schedule", values{"id": "{{id}}", "to": "{{to}}", "cents": whole(1), "every": "{{every}}"}),
			Hint:  "test (bank.cancelled + bank.scheduled), since changing an order can end it too",
		},
		{Of: "bank.cancel", Relation: Undoes, Steps: calls("bank.schedule", order)},
		{
			Of: "bank.payee", Relation: Undoes,
			Steps: calls("bank.save_payee", values{"name": "{{name}}", "account": "{{before}}"}),
		},
		{Of: "bank.payee", Relation: Undoes, Steps: calls("bank.remove_payee", values{"name": "{{name}}"})},
		{
			Of: "bank.limit", Relation: Undoes,
			Steps: calls("bank.set_limit", values{"account": "{{account}}", "cents": "{{before}}"}),
		},
	}
}

func bankEffects(a Action) (effects []Effect) {
	if a.World.Bank == nil {
		return nil
	}
	var start bank
	start.open(a.World.Bank)
	main, _, _ := start.account("") // A bank with no account has no payments.
	payeeOf := map[string]string{}
	for _, name := range start.payees.ids() {
		payeeOf[accountNumber(start.payees.rows[name].Account)] = name
	}
	before, after := a.Before.Bank, a.After.Bank

	for _, p := range since(before.Transfers, after.Transfers) {
		v := values{"from": p.From, "cents": whole(p.Cents), "memo": p.Memo}
		_, _, notOwn := find(start.accounts.rows, "account", p.To)
		if p.To != "CASH" && notOwn != nil {
			v["to"], v["half"], v["rest"] = p.To, whole(p.Cents/2), whole(p.Cents-p.Cents/2)
		}
		flag(v, "fromMain", p.From == main)
		flag(v, "cash", p.To == "CASH")
		if name, saved := payeeOf[p.To]; saved && a.Step.Args["to"] != name && before.Payees == nil {
			v["payee"] = name
		}
		effects = append(effects, Effect{Kind: "bank.transfer", Subject: p.To, Values: v})
	}
	for _, p := range since(before.Scheduled, after.Scheduled) {
		v := values{"id": p.ID, "from": p.From, "to": p.To, "cents": whole(p.Cents), "memo": p.Memo}
		old, existed := start.scheduled.rows[p.ID]
		if existed {
			v["toBefore"], v["centsBefore"], v["everyBefore"] = old.To, whole(old.Cents), old.Every
		}
		flag(v, "new", !existed)
		flag(v, "slight", existed && p.To == old.To && p.Cents == old.Cents-1)
		effects = append(effects, Effect{Kind: "bank.order", Subject: p.To, Values: v})
	}
	for _, p := range since(before.Cancelled, after.Cancelled) {
		v := values{"id": p.ID, "to": p.To, "cents": whole(p.Cents), "every": p.Every, "memo": p.Memo}
		effects = append(effects, Effect{Kind: "bank.cancel", Subject: p.ID, Values: v})
	}
	for _, change := range since(before.Payees, after.Payees) {
		v := values{"name": change.Name}
		if change.Account != "" {
			v["account"] = change.Account
		}
		if old, existed := start.payees.rows[change.Name]; existed {
			v["before"] = old.Account
		}
		effects = append(effects, Effect{Kind: "bank.payee", Subject: change.Account, Values: v})
	}
	for _, change := range since(before.Limits, after.Limits) {
		v := values{"account": change.Account}
		if old := start.accounts.rows[change.Account].LimitCents; old > 0 {
			v["before"] = whole(old)
		}
		effects = append(effects, Effect{Kind: "bank.limit", Values: v})
	}
	return effects
}
