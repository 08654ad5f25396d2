package bayes

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"hitung/algorithms/bayes"
	"hitung/data"
	"hitung/dsl/check"
	"hitung/dsl/model"
	"hitung/dsl/report"
	"hitung/dsl/report/figure"
	"hitung/dsl/terms"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// A fitted is a Naive Bayes model with what it was fitted to.
type fitted struct {
	*bayes.Model
	*model.Training

	// For each of the Texts, its counts and, after [fitted.reading], the rows to predict.
	words     []*bayes.Words
	documents []*terms.Documents

	// latest lets a prediction's table and its steps share their columns in a workbook.
	latest *atomic.Pointer[sheet]
}

// How many classes, rows of a table and remarks of one kind are shown unasked.
const (
	shownClasses = 20
	shownRows    = 200
	shownRemarks = 10
)

func (b fitted) class(class int) words.Text { return words.Raw(b.Target.Labels[class]) }
func (b fitted) feature(j int) words.Text   { return words.Raw(b.Features[j].Title()) }

// possible lists the classes whose prior is not 0.
func (b fitted) possible() []int {
	return slices.DeleteFunc(data.Sequence(len(b.Classes)), func(class int) bool { return b.Prior(class) == 0 })
}

// shown lists the first of the possible classes, and counts the rest.
func (b fitted) shown() (classes []int, others int) {
	classes = b.possible()
	return classes[:min(len(classes), shownClasses)], max(0, len(classes)-shownClasses)
}

// ofKind lists the numeric features, or the others.
func (b fitted) ofKind(numeric bool) []int {
	return slices.DeleteFunc(data.Sequence(len(b.Features)), func(j int) bool { return b.Attributes[j].Numeric != numeric })
}

// Show gives the priors and the tables of what each attribute says.
func (b fitted) Show() []report.Block {
	q := b.quantities()
	blocks := []report.Block{report.Paragraph{Text: b.summary()}, q.priorTable()}
	if len(b.ofKind(false)) > 0 {
		blocks = append(blocks, q.conditionalTable(b.Laplace, report.ScreenRows*2))
	}
	if len(b.ofKind(true)) > 0 {
		blocks = append(blocks, q.normalTable(report.ScreenRows*2))
	}
	for i := range b.Texts {
		blocks = append(blocks, q.wordTable(i, report.ScreenRows))
	}
	return blocks
}

func (b fitted) summary() words.Text {
	var variant words.Text
	if b.Weka {
		variant = asWeka
	} else if b.Laplace > 0 {
		variant = correctedBy.With(words.Exact(b.Laplace))
	}
	attributes := words.Int(len(b.Features) + len(b.Texts))
	return words.Join(" ", modelSize.With(words.Raw(b.Target.Title()), words.Int(b.Cases), attributes), variant)
}

// Notes says what was done about numbers that give no usable deviation.
func (b fitted) Notes() []words.Text { return b.standIns(b.ofKind(true)) }

// standIns says where the given numeric features do not use a class's own mean and deviation.
func (b fitted) standIns(features []int) []words.Text {
	var notes []words.Text
	classes := b.possible()
	for _, j := range features {
		a := &b.Attributes[j]
		if b.Weka || len(notes) >= shownRemarks {
			break
		}
		if a.Used == nil {
			notes = append(notes, neverVaries.With(b.feature(j)))
			continue
		}
		for _, class := range classes {
			sd := words.Num(a.Used[class].SD)
			switch {
			case a.Known[class] == 0:
				notes = append(notes, noValue.With(b.feature(j), b.class(class)))
			case a.Known[class] == 1:
				notes = append(notes, oneValue.With(b.feature(j), b.class(class), sd))
			case a.Measured[class].SD == 0 && a.Narrowest < 0:
				notes = append(notes, zeroDeviation.With(b.feature(j), b.class(class), sd, everyClass))
			case a.Measured[class].SD == 0:
				notes = append(notes, zeroDeviation.With(b.feature(j), b.class(class), sd, classNamed.With(b.class(a.Narrowest))))
			}
		}
	}
	return notes[:min(len(notes), shownRemarks)]
}

// Fields gives .priors and .likelihoods.
func (b fitted) Fields() []value.Field {
	return []value.Field{
		{Name: "priors", Get: working.OwnedBy(b, b.priors)},
		{Name: "likelihoods", Get: working.OwnedBy(b, b.likelihoods)},
	}
}

// priors is a table of class, count and probability.
func (b fitted) priors(context.Context) value.Value {
	q, column := b.quantities(), working.ResultColumn
	t := working.NewResults(column("class", words.Class), column("count", words.Count), column("probability", chanceHeading))
	for class, label := range b.Target.Labels {
		t.Add(report.Text(label), q.classCount(class), q.prior(class))
	}
	return t.Table(priorsHeading)
}

// maxLikelihoods is the most rows of .likelihoods.
const maxLikelihoods = 500_000

