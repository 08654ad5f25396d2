package kmeans

import (
	"context"
	"math"
	"unsafe"

	"hitung/algorithms/distance"
)

const (
	batchRows = 128
	sumsRoom  = batchRows + 8 // the extra cells keep clusters from sharing places in the cache
)

// A batch is room for some rows that are measured together.
type batch struct {
	points  distance.Blocks
	sums    [][sumsRoom]float64 // by cluster and then row
	touched uint64              // keeps the reads in gather from being optimised away
}

func newBatch(centroids distance.Points) batch {
	return batch{points: distance.NewBlocks(batchRows, centroids.Width), sums: make([][sumsRoom]float64, centroids.Len())}
}

// assign gives each row of a lane to its nearest centroid.
func (l *lloyd) assign(ctx context.Context, lane *lane) error {
	reached := make([]float64, 1, 1+len(l.drift)) // by cluster, after one for noCluster
	for _, drift := range l.drift {
		reached = append(reached, drift*(1+distance.Slack))
	}
	var rows [batchRows]int32
	lane.moved = 0
	for next := lane.lo; next < lane.hi && ctx.Err() == nil; {
		var count int
		count, next = listDue(&rows, next, l.due[:lane.hi], l.Cluster, reached)
		l.measure(lane, rows[:count])
	}
	return ctx.Err()
}

// listDue lists the rows that are due, from the given one on, until the list is
// full. It has no branch on the rows, which the processor would guess wrongly.
func listDue(rows *[batchRows]int32, row int, due []float64, cluster []int32, reached []float64) (count, next int) {
	for cluster = cluster[:len(due)]; row < len(due) && count < batchRows; row++ {
		rows[count] = int32(row)
		isDue := 0
		if due[row] <= reached[cluster[row]+1] {
			isDue = 1
		}
		count += isDue
	}
	return count, row
}

// measure finds the nearest centroid of a batch of rows, and when each is due again.
func (l *lloyd) measure(lane *lane, rows []int32) {
	lane.gather(l.Points, rows)
	for c := range lane.sums {
		l.Sums(lane.sums[c][:distance.Padded(len(rows))], l.Before.At(c), lane.points)
	}
	var margins [batchRows]float64
	if l.Number > 1 {
		l.margins(&margins, lane, rows)
	}
	for i, row := range rows {
		if margin := margins[i]; margin > 0 {
			l.due[row] = l.drift[l.Cluster[row]] + margin
		} else {
			l.reassign(lane, int(row), uint8(i))
		}
	}
}

// margins finds by how much each row is surely nearer to its own centroid than to any
// other. Most rows stay, and to know that takes less than to rank the centroids.
func (l *lloyd) margins(margins *[batchRows]float64, lane *lane, rows []int32) {
	var own [batchRows]*float64
	var rival [batchRows]uint64
	sums, cluster, space := lane.sums, l.Cluster, *l.Space
	rows = rows[:min(len(rows), batchRows)]
	for i, row := range rows {
		own[i] = &sums[cluster[row]][i]
		margins[i], *own[i] = *own[i], math.MaxFloat64
	}
	lane.least(&rival, len(rows))
	for i := range rows {
		*own[i] = margins[i]
		margins[i] = space.Root(math.Float64frombits(rival[i])) - space.Root(space.Reach(margins[i]))
	}
}

// reassign gives to its nearest centroid a row that is at place i in the batch.
func (l *lloyd) reassign(lane *lane, row int, i uint8) {
	c, least, next := lane.leastTwo(i)
	margin := 0.0
	if reach := l.Reach(least); next > reach {
		margin = l.Root(next) - l.Root(reach)
	} else {
		distances := make([]float64, len(lane.sums))
		for other := range distances {
			distances[other] = l.Finish(lane.sums[other][i], l.Points.At(row), l.Before.At(other))
		}
		c = Nearest(distances)
	}
	l.due[row] = l.drift[c] + margin
	if l.Cluster[row] != int32(c) {
		lane.move(l.Points.At(row), int(l.Cluster[row]), c)
		l.Cluster[row] = int32(c)
	}
}

// gather puts the points of some rows in the batch.
func (b *batch) gather(points distance.Points, rows []int32) {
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
