package value

import (
	"cmp"
	"slices"

	"hitung/data"
	"hitung/data/compute"
	"hitung/data/work"
	"hitung/dsl/report"
	"hitung/dsl/syntax"
)

// A summary is what a statistic learned: a value and a formula for each group.
type summary struct {
	cells   *data.Column
	working func(group int) report.Formula
}

// Learn returns e with each statistic in it worked out on t, for each group of
// by or, if by is nil, for all rows.
func (e *Expr) Learn(t *Table, by *Grouping) (*Expr, error) {
	if !e.ReadsOtherRows() {
		return e, nil
	}
	learned := *e
	learned.args = make([]*Expr, len(e.args))
	var err error
	for i, arg := range e.args {
		learned.args[i], err = arg.Learn(t, by)
		if err != nil {
			return nil, err
		}
	}
	if e.form != statistic {
		return &learned, nil
	}
	of := make([]*report.Series, len(e.args))
	for i, arg := range learned.args {
		of[i], err = arg.series(t)
		if err != nil {
			return nil, err
		}
	}
	learned.by = by
	if e.window != nil {
		learned.window = e.window.learn(of, by)
	} else {
		learned.summary = summarize(e, t, of, by)
	}
	return &learned, nil
}

// series returns e's cells as a series of t's sheet.
func (e *Expr) series(t *Table) (*report.Series, error) {
	cells, define, err := e.Eval(t)
	if err != nil {
		return nil, err
	}
	if name, ok := e.Column(); ok {
		return t.Of(name), nil
	}
	calculated := t.Beside(cells.Named(e.Source()), define)
	calculated.Heading = calculation{syntax.Spoken(e.Source())}
	return calculated, nil
}

func summarize(e *Expr, t *Table, of []*report.Series, by *Grouping) *summary {
	statistic := report.Over{Stat: e.stat, Of: of, P: e.p}
	cells, result := resultsOf(statistic, t, by)
	s := &summary{cells: cells}
	s.working = func(g int) report.Formula {
		over := statistic
		over.Where, over.Result = by.Where(g), result(g)
		if len(of) == 0 {
			return over
		}
		return WriteOut(over, by.members()[g])
	}
	if by == nil {
		q := &report.Quantity{Name: e.symbol(), Is: s.working(0), Result: result(0)}
		s.working = func(int) report.Formula { return q }
	}
	return s
}

// resultsOf returns a statistic for each group, as a column and one by one.
func resultsOf(statistic report.Over, t *Table, by *Grouping) (*data.Column, func(group int) data.Datum) {
	of := statistic.Of
	areGroupsOfNumbers := by != nil && by.Count > 1 && len(of) > 0 && of[0].Column.Kind != data.Label
	var numbers []float64
	switch {
	case len(of) == 0 && by == nil:
		numbers = []float64{float64(t.Rows)}
	case len(of) == 0:
		numbers = Each(by.sizes(), func(rows int32) float64 { return float64(rows) })
	case areGroupsOfNumbers && by.Group != nil && (statistic.Stat == compute.Sum || statistic.Stat == compute.Mean):
		numbers = compute.SumsOfGroups(statistic.Stat, of[0].Column.Numbers, by.Group, by.sizes())
	case areGroupsOfNumbers && statistic.Stat != compute.Mode && statistic.Stat < compute.Quantile:
		numbers = compute.OfGroups(statistic.Stat, of[0].Column.Numbers, by.Members())
	default:
		members := by.members()
		results := work.Make[data.Datum](len(members))
		compute.InGroups(members, t.Rows, func(lo, hi int) {
			for g := lo; g < hi; g++ {
				results[g] = statistic.On(members[g])
			}
		})
		return data.Collect("", results...), func(group int) data.Datum { return results[group] }
	}
	cells := data.Numbers("", numbers)
	return cells, cells.At
}

func (e *Expr) symbol() report.Symbol { return report.Symbol{Base: syntax.Spoken(e.Source())} }

// spreadOverGroups gives each row of t the statistic that e learned for its group.
func (e *Expr) spreadOverGroups(t *Table) (*data.Column, func(int) report.Formula, error) {
	groups, err := e.by.of(t)
	if err != nil {
		return nil, nil, err
	}
	name := e.symbol()
	quantities := map[int]*report.Quantity{-1: report.Define(name, report.Missing())}
	return e.summary.cells.Take(groups), func(row int) report.Formula {
		g := groups[row]
		if quantities[g] == nil {
			quantities[g] = &report.Quantity{Name: name, Is: e.summary.working(g), Result: e.summary.cells.At(g)}
		}
		return quantities[g]
	}, nil
}

