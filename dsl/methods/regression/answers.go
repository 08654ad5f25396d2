package regression

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/check"
	"hitung/dsl/methods/coding"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// Answers implements check.Checkable with the three tables of SPSS, the table of sums, and lists of single results.
func (m *fitted) Answers(_ context.Context, mine *data.Table) ([]check.Answers, error) {
	a := m.worked()
	layouts := []check.Answers{a.coefficientAnswers(mine), a.anovaAnswers()}
	if a.live && m.writtenOut() {
		layouts = append(layouts, a.rowAnswers(product.listed)...)
	}
	if a.live && m.writtenOut() && a.centred {
		layouts = append(layouts, a.rowAnswers(product.listedDeviations)...)
	}
	// A list may give the R of SPSS or, for a falling line, the correlation r. And ΣX² and Σx² differ only in case, which check overlooks.
	correlations := []report.Formula{a.r}
	if len(a.x) == 1 && a.B[1] < 0 {
		correlations = append(correlations, negated(a.r))
	}
	raw, spreads := a.sumResults()
	for _, r := range correlations {
		for _, sums := range [][]result{slices.Concat(raw, spreads), slices.Concat(spreads, raw)} {
			list := append(a.results(r), sums...)
			layouts = append(layouts, across(list), down(list))
		}
	}
	return layouts, nil
}

// A result is one number that a student works out, with its names and the usual slips in it.
type result struct {
	check.Heading
	is    report.Formula
	slips []check.Slip
}

func slip(gives report.Formula, cause string, says words.Text) check.Slip {
	return check.Slip{Gives: gives, Cause: cause, Says: says}
}

// lineOf puts results side by side.
func lineOf(key []words.Text, results ...result) (line check.Line) {
	if key != nil {
		line.Key = [][]words.Text{key}
	}
	for column, r := range results {
		line.Cells = append(line.Cells, r.is)
		for _, s := range r.slips {
			s.Column = column
			line.Slips = append(line.Slips, s)
		}
	}
	return line
}

func headingsOf(results []result) []check.Heading {
	return value.Each(results, func(r result) check.Heading { return r.Heading })
}

// across lays results out as one row, and down as a name and a value in each.
func across(results []result) check.Answers {
	return check.Answers{Columns: headingsOf(results), Lines: []check.Line{lineOf(nil, results...)}}
}

func down(results []result) check.Answers {
	a := check.Answers{Keys: []check.Heading{nameKey}, Columns: []check.Heading{check.Named(words.Value, "hasil,result")}}
	for _, r := range results {
		line := lineOf(r.Names, r)
		line.Optional = true
		a.Lines = append(a.Lines, line)
	}
	return a
}

// typed lists the ways in which a symbol such as ΣX₁² is typed.
func typed(symbol string) check.Heading {
	plain := norm.NFKC.String(strings.ReplaceAll(symbol, "²", "^2"))
	names := []string{symbol, plain, strings.ReplaceAll(plain, "^2", "²")}
	if rest, isSum := strings.CutPrefix(plain, "Σ"); isSum {
		names = append(names, "∑"+rest, "sum "+rest, "jumlah "+rest)
	}
	return check.Heading{Names: words.Each[words.Raw](slices.Compact(names))}
}

func (a *analysis) coefficient(i int) result {
	e := a.estimates[i]
	r := result{Heading: check.Named(words.Raw("a"), "b0,konstanta,constant,intercept"), is: e.b}
	if i > 0 {
		r.Heading, r.slips = typed(a.indexed("b", i-1)), []check.Slip{slip(e.beta, "beta", betaForB)}
		return a.withSlopeSlips(r, i-1)
	}
	const mostDecimals = 4
	for decimals := 1; decimals <= mostDecimals; decimals++ {
		shift := a.shift(func(b report.Formula) report.Formula { return report.Do(compute.Round, b, report.Int(decimals)) })
		r.slips = append(r.slips, slip(report.Sub(a.y.mean, shift), "rounding", roundedSlope))
	}
	added := report.Add(a.y.mean, a.shift(func(b report.Formula) report.Formula { return b }))
	r.slips = append(r.slips, slip(added, "sign", addedSlope))
	return r
}

// shift writes Σ b X̄, with each b as a student took it.
func (a *analysis) shift(taken func(b report.Formula) report.Formula) report.Formula {
	return report.Add(value.Each(data.Sequence(len(a.x)), func(j int) report.Formula {
		return report.Mul(taken(a.estimates[j+1].b), a.x[j].mean)
	})...)
}

