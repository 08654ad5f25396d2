package rules

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"hitung/data"
	"hitung/data/work"
)

// The most frequent sets and rules that are found.
const (
	MaxSets  = 100_000
	MaxRules = 1_000_000
)

// The errors for passing those limits.
var (
	ErrSets  = errors.New("rules: too many frequent sets")
	ErrRules = errors.New("rules: too many rules")
)

// A Miner finds the sets that at least least baskets hold, which must be 1 or more.
type Miner func(ctx context.Context, b *Baskets, least int) (*Frequent, error)

// A Set is some items, and the number of baskets that hold them all.
type Set struct {
	Items []int32
	Count int
}

// Frequent is the frequent sets of some baskets.
type Frequent struct {
	Sets []Set // by size, and then by their items

	// Counted says, for each size from 1, how many candidates [Apriori] counted.
	Counted []int

	last   []int32 // the last item of each set
	levels []span  // of each size from 1
	longer []span  // for each set, those that add one item at its end
}

// A span is the sets from one position up to, and without, another.
type span struct{ from, to int }

// Sizes returns the size of the largest set.
func (f *Frequent) Sizes() int { return len(f.levels) }

// OfSize returns the sets of a size from 1.
func (f *Frequent) OfSize(size int) []Set {
	if size > f.Sizes() {
		return nil
	}
	return f.within(f.levels[size-1])
}

func (f *Frequent) within(s span) []Set { return f.Sets[s.from:s.to] }

// add appends the sets of the next size, which must be in order.
func (f *Frequent) add(sets []Set) {
	if len(sets) == 0 {
		return
	}
	from, size := len(f.Sets), len(sets[0].Items)
	f.Sets, f.longer = append(f.Sets, sets...), append(f.longer, make([]span, len(sets))...)
	f.levels = append(f.levels, span{from, len(f.Sets)})
	for _, s := range sets {
		f.last = append(f.last, s.Items[size-1])
	}
	for i := from; i < len(f.Sets) && size > 1; i++ {
		longer := &f.longer[f.Find(f.Sets[i].Items[:size-1])]
		if longer.to == 0 {
			longer.from = i
		}
		longer.to = i + 1
	}
}

// Find returns the position of a set that is not empty, or -1 if it is not frequent.
func (f *Frequent) Find(set []int32) int {
	if f.levels == nil {
		return -1
	}
	among, at := f.levels[0], -1
	for _, item := range set {
		i, found := slices.BinarySearch(f.last[among.from:among.to], item)
		if !found {
			return -1
		}
		at = among.from + i
		among = f.longer[at]
	}
	return at
}

// Compare orders sets by size, and then by their items.
func Compare(a, b Set) int {
	return cmp.Or(len(a.Items)-len(b.Items), slices.Compare(a.Items, b.Items))
}

// Reaches reports whether part / whole is at least a share. One that equals it on paper does.
func Reaches(part, whole int, share float64) bool {
	return data.Order(float64(part)/float64(whole), share) >= 0
}

// Least returns the fewest of n baskets, from 1, that reach a share.
func Least(share float64, n int) int {
	least := max(1, int(math.Ceil(share*float64(n))))
	if least > 1 && Reaches(least-1, n, share) {
		return least - 1
	}
	return least
}

// A pool keeps the working space of finished tasks for later ones.
type pool[T any] struct{ free sync.Pool }

func (p *pool[T]) get() *T {
	if used, ok := p.free.Get().(*T); ok {
		return used
	}
	return new(T)
}

func (p *pool[T]) put(used *T) { p.free.Put(used) }

// zeros returns n zeros, in the room of some cells if they have it.
func zeros(cells []int32, n int) []int32 {
	if cap(cells) < n {
		return work.Make[int32](max(n, 2*cap(cells)))[:n]
	}
	clear(cells[:n])
	return cells[:n]
}

// A quota counts what the tasks of one job find.
type quota struct {
	found atomic.Int64
	most  int
	past  error
}

// take counts n more, and fails if that is too many.
func (q *quota) take(n int) error {
	if q.found.Add(int64(n)) > int64(q.most) {
		return q.past
	}
	return nil
}
