// Package compute is the arithmetic of columns: [Apply] works across a row and
// [Reduce] down a column. The language's expressions and the formulas of a
// report are both evaluated here, so the two cannot disagree.
//
// Missing in gives missing out unless an operation says otherwise, and so does
// a result that is not a finite number, such as 1/0 or sqrt(-1).
package compute

import (
	"math"
	"slices"

	"hitung/data"
	"hitung/data/work"
)

// An Op makes one cell from the cells of its operands in the same row.
type Op uint8

// The operations. Those marked n take two or more operands, from the left.
const (
	Add Op = iota // n
	Sub           // n
	Mul           // n
	Div
	Mod // the remainder has the sign of the divisor, as in a spreadsheet
	Pow
	Neg
	Abs
	Sqrt
	Ln
	Log2
	Log10
	Exp
	Floor
	Ceil
	Round // x, decimals

	CriticalT // significance level over both tails, degrees of freedom

	NormalDensity // x, mean, standard deviation
	NormalCDF     // x, mean, standard deviation

	Eq // numbers within the tolerance, labels without regard to case
	Ne
	Lt
	Le
	Gt
	Ge
	In  // x, then the values that it may equal
	And // n
	Or  // n
	Not

	If        // condition, then, else; a missing condition picks neither
	Coalesce  // the first operand, or the second where it is missing
	IsMissing // never missing itself

	RowMean // n, skipping missing values
	RowMin  // n, skipping missing values
	RowMax  // n, skipping missing values
	RowSum  // n

	Lower
	Upper
	Trim
	Replace // label, old, new; old and new are single values
	AsLabel

	Contains // label, what is sought; without regard to case, as are the next three
	StartsWith
	EndsWith
	Matches    // label, a single [Pattern]
	Concat     // a mark for each part, of which [Optional] is one; then the parts
	Substring  // label, first position, and perhaps a length
	Word       // label, position from the start or, if negative, the end, separator
	ReadNumber // label, its decimal mark; the other mark is passed over
	Length

	AsDate      // label or number, one of [data.DateOrders]
	MakeDate    // year, month, day
	DaysLater   // date, days
	DaysEarlier // date, days
	Earliest    // n, skipping missing values
	Latest      // n, skipping missing values
	Year
	Month
	Day
	Weekday // from 1 for Monday
	Hour
	DaysBetween   // the later date, the earlier
	YearsBetween  // from, to; whole ones
	MonthsBetween // from, to; whole ones
)

// Compares reports whether op is one of the six comparisons.
func (op Op) Compares() bool { return Eq <= op && op <= Ge }

// Apply evaluates op for each row. An operand of one cell stands for that
// value in every row. The caller has checked the operands' kinds; operands
// without any value may be of any kind.
func Apply(op Op, args ...*data.Column) *data.Column {
	rows := rowsOf(args)
	switch {
	case op.OnDates():
		return calendar(op, rows, args)
	case op.OnText():
		return onText(op, rows, args)
	case op <= NormalCDF:
		return data.Numbers("", arithmetic(op, rows, args))
	case op <= Not:
		return &data.Column{Kind: data.Logical, Numbers: logic(op, rows, args)}
	case op <= IsMissing:
		return choice(op, rows, args)
	case op <= RowSum:
		result, _ := Across(op, args...)
		return result
	}
	return text(op, args)
}

// rowsOf returns how many rows some operands stand for.
func rowsOf(args []*data.Column) int {
	rows := 1
	for _, c := range args {
		if c.Len() != 1 {
			rows = c.Len()
		}
	}
	return rows
}

// One evaluates op on single values.
func One(op Op, args ...data.Datum) data.Datum {
	columns := make([]*data.Column, len(args))
	for i, d := range args {
		columns[i] = data.Collect("", d)
	}
	return Apply(op, columns...).At(0)
}

// An operand reads a column's numbers, repeating the only one of a single value.
type operand struct {
	cells []float64
	mask  int
}

func operandOf(c *data.Column) operand {
	switch {
	case c.Kind == data.Label:
		return operand{cells: []float64{math.NaN()}}
	case c.Len() == 1:
		return operand{cells: c.Numbers}
	}
	return operand{cells: c.Numbers, mask: -1}
}

func (o operand) single() bool { return o.mask == 0 }

func (o operand) at(row int) float64 { return o.cells[row&o.mask] }

// Spread returns c with rows cells, repeating its only one if it has just one.
func Spread(c *data.Column, rows int) *data.Column {
	if c.Len() == rows {
		return c
	}
	work.Claim(rows * (8*len(c.Numbers) + 4*len(c.Codes)))
	spread := *c
	spread.Numbers, spread.Codes = slices.Repeat(c.Numbers, rows), slices.Repeat(c.Codes, rows)
	return &spread
}
