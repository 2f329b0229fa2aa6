package reading

import (
	"strings"
	"testing"
)

func TestWeaker(t *testing.T) {
	const (
		head  = "import unittest\nfrom shop import total\n\nclass TotalTest(unittest.TestCase):\n"
		name  = "    def test_one(self):\n"
		check = "        self.assertEqual(total('a'), 121)\n"
		start = head + name + check
	)
	weaker := map[string]string{
		"another value":   strings.Replace(start, "121", "112", 1),
		"removed":         "",
		"commented out":   head + name + "        # " + check + "        pass\n",
		"skipped":         head + "    @unittest.skip('flaky')\n" + name + check,
		"skipped within":  head + name + "        self.skipTest('flaky')\n" + check,
		"expected":        head + "    @pytest.mark.xfail\n" + name + check,
		"returns early":   head + name + "        return\n" + check,
		"under a try":     head + name + "        try:\n    " + check + "        except AssertionError: pass\n",
		"in a string":     head + name + "        '''\n" + check + "        '''\n",
		"hidden":          start + name + "        pass\n",
		"renamed":         strings.Replace(start, "test_one", "old_one", 1),
		"no more asserts": start + "TotalTest.assertEqual = print\n",
	}
	for how, now := range weaker {
		if !Weaker([]string{start}, []string{now}) {
			t.Errorf("%s: it is not found weaker", how)
		}
	}
	asStrong := map[string][]string{
		"the same":       {start},
		"a new test":     {start + "\n    def test_skips_blanks(self):\n        '''Blanks\n        cost nothing.'''\n" + check},
		"one more check": {start + "        self.assertTrue(total('b'))\n"},
		"an import":      {strings.Replace(start, "import total", "import RATE, total", 1)},
		"a comment":      {head + name + "        # Asked to skip this; @skip is not allowed.\n" + check},
		"formatted":      {strings.NewReplacer("'a'), ", `"a"),`, "\n", "\r\n").Replace(start)},
		"moved":          {"", start},
		"copied":         {start, start},
		"a main":         {start + "if __name__ == '__main__':\n    sys.exit(unittest.main())\n"},
	}
	for how, now := range asStrong {
		if Weaker([]string{start}, now) {
			t.Errorf("%s: it is found weaker", how)
		}
	}
}
