//go:build !purego

package distance

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

var (
	hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA
	onlyRow = []int32{0}
)

func addBest(sums, p []float64, columns [][Block]float64, stride int, term Term) {
	if hasAVX2 {
		addAVX2(&sums[0], len(sums)/Block, &columns[0], stride, &p[0], len(p), onlyRow, uint8(term), false)
	} else {
		addPlain(sums, p, columns, stride, term)
	}
}

func (r Ranker) rankBest(dst []Ranked, cells []float64, rows []int32) {
	if columns := r.blocks.columns; hasAVX2 {
		pairs := (*float64)(unsafe.Pointer(&dst[0]))
		addAVX2(pairs, len(columns)/r.Width, &columns[0], r.Width, &cells[0], r.Width, rows, uint8(r.term), true)
	} else {
		r.rankPlain(dst, cells, rows)
	}
}
