package svm

import (
	"context"
	"math"
	"slices"

	"hitung/data"
	"hitung/data/work"
)

// Sequential holds the settings of sequential training. It maximises Σα - ½ ΣΣ αᵢαⱼDᵢⱼ for 0 ≤ α ≤ C, where
// Dᵢⱼ = yᵢyⱼ(K(i, j) + λ²), by steps along the gradient. Nothing holds Σαy at 0, so its answer is not that of SMO.
type Sequential struct {
	Lambda     float64
	Rate       float64 // 0 for one at which the steps cannot overshoot
	Start      float64 // every α before the first iteration
	Epsilon    float64 // it stops when every |δα| is less
	Iterations int     // or after this many
	InTurn     bool    // each row sees the new α of the rows before it
}

// An Iteration is one pass over the rows of a machine.
type Iteration struct {
	Number                  int // from 1
	Before, E, Delta, After []float64
	Largest                 float64 // of the |δα|
}

// Hessian returns Dᵢⱼ, given the kernel of the two rows.
func (s *Sequential) Hessian(yi, yj, kernel float64) float64 {
	return yi * yj * (kernel + float64(s.Lambda*s.Lambda))
}

func (m *Model) hessian(ctx context.Context, machine *Machine) ([][]float64, error) {
	points := data.At(m.Points, machine.Rows)
	g, d := newGram(m.Kernel, points, m.Width), make([][]float64, len(points))
	return d, work.Each(ctx, len(points), func(i int) error {
		d[i] = g.NewRow()
		g.row(points[i], d[i])
		for j, k := range d[i] {
			d[i][j] = m.Sequential.Hessian(machine.Y[i], machine.Y[j], k)
		}
		return nil
	})
}

// steepness bounds the curvature that one update can meet: the largest Dᵢᵢ
// if rows move in turn, and otherwise the largest Σⱼ|Dᵢⱼ|, which no eigenvalue exceeds.
func (s *Sequential) steepness(d [][]float64) (most float64) {
	for i, row := range d {
		if s.InTurn {
			row = row[i : i+1]
		}
		sum := 0.0
		for _, x := range row {
			sum += math.Abs(x)
		}
		most = max(most, sum)
	}
	return most
}

// iterate calls visit with each iteration, up to the one numbered last. The lists in it are used again for the next.
func (m *Model) iterate(ctx context.Context, d [][]float64, rate float64, last int, visit func(Iteration)) error {
	s, n := m.Sequential, len(d)
	it := Iteration{Before: make([]float64, n), E: make([]float64, n), Delta: make([]float64, n)}
	it.After = slices.Repeat([]float64{s.Start}, n)
	seen := it.Before
	if s.InTurn {
		seen = it.After
	}
	for it.Number < last && ctx.Err() == nil {
		copy(it.Before, it.After)
		it.Number, it.Largest = it.Number+1, 0
		for i, row := range d {
			e, alpha := 0.0, it.Before[i]
			for j, x := range row {
				e += float64(seen[j] * x)
			}
			it.E[i], it.Delta[i] = e, min(max(float64(rate*(1-e)), 0-alpha), m.C-alpha)
			it.After[i] = moved(alpha, it.Delta[i], m.C)
			it.Largest = max(it.Largest, math.Abs(it.Delta[i]))
		}
		visit(it)
		if it.Largest < s.Epsilon {
			break
		}
	}
	return ctx.Err()
}

// train is [Model.solve] by sequential training. The bias is anchored at the row with the largest α in each class.
func (m *Model) train(ctx context.Context, machine *Machine, meter *work.Meter) (reported int, err error) {
	s := m.Sequential
	d, err := m.hessian(ctx, machine)
	if err != nil {
		return 0, err
	}
	machine.Rate, machine.Steepness = s.Rate, s.steepness(d)
	if s.Rate == 0 {
		machine.Rate = 1 / max(machine.Steepness, flat)
	}
	err = m.iterate(ctx, d, machine.Rate, s.Iterations, func(it Iteration) {
		copy(machine.Alpha, it.After)
		machine.Iterations, machine.Converged = it.Number, it.Largest < s.Epsilon
		units := machineUnits * it.Number / s.Iterations
		meter.Add(units - reported)
		reported = units
	})
	if err != nil {
		return reported, err
	}
	points := data.At(m.Points, machine.Rows)
	g := newGram(m.Kernel, points, m.Width)
	row := g.NewRow()
	machine.Anchors = []int{slices.Index(machine.Y, 1), slices.Index(machine.Y, -1)}
	for i, alpha := range machine.Alpha {
		g.row(points[i], row)
		addScaled(machine.Sums, alpha*machine.Y[i], row)
		anchor := &machine.Anchors[0]
		if machine.Y[i] < 0 {
			anchor = &machine.Anchors[1]
		}
		if data.Compare(alpha, machine.Alpha[*anchor]) > 0 {
			*anchor = i
		}
	}
	return reported, nil
}

// Replay does a machine's sequential training again, and returns the iterations with the given numbers, which must rise.
func (m *Model) Replay(ctx context.Context, machine *Machine, numbers []int) (kept []Iteration, err error) {
	d, err := m.hessian(ctx, machine)
	if err != nil || len(numbers) == 0 {
		return nil, err
	}
	err = m.iterate(ctx, d, machine.Rate, slices.Max(numbers), func(it Iteration) {
		if slices.Contains(numbers, it.Number) {
			it.Before, it.After = slices.Clone(it.Before), slices.Clone(it.After)
			it.E, it.Delta = slices.Clone(it.E), slices.Clone(it.Delta)
			kept = append(kept, it)
		}
	})
	return kept, err
}
