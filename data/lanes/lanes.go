// Package lanes looks at eight bytes of a text at once, each in its own lane of a uint64, the first lowest.
// That spares the branches of a loop over bytes, which no processor can predict in cells of varying length.
package lanes

import (
	"encoding/binary"
	"unsafe"
)

// Masks that have the same byte in every lane.
const (
	Ones = 0x0101010101010101
	Tops = 0x80 * Ones // a test sets the top bit of the lanes that pass it
	Lows = 0x7f * Ones
)

// Eight returns the first eight bytes of a text.
func Eight(s string) uint64 {
	_ = s[7]
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Pointer(unsafe.StringData(s)))[:])
}

// Few returns a text of one to eight bytes. The lanes after it are 0.
func Few(s string) uint64 {
	n := len(s)
	if n < 4 {
		return (uint64(s[0]) | uint64(s[n>>1])<<8 | uint64(s[n-1])<<16) & (1<<(8*n) - 1)
	}
	return four(s, 0) | four(s, n-4)<<((8*n-32)&63)
}

// four does without the checks of a conversion to bytes, which would double its cost.
func four(s string, at int) uint64 {
	return uint64(binary.LittleEndian.Uint32((*[4]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), at))[:]))
}

// A Text is where some cells lie. One with enough of the text after it can be read whole, whatever its length.
type Text struct {
	start *byte
	room  uintptr // how many positions have sixteen bytes from them on
}

// Of returns the Text of s.
func Of(s string) Text { return Text{unsafe.StringData(s), uintptr(max(len(s)-15, 0))} }

// Holds reports whether a cell starts at least sixteen bytes before the end of t.
func (t Text) Holds(cell string) bool {
	return uintptr(unsafe.Pointer(unsafe.StringData(cell)))-uintptr(unsafe.Pointer(t.start)) < t.room
}

// Short returns a cell of up to fifteen bytes that some [Text] holds. The lanes after it are 0.
func Short(cell string) (low, high uint64) {
	bytes, mask := (*[16]byte)(unsafe.Pointer(unsafe.StringData(cell))), &firstLanes[len(cell)&15]
	return binary.LittleEndian.Uint64(bytes[:8]) & mask[0], binary.LittleEndian.Uint64(bytes[8:]) & mask[1]
}

var firstLanes = func() (masks [16][2]uint64) {
	for n := range masks {
		masks[n] = [2]uint64{1<<(8*n) - 1, 1<<(8*max(n-8, 0)) - 1}
	}
	return masks
}()

// Equal tests for an ASCII character.
func Equal(w uint64, c byte) uint64 { return ^(w&Lows ^ uint64(c)*Ones + Lows | w) & Tops }

// Within tests for the ASCII characters from lo to hi.
func Within(w uint64, lo, hi byte) uint64 {
	return (w&Lows + uint64(0x80-lo)*Ones) &^ (w&Lows + uint64(0x7f-hi)*Ones | w) & Tops
}

// Bits packs the outcome of a test into one bit for each lane.
func Bits(passed uint64) uint64 { return passed * 0x0002040810204081 >> 56 }

// Decimal returns the number whose eight digits, each from 0 to 9, are in the lanes.
func Decimal(w uint64) uint64 {
	w = w * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	w = w * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return w * (10000<<32 + 1) >> 32
}
