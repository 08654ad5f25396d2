package regression

import (
	"context"

	"hitung/algorithms/regression"
	"hitung/data/compute"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

func (all *assumptions) autocorrelation(context.Context) (assumption, error) {
	lower, upper := regression.Bounds(all.Rows, all.Predictors(), all.level)
	d, four := all.durbinWatson, report.Int(4)
	dL, dU := report.Define(report.Name("dL"), report.Fixed(lower)), report.Define(report.Name("dU"), report.Fixed(upper))
	mirrorU := report.Define(report.Name("4 − dU"), report.Sub(four, dU))
	mirrorL := report.Define(report.Name("4 − dL"), report.Sub(four, dL))
	between := func(low, high report.Formula) report.Formula {
		return report.Do(compute.And, report.Do(compute.Gt, d, low), report.Do(compute.Lt, d, high))
	}
	free, possible := between(dU, mirrorU), between(dL, mirrorL)
	// Between the bounds the test has no verdict.
	verdict := report.If(report.Do(compute.Or, free, report.Do(compute.Not, possible)), free, report.Missing())
	all.note(d, "Durbin-Watson,dw")
	all.note(dL, "dL")
	all.note(dU, "dU")

	headings := []string{"Durbin-Watson", "dL", "dU", "4 − dU", "4 − dL"}
	t := &report.Table{Caption: durbinWatsonCaption, Header: words.Each[words.Raw](headings)}
	t.Add(row(nil, d, dL, dU, mirrorU, mirrorL)[1:]...)
	t.Footer = boundsFor.With(words.Int(all.Rows), words.Int(all.Predictors()), words.Percent(all.level))
	x := d.Result.Number
	order := func(numbers ...*report.Quantity) words.Text {
		return versus(value.Each(numbers, func(q *report.Quantity) compared { return compared{q.Name.Base, q.Result.Number} })...)
	}
	test := assumption{name: "autocorrelation", heading: autocorrelationHeading, title: autocorrelationTitle}
	test.lines = []outcome{{term: "residuals", statistic: d, holds: verdict}}
	test.working = func([]int, value.Detail) []report.Block {
		return []report.Block{hypotheses(independent, dependent), report.Work(inFull, d), report.Say(durbinWatsonRule)}
	}
	var said report.Paragraph
	switch {
	case holds(free):
		said = report.Say(noAutocorrelation, order(dU, d, mirrorU))
	case !holds(possible) && x < 2:
		said = report.Say(positiveAutocorrelation, order(d, dL))
	case !holds(possible):
		said = report.Say(negativeAutocorrelation, order(d, mirrorL))
	case x < 2:
		said = report.Say(undecided, order(dL, d, dU))
	default:
		said = report.Say(undecided, order(mirrorU, d, mirrorL))
	}
	test.result = []report.Block{t, said.As(report.Finding)}
	all.undecided = verdict.Value().Missing
	if !holds(free) {
		test.result = append(test.result, report.Say(orderMatters))
	}
	return test, nil
}

// correctedBelow is the count of rows below which SPSS moves the count of runs half a run towards what is expected.
const correctedBelow = 50

// runsTest decides where Durbin and Watson's does not.
func (all *assumptions) runsTest(context.Context) (test assumption, err error) {
	if !all.undecided {
		return test, nil
	}
	runs := all.Runs(all.normal.Sorted)
	count := func(name string, n int) *report.Quantity {
		return report.Define(report.Name(name), report.Fixed(float64(n)))
	}
	below, above, found := count("n₁", runs.Below), count("n₂", runs.Above), count("r", runs.Count)
	pairs, one := report.Mul(report.Int(2), below, above), report.Int(1)
	mean := report.Define(report.Name("μ"), report.Add(report.Div(pairs, all.n), one))
	variance := report.Div(report.Mul(pairs, report.Sub(pairs, all.n)), report.Mul(report.Square(all.n), report.Sub(all.n, one)))
	sd := report.Define(report.Name("σ"), root(variance))
	gap := report.Sub(found, mean)
	if x := gap.Value().Number; all.Rows < correctedBelow {
		gap = report.Sub(gap, report.Num(max(-0.5, min(x, 0.5))))
	}
	z := report.Define(report.Name("Z"), report.Div(gap, sd))
	if z.Result.Missing {
		return test, nil
	}
	tail := report.Do(compute.NormalCDF, negated(report.Do(compute.Abs, z)), report.Int(0), one)
	p := report.Define(report.Name("Sig"), looked(report.Mul(report.Int(2), tail)))
	random := report.Do(compute.Ge, p, report.Num(all.level))
	test = assumption{name: "autocorrelation", heading: runsHeading, title: autocorrelationTitle}
	test.lines = []outcome{{term: "runs", statistic: z, p: p, holds: random}}

	headings := []string{"Test Value", "Cases < Test Value", "Cases ≥ Test Value", "Number of Runs", "Z", "Asymp. Sig. (2-tailed)"}
	t := &report.Table{Caption: runsCaption, Header: words.Each[words.Raw](headings), Footer: runsAre}
	t.Add(row(nil, report.Define(report.Symbol{}, report.Fixed(runs.Median)), below, above, found, z, p)[1:]...)
	verdict := runsNotRandom
	if holds(random) {
		verdict = runsRandom
	}
	said := report.Say(verdict, all.againstLevel(p)).As(report.Finding)
	test.working = func([]int, value.Detail) []report.Block {
		return []report.Block{report.Say(runsRule), report.Work(inFull, mean, sd, z)}
	}
	test.result = []report.Block{t, said}
	return test, nil
}

var (
	autocorrelationHeading = words.Say("Autocorrelation", "Uji Autokorelasi")
	autocorrelationTitle   = words.Say("autocorrelation", "autokorelasi")
	durbinWatsonCaption    = words.Say("Autocorrelation: the Durbin-Watson test", "Hasil uji autokorelasi Durbin-Watson")
	boundsFor              = words.Say("dL and dU are for n = {0}, k = {1} and α = {2}.", "Nilai dL dan dU untuk n = {0}, k = {1}, dan α = {2}.")
	independent            = words.Say("a residual does not depend on that of the row before.", "tidak terjadi autokorelasi pada residual.")
	dependent              = words.Say("a residual depends on that of the row before.", "terjadi autokorelasi pada residual.")
	durbinWatsonRule       = words.Say("There is no autocorrelation if d lies between dU and 4 − dU. There is if d is below dL or above 4 − dL. In the two bands between, the test has no verdict, and a runs test is used.",
		"Autokorelasi tidak terjadi jika d berada di antara dU dan 4 − dU, dan terjadi jika d di bawah dL atau di atas 4 − dL. Pada dua daerah lainnya uji ini tidak menghasilkan kesimpulan, sehingga dipakai Runs Test.")
	noAutocorrelation       = words.Say("As {0}, there is no autocorrelation.", "Karena {0}, tidak terjadi autokorelasi.")
	positiveAutocorrelation = words.Say("As {0}, there is positive autocorrelation.", "Karena {0}, terjadi autokorelasi positif.")
	negativeAutocorrelation = words.Say("As {0}, there is negative autocorrelation.", "Karena {0}, terjadi autokorelasi negatif.")
	undecided               = words.Say("As {0}, the Durbin-Watson test has no verdict.", "Karena {0}, uji Durbin-Watson tidak menghasilkan kesimpulan.")
	orderMatters            = words.Say("Autocorrelation depends on the order of the rows, so it matters only if that order means something, such as time.",
		"Autokorelasi bergantung pada urutan baris, sehingga hanya bermakna jika urutan itu memiliki arti, misalnya urutan waktu.")
	runsHeading = words.Say("The runs test", "Runs Test")
	runsCaption = words.Say("Autocorrelation: the runs test", "Hasil uji autokorelasi Runs Test")
	runsAre     = words.Say("The test value is the median residual. A run is a stretch of rows on one side of it.",
		"Test Value adalah median residual. Satu run adalah deretan baris berurutan yang berada pada sisi yang sama dari median.")
	runsRandom    = words.Say("In the runs test {0}, so the residuals are in random order, and there is no autocorrelation.", "Pada Runs Test, {0}, sehingga residual bersifat acak dan tidak terjadi autokorelasi.")
	runsNotRandom = words.Say("In the runs test {0}, so the residuals are not in random order, and there is autocorrelation.", "Pada Runs Test, {0}, sehingga residual tidak acak dan terjadi autokorelasi.")
	runsRule      = words.Say("Of the residuals, n₁ are below their median and n₂ are not, and they make r runs. With fewer than 50 rows, r − μ is moved half a run towards 0.",
		"Sebanyak n₁ residual berada di bawah median dan n₂ lainnya tidak, dengan jumlah run r. Untuk data kurang dari 50, selisih r − μ dikoreksi sebesar 0,5 ke arah 0.")
)
