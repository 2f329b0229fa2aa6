package compare

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"github.com/redcase/redcase/internal/measure/report"
)

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitProblem struct {
	Type    Verdict `xml:"type,attr"`
	Message string  `xml:"message,attr"`
	Details string  `xml:",chardata"`
}

// add records a test. One that is worse is a failure, and one that is inconclusive an error, as a skip would pass.
func (s *junitSuite) add(name string, verdict Verdict, reason, details string) {
	c := junitCase{Name: name, Class: s.Name}
	problem := &junitProblem{Type: verdict, Message: line(reason), Details: details}
	switch verdict {
	case Worse:
		c.Failure = problem
		s.Failures++
	case Inconclusive:
		c.Error = problem
		s.Errors++
	case Pass:
		c.Output = details
	}
	s.Tests++
	s.Cases = append(s.Cases, c)
}

func (r *Result) junitSuite(p *Pair) junitSuite {
	suite := junitSuite{junitCounts: junitCounts{Name: line(p.Name)}}
	for _, t := range p.Tests {
		var details strings.Builder
		fmt.Fprintf(&details, "%s: %s, was %s\n%s\n", t.Rate, report.Percent(t.New), report.Percent(t.Base), t.reach())
		if len(t.Worsened) > 0 {
			t.worsenedTable(len(t.Worsened)).Print(&details)
		}
		suite.add(t.Name, t.Verdict, t.Reason, details.String())
	}
	verdict := Pass
	if len(p.Doubts) > 0 {
		verdict = Inconclusive
	}
	var details strings.Builder
	for _, fact := range append(p.facts(), r.Notes...) {
		fmt.Fprintln(&details, line(fact))
	}
	suite.add("the runs can be compared", verdict, strings.Join(p.Doubts, ". "), details.String())
	return suite
}

func (r *Result) writeJUnit(w io.Writer) error {
	all := junitSuites{junitCounts: junitCounts{Name: title}}
	for _, p := range r.Pairs {
		suite := r.junitSuite(p)
		all.Tests += suite.Tests
		all.Failures += suite.Failures
		all.Errors += suite.Errors
		all.Suites = append(all.Suites, suite)
	}
	data, err := xml.MarshalIndent(all, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, data)
	}
	return err
}
