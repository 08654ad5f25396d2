// Package logistic is logistic regression: the function, its coefficient table, and the working of its iterations and probabilities.
package logistic

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"hitung/algorithms/linear"
	"hitung/algorithms/logistic"
	"hitung/data"
	"hitung/dsl/eval"
	"hitung/dsl/methods/coding"
	"hitung/dsl/model"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// Functions are the package's entries in the function table.
var Functions = []*eval.Function{
	model.Function(&eval.Function{
		Name: "logistic", Aliases: []string{"logit", "logistic_regression", "regresi_logistik"},
		Help: words.Say("Fits a logistic regression for two or more classes, and gives the coefficient table as SPSS prints it. Labels become dummies, and a missing value counts as the training mean or the commonest label. Use steps for the iterations, and on a prediction for its probability.",
			"Membentuk regresi logistik untuk dua kelas atau lebih, dengan tabel koefisien seperti pada SPSS. Label diubah menjadi variabel dummy, dan nilai kosong diganti rata-rata atau label terbanyak pada data latih. Gunakan steps untuk melihat iterasinya, dan pada hasil prediksi untuk melihat perhitungan probabilitasnya."),
		Example: `dataset("pima") | logistic(class, features = [plas, mass, age])`,
		Params: []eval.Param{
			{Name: "positive", Type: eval.Text, Role: eval.Class, Optional: true, Help: words.Say(
				"of two classes, the one that counts as 1; without it, the later by alphabet or in a category's order",
				"dari dua kelas, kelas yang bernilai 1; jika tidak disebut, yang terakhir menurut abjad atau urutan kategori")},
			{Name: "penalty", Type: eval.Number, Range: eval.AtLeast(0), Default: "0", Help: words.Say(
				"λ of the ridge penalty, which keeps coefficients small; scikit-learn's C is 1/λ",
				"λ pada penalti ridge, yang menjaga koefisien tetap kecil; C pada scikit-learn adalah 1/λ")},
		},
		Fields: []string{"coefficients", "iterations", "deviance", "chi_square", "p", "cox_snell", "nagelkerke", "separated"},
		Tables: map[string]string{"coefficients": "term b se wald p exp_b", "iterations": "iteration deviance"},
	}, model.Method{Title: methodName, Fit: fit}),
}

// fitted is a logistic regression as a [model.Fitted].
type fitted struct {
	*logistic.Model
	training *model.Training
	names    coding.Names

	// Each is made once, so that all working shares its cells in a workbook.
	estimates func() []estimate
	goodness  func() goodness
	means     func() []*report.Quantity
	latest    atomic.Pointer[forecast]
}

func fit(ctx context.Context, training *model.Training, o value.Options) (model.Fitted, error) {
	classes, err := orderClasses(training.Target, o)
	if err != nil {
		return nil, err
	}
	m := &fitted{training: training, names: coding.Names{Training: training}}
	m.Model, err = logistic.Fit(ctx, training.Features, training.Target, classes, o.Number("penalty"))
	if err != nil {
		return nil, m.worded(err)
	}
	m.estimates, m.goodness, m.means = sync.OnceValue(m.estimate), sync.OnceValue(m.measureFit), sync.OnceValue(m.writeMeans)
	return m, nil
}

// orderClasses lists the classes that have rows, the reference first.
func orderClasses(target *data.Column, o value.Options) ([]int32, error) {
	classes, name, positive := linear.Levels(target), words.Raw(target.Name), o.Text("positive")
	switch {
	case len(classes) < 2:
		return nil, oneClass.Err(name)
	case len(classes) > logistic.MaxClasses:
		return nil, tooManyClasses.Err(name, words.Int(len(classes)), words.Int(logistic.MaxClasses))
	case !o.Has("positive"):
	case !slices.Contains(classes, target.Find(positive)):
		return nil, noSuchClass.Err(words.Quoted(positive), name).Hint(classesAre.With(words.QuotedNames(target.Labels)))
	case len(classes) > 2:
		return nil, positiveOfMany.Err(name, words.Int(len(classes))).Hint(chooseReference)
	case classes[0] == target.Find(positive):
		slices.Reverse(classes)
	}
	return classes, nil
}

