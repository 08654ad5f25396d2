package data

import (
	"math"
	"slices"

	"hitung/data/work"
)

// Groups numbers the distinct combinations of keys in order of first
// appearance, and returns each row's number and the count of groups.
// A missing value is a key like any other. With no keys, all rows are one group.
func Groups(rows int, keys ...*Column) (group []int32, count int) {
	group, count = work.Make[int32](rows), 1
	for i, key := range keys {
		if count == rows {
			break // every row is alone already
		}
		if i == 0 && key.Kind != Label {
			count = numberValues(group, key.Numbers)
			continue
		}
		if i == 0 && key.isTidy() && !key.HasMissing() { // as a file's labels are
			count = len(key.Labels)
			copy(group, key.Codes)
			continue
		}
		codes, labels := key.codes()
		width := labels + 1
		next := int32(0)
		if count <= 4*rows/width {
			dense := work.Make[int32](count * width) // one more than each number
			for row, code := range codes {
				slot := &dense[int(group[row])*width+int(code)+1]
				if *slot == 0 {
					next++
					*slot = next
				}
				group[row] = *slot - 1
			}
		} else {
			var sparse numbering
			for row, code := range codes {
				group[row] = sparse.of(uint64(group[row])<<32 | uint64(code+1))
			}
			next = sparse.count
		}
		count = int(next)
	}
	return group, count
}

// numberValues numbers the values, the missing one too, in order of first appearance, and counts them.
// Once few are new, all cores look up the rest, and one then numbers those that were not known.
func numberValues(group []int32, values []float64) int {
	if least, span, ok := wholeSpan(values); ok {
		return numberWhole(group, values, least, span)
	}
	const stretch, rowsPerNew = 1 << 14, 16
	var seen numbering
	for added := stretch; len(values) > 0 && added*rowsPerNew >= stretch; {
		size, before := min(stretch, len(values)), seen.count
		seen.ofValues(group, values[:size], true)
		group, values, added = group[size:], values[size:], int(seen.count-before)
	}
	work.Pass(len(values), stretch, func(lo, hi int) { seen.ofValues(group[lo:], values[lo:hi], false) })
	for row, number := range group {
		if number < 0 {
			group[row] = seen.of(keyOf(values[row]))
		}
	}
	return int(seen.count)
}

// wholeSpan returns the least of some values and how many whole numbers they span, if all are whole or missing, and lie close together.
func wholeSpan(values []float64) (least int32, span int, ok bool) {
	least, greatest := math.MaxInt32, int32(math.MinInt32)
	for some := range slices.Chunk(values, 1<<10) {
		for _, x := range some {
			switch n := int32(x); {
			case float64(n) == x:
				least, greatest = min(least, n), max(greatest, n)
			case !math.IsNaN(x):
				return 0, 0, false
			}
		}
		if int64(greatest)-int64(least) >= 4*int64(len(values)) {
			return 0, 0, false
		}
	}
	return least, int(max(0, int64(greatest)-int64(least)+1)), true
}

// numberWhole is [numberValues] with a slot for each whole number of a span, and a last one for the missing value.
func numberWhole(group []int32, values []float64, least int32, span int) int {
	slots, next := work.Make[int32](span+1), int32(0) // one more than each number
	for row, x := range values {
		slot := &slots[span]
		if !math.IsNaN(x) {
			slot = &slots[int32(x)-least]
		}
		if *slot == 0 {
			next++
			*slot = next
		}
		group[row] = *slot - 1
	}
	return int(next)
}

// keyOf returns bits that two numbers share if they are written alike.
func keyOf(x float64) uint64 {
	switch {
	case math.IsNaN(x):
		return math.MaxUint64
	case !IsWhole(x):
		x = Typed(x)
	}
	return math.Float64bits(x + 0) // adding 0 turns -0 into 0
}

// Sizes counts the rows of each group.
func Sizes(group []int32, count int) []int32 {
	sizes := work.Make[int32](count)
	for _, g := range group {
		sizes[g]++
	}
	return sizes
}

// Members lists the rows of each group, in order.
func Members(group []int32, count int) [][]int {
	next := Sizes(group, count)
	members, rows := work.Make[[]int](count), work.Make[int](len(group))
	start := int32(0)
	for g, size := range next {
		members[g] = rows[start : start+size : start+size]
		next[g], start = start, start+size
	}
	for row, g := range group {
		rows[next[g]] = row
		next[g]++
	}
	return members
}
