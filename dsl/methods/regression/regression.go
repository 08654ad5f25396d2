// Package regression fits a linear regression, tests it and its assumptions, and works them out.
package regression

import (
	"context"
	"errors"
	"slices"
	"sync"

	"hitung/algorithms/linear"
	"hitung/algorithms/regression"
	"hitung/data"
	"hitung/dsl/eval"
	"hitung/dsl/methods/coding"
	"hitung/dsl/model"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// Functions are this package's entries in the function table.
var Functions = []*eval.Function{
	model.Function(&eval.Function{
		Name: "regression", Aliases: []string{"lm", "ols", "linear_regression", "regresi", "regresi_linear"},
		Help: words.Say("Fits a linear regression by least squares, with the tables of SPSS and the F and t tests. Labels become dummies, and rows with a missing value are left out. Use steps for the hand calculation, and assumptions for the classical tests.",
			"Membentuk regresi linear dengan metode kuadrat terkecil, lengkap dengan tabel seperti pada SPSS, uji F, dan uji t. Label diubah menjadi variabel dummy, dan baris yang memiliki nilai kosong tidak dipakai. Gunakan steps untuk perhitungan manualnya, dan assumptions untuk uji asumsi klasik."),
		Example: `dataset("iris") | regression(petalwidth, features = [petallength, sepalwidth])`,
		Params: []eval.Param{{Name: "level", Type: eval.Number, Range: eval.Inside(0, 0.5), Default: "0.05",
			Help: words.Say("the significance level of its tests, and of its assumptions", "taraf signifikansi untuk uji F, uji t, dan uji asumsinya")}},
		Fields:   []string{"coefficients", "anova", "r2", "adjusted_r2", "f", "p", "durbin_watson"},
		Tables:   map[string]string{"coefficients": "term b se beta t p tolerance vif", "anova": "source ss df ms f p"},
		Predicts: "* predicted",
	}, model.Method{Title: methodName, Predicts: model.Numbers, Fit: fit}),
	assumptionsEntry,
}

// fitted is a linear regression as a [model.Fitted].
type fitted struct {
	*regression.Model
	training *model.Training
	names    coding.Names
	level    float64

	worked func() *analysis // made once, so that all working shares its cells in a workbook
}

func fit(ctx context.Context, training *model.Training, o value.Options) (model.Fitted, error) {
	m := &fitted{training: training, names: coding.Names{Training: training}, level: o.Number("level")}
	var err error
	m.Model, err = regression.Fit(ctx, training.Features, training.Target)
	if err != nil {
		return nil, m.worded(err)
	}
	m.worked = sync.OnceValue(m.analyse)
	return m, nil
}

func (m *fitted) worded(err error) error {
	t := m.training
	if column, ok := errors.AsType[linear.TooLarge](err); ok {
		return tooLarge.Err(slices.Concat([]*report.Series{t.TargetSeries}, t.FeatureSeries)[column+1].Title())
	}
	if size, ok := errors.AsType[regression.SizeError](err); ok {
		return m.wrongSize(size)
	}
	switch {
	case errors.Is(err, regression.ErrConstant):
		return sameTarget.Err(t.TargetSeries.Title())
	case errors.Is(err, regression.ErrNoTerms):
		return nothingVaries.Err(working.FirstFew(t.FeatureSeries, (*report.Series).Title), words.Int(len(t.Features)))
	case errors.Is(err, regression.ErrCost):
		return tooCostly.Err(words.Num(regression.MaxCost)).Hint(chooseColumns)
	case errors.Is(err, regression.ErrOverflow):
		return overflow.Err()
	}
	return err
}

// wrongSize blames the column with the most gaps or, failing that, with the most labels.
func (m *fitted) wrongSize(size regression.SizeError) error {
	problem := tooFewRows.Err(words.Int(size.Terms), words.Int(size.Terms+2), words.Int(size.Rows))
	if size.Terms > regression.MaxTerms {
		problem = tooManyTerms.Err(words.Int(size.Terms), words.Int(regression.MaxTerms))
	}
	columns, rows := append(slices.Clip(m.training.Features), m.training.Target), m.training.Table.Rows
	gaps := func(c *data.Column) int { return len(value.Which(rows, c.IsMissing)) }
	labelled := slices.MaxFunc(columns, func(a, b *data.Column) int { return len(a.Labels) - len(b.Labels) })
	switch {
	case size.Terms <= regression.MaxTerms && size.Rows < rows && rows >= size.Terms+2:
		counts := value.Each(columns, gaps)
		worst := slices.Index(counts, slices.Max(counts))
		return problem.Hint(mostGaps.With(words.Raw(columns[worst].Name), words.Int(counts[worst])))
	case len(labelled.Labels) > 2:
		return problem.Hint(words.Join(" ", mostLabels.With(words.Raw(labelled.Name), words.Int(len(labelled.Labels))), chooseColumns))
	case m.training.Inputs()[len(m.training.Inputs())-1] != columns[len(columns)-2].Name:
		return problem.Hint(model.FewerWords)
	case size.Terms > 1:
		return problem.Hint(chooseColumns)
	}
	return problem
}

func (m *fitted) exact() bool { return m.Unexplained == 0 }

func (m *fitted) summary() report.Block {
	used := modelIs.With(m.training.TargetSeries.Title(), words.Int(m.Rows), words.Int(m.Predictors()))
	return report.Paragraph{Text: words.Join(" ", used, m.rowsLeftOut())}
}

func (m *fitted) rowsLeftOut() words.Text {
	if m.Kept == nil {
		return nil
	}
	return incomplete.With(words.Int(m.training.Table.Rows-m.Rows), words.Int(m.training.Table.Rows))
}

// Notes implements model.Noter.
func (m *fitted) Notes() []words.Text {
	notes := m.names.Omitted(m.Dropped)
	if m.Kept != nil {
		notes = append(notes, m.rowsLeftOut())
	}
	return notes
}

// Show implements model.Fitted.
func (m *fitted) Show() []report.Block {
	a := m.worked()
	blocks := slices.Concat([]report.Block{m.summary()}, a.tables(), a.equation(func(v *variable) report.Symbol {
		return report.Symbol{Base: v.title}
	}))
	if m.exact() {
		return append(blocks, report.Say(isExact).As(report.Caution))
	}
	return append(blocks, a.explained(), a.verdictOfF(), a.verdictOfT())
}

// Fields implements model.Fitted.
func (m *fitted) Fields() []value.Field {
	number := func(name string, of func(*analysis) *report.Quantity) value.Field {
		return value.Field{Name: name, Get: func(context.Context) value.Value { return value.Worked(of(m.worked())) }}
	}
	return []value.Field{
		{Name: "coefficients", Get: working.OwnedBy(m, func(context.Context) value.Value { return m.worked().coefficientField() })},
		{Name: "anova", Get: working.OwnedBy(m, func(context.Context) value.Value { return m.worked().anovaField() })},
		number("r2", func(a *analysis) *report.Quantity { return a.r2 }),
		number("adjusted_r2", func(a *analysis) *report.Quantity { return a.adjusted }),
		number("f", func(a *analysis) *report.Quantity { return a.regression.f }),
		number("p", func(a *analysis) *report.Quantity { return a.regression.p }),
		number("durbin_watson", func(a *analysis) *report.Quantity { return a.durbinWatson }),
	}
}

var (
	methodName = words.Say("Linear Regression", "Regresi Linear")
	modelIs    = words.Say("The linear regression for {0} is fitted to n = {1} rows, with k = {2} {2|predictor|predictors}.",
		"Regresi linear untuk {0} dibentuk dari n = {1} data dengan k = {2} variabel bebas.")
	incomplete = words.Say("{0} of the {1} rows {0|has|have} a missing value, and {0|is|are} left out.",
		"Sebanyak {0} dari {1} baris memiliki nilai kosong, sehingga tidak dipakai.")
	isExact = words.Say("The equation fits every row exactly, so there is no error to test against, and F and t are undefined. This usually means that the target was calculated from the predictors.",
		"Persamaan ini tepat untuk semua data, sehingga tidak ada galat sebagai pembanding dan nilai F serta t tidak terdefinisi. Biasanya hal ini terjadi karena variabel terikat dihitung dari variabel bebasnya.")

	tooFewRows = words.Say("a regression with {0} {0|predictor|predictors} needs at least {1} complete rows, and there {2|is|are} {2}",
		"regresi dengan {0} variabel bebas memerlukan paling sedikit {1} baris lengkap, sedangkan yang ada {2}")
	tooManyTerms = words.Say("this regression has {0} predictors, which is past the limit of {1}", "regresi ini memiliki {0} variabel bebas, melebihi batas {1}")
	tooCostly    = words.Say("rows × columns² is past the limit of {0} for a regression", "baris × kolom² melebihi batas {0} untuk regresi")
	mostGaps     = words.Say("{0} is missing in {1} {1|row|rows}. Use fill first, or choose the columns with features = [...].",
		"{0} kosong pada {1} baris. Gunakan fill terlebih dahulu, atau pilih kolom dengan features = [...].")
	mostLabels    = words.Say("{0} has {1} labels, and each but one becomes a predictor.", "{0} memiliki {1} label, dan semuanya kecuali satu menjadi variabel bebas.")
	chooseColumns = words.Say("Choose the columns with features = [...].", "Pilih kolom dengan features = [...].")
	sameTarget    = words.Say("{0} is the same in every complete row, so there is nothing to explain", "{0} bernilai sama pada semua baris lengkap, sehingga tidak ada yang dapat dijelaskan")
	nothingVaries = words.Say("{0} {1|is|are each} the same in every complete row, so there is no predictor", "{0} bernilai sama pada semua baris lengkap, sehingga tidak ada variabel bebas")
	tooLarge      = words.Say("{0} has a number too large for regression; the limit is 1e100", "{0} berisi angka yang terlalu besar untuk regression; batasnya 1e100")
	overflow      = words.Say("a row has a number too large to work out its prediction", "ada baris dengan angka yang terlalu besar untuk dihitung prediksinya")
)
