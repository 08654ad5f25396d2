// Package knn predicts from a row's k nearest training rows: a class by their vote, a number by their mean.
//
// Distances are compared as on paper, with [data.Equal], and of two rows at the
// same distance the earlier is the nearer. The search is exact: a k-d tree only
// passes over rows that cannot be among the nearest.
package knn

import (
	"cmp"
	"context"
	"slices"

	"hitung/algorithms/distance"
	"hitung/data"
	"hitung/data/compute"
	"hitung/data/work"
)

// A Model is the training rows as points, with their classes or numbers.
type Model struct {
	*distance.Space
	Points distance.Points // of every training row
	Target *data.Column
	Voters []int // the rows that have a target; no other is a neighbour
	K      int   // from 1 to len(Voters)
}

// New returns the model of some training points and their targets.
func New(space *distance.Space, points distance.Points, target *data.Column, k int) *Model {
	voters := slices.DeleteFunc(data.Sequence(target.Len()), target.IsMissing)
	return &Model{Space: space, Points: points, Target: target, K: k, Voters: voters}
}

// A Neighbour is a training row, counted from 0, and its distance from a point.
type Neighbour struct {
	Row      int
	Distance float64
}

// rank sorts neighbours by distance, and each run of equal distances by row.
func rank(all []Neighbour) {
	slices.SortFunc(all, func(a, b Neighbour) int { return cmp.Compare(a.Distance, b.Distance) })
	for len(all) > 1 {
		run := 1
		for run < len(all) && data.Equal(all[run].Distance, all[0].Distance) {
			run++
		}
		slices.SortFunc(all[:run], func(a, b Neighbour) int { return a.Row - b.Row })
		all = all[run:]
	}
}

// Nearest calls visit with the count nearest neighbours of each of the points, in
// order. Calls may be concurrent, and the list is valid only during the call.
func (m *Model) Nearest(ctx context.Context, points distance.Points, count int, visit func(i int, nearest []Neighbour)) error {
	count = min(count, len(m.Voters))
	ctx, meter := work.Begin(ctx, points.Len())
	tree, err := m.plant(ctx, count, points.Len())
	if err != nil {
		return err
	}
	// Points that fall in the same part of the tree are searched together, while that part is in the cache.
	order, home := data.Sequence(points.Len()), make([]int, points.Len())
	for i := range home {
		home[i] = tree.home(points.At(i))
	}
	slices.SortFunc(order, func(a, b int) int { return home[a] - home[b] })
	return work.Blocks(ctx, len(order), 64, func(lo, hi int) {
		tree.search(ctx, points, order[lo:hi], count, visit)
		meter.Add(hi - lo)
	})
}

// Votes counts the classes of the first K of some ranked neighbours.
func (m *Model) Votes(nearest []Neighbour) []float64 {
	votes := make([]float64, len(m.Target.Labels))
	for _, n := range nearest[:m.K] {
		votes[m.Target.Codes[n.Row]]++
	}
	return votes
}

// Mean is the mean number of the first K of some ranked neighbours.
func (m *Model) Mean(nearest []Neighbour) float64 {
	numbers := make([]float64, m.K)
	for i := range numbers {
		numbers[i] = m.Target.Numbers[nearest[i].Row]
	}
	return compute.Of(compute.Mean, numbers)
}

// Winners returns the classes with the most votes, of which the first is predicted.
func Winners(votes []float64) []int {
	most := slices.Max(votes)
	return slices.DeleteFunc(data.Sequence(len(votes)), func(class int) bool { return votes[class] < most })
}
