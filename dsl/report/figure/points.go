package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"hitung/dsl/words"
)

// Points is a named list of places. X and Y have one length.
type Points struct {
	Name words.Text // nil leaves it out of the legend
	X, Y []float64
}

func (p Points) has(i int) bool { return drawable(p.X[i]) && drawable(p.Y[i]) }

// A Mark is a place that stands out with a star, such as a centroid or the chosen k.
type Mark struct {
	Label words.Text // may be nil
	X, Y  float64
}

const maxMarks = 50

// Scatter shows groups of points, each with its own colour and shape.
type Scatter struct {
	X, Y   Axis
	Groups []Points
	Marks  []Mark
	Legend words.Text // what the groups are; may be nil

	Labels []Mark // names to write beside points
	Cross  *Mark  // where two lines cut the chart into quadrants; may be nil

	Borders []Border // drawn under the points
	Ringed  Points   // those of the points to draw a ring around
}

// A Border is a straight piece of a line that parts some points from others.
type Border struct {
	X0, Y0, X1, Y1 float64
	Faint          bool
}

// Agreement sets two measures of the same things against each other, over the line on which they would be equal.
func Agreement(x, y Axis, points Points) Scatter {
	across, up, count := extents([]Points{points}, nil)
	chart := Scatter{X: x, Y: y, Groups: []Points{points}}
	if low, high := min(across.low, up.low), max(across.high, up.high); count > 0 {
		chart.Borders = []Border{{X0: low, Y0: low, X1: high, Y1: high}}
	}
	return chart
}

// Lines joins the points of each curve in their order, with its own colour and dashes.
type Lines struct {
	X, Y   Axis
	Curves []Points
	Marks  []Mark
	Legend words.Text // what the curves are; may be nil

	Dots     bool // draw each point too
	Diagonal bool // add the line from (0, 0) to (1, 1), as on a ROC chart
	Low      bool // about half as tall, for Panels
	Narrow   bool // half a page wide, so that Panels stand in pairs

	Span [2]float64 // a range that the X axis takes in; the zero value is none
}

func extents(groups []Points, marks []Mark) (x, y extent, points int) {
	for _, g := range groups {
		for i := range g.X {
			if g.has(i) {
				x.add(g.X[i])
				y.add(g.Y[i])
				points++
			}
		}
	}
	for _, m := range marks {
		x.add(m.X)
		y.add(m.Y)
	}
	return x, y, points
}

func paintMarks(s words.Style, f field, marks []Mark) {
	for _, m := range marks[:min(len(marks), maxMarks)] {
		if !drawable(m.X) || !drawable(m.Y) {
			continue
		}
		at := f.at(m.X, m.Y)
		outlined(f.Canvas, black, draw.LineStyle{Color: paper, Width: 0.8}, polygon(at, 10, 0, 8.5, 3.8))
		if label := strong.clip(say(s, m.Label), 120); label != "" {
			width := strong.width(label) + 3
			centre := vg.Point{X: at.X + 8 + width/2, Y: min(at.Y+8, f.Max.Y-4)}
			if centre.X+width/2 > f.Max.X {
				centre.X = at.X - 8 - width/2
			}
			fill(f.Canvas, paper, around(centre, width, lineHeight))
			strong.write(f.Canvas, centre, draw.XCenter, label)
		}
	}
}

// A dot is a point of a group, on the canvas.
type dot struct {
	at    vg.Point
	group int
}

// maxDots is the most points drawn one for one.
const maxDots = 3000

// dots places the points. Of more than maxDots it keeps one in each cell of a
// grid about as fine as a point, so outliers stay and what goes was hidden
// anyway. Groups take turns in proportion to their size, so none buries another.
func (p Scatter) dots(f field, points int) (dots []dot) {
	const cell, turns = 3.5, 64
	across := int(f.Size().X/cell) + 2
	taken := make([]bool, across*(int(f.Size().Y/cell)+2))
	for turn := range turns {
		for group, g := range p.Groups {
			for i := len(g.X) * turn / turns; i < len(g.X)*(turn+1)/turns; i++ {
				if !g.has(i) {
					continue
				}
				at := f.at(g.X[i], g.Y[i])
				if place := &taken[int((at.Y-f.Min.Y)/cell)*across+int((at.X-f.Min.X)/cell)]; !*place || points <= maxDots {
					*place, dots = true, append(dots, dot{at, group})
				}
			}
		}
	}
	return dots
}

