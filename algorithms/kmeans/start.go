package kmeans

import (
	"context"
	"slices"

	"hitung/algorithms/distance"
	"hitung/algorithms/random"
	"hitung/data"
	"hitung/data/work"
)

// Distinct counts the rows that differ from all before them, up to limit.
func (d Data) Distinct(ctx context.Context, limit int) (int, error) {
	limit = min(limit, d.Points.Len())
	seen, blocks := distance.Points{Width: d.Points.Width}, distance.NewBlocks(limit, d.Points.Width)
	sums := make([]float64, distance.Padded(limit))
	for row := 0; row < d.Points.Len() && seen.Len() < limit && ctx.Err() == nil; row++ {
		p := d.Points.At(row)
		d.Sums(sums[:distance.Padded(seen.Len())], p, blocks)
		isNew := true
		for i, sum := range sums[:seen.Len()] {
			if d.MayBeZero(sum) && d.Finish(sum, p, seen.At(i)) == 0 {
				isNew = false
			}
		}
		if isNew {
			blocks.Set(seen.Len(), p)
			seen.Cells = append(seen.Cells, p...)
		}
	}
	return seen.Len(), ctx.Err()
}

// Draw chooses k starting rows by k-means++ (Arthur and Vassilvitskii, 2007): the
// first at random, and each next with a chance in proportion to its squared
// distance from the nearest so far. The data has at least k distinct rows. The
// rows are returned in the table's order.
func (d Data) Draw(ctx context.Context, k int, source *random.Source) ([]int, error) {
	weights := make([]float64, d.Points.Len())
	rows := []int{source.Int(len(weights))}
	for len(rows) < k {
		latest := d.Points.Slice(rows[len(rows)-1], rows[len(rows)-1]+1)
		err := work.Blocks(ctx, len(weights), blockRows(latest), func(lo, hi int) {
			for row := lo; row < hi; row++ {
				if far := d.Between(latest.Cells, d.Points.At(row)); len(rows) == 1 || far*far < weights[row] {
					weights[row] = far * far
				}
			}
		})
		if err != nil {
			return nil, err
		}
		var sum float64
		for _, w := range weights {
			sum += w
		}
		drawn, left := 0, source.Float()*sum
		for row := 0; row < len(weights) && left >= 0; row++ {
			if weights[row] > 0 {
				drawn, left = row, left-weights[row]
			}
		}
		rows = append(rows, drawn)
	}
	slices.Sort(rows)
	return rows, nil
}

// One draw often ends in a poor clustering, so a table of up to RetriedRows rows gets several.
const (
	RetriedRows = 10_000
	retries     = 10
)

// Draws returns how many starts are usually tried.
func (d Data) Draws() int {
	if d.Points.Len() > RetriedRows {
		return 1
	}
	return retries
}

// Search fits k clusters from each of some seeded draws. It returns the first
// model with the least SSE, and the rows that it started from.
func (d Data) Search(ctx context.Context, k, draws int, seed int64, limit int) (best *Model, start []int, err error) {
	source := random.New(seed)
	for range draws {
		rows, err := d.Draw(ctx, k, source)
		if err != nil {
			return nil, nil, err
		}
		m, err := d.Fit(ctx, d.Points.Take(rows), limit)
		if err != nil {
			return nil, nil, err
		}
		if best == nil || data.Compare(m.SSE(), best.SSE()) < 0 {
			best, start = m, rows
		}
	}
	return best, start, nil
}