func (m *fitted) worded(err error) error {
	if column, ok := errors.AsType[linear.TooLarge](err); ok {
		return tooLarge.Err(m.training.FeatureSeries[column].Title())
	}
	switch {
	case errors.Is(err, logistic.ErrTooMany):
		return tooManyCoefficients.Err(words.Int(logistic.MaxCoefficients)).Hint(fewerFeatures)
	case errors.Is(err, logistic.ErrOverflow):
		return overflow.Err()
	}
	return err
}

func (m *fitted) binary() bool { return m.Logits() == 1 }

// class returns the label of a class, counted from the reference.
func (m *fitted) class(i int) string { return m.training.Target.Labels[m.Classes[i]] }

// qualified names a coefficient's term and, if there are several logits, its class.
func (m *fitted) qualified(e estimate) words.Text {
	if m.binary() {
		return m.names.Title(e.Term)
	}
	return words.Join(" ", m.names.Title(e.Term), words.Bracketed(words.Raw(m.class(e.logit+1))))
}

func (m *fitted) summary() report.Block {
	target, reference := m.training.TargetSeries.Title(), words.Raw(m.class(0))
	coding := againstReference.With(reference)
	if m.binary() {
		coding = oneAndZero.With(words.Raw(m.class(1)), reference)
	}
	parts := []words.Text{modelIs.With(target, words.Int(m.Rows), words.Int(len(m.History)-1)), coding}
	if m.Penalty > 0 {
		parts = append(parts, penalised.With(words.Exact(m.Penalty)))
	}
	return report.Paragraph{Text: words.Join(" ", parts...)}
}

// Show implements model.Fitted.
func (m *fitted) Show() []report.Block {
	return slices.Concat([]report.Block{m.summary(), m.coefficientTable(), m.fitTable()}, m.cautions())
}

func (m *fitted) separated() bool {
	return m.Outcome == logistic.Separated || m.Outcome == logistic.PartlySeparated
}

// cautions says what makes the coefficients less than they seem.
func (m *fitted) cautions() []report.Block {
	said := m.names.Omitted(m.Dropped)
	switch m.Outcome {
	case logistic.Separated:
		said = append(said, words.Join(" ", isSeparated, stillUsable))
	case logistic.PartlySeparated:
		said = append(said, words.Join(" ", isPartlySeparated.With(working.FirstFew(m.Unbounded, m.names.Title)), stillUsable))
	case logistic.Unfinished:
		said = append(said, isUnfinished.With(words.Int(len(m.History)-1)))
	}
	if !m.Newton && m.Penalty == 0 {
		said = append(said, tooWideToTest.With(words.Int(len(m.B))))
	}
	return working.Paragraphs(report.Caution, said)
}

// Notes implements model.Noter.
func (m *fitted) Notes() (notes []words.Text) {
	isFilled := func(j int) bool {
		return m.Columns[j].Missing > 0 && slices.ContainsFunc(m.Terms, func(t linear.Term) bool { return t.Column == j })
	}
	if gaps := value.Which(len(m.Columns), isFilled); gaps != nil {
		notes = append(notes, filled.With(working.FirstFew(data.At(m.training.FeatureSeries, gaps), (*report.Series).Title)))
	}
	if count := m.training.Table.Rows - m.Rows; count > 0 {
		notes = append(notes, noClass.With(words.Int(count)))
	}
	return notes
}

// Fields implements model.Fitted.
func (m *fitted) Fields() []value.Field {
	number := func(name string, of func(goodness) *report.Quantity) value.Field {
		return value.Field{Name: name, Get: func(context.Context) value.Value { return value.Worked(of(m.goodness())) }}
	}
	return []value.Field{
		{Name: "coefficients", Get: working.OwnedBy(m, func(context.Context) value.Value { return m.coefficients() })},
		{Name: "iterations", Get: working.OwnedBy(m, func(context.Context) value.Value { return m.iterations() })},
		number("deviance", func(g goodness) *report.Quantity { return g.deviance }),
		number("chi_square", func(g goodness) *report.Quantity { return g.chiSquare }),
		number("p", func(g goodness) *report.Quantity { return g.p }),
		number("cox_snell", func(g goodness) *report.Quantity { return g.coxSnell }),
		number("nagelkerke", func(g goodness) *report.Quantity { return g.nagelkerke }),
		value.FieldOf("separated", value.Scalar{Datum: data.Truth(m.separated())}),
	}
}