// piled reports whether most points would lie exactly under others, as answers on a scale do.
func (p Scatter) piled(points int) bool {
	if points > maxDots {
		return false
	}
	places := map[[2]float64]bool{}
	for _, g := range p.Groups {
		for i := range g.X {
			if g.has(i) {
				places[[2]float64{g.X[i], g.Y[i]}] = true
			}
		}
	}
	return 2*len(places) < points
}

// spread moves the dots that share a place onto a spiral around it, of at most the given radius.
func spread(dots []dot, radius, widest vg.Length) {
	const goldenAngle = 2.39996
	count, most := map[vg.Point]int{}, 1
	for _, d := range dots {
		count[d.at]++
		most = max(most, count[d.at])
	}
	step := min(1.3*radius, widest/vg.Length(math.Sqrt(float64(most))))
	for i, d := range dots {
		count[d.at]--
		k := float64(count[d.at])
		sin, cos := math.Sincos(k * goldenAngle)
		dots[i].at = d.at.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(step * vg.Length(math.Sqrt(k))))
	}
}

func (p Scatter) lay(s words.Style) scene {
	x, y, points := extents(p.Groups, p.Marks)
	if p.Cross != nil {
		x.add(p.Cross.X)
		y.add(p.Cross.Y)
	}
	for _, b := range p.Borders {
		x.add(b.X0, b.X1)
		y.add(b.Y0, b.Y1)
	}
	radius := vg.Length(2.8)
	if points > 300 {
		radius = 2
	}
	piled, room := p.Labels == nil && p.piled(points), 0.0
	if piled || p.Labels != nil {
		room = 0.04
	}
	chart := frame{
		x: p.X.scale(s, x, 0.05+room, 0.05+room), y: p.Y.scale(s, y, 0.06+room, 0.06+room), height: chartHeight + 30,
		legend: newLegend(s, p.Legend, len(p.Groups),
			func(i int) words.Text { return p.Groups[i].Name },
			func(i int, c draw.Canvas, at vg.Point) { lookOf(i).point(c, at.Add(vg.Point{X: 4}), 3.2) }),
		marks: func(f field) {
			for _, b := range p.Borders {
				style := draw.LineStyle{Color: grey, Width: 1.6}
				if b.Faint {
					style.Width = 0.4
				}
				f.line(style, b.X0, b.Y0, b.X1, b.Y1)
			}
			lines := paintCross(f, p.Cross)
			dots := p.dots(f, points)
			if piled {
				spread(dots, radius, 14)
			}
			for _, d := range slices.Backward(dots) {
				lookOf(d.group).point(f.Canvas, d.at, radius)
			}
			for i, x := range p.Ringed.X {
				f.StrokeLines(draw.LineStyle{Color: grey, Width: 0.7}, ring(f.at(x, p.Ringed.Y[i]), radius+3))
			}
			paintLabels(s, f, p.Labels, lines)
			paintMarks(s, f, p.Marks)
		},
	}.scene()
	if piled {
		return chart.above(sideBySide.In(s))
	}
	return chart
}

// ring returns a circle as a closed line.
func ring(centre vg.Point, radius vg.Length) (line []vg.Point) {
	const sides = 20
	for i := range sides + 1 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
		line = append(line, centre.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(radius)))
	}
	return line
}

// trace places a curve, leaving out points that are too close to the last to show.
// A curve that still has too many keeps evenly spaced ones.
func trace(f field, curve Points) (line []vg.Point) {
	for i := range curve.X {
		if !curve.has(i) {
			continue
		}
		at := f.at(curve.X[i], curve.Y[i])
		if n := len(line); n > 1 && math.Hypot(float64(line[n-1].X-line[n-2].X), float64(line[n-1].Y-line[n-2].Y)) < 0.4 {
			line = line[:n-1]
		}
		line = append(line, at)
	}
	if len(line) > maxDots {
		for i := range maxDots {
			line[i] = line[int64(i)*int64(len(line)-1)/(maxDots-1)]
		}
		line = line[:maxDots]
	}
	return line
}

