package tree

import (
	"math"
	"sort"
)

// listsPerSort is how many lists can be kept in order for the cost of sorting for one that is drawn.
const listsPerSort = 8

// listed returns the rows as a listed sample, in the memory of sc. On a table without gaps no weight ever changes,
// so the lists are all that a tree needs: their entries name rows, weights go by row, and a split moves nothing else.
func (n *Nursery) listed(rows []int, sc *scratch) sample {
	times := sized(&sc.drawn.weights, n.fitter.Target.Len())
	clear(times)
	for _, row := range rows {
		times[row]++
	}
	s := sample{weights: times, lists: n.all.lists, listed: true}
	s.sorted = claimed(&sc.drawn.sorted, len(n.all.sorted)+1)
	s.stride = keepDrawn(s.sorted, n.all.sorted, times) / s.lists
	s.cases = n.all.cases[:s.stride]
	return s
}

// keepDrawn copies the entries whose rows were drawn, and returns their number.
//
//go:noinline
func keepDrawn(to, from []entry, times []float64) (kept int) {
	for _, e := range from {
		to[kept] = e
		kept += int(-math.Float64bits(times[e.id()]) >> 63) // 1 if it is above 0, without a branch to guess
	}
	return kept
}

// divideListed is [fitter.divide] for a listed sample.
func (f *fitter) divideListed(split *Split, s *sample, sc *scratch) division {
	c, by := f.Features[split.Feature], &f.byRow[split.Feature]
	sides, left, ready := sized(&sc.sides, len(s.weights)), 0, -1
	if split.Grouping == nil {
		list, values := s.list(by.list), f.lists[split.Feature].values
		left, ready = sort.Search(len(list), func(i int) bool { return values[list[i].rank()] > split.limit }), by.list
		mark(sides, list[:left], 0)
		mark(sides, list[left:], 1)
	} else {
		list, branches := s.list(0), sized(&sc.branches, len(s.cases))
		for i, e := range list {
			branches[i] = c.Codes[e.id()]
		}
		split.Grouping.sides(branches, len(c.Labels), sc)
		for i, e := range list {
			sides[e.id()] = uint8(branches[i])
			left += 1 - int(branches[i])
		}
	}
	second := sized(&sc.entries, len(s.cases)-left+1)
	for k := range s.lists {
		if k != ready {
			separateRows(s.list(k), second, sides)
		}
	}
	d := division{sample: *s, groups: carve(&sc.groups, 2)}
	d.groups[0], d.groups[1] = group{hi: left}, group{branch: 1, lo: left, hi: len(s.cases)}
	return d
}

//go:noinline
func mark(sides []uint8, list []entry, side uint8) {
	for _, e := range list {
		sides[e.id()] = side
	}
}

// separateRows is [separate] for entries that keep their ids.
//
//go:noinline
func separateRows(list, second []entry, sides []uint8) {
	var ahead, behind uint
	for i, e := range list {
		side := uint(sides[e.id()])
		list[ahead], second[behind] = e, e
		behind += side
		ahead = uint(i+1) - behind
	}
	copy(list[ahead:], second)
}

// countListed is [countLabels] for the entries of a listed sample.
//
//go:noinline
func countListed(table []float64, classes int, codes []int32, list []entry, weights []float64) {
	clear(table)
	for _, e := range list {
		table[int(codes[e.id()])*classes+e.class()] += weights[e.id()]
	}
}
