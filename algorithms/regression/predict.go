package regression

import (
	"context"
	"errors"
	"math"

	"hitung/data"
)

// ErrOverflow is for a prediction that no number can hold.
var ErrOverflow = errors.New("regression: a prediction is too large")

// noteLabels records which columns a row needs, and which labels of each it may have.
func (m *Model) noteLabels() {
	m.known = make([][]bool, len(m.Features))
	for _, t := range m.Terms[1:] {
		if c := m.Features[t.Column]; m.known[t.Column] == nil {
			m.known[t.Column] = make([]bool, len(c.Labels))
			for _, code := range c.Codes {
				m.known[t.Column][code] = true
			}
		}
	}
}

// Lacks reports whether a row has no value that the model can use in a column that it needs.
func (m *Model) Lacks(columns []*data.Column, column, row int) bool {
	c, known := columns[column], m.known[column]
	return known != nil && (c.IsMissing(row) || c.Kind == data.Label && !known[c.Codes[row]])
}

// Predict returns a + Σ b x for each row of columns that match those of training, or NaN if it [Model.Lacks] a value.
func (m *Model) Predict(ctx context.Context, columns []*data.Column) ([]float64, error) {
	predicted := m.Combine(ctx, m.B, columns)
	for row, y := range predicted {
		if !(math.Abs(y) < math.MaxFloat64) {
			return nil, ErrOverflow
		}
		predicted[row] = data.Settle(y, m.B[0])
	}
	for j, c := range columns {
		if c.Kind != data.Label && !c.HasMissing() {
			continue
		}
		for row := range predicted {
			if m.Lacks(columns, j, row) {
				predicted[row] = math.NaN()
			}
		}
	}
	return predicted, ctx.Err()
}
