package class

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/gocarina/gocsv"

	"hitung/data"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// A Line is a hand-in as a line of CSV or JSON.
type Line struct {
	File     string `json:"file" csv:"file"`
	Verdict  string `json:"verdict" csv:"verdict"`
	Results  int    `json:"results" csv:"results"`
	SameAs   List   `json:"same_as" csv:"same_as"` // the other files with its code and data
	Data     List   `json:"data" csv:"data"`       // the lecturer's files that it read
	Findings List   `json:"findings" csv:"findings"`

	Fingerprint string `json:"-" csv:"-"`
}

// A List is an array in JSON, and one cell in CSV.
type List []string

// MarshalCSV parts the items by semicolons.
func (l List) MarshalCSV() (string, error) { return strings.Join(l, "; "), nil }

// Line returns the hand-in without its run, and with no SameAs yet.
func (h HandIn) Line(style words.Style) Line {
	line := Line{File: h.File, Verdict: h.Status(), Results: h.Results, Fingerprint: h.Fingerprint}
	line.SameAs, line.Data, line.Findings = []string{}, append([]string{}, h.Used...), []string{}
	for _, finding := range h.Findings() {
		line.Findings = append(line.Findings, OneLine(finding).In(style))
	}
	return line
}

// maxSameAs is how many identical files a line names, since a whole class may hand in one notebook.
const maxSameAs = 100

// Verdicts is the lines of a class's hand-ins. The zero value has none.
type Verdicts struct {
	lines []Line
	files map[string][]string // by fingerprint
}

// Add appends a line, and returns the first other file with the same code and data, or nothing.
func (v *Verdicts) Add(line Line) (sameAs string) {
	v.lines = append(v.lines, line)
	if v.files == nil {
		v.files = map[string][]string{}
	}
	earlier := v.files[line.Fingerprint]
	if line.Fingerprint == "" || slices.Contains(earlier, line.File) {
		return ""
	}
	v.files[line.Fingerprint] = append(earlier, line.File)
	if earlier == nil {
		return ""
	}
	return earlier[0]
}

// Lines returns the lines, each with its SameAs.
func (v *Verdicts) Lines() []Line {
	return value.Each(v.lines, func(line Line) Line {
		alike := v.files[line.Fingerprint]
		alike = append([]string{}, alike[:min(len(alike), maxSameAs)]...)
		line.SameAs = slices.DeleteFunc(alike, func(file string) bool { return file == line.File })
		return line
	})
}

// JSON returns an object for each line, one to a line.
func (v *Verdicts) JSON() ([]byte, error) {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	for _, line := range v.Lines() {
		if err := encoder.Encode(line); err != nil {
			return nil, err
		}
	}
	return b.Bytes(), nil
}

// CSV returns a record for each line. They are written as any table is, so that no file's name can be a formula.
func (v *Verdicts) CSV(ctx context.Context) ([]byte, error) {
	var all records
	if err := gocsv.MarshalCSV(v.Lines(), &all); err != nil {
		return nil, err
	}
	columns := make([]*data.Column, len(all[0]))
	for j, name := range all[0] {
		cells := value.Each(all[1:], func(record []string) string { return record[j] })
		if name == "results" {
			columns[j] = data.Collect(name, value.Each(cells, ReadValue)...)
			continue
		}
		labels := data.Dictionary{MatchCase: true} // Ani.zip and ani.zip are two files
		codes := value.Each(cells, labels.Code)
		columns[j] = &data.Column{Name: name, Kind: data.Label, Codes: codes, Labels: labels.Labels}
	}
	return printCSV(ctx, data.NewTable(columns...))
}

// records is a [gocsv.CSVWriter] that keeps what it is given.
type records [][]string

func (r *records) Write(record []string) error {
	*r = append(*r, slices.Clone(record))
	return nil
}

func (*records) Flush()       {}
func (*records) Error() error { return nil }