func (a *analysis) withSlopeSlips(r result, j int) result {
	with := a.with[j]
	if len(a.x) > 1 {
		r.slips = append(r.slips, slip(report.Div(with.spread, a.spread(j, j)), "alone", slopeAlone))
	}
	switch len(a.x) {
	case 1:
		r.slips = append(r.slips, slip(report.Div(with.spread, a.own.spread), "reversed", reversedRoles),
			slip(report.Div(with.raw, a.among[0][0].raw), "raw sums", rawSums))
	case 2:
		own, other, both := a.among[j][j].raw, a.among[1-j][1-j].raw, a.among[0][1].raw
		top := report.Sub(report.Mul(other, with.raw), report.Mul(both, a.with[1-j].raw))
		r.slips = append(r.slips, slip(report.Div(top, report.Sub(report.Mul(own, other), report.Square(both))), "raw sums", rawSums))
	}
	return r
}

// wrongFreedoms are what is taken by mistake for n − k − 1.
func (a *analysis) wrongFreedoms() []report.Formula {
	all := []report.Formula{report.Sub(a.n, a.k), a.total.df, report.Sub(a.n, report.Int(2)), a.n}
	return slices.DeleteFunc(all, func(df report.Formula) bool { return df.Value() == a.residual.df.Result })
}

// freedomSlips has a slip for each wrong count of the residuals' degrees of freedom.
func (a *analysis) freedomSlips(with func(df report.Formula) report.Formula) []check.Slip {
	return value.Each(a.wrongFreedoms(), func(df report.Formula) check.Slip {
		return slip(with(df), "df", wrongFreedom.With(words.Cell(df.Value()), number(a.residual.df)))
	})
}

func (a *analysis) tableT() result {
	slips := a.freedomSlips(func(df report.Formula) report.Formula { return criticalT(a.level, df) })
	slips = append(slips, slip(criticalT(2*a.level, a.residual.df), "one-sided", oneSided))
	return result{check.Named(criticalTHeading, "t table,t critical"), a.criticalT, slips}
}

func (a *analysis) tableF() result {
	slips := a.freedomSlips(func(df report.Formula) report.Formula { return criticalF(a.level, a.k, df) })
	slips = append(slips, slip(criticalF(a.level, a.residual.df, a.k), "df", swappedFreedoms),
		slip(criticalF(a.level, report.Add(a.k, report.Int(1)), a.residual.df), "df", constantCounted))
	return result{check.Named(criticalFHeading, "F table,F critical"), a.regression.critical, slips}
}

func (a *analysis) computedF() result {
	f, e := a.regression, a.residual
	slips := a.freedomSlips(func(df report.Formula) report.Formula { return report.Div(f.ms, report.Div(e.ss, df)) })
	slips = append(slips, slip(report.Div(e.ms, f.ms), "reversed", upsideDown), slip(report.Div(f.ss, e.ss), "df", undivided))
	return result{check.Named(words.Raw("F"), "F hitung,computed F"), f.f, slips}
}

var sigColumn = check.Named(sigHeading, "p,p value,signifikansi")

func (a *analysis) coefficientAnswers(mine *data.Table) check.Answers {
	answers := check.Answers{Keys: []check.Heading{termKey}}
	for i, e := range a.estimates {
		b, cells := a.coefficient(i), formulas(e.figures()...)
		key := append(a.names.Key(e.Term), b.Names...)
		t := result{Heading: check.Named(words.Raw("t"), "t hitung,computed t"), is: e.t}
		if i > 0 {
			key = append(key, typed(a.x[i-1].symbol).Names...)
			t.slips = []check.Slip{slip(report.Div(e.beta, e.se), "beta", betaForB)}
		}
		b.Heading = check.Named(words.Raw("B"), "koefisien,coefficient,koefisien regresi")
		results := []result{
			b, {check.Named(estimateHeadings[1], "se,galat baku,standard error"), e.se, nil},
			{check.Named(estimateHeadings[2], ""), cells[2], nil}, t,
			{sigColumn, e.p, []check.Slip{slip(report.Div(e.p, report.Int(2)), "one-sided", oneSided)}},
			{check.Named(estimateHeadings[5], "toleransi"), cells[5], nil}, {check.Named(estimateHeadings[6], ""), cells[6], nil},
			a.tableT(),
		}
		if i == 0 {
			results[len(results)-1].is = nil
		}
		answers.Columns, answers.Lines = headingsOf(results), append(answers.Lines, lineOf(key, results...))
	}
	// A table without B, such as one of t tests or of VIF, is about the predictors only.
	answers.Lines[0].Optional = check.Answers{Keys: answers.Columns[:1]}.Lacking(mine) != nil
	return answers
}

