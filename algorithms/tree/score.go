package tree

import (
	"math"

	"hitung/data"
)

// A Test is the score of one feature at one node; for a number, of its best cut.
//
//	gain       = known/total × (Entropy(known) - Σ |Sᵢ|/known × Entropy(Sᵢ)) - penalty
//	split info = -Σ |Sᵢ|/total × log2(|Sᵢ|/total), the missing values being one more Sᵢ
//	ratio      = gain / split info, or 0 where that is 0
//
// With the Gini index in place of entropy there is no split info and no ratio.
type Test struct {
	Gain, SplitInfo, Ratio float64
	GiniSplit              float64 // Σ |Sᵢ|/known × Gini(Sᵢ)

	Undrawn bool // the feature was not drawn for the node, and has no score

	// Enough says that two branches or more have the weight Least.
	Enough bool
	Least  float64
	Filled int // how many branches of a label have it

	// Usable says that the test has Enough and, by Weka's rules for a number,
	// some gain left after the penalty.
	Usable bool

	Cuts    int     // the candidate cuts of a number, or groupings of a label
	Penalty float64 // Weka's log2(Cuts)/total, for having tried them all

	low, high uint32 // the ranks on either side of the best cut; low numbers the best grouping
	grouping  *Grouping
}

// sums are what a test is scored from.
type sums struct {
	saved          float64 // the information of the known cases less that of the branches
	branches       float64 // Σ plogp(branch weight)
	known, missing float64
	impurity       float64 // for the Gini index: that of the known cases, times their weight
}

// noise is the rounding error, for each unit of weight, in a sum of information.
const noise = 2e-13

func (f *fitter) score(t *Test, s sums) {
	total := s.known + s.missing
	least := noise * total
	if f.Weka {
		least = epsilon
	}
	if s.saved*s.known >= least*total {
		t.Gain = s.saved / total
	}
	t.Usable = t.Enough
	if f.Gini {
		if left := s.impurity - s.saved; left >= least {
			t.GiniSplit = left / s.known
		}
		return
	}
	if f.Weka && t.Cuts > 0 {
		t.Penalty = math.Log2(float64(t.Cuts)) / total
		t.Gain -= t.Penalty
		t.Usable = t.Gain >= epsilon
	}
	if split := f.plogp(total) - s.branches - f.plogp(s.missing); split >= least {
		t.SplitInfo = split / total
		t.Ratio = t.Gain / t.SplitInfo
	}
}

// labelSums gathers the sums of a label, one branch at a time.
type labelSums struct {
	sums
	cells  float64 // Σ plogp(weight of one class in one branch)
	filled int     // branches with enough cases
}

func (f *fitter) addBranch(s *labelSums, weight float64) {
	s.known += weight
	s.branches += f.plogp(weight)
	if !f.above(f.MinCases, weight) {
		s.filled++
	}
}

// scoreLabel finishes a label's test; classes is Σ plogp(known weight of a class).
func (f *fitter) scoreLabel(s *labelSums, classes float64) Test {
	t := Test{Enough: s.filled >= 2, Least: f.MinCases, Filled: s.filled}
	s.saved = f.plogp(s.known) - classes - (s.branches - s.cells)
	f.score(&t, s.sums)
	return t
}

//go:noinline
func (t *blockTable) add(codes []uint8, weight float64) {
	for k, code := range codes {
		t[k%blockWidth][code%blockValues] += weight
	}
}

// testBlock scores the labels of a block.
func (f *fitter) testBlock(b *block, n *Node, s *sample, tests []Test, sc *scratch) {
	tables, width := sized(&sc.cells, len(f.Target.Labels)), len(b.features)
	for lo := 0; lo < len(s.cases); lo += len(sc.codes) {
		run := s.cases[lo:min(lo+len(sc.codes), len(s.cases))]
		fetch(b.codes, run, sc.codes[:])
		for i, c := range run {
			tables[c.class].add(sc.codes[i][:width], s.weight(lo+i))
		}
	}
	for k, j := range b.features {
		var (
			sum      labelSums
			classes  float64
			branches [blockValues]float64
		)
		values := len(f.Features[j].Labels)
		for _, c := range n.Classes {
			cells, known := &tables[c.Class][k], 0.0
			for v, weight := range cells[:values] {
				branches[v] += weight
				known += weight
				sum.cells += f.plogp(weight)
				cells[v] = 0
			}
			classes += f.plogp(known)
			sum.missing += cells[blockGap]
			cells[blockGap] = 0
		}
		for _, weight := range branches[:values] {
			f.addBranch(&sum, weight)
		}
		tests[j] = f.scoreLabel(&sum, classes)
	}
}

// testList scores a feature that is kept in order.
func (f *fitter) testList(k int, n *Node, s *sample, sc *scratch) Test {
	if f.Features[f.lists[k].feature].Kind != data.Label {
		return f.testNumber(k, n, s, sc, nil)
	}
	if f.Binary {
		return f.testGroupings(k, n, s, sc, nil)
	}
	var sum labelSums
	entries, parts := f.known(k, n, s, &sum.sums, sc)
	sum.known = 0
	for i, e := range entries {
		sc.add(int32(e.class()), s.weight(e.id()))
		if i+1 < len(entries) && entries[i+1].rank() == e.rank() {
			continue
		}
		weight := 0.0
		for _, class := range sc.present {
			weight += sc.weights[class]
			sum.cells += f.plogp(sc.weights[class])
			sc.weights[class] = 0
		}
		sc.present = sc.present[:0]
		f.addBranch(&sum, weight)
	}
	classes := 0.0
	for _, c := range n.Classes {
		classes += f.plogp(parts[c.Class].total)
	}
	return f.scoreLabel(&sum, classes)
}

// known returns the entries of list k that have a value, and their weight by
// class. It sets the known and the missing weight of sum.
func (f *fitter) known(k int, n *Node, s *sample, sum *sums, sc *scratch) ([]entry, []partSides) {
	parts := sized(&sc.parts, len(f.Target.Labels))
	for _, c := range n.Classes {
		parts[c.Class] = partSides{total: c.Weight}
	}
	entries := s.list(k)
	for len(entries) > 0 && entries[len(entries)-1].rank() == noRank {
		e := entries[len(entries)-1]
		parts[e.class()].total -= s.weight(e.id())
		sum.missing += s.weight(e.id())
		entries = entries[:len(entries)-1]
	}
	sum.known = n.Weight - sum.missing
	return entries, parts
}
