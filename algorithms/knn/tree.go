package knn

import (
	"context"
	"math"
	"slices"

	"hitung/algorithms/distance"
	"hitung/data/work"
)

// A tree is a k-d tree over the training rows (Friedman, Bentley and Finkel,
// 1977). Labels are cut by their codes like numbers: a point whose label is on
// one side of a cut differs by 1 from all on the other.
type tree struct {
	*Model
	rows   []int           // the voters, in the order of the leaves
	blocks distance.Blocks // their points
	nodes  []node          // the root first, and each left child after its parent
}

// A node is a leaf of the points from lo up to hi, or a cut.
type node struct {
	lo, hi       int
	right        int // the position of the right child, or 0 in a leaf
	slot         int
	below, above float64 // at slot, the largest value on the left and the least on the right
}

const (
	leafRows   = 96
	sampleRows = 48 // how many of a node's rows choose its cut
	maxDepth   = 64
	fewPoints  = 32 // for fewer points than this, one pass each costs less than growing a tree
)

// plant grows a tree in which to search for the count nearest rows of some points.
func (m *Model) plant(ctx context.Context, count, points int) (*tree, error) {
	t := &tree{Model: m, rows: slices.Clone(m.Voters), blocks: distance.NewBlocks(len(m.Voters), m.Points.Width)}
	levels := maxDepth
	if points < fewPoints {
		levels = 0
	}
	t.grow(ctx, 0, len(t.rows), levels, count, make([]float64, max(m.Points.Width, sampleRows+1)))
	return t, work.Blocks(ctx, len(t.rows), 64*distance.Block, func(lo, hi int) {
		t.blocks.From(lo).Gather(m.Points, t.rows[lo:hi])
	})
}

// ordered gives a missing label a code that can be ordered, and that no point searched for has.
func ordered(x float64) float64 {
	if math.IsNaN(x) {
		return -1
	}
	return x
}

func (t *tree) cell(row, slot int) float64 { return ordered(t.Points.Cells[row*t.Points.Width+slot]) }

func (t *tree) grow(ctx context.Context, lo, hi, levels, count int, scratch []float64) {
	at, rows := len(t.nodes), t.rows[lo:hi]
	t.nodes = append(t.nodes, node{lo: lo, hi: hi})
	if len(rows) <= leafRows || levels == 0 || ctx.Err() != nil {
		return
	}
	slot, cut, ok := t.choose(rows, scratch)
	if !ok {
		// Of rows that are all the same, only the earliest can be neighbours.
		slices.Sort(rows)
		t.nodes[at].hi = min(hi, lo+count)
		return
	}
	left := t.partition(rows, slot, cut)
	n := node{slot: slot, below: math.Inf(-1), above: cut}
	for _, row := range rows[:left] {
		if x := t.cell(row, slot); x > n.below {
			n.below = x
		}
	}
	t.grow(ctx, lo, lo+left, levels-1, count, scratch)
	n.right = len(t.nodes)
	t.grow(ctx, lo+left, hi, levels-1, count, scratch)
	t.nodes[at] = n
}

// partition puts first the rows that are below the cut, and counts them. It swaps
// every row, since the processor would guess a branch wrongly half of the time.
func (t *tree) partition(rows []int, slot int, cut float64) (left int) {
	for i, row := range rows {
		rows[i], rows[left] = rows[left], row
		isBelow := 0
		if t.cell(row, slot) < cut {
			isBelow = 1
		}
		left += isBelow
	}
	return left
}

// choose returns the slot in which a sample of the rows differs most, and a
// value near their median that has rows below it. It fails if all rows are the same.
func (t *tree) choose(rows []int, scratch []float64) (slot int, cut float64, ok bool) {
	step, spread := (len(rows)+sampleRows-1)/sampleRows, scratch[:t.Points.Width]
	clear(spread)
	for i := step; i < len(rows); i += step {
		before := t.Points.At(rows[i-step])
		for j, x := range t.Points.At(rows[i]) {
			spread[j] += t.Term(j, ordered(x)-ordered(before[j]))
		}
	}
	widest := slices.Max(spread)
	if widest == 0 {
		first := t.Points.At(rows[0])
		for _, row := range rows {
			for j, x := range t.Points.At(row) {
				if ordered(x) != ordered(first[j]) {
					return j, max(ordered(x), ordered(first[j])), true
				}
			}
		}
		return 0, 0, false
	}
	slot, values := slices.Index(spread, widest), scratch[:0]
	for i := 0; i < len(rows); i += step {
		values = append(values, t.cell(rows[i], slot))
	}
	slices.Sort(values)
	middle := len(values) / 2
	for values[middle] == values[0] {
		middle++
	}
	return slot, values[middle], true
}

// home returns the position of the leaf in which p falls.
func (t *tree) home(p []float64) int {
	at := 0
	for n := &t.nodes[0]; n.right != 0; n = &t.nodes[at] {
		at++ // the left child
		if p[n.slot] >= n.above {
			at = n.right
		}
	}
	return at
}