func (a *analysis) anovaAnswers() check.Answers {
	answers := check.Answers{Keys: []check.Heading{check.Named(sourceHeading, "model,sumber variasi,sumber varians")}}
	for i, s := range a.sources() {
		cells := formulas(s.figures()...)
		results := []result{
			{check.Named(anovaHeadings[0], "ss,jk,jumlah kuadrat"), s.ss, nil}, {check.Named(dfHeading, "dk,db"), s.df, nil},
			{check.Named(anovaHeadings[2], "ms,rjk,rk,kt,kuadrat tengah"), cells[2], nil},
			a.computedF(), {sigColumn, cells[4], nil}, a.tableF(),
		}
		if i > 0 {
			results[3].is, results[5].is = nil, nil
		}
		if i == 1 {
			results[1].slips = a.freedomSlips(func(df report.Formula) report.Formula { return df })
			results[2].slips = a.freedomSlips(func(df report.Formula) report.Formula { return report.Div(s.ss, df) })
		}
		key := check.Named(s.name, [...]string{"regresi", "residu,sisa,galat,error", "jumlah"}[i]).Names
		answers.Columns, answers.Lines = headingsOf(results), append(answers.Lines, lineOf(key, results...))
	}
	return answers
}

// results are the single numbers other than sums, given the correlation.
func (a *analysis) results(r report.Formula) []result {
	r2 := check.Named(summaryHeadings[1], "r2,R²,R^2,koefisien determinasi,kd")
	r2.Percent = true
	shrunk := func(df report.Formula) report.Formula {
		return report.Sub(report.Int(1), report.Div(report.Mul(report.Sub(report.Int(1), a.r2), a.total.df), df))
	}
	typical := func(df report.Formula) report.Formula { return root(report.Div(a.residual.ss, df)) }
	unexplained := slip(report.Div(a.residual.ss, a.total.ss), "reversed", residualShare)
	results := []result{
		{check.Named(summaryHeadings[0], ""), r, []check.Slip{slip(a.r2, "squared", squaredR)}},
		{r2, a.r2, []check.Slip{slip(a.r, "unsquared", unsquaredR), unexplained}},
		{check.Named(summaryHeadings[2], "adjusted_r2,Adjusted R²,adj r2"), a.adjusted, a.freedomSlips(shrunk)},
		{check.Named(summaryHeadings[3], "see,se,std error"), a.standardError, a.freedomSlips(typical)},
		{check.Named(summaryHeadings[4], "dw,durbin_watson"), a.durbinWatson, nil},
		a.computedF(), a.tableF(), a.tableT(), {typed("n"), a.n, nil},
	}
	for i, e := range a.estimates {
		results = append(results, a.coefficient(i))
		if i > 0 {
			results = append(results, result{typed(a.indexed("t", i-1)), e.t, nil})
		}
	}
	if len(a.x) == 1 {
		t := &results[len(results)-1]
		t.Names = append(t.Names, computedT)
	}
	for _, s := range a.sources() {
		name := words.Join("", s.ss.Name.Base, s.ss.Name.Sub)
		results = append(results, result{check.Heading{Names: []words.Text{name}}, s.ss, nil})
	}
	return results
}

// sumResults are the sums of the variables and their products, and those of their deviations.
func (a *analysis) sumResults() (raw, spreads []result) {
	if !a.writtenOut() {
		return nil, nil
	}
	for _, v := range a.variables() {
		raw = append(raw, result{typed("Σ" + v.symbol), v.sum, nil})
	}
	for _, p := range a.products() {
		raw = append(raw, result{typed("Σ" + p.name()), p.raw, p.sumSlips()})
		spreads = append(spreads, result{typed("Σ" + strings.ToLower(p.name())), p.spread, nil})
	}
	return raw, spreads
}

func (p product) sumSlips() []check.Slip {
	return []check.Slip{slip(report.Mul(p.a.sum, p.b.sum), "product of sums", productOfSums)}
}

func (a *analysis) predictionSlips(column int, x func(j int) report.Formula) []check.Slip {
	standardized := []report.Formula{a.estimates[0].b}
	for j, e := range a.estimates[1:] {
		standardized = append(standardized, report.Mul(e.beta, x(j)))
	}
	return []check.Slip{
		{Column: column, Gives: report.Sub(a.line(x), a.estimates[0].b), Cause: "constant", Says: noConstant},
		{Column: column, Gives: report.Add(standardized...), Cause: "beta", Says: betaForB},
	}
}

