package regression

import (
	"context"
	"slices"
	"strings"

	"hitung/algorithms/regression"
	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/check"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// A ranking is the residuals in order of size, on a sheet of their own, each set against the normal distribution.
type ranking struct {
	sd, above, below *report.Quantity
	columns          []*working.RowColumn
}

var rankingHeadings = words.Each[words.Raw]([]string{"e", "z", "F(z)", "i/n − F(z)", "F(z) − (i − 1)/n"})

func (all *assumptions) rank() (r ranking) {
	t, n, live := all.normal, float64(all.Rows), all.live && all.Rows <= searchedRows
	r.sd = derive(report.Name("s"), root(report.Div(all.squares, report.Sub(all.n, report.Int(1)))), t.SD)
	sheet := value.Assemble(rankingSheet, all.Rows)
	add := func(number func(i int) float64, define func(i int) report.Formula) *working.RowColumn {
		c := working.NewRowColumn(sheet, live, rankingHeadings[len(r.columns)], number, define)
		r.columns = append(r.columns, c)
		return c
	}
	e := add(func(i int) float64 { return t.Sorted[i] }, func(i int) report.Formula {
		if !live {
			return report.Fixed(t.Sorted[i])
		}
		ranked := report.StatOf(compute.Quantile, all.residuals.Series, t.Sorted[i])
		ranked.P = float64(i) / (n - 1)
		return ranked
	})
	z := add(func(i int) float64 { return t.Sorted[i] / t.SD }, func(i int) report.Formula { return report.Div(e.At(i), r.sd) })
	share := add(t.Expected, func(i int) report.Formula { return report.Do(compute.NormalCDF, z.At(i), report.Int(0), report.Int(1)) })
	above := add(func(i int) float64 { return data.Settle(float64(i+1)/n-t.Expected(i), 1) },
		func(i int) report.Formula { return report.Sub(report.Div(report.Int(i+1), all.n), share.At(i)) })
	below := add(func(i int) float64 { return data.Settle(t.Expected(i)-float64(i)/n, 1) },
		func(i int) report.Formula { return report.Sub(share.At(i), report.Div(report.Int(i), all.n)) })
	working.Arrange(0, r.columns...)
	greatest := func(name string, c *working.RowColumn, result float64) *report.Quantity {
		if !live {
			return report.Define(report.Name(name), report.Fixed(result))
		}
		return report.Define(report.Name(name), report.StatOf(compute.Max, c.Series, result))
	}
	r.above, r.below = greatest("D⁺", above, t.Above), greatest("D⁻", below, t.Below)
	return r
}

// table lists the given ranks, and that of the greatest distance.
func (r ranking) table(ranks []int, greatest int) *report.Table {
	t := &report.Table{Caption: rankingCaption, Header: append([]words.Text{words.Raw("i")}, rankingHeadings...), Footer: greatestIsBold}
	ranks = append(slices.Clip(ranks), greatest)
	slices.Sort(ranks)
	for _, i := range slices.Compact(ranks) {
		cells := slices.Insert(working.Across(r.columns, i), 0, report.Formula(report.Int(i+1)))
		t.Add(value.Each(cells, func(f report.Formula) report.Cell { return report.Worth(f).Bold(i == greatest) })...)
	}
	return t
}

func (all *assumptions) normality(context.Context) (assumption, error) {
	all.normal = all.Normality()
	r := all.rank()
	d := report.Define(subscripted(words.Raw("D"), computed), report.Do(compute.RowMax, r.above, r.below))
	z := report.Define(report.Name("Z"), report.Mul(d, root(all.n)))
	limit := report.Define(subscripted(words.Raw("D"), critical), report.Fixed(regression.CriticalD(all.level, all.Rows)))
	p := report.Define(report.Name("Sig"), report.Fixed(regression.Lilliefors(d.Result.Number, all.Rows)))
	plain := report.Define(report.Name("Asymp. Sig"), report.Fixed(regression.Kolmogorov(z.Result.Number)))
	normal := report.Do(compute.Le, d, limit)

	t := &report.Table{Caption: normalityCaption, Header: []words.Text{statisticHeading, words.Raw("Unstandardized Residual")}}
	headings := []string{
		"N", "Std. Deviation", "Most Extreme Difference, Absolute", "Most Extreme Difference, Positive", "Most Extreme Difference, Negative",
		"Kolmogorov-Smirnov Z", "Asymp. Sig. (2-tailed)", "Sig. (Lilliefors)",
	}
	for i, q := range []*report.Quantity{all.n, r.sd, d, r.above, report.Define(report.Symbol{}, negated(r.below)), z, plain, p} {
		t.Add(row(words.Raw(headings[i]), q)...)
	}
	t.Rows[0][1].Text = words.Int(all.Rows) // without the decimals of its column
	verdict := notNormal
	if holds(normal) {
		verdict = isNormal
	}
	result := []report.Block{t, report.Say(verdict, all.evidence("D", d.Result.Number, limit, p)).As(report.Finding)}
	if plain.Result.Number > all.level && !holds(normal) {
		result = append(result, report.Say(variantsDiffer, number(plain)).As(report.Caution))
	}
	slips := []check.Slip{slip(plain, "uncorrected", uncorrected)}
	all.note(d, "D,D hitung,L hitung,L0,test statistic,absolute")
	all.note(limit, "D tabel,L tabel,critical D")
	all.note(z, "Kolmogorov-Smirnov Z,Z")
	all.note(p, "Sig. (Lilliefors),Sig.,p,lilliefors", slips...)
	all.note(plain, "Asymp. Sig. (2-tailed),Asymp. Sig.")
	return assumption{
		name: "normality", heading: normalityHeading, title: normalityTitle, result: result,
		lines: []outcome{{"residuals", d, p, normal, slips}},
		working: func(_ []int, detail value.Detail) []report.Block {
			ranks, _ := detail.Pick(all.Rows, working.UsualRows(all.Rows, 1))
			return []report.Block{
				hypotheses(residualsNormal, residualsNotNormal), report.Say(rankingRule), report.Work(inFull, r.sd),
				r.table(ranks, all.normal.At),
				report.Work(report.Result, r.above, r.below), report.Work(inFull, d, z),
				report.Say(lillieforsRule, words.Percent(all.level)), report.Work(report.Result, limit), all.probabilityPlot(),
			}
		},
	}, nil
}

// note lets check take a single result under any of some names, which commas separate.
func (all *assumptions) note(is report.Formula, names string, slips ...check.Slip) {
	first, others, _ := strings.Cut(names, ",")
	all.single = append(all.single, result{check.Named(words.Raw(first), others), is, slips})
}

var (
	normalityHeading   = words.Say("Normality", "Uji Normalitas")
	normalityTitle     = words.Say("normality", "normalitas")
	normalityCaption   = words.Say("Normality: the one-sample Kolmogorov-Smirnov test", "Hasil uji normalitas Kolmogorov-Smirnov")
	rankingSheet       = words.Say("Sorted residuals", "Residual terurut")
	rankingCaption     = words.Say("The sorted residuals against the normal distribution", "Residual terurut dibandingkan dengan distribusi normal")
	greatestIsBold     = words.Say("The greatest distance is in the row that stands out.", "Selisih terbesar ada pada baris yang ditandai.")
	residualsNormal    = words.Say("the residuals are normally distributed.", "residual berdistribusi normal.")
	residualsNotNormal = words.Say("the residuals are not normally distributed.", "residual tidak berdistribusi normal.")
	rankingRule        = words.Say("The residuals, whose mean is 0, are sorted and divided by their standard deviation s, which gives z. F(z) is the normal distribution's share up to z. D⁺ and D⁻ are the greatest values of the last two columns.",
		"Residual, yang rata-ratanya 0, diurutkan lalu dibagi dengan standar deviasinya, s, sehingga diperoleh z. F(z) adalah peluang kumulatif distribusi normal sampai z. D⁺ dan D⁻ adalah nilai terbesar pada dua kolom terakhir.")
	lillieforsRule = words.Say("The mean and s come from the residuals themselves, so D is judged with Lilliefors's correction: H₀ is rejected if D is above the critical D at α = {0}. Asymp. Sig. is the value without that correction, which is too high. Newer versions of SPSS show the corrected one, but never above 0.200.",
		"Rata-rata dan s ditaksir dari residual itu sendiri, sehingga D dinilai dengan koreksi Lilliefors: H₀ ditolak jika D hitung lebih besar dari D tabel pada α = {0}. Asymp. Sig. adalah nilai tanpa koreksi tersebut, yang terlalu tinggi. SPSS versi baru menampilkan nilai terkoreksi, tetapi paling tinggi 0,200.")
	isNormal = words.Say("With Lilliefors's correction, {0}, so the residuals can be taken as normally distributed.",
		"Dengan koreksi Lilliefors, {0}, sehingga residual berdistribusi normal.")
	notNormal = words.Say("With Lilliefors's correction, {0}, so the residuals are not normally distributed.",
		"Dengan koreksi Lilliefors, {0}, sehingga residual tidak berdistribusi normal.")
	variantsDiffer = words.Say("The uncorrected Asymp. Sig. of {0} gives the opposite verdict. It holds only for a mean and a deviation that were known beforehand, which those of residuals are not.",
		"Asymp. Sig. tanpa koreksi, yaitu {0}, memberi kesimpulan sebaliknya. Nilai itu hanya berlaku jika rata-rata dan standar deviasi sudah diketahui sebelumnya, padahal keduanya ditaksir dari residual.")
	uncorrected = words.Say("this is the plain Kolmogorov value, without Lilliefors's correction", "ini nilai Kolmogorov biasa, tanpa koreksi Lilliefors")
)
