package model

import (
	"hitung/data"
	"hitung/dsl/eval"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// A Kind is what a method predicts.
type Kind uint8

// The kinds. A method of Either kind has the option predicts. Without that, it predicts numbers if its target cannot be classes.
const (
	Classes Kind = iota
	Numbers
	Either
)

var kinds = eval.Menu[Kind]{{Name: "classes", Is: Classes}, {Name: "numbers", Is: Numbers}}

var predictsParam = eval.Param{Name: "predicts", Type: eval.Choice, Choices: kinds.Names(), Optional: true, Help: words.Say(
	"what the target holds; without it, classes if it has labels or a few whole numbers, and numbers otherwise",
	"isi kolom target; jika tidak disebut, kelas jika berisi label atau beberapa bilangan bulat, dan angka jika selain itu")}

func (k Kind) targetParam() eval.Param {
	help := [...]words.Phrase{Classes: classToPredict, Numbers: numberToPredict, Either: eitherToPredict}
	return eval.Param{Name: "target", Type: eval.Column, Role: eval.Target, Help: help[k]}
}

// settle returns whether a target is taken as Classes or as Numbers, or says why it can be neither.
func (k Kind) settle(target *data.Column, options value.Options) (Kind, error) {
	if k == Either && options.Has(predictsParam.Name) {
		k = kinds.Of(options.Text(predictsParam.Name))
	}
	measured := holdsMeasurements(target)
	switch {
	case target.Len() == 0:
		return k, words.NoRowsToLearn.Err()
	case target.Blank() && k == Numbers:
		return k, NoNumbers.Err(words.Raw(target.Name))
	case target.Blank():
		return k, words.NoClasses.Err(words.Raw(target.Name))
	case k == Numbers && target.Kind != data.Number:
		return k, value.NotNumbers(target.AsLabels())
	case k == Classes && measured:
		return k, targetNotClass.Err(words.Raw(target.Name), words.Int(working.MaxClasses)).Hint(targetNotClassFix)
	case k == Numbers || measured:
		return Numbers, nil
	}
	return Classes, nil
}

// holdsMeasurements reports whether a column has numbers that are too fine or too many to be classes.
func holdsMeasurements(c *data.Column) bool {
	if c.Kind != data.Number {
		return false
	}
	seen := map[float64]bool{}
	for row, x := range c.Numbers {
		if c.IsMissing(row) {
			continue
		}
		x = data.Typed(x)
		seen[x] = true
		if !data.IsWhole(x) || len(seen) > working.MaxClasses {
			return true
		}
	}
	return false
}

// TookNumbersForClasses reports whether a method that can predict numbers took whole ones for classes unasked.
func (m *Model) TookNumbersForClasses() bool {
	t := m.Training
	unasked := m.Method.Predicts == Either && !m.Options.Has(predictsParam.Name)
	return unasked && !t.Numeric() && t.Table.Column(t.Target.Name).Kind == data.Number
}

// mayMeanNumbers reports whether it did so although they hardly repeat, as the prices in a short table do not.
func (m *Model) mayMeanNumbers() bool {
	classes := len(m.Training.Target.Labels)
	return m.TookNumbersForClasses() && classes > 2 && 2*classes > m.Training.Table.Rows
}

// Numeric reports whether the target is taken as numbers.
func (t *Training) Numeric() bool { return t.Target != nil && t.Target.Kind == data.Number }

// TargetIn returns the target in a part of a split of the table. Classes stay what
// they are in the whole table. Numbers are the part's own, filled or scaled by its training rows as a feature is.
func (t *Training) TargetIn(part *value.Table) (*report.Series, *data.Column) {
	own := part.Of(t.Target.Name)
	if t.Numeric() {
		return own, own.Column
	}
	classes := t.Target.Take(part.PartRows())
	return part.Restate(own, classes), classes
}

// Vary returns the value to use when the model is fitted again with an option changed, or says why it will not do.
func (m *Model) Vary(option string, v value.Value) (value.Value, error) {
	if m.Method.Predicts == Either && option == predictsParam.Name {
		return nil, kindIsFixed.Err()
	}
	return m.Method.Check(option, v)
}

// PredictCaption is the caption of a table of predictions.
func (t *Training) PredictCaption() words.Text {
	if t.Numeric() {
		return predictedValues
	}
	return words.PredictCaption
}

// NoNumbers refuses a target of numbers without any.
var NoNumbers = words.Say("{0} is missing in every row", "{0} kosong di semua baris")

var (
	classToPredict  = words.Say("the class to predict", "kelas yang diprediksi")
	numberToPredict = words.Say("the number to predict", "angka yang diprediksi")
	eitherToPredict = words.Say("the class or number to predict", "kelas atau angka yang diprediksi")
	predictedValues = words.Say("Predicted values", "Hasil prediksi")
	takenAsClasses  = words.Say(`The {1} whole numbers in {0} are taken as classes. To predict a number, add predicts = "numbers".`,
		`Sebanyak {1} bilangan bulat pada {0} dianggap sebagai kelas. Untuk memprediksi angka, tambahkan predicts = "numbers".`)
	kindIsFixed = words.Say("classes and numbers are not scored alike, so predicts cannot be varied",
		"kelas dan angka dinilai dengan cara berbeda, sehingga predicts tidak dapat divariasikan")
	targetNotClass = words.Say("{0} holds measurements, not classes: a class is a label, or a whole number with at most {1} values",
		"{0} berisi hasil ukur, bukan kelas: kelas berupa label, atau bilangan bulat dengan paling banyak {1} nilai")
	targetNotClassFix = words.Say(`Turn it into categories first, as in bin(..., at = [0.5], labels = ["low", "high"]).`,
		`Ubah dahulu menjadi kategori, misalnya bin(..., at = [0.5], labels = ["rendah", "tinggi"]).`)
)
