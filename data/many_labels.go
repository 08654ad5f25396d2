package data

import (
	"math/bits"

	"hitung/data/lanes"
	"hitung/data/work"
)

// Encode gives the codes and the labels that an empty [Dictionary] would, and is quicker where few cells repeat.
// The labels may take the place of the cells.
func Encode(cells []string, matchCase bool) (codes []int32, labels []string) {
	const trial, many = 1 << 12, 1 << 15
	d, first := Dictionary{MatchCase: matchCase}, min(len(cells), trial)
	codes = work.Make[int32](len(cells))
	d.Encode(codes, cells[:first])
	switch {
	case len(cells) >= many && 16*len(d.Labels) < first:
		d.encodeKnown(codes[first:], cells[first:])
		return codes, d.Labels
	case len(cells) < many || 100*len(d.Labels) < 99*first:
		d.Encode(codes[first:], cells[first:])
		return codes, d.Labels
	}
	d.markRepeats(codes, cells)
	labels = cells[:0]
	for i, earlier := range codes {
		switch {
		case earlier >= 0:
			codes[i] = codes[earlier]
		case cells[i] != "":
			codes[i], labels = int32(len(labels)), append(labels, cells[i])
		}
	}
	clear(cells[len(labels):])
	return codes, labels
}

// encodeKnown is [Dictionary.Encode] for labels of which few are new. All cores look them up, and then one adds those.
func (d *Dictionary) encodeKnown(codes []int32, labels []string) {
	d.findAll(codes, labels)
	for i, code := range codes {
		if code == NoLabel && labels[i] != "" {
			codes[i] = d.Code(labels[i])
		}
	}
}

// A hashed is a cell's position, and its hash.
type hashed struct {
	hash uint32
	at   int32
}

const (
	heapBits = 8 // of a hash, that choose its heap
	heaps    = 1 << heapBits
)

// markRepeats gives each cell the position of the first with its label, or NoLabel if that is itself. One table for all
// would be far larger than the cache, so the cells are first dealt into heaps, which the cores then search apart.
func (d *Dictionary) markRepeats(earlier []int32, cells []string) {
	dealt, ends := d.deal(earlier, cells)
	work.Pass(len(earlier), cellsPerTask, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			earlier[i] = NoLabel
		}
	})
	work.Pass(heaps, heaps/16, func(lo, hi int) {
		var slots []hashed // with linear probing, and each position plus one
		for h := lo; h < hi; h++ {
			heap := dealt[ends[h]:ends[h+1]]
			work.Claim(32 * len(heap))
			slots = append(slots[:0], make([]hashed, 2<<bits.Len(uint(len(heap))))...)
			last := uint32(len(slots) - 1)
			for _, cell := range heap {
				at := cell.hash & last
				for slots[at].at != 0 && (slots[at].hash != cell.hash || !d.isSame(cells[slots[at].at-1], cells[cell.at])) {
					at = (at + 1) & last
				}
				if first := slots[at].at; first != 0 {
					earlier[cell.at] = first - 1
				} else {
					slots[at] = hashed{cell.hash, cell.at + 1}
				}
			}
		}
	})
}

// deal lists the cells heap after heap, and in order within each. Heap h lies from ends[h] to ends[h+1].
func (d *Dictionary) deal(hashes []int32, cells []string) (dealt []hashed, ends [heaps + 1]int32) {
	const perTask = 1 << 14
	next := make([][heaps]int32, (len(cells)+perTask-1)/perTask) // by task, a count and then a place for each heap
	work.Pass(len(cells), perTask, func(lo, hi int) {
		var keys [keysAtOnce]labelKey
		for counts := &next[lo/perTask]; lo < hi; lo += keysAtOnce {
			keys := keys[:min(keysAtOnce, hi-lo)]
			labelKeys(keys, cells[lo:], 1, !d.MatchCase, lanes.Text{})
			for i, key := range keys {
				hash := uint32(key.hash())
				hashes[lo+i] = int32(hash)
				counts[hash>>(32-heapBits)]++
			}
		}
	})
	for h := range heaps {
		ends[h+1] = ends[h]
		for task := range next {
			next[task][h], ends[h+1] = ends[h+1], ends[h+1]+next[task][h]
		}
	}
	dealt = work.Make[hashed](len(cells))
	work.Pass(len(cells), perTask, func(lo, hi int) {
		places := &next[lo/perTask]
		for i, hash := range hashes[lo:hi] {
			place := &places[uint32(hash)>>(32-heapBits)]
			dealt[*place] = hashed{uint32(hash), int32(lo + i)}
			*place++
		}
	})
	return dealt, ends
}
