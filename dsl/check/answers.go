// Package check compares a student's table with the right one, cell by cell.
//
// It knows no method. A result gives its [Answers]: the right table as students
// lay it out, with a formula in each cell. The formulas are the working that is
// shown, and evaluating them again with the student's own numbers, or another
// logarithm, tells why a cell is wrong.
package check

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"hitung/data"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// A Checkable is a result with customary tables of its own.
type Checkable interface {
	// Answers returns the layouts that mine might be in.
	Answers(ctx context.Context, mine *data.Table) ([]Answers, error)
}

// Answers is one layout of a right table.
type Answers struct {
	// Keys together tell the lines apart. With none, lines go by position.
	Keys    []Heading
	Columns []Heading
	Lines   []Line

	// Others are columns that the student's table lacks, kept only to say what is expected.
	Others []Heading

	// Parts is how many of the first keys divide the table into parts, such as
	// nodes, of which a student may give only some.
	Parts int

	// Outline says that a key may be left blank under a repeated name.
	Outline bool

	// Numbered says that a finding names its line by number, though keys found it.
	Numbered bool

	// Complete says that a mark is out of all the lines, and not just those of the parts that were given.
	Complete bool
}

// Role is what a column is to the others.
type Role uint8

// The roles.
const (
	Own    Role = iota
	Shared      // one value for the lines that differ only in their last key, typed on any of them
	Whole       // a count of cases, which the Part columns add up to
	Part
)

// A Heading is a column and the ways of writing its name, the usual one first.
type Heading struct {
	Names   []words.Text
	Role    Role
	Percent bool   // a share that may be typed as a percentage
	Absent  string // of a key: its value in a table that lacks the column
	Asked   bool   // leaving it out costs marks, unless the marker names the columns
}

// Named makes a heading. Further names are given as plain text, separated by commas.
func Named(name words.Text, others string) Heading {
	further := strings.FieldsFunc(others, func(r rune) bool { return r == ',' })
	return Heading{Names: append([]words.Text{name}, words.Each[words.Raw](further)...)}
}

// usualNames lists some headings in a sentence.
func usualNames(headings []Heading) words.Text {
	return words.All(value.Each(headings, func(h Heading) words.Text { return h.Names[0] })...)
}

// As returns the heading in a role.
func (h Heading) As(role Role) Heading {
	h.Role = role
	return h
}

// A Line is one row of answers.
type Line struct {
	// Key has the ways of writing each key, the usual one first. "<*" stands for
	// anything that starts with < or ≤, and ">*" likewise.
	Key [][]words.Text

	// Cells has a formula for each column; nil where nothing is checked.
	Cells []report.Formula

	Optional bool // a student may leave it out
	Total    bool // it counts all the cases of its part
	Rival    bool // its Shared values are its own, not those of its group's first line

	Slips     []Slip
	Forgotten words.Text // why a student may have left the line out; may be nil
}

// A Slip is a usual way of getting one of a line's cells wrong.
type Slip struct {
	Column int
	Gives  report.Formula
	Cause  string // as the result names it
	Says   words.Text
}

// spellings returns each text in each language.
func spellings(texts []words.Text, normal func(string) string) []string {
	var all []string
	for _, t := range texts {
		for _, lang := range []words.Lang{words.English, words.Indonesian} {
			if s := normal(t.In(words.Style{Lang: lang, Digits: words.MaxDigits})); !slices.Contains(all, s) {
				all = append(all, s)
			}
		}
	}
	return all
}

// plainHeading keeps what tells headings apart: letters, digits and comparison signs.
func plainHeading(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsNumber(r) || strings.ContainsRune("<>≤≥", r) {
			return r
		}
		return -1
	}, data.Fold(s))
}

var signs = strings.NewReplacer("≤", "<=", "≥", ">=", ",", ".", " ", "")

func plainKey(s string) string { return signs.Replace(data.Fold(s)) }

var aside = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\s+\([^)]*\)$`) })

// locate returns the column of mine for each heading, or nil. A name as it stands
// is preferred to its plain form, and that to one without a remark in brackets.
func locate(headings []Heading, mine *data.Table) []*data.Column {
	found, taken := make([]*data.Column, len(headings)), map[*data.Column]bool{}
	for _, normal := range []func(string) string{
		func(s string) string { return s },
		plainHeading,
		func(s string) string { return plainHeading(aside().ReplaceAllString(s, "")) },
	} {
		free := map[string]*data.Column{}
		for _, c := range slices.Backward(mine.Columns) {
			if !taken[c] {
				free[normal(c.Name)] = c
			}
		}
		for i, h := range headings {
			for _, name := range spellings(h.Names, normal) {
				if c := free[name]; found[i] == nil && c != nil && name != "" && !taken[c] {
					found[i], taken[c] = c, true
				}
			}
		}
	}
	return found
}

// In returns the column of mine that has the heading, or nil.
func (h Heading) In(mine *data.Table) *data.Column { return locate([]Heading{h}, mine)[0] }

// Typed lists the distinct values of mine under a heading, or else the heading's Absent.
func Typed(h Heading, mine *data.Table) []string {
	c := h.In(mine)
	if c == nil || c.Blank() {
		return []string{h.Absent}
	}
	return c.AsLabels().MapLabels(plainKey).Labels
}

// Under adds one part's own layouts to those of the parts before it, which must be laid out alike.
// The parts are told apart by one more key, for which this one has the given names.
func Under(layouts, own []Answers, key Heading, names ...words.Text) []Answers {
	for i, a := range own {
		lines := a.Lines
		if i == len(layouts) {
			a.Keys, a.Parts, a.Lines = append([]Heading{key}, a.Keys...), a.Parts+1, nil
			layouts = append(layouts, a)
		}
		for _, line := range lines {
			line.Key = append([][]words.Text{names}, line.Key...)
			layouts[i].Lines = append(layouts[i].Lines, line)
		}
	}
	return layouts
}

// Lacking returns the name of a key that mine has no column for, or nil.
func (a Answers) Lacking(mine *data.Table) words.Text {
	if i := slices.Index(locate(a.Keys, mine), nil); i >= 0 {
		return a.Keys[i].Names[0]
	}
	return nil
}
