package value

import (
	"slices"
	"strconv"
	"strings"

	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/report"
	"hitung/dsl/words"
)

type form uint8

const (
	constant form = iota
	column
	operation
	statistic
	conversion
)

// An Expr is a checked calculation on the columns of a table. It is evaluated a
// column at a time, for that table or for any other with such columns.
type Expr struct {
	source  func() string
	form    form
	kind    data.Kind
	dates   data.DateOrder // as in a column
	cells   *data.Column   // of a constant, its value; of a column, what it held when named
	working report.Formula // of a constant
	basis   *Basis         // of a constant
	op      compute.Op
	stat    compute.Stat
	args    []*Expr
	p       float64   // of a quantile
	window  window    // of a statistic that gives each row a value of its own
	by      *Grouping // of a statistic, once learned; nil for all rows
	summary *summary  // of any other statistic, once learned

	declaration *Declaration // of a conversion
	ahead       *workedAhead // of a function across a row; see [Expr.Gaps]
}

// Constant makes an expression of a single value.
func Constant(s Scalar) *Expr {
	cells := data.Collect("", s.Datum)
	return &Expr{
		source: func() string { return inline(s, true).In(words.Style{Digits: words.MaxDigits}) },
		form:   constant, kind: s.Kind, dates: cells.Dates, cells: cells, working: report.Const{Datum: s.Datum}, basis: s.Basis,
	}
}

// ColumnOf makes an expression of a column.
func ColumnOf(c *data.Column) *Expr {
	return &Expr{source: func() string { return c.Name }, form: column, kind: c.Kind, dates: c.Dates, cells: c}
}

// Type implements Value.
func (e *Expr) Type() words.Text {
	if e.form == column {
		return theColumn.With(words.Raw(e.Source()))
	}
	return aCalculation
}

// Show implements Value. An expression never leaves the verb that it is written in.
func (e *Expr) Show() []report.Block { return Text(e.Source()).Show() }

// Kind returns the kind of the cells that e gives.
func (e *Expr) Kind() data.Kind { return e.kind }

// Column returns the name of the column that e is, if it is no more than that. e may be nil.
func (e *Expr) Column() (string, bool) {
	if e == nil || e.form != column {
		return "", false
	}
	return e.cells.Name, true
}

// Source returns the expression as it was typed, for messages and headings.
func (e *Expr) Source() string {
	if e.source == nil {
		return ""
	}
	return e.source()
}

// Typed returns e with the text that it was typed as.
func (e *Expr) Typed(source func() string) *Expr {
	typed := *e
	typed.source = source
	return &typed
}

// has reports whether e or any part of it passes the test.
func (e *Expr) has(test func(*Expr) bool) bool {
	return test(e) || slices.ContainsFunc(e.args, func(arg *Expr) bool { return arg.has(test) })
}

// Reads lists the columns that e reads.
func (e *Expr) Reads() []string {
	var names []string
	seen := map[string]bool{}
	e.has(func(e *Expr) bool {
		if name, ok := e.Column(); ok && !seen[name] {
			names, seen[name] = append(names, name), true
		}
		return false
	})
	return names
}

// Learns reports whether e holds a statistic of a column, such as mean(x).
func (e *Expr) Learns() bool {
	return e.has(func(e *Expr) bool { return e.form == statistic && (e.window == nil || e.window.order() == AnyOrder) })
}

// fixed reports whether e depends on no table.
func (e *Expr) fixed() bool {
	return !e.has(func(e *Expr) bool { return e.form == column || e.form == statistic })
}

// Single returns e's value if it depends on no table.
func (e *Expr) Single() (Scalar, bool) {
	if !e.fixed() {
		return Scalar{}, false
	}
	cells, define, _ := e.evaluate(nil, nil)
	return Scalar{Datum: cells.At(0), Working: define(0), Basis: e.Basis()}, true
}

// blank reports whether e is nil, or a column without a value: either suits any kind.
func (e *Expr) blank() bool { return e.cells != nil && e.cells.Blank() }

// Negation returns x if e is -x.
func (e *Expr) Negation() (*Expr, bool) {
	if e.form == operation && e.op == compute.Neg {
		return e.args[0], true
	}
	return nil, false
}

