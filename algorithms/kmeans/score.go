package kmeans

import (
	"context"
	"math"
	"slices"

	"hitung/algorithms/distance"
	"hitung/data"
	"hitung/data/compute"
	"hitung/data/work"
)

func (m *Model) measure(ctx context.Context) error {
	far, err := m.fromOwn(ctx, m.After, m.Cluster)
	m.Distance, m.Squares = make([]float64, m.K()), make([]float64, m.K())
	for row, c := range m.Cluster {
		m.Distance[c] += far[row]
		m.Squares[c] += float64(far[row] * far[row])
	}
	return err
}

// SSE returns the sum of the squared distances of the rows from their centroids.
func (m *Model) SSE() float64 { return compute.Of(compute.Sum, m.Squares) }

// Scatter returns the mean distance of a cluster's rows from its centroid.
func (m *Model) Scatter(c int) float64 { return m.Distance[c] / float64(m.Sizes[c]) }

// Separation returns the distance between two centroids.
func (m *Model) Separation(a, b int) float64 { return m.Between(m.After.At(a), m.After.At(b)) }

// Ratio returns how alike two clusters are: (Sa + Sb) / Mab, of their scatters
// and their separation. It is NaN if their centroids coincide.
func (m *Model) Ratio(a, b int) float64 {
	if apart := m.Separation(a, b); apart > 0 {
		return (m.Scatter(a) + m.Scatter(b)) / apart
	}
	return math.NaN()
}

// WorstRatio returns the largest ratio between a cluster and any other.
func (m *Model) WorstRatio(c int) float64 {
	worst := 0.0
	for other := range m.K() {
		if other != c {
			worst = max(worst, m.Ratio(c, other))
		}
	}
	return worst
}

// DaviesBouldin returns the mean of the clusters' worst ratios (Davies and
// Bouldin, 1979). Lower is better. It is NaN for one cluster.
func (m *Model) DaviesBouldin() float64 {
	if m.K() == 1 {
		return math.NaN()
	}
	var sum float64
	for c := range m.K() {
		sum += m.WorstRatio(c)
	}
	return sum / float64(m.K())
}

// A Silhouette says how well each row fits its cluster (Rousseeuw, 1987). For a
// row, A is its mean distance to the other rows of its cluster, B the least of its
// mean distances to the rows of another, and S = (B - A) / max(A, B). For a row
// that is alone in its cluster A and S are 0, and so is S where A and B both are.
type Silhouette struct{ A, B, S []float64 }

// Mean returns the silhouette coefficient of the whole clustering. Higher is better.
func (s Silhouette) Mean() float64 { return compute.Of(compute.Mean, s.S) }

const (
	partCells      = 2000
	silhouetteRows = 128 // in one task
)

// MeanDistances returns, by cluster, a row's mean distance to the rows there other than itself.
func (m *Model) MeanDistances(row int) []float64 {
	return m.meanDistances(context.Background(), row, row+1).Cells
}

// meanDistances is [Model.MeanDistances] for the rows from lo up to hi. It lays out
// a part of the table at a time, which stays in the cache while they all measure it.
func (m *Model) meanDistances(ctx context.Context, lo, hi int) distance.Points {
	means := distance.Points{Width: m.K(), Cells: make([]float64, (hi-lo)*m.K())}
	size := distance.Padded(min(len(m.Cluster), 1+partCells/m.Points.Width))
	space, blocks, sums := *m.Space, distance.NewBlocks(size, m.Points.Width), make([]float64, size)
	for first := 0; first < len(m.Cluster) && ctx.Err() == nil; first += size {
		clusters := m.Cluster[first:min(first+size, len(m.Cluster))]
		part := m.Points.Slice(first, first+len(clusters))
		blocks.Fill(part)
		for row := lo; row < hi; row++ {
			p, totals := m.Points.At(row), means.At(row-lo)
			m.Sums(sums[:distance.Padded(len(clusters))], p, blocks)
			for i, sum := range sums[:len(clusters)] {
				far := space.Root(sum)
				if space.MayBeZero(sum) {
					far = m.Finish(sum, p, part.At(i))
				}
				totals[clusters[i]] += far
			}
		}
	}
	for row := lo; row < hi; row++ {
		for c, size := range m.Sizes {
			if c == int(m.Cluster[row]) {
				size--
			}
			means.At(row - lo)[c] /= float64(max(size, 1))
		}
	}
	return means
}

// Silhouette measures every row against every other. The model has at least two clusters.
func (m *Model) Silhouette(ctx context.Context) (Silhouette, error) {
	rows := len(m.Cluster)
	s := Silhouette{make([]float64, rows), make([]float64, rows), make([]float64, rows)}
	ctx, meter := work.Begin(ctx, rows)
	return s, work.Blocks(ctx, rows, silhouetteRows, func(lo, hi int) {
		all := m.meanDistances(ctx, lo, hi)
		for row := lo; row < hi; row++ {
			means, own := all.At(row-lo), int(m.Cluster[row])
			a := means[own]
			b := slices.Min(slices.Delete(means, own, own+1))
			s.A[row], s.B[row] = a, b
			if m.Sizes[own] > 1 && max(a, b) > 0 {
				s.S[row] = data.Settle(b-a, a) / max(a, b)
			}
		}
		meter.Add(hi - lo)
	})
}

// Elbow returns the position at which a curve of SSE against ascending k lies
// farthest below the straight line between its ends, or -1 if it is nowhere below.
func Elbow(k, sse []float64) int {
	last, elbow, deepest := len(k)-1, -1, 0.0
	for i := 1; i < last; i++ {
		line := sse[0] + (sse[last]-sse[0])*(k[i]-k[0])/(k[last]-k[0])
		if depth := line - sse[i]; !data.Equal(line, sse[i]) && data.Compare(depth, deepest) > 0 {
			elbow, deepest = i, depth
		}
	}
	return elbow
}
