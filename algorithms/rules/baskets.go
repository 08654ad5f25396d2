// Package rules finds the frequent sets of items in baskets, by [Apriori] or by [FPGrowth], and the association rules among them.
//
// Items and baskets are numbered from 0, and a set lists its items in rising order.
package rules

import (
	"slices"

	"hitung/data/work"
)

// lists is many lists of numbers, end to end.
type lists struct{ starts, values []int32 }

func (l lists) len() int { return len(l.starts) - 1 }

func (l lists) at(i int32) []int32 { return l.values[l.starts[i]:l.starts[i+1]] }

// grouped makes n lists, and puts each value in that of its key. It keeps their order.
func grouped(n int, keys, values []int32) lists {
	l := lists{make([]int32, n+2), work.Make[int32](len(values))}
	for _, key := range keys {
		l.starts[key+2]++
	}
	for i := 2; i < len(l.starts); i++ {
		l.starts[i] += l.starts[i-1]
	}
	for i, key := range keys {
		l.values[l.starts[key+1]] = values[i]
		l.starts[key+1]++
	}
	l.starts = l.starts[:n+1]
	return l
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

	items   lists // of each basket
	holders lists // of each item
}

// NewBaskets puts item[i] in basket[i], for each i. An item that is put in twice is there once.
func NewBaskets(baskets, items int, basket, item []int32) *Baskets {
	all := grouped(items, item, basket)
	b := &Baskets{Repeats: make([]int, items), holders: lists{make([]int32, items+1), all.values[:0]}}
	for i := range int32(items) {
		named := all.at(i)
		slices.Sort(named) // they mostly are in order
		once := slices.Compact(named)
		b.Repeats[i] = len(named) - len(once)
		b.holders.values = append(b.holders.values, once...)
		b.holders.starts[i+1] = int32(len(b.holders.values))
	}
	b.items = b.holders.inverse(baskets)
	return b
}

// Len returns the number of baskets.
func (b *Baskets) Len() int { return b.items.len() }

// Items returns the number of different items.
func (b *Baskets) Items() int { return b.holders.len() }

// Size returns the number of items in all the baskets together.
func (b *Baskets) Size() int { return len(b.items.values) }

// At returns the items of a basket.
func (b *Baskets) At(basket int) []int32 { return b.items.at(int32(basket)) }

// Holders returns the baskets that hold an item.
func (b *Baskets) Holders(item int32) []int32 { return b.holders.at(item) }

// Holds reports whether a basket holds an item.
func (b *Baskets) Holds(basket int, item int32) bool {
	_, found := slices.BinarySearch(b.At(basket), item)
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
