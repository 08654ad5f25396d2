package compute

import (
	"math"
	"slices"

	"hitung/data"
	"hitung/data/work"
)

// A Stat sums up a column in one value, skipping missing cells.
type Stat uint8

// The statistics. Count and Mode take any kind of column, Min and Max dates too, and the others numbers.
const (
	Count Stat = iota
	Sum
	Mean
	Median // the mean of the middle two of an even count
	Mode   // the first to appear wins a tie
	Min
	Max
	SD            // divisor n - 1
	Variance      // divisor n - 1
	PopulationSD  // divisor n
	PopulationVar // divisor n
	SumOfSquares  // Σx²

	// These take more than one column, so [Reduce] and [Of] do not know them.
	Quantile    // see [Sorted.Quantile]
	Correlation // see [Pearson]
)

// Reduce returns a statistic of the given rows of c, or of all if rows is nil.
// With no value to work on, Count and Sum are 0 and the others are missing.
func Reduce(stat Stat, c *data.Column, rows []int) data.Datum {
	if rows != nil {
		c = c.Take(rows)
	}
	if c.Kind != data.Label {
		known := c.Numbers
		if slices.ContainsFunc(known, math.IsNaN) {
			known = slices.DeleteFunc(slices.Clone(known), math.IsNaN)
		}
		d := data.Num(Of(stat, known))
		if stat == Mode {
			d.Kind = c.Kind
		}
		return d
	}
	known := slices.DeleteFunc(slices.Clone(c.Codes), func(code int32) bool { return code == data.NoLabel })
	switch {
	case stat == Count:
		return data.Num(float64(len(known)))
	case stat == Mode && len(known) > 0:
		return c.Label(known[mode(&data.Column{Kind: data.Label, Codes: known, Labels: c.Labels})])
	case (stat == Min || stat == Max) && c.IsDate() && len(known) > 0:
		return extremeDate(stat, c, known)
	}
	return data.Num(Of(stat, nil))
}

// OfGroups returns a statistic of some numbers for each group of rows. It skips missing ones.
func OfGroups(stat Stat, cells []float64, members [][]int) []float64 {
	results := work.Make[float64](len(members))
	InGroups(members, len(cells), func(lo, hi int) {
		taken := make([]float64, 0, block)
		for lo < hi {
			// Several groups are fetched at once, so that the waits for memory overlap.
			end := lo
			for taken = taken[:0]; end < hi && len(taken) < block/2; end++ {
				taken = slices.Grow(taken, len(members[end]))
				for _, row := range members[end] {
					taken = append(taken, cells[row])
				}
			}
			for rest := taken; lo < end; lo++ {
				own := rest[:len(members[lo])]
				results[lo], rest = Of(stat, appendKnown(own[:0], own)), rest[len(own):]
			}
		}
	})
	return results
}

// SumsOfGroups is [OfGroups] for a Sum or a Mean, given each row's group. It reads the cells in order, which is quicker.
func SumsOfGroups(stat Stat, cells []float64, group, sizes []int32) []float64 {
	sums, results := work.Make[Running](len(sizes)), work.Make[float64](len(sizes))
	shares := 1
	if len(sizes) >= manyGroups {
		shares = 2
	}
	work.Pass(len(sizes), (len(sizes)+shares-1)/shares, func(lo, hi int) {
		var room [rowsAtOnce]uint8
		for from := 0; from < len(group); from += rowsAtOnce {
			group := group[from:min(from+rowsAtOnce, len(group))]
			addTo(sums, results, group, cells[from:], rowsWithin(&room, group, lo, hi))
		}
		for g := lo; g < hi; g++ {
			count := float64(sizes[g]) - results[g]
			results[g] = sums[g].Total()
			if stat == Mean {
				results[g] = finite(results[g] / count)
			}
		}
	})
	return results
}

// addTo adds the cells of some rows to the sums of their groups, and counts the gaps.
func addTo(sums []Running, gaps []float64, group []int32, cells []float64, rows []uint8) {
	for _, row := range rows {
		if g, v := group[row], cells[row]; math.IsNaN(v) {
			gaps[g]++
		} else {
			sums[g] = sums[g].plus(v)
		}
	}
}

const (
	manyGroups = 1 << 14 // their sums outgrow the cache of one core, so two take half of the groups each
	rowsAtOnce = 256
)

// rowsWithin lists the rows whose group is from lo up to hi, with no branch to guess.
//
//go:noinline
func rowsWithin(room *[rowsAtOnce]uint8, group []int32, lo, hi int) []uint8 {
	count := 0
	for row, g := range group {
		room[uint8(count)] = uint8(row)
		count += int((uint64(uint32(int(g)-lo)) - uint64(hi-lo)) >> 63)
	}
	return room[:count]
}

// InGroups shares out, among the cores, the groups into which so many rows fall.
func InGroups(members [][]int, rows int, task func(lo, hi int)) {
	const rowsPerTask = 1 << 15
	work.Pass(len(members), 1+len(members)*rowsPerTask/(rows+1), task)
}

// Of returns a statistic of numbers of which none is missing.
func Of(stat Stat, x []float64) float64 {
	n := float64(len(x))
	switch {
	case stat == Count:
		return n
	case stat == Sum:
		return sum(x)
	case len(x) == 0:
		return math.NaN()
	}
	switch stat {
	case Mean:
		return finite(sum(x) / n)
	case Median:
		x = slices.Clone(x)
		low, high := (len(x)-1)/2, len(x)/2
		settle(x, low, high)
		return x[low]/2 + x[high]/2
	case Mode:
		return x[mode(data.Numbers("", x))]
	case Min:
		return slices.Min(x)
	case Max:
		return slices.Max(x)
	case SumOfSquares:
		return finite(squares(x, 0))
	}
	if stat == SD || stat == Variance {
		n--
	}
	variance := finite(squares(x, sum(x)/float64(len(x))) / n)
	if stat == SD || stat == PopulationSD {
		return math.Sqrt(variance)
	}
	return variance
}

// A Running sum keeps what each addition loses to rounding, so that a million terms are as exact as five.
type Running struct {
	sum, lost float64
	largest   uint64 // the bits of the largest term that outweighed the sum
}

// Add adds a term.
func (r *Running) Add(v float64) { *r = r.plus(v) }

// plus is Add on a copy, which a loop can keep in registers.
func (r Running) plus(v float64) Running {
	t := r.sum + v
	part := t - r.sum
	// The bits of sizes are ordered as they are, and compare without a branch to guess.
	const magnitude = 1<<63 - 1
	size, largest := math.Float64bits(v)&magnitude, r.largest
	if math.Float64bits(r.sum)&magnitude < size {
		largest = max(largest, size)
	}
	return Running{t, r.lost + ((r.sum - (t - part)) + (v - part)), largest}
}

// Total returns the sum so far, which is missing if it is too large for a number.
func (r Running) Total() float64 {
	return finite(data.Net(r.sum+r.lost, math.Float64frombits(r.largest)))
}

func sum(x []float64) float64 {
	var r Running
	for _, v := range x {
		r = r.plus(v)
	}
	return r.Total()
}

// squares returns Σ(x - centre)².
func squares(x []float64, centre float64) float64 {
	var s float64
	for _, v := range x {
		d := data.Net(v-centre, v)
		s += d * d
	}
	return s
}

// mode returns the first row that has the commonest value.
func mode(c *data.Column) int {
	group, count := data.Groups(c.Len(), c)
	counts := make([]int32, count)
	for _, g := range group {
		counts[g]++
	}
	return slices.Index(group, int32(slices.Index(counts, slices.Max(counts))))
}
