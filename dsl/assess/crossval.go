package assess

import (
	"context"
	"errors"
	"slices"

	"hitung/algorithms/evaluation"
	"hitung/data"
	"hitung/data/work"
	"hitung/dsl/eval"
	"hitung/dsl/model"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// Limits on the models that one call fits, on the settings of a grid, and on rows times folds.
const (
	maxFoldModels   = 20_000
	maxGridSettings = 1000
	maxFoldRows     = 200_000_000
)

var foldsParam = eval.Param{Name: "folds", Type: eval.Whole, Range: eval.AtLeast(2), Default: "10",
	Help: words.Say("the number of folds", "jumlah fold")}

var crossvalFunctions = []*eval.Function{
	{
		Name: "crossval", Family: eval.FamilyEvaluating,
		Help: words.Say("Scores a model by k-fold cross-validation, stratified if it predicts classes, fitting it again for each fold. It draws Weka's folds for the same seed, and pools their predictions.",
			"Menguji model dengan k-fold cross-validation, stratified jika yang diprediksi kelas; model dilatih ulang pada tiap fold. Dengan seed yang sama, fold-nya sama dengan Weka, dan prediksi semua fold digabungkan."),
		Example: `dataset("iris") | j48(class) | crossval(folds = 10)`,
		Params:  []eval.Param{model.Param, foldsParam, eval.SeedParam, positiveParam, refitParam},
		Fields:  fieldNames, OtherFields: numberFields,
		Tables: outlines,
		Call: func(c *eval.Call) (value.Value, error) {
			positive, err := positiveClass(c, model.Of(c).Training.Target)
			if err != nil {
				return nil, err
			}
			e, err := crossval(c, model.Of(c), c.Int("folds"))
			if err != nil {
				return nil, err
			}
			e.positive = positive
			return e, nil
		},
	},
	{
		Name: "fold", Family: eval.FamilyEvaluating,
		Help:    words.Say("Gives the model of one fold of a cross-validation, fitted to all the other folds.", "Memberikan model dari satu fold pada cross-validation, yang dilatih dengan semua fold lainnya."),
		Example: `dataset("iris") | j48(class) | crossval() | fold(8)`,
		Params: []eval.Param{
			{Name: "cv", Type: eval.Any, Help: words.Say("the result of crossval", "hasil crossval")},
			{Name: "number", Type: eval.Whole, Range: eval.AtLeast(1),
				Help: words.Say("the fold, as .folds numbers it", "nomor fold, seperti pada .folds")},
		},
		Call: foldModel,
	},
	{
		Name: "grid", Family: eval.FamilyEvaluating,
		Help: words.Say("Cross-validates a model with every combination of the given values of its options, on the same folds. Of two options, the first is shown down and the second across. With share = [0.6, 0.7, 0.8] it scores each on one split, as split draws it, in place of folds.",
			"Menjalankan cross-validation untuk setiap kombinasi nilai parameter model, dengan fold yang sama. Jika ada dua parameter, yang pertama disusun ke bawah dan yang kedua ke samping. Dengan share = [0.6, 0.7, 0.8], tiap kombinasi diuji pada satu pembagian data seperti pada split, bukan dengan fold."),
		Example: `dataset("iris") | j48(class) | grid(confidence = [0.1, 0.25], min_cases = [2, 5, 10])`,
		Params: []eval.Param{
			model.Param,
			{Name: "option", Type: eval.Values, Role: eval.ModelOption, Rest: eval.Named,
				Help: words.Say("the values to try for one of the model's options", "nilai-nilai yang dicoba untuk satu parameter model")},
			foldsParam, eval.SeedParam, refitParam, stratifyParam,
		},
		Fields: []string{"results", "best", "baseline"},
		Tables: map[string]string{"results": "accuracy recall(?)"},
		Call:   searchGrid,
	},
}

// A crossValidation is how a model's rows are folded, and what each fold scored.
type crossValidation struct {
	folding
	scoring
	seed   int
	refit  bool
	scores []foldScore
	tested *report.Series // the fold that tests each row, from 1
}

// drawFolds folds the model's rows with the call's seed.
func drawFolds(c *eval.Call, m *model.Model, k int) (*crossValidation, error) {
	rows, copies := m.Training.Table.Rows, m.Training.Table.Copies()
	refuse := func(why words.Phrase, count, most int) error {
		problem := why.Err(words.Int(count), words.Int(k))
		if most > 1 {
			problem.Hint(foldsAtMost.With(words.Int(most)))
		}
		return c.At("folds", problem)
	}
	switch most := min(rows, maxFoldModels, maxFoldRows/rows); {
	case copies != nil && k > len(copies):
		return nil, refuse(tooFewCases, len(copies), len(copies))
	case k > rows:
		return nil, refuse(foldsTooMany, rows, most)
	case k > most:
		return nil, refuse(foldsLimit, rows, most)
	}
	cv := &crossValidation{scoring: scoringOf(m), seed: c.Int("seed"), refit: c.Flag("refit")}
	err := cv.admit(m.Training.Target, m.Training.Table)
	if err != nil {
		return nil, err
	}
	cv.folding, err = evaluation.NewCaseFolds(c.Ctx, m.Training.Target, copies, k, int64(cv.seed))
	return cv, err
}

// foldCellsAtOnce bounds the cells of the folds that are under way together, as each copies the table.
const foldCellsAtOnce = 32_000_000

// A keeper is given each fold's true answers and predictions, from several goroutines.
type keeper func(fold int, actual *data.Column, p *model.Prediction)

// run fits the model with each of the settings to each fold's training rows,
// and scores it on the test rows. It returns the scores by setting and then fold.
func (cv *crossValidation) run(ctx context.Context, m *model.Model, settings []value.Options, keep keeper) ([][]foldScore, error) {
	scores := make([][]foldScore, len(settings))
	for i := range scores {
		scores[i] = make([]foldScore, cv.Len())
	}
	ctx, meter := work.Begin(ctx, cv.Len()*len(settings))
	run := func(fold int) error {
		training, test, err := m.Fold(ctx, cv.Train(fold), cv.Test(fold), cv.refit)
		if err != nil {
			return err
		}
		queries := map[*model.Training]*value.Query{} // a setting may decide whether a text is read as words or as weights
		_, actual := m.Training.TargetIn(test)
		// A method that shares work among settings gets them together; any other's models are let go one by one.
		batch := 1
		if m.Method.FitGrid != nil {
			batch = len(settings)
		}
		for first := 0; first < len(settings); first += batch {
			models, err := m.Refit(ctx, training, settings[first:first+batch]...)
			if err != nil {
				return err
			}
			for i, refitted := range models {
				if queries[refitted.Training] == nil {
					queries[refitted.Training], err = refitted.Query(ctx, test)
					if err != nil {
						return err
					}
				}
				predicted, err := refitted.Predict(ctx, queries[refitted.Training])
				if err != nil {
					return err
				}
				scores[first+i][fold] = cv.scoreFold(training, actual, predicted).withRules(refitted)
				keep(fold, actual, predicted)
				meter.Add(1)
			}
		}
		return nil
	}
	t := m.Training.Table
	for folds := range slices.Chunk(data.Sequence(cv.Len()), max(1, foldCellsAtOnce/(t.Rows*len(t.Columns)))) {
		if err := work.Each(ctx, len(folds), func(i int) error { return inFold(folds[i], run(folds[i])) }); err != nil {
			return nil, err
		}
	}
	return scores, nil
}

// inFold says in which fold a problem arose.
func inFold(fold int, err error) error {
	if problem, ok := errors.AsType[*words.Problem](err); ok {
		return foldFailed.Err(words.Int(fold+1), problem.What).Hint(problem.Fix)
	}
	return err
}

// crossval scores a model by k folds, with the call's seed and refit.
func crossval(c *eval.Call, m *model.Model, k int) (*Evaluation, error) {
	m, err := m.Unbalanced(c.Ctx)
	if err != nil {
		return nil, err
	}
	cv, err := drawFolds(c, m, k)
	if err != nil {
		return nil, err
	}
	rows, target := m.Training.Table, m.Training.Target
	pooled, numbers, tested := m.Training.Room(rows.Rows), slices.Clone(target.Numbers), make([]float64, rows.Rows)
	scores, err := cv.run(c.Ctx, m, []value.Options{nil}, func(fold int, actual *data.Column, p *model.Prediction) {
		pooled.Put(cv.Test(fold), p)
		for i, row := range cv.Test(fold) {
			tested[row] = float64(fold + 1)
			if numbers != nil {
				numbers[row] = actual.Numbers[i]
			}
		}
	})
	if err != nil {
		return nil, err
	}
	cv.scores, cv.tested = scores[0], &report.Series{Column: data.Numbers("fold", tested), Heading: foldHeading}
	// No formula gives these: each fold had a model of its own.
	predictions := model.Predictions(&model.Model{Training: m.Training}, &value.Query{Table: rows}, pooled)
	e := &Evaluation{Model: m, Cross: cv, actual: value.Echo(m.Training.TargetSeries)}
	e.actual.Column = target
	// Nor does any give a target of numbers that each fold filled or scaled in its own way.
	if slices.Compare(numbers, target.Numbers) != 0 {
		e.actual = rows.Beside(data.Numbers(target.Name, numbers), nil)
	}
	return e, e.complete(c.Ctx, cv.scoring, rows, predictions)
}

// foldModel fits a fold's model again, so that a cross-validation need not keep them.
func foldModel(c *eval.Call) (value.Value, error) {
	e, ok := c.Options["cv"].(*Evaluation)
	if !ok || e.Cross == nil {
		return nil, c.At("cv", foldNeedsCV.Err(c.Options["cv"].Type()).Hint(c.Function.ForExample()))
	}
	fold := c.Int("number") - 1
	if fold >= e.Cross.Len() {
		return nil, c.At("number", foldNumber.Err(words.Int(e.Cross.Len())))
	}
	training, _, err := e.Model.Fold(c.Ctx, e.Cross.Train(fold), nil, e.Cross.refit)
	if err != nil {
		return nil, err
	}
	models, err := e.Model.Refit(c.Ctx, training, nil)
	if err != nil {
		return nil, err
	}
	return models[0], nil
}

var (
	foldHeading  = words.Say("Fold", "Fold")
	foldsTooMany = words.Say("{0} {0|row|rows} cannot make {1} folds", "{0} baris tidak dapat dibagi menjadi {1} fold")
	foldsLimit   = words.Say("{1} folds of {0} rows are past the limit", "{1} fold untuk {0} baris melebihi batas")
	foldsAtMost  = words.Say("Use folds = {0} or fewer.", "Gunakan folds = {0} atau kurang.")
	foldFailed   = words.Say("in fold {0}: {1}", "pada fold {0}: {1}")
	foldNeedsCV  = words.Say("fold needs the result of crossval, but this is {0}", "fold memerlukan hasil crossval, sedangkan ini {0}")
	foldNumber   = words.Say("there are only {0} folds", "hanya ada {0} fold")

	tooFewCases = words.Say("the copies of a case stay in one fold, and {0} {0|case|cases} cannot make {1} folds",
		"salinan suatu kasus tetap berada dalam satu fold, dan {0} kasus tidak dapat dibagi menjadi {1} fold")
)
