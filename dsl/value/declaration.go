package value

import (
	"slices"
	"strings"

	"hitung/data"
	"hitung/dsl/report"
	"hitung/dsl/words"
)

// A Declaration converts and checks the cells of a column, and says what the result is.
type Declaration struct {
	Kind  data.Kind
	Dates data.DateOrder // as in a column
	About data.About
	// Convert takes cells of any kind. It must also admit what it gives, since new rows may come converted.
	Convert func(in *data.Column) (Converted, error)
	// Lenient says that a value which does not fit becomes missing. Otherwise it is an error.
	Lenient bool
	// Wants says what fits, as in "a number from 17 to 65", and Values the same for the codebook. Values may be nil.
	Wants, Values words.Text
	// Mend, if not nil, says what may be done about the first value that does not fit.
	Mend func(refused data.Datum) words.Text
	// Heading, if not nil, stands for the converted column in a formula that it is part of.
	Heading words.Text
	// Explain, if not nil, states the rule once for all rows.
	Explain func(after *report.Series) []report.Block
	// Scores says that it is applied to a mean or a sum of items, and Says which, in words.
	Scores bool
	Says   words.Text
}

// Converted is what a declaration makes of some cells.
type Converted struct {
	Cells   *data.Column
	Outside []int // the rows, in order, whose value does not fit and is missing in Cells
	// Formula gives the formula of a row's cell from that of the cell which it was made of. If it is nil they are the same.
	Formula func(cell report.Formula, row int) report.Formula
}

// Declare applies a declaration to x.
func Declare(d *Declaration, x *Expr) (*Expr, error) {
	e := &Expr{source: x.source, form: conversion, kind: d.Kind, dates: d.Dates, args: []*Expr{x}, declaration: d}
	if !x.fixed() {
		return e, nil
	}
	// It is carried out now, as it can fail and [Expr.Single] cannot.
	cells, _, err := e.evaluate(nil, nil)
	if err != nil {
		return nil, err
	}
	single := Constant(Scalar{Datum: cells.At(0), Basis: x.Basis()})
	single.cells = cells
	return single, nil
}

// Declaration returns the declaration that e is, or nil. e may be nil.
func (e *Expr) Declaration() *Declaration {
	if e == nil {
		return nil
	}
	return e.declaration
}

// Restates reports whether e is no more than a declaration of one column, or that column itself. e may be nil.
func (e *Expr) Restates() bool {
	return e != nil && (e.form == column || e.form == conversion && e.args[0].Restates())
}

// keepsCells reports whether e gives the very cells of one column, in whatever form, so that its working tells nothing
// more. A list of categories may hide them. So may making some missing, which counts if exactly is true.
func (e *Expr) keepsCells(exactly bool) bool {
	return e.Restates() && !e.has(func(e *Expr) bool { return e.form == conversion && e.order() != nil || exactly && e.lenient() })
}

// converted carries out a declaration, and refuses nothing. It also returns what was converted, with its formulas.
func (e *Expr) converted(t, groups *Table) (in *data.Column, define func(int) report.Formula, out Converted, err error) {
	x := e.args[0]
	// New rows may hold as text what was numbers, or the other way round.
	if name, ok := x.Column(); ok && t.Index(name) >= 0 {
		in, define = t.Column(name), cellsOf(t.Of(name))
	} else {
		in, define, err = x.operand(t, groups)
	}
	if err != nil {
		return nil, nil, out, err
	}
	out, err = e.declaration.Convert(in)
	return in, define, out, err
}

// convert is [Expr.evaluate] for a declaration.
func (e *Expr) convert(t, groups *Table) (*data.Column, func(int) report.Formula, error) {
	in, define, out, err := e.converted(t, groups)
	if err != nil {
		return nil, nil, err
	}
	if len(out.Outside) > 0 && !e.declaration.Lenient {
		return nil, nil, e.refusal(in, out.Outside)
	}
	about := e.declaration.About
	if about.Order == nil {
		about.Order = out.Cells.About.Order
	}
	if out.Formula == nil {
		return out.Cells.Described(about), define, nil
	}
	last := in.Len() - 1 // a statistic is one cell for all rows
	return out.Cells.Described(about), func(row int) report.Formula { return out.Formula(define(row), min(row, last)) }, nil
}

