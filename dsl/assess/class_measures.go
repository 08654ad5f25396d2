package assess

import (
	"hitung/algorithms/evaluation"
	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// A classCard is the scorecard of predicted classes. Each of its measures rests on the
// cells of the matrix, and each cell counts rows of the predictions.
type classCard struct {
	*Evaluation
	evaluation.Tally
	matrix   [][]int
	rankings []evaluation.Ranking

	// Each quantity is made once, so that a workbook works it out in one cell.
	made    working.QuantityCache[measureKey]
	classes map[int]*classMeasures
}

type measureKey struct {
	kind string
	a, b int
}

func (m *classCard) labels() []string           { return m.actual.Column.Labels }
func (m *classCard) class(class int) words.Text { return words.Raw(m.labels()[class]) }

// counted names the number of rows that have a class in the given role.
func (m *classCard) counted(role words.Text, class int) report.Symbol {
	return report.Symbol{Base: words.Raw("n"), Of: words.Join(" = ", role, m.class(class))}
}

func (m *classCard) is(s *report.Series, class int) report.Condition {
	return s.Is(data.Text(m.labels()[class]))
}

func (m *classCard) count(actual, predicted int) report.Over {
	return report.CountOf(float64(m.matrix[actual][predicted]), m.is(m.actual, actual), m.is(m.predicted, predicted))
}

func (m *classCard) cell(actual, predicted int) *report.Quantity {
	return m.made.Once(measureKey{"cell", actual, predicted}, func() *report.Quantity { return unnamed(m.count(actual, predicted)) })
}

// across and down give the cells of a class's row, and of its column.
func (m *classCard) across(class int) term {
	return func(c int) report.Formula { return m.cell(class, c) }
}
func (m *classCard) down(class int) term {
	return func(c int) report.Formula { return m.cell(c, class) }
}

type term func(class int) report.Formula

// sum adds a term for each class but the one left out. Past the classes that are
// shown, it is the formula given for the whole.
func (m *classCard) sum(without int, term term, whole report.Formula) report.Formula {
	if len(m.matrix) > shownClasses {
		return whole
	}
	classes := value.Which(len(m.matrix), func(class int) bool { return class != without })
	return report.Add(value.Each(classes, term)...)
}

func (m *classCard) rowTotal(class int) *report.Quantity {
	return m.made.Once(measureKey{kind: "row", a: class}, func() *report.Quantity {
		n := float64(m.Cases[class])
		return report.Derive(m.counted(actualHeading, class), m.sum(-1, m.across(class), report.CountOf(n, m.is(m.actual, class))), n)
	})
}

func (m *classCard) columnTotal(class int) *report.Quantity {
	return m.made.Once(measureKey{kind: "column", a: class}, func() *report.Quantity {
		n := float64(m.Answers[class])
		count := report.CountOf(n, m.actual.Known(), m.is(m.predicted, class))
		return report.Derive(m.counted(words.Predicted, class), m.sum(-1, m.down(class), count), n)
	})
}

func (m *classCard) total() *report.Quantity {
	return m.made.Once(measureKey{kind: "total"}, func() *report.Quantity {
		n := float64(m.Scored())
		row := func(c int) report.Formula { return m.rowTotal(c) }
		return report.Derive(report.Name("n"), m.sum(-1, row, report.CountOf(n, m.actual.Known())), n)
	})
}

func (m *classCard) accuracy() *report.Quantity {
	return m.made.Once(measureKey{kind: "accuracy"}, func() *report.Quantity {
		correct, _ := m.counts(m.whole(), nil)
		diagonal := m.sum(-1, func(c int) report.Formula { return m.cell(c, c) }, correct)
		return working.Share(report.Symbol{Base: accuracyName}, report.Div(diagonal, m.total()), m.Accuracy())
	})
}

func (m *classCard) baseline() *report.Quantity {
	return m.made.Once(measureKey{kind: "baseline"}, func() *report.Quantity {
		return working.Share(report.Symbol{Base: baselineName}, report.Div(m.rowTotal(m.Majority()), m.total()), m.Baseline())
	})
}

func (m *classCard) chance() *report.Quantity {
	return m.made.Once(measureKey{kind: "chance"}, func() *report.Quantity {
		n := float64(m.Scored())
		product := func(c int) report.Formula { return report.Mul(m.rowTotal(c), m.columnTotal(c)) }
		is := report.Div(m.sum(-1, product, report.Fixed(m.Chance()*n*n)), report.Square(m.total()))
		return report.Derive(report.Symbol{Base: words.Raw("p"), Sub: words.Raw("e")}, is, m.Chance())
	})
}

// asNumber shows a percentage as a plain number.
func asNumber(q *report.Quantity) *report.Quantity { return report.Define(q.Name, q) }

// unnamed gives a formula a cell of its own in a workbook.
func unnamed(is report.Formula) *report.Quantity { return report.Define(report.Symbol{}, is) }

func (m *classCard) kappa() *report.Quantity {
	return m.made.Once(measureKey{kind: "kappa"}, func() *report.Quantity {
		is := report.Div(report.Sub(asNumber(m.accuracy()), m.chance()), report.Sub(report.Int(1), m.chance()))
		if m.Chance() == 1 {
			is = report.Int(1)
		}
		return report.Derive(report.Symbol{Base: kappaName}, is, m.Kappa())
	})
}

// The measures of a class, in the order in which they are shown.
const (
	measurePrecision = iota
	measureRecall
	measureSpecificity
	measureF1
	measureROC
)

var measureNames = [...]words.Text{precisionName, recallName, specificityName, words.Raw("F1"), rocName}
var measureFields = [...]string{"precision", "recall", "specificity", "f1", "roc_area"}

// classMeasures are those of one class against all others.
type classMeasures struct {
	tp, fn, fp, tn *report.Quantity
	measures       [len(measureNames)]*report.Quantity
}

func (m *classCard) ofClass(class int) *classMeasures {
	if c := m.classes[class]; c != nil {
		return c
	}
	o, r, hits := m.Of(class), m.rankings[class], m.cell(class, class)
	c := &classMeasures{
		tp: report.Derive(report.Name("TP"), hits, float64(o.TP)),
		fn: report.Derive(report.Name("FN"), m.sum(class, m.across(class), report.Sub(m.rowTotal(class), hits)), float64(o.FN)),
		fp: report.Derive(report.Name("FP"), m.sum(class, m.down(class), report.Sub(m.columnTotal(class), hits)), float64(o.FP)),
	}
	c.tn = report.Derive(report.Name("TN"), report.Sub(report.Sub(report.Sub(m.total(), c.tp), c.fn), c.fp), float64(o.TN))
	if len(m.matrix) == 2 {
		c.tn.Is = m.cell(1-class, 1-class)
	}
	name := func(measure int) report.Symbol { return report.Symbol{Base: measureNames[measure]} }
	two := report.Int(2)
	// An edit to a workbook's data may leave the class unpredicted, or never predicted rightly.
	ifPredicted := func(paper, sheet report.Formula) report.Formula {
		never := report.Do(compute.Eq, m.columnTotal(class), report.Int(0))
		return report.Twin{Paper: paper, Sheet: report.If(never, report.Missing(), sheet)}
	}
	right := report.Div(c.tp, report.Add(c.tp, c.fp))
	precision := working.Share(name(measurePrecision), ifPredicted(right, right), o.Precision())
	recall := working.Share(name(measureRecall), report.Div(c.tp, report.Add(c.tp, c.fn)), o.Recall())
	p, s := asNumber(precision), asNumber(recall)
	f1 := report.Div(report.Mul(two, p, s), report.Add(p, s))
	counted := report.Div(report.Mul(two, c.tp), report.Add(report.Mul(two, c.tp), c.fp, c.fn))
	if o.F1() == 0 {
		f1 = counted
	}
	if !recall.Result.Missing {
		f1 = ifPredicted(f1, counted)
	}
	pairs := report.Mul(unnamed(report.Add(c.tp, c.fn)), unnamed(report.Add(c.fp, c.tn)))
	c.measures = [...]*report.Quantity{
		precision, recall,
		working.Share(name(measureSpecificity), report.Div(c.tn, report.Add(c.tn, c.fp)), o.Specificity()),
		working.Share(name(measureF1), f1, o.F1()),
		report.Derive(name(measureROC), m.area(class, pairs), r.Area()),
	}
	m.classes[class] = c
	return c
}

// overall is a measure of the positive class or, without one, its mean over the classes.
func (m *classCard) overall(measure int) *report.Quantity {
	if m.positive >= 0 {
		return m.ofClass(m.positive).measures[measure]
	}
	return m.mean(measure, measure == measureROC)
}

// mean averages a measure over the classes that occur among the rows, equally or by their numbers of rows.
func (m *classCard) mean(measure int, weighted bool) *report.Quantity {
	key := measureKey{kind: "mean", a: measure}
	if weighted {
		key.kind = "weighted"
	}
	return m.made.Once(key, func() *report.Quantity {
		var terms []report.Formula
		for class, cases := range m.Cases {
			q := m.ofClass(class).measures[measure]
			if cases > 0 && weighted {
				terms = append(terms, report.Mul(m.rowTotal(class), q))
			} else if cases > 0 {
				terms = append(terms, q)
			}
		}
		name, divisor := words.Mean, report.Formula(report.Int(len(terms)))
		if weighted {
			name, divisor = weightedMean, m.total()
		}
		q := report.Define(report.Symbol{Base: name, Of: measureNames[measure]}, report.Div(report.Add(terms...), divisor))
		q.Percent = measure != measureROC
		if len(terms) > shownClasses {
			q.Is = report.FixedCell(q.Result)
		}
		return q
	})
}

var (
	weightedMean    = words.Say("Weighted mean", "Rata-rata tertimbang")
	precisionName   = words.Say("Precision", "Presisi")
	recallName      = words.Say("Recall", "Recall")
	specificityName = words.Say("Specificity", "Spesifisitas")
	kappaName       = words.Say("Kappa", "Kappa")
	rocName         = words.Say("ROC area", "Luas ROC")
)
