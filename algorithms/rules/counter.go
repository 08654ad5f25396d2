package rules

import (
	"context"
	"math/bits"
	"slices"

	"hitung/data/work"
)

// A counter counts candidates. Each item has a bit for each basket, so that 64 baskets are tested at once.
// Where those bits would be nearly all 0, they are made for a block of just the baskets that hold the candidates' first item.
type counter struct {
	baskets     *Baskets
	bits        [][]uint64 // of each frequent item; nil if they are made block by block
	pairsByBits bool       // that is quicker than going through the pairs of each basket
	scratch     pool[[]int32]
}

const (
	wordBits   = 64
	blockWords = 64
	sparsest   = 256 // baskets for each one that holds the average item, past which its bits take 8 times the room of its list
)

func wordsFor(baskets int) int { return (baskets + wordBits - 1) / wordBits }

// timesHeld adds up the counts of some sets.
func timesHeld(sets []Set) (held int) {
	for _, s := range sets {
		held += s.Count
	}
	return held
}

func newCounter(b *Baskets, singles []Set) *counter {
	c, held, words := &counter{baskets: b}, timesHeld(singles), wordsFor(b.Len())
	if len(singles)*b.Len() > sparsest*held {
		return c
	}
	work.Claim(len(singles) * words * 8)
	c.bits = make([][]uint64, b.Items())
	for _, s := range singles {
		row := make([]uint64, words)
		for _, basket := range b.Holders(s.Items[0]) {
			row[uint32(basket)/wordBits] |= 1 << (uint32(basket) % wordBits)
		}
		c.bits[s.Items[0]] = row
	}
	const wordsPerPair = 16 // that are tested in the time that one pair of a basket is counted
	meanSize := float64(held) / float64(b.Len())
	c.pairsByBits = float64(len(singles)*len(singles)*words) < wordsPerPair*meanSize*float64(held)
	return c
}

// places returns a 0 for each item. They must be 0 again when they are put back.
func (c *counter) places() *[]int32 {
	places := c.scratch.get()
	if *places == nil {
		*places = make([]int32, c.baskets.Items())
	}
	return places
}

// pairs returns the frequent pairs that start with an item. Those that are in no basket cost nothing.
func (c *counter) pairs(item int32, least int) (found []Set) {
	places := c.places()
	defer c.scratch.put(places)
	counts, all := *places, c.baskets.items()
	var met []int32
	for _, basket := range c.baskets.Holders(item) {
		for i := all.starts[basket+1] - 1; all.values[i] != item; i-- {
			other := all.values[i]
			if counts[other] == 0 {
				met = append(met, other)
			}
			counts[other]++
		}
	}
	for _, other := range met {
		if int(counts[other]) >= least {
			found = append(found, Set{[]int32{item, other}, int(counts[other])})
		}
		counts[other] = 0
	}
	slices.SortFunc(found, Compare)
	return found
}

// count counts families that start with the same item, and whose other items are among its partners.
func (c *counter) count(ctx context.Context, families []family, partners []int32) {
	if families == nil {
		return
	}
	if c.bits != nil {
		countAll(ctx, families, wordsFor(c.baskets.Len()), func(item int32) []uint64 { return c.bits[item] })
		return
	}
	places := c.places()
	defer c.scratch.put(places)
	item, rowOf, all := families[0].stem[0], *places, c.baskets.items()
	for i, partner := range partners {
		rowOf[partner] = int32(i + 1) // row 0 takes every other item, and so stands for the first
	}
	rows := make([][blockWords]uint64, len(partners)+1)
	for block := range slices.Chunk(c.baskets.Holders(item), blockWords*wordBits) {
		clear(rows)
		for at, basket := range block {
			for i := all.starts[basket+1] - 1; i >= all.starts[basket] && all.values[i] >= item; i-- {
				rows[rowOf[all.values[i]]][at/wordBits] |= 1 << (at % wordBits)
			}
		}
		countAll(ctx, families, wordsFor(len(block)), func(item int32) []uint64 { return rows[rowOf[item]][:] })
	}
	for _, partner := range partners {
		rowOf[partner] = 0
	}
}

// countAll adds to the counts of some families the baskets in so many words of bits.
func countAll(ctx context.Context, families []family, words int, bitsOf func(item int32) []uint64) {
	const sparseStem = 4 // words for each that is not 0, from which the others are better skipped
	stem, filled := make([]uint64, words), make([]int32, 0, words)
	for _, f := range families {
		if ctx.Err() != nil {
			return
		}
		copy(stem, bitsOf(f.stem[0]))
		for _, item := range f.stem[1:] {
			for w, word := range bitsOf(item)[:len(stem)] {
				stem[w] &= word
			}
		}
		sparse := false
		if len(f.ends) > sparseStem { // or finding that out costs more than it saves
			filled = nonzero(filled[:0], stem)
			sparse = sparseStem*len(filled) < words
		}
		for i, end := range f.ends {
			if sparse {
				f.counts[i] += commonAt(filled, stem, bitsOf(end))
			} else {
				f.counts[i] += common(stem, bitsOf(end))
			}
		}
	}
}

// nonzero appends the positions of the words that are not 0.
func nonzero(positions []int32, words []uint64) []int32 {
	for w, word := range words {
		if word != 0 {
			positions = append(positions, int32(w))
		}
	}
	return positions
}

// commonAt is [common] for just some of the words.
func commonAt(positions []int32, a, b []uint64) (count int) {
	for _, w := range positions {
		count += bits.OnesCount64(a[w] & b[w])
	}
	return count
}

// common counts the bits that are set in both a and b.
func common(a, b []uint64) (count int) {
	for ; len(a) >= 4 && len(b) >= 4; a, b = a[4:], b[4:] {
		count += bits.OnesCount64(a[0]&b[0]) + bits.OnesCount64(a[1]&b[1]) + bits.OnesCount64(a[2]&b[2]) + bits.OnesCount64(a[3]&b[3])
	}
	for w, word := range a {
		count += bits.OnesCount64(word & b[w])
	}
	return count
}