// operand is [Expr.evaluate] for a part of a calculation. A column that is converted there gets a column of
// the worksheet, under its own name, so that the formula shows the converted value and not how it came about.
func (e *Expr) operand(t, groups *Table) (*data.Column, func(int) report.Formula, error) {
	cells, define, err := e.evaluate(t, groups)
	if err != nil || e.form != conversion || !e.Restates() || t.Rows == 0 {
		return cells, define, err
	}
	if _, unchanged := define(0).(report.Ref); unchanged && e.declaration.Heading == nil {
		return cells, define, nil
	}
	raw := t.Column(e.Reads()[0])
	s := t.Beside(cells.Named(raw.Name).Succeeding(raw), define)
	s.Heading, s.Prepared = e.declaration.Heading, true
	s.Rank--
	return cells, cellsOf(s), nil
}

// refusal names the values that do not fit, and their rows.
func (e *Expr) refusal(in *data.Column, outside []int) error {
	d := e.declaration
	var mend words.Text
	if d.Mend != nil {
		mend = d.Mend(in.At(outside[0]))
	}
	if e.fixed() {
		return valueDoesNotFit.Err(ShownCell(in.At(0)), d.Wants).Hint(mend)
	}
	problem := cellsDoNotFit.Err(e.subject(), words.Int(len(outside)), d.Wants, misfits(in, outside))
	return problem.Hint(words.Join("\n", mend, cellsDoNotFitFix))
}

// subject names what a declaration converts.
func (e *Expr) subject() words.Text {
	name, ok := e.args[0].Column()
	switch {
	case !ok:
		return words.Raw(e.args[0].Source())
	case strings.Contains(name, " "): // a form's whole question would run into the sentence
		return words.Quoted(name)
	}
	return words.Raw(name)
}

// ShownCell writes a cell as a message quotes it.
func ShownCell(d data.Datum) words.Text {
	if d.Kind == data.Label {
		return words.Quoted(d.Label)
	}
	return words.Raw(d.String())
}

// misfits lists the first few values among some rows, each with the first few rows that hold it.
func misfits(in *data.Column, rows []int) words.Text {
	const values, rowsEach = 5, 3
	members := data.Members(data.Groups(len(rows), in.Take(rows)))
	return words.Join("; ", words.First(values, len(members), func(i int) words.Text {
		own := data.At(rows, members[i])
		numbers := words.First(rowsEach, len(own), func(k int) words.Text { return words.Int(own[k] + 1) })
		return valueInRows.With(ShownCell(in.At(own[0])), words.Int(len(own)), words.All(numbers...))
	})...)
}

// lenient reports whether e is a declaration that makes missing what does not fit.
func (e *Expr) lenient() bool { return e.form == conversion && e.declaration.Lenient }

// outsiders counts the values of t that e, a lenient declaration, makes missing. It returns nil if there are none.
func (e *Expr) outsiders(t *Table) []words.Text {
	learned, err := e.Learn(t, nil)
	if err != nil || !t.hasAll(e.Reads()) || e.has(func(e *Expr) bool { return e.form == column && e.cells.Len() != t.Rows }) {
		return nil // it is going to be refused, or it reads the results of a summary
	}
	_, _, out, err := learned.converted(t, nil)
	if err != nil || len(out.Outside) == 0 {
		return nil
	}
	return []words.Text{madeMissing.With(e.subject(), words.Int(len(out.Outside)), e.declaration.Wants)}
}

// accepting returns the step that converts and checks a column which new rows bring
// under the name that s, a declaration, gave it.
func (s *Step) accepting(name string) *Step {
	d := s.Of.declaration
	x := &Expr{form: conversion, kind: d.Kind, dates: d.Dates, args: []*Expr{ColumnOf(&data.Column{Name: name})}, declaration: d}
	done := func(t *Table) bool {
		given, _, out, err := x.converted(t, nil)
		changes := func(row int) bool { return given.At(row).String() != out.Cells.At(row).String() }
		return err == nil && given.Kind == d.Kind && !slices.ContainsFunc(data.Sequence(t.Rows), changes)
	}
	return &Step{Verb: s.Verb, Makes: name, Reads: []string{name}, Apply: x.Eval, Done: done}
}

var (
	valueDoesNotFit = words.Say("{0} is not {1}", "{0} bukan {1}")
	cellsDoNotFit   = words.Say("{0} has {1} {1|value that is|values that are} not {2}: {3}", "{0} memuat {1} nilai yang bukan {2}: {3}")
	valueInRows     = words.Say("{0} in {1|row|rows} {2}", "{0} pada baris {2}")

	cellsDoNotFitFix = words.Say(`Correct the data, or add outside = "missing" to make such values missing.`,
		`Perbaiki datanya, atau tambahkan outside = "missing" agar nilai seperti itu dianggap kosong.`)
	madeMissing = words.Say("In {0}, {1} {1|value is|values are} not {2}, and {1|becomes|become} missing.",
		"Pada {0}, {1} nilai bukan {2} sehingga dianggap kosong.")
)
