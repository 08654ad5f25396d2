//go:build !purego

package distance

import "golang.org/x/sys/cpu"

func addBest(sums, p []float64, columns [][Block]float64, stride int, term Term) {
	if cpu.X86.HasAVX2 {
		addAVX2(&sums[0], len(sums)/Block, p, &columns[0], stride, uint8(term))
	} else {
		addPlain(sums, p, columns, stride, term)
	}
}
