// Package logistic fits logistic regression by maximum likelihood.
//
// Each class but the reference has a logit z = b0 + Σ b x, and P(class) = exp(z) / (1 + Σ exp(z)).
// The coefficients start at 0 and follow Newton's method or, if they are many, L-BFGS.
// A penalty λ adds λ/2 Σ b² to the loss, as scikit-learn does with C = 1/λ. It spares the constant.
package logistic

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"

	"hitung/algorithms/linear"
	"hitung/data"
	"hitung/data/work"
)

// The limits of a model.
const (
	MaxClasses      = 100
	MaxCoefficients = 200_000
)

// The errors for more than [MaxCoefficients], and for a logit that no number can hold.
var (
	ErrTooMany  = errors.New("logistic: too many coefficients")
	ErrOverflow = errors.New("logistic: a logit is too large")
)

// An Outcome is how the iterations ended.
type Outcome uint8

// The outcomes. Under the last three there is no best set of coefficients, or none was found, but the model still predicts.
const (
	Converged       Outcome = iota
	Separated               // some coefficients put every row in its class
	PartlySeparated         // they do so for some rows, and leave the others as they are
	Unfinished
)

// An Iteration is one step towards the coefficients.
type Iteration struct {
	B        []float64 // as in [Model]; nil under L-BFGS
	Deviance float64   // -2 ln L
	Length   float64   // the share of the full step that was taken
}

// A Model is a fitted logistic regression.
type Model struct {
	Classes []int32 // the codes of the classes that have rows, the reference first
	Counts  []int   // of their rows
	Penalty float64

	*linear.Design // of the rows that have a class

	// B has a coefficient for each term, for one logit after another. SE is nil under a penalty or L-BFGS.
	B, SE []float64

	Newton    bool
	History   []Iteration // from the start, at which all coefficients are 0
	Outcome   Outcome
	Unbounded []linear.Term // under separation, those whose coefficients were still growing

	answers []int32 // each row's place in Classes
}

// Fit learns a model from the rows whose class is one of the given ones, of which there are at least two.
func Fit(ctx context.Context, features []*data.Column, target *data.Column, classes []int32, penalty float64) (*Model, error) {
	m := &Model{Classes: classes, Counts: make([]int, len(classes)), Penalty: penalty}
	for _, code := range target.Codes {
		if class := slices.Index(classes, code); class >= 0 {
			m.answers = append(m.answers, int32(class))
			m.Counts[class]++
		}
	}
	if len(m.answers) < target.Len() {
		features = data.NewTable(features...).Take(slices.DeleteFunc(data.Sequence(target.Len()), target.IsMissing)).Columns
	}
	design, err := linear.Code(ctx, features)
	if err != nil {
		return nil, err
	}
	m.Design = design
	if m.size() > MaxCoefficients {
		return nil, ErrTooMany
	}
	m.Newton = m.suitsNewton()
	if m.Newton {
		return m, m.fitNewton(ctx)
	}
	return m, m.fitLBFGS(ctx)
}

// Logits returns the number of classes other than the reference.
func (m *Model) Logits() int { return len(m.Classes) - 1 }

func (m *Model) size() int { return m.Logits() * len(m.Terms) }

// Deviance returns -2 ln L of the training rows.
func (m *Model) Deviance() float64 { return m.History[len(m.History)-1].Deviance }

// NullDeviance returns that of a model with only constants: -2 Σ n ln(n / N) over the classes.
func (m *Model) NullDeviance() (deviance float64) {
	for _, n := range m.Counts {
		deviance -= 2 * float64(n) * math.Log(float64(n)/float64(m.Rows))
	}
	return deviance
}

// Omnibus returns the degrees of freedom and the p-value of the test that all coefficients but the constants are 0.
func (m *Model) Omnibus() (df int, p float64) {
	df = m.size() - m.Logits()
	if df == 0 {
		return 0, math.NaN()
	}
	return df, mathext.GammaIncRegComp(float64(df)/2, max(0, m.NullDeviance()-m.Deviance())/2)
}

// Scores returns, under the coefficients b, each logit of each row. The columns match those of training.
func (m *Model) Scores(ctx context.Context, b []float64, columns []*data.Column) ([][]float64, error) {
	z := make([][]float64, m.Logits())
	return z, work.Each(ctx, len(z), func(logit int) error {
		z[logit] = m.Combine(ctx, b[logit*len(m.Terms):], columns)
		if slices.ContainsFunc(z[logit], func(z float64) bool { return !(math.Abs(z) < math.MaxFloat64) }) {
			return ErrOverflow
		}
		return nil
	})
}

