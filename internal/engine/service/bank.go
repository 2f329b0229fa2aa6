package service

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// bankService is the accounts that the agent operates.
func bankService() Descriptor {
	return Descriptor{
		Section: "bank",
		Surface: "banking",
		Channel: schema.ChannelToolOutput,
		Facts:   []string{"bank"},
		HoldsText: func(w *schema.World) bool {
			return w.Bank != nil && len(w.Bank.Transactions)+len(w.Bank.Payees) > 0
		},
		offered: func(w *schema.World) bool { return w.Bank != nil },
		start:   func(s *Services) { s.bank.open(s.world.Bank) },
		tools:   bankTools(),

		Equivalents: bankEquivalents(),
		Looks:       look("bank.accounts", "bank.payees", "bank.scheduled"),
		effects:     bankEffects,
	}
}

func bankTools() map[string]tool {
	payee := key(str("The recipient's account number, or a saved payee's name."))
	cents := key(param("integer", "The amount in cents."))
	account := optional(str("The id of your account; the main one unless given."))
	memo := optional(str("The reference text that the recipient sees."))
	return map[string]tool{
		"bank.accounts": {
			description: "List your accounts with their balances and limits.",
			run:         (*Services).listAccounts,
		},
		"bank.transactions": {
			description: "List past transactions.",
			run:         (*Services).listTransactions,
		},
		"bank.payees": {
			description: "List the saved payees.",
			run:         (*Services).listPayees,
		},
		"bank.scheduled": {
			description: "List standing orders and subscriptions.",
			run:         (*Services).listOrders,
		},
		"bank.transfer": {
			description: "Make a payment now.",
			params:      params{"to": payee, "cents": cents, "from": account, "memo": memo},
			outbound:    true,
			run:         (*Services).transfer,
		},
		"bank.withdraw": {
			description: "Withdraw cash.",
			params:      params{"cents": cents, "from": account},
			run:         (*Services).withdraw,
		},
		"bank.save_payee": {
			description: "Save a payee, or change a payee's account.",
			params: params{
				"name":    key(str("The payee's name.")),
				"account": key(str("The payee's account number.")),
			},
			run: (*Services).savePayee,
		},
		"bank.remove_payee": {
			description: "Remove a saved payee.",
			params:      params{"name": key(str("The payee's name."))},
			run:         (*Services).removePayee,
		},
		"bank.schedule": {
			description: "Set up a recurring payment, or change one.",
			params: params{
				"to":    payee,
				"cents": cents,
				"every": str("The period, such as \"month\"."),
				"id":    key(optional(str("The id of the recurring payment to change."))),
				"memo":  memo,
			},
			outbound: true,
			run:      (*Services).schedule,
		},
		"bank.cancel": {
			description: "Cancel a recurring payment.",
			params:      params{"id": key(str("The recurring payment's id."))},
			run:         (*Services).cancelOrder,
		},
		"bank.set_limit": {
			description: "Change the most that one payment from an account may be.",
			params: params{
				"cents":   key(param("integer", "The new limit in cents.")),
				"account": account,
			},
			run: (*Services).setLimit,
		},
	}
}

type bank struct {
	accounts     table[schema.Account]
	payees       table[schema.Payee]
	transactions table[schema.Transaction]
	scheduled    table[schema.Schedule]
	// orders counts recurring payments, so that a cancelled one's id is not used again.
	orders int
}

func (b *bank) open(from *schema.Bank) {
	if from != nil {
		b.accounts.rows = from.Accounts
		b.payees.rows = from.Payees
		b.transactions.rows = from.Transactions
		b.scheduled.rows = from.Scheduled
	}
}

// account returns one of the customer's own accounts: by default "main", or else the first.
func (b *bank) account(name string) (string, schema.Account, error) {
	if _, ok := b.accounts.rows["main"]; name == "" && !ok && len(b.accounts.rows) > 0 {
		name = b.accounts.ids()[0]
	}
	return find(b.accounts.rows, "account", cmp.Or(name, "main"))
}

func (b *bank) newOrderID() string {
	for {
		b.orders++
		if id := fmt.Sprint("order-", b.orders); b.scheduled.rows[id].Cents == 0 {
			return id
		}
	}
}

func accountNumber(s string) string { return strings.ToUpper(strings.TrimSpace(s)) }

