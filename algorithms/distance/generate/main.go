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
	vectorBytes = 32
	vectors     = 4 // that hold one column of a block
	columnBytes = vectors * vectorBytes
)

// A term is the instructions that set out to what the cells z and the number x add to four sums.
// Its mask is in every lane of a register. No product is fused with an addition, which would change the bits.
type term struct {
	name    string
	mask    uint64
	isCount bool // the terms are added to each other first, and then to the sums
	emit    func(z operand.Mem, x, mask, out reg.Register)
}

// terms are in the order of the constants of distance.Term.
var terms = []term{
	{"squared", 0, false, func(z operand.Mem, x, _, out reg.Register) {
		build.VSUBPD(z, x, out)
		build.VMULPD(out, out, out)
	}},
	{"absolute", math.MaxInt64, false, func(z operand.Mem, x, allButSign, out reg.Register) {
		build.VSUBPD(z, x, out)
		build.VANDPD(allButSign, out, out)
	}},
	{"unlike", math.Float64bits(1), true, func(z operand.Mem, x, one, out reg.Register) {
		const unequalOrNaN = 4
		build.VCMPPD(operand.U8(unequalOrNaN), z, x, out)
		build.VANDPD(one, out, out)
	}},
	{"product", 0, false, func(z operand.Mem, x, _, out reg.Register) {
		build.VMULPD(z, x, out)
	}},
}

// arguments are the registers of the function's arguments. Both counts are at least 1.
type arguments struct {
	sums, blocks reg.Register
	p, width     reg.Register
	cells, step  reg.Register // step is in bytes, from one block to the next
}

func main() {
	build.ConstraintExpr("amd64,!purego")
	build.TEXT("addAVX2", build.NOSPLIT, "func(sums *float64, blocks int, p []float64, cells *[16]float64, stride int, term uint8)")
	build.Pragma("noescape")
	build.Doc("addAVX2 is [addPlain] for one block or more, and one column or more.")
	a := arguments{
		sums: build.Load(build.Param("sums"), build.GP64()), blocks: build.Load(build.Param("blocks"), build.GP64()),
		p: build.Load(build.Param("p").Base(), build.GP64()), width: build.Load(build.Param("p").Len(), build.GP64()),
		cells: build.Load(build.Param("cells"), build.GP64()), step: build.Load(build.Param("stride"), build.GP64()),
	}
	build.IMUL3Q(operand.U32(columnBytes), a.step, a.step)
	chosen := build.Load(build.Param("term"), build.GP64())
	for i, t := range terms[1:] {
		build.CMPQ(chosen, operand.U8(i+1))
		build.JE(operand.LabelRef(t.name))
	}
	for _, t := range terms {
		loop(a, t)
	}
	build.Generate()
}

// loop keeps the sums of a block in registers while it goes through the columns.
func loop(a arguments, t term) {
	build.Label(t.name)
	mask := build.YMM()
	if t.mask != 0 {
		bits := build.GP64()
		build.MOVQ(operand.U64(t.mask), bits)
		build.VMOVQ(bits, mask.AsX())
		build.VPBROADCASTQ(mask.AsX(), mask)
	}

	build.Label(t.name + "Block")
	var sums [vectors]reg.Register
	for v := range sums {
		sums[v] = build.YMM()
		if t.isCount {
			build.VXORPD(sums[v], sums[v], sums[v])
		} else {
			build.VMOVUPD(vector(a.sums, v), sums[v])
		}
	}
	column, j := build.GP64(), build.GP64()
	build.MOVQ(a.cells, column)
	build.XORQ(j, j)

	build.Label(t.name + "Column")
	x := build.YMM()
	build.VBROADCASTSD(operand.Mem{Base: a.p, Index: j, Scale: 8}, x)
	for v, sum := range sums {
		out := build.YMM()
		t.emit(vector(column, v), x, mask, out)
		build.VADDPD(out, sum, sum)
	}
	build.ADDQ(operand.U32(columnBytes), column)
	build.INCQ(j)
	build.CMPQ(j, a.width)
	build.JL(operand.LabelRef(t.name + "Column"))

	for v, sum := range sums {
		if t.isCount {
			build.VADDPD(vector(a.sums, v), sum, sum)
		}
		build.VMOVUPD(sum, vector(a.sums, v))
	}
	build.ADDQ(operand.U32(columnBytes), a.sums)
	build.ADDQ(a.step, a.cells)
	build.DECQ(a.blocks)
	build.JNZ(operand.LabelRef(t.name + "Block"))
	build.VZEROUPPER()
	build.RET()
}

func vector(base reg.Register, v int) operand.Mem {
	return operand.Mem{Base: base, Disp: v * vectorBytes}
}
