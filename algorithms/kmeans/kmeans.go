// Package kmeans clusters points by Lloyd's method, and scores the clusters.
//
// Each iteration gives every row to its nearest centroid and then moves each
// centroid to the mean of its rows, until no row changes cluster. Distances are
// compared as on paper, with [data.Equal], and the first centroid wins a tie. A
// cluster that is left without rows takes the row farthest from its centroid.
// Rows and clusters count from 0.
package kmeans

import (
	"context"
	"slices"

	"hitung/algorithms/distance"
	"hitung/data"
	"hitung/data/work"
)

// MaxClusters is the largest k. It is within [distance.MaxRanked].
const MaxClusters = 1000

// Data is the points to cluster, in a space without labels.
type Data struct {
	*distance.Space
	Points distance.Points
}

// An Iteration is one pass of the method.
type Iteration struct {
	Number        int             // from 1
	Before, After distance.Points // the centroids measured from, and the new ones
	Cluster       []int32         // by row; the next iteration overwrites it
	Sizes         []int           // by cluster
	Moved         int             // how many rows have a nearest centroid that was not their cluster's
	Refills       []Refill
}

// A Refill is a row that was taken from its nearest cluster for an empty one.
type Refill struct{ Row, From, To int }

// A Model is the outcome of the method. Its Iteration is the last.
type Model struct {
	Data
	Iteration
	Start    distance.Points
	Refilled int // how often a cluster was left empty

	// By cluster, the sums of its rows' distances to its centroid, and of their squares.
	Distance, Squares []float64
}

// Fit runs at most limit iterations from the given centroids.
func (d Data) Fit(ctx context.Context, start distance.Points, limit int) (*Model, error) {
	m := &Model{Data: d, Start: start}
	err := d.iterate(ctx, start, limit, func(it Iteration) {
		m.Iteration = it
		m.Refilled += len(it.Refills)
	})
	if err != nil {
		return nil, err
	}
	return m, m.measure(ctx)
}

// Replay runs the model's first iterations again, and calls visit after each.
func (m *Model) Replay(ctx context.Context, iterations int, visit func(Iteration)) error {
	return m.iterate(ctx, m.Start, iterations, visit)
}

// K returns the number of clusters.
func (m *Model) K() int { return m.Start.Len() }

// Nearest returns the first of the least of some distances.
func Nearest(distances []float64) int {
	least := slices.Min(distances)
	return slices.IndexFunc(distances, func(d float64) bool { return data.Equal(d, least) })
}

// Assign returns the nearest centroid of each point.
func (d Data) Assign(ctx context.Context, centroids distance.Points) ([]int32, error) {
	cluster, ranker := make([]int32, d.Points.Len()), d.Ranker(centroids)
	return cluster, work.Blocks(ctx, len(cluster), blockRows(centroids), func(lo, hi int) {
		var b batch
		for ; lo < hi; lo += batchRows {
			rows := cluster[lo:min(lo+batchRows, hi)] // each holds its own number, until it has its cluster
			for i := range rows {
				rows[i] = int32(lo + i)
			}
			b.measure(d, rows, ranker)
			copy(rows, b.nearest[:])
		}
	})
}

// blockRows is how many rows make one task, which depends on the data alone.
func blockRows(centroids distance.Points) int {
	return min(8192, batchRows+(1<<24)/len(centroids.Cells))
}

// fromOwn returns each row's distance from the centroid of its cluster.
func (d Data) fromOwn(ctx context.Context, centroids distance.Points, cluster []int32) ([]float64, error) {
	far := work.Make[float64](len(cluster))
	return far, work.Blocks(ctx, len(far), blockRows(centroids), func(lo, hi int) {
		for row := lo; row < hi; row++ {
			far[row] = d.Between(d.Points.At(row), centroids.At(int(cluster[row])))
		}
	})
}
