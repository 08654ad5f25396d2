package kmeans

import (
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"hitung/algorithms/distance"
	"hitung/algorithms/random"
	"hitung/data"
)

// TestBoundsChangeNothing checks every iteration against measuring every row and
// averaging afresh, on noise and on a coarse grid that is full of ties.
func TestBoundsChangeNothing(t *testing.T) {
	refills := 0
	for seed := range uint64(80) {
		r := rand.New(rand.NewPCG(seed, 3))
		draw := r.NormFloat64
		if seed%4 < 2 {
			draw = func() float64 { return float64(r.IntN(6)) * 0.1 }
		}
		d := place(t, invent(20+r.IntN(1000), 1+r.IntN(6), draw), distance.Scaling(seed%3), distance.Metric(seed%2))
		k, _ := d.Distinct(t.Context(), 1+r.IntN(11))
		start := make([]int, k)
		for c := range start {
			start[c] = r.IntN(12) // often the same row twice
		}
		var previous []int32
		err := d.iterate(t.Context(), d.Points.Take(start), 200, func(it Iteration) {
			want, distances := make([]int32, d.Points.Len()), make([]float64, k)
			for row := range want {
				d.Distances(distances, d.Points.At(row), it.Before)
				want[row] = int32(Nearest(distances))
			}
			if got, _ := d.Assign(t.Context(), it.Before); !slices.Equal(got, want) {
				t.Fatalf("seed %d, iteration %d: Assign differs from the nearest centroids", seed, it.Number)
			}
			moved := 0
			for row, c := range want {
				if previous == nil || previous[row] != c {
					moved++
				}
			}
			for _, refill := range it.Refills {
				want[refill.Row] = int32(refill.To)
				refills++
			}
			previous = want
			if !slices.Equal(it.Cluster, want) || it.Moved != moved {
				t.Fatalf("seed %d, iteration %d: the clusters differ from the nearest centroids", seed, it.Number)
			}
			for c, rows := range data.Members(want, k) {
				for j, got := range it.After.At(c) {
					sum := 0.0
					for _, row := range rows {
						sum += d.Points.At(row)[j]
					}
					if mean := sum / float64(len(rows)); !(math.Abs(got-mean) < 1e-12) || it.Sizes[c] != len(rows) {
						t.Fatalf("seed %d, iteration %d: centroid %d has %v, the mean is %v", seed, it.Number, c, got, mean)
					}
				}
			}
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if refills == 0 {
		t.Error("no cluster was ever empty")
	}
}

func TestSameOnAnyCores(t *testing.T) {
	columns := invent(30_000, 3, rand.New(rand.NewPCG(4, 4)).NormFloat64)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var models []*Model
	for _, cores := range []int{1, 5} {
		runtime.GOMAXPROCS(cores)
		m, _, err := place(t, columns, distance.ZScore, distance.Euclidean).Search(t.Context(), 5, 10, 1, 30)
		if err != nil {
			t.Fatal(err)
		}
		models = append(models, m)
	}
	if !reflect.DeepEqual(models[0], models[1]) {
		t.Error("the models differ")
	}
}

// A huge row that passes through a cluster must not spoil the mean of the small ones.
func TestOutlierLeavesNoTrace(t *testing.T) {
	d := place(t, []*data.Column{data.Numbers("x", []float64{0.1, 1e15, 0.2, 3e15, 0.3, 1.2e15})}, distance.None, distance.Euclidean)
	m, err := d.Fit(t.Context(), d.Points.Take([]int{0, 3, 3}), 100)
	if err != nil || !data.Equal(m.After.At(0)[0], 0.2) {
		t.Errorf("got %v, %v; want a first centroid of 0.2", m.After, err)
	}
}

// From 0, the rows at 1 and 3 have squared distances 1 and 9, and so on for the
// other first rows: the pair (0, 1) has the chance (1/10 + 1/5) / 3 = 0.1.
func TestDrawFavoursFarRows(t *testing.T) {
	d := place(t, []*data.Column{data.Numbers("x", []float64{0, 1, 3})}, distance.None, distance.Euclidean)
	const draws = 5000
	near, source := 0, random.New(1)
	for range draws {
		rows, err := d.Draw(t.Context(), 2, source)
		if err != nil || rows[0] == rows[1] {
			t.Fatal(rows, err)
		}
		if rows[1] == 1 {
			near++
		}
	}
	if share := float64(near) / draws; math.Abs(share-0.1) > 0.015 {
		t.Errorf("the nearest pair was drawn in %v of the draws", share)
	}
}

func TestElbow(t *testing.T) {
	k := []float64{1, 2, 3, 4, 5}
	for want, sse := range map[int][]float64{2: {100, 60, 10, 8, 7}, 1: {100, 20, 15, 12, 10}, -1: {0.5, 0.4, 0.3, 0.2, 0.1}} {
		if got := Elbow(k, sse); got != want {
			t.Errorf("%v: got %d, want %d", sse, got, want)
		}
	}
}
