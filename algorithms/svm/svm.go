// Package svm trains support vector machines with a soft margin, one for each pair of classes.
//
// A machine maximises Σα - ½ ΣΣ αᵢαⱼyᵢyⱼK(xᵢ, xⱼ) for 0 ≤ α ≤ C and Σαy = 0, and decides
// by the sign of f(x) = Σ αᵢyᵢK(xᵢ, x) + b. [Sequential] is a simpler problem that is often worked by hand.
package svm

import (
	"context"
	"errors"
	"math"
	"slices"

	"hitung/data"
	"hitung/data/work"
)

// Largest bounds a kernel value, so that sums and squares of them stay finite.
const Largest = 1e100

// ErrTooLarge says that a kernel value is past [Largest].
var ErrTooLarge = errors.New("svm: a kernel value is too large")

// A Problem is what to learn from, and how.
type Problem struct {
	Points []Point
	Width  int // the number of axes

	// Classes lists the rows of each class, rising. There must be at least two, and none may be empty.
	Classes [][]int

	Kernel     Kernel
	C          float64
	Sequential *Sequential // nil for SMO
}

// A Model is a problem with its machines.
type Model struct {
	Problem
	Machines []*Machine // for the classes 0 and 1, 0 and 2, ..., 1 and 2, ...
	Support  []int      // the rows that support any machine, rising
}

// A Machine tells two classes apart.
type Machine struct {
	Negative, Positive int   // its classes; the later one is Positive
	Rows               []int // the rows of both, rising. The lists below are by position in it.

	Y, Alpha []float64
	Sums     []float64 // Σⱼ αⱼyⱼK(xⱼ, x), which is f(x) without the bias
	Support  []int     // the positions with α > 0
	Weights  []float64 // Σ αyx by axis, with a linear kernel
	Balance  float64   // Σ αy, which SMO holds at 0
	Bias     float64   // the mean of y - Sums at the Anchors

	// Anchors are the positions with 0 < α < C. If there are none, they are the two that bound
	// the bias, and Midway is true. In sequential training they are x⁺ and x⁻.
	Anchors []int
	Midway  bool

	Iterations      int
	Converged       bool
	Rate, Steepness float64 // of sequential training; without a rate given, one is the inverse of the other

	places []int // of each support vector in the model's Support
}

// machineUnits is what one machine counts for in the progress of a fit.
const machineUnits = 1000