// rowAnswers are the table of sums and residuals, with its rows by their numbers and in order.
func (a *analysis) rowAnswers(list func(product) listed) []check.Answers {
	const checkedCells = 200_000
	variables, products := a.variables(), a.products()
	columns := slices.Concat(value.Each(variables, (*variable).listed), value.Each(products, list), a.residualColumns()[1:])
	if a.Rows*len(columns) > checkedCells {
		return nil
	}
	heading, key := a.key()
	keyed := check.Answers{Keys: []check.Heading{{Names: append([]words.Text{heading}, rowKey.Names...)}}}
	keyed.Columns = value.Each(columns, func(c listed) check.Heading { return typed(c.heading) })
	for j, v := range variables {
		keyed.Columns[j].Names = append(keyed.Columns[j].Names, v.title)
	}
	predicted := len(variables) + len(products)
	keyed.Columns[predicted], keyed.Columns[predicted+1] = predictedColumn, check.Named(words.Raw("e"), "residual,residu,galat,error")
	ordered := check.Answers{Columns: keyed.Columns}
	for row := range a.Rows {
		line := check.Line{Cells: value.Each(columns, func(c listed) report.Formula { return c.cell(row) })}
		line.Optional = a.Rows > working.SmallTable
		line.Slips = append(a.predictionSlips(predicted, func(j int) report.Formula { return a.x[j].At(row) }),
			check.Slip{Column: predicted + 1, Gives: negated(a.residuals.At(row)), Cause: "sign", Says: reversedResidual})
		ordered.Lines = append(ordered.Lines, line)
		line.Key = [][]words.Text{working.OneKey(words.Cell(key(row).Formula.Value()))}
		keyed.Lines = append(keyed.Lines, line)
	}
	sums := check.Line{Cells: value.Each(columns, func(c listed) report.Formula { return c.sum }), Optional: true}
	for i, p := range products {
		s := p.sumSlips()[0]
		s.Column = len(variables) + i
		sums.Slips = append(sums.Slips, s)
	}
	ordered.Lines = append(ordered.Lines, sums)
	sums.Key = [][]words.Text{working.OneKey(sumHeading, words.Total, words.Raw("Σ"), words.Raw("∑"), sumOfAllRows)}
	keyed.Lines = append(keyed.Lines, sums)
	return []check.Answers{keyed, ordered}
}

var (
	termKey         = check.Named(coding.Heading, "term,model,atribut,attribute")
	nameKey         = check.Named(words.Say("Name", "Nama"), "statistik,statistic,besaran,simbol,symbol,keterangan")
	rowKey          = check.Named(words.No, "nomor,row,baris,resp,responden,data")
	predictedColumn = check.Named(words.Predicted, "Ŷ,predicted,y pred,y prediksi,y topi,yhat")

	criticalFHeading = words.Say("Critical F", "F tabel")

	betaForB      = words.Say("uses the standardized Beta in place of B", "memakai Beta (koefisien baku), bukan B")
	roundedSlope  = words.Say("b was rounded before a was worked out", "b dibulatkan sebelum a dihitung")
	addedSlope    = words.Say("b × X̄ was added to Ȳ, not taken from it", "b × X̄ ditambahkan pada Ȳ, padahal seharusnya dikurangkan")
	slopeAlone    = words.Say("this is the slope of a simple regression, without the other predictors", "ini koefisien regresi sederhana, tanpa variabel bebas lainnya")
	reversedRoles = words.Say("X and Y are swapped", "X dan Y tertukar")
	rawSums       = words.Say("uses the raw sums, such as ΣX², in place of those of the deviations, Σx²", "memakai jumlah skor mentah, seperti ΣX², bukan jumlah skor deviasi, Σx²")
	productOfSums = words.Say("the sums were multiplied, as in (ΣX)², in place of adding up the products", "yang dikalikan adalah jumlahnya, seperti (ΣX)², padahal hasil kali tiap baris yang harus dijumlahkan")
	wrongFreedom  = words.Say("uses df = {0} in place of n − k − 1 = {1}", "memakai df = {0}, bukan n − k − 1 = {1}")
	oneSided      = words.Say("this is the one-sided value, and the test is two-sided", "ini nilai untuk uji satu sisi, padahal ujinya dua sisi")

	swappedFreedoms  = words.Say("df₁ and df₂ are swapped", "df₁ dan df₂ tertukar")
	constantCounted  = words.Say("df₁ is k, the count of predictors without Y or the constant", "df₁ adalah k, yaitu jumlah variabel bebas tanpa Y atau konstanta")
	upsideDown       = words.Say("the two mean squares are swapped", "kedua RJK tertukar")
	undivided        = words.Say("the sums of squares were not divided by their df", "JK belum dibagi dengan df-nya")
	squaredR         = words.Say("this is R², not R", "ini R², bukan R")
	unsquaredR       = words.Say("this is R, not R²", "ini R, bukan R²")
	residualShare    = words.Say("this is the share that is not explained, 1 − R²", "ini bagian yang tidak dijelaskan, yaitu 1 − R²")
	noConstant       = words.Say("the constant was left out", "konstanta belum ditambahkan")
	reversedResidual = words.Say("this is Ŷ − Y, and a residual is Y − Ŷ", "ini Ŷ − Y, padahal residual adalah Y − Ŷ")
)
