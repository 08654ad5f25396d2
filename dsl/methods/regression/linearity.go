package regression

import (
	"context"
	"slices"

	"hitung/algorithms/regression"
	"hitung/data"
	"hitung/data/compute"
	"hitung/data/work"
	"hitung/dsl/check"
	"hitung/dsl/methods/coding"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// A straightness divides the sum of squares of Y by one predictor alone, as Compare Means does in SPSS.
type straightness struct {
	x                                *variable
	groups                           *report.Quantity
	between, line, deviation, within source
}

func (all *assumptions) straightness(j int, grouping regression.Grouping) straightness {
	s := straightness{x: all.x[j], groups: report.Define(report.Name("g"), report.Fixed(float64(len(grouping.Means))))}
	name := func(sub words.Text) report.Symbol { return subscripted(sumOfSquares, sub) }
	squares := report.Fixed(grouping.Within)
	if all.live && all.writtenOut() && all.Rows <= searchedRows {
		mean := func(row int) float64 { return grouping.Means[grouping.Group[row]] }
		gaps := all.column(gapHeading.With(s.x.title),
			func(row int) float64 { return data.Net(all.Y[row]-mean(row), all.Y[row]) },
			func(row int) report.Formula {
				alike := report.Condition{Series: s.x.Series, Is: compute.Eq, To: s.x.At(row)}
				return report.Sub(all.y.At(row), report.StatOf(compute.Mean, all.y.Series, mean(row), alike))
			})
		squares = all.sum(grouping.Within, gaps, gaps)
	}
	within := report.Define(name(ofWithin), squares)
	between := report.Define(name(ofBetween), report.Sub(all.own.spread, within))
	line := report.Define(name(ofLine), report.Div(report.Square(bracketed(all.with[j].spread)), all.spread(j, j)))
	left := report.Sub(between, line)
	deviation := derive(name(ofDeviation), left, max(0, data.Settle(left.Value().Number, all.Total)))
	s.within = newSource(words.Raw("Within Groups"), ofWithin, within, report.Sub(all.n, s.groups))
	s.between = newSource(words.Raw("Between Groups (Combined)"), ofBetween, between, report.Sub(s.groups, report.Int(1)))
	s.line = newSource(words.Raw("Linearity"), ofLine, line, report.Int(1))
	s.deviation = newSource(words.Raw("Deviation from Linearity"), ofDeviation, deviation, report.Sub(s.groups, report.Int(2)))
	for _, source := range []*source{&s.between, &s.line, &s.deviation} {
		source.test(s.within, all.level)
	}
	return s
}

func (all *assumptions) straightnessSteps(s straightness) []report.Block {
	d, w := s.deviation, s.within
	return []report.Block{
		report.Paragraph{Text: s.x.title, Tone: report.Lead}, report.Work(report.Result, s.groups, w.ss),
		report.Work(inFull, s.between.ss, s.line.ss, d.ss, d.df, w.df, d.ms, w.ms, d.f),
		anovaTable(straightnessCaption.With(all.y.title, s.x.title), s.between, s.line, d, w, all.total),
	}
}

// noteStraightness lets check take a predictor's line of the test.
func (all *assumptions) noteStraightness(j int, s straightness) {
	results := []result{
		{check.Named(computedF, "F"), s.deviation.f, []check.Slip{slip(s.line.f, "line", wrongLine)}},
		{check.Named(criticalFHeading, ""), s.deviation.critical, nil},
		{sigColumn, s.deviation.p, []check.Slip{slip(s.line.p, "line", wrongLine)}},
	}
	key := append(all.names.Key(all.Terms[j+1]), typed(s.x.symbol).Names...)
	all.straight.Keys, all.straight.Columns = []check.Heading{termKey}, headingsOf(results)
	all.straight.Lines = append(all.straight.Lines, lineOf(key, results...))
}

func (all *assumptions) linearity(ctx context.Context) (assumption, error) {
	// A dummy has two values, through which a line always goes.
	measured := value.Which(len(all.x), func(j int) bool { return all.Terms[j+1].Label == data.NoLabel })
	test := assumption{name: "linearity", heading: linearityHeading, title: linearityTitle}
	t := &report.Table{Caption: linearityCaption, Footer: deviationListed}
	t.Header = []words.Text{coding.Heading, computedF, criticalFHeading, sigHeading, words.Verdict}
	var tested []straightness
	var failed, untested []words.Text
	const atOnce = 8 // groupings, each of which holds a number for every row
	for some := range slices.Chunk(measured, atOnce) {
		groupings := make([]regression.Grouping, len(some))
		err := work.Each(ctx, len(some), func(i int) error {
			groupings[i] = regression.GroupBy(all.Features[all.Terms[some[i]+1].Column], all.Y)
			return nil
		})
		if err != nil {
			return test, err
		}
		for i, j := range some {
			o, title := outcome{term: all.names.Name(all.Terms[j+1])}, all.x[j].title
			if g := groupings[i]; len(g.Means) < 3 || g.Within == 0 {
				test.lines, untested = append(test.lines, o), append(untested, title)
				continue
			}
			s := all.straightness(j, groupings[i])
			o.statistic, o.p, o.holds = s.deviation.f, s.deviation.p, report.Do(compute.Le, s.deviation.f, s.deviation.critical)
			test.lines, tested = append(test.lines, o), append(tested, s)
			t.Add(append(row(title, s.deviation.f, s.deviation.critical, s.deviation.p), report.Verdict(o.holds, isLinear, notLinear))...)
			all.noteStraightness(j, s)
			if !holds(o.holds) {
				failed = append(failed, title)
			}
		}
	}
	if tested != nil {
		test.result = []report.Block{t, finding(failed, allLinear.With(words.Exact(all.level), all.y.title), someNotLinear)}
	}
	if untested != nil {
		test.result = append(test.result, report.Say(cannotTestLinearity, words.All(untested...)))
	}
	if measured == nil {
		test.lines = []outcome{{term: "dummies", holds: report.Const{Datum: data.Truth(true)}}}
		test.result = []report.Block{report.Say(onlyDummies)}
	}
	test.working = func([]int, value.Detail) []report.Block {
		if tested == nil {
			return nil
		}
		blocks := []report.Block{hypotheses(relationLinear, relationNotLinear), report.Say(linearityRule, words.Percent(all.level))}
		for _, s := range tested[:min(len(tested), workedTerms)] {
			blocks = append(blocks, all.straightnessSteps(s)...)
		}
		return blocks
	}
	return test, nil
}

var (
	ofWithin    = words.Say("within", "galat")
	ofBetween   = words.Say("between", "antar")
	ofLine      = words.Say("line", "linear")
	ofDeviation = words.Say("dev", "TC")

	linearityHeading    = words.Say("Linearity", "Uji Linearitas")
	linearityTitle      = words.Say("linearity", "linearitas")
	linearityCaption    = words.Say("Linearity of each predictor", "Hasil uji linearitas")
	straightnessCaption = words.Say("ANOVA of {0} by {1}", "ANOVA {0} menurut {1}")
	gapHeading          = words.Say("Y − mean by {0}", "Y − rata-rata menurut {0}")
	computedF           = words.Say("Computed F", "F hitung")
	deviationListed     = words.Say("F and Sig. are those of Deviation from Linearity.", "Nilai F dan Sig. diambil dari baris Deviation from Linearity.")
	relationLinear      = words.Say("the relation between the predictor and Y is a straight line.", "hubungan variabel bebas dengan Y berbentuk linear.")
	relationNotLinear   = words.Say("the relation is not a straight line.", "hubungan variabel bebas dengan Y tidak linear.")
	linearityRule       = words.Say("The rows are put in g groups by their value of the predictor. The sum of squares within the groups adds up each Y's squared distance from its group's mean. Of the rest, a straight line explains one part, and the other is the deviation from linearity. H₀ is rejected if the F of that deviation is above the critical F at α = {0}.",
		"Data dibagi menjadi g kelompok menurut nilai variabel bebasnya. JK galat adalah jumlah kuadrat selisih tiap Y dari rata-rata kelompoknya. Sisanya, yaitu JK antarkelompok, terbagi menjadi bagian linear dan tuna cocok (TC, atau Deviation from Linearity). H₀ ditolak jika F hitung tuna cocok lebih besar dari F tabel pada α = {0}.")
	isLinear  = words.Say("Linear", "Linear")
	notLinear = words.Say("Not linear", "Tidak linear")
	allLinear = words.Say("No Sig. of Deviation from Linearity is below {0}, so the relations with {1} can be taken as linear.",
		"Tidak ada Sig. Deviation from Linearity yang di bawah {0}, sehingga hubungannya dengan {1} bersifat linear.")
	someNotLinear       = words.Say("The relation deviates significantly from a straight line for {0}.", "Hubungannya menyimpang secara signifikan dari garis lurus pada {0}.")
	cannotTestLinearity = words.Say("Linearity cannot be tested for {0}: the test needs at least three values, and rows that share one but differ in Y. See the plot of the residuals.",
		"Linearitas {0} tidak dapat diuji: uji ini memerlukan paling sedikit tiga nilai berbeda, serta data yang nilainya sama tetapi Y-nya berbeda. Perhatikan grafik sebaran residual.")
	wrongLine   = words.Say("this is from the row Linearity, not Deviation from Linearity", "ini diambil dari baris Linearity, bukan Deviation from Linearity")
	onlyDummies = words.Say("Every predictor is a dummy, so linearity needs no test.", "Semua variabel bebas berupa dummy, sehingga linearitas tidak perlu diuji.")
)
