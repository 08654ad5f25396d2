package work

import (
	"slices"
	"sync/atomic"
	"unsafe"
)

// hugePage is the size of the large pages of most processors.
const hugePage = 2 << 20

// Make is make([]T, n) for a list that is about to be filled. It asks [Claim] first.
// A long one is put in large pages where the system has them: with small ones,
// mapping fresh memory costs more than most passes over a column do.
func Make[T any](n int) []T {
	var cell T
	size := n * int(unsafe.Sizeof(cell))
	Claim(size)
	cells := make([]T, n)
	if size >= hugePage/8 {
		// Lists follow one another in the heap, so the pages at either end are shared and not wasted.
		start := uintptr(unsafe.Pointer(&cells[0]))
		preferHugePages(start&^(hugePage-1), (start+uintptr(size)+hugePage-1)&^(hugePage-1))
	}
	return cells
}

// MakeMany is [Make] for some lists of one length. Short ones share an allocation, which is then long enough for large pages.
func MakeMany[T any](lists, n int) [][]T {
	var cell T
	together := 1 + hugePage/(1+n*int(unsafe.Sizeof(cell)))
	all := make([][]T, lists)
	for some := range slices.Chunk(all, together) {
		cells := Make[T](len(some) * n)
		for i := range some {
			some[i] = cells[i*n:][:n:n]
		}
	}
	return all
}

// Filled is [Make] with one value in every place.
func Filled[T any](n int, value T) []T {
	cells := Make[T](n)
	for i := range cells {
		cells[i] = value
	}
	return cells
}

// claimedUnasked is how many bytes small claims add up to before there is a look at the memory.
const claimedUnasked = 4 << 20

var (
	room    atomic.Pointer[func(bytes int) bool] // memory is the whole process's, and so is its ration
	claimed atomic.Int64
)

// NoRoom is what [Claim] panics with.
type NoRoom struct{}

// Ration has [Claim] ask hasRoom, until stop is called. The caller must recover from [NoRoom].
func Ration(hasRoom func(bytes int) bool) (stop func()) {
	room.Store(&hasRoom)
	return func() { room.CompareAndSwap(&hasRoom, nil) }
}

// Claim comes before taking memory in proportion to the data. Under a [Ration] that has no
// room it panics, which can be recovered from, as an allocation that the system refuses cannot.
func Claim(bytes int) {
	hasRoom := room.Load()
	if hasRoom == nil || claimed.Add(int64(bytes)) < claimedUnasked {
		return
	}
	claimed.Store(0)
	if !(*hasRoom)(bytes) {
		panic(NoRoom{})
	}
}
