package model

import (
	"context"
	"slices"

	"hitung/data"
	"hitung/dsl/check"
	"hitung/dsl/eval"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// CaseParam is the parameter that [RowsToPredict] reads if there is no table.
var CaseParam = eval.Param{Name: "feature", Type: eval.Values, Role: eval.NewCase, Rest: eval.Named, Optional: true,
	Help: words.Say("in place of a table, each feature's value for one case", "sebagai ganti tabel, nilai tiap atribut untuk satu kasus")}

// Functions are the package's entries in the function table.
var Functions = []*eval.Function{
	{
		Name: "predict", Family: eval.FamilyModels,
		Help: words.Say("Gives the rows with their predicted class and the probability of each class, or with their predicted number. New rows are first prepared as the training rows were, where they have not been. Use steps on the result for the working.",
			"Memberikan baris beserta kelas prediksinya dan probabilitas tiap kelas, atau beserta angka prediksinya. Data baru terlebih dahulu diolah seperti data latih, jika belum. Gunakan steps pada hasilnya untuk melihat perhitungannya."),
		Example: `dataset("tennis") | c45(play) | predict(outlook = "rainy", temperature = "hot", humidity = "high", windy = true)`,
		Tables:  map[string]string{"": "* predicted= P(?)"},
		Signs:   map[eval.Sign][]string{eval.Prediction: {"predicted"}},
		Params: []eval.Param{
			{Name: "model", Type: eval.Any, Help: Param.Help},
			{Name: "table", Type: eval.Table, Optional: true, Help: words.Say("the rows to predict", "baris-baris yang diprediksi")},
			CaseParam,
		},
		Call: predict,
	},
}

func predict(c *eval.Call) (value.Value, error) {
	m := Of(c)
	if m == nil {
		return nil, c.At("model", c.NotAModel(c.Options["model"]))
	}
	rows, err := RowsToPredict(c)
	if err != nil {
		return nil, err
	}
	if !c.Has("table") {
		m.title(rows)
	}
	q, err := m.Query(c.Ctx, rows)
	if err != nil {
		return nil, err
	}
	if columns := len(rows.Columns) + len(m.Training.ClassLabels()) + 1; !data.Fits(rows.Rows, columns) {
		return nil, value.TooLarge(rows.Rows, columns)
	}
	p, err := m.Predict(c.Ctx, q)
	if err != nil {
		return nil, err
	}
	shown, err := m.present(c.Ctx, q, p)
	if err != nil {
		return nil, err
	}
	out, renamed := WithResults(rows, shown.Columns)
	c.Note(slices.Concat(q.UnseenNotes(), renamed)...)
	out.Caption, out.Working = shown.Caption, shown.Working
	if out.Working == nil {
		out.Working = m.predicted(q, out)
	}
	if t, ok := m.Fitted.(Tabulator); ok {
		out.View = working.Checked{Checkable: customary{t, q}}
	}
	return out, nil
}

// title heads the columns of rows that have just been typed as the training data heads them.
func (m *Model) title(typed *value.Table) {
	for _, s := range typed.Series {
		if own := m.Training.Table.Column(s.Column.Name); own != nil && own.About.Stated {
			s.Heading = words.Raw(own.Title())
		}
	}
}

func (m *Model) present(ctx context.Context, q *value.Query, p *Prediction) (Presentation, error) {
	if own, ok := m.Fitted.(Presenter); ok {
		return own.Present(ctx, q, p)
	}
	return Presentation{Columns: Predictions(m, q, p), Caption: m.Training.PredictCaption()}, nil
}

// customary is the table that is worked by hand on the way to some predictions.
type customary struct {
	of Tabulator
	q  *value.Query
}

// Answers implements check.Checkable.
func (c customary) Answers(ctx context.Context, mine *data.Table) ([]check.Answers, error) {
	t, err := c.of.Customary(ctx, c.q)
	if t == nil {
		return nil, err
	}
	if own, ok := t.View.(check.Checkable); ok {
		return own.Answers(ctx, mine)
	}
	answers := check.Plain(t, mine, nil)
	if own, ok := c.of.(Diagnoser); ok {
		err = own.Diagnose(ctx, c.q, answers)
	}
	return []check.Answers{answers}, err
}

// WithResults returns rows with more columns, made on a query's table for them.
// A column of the rows whose name is needed keeps its cells under another, as a note says.
func WithResults(rows *value.Table, results []*report.Series) (out *value.Table, notes []words.Text) {
	from, to := rows.Names(), rows.Names()
	for _, s := range results {
		if i := slices.Index(from, s.Column.Name); i >= 0 {
			to[i] = data.UnusedName(from[i], to)
			notes = append(notes, columnIsReplaced.With(words.Raw(from[i]), words.Raw(to[i])))
		}
	}
	// Rows that had to be prepared afresh stand on another sheet.
	if results[0].Sheet != rows.Sheet {
		carried := value.Carry(results, data.Sequence(rows.Rows))
		for i, s := range carried {
			s.Sheet, s.Rank = rows.Sheet, results[i].Rank
		}
		results = carried
	}
	return rows.Pick(from, to).Extend(results...), notes
}

// RowsToPredict returns the table given, or one made of the named values.
func RowsToPredict(c *eval.Call) (*value.Table, error) {
	if c.Has("table") == (len(c.Rest) > 0) {
		return nil, predictWhat.Err().Hint(c.Function.ForExample())
	}
	if c.Has("table") {
		return c.Table("table"), nil
	}
	rows := 1
	for _, arg := range c.Rest {
		rows = max(rows, len(arg.Value.(value.List)))
	}
	names, cells := make([]string, len(c.Rest)), make([][]data.Datum, len(c.Rest))
	for j, arg := range c.Rest {
		values := arg.Value.(value.List)
		if len(values) != 1 && len(values) != rows {
			return nil, eval.Place(arg.Node, predictUneven.Err())
		}
		names[j] = arg.Name
		for row := range rows {
			s, ok := values[row%len(values)].(value.Scalar)
			if !ok {
				return nil, eval.Place(arg.Node, words.NotCells.Err(values[row%len(values)].Type()))
			}
			cells[j] = append(cells[j], s.Datum)
		}
	}
	t, notes := working.TableOf(predictCases, names, cells)
	c.Note(notes...)
	return t, nil
}

// Predictions returns the columns that predict adds, on the sheet of q's rows:
// "predicted", then "P(class)" for each class.
func Predictions(model *Model, q *value.Query, scores *Prediction) []*report.Series {
	var answer func(row int) report.Formula
	var probability func(row, class int) report.Formula
	if live, ok := model.Fitted.(LivePredictor); ok {
		answer, probability = live.Formulas(q)
	}
	column := func(c *data.Column, formula func(row int) report.Formula) *report.Series {
		return q.Table.Beside(c, func(row int) report.Formula {
			if formula != nil {
				if f := formula(row); f != nil {
					return f
				}
			}
			return report.FixedCell(c.At(row))
		})
	}
	target := model.Training.Target
	answers := &data.Column{Name: "predicted", Kind: target.Kind, Labels: target.Labels, Declared: target.Declared, Dates: target.Dates}
	answers.About.Order = target.About.Order
	answers.Codes, answers.Numbers = scores.Class, scores.Number
	predicted := column(answers, answer)
	predicted.Heading = words.Predicted
	series := []*report.Series{predicted}
	for c, label := range target.Labels {
		var formula func(row int) report.Formula
		if probability != nil {
			formula = func(row int) report.Formula { return probability(row, c) }
		}
		series = append(series, column(data.Numbers("P("+label+")", scores.Probability[c]), formula))
	}
	return series
}

// PredictedRows is how many predictions are worked out unasked.
const PredictedRows = 10

// predicted returns the working of out, the model's predictions for the rows of q.
func (m *Model) predicted(q *value.Query, out *value.Table) value.Working {
	return func(ctx context.Context, detail value.Detail) ([]report.Block, error) {
		rows, remark := detail.Pick(out.Rows, PredictedRows)
		var worked []report.Block
		weights, err := m.Training.rowWeights(ctx, q, rows)
		if err != nil {
			return nil, err
		}
		if own, ok := m.Fitted.(RowExplainer); ok {
			worked, err = own.ExplainRows(ctx, q, rows)
		}
		// One row needs no heading, unless that parts it from other sections.
		if first := slices.IndexFunc(worked, isHeading); out.Rows == 1 && first >= 0 && !slices.ContainsFunc(worked[first+1:], isHeading) {
			worked = slices.Delete(worked, first, first+1)
		}
		blocks := slices.Concat([]report.Block{working.Title(words.PredictHeading)}, CaughtUp(q, rows), weights, worked, remark)
		return append(blocks, out.Cases(m.Training.PredictCaption())), err
	}
}

func isHeading(b report.Block) bool {
	_, ok := b.(report.Heading)
	return ok
}

// CaughtUp shows the given rows of q before and after the preparation that they lacked.
func CaughtUp(q *value.Query, rows []int) []report.Block {
	if len(q.Applied) == 0 {
		return nil
	}
	t := &report.Table{Caption: eachConversion, Header: []words.Text{words.Row, words.Column, words.Value}, Stub: 1}
	for _, row := range rows {
		for _, m := range q.Applied {
			cell := report.Cell{Formula: report.Twin{Paper: m.After.Define(row), Sheet: m.After.At(row)}, Show: report.Worked}
			if d := m.After.Definition; m.Of.Restates() && d != nil && len(d.Reads) == 1 {
				m.Before = d.Reads[0]
			}
			if m.Before != nil && (m.After.Column.Kind == data.Label || m.Before.Column.Kind == data.Label) {
				cell = working.Conversion(m, row)
			}
			t.Add(report.Worth(report.Int(row+1)), report.Words(m.After.Title()), cell)
		}
	}
	return []report.Block{report.Say(predictPrepared), t}
}

var (
	predictPrepared  = words.Say("The rows are first prepared as the training data was.", "Data terlebih dahulu diolah dengan cara yang sama seperti data latih.")
	eachConversion   = words.Say("Conversion of each row", "Konversi tiap baris")
	predictWhat      = words.Say("predict needs either a table or the values of one case", "predict memerlukan sebuah tabel atau nilai-nilai satu kasus, salah satu saja")
	predictUneven    = words.Say("these lists differ in length, so they do not make rows", "panjang daftar-daftar ini berbeda, sehingga tidak membentuk baris")
	predictCases     = words.Say("New cases", "Kasus baru")
	columnIsReplaced = words.Say("The table's own column {0} is kept as {1}.", "Kolom {0} milik tabel disimpan sebagai {1}.")
)
