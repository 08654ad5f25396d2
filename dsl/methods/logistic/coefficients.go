package logistic

import (
	"cmp"
	"math"
	"slices"

	"hitung/algorithms/linear"
	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/methods/coding"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// An estimate is one line of the coefficient table.
type estimate struct {
	linear.Term
	logit                int
	b, se, wald, p, odds *report.Quantity
}

// symbol names something that each coefficient has, such as b₁. With several logits, the class follows in brackets.
func (m *fitted) symbol(base string, i int) report.Symbol {
	s := m.ofClass(base, i/len(m.Terms))
	s.Sub = words.Int(i % len(m.Terms))
	return s
}

// ofClass names something that each logit has.
func (m *fitted) ofClass(base string, logit int) report.Symbol {
	if m.binary() {
		return report.Name(base)
	}
	return report.Symbol{Base: words.Raw(base), Of: words.Raw(m.class(logit + 1))}
}

func (m *fitted) estimate() []estimate {
	all := make([]estimate, len(m.B))
	for i, b := range m.B {
		e, se := estimate{Term: m.Terms[i%len(m.Terms)], logit: i / len(m.Terms)}, math.NaN()
		if m.SE != nil {
			se = m.SE[i]
		}
		e.b, e.se = report.Define(m.symbol("b", i), report.Fixed(b)), report.Define(m.symbol("SE", i), report.Fixed(se))
		e.wald = report.Define(m.symbol("Wald", i), report.Square(report.Div(e.b, e.se)))
		tail := report.Do(compute.NormalCDF, report.Do(compute.Neg, report.Do(compute.Sqrt, e.wald)), report.Int(0), report.Int(1))
		e.p = report.Define(m.symbol("Sig", i), report.Mul(report.Int(2), tail))
		e.odds = report.Define(m.symbol("OR", i), report.Do(compute.Exp, e.b))
		all[i] = e
	}
	return all
}

func (m *fitted) finalB() []*report.Quantity {
	return value.Each(m.estimates(), func(e estimate) *report.Quantity { return e.b })
}

// coefficients is the field, with the constant first.
func (m *fitted) coefficients() *value.Table {
	r := &working.Results{}
	for _, e := range m.estimates() {
		cells := []working.ResultCell{
			working.Result("class", words.Class, false, report.Text(m.class(e.logit+1))),
			working.Result("term", coding.Heading, false, report.Text(m.names.Name(e.Term))),
			working.Result("b", bHeading, false, e.b), working.Result("se", seHeading, false, e.se),
			working.Result("wald", waldHeading, false, e.wald), working.Result("p", sigHeading, false, e.p),
			working.Result("exp_b", oddsHeading, false, e.odds),
		}
		if m.binary() {
			cells = cells[1:]
		}
		r.Put(cells...)
	}
	return r.Table(coefficientsCaption)
}

// listedTerms is the most terms of a logit that a table shows, beside the constant.
const listedTerms = 40

// listed returns the lines to show in SPSS's order, with the constant last. Of many terms it keeps the largest coefficients.
func (m *fitted) listed() (lines []estimate) {
	for own := range slices.Chunk(m.estimates(), len(m.Terms)) {
		terms := slices.Clone(own[1:])
		if len(terms) > listedTerms {
			size := func(e estimate) float64 { return math.Abs(e.b.Result.Number) }
			slices.SortStableFunc(terms, func(a, b estimate) int { return cmp.Compare(size(b), size(a)) })
		}
		lines = append(append(lines, terms[:min(len(terms), listedTerms)]...), own[0])
	}
	return lines
}

func (m *fitted) coefficientTable() *report.Table {
	t := &report.Table{Caption: coefficientsCaption, Header: []words.Text{coding.Heading, bHeading, oddsHeading}, Recap: true}
	if m.SE != nil {
		t.Header = []words.Text{coding.Heading, bHeading, seHeading, waldHeading, dfHeading, sigHeading, oddsHeading}
	}
	if !m.binary() {
		t.Header, t.Stub = slices.Insert(t.Header, 0, words.Text(words.Class)), 1
	}
	for _, e := range m.listed() {
		row := []report.Cell{report.Words(m.names.Title(e.Term)), report.Worth(e.b), report.Worth(e.odds)}
		if m.SE != nil {
			row = slices.Insert(row, 2, report.Worth(e.se), report.Worth(e.wald), report.Worth(report.Int(1)), report.Worth(e.p))
		}
		if !m.binary() {
			row = slices.Insert(row, 0, report.Label(m.class(e.logit+1)))
		}
		t.Add(row...)
	}
	if terms := len(m.Terms) - 1; terms > listedTerms {
		t.Footer = largestListed.With(words.Int(listedTerms), words.Int(terms))
	} else {
		t.Footer = m.names.References(m.Design)
	}
	return t
}

// goodness is how well the model fits its training rows.
type goodness struct {
	null, deviance, chiSquare, df, p, coxSnell, nagelkerke *report.Quantity
}

func (m *fitted) measureFit() (g goodness) {
	n := report.Int(m.Rows)
	var terms []report.Formula
	for class, rows := range m.Counts {
		count := report.CountOf(float64(rows), m.training.TargetSeries.Is(data.Text(m.class(class))))
		terms = append(terms, report.Mul(count, report.Do(compute.Ln, report.Fraction{Top: count, Bottom: n})))
	}
	null := report.Mul(report.Int(-2), report.Add(terms...))
	g.null = report.Derive(report.Symbol{Base: devianceName, Sub: words.Int(0)}, null, m.NullDeviance())
	g.deviance = report.Define(report.Symbol{Base: devianceName}, report.Fixed(m.Deviance()))
	g.chiSquare = report.Define(report.Name("χ²"), report.Sub(g.null, g.deviance))
	df, p := m.Omnibus()
	if m.Penalty > 0 {
		p = math.NaN()
	}
	g.df, g.p = report.Define(report.Name("df"), report.Int(df)), report.Define(report.Name("Sig"), report.Fixed(p))
	explained := func(deviance report.Formula) report.Formula {
		return report.Sub(report.Int(1), report.Do(compute.Exp, report.Do(compute.Neg, report.Div(deviance, n))))
	}
	g.coxSnell = report.Define(report.Symbol{Base: coxSnellName}, explained(g.chiSquare))
	g.nagelkerke = report.Define(report.Symbol{Base: nagelkerkeName}, report.Div(g.coxSnell, explained(g.null)))
	return g
}

func (m *fitted) fitTable() *report.Table {
	g := m.goodness()
	t := &report.Table{Caption: fitCaption, Header: []words.Text{devianceHeading, coxSnellName, nagelkerkeName}, Recap: true}
	figures := []*report.Quantity{g.deviance, g.coxSnell, g.nagelkerke}
	if !g.p.Result.Missing {
		t.Header, figures = append(t.Header, chiSquareHeading, dfHeading, sigHeading), append(figures, g.chiSquare, g.df, g.p)
	}
	t.Add(working.QuantityCells(figures...)...)
	return t
}

// iterations is the history as a table, with the coefficients if a page has room for them.
func (m *fitted) iterations() *value.Table {
	r := &working.Results{}
	for n, it := range m.History {
		cells := []working.ResultCell{
			working.Result("iteration", iterationHeading, false, report.Int(n)),
			working.Result("deviance", devianceHeading, false, report.Fixed(it.Deviance)),
		}
		for i := 0; m.writtenOut() && i < len(it.B); i++ {
			cells = append(cells, working.Result(m.plainSymbol("b", i), words.Raw(m.plainSymbol("b", i)), false, report.Fixed(it.B[i])))
		}
		r.Put(cells...)
	}
	return r.Table(historyCaption)
}

const (
	bHeading         = words.Raw("B")
	seHeading        = words.Raw("S.E.")
	waldHeading      = words.Raw("Wald")
	dfHeading        = words.Raw("df")
	sigHeading       = words.Raw("Sig.")
	oddsHeading      = words.Raw("Exp(B)")
	devianceName     = words.Raw("−2LL")
	devianceHeading  = words.Raw("−2 Log likelihood")
	chiSquareHeading = words.Raw("Chi-square")
	coxSnellName     = words.Raw("Cox & Snell R²")
	nagelkerkeName   = words.Raw("Nagelkerke R²")
)

var (
	iterationHeading    = words.Say("Iteration", "Iterasi")
	coefficientsCaption = words.Say("Variables in the equation", "Variabel dalam Persamaan")
	fitCaption          = words.Say("Model summary", "Ringkasan Model")
	historyCaption      = words.Say("Iteration history", "Riwayat Iterasi")
	largestListed       = words.Say("The {0} largest of {1} coefficients. The field .coefficients has them all.",
		"{0} koefisien terbesar dari {1}. Selengkapnya ada pada .coefficients.")
)
