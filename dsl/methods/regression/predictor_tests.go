package regression

import (
	"context"
	"math"
	"slices"

	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/methods/coding"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// mostVIF is the customary limit, at which the tolerance is 0.1.
const mostVIF = 10

// finding states one thing if no predictor failed a test, and otherwise another, of those that did.
func finding(failed []words.Text, none words.Text, some words.Phrase) report.Block {
	if failed == nil {
		return report.Paragraph{Text: none, Tone: report.Finding}
	}
	return report.Say(some, words.All(failed...)).As(report.Finding)
}

func (all *assumptions) multicollinearity(context.Context) (assumption, error) {
	test := assumption{name: "multicollinearity", heading: collinearityHeading, title: collinearityTitle}
	t := &report.Table{Caption: collinearityCaption}
	t.Header = []words.Text{coding.Heading, estimateHeadings[5], estimateHeadings[6], words.Verdict}
	var failed []words.Text
	add := func(o outcome, cells []report.Cell) {
		t.Add(append(cells, report.Verdict(o.holds, notCollinear, isCollinear))...)
		test.lines = append(test.lines, o)
		if !holds(o.holds) {
			failed = append(failed, cells[0].Text)
		}
	}
	for _, e := range all.estimates[1:] {
		low := report.Do(compute.Lt, e.vif, report.Int(mostVIF))
		add(outcome{term: all.names.Name(e.Term), statistic: e.vif, holds: low}, row(all.names.Title(e.Term), e.tolerance, e.vif))
	}
	for _, d := range all.Dropped {
		if d.Of != nil {
			cells := []report.Cell{report.Words(all.names.Title(d.Term)), report.Worth(report.Int(0)), report.Words(report.None)}
			add(outcome{term: all.names.Name(d.Term), holds: report.Const{Datum: data.Truth(false)}}, cells)
			t.Footer = words.Join(" ", all.names.Omitted(all.Dropped)...)
		}
	}
	none := noCollinearity
	if len(all.x) == 1 {
		none = onePredictor
	}
	test.result = []report.Block{t, finding(failed, none, someCollinearity)}
	test.working = func([]int, value.Detail) []report.Block {
		blocks := []report.Block{report.Say(collinearityRule)}
		switch {
		case len(all.x) == 1:
			return blocks
		case len(all.x) == 2:
			blocks = append(blocks, report.Work(inFull, all.divisor))
		default:
			blocks = append(blocks, report.Say(fromInverse))
		}
		return append(blocks, report.Work(inFull, all.each(func(e estimate) *report.Quantity { return e.vif })...),
			report.Work(inFull, all.each(func(e estimate) *report.Quantity { return e.tolerance })...))
	}
	return test, nil
}

func (all *assumptions) heteroscedasticity(ctx context.Context) (assumption, error) {
	sizes := value.Each(all.Residuals, math.Abs)
	solution, err := all.Against(ctx, sizes)
	if err != nil {
		return assumption{}, all.worded(err)
	}
	cells := all.column(words.Raw("|e|"), func(row int) float64 { return sizes[row] },
		func(row int) report.Formula { return report.Do(compute.Abs, all.residuals.At(row)) })
	g := all.regress(all.variable("U", words.Raw("|e|"), cells, solution.Mean), solution)
	all.glejser = g

	test := assumption{name: "glejser", heading: glejserHeading, title: glejserTitle}
	t := &report.Table{Caption: glejserCaption, Footer: dependentIs.With(absoluteResidual)}
	t.Header = slices.Concat([]words.Text{coding.Heading}, estimateHeadings[:5], []words.Text{words.Verdict})
	t.Add(row(all.termTitle(g.estimates[0].Term), g.estimates[0].figures()[:5]...)...)
	var failed []words.Text
	for _, e := range g.estimates[1:] {
		even := report.Do(compute.Le, report.Do(compute.Abs, e.t), g.criticalT)
		if e.t.Result.Missing { // the sizes lie exactly on a line
			even = report.Do(compute.Eq, e.b, report.Int(0))
		}
		t.Add(append(row(all.names.Title(e.Term), e.figures()[:5]...), report.Verdict(even, isEven, isUneven))...)
		test.lines = append(test.lines, outcome{term: all.names.Name(e.Term), statistic: e.t, p: e.p, holds: even})
		if !holds(even) {
			failed = append(failed, all.names.Title(e.Term))
		}
	}
	test.result = []report.Block{t, finding(failed, noUnevenness.With(words.Exact(all.level)), someUnevenness)}
	test.working = func(rows []int, _ value.Detail) []report.Block {
		stated := []report.Block{hypotheses(varianceEqual, varianceUnequal), report.Say(glejserRule)}
		return slices.Concat(stated, g.briefly(rows), []report.Block{
			report.Say(tRule, words.Percent(all.level), number(g.residual.df)), report.Work(report.Result, g.criticalT), all.residualPlot(),
		})
	}
	return test, nil
}

// briefly works a second regression on the same predictors out, as far as its t.
func (a *analysis) briefly(rows []int) (blocks []report.Block) {
	ts := report.Work(inFull, a.each(func(e estimate) *report.Quantity { return e.t })...)
	if len(a.x) > 2 {
		return []report.Block{a.list(glejserSums, rows, a.y.listed()), ts}
	}
	products := append([]product{a.own}, a.with...)
	columns := append(value.Each(a.variables(), (*variable).listed), value.Each(products, product.listed)...)
	spreads := value.Each(products, func(p product) *report.Quantity { return p.spread })
	worked := slices.Concat(spreads, a.each(func(e estimate) *report.Quantity { return e.b }),
		[]*report.Quantity{a.regression.ss, a.residual.ss, a.residual.ms}, a.each(func(e estimate) *report.Quantity { return e.se }))
	return []report.Block{a.list(glejserSums, rows, columns...), report.Work(inFull, worked...), ts}
}

var (
	collinearityHeading = words.Say("Multicollinearity", "Uji Multikolinearitas")
	collinearityTitle   = words.Say("multicollinearity", "multikolinearitas")
	collinearityCaption = words.Say("Multicollinearity: tolerance and VIF", "Hasil uji multikolinearitas")
	collinearityRule    = words.Say("A predictor's tolerance is the share of its variation that the other predictors do not explain, and VIF is 1 over that. The tolerance should be above 0.1, and so VIF below 10.",
		"Tolerance suatu variabel bebas adalah bagian variasinya yang tidak dijelaskan oleh variabel bebas lainnya, dan VIF adalah kebalikannya. Multikolinearitas tidak terjadi jika tolerance di atas 0,1 atau VIF di bawah 10.")
	fromInverse    = words.Say("C is the inverse of the matrix of the regression's normal equations.", "C adalah invers matriks persamaan normal pada perhitungan regresi.")
	notCollinear   = words.Say("No multicollinearity", "Tidak terjadi multikolinearitas")
	isCollinear    = words.Say("Multicollinearity", "Terjadi multikolinearitas")
	noCollinearity = words.Say("Every tolerance is above 0.1 and every VIF below 10, so there is no multicollinearity.",
		"Semua nilai tolerance di atas 0,1 dan semua VIF di bawah 10, sehingga tidak terjadi multikolinearitas.")
	onePredictor     = words.Say("With one predictor there can be no multicollinearity.", "Dengan satu variabel bebas, multikolinearitas tidak mungkin terjadi.")
	someCollinearity = words.Say("There is multicollinearity: the tolerance of {0} is not above 0.1.", "Terjadi multikolinearitas: nilai tolerance {0} tidak lebih dari 0,1.")

	glejserHeading   = words.Say("Heteroscedasticity", "Uji Heteroskedastisitas")
	glejserTitle     = words.Say("heteroscedasticity", "heteroskedastisitas")
	glejserCaption   = words.Say("Heteroscedasticity: Glejser's test", "Hasil uji heteroskedastisitas Glejser")
	glejserSums      = words.Say("Table of sums for Glejser's test", "Tabel penolong uji Glejser")
	absoluteResidual = words.Say("the absolute residual", "nilai mutlak residual")
	varianceEqual    = words.Say("the variance of the residuals does not depend on the predictor.", "varians residual tidak bergantung pada variabel bebas (homoskedastisitas).")
	varianceUnequal  = words.Say("the variance of the residuals depends on the predictor.", "varians residual bergantung pada variabel bebas (heteroskedastisitas).")
	glejserRule      = words.Say("Glejser's test regresses the absolute residual, U = |e|, on the same predictors, and gives each a t test.",
		"Uji Glejser meregresikan nilai mutlak residual, U = |e|, terhadap variabel bebas yang sama, lalu menguji tiap koefisiennya dengan uji t.")
	isEven       = words.Say("Equal variance", "Homoskedastis")
	isUneven     = words.Say("Unequal variance", "Heteroskedastis")
	noUnevenness = words.Say("No predictor has a Sig. below {0}, so there is no sign of heteroscedasticity.",
		"Tidak ada variabel bebas dengan Sig. di bawah {0}, sehingga tidak terjadi heteroskedastisitas.")
	someUnevenness = words.Say("There is heteroscedasticity: the size of the residuals depends significantly on {0}.",
		"Terjadi heteroskedastisitas: besar residual dipengaruhi secara signifikan oleh {0}.")
)
