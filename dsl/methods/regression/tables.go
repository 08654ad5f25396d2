package regression

import (
	"math"
	"slices"
	"strings"

	"hitung/algorithms/linear"
	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/methods/coding"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// formulas returns quantities as cells of results, of which a nil one is missing.
func formulas(quantities ...*report.Quantity) []report.Formula {
	return value.Each(quantities, func(q *report.Quantity) report.Formula {
		if q == nil {
			return nil
		}
		return q
	})
}

// row makes a table's row of a title and some quantities, of which a nil one leaves its cell empty.
func row(title words.Text, quantities ...*report.Quantity) []report.Cell {
	return append([]report.Cell{report.Words(title)}, value.Each(formulas(quantities...), report.Worth)...)
}

func (e estimate) figures() []*report.Quantity {
	return []*report.Quantity{e.b, e.se, e.beta, e.t, e.p, e.tolerance, e.vif}
}

func (s source) figures() []*report.Quantity { return []*report.Quantity{s.ss, s.df, s.ms, s.f, s.p} }

func (a *analysis) sources() []source { return []source{a.regression, a.residual, a.total} }

func (a *analysis) summaryFigures() []*report.Quantity {
	return []*report.Quantity{a.r, a.r2, a.adjusted, a.standardError, a.durbinWatson}
}

// tables are the three of SPSS, and what it would list as excluded.
func (a *analysis) tables() []report.Block {
	summary := &report.Table{Caption: words.Raw("Model Summary"), Header: summaryHeadings, Recap: true}
	summary.Add(working.QuantityCells(a.summaryFigures()...)...)
	anova := anovaTable(words.Raw("ANOVA"), a.sources()...)
	anova.Recap = true
	return []report.Block{summary, anova, a.coefficientTable()}
}

func anovaTable(caption words.Text, sources ...source) *report.Table {
	t := &report.Table{Caption: caption, Header: slices.Concat([]words.Text{sourceHeading}, anovaHeadings)}
	for _, s := range sources {
		t.Add(row(s.name, s.figures()...)...)
	}
	return t
}

// termTitle is a term's name in the tables of SPSS.
func (m *fitted) termTitle(t linear.Term) words.Text {
	if t.Column < 0 {
		return words.Raw("(Constant)")
	}
	return m.names.Title(t)
}

func (a *analysis) coefficientTable() *report.Table {
	t := &report.Table{Caption: coefficientsCaption, Header: slices.Concat([]words.Text{coding.Heading}, estimateHeadings), Recap: true}
	t.Spans = []report.Span{
		{Text: words.Raw("Unstandardized"), From: 1, Width: 2}, {Text: words.Raw("Standardized"), From: 3, Width: 1},
		{Text: words.Raw("Collinearity"), From: 6, Width: 2},
	}
	for _, e := range a.estimates {
		t.Add(row(a.termTitle(e.Term), e.figures()...)...)
	}
	remarks := []words.Text{dependentIs.With(a.y.title), a.names.References(a.Design)}
	t.Footer = words.Join(" ", append(remarks, a.names.Omitted(a.Dropped)...)...)
	return t
}

func results(key string, keyHeading words.Text, names string, headings []words.Text) *working.Results {
	columns := []*report.Series{working.ResultColumn(key, keyHeading)}
	for i, name := range strings.Fields(names) {
		columns = append(columns, working.ResultColumn(name, headings[i]))
	}
	return working.NewResults(columns...)
}

func (a *analysis) coefficientField() *value.Table {
	r := results("term", coding.Heading, "b se beta t p tolerance vif", estimateHeadings)
	for _, e := range a.estimates {
		r.Add(slices.Insert(formulas(e.figures()...), 0, report.Formula(report.Text(a.names.Name(e.Term))))...)
	}
	return r.Table(coefficientsCaption)
}

func (a *analysis) anovaField() *value.Table {
	r := results("source", sourceHeading, "ss df ms f p", anovaHeadings)
	for _, s := range a.sources() {
		r.Add(slices.Insert(formulas(s.figures()...), 0, report.Formula(report.Text(strings.ToLower(words.InEnglish(s.name)))))...)
	}
	return r.Table(words.Raw("ANOVA"))
}

// writtenTerms is the most predictors that an equation is written with, and that get a sentence each.
const writtenTerms = 20

// equation states the fitted equation, with each predictor under the given name.
func (a *analysis) equation(name func(*variable) report.Symbol) []report.Block {
	if len(a.x) > writtenTerms {
		return nil
	}
	var sum report.Formula = report.Num(a.B[0])
	for j, b := range a.B[1:] {
		op := compute.Add
		if b < 0 {
			op = compute.Sub
		}
		sum = report.Do(op, sum, report.Mul(slope(math.Abs(b)), name(a.x[j])))
	}
	return []report.Block{report.Say(equationIs).As(report.Lead), report.Equations{report.General(report.Name("Ŷ"), sum)}}
}

// isSmall reports whether a slope, such as one for each rupiah, would lose digits to the usual decimals, yet takes no exponent.
func isSmall(b float64) bool { return 1e-6 <= b && b < 0.01 }

func slope(b float64) report.Formula {
	if isSmall(b) {
		return report.Symbol{Base: slopeText(b)}
	}
	return report.Num(b)
}

func slopeText(b float64) words.Text {
	if isSmall(b) {
		return finely(b, -1-int(math.Floor(math.Log10(b))))
	}
	return words.Num(b)
}

// finely writes a number with some further decimals.
func finely(x float64, further int) words.Text {
	return words.Func(func(s words.Style) string {
		s.Digits = min(s.Digits+further, words.MaxDigits)
		return words.Num(x).In(s)
	})
}

func number(q *report.Quantity) words.Text { return words.Num(q.Result.Number) }

// A compared number stands in a sentence under a name, which may be nil.
type compared struct {
	name   words.Text
	number float64
}

// versus writes numbers with the signs that stand between them, and enough decimals to bear those out.
func versus(terms ...compared) words.Text {
	numbers := value.Each(terms, func(c compared) float64 { return c.number })
	var parts []words.Text
	for i, c := range terms {
		if i > 0 {
			parts = append(parts, words.Raw([...]string{"<", "=", ">"}[data.Compare(numbers[i-1], c.number)+1]))
		}
		if c.name == nil {
			parts = append(parts, words.Exact(c.number))
		} else {
			parts = append(parts, c.name, words.Bracketed(words.Num(c.number)))
		}
	}
	return words.Apart(words.Join(" ", parts...), numbers[len(numbers)-2], numbers[0], numbers[len(numbers)-1])
}

// againstLevel sets a Sig. against the level, or says that it is tiny.
func (m *fitted) againstLevel(p *report.Quantity) words.Text {
	const tiny = 0.0001
	if p.Result.Number < tiny && tiny < m.level {
		return words.Join(" < ", sigHeading, words.Exact(tiny))
	}
	return versus(compared{sigHeading, p.Result.Number}, compared{nil, m.level})
}

// evidence sets a statistic against its critical value, and its Sig. against the level.
func (m *fitted) evidence(name string, statistic float64, limit, p *report.Quantity) words.Text {
	found := compared{computedOf.With(words.Raw(name)), math.Abs(statistic)}
	if statistic < 0 {
		found.name = words.Join("", words.Raw("|"), found.name, words.Raw("|"))
	}
	return words.BothOf.With(versus(found, compared{criticalOf.With(words.Raw(name)), limit.Result.Number}), m.againstLevel(p))
}

func (a *analysis) predictors() words.Text {
	return working.FirstFew(a.x, func(v *variable) words.Text { return v.title })
}

func (a *analysis) explained() report.Block {
	share := a.r2.Result.Number
	said := r2Means.With(words.Num(share), a.predictors(), words.Percent(share), a.y.title, words.Percent(1-share), words.Int(len(a.x)))
	return report.Paragraph{Text: said, Tone: report.Finding}
}

func (a *analysis) verdictOfF() report.Block {
	verdicts := [...]words.Phrase{noJointEffect, jointEffect}
	if len(a.x) == 1 {
		verdicts = [...]words.Phrase{lineIsNotSignificant, lineIsSignificant}
	}
	verdict, f := verdicts[0], a.regression
	if holds(f.significant()) {
		verdict = verdicts[1]
	}
	return report.Say(verdict, a.evidence("F", f.f.Result.Number, f.critical, f.p), a.predictors(), a.y.title).As(report.Finding)
}

// verdictOfT sums the t tests up.
func (a *analysis) verdictOfT() report.Block {
	var significant, others []words.Text
	for _, e := range a.estimates[1:] {
		if holds(a.significant(e)) {
			significant = append(significant, a.names.Title(e.Term))
		} else {
			others = append(others, a.names.Title(e.Term))
		}
	}
	said := []words.Text{byT.With(number(a.criticalT), words.Percent(a.level))}
	if significant != nil {
		said = append(said, areSignificant.With(words.All(significant...)))
	}
	if others != nil {
		said = append(said, areNotSignificant.With(words.All(others...)))
	}
	return report.Paragraph{Text: words.Join(" ", said...), Tone: report.Finding}
}

const (
	coefficientsCaption = words.Raw("Coefficients")
	dfHeading           = words.Raw("df")
	sigHeading          = words.Raw("Sig.")
)

var (
	summaryHeadings  = words.Each[words.Raw]([]string{"R", "R Square", "Adjusted R Square", "Std. Error of the Estimate", "Durbin-Watson"})
	anovaHeadings    = words.Each[words.Raw]([]string{"Sum of Squares", "df", "Mean Square", "F", "Sig."})
	estimateHeadings = words.Each[words.Raw]([]string{"B", "Std. Error", "Beta", "t", "Sig.", "Tolerance", "VIF"})

	sourceHeading = words.Say("Source", "Sumber")
	dependentIs   = words.Say("Dependent variable: {0}.", "Variabel terikat: {0}.")
	equationIs    = words.Say("The regression equation:", "Persamaan regresinya:")
	computedOf    = words.Say("computed {0}", "{0} hitung")
	criticalOf    = words.Say("critical {0}", "{0} tabel")
	r2Means       = words.Say("R² = {0}: {1} {5|explains|explain} {2} of the variation in {3}, and the other {4} is left to things outside the model.",
		"Nilai R² = {0} berarti {1} menjelaskan {2} variasi {3}, sedangkan {4} sisanya dijelaskan oleh faktor lain di luar model.")
	jointEffect = words.Say("As {0}, H₀ is rejected: together, {1} have a significant effect on {2}.",
		"Karena {0}, H₀ ditolak: {1} secara simultan berpengaruh signifikan terhadap {2}.")
	noJointEffect = words.Say("As {0}, H₀ is not rejected: together, {1} show no significant effect on {2}.",
		"Karena {0}, H₀ tidak ditolak: {1} secara simultan tidak berpengaruh signifikan terhadap {2}.")
	lineIsSignificant = words.Say("As {0}, H₀ is rejected: the regression of {2} on {1} is significant.",
		"Karena {0}, H₀ ditolak: regresi {2} atas {1} signifikan.")
	lineIsNotSignificant = words.Say("As {0}, H₀ is not rejected: the regression of {2} on {1} is not significant.",
		"Karena {0}, H₀ tidak ditolak: regresi {2} atas {1} tidak signifikan.")
	byT               = words.Say("In the t tests, the critical t is {0} at the {1} level.", "Pada uji t, t tabel adalah {0} pada taraf {1}.")
	areSignificant    = words.Say("Significant: {0}.", "Yang berpengaruh signifikan: {0}.")
	areNotSignificant = words.Say("Not significant: {0}.", "Yang tidak berpengaruh signifikan: {0}.")
)
