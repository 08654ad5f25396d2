package value

import (
	"cmp"
	"math"

	"hitung/data"
	"hitung/data/compute"
	"hitung/data/work"
	"hitung/dsl/report"
	"hitung/dsl/words"
)

// A window gives each row a value of its own that depends on the other rows of its group.
type window interface {
	// learn returns the window for the groups of by, which may be nil, given its operand on the same table.
	learn(of []*report.Series, by *Grouping) window
	// cells returns the value and the formula of each row, given its operand and its group, which may be -1.
	cells(e *Expr, of *report.Series, groups []int) (*data.Column, func(row int) report.Formula)
	order() Order
}

// An Order is how a calculation depends on where a row stands in its table.
type Order uint8

// The orders. Each depends on more than the one before.
const (
	AnyOrder    Order = iota
	ByPosition        // on the row's number
	ByPrecedent       // on the cells of the rows before it
)

// Order returns how e depends on the order of the rows.
func (e *Expr) Order() Order {
	order := AnyOrder
	if e.window != nil {
		order = e.window.order()
	}
	for _, arg := range e.args {
		order = max(order, arg.Order())
	}
	return order
}

// ReadsOtherRows reports whether e holds a statistic, or depends on the order of the rows.
func (e *Expr) ReadsOtherRows() bool { return e.has(func(e *Expr) bool { return e.form == statistic }) }

// RowNumber makes the number of each row in its group, counted from 1.
func RowNumber() *Expr { return &Expr{form: statistic, window: numbering{}} }

// Lag makes the cell of e that stands n rows earlier in its group.
func Lag(e *Expr, n int) *Expr {
	return &Expr{form: statistic, kind: e.kind, dates: e.dates, window: lagging{n}, args: []*Expr{e}}
}

// RunningTotal makes the sum of e in the rows of a group so far.
func RunningTotal(e *Expr) (*Expr, error) {
	e, err := e.AsNumber()
	return &Expr{form: statistic, window: totalling{}, args: []*Expr{e}}, err
}

// Rank makes the place of each cell of e in its group. Equal cells share the mean of their places.
func Rank(e *Expr, descending bool) (*Expr, error) {
	e, err := e.ordinal()
	return &Expr{form: statistic, window: ranking{descending: descending}, args: []*Expr{e}}, err
}

// ordinal returns numbers that rise as e does, which may be dates or a category.
func (e *Expr) ordinal() (*Expr, error) {
	switch {
	case e.IsDate():
		days, err := Operate(compute.Sub, e, Constant(Scalar{Datum: data.Date(data.DayZero.AddDate(1, 0, 0))}))
		if err != nil {
			return nil, err
		}
		return days.Typed(e.source), nil
	case e.order() != nil:
		return e.position().Typed(e.source), nil
	}
	return e.AsNumber()
}

// evaluateWindow carries out a window that has been learned.
func (e *Expr) evaluateWindow(t *Table, summarizing bool) (*data.Column, func(int) report.Formula, error) {
	if summarizing {
		return nil, nil, notSummarized.Err(words.Raw(e.Source())).Hint(windowInDerive.With(words.Raw(e.Source())))
	}
	groups, err := e.by.of(t)
	if err != nil {
		return nil, nil, err
	}
	var of *report.Series
	if len(e.args) > 0 {
		of, err = e.args[0].series(t)
		if err != nil {
			return nil, nil, err
		}
	}
	cells, define := e.window.cells(e, of, groups)
	return cells, define, nil
}

// named gives a formula a name on paper. A workbook spells it out in place.
func named(name words.Text, is report.Formula) report.Formula {
	return report.Twin{Paper: report.Define(report.Symbol{Base: name}, is), Sheet: is}
}

// mostScannedRows is the longest column of which a workbook goes through a whole range for every row.
const mostScannedRows = 10_000

// scanning returns a statistic that each row has for itself, or its value if a spreadsheet would take too long over them.
func scanning(over report.Over) report.Formula {
	if over.Sheet().Rows > mostScannedRows {
		return report.FixedCell(over.Result)
	}
	return over
}

// groupsIn returns one more than the highest of some rows' groups.
func groupsIn(groups []int) (count int) {
	for _, group := range groups {
		count = max(count, group+1)
	}
	return count
}

type numbering struct{}

func (n numbering) learn([]*report.Series, *Grouping) window { return n }

func (numbering) order() Order { return ByPosition }

func (numbering) cells(e *Expr, _ *report.Series, groups []int) (*data.Column, func(int) report.Formula) {
	numbers, counts := work.Make[float64](len(groups)), make([]float64, groupsIn(groups)+1)
	for row, group := range groups {
		counts[group+1]++
		numbers[row] = counts[group+1]
	}
	return data.Numbers("", numbers), func(row int) report.Formula { return named(words.Raw(e.Source()), report.Num(numbers[row])) }
}

// previous returns, for each row, the one of its group that stands n earlier, or -1.
func previous(groups []int, n int) []int {
	earlier, seen := work.Make[int](len(groups)), work.Make[[]int](groupsIn(groups)+1)
	for row, group := range groups {
		rows := seen[group+1]
		earlier[row] = -1
		if len(rows) >= n {
			earlier[row] = rows[len(rows)-n]
		}
		seen[group+1] = append(rows, row)
	}
	return earlier
}

type lagging struct{ n int }

func (l lagging) learn([]*report.Series, *Grouping) window { return l }

func (lagging) order() Order { return ByPrecedent }

func (l lagging) cells(e *Expr, of *report.Series, groups []int) (*data.Column, func(int) report.Formula) {
	earlier := carry(of, previous(groups, l.n))
	return earlier.Column, func(row int) report.Formula { return named(words.Raw(e.Source()), earlier.Define(row)) }
}

