package distance

import "hitung/data/work"

// A Coordinate is where a point lies on one axis.
type Coordinate struct {
	Axis  int
	Value float64
}

// An Index holds points that may have most of their coordinates at 0, as words and coded labels leave them.
// It stores them by axis, so that measuring from another point costs one straight pass over the axes that are
// mostly filled, and for the others only the points that share them.
type Index struct {
	count  int
	axes   []indexAxis
	filled Blocks
	rest   []float64 // of each point, the sum of its squares on the axes that are not filled
}

type indexAxis struct {
	slot int // in the blocks, or notFilled

	// On an axis that is not filled, the points that are not 0.
	points []int32
	values []float64
}

const notFilled = -1

// NewIndex indexes a count of points with width axes. It asks once for each point, which lists an axis at most once.
func NewIndex(count, width int, point func(i int) []Coordinate) *Index {
	const coordinateBytes = 24 // with the room that a growing list keeps
	x := &Index{count: count, axes: make([]indexAxis, width), rest: make([]float64, count)}
	for i := range count {
		p := point(i)
		work.Claim(coordinateBytes * len(p))
		for _, c := range p {
			if a := &x.axes[c.Axis]; c.Value != 0 {
				a.points, a.values = append(a.points, int32(i)), append(a.values, c.Value)
			}
		}
	}
	var filled []*indexAxis
	for j := range x.axes {
		a := &x.axes[j]
		if 2*len(a.points) > count {
			filled = append(filled, a)
			continue
		}
		a.slot = notFilled
		for n, i := range a.points {
			x.rest[i] += square(a.values[n])
		}
	}
	x.filled = NewBlocks(count, len(filled))
	for slot, a := range filled {
		for n, i := range a.points {
			x.filled.columns[int(i)/Block*len(filled)+slot][i%Block] = a.values[n]
		}
		*a = indexAxis{slot: slot}
	}
	return x
}

// NewRow returns room for a number about each point, in the form that the index's methods need.
func (x *Index) NewRow() []float64 { return work.Make[float64](Padded(x.count))[:x.count] }

// addTo adds to row the products of a factor and the points that the axis lists.
func (a *indexAxis) addTo(row []float64, factor float64) {
	for n, i := range a.points {
		row[i] += float64(factor * a.values[n])
	}
}

// Products sets row[i] to the dot product of p and the i-th point, adding the terms in the order of p.
func (x *Index) Products(row []float64, p []Coordinate) {
	row = row[:Padded(x.count)]
	clear(row)
	// Coordinates that fall in neighbouring slots make a run, and share one pass.
	first, run := 0, make([]float64, 0, min(len(p), x.filled.width))
	for _, c := range p {
		a := &x.axes[c.Axis]
		if a.slot != first+len(run) {
			x.filled.Add(row, run, first, Product)
			first, run = max(a.slot, 0), run[:0]
		}
		if a.slot == notFilled {
			a.addTo(row, c.Value)
		} else {
			run = append(run, c.Value)
		}
	}
	x.filled.Add(row, run, first, Product)
}

// Squares sets row[i] to the squared distance between p and the i-th point. It takes true
// differences on the filled axes, where x² + z² - 2xz would cancel for numbers far from 0.
func (x *Index) Squares(row []float64, p []Coordinate) {
	filled, own, mayCancel := make([]float64, x.filled.width), 0.0, false
	for _, c := range p {
		if slot := x.axes[c.Axis].slot; slot == notFilled {
			own, mayCancel = own+square(c.Value), true
		} else {
			filled[slot] = c.Value
		}
	}
	for i, rest := range x.rest {
		row[i] = rest + own
	}
	for _, c := range p {
		x.axes[c.Axis].addTo(row, -2*c.Value)
	}
	x.filled.Add(row[:Padded(x.count)], filled, 0, Squared)
	for i := 0; mayCancel && i < len(row); i++ {
		if row[i] < 0 {
			row[i] = 0
		}
	}
}
