package svm

import "hitung/algorithms/distance"

// A Point lists its coordinates that are not 0, by rising axis. Words and coded labels leave most of them 0.
type Point []Coordinate

// A Coordinate is where a point lies on one axis.
type Coordinate = distance.Coordinate

// Paired calls visit for each axis on which a or b is not 0.
func Paired(a, b Point, visit func(axis int, x, z float64)) {
	for len(a) > 0 || len(b) > 0 {
		switch {
		case len(b) == 0 || len(a) > 0 && a[0].Axis < b[0].Axis:
			visit(a[0].Axis, a[0].Value, 0)
			a = a[1:]
		case len(a) == 0 || b[0].Axis < a[0].Axis:
			visit(b[0].Axis, 0, b[0].Value)
			b = b[1:]
		default:
			visit(a[0].Axis, a[0].Value, b[0].Value)
			a, b = a[1:], b[1:]
		}
	}
}

// Kind is the form of a kernel.
type Kind uint8

// The kinds.
const (
	Linear     Kind = iota // x·z
	RBF                    // exp(-γ ‖x - z‖²)
	Polynomial             // (γ x·z + constant)^degree
)

// A Kernel says how alike two points are.
type Kernel struct {
	Kind            Kind
	Gamma, Constant float64
	Degree          int
}

// Inner returns what the kernel is a function of: ‖a - b‖² for [RBF], and otherwise a·b.
func (k Kernel) Inner(a, b Point) (sum float64) {
	Paired(a, b, func(_ int, x, z float64) {
		if k.Kind == RBF {
			x, z = x-z, x-z
		}
		sum += float64(x * z)
	})
	return sum
}

// At returns K(a, b).
func (k Kernel) At(a, b Point) float64 {
	value := []float64{k.Inner(a, b)}
	k.outer(value, value)
	return value[0]
}

// outer sets out to the kernel's values, given those of [Kernel.Inner].
func (k Kernel) outer(out, inners []float64) {
	out = out[:len(inners)]
	switch k.Kind {
	case RBF:
		exponentials(out, inners, -k.Gamma)
	case Polynomial:
		for i, inner := range inners {
			base, power := float64(k.Gamma*inner)+k.Constant, 1.0
			for range k.Degree {
				power *= base
			}
			out[i] = power
		}
	case Linear:
		copy(out, inners)
	}
}

// Variance returns the variance, with the divisor n, of all the coordinates of points that have width axes.
func Variance(points []Point, width int) float64 {
	cells := float64(len(points)) * float64(width)
	zeros, sum, squares := cells, 0.0, 0.0
	for _, p := range points {
		zeros -= float64(len(p))
		for _, c := range p {
			sum += c.Value
		}
	}
	mean := sum / cells
	for _, p := range points {
		for _, c := range p {
			squares += float64((c.Value - mean) * (c.Value - mean))
		}
	}
	return (squares + float64(zeros*mean*mean)) / cells
}

// A gram gives the kernel between any point and each of a set.
type gram struct {
	Kernel
	*distance.Index
}

func newGram(k Kernel, points []Point, width int) *gram {
	return &gram{k, distance.NewIndex(len(points), width, func(i int) []Coordinate { return points[i] })}
}

// row sets out[i] to K(p, point i). It takes a list from NewRow.
func (g *gram) row(p Point, out []float64) {
	g.inners(p, out)
	g.outer(out, out)
}

func (g *gram) inners(p Point, out []float64) {
	if g.Kind == RBF {
		g.Squares(out, p)
	} else {
		g.Products(out, p)
	}
}
