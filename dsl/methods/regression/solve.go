package regression

import (
	"slices"
	"strconv"

	"hitung/data"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// A vector is one column of a matrix.
type vector = []*report.Quantity

// An elimination is Gauss and Jordan's method on the matrix of the normal equations.
type elimination struct {
	columns [][]vector // by column, then by how many steps have been taken
}

func (s *sheet) eliminate() *elimination {
	e := &elimination{}
	for j, own := range s.among {
		// The steps from its own on only make a column that of the unit matrix.
		stages := e.carry("S"+strconv.Itoa(j+1), value.Each(own, func(p product) *report.Quantity { return p.spread }), 0)
		e.columns = append(e.columns, append(stages, slices.Repeat([]vector{unit(len(own), j)}, len(own)-j)...))
	}
	return e
}

func unit(size, one int) vector {
	return value.Each(data.Sequence(size), func(i int) *report.Quantity {
		return report.Define(report.Symbol{}, report.Num(data.Truth(i == one).Number))
	})
}

// carry takes a column through the steps known so far, from one on. It returns the column before the first and after each.
func (e *elimination) carry(name string, column vector, from int) []vector {
	stages := []vector{column}
	for step := from; step < len(e.columns); step++ {
		pivots, next := e.columns[step][step], make(vector, len(column))
		entry := func(i int, is report.Formula) *report.Quantity {
			return report.Define(report.Symbol{Base: words.Raw(name), Sub: words.Int(i + 1), Of: stepNumber.With(words.Int(step + 1))}, is)
		}
		next[step] = entry(step, report.Div(column[step], pivots[step]))
		for i := range next {
			if i != step {
				next[i] = entry(i, report.Sub(column[i], report.Mul(pivots[i], next[step])))
			}
		}
		column, stages = next, append(stages, next)
	}
	return stages
}

// invert writes C, the inverse of the matrix of the predictors' deviation sums.
func (s *sheet) invert() {
	k := len(s.x)
	switch {
	case k == 2:
		divisor := report.Sub(report.Mul(s.spread(0, 0), s.spread(1, 1)), report.Square(bracketed(s.spread(0, 1))))
		s.divisor = report.Define(report.Name("det"), divisor)
	case k > 2 && s.writtenOut():
		s.solver = s.eliminate()
	}
	s.inverse = make([]vector, k)
	for j := range k {
		s.inverse[j] = make(vector, k)
		var last vector
		if s.solver != nil {
			last = s.solver.carry("C"+strconv.Itoa(j+1), unit(k, j), j)[k-j]
		}
		for i := range k {
			name, result := report.Symbol{Base: words.Raw("C"), Sub: words.Join("", words.Int(i+1), words.Int(j+1))}, s.Inverse[j][i]
			if k >= 10 {
				name.Sub = words.Series(words.Int(i+1), words.Int(j+1))
			}
			switch {
			case k == 1:
				s.inverse[j][i] = derive(name, report.Div(report.Int(1), s.spread(0, 0)), result)
			case k == 2 && i == j:
				s.inverse[j][i] = derive(name, report.Div(s.spread(1-j, 1-j), s.divisor), result)
			case k == 2:
				s.inverse[j][i] = derive(name, report.Div(negated(s.spread(0, 1)), s.divisor), result)
			case last != nil:
				s.inverse[j][i] = derive(name, last[i].Is, result)
			case i == j:
				s.inverse[j][i] = report.Define(name, report.Fixed(result))
			}
		}
	}
}

func (s *sheet) spread(i, j int) *report.Quantity { return s.among[i][j].spread }

// timesDiagonal writes x × C(j, j). For one or two predictors it does so from the sums, since C is tiny and so loses its digits on paper.
func (s *sheet) timesDiagonal(x report.Formula, j int) report.Formula {
	switch len(s.x) {
	case 1:
		return report.Div(x, s.spread(0, 0))
	case 2:
		return report.Div(report.Mul(x, s.spread(1-j, 1-j)), s.divisor)
	}
	return report.Mul(x, s.inverse[j][j])
}

// slopes writes the coefficient of each predictor.
func (a *analysis) slopes() (slopes []report.Formula) {
	with := value.Each(a.with, func(p product) *report.Quantity { return p.spread })
	if a.solver != nil {
		a.stages = a.solver.carry("s", with, 0)
	}
	for j, x := range a.x {
		b := report.Fixed(a.solution.B[j+1])
		switch {
		case len(a.x) == 1 && a.centred:
			b = report.Div(with[0], a.spread(0, 0))
		case len(a.x) == 1:
			b = report.Div(
				report.Sub(report.Mul(a.n, a.with[0].raw), report.Mul(x.sum, a.y.sum)),
				report.Sub(report.Mul(a.n, a.among[0][0].raw), report.Square(bracketed(x.sum))))
		case len(a.x) == 2:
			b = report.Div(report.Sub(report.Mul(a.spread(1-j, 1-j), with[j]), report.Mul(a.spread(0, 1), with[1-j])), a.divisor)
		case a.solver != nil:
			b = a.stages[len(a.x)][j].Is
		}
		slopes = append(slopes, b)
	}
	return slopes
}

// leverage writes 1/n + Σ Σ X̄ X̄ C, by which the residual variance is multiplied to give that of the constant.
func (s *sheet) leverage() *report.Quantity {
	name, terms := report.Symbol{Base: words.Raw("C"), Sub: words.Raw("00")}, []report.Formula{report.Div(report.Int(1), s.n)}
	switch {
	case len(s.x) == 1:
		terms = append(terms, s.timesDiagonal(report.Square(s.x[0].mean), 0))
	case len(s.x) == 2:
		u, v := s.x[0].mean, s.x[1].mean
		squares := report.Add(report.Mul(report.Square(u), s.spread(1, 1)), report.Mul(report.Square(v), s.spread(0, 0)))
		terms = append(terms, report.Div(report.Sub(squares, report.Mul(report.Int(2), u, v, s.spread(0, 1))), s.divisor))
	case s.writtenOut():
		for i, x := range s.x {
			row := value.Each(data.Sequence(len(s.x)), func(j int) report.Formula { return report.Mul(s.inverse[j][i], s.x[j].mean) })
			terms = append(terms, report.Mul(x.mean, report.Define(s.symbol("(CX̄)", i), report.Add(row...))))
		}
	default:
		terms = []report.Formula{report.Fixed(s.Leverage)}
	}
	return derive(name, report.Add(terms...), s.Leverage)
}

var stepNumber = words.Say("step {0}", "langkah {0}")
