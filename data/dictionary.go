package data

import (
	"math/bits"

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
	keys  []labelKey // by code
	room  int        // how many labels there may be before it grows
}

// Code returns the code of label, adding it if it is new.
// The empty string is a missing value.
func (d *Dictionary) Code(label string) int32 { return d.code(label, d.key(label)) }

// Encode writes the [Dictionary.Code] of each label. It is faster than asking one by one, as the waits for memory overlap.
func (d *Dictionary) Encode(codes []int32, labels []string) {
	d.EncodeEvery(codes[:len(labels)], labels, 1)
}

// EncodeEvery fills codes with those of labels that lie a stride apart.
func (d *Dictionary) EncodeEvery(codes []int32, labels []string, stride int) {
	if d.room == 0 {
		d.grow(1)
	}
	var room [64]labelKey
	for done := 0; done < len(codes); done += len(room) {
		codes, labels := codes[done:min(done+len(room), len(codes))], labels[done*stride:]
		keys := room[:len(codes)]
		labelKeys(keys, labels, stride, !d.MatchCase)
		slots := d.slots
		for i, key := range keys {
			codes[i] = slots[key.hash()&uint(len(slots)-1)] - 1
		}
		for i := d.confirmed(codes, keys); i < len(codes); i += 1 + d.confirmed(codes[i+1:], keys[i+1:]) {
			label, code := labels[i*stride], codes[i]
			if !keys[i].isHash() || code == NoLabel || d.Labels[code] != label {
				codes[i] = d.code(label, keys[i])
			}
		}
	}
}

// confirmed counts the first codes that are surely those of the keys.
func (d *Dictionary) confirmed(codes []int32, keys []labelKey) int {
	known := d.keys
	for i, code := range codes[:len(keys)] {
		if key := keys[i]; uint(code) >= uint(len(known)) || known[code] != key || key.isHash() {
			return i
		}
	}
	return len(keys)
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
	return *d.slotOf(label, d.key(label)) - 1
}

// slotOf returns the slot that holds label, or else the free one where it belongs.
func (d *Dictionary) slotOf(label string, key labelKey) *int32 {
	for at := key.hash(); ; at++ {
		slot := &d.slots[at&uint(len(d.slots)-1)]
		if code := *slot - 1; code == NoLabel || d.keys[code] == key && (!key.isHash() || d.isSame(d.Labels[code], label)) {
			return slot
		}
	}
}

func (d *Dictionary) isSame(a, b string) bool { return a == b || !d.MatchCase && Fold(a) == Fold(b) }

func (d *Dictionary) key(label string) labelKey {
	var key [1]labelKey
	labelKeys(key[:], []string{label}, 1, !d.MatchCase)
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
	d.room = max(least, 2*d.room, 8)
	slots := max(2*d.room, min(sparseSlots*d.room, smallTable))
	d.slots = work.Make[int32](1 << bits.Len(uint(slots-1)))
	d.Labels, d.keys = append(work.Make[string](d.room)[:0], d.Labels...), append(work.Make[labelKey](d.room)[:0], d.keys...)
	last := uint(len(d.slots) - 1)
	for code, key := range d.keys {
		at := key.hash()
		for d.slots[at&last] != 0 {
			at++
		}
		d.slots[at&last] = int32(code + 1)
	}
}
