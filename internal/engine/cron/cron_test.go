package cron

import "testing"

func TestARefusalNamesItsField(t *testing.T) {
	for line, want := range map[string]string{
		"": "minute", "60 * * * *": "minute", "5/10 * * * *": "minute", "* */0 * * *": "hour", "* * 0 * *": "day-of-month",
		"* * * mon *": "month", "* * * *": "day-of-week", "* * * * 1-5/mon": "day-of-week", "@never x": "time specifier",
		"*/5 9-17/2 1,15 JAN-mar sat x": "", "@reboot x": "", "5-2 * * * *": "",
	} {
		if _, _, bad := Cut(line); bad != want {
			t.Errorf("%q has a bad %q, want %q", line, bad, want)
		}
	}
}

func FuzzCut(f *testing.F) {
	f.Add("*/5 9-17/2 1,15 jan-mar 7 backup")
	f.Add("@daily backup")
	f.Fuzz(func(t *testing.T, line string) {
		if s, rest, bad := Cut(line); bad != "" && (s.Timed() || rest != nil) {
			t.Errorf("%q has a bad %s, and yet gave %v, %q", line, bad, s, rest)
		}
	})
}
