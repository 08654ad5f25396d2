package kmeans

import (
	"context"
	"math"

	"hitung/algorithms/distance"
)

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
	lane.measure(rows, l.Before)
	var margins [batchRows]float64
	if l.Number > 1 {
		l.margins(&margins, lane, rows)
	}
	for i, row := range rows {
		if margin := margins[i]; margin > 0 {
			l.due[row] = l.drift[l.Cluster[row]] + margin
			continue
		}
		c, margin := lane.nearest(uint8(i), int(row), l.Before)
		l.due[row] = l.drift[c] + margin
		if l.Cluster[row] != int32(c) {
			lane.move(l.Points.At(int(row)), int(l.Cluster[row]), c)
			l.Cluster[row] = int32(c)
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
		margins[i] = space.Lead(space.Reach(margins[i]), math.Float64frombits(rival[i]))
	}
}
