package regression

import (
	"hitung/algorithms/linear"
	"hitung/algorithms/regression"
	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// An analysis is the least squares of one variable on a sheet's predictors, as formulas.
type analysis struct {
	*sheet
	y        *variable
	solution *regression.Solution

	own    product   // of y with itself
	with   []product // of each predictor with y
	stages []vector  // of those, through the elimination

	estimates                   []estimate // the constant first
	constantFactor              *report.Quantity
	regression, residual, total source

	r, r2, adjusted, standardError *report.Quantity
	criticalT                      *report.Quantity

	// Only the model's own analysis has these.
	predicted, residuals, changes  *working.RowColumn
	squares, changed, durbinWatson *report.Quantity
}

// An estimate is one line of the coefficient table. The constant has no beta, tolerance or VIF.
type estimate struct {
	linear.Term
	b, se, beta, t, p, tolerance, vif *report.Quantity
}

// A source is one line of an ANOVA table. What it lacks is nil.
type source struct {
	name                       words.Text
	ss, df, ms, f, p, critical *report.Quantity
}

func root(x report.Formula) report.Formula    { return report.Do(compute.Sqrt, x) }
func negated(x report.Formula) report.Formula { return report.Do(compute.Neg, x) }

func subscripted(base, sub words.Text) report.Symbol { return report.Symbol{Base: base, Sub: sub} }

// tailF is the chance of an F above f, and criticalF the F above which the chance is the level.
func tailF(f, df1, df2 report.Formula) report.Formula {
	return report.Fixed(regression.TailF(f.Value().Number, df1.Value().Number, df2.Value().Number))
}

func criticalF(level float64, df1, df2 report.Formula) report.Formula {
	return report.Fixed(regression.CriticalF(level, df1.Value().Number, df2.Value().Number))
}

func criticalT(level float64, df report.Formula) report.Formula {
	return looked(report.Do(compute.CriticalT, report.Num(level), df))
}

// looked marks a formula whose value is looked up in a table on paper.
func looked(f report.Formula) report.Formula {
	return report.Twin{Paper: report.Const{Datum: f.Value()}, Sheet: f}
}

func newSource(name, sub words.Text, ss *report.Quantity, df report.Formula) source {
	s := source{name: name, ss: ss, df: report.Define(subscripted(dfHeading, sub), df)}
	s.ms = report.Define(subscripted(meanSquare, sub), report.Div(ss, s.df))
	return s
}

// test sets a source against that of the error.
func (s *source) test(against source, level float64) {
	s.f = report.Define(subscripted(words.Raw("F"), computed), report.Div(s.ms, against.ms))
	s.p = report.Define(report.Name("Sig"), tailF(s.f, s.df, against.df))
	s.critical = report.Define(subscripted(words.Raw("F"), critical), criticalF(level, s.df, against.df))
}

func (s *source) significant() report.Formula { return report.Do(compute.Gt, s.f, s.critical) }

func (m *fitted) analyse() *analysis {
	s := m.newSheet()
	a := s.regress(s.y, m.Solution)
	a.writeResiduals()
	return a
}

func (s *sheet) regress(y *variable, solution *regression.Solution) *analysis {
	a := &analysis{sheet: s, y: y, solution: solution, own: s.product(y, y, solution.Total)}
	for j, x := range s.x {
		a.with = append(a.with, s.product(x, y, solution.Products[j]))
	}
	a.estimate()
	a.divide()
	a.test()
	return a
}

// estimate writes the coefficients.
func (a *analysis) estimate() {
	a.estimates = value.Each(a.Terms, func(t linear.Term) estimate { return estimate{Term: t} })
	constant := []report.Formula{a.y.mean}
	for j, is := range a.slopes() {
		a.estimates[j+1].b = derive(a.symbol("b", j), is, a.solution.B[j+1])
		constant = append(constant, report.Mul(a.estimates[j+1].b, a.x[j].mean))
	}
	is := report.Do(compute.Sub, constant...)
	if len(a.x) == 1 && !a.centred {
		is = report.Div(report.Sub(a.y.sum, report.Mul(a.estimates[1].b, a.x[0].sum)), a.n)
	}
	a.estimates[0].b = derive(report.Name("a"), is, a.solution.B[0])
}

// divide writes the sums of squares and what follows from them.
func (a *analysis) divide() {
	var shares []report.Formula
	for j, p := range a.with {
		shares = append(shares, report.Mul(a.estimates[j+1].b, p.spread))
	}
	one := report.Int(1)
	total := report.Define(subscripted(sumOfSquares, ofTotal), a.own.spread)
	explained := derive(subscripted(sumOfSquares, ofRegression), report.Add(shares...), a.solution.Explained)
	unexplained := derive(subscripted(sumOfSquares, ofResidual), report.Sub(total, explained), a.solution.Unexplained)
	a.regression = newSource(words.Raw("Regression"), ofRegression, explained, a.k)
	a.residual = newSource(words.Raw("Residual"), ofResidual, unexplained, report.Do(compute.Sub, a.n, a.k, one))
	a.total = source{name: words.Raw("Total"), ss: total, df: report.Define(subscripted(dfHeading, ofTotal), report.Sub(a.n, one))}
	a.regression.test(a.residual, a.level)

	a.r2 = report.Define(report.Name("R²"), report.Div(explained, total))
	a.r = report.Define(report.Name("R"), root(a.r2))
	shrunk := report.Div(report.Mul(report.Sub(one, a.r2), a.total.df.Is), a.residual.df.Is)
	a.adjusted = report.Define(report.Name("Adjusted R²"), report.Sub(one, shrunk))
	a.standardError = report.Define(subscripted(words.Raw("s"), words.Raw("e")), root(a.residual.ms))
}

// test writes the rest of the coefficient table.
func (a *analysis) test() {
	a.constantFactor = a.leverage()
	a.criticalT = report.Define(subscripted(words.Raw("t"), critical), criticalT(a.level, a.residual.df))
	for i := range a.estimates {
		e, j := &a.estimates[i], i-1
		variance, index := report.Mul(a.residual.ms, a.constantFactor), func(base string) report.Symbol { return a.symbol(base, j) }
		if i == 0 {
			index = func(base string) report.Symbol { return subscripted(words.Raw(base), words.Raw("a")) }
		} else {
			variance = a.timesDiagonal(a.residual.ms, j)
			e.beta = report.Define(index("Beta"), report.Mul(e.b, root(report.Div(a.spread(j, j), a.own.spread))))
			e.vif = derive(index("VIF"), a.timesDiagonal(a.spread(j, j), j), max(1, a.Spread[j][j]*a.Inverse[j][j]))
			e.tolerance = report.Define(index("Tolerance"), report.Div(report.Int(1), e.vif))
		}
		factor := a.Leverage
		if i > 0 {
			factor = a.Inverse[j][j]
		}
		se := report.Mul(a.standardError, root(report.Num(factor))).Value().Number
		e.se = derive(index("SE"), root(variance), se)
		e.t = report.Define(index("t"), report.Div(e.b, e.se))
		e.p = report.Define(index("Sig"), tailF(report.Square(e.t), report.Int(1), a.residual.df))
	}
}

func (a *analysis) significant(e estimate) report.Formula {
	return report.Do(compute.Gt, report.Do(compute.Abs, e.t), a.criticalT)
}

func holds(condition report.Formula) bool { return condition.Value() == data.Truth(true) }

// line writes a + Σ b x, given the number that a row has for each predictor.
func (a *analysis) line(x func(j int) report.Formula) report.Formula {
	terms := []report.Formula{a.estimates[0].b}
	for j, e := range a.estimates[1:] {
		terms = append(terms, report.Mul(e.b, x(j)))
	}
	return report.Add(terms...)
}

func (a *analysis) writeResiduals() {
	e := a.solution.Residuals
	a.predicted = a.column(words.Raw("Ŷ"),
		func(row int) float64 { return data.Net(a.solution.Y[row]-e[row], e[row]) },
		func(row int) report.Formula { return a.line(func(j int) report.Formula { return a.x[j].At(row) }) })
	a.residuals = a.column(words.Raw("e"),
		func(row int) float64 { return e[row] },
		func(row int) report.Formula { return report.Sub(a.y.At(row), a.predicted.At(row)) })
	a.changes = a.column(words.Raw("Δe"),
		func(row int) float64 { return data.Net(e[row]-e[max(0, row-1)], e[row]) },
		func(row int) report.Formula {
			if row == 0 {
				return report.Int(0)
			}
			return report.Sub(a.residuals.At(row), a.residuals.At(row-1))
		})
	a.squares = derive(report.Name("Σe²"), a.sum(a.Unexplained, a.residuals, a.residuals), a.Unexplained)
	a.changed = report.Define(report.Name("Σ(Δe)²"), a.sum(a.Changes(), a.changes, a.changes))
	a.durbinWatson = report.Define(report.Name("d"), report.Div(a.changed, a.squares))
}

const (
	ofRegression = words.Raw("reg")
	ofResidual   = words.Raw("res")
	ofTotal      = words.Raw("tot")
)

var (
	sumOfSquares = words.Say("SS", "JK")
	meanSquare   = words.Say("MS", "RJK")
	computed     = words.Say("computed", "hitung")
	critical     = words.Say("critical", "tabel")
)
