package summaries

import (
	"context"
	"slices"

	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/eval"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/verbs/likert"
	"hitung/dsl/verbs/plots"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

var frequenciesEntry = &eval.Function{
	Name: "frequencies", Family: eval.FamilyTables,
	Help: words.Say("Makes the frequency table of a column: value, count, percent and cumulative percent, from 0 to 100. Numbers, dates, categories and Likert answers stand in their order, and missing values are counted last.",
		"Membuat tabel frekuensi satu kolom: value, count, percent, dan persentase kumulatif (cumulative), dari 0 sampai 100. Angka, tanggal, kategori, dan jawaban Likert disusun menurut urutannya, dan nilai kosong dihitung paling akhir."),
	Example: `dataset("tennis") | frequencies(outlook)`,
	Params: []eval.Param{eval.TableParam, {Name: "col", Type: eval.Column,
		Help: words.Say("the column whose values are counted", "kolom yang nilainya dihitung")}},
	Call: frequencies,
}

// maxFrequencies is the most values in a frequency table.
const maxFrequencies = 10_000

// tally returns the values of a column in the order of a frequency table, and how often each occurs.
// A category lists its unused labels too.
func tally(t *value.Table, name string) (values *data.Column, counts []float64) {
	c, members := t.Column(name), t.Levels(name).Members()
	if c.ListsLabels() {
		values, counts = c.Take(nil), make([]float64, len(c.Labels))
		for code := range c.Labels {
			values.Codes = append(values.Codes, int32(code))
		}
		for _, rows := range members {
			if code := c.Codes[rows[0]]; code == data.NoLabel {
				values.Codes, counts = append(values.Codes, code), append(counts, float64(len(rows)))
			} else {
				counts[code] = float64(len(rows))
			}
		}
		return values, counts
	}
	if order := likert.Order(c.Tidy().Labels); order != nil {
		order = append(order, "") // for the missing
		place := func(rows []int) int { return slices.Index(order, c.At(rows[0]).String()) }
		slices.SortStableFunc(members, func(a, b []int) int { return place(a) - place(b) })
	}
	firsts := value.Each(members, func(rows []int) int { return rows[0] })
	return c.Take(firsts).Tidy(), value.Each(members, func(rows []int) float64 { return float64(len(rows)) })
}

func frequencies(c *eval.Call) (value.Value, error) {
	t := c.Table("table")
	s := t.Of(c.Text("col"))
	if _, distinct := data.Groups(t.Rows, s.Column); distinct > maxFrequencies {
		problem := tooManyValues.Err(words.Raw(s.Column.Name), words.Int(distinct), words.Int(maxFrequencies))
		return nil, c.At("col", problem.Hint(tooManyValuesFix))
	}
	values, tallies := tally(t, s.Column.Name)
	counts := make([]*report.Quantity, len(tallies))
	for i, n := range tallies {
		counts[i] = report.Define(report.Name("f"), report.CountOf(n, s.Is(values.At(i))))
	}
	total := report.Derive(report.Name("n"), report.Add(working.FormulasOf(counts)...), float64(t.Rows))
	percents, cumulative, sofar := make([]*report.Quantity, len(counts)), make([]*report.Quantity, len(counts)), 0.0
	for i, count := range counts {
		percents[i] = percentage(percentWord, count, total)
		running := report.Formula(percents[i])
		if i > 0 {
			running = report.Add(cumulative[i-1], running)
		}
		sofar += tallies[i]
		cumulative[i] = report.Derive(report.Symbol{Base: cumulativeWord}, running, 100*sofar/float64(t.Rows))
	}
	out := summaryOf(t, frequenciesCaption.With(s.Title()), keyed("value", s.Title(), values), listing("count", frequencyHeading, counts),
		listing("percent", percentHeading, percents), listing("cumulative", cumulativeHeading, cumulative))
	table := shown(out, func() *report.Table {
		laid := laidOut(out, nil)
		if last := out.Rows - 1; last >= 0 && values.IsMissing(last) {
			laid.Rows[last][0] = report.Words(words.MissingGroup)
		}
		all := report.Do(compute.RowSum, append(working.FormulasOf(percents), report.Int(0))...)
		laid.Add(report.Words(words.Total).Bold(true), report.Worth(total).Bold(true), report.Worth(all).Bold(true))
		return laid
	})
	out.View = value.Blocks{table}
	out.DrawAs(func() report.Figure { return plots.Plot{}.Counts(out.Caption, nil, out.Series[:2]) })
	out.Working = func(_ context.Context, detail value.Detail) ([]report.Block, error) {
		inSymbols := percentage(percentWord, report.Name("f"), report.Name("n"))
		general := report.Equations{report.General(inSymbols.Name, inSymbols.Is)}
		symbols := report.Say(frequencySymbols, words.Int(t.Rows))
		blocks := []report.Block{report.Heading{Level: 1, Text: out.Caption}, lead(formulasLead), general, symbols}
		rows, remark := detail.Pick(out.Rows, working.UsualRows(out.Rows, 2))
		for _, i := range rows {
			blocks = append(blocks, lead(labelOf(values.At(i))), report.Work(report.Worked, percents[i], cumulative[i]))
		}
		return append(append(blocks, remark...), table), nil
	}
	return out, nil
}

var (
	frequenciesCaption = words.Say("Frequency distribution of {0}", "Distribusi frekuensi {0}")
	frequencyHeading   = words.Say("Frequency", "Frekuensi")
	cumulativeHeading  = words.Say("Cumulative (%)", "Kumulatif (%)")
	cumulativeWord     = words.Say("cumulative", "kumulatif")
	frequencySymbols   = words.Say("f is the count of rows with a value, and n = {0} the count of all rows.", "f adalah banyak baris dengan suatu nilai, dan n = {0} adalah banyak seluruh baris.")
	tooManyValues      = words.Say("{0} has {1} different values, which is past the limit of {2} in a frequency table", "{0} memiliki {1} nilai berbeda, melebihi batas {2} pada tabel frekuensi")
	tooManyValuesFix   = words.Say("Make ranges of it first, with bin.", "Kelompokkan dahulu ke dalam rentang dengan bin.")
)
