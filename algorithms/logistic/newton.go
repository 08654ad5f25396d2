package logistic

import (
	"context"
	"math"
	"slices"

	"hitung/algorithms/linear"
	"hitung/data/work"
)

// Newton's method costs rows × coefficients² a step. Without a penalty that buys standard errors, and so is worth more.
const (
	newtonCoefficients    = 400
	penalisedCoefficients = 60
	newtonCost            = 2e10
	newtonIterations      = 60
)

func (m *Model) suitsNewton() bool {
	size := float64(m.size())
	if m.Penalty > 0 {
		return size <= penalisedCoefficients
	}
	return size <= newtonCoefficients && float64(m.Rows)*size*size <= newtonCost
}

// vanished is the share of its diagonal entry below which a pivot is only rounding.
const vanished = 1e-14

// With manyRows, a point after the first exactIterations keeps the information of the one before, if that is a shortMove away.
const (
	manyRows        = 50_000
	exactIterations = 2
	shortMove       = 0.005
)

func (m *Model) fitNewton(ctx context.Context) error {
	const usualIterations = 8
	ctx, meter := work.Begin(ctx, usualIterations)
	at, err := m.start(ctx)
	if err != nil {
		return err
	}
	origins := m.Origins()
	rulers := shifted(origins)
	// A step promises to lower the deviance by its gain. Near a maximum each gain is about
	// the square of the last; if there is no maximum, it is a steady share of it.
	const settled, steadyShare = 1e-10, 0.05
	enough, lastGain := settled*float64(max(100, m.Rows)), math.Inf(1)
	m.History, m.Outcome = []Iteration{{B: at.b, Deviance: 2 * at.misfit}}, Unfinished
	for m.Outcome == Unfinished && len(m.History) <= newtonIterations {
		root := linear.Factor(at.information, m.size(), m.size(), vanished)
		step := root.Solve(at.gradient)
		gain := linear.Dot(step, at.gradient)
		// The information is most of the work, and hardly changes over a short step. The last point needs its own.
		kept := gain > enough && m.Rows >= manyRows && len(m.History) > exactIterations && slices.Max(m.moves(step)) < shortMove
		next, length, err := advance(at, step, func(b []float64) (*point, error) { return m.evaluate(ctx, b, origins, !kept) })
		if err != nil {
			return err
		}
		if kept {
			next.information = at.information
		}
		at, m.History = next, append(m.History, Iteration{unruled(next.b, rulers), 2 * next.misfit, length})
		switch {
		case gain > enough && length > 0:
		case m.Penalty == 0 && (gain > steadyShare*lastGain || root.Singular() || at.separates()):
			m.noteSeparation(at, step)
		default:
			m.Outcome = Converged
		}
		lastGain = gain
		meter.Add(1)
	}
	m.B = unruled(at.b, rulers)
	if m.Penalty == 0 {
		for i, row := range m.inverse(at, rulers) {
			m.SE = append(m.SE, math.Sqrt(row[i]))
		}
	}
	return nil
}

// start drops the terms that follow from earlier ones, and returns the point at which all coefficients are 0.
func (m *Model) start(ctx context.Context) (*point, error) {
	at, err := m.evaluate(ctx, make([]float64, m.size()), m.Origins(), true)
	if err != nil {
		return nil, err
	}
	// All rows weigh the same here, so the first logit's part of the information is a multiple of X′X.
	if terms := len(m.Terms); len(m.Reduce(at.information, m.size())) == terms {
		return at, nil
	}
	return m.evaluate(ctx, make([]float64, m.size()), m.Origins(), true)
}

func (m *Model) noteSeparation(at *point, step []float64) {
	m.Outcome = PartlySeparated
	if at.separates() {
		m.Outcome = Separated
	}
	const stillMoving = 1e-3 // of the longest move
	moves := m.moves(step)
	longest := slices.Max(moves)
	for j, t := range m.Terms {
		if moves[j] > stillMoving*longest {
			m.Unbounded = append(m.Unbounded, t)
		}
	}
}

