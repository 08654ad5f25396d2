package kmeans

import (
	"context"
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
	ranker distance.Ranker // of the centroids before the iteration
	drift  []float64       // by cluster
	due    []float64       // by row
	lanes  []*lane
}

// A lane is a run of rows that one task looks after. The lanes depend on the
// data alone, so sums are added in the same order on any number of cores.
type lane struct {
	lo, hi int
	sizes  []int   // by cluster, the count of its rows in the lane
	totals []total // by cluster and then column, the sum of those rows
	moved  int
}

const (
	maxLanes  = 32
	noCluster = -1
)

func (d Data) iterate(ctx context.Context, start distance.Points, limit int, visit func(Iteration)) error {
	rows, k := d.Points.Len(), start.Len()
	l := &lloyd{Data: d, drift: make([]float64, k), due: work.Make[float64](rows)}
	l.After, l.Cluster = start, slices.Repeat([]int32{noCluster}, rows)
	for lo, size := 0, max(4096, 8*k, rows/maxLanes+1); lo < rows; lo += size {
		l.lanes = append(l.lanes, &lane{lo: lo, hi: min(lo+size, rows), sizes: make([]int, k), totals: make([]total, len(start.Cells))})
	}
	ctx, meter := work.Begin(ctx, limit)
	for l.Number < limit && (l.Number == 0 || l.Moved > 0) {
		l.Iteration = Iteration{Number: l.Number + 1, Before: l.After, Cluster: l.Cluster, Sizes: make([]int, k)}
		l.ranker = d.Ranker(l.Before)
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
