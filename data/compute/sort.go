package compute

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"hitung/data"
	"hitung/data/work"
)

// fewToSort is the length below which comparing numbers is quicker than counting their digits.
const fewToSort = 512

// SortedBy returns the rows in rising order of their keys, of which none is missing.
// Rows whose keys are the [data.Same] as the least of them keep their order.
func SortedBy(key []float64, rows []int) []int {
	values, order := sortNumbers(data.At(key, rows))
	for lo, hi := 0, 0; lo < len(values); lo = hi {
		hi++
		for hi < len(values) && (values[hi] == values[lo] || data.Same(values[lo], values[hi])) {
			hi++
		}
		if values[hi-1] != values[lo] {
			slices.Sort(order[lo:hi])
		}
	}
	return data.At(rows, order)
}

// sortNumbers returns the numbers in rising order, and where each stood. Equal numbers keep their order.
func sortNumbers(x []float64) (sorted []float64, order []int) {
	const position = 1<<positionBits - 1
	sorted, order = work.Make[float64](len(x)), sortRoughly(x)
	work.Pass(len(x), 1<<15, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			sorted[i] = x[order[i]&position]
		}
	})
	for i := 1; i < len(x); i++ {
		if sorted[i-1] <= sorted[i] {
			continue
		}
		// Those with these digits lie so close together that the next round tells them apart.
		lo, digits := i, order[i]>>positionBits
		for lo > 0 && order[lo-1]>>positionBits == digits {
			lo--
		}
		for i+1 < len(x) && order[i+1]>>positionBits == digits {
			i++
		}
		crowd, places := sortNumbers(sorted[lo : i+1])
		copy(sorted[lo:], crowd)
		copy(order[lo:], data.At(order[lo:i+1], places))
	}
	for i := range order {
		order[i] &= position
	}
	return sorted, order
}

// An entry of a radix sort is three digits above a position, which is less than [data.MaxCells].
const (
	digitBits    = 11
	digitMask    = 1<<digitBits - 1
	positionBits = 30
)

// sortRoughly returns an entry for each number, in order. Numbers that are close together may have the same digits.
func sortRoughly(x []float64) []int {
	if len(x) < fewToSort {
		order := data.Sequence(len(x))
		slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(x[a], x[b]), a-b) })
		return order
	}
	least, greatest := uint64(math.MaxUint64), uint64(0)
	for _, v := range x {
		least, greatest = min(least, risingBits(v)), max(greatest, risingBits(v))
	}
	dropped := max(0, bits.Len64(greatest-least)-3*digitBits)
	from, to := work.Make[int](len(x)), work.Make[int](len(x))
	var counts [3][1 << digitBits]int32
	for i, v := range x {
		digits := int((risingBits(v) - least) >> dropped)
		from[i] = digits<<positionBits | i
		counts[0][digits&digitMask]++
		counts[1][digits>>digitBits&digitMask]++
		counts[2][digits>>(2*digitBits)&digitMask]++
	}
	for place := range counts {
		next, shift := &counts[place], uint(positionBits+place*digitBits)&63
		if int(next[from[0]>>shift&digitMask]) == len(x) {
			continue
		}
		start := int32(0)
		for digit, count := range next {
			next[digit], start = start, start+count
		}
		for _, entry := range from {
			digit := entry >> shift & digitMask
			to[next[digit]] = entry
			next[digit]++
		}
		from, to = to, from
	}
	return from
}

// risingBits returns bits that sort as the number does, with -0 as 0.
func risingBits(x float64) uint64 {
	b := math.Float64bits(x + 0)
	return b ^ (uint64(int64(b)>>63) | 1<<63)
}

// settle moves numbers, of which none is missing, so that those at some rising positions are
// the ones that sorting would put there. It is Hoare's selection, and sorts if its pivots keep failing.
func settle(x []float64, positions ...int) {
	var within func(lo, hi int, positions []int, tries int)
	within = func(lo, hi int, positions []int, tries int) {
		const fewToDivide = 24
		if len(positions) == 0 {
			return
		}
		part := x[lo:hi]
		if len(part) < fewToDivide || tries == 0 {
			slices.Sort(part)
			return
		}
		a, b, c := part[len(part)/4], part[len(part)/2], part[3*len(part)/4]
		pivot := max(min(a, b), min(max(a, b), c))
		middle := lo + moveBelow(part, pivot)
		isSettled := middle == lo
		if isSettled { // the pivot is the least, and what moves now equals it
			middle += moveBelow(part, math.Nextafter(pivot, math.Inf(1)))
		}
		before, _ := slices.BinarySearch(positions, middle)
		if !isSettled {
			within(lo, middle, positions[:before], tries-1)
		}
		within(middle, hi, positions[before:], tries-1)
	}
	within(0, len(x), positions, 3*bits.Len(uint(len(x))))
}

// moveBelow moves the numbers that are less than a bound to the front, and counts them. It has no branch to guess wrongly.
func moveBelow(x []float64, bound float64) (count int) {
	for i, v := range x {
		x[i], x[count] = x[count], v
		step := 0
		if v < bound {
			step = 1
		}
		count += step
	}
	return count
}
