package kmeans

import (
	"context"
	"math"
	"slices"

	"hitung/algorithms/distance"
	"hitung/data"
	"hitung/data/work"
)

// A lloyd is the state of the method between iterations.
//
// Most rows need no measuring. A row whose second nearest centroid is farther
// than its own by some margin stays until the two have moved that much between
// them. So each cluster adds up its own moves and the largest of the others' as
// its drift, and each row notes the drift at which it is due to be measured again
// (the idea of Hamerly and Drake's heap algorithm, 2015).
type lloyd struct {
	Data
	Iteration
	drift []float64 // by cluster
	due   []float64 // by row
	lanes []*lane
}

// A lane is a run of rows that one task looks after. The lanes depend on the
// data alone, so sums are added in the same order on any number of cores.
type lane struct {
	lo, hi int
	sizes  []int   // by cluster, the count of its rows in the lane
	totals []total // by cluster and then column, the sum of those rows
	moved  int

	batch   distance.Blocks // room for a batch of rows
	touched uint64          // keeps the reads in gather from being optimised away
}

const (
	maxLanes  = 32
	batchRows = 64
	noCluster = -1
)

func (d Data) iterate(ctx context.Context, start distance.Points, limit int, visit func(Iteration)) error {
	rows, k := d.Points.Len(), start.Len()
	l := &lloyd{Data: d, drift: make([]float64, k), due: work.Make[float64](rows)}
	l.After, l.Cluster = start, slices.Repeat([]int32{noCluster}, rows)
	for lo, size := 0, max(4096, 8*k, rows/maxLanes+1); lo < rows; lo += size {
		l.lanes = append(l.lanes, &lane{lo: lo, hi: min(lo+size, rows), sizes: make([]int, k), totals: make([]total, len(start.Cells)),
			batch: distance.NewBlocks(batchRows, start.Width)})
	}
	ctx, meter := work.Begin(ctx, limit)
	for l.Number < limit && (l.Number == 0 || l.Moved > 0) {
		l.Iteration = Iteration{Number: l.Number + 1, Before: l.After, Cluster: l.Cluster, Sizes: make([]int, k)}
		if err := work.Each(ctx, len(l.lanes), func(i int) error { return l.assign(ctx, l.lanes[i]) }); err != nil {
			return err
		}
		for _, lane := range l.lanes {
			l.Moved += lane.moved
			for c, size := range lane.sizes {
				l.Sizes[c] += size
			}
		}
		if err := l.refill(ctx); err != nil {
			return err
		}
		l.centre()
		visit(l.Iteration)
		meter.Add(1)
	}
	return nil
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
	var sums [batchRows]float64
	var nearest [batchRows]leastTwo
	for i := range nearest {
		nearest[i] = leastTwo{math.Float64bits(math.MaxFloat64), math.Float64bits(math.MaxFloat64)}
	}
	for c := range l.drift {
		l.Sums(sums[:distance.Padded(len(rows))], l.Before.At(c), lane.batch)
		for i, sum := range sums[:len(rows)] {
			nearest[i].offer(sum, c)
		}
	}
	for i, row := range rows {
		c, least, next := nearest[i].result()
		margin := 0.0
		if reach := l.Reach(least); next > reach {
			margin = l.Root(next) - l.Root(reach)
		} else {
			distances := make([]float64, len(l.drift))
			l.Distances(distances, l.Points.At(int(row)), l.Before)
			c = Nearest(distances)
		}
		l.due[row] = l.drift[c] + margin
		if l.Cluster[row] != int32(c) {
			lane.move(l.Points.At(int(row)), int(l.Cluster[row]), c)
			l.Cluster[row] = int32(c)
		}
	}
}

// gather returns the points of some ascending rows, side by side.
func (lane *lane) gather(points distance.Points, rows []int32) {
	// Reading a few cells of every row first has memory fetch them all at once, and not one after another.
	width, touched := points.Width, uint64(0)
	for _, row := range rows {
		at := int(row) * width
		touched |= math.Float64bits(points.Cells[at]) | math.Float64bits(points.Cells[at+width-1])
	}
	lane.touched = touched
	for i, row := range rows {
		lane.batch.Set(i, points.At(int(row)))
	}
}

