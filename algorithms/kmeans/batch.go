package kmeans

import "hitung/algorithms/distance"

const batchRows = 512

// A batch finds the nearest centroids of up to batchRows rows together.
type batch struct {
	ranked [batchRows]distance.Ranked

	// By place, the nearest centroid, and by how much it is surely nearer than any other.
	nearest [batchRows]int32
	margin  [batchRows]float64
}

func (b *batch) measure(d Data, rows []int32, centroids distance.Ranker) {
	centroids.Rank(b.ranked[:], d.Points, rows)
	space := *d.Space
	for i, ranked := range b.ranked[:len(rows)] {
		least, next := ranked.Sums()
		b.nearest[i], b.margin[i] = ranked.Nearest(), space.Lead(space.Reach(least), next)
	}
	var distances []float64
	for i, margin := range b.margin[:len(rows)] {
		if margin > 0 {
			continue
		}
		if distances == nil {
			distances = make([]float64, centroids.Len())
		}
		d.Distances(distances, d.Points.At(int(rows[i])), centroids.Points)
		b.nearest[i], b.margin[i] = int32(Nearest(distances)), 0
	}
}
