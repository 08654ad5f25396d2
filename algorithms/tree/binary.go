package tree

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"hitung/data"
)

// CART returns the options of Breiman's method without its pruning.
func CART() Options { return Options{Binary: true, Gini: true, MinCases: 1} }

// A Grouping divides the labels that occur at a node between two branches. Each
// list of codes ascends, and the first holds the lowest. Any other label counts as missing.
type Grouping [2][]int32

func (g *Grouping) side(code int32) int {
	for side, codes := range g {
		if _, found := slices.BinarySearch(codes, code); found {
			return side
		}
	}
	return Missing
}

// sides replaces codes, of a column with so many labels, with their sides.
func (g *Grouping) sides(codes []int32, labels int, sc *scratch) {
	if labels > 8*len(codes) {
		for i, code := range codes {
			codes[i] = int32(g.side(code))
		}
		return
	}
	table := sized(&sc.places, labels+1) // by code, after one for a missing value
	for i := range table {
		table[i] = Missing
	}
	for side := range g {
		for _, code := range g[side] {
			table[code+1] = int32(side)
		}
	}
	for i, code := range codes {
		codes[i] = table[code+1]
	}
}

// AllGroupings is the most labels at a node of which every grouping is tried: 127 of them.
// More labels are put in order of their share of the node's majority class, and cut like a
// number. With two classes that finds the best grouping too (Breiman and others, 1984).
const AllGroupings = 8

// A labelCases is the cases at a node that have one label.
type labelCases struct {
	code    int32
	classes []ClassWeight
	share   float64 // of the node's majority class
}

// labelsAt counts the classes of each label among the entries.
func labelsAt(entries []entry, n *Node, s *sample, sc *scratch) []labelCases {
	labels, cells := sc.labels[:0], sized(&sc.labelCells, len(entries))[:0]
	for i, e := range entries {
		sc.add(int32(e.class()), s.weight(e.id()))
		if i+1 < len(entries) && entries[i+1].rank() == e.rank() {
			continue
		}
		from, majority, weight := len(cells), sc.weights[n.Class], 0.0
		for _, class := range sc.present {
			cells = append(cells, ClassWeight{int(class), sc.weights[class]})
			weight += sc.weights[class]
			sc.weights[class] = 0
		}
		sc.present = sc.present[:0]
		labels = append(labels, labelCases{int32(e.rank()), cells[from:], majority / weight})
	}
	sc.labels = labels
	return labels
}

// groupings calls try with the number of each way to divide the labels, and with the weights of the node's classes on its left.
func groupings(labels []labelCases, n *Node, sc *scratch, try func(way int, left []float64)) {
	k, places := len(n.Classes), sized(&sc.places, len(sc.weights))
	for i, c := range n.Classes {
		places[c.Class] = int32(i)
	}
	moveLeft := func(left []float64, l *labelCases) {
		for _, c := range l.classes {
			left[places[c.Class]] += c.Weight
		}
	}
	if len(labels) > AllGroupings {
		for i := range labels {
			labels[i].share = data.Round(labels[i].share, 9)
		}
		slices.SortStableFunc(labels, func(a, b labelCases) int { return cmp.Compare(a.share, b.share) })
		left := sized(&sc.shares, k)
		clear(left)
		for way := range labels[:len(labels)-1] {
			moveLeft(left, &labels[way])
			try(way, left)
		}
		return
	}
	ways := 1<<(len(labels)-1) - 1
	lefts := sized(&sc.shares, ways*k)
	clear(lefts[:k])
	for way := range ways { // each is an earlier way with one more label
		left, last := lefts[way*k:][:k], bits.Len(uint(way))
		earlier := way &^ (1 << last >> 1)
		copy(left, lefts[earlier*k:])
		moveLeft(left, &labels[last])
		try(way, left)
	}
}

// goesLeft reports whether a way of dividing so many labels has label i on its left. The first label always is.
func goesLeft(labels, way, i int) bool {
	if labels > AllGroupings {
		return i <= way
	}
	return (way<<1|1)>>i&1 == 1
}

func groupingOf(labels []labelCases, way int) *Grouping {
	codes, left, right := make([]int32, len(labels)), 0, len(labels)
	for i := range labels {
		if goesLeft(len(labels), way, i) {
			codes[left] = labels[i].code
			left++
		} else {
			right--
			codes[right] = labels[i].code
		}
	}
	g := &Grouping{codes[:left:left], codes[left:]}
	slices.Sort(g[0])
	slices.Sort(g[1])
	if g[1][0] < g[0][0] {
		g[0], g[1] = g[1], g[0]
	}
	return g
}

