// Package regression fits a linear regression by least squares, and tests its residuals.
//
// The normal equations are summed about the means, so that years or rupiah lose no digits, and solved by
// Cholesky's method. The solution is then corrected from its own residuals until it stands still, which makes it
// as exact as one by QR (Björck's corrected semi-normal equations, 1987) for a fraction of the work.
package regression

import (
	"context"
	"errors"
	"math"
	"slices"

	"hitung/algorithms/linear"
	"hitung/data"
	"hitung/data/work"
)

// The limits of a model: its terms beside the constant, and rows × (columns of numbers or labels)².
const (
	MaxTerms = 500
	MaxCost  = 1e11
)

// The errors for a target that does not vary, for features of which none does, and for work past [MaxCost].
var (
	ErrConstant = errors.New("regression: the target does not vary")
	ErrNoTerms  = errors.New("regression: no feature varies")
	ErrCost     = errors.New("regression: too many rows for so many columns")
)

// A SizeError is for more than [MaxTerms], or for too few complete rows: there must be two more than terms.
type SizeError struct{ Rows, Terms int }

func (SizeError) Error() string { return "regression: too few rows or too many terms" }

// A Model is a fitted linear regression.
type Model struct {
	*linear.Design
	*Solution
	Kept []int // the rows that have every value, or nil if all have

	// These go by term, without the constant. Spread is Σ (x − x̄)(x − x̄)′, and Inverse its inverse.
	Spread, Inverse [][]float64
	// Leverage is 1/n + x̄′ Inverse x̄, by which the residual variance is multiplied to give that of the constant.
	Leverage float64

	equations *system
	sums      []float64 // of each term from its origin
	known     [][]bool  // for each column of labels that has a term, those that training saw
}

// A Solution is the least squares of one column of numbers on a model's terms.
type Solution struct {
	Y, Residuals []float64
	Mean         float64
	B            []float64 // the constant first
	Products     []float64 // Σ (x − x̄)(y − ȳ), without the constant

	Total, Explained, Unexplained float64 // the sums of squares
}

// Fit learns a model from the rows in which no value is missing. An error of the type [linear.TooLarge] is -1 for the target.
func Fit(ctx context.Context, features []*data.Column, target *data.Column) (*Model, error) {
	m, y := &Model{}, target.Numbers
	if err := m.code(ctx, features, target); err != nil {
		return nil, err
	}
	if m.Kept != nil {
		y = data.At(y, m.Kept)
	}
	described, _, err := linear.Describe(y)
	switch terms := m.Predictors(); {
	case err != nil:
		return nil, err
	case m.Rows < 3:
		return nil, SizeError{m.Rows, max(terms, len(features))}
	case terms > MaxTerms || m.Rows < terms+2:
		return nil, SizeError{m.Rows, terms}
	case float64(m.Rows)*math.Pow(float64(len(features)), 2) > MaxCost:
		return nil, ErrCost
	case described.SD == 0:
		return nil, ErrConstant
	case terms == 0:
		return nil, ErrNoTerms
	}
	return m, m.solve(ctx, y, described)
}

// code finds the complete rows, and makes terms of them.
func (m *Model) code(ctx context.Context, features []*data.Column, target *data.Column) (err error) {
	m.Design, err = linear.Code(ctx, features)
	hasGaps := func(c linear.Coding) bool { return c.Missing > 0 }
	if err != nil || !slices.ContainsFunc(m.Columns, hasGaps) && !target.HasMissing() {
		return err
	}
	m.Kept = slices.DeleteFunc(data.Sequence(m.Rows), target.IsMissing)
	for j, c := range m.Columns {
		if hasGaps(c) {
			m.Kept = slices.DeleteFunc(m.Kept, features[j].IsMissing)
		}
	}
	m.Design, err = linear.Code(ctx, data.NewTable(features...).Take(m.Kept).Columns)
	return err
}

// Predictors returns k, the count of terms beside the constant.
func (m *Model) Predictors() int { return len(m.Terms) - 1 }

// Freedom returns n − k − 1, the degrees of freedom of the residuals.
func (m *Model) Freedom() int { return m.Rows - len(m.Terms) }

func (m *Model) solve(ctx context.Context, y []float64, described linear.Term) error {
	sums, err := m.sum(ctx, y, described.Mean, true)
	if err != nil {
		return err
	}
	products := sums.Matrix(0)
	kept := m.Reduce(slices.Concat(products...), len(products))
	products = data.At(products, kept)
	for j, row := range products {
		products[j] = data.At(row, kept)
	}
	m.equations, m.sums = newSystem(products), products[0]
	for j, row := range products[1:] {
		spread := m.centred(row)
		for k := range spread {
			spread[k] = data.Settle(spread[k], float64(m.Rows)*m.Terms[j+1].SD*m.Terms[k+1].SD)
		}
		m.Spread = append(m.Spread, spread)
	}
	if err := m.invert(ctx); err != nil {
		return err
	}
	m.noteLabels()
	m.Solution, err = m.settle(ctx, y, described, sums.Numbers[0], data.At(sums.Vector(0), kept))
	return err
}

