package data

import (
	"math/bits"

	"hitung/data/work"
)

// A numbering numbers keys in order of first appearance. The zero value is empty.
type numbering struct {
	count int32

	// slots is a hash table with linear probing, at most half full.
	slots []numbered
	shift uint8 // leaves as many bits of a hash as pick a slot
}

type numbered struct {
	low, high uint32 // of the key; halves leave the slot without padding
	next      int32  // one more than the number; 0 in a free slot
}

func (n *numbering) of(key uint64) int32 {
	if 2*int(n.count) >= len(n.slots) {
		n.grow()
	}
	s := n.slotOf(key)
	if s.next == 0 {
		n.count++
		*s = numbered{uint32(key), uint32(key >> 32), n.count}
	}
	return s.next - 1
}

// ofValues writes the number of each value. If it may not add one that is new, it writes -1, and several cores may call it at once.
func (n *numbering) ofValues(numbers []int32, values []float64, add bool) {
	var keys, homes [keysAtOnce]uint64
	for done := 0; done < len(values); done += keysAtOnce {
		some, numbers := values[done:min(done+keysAtOnce, len(values))], numbers[done:]
		for add && 2*(int(n.count)+len(some)) > len(n.slots) {
			n.grow()
		}
		slots, last := n.slots, uint64(len(n.slots)-1)
		for i, x := range some {
			keys[i] = keyOf(x)
			homes[i] = n.home(keys[i])
		}
		for i, home := range homes[:len(some)] { // only to fetch them, so that the waits for memory overlap
			numbers[i] = slots[home].next
		}
		for i, at := range homes[:len(some)] {
			for slots[at].key() != keys[i] && slots[at].next != 0 {
				at = (at + 1) & last
			}
			numbers[i] = slots[at].next - 1
			if add && numbers[i] < 0 {
				numbers[i] = n.of(keys[i])
			}
		}
	}
}

func (n *numbering) home(key uint64) uint64 { return mix(key) * goldenRatio >> (n.shift & 63) }

// slotOf returns the slot that holds key, or else the free one where it belongs.
func (n *numbering) slotOf(key uint64) *numbered {
	for i := n.home(key); ; i = (i + 1) & uint64(len(n.slots)-1) {
		if s := &n.slots[i]; s.key() == key || s.next == 0 {
			return s
		}
	}
}

func (s *numbered) key() uint64 { return uint64(s.high)<<32 | uint64(s.low) }

func (n *numbering) grow() {
	old := n.slots
	n.slots = work.Make[numbered](max(16, 2*len(old), min(4*len(old), 1<<17)))
	n.shift = uint8(bits.LeadingZeros64(uint64(len(n.slots) - 1)))
	for _, s := range old {
		if s.next != 0 {
			*n.slotOf(s.key()) = s
		}
	}
}
