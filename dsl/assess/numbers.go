package assess

import (
	"context"
	"math"
	"slices"
	"sync"

	"hitung/algorithms/evaluation"
	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/model"
	"hitung/dsl/report"
	"hitung/dsl/report/figure"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// numberScoring scores predicted numbers, and ranks models by their RMSE.
type numberScoring struct{ *model.Training }

var (
	mae  = measure{"mae", words.Raw("MAE"), meanError.With(words.Raw("MAE")), false, detailOf(0)}
	mape = measure{"mape", words.Raw("MAPE"), meanError.With(words.Raw("MAPE")), true, detailOf(1)}
	r2   = measure{"r2", words.Raw("R²"), meanError.With(words.Raw("R²")), false, detailOf(2)}
)

var byRMSE = &criterion{
	measure: measure{"rmse", words.Raw("RMSE"), meanError.With(words.Raw("RMSE")), false, figureOf}, better: -1,
	formula: rootMean, byFold: []measure{mae, mape, r2}, isCopy: evaluation.Determines,
	listing: errorTable, training: trainingRMSE,
	folds: foldsAreRandom, copies: copiesNumber, derived: derivedNumber, bestSetting: lowestMean, bestModel: lowestRMSE,
}

func rootMean(squares, rows report.Formula) report.Formula {
	return report.Do(compute.Sqrt, report.Div(squares, rows))
}

func (numberScoring) criterion() *criterion { return byRMSE }
func (numberScoring) details() []measure    { return byRMSE.byFold }

func (numberScoring) admit(answers *data.Column, _ *value.Table) error {
	if slices.ContainsFunc(answers.Numbers, func(y float64) bool { return math.Abs(y) > evaluation.MaxNumber }) {
		return tooLargeToScore.Err(words.Raw(answers.Name))
	}
	return nil
}

// actual prepares the rows' target as the training rows' was, just as a feature.
func (s numberScoring) actual(ctx context.Context, rows *value.Table) (*report.Series, []words.Text, error) {
	q, err := s.Table.Query(ctx, rows, []*data.Column{s.Target})
	if err == nil && !q.Features[0].Blank() {
		actual := value.Echo(q.Given[0])
		actual.Column = data.Numbers(s.Target.Name, q.Features[0].Numbers)
		return actual, nil, nil
	}
	// A query needs its columns, whereas rows without the target can still be predicted.
	if given, failure := s.Table.Actual(ctx, s.Target.Name, rows); err != nil && (given != nil || failure != nil) {
		return nil, nil, err
	}
	actual, cautions := unanswered(s.Training, rows, noActual, err != nil)
	return actual, cautions, nil
}

// scoreFold sets the model against always answering the mean of its training rows.
func (numberScoring) scoreFold(training *model.Training, actual *data.Column, p *model.Prediction) foldScore {
	score := errorScore(evaluation.NewErrors(actual.Numbers, p.Number))
	always := slices.Repeat([]float64{compute.Reduce(compute.Mean, training.Target, nil).Number}, actual.Len())
	for row, predicted := range p.Number {
		if math.IsNaN(predicted) {
			always[row] = predicted
		}
	}
	score.baseline = evaluation.NewErrors(actual.Numbers, always).RMSE()
	return score
}

func errorScore(e evaluation.Errors) foldScore {
	return foldScore{scored: e.Scored, sum: e.Squared, figure: e.RMSE(), details: []float64{e.MAE(), e.MAPE(), e.R2()}}
}

func (numberScoring) baseline(folds []foldScore) (words.Text, float64) {
	return trainingMean, meanOver(folds, baselineOf)
}

// A numberCard is the scorecard of predicted numbers.
type numberCard struct {
	*Evaluation
	evaluation.Errors
	worked func() *errorWorking
}

func (s numberScoring) scorecard(_ context.Context, e *Evaluation) (*report.Series, scorecard, error) {
	actual, predicted := e.actual.Column.Numbers, e.predicted.Column.Numbers
	errors := make([]float64, len(actual))
	for row, y := range actual {
		errors[row] = evaluation.Error(y, predicted[row])
	}
	verdicts := &report.Series{Column: data.Numbers("error", errors), Heading: errorHeading, Define: func(row int) report.Formula {
		return report.Sub(e.actual.At(row), e.predicted.At(row))
	}}
	m := &numberCard{Evaluation: e, Errors: evaluation.NewErrors(actual, predicted)}
	m.worked = sync.OnceValue(m.work)
	return verdicts, m, s.admit(e.predicted.Column, nil)
}

func (m *numberCard) whole() foldScore { return errorScore(m.Errors) }

func (m *numberCard) counts(fold foldScore, where []report.Condition) (squares, scored report.Over) {
	return report.StatOf(compute.Sum, m.worked().squared.Series, fold.sum, where...),
		report.CountOf(float64(fold.scored), append(where, m.verdict.Known())...)
}

func (m *numberCard) ranked() (figure, baseline *report.Quantity) {
	return m.worked().rmse, m.worked().baseline
}

func (m *numberCard) compared() (overall, parts []working.ResultCell) {
	w := m.worked()
	return []working.ResultCell{mae.cell(w.mae), mape.cell(w.mape), r2.cell(w.r2)}, nil
}

func (m *numberCard) customary() *value.Table {
	t, w := &working.Results{}, m.worked()
	t.Put(mae.cell(w.mae), byRMSE.cell(w.rmse), mape.cell(w.mape), r2.cell(w.r2))
	return t.Table(errorMeasures)
}

func (m *numberCard) fields() []value.Field {
	return []value.Field{
		numberField("mae", func() *report.Quantity { return m.worked().mae }),
		numberField("rmse", func() *report.Quantity { return m.worked().rmse }),
		numberField("mape", func() *report.Quantity { return m.worked().mape }),
		numberField("r2", func() *report.Quantity { return m.worked().r2 }),
		numberField("baseline", func() *report.Quantity { return m.worked().baseline }),
	}
}

func (m *numberCard) cautions() (cautions []words.Text) {
	count := func(rows int, caution words.Phrase) {
		if rows > 0 {
			cautions = append(cautions, caution.With(words.Int(rows)))
		}
	}
	answered := int(compute.Reduce(compute.Count, m.actual.Column, nil).Number)
	count(m.table.Rows-answered, lackActual)
	count(answered-m.Scored, lackPrediction)
	count(m.Scored-m.NonZero, zeroActual)
	cautions = append(cautions, m.trainingCautions()...)
	if m.Spread == 0 {
		return append(cautions, actualIsConstant)
	}
	if !byRMSE.beats(m.RMSE(), m.Baseline()) {
		return append(cautions, noBetterThanMean.With(words.Num(m.Mean), words.Num(m.Baseline())))
	}
	return cautions
}

func (m *numberCard) plot() []report.Figure {
	points := figure.Points{X: m.actual.Column.Numbers, Y: m.predicted.Column.Numbers}
	chart := figure.Agreement(figure.Axis{Title: actualHeading}, figure.Axis{Title: words.Predicted}, points)
	return []report.Figure{{Caption: predictedAgainstActual, Picture: chart}}
}

var (
	meanError              = words.Say("Mean {0}", "Rata-rata {0}")
	errorHeading           = words.Say("Error", "Galat")
	errorTable             = words.Say("Actual values, predictions and errors", "Nilai aktual, hasil prediksi, dan galat")
	trainingRMSE           = words.Say("Training RMSE", "RMSE data latih")
	trainingMean           = words.Say("the mean of the training rows", "rata-rata data latih")
	predictedAgainstActual = words.Say("Predicted against actual values", "Nilai prediksi terhadap nilai aktual")
	lowestMean             = words.Say("The lowest mean RMSE is {0}, first reached with {1}.", "Rata-rata RMSE terendah adalah {0}, pertama kali dicapai pada {1}.")
	lowestRMSE             = words.Say("The lowest RMSE, {1}, is that of the {2|model|models} {0}.", "RMSE terendah, yaitu {1}, dicapai oleh model {0}.")
	foldsAreRandom         = words.Say("The rows are shuffled and divided into {0} folds. Each fold is predicted by a model fitted to the other folds, so every row is tested once.",
		"Data diacak lalu dibagi menjadi {0} fold. Tiap fold diprediksi oleh model yang dilatih dengan fold lainnya, sehingga setiap data diuji tepat satu kali.")

	noActual = words.Say("No test row has a value of {0}, so the rows are predicted but not scored.",
		"Tidak ada data uji yang memiliki nilai {0}, sehingga data hanya diprediksi tanpa dinilai.")
	lackActual     = words.Say("{0} {0|row has|rows have} no actual value and {0|is|are} not scored.", "Sebanyak {0} baris tidak memiliki nilai aktual sehingga tidak dinilai.")
	lackPrediction = words.Say("{0} {0|row|rows} could not be predicted and {0|is|are} not scored.", "Sebanyak {0} baris tidak dapat diprediksi sehingga tidak dinilai.")
	zeroActual     = words.Say("MAPE divides by the actual value, so it leaves out the {0} {0|row|rows} where that is 0.",
		"MAPE membagi galat dengan nilai aktual, sehingga {0} baris yang nilai aktualnya 0 tidak disertakan.")
	actualIsConstant = words.Say("The actual values do not vary, so R² is undefined.", "Nilai aktual tidak bervariasi, sehingga R² tidak terdefinisi.")
	noBetterThanMean = words.Say("The model is no better than the baseline: always answering the mean, {0}, has an RMSE of {1}.",
		"Model tidak lebih baik daripada baseline: selalu menjawab rata-rata, yaitu {0}, sudah menghasilkan RMSE {1}.")
	copiesNumber = words.Say("The {2|attribute|attributes} {0} {2|gives|give} {1} exactly by a straight line, so the score says little.",
		"Atribut {0} berhubungan linear sempurna dengan {1}, sehingga hasil evaluasi kurang bermakna.")
	derivedNumber = words.Say("{1} is derived from the same columns as the {2|feature|features} {0}, so the score shows only how well the model recovers that calculation.",
		"{1} diturunkan dari kolom yang sama dengan atribut {0}, sehingga hasil evaluasi hanya menunjukkan seberapa baik model meniru perhitungan tersebut.")
	tooLargeToScore = words.Say("{0} has a number too large to score; the limit is 1e100", "{0} berisi angka yang terlalu besar untuk dinilai; batasnya 1e100")
)