// AsNumber returns e as numbers, counting a condition as 1 or 0.
func (e *Expr) AsNumber() (*Expr, error) {
	switch {
	case e.kind == data.Number || e.blank():
		return e, nil
	case e.kind == data.Logical:
		return &Expr{source: e.source, form: operation, op: compute.If, args: []*Expr{e, Constant(Int(1)), Constant(Int(0))}}, nil
	case e.IsDate():
		return nil, datesNotNumbers(e.Source())
	case e.form == column:
		return nil, NotNumbers(e.cells)
	}
	return nil, words.TextNotNumber.Err(words.Raw(e.Source()))
}

// NotNumbers is the error for a column of labels where numbers are needed.
func NotNumbers(c *data.Column) *words.Problem {
	if ColumnOf(c).looksDated() {
		if reading := data.ReadDates(c.Labels); !c.IsDate() && reading.Verdict != data.ClearDates {
			return Undatable(c.Name, reading)
		}
		return datesNotNumbers(c.Name)
	}
	example := notANumber(c)
	return labelsNotNumbers.Err(words.Raw(c.Name), words.Quoted(example)).
		Hint(labelsNotNumbersFix.With(words.Raw("recode(..., {" + strconv.Quote(example) + ": 1, ...})")))
}

// notANumber returns a label that keeps c from holding numbers.
func notANumber(c *data.Column) string {
	if len(c.Labels) == 0 {
		return ""
	}
	return c.Labels[max(0, slices.IndexFunc(c.Labels, func(label string) bool { return !Numeric(strings.Replace(label, ",", ".", 1)) }))]
}

// Numeric reports whether a label is a number written out.
func Numeric(label string) bool {
	x, err := strconv.ParseFloat(label, 64)
	return err == nil && x-x == 0
}

// AsCondition returns e as true or false. A column of the labels true and false will do.
func (e *Expr) AsCondition() (*Expr, error) {
	if e.kind == data.Logical || e.blank() {
		return e, nil
	}
	if e.form == column && e.kind == data.Label &&
		!slices.ContainsFunc(e.cells.Labels, func(s string) bool { return data.Fold(s) != "true" && data.Fold(s) != "false" }) {
		return Operate(compute.Eq, e, Constant(Flag(true)))
	}
	example := e.Source() + " > 0"
	if e.form == column && e.kind == data.Label {
		example = e.Source() + " == " + strconv.Quote(e.cells.Labels[0])
	}
	problem := notACondition.Err(words.Raw(e.Source()))
	if e.form != constant {
		problem.Hint(words.ForExample.With(words.Raw(example)))
	}
	return nil, problem
}

// Operate applies op to expressions, after checking their kinds.
func Operate(op compute.Op, args ...*Expr) (*Expr, error) {
	if op.OnText() {
		return operateOnText(op, args)
	}
	if e, err := operateOnDates(op, args); e != nil || err != nil {
		return e, err
	}
	e := &Expr{form: operation, op: op, args: slices.Clone(args)}
	var err error
	each := func(as func(*Expr) (*Expr, error), args []*Expr) {
		for i := 0; i < len(args) && err == nil; i++ {
			args[i], err = as(args[i])
		}
	}
	switch op {
	case compute.Eq, compute.Ne, compute.In:
		e.kind = data.Logical
		for i := 1; i < len(args) && err == nil; i++ {
			e.args[0], e.args[i], err = equatable(op, e.args[0], e.args[i])
		}
	case compute.Lt, compute.Le, compute.Gt, compute.Ge:
		if args[0].order() != nil || args[1].order() != nil {
			return compareCategories(op, args[0], args[1])
		}
		e.kind = data.Logical
		each((*Expr).AsNumber, e.args)
	case compute.And, compute.Or, compute.Not:
		e.kind = data.Logical
		each((*Expr).AsCondition, e.args)
	case compute.IsMissing:
		e.kind = data.Logical
	case compute.If, compute.Coalesce:
		each((*Expr).AsCondition, e.args[:len(args)-2])
		switch branches := e.args[len(args)-2:]; {
		case branches[0].kind == data.Label || branches[1].kind == data.Label:
			e.kind = data.Label
		case branches[0].blank():
			e.kind = branches[1].kind
		case branches[1].blank() || branches[0].kind == branches[1].kind:
			e.kind = branches[0].kind
		default:
			each((*Expr).AsNumber, branches)
		}
	case compute.Lower, compute.Upper, compute.Trim, compute.Replace, compute.AsLabel:
		e.kind = data.Label
	default:
		each((*Expr).AsNumber, e.args)
	}
	if err != nil {
		return nil, err
	}
	switch first := e.args[0]; {
	case op == compute.Neg && first.form == constant:
		return Constant(Scalar{Datum: compute.One(op, first.cells.At(0)), Basis: first.basis}), nil
	case op == compute.Replace && first.fixed():
		// It is carried out now, as it can fail and [Expr.Single] cannot.
		cells, _, err := e.evaluate(nil, nil)
		if err != nil {
			return nil, err
		}
		return Constant(Scalar{Datum: cells.At(0)}), nil
	case first.form == operation && first.op == op && slices.Contains(chained, op):
		e.args = slices.Concat(first.args, e.args[1:])
	}
	return e, nil
}

