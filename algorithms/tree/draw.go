package tree

import (
	"context"
	"math/bits"
	"slices"

	"hitung/algorithms/random"
	"hitung/data"
	"hitung/data/work"
)

// A Draw limits the features that the nodes of a binary tree may test. The zero value allows all.
type Draw struct {
	// Count features are drawn at each node, and then more, one by one, until one has some gain.
	Count int
	Seed  int64

	Among []int // if not nil, every node tests these instead
}

// keyBelow gives a branch a seed of its own, so that its draws do not depend on the order of growing.
func keyBelow(key uint64, branch int) uint64 {
	key = (key + uint64(branch) + 1) * 0x9E3779B97F4A7C15
	return key ^ key>>29
}

// draws reports whether a node tests only some of the features.
func (d *Draw) draws() bool { return d.Count > 0 || d.Among != nil }

// testDrawn scores the features that are drawn for a node, and lists them in order. In a binary tree, list j is feature j.
func (f *fitter) testDrawn(n *Node, s *sample, tests []Test, sc *scratch) []int {
	test := func(j int) {
		view := *s // whose every list is that of feature j
		switch {
		case f.byRow == nil:
			view.sorted = s.list(j)
		case f.byRow[j].counted && !s.shared:
			tests[j] = f.testCounted(f.Features[j], n, s, sc)
			return
		case s.lists == 0:
			view.sorted = f.sortedBy(j, s.cases, sc)
		default:
			view.sorted = s.list(f.byRow[j].list)
		}
		view.stride = 0
		tests[j] = f.testList(j, n, &view, sc)
	}
	if f.Draw.Among != nil {
		for _, j := range f.Draw.Among {
			test(j)
		}
		return slices.Compact(slices.Sorted(slices.Values(f.Draw.Among)))
	}
	order := sized(&sc.order, len(tests))
	copy(order, f.all)
	source, gains := random.New(int64(keyBelow(s.key^uint64(f.Draw.Seed), 0))), false
	drawn := 0
	for ; drawn < len(order) && (drawn < f.Draw.Count || !gains); drawn++ {
		pick := drawn + source.Int(len(order)-drawn)
		order[drawn], order[pick] = order[pick], order[drawn]
		test(order[drawn])
		gains = gains || tests[order[drawn]].Gain > 0
	}
	slices.Sort(order[:drawn])
	return order[:drawn]
}

// A Nursery grows many binary trees on samples of one table, whose values it ranks once.
// It is safe for concurrent use.
type Nursery struct {
	fitter *fitter
	all    sample // its entries name rows, and labels that are counted have no list
	gaps   bool
}

// NewNursery prepares the table for trees with the given options, which are binary and unpruned.
func NewNursery(ctx context.Context, features []*data.Column, target *data.Column, o Options) (*Nursery, error) {
	f, all, err := indexed(ctx, &Tree{Options: o, Features: features, Target: target})
	if err != nil {
		return nil, err
	}
	kept := 0
	for k := range f.lists {
		work.Claim(4 * target.Len())
		by, list := ranking{ranks: make([]uint32, target.Len())}, all.list(k)
		for _, e := range list {
			by.ranks[all.cases[e.id()].row] = e.rank()
			if e.rank() != noRank {
				by.bits = bits.Len32(e.rank() + 1) // so that the low bits of noRank still stand last
			}
		}
		c := features[k]
		by.counted = c.Kind == data.Label && len(c.Labels)*len(target.Labels) <= countedCells && !c.HasMissing()
		if !by.counted {
			for i, e := range list {
				all.list(kept)[i] = e&^idMask | entry(all.cases[e.id()].row)
			}
			by.list, kept = kept, kept+1
		}
		f.byRow = append(f.byRow, by)
	}
	all.lists, all.sorted = kept, all.sorted[:kept*all.stride]
	return &Nursery{f, all, slices.ContainsFunc(features, (*data.Column).HasMissing)}, nil
}

// Grow grows a tree on the given rows, which have a class and may repeat. It stays on the calling goroutine.
// The tree predicts as it is, but can be walked only as [Tree.On] returns it.
func (n *Nursery) Grow(ctx context.Context, rows []int, draw Draw) (*Tree, error) {
	t := *n.fitter.Tree
	t.Draw, t.Root = draw, new(Node)
	if draw.Count == 0 {
		t.Draw.Count = len(t.Features)
	}
	ctx, refuse := context.WithCancelCause(ctx)
	defer refuse(nil)
	f := &fitter{Tree: &t, ctx: ctx, refuse: refuse, widest: 2, all: n.fitter.all}
	f.lists, f.byRow, f.xlogx = n.fitter.lists, n.fitter.byRow, n.fitter.xlogx
	n.fitter.with(nil, func(sc *scratch) {
		work.Claim(len(rows) * nodeBytes)
		var drawn sample
		if !n.gaps && draw.Among == nil && 0 < n.all.lists && n.all.lists <= listsPerSort*t.Draw.Count {
			drawn = n.listed(rows, sc)
		} else {
			drawn = n.sample(rows, sc)
		}
		f.plant(&drawn, sc)
	})
	return &t, context.Cause(ctx)
}

// nodeBytes is about what a tree takes for each of its cases, if its classes are hard to tell apart.
const nodeBytes = 100

// sample returns each distinct row as one case that weighs as many as its repeats, in the memory of sc.
func (n *Nursery) sample(rows []int, sc *scratch) sample {
	times := sized(&sc.cursors, n.fitter.Target.Len())
	clear(times)
	for _, row := range rows {
		times[row]++
	}
	s := &sc.drawn
	s.cases, s.weights = s.cases[:0], s.weights[:0]
	for _, c := range n.all.cases {
		if times[c.row] > 0 {
			s.cases, s.weights = append(s.cases, c), append(s.weights, float64(times[c.row]))
		}
	}
	return sample{cases: s.cases, weights: s.weights}
}

// On returns a tree from [Nursery.Grow] with its rows, repeats and all, as its table.
func (t *Tree) On(rows []int) *Tree {
	own := *t
	own.Features, own.Target = data.NewTable(t.Features...).Take(rows).Columns, t.Target.Take(rows)
	return &own
}