type totalling struct{}

func (t totalling) learn([]*report.Series, *Grouping) window { return t }

func (totalling) order() Order { return ByPrecedent }

func (totalling) cells(e *Expr, of *report.Series, groups []int) (*data.Column, func(int) report.Formula) {
	totals, before := work.Filled(len(groups), math.NaN()), work.Make[float64](len(groups))
	sums := make([]compute.Running, groupsIn(groups)+1)
	for row, x := range of.Column.Numbers {
		sum := &sums[groups[row]+1]
		before[row] = sum.Total()
		if !math.IsNaN(x) {
			sum.Add(x)
			totals[row] = sum.Total()
		}
	}
	return data.Numbers("", totals), func(row int) report.Formula {
		var sofar report.Formula = report.Int(0)
		if row > 0 && groups[row] >= 0 {
			over := report.StatOf(compute.Sum, of, before[row], e.by.Where(groups[row])...)
			over.Rows.To = row
			sofar = scanning(over)
		}
		return report.Add(named(totalSoFar, sofar), of.At(row))
	}
}

// A ranking places any value among those that it learned: one that is not among them falls halfway between two ranks.
type ranking struct {
	descending bool
	among      *report.Series
	sorted     []compute.Sorted // for each group
}

func (r ranking) learn(of []*report.Series, by *Grouping) window {
	r.among = of[0]
	members := by.members()
	r.sorted = make([]compute.Sorted, len(members))
	compute.InGroups(members, r.among.Column.Len(), func(lo, hi int) {
		for g := lo; g < hi; g++ {
			r.sorted[g] = compute.Sort(r.among.Column, members[g])
		}
	})
	return r
}

func (ranking) order() Order { return AnyOrder }

// counts returns how many of a group's values come before x, and how many equal it.
func (r ranking) counts(group int, x float64) (ahead, same float64) {
	below, equal := r.sorted[group].Around(x)
	if r.descending {
		return float64(len(r.sorted[group]) - below - equal), float64(equal)
	}
	return float64(below), float64(equal)
}

func (r ranking) cells(e *Expr, of *report.Series, groups []int) (*data.Column, func(int) report.Formula) {
	const rowsPerTask = 1 << 12
	ranks := work.Filled(len(groups), math.NaN())
	work.Pass(len(of.Column.Numbers), rowsPerTask, func(lo, hi int) {
		for row := lo; row < hi; row++ {
			if x := of.Column.Numbers[row]; !math.IsNaN(x) && groups[row] >= 0 {
				ahead, same := r.counts(groups[row], x)
				ranks[row] = ahead + (same+1)/2
			}
		}
	})
	precedes, aheadName := compute.Lt, countLower
	if r.descending {
		precedes, aheadName = compute.Gt, countHigher
	}
	return data.Numbers("", ranks), func(row int) report.Formula {
		var ahead, same report.Formula = report.Missing(), report.Missing()
		if !math.IsNaN(ranks[row]) {
			count := func(n float64, is compute.Op) report.Formula {
				compared := report.Condition{Series: r.among, Is: is, To: of.At(row)}
				return scanning(report.CountOf(n, append(e.by.Where(groups[row]), compared)...))
			}
			before, equal := r.counts(groups[row], of.Column.Numbers[row])
			ahead, same = count(before, precedes), count(equal, compute.Eq)
		}
		return report.Add(named(aheadName, ahead), report.Div(report.Add(named(countEqual, same), report.Int(1)), report.Int(2)))
	}
}

// on returns m's step for some rows of its table. One that depends on the order of the
// rows cannot be carried out again on some of them, and gives them the cells that they had.
func (m Made) on(rows []int) *Step {
	if m.Order == AnyOrder {
		return m.Step
	}
	step := *m.Step
	step.Relearn, step.Rule = nil, nil
	step.Apply = func(*Table) (*data.Column, func(int) report.Formula, error) {
		carried := carry(m.After, rows)
		return carried.Column, carried.Define, nil
	}
	return &step
}

// cautionOrder records what a step that depends on the order of the rows takes from test rows. It is not learned again.
func (t *Table) cautionOrder(step *Step) {
	switch {
	case step.Order == AnyOrder:
	case step.Relearn != nil || step.Reads != nil && t.Learned():
		t.SawAllRows(orderedSawAll.With(words.Raw(step.Makes)))
	case step.Order == ByPrecedent:
		t.lookback = cmp.Or(t.lookback, precedentsSawAll.With(words.Raw(step.Makes)))
	}
}

var (
	orderedSawAll = words.Say("{0} depends on the order of the rows, so it keeps what was learned from all of them, test rows too, and the score may be too good. Calculate it before any step that learns from the rows.",
		"{0} bergantung pada urutan baris, sehingga tetap memakai hasil dari semua baris, termasuk data uji, dan hasil evaluasi dapat terlalu tinggi. Hitung kolom ini sebelum langkah yang belajar dari data.")
	precedentsSawAll = words.Say("{0} takes values from earlier rows, test rows too, so the score may be too good. To test on the last rows only, use split(shuffle = false).",
		"{0} mengambil nilai dari baris sebelumnya, termasuk data uji, sehingga hasil evaluasi dapat terlalu tinggi. Agar hanya baris terakhir yang diuji, gunakan split(shuffle = false).")

	totalSoFar     = words.Say("total so far", "jumlah sebelumnya")
	countLower     = words.Say("count of lower values", "banyak nilai lebih kecil")
	countHigher    = words.Say("count of higher values", "banyak nilai lebih besar")
	countEqual     = words.Say("count of equal values", "banyak nilai yang sama")
	windowInDerive = words.Say("Make it a column: derive(name = {0})", "Jadikan kolom: derive(nama = {0})")
)
