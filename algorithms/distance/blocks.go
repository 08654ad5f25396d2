package distance

import (
	"unsafe"

	"hitung/data/work"
)

//go:generate go run -C generate . -out ../avx2_amd64.s -stubs ../avx2_amd64.go -pkg distance

// Block is how many points are measured at once.
const Block = 16

// Padded rounds a count of points up to whole blocks.
func Padded(points int) int { return (points + Block - 1) / Block * Block }

// Blocks is a list of points laid out for measuring: a block at a time, and in a block column by column.
// The places after the last point fill its block, and what is measured there means nothing.
type Blocks struct {
	width   int
	columns [][Block]float64
}

// NewBlocks returns room for a count of points, all at 0.
func NewBlocks(points, width int) Blocks {
	cells := work.Make[float64](Padded(points) * width)
	return Blocks{width, unsafe.Slice((*[Block]float64)(unsafe.Pointer(unsafe.SliceData(cells))), len(cells)/Block)}
}

// Fill puts the points in the first places.
func (b Blocks) Fill(points Points) {
	for i := range points.Len() {
		b.Set(i, points.At(i))
	}
}

// Set puts p at position i.
func (b Blocks) Set(i int, p []float64) {
	columns, lane := b.columns[uint(i)/Block*uint(b.width):][:len(p)], uint(i)%Block
	for j, x := range p {
		columns[j][lane] = x
	}
}

// Gather puts the points at some positions in the first places.
func (b Blocks) Gather(points Points, positions []int) {
	for i, at := range positions {
		b.Set(i, points.At(at))
	}
}

// From returns the points from position lo on, which starts a block.
func (b Blocks) From(lo int) Blocks { return Blocks{b.width, b.columns[lo/Block*b.width:]} }

// A Term is what two coordinates add to a sum.
type Term uint8

// The terms.
const (
	Squared  Term = iota // (x - z)²
	Absolute             // |x - z|
	Unlike               // 1 if x ≠ z, as NaN always is; these are counted first, and the count is added
	Product              // xz
)

// Add adds to sums[i] the terms between p and as many slots of the i-th point, from the given slot on and one after
// another. The length of sums is a number of whole blocks. The bits are the same on every processor.
func (b Blocks) Add(sums, p []float64, slot int, term Term) {
	if len(sums) == 0 || len(p) == 0 {
		return
	}
	blocks := Padded(len(sums)) / Block
	// The assembly checks no bounds, so these do.
	sums, columns := sums[:blocks*Block:len(sums)], b.columns[slot:(blocks-1)*b.width+slot+len(p)]
	addBest(sums, p, columns, b.width, term)
}
