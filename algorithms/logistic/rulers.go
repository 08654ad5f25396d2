package logistic

import (
	"math"
	"slices"

	"hitung/algorithms/linear"
)

// A ruler measures a term as (x - origin) / unit, which keeps the sums well conditioned and does not change the model.
type ruler struct{ origin, unit float64 }

// rulers centres the dense terms, and gives all of them the same curvature at the start.
func (m *Model) rulers(nonZeros []int) []ruler {
	rulers := []ruler{{0, 1}}
	for j, t := range m.Terms[1:] {
		r := ruler{t.Mean, math.Hypot(t.SD, 2*math.Sqrt(m.Penalty/float64(m.Rows)))}
		if !m.isDense(nonZeros[j+1]) {
			r = ruler{0, math.Hypot(r.unit, t.Mean)}
		}
		rulers = append(rulers, r)
	}
	return rulers
}

// shifted returns rulers that only move the origins, as a change of unit makes no difference to Newton's method.
func shifted(origins []float64) (rulers []ruler) {
	for _, origin := range origins {
		rulers = append(rulers, ruler{origin, 1})
	}
	return rulers
}

// measure fills dst with a term's number in each training row, under a ruler.
func (m *Model) measure(dst []float64, t linear.Term, r ruler) {
	m.Measure(dst, t, r.origin, 0)
	for i := range dst {
		dst[i] *= 1 / r.unit
	}
}

// unruled returns coefficients for the terms as they are, given those for the terms under their rulers.
func unruled(b []float64, rulers []ruler) []float64 {
	b = slices.Clone(b)
	for own := range slices.Chunk(b, len(rulers)) {
		for j := 1; j < len(own); j++ {
			own[j] /= rulers[j].unit
			own[0] -= float64(own[j] * rulers[j].origin)
		}
	}
	return b
}
