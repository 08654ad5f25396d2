package regression

import (
	"context"
	"math"
	"slices"

	"hitung/data"
	"hitung/dsl/check"
	"hitung/dsl/methods/coding"
	"hitung/dsl/model"
	"hitung/dsl/report"
	"hitung/dsl/report/figure"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// Predict implements model.Fitted. A row that lacks a value gets no prediction.
func (m *fitted) Predict(ctx context.Context, q *value.Query) (*model.Prediction, error) {
	predicted, err := m.Model.Predict(ctx, q.Features)
	return &model.Prediction{Number: predicted}, m.worded(err)
}

// lacking lists the features of which a row has no value that the model can use.
func (m *fitted) lacking(q *value.Query, row int) []int {
	return value.Which(len(q.Features), func(j int) bool { return m.Lacks(q.Features, j, row) })
}

// given writes the number that a row has for a predictor.
func (m *fitted) given(q *value.Query, j, row int) report.Formula {
	t := m.Terms[j+1]
	if t.Label == data.NoLabel {
		return q.Given[t.Column].At(row)
	}
	return m.dummy(t, q.Given[t.Column].At(row), m.X(t, q.Features, row))
}

// forecast writes a row's prediction, or is nil if it has none.
func (m *fitted) forecast(q *value.Query, row int) report.Formula {
	if m.lacking(q, row) != nil {
		return nil
	}
	return m.worked().line(func(j int) report.Formula { return m.given(q, j, row) })
}

// Formulas implements model.LivePredictor.
func (m *fitted) Formulas(q *value.Query) (predicted func(row int) report.Formula, probability func(row, class int) report.Formula) {
	const liveTerms = 100
	if m.Predictors() > liveTerms || q.Table.Rows*m.Predictors() > working.MaxLiveCells {
		return nil, nil
	}
	return func(row int) report.Formula { return m.forecast(q, row) }, nil
}

// ExplainRows implements model.RowExplainer.
func (m *fitted) ExplainRows(ctx context.Context, q *value.Query, rows []int) ([]report.Block, error) {
	predicted, err := m.Model.Predict(ctx, data.NewTable(q.Features...).Take(rows).Columns)
	if err != nil {
		return nil, m.worded(err)
	}
	a := m.worked()
	blocks := []report.Block{working.Section(modelHeading), m.summary(), a.coefficientTable()}
	blocks = append(blocks, a.equation(func(v *variable) report.Symbol { return report.Symbol{Base: v.title} })...)
	for i, row := range rows {
		if err := value.Showable(blocks); err != nil {
			return nil, err
		}
		blocks = append(blocks, working.Section(words.Join(": ", words.TestData, q.RowName(row))))
		if lacking := m.lacking(q, row); lacking != nil {
			blocks = append(blocks, report.Say(cannotPredict, working.Titles(data.At(q.Given, lacking))).As(report.Caution))
			continue
		}
		worked := report.Work(report.Worked, report.Derive(report.Name("Ŷ"), m.forecast(q, row), predicted[i]))
		if len(a.x) <= workedTerms {
			worked[0].Show = report.Full
		}
		blocks = append(blocks, m.termTable(q, row), worked, report.Say(predictedIs, a.y.title, words.Num(predicted[i])).As(report.Finding))
	}
	return blocks, nil
}

// termTable shows the number that a row has for each predictor.
func (m *fitted) termTable(q *value.Query, row int) *report.Table {
	t := &report.Table{Caption: termsCaption.With(q.RowName(row)), Header: []words.Text{coding.Heading, words.Raw("B"), words.Raw("X")}}
	for j, e := range m.worked().estimates[1:] {
		t.Add(report.Words(m.names.Title(e.Term)), report.Worth(e.b), report.Worth(m.given(q, j, row)))
	}
	return t
}

// Customary implements model.Tabulator with each row's prediction.
func (m *fitted) Customary(_ context.Context, q *value.Query) (*value.Table, error) {
	const checkedCells = 200_000
	if q.Table.Rows == 0 || q.Table.Rows*len(m.Terms) > checkedCells {
		return nil, nil
	}
	r := working.NewResults(working.ResultColumn("row", words.No), working.ResultColumn("predicted", words.Predicted))
	for row := range q.Table.Rows {
		r.Add(report.Int(row+1), m.forecast(q, row))
	}
	t := r.Table(m.training.PredictCaption())
	t.View = working.Checked{Checkable: forecasts{m, q, t}}
	return t, nil
}

// forecasts are the predictions for the rows of a query, as a student may have worked them.
type forecasts struct {
	*fitted
	query *value.Query
	table *value.Table
}

// Answers implements check.Checkable. It takes the predictions with or without the rows' numbers.
func (f forecasts) Answers(context.Context, *data.Table) ([]check.Answers, error) {
	a := f.worked()
	listed := check.Answers{Columns: []check.Heading{predictedColumn}, Complete: true}
	numbered := listed
	numbered.Keys = []check.Heading{rowKey}
	for row := range f.query.Table.Rows {
		is := f.table.Series[1].At(row)
		line := check.Line{Cells: []report.Formula{is}}
		if !is.Value().Missing {
			line.Slips = a.predictionSlips(0, func(j int) report.Formula { return f.given(f.query, j, row) })
		}
		listed.Lines = append(listed.Lines, line)
		line.Key = [][]words.Text{working.OneKey(words.Int(row + 1))}
		numbered.Lines = append(numbered.Lines, line)
	}
	return []check.Answers{numbered, listed}, nil
}

// fittedValues returns Ŷ of each complete training row.
func (m *fitted) fittedValues() []float64 {
	values := slices.Clone(m.Y)
	for row, e := range m.Residuals {
		values[row] -= e
	}
	return values
}

// Plot implements value.Plotter with the rows and their line or, for several predictors, each row's prediction against its Y.
func (m *fitted) Plot(context.Context) ([]report.Figure, error) {
	target, t := m.training.TargetSeries.Title(), m.Terms[1]
	if m.Predictors() > 1 || t.Label != data.NoLabel {
		points := figure.Points{X: m.Y, Y: m.fittedValues()}
		chart := figure.Agreement(figure.Axis{Title: target}, figure.Axis{Title: words.Predicted}, points)
		return []report.Figure{{Caption: fitCaption.With(target), Picture: chart}}, nil
	}
	x := m.Features[t.Column].Numbers
	low, high := slices.Min(x), slices.Max(x)
	return []report.Figure{{Caption: lineCaption.With(target, m.names.Title(t)), Picture: figure.Scatter{
		X: figure.Axis{Title: m.names.Title(t)}, Y: figure.Axis{Title: target}, Groups: []figure.Points{{X: x, Y: m.Y}},
		Borders: []figure.Border{{X0: low, Y0: math.FMA(m.B[1], low, m.B[0]), X1: high, Y1: math.FMA(m.B[1], high, m.B[0])}},
	}}}, nil
}

var (
	modelHeading  = words.Say("The model", "Model Regresi")
	termsCaption  = words.Say("The variables of {0}", "Nilai Variabel {0}")
	predictedIs   = words.Say("The predicted {0} is {1}.", "Nilai prediksi {0} adalah {1}.")
	cannotPredict = words.Say("This row gets no prediction, as its {0} is missing or new to the model.",
		"Baris ini tidak dapat diprediksi, karena {0} kosong atau belum dikenal model.")
	fitCaption  = words.Say("Predicted against actual {0}", "Nilai prediksi terhadap nilai aktual {0}")
	lineCaption = words.Say("The regression line of {0} on {1}", "Garis regresi {0} atas {1}")
)
