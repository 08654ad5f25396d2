package compute_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"hitung/data"
	"hitung/data/compute"
)

// longLists draws lists on both sides of the length at which the way of sorting changes. Their numbers
// are spread out, tied, apart by mere noise, or crowded beside a few that are far away.
var longLists = rapid.Custom(func(t *rapid.T) []float64 {
	r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	kinds := rapid.SliceOfN(rapid.SampledFrom([]func() float64{
		r.NormFloat64,
		func() float64 { return float64(r.IntN(5)) },
		func() float64 { return 0.3 * (1 + float64(r.IntN(40))*2e-14) },
		func() float64 { return 7e8 + float64(r.IntN(2000))*1e-6 },
		func() float64 { return math.Ldexp(r.Float64()-0.5, r.IntN(2000)-1000) },
		func() float64 { return math.Copysign(0, r.Float64()-0.5) },
	}), 1, 3).Draw(t, "kinds")
	x := make([]float64, r.IntN([]int{5, 100, 3000}[r.IntN(3)]))
	for i := range x {
		x[i] = kinds[r.IntN(len(kinds))]()
	}
	if r.IntN(5) == 0 {
		slices.Sort(x)
	}
	return x
})

func TestSortedByAgreesWithComparing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		key := append(longLists.Draw(t, "key"), math.Inf(1), math.Inf(1))
		rows := rand.New(rand.NewPCG(1, 1)).Perm(len(key))
		places := data.Sequence(len(rows))
		slices.SortFunc(places, func(a, b int) int { return cmp.Compare(key[rows[a]], key[rows[b]]) })
		for rest := places; len(rest) > 0; {
			tied := 1
			for tied < len(rest) && data.Same(key[rows[rest[0]]], key[rows[rest[tied]]]) {
				tied++
			}
			slices.Sort(rest[:tied])
			rest = rest[tied:]
		}
		if got, want := compute.SortedBy(key, rows), data.At(rows, places); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestOrderStatisticsAgreeWithSorting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := append(longLists.Draw(t, "x"), 1)
		sorted := compute.Sorted(slices.Sorted(slices.Values(x)))
		if got := compute.Sort(data.Numbers("", append(slices.Clone(x), math.NaN())), nil); !slices.Equal(got, sorted) {
			t.Fatalf("sorted as %v", got)
		}
		if got, want := compute.Of(compute.Median, x), sorted[(len(x)-1)/2]/2+sorted[len(x)/2]/2; got != want {
			t.Fatalf("the median is %v, want %v", got, want)
		}
		shares := []float64{1, 0.25, rapid.Float64Range(0, 1).Draw(t, "p"), 0, 0.5}
		for i, got := range compute.Quantiles(x, shares...) {
			if want := sorted.Quantile(shares[i]); got != want {
				t.Fatalf("quantile %v is %v, want %v", shares[i], got, want)
			}
		}
	})
}

func TestGroupsInParallelKeepTheirBits(t *testing.T) {
	const rows = 70_000
	r := rand.New(rand.NewPCG(2, 2))
	for _, count := range []int{3, rows / 2} {
		cells, group := make([]float64, rows), make([]int32, rows)
		for row := range cells {
			cells[row], group[row] = []float64{math.NaN(), r.NormFloat64(), 1e9 * r.Float64()}[r.IntN(3)], r.Int32N(int32(count))
		}
		members := data.Members(group, count)
		for _, stat := range []compute.Stat{compute.Count, compute.Sum, compute.Mean, compute.Median, compute.Min, compute.SD} {
			for g, got := range compute.OfGroups(stat, cells, members) {
				if want := compute.Reduce(stat, data.Numbers("", cells), members[g]).Number; cmp.Compare(got, want) != 0 {
					t.Fatalf("statistic %d of group %d is %v, want %v", stat, g, got, want)
				}
			}
		}
		for _, stat := range []compute.Stat{compute.Sum, compute.Mean} {
			if slices.Compare(compute.SumsOfGroups(stat, cells, group, data.Sizes(group, len(members))), compute.OfGroups(stat, cells, members)) != 0 {
				t.Fatalf("statistic %d differs when the cells are read in order", stat)
			}
		}
	}
}
