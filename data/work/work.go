// Package work spreads loops over the cores and reports how far they are.
//
// Every parallel loop in hitung goes through [Each]. Its tasks are fixed by the
// caller and not by the number of cores, so results do not depend on the machine.
package work

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls task(0) to task(n-1), on several cores when there are several.
// It returns the error of the lowest task that failed, or else the context's.
// A panic in a task is raised again in the caller, where a session catches it.
func Each(ctx context.Context, n int, task func(i int) error) error {
	var (
		next   atomic.Int64
		mu     sync.Mutex
		failed = n
		first  error
		raise  func()
	)
	worker := func() {
		defer func() {
			if r := recover(); r != nil {
				next.Store(int64(n))
				mu.Lock()
				defer mu.Unlock()
				raise = func() { panic(r) }
			}
		}()
		for ctx.Err() == nil {
			i := int(next.Add(1)) - 1
			if i >= n {
				return
			}
			if err := task(i); err != nil {
				next.Store(int64(n))
				mu.Lock()
				if i < failed {
					failed, first = i, err
				}
				mu.Unlock()
			}
		}
	}
	var wg sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		wg.Go(worker)
	}
	worker()
	wg.Wait()
	if raise != nil {
		raise()
	}
	if first != nil {
		return first
	}
	return ctx.Err()
}

// Blocks calls task on consecutive ranges [lo, hi) of at most size positions
// that cover 0 to n. Work of one block stays on the calling goroutine.
func Blocks(ctx context.Context, n, size int, task func(lo, hi int)) error {
	if n <= size {
		task(0, n)
		return ctx.Err()
	}
	return Each(ctx, (n+size-1)/size, func(i int) error {
		task(i*size, min((i+1)*size, n))
		return nil
	})
}

// Pass is [Blocks] for one pass over a column, which is too short to need interrupting.
func Pass(n, size int, task func(lo, hi int)) { _ = Blocks(context.Background(), n, size, task) }

// Share is [Pass] for a task on each of n things, of which a core takes so many at once.
func Share(n, size int, task func(i int)) {
	Pass(n, size, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			task(i)
		}
	})
}
