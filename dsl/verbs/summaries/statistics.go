package summaries

import (
	"context"
	"slices"

	"hitung/data"
	"hitung/data/compute"
	"hitung/data/work"
	"hitung/dsl/eval"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/verbs/plots"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

var statisticsEntry = &eval.Function{
	Name: "statistics", Family: eval.FamilyTables,
	Help: words.Say("Makes the table of descriptive statistics: column, n, mean, sd, min, q1, median, q3 and max. Missing values are skipped, sd divides by n − 1, and quartiles are a spreadsheet's QUARTILE.INC.",
		"Membuat tabel statistik deskriptif: column, n, mean, sd, min, q1, median, q3, dan max. Nilai kosong dilewati, sd memakai pembagi n − 1, dan kuartilnya sama dengan QUARTILE.INC pada spreadsheet."),
	Example: `dataset("iris") | statistics(col(1..2), by = class)`,
	Params: []eval.Param{eval.TableParam, numbersParam,
		{Name: "by", Type: eval.Columns, Optional: true, Help: words.Say("the columns that make the groups", "kolom pembentuk kelompok")}},
	Call: statistics,
}

// maxProfiles is the most rows of a table of statistics: columns × groups.
const maxProfiles = 100_000

// A measure is one of the statistics that describe a column.
type measure struct {
	name    string
	heading words.Text
	stat    compute.Stat
	p       float64 // of a quartile
}

// isMoment reports whether the measure comes of adding the values up, and not of their order.
func (m measure) isMoment() bool {
	return m.stat == compute.Count || m.stat == compute.Mean || m.stat == compute.SD
}

var (
	firstQuartile = measure{"q1", words.Raw("Q1"), compute.Quantile, 0.25}
	thirdQuartile = measure{"q3", words.Raw("Q3"), compute.Quantile, 0.75}

	measures = []measure{
		{"n", words.Raw("n"), compute.Count, 0},
		{"mean", words.Mean, compute.Mean, 0},
		{"sd", words.Raw("SD"), compute.SD, 0},
		{"min", words.Opening(words.Minimum), compute.Min, 0},
		firstQuartile,
		{"median", words.Raw("Median"), compute.Median, 0.5},
		thirdQuartile,
		{"max", words.Opening(words.Maximum), compute.Max, 1},
	}
)

// A profile is the statistics of one column in one group.
type profile struct {
	of         *report.Series
	rows       []int
	where      []report.Condition
	quantities []*report.Quantity // one for each of its measures
}

// measured returns the profile of some rows of a column.
func measured(of *report.Series, rows []int, where []report.Condition, wanted []measure) profile {
	p := profile{of: of, rows: rows, where: where}
	known := compute.Known(of.Column, rows)
	results, shares := make([]float64, len(wanted)), make([]float64, len(wanted))
	for j, m := range wanted {
		shares[j] = m.p
		if m.isMoment() {
			results[j] = compute.Of(m.stat, known)
		}
	}
	quantiles := compute.Quantiles(known, shares...) // last, as the order of a sum's terms shows in its bits
	for j, m := range wanted {
		if !m.isMoment() {
			results[j] = quantiles[j]
		}
		over := report.StatOf(m.stat, of, results[j], where...)
		if m.stat == compute.Quantile {
			over.P = m.p
		}
		p.quantities = append(p.quantities, report.Define(report.Symbol{Base: m.heading}, over))
	}
	return p
}

// profiles measures each column in each group, group by group.
func profiles(ctx context.Context, columns []*report.Series, g *value.Grouping, wanted []measure) ([]profile, error) {
	all := make([]profile, g.Count*len(columns))
	ctx, meter := work.Begin(ctx, len(all))
	err := work.Each(ctx, len(all), func(i int) error {
		group := i / len(columns)
		all[i] = measured(columns[i%len(columns)], g.Members()[group], g.Where(group), wanted)
		meter.Add(1)
		return nil
	})
	return all, err
}

func statistics(c *eval.Call) (value.Value, error) {
	t, by := c.Table("table"), c.Texts("by")
	columns, err := numberColumns(c, by...)
	if err != nil {
		return nil, err
	}
	g := t.ListedBy(by...)
	if g.Count*len(columns) > maxProfiles {
		return nil, c.At("by", tooManyProfiles.Err(words.Int(g.Count), words.Int(len(columns)), words.Int(maxProfiles)))
	}
	all, err := profiles(c.Ctx, columns, g, measures)
	if err != nil {
		return nil, err
	}
	about := value.Each(all, func(p profile) *report.Series { return p.of })
	reserved := append(value.Each(measures, func(m measure) string { return m.name }), "column")
	var series []*report.Series
	for i, name := range data.UnusedNames(by, reserved...) {
		firsts := value.Each(all, func(p profile) int { return p.rows[0] })
		series = append(series, keyed(name, g.Keys[i].Title(), g.Keys[i].Column.Take(firsts).Tidy()))
	}
	series = append(series, namesOf(about))
	for j, m := range measures {
		series = append(series, listing(m.name, m.heading, value.Each(all, func(p profile) *report.Quantity { return p.quantities[j] })))
	}
	caption := statisticsCaption.With(titles(columns))
	if by != nil {
		caption = statisticsBy.With(caption, working.Titles(g.Keys))
	}
	out := summaryOf(t, caption, series...)
	table := shown(out, func() *report.Table { return laidOut(out, about) })
	out.View = value.Blocks{table}
	out.DrawAs(func() report.Figure { return plots.Boxes(columns, g) })
	out.Working = func(ctx context.Context, detail value.Detail) ([]report.Block, error) {
		blocks := []report.Block{report.Heading{Level: 1, Text: caption}, lead(formulasLead), generalMoments(), report.Say(quartileRule)}
		worked, err := workProfiles(ctx, all, detail, func(p profile) report.Equations { return p.working(measures) })
		return slices.Concat(blocks, worked, []report.Block{table}), err
	}
	return out, nil
}

func generalMoments() report.Equations {
	x, n, mean := report.Name("x"), report.Name("n"), report.Symbol{Base: words.Mean}
	squares := report.Sigma{Of: report.Square(report.Sub(x, mean))}
	return report.Equations{
		report.General(mean, report.Div(report.Sigma{Of: x}, n)),
		report.General(report.Name("SD"), report.Do(compute.Sqrt, report.Div(squares, report.Sub(n, report.Int(1))))),
	}
}

// workProfiles works out the chosen profiles, each under its name and its sorted values.
func workProfiles(ctx context.Context, all []profile, detail value.Detail, lines func(profile) report.Equations) ([]report.Block, error) {
	const mostListed = 50
	var blocks []report.Block
	rows, remark := detail.Pick(len(all), working.UsualRows(len(all), 2*len(measures)))
	for _, p := range data.At(all, rows) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		name := p.of.Title()
		if p.where != nil {
			name = words.Join(" ", name, words.Bracketed(value.GroupName(p.where)))
		}
		blocks = append(blocks, working.Section(name))
		if len(p.rows) <= mostListed {
			if sorted := compute.Sort(p.of.Column, p.rows); len(sorted) > 0 {
				listed := value.Each(sorted, func(x float64) words.Text { return words.Num(x) })
				blocks = append(blocks, report.Say(sortedValues, words.Series(listed...)))
			}
		}
		blocks = append(blocks, lines(p))
	}
	return append(blocks, remark...), nil
}

