// Command generate writes the AVX2 form of the loop in [distance.Blocks.Add]. It is a
// module of its own so that hitung does not require avo. To run it:
//
//	go generate ./algorithms/distance
package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	rowBytes    = 4
	vectorBytes = 32
	vectors     = 4 // that hold one column of a block
	columnBytes = vectors * vectorBytes
)

// A term is the instructions that set out to what the cells z and the number x add to four sums.
// Its mask is in every lane of a register. No product that needs rounding is fused with an addition, which would change the bits.
type term struct {
	name     string
	mask     uint64
	isCount  bool // the terms are added to each other first, and then to the sums
	isRanked bool // the sums are distances
	emit     func(z operand.Mem, x, mask, out reg.Register)
}

// terms are in the order of the constants of distance.Term.
var terms = []term{
	{name: "squared", mask: math.Float64bits(1), isRanked: true, emit: func(z operand.Mem, x, one, out reg.Register) {
		// x - 1z has the bits of x - z. With half of the differences, the multipliers have as much to do as the adders.
		if z.Disp < columnBytes/2 {
			build.VSUBPD(z, x, out)
		} else {
			build.VMOVAPD(x, out)
			build.VFNMADD231PD(z, one, out)
		}
		build.VMULPD(out, out, out)
	}},
	{name: "absolute", mask: math.MaxInt64, isRanked: true, emit: func(z operand.Mem, x, allButSign, out reg.Register) {
		build.VSUBPD(z, x, out)
		build.VANDPD(allButSign, out, out)
	}},
	{name: "unlike", mask: math.Float64bits(1), isCount: true, emit: func(z operand.Mem, x, one, out reg.Register) {
		const unequalOrNaN = 4
		build.VCMPPD(operand.U8(unequalOrNaN), z, x, out)
		build.VANDPD(one, out, out)
	}},
	{name: "product", emit: func(z operand.Mem, x, _, out reg.Register) {
		build.VMULPD(z, x, out)
	}},
}

// arguments are the registers of the function's arguments. Every count is at least 1.
type arguments struct {
	sums, blocks   reg.Register
	cells, step    reg.Register // step is in bytes, from one block to the next
	points, pitch  reg.Register // and pitch from one point to the next
	width          reg.Register
	rows, rowsLeft reg.Register
	ranks          reg.Register // not 0 if only the least two sums of each point are kept
}

func main() {
	build.ConstraintExpr("amd64,!purego")
	build.TEXT("addAVX2", build.NOSPLIT,
		"func(sums *float64, blocks int, cells *[16]float64, stride int, points *float64, width int, rows []int32, term uint8, ranks bool)")
	build.Pragma("noescape")
	build.Doc("addAVX2 is [addPlain] or, if ranks is true, [Ranker.rankPlain]. No count may be 0.")
	load := func(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }
	a := arguments{
		sums: load("sums"), blocks: load("blocks"), cells: load("cells"), step: load("stride"),
		points: load("points"), pitch: build.GP64(), width: load("width"), ranks: load("ranks"),
		rows: build.Load(build.Param("rows").Base(), build.GP64()), rowsLeft: build.Load(build.Param("rows").Len(), build.GP64()),
	}
	build.IMUL3Q(operand.U32(columnBytes), a.step, a.step)
	build.IMUL3Q(operand.U32(8), a.width, a.pitch)
	r := newRanking()
	chosen := build.Load(build.Param("term"), build.GP64())
	for i, t := range terms[1:] {
		build.CMPQ(chosen, operand.U8(i+1))
		build.JE(operand.LabelRef(t.name))
	}
	for _, t := range terms {
		loop(a, t, r)
	}
	build.Generate()
}

