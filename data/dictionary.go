package data

import (
	"math/bits"
	"math/rand/v2"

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
	keys  []uint64 // by code
	room  int      // how many labels there may be before it grows
}

// hashed marks the key of a long label, which another may share. A short label is its own key.
const hashed = 1 << 63

var hashSeed = rand.Uint64()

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
	var keys [64]uint64
	for done := d.encodeShort(codes, labels, stride); done < len(codes); done += len(keys) {
		codes, labels := codes[done:min(done+len(keys), len(codes))], labels[done*stride:]
		for i := range codes {
			keys[i] = d.key(labels[i*stride])
		}
		for i := range codes {
			codes[i] = d.slots[d.home(keys[i])] - 1
		}
		for i, code := range codes {
			if label := labels[i*stride]; code == NoLabel || d.keys[code] != keys[i] || keys[i] >= hashed && d.Labels[code] != label {
				codes[i] = d.code(label, keys[i])
			}
		}
	}
}

// encodeShort goes on while the labels are short and known, as all are in most columns, and returns how many it has done.
func (d *Dictionary) encodeShort(codes []int32, labels []string, stride int) int {
	slots, keys := d.slots, d.keys
	for i := range codes {
		label := labels[i*stride]
		if label == "" {
			codes[i] = NoLabel
			continue
		}
		if len(label) >= 8 {
			return i
		}
		key := lanes.Few(label) | uint64(len(label))<<56
		for at := int(mix(key)); ; at++ {
			code := slots[at&(len(slots)-1)] - 1
			if uint(code) >= uint(len(keys)) {
				return i
			}
			if keys[code] == key {
				codes[i] = code
				break
			}
		}
	}
	return len(codes)
}

func (d *Dictionary) code(label string, key uint64) int32 {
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
func (d *Dictionary) slotOf(label string, key uint64) *int32 {
	for i := d.home(key); ; i = (i + 1) & (len(d.slots) - 1) {
		code := d.slots[i] - 1
		if code == NoLabel || d.keys[code] == key && (key < hashed || d.isSame(d.Labels[code], label)) {
			return &d.slots[i]
		}
	}
}

func (d *Dictionary) isSame(a, b string) bool { return a == b || !d.MatchCase && Fold(a) == Fold(b) }

// home is where the search for a key starts.
func (d *Dictionary) home(key uint64) int { return int(mix(key)) & (len(d.slots) - 1) }

func mix(x uint64) uint64 {
	hi, lo := bits.Mul64(x^hashSeed, 0x9e3779b97f4a7c15)
	return hi ^ lo
}

// key is that of the label, or of Fold(label) unless case matters.
func (d *Dictionary) key(label string) uint64 {
	key, ascii := labelKey(label, !d.MatchCase)
	if !ascii && !d.MatchCase {
		key, _ = labelKey(Fold(label), false)
	}
	return key
}

// labelKey returns the key of a label, with A to Z in lower case if fold is true.
func labelKey(label string, fold bool) (key uint64, ascii bool) {
	folded := func(w uint64) uint64 {
		if fold {
			return w | lanes.Within(w, 'A', 'Z')>>2
		}
		return w
	}
	n := len(label)
	switch {
	case n == 0:
		return 0, true
	case n < 8:
		w := lanes.Few(label)
		return folded(w) | uint64(n)<<56, w&lanes.Tops == 0
	}
	all := lanes.Eight(label[n-8:])
	key = mix(folded(all)) + uint64(n)
	for ; len(label) > 8; label = label[8:] {
		w := lanes.Eight(label)
		key, all = mix(key^folded(w)), all|w
	}
	return key | hashed, all&lanes.Tops == 0
}

// Reserve makes room for so many more labels.
func (d *Dictionary) Reserve(more int) {
	if len(d.Labels)+more > d.room {
		d.grow(len(d.Labels) + more)
	}
}

func (d *Dictionary) grow(least int) {
	// A small table is kept sparse, so that nearly every label is found at home.
	const smallTable, sparseSlots = 1 << 10, 16
	d.room = max(least, 2*d.room, 8)
	slots := max(2*d.room, min(sparseSlots*d.room, smallTable))
	d.slots = work.Make[int32](1 << bits.Len(uint(slots-1)))
	d.Labels, d.keys = append(work.Make[string](d.room)[:0], d.Labels...), append(work.Make[uint64](d.room)[:0], d.keys...)
	for code, key := range d.keys {
		i := d.home(key)
		for d.slots[i] != 0 {
			i = (i + 1) & (len(d.slots) - 1)
		}
		d.slots[i] = int32(code + 1)
	}
}