var (
	methodName = words.Say("Logistic Regression", "Regresi Logistik")
	modelIs    = words.Say("The logistic regression for {0} is fitted to {1} rows in {2} {2|iteration|iterations}.",
		"Regresi logistik untuk {0} dibentuk dari {1} data dalam {2} iterasi.")
	oneAndZero       = words.Say("The class {0} counts as 1, and {1} as 0.", "Kelas {0} bernilai 1 dan kelas {1} bernilai 0.")
	againstReference = words.Say("Each class is set against the reference class, {0}.", "Tiap kelas dibandingkan dengan kelas acuan, yaitu {0}.")
	penalised        = words.Say("The penalty λ = {0} shrinks the coefficients, so they are not tested.",
		"Penalti λ = {0} memperkecil koefisien, sehingga koefisien tidak diuji.")

	isSeparated = words.Say("The classes separate perfectly, so the coefficients would grow without end.",
		"Kelas-kelasnya terpisah sempurna, sehingga koefisien akan terus membesar.")
	isPartlySeparated = words.Say("Some rows are separated perfectly by {0}, so those coefficients would grow without end.",
		"Sebagian data terpisah sempurna oleh {0}, sehingga koefisiennya akan terus membesar.")
	stillUsable = words.Say("The model can still predict, but the size of those coefficients and their tests mean nothing. With penalty = 1 they stay finite.",
		"Model tetap dapat memprediksi, tetapi besar koefisien tersebut dan hasil ujinya tidak bermakna. Dengan penalty = 1, koefisiennya berhingga.")
	isUnfinished = words.Say("The coefficients had not settled after {0} iterations. A larger penalty helps them to.",
		"Koefisien belum konvergen setelah {0} iterasi. Nilai penalty yang lebih besar membantu konvergensinya.")
	tooWideToTest = words.Say("With {0} coefficients there are no standard errors, and collinear columns are not looked for. Such a model usually predicts better with penalty = 1.",
		"Dengan {0} koefisien, galat baku tidak dihitung dan kolinearitas tidak diperiksa. Model seperti ini biasanya memprediksi lebih baik dengan penalty = 1.")
	filled = words.Say("A missing value in {0} counts as the mean, or the commonest label, of the rows learned from.",
		"Nilai kosong pada {0} diganti rata-rata atau label terbanyak pada data latih.")
	noClass = words.Say("{0} {0|row has|rows have} no class, and {0|is|are} left out.", "Sebanyak {0} baris tidak memiliki kelas, sehingga tidak dipakai.")

	oneClass        = words.Say("logistic needs two classes, and these rows have only one in {0}", "logistic memerlukan dua kelas, sedangkan {0} pada data ini hanya berisi satu")
	tooManyClasses  = words.Say("{0} has {1} classes, which is past the limit of {2} for logistic", "{0} memiliki {1} kelas, melebihi batas {2} untuk logistic")
	noSuchClass     = words.Say("no row has the class {0} in {1}", "tidak ada baris dengan kelas {0} pada {1}")
	classesAre      = words.Say("Its classes are {0}.", "Kelasnya adalah {0}.")
	positiveOfMany  = words.Say("positive is for two classes, and {0} has {1}", "positive dipakai untuk dua kelas, sedangkan {0} memiliki {1}")
	chooseReference = words.Say("Leave it out. To choose the reference class, list it first in category(...).",
		"Hapus argumen tersebut. Untuk memilih kelas acuan, tulis kelas itu paling awal pada category(...).")
	tooLarge            = words.Say("{0} has a number too large for logistic; the limit is 1e100", "{0} berisi angka yang terlalu besar untuk logistic; batasnya 1e100")
	overflow            = words.Say("a row has a number too large to work out its probability", "ada baris dengan angka yang terlalu besar untuk dihitung probabilitasnya")
	tooManyCoefficients = words.Say("this model is past the limit of {0} coefficients", "model ini melebihi batas {0} koefisien")
	fewerFeatures       = words.Say("Every label of an attribute gets one. Choose attributes with features = [...].",
		"Tiap label suatu atribut mendapat satu koefisien. Pilih atribut dengan features = [...].")
)
