package assess

import (
	"math"

	"hitung/algorithms/evaluation"
	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// An errorColumn is a column of the table of errors, with its sum.
type errorColumn struct {
	*report.Series
	sum *report.Quantity
}

// An errorWorking sets the measures in formulas. Each rests on the sums of the table of errors.
type errorWorking struct {
	absolute, squared, relative, spread errorColumn
	mean, mae, rmse, mape, r2, baseline *report.Quantity
}

// An ofRow makes a cell, as a number or as a formula, of a row's actual value and error.
type ofRow[T any] func(y, e T) T

func (m *numberCard) column(name string, sum float64, cell ofRow[float64], define ofRow[report.Formula]) errorColumn {
	cells := make([]float64, m.table.Rows)
	for row, e := range m.verdict.Column.Numbers {
		cells[row] = e
		if !math.IsNaN(e) {
			cells[row] = cell(m.actual.Column.Numbers[row], e)
		}
	}
	s := m.table.Beside(data.Numbers(name, cells), func(row int) report.Formula { return define(m.actual.At(row), m.verdict.At(row)) })
	return errorColumn{s, report.Derive(report.Name("Σ"+name), report.StatOf(compute.Sum, s, sum), sum)}
}

func (m *numberCard) work() *errorWorking {
	w, scored := &errorWorking{}, m.verdict.Known()
	n := report.Define(report.Name("n"), report.CountOf(float64(m.Scored), scored))
	total := report.Define(report.Name("Σy"), report.StatOf(compute.Sum, m.actual, m.Total, scored))
	w.mean = report.Derive(report.Name("ȳ"), report.Div(total, n), m.Mean)

	w.absolute = m.column("|e|", m.Absolute, func(_, e float64) float64 { return math.Abs(e) },
		func(_, e report.Formula) report.Formula { return report.Do(compute.Abs, e) })
	w.squared = m.column("e²", m.Squared, func(_, e float64) float64 { return e * e },
		func(_, e report.Formula) report.Formula { return report.Square(e) })
	w.relative = m.column("|e/y|", m.Relative, evaluation.Relative, func(y, e report.Formula) report.Formula {
		return report.If(report.Do(compute.Eq, y, report.Int(0)), report.Missing(), report.Do(compute.Abs, report.Div(e, y)))
	})
	deviation := func(y, _ float64) float64 { return m.Deviation(y) }
	w.spread = m.column("(y − ȳ)²", m.Spread, deviation, func(y, e report.Formula) report.Formula {
		return report.If(report.Do(compute.IsMissing, e), report.Missing(), report.Square(report.Sub(y, w.mean)))
	})
	w.relative.Percent, w.relative.sum.Percent = true, true

	nonZero := report.Define(n.Name, report.CountOf(float64(m.NonZero), w.relative.Known()))
	w.mae = mae.worked(report.Div(w.absolute.sum, n), m.MAE())
	w.rmse = byRMSE.worked(rootMean(w.squared.sum, n), m.RMSE())
	w.mape = mape.worked(report.Div(w.relative.sum, nonZero), m.MAPE())
	w.r2 = r2.worked(report.Sub(report.Int(1), report.Div(w.squared.sum, w.spread.sum)), m.R2())
	w.baseline = report.Derive(report.Symbol{Base: baselineName}, rootMean(w.spread.sum, n), m.Baseline())
	return w
}

// worked names a measure's figure, and gives the formula behind it.
func (m measure) worked(is report.Formula, figure float64) *report.Quantity {
	return &report.Quantity{Name: report.Symbol{Base: m.heading}, Is: is, Result: data.Num(figure), Percent: m.percent}
}

// judge makes the listing the table of errors, with the sums of all rows below it.
func (m *numberCard) judge(t *report.Table, rows []int) {
	w := m.worked()
	columns, sums := []*report.Series{m.verdict}, make([]report.Cell, len(t.Header)+1)
	sums[0], t.Header = report.Words(words.Total), append(t.Header, words.Raw("e"))
	if len(rows) < m.table.Rows {
		sums[0] = report.Words(totalOfAll)
	}
	for _, c := range []errorColumn{w.absolute, w.squared, w.relative, w.spread} {
		t.Header, columns, sums = append(t.Header, c.Title()), append(columns, c.Series), append(sums, report.Worth(c.sum))
	}
	for i, row := range rows {
		t.Rows[i] = append(t.Rows[i], value.Each(report.Across(columns, row), report.Worth)...)
	}
	if m.Scored > 0 {
		t.Add(sums...)
	}
}

func (m *numberCard) show() []report.Block {
	w := m.worked()
	t := &report.Table{Caption: errorMeasures}
	measures := []*report.Quantity{w.mae, w.rmse, w.mape, w.r2}
	t.Header = value.Each(measures, func(q *report.Quantity) words.Text { return q.Name.Base })
	t.Add(working.QuantityCells(measures...)...)
	found := report.Say(errorsFound, words.Num(m.MAE()), words.Num(m.RMSE()), words.Num(m.Mean), words.Num(m.Baseline()))
	return []report.Block{t, found.As(report.Finding)}
}

func (m *numberCard) steps() []report.Block {
	const inFull = report.Names | report.Full
	w := m.worked()
	return append([]report.Block{
		working.Section(errorMeasures),
		report.Say(errorIs), report.Work(inFull, w.mae, w.rmse),
		report.Say(mapeIs), report.Work(inFull, w.mape),
		report.Say(r2Is), report.Work(inFull, w.mean, w.r2, w.baseline),
	}, m.show()...)
}

func (m *numberCard) brief() []report.Block {
	w := m.worked()
	return []report.Block{report.Work(report.Names|report.Worked, w.mean, w.rmse, w.baseline, w.mae, w.mape, w.r2)}
}

var (
	errorMeasures = words.Say("Measures of error", "Ukuran galat")
	totalOfAll    = words.Say("Total of all rows", "Total seluruh baris")
	errorsFound   = words.Say("The predictions are off by {0} on average, and the RMSE is {1}. The baseline, always answering the mean {2}, has an RMSE of {3}.",
		"Prediksi rata-rata meleset sebesar {0}, dengan RMSE {1}. Baseline, yaitu selalu menjawab rata-rata {2}, memiliki RMSE {3}.")
	errorIs = words.Say("A row's error e is its actual value y less its prediction. The mean absolute error (MAE) and the root mean squared error (RMSE) are in the unit of y, and the RMSE weighs large errors more. Lower is better.",
		"Galat e adalah nilai aktual y dikurangi hasil prediksinya. Mean absolute error (MAE) dan root mean squared error (RMSE) bersatuan sama dengan y, dan RMSE memberi bobot lebih pada galat yang besar. Makin kecil nilainya, makin baik.")
	mapeIs = words.Say("The mean absolute percentage error (MAPE) takes each error as a share of its actual value.",
		"Mean absolute percentage error (MAPE) menyatakan tiap galat sebagai persentase dari nilai aktualnya.")
	r2Is = words.Say("R² sets the squared errors against those of the baseline, which always answers the mean ȳ. It is 1 if every prediction is right, and below 0 if the model is worse than the baseline.",
		"R² membandingkan kuadrat galat model dengan kuadrat galat baseline, yang selalu menjawab rata-rata ȳ. Nilainya 1 jika semua prediksi tepat, dan negatif jika model lebih buruk daripada baseline.")
)
