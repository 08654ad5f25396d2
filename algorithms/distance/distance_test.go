package distance

import (
	"errors"
	"math"
	"testing"

	"pgregory.net/rapid"

	"hitung/data"
)

// The expected distances are worked out in the table, from the definitions.
func TestBetween(t *testing.T) {
	columns := []*data.Column{
		data.Numbers("x", []float64{2, 6, math.NaN(), 10}), // mean 6, deviation 4
		data.Labels("label", []string{"a", "b", "", "a"}),
		data.Numbers("constant", []float64{7, 7, 7, 7}),
	}
	for _, c := range []struct {
		scaling Scaling
		metric  Metric
		a, b    int
		want    float64
	}{
		{MinMax, Euclidean, 0, 1, math.Sqrt(0.5*0.5 + 1)},
		{MinMax, Manhattan, 0, 3, 1},
		{ZScore, Euclidean, 0, 3, 2},
		{None, Manhattan, 0, 2, 4 + 1},
		{None, Euclidean, 1, 2, 1},
		{None, Euclidean, 2, 2, 1}, // a missing label differs even from another
	} {
		s, _ := Learn(t.Context(), columns, c.scaling, c.metric)
		points, err := s.Place(t.Context(), columns)
		if got := s.Between(points.At(c.a), points.At(c.b)); err != nil || !data.Equal(got, c.want) {
			t.Errorf("%+v: got %v, %v", c, got, err)
		}
	}
}

func TestRoundingIsNoDistance(t *testing.T) {
	tenth := 0.1
	columns := []*data.Column{data.Numbers("x", []float64{tenth * 3, 0.3, 0.3}), data.Numbers("y", []float64{1e-20, 1e-20, 2e-20})}
	s, _ := Learn(t.Context(), columns, None, Euclidean)
	points, _ := s.Place(t.Context(), columns)
	if same, tiny := s.Between(points.At(0), points.At(1)), s.Between(points.At(1), points.At(2)); same != 0 || !data.Equal(tiny, 1e-20) {
		t.Errorf("got %v and %v, want 0 and 1e-20", same, tiny)
	}
}

func TestTooLarge(t *testing.T) {
	columns := []*data.Column{data.Numbers("x", []float64{1, 2}), data.Numbers("y", []float64{1, -1e300})}
	_, err := Learn(t.Context(), columns, MinMax, Euclidean)
	if !errors.Is(err, TooLarge(1)) {
		t.Errorf("got %v", err)
	}
}

func TestLeadIsNeverTooLarge(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := rapid.Float64Range(0, math.MaxFloat64).Draw(t, "a"), rapid.Float64Range(0, 1e6).Draw(t, "b")
		near, far := min(a, b), max(a, b)
		got, want, rounding := new(Space).Lead(near, far), math.Sqrt(far)-math.Sqrt(near), 1e-15*math.Sqrt(far)
		if got > want+rounding || got < 0.93*want-rounding-1e-150 || new(Space).Lead(far, near) > 0 {
			t.Fatalf("got %v, want a little under %v", got, want)
		}
	})
}
