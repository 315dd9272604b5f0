package suite

import (
	"encoding/xml"
	"fmt"
	"io"
)

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Time     string      `xml:"time,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name      string        `xml:"name,attr"`
	ClassName string        `xml:"classname,attr"`
	Time      string        `xml:"time,attr"`
	Failure   *junitProblem `xml:"failure"`
	Error     *junitProblem `xml:"error"`
	Skipped   *junitProblem `xml:"skipped"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Detail  string `xml:",chardata"`
}

// WriteJUnit writes results as the XML that CI systems read.
func WriteJUnit(w io.Writer, botName string, results []Result) error {
	suite, seconds := junitSuite{Name: botName, Tests: len(results)}, 0.0
	for _, r := range results {
		c := junitCase{Name: r.Name, ClassName: botName, Time: fmt.Sprintf("%.3f", r.Took.Seconds())}
		switch problem := (&junitProblem{r.Message, r.Picture}); r.Status {
		case Failed:
			c.Failure, suite.Failures = problem, suite.Failures+1
		case Broken:
			c.Error, suite.Errors = problem, suite.Errors+1
		case Skipped:
			c.Skipped, suite.Skipped = problem, suite.Skipped+1
		}
		suite.Cases, seconds = append(suite.Cases, c), seconds+r.Took.Seconds()
	}
	suite.Time = fmt.Sprintf("%.3f", seconds)
	text, err := xml.MarshalIndent(struct {
		XMLName xml.Name   `xml:"testsuites"`
		Suite   junitSuite `xml:"testsuite"`
	}{Suite: suite}, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	}
	return err
}
