package rules

import (
	"context"
	"iter"
	"math/bits"
	"slices"
	"sync"

	"hitung/data/work"
)

// Apriori is the [Miner] of Agrawal and Srikant (1994). The candidates of each size are joined from the frequent
// sets one smaller. Those with a subset that is not frequent are pruned, and the rest are counted.
func Apriori(ctx context.Context, b *Baskets, least int) (*Frequent, error) {
	const wholeJob = 1 << 30
	ctx, meter := work.Begin(ctx, wholeJob)
	a := &apriori{Frequent: &Frequent{Counted: []int{b.Items()}}, baskets: b, least: least, quota: quota{most: MaxSets, past: ErrSets}}
	a.scratch.New = func() *[]int32 { return new(make([]int32, b.Items())) }
	singles := b.singles(least)
	if err := a.quota.take(len(singles)); err != nil {
		return nil, err
	}
	a.add(singles)
	for size := 2; len(a.OfSize(size-1)) > 1; size++ {
		found, counted := make([][]Set, len(singles)), make([]int, len(singles))
		err := work.Each(ctx, len(singles), func(first int) (err error) {
			defer meter.Add(wholeJob >> (size - 1) / len(singles)) // the number of sizes is not known, so each takes half of what is left
			if size == 2 {
				found[first], counted[first] = a.pairs(first), len(singles)-1-first
			} else if found[first], counted[first], err = a.larger(ctx, first, size); err != nil {
				return err
			}
			return a.quota.take(len(found[first]))
		})
		if err != nil {
			return nil, err
		}
		a.add(slices.Concat(found...))
		a.Counted = append(a.Counted, 0)
		for _, n := range counted {
			a.Counted[size-1] += n
		}
	}
	return a.Frequent, ctx.Err()
}

// apriori counts the candidates that start with one item together, in just the baskets that hold it.
type apriori struct {
	*Frequent
	baskets *Baskets
	least   int
	quota   quota
	scratch pool[*[]int32] // a 0 for each item
}

// A pool is a [sync.Pool] of one type.
type pool[T any] struct {
	New  func() T
	free sync.Pool
}

func (p *pool[T]) get() T {
	if x, ok := p.free.Get().(T); ok {
		return x
	}
	return p.New()
}

// after returns the items of a basket that come after one of them.
func (a *apriori) after(item, basket int32) []int32 {
	items := a.baskets.items.at(basket)
	at, _ := slices.BinarySearch(items, item)
	return items[at+1:]
}

// pairs returns the frequent pairs that start with a single. No pair is pruned, and those in no basket cost nothing.
func (a *apriori) pairs(first int) (found []Set) {
	scratch := a.scratch.get()
	defer a.scratch.free.Put(scratch)
	item, counts := a.Sets[first].Items[0], *scratch
	var met []int32
	for _, basket := range a.baskets.Holders(item) {
		for _, other := range a.after(item, basket) {
			if counts[other] == 0 {
				met = append(met, other)
			}
			counts[other]++
		}
	}
	for _, other := range met {
		if int(counts[other]) >= a.least {
			found = append(found, Set{[]int32{item, other}, int(counts[other])})
		}
		counts[other] = 0
	}
	slices.SortFunc(found, Compare)
	return found
}

// A family is the candidates that add one item to the same frequent set.
type family struct {
	stem, ends []int32
	counts     []int
}

// families lists the candidates of a size from 3 that start with a single and survive pruning.
func (a *apriori) families(ctx context.Context, first, size int) (families []family) {
	parents := []span{a.longer[first]}
	for range size - 3 {
		var deeper []span
		for _, p := range parents {
			deeper = append(deeper, a.longer[p.from:p.to]...)
		}
		parents = deeper
	}
	candidate, subset := make([]int32, size), make([]int32, size-1)
	for _, siblings := range parents {
		for i := siblings.from; i < siblings.to-1 && ctx.Err() == nil; i++ {
			f := family{stem: a.Sets[i].Items}
			copy(candidate, f.stem)
			// The last item ends a later sibling, and also extends the stem without its first item. The shorter list is tried.
			others := a.Sets[i+1 : siblings.to]
			if rest := a.within(a.longer[a.Find(f.stem[1:])]); len(rest) < len(others) {
				others = rest
			}
			for _, other := range others {
				candidate[size-1] = other.Items[size-2]
				if !a.lacks(candidate, subset) {
					f.ends = append(f.ends, candidate[size-1])
				}
			}
			if f.ends != nil {
				f.counts = make([]int, len(f.ends))
				families = append(families, f)
			}
		}
	}
	return families
}

