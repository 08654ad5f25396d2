package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A ranking is the registers that keep the least two keys of each lane, as distance.Ranked has them.
type ranking struct {
	least, next, positions reg.Register

	largest, positionBits, four reg.Register // the same in every lane
	firstPositions              operand.Mem
}

func newRanking() ranking {
	const maxRanked = 1 << 10 // distance.MaxRanked
	r := ranking{
		least: build.YMM(), next: build.YMM(), positions: build.YMM(),
		largest: everyLane(math.Float64bits(math.MaxFloat64)), positionBits: everyLane(maxRanked - 1), four: everyLane(4),
		firstPositions: build.GLOBL("firstPositions", build.RODATA|build.NOPTR),
	}
	for lane := range 4 {
		build.DATA(8*lane, operand.U64(lane))
	}
	return r
}

func (r ranking) start() {
	build.VMOVAPD(r.largest, r.least)
	build.VMOVAPD(r.largest, r.next)
	build.VMOVUPD(r.firstPositions, r.positions)
}

// take turns the sums of a block into keys, and ranks them.
func (r ranking) take(sums [vectors]reg.Register) {
	for _, key := range sums {
		build.VANDNPD(key, r.positionBits, key)
		build.VORPD(r.positions, key, key)
		build.VPADDQ(r.four, r.positions, r.positions)
		r.rank(key)
	}
}

func (r ranking) rank(key reg.Register) {
	loser := build.YMM()
	build.VMAXPD(key, r.least, loser)
	build.VMINPD(key, r.least, r.least)
	build.VMINPD(loser, r.next, r.next)
}

// store ranks the lanes among themselves, writes the least two keys, and moves past them.
func (r ranking) store(to reg.Register) {
	const swapHalves, swapNeighbours = 0b01_00_11_10, 0b10_11_00_01
	for _, swap := range []operand.U8{swapHalves, swapNeighbours} {
		least, next := build.YMM(), build.YMM()
		build.VPERMPD(swap, r.least, least)
		build.VPERMPD(swap, r.next, next)
		build.VMINPD(next, r.next, r.next)
		r.rank(least)
	}
	build.VMOVSD(r.least.(reg.Vec).AsX(), operand.Mem{Base: to})
	build.VMOVSD(r.next.(reg.Vec).AsX(), operand.Mem{Base: to, Disp: 8})
	build.ADDQ(operand.U8(16), to)
}
