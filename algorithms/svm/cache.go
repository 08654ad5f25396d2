package svm

import (
	"container/list"

	"hitung/algorithms/distance"
	"hitung/data/work"
)

// cacheCells bounds the kernel values that one machine keeps while it is trained: 64 MB.
const cacheCells = 8 << 20

// A cache keeps the rows of a kernel matrix that were used last.
type cache struct {
	gram   *gram
	points []Point
	slots  int
	rows   [][]float64     // by point; nil if not kept
	places []*list.Element // by point
	used   list.List       // of points, the latest first
	spare  []float64       // room for further rows
	inners []float64       // stays near the processor, so that a row, which lies far off, is written only once
}

func newCache(g *gram, points []Point, cells int) *cache {
	n := len(points)
	return &cache{gram: g, points: points, slots: max(2, cells/n), rows: make([][]float64, n), places: make([]*list.Element, n),
		inners: g.NewRow()}
}

// row returns K(point i, each point). It stays valid through one further call.
func (c *cache) row(i int) []float64 {
	if c.rows[i] != nil {
		c.used.MoveToFront(c.places[i])
		return c.rows[i]
	}
	if c.used.Len() < c.slots {
		c.rows[i] = c.newRow()
	} else {
		oldest := c.used.Remove(c.used.Back()).(int)
		c.rows[i], c.rows[oldest] = c.rows[oldest], nil
	}
	c.places[i] = c.used.PushFront(i)
	c.gram.inners(c.points[i], c.inners)
	c.gram.outer(c.rows[i], c.inners)
	return c.rows[i]
}

// newRow takes memory in doubling pieces, as the system maps a large one far faster than many small ones.
func (c *cache) newRow() []float64 {
	n, size := len(c.points), distance.Padded(len(c.points))
	if len(c.spare) == 0 {
		kept := c.used.Len()
		c.spare = work.Make[float64](size * min(1+kept, min(c.slots, n)-kept))
	}
	row := c.spare[:n:size]
	c.spare = c.spare[size:]
	return row
}

// retire makes a row that is kept the next to give way.
func (c *cache) retire(i int) { c.used.MoveToBack(c.places[i]) }
