package svm

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"testing"

	"pgregory.net/rapid"
)

// noisy invents points, with a share of their coordinates filled, whose classes overlap.
func noisy(seed uint64, rows, width, classes int, filled float64) Problem {
	r := rand.New(rand.NewPCG(seed, 1))
	p := Problem{Width: width, Classes: make([][]int, classes), C: 1, Kernel: Kernel{Kind: RBF, Gamma: 0.5, Constant: 1, Degree: 2}}
	for row := range rows {
		var point Point
		for axis := range width {
			if r.Float64() < filled {
				point = append(point, Coordinate{Axis: axis, Value: float64(1+r.IntN(8)+row%classes) / 4})
			}
		}
		p.Points, p.Classes[row%classes] = append(p.Points, point), append(p.Classes[row%classes], row)
	}
	return p
}

// The conditions of Karush, Kuhn and Tucker, worked out from the kernel's definition, prove a solution optimal.
func TestSolutionsAreOptimal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := noisy(rapid.Uint64().Draw(t, "seed"), rapid.IntRange(3, 40).Draw(t, "rows"), rapid.IntRange(1, 5).Draw(t, "width"),
			rapid.IntRange(2, 3).Draw(t, "classes"), rapid.Float64Range(0, 1).Draw(t, "filled"))
		p.Kernel.Kind, p.C = Kind(rapid.IntRange(0, 2).Draw(t, "kind")), rapid.Float64Range(0.01, 20).Draw(t, "c")
		m, err := Fit(context.Background(), p)
		if err != nil {
			t.Fatal(err)
		}
		decided, _ := m.Decide(context.Background(), p.Points)
		for n, machine := range m.Machines {
			for i, row := range machine.Rows {
				f, alpha := machine.Bias, machine.Alpha[i]
				for j, other := range machine.Rows {
					f += machine.Alpha[j] * machine.Y[j] * p.Kernel.At(p.Points[other], p.Points[row])
				}
				margin := machine.Y[i]*f - 1
				breached := alpha < p.C && margin < -2*Tolerance || alpha > 0 && margin > 2*Tolerance
				if breached || alpha > p.C || math.Abs(machine.Balance) > 1e-9 || math.Abs(f-decided[n][row]) > 1e-7 {
					t.Fatalf("row %d: α = %v, f = %v, decided %v, Σαy = %v", row, alpha, f, decided[n][row], machine.Balance)
				}
			}
		}
	})
}

func TestASmallCacheChangesNothing(t *testing.T) {
	m, machine := &Model{Problem: noisy(1, 200, 4, 2, 0.8)}, &Machine{Positive: 1}
	m.begin(machine)
	small, large := m.newSolver(machine, 0), m.newSolver(machine, cacheCells)
	for _, s := range []*solver{small, large} {
		if solved, err := s.run(t.Context(), Tolerance, maxSteps, func(float64) {}); !solved {
			t.Fatal("not solved", err)
		}
	}
	if small.used.Len() != 2 || !reflect.DeepEqual(small.rows, large.rows) {
		t.Errorf("a cache of %d rows gives another solution", small.used.Len())
	}
}

func TestSameOnAnyCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var decided [][][]float64
	for _, cores := range []int{1, 4} {
		runtime.GOMAXPROCS(cores)
		m, err := Fit(t.Context(), noisy(2, 200, 4, 4, 0.7))
		if err != nil {
			t.Fatal(err)
		}
		f, _ := m.Decide(t.Context(), m.Points)
		decided = append(decided, f)
	}
	if !reflect.DeepEqual(decided[0], decided[1]) {
		t.Error("the decisions differ")
	}
}

func TestInterrupt(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	m, machine := &Model{Problem: noisy(3, 300, 4, 2, 1)}, &Machine{Positive: 1}
	m.begin(machine)
	s := m.newSolver(machine, cacheCells)
	s.watch = func(Step) { cancel() }
	if _, err := s.run(ctx, Tolerance, maxSteps, func(float64) {}); !errors.Is(err, context.Canceled) || s.steps != 1 {
		t.Errorf("after %d steps: %v", s.steps, err)
	}
}
