package space

import (
	"slices"
	"strconv"

	"hitung/data"
	"hitung/dsl/check"
	"hitung/dsl/report"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// CheckedValues is the most right values that are worked out for one check.
const CheckedValues = 200_000

// TypedUnder returns the values of mine under a heading, in plain form, or nil if it has no such column.
func TypedUnder(h check.Heading, mine *data.Table) []string {
	h.Absent = ""
	if typed := check.Typed(h, mine); typed[0] != "" {
		return typed
	}
	return nil
}

// RowKeys says which rows of the data a student's table is about, and how it names them.
type RowKeys struct {
	Heading check.Heading
	Keyed   bool // it has a column for them; otherwise they go by position
	Rows    []int
	Names   func(row int) []words.Text
}

// RowKeys expects every row of a short table, and of a long one those that the student gives.
func (s *Space) RowKeys(mine *data.Table) RowKeys {
	k := RowKeys{Heading: check.Named(words.No, "data,data ke,nomor,row,baris"), Rows: data.Sequence(s.Table.Rows)}
	k.Names = func(row int) []words.Text { return working.OneKey(words.Int(row + 1)) }
	if first := s.Table.Columns[0]; first.Kind == data.Label && first.IsIdentifier() {
		k.Heading.Names = append(k.Heading.Names, words.Raw(first.Name))
		k.Names = func(row int) []words.Text { return working.OneKey(words.Int(row+1), words.Cell(first.At(row))) }
	}
	typed := map[string]bool{}
	for _, key := range TypedUnder(k.Heading, mine) {
		typed[key], k.Keyed = true, true
	}
	switch {
	case len(k.Rows) <= working.SmallTable:
	case !k.Keyed:
		k.Rows = k.Rows[:min(len(k.Rows), mine.Rows)]
	case slices.ContainsFunc(TypedUnder(k.Heading, mine), func(key string) bool { _, err := strconv.Atoi(key); return err == nil }):
		k.Rows = slices.DeleteFunc(k.Rows, func(row int) bool { return !typed[strconv.Itoa(row+1)] })
	}
	return k
}

// AttributeHeadings names the columns of numbers, and returns their positions.
func (s *Space) AttributeHeadings() (headings []check.Heading, columns []int) {
	for j, c := range s.Columns {
		if !s.Axes[j].Label {
			headings = append(headings, check.Heading{Names: working.OneKey(c.Title(), words.Raw(c.Column.Name))})
			columns = append(columns, j)
		}
	}
	return headings, columns
}

// ScaledAnswers returns the table of scaled rows, if the student's has any of its columns.
func (s *Space) ScaledAnswers(mine *data.Table) ([]check.Answers, error) {
	k := s.RowKeys(mine)
	headings, columns := s.AttributeHeadings()
	a := check.Answers{Columns: headings}
	if k.Keyed {
		a.Keys = []check.Heading{k.Heading}
	}
	if !slices.ContainsFunc(headings, func(h check.Heading) bool { return TypedUnder(h, mine) != nil }) {
		return []check.Answers{a}, nil
	}
	if len(k.Rows)*len(columns) > CheckedValues {
		return nil, TooMuchToCheck.Err(words.Int(CheckedValues))
	}
	for _, row := range k.Rows {
		cells := report.Across(data.At(s.Placed(), columns), row)
		a.Lines = append(a.Lines, check.Line{Key: [][]words.Text{k.Names(row)}[:len(a.Keys)], Cells: cells})
	}
	return []check.Answers{a}, nil
}

// TooMuchToCheck refuses a table of more than [CheckedValues].
var TooMuchToCheck = words.Say("this table is past the limit of {0} values that can be checked at once", "tabel ini melebihi batas {0} nilai yang dapat diperiksa sekaligus")
