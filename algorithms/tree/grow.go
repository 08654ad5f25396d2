package tree

import (
	"slices"
	"sync/atomic"
)

// A Stop is the reason why a node is not split.
type Stop uint8

// The reasons. The first three are known before any test is scored.
const (
	Splits    Stop = iota // none: the node is split
	Pure                  // its cases have one class
	TooFew                // it has fewer than twice MinCases
	TooDeep               // it is at MaxDepth
	NoTest                // no test is usable
	NoAverage             // Weka: only many-valued labels are usable, so there is no average gain
	NoGain                // no test has any gain
)

// A Choice is the outcome of comparing a node's tests.
type Choice struct {
	Stop    Stop
	Feature int     // the winner, if the node is split
	Average float64 // Weka: the mean gain of the usable tests
}

// AverageSlack is how far below the average gain Weka lets a winner be.
const AverageSlack = 0.001

// Reaches reports whether a test's gain passes Weka's average-gain test.
func (c Choice) Reaches(t Test) bool { return t.Gain >= c.Average-AverageSlack }

// Score returns the number by which tests are compared.
func (o Options) Score(t Test) float64 {
	if o.Ratio {
		return t.Ratio
	}
	return t.Gain
}

// StopsEarly returns why a node at a depth is a leaf whatever its tests would
// score, or Splits if they decide.
func (o *Options) StopsEarly(n *Node, depth int) Stop {
	switch {
	case !o.above(n.Weight, n.Weight-n.Errors):
		return Pure
	case o.above(2*o.MinCases, n.Weight):
		return TooFew
	case depth == o.MaxDepth && depth > 0:
		return TooDeep
	}
	return Splits
}

// plant grows the whole tree.
func (f *fitter) plant(all *sample, shared *scratch) {
	if !f.isLeaf(f.Root, all, 0, shared) {
		f.grow(f.Root, all, 0, shared)
	}
}

// isLeaf counts the cases of a node, and reports whether it stops early.
func (f *fitter) isLeaf(n *Node, s *sample, depth int, shared *scratch) bool {
	f.with(shared, func(sc *scratch) { f.tally(n, s, sc) })
	return f.StopsEarly(n, depth) != Splits
}

// grow makes n, which has been counted and does not stop early, the tree of the cases.
// It returns how many copies of cases that took.
func (f *fitter) grow(n *Node, s *sample, depth int, shared *scratch) (copies int64) {
	if shared == nil && !f.large(s) {
		f.with(nil, func(sc *scratch) { copies = f.grow(n, s, depth, sc) })
		f.meter.Add(int(n.Weight))
		return copies
	}
	var choice Choice
	var gain float64
	f.with(shared, func(sc *scratch) {
		tests := sized(&sc.tests, len(f.Features))
		choice = f.choose(tests, f.test(n, s, tests, sc, shared == nil))
		if choice.Stop == Splits {
			n.Split, gain = f.split(choice.Feature, &tests[choice.Feature]), tests[choice.Feature].Gain
		}
	})
	if choice.Stop == Splits && depth == DeepLevels && n.Weight > DeepCases {
		f.refuse(ErrTooDeep)
	}
	if choice.Stop != Splits || f.ctx.Err() != nil {
		return 0
	}
	d := f.divide(&n.Split, s, shared)
	forStrays, _ := shared.roomsAt(depth)
	d.spend(forStrays)
	if shared == nil {
		n.Children = make([]Node, len(d.groups))
		copies = f.growApart(n, d, depth)
	} else {
		n.Children = carve(&shared.nodes, len(d.groups))
		for g := range d.groups {
			copies += f.growChild(n, &d, g, depth, shared)
			if !f.allows(n, copies) {
				break
			}
		}
	}
	f.dropEmpty(n)

	// A split without gain stays only if it opens the way to one with gain, as in XOR.
	if gain == 0 && !hasGrandchildren(n) {
		n.Children = nil
	}
	return copies
}

// copiedCells is [CopiedCells], which the tests lower.
var copiedCells int64 = CopiedCells

