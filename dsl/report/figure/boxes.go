package figure

import (
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"hitung/dsl/internal/lists"
	"hitung/dsl/words"
)

// Boxes has a box plot for each category in each series.
type Boxes struct {
	X, Y       Axis // of the categories and of the values
	Categories []words.Text
	Series     []BoxSeries
	Legend     words.Text // what the series are; may be nil
}

// A BoxSeries has a box for every category.
type BoxSeries struct {
	Name  words.Text // nil leaves it out of the legend
	Boxes []Box
}

// A Box sums up some numbers. The zero value is empty and is not drawn.
type Box struct {
	sorted []float64
}

// BoxOf sums up values. Quartiles are those of a spreadsheet's QUARTILE, and
// whiskers reach the furthest values within 1.5 times the box's length of it.
func BoxOf(values []float64) Box {
	sorted := slices.DeleteFunc(slices.Clone(values), func(x float64) bool { return !drawable(x) })
	slices.Sort(sorted)
	return Box{sorted}
}

func (b Box) quartile(q int) float64 {
	at := (len(b.sorted) - 1) * q
	low := b.sorted[at/4]
	return low + float64(at%4)/4*(b.sorted[(at+3)/4]-low)
}

func (b Box) paint(f field, l look, from, to float64) {
	q1, median, q3 := b.quartile(1), b.quartile(2), b.quartile(3)
	centre, inset := (from+to)/2, (to-from)*0.12
	low, high := q1, q3
	last := vg.Point{X: -100}
	for _, x := range b.sorted {
		if x >= q1-1.5*(q3-q1) && x <= q3+1.5*(q3-q1) {
			low, high = min(low, x), max(high, x)
		} else if at := f.at(centre, x); at.Sub(last).Dot(at.Sub(last)) > 2 {
			look{colour: paper}.point(f.Canvas, at, 1.8)
			last = at
		}
	}
	f.line(outline, centre, low, centre, high)
	f.line(outline, centre-inset, low, centre+inset, low)
	f.line(outline, centre-inset, high, centre+inset, high)
	l.area(f.Canvas, f.box(from+inset, q1, to-inset, q3))
	f.line(draw.LineStyle{Color: black, Width: 1.8}, from+inset, median, to-inset, median)
}

// boxLook is pale enough for the median to show.
func boxLook(i int) look {
	l := lookOf(i)
	l.colour = mix(l.colour, paper, 0.35)
	return l
}

func (b Boxes) lay(s words.Style) scene {
	categories, series := b.Categories[:min(len(b.Categories), maxCategories)], b.Series[:min(len(b.Series), maxSeries)]
	each := func(visit func(c, i int, box Box)) {
		for c := range categories {
			for i := range series {
				if box := series[i].Boxes[c]; len(box.sorted) > 0 {
					visit(c, i, box)
				}
			}
		}
	}
	var reach extent
	each(func(_, _ int, box Box) { reach.add(box.sorted...) })
	sh := newShelf(s, b.X, categories, len(series), b.Y.scale(s, reach, 0.05, 0.05), false, false)
	names := lists.Map(b.Series, func(series BoxSeries) Series { return Series{Name: series.Name} })
	sh.legend = areaLegend(s, b.Legend, names, boxLook)
	sh.marks = func(f field) {
		each(func(c, i int, box Box) {
			from, to := slot(c, i, len(series))
			box.paint(sh.turned(f), boxLook(i), from, to)
		})
	}
	return sh.scene().noting(s, len(b.Categories)-len(categories))
}

// Plain gives the five numbers of each box.
func (b Boxes) Plain(s words.Style) string {
	return listed(s, len(b.Categories)*len(b.Series), maxCategories, func(i int) string {
		c, series := i/len(b.Series), b.Series[i%len(b.Series)]
		name, box := words.Join(", ", b.Categories[c], series.Name), series.Boxes[c]
		if len(box.sorted) == 0 {
			return labelled(s, name, pointCount.With(words.Int(0)))
		}
		var five [5]words.Text
		for q := range five {
			five[q] = b.Y.number(box.quartile(q))
		}
		return labelled(s, name, fiveNumbers.With(five[:]...))
	})
}

var (
	pointCount  = words.Say("{0} {0|point|points}", "{0} titik")
	fiveNumbers = words.Say("minimum {0}; quartile 1 {1}; median {2}; quartile 3 {3}; maximum {4}",
		"minimum {0}; kuartil 1 {1}; median {2}; kuartil 3 {3}; maksimum {4}")
)
