//go:build !amd64 || purego

package distance

func addBest(sums, p []float64, columns [][Block]float64, stride int, term Term) {
	addPlain(sums, p, columns, stride, term)
}

func (r Ranker) rankBest(dst []Ranked, cells []float64, rows []int32) { r.rankPlain(dst, cells, rows) }
