package bayes

import (
	"math"

	"hitung/algorithms/bayes"
	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// quantities sets a model's numbers in formulas over its training data. It
// returns the same quantity each time, so a workbook works each out in one cell.
// Features, labels and classes are numbered as in the model. It is for one goroutine.
type quantities struct {
	fitted
	made    working.QuantityCache[quantityKey]
	snapped map[int]*report.Series
}

type quantityKey struct {
	kind                  string
	feature, value, class int
	laplace               float64
}

// allClasses stands for a class where all are taken together.
const allClasses = -1

// quantities starts a set of the model's quantities.
func (b fitted) quantities() *quantities {
	return &quantities{b, working.QuantityCache[quantityKey]{}, map[int]*report.Series{}}
}

func probabilityOf(of words.Text) report.Symbol     { return report.Symbol{Base: words.Raw("P"), Of: of} }
func givenClass(event, class words.Text) words.Text { return words.Join(" | ", event, class) }

// conditionalName is P(feature j = value | class).
func (q *quantities) conditionalName(j int, value words.Text, class int) report.Symbol {
	return probabilityOf(givenClass(words.Join(" = ", q.feature(j), value), q.class(class)))
}

func (q *quantities) inClass(class int) report.Condition {
	if class == allClasses {
		return q.TargetSeries.Known()
	}
	return q.TargetSeries.Is(data.Text(q.Target.Labels[class]))
}

func (q *quantities) classCount(class int) report.Over {
	return report.CountOf(float64(q.Classes[class]), q.inClass(class))
}

// known counts the cases of a class that have a value of feature j.
func (q *quantities) known(j, class int) report.Over {
	return report.CountOf(float64(q.Attributes[j].Known[class]), q.FeatureSeries[j].Known(), q.inClass(class))
}

// count counts the cases of a class that have a label. If cell is not nil, a workbook reads the label from it.
func (q *quantities) count(j, v, class int, cell report.Formula) report.Over {
	has := q.FeatureSeries[j].Is(data.Text(q.Features[j].Labels[v]))
	if cell != nil {
		has.To = cell
	}
	return report.CountOf(float64(q.Attributes[j].Count(v, class)), has, q.inClass(class))
}

// prior is P(class).
func (q *quantities) prior(class int) *report.Quantity {
	return q.made.Once(quantityKey{kind: "prior", class: class}, func() *report.Quantity {
		is := report.Fraction{Top: q.classCount(class), Bottom: report.CountOf(float64(q.Cases), q.inClass(allClasses))}
		if q.Weka {
			is = report.Fraction{Top: report.Add(is.Top, report.Int(1)), Bottom: report.Add(is.Bottom, report.Int(len(q.Classes)))}
		}
		return report.Derive(probabilityOf(q.class(class)), is, q.Prior(class))
	})
}

// conditional is P(label v of feature j | class) with the given Laplace correction.
func (q *quantities) conditional(j, v, class int, laplace float64) *report.Quantity {
	return q.made.Once(quantityKey{"conditional", j, v, class, laplace}, func() *report.Quantity {
		name := q.conditionalName(j, words.Raw(q.Features[j].Labels[v]), class)
		return report.Derive(name, q.ratio(j, v, class, laplace, nil), q.Attributes[j].Conditional(v, class, laplace))
	})
}

func (q *quantities) ratio(j, v, class int, laplace float64, cell report.Formula) report.Fraction {
	return corrected(q.count(j, v, class, cell), q.known(j, class), q.Attributes[j].Values, laplace)
}

// corrected is count over known, with the Laplace correction for so many different values.
func corrected(count, known report.Formula, different int, laplace float64) report.Fraction {
	values := report.Int(different)
	switch {
	case laplace == 1:
		return report.Fraction{Top: report.Add(count, report.Int(1)), Bottom: report.Add(known, values)}
	case laplace > 0:
		alpha := report.Num(laplace)
		return report.Fraction{Top: report.Add(count, alpha), Bottom: report.Add(known, report.Mul(alpha, values))}
	case known.Value().Number == 0:
		return report.Fraction{Top: report.Int(1), Bottom: values}
	}
	return report.Fraction{Top: count, Bottom: known}
}

func (q *quantities) statName(letter string, j, class int) report.Symbol {
	if class == allClasses {
		return report.Symbol{Base: words.Raw(letter), Of: q.feature(j)}
	}
	return report.Symbol{Base: words.Raw(letter), Of: givenClass(q.feature(j), q.class(class))}
}

// numbers is the series that feature j's means and deviations are taken of: in Weka, its rounded values.
func (q *quantities) numbers(j int) *report.Series {
	own := q.FeatureSeries[j]
	if !q.Weka {
		return own
	}
	if q.snapped[j] == nil {
		cells := value.Each(own.Column.Numbers, q.Attributes[j].Snap)
		h := q.precision(j)
		define := func(row int) report.Formula { return snap(own.At(row), h, cells[row]) }
		q.snapped[j] = q.Table.Beside(data.Numbers(own.Column.Name+" rounded", cells), define)
		q.snapped[j].Heading = roundedColumn.With(own.Title())
	}
	return q.snapped[j]
}

// snap rounds x to a multiple of h. A spreadsheet rounds halves upward and
// Weka to the even multiple; where they part, the formula is the result itself.
func snap(x, h report.Formula, result float64) report.Formula {
	f := report.Mul(report.Do(compute.Round, report.Div(x, h), report.Int(0)), h)
	if data.Equal(f.Value().Number, result) {
		return f
	}
	return report.Fixed(result)
}

// precision is the step to which Weka rounds feature j.
func (q *quantities) precision(j int) *report.Quantity {
	return q.made.Once(quantityKey{kind: "precision", feature: j}, func() *report.Quantity {
		a, s, classed := &q.Attributes[j], q.FeatureSeries[j], q.inClass(allClasses)
		var is report.Formula = report.Num(a.Precision)
		if a.Distinct > 1 {
			span := report.Sub(report.StatOf(compute.Max, s, a.Max, classed), report.StatOf(compute.Min, s, a.Min, classed))
			is = report.Div(span, report.Sub(report.Twin{Paper: report.Int(a.Distinct)}, report.Int(1)))
		}
		return report.Derive(q.statName("h", j, allClasses), is, a.Precision)
	})
}

// writtenTerms is the most values that a mean or a deviation lists.
const writtenTerms = 15

// sample returns the cells of feature j in a class, or nil if they are too many to list.
func (q *quantities) sample(j, class int) []report.Formula {
	if class == allClasses || q.Attributes[j].Known[class] > writtenTerms {
		return nil
	}
	rows := value.Which(q.Target.Len(), func(row int) bool { return int(q.Target.Codes[row]) == class && !q.Features[j].IsMissing(row) })
	return value.Each(rows, func(row int) report.Formula { return q.numbers(j).At(row) })
}

func (q *quantities) measured(j, class int) (n bayes.Normal, count int) {
	a := &q.Attributes[j]
	if class != allClasses {
		return a.Measured[class], a.Known[class]
	}
	for _, known := range a.Known {
		count += known
	}
	return a.Overall, count
}

// mean is the mean of numeric feature j in a class, as measured.
func (q *quantities) mean(j, class int) *report.Quantity {
	return q.made.Once(quantityKey{kind: "mean", feature: j, class: class}, func() *report.Quantity {
		n, count := q.measured(j, class)
		if count == 0 {
			return report.Define(q.statName("μ", j, class), report.Num(n.Mean))
		}
		var sum report.Formula = report.Num(n.Mean * float64(count))
		if cells := q.sample(j, class); cells != nil {
			sum = report.Add(cells...)
		}
		live := report.StatOf(compute.Mean, q.numbers(j), n.Mean, q.inClass(class))
		return report.Derive(q.statName("μ", j, class), report.Twin{Paper: report.Div(sum, report.Int(count)), Sheet: live}, n.Mean)
	})
}

// deviation is the standard deviation of numeric feature j in a class, as measured.
func (q *quantities) deviation(j, class int) *report.Quantity {
	return q.made.Once(quantityKey{kind: "deviation", feature: j, class: class}, func() *report.Quantity {
		n, count := q.measured(j, class)
		stat, divisor := compute.SD, report.Sub(report.Int(count), report.Int(1))
		if q.Weka {
			stat, divisor = compute.PopulationSD, report.Int(count)
		}
		if divisor.Value().Number < 1 {
			return report.Define(q.statName("σ", j, class), report.Num(n.SD))
		}
		var scatter report.Formula = report.Num(n.SD * n.SD * divisor.Value().Number)
		if cells := q.sample(j, class); cells != nil {
			for i, cell := range cells {
				cells[i] = report.Square(report.Sub(cell, q.mean(j, class)))
			}
			scatter = report.Add(cells...)
		}
		paper, live := report.Do(compute.Sqrt, report.Div(scatter, divisor)), report.StatOf(stat, q.numbers(j), n.SD, q.inClass(class))
		return report.Derive(q.statName("σ", j, class), report.Twin{Paper: paper, Sheet: live}, n.SD)
	})
}

// usedMean is the mean in the likelihood of feature j in a class.
func (q *quantities) usedMean(j, class int) *report.Quantity {
	if a := &q.Attributes[j]; !q.Weka && a.Used != nil && a.Known[class] == 0 {
		return q.mean(j, allClasses)
	}
	return q.mean(j, class)
}

// usedDeviation is the deviation in the likelihood of feature j in a class: the
// one measured, or what stands in for it.
func (q *quantities) usedDeviation(j, class int) *report.Quantity {
	a := &q.Attributes[j]
	if a.Used == nil || a.Used[class].SD == a.Measured[class].SD {
		return q.deviation(j, class)
	}
	return q.made.Once(quantityKey{kind: "stand-in", feature: j, class: class}, func() *report.Quantity {
		var is report.Formula
		switch {
		case q.Weka:
			is = report.Div(q.precision(j), report.Int(bayes.PrecisionParts))
		case a.Known[class] < 2:
			is = q.deviation(j, allClasses)
		default:
			is = report.Div(q.deviation(j, a.Narrowest), report.Int(bayes.Narrowing))
		}
		return report.Derive(q.statName("σ", j, class), is, a.Used[class].SD)
	})
}

// gauss returns the two parts of the normal density e^(-fall) / spread.
func gauss(x, mean, sd report.Formula) (spread, fall report.Formula) {
	two, pi := report.Int(2), report.Define(report.Name("π"), report.Num(math.Pi))
	return report.Mul(sd, report.Do(compute.Sqrt, report.Mul(two, pi))),
		report.Div(report.Square(report.Sub(x, mean)), report.Mul(two, report.Square(sd)))
}

func density(x, mean, sd report.Formula) report.Formula {
	spread, fall := gauss(x, mean, sd)
	return report.Mul(report.Div(report.Int(1), spread), report.Do(compute.Exp, report.Do(compute.Neg, fall)))
}

func interval(x, mean, sd, h report.Formula) report.Formula {
	half := report.Div(h, report.Int(2))
	below := func(edge report.Formula) report.Formula { return report.Do(compute.NormalCDF, edge, mean, sd) }
	return report.Sub(below(report.Add(x, half)), below(report.Sub(x, half)))
}

// cancelling is the probability below which an interval above the mean is a difference of two numbers too near 1 for a spreadsheet.
const cancelling = 1e-5

// farInterval is [interval] far above the mean, where a spreadsheet makes 0 of what is left of 1 - 1. It takes the
// two tails instead, and rounds each as it is rounded on being taken from 1, so that the factor is Weka's to the last bit.
func farInterval(x, mean, sd, h report.Formula) report.Formula {
	const bits = 53 // of a float64
	steps, half := report.Do(compute.Pow, report.Int(2), report.Int(bits)), report.Div(h, report.Int(2))
	tail := func(edge report.Formula) report.Formula {
		return report.Do(compute.Round, report.Mul(report.Do(compute.NormalCDF, mean, edge, sd), steps), report.Int(0))
	}
	return report.Div(report.Sub(tail(report.Sub(x, half)), tail(report.Add(x, half))), steps)
}

// numberFactor is the factor that the number x gives for feature j in a class. The feature must be one that is used.
func (q *quantities) numberFactor(j, class int, x report.Formula) *report.Quantity {
	a, mean, sd, number := &q.Attributes[j], q.usedMean(j, class), q.usedDeviation(j, class), x.Value().Number
	result := a.Likelihood(number, class)
	var is report.Formula = report.Twin{Paper: density(x, mean, sd), Sheet: report.Do(compute.NormalDensity, x, mean, sd)}
	if q.Weka {
		h := q.precision(j)
		snapped, least := snap(x, h, a.Snap(number)), report.Num(bayes.LeastFactor)
		paper, live := interval(report.Num(a.Snap(number)), mean, sd, h), interval(snapped, mean, sd, h)
		if result < cancelling && a.Snap(number) > mean.Result.Number {
			live = farInterval(snapped, mean, sd, h)
		}
		if result == bayes.LeastFactor {
			paper = report.Do(compute.RowMax, paper, least)
		}
		is = report.Twin{Paper: paper, Sheet: report.Do(compute.RowMax, live, least)}
	}
	return report.Derive(q.conditionalName(j, words.Num(number), class), is, result)
}

var roundedColumn = words.Say("{0}, rounded", "{0} (dibulatkan)")