// chained are the operators whose run, a + b + c, is kept as one operation.
var chained = []compute.Op{compute.Add, compute.Sub, compute.Mul, compute.And, compute.Or}

// equatable checks that a and b can be equal, reading a number typed in quotes as a number.
func equatable(op compute.Op, a, b *Expr) (*Expr, *Expr, error) {
	isNil := func(e *Expr) bool { return e.form == constant && e.blank() }
	if op != compute.In && (a.form != constant && isNil(b) || isNil(a) && b.form != constant) {
		if isNil(a) {
			a = b
		}
		return nil, nil, comparedWithNil.Err().Hint(words.WriteInstead.With(words.Raw("is_missing(" + a.Source() + ")")))
	}
	label, number := &a, b
	if b.kind == data.Label {
		label, number = &b, a
	}
	switch l := *label; {
	case l.kind != data.Label || number.kind != data.Number || l.blank() || number.blank():
	case l.form == constant && Numeric(l.cells.Labels[0]):
		x, _ := strconv.ParseFloat(l.cells.Labels[0], 64)
		*label = Constant(Number(x))
	case l.form == constant, l.form == column && !slices.ContainsFunc(l.cells.Labels, Numeric):
		return nil, nil, neverEqual.Err(words.Raw(number.Source()), words.Raw(l.Source()))
	}
	return a, b, nil
}

// maxStrangers is how many labels that never occur are named.
const maxStrangers = 5

// Strangers says which labels that e compares a column with never occur in it.
func (e *Expr) Strangers() []words.Text {
	var notes []words.Text
	e.has(func(e *Expr) bool {
		if e.form != operation || e.op != compute.Eq && e.op != compute.Ne && e.op != compute.In || e.args[0].form != column {
			return false
		}
		c := e.args[0].cells
		sought := &data.Column{Kind: data.Label, Declared: c.Declared}
		for _, arg := range e.args[1:] {
			if arg.form == constant && c.Kind == data.Label && arg.kind == data.Label && !arg.blank() {
				sought.Labels = append(sought.Labels, arg.cells.Labels[0])
			}
		}
		for i, code := range sought.CodesIn(c) {
			if code == data.NoLabel && len(notes) < maxStrangers {
				notes = append(notes, strangerNote(noSuchLabel, c, sought.Labels[i]))
			}
		}
		return false
	})
	return notes
}

// strangerNote says that c lacks a label, and offers the nearest that it has.
func strangerNote(lacks words.Phrase, c *data.Column, label string) words.Text {
	return words.Join(" ", lacks.With(words.Raw(c.Name), words.Quoted(label)), words.Suggest(label, c.Labels))
}

var (
	theColumn           = words.Say("the column {0}", "kolom {0}")
	aCalculation        = words.Say("a calculation on columns", "perhitungan atas kolom")
	labelsNotNumbers    = words.Say("{0} holds labels, such as {1}, but numbers are needed", "{0} berisi label, misalnya {1}, padahal yang diperlukan angka")
	labelsNotNumbersFix = words.Say("Give each label a number first: {0}", "Beri angka untuk tiap label terlebih dahulu: {0}")
	notACondition       = words.Say("{0} is not a condition that is true or false", "{0} bukan syarat yang bernilai benar atau salah")
	comparedWithNil     = words.Say("a missing value equals nothing, not even nil", "nilai kosong tidak sama dengan apa pun, termasuk nil")
	neverEqual          = words.Say("{0} is a number and {1} is text, so they can never be equal", "{0} berupa angka sedangkan {1} berupa teks, sehingga tidak mungkin sama")
	noSuchLabel         = words.Say("No row has {1} in {0}.", "Tidak ada baris dengan nilai {1} pada {0}.")
)