// sum returns Σ (y − mean)², X′(y − mean) and, if asked, X′X.
func (m *Model) sum(ctx context.Context, y []float64, mean float64, matrix bool) (linear.Sums, error) {
	shape := linear.Shape{Numbers: 1, Vectors: 1, Spare: 1}
	if matrix {
		shape.Matrices = 1
	}
	return m.Scan(ctx, m.Origins(), shape, func(b *linear.Block) {
		deviations := b.Spare[0]
		for i := range deviations {
			deviations[i] = y[b.From+i] - mean
		}
		b.Numbers[0] += linear.Dot(deviations, deviations)
		b.AddVector(0, deviations)
		if matrix {
			b.AddMatrix(0, nil)
		}
	})
}

// centred turns Σ v x of each term into Σ v (x − x̄) of each but the constant.
func (m *Model) centred(products []float64) []float64 {
	centred := slices.Clone(products[1:])
	linear.AddScaled(centred, -products[0]/float64(m.Rows), m.sums[1:])
	return centred
}

func (m *Model) invert(ctx context.Context) error {
	m.Inverse = make([][]float64, m.Predictors())
	atZero := m.Origins() // the terms of a row of zeros, with their signs turned
	atZero[0] = -1
	m.Leverage = linear.Dot(atZero, m.equations.solve(atZero))
	return work.Each(ctx, len(m.Inverse), func(j int) error {
		unit := make([]float64, len(m.Terms))
		unit[j+1] = 1
		m.Inverse[j] = m.equations.solve(unit)[1:]
		for k, entry := range m.Inverse[j] {
			if math.Abs(entry)*math.Sqrt(m.Spread[j][j])*math.Sqrt(m.Spread[k][k]) < noise {
				m.Inverse[j][k] = 0
			}
		}
		return nil
	})
}

// Against regresses other numbers, one for each of the model's rows, on the same terms.
func (m *Model) Against(ctx context.Context, y []float64) (*Solution, error) {
	described, _, err := linear.Describe(y)
	if err != nil {
		return nil, err
	}
	sums, err := m.sum(ctx, y, described.Mean, false)
	if err != nil {
		return nil, err
	}
	return m.settle(ctx, y, described, sums.Numbers[0], sums.Vector(0))
}

// noise is the share of the numbers that went into a result below which that result is only their rounding.
const noise = 2e-15

// settle solves the equations for y, given Σ (y − ȳ)² and X′(y − ȳ), and corrects the solution.
func (m *Model) settle(ctx context.Context, y []float64, described linear.Term, total float64, products []float64) (*Solution, error) {
	// A correction that gains less than this share of the total moves the fit by 1e-14 of its spread.
	const corrections, still = 4, 1e-28
	total -= products[0] * products[0] / float64(m.Rows) // for the rounding of the mean
	s := &Solution{Y: y, Mean: described.Mean, Total: total, Products: m.centred(products), Residuals: work.Make[float64](len(y))}
	s.B = m.equations.solve(products)
	origins := m.Origins()
	for range corrections {
		left, err := m.Scan(ctx, origins, linear.Shape{Numbers: 1, Vectors: 1}, func(b *linear.Block) {
			residuals := s.Residuals[b.From:b.To]
			b.Combine(residuals, s.B)
			for i, fitted := range residuals {
				residuals[i] = (y[b.From+i] - s.Mean) - fitted
			}
			b.Numbers[0] += linear.Dot(residuals, residuals)
			b.AddVector(0, residuals)
		})
		if err != nil {
			return nil, err
		}
		correction := m.equations.solve(left.Vector(0))
		linear.AddScaled(s.B, 1, correction)
		s.Unexplained = left.Numbers[0]
		if linear.Dot(correction, left.Vector(0)) <= still*total {
			break
		}
	}
	s.B[0] += s.Mean - linear.Dot(s.B, origins)
	m.clean(s, described.SD)
	return s, nil
}

// clean makes 0 of what is only rounding, so that an exact fit, or a term with no bearing, reads as it does on paper.
func (m *Model) clean(s *Solution, sd float64) {
	size, offsets := math.Abs(s.Mean)+sd, 0.0
	for j, t := range m.Terms {
		size, offsets = size+float64(math.Abs(s.B[j])*t.SD), offsets+math.Abs(s.B[j]*t.Mean)
	}
	grain, root := noise*(size+offsets), math.Sqrt(float64(m.Rows))
	s.B[0] = above(s.B[0], grain)
	for j, t := range m.Terms[1:] {
		s.B[j+1] = above(s.B[j+1], grain*math.Sqrt(m.Inverse[j][j]))
		s.Products[j] = data.Settle(s.Products[j], float64(m.Rows)*t.SD*sd)
	}
	for i, e := range s.Residuals {
		s.Residuals[i] = above(e, noise*size)
	}
	if sd == 0 {
		s.Total = 0
	}
	if math.Sqrt(s.Unexplained) <= grain*root {
		s.Unexplained = 0
		clear(s.Residuals)
	}
	// Each way loses digits where the other does not.
	s.Explained = s.Total - s.Unexplained
	if s.Explained < s.Unexplained {
		s.Explained = max(0, linear.Dot(s.B[1:], s.Products))
	}
}

func above(x, least float64) float64 {
	if math.Abs(x) <= least {
		return 0
	}
	return x
}
