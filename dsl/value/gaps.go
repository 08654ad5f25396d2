package value

import (
	"math"
	"slices"

	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/syntax"
	"hitung/dsl/words"
)

// Gaps says, for each function across a row in e, in how many rows of t it meets missing values,
// and for each declaration how many values it makes missing.
func (e *Expr) Gaps(t *Table) []words.Text {
	var notes []words.Text
	ahead := 0
	e.has(func(e *Expr) bool {
		if e.lenient() {
			notes = append(notes, e.outsiders(t)...)
		}
		if e.form != operation || e.op < compute.RowMean || e.op > compute.RowSum {
			return false
		}
		ahead++
		if ahead <= mostWorkedAhead && e.workAhead(t) {
			return false
		}
		some, all := e.countGaps(t)
		say := func(what words.Phrase, rows int) {
			if rows > 0 {
				notes = append(notes, what.With(words.Int(rows), syntax.Spoken(e.Source())))
			}
		}
		if e.op == compute.RowSum {
			say(gapsInTotal, some+all)
		} else {
			say(gapsSkipped, some)
			say(gapsOnly, all)
		}
		return false
	})
	return notes
}

// workedAhead is the result of a function across some columns. Working it out shows whether they have
// gaps, so they are read once for the note and the result together.
type workedAhead struct {
	operands []*data.Column
	result   *data.Column
}

// mostWorkedAhead bounds the columns that one calculation holds on to.
const mostWorkedAhead = 4

// workAhead works out a function across plain columns of t, and reports whether it knows that they have no gaps.
func (e *Expr) workAhead(t *Table) bool {
	isOther := func(arg *Expr) bool { return arg.form != column || t.Column(arg.cells.Name) != arg.cells }
	if e.terms() > mostTerms(t) || slices.ContainsFunc(e.args, isOther) {
		return false
	}
	operands := Each(e.args, func(arg *Expr) *data.Column { return arg.cells })
	result, isComplete := compute.Across(e.op, operands...)
	e.ahead = &workedAhead{operands, result}
	return isComplete
}

// apply carries out e's operation, unless that was done ahead.
func (e *Expr) apply(operands []*data.Column) *data.Column {
	if e.ahead != nil && slices.Equal(operands, e.ahead.operands) {
		return e.ahead.result
	}
	return compute.Apply(e.op, operands...)
}

// countGaps counts the rows in which some but not all of e's operands are missing, and those in which all are.
func (e *Expr) countGaps(t *Table) (some, all int) {
	if e.terms() > mostTerms(t) || e.has(func(e *Expr) bool { return e.form == column && e.cells.Len() != t.Rows }) {
		return 0, 0 // it is going to be refused, or it reads the results of a summary
	}
	var missing []int32
	for _, arg := range e.args {
		cells, err := arg.Cells(t)
		if err != nil || cells.Kind != data.Label && !slices.ContainsFunc(cells.Numbers, math.IsNaN) {
			continue
		}
		if missing == nil {
			missing = make([]int32, t.Rows)
		}
		for row := range missing {
			if cells.IsMissing(row) {
				missing[row]++
			}
		}
	}
	for _, n := range missing {
		if int(n) == len(e.args) {
			all++
		} else if n > 0 {
			some++
		}
	}
	return some, all
}

var (
	gapsSkipped = words.Say("In {0} {0|row|rows}, {1} skips missing values and uses the rest.",
		"Pada {0} baris, {1} melewati nilai kosong dan memakai sisanya.")
	gapsOnly = words.Say("In {0} {0|row|rows}, every value in {1} is missing, and so is the result.",
		"Pada {0} baris, semua nilai dalam {1} kosong, sehingga hasilnya juga kosong.")
	gapsInTotal = words.Say("In {0} {0|row|rows}, a value in {1} is missing, and so is the total.",
		"Pada {0} baris, ada nilai dalam {1} yang kosong, sehingga totalnya juga kosong.")
)