// testGroupings scores the best grouping of the label in list k. A visitor, if given, sees every candidate.
// It leaves the labels in sc.labels.
func (f *fitter) testGroupings(k int, n *Node, s *sample, sc *scratch, visit cutVisitor) Test {
	var sum sums
	entries, parts := f.known(k, n, s, &sum, sc)
	totals := sized(&sc.totals, len(n.Classes))
	for i, c := range n.Classes {
		totals[i] = parts[c.Class].total
	}
	return f.bestGrouping(labelsAt(entries, n, s, sc), totals, sum, n, sc, visit)
}

// testCounted is the same for a label that has no list, as it has few values and none is missing.
func (f *fitter) testCounted(c *data.Column, n *Node, s *sample, sc *scratch) Test {
	classes := len(f.Target.Labels)
	table := sized(&sc.shares, len(c.Labels)*classes)
	if s.listed {
		countListed(table, classes, c.Codes, s.list(0), s.weights)
	} else {
		countLabels(table, classes, c.Codes, s.cases, s.weights)
	}
	labels, cells := sc.labels[:0], sized(&sc.labelCells, len(table))[:0]
	for code := range c.Labels {
		own, from, weight := table[code*classes:], len(cells), 0.0
		for _, c := range n.Classes {
			cells = append(cells, ClassWeight{c.Class, own[c.Class]})
			weight += own[c.Class]
		}
		if weight > 0 {
			labels = append(labels, labelCases{int32(code), cells[from:], own[n.Class] / weight})
		}
	}
	sc.labels = labels
	totals := sized(&sc.totals, len(n.Classes))
	for i, c := range n.Classes {
		totals[i] = c.Weight
	}
	return f.bestGrouping(labels, totals, sums{known: n.Weight}, n, sc, nil)
}

//go:noinline
func countLabels(table []float64, classes int, codes []int32, cases []member, weights []float64) {
	clear(table)
	for id, weight := range weights[:len(cases)] {
		table[int(codes[cases[id].row])*classes+int(cases[id].class)] += weight
	}
}

// bestGrouping scores the best grouping of labels whose weights, for each of the node's classes, add up to totals.
func (f *fitter) bestGrouping(labels []labelCases, totals []float64, sum sums, n *Node, sc *scratch, visit cutVisitor) Test {
	t := Test{Least: f.MinCases}
	if len(labels) < 2 {
		return t
	}
	_, _, sum.impurity, _ = f.weigh(totals, totals)
	w, best := sweep{fitter: f, total: n.Weight, bar: math.Inf(-1)}, sum
	groupings(labels, n, sc, func(way int, classes []float64) {
		left, right, leftImpurity, rightImpurity := f.weigh(classes, totals)
		if (left < t.Least || right < t.Least) && f.above(t.Least, min(left, right)) {
			return
		}
		t.Cuts++
		sum.saved = sum.impurity - leftImpurity - rightImpurity
		if !f.Gini {
			sum.branches = f.plogp(left) + f.plogp(right)
		}
		if sum.saved > w.bar {
			w.take(way, left, sum.saved)
			best = sum
		}
		if visit != nil {
			visit(way, sum)
		}
	})
	if t.Cuts > 0 {
		t.Enough, t.low, t.grouping = true, uint32(w.at), groupingOf(labels, w.at)
		f.score(&t, best)
	}
	return t
}

// weigh takes the class weights of one side and of both. It returns the weight of each side, and its impurity times that weight.
func (f *fitter) weigh(classes, totals []float64) (left, right, leftImpurity, rightImpurity float64) {
	var leftTerms, rightTerms float64
	for i, x := range classes {
		y := totals[i] - x
		left, right = left+x, right+y
		if f.Gini {
			leftTerms, rightTerms = leftTerms+x*x, rightTerms+y*y
		} else {
			leftTerms, rightTerms = leftTerms+f.plogp(x), rightTerms+f.plogp(y)
		}
	}
	if f.Gini {
		return left, right, giniOf(left, leftTerms), giniOf(right, rightTerms)
	}
	return left, right, f.plogp(left) - leftTerms, f.plogp(right) - rightTerms
}

func giniOf(weight, squares float64) float64 {
	if weight <= 0 {
		return 0
	}
	return weight - squares/weight
}

// Groupings returns the candidate groupings of a label in a binary tree, in the order in
// which they are tried. Of more than limit it returns those around the best.
func (s *Site) Groupings(feature int, t Test, limit int) []Cut {
	var cuts []Cut
	var ways []int
	f := s.fitter
	f.testGroupings(f.listOf(feature), s.Node, &s.cases, s.sc, func(way int, sum sums) {
		var one Test
		f.score(&one, sum)
		cuts = append(cuts, Cut{Split: Split{Feature: feature}, Gain: one.Gain, GiniSplit: one.GiniSplit, Best: way == int(t.low)})
		ways = append(ways, way)
	})
	to := min(len(cuts), max(limit, slices.Index(ways, int(t.low))+limit/2+1))
	from := max(0, to-limit)
	for i := from; i < to; i++ {
		cuts[i].Grouping = groupingOf(s.sc.labels, ways[i])
	}
	return cuts[from:to]
}
