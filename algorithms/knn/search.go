package knn

import (
	"context"
	"math"

	"hitung/algorithms/distance"
)

const (
	scanRows   = 8 * distance.Block // how many rows are measured at once
	sweepCells = 3000               // how many cells of the rows stay in the nearest cache
	maxCompany = 32
	sweptShare = 2.0 / 3 // of the rows; measuring all in company costs about as much as meeting this many alone
)

// search calls visit with the count nearest neighbours of some of the points.
//
// Among many attributes the tree rules out few rows, and the time goes in fetching them. So when
// one point has met most rows, the next few sweep through all of them in company, and share each fetch.
func (t *tree) search(ctx context.Context, points distance.Points, some []int, count int, visit func(i int, nearest []Neighbour)) {
	// Each may have to list every row. With one for every four attributes, the lists take no more room than the rows do.
	company := make([]searcher, min(maxCompany, points.Width/4+1))
	for len(some) > 0 && ctx.Err() == nil {
		scout := &company[0]
		scout.begin(t, points.At(some[0]), count)
		scout.visit(0, 0)
		visit(some[0], scout.nearest())
		some = some[1:]
		if float64(scout.met) < sweptShare*float64(len(t.rows)) {
			continue
		}
		company := company[:min(len(company), len(some))]
		for n := range company {
			company[n].begin(t, points.At(some[n]), count)
		}
		t.sweep(ctx, company)
		for n := 0; n < len(company) && ctx.Err() == nil; n++ {
			visit(some[n], company[n].nearest())
		}
		some = some[len(company):]
	}
}

func (t *tree) sweep(ctx context.Context, company []searcher) {
	step := distance.Padded(sweepCells/t.Points.Width + 1)
	for lo := 0; lo < len(t.rows) && ctx.Err() == nil; lo += step {
		for n := range company {
			company[n].scan(lo, min(lo+step, len(t.rows)))
		}
	}
}

// A searcher finds the neighbours of one point after another.
type searcher struct {
	*tree
	point []float64
	gaps  []float64 // by slot, the least term between the point and the node being visited
	least []float64 // the least sums so far, as a heap with the largest first
	reach float64   // no row with a larger sum can be a neighbour
	met   int       // how many rows were measured
	sums  [scanRows]float64

	// found lists the points that were within reach when they were met. Until the
	// search ends it holds their positions and sums.
	found []Neighbour
}

func (s *searcher) begin(t *tree, point []float64, count int) {
	if s.tree == nil {
		s.tree, s.gaps, s.least = t, make([]float64, len(point)), make([]float64, count)
	}
	s.point, s.reach, s.met, s.found = point, math.Inf(1), 0, s.found[:0]
	for i := range s.least {
		s.least[i] = s.reach
	}
}

// nearest ends a search.
func (s *searcher) nearest() []Neighbour {
	nearest := s.found[:0]
	for _, f := range s.found {
		if f.Distance <= s.reach {
			row := s.rows[f.Row]
			nearest = append(nearest, Neighbour{row, s.Finish(f.Distance, s.point, s.Points.At(row))})
		}
	}
	rank(nearest)
	return nearest[:len(s.least)]
}

// visit searches a node, none of whose points has a sum below bound. The bound
// is kept up one slot at a time, as by Arya and Mount (1993).
func (s *searcher) visit(at int, bound float64) {
	n := &s.nodes[at]
	if n.right == 0 {
		s.scan(n.lo, n.hi)
		return
	}
	x := s.point[n.slot]
	near, far, gap := n.right, at+1, x-n.below
	if gap < n.above-x {
		near, far, gap = far, near, n.above-x
	}
	s.visit(near, bound)
	before := s.gaps[n.slot]
	after := s.Term(n.slot, gap)
	if farBound := bound + (after - before); farBound <= s.reach {
		s.gaps[n.slot] = after
		s.visit(far, farBound)
		s.gaps[n.slot] = before
	}
}

// scan measures the points from position lo up to hi.
func (s *searcher) scan(lo, hi int) {
	s.met += hi - lo
	for lo < hi {
		first := lo - lo%distance.Block
		end := min(hi, first+scanRows)
		s.Sums(s.sums[:distance.Padded(end-first)], s.point, s.blocks.From(first))
		reach := s.reach
		for i, sum := range s.sums[lo-first : end-first] {
			if sum <= reach {
				s.found = append(s.found, Neighbour{lo + i, sum})
				s.offer(sum)
				reach = s.reach
			}
		}
		lo = end
	}
}

// offer puts a sum in place of the largest of the least, if it is smaller.
func (s *searcher) offer(sum float64) {
	heap, at := s.least, 0
	if sum >= heap[0] {
		return
	}
	for child := 1; child < len(heap); child = 2*at + 1 {
		if child+1 < len(heap) && heap[child+1] > heap[child] {
			child++
		}
		if heap[child] <= sum {
			break
		}
		heap[at], at = heap[child], child
	}
	heap[at] = sum
	s.reach = s.Reach(heap[0])
}
