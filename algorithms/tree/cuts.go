package tree

import (
	"math"
	"slices"

	"hitung/data"
)

// A sweep moves a node's cases, in the order of a number, from the right of a
// cut to its left, and keeps the best cut: the first that no later one clearly beats.
type sweep struct {
	*fitter
	*list
	entries []entry
	least   float64 // the weight that each side needs, less the tolerance
	total   float64

	cuts  int
	at    int     // the last entry to the left of the best cut
	left  float64 // the weight there, which the Gini index has no use for
	saved float64 // the information that it saves
	bar   float64 // what a later cut must save to take over
}

// wholeSides counts one class on each side of a cut.
type wholeSides struct{ left, right uint32 }

// partSides weighs one class on the left of a cut.
type partSides struct {
	left, total float64
	rarity      float64 // the known weight over total
	logs        float64 // plogp(left) + plogp(total - left), unless stale
	stale       bool
}

// A cutVisitor is told of a candidate: the entry on its left, and its sums.
type cutVisitor func(at int, s sums)

// testNumber scores the best cut of list k. A visitor, if given, sees every candidate.
func (f *fitter) testNumber(k int, n *Node, s *sample, sc *scratch, visit cutVisitor) Test {
	var sum sums
	entries, parts := f.known(k, n, s, &sum, sc)
	t := Test{Least: f.MinCases}
	w := sweep{fitter: f, list: &f.lists[k], entries: entries, total: n.Weight, bar: math.Inf(-1)}
	w.least = t.Least * (1 - data.Tolerance)
	if f.Weka {
		if side := 0.1 * sum.known / float64(len(f.Target.Labels)); f.above(side, f.MinCases) {
			t.Least = min(side, 25)
		}
		w.least = t.Least - epsilon
	}
	most := max(float64(len(entries)), sum.known) // a row that was drawn twice weighs 2
	if len(entries) < 2 || entries[0].rank() == entries[len(entries)-1].rank() || f.above(2*t.Least, most) {
		return t
	}
	switch {
	case f.Gini:
		w.giniCases(n, s, &sum, parts, sc, visit)
	case s.weights == nil && visit == nil:
		sides := sized(&sc.wholes, len(parts))
		for _, c := range n.Classes {
			sides[c.Class] = wholeSides{right: uint32(parts[c.Class].total)}
		}
		w.wholeCases(sides)
	default:
		w.partCases(n, s, sum, parts, sc, visit)
	}
	if w.cuts == 0 {
		return t
	}
	t.Enough, t.Cuts = true, w.cuts
	t.low, t.high = entries[w.at].rank(), entries[w.at+1].rank()
	sum.saved = w.saved
	if !f.Gini {
		sum.branches = f.plogp(w.left) + f.plogp(sum.known-w.left)
	}
	f.score(&t, sum)
	return t
}

// take makes a candidate the best so far.
func (w *sweep) take(at int, left, saved float64) {
	w.at, w.left, w.saved = at, left, saved
	switch step := epsilon * w.total; {
	case !w.Weka:
		w.bar = saved + max(saved*data.Tolerance, noise*w.total)
	case saved > step:
		w.bar = saved + step
	default: // Weka starts from a gain of 0, which this cut does not beat
		w.bar = step
	}
}

// crowded reports whether two different ranks are too close for a cut.
func (w *sweep) crowded(a, b uint32) bool {
	return b-a-1 < w.crowd && !w.apart(w.values[a], w.values[b])
}

