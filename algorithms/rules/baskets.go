// Package rules finds the frequent sets of items in baskets, by [Apriori] or by [FPGrowth], and the association rules among them.
//
// Items and baskets are numbered from 0, and a set lists its items in rising order.
package rules

import (
	"slices"
	"sync"

	"hitung/data/work"
)

// lists is many lists of numbers, end to end.
type lists struct{ starts, values []int32 }

func (l lists) len() int { return len(l.starts) - 1 }

func (l lists) at(i int32) []int32 { return l.values[l.starts[i]:l.starts[i+1]] }

// grouped makes n lists, and puts each value in that of its key. It keeps their order.
func grouped(n int, keys, values []int32) lists { return lists{}.regrouped(n, keys, values) }

// regrouped is [grouped] in the room of some lists that are no longer needed.
func (l lists) regrouped(n int, keys, values []int32) lists {
	starts, placed := zeros(l.starts, n+2), zeros(l.values, len(values))
	for _, key := range keys {
		starts[key+2]++
	}
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	for i, key := range keys {
		placed[starts[key+1]] = values[i]
		starts[key+1]++
	}
	return lists{starts[:n+1], placed}
}

// inverse returns, for each value below n, the lists that hold it, in rising order.
func (l lists) inverse(n int) lists {
	owners := work.Make[int32](len(l.values))
	for i := range int32(l.len()) {
		for at := l.starts[i]; at < l.starts[i+1]; at++ {
			owners[at] = i
		}
	}
	return grouped(n, l.values, owners)
}

// Baskets says which items each basket holds.
type Baskets struct {
	// Repeats counts, for each item, the times that a basket named it again.
	Repeats []int

	n       int
	holders lists        // of each item
	items   func() lists // of each basket
}

// NewBaskets puts item[i] in basket[i], for each i. An item that is put in twice is there once.
func NewBaskets(baskets, items int, basket, item []int32) *Baskets {
	all := grouped(items, item, basket)
	b := &Baskets{n: baskets, Repeats: make([]int, items), holders: lists{make([]int32, items+1), all.values[:0]}}
	for i := range int32(items) {
		named := all.at(i)
		if !slices.IsSorted(named) {
			slices.Sort(named)
		}
		once := slices.Compact(named)
		b.Repeats[i] = len(named) - len(once)
		b.holders.values = append(b.holders.values, once...)
		b.holders.starts[i+1] = int32(len(b.holders.values))
	}
	b.items = sync.OnceValue(func() lists { return b.holders.inverse(baskets) })
	return b
}

// Len returns the number of baskets.
func (b *Baskets) Len() int { return b.n }

// Items returns the number of different items.
func (b *Baskets) Items() int { return b.holders.len() }

// Size returns the number of items in all the baskets together.
func (b *Baskets) Size() int { return len(b.holders.values) }

// Sizes returns the number of items in each basket.
func (b *Baskets) Sizes() []int32 {
	sizes := work.Make[int32](b.n)
	for _, basket := range b.holders.values {
		sizes[basket]++
	}
	return sizes
}

// At returns the items of a basket.
func (b *Baskets) At(basket int) []int32 { return b.items().at(int32(basket)) }

// Holders returns the baskets that hold an item.
func (b *Baskets) Holders(item int32) []int32 { return b.holders.at(item) }

// Holds reports whether a basket holds an item.
func (b *Baskets) Holds(basket int, item int32) bool {
	_, found := slices.BinarySearch(b.Holders(item), int32(basket))
	return found
}

// Count returns how many baskets hold every item of a set, which must not be empty.
func (b *Baskets) Count(set []int32) (count int) {
	rarest := slices.MinFunc(set, func(x, y int32) int { return len(b.Holders(x)) - len(b.Holders(y)) })
	for _, basket := range b.Holders(rarest) {
		if !slices.ContainsFunc(set, func(item int32) bool { return !b.Holds(int(basket), item) }) {
			count++
		}
	}
	return count
}

// singles returns the items that at least least baskets hold, each as a set.
func (b *Baskets) singles(least int) (sets []Set) {
	for item := range int32(b.Items()) {
		if count := len(b.Holders(item)); count >= least {
			sets = append(sets, Set{[]int32{item}, count})
		}
	}
	return sets
}
