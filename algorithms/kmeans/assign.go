package kmeans

import (
	"context"
	"math"

	"hitung/algorithms/distance"
)

const batchRows = 128

// A batch is room for some rows that are measured together.
type batch struct {
	points  distance.Blocks
	sums    [][batchRows + 8]float64 // by cluster and then row; the extra cells keep clusters from sharing places in the cache
	touched uint64                   // keeps the reads in gather from being optimised away
}

func newBatch(centroids distance.Points) batch {
	return batch{points: distance.NewBlocks(batchRows, centroids.Width), sums: make([][batchRows + 8]float64, centroids.Len())}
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
// Most rows stay, and to know that takes only the least sum among the rivals of their own cluster.
func (l *lloyd) measure(lane *lane, rows []int32) {
	lane.gather(l.Points, rows)
	for c := range lane.sums {
		l.Sums(lane.sums[c][:distance.Padded(len(rows))], l.Before.At(c), lane.points)
	}
	var own, rival [batchRows]float64
	space, sums, cluster, due, drift := *l.Space, lane.sums, l.Cluster, l.due, l.drift
	if l.Number > 1 {
		for i, row := range rows {
			sum := &sums[cluster[row]][i]
			own[i], *sum = *sum, math.MaxFloat64
		}
		lane.least(rival[:distance.Padded(len(rows))])
	}
	var unsure [batchRows]uint8
	count := 0
	for i, row := range rows {
		margin := space.Root(rival[i]) - space.Root(space.Reach(own[i]))
		due[row] = drift[max(cluster[row], 0)] + margin
		unsure[count] = uint8(i)
		isUnsure := 0
		if margin <= 0 {
			isUnsure = 1
		}
		count += isUnsure
	}
	for _, i := range unsure[:count] {
		if c := cluster[rows[i]]; c != noCluster {
			sums[c][i] = own[i]
		}
		l.reassign(lane, int(rows[i]), int(i))
	}
}

// reassign gives to its nearest centroid a row that is at place i in the batch.
func (l *lloyd) reassign(lane *lane, row, i int) {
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

// least sets dst to the least sum of each row, four rows at a time. Sums are not
// negative, so their bits are ordered as they are, and compare without branches.
func (b *batch) least(dst []float64) {
	bits := math.Float64bits
	for i := 0; i < min(len(dst), batchRows); i += 4 {
		w, x, y, z := bits(math.MaxFloat64), bits(math.MaxFloat64), bits(math.MaxFloat64), bits(math.MaxFloat64)
		for c := range b.sums {
			s := &b.sums[c]
			w, x, y, z = min(w, bits(s[i])), min(x, bits(s[i+1])), min(y, bits(s[i+2])), min(z, bits(s[i+3]))
		}
		dst[i], dst[i+1], dst[i+2], dst[i+3] = math.Float64frombits(w), math.Float64frombits(x), math.Float64frombits(y), math.Float64frombits(z)
	}
}

// leastTwo returns the least two sums of the row at place i, and the cluster of the first. Their last
// bits, which are worth far less than [distance.Slack], give way to the number of the cluster.
func (b *batch) leastTwo(i int) (cluster int, least, next float64) {
	const clusterBits = 1<<10 - 1 // at least MaxClusters
	first, second := math.Float64bits(math.MaxFloat64), math.Float64bits(math.MaxFloat64)
	for c := range b.sums {
		key := math.Float64bits(b.sums[c][i])&^clusterBits | uint64(c)
		first, second = min(first, key), min(second, max(first, key))
	}
	return int(first & clusterBits), math.Float64frombits(first &^ clusterBits), math.Float64frombits(second &^ clusterBits)
}