// wholeCases sweeps cases that weigh 1. Moving one changes four terms of the
// saving, each by a difference that is looked up, however many classes there are.
func (w *sweep) wholeCases(sides []wholeSides) {
	entries := w.entries
	n, least := len(entries), int(math.Ceil(w.least))
	rise := w.rise[:n]
	saved, cuts := 0.0, uint32(0)
	for i, e := range entries[:n-least] {
		side := &sides[e.class()]
		left, right := side.left, side.right-1
		side.left, side.right = left+1, right
		saved += (rise[left] - rise[right]) - (rise[i] - rise[n-1-i])
		if i+1 < least {
			continue
		}
		a, b := e.rank(), entries[i+1].rank()
		if b-a-1 < w.crowd && w.crowded(a, b) {
			continue
		}
		cuts += (a - b) >> 31 // 1 if the values differ, without a branch to guess
		if saved > w.bar && a != b {
			w.take(i, float64(i+1), saved)
		}
	}
	w.cuts = int(cuts)
}

// partCases sweeps cases of any weight. It takes logarithms only for cuts that
// might win: as ln x ≤ x - 1, a cut saves at most Pearson's χ² nats, and
// χ² = known × (Σ left(c)²/p(c) - left²) / (left × right).
func (w *sweep) partCases(n *Node, s *sample, sum sums, parts []partSides, sc *scratch, visit cutVisitor) {
	var left, squares, logs float64
	for _, c := range n.Classes {
		p := &parts[c.Class]
		p.rarity, p.logs = sum.known/max(p.total, 1e-12), w.plogp(p.total)
		logs += p.logs
	}
	before := w.plogp(sum.known) - logs
	stale := sc.present
	for i, e := range w.entries[:len(w.entries)-1] {
		weight, p := s.weight(e.id()), &parts[e.class()]
		squares += weight * (2*p.left + weight) * p.rarity
		p.left += weight
		left += weight
		if !p.stale {
			p.stale, stale = true, append(stale, int32(e.class()))
		}
		right := sum.known - left
		if right < w.least {
			break
		}
		a, b := e.rank(), w.entries[i+1].rank()
		if left < w.least || b-a-1 < w.crowd && w.crowded(a, b) {
			continue
		}
		w.cuts += int((a - b) >> 31)
		if visit == nil && sum.known*(squares-left*left) < w.bar*math.Ln2*left*right || a == b {
			continue
		}
		for _, class := range stale {
			p := &parts[class]
			fresh := w.plogp(p.left) + w.plogp(p.total-p.left)
			logs += fresh - p.logs
			p.logs, p.stale = fresh, false
		}
		stale = stale[:0]
		sum.branches = w.plogp(left) + w.plogp(right)
		sum.saved = before - (sum.branches - logs)
		if sum.saved > w.bar {
			w.take(i, left, sum.saved)
		}
		if visit != nil {
			visit(i, sum)
		}
	}
	sc.present = stale[:0]
}

// listOf returns the position of a feature among the lists.
func (f *fitter) listOf(feature int) int {
	if len(f.blocks) == 0 {
		return feature
	}
	k, _ := slices.BinarySearchFunc(f.lists, feature, func(l list, feature int) int { return l.feature - feature })
	return k
}

// split returns the question of a test. A number is cut midway between two
// neighbours, or by Weka at the largest training value that is not above that.
func (f *fitter) split(feature int, t *Test) Split {
	if t.Cuts == 0 || t.grouping != nil {
		return Split{Feature: feature, Grouping: t.grouping}
	}
	values := f.lists[f.listOf(feature)].values
	a, b := values[t.low], values[t.high]
	mid := a/2 + b/2
	if mid == b {
		mid = a
	}
	if f.Weka {
		i, found := slices.BinarySearch(values, mid)
		if !found {
			i--
		}
		return Split{Feature: feature, Cut: values[i], limit: values[i]}
	}
	// On paper the midpoint has no more digits than its neighbours allow, and
	// a number that equals it goes left.
	if tidy := data.Round(mid, 13-int(math.Floor(math.Log10(max(-a, b))))); a <= tidy && tidy < b {
		mid = tidy
	}
	return Split{Feature: feature, Cut: mid, limit: min(mid+data.ValueSlack(math.Abs(mid)), math.Nextafter(b, a))}
}
