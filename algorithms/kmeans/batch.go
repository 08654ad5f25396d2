package kmeans

import (
	"math"
	"unsafe"

	"hitung/algorithms/distance"
)

const (
	batchRows = 128
	sumsRoom  = batchRows + 8 // the extra cells keep clusters from sharing places in the cache
)

// A batch measures up to batchRows rows together, against k centroids.
type batch struct {
	Data
	points  distance.Blocks
	sums    [][sumsRoom]float64 // by cluster, and then by place in the batch
	touched uint64              // keeps the reads in gather from being optimised away
}

func (d Data) newBatch(k int) *batch {
	return &batch{Data: d, points: distance.NewBlocks(min(batchRows, d.Points.Len()), d.Points.Width), sums: make([][sumsRoom]float64, k)}
}

// measure finds the sums between some rows and each centroid.
func (b *batch) measure(rows []int32, centroids distance.Points) {
	b.gather(rows)
	for c := range b.sums {
		b.Sums(b.sums[c][:distance.Padded(len(rows))], centroids.At(c), b.points)
	}
}

// each measures the rows from lo up to hi, and calls visit for each batch of them.
func (b *batch) each(lo, hi int, centroids distance.Points, visit func(rows []int32)) {
	var room [batchRows]int32
	for ; lo < hi; lo += batchRows {
		rows := room[:min(batchRows, hi-lo)]
		for i := range rows {
			rows[i] = int32(lo + i)
		}
		b.measure(rows, centroids)
		visit(rows)
	}
}

// nearest returns the centroid for the row at place i, and by how much it is surely nearer than any other.
func (b *batch) nearest(i uint8, row int, centroids distance.Points) (cluster int, margin float64) {
	cluster, least, next := b.leastTwo(i)
	if reach := b.Reach(least); next > reach {
		return cluster, b.Root(next) - b.Root(reach)
	}
	distances := make([]float64, len(b.sums))
	for c := range distances {
		distances[c] = b.Finish(b.sums[c][i], b.Points.At(row), centroids.At(c))
	}
	return Nearest(distances), 0
}

// gather puts the points of some rows in the batch.
func (b *batch) gather(rows []int32) {
	points := b.Points
	// Reading a few cells of every row first has memory fetch them all at once, and not one after another.
	width, touched := points.Width, uint64(0)
	for _, row := range rows {
		at := int(row) * width
		touched |= math.Float64bits(points.Cells[at]) | math.Float64bits(points.Cells[at+width-1])
	}
	b.touched = touched
	distance.Gather(b.points, points, rows)
}

// bits returns the sums as whole numbers. Sums are not negative, so their bits are ordered as they are, and compare without branches.
func (b *batch) bits() [][sumsRoom]uint64 {
	return unsafe.Slice((*[sumsRoom]uint64)(unsafe.Pointer(&b.sums[0])), len(b.sums))
}

// least sets the first count of dst to the bits of each row's least sum. It takes eight rows at a time.
func (b *batch) least(dst *[batchRows]uint64, count int) {
	const group = 8
	sums := b.bits()
	for i := 0; i < count && i <= batchRows-group; i += group {
		s := (*[group]uint64)(sums[0][i:])
		s0, s1, s2, s3, s4, s5, s6, s7 := s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7]
		for c := 1; c < len(sums); c++ {
			s = (*[group]uint64)(sums[c][i:])
			s0, s1, s2, s3 = min(s0, s[0]), min(s1, s[1]), min(s2, s[2]), min(s3, s[3])
			s4, s5, s6, s7 = min(s4, s[4]), min(s5, s[5]), min(s6, s[6]), min(s7, s[7])
		}
		s = (*[group]uint64)(dst[i:])
		s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7] = s0, s1, s2, s3, s4, s5, s6, s7
	}
}

// leastTwo returns the least two sums of the row at place i, and the cluster of the first. Their last
// bits, which are worth far less than [distance.Slack], give way to the number of the cluster.
// If it were inlined where the cluster is an index, the compiler would make branches of its comparisons.
//
//go:noinline
func (b *batch) leastTwo(i uint8) (cluster int, least, next float64) {
	const clusterBits = 1<<10 - 1 // at least MaxClusters
	sums, first, second := b.bits(), math.Float64bits(math.MaxFloat64), math.Float64bits(math.MaxFloat64)
	for c := range sums {
		key := sums[c][i%batchRows]&^clusterBits | uint64(c)
		first, second = min(first, key), min(second, max(first, key))
	}
	return int(first & clusterBits), math.Float64frombits(first &^ clusterBits), math.Float64frombits(second &^ clusterBits)
}
