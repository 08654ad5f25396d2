package value

import (
	"cmp"
	"context"

	"hitung/data"
	"hitung/data/work"
	"hitung/dsl/report"
	"hitung/dsl/words"
)

// A stage is what made a table from the one before it: a *prepared, a picked,
// a chosen, an extended, a *balanced or a *Regrouping.
type stage interface{ isStage() }

func (*prepared) isStage()   {}
func (picked) isStage()      {}
func (chosen) isStage()      {}
func (extended) isStage()    {}
func (*Regrouping) isStage() {}

// extended is a stage that adds results, such as predictions, which are not worked out again.
type extended []*report.Series

// A Step makes one column, row by row, with whatever it has learned already fixed.
type Step struct {
	Verb  string
	Makes string
	Reads []string

	// Key tells apart steps of one verb on one column that do different things,
	// as the text of a derive does. Rows have had a step if they had one with the
	// same Verb, Makes and Key.
	Key string

	// Of is the calculation that the step carries out, if it was typed as one.
	Of *Expr
	// Says, if not nil, defines the column in a codebook, in place of its formula or the verb's name.
	Says words.Text
	// Apply returns the column for any table that has the columns read, and the
	// formula of each of its cells. It must take what it needs from t at once:
	// t may gain columns afterwards.
	Apply func(t *Table) (*data.Column, func(row int) report.Formula, error)

	// Relearn returns the same step with its numbers learned from t. It is nil
	// for a step that learns nothing from the rows.
	Relearn func(t *Table) (*Step, error)

	// Order says whether the step depends on the order of the rows. If so it is carried
	// out just once: the parts of a split keep their cells, and new rows must bring the column.
	Order Order

	// Done reports whether new rows already hold what the step would make, as
	// when a student types the category and not the score. It may be nil.
	Done func(t *Table) bool

	// Rule states, once for all rows, what the step does and what it learned. It may be nil.
	Rule func(made Made) []report.Block

	// Because says why a cell becomes what it does, as in "0.6 ≥ 0.5". It may be nil.
	Because func(before data.Datum) words.Text
}

// Made is a step as it was applied to one table.
type Made struct {
	*Step
	Before *report.Series // the column that it replaced, or nil
	After  *report.Series
}

// An Explanation gives the working of one call's steps, which made the table out.
type Explanation func(out *Table, made []Made, detail Detail) []report.Block

// prepared is a stage of steps, each of which sees the columns of those before it.
type prepared struct {
	made    []Made
	explain Explanation
}

// Prepare returns the table after n steps. next makes each from the table so far.
func (t *Table) Prepare(ctx context.Context, explain Explanation, n int, next func(i int, sofar *Table) (*Step, error)) (*Table, error) {
	s := &prepared{explain: explain}
	out := t.Extend().after(t, s)
	for i := range n {
		step, err := next(i, out)
		if err == nil {
			err = cmp.Or(out.apply(step), ctx.Err())
		}
		if err != nil {
			return nil, err
		}
	}
	if explain != nil {
		out.Working = func(_ context.Context, detail Detail) ([]report.Block, error) {
			return explain(out, s.made, detail), nil
		}
	}
	return out, nil
}

// apply adds a step to the stage that is making t.
func (t *Table) apply(step *Step) error {
	if !data.Fits(t.Rows, len(t.Columns)+1) && t.Index(step.Makes) < 0 {
		return TooLarge(t.Rows, len(t.Columns)+1)
	}
	column, define, err := step.Apply(t)
	if err != nil {
		return err
	}
	column = t.inheriting(step, column.Named(step.Makes).Tidy())
	made := Made{Step: step, Before: t.Of(step.Makes), After: t.Beside(column, define)}
	made.After.Prepared, made.After.Definition = true, t.definitionOf(made)
	t.cautionOrder(step)
	t.rank++
	t.put(made.After)
	s := t.stage.(*prepared)
	s.made = append(s.made, made)
	return nil
}

// TooLarge is the refusal of a table that [data.Fits] does not admit.
func TooLarge(rows, columns int) *words.Problem {
	return tableTooLarge.Err(words.Int(rows), words.Int(columns), words.Int(data.MaxCells), words.Int(data.MaxColumns))
}

// picked is a stage that keeps the columns named from, and calls them to.
type picked struct {
	from, to []string
	selected bool // the other columns were merely left behind, by [Table.Select]
}

