package regression_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"hitung/algorithms/regression"
	"hitung/data"
	_ "hitung/data/need/seeded"
	"hitung/data/work"
)

// drawn returns columns of whole numbers, of which the first is the target.
func drawn(t *rapid.T) [][]float64 {
	columns := make([][]float64, rapid.IntRange(2, 7).Draw(t, "columns"))
	rows, r := rapid.IntRange(12, 300).Draw(t, "rows"), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	for j := range columns {
		for range rows {
			columns[j] = append(columns[j], float64(r.IntN(100)))
		}
	}
	return columns
}

func fit(ctx context.Context, columns [][]float64) (*regression.Model, error) {
	var features []*data.Column
	for _, x := range columns[1:] {
		features = append(features, data.Numbers("", x))
	}
	return regression.Fit(ctx, features, data.Numbers("", columns[0]))
}

func fitted(t rapid.TB, columns [][]float64) *regression.Model {
	m, err := fit(context.Background(), columns)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestAgreesWithQR(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		columns := drawn(t)
		m, rows := fitted(t, columns), len(columns[0])
		x := mat.NewDense(len(columns), rows, slices.Concat(slices.Repeat([]float64{1}, rows), slices.Concat(columns[1:]...)))
		var b mat.VecDense
		if err := b.SolveVec(x.T(), mat.NewVecDense(rows, columns[0])); err != nil || !floats.EqualApprox(m.B, b.RawVector().Data, 1e-10) {
			t.Fatalf("got %v, and QR gives %v, %v", m.B, b.RawVector().Data, err)
		}
		if parts := m.Explained + m.Unexplained; math.Abs(parts-m.Total) > 1e-12*m.Total {
			t.Fatalf("the parts add up to %v of %v", parts, m.Total)
		}
	})
}

func TestAnOffsetChangesOnlyTheConstant(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		columns := drawn(t)
		before := fitted(t, columns)
		for _, x := range columns {
			floats.AddConst(math.Pow10(rapid.IntRange(0, 10).Draw(t, "digits")), x)
		}
		after := fitted(t, columns)
		if !floats.EqualApprox(before.B[1:], after.B[1:], 1e-7) || math.Abs(after.Unexplained/before.Unexplained-1) > 1e-11 {
			t.Fatalf("%v and %v become %v and %v", before.B, before.Unexplained, after.B, after.Unexplained)
		}
	})
}

func TestACombinationIsNamedAndFitsExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		columns := drawn(t)
		parts := rapid.IntRange(1, len(columns)-1).Draw(t, "parts")
		sum := slices.Repeat([]float64{0.7}, len(columns[0]))
		for _, x := range columns[1 : 1+parts] {
			floats.AddScaled(sum, 0.1, x)
		}
		m := fitted(t, append(columns, sum))
		if len(m.Dropped) != 1 || len(m.Dropped[0].Of) != parts || !floats.EqualApprox(m.B, fitted(t, columns).B, 1e-12) {
			t.Fatalf("dropped %+v, for a sum of %d columns", m.Dropped, parts)
		}
		columns[0] = sum
		m = fitted(t, columns)
		if m.Unexplained != 0 || floats.Norm(m.B[1+parts:], 1) != 0 || !floats.EqualApprox(m.B[:2], []float64{0.7, 0.1}, 1e-12) {
			t.Fatalf("an exact fit leaves %v, with %v", m.Unexplained, m.B)
		}
	})
}

// A quintic in 0 to 20, as in Wampler's test, loses eight digits to the plain normal equations.
func TestRecoversAPolynomial(t *testing.T) {
	columns := make([][]float64, 6)
	for x := range 21 {
		y := 1.0
		for power := 1; power <= 5; power++ {
			columns[power] = append(columns[power], math.Pow(float64(x), float64(power)))
			y += columns[power][x]
		}
		columns[0] = append(columns[0], y)
	}
	if b := fitted(t, columns).B; !floats.EqualApprox(b, []float64{1, 1, 1, 1, 1, 1}, 1e-9) {
		t.Error(b)
	}
}

func TestProgressAndInterrupt(t *testing.T) {
	columns, meter := [][]float64{{1, 3, 2, 5}, {1, 2, 3, 4}}, &work.Meter{}
	ctx, stop := context.WithCancel(work.WithMeter(t.Context(), meter))
	if _, err := fit(ctx, columns); err != nil || meter.Fraction() != 1 {
		t.Errorf("%v, at %v of the work", err, meter.Fraction())
	}
	stop()
	if _, err := fit(ctx, columns); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

// The values are those of the published 5% table (Savin and White, 1977).
func TestBoundsAreThoseOfTheTable(t *testing.T) {
	for _, want := range []struct {
		n, k         int
		lower, upper float64
	}{
		{6, 1, 0.610, 1.400}, {15, 1, 1.077, 1.361}, {30, 1, 1.352, 1.489}, {30, 2, 1.284, 1.567}, {40, 2, 1.391, 1.600},
		{20, 5, 0.792, 1.991}, {100, 3, 1.613, 1.736}, {200, 1, 1.758, 1.779},
	} {
		lower, upper := regression.Bounds(want.n, want.k, 0.05)
		if math.Abs(lower-want.lower) > 0.00051 || math.Abs(upper-want.upper) > 0.00051 {
			t.Errorf("got %v and %v, want %+v", lower, upper, want)
		}
	}
}

// Past 500 degrees of freedom the bounds are approximated. They must go on from the exact ones.
func TestBoundsHaveNoJump(t *testing.T) {
	const k = 20
	var lower, upper [3]float64
	for i := range lower {
		lower[i], upper[i] = regression.Bounds(500+k+i, k, 0.05)
	}
	for _, d := range [][3]float64{lower, upper} {
		if jump := (d[2] - d[1]) - (d[1] - d[0]); math.Abs(jump) > 3e-5 {
			t.Error(d)
		}
	}
}

// Of normal samples, the share that Lilliefors puts below a level is that level.
func TestLillieforsKeepsItsLevel(t *testing.T) {
	const samples = 2000
	r := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{8, 40, 400} {
		var chances []float64
		for range samples {
			s := regression.Solution{Residuals: make([]float64, n)}
			for i := range s.Residuals {
				s.Residuals[i] = r.NormFloat64()
			}
			floats.AddConst(-floats.Sum(s.Residuals)/float64(n), s.Residuals)
			s.Unexplained = floats.Dot(s.Residuals, s.Residuals)
			chances = append(chances, regression.Lilliefors(s.Normality().D(), n))
		}
		for _, level := range []float64{0.05, 0.2, 0.5, 0.9} {
			share := float64(floats.Count(func(p float64) bool { return p < level }, chances)) / samples
			if math.Abs(share-level) > 3*math.Sqrt(level*(1-level)/samples) {
				t.Errorf("n = %d: %v are below %v", n, share, level)
			}
		}
	}
}

// The values are SciPy's kstwobign.sf and f.isf.
func TestKolmogorovAndF(t *testing.T) {
	got := []float64{regression.Kolmogorov(0.995), regression.Kolmogorov(0.3), regression.CriticalF(0.05, 2, 37)}
	if want := []float64{0.2753980451873782, 0.9999906941986655, 3.2519238463872053}; !floats.EqualApprox(got, want, 1e-9) {
		t.Errorf("got %v, want %v", got, want)
	}
}