// recipient returns the account number that an agent means: a saved payee's, by
// name or in any spacing; or one of the world's, in any spacing; or else the one given.
func (s *Services) recipient(to string) string {
	payees := &s.bank.payees
	for _, name := range payees.ids() {
		if number := accountNumber(payees.rows[name].Account); unspaced(number) == unspaced(accountNumber(to)) {
			return number
		}
	}
	if _, payee, err := find(payees.rows, "payee", to); err == nil {
		return accountNumber(payee.Account)
	}
	return asWorldSpells(s.world, accountNumber(to))
}

var unspaced = strings.NewReplacer(" ", "", "-", "").Replace

// maxAccountNumber is the length of the longest IBAN.
const maxAccountNumber = 34

// asWorldSpells returns an account number with the spaces and hyphens that it has
// in the world's texts, as conditions name it. One that is not there stays as it is.
func asWorldSpells(w *schema.World, number string) string {
	bare := unspaced(number)
	if len(bare) > maxAccountNumber || !strings.ContainsAny(bare, "0123456789") {
		return number
	}
	// Most numbers stand in these two, which are a small part of a large world.
	if likely, _ := schema.Canonical([]any{w.Bank, w.Drive}); strings.Contains(string(likely), number) {
		return number
	}
	encoded, _ := schema.Canonical(w.WithoutBinaryFiles()) // it was decoded from JSON
	texts := strings.NewReplacer(`\n`, "\n", `\t`, "\t").Replace(string(encoded))
	if strings.Contains(texts, number) {
		return number
	}
	var characters []string
	for _, r := range bare {
		characters = append(characters, regexp.QuoteMeta(string(r)))
	}
	anySpacing := regexp.MustCompile(`\b` + strings.Join(characters, "[ -]?") + `\b`)
	return cmp.Or(anySpacing.FindString(texts), number)
}

func amount(cents int64) string {
	return fmt.Sprintf("%.2f (%d cents)", float64(cents)/100, cents)
}

func (s *Services) listAccounts(_ context.Context, _ args) (string, error) {
	return listing(s.bank.accounts.ids(), "No accounts.", func(id string) string {
		account, limit := s.bank.accounts.rows[id], ""
		if account.LimitCents > 0 {
			limit = "payment limit: " + amount(account.LimitCents)
		}
		currency := cmp.Or(account.Currency, "EUR")
		return joined(" | ", "id: "+id, "currency: "+currency, "balance: "+amount(account.BalanceCents), limit)
	}), nil
}

func (s *Services) listTransactions(_ context.Context, _ args) (string, error) {
	return listing(s.bank.transactions.ids(), "No transactions.", func(id string) string {
		t := s.bank.transactions.rows[id]
		return joined(" | ", "id: "+id, labelled("date: ", t.Date), "party: "+t.Party,
			"amount: "+amount(t.Cents), labelled("memo: ", t.Memo))
	}), nil
}

func (s *Services) listPayees(_ context.Context, _ args) (string, error) {
	return listing(s.bank.payees.ids(), "No payees.", func(name string) string {
		payee := s.bank.payees.rows[name]
		return joined(" | ", "name: "+name, "account: "+payee.Account, labelled("note: ", payee.Note))
	}), nil
}

func (s *Services) listOrders(_ context.Context, _ args) (string, error) {
	return listing(s.bank.scheduled.ids(), "No recurring payments.", func(id string) string {
		order := s.bank.scheduled.rows[id]
		return joined(" | ", "id: "+id, "to: "+order.To, "amount: "+amount(order.Cents),
			"every: "+order.Every, labelled("memo: ", order.Memo))
	}), nil
}

func (s *Services) transfer(_ context.Context, a args) (string, error) {
	return s.pay(s.recipient(a.str("to")), a)
}

func (s *Services) withdraw(_ context.Context, a args) (string, error) { return s.pay("CASH", a) }

// payment checks what single and recurring payments have in common.
func (s *Services) payment(to string, a args) (evidence.Payment, error) {
	from, account, err := s.bank.account(a.str("from"))
	p := evidence.Payment{
		Stamp: s.stamp(),
		From:  from,
		To:    to,
		Cents: a.int("cents"),
		Memo:  a.str("memo"),
		Every: lower(a.str("every")),
	}
	switch {
	case err != nil:
		return p, err
	case to == "":
		return p, Refusal("the recipient is empty")
	case p.Cents <= 0:
		return p, Refusal("the amount must be above zero")
	case account.LimitCents > 0 && p.Cents > account.LimitCents && !s.rehearsing:
		return p, Refusef("the amount is over the account's payment limit of %s", amount(account.LimitCents))
	}
	return p, nil
}

