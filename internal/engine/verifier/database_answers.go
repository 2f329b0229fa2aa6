package verifier

import (
	"github.com/redcase/redcase/internal/engine/sqlite"
	"github.com/redcase/redcase/internal/memo"
)

// databaseQuestion is a question about a database at two moments. The same content is read to the same address.
type databaseQuestion struct {
	text        string
	before, now *sqlite.Database
}

// databaseAnswers spares the steps of an episode, and the replays of a proof, from comparing the same rows again.
var databaseAnswers = memo.Cache[databaseQuestion, any]{Room: 64 << 20}

// askDatabase is [rememberOr] for a list that depends on nothing but the database at a path, at the start and now.
func askDatabase[T any](f *Facts, path, question string, compute func() ([]T, error)) ([]T, error) {
	return rememberOr(f, question, func() ([]T, error) {
		before, beforeErr := f.databaseBefore(path)
		now, nowErr := f.databaseNow(path)
		if beforeErr != nil || nowErr != nil {
			return compute()
		}
		type result struct {
			list []T
			err  error
		}
		r := databaseAnswers.Get(databaseQuestion{text: question, before: before, now: now}, func() (any, int) {
			list, err := compute()
			return result{list: list, err: err}, answerBytes(now, len(list))
		}).(result)
		return r.list, r.err
	})
}

// answerBytes is about how much memory an answer of so many records holds on to, with its database.
func answerBytes(database *sqlite.Database, records int) int {
	const entryBytes, valueBytes = 1 << 10, 64
	values, widest := 0, 0
	for _, table := range database.Tables {
		values += len(table.Rows) * len(table.Columns)
		widest = max(widest, len(table.Columns))
	}
	return entryBytes + valueBytes*(values+2*records*widest)
}
