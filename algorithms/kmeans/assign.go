package kmeans

import (
	"context"

	"hitung/algorithms/distance"
)

// assign gives each row of a lane to its nearest centroid.
func (l *lloyd) assign(ctx context.Context, lane *lane) error {
	reached := make([]float64, 1, 1+len(l.drift)) // by cluster, after one for noCluster
	for _, drift := range l.drift {
		reached = append(reached, drift*(1+distance.Slack))
	}
	var rows [batchRows]int32
	var b batch
	lane.moved = 0
	for next := lane.lo; next < lane.hi && ctx.Err() == nil; {
		var count int
		count, next = listDue(&rows, next, l.due[:lane.hi], l.Cluster, reached)
		l.measure(lane, &b, rows[:count])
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
func (l *lloyd) measure(lane *lane, b *batch, rows []int32) {
	b.measure(l.Data, rows, l.ranker)
	cluster, due, drift := l.Cluster, l.due, l.drift
	var moving [batchRows]uint16
	count := 0
	for i, row := range rows {
		c, moves := b.nearest[i], 0
		due[row] = drift[c] + b.margin[i]
		if cluster[row] != c {
			moves = 1
		}
		moving[count%batchRows], count = uint16(i), count+moves
	}
	for _, i := range moving[:count] {
		row, c := rows[i], b.nearest[i]
		lane.move(l.Points.At(int(row)), int(cluster[row]), int(c))
		cluster[row] = c
	}
}