// Fit trains a machine for each pair of classes.
func Fit(ctx context.Context, p Problem) (*Model, error) {
	if err := p.bounded(p.Points); err != nil {
		return nil, err
	}
	m := &Model{Problem: p}
	for negative := range p.Classes {
		for positive := negative + 1; positive < len(p.Classes); positive++ {
			m.Machines = append(m.Machines, &Machine{Negative: negative, Positive: positive})
		}
	}
	train := m.solve
	if p.Sequential != nil {
		train = m.train
	}
	ctx, meter := work.Begin(ctx, machineUnits*len(m.Machines))
	err := work.Each(ctx, len(m.Machines), func(i int) error {
		machine := m.Machines[i]
		m.begin(machine)
		reported, err := train(ctx, machine, meter)
		if err == nil {
			m.finish(machine)
			meter.Add(machineUnits - reported)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	m.gatherSupport()
	return m, nil
}

// bounded checks K(x, x), which bounds K(x, z) too.
func (p *Problem) bounded(points []Point) error {
	if slices.ContainsFunc(points, func(x Point) bool { return p.Kernel.At(x, x) > Largest }) {
		return ErrTooLarge
	}
	return nil
}

func (m *Model) begin(machine *Machine) {
	machine.Rows = slices.Concat(m.Classes[machine.Negative], m.Classes[machine.Positive])
	slices.Sort(machine.Rows)
	n := len(machine.Rows)
	machine.Y, machine.Alpha, machine.Sums = work.Make[float64](n), work.Make[float64](n), work.Make[float64](n)
	for i, row := range machine.Rows {
		machine.Y[i] = -1
		if _, positive := slices.BinarySearch(m.Classes[machine.Positive], row); positive {
			machine.Y[i] = 1
		}
	}
}

// finish works out what follows from α.
func (m *Model) finish(machine *Machine) {
	var balance, bias total
	for i, alpha := range machine.Alpha {
		if alpha > 0 {
			machine.Support = append(machine.Support, i)
			balance.add(alpha * machine.Y[i])
		}
	}
	machine.Balance = balance.value()
	for _, i := range machine.Anchors {
		bias.add(machine.Y[i])
		bias.add(-machine.Sums[i])
	}
	machine.Bias = bias.value() / float64(len(machine.Anchors))
	if m.Kernel.Kind != Linear {
		return
	}
	weights := make([]total, m.Width)
	for _, i := range machine.Support {
		for _, c := range m.Points[machine.Rows[i]] {
			weights[c.Axis].add(float64(machine.Alpha[i] * machine.Y[i] * c.Value))
		}
	}
	machine.Weights = work.Make[float64](m.Width)
	for axis, w := range weights {
		machine.Weights[axis] = w.value()
	}
}

func (m *Model) gatherSupport() {
	for _, machine := range m.Machines {
		for _, i := range machine.Support {
			m.Support = append(m.Support, machine.Rows[i])
		}
	}
	slices.Sort(m.Support)
	m.Support = slices.Compact(m.Support)
	for _, machine := range m.Machines {
		for _, i := range machine.Support {
			place, _ := slices.BinarySearch(m.Support, machine.Rows[i])
			machine.places = append(machine.places, place)
		}
	}
}

// A total is a sum that knows how large its terms were.
type total struct{ sum, size float64 }

func (t *total) add(x float64) { t.sum, t.size = t.sum+x, t.size+math.Abs(x) }

func (t total) value() float64 { return settled(t.sum, t.size) }

// settled returns 0 for a sum that is within the solver's own error of it, so that a row on the boundary is on it.
func settled(sum, size float64) float64 {
	if math.Abs(sum) <= 10*exact*size {
		return 0
	}
	return sum
}

// Decide returns f(x) by machine, then point.
func (m *Model) Decide(ctx context.Context, points []Point) ([][]float64, error) {
	if err := m.bounded(points); err != nil {
		return nil, err
	}
	f := make([][]float64, len(m.Machines))
	for n := range f {
		f[n] = work.Make[float64](len(points))
	}
	var support []Point
	if m.Kernel.Kind != Linear {
		support = data.At(m.Points, m.Support)
	}
	const block = 64
	g := newGram(m.Kernel, support, m.Width)
	ctx, meter := work.Begin(ctx, len(points))
	return f, work.Blocks(ctx, len(points), block, func(lo, hi int) {
		kernels := g.NewRow()
		for row := lo; row < hi; row++ {
			g.row(points[row], kernels)
			for n, machine := range m.Machines {
				f[n][row] = machine.decide(points[row], kernels)
			}
		}
		meter.Add(hi - lo)
	})
}

func (machine *Machine) decide(x Point, kernels []float64) float64 {
	var f total
	if machine.Weights != nil {
		for _, c := range x {
			f.add(float64(machine.Weights[c.Axis] * c.Value))
		}
	} else {
		for n, i := range machine.Support {
			f.add(float64(machine.Alpha[i] * machine.Y[i] * kernels[machine.places[n]]))
		}
	}
	f.add(machine.Bias)
	return f.value()
}

// Choice returns the class that a decision stands for. The boundary belongs to the positive class.
func (machine *Machine) Choice(f float64) int {
	if f >= 0 {
		return machine.Positive
	}
	return machine.Negative
}

// A Vote is what the machines together say of one point.
type Vote struct {
	Winner int   // the first class with the most votes
	Votes  []int // by class

	// Scores share 1 among the classes: each machine gives 1 / (1 + e^-f) of its part to
	// its positive class, and the rest to the other. They rank points, and are not calibrated.
	Scores []float64
}

// Vote counts the decisions that [Model.Decide] made for a row.
func (m *Model) Vote(f [][]float64, row int) Vote {
	v := Vote{Votes: make([]int, len(m.Classes)), Scores: make([]float64, len(m.Classes))}
	for n, machine := range m.Machines {
		v.Votes[machine.Choice(f[n][row])]++
		v.Scores[machine.Positive] += 1 / (1 + math.Exp(-f[n][row])) / float64(len(f))
		v.Scores[machine.Negative] += 1 / (1 + math.Exp(f[n][row])) / float64(len(f))
	}
	v.Winner = slices.Index(v.Votes, slices.Max(v.Votes))
	return v
}