// loop keeps the sums of a block in registers while it goes through the columns.
func loop(a arguments, t term, r ranking) {
	build.Label(t.name)
	mask := everyLane(t.mask)

	build.Label(t.name + "Point")
	fetchAhead(a, t.name)
	p, block, blocksLeft := a.point(0), build.GP64(), build.GP64()
	build.MOVQ(a.cells, block)
	build.MOVQ(a.blocks, blocksLeft)
	r.start()

	build.Label(t.name + "Block")
	var sums [vectors]reg.Register
	for v := range sums {
		sums[v] = build.YMM()
		build.VXORPD(sums[v], sums[v], sums[v])
	}
	if !t.isCount {
		a.ifRanking(t.name + "Started")
		for v, sum := range sums {
			build.VMOVUPD(vector(a.sums, v), sum)
		}
		build.Label(t.name + "Started")
	}
	column, j := build.GP64(), build.GP64()
	build.MOVQ(block, column)
	build.XORQ(j, j)

	build.Label(t.name + "Column")
	x := build.YMM()
	build.VBROADCASTSD(operand.Mem{Base: p, Index: j, Scale: 8}, x)
	for v, sum := range sums {
		out := build.YMM()
		t.emit(vector(column, v), x, mask, out)
		build.VADDPD(out, sum, sum)
	}
	build.ADDQ(operand.U32(columnBytes), column)
	build.INCQ(j)
	build.CMPQ(j, a.width)
	build.JL(operand.LabelRef(t.name + "Column"))
	build.ADDQ(a.step, block)

	if t.isRanked {
		a.ifRanking(t.name + "Rank")
	}
	for v, sum := range sums {
		if t.isCount {
			build.VADDPD(vector(a.sums, v), sum, sum)
		}
		build.VMOVUPD(sum, vector(a.sums, v))
	}
	build.ADDQ(operand.U32(columnBytes), a.sums)
	countDown(blocksLeft, t.name+"Block")
	if t.isRanked {
		build.JMP(operand.LabelRef(t.name + "Next"))
		build.Label(t.name + "Rank")
		r.take(sums)
		countDown(blocksLeft, t.name+"Block")
		r.store(a.sums)
		build.Label(t.name + "Next")
	}
	build.ADDQ(operand.U8(rowBytes), a.rows)
	countDown(a.rowsLeft, t.name+"Point")
	build.VZEROUPPER()
	build.RET()
}

func (a arguments) ifRanking(label string) {
	build.TESTQ(a.ranks, a.ranks)
	build.JNZ(operand.LabelRef(label))
}

func countDown(left reg.Register, again string) {
	build.DECQ(left)
	build.JNZ(operand.LabelRef(again))
}

func everyLane(bits uint64) reg.Register {
	word, lanes := build.GP64(), build.YMM()
	build.MOVQ(operand.U64(bits), word)
	build.VMOVQ(word, lanes.AsX())
	build.VPBROADCASTQ(lanes.AsX(), lanes)
	return lanes
}

// point returns the address of the point that is so many places further on in the list of rows.
func (a arguments) point(ahead int) reg.Register {
	p := build.GP64()
	build.MOVLQSX(operand.Mem{Base: a.rows, Disp: ahead * rowBytes}, p)
	build.IMULQ(a.pitch, p)
	build.ADDQ(a.points, p)
	return p
}

// fetchAhead asks memory for a later point, which then arrives while those before it are measured.
func fetchAhead(a arguments, name string) {
	const ahead, lineBytes = 24, 64
	build.CMPQ(a.rowsLeft, operand.U8(ahead))
	build.JLE(operand.LabelRef(name + "Fetched"))
	p, offset := a.point(ahead), build.GP64()
	build.PREFETCHT0(operand.Mem{Base: p})
	build.MOVQ(a.pitch, offset)
	build.Label(name + "Fetch")
	build.PREFETCHT0(operand.Mem{Base: p, Index: offset, Scale: 1, Disp: -1})
	build.SUBQ(operand.U8(lineBytes), offset)
	build.JG(operand.LabelRef(name + "Fetch"))
	build.Label(name + "Fetched")
}

func vector(base reg.Register, v int) operand.Mem {
	return operand.Mem{Base: base, Disp: v * vectorBytes}
}
