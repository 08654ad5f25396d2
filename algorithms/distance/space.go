// Package distance turns rows into points and measures how far apart they are.
// It is what k-nearest neighbours, k-means and support vector machines have in common.
//
// A [Space] is learned from training rows. In it a number is scaled, and a
// missing number is first replaced by its column's mean. Two labels differ by 0
// if they are the same and by 1 if not; a missing label differs from every other.
//
// Many points are measured at once as [Blocks], or as an [Index] if they are mostly 0. Both end in [Blocks.Add], which
// runs in AVX2 where the processor has it. The build tag purego leaves that out.
package distance

import (
	"context"
	"math"
	"slices"

	"hitung/data"
	"hitung/data/compute"
	"hitung/data/work"
)

// Scaling is how numbers are brought to a common scale.
type Scaling uint8

// The scalings. Under the first two, a column with one value is 0 in every row.
const (
	MinMax Scaling = iota // (x - min) / (max - min)
	ZScore                // (x - mean) / s, with the divisor n - 1 in s
	None
)

// Largest bounds the size of a number, before and after scaling, so that sums of squares stay finite.
const Largest = 1e100

// TooLarge is the error for a column, counted from 0, with a number past [Largest].
type TooLarge int

func (TooLarge) Error() string { return "distance: a number is too large" }

// An Axis is what a space learned about one column.
type Axis struct {
	Label   bool
	Slot    int // the column's place in a point
	Missing int // how many training cells are missing

	// The statistics of a number column's known cells. All are 0 if it has none.
	Min, Max, Mean float64

	// A number x is scaled to (x - Origin) / Unit, or to 0 if Unit is 0.
	Origin, Unit float64
}

// Scale returns the coordinate of the number x, which may be missing.
func (a *Axis) Scale(x float64) float64 {
	if math.IsNaN(x) {
		x = a.Mean
	}
	if a.Unit == 0 {
		return 0
	}
	return data.Settle(x-a.Origin, x) / a.Unit
}

// Unscale returns the number whose coordinate is z.
func (a *Axis) Unscale(z float64) float64 { return data.Settle(a.Origin+float64(z*a.Unit), a.Origin) }

// A Space places rows as points, and measures between points. A point holds the
// codes of its labels, NaN for a missing one, and then its scaled numbers.
type Space struct {
	Metric  Metric
	Scaling Scaling
	Axes    []Axis // by column
	Labels  int    // how many of the columns hold labels

	noise float64 // the largest sum that rounding alone can leave between two equal points
}

// Learn returns the space of some training columns.
func Learn(ctx context.Context, columns []*data.Column, scaling Scaling, metric Metric) (*Space, error) {
	s := &Space{Metric: metric, Scaling: scaling, Axes: make([]Axis, len(columns))}
	err := work.Each(ctx, len(columns), func(j int) error {
		s.Axes[j] = learnAxis(columns[j], scaling)
		if max(-s.Axes[j].Min, s.Axes[j].Max) > Largest {
			return TooLarge(j)
		}
		return nil
	})
	for j := range s.Axes {
		if a := &s.Axes[j]; a.Label {
			a.Slot = s.Labels
			s.Labels++
		}
	}
	slot := s.Labels
	for j := range s.Axes {
		if a := &s.Axes[j]; !a.Label {
			a.Slot = slot
			slot++
			s.noise += s.Term(a.Slot, 1e-13*max(-a.Scale(a.Min), a.Scale(a.Max)))
		}
	}
	return s, err
}

func learnAxis(c *data.Column, scaling Scaling) Axis {
	a := Axis{Label: c.Kind == data.Label, Min: math.Inf(1), Max: math.Inf(-1)}
	for _, code := range c.Codes {
		if code == data.NoLabel {
			a.Missing++
		}
	}
	for _, x := range c.Numbers {
		if x < a.Min {
			a.Min = x
		}
		if x > a.Max {
			a.Max = x
		}
		if math.IsNaN(x) {
			a.Missing++
		}
	}
	if a.Min > a.Max {
		return Axis{Label: a.Label, Missing: a.Missing}
	}
	known := c.Numbers
	if a.Missing > 0 {
		known = slices.DeleteFunc(slices.Clone(known), math.IsNaN)
	}
	a.Mean = compute.Of(compute.Mean, known)
	switch span := data.Settle(a.Max-a.Min, a.Max); {
	case scaling == None:
		a.Unit = 1
	case scaling == MinMax || span == 0:
		a.Origin, a.Unit = a.Min, span
	default:
		a.Origin, a.Unit = a.Mean, compute.Of(compute.SD, known)
	}
	return a
}

// Points is a list of points, stored one after another.
type Points struct {
	Width int
	Cells []float64
}

// Len returns the number of points.
func (p Points) Len() int { return len(p.Cells) / p.Width }

// At returns the point at position i.
func (p Points) At(i int) []float64 { return p.Cells[i*p.Width : (i+1)*p.Width] }

// Slice returns the points from position lo up to hi.
func (p Points) Slice(lo, hi int) Points { return Points{p.Width, p.Cells[lo*p.Width : hi*p.Width]} }

// Take returns a copy of the points at the given positions.
func (p Points) Take(positions []int) Points {
	taken := Points{p.Width, make([]float64, 0, len(positions)*p.Width)}
	for _, i := range positions {
		taken.Cells = append(taken.Cells, p.At(i)...)
	}
	return taken
}

// Place returns the point of each row. The columns match those that the space
// was learned from in order, kind and label codes.
func (s *Space) Place(ctx context.Context, columns []*data.Column) (Points, error) {
	rows, width := columns[0].Len(), len(columns)
	p := Points{width, work.Make[float64](rows * width)}
	block := 8 + 4096/width // a block of points stays in the cache while each column is written
	return p, work.Each(ctx, (rows+block-1)/block, func(b int) error {
		lo, hi := b*block, min((b+1)*block, rows)
		for j, c := range columns {
			a := &s.Axes[j]
			cells := p.Cells[lo*width+a.Slot:]
			if a.Label {
				for i, code := range c.Codes[lo:hi] {
					cells[i*width] = float64(code)
					if code == data.NoLabel {
						cells[i*width] = math.NaN()
					}
				}
				continue
			}
			if !a.scaleEvery(cells, width, c.Numbers[lo:hi]) {
				return TooLarge(j)
			}
		}
		return nil
	})
}

// scaleEvery writes the coordinates of some numbers a stride apart, and reports whether all are within [Largest].
func (a *Axis) scaleEvery(cells []float64, stride int, numbers []float64) bool {
	origin, unit := a.Origin, a.Unit
	for i, x := range numbers {
		z := (x - origin) / unit
		if off, noise := x-origin, data.Tolerance*x; !(off*off > noise*noise && z*z <= Largest*Largest/2) { // it needs a closer look
			z = a.Scale(x)
			if math.Abs(z) > Largest {
				return false
			}
		}
		cells[i*stride] = z
	}
	return true
}