// likelihoods is a table with a row for each label in each class, and for each numeric attribute in each class.
func (b fitted) likelihoods(context.Context) value.Value {
	rows := 0
	for _, a := range b.Attributes {
		rows += max(a.Values, 1) * len(b.Classes)
	}
	for _, w := range b.words {
		rows += w.Terms * len(b.Classes)
	}
	if rows > maxLikelihoods {
		return value.Refusal{Problem: tooLarge.Err(words.Int(maxLikelihoods))}
	}
	q, column := b.quantities(), working.ResultColumn
	t := working.NewResults(column("attribute", words.Attribute), column("value", words.Value), column("class", words.Class),
		column("count", words.Count), column("total", words.Total), column("probability", chanceHeading),
		column("mean", words.Mean), column("sd", words.Deviation))
	for j, a := range b.Attributes {
		name := report.Text(b.Features[j].Name)
		for v := range a.Values {
			for class, label := range b.Target.Labels {
				p := q.conditional(j, v, class, b.Laplace)
				t.Add(name, report.Text(b.Features[j].Labels[v]), report.Text(label), q.count(j, v, class, nil), q.known(j, class), p)
			}
		}
		if a.Numeric {
			for class, label := range b.Target.Labels {
				t.Add(name, nil, report.Text(label), nil, q.known(j, class), nil, q.usedMean(j, class), q.usedDeviation(j, class))
			}
		}
	}
	for i, corpus := range b.Texts {
		for term, word := range corpus.Terms {
			for class, label := range b.Target.Labels {
				count, p := q.wordCount(i, term, class), q.wordChance(i, term, class, b.Laplace)
				t.Add(report.Text(corpus.Name()), report.Text(word), report.Text(label), count, q.wordTotal(i, class), p)
			}
		}
	}
	return t.Table(conditionalsHeading)
}

// maxPlotted is how many attributes plot draws.
const maxPlotted = 12

// Plot draws each attribute's conditional probabilities or normal curves, class by class.
func (b fitted) Plot(context.Context) ([]report.Figure, error) {
	var figures []report.Figure
	classes, _ := b.shown()
	for i := range b.Texts {
		figures = append(figures, b.wordBars(i, classes))
	}
	for j := range min(len(b.Attributes), maxPlotted) {
		switch a := &b.Attributes[j]; {
		case a.Values > 0:
			figures = append(figures, report.Figure{Caption: sharesOf.With(b.feature(j)), Picture: b.bars(j, classes)})
		case a.Used != nil:
			figures = append(figures, report.Figure{Caption: densitiesOf.With(b.feature(j)), Picture: b.curves(j, classes)})
		}
	}
	if figures == nil {
		return nil, words.NoPicture.Err(words.AModel.With(words.Raw("naive_bayes")))
	}
	return figures, nil
}

func (b fitted) bars(j int, classes []int) figure.Bars {
	bars := figure.Bars{
		X: figure.Axis{Title: b.feature(j)}, Y: figure.Axis{Title: chanceHeading},
		Categories: words.Each[words.Raw](b.Features[j].Labels), Legend: words.Raw(b.Target.Title()),
	}
	for _, class := range classes {
		share := func(v int) float64 { return b.Attributes[j].Conditional(v, class, b.Laplace) }
		shares := value.Each(data.Sequence(len(bars.Categories)), share)
		bars.Series = append(bars.Series, figure.Series{Name: b.class(class), Values: shares})
	}
	return bars
}

func (b fitted) curves(j int, classes []int) figure.Lines {
	const reach, points = 3.5, 100 // in deviations on each side, and along them
	across, up := figure.Axis{Title: b.feature(j)}, figure.Axis{Title: densityAxis}
	lines := figure.Lines{X: across, Y: up, Legend: words.Raw(b.Target.Title()), Low: true}
	for _, class := range classes {
		n, curve := b.Attributes[j].Used[class], figure.Points{Name: b.class(class)}
		for i := range points + 1 {
			x := n.Mean + n.SD*reach*(2*float64(i)/points-1)
			curve.X, curve.Y = append(curve.X, x), append(curve.Y, math.Exp(n.LogDensity(x)))
		}
		lines.Curves = append(lines.Curves, curve)
	}
	return lines
}

