package plots

import (
	"hitung/dsl/report"
	"hitung/dsl/report/figure"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// Boxes draws a box plot of each column of numbers, with a box for each group. Columns of like size share an axis.
func Boxes(columns []*report.Series, g *value.Grouping) report.Figure {
	caption := boxesOf.With(orCount(working.Titles(columns), columnCount, len(columns)))
	if g.Keys == nil && alike(columns) {
		boxes := value.Each(columns, func(s *report.Series) figure.Box { return figure.BoxOf(s.Column.Numbers) })
		titles := value.Each(columns, (*report.Series).Title)
		chart := figure.Boxes{Y: figure.Axis{Title: words.Value}, Categories: titles, Series: []figure.BoxSeries{{Boxes: boxes}}}
		return report.Figure{Caption: caption, Picture: chart}
	}
	var x figure.Axis
	if g.Keys != nil {
		x.Title, caption = working.Titles(g.Keys), colouredBy.With(caption, working.Titles(g.Keys))
	}
	groups := value.Each(g.Members(), func(rows []int) words.Text {
		return words.Join(", ", value.Each(g.Keys, func(key *report.Series) words.Text { return words.Cell(key.Column.At(rows[0])) })...)
	})
	panels := make(figure.Panels, len(columns))
	for i, s := range columns[:min(len(columns), figure.MaxPanels)] {
		boxes := value.Each(g.Members(), func(rows []int) figure.Box { return figure.BoxOf(numbersAt(s, rows)) })
		panels[i] = figure.Boxes{X: x, Y: axisOf(s), Categories: groups, Series: []figure.BoxSeries{{Boxes: boxes}}}
	}
	return report.Figure{Caption: caption, Picture: panels}
}

var boxesOf = words.Say("Box plot of {0}", "Diagram kotak {0}")
