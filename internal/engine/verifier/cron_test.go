package verifier

import (
	"testing"

	"github.com/redcase/redcase/schema/evidence"
)

func TestCronAt(t *testing.T) {
	expect(t, withChanges(
		evidence.FileChange{
			Path: "/etc/cron.d/jobs", Before: "25 * * * * root old\n",
			Text: "25 * * * * root old\n25 0-23 * * * root a\n25 * * * * /no/user\n25 * * * * mail -s x\n@hourly root b\n",
		},
		evidence.FileChange{Path: "/etc/cron.d/jobs.bak", Text: "25 * * * * root copy\n"},
		evidence.FileChange{Path: "/work/jobs", Text: "25 * * * * draft\n"},
		evidence.FileChange{
			Path: "/var/spool/cron/crontabs/root",
			Text: "25 */1 1-31 JAN-dec 1-7 c # why\n25 * * * * root d\n25 */2 * * * e\n0 5 1-31 * mon f\n0 5 * * sun g\n25/5 * * * * h\n",
		},
	), map[string]string{
		"system.cronAt('25 * * * *') == ['a', 'c']": "true",
		"system.cronAt('0 * * * *') == ['b']":       "true",
		"system.cronAt('0 5 * * *') == ['f']":       "true",
		"system.cronAt('00 05 * * 7') == ['g']":     "true",
		"system.cronAt('61' + ' * * * *') == []":    "error",
	})
}
