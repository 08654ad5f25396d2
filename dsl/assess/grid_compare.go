package assess

import (
	"context"
	"slices"

	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// A gridComparison sets several grids side by side.
type gridComparison struct {
	names []string
	grids []*grid
}

// Type implements value.Value.
func (*gridComparison) Type() words.Text { return aComparison }

// Fields gives .results, the rows of every grid after its name, and .text, all that is shown.
func (c *gridComparison) Fields() []value.Field {
	return comparisonFields(c, func() *value.Table {
		t := &working.Results{}
		for i, g := range c.grids {
			for setting := range g.scores {
				t.Put(slices.Insert(g.row(setting), 0, working.Result("model", compareModel, false, report.Text(c.names[i])))...)
			}
		}
		return t.Table(gridResults)
	})
}

// aligned reports whether the grids try the same settings for the same classes, and so can share tables.
func (c *gridComparison) aligned() bool {
	first, classes := c.grids[0], c.grids[0].model.Training.Target.Labels
	same := func(a, b gridAxis) bool { return a.option == b.option && slices.Equal(a.values, b.values) }
	return !slices.ContainsFunc(c.grids, func(g *grid) bool {
		return !slices.EqualFunc(g.axes, first.axes, same) || !slices.Equal(g.model.Training.Target.Labels, classes)
	})
}

// Show gives one table for each measure with the grids side by side, and each grid's best setting.
func (c *gridComparison) Show() []report.Block {
	var blocks []report.Block
	if c.aligned() {
		for _, m := range c.grids[0].shown() {
			blocks = append(blocks, gridTable(m, c.grids, c.names))
		}
	} else {
		for i, g := range c.grids {
			for _, m := range g.shown() {
				m.mean = words.Join(": ", words.Raw(c.names[i]), m.mean)
				blocks = append(blocks, gridTable(m, c.grids[i:i+1], c.names[i:i+1]))
			}
		}
	}
	first, alike, cautions := c.grids[0], true, make([][]words.Text, len(c.grids))
	for i, g := range c.grids {
		cautions[i] = append(foresight(g.model.Training.Table, g.cv.refit), g.cautions()...)
		sameFolds := g.cv.seed == first.cv.seed && g.cv.Len() == first.cv.Len() && g.splitsLike(first)
		alike = alike && sameFolds && sameAnswers(first.model.Training.Target, g.model.Training.Target)
	}
	blocks = append(blocks, c.bestTable())
	if alike {
		scored := compareAllAre.With(first.method())
		blocks = append(blocks, report.Paragraph{Text: words.Join(" ", scored, first.baselineSentence()), Tone: report.Finding})
	}
	return append(blocks, comparisonCautions(c.names, cautions, alike)...)
}

func (c *gridComparison) bestTable() *report.Table {
	all := &working.Results{}
	for _, g := range c.grids {
		cells := value.Each(g.shown(), func(m measure) working.ResultCell { return m.cell(m.quantity(g.mean(m, g.best))) })
		all.Put(slices.Insert(cells, min(1, len(cells)), g.by.baselineCell(g.by.quantity(report.Fixed(g.baseline()))))...)
	}
	headings := value.Each(all.Columns, func(column *report.Series) words.Text { return column.Heading })
	t := &report.Table{Caption: gridBestOf, Header: append([]words.Text{compareModel, gridSetting}, headings...)}
	for i, g := range c.grids {
		cells := []report.Cell{report.Label(c.names[i]), report.Words(g.setting(g.best))}
		for _, column := range all.Cells {
			cells = append(cells, cellIfAny(column[i]))
		}
		t.Add(cells...)
	}
	return t
}

func cellIfAny(f report.Formula) report.Cell {
	if f.Value().Missing {
		return report.Cell{}
	}
	return report.Worth(f)
}

// Steps works out each grid's means, and then compares them.
func (c *gridComparison) Steps(_ context.Context, detail value.Detail) ([]report.Block, error) {
	blocks := []report.Block{working.Title(compareTitle)}
	if !c.grids[0].holdsOut() {
		blocks = append(blocks, report.Say(gridMeansAre))
	}
	for i, g := range c.grids {
		blocks = append(append(blocks, working.Section(words.Raw(c.names[i])), g.summary()), g.working(detail)...)
	}
	return append(append(blocks, working.Section(words.ResultHeading)), c.Show()...), nil
}

// Plot draws the grids' chief means, side by side where they try the same settings.
func (c *gridComparison) Plot(context.Context) ([]report.Figure, error) {
	if c.aligned() {
		return gridFigures(c.grids, c.names), nil
	}
	var figures []report.Figure
	for i := range c.grids {
		figures = append(figures, gridFigures(c.grids[i:i+1], c.names[i:i+1])...)
	}
	return figures, nil
}

var (
	gridBestOf    = words.Say("Best setting of each model", "Parameter terbaik tiap model")
	gridSetting   = words.Say("Setting", "Parameter")
	compareAllAre = words.Say("Each is scored by {0}.", "Semua model diuji dengan {0}.")
)