// working writes out each statistic, and before a quartile its position.
func (p profile) working(wanted []measure) (lines report.Equations) {
	n := compute.Reduce(compute.Count, p.of.Column, p.rows).Number
	for j, m := range wanted {
		q := p.quantities[j]
		over := q.Is.(report.Over)
		paper := report.Formula(over)
		switch {
		case q.Result.Missing || m.stat == compute.Count || m.stat == compute.Min || m.stat == compute.Max:
		case m.stat == compute.SD && n > value.MaxWrittenOut:
			squares := report.Num(q.Result.Number * q.Result.Number * (n - 1))
			paper = report.Do(compute.Sqrt, report.Div(squares, report.Sub(report.Num(n), report.Int(1))))
		case m.p > 0:
			count := report.StatOf(compute.Count, p.of, n, p.where...)
			position := report.Add(report.Int(1), report.Mul(report.Num(m.p), report.Sub(count, report.Int(1))))
			lines = append(lines, report.Work(report.Worked, report.Define(report.Symbol{Base: positionOf, Of: m.heading}, position))...)
			over.Stat, over.P = compute.Quantile, m.p
			fallthrough
		default:
			paper = value.WriteOut(over, p.rows)
		}
		lines = append(lines, writtenOut(q, paper))
	}
	return lines
}

var (
	statisticsCaption = words.Say("Descriptive statistics of {0}", "Statistik deskriptif {0}")
	statisticsBy      = words.Say("{0} by {1}", "{0} menurut {1}")
	sortedValues      = words.Say("Sorted values: {0}.", "Nilai setelah diurutkan: {0}.")
	positionOf        = words.Say("position", "letak")
	quartileRule      = words.Say("Among the sorted values, a quartile stands at position 1 + p × (n − 1), where p is ¼ for Q1, ½ for the median and ¾ for Q3. A position between two values is interpolated.",
		"Pada nilai yang telah diurutkan, kuartil berada pada letak 1 + p × (n − 1), dengan p = ¼ untuk Q1, ½ untuk median, dan ¾ untuk Q3. Letak di antara dua nilai dihitung dengan interpolasi.")
	tooManyProfiles = words.Say("{0} groups × {1} {1|column|columns} is past the limit of {2} rows of statistics", "{0} kelompok × {1} kolom melebihi batas {2} baris statistik")
)
