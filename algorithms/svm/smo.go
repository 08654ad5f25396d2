package svm

import (
	"context"
	"math"
	"slices"

	"hitung/data"
	"hitung/data/work"
)

// Tolerance is the largest breach of the optimality conditions at which a machine counts as solved, as in LIBSVM.
const Tolerance = 1e-3

const (
	// Once solved, a machine goes on towards exact, for polishWork / rows more steps. That
	// costs a few milliseconds, and gives a small table the numbers that are found by hand.
	exact      = 1e-13
	polishWork = 2_000_000

	// The search gives up after maxSteps. Unscaled attributes with a linear kernel can need millions.
	maxSteps = 20_000_000

	roundSteps = 1000  // between two looks at all the rows
	flat       = 1e-12 // stands in for a curvature of 0, which two equal points have
)

// A Step of SMO moves α of row I by y·Size, and that of row J by -y·Size. Rows are counted within the machine.
type Step struct {
	I, J      int
	FI, FJ    float64 // y - Σ α y K of each, before the step
	Curvature float64 // K(I, I) + K(J, J) - 2 K(I, J)
	Size      float64
}

// A solver does sequential minimal optimisation. It picks its pairs as in Fan, Chen and Lin,
// "Working Set Selection Using Second Order Information for Training Support Vector Machines".
//
// It works in βᵢ = yᵢαᵢ, which lies between low and high, and Fᵢ = yᵢ - Σ βⱼ K(i, j). The solution is
// reached when no row whose β can rise has a greater F than some row whose β can fall.
type solver struct {
	*cache
	rows    []variable
	f       []float64
	counted []float64 // the β that f is up to date with
	steps   int
	watch   func(Step) // may be nil
}

type variable struct {
	beta, low, high float64
	self            float64 // K(i, i)
}

func (v *variable) canRise() bool { return v.beta < v.high }
func (v *variable) canFall() bool { return v.beta > v.low }

func (m *Model) newSolver(machine *Machine, cells int) *solver {
	points := data.At(m.Points, machine.Rows)
	s := &solver{cache: newCache(newGram(m.Kernel, points, m.Width), points, cells)}
	s.f, s.counted = slices.Clone(machine.Y), make([]float64, len(points))
	for i, y := range machine.Y {
		s.rows = append(s.rows, variable{low: min(0, y*m.C), high: max(0, y*m.C), self: m.Kernel.At(points[i], points[i])})
	}
	return s
}

// extremes returns the row with the greatest F among those that can rise, and that with the least among those that can fall.
func (s *solver) extremes() (top, bottom int) {
	top, bottom = -1, -1
	for i, f := range s.f {
		if s.rows[i].canRise() && (top < 0 || f > s.f[top]) {
			top = i
		}
		if s.rows[i].canFall() && (bottom < 0 || f < s.f[bottom]) {
			bottom = i
		}
	}
	return top, bottom
}

// run steps until the gap is within tolerance, which it reports, or until the count of steps reaches limit.
func (s *solver) run(ctx context.Context, tolerance float64, limit int, progress func(gap float64)) (bool, error) {
	r := round{solver: s}
	for {
		top, bottom := s.extremes()
		gap := s.f[top] - s.f[bottom]
		if gap <= tolerance || s.steps >= limit {
			return gap <= tolerance, nil
		}
		progress(gap)
		r.begin(s.f[top], s.f[bottom])
		// A round is short enough for the rows that it touches to stay in a cache of the usual size.
		end := min(limit, s.steps+min(roundSteps, 1+cacheCells/len(s.rows)/4))
		for s.steps < end && r.step(tolerance) {
			if err := ctx.Err(); err != nil {
				return false, err
			}
		}
		s.recount()
	}
}

// moved returns x + by, which is the bound itself if the move goes all the way.
func moved(x, by, bound float64) float64 {
	if by == bound-x {
		return bound
	}
	return x + by
}

// recount brings F of every row up to date.
func (s *solver) recount() {
	for i, v := range s.rows {
		if v.beta != s.counted[i] {
			addScaled(s.f, s.counted[i]-v.beta, s.row(i))
			s.counted[i] = v.beta
			if !v.canRise() || !v.canFall() {
				s.retire(i) // most rows that reach a bound stay there
			}
		}
	}
}

// sweep puts at its bound each β that only rounding keeps from it.
func (s *solver) sweep() {
	const dust = 1e-12
	largest := 0.0
	for _, v := range s.rows {
		largest = max(largest, math.Abs(v.beta))
	}
	for i := range s.rows {
		v := &s.rows[i]
		for _, bound := range []float64{v.low, v.high} {
			if math.Abs(v.beta-bound) <= dust*largest {
				v.beta = bound
			}
		}
	}
	s.recount()
}

// solve finds the α and the bias of a machine. It adds machineUnits to the meter at most, and returns how many.
func (m *Model) solve(ctx context.Context, machine *Machine, meter *work.Meter) (reported int, err error) {
	s, n := m.newSolver(machine, cacheCells), len(machine.Rows)
	// The gap starts at 2, and takes about as long for each halving.
	progress := func(gap float64) {
		units := max(reported, int(machineUnits*math.Log(2/gap)/math.Log(2/Tolerance)))
		meter.Add(units - reported)
		reported = units
	}
	machine.Converged, err = s.run(ctx, Tolerance, maxSteps, progress)
	if machine.Converged {
		_, err = s.run(ctx, exact, s.steps+polishWork/n, func(float64) {})
	}
	if err != nil {
		return reported, err
	}
	s.sweep()
	machine.Iterations = s.steps
	for i, v := range s.rows {
		machine.Alpha[i], machine.Sums[i] = math.Abs(v.beta), settled(machine.Y[i]-s.f[i], 1)
		if v.canRise() && v.canFall() {
			machine.Anchors = append(machine.Anchors, i)
		}
	}
	if machine.Anchors == nil {
		top, bottom := s.extremes()
		machine.Anchors, machine.Midway = []int{top, bottom}, true
	}
	return reported, nil
}

// FirstSteps does the first steps of SMO again, at most count of them.
func (m *Model) FirstSteps(ctx context.Context, machine *Machine, count int) (steps []Step, err error) {
	s := m.newSolver(machine, cacheCells)
	s.watch = func(step Step) { steps = append(steps, step) }
	_, err = s.run(ctx, Tolerance, count, func(float64) {})
	return steps, err
}

func addScaled(sum []float64, factor float64, values []float64) {
	sum = sum[:len(values)]
	for i, z := range values {
		sum[i] += float64(factor * z)
	}
}
