package distance

import (
	"math"

	"hitung/data"
)

// Metric is how the differences between two points make a distance.
type Metric uint8

// The metrics.
const (
	Euclidean Metric = iota // √Σ(a - b)²
	Manhattan               // Σ|a - b|
)

// Term returns what a difference at one slot of two points adds to their sum.
func (s *Space) Term(slot int, difference float64) float64 {
	switch {
	case slot < s.Labels && difference != 0:
		return 1
	case s.Metric == Manhattan:
		return math.Abs(difference)
	}
	return difference * difference
}

// Sum returns the sum of the terms between two points: those of the numbers in order, and then the
// count of unlike labels. A sum orders points as their distance does, and spares the square root.
func (s *Space) Sum(a, b []float64) float64 {
	numbers, labels := 0.0, 0
	for j, x := range a[:s.Labels] {
		labels += unlike(x, b[j])
	}
	a, b = a[s.Labels:], b[s.Labels:len(a)]
	if s.Metric == Manhattan {
		for j, x := range a {
			numbers += math.Abs(x - b[j])
		}
	} else {
		for j, x := range a {
			numbers += square(x - b[j])
		}
	}
	return numbers + float64(labels)
}

// Sums sets dst[i] to the [Space.Sum] of p and the i-th of others. The length of dst is a number of whole blocks.
func (s *Space) Sums(dst, p []float64, others Blocks) {
	clear(dst)
	others.Add(dst, p[s.Labels:], s.Labels, s.numberTerm())
	others.Add(dst, p[:s.Labels], 0, Unlike)
}

func (s *Space) numberTerm() Term {
	if s.Metric == Manhattan {
		return Absolute
	}
	return Squared
}

// Root returns the distance whose sum is given.
func (s *Space) Root(sum float64) float64 {
	if s.Metric == Manhattan {
		return sum
	}
	return math.Sqrt(sum)
}

// Lead returns nearly Root(far) - Root(near), and never more if that is above 0. It takes no roots: √a - √b is
// (a - b) / (√a + √b), and halving the bits of a number follows a tangent of its root, at most 7% above it.
func (s *Space) Lead(near, far float64) float64 {
	if s.Metric == Manhattan {
		return far - near
	}
	const halfBias = 1023 << 51
	above := func(x float64) float64 { return math.Float64frombits(math.Float64bits(x)>>1 + halfBias) }
	return (far - near) / (above(far) + above(near))
}

// MayBeZero reports whether a sum is so small that [Space.Finish] may not give its root.
func (s *Space) MayBeZero(sum float64) bool { return sum <= s.noise }

// Finish returns the distance between a and b, given their sum. It is 0 between
// points that only rounding tells apart, such as 0.2 and the mean of 0.1 and 0.3.
func (s *Space) Finish(sum float64, a, b []float64) float64 {
	if !s.MayBeZero(sum) {
		return s.Root(sum)
	}
	for j, x := range a {
		if data.Settle(x-b[j], x) != 0 {
			return s.Root(sum)
		}
	}
	return 0
}

// Distances sets dst[i] to the distance between p and the i-th of others. It suits points that are measured once.
func (s *Space) Distances(dst, p []float64, others Points) {
	for i := range dst {
		dst[i] = s.Between(p, others.At(i))
	}
}

// Between returns the distance between two points.
func (s *Space) Between(a, b []float64) float64 { return s.Finish(s.Sum(a, b), a, b) }

// Slack is a relative margin safely wider than [data.Tolerance], squared or not.
const Slack = 10 * data.Tolerance

// Reach returns a sum past which no distance can be [data.Equal] to that of the given sum.
func (s *Space) Reach(sum float64) float64 { return sum*(1+Slack) + s.noise }
