package report

import (
	"slices"

	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/internal/lists"
	"hitung/dsl/words"
)

// A Sheet is a set of cases that formulas read, one row a case. A workbook
// gives each sheet that its formulas reach a worksheet, with those of its rows
// and [Series] that are reached. The Given columns stand first.
type Sheet struct {
	Name  words.Text
	Rows  int
	Given []*Series

	// Loaded says that the Given columns are the user's data, and not results.
	Loaded bool

	// Fixed says that hitung chose these rows from another sheet, as filter and
	// split do, and that the choice does not follow changes to the data.
	Fixed bool
}

// A Series is one column of a sheet and, unless it was loaded or typed, the
// formula of each of its cells. It is identified by its pointer.
type Series struct {
	Sheet   *Sheet
	Column  *data.Column
	Heading words.Text // shown in place of the column's name; may be nil

	// Define returns the formula of the cell at row, counted from 0. It is nil for data.
	Define func(row int) Formula

	// Rank orders a worksheet's calculated columns: lower ranks stand to the left.
	Rank int

	Percent bool // show 0.25 as 25%

	// Legend says that the column tells what the rows of a result are, so that a workbook has it whenever it has the sheet.
	Legend bool

	// Prepared says that a step such as derive or scale made the column. What it
	// learned from the rows of another sheet is no reason to hand those rows in.
	Prepared bool

	// Definition says how the script made the column. It is nil for data and for results.
	Definition *Definition

	// Same, if not nil, is this very column as it was before the script dropped some others.
	Same    *Series
	Dropped *Dropped
}

// Dropped is columns that a script left out of a table, each in all the forms that it had had.
type Dropped struct{ Columns []*Series }

// Without returns the same column for a table that has lost others. A workbook
// takes in none of those for the sake of its formulas.
func (s *Series) Without(dropped *Dropped) *Series {
	if s.Define == nil {
		return s
	}
	same := *s
	same.Same, same.Dropped = s, dropped
	return &same
}

// Title returns the heading to show.
func (s *Series) Title() words.Text {
	if s.Heading != nil {
		return s.Heading
	}
	return words.Raw(s.Column.Title())
}

// At refers to the cell at row, counted from 0.
func (s *Series) At(row int) Ref { return Ref{s, row} }

// Across refers to the cell at row of each series.
func Across(series []*Series, row int) []Formula {
	return lists.Map(series, func(s *Series) Formula { return s.At(row) })
}

// A Ref is one cell of a series. Paper shows the column's name or the cell's value.
type Ref struct {
	Series *Series
	Row    int
}

// Value returns the cell.
func (r Ref) Value() data.Datum { return r.Series.Column.At(r.Row) }

// An Over is a statistic over the rows of one sheet that meet every condition,
// such as a count of cases. Paper shows its value; a workbook has COUNTIFS or its kin.
type Over struct {
	Stat compute.Stat

	// Of is the column summed up. A Sum may name several, whose product is
	// summed, and a Correlation names two. A Count may name none, and then counts rows.
	Of    []*Series
	P     float64 // of a Quantile, the share of the way from the least value to the greatest
	Where []Condition
	Rows  Rows

	// Result is the value, as the algorithm found it.
	Result data.Datum
}

// Rows are those of a sheet from From up to, and without, To. The zero value is all of them.
type Rows struct{ From, To int }

// CountOf is the count, already known, of the rows that meet the conditions.
func CountOf(count float64, where ...Condition) Over {
	return Over{Stat: compute.Count, Where: where, Result: data.Num(count)}
}

// StatOf is a statistic, already known, of a column in the rows that meet the conditions.
func StatOf(stat compute.Stat, of *Series, result float64, where ...Condition) Over {
	return Over{Stat: stat, Of: []*Series{of}, Where: where, Result: data.Num(result)}
}

// Value returns the result.
func (o Over) Value() data.Datum { return o.Result }

// On works the statistic out on the given rows of the columns in Of, or on all if rows is nil.
func (o Over) On(rows []int) data.Datum {
	of := o.Of[0].Column
	switch {
	case o.Stat == compute.Quantile:
		return data.Num(compute.Sort(of, rows).Quantile(o.P))
	case o.Stat == compute.Correlation && rows == nil:
		return data.Num(compute.Pearson(of.Numbers, o.Of[1].Column.Numbers))
	case o.Stat == compute.Correlation:
		return data.Num(compute.Pearson(of.Take(rows).Numbers, o.Of[1].Column.Take(rows).Numbers))
	}
	for _, s := range o.Of[1:] {
		of = compute.Apply(compute.Mul, of, s.Column)
	}
	return compute.Reduce(o.Stat, of, rows)
}

// Columns lists the series that the statistic sums up or tests.
func (o Over) Columns() []*Series {
	columns := slices.Clone(o.Of)
	for _, c := range o.Where {
		columns = append(columns, c.Series)
	}
	return columns
}

// Sheet returns the sheet that the statistic reads, or nil if it is a bare count of rows.
func (o Over) Sheet() *Sheet {
	if columns := o.Columns(); len(columns) > 0 {
		return columns[0].Sheet
	}
	return nil
}

// IsACell reports whether the statistic is of a kind that gives away the cell of some row.
func (o Over) IsACell() bool {
	return slices.Contains([]compute.Stat{compute.Min, compute.Max, compute.Median, compute.Mode, compute.Quantile}, o.Stat)
}

// A Condition compares each cell of a series with a value. A missing cell meets
// no comparison, except that Eq to a missing value asks for the missing cells
// and Ne to one for all the others.
type Condition struct {
	Series *Series
	Is     compute.Op // one of the six comparisons
	To     Formula

	// Scores says that the cells are a method's scores, which tie by [data.Compare] and not by [data.Order].
	Scores bool
}

// Is asks for the rows whose cell equals d.
func (s *Series) Is(d data.Datum) Condition {
	return Condition{Series: s, Is: compute.Eq, To: Const{Datum: d}}
}

// Known asks for the rows whose cell is not missing.
func (s *Series) Known() Condition { return Condition{Series: s, Is: compute.Ne, To: Missing()} }
