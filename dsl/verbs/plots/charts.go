package plots

import (
	"cmp"
	"math"
	"slices"

	"hitung/data"
	"hitung/dsl/internal/lists"
	"hitung/dsl/report"
	"hitung/dsl/report/figure"
	"hitung/dsl/verbs/likert"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// The most categories along an axis, colours in a legend,
// steps of an answer scale and panels. Rarer labels are drawn together.
const (
	maxCategories    = 30
	maxColours       = 8
	maxSteps         = 11
	panelsPerPicture = 8 // in one picture, which then fills a page
)

// A Plot draws the columns of one table.
type Plot struct {
	By *report.Series // the classes to colour by; may be nil
}

// levels are a column's rows sorted into a few named groups.
type levels struct {
	title words.Text
	names []words.Text
	of    []int32 // each row's group
}

// fewNumbers returns the distinct numbers of columns in order, or nil if there are more than limit.
func fewNumbers(limit int, columns ...*data.Column) (distinct []float64) {
	for _, c := range columns {
		for _, x := range c.Numbers {
			if !math.IsNaN(x) && !slices.Contains(distinct, x) {
				if len(distinct) == limit {
					return nil
				}
				distinct = append(distinct, x)
			}
		}
	}
	slices.Sort(distinct)
	return distinct
}

// levels groups the rows by label or, in rising order, by number. Past limit
// groups the rarest are merged, and missing values are a group of their own.
func (p Plot) levels(s *report.Series, limit int) levels {
	if s.Column.IsDate() {
		return dateLevels(s, limit)
	}
	c := s.Column.AsLabels().Tidy()
	counts, values := c.Counts(), make([]float64, len(c.Labels))
	for row, code := range c.Codes {
		if code != data.NoLabel {
			values[code] = s.Column.At(row).Number
		}
	}
	kept := data.Sequence(len(c.Labels))
	if len(kept) > limit {
		slices.SortStableFunc(kept, func(a, b int) int { return cmp.Compare(counts[b], counts[a]) })
		kept = kept[:limit-1]
		if c.Ordered() {
			slices.Sort(kept)
		}
	} else if order := likert.Order(c.Labels); order != nil && !c.Ordered() {
		slices.SortStableFunc(kept, func(a, b int) int { return slices.Index(order, c.Labels[a]) - slices.Index(order, c.Labels[b]) })
	}
	numeric := s.Column.Kind == data.Number
	if numeric {
		slices.SortFunc(kept, func(a, b int) int { return cmp.Compare(values[a], values[b]) })
	}
	l := levels{title: s.Title(), of: make([]int32, len(c.Codes))}
	group := slices.Repeat([]int32{int32(len(kept))}, len(c.Labels))
	for i, code := range kept {
		group[code], l.names = int32(i), append(l.names, words.Raw(c.Labels[code]))
		if numeric {
			l.names[i] = words.Num(values[code])
		}
	}
	if others := len(c.Labels) - len(kept); others > 0 {
		l.names = append(l.names, otherLabels.With(words.Int(others)))
	}
	missing := int32(len(l.names))
	for row, code := range c.Codes {
		l.of[row] = missing
		if code != data.NoLabel {
			l.of[row] = group[code]
		}
	}
	if slices.Contains(c.Codes, data.NoLabel) {
		l.names = append(l.names, words.MissingGroup)
	}
	return l
}

// classes groups the rows as By says, or all together.
func (p Plot) classes(rows int) levels {
	if p.By == nil {
		return levels{names: []words.Text{nil}, of: make([]int32, rows)}
	}
	return p.levels(p.By, maxColours)
}

func (l levels) members() [][]int { return data.Members(l.of, len(l.names)) }

// crossLevels lists the rows that are in group i of a and group j of b, at [j][i].
func crossLevels(a, b levels) [][][]int {
	cell := make([]int32, len(a.of))
	for row := range cell {
		cell[row] = b.of[row]*int32(len(a.names)) + a.of[row]
	}
	return slices.Collect(slices.Chunk(data.Members(cell, len(a.names)*len(b.names)), len(a.names)))
}

func axisOf(s *report.Series) figure.Axis { return figure.Axis{Title: s.Title(), Percent: s.Percent} }

func holdsNumbers(s *report.Series) bool { return s.Column.Kind == data.Number }

func numbersAt(s *report.Series, rows []int) []float64 { return s.Column.Take(rows).Numbers }

func (p Plot) figure(caption words.Text, chart figure.Chart) report.Figure {
	if p.By != nil {
		caption = colouredBy.With(caption, p.By.Title())
	}
	return report.Figure{Caption: caption, Picture: chart}
}

// orCount gives the names of n columns or, where whole questions would swamp a caption, their count.
func orCount(names words.Text, count words.Phrase, n int) words.Text {
	const longest = 120
	if n > 1 && len(words.InEnglish(names)) > longest {
		return count.With(words.Int(n))
	}
	return names
}

func countBars(x, colours levels) figure.Bars {
	bars := figure.Bars{
		X: figure.Axis{Title: x.title}, Y: figure.Axis{Title: words.Count}, Categories: x.names, Legend: colours.title,
		Stacked: tooManyAbreast(len(x.names), len(colours.names)),
	}
	for j, cells := range crossLevels(x, colours) {
		counts := lists.Map(cells, func(rows []int) float64 { return float64(len(rows)) })
		bars.Series = append(bars.Series, figure.Series{Name: colours.names[j], Values: counts})
	}
	return bars
}

func (p Plot) distribution(x *report.Series, narrow bool) figure.Chart {
	classes := p.classes(x.Column.Len())
	if !holdsNumbers(x) {
		bars := countBars(p.levels(x, maxCategories), classes)
		bars.Narrow = narrow
		return bars
	}
	h := figure.Histogram{X: axisOf(x), Legend: classes.title, Narrow: narrow}
	for i, rows := range classes.members() {
		h.Groups = append(h.Groups, figure.Series{Name: classes.names[i], Values: numbersAt(x, rows)})
	}
	return h
}

// Each draws each column on its own: bars for labels and a histogram for numbers.
// Many columns make several pictures, so that each can be read on a page.
func (p Plot) Each(columns ...*report.Series) (blocks []report.Block) {
	drawn := columns[:min(len(columns), figure.MaxPanels)]
	for page := range slices.Chunk(drawn, panelsPerPicture) {
		panels := figure.Panels(lists.Map(page, func(s *report.Series) figure.Chart { return p.distribution(s, len(columns) > 2) }))
		blocks = append(blocks, p.figure(distributionOf.With(orCount(working.Titles(page), columnCount, len(page))), panels))
	}
	if more := len(columns) - len(drawn); more > 0 {
		blocks = append(blocks, report.Say(moreColumns, words.Int(more)))
	}
	return append(blocks, leftOut(false, drawn...)...)
}

// Pair draws two columns: a scatter of two numbers, a number along an axis of dates, grouped bars of two labels,
// and for one of each, boxes or, where each label has one number, bars.
func (p Plot) Pair(x, y *report.Series) report.Figure {
	classes := p.classes(x.Column.Len())
	switch {
	case holdsNumbers(x) && holdsNumbers(y):
		scatter := figure.Scatter{X: axisOf(x), Y: axisOf(y), Legend: classes.title}
		for i, rows := range classes.members() {
			scatter.Groups = append(scatter.Groups, figure.Points{Name: classes.names[i], X: numbersAt(x, rows), Y: numbersAt(y, rows)})
		}
		return p.figure(scatterOf.With(y.Title(), x.Title()), scatter)
	case holdsNumbers(x):
		return p.Pair(y, x)
	case holdsNumbers(y) && x.Column.IsDate():
		return p.figure(valuesPer.With(y.Title(), x.Title()), overTime(x, y, classes))
	case holdsNumbers(y):
		return p.figure(valuesPer.With(y.Title(), x.Title()), amountBars(p.levels(x, maxCategories), y, classes))
	}
	across, colours := p.levels(x, maxCategories), p.levels(y, maxColours)
	return p.panels(distributionOf.With(words.All(x.Title(), y.Title())), classes, func(rows []int, class words.Text) figure.Chart {
		bars := countBars(across.take(rows), colours.take(rows))
		bars.X.Title = words.Join(", ", bars.X.Title, class)
		return bars
	})
}

func (l levels) take(rows []int) levels {
	return levels{l.title, l.names, data.At(l.of, rows)}
}

// panels draws a chart for each class, for charts whose colours are taken.
func (p Plot) panels(caption words.Text, classes levels, chart func(rows []int, class words.Text) figure.Chart) report.Figure {
	var panels figure.Panels
	for i, rows := range classes.members() {
		var class words.Text
		if p.By != nil {
			class = words.Join(" = ", classes.title, classes.names[i])
		}
		panels = append(panels, chart(rows, class))
	}
	return p.figure(caption, panels)
}

func amountBars(x levels, y *report.Series, classes levels) figure.Chart {
	bars := figure.Bars{X: figure.Axis{Title: x.title}, Y: axisOf(y), Categories: x.names, Legend: classes.title}
	boxes := figure.Boxes{X: bars.X, Y: bars.Y, Categories: x.names, Legend: classes.title}
	single := true
	for j, cells := range crossLevels(x, classes) {
		heights, series := slices.Repeat([]float64{math.NaN()}, len(cells)), figure.BoxSeries{Name: classes.names[j]}
		for i, rows := range cells {
			values := numbersAt(y, rows)
			copy(heights[i:i+1], values)
			single, series.Boxes = single && len(rows) <= 1, append(series.Boxes, figure.BoxOf(values))
		}
		bars.Series, boxes.Series = append(bars.Series, figure.Series{Name: series.Name, Values: heights}), append(boxes.Series, series)
	}
	if single {
		return bars
	}
	return boxes
}

// leftOut says how many rows a picture of numbers lacks, as a missing number has no place on an axis.
// Nor has a missing date, where a pair of columns is drawn together.
func leftOut(pair bool, columns ...*report.Series) []report.Block {
	var names []words.Text
	lacks, rows := make([]bool, columns[0].Column.Len()), 0
	for _, s := range columns {
		onTimeAxis := s.Column.IsDate() && pair && slices.ContainsFunc(columns, holdsNumbers)
		if !holdsNumbers(s) && !onTimeAxis || !s.Column.HasMissing() {
			continue
		}
		names = append(names, s.Title())
		for row := range lacks {
			if s.Column.IsMissing(row) && !lacks[row] {
				lacks[row], rows = true, rows+1
			}
		}
	}
	if rows == 0 {
		return nil
	}
	return []report.Block{report.Say(rowsLeftOut, words.Int(rows), words.Either(names...))}
}

// alike reports whether all the columns hold numbers near enough in size to share an axis.
func alike(columns []*report.Series) bool {
	const ratio = 10
	least, most := math.Inf(1), 0.0
	for _, s := range columns {
		if !holdsNumbers(s) {
			return false
		}
		size := 0.0
		for _, x := range s.Column.Numbers {
			if math.Abs(x) > size {
				size = math.Abs(x)
			}
		}
		least, most = min(least, size), max(most, size)
	}
	return most <= ratio*least
}

var (
	distributionOf = words.Say("Distribution of {0}", "Sebaran {0}")
	colouredBy     = words.Say("{0} by {1}", "{0} menurut {1}")
	valuesPer      = words.Say("Values of {0} for each {1}", "Nilai {0} untuk setiap {1}")
	scatterOf      = words.Say("Scatter of {0} against {1}", "Sebaran {0} terhadap {1}")
	columnCount    = words.Say("{0} columns", "{0} kolom")
	otherLabels    = words.Say("({0} others)", "({0} lainnya)")
	moreColumns    = words.Say("{0} more {0|column is|columns are} not drawn.", "{0} kolom lainnya tidak digambar.")
	rowsLeftOut    = words.Say("{0} {0|row lacks|rows lack} a value of {1} and {0|is|are} not drawn there.",
		"{0} baris tidak memiliki nilai {1} sehingga tidak digambar.")
)
