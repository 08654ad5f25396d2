// Package assess scores models: split, evaluate, crossval, fold, grid and compare.
package assess

import (
	"cmp"
	"context"
	"slices"

	"hitung/data"
	"hitung/dsl/eval"
	"hitung/dsl/model"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// Functions are the package's entries in the function table.
var Functions = slices.Concat([]*eval.Function{compareEntry}, crossvalFunctions, evaluateFunctions)

var (
	refitParam = eval.Param{Name: "refit", Type: eval.Flag, Default: "true", Help: words.Say(
		"whether fill, scale and the like learn again from the training rows alone; false gives the numbers of a tool that prepares first",
		"apakah fill, scale, dan sejenisnya dihitung ulang hanya dari data latih; false memberi angka seperti aplikasi yang mengolah data lebih dahulu")}
	positiveParam = eval.Param{Name: "positive", Type: eval.Text, Role: eval.Class, Optional: true,
		Help: words.Say("the positive class", "kelas positif")}
	testParam = eval.Param{Name: "test", Type: eval.Any, Optional: true,
		Help: words.Say("the test rows, as a table or a split", "data uji, berupa tabel atau hasil split")}
)

// The fields of an evaluation of classes, and the columns of those that are tables.
var fieldNames = slices.Concat([]string{"accuracy", "baseline", "kappa"}, measureFields[:],
	[]string{"confusion", "per_class", "predictions", "folds", "cautions"})

var numberFields = []string{"mae", "rmse", "mape", "r2"}

var outlines = map[string]string{
	"confusion":   "actual= ?",
	"per_class":   "class= cases precision recall specificity f1 roc_area",
	"predictions": "* actual= predicted= correct P(?)",
	"folds":       "fold accuracy rules classes_covered",
}

var evaluateFunctions = []*eval.Function{
	{
		Name: "split", Family: eval.FamilyEvaluating, Peek: eval.RunOnFew,
		SpareNumber: func(string) words.Text { return words.OnlyOneShare },
		Help: words.Say("Shuffles the rows and divides them into training and test data. It draws the rows of Weka's percentage split for the same seed. Test rows are shown under their numbers in the whole table.",
			"Mengacak baris lalu membaginya menjadi data latih dan data uji. Dengan seed yang sama, barisnya sama dengan percentage split pada Weka. Data uji ditampilkan dengan nomor barisnya pada tabel asal."),
		Example: `dataset("iris") | split(0.8, by = class)`,
		Params: []eval.Param{
			eval.TableParam,
			{Name: "share", Type: eval.Number, Default: "0.8", Help: words.Say("the share of training rows, between 0 and 1", "proporsi data latih, di antara 0 dan 1")},
			{Name: "by", Type: eval.Columns, Optional: true, Help: words.Say("the class, or other columns, whose values each give the same share", "kelas, atau kolom lain, yang tiap nilainya dibagi dengan proporsi sama")},
			eval.SeedParam, refitParam, shuffleParam, testRowsParam,
		},
		Fields: []string{"train", "test"},
		Signs:  map[eval.Sign][]string{eval.TrainingPart: {"train"}, eval.TestPart: {"test"}},
		Call:   split,
	},
	{
		Name: "evaluate", Family: eval.FamilyEvaluating,
		Help: words.Say("Scores a model on test rows: the confusion matrix, accuracy beside the baseline, kappa, and each class's precision, recall, specificity, F1 and ROC area. A model that predicts numbers gets .mae, .rmse, .mape and .r2 instead. Without test rows it scores the training rows, and says so.",
			"Menguji model pada data uji: confusion matrix, akurasi beserta baseline, kappa, serta presisi, recall, spesifisitas, F1, dan luas ROC tiap kelas. Model yang memprediksi angka dinilai dengan .mae, .rmse, .mape, dan .r2. Tanpa data uji, yang dinilai adalah data latih, dan hal itu disebutkan."),
		Example: "parts = dataset(\"iris\") | split(0.8, by = class)\nparts.train | c45(class) | evaluate(parts.test)",
		Params:  []eval.Param{model.Param, testParam, positiveParam},
		Fields:  fieldNames, OtherFields: numberFields,
		Tables: outlines,
		Signs:  map[eval.Sign][]string{eval.Score: {"accuracy", "confusion"}},
		Call: func(c *eval.Call) (value.Value, error) {
			rows, err := testRows(c)
			if err != nil {
				return nil, err
			}
			e, err := evaluate(c.Ctx, model.Of(c), cmp.Or(rows, model.Of(c).Training.Table))
			if err != nil {
				return nil, err
			}
			e.positive, err = positiveClass(c, e.actual.Column.Named(e.Model.Training.Target.Name))
			return e, err
		},
	},
}

// testRows returns the table that the argument test stands for, or nil.
func testRows(c *eval.Call) (*value.Table, error) {
	switch test := c.Options["test"].(type) {
	case nil:
		return nil, nil
	case *value.Table:
		return test, nil
	case *Split:
		return test.Test, nil
	default:
		problem := words.WrongArgument.Err(words.Raw(c.Function.Name), words.ATable, words.Raw("test"), test.Type())
		return nil, c.At("test", problem.Hint(shareForRows(test)))
	}
}

// evaluate scores a model on some rows, as they were before any balancing.
func evaluate(ctx context.Context, m *model.Model, rows *value.Table) (*Evaluation, error) {
	rows, err := rows.Unbalanced(ctx)
	if err != nil {
		return nil, err
	}
	q, err := m.Query(ctx, rows)
	if err != nil {
		return nil, err
	}
	s := scoringOf(m)
	actual, oddities, err := s.actual(ctx, rows)
	if err != nil {
		return nil, err
	}
	if rows.AwaitsBalance() {
		oddities = append(oddities, scoredUnbalanced)
	}
	if err := s.admit(actual.Column, rows); err != nil {
		return nil, err
	}
	p, err := m.Predict(ctx, q)
	if err != nil {
		return nil, err
	}
	e := &Evaluation{Model: m, actual: actual, known: m.Knows(rows, q, actual.Column), oddities: append(q.UnseenNotes(), oddities...)}
	return e, e.complete(ctx, s, rows, value.Each(model.Predictions(m, q, p), value.Echo))
}

// unanswered stands for the target in rows that have no value of it, and says so. If they lack its column, that may be misspelt.
func unanswered(t *model.Training, rows *value.Table, caution words.Phrase, lacking bool) (*report.Series, []words.Text) {
	said := caution.With(words.Raw(t.Target.Name))
	if name, ok := words.Nearest(t.Target.Name, rows.Names()); ok && lacking && t.Table.Index(name) < 0 {
		said = words.Join(" ", said, words.MisspeltFeature.With(words.Raw(name), words.Raw(t.Target.Name)))
	}
	return &report.Series{Column: t.Target.Take(slices.Repeat([]int{-1}, rows.Rows))}, []words.Text{said}
}

// complete scores e, which has its actual answers, and makes its table of the rows and
// their predictions: the answer, then any probabilities. The series are on no sheet yet.
func (e *Evaluation) complete(ctx context.Context, s scoring, rows *value.Table, predictions []*report.Series) (err error) {
	e.predicted, e.probability, e.positive = predictions[0], predictions[1:], -1
	e.actual.Column, e.actual.Heading = e.actual.Column.Named("actual"), actualHeading
	e.by, e.flaws = s.criterion(), flawsOf(e.Model.Training, s.criterion())
	e.verdict, e.card, err = s.scorecard(ctx, e)
	if err != nil {
		return err
	}
	sheet, added := testSheet, append([]*report.Series{e.actual, e.predicted, e.verdict}, e.probability...)
	if e.Cross != nil {
		sheet, added = crossSheet, slices.Insert(added, 0, e.Cross.tested)
	} else if e.known == rows.Rows {
		sheet = ownSheet
	}
	names := value.Each(added, func(s *report.Series) string { return s.Column.Name })
	e.table = rows.Pick(rows.Names(), data.UnusedNames(rows.Names(), names...)).Alongside(sheet.With(e.Model.Title()), added...)
	e.table.Caption = e.by.listing
	return nil
}

var (
	scoredUnbalanced = words.Say("The rows are scored as they were before balance: none is made, and none is removed.",
		"Data dinilai seperti sebelum balance: tanpa baris buatan dan tanpa baris yang dibuang.")

	testSheet  = words.Say("Test {0}", "Uji {0}")
	crossSheet = words.Say("CV {0}", "CV {0}")
	ownSheet   = words.Say("Training {0}", "Latih {0}")
)
