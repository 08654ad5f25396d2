package distance

import "math"

// MaxRanked is how many points a [Ranker] may hold.
const MaxRanked = 1 << 10

// A Ranker finds which of a few points are nearest to others, in a space without labels.
type Ranker struct {
	Points
	blocks Blocks
	term   Term
}

// Ranker lays out the points to be ranked.
func (s *Space) Ranker(points Points) Ranker {
	r := Ranker{points, NewBlocks(points.Len(), points.Width), s.numberTerm()}
	r.blocks.Fill(points)
	for i := points.Len(); i%Block != 0; i++ {
		r.blocks.Set(i, []float64{1e50 * Largest}) // farther than any point
	}
	return r
}

// Ranked is the least two sums from one point. In each, the last bits, which are worth far less than [Slack],
// have given way to a position. Sums are not negative, so these keys are ordered as the sums are.
type Ranked struct{ least, next uint64 }

const positionBits = MaxRanked - 1

// Nearest returns the position of the point with the least sum.
func (r Ranked) Nearest() int32 { return int32(r.least & positionBits) }

// Sums returns nearly the least two sums.
func (r Ranked) Sums() (least, next float64) {
	return math.Float64frombits(r.least &^ positionBits), math.Float64frombits(r.next &^ positionBits)
}

// Rank sets dst[i] from the point at rows[i]. The bits are the same on every processor.
func (r Ranker) Rank(dst []Ranked, points Points, rows []int32) {
	if len(rows) == 0 {
		return
	}
	// The assembly checks no bounds, so these do.
	var last uint32
	for _, row := range rows {
		last = max(last, uint32(row))
	}
	r.rankBest(dst[:len(rows)], points.Cells[:(int(last)+1)*r.Width], rows)
}

func (r Ranker) rankPlain(dst []Ranked, cells []float64, rows []int32) {
	count := max(r.Len(), 2) // the next after a lone point is a place that fills its block
	sums := make([]float64, (count+half-1)/half*half)
	for i, row := range rows {
		clear(sums)
		addPlain(sums, Points{r.Width, cells}.At(int(row)), r.blocks.columns, r.Width, r.term)
		least, next := math.Float64bits(math.MaxFloat64), math.Float64bits(math.MaxFloat64)
		for position, sum := range sums[:count] {
			key := math.Float64bits(sum)&^positionBits | uint64(position)
			least, next = min(least, key), min(next, max(least, key))
		}
		dst[i] = Ranked{least, next}
	}
}
