package value

import (
	"math"
	"slices"

	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/report"
	"hitung/dsl/words"
)

// Eval returns e's cell for each row of t, and each cell's formula. Statistics
// keep the values that [Expr.Learn] gave them.
func (e *Expr) Eval(t *Table) (*data.Column, func(row int) report.Formula, error) {
	if e.terms() > mostTerms(t) {
		return nil, nil, tooManyTerms(mostTerms(t), t)
	}
	return e.spread(t, nil)
}

// Cells carries e out on t, with the statistics of t.
func (e *Expr) Cells(t *Table) (*data.Column, error) {
	learned, err := e.Learn(t, nil)
	if err != nil {
		return nil, err
	}
	cells, _, err := learned.Eval(t)
	return cells, err
}

// mostTerms bounds the terms × rows of one calculation on t, as that cannot be interrupted.
func mostTerms(t *Table) int { return 1_000_000_000 / max(t.Rows, 1) }

// terms counts the operands and operations that each row goes through.
func (e *Expr) terms() int {
	if e.form != operation && e.form != conversion {
		return 1
	}
	if e.op == compute.In {
		return e.args[0].terms() + 1
	}
	n := 1
	for _, arg := range e.args {
		n += arg.terms()
	}
	return n
}

func tooManyTerms(most int, t *Table) error {
	return limitCalculation.Err(words.Int(most), words.Int(t.Rows)).Hint(limitCalculationFix)
}

// EvalGroups is Eval with a cell for each group. A column may stand outside a
// statistic only if groups, the summary so far, has it.
func (e *Expr) EvalGroups(groups *Table) (*data.Column, func(group int) report.Formula, error) {
	return e.spread(groups, groups)
}

// spread is evaluate with a cell for each row, even of a single value.
func (e *Expr) spread(t, groups *Table) (*data.Column, func(int) report.Formula, error) {
	cells, define, err := e.evaluate(t, groups)
	if err != nil {
		return nil, nil, err
	}
	return compute.Spread(cells, t.Rows), define, nil
}

func (e *Expr) evaluate(t, groups *Table) (*data.Column, func(int) report.Formula, error) {
	s := e.summary
	switch {
	case e.form == constant:
		return e.cells, func(int) report.Formula { return e.working }, nil
	case e.form == column:
		return e.read(t, groups != nil)
	case e.form == conversion:
		return e.convert(t, groups)
	case e.window != nil:
		return e.evaluateWindow(t, groups != nil)
	case e.form == statistic && e.by == nil:
		return s.cells, func(int) report.Formula { return s.working(0) }, nil
	case e.form == statistic && groups != nil:
		return s.cells, s.working, nil
	case e.form == statistic:
		return e.spreadOverGroups(t)
	}
	args, defines := make([]*data.Column, 0, len(e.args)), make([]func(int) report.Formula, len(e.args))
	held := 0 // cells that were calculated only for this operation
	for i, arg := range e.args {
		cells, define, err := arg.operand(t, groups)
		if err != nil {
			return nil, nil, err
		}
		args, defines[i] = append(args, cells), define
		if arg.form != column {
			held += cells.Len()
		}
		switch {
		case held > heldInChain && len(args) > 2 && i+1 < len(e.args) && slices.Contains(chained, e.op):
			args, held = []*data.Column{compute.Apply(e.op, args...)}, 0
		case held > data.MaxCells && len(args) > 2:
			return nil, nil, tooManyTerms(i, t)
		}
	}
	if err := affordable(e.op, args); err != nil {
		return nil, nil, err
	}
	return e.apply(args), func(row int) report.Formula {
		return written(e.op, Each(defines, func(define func(int) report.Formula) report.Formula { return define(row) }))
	}, nil
}

// heldInChain is how many calculated cells a long sum keeps before it adds them up.
const heldInChain = 1 << 22

// written returns an operation as paper has it: a mean as its sum over the count used.
func written(op compute.Op, operands []report.Formula) report.Formula {
	whole := report.Do(op, operands...)
	if op == compute.MonthsBetween || op == compute.YearsBetween {
		return countedOut(op, operands[0], operands[1])
	}
	if op != compute.RowMean {
		return whole
	}
	known := slices.DeleteFunc(slices.Clone(operands), func(f report.Formula) bool { return f.Value().Missing })
	if len(known) == 0 {
		return whole
	}
	return report.Twin{Paper: report.Div(report.Add(known...), report.Int(len(known))), Sheet: whole}
}

// read returns the column that e names, from a table that may not be the one it was written for.
func (e *Expr) read(t *Table, grouped bool) (*data.Column, func(int) report.Formula, error) {
	name := e.cells.Name
	s := t.Of(name)
	switch {
	case s == nil && grouped:
		example := "mean(" + e.Source() + ")"
		if e.kind == data.Label {
			example = "mode(" + e.Source() + ")"
		}
		return nil, nil, notSummarized.Err(words.Raw(name)).Hint(words.ForExample.With(words.Raw(example)))
	case s == nil:
		return nil, nil, words.NoColumn.Err(words.Raw(name))
	case s.Column.Kind == data.Label && e.kind != data.Label && !s.Column.Blank():
		return nil, nil, NotNumbers(s.Column)
	case e.IsDate() && !s.Column.IsDate():
		return e.readNewDates(s)
	case e.kind == data.Label:
		return s.Column.AsLabels(), cellsOf(s), nil
	}
	return s.Column, cellsOf(s), nil
}

// partial are the operations that have no result for some numbers.
var partial = []compute.Op{
	compute.Div, compute.Mod, compute.Pow, compute.Sqrt, compute.Ln, compute.Log2, compute.Log10, compute.Exp, compute.Mul,
}

// Undefined counts the cells of result, e's value, that are missing although
// nothing that went into them was: a division by zero, or the like.
func (e *Expr) Undefined(result *data.Column) int {
	if !e.has(func(e *Expr) bool { return e.form == operation && slices.Contains(partial, e.op) }) ||
		e.has(func(e *Expr) bool { return e.form == constant && e.blank() || e.lenient() }) || e.Order() == ByPrecedent {
		return 0
	}
	count := 0
	for row, x := range result.Numbers {
		if math.IsNaN(x) && !e.has(func(e *Expr) bool { return e.form == column && e.cells.IsMissing(row) }) {
			count++
		}
	}
	return count
}

var (
	limitCalculation    = words.Say("this calculation is past the limit of {0} terms on a table of {1} rows", "perhitungan ini melebihi batas {0} suku pada tabel dengan {1} baris")
	limitCalculationFix = words.Say("Work it out in parts, each as a column of its own.", "Hitung per bagian, masing-masing sebagai kolom tersendiri.")
	notSummarized       = words.Say("{0} has a value in every row, but a summary needs one for the whole group", "{0} memiliki nilai di tiap baris, padahal ringkasan memerlukan satu nilai untuk tiap kelompok")
)