// allows reports whether the growing goes on after so many copies below n, and refuses the tree if they are too many.
func (f *fitter) allows(n *Node, copies int64) bool {
	if copies == 0 {
		return true
	}
	if copies*int64(len(f.Features)) > copiedCells && float64(copies) > CopiesPerCase*n.Weight {
		f.refuse(ErrTooManyCopies)
	}
	return f.ctx.Err() == nil
}

// growApart grows the children on all cores. It takes a copy of the division, so that only a large node's goes on the heap.
func (f *fitter) growApart(n *Node, d division, depth int) int64 {
	var copies atomic.Int64
	f.eachBranch(&d, nil, func(g int, _ *scratch) { f.allows(n, copies.Add(f.growChild(n, &d, g, depth, nil))) })
	return copies.Load()
}

func (f *fitter) growChild(n *Node, d *division, g, depth int, shared *scratch) (copies int64) {
	_, r := shared.roomsAt(depth)
	child, cases := &n.Children[g], f.gather(d, g, r)
	child.Branch, copies = d.groups[g].branch, int64(len(d.strays.cases))
	if !f.isLeaf(child, &cases, depth+1, shared) {
		f.merge(&cases, d, g, r)
		copies += f.grow(child, &cases, depth+1, shared)
	} else if shared == nil {
		f.meter.Add(int(child.Weight))
	}
	return copies
}

func hasGrandchildren(n *Node) bool {
	return slices.ContainsFunc(n.Children, func(child Node) bool { return !child.IsLeaf() })
}

// dropEmpty removes the children whose weight counts as none.
func (f *fitter) dropEmpty(n *Node) {
	for i := len(n.Children) - 1; i >= 0; i-- {
		if !f.above(n.Children[i].Weight, 0) {
			n.Children = slices.DeleteFunc(n.Children, func(child Node) bool { return !f.above(child.Weight, 0) })
			return
		}
	}
}

// test scores the features at a node, on all cores if spread is true, and lists those that it has scored.
func (f *fitter) test(n *Node, s *sample, tests []Test, sc *scratch, spread bool) []int {
	switch {
	case f.Draw.draws():
		return f.testDrawn(n, s, tests, sc)
	case spread:
		cases := *s // so that only a large node's sample goes on the heap
		f.each(len(f.blocks)+len(f.lists), nil, func(i int, _ *scratch) {
			f.with(nil, func(sc *scratch) { f.testPart(i, n, &cases, tests, sc) })
		})
	default:
		for i := range len(f.blocks) + len(f.lists) {
			f.testPart(i, n, s, tests, sc)
		}
	}
	return f.all
}

// testPart scores block i or, past the blocks, a list.
func (f *fitter) testPart(i int, n *Node, s *sample, tests []Test, sc *scratch) {
	if k := i - len(f.blocks); k >= 0 {
		tests[f.lists[k].feature] = f.testList(k, n, s, sc)
	} else {
		f.testBlock(&f.blocks[i], n, s, tests, sc)
	}
}

// choose picks the first usable test that no later one clearly beats. Weka
// considers only those of about average gain or more, and wants a ratio above 0.
// The classroom method tries a test without gain too, if another could follow it.
func (f *fitter) choose(tests []Test, scored []int) Choice {
	var c Choice
	usable, averaged := 0, 0
	for _, j := range scored {
		if tests[j].Usable {
			usable++
			if f.Weka && !f.many[j] {
				c.Average += tests[j].Gain
				averaged++
			}
		}
	}
	switch {
	case usable == 0:
		return Choice{Stop: NoTest}
	case f.Weka && averaged == 0:
		return Choice{Stop: NoAverage}
	case f.Weka:
		c.Average /= float64(averaged)
	}
	best := 0.0
	if !f.Weka && usable > 1 {
		best = -1
	}
	c.Stop = NoGain
	for _, j := range scored {
		if t := &tests[j]; t.Usable && c.Reaches(*t) && f.above(f.Score(*t), best) {
			c.Stop, c.Feature, best = Splits, j, f.Score(*t)
		}
	}
	return c
}
