package rules

import (
	"context"
	"slices"

	"hitung/data/work"
)

// FPGrowth is the [Miner] of Han, Pei and Yin (2000). It packs the baskets into a [Tree], and grows each
// frequent set from the conditional tree of its rarest item, with no candidates.
func FPGrowth(ctx context.Context, b *Baskets, least int) (*Frequent, error) {
	tree := NewTree(b, least)
	ctx, meter := work.Begin(ctx, len(tree.Items))
	sets, found := &quota{most: MaxSets, past: ErrSets}, make([][]Set, len(tree.Items))
	var rooms pool[room]
	err := work.Each(ctx, len(tree.Items), func(rank int) error {
		defer meter.Add(1)
		g := growth{least: least, quota: sets, room: rooms.get()}
		defer rooms.put(g.room)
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

// Quicker is the [Miner] that is [FPGrowth], unless the baskets are many and full. Those share few
// paths, so that every conditional tree is large, while Apriori's bits cost the same as ever.
func Quicker(ctx context.Context, b *Baskets, least int) (*Frequent, error) {
	const manyHeld, fullShare = 50_000, 0.1
	singles := b.singles(least)
	if held := timesHeld(singles); held > manyHeld && float64(held) > fullShare*float64(len(singles))*float64(b.Len()) {
		return Apriori(ctx, b, least)
	}
	return FPGrowth(ctx, b, least)
}

// maxSize is the largest set whose subsets are within [MaxSets].
const maxSize = 16

// A growth gathers the frequent sets that end in one item.
type growth struct {
	least int
	quota *quota
	found []Set
	room  *room
}

// from adds the item of a rank to a suffix, and then each frequent set of its conditional tree.
func (g *growth) from(ctx context.Context, t *Tree, rank int, suffix []int32) error {
	set := append(slices.Clip(suffix), t.Items[rank])
	slices.Sort(set)
	g.found = append(g.found, Set{set, t.Counts[rank]})
	if len(set) > maxSize {
		return ErrSets
	}
	if err := g.quota.take(1); err != nil || rank == 0 {
		return err
	}
	conditional := &g.room.trees[len(set)]
	g.room.condition(conditional, t, rank, g.least)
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
	r := room{weights: slices.Repeat([]int32{1}, b.Len())}
	r.grow(t, size, func(rank int32) []int32 { return b.Holders(t.Items[rank]) })
	return t
}

// grow gives a tree the nodes of the room's weighted paths, which have size items in all. It goes item by item, and moves
// each path that has the item one node down. So the child that a path wants, if it exists, is the latest of its parent's.
func (r *room) grow(t *Tree, size int, pathsWith func(rank int32) []int32) {
	const nodeBytes = 12
	work.Claim(max(0, size-cap(t.Nodes)) * nodeBytes)
	r.at, r.latest = zeros(r.at, len(r.weights)), zeros(r.latest, 1+size)
	nodes, at, latest := append(slices.Grow(t.Nodes[:0], 1+size), Node{Rank: -1}), r.at, r.latest
	t.starts = append(t.starts[:0], 1)
	for rank := range int32(len(t.Items)) {
		first := t.starts[rank]
		for _, path := range pathsWith(rank) {
			parent := at[path]
			if latest[parent] < first {
				latest[parent] = int32(len(nodes))
				nodes = append(nodes, Node{Parent: parent, Rank: rank})
			}
			at[path] = latest[parent]
			nodes[at[path]].Count += r.weights[path]
		}
		t.starts = append(t.starts, int32(len(nodes)))
	}
	t.Nodes = nodes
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
func (t *Tree) Conditional(rank, least int) *Tree {
	conditional := new(Tree)
	new(room).condition(conditional, t, rank, least)
	return conditional
}

// A room is what trees are built in, one after another.
type room struct {
	trees [maxSize + 1]Tree // by the size of the set that each is conditional on

	weights, at  []int32 // of each path
	latest       []int32 // each node's last child
	counts       []int32 // by rank
	ranks, paths []int32 // the items met on the paths, each with its path
	pathsWith    lists
}

// condition makes c the conditional tree of an item of t.
func (r *room) condition(c, t *Tree, rank, least int) {
	ends := t.Of(rank)
	r.counts, r.weights = zeros(r.counts, rank), zeros(r.weights, len(ends))
	counts, ranks, paths := r.counts, r.ranks[:0], r.paths[:0]
	for path, end := range ends {
		r.weights[path] = end.Count
		for at := end.Parent; at != 0; {
			n := t.Nodes[at]
			counts[n.Rank] += end.Count
			ranks, paths, at = append(ranks, n.Rank), append(paths, int32(path)), n.Parent
		}
	}
	r.ranks, r.paths = ranks, paths

	c.Items, c.Counts, c.Nodes = c.Items[:0], c.Counts[:0], c.Nodes[:0]
	newRank := counts
	for old, count := range counts {
		newRank[old] = -1
		if int(count) >= least {
			newRank[old] = int32(len(c.Items))
			c.Items, c.Counts = append(c.Items, t.Items[old]), append(c.Counts, int(count))
		}
	}
	if len(c.Items) == 0 {
		return
	}
	size := 0
	for i, old := range ranks {
		ranks[size], paths[size] = newRank[old], paths[i]
		if ranks[size] >= 0 {
			size++
		}
	}
	r.pathsWith = r.pathsWith.regrouped(len(c.Items), ranks[:size], paths[:size])
	r.grow(c, size, r.pathsWith.at)
}