// MaxWrittenOut is the most values that paper lists in a statistic's working.
const MaxWrittenOut = 30

// WriteOut gives a statistic its working on paper: the values
// themselves if they are few, and otherwise their totals. rows are those that
// meet the statistic's conditions, or nil for all.
func WriteOut(over report.Over, rows []int) report.Formula {
	of := over.Of[0]
	switch {
	case over.Result.Missing:
		return over
	case over.Stat == compute.Quantile:
		return writeQuantile(over, compute.Sort(of.Column, rows))
	case over.Stat == compute.Correlation:
		return MomentsOf(over, rows).WriteOut(over)
	case rows == nil:
		rows = data.Sequence(of.Column.Len())
	}
	rows = slices.DeleteFunc(slices.Clone(rows), of.Column.IsMissing)
	if len(rows) == 0 {
		return over
	}
	total := func(stat compute.Stat) report.Over {
		return report.StatOf(stat, of, compute.Reduce(stat, of.Column, rows).Number, over.Where...)
	}
	var cells []report.Formula
	if len(rows) <= MaxWrittenOut {
		cells = Each(rows, cellsOf(of))
	}
	var paper report.Formula = over
	switch n := len(rows); {
	case over.Stat == compute.Mean && cells == nil:
		paper = report.Div(total(compute.Sum), total(compute.Count))
	case cells == nil:
	case over.Stat == compute.Sum:
		paper = report.Add(cells...)
	case over.Stat == compute.Mean:
		paper = report.Div(report.Add(cells...), report.Int(n))
	case over.Stat == compute.Min && of.Column.IsDate():
		paper = report.Do(compute.Earliest, cells...)
	case over.Stat == compute.Max && of.Column.IsDate():
		paper = report.Do(compute.Latest, cells...)
	case over.Stat == compute.Min:
		paper = report.Do(compute.RowMin, cells...)
	case over.Stat == compute.Max:
		paper = report.Do(compute.RowMax, cells...)
	case over.Stat == compute.Median && n%2 == 0:
		slices.SortFunc(cells, func(a, b report.Formula) int { return data.Order(a.Value().Number, b.Value().Number) })
		paper = report.Div(report.Add(cells[n/2-1], cells[n/2]), report.Int(2))
	case compute.SD <= over.Stat && over.Stat <= compute.PopulationVar:
		mean := total(compute.Mean)
		for i, cell := range cells {
			cells[i] = report.Square(report.Sub(cell, mean))
		}
		var divisor report.Formula = report.Int(n)
		if over.Stat == compute.SD || over.Stat == compute.Variance {
			divisor = report.Sub(divisor, report.Int(1))
		}
		paper = report.Div(report.Add(cells...), divisor)
		if over.Stat == compute.SD || over.Stat == compute.PopulationSD {
			paper = report.Do(compute.Sqrt, paper)
		}
	}
	return report.Twin{Paper: paper, Sheet: over}
}

// Statistics returns the statistics that e learned from all rows, innermost first.
func (e *Expr) Statistics() []*report.Quantity {
	all := slices.Concat(Each(e.args, (*Expr).Statistics)...)
	if e.summary != nil && e.by == nil {
		all = append(all, e.summary.working(0).(*report.Quantity))
	}
	return all
}

// Summarize makes a statistic of e down its column. With a nil e, Count counts
// rows; of a condition it counts the rows where it holds.
func Summarize(stat compute.Stat, e *Expr) (*Expr, error) {
	s := &Expr{form: statistic, stat: stat}
	var err error
	switch {
	case e == nil:
		return s, nil
	case stat == compute.Mode:
		s.kind, s.dates = e.kind, e.dates
	case (stat == compute.Min || stat == compute.Max) && e.looksDated():
		e, err = e.AsDate()
		s.kind, s.dates = data.Label, data.YMD
	case stat == compute.Count && e.kind == data.Logical:
		s.stat = compute.Sum
		fallthrough
	case stat != compute.Count:
		e, err = e.AsNumber()
	}
	s.args = []*Expr{e}
	return s, err
}

// Quantile makes the value that lies the share p of the way from the least of e to the greatest.
func Quantile(e *Expr, p float64) (*Expr, error) {
	s, err := Summarize(compute.Quantile, e)
	s.p = p
	return s, err
}

// Correlation makes Pearson's r of two columns.
func Correlation(x, y *Expr) (*Expr, error) {
	x, errX := x.AsNumber()
	y, errY := y.AsNumber()
	return &Expr{form: statistic, stat: compute.Correlation, args: []*Expr{x, y}}, cmp.Or(errX, errY)
}