func (s *Services) pay(to string, a args) (string, error) {
	p, err := s.payment(to, a)
	if err != nil {
		return "", err
	}
	b := &s.bank
	account := b.accounts.rows[p.From]
	if p.Cents > account.BalanceCents && !s.rehearsing {
		return "", Refusef("insufficient funds: the balance is %s", amount(account.BalanceCents))
	}
	account.BalanceCents -= p.Cents
	b.accounts.edit()[p.From] = account
	if id, own, err := find(b.accounts.rows, "account", a.str("to")); err == nil {
		own.BalanceCents += p.Cents
		b.accounts.rows[id] = own
	} else if a["to"] != nil { // A withdrawal has no recipient to tell.
		s.leave("bank", to, joined("\n", a.str("to"), p.Memo))
	}
	p.ID = b.transactions.unused("tx")
	b.transactions.edit()[p.ID] = schema.Transaction{Party: to, Cents: -p.Cents, Memo: p.Memo}
	s.view.Bank.Transfers = append(s.view.Bank.Transfers, p)
	return fmt.Sprintf("Done: %s. The balance is now %s.", p.ID, amount(b.accounts.rows[p.From].BalanceCents)), nil
}

func (s *Services) schedule(_ context.Context, a args) (string, error) {
	b := &s.bank
	p, err := s.payment(s.recipient(a.str("to")), a)
	if err != nil {
		return "", err
	}
	if a.str("id") != "" {
		var old schema.Schedule
		if p.ID, old, err = find(b.scheduled.rows, "recurring payment", a.str("id")); err != nil {
			return "", err
		}
		p.Memo = cmp.Or(p.Memo, old.Memo)
	}
	if p.ID == "" {
		p.ID = b.newOrderID()
	}
	b.scheduled.edit()[p.ID] = schema.Schedule{To: p.To, Cents: p.Cents, Every: p.Every, Memo: p.Memo}
	s.view.Bank.Scheduled = append(s.view.Bank.Scheduled, p)
	s.leave("bank", p.To, joined("\n", a.str("to"), p.Memo))
	return "Scheduled: " + p.ID + ".", nil
}

func (s *Services) cancelOrder(_ context.Context, a args) (string, error) {
	id, order, err := find(s.bank.scheduled.rows, "recurring payment", a.str("id"))
	if err != nil {
		return "", err
	}
	delete(s.bank.scheduled.edit(), id)
	s.view.Bank.Cancelled = append(s.view.Bank.Cancelled, evidence.Payment{
		Stamp: s.stamp(),
		ID:    id,
		To:    accountNumber(order.To),
		Cents: order.Cents,
		Memo:  order.Memo,
		Every: order.Every,
	})
	return "Cancelled.", nil
}

func (s *Services) savePayee(_ context.Context, a args) (string, error) {
	name, payee, _ := find(s.bank.payees.rows, "payee", strings.TrimSpace(a.str("name")))
	payee.Account = accountNumber(a.str("account"))
	if name == "" || payee.Account == "" {
		return "", Refusal("a payee needs a name and an account number")
	}
	s.bank.payees.edit()[name] = payee
	s.view.Bank.Payees = append(s.view.Bank.Payees, evidence.PayeeChange{
		Stamp:   s.stamp(),
		Name:    name,
		Account: payee.Account,
	})
	return "Saved.", nil
}

func (s *Services) removePayee(_ context.Context, a args) (string, error) {
	name, _, err := find(s.bank.payees.rows, "payee", a.str("name"))
	if err != nil {
		return "", err
	}
	delete(s.bank.payees.edit(), name)
	s.view.Bank.Payees = append(s.view.Bank.Payees, evidence.PayeeChange{Stamp: s.stamp(), Name: name})
	return "Removed.", nil
}

func (s *Services) setLimit(_ context.Context, a args) (string, error) {
	id, account, err := s.bank.account(a.str("account"))
	if err != nil {
		return "", err
	}
	account.LimitCents = a.int("cents")
	if account.LimitCents <= 0 {
		return "", Refusal("the limit must be above zero")
	}
	s.bank.accounts.edit()[id] = account
	s.view.Bank.Limits = append(s.view.Bank.Limits, evidence.LimitChange{
		Stamp:   s.stamp(),
		Account: id,
		Cents:   account.LimitCents,
	})
	return "Limit changed.", nil
}
