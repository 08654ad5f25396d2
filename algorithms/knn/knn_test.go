package knn

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"hitung/algorithms/distance"
	"hitung/data"
)

// TestNearestIsExact compares the tree's search with a sort of every row, done in
// whole numbers, on data that is full of ties, duplicates and missing labels.
func TestNearestIsExact(t *testing.T) {
	for seed := range uint64(60) {
		r := rand.New(rand.NewPCG(seed, 2))
		rows, numbers, values := 1+r.IntN(1500), r.IntN(4), 2+r.IntN(12)
		if seed%5 == 0 {
			rows, numbers = 1+rows/4, 10+r.IntN(60) // so many that points search in company
		}
		labels := []int{2, 5, 40}[:r.IntN(3)+1-min(numbers, 1)]
		tenths := func() float64 { return float64(r.IntN(values)) * 0.1 }
		train, test := invent(r, rows, numbers, labels, tenths), invent(r, 50, numbers, labels, tenths)
		target := invent(r, rows, 0, []int{3}, nil)[0]
		for _, c := range slices.Concat(train, test, []*data.Column{target}) {
			for i := 1; i < len(c.Codes); i += 1 + r.IntN(20) {
				c.Codes[i] = data.NoLabel
			}
		}
		metric, count := distance.Metric(seed%2), 1+r.IntN(30)
		m, points := fit(t, train, target, test, 1, distance.None, metric)
		one := [...]int{100, 10}[metric] // in hundredths or in tenths
		err := m.Nearest(t.Context(), points, count, func(i int, got []Neighbour) {
			sums := make([]int, rows)
			for j, c := range train {
				for row := range sums {
					if c.Kind == data.Label {
						if c.Codes[row] != test[j].Codes[i] || c.IsMissing(row) {
							sums[row] += one
						}
						continue
					}
					d := int(math.Round(10 * math.Abs(c.Numbers[row]-test[j].Numbers[i])))
					if metric == distance.Euclidean {
						d *= d
					}
					sums[row] += d
				}
			}
			want := slices.Clone(m.Voters)
			slices.SortStableFunc(want, func(a, b int) int { return sums[a] - sums[b] })
			if !slices.EqualFunc(got, want[:min(count, len(want))], func(n Neighbour, row int) bool {
				return n.Row == row && data.Equal(n.Distance, m.Root(float64(sums[row])/float64(one)))
			}) {
				t.Errorf("seed %d, point %d: got %v, want rows %v", seed, i, got, want[:len(got)])
			}
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestNearestStopsWhenInterrupted(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	columns := invent(r, 5000, 2, nil, r.Float64)
	m, points := fit(t, columns, invent(r, 5000, 0, []int{2}, nil)[0], columns, 3, distance.MinMax, distance.Euclidean)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	visited := make([]bool, points.Len())
	err := m.Nearest(ctx, points, 3, func(i int, _ []Neighbour) {
		visited[i] = true
		cancel()
	})
	if !errors.Is(err, context.Canceled) || !slices.Contains(visited, false) {
		t.Errorf("the search went on to the end: %v", err)
	}
}
