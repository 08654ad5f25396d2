package regression

import (
	"cmp"
	"context"
	"math"
	"slices"

	"hitung/algorithms/regression"
	"hitung/data"
	"hitung/data/work"
	"hitung/dsl/check"
	"hitung/dsl/eval"
	"hitung/dsl/methods/coding"
	"hitung/dsl/model"
	"hitung/dsl/report"
	"hitung/dsl/report/figure"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

var assumptionsEntry = &eval.Function{
	Name: "assumptions", Family: eval.FamilyModels, Aliases: []string{"asumsi", "asumsi_klasik", "uji_asumsi_klasik"},
	Help: words.Say("Tests the classical assumptions of a regression: normality, multicollinearity, equal variance (Glejser), linearity and autocorrelation. It gives a table of test, term, statistic, p and holds. Use steps for the working, and plot for the P-P plot and the residuals.",
		"Melakukan uji asumsi klasik pada regresi: normalitas, multikolinearitas, heteroskedastisitas (Glejser), linearitas, dan autokorelasi. Hasilnya tabel berisi test, term, statistic, p, dan holds. Gunakan steps untuk perhitungannya, dan plot untuk P-P plot serta sebaran residual."),
	Example: `dataset("iris") | regression(petalwidth, features = [petallength, sepalwidth]) | assumptions()`,
	Params:  []eval.Param{{Name: "model", Type: eval.Model, Help: words.Say("a regression, usually piped in with |", "model regresi, biasanya diteruskan dengan |")}},
	Tables:  map[string]string{"": "test term statistic p holds"},
	Call: func(c *eval.Call) (value.Value, error) {
		m, ok := model.Of(c).Fitted.(*fitted)
		if !ok {
			return nil, c.At("model", notARegression.Err(model.Of(c).Type()).Hint(c.Function.ForExample()))
		}
		all, err := m.assumptions(c.Ctx)
		if err != nil {
			return nil, err
		}
		return all.table(), nil
	},
}

// An assumption is one test, or one for each predictor.
type assumption struct {
	name    string // in the table
	heading words.Text
	title   words.Text // in a list of those that fail
	lines   []outcome

	working func(rows []int, detail value.Detail) []report.Block
	result  []report.Block
}

// An outcome is one line of the table. What it lacks is nil.
type outcome struct {
	term                string
	statistic, p, holds report.Formula
	slips               []check.Slip // in p
}

// assumptions are the tests of one model. They are the view of its table.
type assumptions struct {
	*analysis
	normal    regression.Normality
	glejser   *analysis
	tests     []assumption
	straight  check.Answers // the table of the linearity test
	undecided bool          // the Durbin-Watson test
	single    []result      // for check
}

// The normality test needs leastRows, and the Durbin-Watson bounds two degrees of freedom.
const leastRows = 5

// searchedRows is the most rows for which a workbook has formulas that each go through all the rows.
const searchedRows = 1000

func (m *fitted) assumptions(ctx context.Context) (*assumptions, error) {
	if m.exact() {
		return nil, noResiduals.Err()
	}
	if least := max(leastRows, m.Predictors()+3); m.Rows < least {
		return nil, fewForAssumptions.Err(words.Int(least), words.Int(m.Rows))
	}
	// The columns that these tests add are placed on a copy, so that a second call places them alike.
	own, sheet := *m.worked(), *m.worked().sheet
	own.sheet = &sheet
	all := &assumptions{analysis: &own}
	tests := []func(context.Context) (assumption, error){
		all.normality, all.multicollinearity, all.heteroscedasticity, all.linearity, all.autocorrelation, all.runsTest,
	}
	ctx, meter := work.Begin(ctx, len(tests))
	for _, test := range tests {
		found, err := test(ctx)
		if err != nil || ctx.Err() != nil {
			return nil, cmp.Or(err, ctx.Err())
		}
		if found.lines != nil {
			all.tests = append(all.tests, found)
		}
		meter.Add(1)
	}
	return all, nil
}

func (all *assumptions) table() *value.Table {
	r := results("test", testHeading, "term statistic p holds", []words.Text{coding.Heading, statisticHeading, sigHeading, holdsHeading})
	for _, test := range all.tests {
		for _, o := range test.lines {
			r.Add(report.Text(test.name), report.Text(o.term), o.statistic, o.p, o.holds)
		}
	}
	t := r.Table(assumptionsTitle)
	t.View, t.Working = all, all.steps
	return t
}

// Display implements value.View.
func (all *assumptions) Display() []report.Block {
	var blocks []report.Block
	for _, test := range all.tests {
		blocks = append(blocks, test.result...)
	}
	return append(blocks, all.conclusion())
}

func (all *assumptions) conclusion() report.Block {
	var failed, open []words.Text
	for i, test := range all.tests {
		if i+1 < len(all.tests) && all.tests[i+1].name == test.name { // the next one decides in its place
			continue
		}
		verdicts := value.Each(test.lines, func(o outcome) data.Datum { return cmp.Or[report.Formula](o.holds, report.Missing()).Value() })
		if slices.Contains(verdicts, data.Truth(false)) {
			failed = append(failed, test.title)
		} else if !slices.Contains(verdicts, data.Truth(true)) {
			open = append(open, test.title)
		}
	}
	said := []words.Text{allHold}
	if failed != nil {
		said[0] = someFail.With(words.All(failed...))
	} else if open != nil {
		said[0] = noneFails
	}
	if open != nil {
		said = append(said, someOpen.With(words.All(open...)))
	}
	return report.Paragraph{Text: words.Join(" ", said...), Tone: report.Finding}
}

func (all *assumptions) steps(_ context.Context, detail value.Detail) ([]report.Block, error) {
	rows, remark := all.pick(detail)
	blocks := slices.Concat([]report.Block{working.Title(assumptionsTitle), all.summary()}, all.residualSteps(rows), remark)
	for _, test := range all.tests {
		blocks = slices.Concat(blocks, []report.Block{working.Section(test.heading)}, test.working(rows, detail), test.result)
	}
	return append(blocks, working.Section(conclusionHeading), all.conclusion()), nil
}

// Plot implements value.Plotter.
func (all *assumptions) Plot(context.Context) ([]report.Figure, error) {
	return []report.Figure{all.probabilityPlot(), all.residualPlot()}, nil
}

// probabilityPlot is that of SPSS: the residuals are in units of the standard error, and the shares are Blom's.
func (all *assumptions) probabilityPlot() report.Figure {
	points, scaled := figure.Points{X: make([]float64, all.Rows), Y: make([]float64, all.Rows)}, all.normal
	scaled.SD = all.standardError.Result.Number
	for i := range all.Rows {
		points.X[i], points.Y[i] = (float64(i+1)-0.375)/(float64(all.Rows)+0.25), scaled.Expected(i)
	}
	chart := figure.Agreement(figure.Axis{Title: observed}, figure.Axis{Title: expected}, points)
	return report.Figure{Caption: probabilityCaption, Picture: chart}
}

func (all *assumptions) residualPlot() report.Figure {
	points := figure.Points{X: all.fittedValues(), Y: slices.Clone(all.Residuals)}
	spread := math.Sqrt(all.Explained / float64(all.Rows-1))
	for row := range points.X {
		points.X[row], points.Y[row] = (points.X[row]-all.Mean)/spread, points.Y[row]/all.standardError.Result.Number
		if spread == 0 {
			points.X[row] = 0
		}
	}
	return report.Figure{Caption: residualCaption, Picture: figure.Scatter{
		X: figure.Axis{Title: standardPrediction}, Y: figure.Axis{Title: standardResidual}, Groups: []figure.Points{points},
		Borders: []figure.Border{{X0: slices.Min(points.X), X1: slices.Max(points.X)}},
	}}
}

// Answers implements check.Checkable with the table itself, those of Glejser's test, VIF and linearity, and a list of single results.
func (all *assumptions) Answers(_ context.Context, mine *data.Table) ([]check.Answers, error) {
	whole := check.Answers{Keys: []check.Heading{check.Named(testHeading, ""), termKey}, Parts: 1}
	for _, test := range all.tests {
		for _, o := range test.lines {
			results := []result{
				{check.Named(statisticHeading, ""), o.statistic, nil}, {sigColumn, o.p, o.slips},
				{check.Named(holdsHeading, "keterangan"), o.holds, nil},
			}
			line := lineOf(working.OneKey(words.Raw(test.name), test.title), results...)
			line.Key = append(line.Key, working.OneKey(words.Raw(o.term)))
			whole.Columns, whole.Lines = headingsOf(results), append(whole.Lines, line)
		}
	}
	return []check.Answers{whole, all.glejser.coefficientAnswers(mine), all.straight, across(all.single), down(all.single)}, nil
}

var (
	assumptionsTitle  = words.Say("Classical assumption tests", "Uji Asumsi Klasik")
	conclusionHeading = words.Say("Conclusion", "Kesimpulan")
	testHeading       = words.Say("Test", "Uji")
	statisticHeading  = words.Say("Statistic", "Statistik")
	holdsHeading      = words.Say("Holds", "Terpenuhi")
	allHold           = words.Say("All five assumptions hold.", "Kelima asumsi klasik terpenuhi.")
	noneFails         = words.Say("No assumption is found to fail.", "Tidak ditemukan asumsi yang dilanggar.")
	someFail          = words.Say("The model fails the test of {0}, so read its F and t tests with care.", "Model tidak lolos uji {0}, sehingga hasil uji F dan uji t perlu ditafsirkan dengan hati-hati.")
	someOpen          = words.Say("There is no verdict on {0}.", "Uji {0} tidak menghasilkan kesimpulan.")

	probabilityCaption = words.Say("Normal P-P plot of the standardized residuals", "Normal P-P Plot residual baku")
	observed           = words.Say("Observed cumulative probability", "Peluang kumulatif amatan")
	expected           = words.Say("Expected cumulative probability", "Peluang kumulatif harapan")
	residualCaption    = words.Say("Residuals against predictions", "Sebaran residual terhadap nilai prediksi")
	standardPrediction = words.Say("Standardized prediction", "Nilai prediksi baku")
	standardResidual   = words.Say("Standardized residual", "Residual baku")

	notARegression    = words.Say("assumptions tests a linear regression, and this is {0}", "assumptions menguji regresi linear, sedangkan yang diberikan {0}")
	noResiduals       = words.Say("the equation fits every row exactly, so there are no residuals to test", "persamaan ini tepat untuk semua data, sehingga tidak ada residual yang dapat diuji")
	fewForAssumptions = words.Say("these tests need at least {0} complete rows for this model, and there are {1}", "uji asumsi untuk model ini memerlukan paling sedikit {0} baris lengkap, sedangkan yang ada {1}")
)