func (l Lines) lay(s words.Style) scene {
	curves := l.Curves[:min(len(l.Curves), 2*maxSeries)]
	x, y, _ := extents(curves, l.Marks)
	height, sides := chartHeight, 0.0
	if l.Diagonal {
		x.add(0, 0.5, 1)
		y.add(0, 0.5, 1)
		height = 320
	}
	if l.Span != [2]float64{} {
		x.add(l.Span[:]...)
	}
	if l.Low {
		height, y.fraction = 150, true
	}
	if l.Dots || l.Diagonal || len(l.Marks) > 0 {
		sides = 0.03
	}
	var width vg.Length
	if l.Narrow {
		width, height = pageWidth/2, 120
	}
	stroke := func(i int, c draw.Canvas, line, dots []vg.Point) {
		c.StrokeLines(lookOf(i).line(), line)
		if l.Dots && len(dots) <= 100 || len(line) == 1 {
			for _, at := range dots {
				lookOf(i).point(c, at, 2.8)
			}
		}
	}
	return frame{
		x: l.X.scale(s, x, sides, sides), y: l.Y.scale(s, y, 0.04, 0.06), width: width, height: height,
		legend: newLegend(s, l.Legend, len(curves),
			func(i int) words.Text { return curves[i].Name },
			func(i int, c draw.Canvas, at vg.Point) {
				stroke(i, c, []vg.Point{at.Sub(vg.Point{X: 10}), at.Add(vg.Point{X: 10})}, []vg.Point{at})
			}),
		marks: func(f field) {
			if l.Diagonal {
				f.line(draw.LineStyle{Color: grey, Width: 0.6, Dashes: dashes[4]}, 0, 0, 1, 1)
			}
			for i, curve := range curves {
				line := trace(f, curve)
				stroke(i, f.Canvas, line, line)
			}
			paintMarks(s, f, l.Marks)
		},
	}.scene().noting(s, len(l.Curves)-len(curves))
}

// Plain gives the size and the ranges of each group, and the marks.
func (p Scatter) Plain(s words.Style) string {
	place := func(name words.Text, x, y float64) string {
		return labelled(s, name, words.Bracketed(words.Series(p.X.number(x), p.Y.number(y))))
	}
	text := listed(s, len(p.Groups), maxSeries, func(i int) string {
		x, y, n := extents(p.Groups[i:i+1], nil)
		parts := []words.Text{pointCount.With(words.Int(n))}
		if n > 0 {
			parts = append(parts,
				rangesFrom.With(p.X.Title, p.X.number(x.low), p.X.number(x.high)),
				rangesFrom.With(p.Y.Title, p.Y.number(y.low), p.Y.number(y.high)))
		}
		return labelled(s, p.Groups[i].Name, words.Join("; ", parts...))
	})
	if marks := slices.Concat(p.Marks, p.Labels); len(marks) > 0 {
		text += "\n" + listed(s, len(marks), maxSeries, func(i int) string { return place(marks[i].Label, marks[i].X, marks[i].Y) })
	}
	if p.Cross != nil {
		text += "\n" + place(linesCross, p.Cross.X, p.Cross.Y)
	}
	return text
}

// Plain names the axes and the curves.
func (l Lines) Plain(s words.Style) string {
	var names []words.Text
	for _, curve := range l.Curves {
		if curve.Name != nil {
			names = append(names, curve.Name)
		}
	}
	axes := oneAgainstOther.With(l.Y.Title, l.X.Title)
	if len(names) == 0 {
		return say(s, axes)
	}
	return labelled(s, axes, words.All(names...))
}

var (
	sideBySide = words.Say("Equal points are drawn side by side", "Titik yang bernilai sama digambar berdampingan")
	linesCross = words.Say("The lines cross at", "Garis berpotongan di")
	rangesFrom = words.Say("{0} from {1} to {2}", "{0} dari {1} sampai {2}")
)
