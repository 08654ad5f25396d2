package tree

import (
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"hitung/data"
)

// sameSplits compares two trees. Cuts may differ, as long as they divide the cases alike.
func sameSplits(a, b *Node) bool {
	if !near(a.Weight, b.Weight) || !near(a.Errors, b.Errors) || len(a.Children) != len(b.Children) || !a.IsLeaf() && a.Feature != b.Feature {
		return false
	}
	for i := range a.Children {
		if !sameSplits(&a.Children[i], &b.Children[i]) {
			return false
		}
	}
	return true
}

// A forest keeps lists, sorts or counts as suits the table. Examine works from the drawn rows, with every list in order.
func TestAForestsShortcutsChooseAsThePlainWayDoes(t *testing.T) {
	for _, s := range []shape{
		{rows: 700, numbers: 4, labels: 10, grain: 0.25},
		{rows: 700, numbers: 30, labels: 4},
		{rows: 500, numbers: 5, labels: 2, classes: 12},
		{rows: 500, numbers: 2, labels: 3, values: 60},
		{rows: 300, numbers: 3, labels: 3, grain: 0.01, gaps: 0.1},
	} {
		features, target := s.invent(3)
		nursery, err := NewNursery(t.Context(), features, target, CART())
		if err != nil {
			t.Fatal(err)
		}
		r, rows := rand.New(rand.NewPCG(1, 2)), make([]int, s.rows)
		for i := range rows {
			rows[i] = r.IntN(s.rows)
		}
		grown, err := nursery.Grow(t.Context(), rows, Draw{Count: 3, Seed: 1})
		if err != nil {
			t.Fatal(err)
		}
		splits := 0
		everywhere(t, grown.On(rows), func(site *Site) {
			if site.Node.IsLeaf() {
				return
			}
			splits++
			tests, choice := site.Examine()
			want, got := site.Split(choice.Feature, tests[choice.Feature]), site.Node.Split
			site.Cases(func(row int, _ float64) {
				if got.Feature != want.Feature || got.BranchOf(features, rows[row]) != want.BranchOf(features, rows[row]) {
					t.Fatalf("%v: the split is %v, want %v", s, got, want)
				}
			})
		})
		if splits < 50 {
			t.Errorf("%v: only %d splits", s, splits)
		}
	}
}

func TestAddingBillionsToCentsChangesNoSplit(t *testing.T) {
	small, target := shape{rows: 1500, numbers: 3, grain: 0.01}.invent(4)
	var large []*data.Column
	for _, c := range small {
		shifted := data.Numbers(c.Name, make([]float64, c.Len()))
		for row, x := range c.Numbers {
			shifted.Numbers[row] = (2e11 + math.Round(100*x)) / 100
		}
		large = append(large, shifted)
	}
	for _, o := range []Options{Classroom(), CART()} {
		if !sameSplits(mustFit(t, small, target, o).Root, mustFit(t, large, target, o).Root) {
			t.Errorf("%+v gives another tree", o)
		}
	}
}

func TestLimitOfCopiesOnAnyNumberOfCores(t *testing.T) {
	defer func(cells int64, cores int) {
		copiedCells = cells
		runtime.GOMAXPROCS(cores)
	}(copiedCells, runtime.GOMAXPROCS(0))
	copiedCells = 1_000_000
	runaway, runawayClass := shape{rows: 20_000, labels: 3, values: 2000, gaps: 0.5}.invent(1)
	usual, usualClass := shape{rows: 4000, numbers: 5, labels: 10, gaps: 0.2}.invent(1)
	for _, cores := range []int{1, 4} {
		runtime.GOMAXPROCS(cores)
		if _, err := Fit(t.Context(), runaway, runawayClass, Classroom()); !errors.Is(err, ErrTooManyCopies) {
			t.Errorf("half of the values of wide labels missing gives %v", err)
		}
	}
	copiedCells = 100_000
	mustFit(t, usual, usualClass, Classroom())
}