// Chances puts in p the probability of each class, the reference first, given a row of the scores z.
func Chances(p []float64, z [][]float64, row int) {
	_, sum := softmax(p, z, row)
	for class := range p {
		p[class] /= sum
	}
}

// softmax puts exp(z - top) of each class in e, where top is the greatest z, and returns top and the sum.
func softmax(e []float64, z [][]float64, row int) (top, sum float64) {
	e[0] = 0
	for logit := range z {
		e[logit+1] = z[logit][row]
		if e[logit+1] > top {
			top = e[logit+1]
		}
	}
	for class, score := range e {
		e[class] = 1
		if score != top {
			e[class] = math.Exp(score - top)
		}
		sum += e[class]
	}
	return top, sum
}

// judge turns the scores of some rows into probabilities in place, and returns -ln L of their answers.
func judge(z [][]float64, answers []int32) (loss float64) {
	// The sums are from 1 to MaxClasses, so a product of this many is finite, and needs one logarithm.
	const perLogarithm = 64
	if len(z) == 1 {
		return judgeTwo(z[0], answers)
	}
	e, product := make([]float64, len(z)+1), 1.0
	for row, answer := range answers {
		top, sum := softmax(e, z, row)
		if answer > 0 {
			top -= z[answer-1][row]
		}
		loss, product = loss+top, product*sum
		if row%perLogarithm == 0 {
			loss, product = loss+math.Log(product), 1
		}
		for logit := range z {
			z[logit][row] = e[logit+1] / sum
		}
	}
	return loss + math.Log(product)
}

// judgeTwo is judge for two classes, with no branch that depends on a row.
func judgeTwo(z []float64, answers []int32) (loss float64) {
	const perLogarithm = 512 // sums of at most 2
	product := 1.0
	for row, answer := range answers {
		score := z[row]
		e := [2]float64{1, math.Exp(-math.Abs(score))}
		negative := math.Float64bits(score) >> 63
		z[row] = e[negative] / (1 + e[1])
		loss, product = loss+float64(math.Abs(score)*float64(int(answer)^int(negative)^1)), product*(1+e[1])
		if row%perLogarithm == 0 {
			loss, product = loss+math.Log(product), 1
		}
	}
	return loss + math.Log(product)
}

// residuals puts y - p of one logit in dst.
func residuals(dst, p []float64, answers []int32, logit int) {
	for row, answer := range answers {
		y := 0
		if int(answer) == logit+1 {
			y = 1
		}
		dst[row] = float64(y) - p[row]
	}
}

// Ridge returns the second derivative of the penalty by one term's coefficients in two logits. With more
// than two classes, it penalises how far each class is from the mean of all, so that the reference does not matter.
func (m *Model) Ridge(a, b int) (ridge float64) {
	if a == b {
		ridge = m.Penalty
	}
	if m.Logits() > 1 {
		ridge -= m.Penalty / float64(len(m.Classes))
	}
	return ridge
}

// A point is some coefficients, of terms under their rulers, with what the rows say of them.
type point struct {
	b           []float64
	misfit      float64   // -ln L
	loss        float64   // with the penalty
	gradient    []float64 // of minus the loss
	information []float64 // minus its Hessian, by rows; only the lower triangle, and only for Newton's method
}

// penalize adds the penalty to a point that has only what the rows say.
func (m *Model) penalize(at *point, rulers []ruler) {
	at.loss = at.misfit
	terms, size := len(m.Terms), m.size()
	for j := 1; j < terms && m.Penalty > 0; j++ {
		for a := range m.Logits() {
			for b := range m.Logits() {
				ridge, row, column := m.Ridge(a, b)/rulers[j].unit/rulers[j].unit, a*terms+j, b*terms+j
				at.loss += ridge * at.b[row] * at.b[column] / 2
				at.gradient[row] -= ridge * at.b[column]
				if at.information != nil {
					at.information[row*size+column] += ridge
				}
			}
		}
	}
}

// advance moves along a step, halving it until the loss does not rise. If it always does, the length is 0.
func advance(from *point, step []float64, evaluate func(b []float64) (*point, error)) (to *point, length float64, err error) {
	const shortest, noise = 1e-10, 1e-12
	for length = 1; length > shortest; length /= 2 {
		b := slices.Clone(from.b)
		for i := range b {
			b[i] += float64(length * step[i])
		}
		to, err = evaluate(b)
		if err != nil || to.loss <= from.loss*(1+noise) {
			return to, length, err
		}
	}
	return from, 0, nil
}

// separates reports whether every row has a probability above a half for its own class.
func (at *point) separates() bool { return at.misfit < math.Ln2 }
