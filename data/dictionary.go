package data

import (
	"math/bits"

	"hitung/data/lanes"
	"hitung/data/work"
)

// A Dictionary numbers labels in order of first appearance. Labels that differ
// only in case get one code and keep the first spelling. The zero value is empty.
type Dictionary struct {
	Labels    []string
	MatchCase bool // tell labels apart by case too

	// slots is a hash table with linear probing, at most half full, of codes plus one. It holds
	// no pointers and no folded copies, which matters for a column of a million names.
	slots []int32
	keys  []labelKey // by code plus one; that of a free slot is the key of ""
	room  int        // how many labels there may be before it grows
}

// Code returns the code of label, adding it if it is new.
// The empty string is a missing value.
func (d *Dictionary) Code(label string) int32 { return d.code(label, d.key(label)) }

// Encode writes the [Dictionary.Code] of each label. It is faster than asking one by one, as the waits for memory overlap.
func (d *Dictionary) Encode(codes []int32, labels []string) {
	d.EncodeEvery(codes[:len(labels)], labels, 1, lanes.Text{})
}

// EncodeEvery fills codes with those of labels that lie a stride apart, most of them within a text.
func (d *Dictionary) EncodeEvery(codes []int32, labels []string, stride int, within lanes.Text) {
	d.Reserve(1)
	d.seek(codes, labels, stride, within, d.code)
}

// seek gives labels the codes that they plainly have, and leaves the others to settle.
func (d *Dictionary) seek(codes []int32, labels []string, stride int, within lanes.Text, settle func(string, labelKey) int32) {
	var room [keysAtOnce]labelKey
	for done := 0; done < len(codes); done += keysAtOnce {
		codes, labels := codes[done:min(done+keysAtOnce, len(codes))], labels[done*stride:]
		keys := room[:len(codes)]
		someHash := labelKeys(keys, labels, stride, !d.MatchCase, within)
		if allFound := d.lookUp(codes, keys); allFound && !someHash {
			continue
		}
		for i, code := range codes {
			if label := labels[i*stride]; code == unknown || someHash && keys[i].isHash() && d.Labels[code] != label {
				codes[i] = settle(label, keys[i])
			}
		}
	}
}

const (
	keysAtOnce = 128
	unknown    = NoLabel - 1
)

// lookUp gives each key the code that it has in its first few slots, or else unknown. It tries
// one slot for all keys and then the next, with no branch to guess, so that the waits for memory overlap.
func (d *Dictionary) lookUp(codes []int32, keys []labelKey) (allFound bool) {
	const tries = 3
	codes = codes[:len(keys)]
	slots, known, last := d.slots, d.keys, uint(len(d.slots)-1)
	for i, key := range keys {
		codes[i] = slots[key.hash()&last] - 1
	}
	var room [keysAtOnce]uint8
	left := 0
	for i, key := range keys {
		room[uint(left)%keysAtOnce] = uint8(i)
		left += key.unlike(known[codes[i]+1])
	}
	for try := uint(1); try < tries && left > 0 && 2*left < len(keys); try++ { // if more are left, they are new
		sought := room[:left]
		for _, i := range sought {
			codes[i] = slots[(keys[i].hash()+try)&last] - 1
		}
		left = 0
		for _, i := range sought {
			room[uint(left)%keysAtOnce] = i
			left += keys[i].unlike(known[codes[i]+1])
		}
	}
	for _, i := range room[:left] {
		codes[i] = unknown
	}
	return left == 0
}

func (d *Dictionary) code(label string, key labelKey) int32 {
	if label == "" {
		return NoLabel
	}
	d.Reserve(1)
	slot := d.slotOf(label, key)
	if *slot == 0 {
		d.Labels, d.keys = append(d.Labels, label), append(d.keys, key)
		*slot = int32(len(d.Labels))
	}
	return *slot - 1
}

// Find returns the code of label, or NoLabel if it has none.
func (d *Dictionary) Find(label string) int32 {
	if len(d.slots) == 0 {
		return NoLabel
	}
	return d.find(label, d.key(label))
}

func (d *Dictionary) find(label string, key labelKey) int32 { return *d.slotOf(label, key) - 1 }

// findAll writes what [Dictionary.Find] gives for each label, in a dictionary that has room for some.
func (d *Dictionary) findAll(codes []int32, labels []string) {
	work.Pass(len(labels), 1<<13, func(lo, hi int) { d.seek(codes[lo:hi], labels[lo:], 1, lanes.Text{}, d.find) })
}

// slotOf returns the slot that holds label, or else the free one where it belongs.
func (d *Dictionary) slotOf(label string, key labelKey) *int32 {
	for at := key.hash(); ; at++ {
		slot := &d.slots[at&uint(len(d.slots)-1)]
		if code := *slot - 1; code == NoLabel || d.keys[*slot] == key && (!key.isHash() || d.isSame(d.Labels[code], label)) {
			return slot
		}
	}
}

func (d *Dictionary) isSame(a, b string) bool { return a == b || !d.MatchCase && Fold(a) == Fold(b) }

func (d *Dictionary) key(label string) labelKey {
	var key [1]labelKey
	labelKeys(key[:], []string{label}, 1, !d.MatchCase, lanes.Text{})
	return key[0]
}

// Reserve makes room for so many more labels.
func (d *Dictionary) Reserve(more int) {
	if len(d.Labels)+more > d.room {
		d.grow(len(d.Labels) + more)
	}
}

func (d *Dictionary) grow(least int) {
	// A small table is kept sparse, so that nearly every label is found at home.
	const smallTable, sparseSlots = 1 << 12, 16
	d.room = max(least, 2*d.room, min(4*d.room, 1<<16), 4)
	slots := max(2*d.room, min(sparseSlots*d.room, smallTable))
	d.slots = work.Make[int32](1 << bits.Len(uint(slots-1)))
	keys := work.Make[labelKey](1 + d.room)[:1+len(d.Labels)]
	copy(keys, d.keys)
	d.Labels, d.keys = append(work.Make[string](d.room)[:0], d.Labels...), keys
	last := uint(len(d.slots) - 1)
	for code, key := range d.keys[1:] {
		at := key.hash()
		for d.slots[at&last] != 0 {
			at++
		}
		d.slots[at&last] = int32(code + 1)
	}
}
