package logistic

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"hitung/data"
	"hitung/data/work"
)

// L-BFGS (Nocedal, 1980) stops when no term's slope is above flat for each row. Without a penalty
// there is seldom a maximum among so many coefficients, and further steps would only inflate them.
const (
	remembered          = 10
	flat                = 1e-8
	penalisedIterations = 1000
	freeIterations      = 100
)

// A sparse term lists the rows in which it is not 0, and its numbers there. With nil rows it has a number for every row.
type sparse struct {
	rows    []int32
	numbers []float64
}

func (s sparse) addTo(z []float64, b float64) {
	if s.rows == nil {
		floats.AddScaled(z, b, s.numbers)
	}
	for i, row := range s.rows {
		z[row] += float64(b * s.numbers[i])
	}
}

func (s sparse) dot(with []float64) (sum float64) {
	if s.rows == nil {
		return floats.Dot(s.numbers, with)
	}
	for i, row := range s.rows {
		sum += float64(s.numbers[i] * with[row])
	}
	return sum
}

// nonZeros counts, for each term, the rows in which it is not 0. A missing number counts as one of them.
func (m *Model) nonZeros() []int {
	counts := make([]int, len(m.Terms))
	for j, t := range m.Terms {
		switch {
		case t.Column < 0:
			counts[j] = m.Rows
		case t.Label != data.NoLabel:
			counts[j] = int(math.Round(t.Mean * float64(m.Rows)))
		default:
			counts[j] = floats.Count(func(x float64) bool { return x != 0 }, m.Features[t.Column].Numbers)
		}
	}
	return counts
}

func (m *Model) isDense(nonZero int) bool { return 2*nonZero > m.Rows }

// sparseTerms measures every term.
func (m *Model) sparseTerms(ctx context.Context, rulers []ruler, counts []int) ([]sparse, error) {
	terms, all := make([]sparse, len(m.Terms)), make([]float64, m.Rows)
	var byLabel [][]int32 // the rows of each label of the column at hand
	for j, t := range m.Terms {
		if t.Label != data.NoLabel && t.Column != m.Terms[j-1].Column {
			byLabel = m.rowsByLabel(t.Column)
		}
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case m.isDense(counts[j]):
			terms[j].numbers = make([]float64, m.Rows)
			m.measure(terms[j].numbers, t, rulers[j])
		case t.Label != data.NoLabel:
			terms[j] = sparse{byLabel[t.Label], slices.Repeat([]float64{1 / rulers[j].unit}, counts[j])}
		default:
			m.measure(all, t, rulers[j])
			terms[j] = nonZero(all, counts[j])
		}
	}
	return terms, nil
}

func (m *Model) rowsByLabel(column int) [][]int32 {
	rows := make([][]int32, len(m.Features[column].Labels))
	for row, code := range m.Features[column].Codes {
		code = m.Columns[column].Label(code)
		rows[code] = append(rows[code], int32(row))
	}
	return rows
}

func nonZero(all []float64, count int) sparse {
	s := sparse{make([]int32, 0, count), make([]float64, 0, count)}
	for row, x := range all {
		if x != 0 {
			s.rows, s.numbers = append(s.rows, int32(row)), append(s.numbers, x)
		}
	}
	return s
}

func (m *Model) fitLBFGS(ctx context.Context) error {
	ctx, meter := work.Begin(ctx, freeIterations)
	counts := m.nonZeros()
	rulers := m.rulers(counts)
	terms, err := m.sparseTerms(ctx, rulers, counts)
	if err != nil {
		return err
	}
	p := grid(m.Logits(), m.Rows)
	evaluate := func(b []float64) (*point, error) { return m.evaluateSparse(ctx, b, terms, rulers, p) }
	at, err := evaluate(make([]float64, m.size()))
	if err != nil {
		return err
	}
	most := freeIterations
	if m.Penalty > 0 {
		most = penalisedIterations
	}
	past := memory{scale: 4 / float64(m.Rows)} // the inverse of the curvature that the rulers give
	m.History, m.Outcome = []Iteration{{Deviance: 2 * at.misfit}}, Unfinished
	for m.Outcome == Unfinished && len(m.History) <= most {
		next, length, err := advance(at, past.step(at.gradient), evaluate)
		if err != nil {
			return err
		}
		past.remember(at, next)
		at, m.History = next, append(m.History, Iteration{Deviance: 2 * next.misfit, Length: length})
		if m.Penalty == 0 && at.separates() {
			m.Outcome = Separated
		} else if length == 0 || floats.Norm(at.gradient, math.Inf(1)) < flat*float64(m.Rows) {
			m.Outcome = Converged
		}
		meter.Add(1)
	}
	m.B = unruled(at.b, rulers)
	return nil
}

// evaluateSparse returns the point at b, without its information. p is room for each logit of each row.
func (m *Model) evaluateSparse(ctx context.Context, b []float64, terms []sparse, rulers []ruler, p [][]float64) (*point, error) {
	err := work.Each(ctx, len(p), func(logit int) error {
		clear(p[logit])
		for j, t := range terms {
			t.addTo(p[logit], b[logit*len(terms)+j])
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	at := &point{b: b, misfit: judge(p, m.answers), gradient: make([]float64, len(b))}
	err = work.Each(ctx, len(p), func(logit int) error {
		residuals(p[logit], p[logit], m.answers, logit)
		for j, t := range terms {
			at.gradient[logit*len(terms)+j] = t.dot(p[logit])
		}
		return nil
	})
	m.penalize(at, rulers)
	return at, err
}

// A memory is the latest moves, and how the gradient fell over each.
type memory struct {
	moves, falls [][]float64
	scale        float64
}

func (h *memory) remember(from, to *point) {
	move := floats.SubTo(make([]float64, len(to.b)), to.b, from.b)
	fall := floats.SubTo(make([]float64, len(to.b)), from.gradient, to.gradient)
	if curvature := floats.Dot(move, fall); curvature > 0 {
		oldest := max(0, len(h.moves)+1-remembered)
		h.moves, h.falls = append(h.moves[oldest:], move), append(h.falls[oldest:], fall)
		h.scale = curvature / floats.Dot(fall, fall)
	}
}

// step estimates Newton's step by the two-loop recursion.
func (h *memory) step(gradient []float64) []float64 {
	step, alpha := slices.Clone(gradient), make([]float64, len(h.moves))
	for i, move := range slices.Backward(h.moves) {
		alpha[i] = floats.Dot(move, step) / floats.Dot(move, h.falls[i])
		floats.AddScaled(step, -alpha[i], h.falls[i])
	}
	floats.Scale(h.scale, step)
	for i, move := range h.moves {
		floats.AddScaled(step, alpha[i]-floats.Dot(h.falls[i], step)/floats.Dot(move, h.falls[i]), move)
	}
	return step
}
