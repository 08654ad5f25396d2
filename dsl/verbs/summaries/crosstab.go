package summaries

import (
	"cmp"
	"context"
	"slices"

	"hitung/data"
	"hitung/data/work"
	"hitung/dsl/eval"
	"hitung/dsl/report"
	"hitung/dsl/report/figure"
	"hitung/dsl/value"
	"hitung/dsl/verbs/plots"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

var crosstabEntry = &eval.Function{
	Name: "crosstab", Family: eval.FamilyTables,
	Help: words.Say("Counts the rows for each value of one column and, across, of another. Missing values are counted as a value of their own.",
		"Menghitung jumlah baris untuk tiap nilai satu kolom dan, ke samping, tiap nilai kolom lain. Nilai kosong dihitung sebagai nilai tersendiri."),
	Example: `dataset("tennis") | crosstab(outlook, play, totals = true)`,
	Params: []eval.Param{
		eval.TableParam,
		{Name: "col", Type: eval.Column, Help: words.Say("the column whose values go down", "kolom yang nilainya disusun ke bawah")},
		{Name: "by", Type: eval.Column, Optional: true, Help: words.Say("the column whose values go across", "kolom yang nilainya disusun ke samping")},
		{Name: "percent", Type: eval.Choice, Choices: []string{"row", "column", "all"}, Optional: true,
			Help: words.Say("give each count as a percentage of its row, its column or all cases", "menyatakan tiap jumlah sebagai persentase dari barisnya, kolomnya, atau seluruh kasus")},
		{Name: "totals", Type: eval.Flag, Default: "false", Help: words.Say("add a row and a column of totals", "menambahkan baris dan kolom total")},
	},
	Call: crosstab,
}

// A crossing is the count of cases for each value down and each value across. Past the last of either stand their totals.
type crossing struct {
	down, across *value.Grouping
	counts       [][]float64 // [across][down]
	percent      string
}

func cross(down, across *value.Grouping, percent string) crossing {
	x := crossing{down: down, across: across, percent: percent, counts: make([][]float64, across.Count+1)}
	for j := range x.counts {
		x.counts[j] = work.Make[float64](down.Count + 1)
	}
	allDown, allAcross := down.Count, across.Count
	for row, i := range down.Group {
		for _, counts := range [][]float64{x.counts[across.Group[row]], x.counts[allAcross]} {
			counts[i]++
			counts[allDown]++
		}
	}
	return x
}

func (x crossing) where(i, j int) (where []report.Condition) {
	if i < x.down.Count {
		where = x.down.Where(i)
	}
	if j < x.across.Count {
		where = append(where, x.across.Where(j)...)
	}
	return where
}

func (x crossing) count(i, j int) report.Formula {
	return report.CountOf(x.counts[j][i], x.where(i, j)...)
}

// base returns the cell that holds what a cell is a percentage of.
func (x crossing) base(i, j int) (int, int) {
	if x.percent != "row" {
		i = x.down.Count
	}
	if x.percent != "column" {
		j = x.across.Count
	}
	return i, j
}

// column makes the first cells of a column of the table.
func (x crossing) column(name string, j, rows int) *report.Series {
	if x.percent == "" {
		return &report.Series{Column: data.Numbers(name, x.counts[j][:rows]), Define: func(i int) report.Formula { return x.count(i, j) }}
	}
	cells := work.Make[float64](rows)
	for i := range cells {
		down, across := x.base(i, j)
		cells[i] = 100 * x.counts[j][i] / x.counts[across][down]
	}
	define := func(i int) report.Formula { return percentage(nil, x.count(i, j), x.count(x.base(i, j))).Is }
	return &report.Series{Column: data.Numbers(name, cells), Define: define}
}

// series makes the table's columns: the values that go down, then the counts.
func (x crossing) series(totals bool) []*report.Series {
	labels := value.Carry(x.down.Keys, x.down.Firsts())[0]
	if totals {
		total := data.Labels("", []string{words.InEnglish(words.Total)})
		labels = keyed(labels.Column.Name, labels.Title(), data.Stack(labels.Column, total))
	}
	series, names := []*report.Series{labels}, []string{labels.Column.Name}
	add := func(name string, heading words.Text, j int) {
		names = append(names, data.UnusedName(name, names))
		s := x.column(names[len(names)-1], j, labels.Column.Len())
		s.Heading, series = heading, append(series, s)
	}
	switch {
	case x.across.Keys == nil && x.percent == "":
		add("count", words.Count, 0)
	case x.across.Keys == nil:
		add("percent", percentHeading, 0)
	default:
		for j, row := range x.across.Firsts() {
			add(cmp.Or(x.across.Keys[0].Column.At(row).String(), "?"), nil, j)
		}
		if totals {
			add("Total", words.Total, x.across.Count)
		}
	}
	return series
}

func crosstab(c *eval.Call) (value.Value, error) {
	t, percent := c.Table("table"), c.Text("percent")
	down, across := t.ListedBy(c.Text("col")), t.GroupBy()
	subject, legend := down.Keys[0].Title(), words.Text(nil)
	if c.Has("by") {
		across = t.ListedBy(c.Text("by"))
		legend = across.Keys[0].Title()
		subject = words.All(subject, legend)
	} else if percent != "" {
		percent = "all"
	}
	if !data.Fits(down.Count, across.Count+1) {
		return nil, value.TooLarge(down.Count, across.Count+1)
	}
	x := cross(down, across, percent)
	out := summaryOf(t, crosstabCaptions[percent].With(subject), x.series(c.Flag("totals"))...)
	if c.Flag("totals") {
		out.View = value.Blocks{unnumbered(out)}
	}
	out.DrawAs(func() report.Figure {
		drawn := plots.Plot{}.Counts(out.Caption, legend, x.series(false))
		if percent != "" {
			bars := drawn.Picture.(figure.Bars)
			bars.Y.Title = percentHeading
			drawn.Picture = bars
		}
		return drawn
	})
	if percent != "" {
		out.Working = func(_ context.Context, detail value.Detail) ([]report.Block, error) {
			return x.steps(t, subject, out, detail), nil
		}
	}
	return out, nil
}

// unnumbered shows a table whose last row is its totals, and so has no numbers for its rows.
func unnumbered(t *value.Table) report.Block {
	cases := t.Cases(t.Caption)
	cases.Unnumbered = true
	return cases
}

// steps shows the counts with their totals, and works each percentage out from them.
func (x crossing) steps(t *value.Table, subject words.Text, out *value.Table, detail value.Detail) []report.Block {
	plain := x
	plain.percent = ""
	counts := summaryOf(t, crosstabCaptions[""].With(subject), plain.series(true)...)
	shares := out.Series[1:]
	names := value.Each(shares, func(s *report.Series) report.Symbol { return report.Symbol{Base: s.Title()} })
	rows, remark := detail.Pick(out.Rows, working.UsualRows(out.Rows, len(shares)))
	worked := working.RowEquations(names, shares, rows, func(row int) words.Text { return labelOf(out.Columns[0].At(row)) })
	return slices.Concat([]report.Block{report.Heading{Level: 1, Text: out.Caption}, unnumbered(counts)}, worked, remark, out.Show())
}

// crosstabCaptions has one for each choice of percent.
var crosstabCaptions = map[string]words.Phrase{
	"":       words.Say("Count of cases by {0}", "Jumlah kasus menurut {0}"),
	"row":    words.Say("Cases by {0}, in percent of each row", "Kasus menurut {0}, dalam persen dari tiap baris"),
	"column": words.Say("Cases by {0}, in percent of each column", "Kasus menurut {0}, dalam persen dari tiap kolom"),
	"all":    words.Say("Cases by {0}, in percent of all", "Kasus menurut {0}, dalam persen dari seluruhnya"),
}
