package tree

import (
	"context"
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"hitung/data"
	"hitung/data/work"
)

// A fitter holds what one pass over the training rows shares among the cores.
type fitter struct {
	*Tree
	ctx    context.Context
	meter  *work.Meter
	refuse context.CancelCauseFunc // ends the growing

	lists  []list  // the features that are kept in order
	blocks []block // and those that are counted

	byRow []ranking // in a forest, for each list; its samples need then keep no lists

	// xlogx[n] is n log2 n, and rise[n] is xlogx[n+1] - xlogx[n].
	xlogx, rise []float64

	all    []int  // the numbers of the features
	many   []bool // the features that Weka leaves out of the average gain
	widest int    // the most branches of any split
	serial bool   // everything stays on one goroutine

	forked atomic.Int64 // the goroutines at work on branches, besides the first

	mu   sync.Mutex
	idle []*scratch
}

// newFitter returns a fitter and the rows that have a class.
func newFitter(ctx context.Context, t *Tree) (*fitter, sample) {
	f := &fitter{Tree: t, ctx: ctx, all: data.Sequence(len(t.Features))}
	for j := range t.Features {
		f.widest = max(f.widest, t.Branches(j))
	}
	cases := make([]member, 0, t.Target.Len())
	for row, class := range t.Target.Codes {
		if class != data.NoLabel {
			cases = append(cases, member{int32(row), class})
		}
	}
	return f, sample{cases: cases}
}

// plogp returns x log2 x, which is 0 at 0. The information in a set of class
// weights c, its weight times its entropy, is plogp(Σc) - Σ plogp(c).
func (f *fitter) plogp(x float64) float64 {
	if n := int(x); float64(n) == x && uint(n) < uint(len(f.xlogx)) {
		return f.xlogx[n]
	}
	return f.fraction(x)
}

//go:noinline
func (f *fitter) fraction(x float64) float64 {
	if f.Weka && x < epsilon {
		return 0
	}
	return xlog2x(x)
}

func xlog2x(x float64) float64 {
	if x <= 0 {
		return 0
	}
	return x * math.Log(x) * math.Log2E
}

// A scratch is the working memory of one goroutine. Its counters are zero between uses.
type scratch struct {
	weights []float64 // by class
	present []int32   // the classes that weights holds
	cells   []blockTable
	wholes  []wholeSides
	parts   []partSides
	slots   []slot // by branch, after one for missing values

	// The slabs of [carve].
	nodes   []Node
	classes []ClassWeight
	groups  []group

	codes    [128][blockWidth]uint8
	tests    []Test
	order    []int
	branches []int32
	cursors  []int32
	sides    []uint8 // by row
	ginis    *[MaxClasses]giniSides
	moves    []move
	entries  []entry
	unsorted []entry
	cases    []member
	shares   []float64

	labels     []labelCases
	labelCells []ClassWeight
	places     []int32 // by class, its position among a node's
	totals     []float64
	rooms      []*[2]room // by depth
	drawn      sample     // the rows of a forest's tree
}

// sized returns the first n elements of a buffer, which it enlarges if it must.
func sized[T any](buffer *[]T, n int) []T {
	if len(*buffer) < n {
		*buffer = make([]T, n)
	}
	return (*buffer)[:n]
}

// carve returns n zero elements for good. It cuts them from a slab, as an allocation costs more than a small node does.
// Slabs grow with use, so that a small tree holds little that it does not need.
func carve[T any](slab *[]T, n int) []T {
	const mostInSlab = 256
	if len(*slab)+n > cap(*slab) {
		*slab = make([]T, 0, max(n, min(2*cap(*slab), mostInSlab)))
	}
	from := len(*slab)
	*slab = (*slab)[:from+n]
	return (*slab)[from : from+n : from+n]
}

func (f *fitter) borrow() *scratch {
	f.mu.Lock()
	defer f.mu.Unlock()
	if last := len(f.idle) - 1; last >= 0 {
		sc := f.idle[last]
		f.idle = f.idle[:last]
		return sc
	}
	return &scratch{weights: make([]float64, len(f.Target.Labels)), slots: make([]slot, f.widest+1)}
}

func (f *fitter) release(sc *scratch) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.idle = append(f.idle, sc)
}

// parallelCells is the size, in cases times features, from which a node's work
// is spread over the cores. The tests lower it.
var parallelCells = 1 << 16

// large reports whether a node's work is spread over the cores. Such a node
// passes a nil scratch, and each of its tasks borrows one.
func (f *fitter) large(s *sample) bool {
	return !f.serial && len(s.cases)*(1+len(f.lists)+len(f.blocks)*4) >= parallelCells
}

// with runs a job with sc, or with a borrowed scratch if sc is nil.
func (f *fitter) with(sc *scratch, job func(*scratch)) {
	if sc == nil {
		sc = f.borrow()
		defer f.release(sc)
	}
	job(sc)
}

// each runs n tasks: in turn with sc, or on all cores with nil if sc is nil.
// An interrupt leaves tasks undone, and whoever began the pass reports it.
func (f *fitter) each(n int, sc *scratch, task func(i int, sc *scratch)) {
	if sc != nil {
		for i := range n {
			task(i, sc)
		}
		return
	}
	_ = work.Each(f.ctx, n, func(i int) error {
		task(i, nil)
		return nil
	})
}

// eachBranch is [fitter.each] for the groups of a division. Every branch under way holds its own
// copy of the strays, so branches that have some are taken in turn while all the cores are busy.
func (f *fitter) eachBranch(d *division, sc *scratch, task func(g int, sc *scratch)) {
	if sc != nil || len(d.strays.cases) > 0 && f.forked.Load() >= int64(runtime.GOMAXPROCS(0)) {
		for g := 0; g < len(d.groups) && (sc != nil || f.ctx.Err() == nil); g++ {
			task(g, sc)
		}
		return
	}
	f.forked.Add(-1) // while this one waits
	defer f.forked.Add(1)
	f.each(len(d.groups), nil, func(g int, _ *scratch) {
		f.forked.Add(1)
		defer f.forked.Add(-1)
		task(g, nil)
	})
}
