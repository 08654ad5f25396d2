package rules

import (
	"context"
	"math/bits"
	"slices"

	"hitung/data/work"
)

// FPGrowth is the [Miner] of Han, Pei and Yin (2000). It packs the baskets into a [Tree], and grows each
// frequent set from the conditional tree of its rarest item, with no candidates.
func FPGrowth(ctx context.Context, b *Baskets, least int) (*Frequent, error) {
	tree := NewTree(b, least)
	ctx, meter := work.Begin(ctx, len(tree.Items))
	sets, found := &quota{most: MaxSets, past: ErrSets}, make([][]Set, len(tree.Items))
	err := work.Each(ctx, len(tree.Items), func(rank int) error {
		defer meter.Add(1)
		g := growth{least: least, quota: sets}
		err := g.from(ctx, tree, rank, nil)
		found[rank] = g.found
		return err
	})
	if err != nil {
		return nil, err
	}
	all, f := slices.Concat(found...), &Frequent{}
	slices.SortFunc(all, Compare)
	for size := 1; len(all) > 0; size++ {
		n, _ := slices.BinarySearchFunc(all, size+1, func(s Set, size int) int { return len(s.Items) - size })
		f.add(all[:n])
		all = all[n:]
	}
	return f, nil
}

// A growth gathers the frequent sets that end in one item.
type growth struct {
	least int
	quota *quota
	found []Set
	walk  walk
}

// from adds the item of a rank to a suffix, and then each frequent set of its conditional tree.
func (g *growth) from(ctx context.Context, t *Tree, rank int, suffix []int32) error {
	set := append(slices.Clip(suffix), t.Items[rank])
	slices.Sort(set)
	g.found = append(g.found, Set{set, t.Counts[rank]})
	if len(set) >= bits.Len(MaxSets) { // its subsets alone are too many
		return ErrSets
	}
	if err := g.quota.take(1); err != nil || rank == 0 {
		return err
	}
	conditional := g.walk.conditional(t, rank, g.least)
	for rank := range conditional.Items {
		if err := g.from(ctx, conditional, rank, set); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// A Tree is an FP-tree: baskets as paths from a root, which share the nodes that they start with.
type Tree struct {
	// Items are the frequent items by rank, and Counts how many baskets hold each. The commonest is first, and of
	// equals the lowest. A conditional tree keeps the order of the tree that it is taken from.
	Items  []int32
	Counts []int

	// Nodes has the root first, and then the nodes of each item in turn, so that a parent comes before its children.
	Nodes  []Node
	starts []int32 // of each item's nodes
}

// A Node is an item on a path, with the number of baskets that pass it.
type Node struct{ Parent, Rank, Count int32 }

// NewTree makes the tree of the items that at least least baskets hold.
func NewTree(b *Baskets, least int) *Tree {
	singles := b.singles(least)
	slices.SortStableFunc(singles, func(x, y Set) int { return y.Count - x.Count })
	t, size := &Tree{}, 0
	for _, s := range singles {
		t.Items, t.Counts, size = append(t.Items, s.Items[0]), append(t.Counts, s.Count), size+s.Count
	}
	t.grow(slices.Repeat([]int32{1}, b.Len()), size, func(rank int32) []int32 { return b.Holders(t.Items[rank]) })
	return t
}

// grow makes the nodes of weighted paths, which have size items in all. It goes item by item, and moves each path
// that has the item one node down. So the child that a path wants, if it exists, is the latest of its parent's.
func (t *Tree) grow(weights []int32, size int, pathsWith func(rank int32) []int32) {
	const nodeBytes = 12
	work.Claim(size * nodeBytes)
	t.Nodes, t.starts = append(make([]Node, 0, 1+size), Node{Rank: -1}), append(make([]int32, 0, 1+len(t.Items)), 1)
	at, latest := make([]int32, len(weights)), work.Make[int32](1+size)
	for rank := range int32(len(t.Items)) {
		for _, path := range pathsWith(rank) {
			parent := at[path]
			if latest[parent] < t.starts[rank] {
				latest[parent] = int32(len(t.Nodes))
				t.Nodes = append(t.Nodes, Node{Parent: parent, Rank: rank})
			}
			at[path] = latest[parent]
			t.Nodes[at[path]].Count += weights[path]
		}
		t.starts = append(t.starts, int32(len(t.Nodes)))
	}
}

// Of returns the nodes of the item of a rank. The paths above them are its conditional pattern base.
func (t *Tree) Of(rank int) []Node { return t.Nodes[t.starts[rank]:t.starts[rank+1]] }

// Above returns the nodes between the root and a node, from the top.
func (t *Tree) Above(n Node) (path []Node) {
	for ; n.Parent != 0; n = t.Nodes[n.Parent] {
		path = append(path, t.Nodes[n.Parent])
	}
	slices.Reverse(path)
	return path
}

// Conditional returns the tree of an item's conditional pattern base, with the items that are frequent in it.
func (t *Tree) Conditional(rank, least int) *Tree { return new(walk).conditional(t, rank, least) }

// A walk is the items met on the paths above some nodes, each with its path. It is kept to be used again.
type walk struct{ ranks, paths []int32 }

func (w *walk) conditional(t *Tree, rank, least int) *Tree {
	ends := t.Of(rank)
	counts, weights := make([]int32, rank), make([]int32, len(ends))
	ranks, paths := w.ranks[:0], w.paths[:0]
	for path, end := range ends {
		weights[path] = end.Count
		for at := end.Parent; at != 0; {
			n := t.Nodes[at]
			counts[n.Rank] += end.Count
			ranks, paths, at = append(ranks, n.Rank), append(paths, int32(path)), n.Parent
		}
	}
	w.ranks, w.paths = ranks, paths

	c, newRank := &Tree{}, counts
	for old, count := range counts {
		newRank[old] = -1
		if int(count) >= least {
			newRank[old] = int32(len(c.Items))
			c.Items, c.Counts = append(c.Items, t.Items[old]), append(c.Counts, int(count))
		}
	}
	if c.Items == nil {
		return c
	}
	size := 0
	for i, old := range ranks {
		if newRank[old] >= 0 {
			ranks[size], paths[size] = newRank[old], paths[i]
			size++
		}
	}
	c.grow(weights, size, grouped(len(c.Items), ranks[:size], paths[:size]).at)
	return c
}