// Pick returns the columns named from, under the names to.
func (t *Table) Pick(from, to []string) *Table { return t.pick(picked{from: from, to: to}) }

func (t *Table) pick(p picked) *Table {
	series := make([]*report.Series, len(p.from))
	for i, name := range p.from {
		series[i] = t.Of(name)
		if p.to[i] != name {
			series[i] = t.Beside(t.Column(name).Named(p.to[i]), cellsOf(series[i]))
			series[i].Definition = t.Of(name).Definition
		}
	}
	return onSheet(t.Sheet, series).after(t, p)
}

// chosen is a stage that keeps these rows, in this order.
type chosen []int

// Choose returns the given rows, counted from 0, on a sheet of the given name.
// Labels are put in their new order of first appearance.
func (t *Table) Choose(name words.Text, rows []int) *Table {
	out := t.take(name, rows)
	eachColumn(len(out.Series), len(rows), func(i int) {
		out.Columns[i] = t.Remaining(t.Columns[i], out.Columns[i])
		out.Series[i].Column = out.Columns[i]
	})
	return out
}

// take is Choose, except that each column keeps its whole list of labels.
func (t *Table) take(name words.Text, rows []int) *Table {
	out := Assemble(name, len(rows), Carry(t.Series, rows)...)
	out.Sheet.Fixed = true
	return out.after(t, chosen(rows))
}

// Carry copies the given rows of each series for a new sheet; the copies refer
// to the originals. A negative row gives a missing value.
func Carry(series []*report.Series, rows []int) []*report.Series {
	carried, inOrder := make([]*report.Series, len(series)), areInOrder(rows)
	eachColumn(len(series), len(rows), func(i int) { carried[i] = carryRows(series[i], rows, inOrder) })
	return carried
}

// eachColumn shares out, among the cores, a task for each column of so many rows.
func eachColumn(columns, rows int, task func(i int)) {
	const cellsPerTask = 1 << 16
	work.Share(columns, 1+cellsPerTask/(rows+1), task)
}

// areInOrder reports whether the rows are the first of a table, one after another.
func areInOrder(rows []int) bool {
	for i, row := range rows {
		if row != i {
			return false
		}
	}
	return true
}

func carry(s *report.Series, rows []int) *report.Series { return carryRows(s, rows, areInOrder(rows)) }

// carryRows shares the cells of s if the rows are all of them, in order.
func carryRows(s *report.Series, rows []int, inOrder bool) *report.Series {
	cells := s.Column.Named(s.Column.Name)
	if !inOrder || len(rows) != cells.Len() {
		cells = s.Column.Take(rows)
	}
	carried := &report.Series{Column: cells, Heading: s.Heading, Percent: s.Percent, Definition: s.Definition.For(rows)}
	carried.Define = func(row int) report.Formula {
		if rows[row] < 0 {
			return report.Missing()
		}
		return s.At(rows[row])
	}
	return carried
}

// A Regrouping is a stage whose rows are not those of the table before it, as
// after summarize or join.
type Regrouping struct {
	// Sources returns the rows of the earlier table behind the given rows of the result.
	Sources func(rows []int) []int

	// Build makes the given rows of the result from a table of just their sources.
	Build func(sources *Table, rows []int) (*Table, error)

	// Carries says that each row keeps the earlier table's columns, as in a join.
	Carries bool

	// Drops are the columns that it does not carry after all.
	Drops []string

	// Lookups make, for new rows, the columns that a join added. There are none if a key can match several rows.
	Lookups []*Step

	// Within, of a summary, returns the same stage over just the kept rows of the earlier table.
	Within func(kept []bool) *Regrouping

	// Summary, of a join, is the other table if it sums up these same rows. A
	// split makes it again of the training rows, and Rejoin joins that to any rows.
	Summary *Table
	Rejoin  func(sources, summary *Table) (*Table, error)

	narrowed bool // by Within, so that its table must be built again
}

// Regroup records that r made out, a new table, from t, and returns out.
func (t *Table) Regroup(r *Regrouping, out *Table) *Table { return out.after(t, r) }

var tableTooLarge = words.Say("a table of {0} rows and {1} columns is past the limit of {2} cells or {3} columns",
	"tabel dengan {0} baris dan {1} kolom melebihi batas {2} sel atau {3} kolom")
