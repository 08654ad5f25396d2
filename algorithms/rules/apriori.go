package rules

import (
	"context"
	"iter"
	"slices"

	"hitung/data/work"
)

// Apriori is the [Miner] of Agrawal and Srikant (1994). The candidates of each size are joined from the frequent
// sets one smaller. Those with a subset that is not frequent are pruned, and the rest are counted.
func Apriori(ctx context.Context, b *Baskets, least int) (*Frequent, error) {
	const wholeJob = 1 << 30
	ctx, meter := work.Begin(ctx, wholeJob)
	singles, sets := b.singles(least), &quota{most: MaxSets, past: ErrSets}
	if err := sets.take(len(singles)); err != nil {
		return nil, err
	}
	a := &apriori{&Frequent{Counted: []int{b.Items()}}, newCounter(b, singles), least}
	a.add(singles)
	for size := 2; len(a.OfSize(size-1)) > 1; size++ {
		found, counted := make([][]Set, len(singles)), make([]int, len(singles))
		err := work.Each(ctx, len(singles), func(first int) error {
			found[first], counted[first] = a.starting(ctx, first, size)
			meter.Add(wholeJob >> (size - 1) / len(singles)) // the number of sizes is not known, so each takes half of what is left
			return sets.take(len(found[first]))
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

type apriori struct {
	*Frequent
	counter *counter
	least   int
}

// A family is the candidates that add one item to the same frequent set.
type family struct {
	stem, ends []int32
	counts     []int
}

// starting returns the frequent sets of a size that start with a single, and how many candidates it counted.
func (a *apriori) starting(ctx context.Context, first, size int) (found []Set, counted int) {
	if size == 2 && !a.counter.pairsByBits {
		return a.counter.pairs(a.last[first], a.least), a.levels[0].to - 1 - first
	}
	families, partners := a.families(ctx, first, size), a.longer[first]
	a.counter.count(ctx, families, a.last[partners.from:partners.to])
	for _, f := range families {
		counted += len(f.ends)
		for i, end := range f.ends {
			if f.counts[i] >= a.least {
				found = append(found, Set{append(slices.Clip(f.stem), end), f.counts[i]})
			}
		}
	}
	return found, counted
}

// families lists the candidates of a size that start with a single and survive pruning.
func (a *apriori) families(ctx context.Context, first, size int) (families []family) {
	if size == 2 {
		later := a.last[first+1 : a.levels[0].to]
		return []family{{a.Sets[first].Items, later, make([]int, len(later))}}
	}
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
			// The last item ends a later sibling, and also extends the stem without its first item. A triple has no other subset.
			rest := a.longer[a.Find(f.stem[1:])]
			f.ends = shared(a.last[i+1:siblings.to], a.last[rest.from:rest.to])
			if size > 3 {
				f.ends = slices.DeleteFunc(f.ends, func(end int32) bool {
					candidate[size-1] = end
					return a.lacks(candidate, subset)
				})
			}
			if len(f.ends) > 0 {
				f.counts = make([]int, len(f.ends))
				families = append(families, f)
			}
		}
	}
	return families
}

// shared returns what two rising lists have in common, in a time that goes by the shorter.
func shared(a, b []int32) (both []int32) {
	if len(b) < len(a) {
		a, b = b, a
	}
	for _, item := range a {
		if len(b) > 0 && b[0] < item {
			skipped, _ := slices.BinarySearch(b, item)
			b = b[skipped:]
		}
		if len(b) > 0 && b[0] == item {
			both, b = append(both, item), b[1:]
		}
	}
	return both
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