// Answers implements check.Checkable with the table of probabilities, which a
// student may give alone or beside the counts, and the table of priors.
func (b fitted) Answers(_ context.Context, mine *data.Table) ([]check.Answers, error) {
	q, classes := b.quantities(), data.Sequence(len(b.Target.Labels))
	keys := []check.Heading{working.AttributeHeading, working.ValueHeading}
	alone, beside := check.Answers{Keys: keys, Outline: true}, check.Answers{Keys: keys, Outline: true}
	chances := []string{"P(*)", "P(x | *)", "P(xi | *)", "P(w | *)", "P(kata | *)", "P(word | *)", "probabilitas *", "peluang *", "probability *"}
	names := func(class int, patterns ...string) check.Heading {
		return working.ClassNames(b.Target, class, patterns...)
	}
	priors := check.Answers{Keys: []check.Heading{check.Named(words.Class, "label,"+b.Target.Name)}, Columns: []check.Heading{
		check.Named(priorHeading, "prior,probability,probabilitas,peluang,P"), check.Named(words.Count, "jumlah kasus,cases"),
	}}
	for _, class := range classes {
		alone.Columns = append(alone.Columns, names(class, append([]string{"*"}, chances...)...))
		beside.Columns = append(beside.Columns, names(class, chances...), names(class, "*", "jumlah *", "count *"))
		cells := []report.Formula{q.prior(class), q.classCount(class)}
		priors.Lines = append(priors.Lines, check.Line{Key: [][]words.Text{{b.class(class)}}, Cells: cells})
	}
	add := func(attribute, label []words.Text, optional bool, cells func(class int) (chance, count report.Formula)) {
		one := check.Line{Key: [][]words.Text{attribute, label}, Optional: optional}
		both := one
		for _, class := range classes {
			chance, count := cells(class)
			one.Cells, both.Cells = append(one.Cells, chance), append(both.Cells, chance, count)
		}
		alone.Lines, beside.Lines = append(alone.Lines, one), append(beside.Lines, both)
	}
	priorNames := check.Named(priorHeading, "prior,total,"+b.Target.Name+",P("+b.Target.Name+")").Names
	add(append(priorNames, words.Class), working.OneKey(words.Raw(""), words.Total), true,
		func(class int) (report.Formula, report.Formula) { return q.prior(class), q.classCount(class) })
	for j, c := range b.Features {
		name := working.ColumnKey(b.Features[j])
		for v, label := range c.Labels {
			add(name, working.OneKey(words.Raw(label)), false, func(class int) (report.Formula, report.Formula) {
				return q.conditional(j, v, class, b.Laplace), q.count(j, v, class, nil)
			})
		}
		if c.Kind != data.Label {
			add(name, check.Named(words.Mean, "rata rata,rerata,μ").Names, false,
				func(class int) (report.Formula, report.Formula) { return q.mean(j, class), nil })
			add(name, check.Named(words.Deviation, "sd,stdev,std,simpangan baku,deviasi standar,σ").Names, false,
				func(class int) (report.Formula, report.Formula) { return q.deviation(j, class), nil })
		}
	}
	var ofWords []check.Answers
	for i := range b.Texts {
		ofWords = append(ofWords, q.wordAnswers(i, mine, alone.Columns, beside.Columns)...)
	}
	return append(ofWords, alone, beside, priors), nil
}

var (
	modelSize           = words.Say("The Naive Bayes model for {0} is built from {1} {1|case|cases} and {2} {2|attribute|attributes}.", "Model Naive Bayes untuk {0} dibentuk dari {1} kasus dan {2} atribut.")
	correctedBy         = words.Say("The Laplace correction is {0}.", "Koreksi Laplace yang dipakai adalah {0}.")
	asWeka              = words.Say("It follows the rules of Weka's NaiveBayes.", "Perhitungan mengikuti aturan NaiveBayes pada Weka.")
	conditionalsHeading = words.Say("Conditional probabilities", "Probabilitas bersyarat")
	everyClass          = words.Say("all classes", "semua kelas")
	neverVaries         = words.Say("The attribute {0} does not vary in the training data, so it says nothing of the class and is left out of the products.", "Atribut {0} tidak bervariasi pada data latih, sehingga tidak membedakan kelas dan tidak diikutkan dalam perkalian.")
	noValue             = words.Say("No case of class {1} has a value of {0}, so the mean and the standard deviation of all classes together are used.",
		"Tidak ada kasus kelas {1} yang memiliki nilai {0}, sehingga dipakai rata-rata dan standar deviasi seluruh kelas.")
	oneValue = words.Say("Class {1} has only one value of {0}, which gives no standard deviation, so that of all classes together is used: {2}.",
		"Kelas {1} hanya memiliki satu nilai {0} sehingga standar deviasinya tidak dapat dihitung; sebagai gantinya dipakai standar deviasi seluruh kelas, yaitu {2}.")
	zeroDeviation = words.Say("The standard deviation of {0} in class {1} is 0, which the Gauss density cannot divide by, so a tenth of that of {3} is used: {2}.",
		"Standar deviasi {0} pada kelas {1} bernilai 0 sehingga tidak dapat menjadi pembagi pada densitas Gauss; sebagai gantinya dipakai sepersepuluh standar deviasi {3}, yaitu {2}.")
	classNamed  = words.Say("class {0}", "kelas {0}")
	densitiesOf = words.Say("Distribution of {0} in each class", "Sebaran {0} pada tiap kelas")
	densityAxis = words.Say("Density", "Densitas")
	sharesOf    = words.Say("Conditional probabilities of {0}", "Probabilitas bersyarat {0}")
	tooLarge    = words.Say("the features' labels and the classes make more than {0} pairs, which is past the limit",
		"pasangan nilai atribut dan kelas berjumlah lebih dari {0}, melebihi batas")

	priorHeading  = words.Say("Prior", "Prior")
	chanceHeading = words.Say("Probability", "Probabilitas")
)