// A leastTwo keeps the least two of a row's sums. Sums are not negative, so their
// bits are ordered as they are, and compare without branches. The last bits, which
// are worth far less than [distance.Slack], give way to the number of the cluster.
type leastTwo struct{ first, second uint64 }

const clusterBits = 1<<10 - 1 // at least MaxClusters

func (t *leastTwo) offer(sum float64, cluster int) {
	key := math.Float64bits(sum)&^clusterBits | uint64(cluster)
	t.first, t.second = min(t.first, key), min(t.second, max(t.first, key))
}

func (t *leastTwo) result() (cluster int, least, next float64) {
	return int(t.first & clusterBits), math.Float64frombits(t.first &^ clusterBits), math.Float64frombits(t.second &^ clusterBits)
}

// move takes the point p from one cluster's totals to another's.
func (lane *lane) move(p []float64, from, to int) {
	lane.moved++
	lane.sizes[to]++
	for j, totals := 0, lane.totals[to*len(p):][:len(p)]; j < len(p); j++ {
		totals[j].add(p[j])
	}
	if from != noCluster {
		lane.sizes[from]--
		for j, totals := 0, lane.totals[from*len(p):][:len(p)]; j < len(p); j++ {
			totals[j].add(-p[j])
		}
	}
}

// refill gives each empty cluster the row that is farthest from its centroid,
// among those that are not alone in their cluster. The first row wins a tie.
func (l *lloyd) refill(ctx context.Context) error {
	if !slices.Contains(l.Sizes, 0) {
		return nil
	}
	far, err := l.fromOwn(ctx, l.Before, l.Cluster)
	for empty := slices.Index(l.Sizes, 0); empty >= 0 && err == nil; empty, err = slices.Index(l.Sizes, 0), ctx.Err() {
		farthest := -1
		for row, c := range l.Cluster {
			if l.Sizes[c] > 1 && (farthest < 0 || data.Compare(far[row], far[farthest]) > 0) {
				farthest = row
			}
		}
		from := int(l.Cluster[farthest])
		l.lanes[farthest/l.lanes[0].hi].move(l.Points.At(farthest), from, empty)
		l.Cluster[farthest], l.due[farthest] = int32(empty), 0
		l.Sizes[from], l.Sizes[empty] = l.Sizes[from]-1, 1
		l.Refills = append(l.Refills, Refill{farthest, from, empty})
	}
	return err
}

// centre moves each centroid to the mean of its rows, and adds to the drifts.
func (l *lloyd) centre() {
	width := l.Points.Width
	l.After = distance.Points{Width: width, Cells: make([]float64, len(l.Before.Cells))}
	for i := range l.After.Cells {
		var t total
		for _, lane := range l.lanes {
			t.add(lane.totals[i].sum)
			t.lost += lane.totals[i].lost
		}
		// Values cancel only on an axis that has both signs, and then to the noise of the smaller side.
		a := &l.Axes[i%width]
		l.After.Cells[i] = data.Settle((t.sum+t.lost)/float64(l.Sizes[i/width]), max(0, min(-a.Scale(a.Min), a.Scale(a.Max)))/10)
	}
	moved := make([]float64, len(l.drift))
	var most, second float64
	for c := range moved {
		moved[c] = l.Root(l.Sum(l.After.At(c), l.Before.At(c)))
		most, second = max(most, moved[c]), max(second, min(most, moved[c]))
	}
	for c, own := range moved {
		if own == most {
			l.drift[c] += own + second
		} else {
			l.drift[c] += own + most
		}
	}
}

// A total is a sum that keeps what rounding loses (Knuth's two-sum), so that a
// row that is added and later taken away leaves no trace.
type total struct{ sum, lost float64 }

func (t *total) add(x float64) {
	sum := t.sum + x
	part := sum - t.sum
	t.sum, t.lost = sum, t.lost+((t.sum-(sum-part))+(x-part))
}
