package text

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"math/rand/v2"
	"slices"

	"hitung/data"
	"hitung/data/work"
)

// A key stands for a word: its bytes and then its length or, if those do not fit, its number among the long words.
// Most words are so found, hashed and compared in a few steps that do not depend on their length.
type key struct{ low, high uint64 }

// padding follows a text, so that a key can be read at any place in it.
const (
	padding  = "                "
	keyBytes = len(padding)
)

// A lexicon numbers words in order of first appearance.
type lexicon struct {
	words []string
	keys  []key
	slots []int32 // a hash table with linear probing, of one more than each number
	seed  key
	long  data.Dictionary

	padded []byte // the text being read, and then spaces
	found  []int32
}

func newLexicon() *lexicon {
	return &lexicon{slots: make([]int32, 64), seed: key{rand.Uint64(), rand.Uint64()}, long: data.Dictionary{MatchCase: true}}
}

// firstSpace returns how many of eight bytes come before a space, and the bits of those bytes.
func firstSpace(eight uint64) (n int, before uint64) {
	const ones = 0x0101010101010101
	others := eight ^ ' '*ones
	spaces := (others - ones) &^ others & (0x80 * ones)
	first := spaces & -spaces >> 7
	return bits.TrailingZeros64(spaces) / 8, eight & (first - 1)
}

// numbers returns the number of each word of a text, in a list that the next call overwrites.
func (l *lexicon) numbers(text string) []int32 {
	l.padded = append(append(l.padded[:0], text...), padding...)
	padded, numbers := l.padded, l.found[:0]
	for at := 0; at < len(text); at++ {
		size, low := firstSpace(binary.LittleEndian.Uint64(padded[at:]))
		more, high := firstSpace(binary.LittleEndian.Uint64(padded[at+8:]))
		goesOn := -(size / 8) // all ones or none
		size += more & goesOn
		k := key{low, high&uint64(goesOn) | uint64(size)<<56}
		switch size {
		case 0:
			continue
		case keyBytes:
			size = bytes.IndexByte(padded[at:], ' ')
			k = key{low: uint64(l.long.Code(text[at : at+size]))}
		}
		slot := l.slot(k)
		number := *slot - 1
		if number < 0 {
			number = l.add(slot, k, text[at:at+size])
		}
		numbers = append(numbers, number)
		at += size
	}
	l.found = numbers
	return numbers
}

// slot returns the slot that holds k, or else the free one where it belongs.
func (l *lexicon) slot(k key) *int32 {
	hi, lo := bits.Mul64(k.low^l.seed.low, k.high^l.seed.high)
	for i := hi ^ lo; ; i++ {
		s := &l.slots[i&uint64(len(l.slots)-1)]
		if *s == 0 || l.keys[*s-1] == k {
			return s
		}
	}
}

func (l *lexicon) add(slot *int32, k key, word string) int32 {
	l.words, l.keys = append(l.words, word), append(l.keys, k)
	*slot = int32(len(l.keys))
	if 4*len(l.keys) > len(l.slots) {
		l.slots = work.Make[int32](4 * len(l.slots))
		work.Claim(len(l.slots) * keyBytes)
		l.words, l.keys = slices.Grow(l.words, 3*len(l.keys)), slices.Grow(l.keys, 3*len(l.keys))
		for i, known := range l.keys {
			*l.slot(known) = int32(i + 1)
		}
	}
	return int32(len(l.keys) - 1)
}