// lacks reports whether a candidate has a subset one smaller that is not frequent, and leaves the first such in subset.
func (f *Frequent) lacks(candidate, subset []int32) bool {
	copy(subset, candidate)
	for i := len(subset) - 1; i >= 0; i-- {
		subset[i] = candidate[i+1]
		if f.Find(subset) < 0 {
			return true
		}
	}
	return false
}

// Baskets are counted a block at a time, as a bit each, so that the bits of all the items stay in the cache.
const (
	blockWords = 64
	wordBits   = 64
)

// larger returns the frequent sets of a size from 3 that start with a single, and how many candidates it counted.
func (a *apriori) larger(ctx context.Context, first, size int) (found []Set, counted int, err error) {
	families := a.families(ctx, first, size)
	if families == nil {
		return nil, 0, nil
	}
	scratch := a.scratch.get()
	defer a.scratch.free.Put(scratch)
	item, partners, rowOf := a.Sets[first].Items[0], a.within(a.longer[first]), *scratch
	for i, pair := range partners {
		rowOf[pair.Items[1]] = int32(i + 1) // row 0 takes all other items
	}
	rows := make([][blockWords]uint64, len(partners)+1)
	for block := range slices.Chunk(a.baskets.Holders(item), blockWords*wordBits) {
		clear(rows)
		for i, basket := range block {
			for _, other := range a.after(item, basket) {
				rows[rowOf[other]][i/wordBits] |= 1 << (i % wordBits)
			}
		}
		for _, f := range families {
			f.count(rows, rowOf, (len(block)+wordBits-1)/wordBits)
		}
		if err = ctx.Err(); err != nil {
			break
		}
	}
	for _, pair := range partners {
		rowOf[pair.Items[1]] = 0
	}
	for _, f := range families {
		counted += len(f.ends)
		for i, end := range f.ends {
			if f.counts[i] >= a.least {
				found = append(found, Set{append(slices.Clip(f.stem), end), f.counts[i]})
			}
		}
	}
	return found, counted, err
}

// count adds the baskets of one block, which fills so many words.
func (f family) count(rows [][blockWords]uint64, rowOf []int32, words int) {
	block := rows[rowOf[f.stem[1]]]
	stem := block[:words]
	for _, item := range f.stem[2:] {
		for w, word := range rows[rowOf[item]][:words] {
			stem[w] &= word
		}
	}
	for i, end := range f.ends {
		count := 0
		for w, word := range rows[rowOf[end]][:words] {
			count += bits.OnesCount64(stem[w] & word)
		}
		f.counts[i] += count
	}
}

// siblings yields the runs of frequent sets of a size that differ only in their last item.
func (f *Frequent) siblings(size int) iter.Seq[[]Set] {
	return func(yield func([]Set) bool) {
		if size == 1 {
			yield(f.OfSize(1))
			return
		}
		for _, longer := range f.longer[f.levels[size-2].from:f.levels[size-2].to] {
			if !yield(f.within(longer)) {
				return
			}
		}
	}
}

// Joins returns how many candidates of a size are joined, before any is pruned. The size is from 2 to one past the largest.
func (f *Frequent) Joins(size int) (joins int) {
	for run := range f.siblings(size - 1) {
		joins += len(run) * (len(run) - 1) / 2
	}
	return joins
}

// Joined yields those candidates in order, each with the subset for which it is pruned, or nil.
func (f *Frequent) Joined(size int) iter.Seq2[[]int32, []int32] {
	return func(yield func(candidate, lacking []int32) bool) {
		for run := range f.siblings(size - 1) {
			for i, stem := range run {
				for _, other := range run[i+1:] {
					candidate, lacking := append(slices.Clip(stem.Items), other.Items[size-2]), make([]int32, size-1)
					if !f.lacks(candidate, lacking) {
						lacking = nil
					}
					if !yield(candidate, lacking) {
						return
					}
				}
			}
		}
	}
}
