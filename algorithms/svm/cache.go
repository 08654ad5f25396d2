package svm

import "container/list"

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
}

func newCache(g *gram, points []Point, cells int) *cache {
	n := len(points)
	return &cache{gram: g, points: points, slots: max(2, cells/n), rows: make([][]float64, n), places: make([]*list.Element, n)}
}

// row returns K(point i, each point). It stays valid through one further call.
func (c *cache) row(i int) []float64 {
	if c.rows[i] != nil {
		c.used.MoveToFront(c.places[i])
		return c.rows[i]
	}
	if c.used.Len() < c.slots {
		c.rows[i] = c.gram.NewRow()
	} else {
		oldest := c.used.Remove(c.used.Back()).(int)
		c.rows[i], c.rows[oldest] = c.rows[oldest], nil
	}
	c.places[i] = c.used.PushFront(i)
	c.gram.row(c.points[i], c.rows[i])
	return c.rows[i]
}