// moves returns the most by which a step changes a logit for one deviation of each term.
func (m *Model) moves(step []float64) []float64 {
	moves := make([]float64, len(m.Terms))
	for i, move := range step {
		j := i % len(moves)
		moves[j] = max(moves[j], math.Abs(move)*m.Terms[j].SD)
	}
	return moves
}

// inverse returns that of a point's information, for the terms as they are. It is all NaN if there is none.
func (m *Model) inverse(at *point, rulers []ruler) [][]float64 {
	size := m.size()
	root, half, whole := linear.Factor(at.information, size, size, vanished), make([][]float64, size), make([][]float64, size)
	for i := range half {
		unit := make([]float64, size)
		unit[i] = 1
		if root.Singular() {
			unit[i] = math.NaN()
		}
		half[i] = unruled(root.Solve(unit), rulers)
	}
	for i := range whole {
		column := make([]float64, size)
		for j := range column {
			column[j] = half[j][i]
		}
		whole[i] = unruled(column, rulers)
	}
	return whole
}

// A Slope is the sums from which Newton's method takes a step: Inverse × Gradient.
type Slope struct {
	Gradient             []float64
	Information, Inverse [][]float64
}

// SlopeAt returns the sums at the coefficients b.
func (m *Model) SlopeAt(ctx context.Context, b []float64) (Slope, error) {
	plain, err := m.evaluate(ctx, b, make([]float64, len(m.Terms)), true)
	if err != nil {
		return Slope{}, err
	}
	s := Slope{Gradient: plain.gradient, Information: slices.Collect(slices.Chunk(plain.information, len(b)))}
	for i, row := range s.Information {
		for j := range i {
			s.Information[j][i] = row[j]
		}
	}
	rulers, ruled := shifted(m.Origins()), slices.Clone(b)
	for own := range slices.Chunk(ruled, len(rulers)) {
		for j := 1; j < len(own); j++ {
			own[0] += float64(own[j] * rulers[j].origin)
		}
	}
	at, err := m.evaluate(ctx, ruled, m.Origins(), true)
	if err != nil {
		return Slope{}, err
	}
	s.Inverse = m.inverse(at, rulers)
	return s, nil
}

// evaluate returns the point at b, for the terms measured from some origins, and if informed with its information.
func (m *Model) evaluate(ctx context.Context, b, origins []float64, informed bool) (*point, error) {
	logits, terms := m.Logits(), len(m.Terms)
	// The sums are the misfit, a gradient for each logit, and the information about each pair of logits.
	shape := linear.Shape{Numbers: 1, Vectors: logits, Matrices: logits * (logits + 1) / 2, Spare: logits + 1}
	sums, err := m.Scan(ctx, origins, shape, func(block *linear.Block) {
		p, factors, answers := block.Spare[1:], block.Spare[0], m.answers[block.From:block.To]
		for logit := range p {
			block.Combine(p[logit], b[logit*terms:][:terms])
		}
		block.Numbers[0] += judge(p, answers)
		for a := range p {
			residuals(factors, p[a], answers, a)
			block.AddVector(a, factors)
			for b := 0; b <= a && informed; b++ {
				for row := range factors {
					factors[row] = Weight(p[a][row], p[b][row], a == b)
				}
				block.AddMatrix(a*(a+1)/2+b, factors)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	at := &point{b: b, misfit: sums.Numbers[0], information: make([]float64, len(b)*len(b))}
	for a := range logits {
		at.gradient = append(at.gradient, sums.Vector(a)...)
		for other := range a + 1 {
			for j, row := range sums.Matrix(a*(a+1)/2 + other) {
				copy(at.information[(a*terms+j)*len(b)+other*terms:], row)
			}
		}
	}
	m.penalize(at, shifted(origins))
	return at, nil
}

// Weight is what a row weighs in the information about two logits, given its probabilities for them.
func Weight(p, q float64, same bool) float64 {
	if same {
		return p * (1 - p)
	}
	return -p * q
}

func grid(lines, length int) [][]float64 {
	return slices.Collect(slices.Chunk(make([]float64, lines*length), length))
}
