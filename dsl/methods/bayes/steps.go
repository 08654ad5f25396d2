package bayes

import (
	"context"
	"slices"

	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// writtenLines is how many equations of one kind are written out before the table takes over.
const writtenLines = 80

// Steps works the model out: the data, the priors, the labels' conditionals and
// their correction, and the numbers' distributions.
func (b fitted) Steps(ctx context.Context, detail value.Detail) ([]report.Block, error) {
	q, rows, lines := b.quantities(), max(detail.First, shownRows), max(detail.First, writtenLines)
	x, c := words.Raw("X"), words.Raw("C")
	product := report.Mul(probabilityOf(c), probabilityOf(words.Raw("x₁ | C")), report.Name("…"), probabilityOf(words.Raw("xₘ | C")))
	joint := report.Mul(probabilityOf(givenClass(x, c)), probabilityOf(c))
	blocks := []report.Block{working.Title(stepsTitle, words.Raw(b.Target.Title())), report.Say(bayesRule), report.Equations{
		report.General(jointName(c), product),
		report.General(probabilityOf(givenClass(c, x)), report.Div(joint, report.Sigma{From: c, Of: joint})),
	}}
	blocks = slices.Concat(blocks, q.dataSteps(rows), q.priorSteps(),
		q.wordSteps(rows, lines), q.labelSteps(rows, lines), q.numberSteps(rows, lines))
	if slices.ContainsFunc(blocks, func(b report.Block) bool { t, ok := b.(*report.Table); return ok && t.Footer != nil }) {
		blocks = append(blocks, report.Say(moreFix, words.Int(min(5*rows, value.MaxWorkedRows))).As(report.Aside))
	}
	return blocks, ctx.Err()
}

// jointName names the product for a class.
func jointName(class words.Text) report.Symbol {
	prior := probabilityOf(class)
	return report.Symbol{Base: words.Raw("P"), Of: givenClass(words.Raw("X"), class), Times: &prior}
}

func (q *quantities) dataSteps(rows int) []report.Block {
	t := &report.Table{Caption: attributesHeading, Header: []words.Text{words.Attribute, words.Value}}
	var gaps []words.Text
	for j, c := range q.Features {
		if !slices.Equal(q.Attributes[j].Known, q.Classes) {
			gaps = append(gaps, q.feature(j))
		}
		switch {
		case j >= rows:
			t.Footer = rowsLeft.With(words.Int(j + 1 - rows))
		case c.Kind == data.Label:
			t.Add(report.Label(c.Title()), report.Words(words.Names(c.Labels)))
		default:
			least, most := compute.Reduce(compute.Min, c, nil), compute.Reduce(compute.Max, c, nil)
			t.Add(report.Label(c.Title()), report.Words(numbersFromTo.With(words.Cell(least), words.Cell(most))))
		}
	}
	columns := slices.Clone(q.FeatureSeries)
	for _, corpus := range q.Texts {
		t.Add(report.Words(corpus.Title()), report.Words(textOfWords.With(words.Int(len(corpus.Terms)))))
		columns = append(columns, corpus.Own.Series)
	}
	t.Add(report.Words(theClass.With(words.Raw(q.Target.Title()))), report.Words(words.Names(q.Target.Labels)))
	blocks := []report.Block{
		working.Section(attributesHeading), t,
		working.Section(words.TrainingData),
		report.Cases{Caption: words.TrainingData, Columns: append(columns, q.TargetSeries), Rows: q.Table.Rows},
	}
	if classless := q.Table.Rows - q.Cases; classless > 0 {
		blocks = append(blocks, report.Say(rowsWithoutClass, words.Int(classless)))
	}
	if gaps != nil {
		blocks = append(blocks, report.Say(valuesMissing, words.All(gaps...)))
	}
	return blocks
}

func (q *quantities) priorSteps() []report.Block {
	rule := report.Say(priorRule, words.Int(q.Cases))
	if q.Weka {
		rule = report.Say(priorWeka, words.Int(q.Cases), words.Int(len(q.Classes)))
	}
	classes, others := q.shown()
	priors := report.Work(report.Full, value.Each(classes, q.prior)...)
	blocks := []report.Block{working.Section(priorsHeading), rule, priors}
	if others > 0 {
		blocks = append(blocks, report.Say(classesLeft, words.Int(others)))
	}
	return blocks
}

func (q *quantities) priorTable() *report.Table {
	header := []words.Text{words.Raw(q.Target.Title()), words.Count, priorHeading}
	t := &report.Table{Caption: priorsHeading, Header: header, Footer: q.leftOut(0)}
	classes, _ := q.shown()
	for _, class := range classes {
		t.Add(report.Words(q.class(class)), report.Worth(q.classCount(class)), asFraction(q.prior(class)))
	}
	return t
}

// classTable starts a table with columns for an attribute and its value, and then one for each class shown.
func (q *quantities) classTable(caption words.Text) (*report.Table, []int) {
	classes, _ := q.shown()
	t := &report.Table{Caption: caption, Header: []words.Text{words.Attribute, words.Value}, Stub: 1}
	t.Spans = []report.Span{{Text: words.Raw(q.Target.Title()), From: len(t.Header), Width: len(classes)}}
	t.Header = append(t.Header, value.Each(classes, q.class)...)
	return t, classes
}

// leftOut is the footer of a table that lacks some rows, or some classes.
func (q *quantities) leftOut(rows int) (footer words.Text) {
	if rows > 0 {
		footer = rowsLeft.With(words.Int(rows))
	}
	if _, others := q.shown(); others > 0 {
		footer = words.Join(" ", footer, classesLeft.With(words.Int(others)))
	}
	return footer
}

// asFraction shows a probability as "3/4 = 0.75".
func asFraction(p *report.Quantity) report.Cell {
	return report.Cell{Formula: p, Show: report.Reduced | report.Result}
}

func (q *quantities) labelSteps(rows, lines int) []report.Block {
	if len(q.ofKind(false)) == 0 {
		return nil
	}
	name := probabilityOf(words.Raw("x | C"))
	count, total := report.Symbol{Base: words.Raw("n"), Of: words.Raw("x, C")}, report.Symbol{Base: words.Raw("n"), Of: words.Raw("C")}
	plain := report.General(name, report.Div(count, total))
	blocks := []report.Block{working.Section(conditionalsHeading), report.Say(conditionalRule), report.Equations{plain}}
	blocks = slices.Concat(blocks, q.conditionalLines(0, lines), []report.Block{q.conditionalTable(0, rows)}, q.labelRemarks(rows))
	if q.Laplace == 0 {
		return blocks
	}
	alpha := report.Name("α")
	general := report.General(name, report.Div(report.Add(count, alpha), report.Add(total, report.Mul(alpha, report.Name("k")))))
	blocks = append(blocks, working.Section(laplaceHeading), report.Say(laplaceIs, words.Exact(q.Laplace)), report.Equations{general})
	return append(append(blocks, q.conditionalLines(q.Laplace, lines)...), q.conditionalTable(q.Laplace, rows))
}

// conditionalLines writes out the first conditionals, attribute by attribute.
func (q *quantities) conditionalLines(laplace float64, room int) []report.Block {
	var blocks []report.Block
	classes, _ := q.shown()
	for _, j := range q.ofKind(false) {
		var written []*report.Quantity
		values := q.Attributes[j].Values
		for v := 0; v < values && room >= len(classes); v++ {
			for _, class := range classes {
				written = append(written, q.conditional(j, v, class, laplace))
			}
			room -= len(classes)
		}
		if written != nil {
			blocks = append(blocks, report.Say(words.AttributeNamed, q.feature(j)).As(report.Lead), report.Work(report.Full, written...))
		}
		if len(written) < values*len(classes) {
			return append(blocks, report.Say(words.RestAlike))
		}
	}
	return blocks
}

func (q *quantities) conditionalTable(laplace float64, rows int) *report.Table {
	caption := plainCaption
	if laplace > 0 {
		caption = correctedCaption
	}
	t, classes := q.classTable(caption)
	left := 0
	for _, j := range q.ofKind(false) {
		labels := q.Features[j].Labels
		shown := min(len(labels), rows-len(t.Rows))
		left += len(labels) - shown
		for v, label := range labels[:shown] {
			cells := []report.Cell{{}, report.Label(label)}
			if v == 0 {
				cells[0] = report.Words(q.feature(j))
			}
			for _, class := range classes {
				cells = append(cells, asFraction(q.conditional(j, v, class, laplace)))
			}
			t.Add(cells...)
		}
	}
	t.Footer = q.leftOut(left)
	return t
}

// labelRemarks points out the zeros among the first rows of the table, and the classes without a value.
func (q *quantities) labelRemarks(rows int) []report.Block {
	var blocks []report.Block
	var zeros []words.Text
	classes, _ := q.shown()
	for _, j := range q.ofKind(false) {
		a := &q.Attributes[j]
		for _, class := range classes {
			if a.Known[class] == 0 && a.Values > 0 && len(blocks) < shownRemarks {
				blocks = append(blocks, report.Say(noLabels, q.feature(j), q.class(class)))
			}
			for v := range min(a.Values, max(rows, 0)) {
				if a.Conditional(v, class, 0) == 0 {
					zeros = append(zeros, writtenOut(q.conditional(j, v, class, 0).Name))
				}
			}
		}
		rows -= a.Values
	}
	switch {
	case zeros == nil:
		return blocks
	case q.Laplace > 0:
		return append(blocks, report.Say(zerosFound, words.All(zeros...)))
	}
	return append(blocks, report.Say(zerosFound, words.All(zeros...)).As(report.Caution), report.Say(zeroFix).As(report.Aside))
}

// writtenOut gives a probability's name in a sentence.
func writtenOut(name report.Symbol) words.Text {
	return words.Join("", name.Base, words.Bracketed(name.Of))
}

func (q *quantities) numberSteps(rows, room int) []report.Block {
	numeric := q.ofKind(true)
	if len(numeric) == 0 {
		return nil
	}
	x, mean, sd, n := report.Name("x"), report.Name("μ"), report.Name("σ"), report.Name("n")
	rule, divisor, use, likelihood := numberRule, report.Sub(n, report.Int(1)), gaussRule, density(x, mean, sd)
	if q.Weka {
		rule, divisor, use, likelihood = numberWeka, n, intervalRule, interval(x, mean, sd, report.Name("h"))
	}
	blocks := []report.Block{working.Section(numbersHeading), report.Say(rule), report.Equations{
		report.General(mean, report.Div(report.Sigma{Of: x}, n)),
		report.General(sd, report.Do(compute.Sqrt, report.Div(report.Sigma{Of: report.Square(report.Sub(x, mean))}, divisor))),
	}}
	classes, _ := q.shown()
	for _, j := range numeric {
		room -= 2 * len(classes)
		if room < 0 {
			blocks = append(blocks, report.Say(words.RestAlike))
			break
		}
		blocks = append(blocks, report.Say(words.AttributeNamed, q.feature(j)).As(report.Lead), q.normalLines(j, classes))
	}
	blocks = append(blocks, working.Paragraphs(report.Caution, q.Notes())...)
	general := report.General(probabilityOf(words.Raw("x | C")), likelihood)
	return append(blocks, q.normalTable(rows), report.Say(use), report.Equations{general})
}

func (q *quantities) normalLines(j int, classes []int) report.Equations {
	var lines report.Equations
	if q.Weka {
		lines = report.Work(report.Worked, q.precision(j))
	}
	for _, class := range classes {
		for _, measure := range []*report.Quantity{q.mean(j, class), q.deviation(j, class)} {
			if !measure.Result.Missing {
				lines = append(lines, report.Equation{Of: measure, Show: report.Full})
			}
		}
		if used := q.usedDeviation(j, class); used != q.deviation(j, class) {
			lines = append(lines, report.Equation{Of: used, Show: report.Names | report.Worked})
		}
	}
	return lines
}

func (q *quantities) normalTable(rows int) *report.Table {
	t, classes := q.classTable(numberTable)
	numeric := q.ofKind(true)
	shown := min(len(numeric), rows/2)
	addRow := func(attribute report.Cell, heading words.Text, j int, measure func(j, class int) *report.Quantity) {
		cells := []report.Cell{attribute, report.Words(heading)}
		for _, class := range classes {
			cells = append(cells, report.Worth(measure(j, class)))
		}
		t.Add(cells...)
	}
	for _, j := range numeric[:shown] {
		addRow(report.Words(q.feature(j)), words.Mean, j, q.usedMean)
		addRow(report.Cell{}, words.Deviation, j, q.usedDeviation)
	}
	t.Footer = q.leftOut(2 * (len(numeric) - shown))
	return t
}

var (
	stepsTitle = words.Say("Naive Bayes for {0}", "Naive Bayes untuk {0}")
	bayesRule  = words.Say("A case X gets the class C with the largest product of the prior and of one conditional probability for each attribute. Dividing by the sum of the products gives the posterior.",
		"Kasus X dimasukkan ke kelas C yang memiliki hasil kali terbesar antara probabilitas prior dan probabilitas bersyarat tiap atribut. Hasil kali itu dibagi jumlah seluruh hasil kali untuk memperoleh probabilitas posterior.")
	rowsLeft          = words.Say("{0} more {0|row is|rows are} not shown.", "Sebanyak {0} baris lainnya tidak ditampilkan.")
	attributesHeading = words.Say("Attributes and their values", "Atribut dan nilainya")
	numbersFromTo     = words.Say("numbers from {0} to {1}", "angka dari {0} sampai {1}")
	theClass          = words.Say("{0} (the class)", "{0} (kelas)")
	rowsWithoutClass  = words.Say("{0} {0|row has|rows have} no class and {0|is|are} not counted.", "Sebanyak {0} baris tidak memiliki kelas sehingga tidak dihitung.")
	valuesMissing     = words.Say("Values are missing in {0}. For each attribute, only the cases that have a value are counted.",
		"Terdapat data kosong pada {0}. Untuk tiap atribut, hanya kasus yang memiliki nilai yang dihitung.")
	priorsHeading   = words.Say("Prior probabilities", "Probabilitas prior")
	priorRule       = words.Say("The prior of a class is its share of the {0} {0|case|cases}.", "Probabilitas prior suatu kelas adalah jumlah kasus kelas itu dibagi seluruh {0} kasus.")
	priorWeka       = words.Say("Weka adds 1 to the count of {1|the|each of the} {1} {1|class|classes} among the {0} {0|case|cases}.", "Weka menambahkan 1 pada jumlah kasus tiap kelas; ada {1} kelas dan {0} kasus.")
	conditionalRule = words.Say("The conditional probability of a value x in a class C is the share of that class's cases that have the value.",
		"Probabilitas bersyarat nilai x pada kelas C adalah jumlah kasus kelas itu yang bernilai x dibagi jumlah kasus kelas tersebut.")
	plainCaption     = words.Say("Conditional probability of each value", "Probabilitas bersyarat tiap nilai atribut")
	correctedCaption = words.Say("Conditional probabilities with the Laplace correction", "Probabilitas bersyarat dengan koreksi Laplace")
	moreFix          = words.Say("The field .likelihoods lists them all, and steps(rows = {0}) shows more.", "Bagian .likelihoods memuat semuanya, dan steps(rows = {0}) menampilkan lebih banyak.")
	zerosFound       = words.Say("A probability is 0 for {0}. It makes the whole product 0, whatever the other attributes say.",
		"Probabilitas bernilai 0 pada {0}. Akibatnya seluruh hasil kali menjadi 0, berapa pun nilai atribut lainnya.")
	noLabels       = words.Say("No case of class {1} has a value of {0}, so all its values are taken as equally likely there.", "Tidak ada kasus kelas {1} yang memiliki nilai {0}, sehingga semua nilainya dianggap berpeluang sama pada kelas itu.")
	laplaceHeading = words.Say("Laplace correction", "Koreksi Laplace")
	laplaceIs      = words.Say("So that no probability is 0, α = {0} is added to each count, and α times the attribute's number of values k to each total.",
		"Agar tidak ada probabilitas bernilai 0, tiap pembilang ditambah α = {0}, dan tiap penyebut ditambah α dikali banyaknya nilai atribut (k).")
	numbersHeading = words.Say("Numeric attributes", "Atribut numerik")
	numberRule     = words.Say("For a numeric attribute, each class has a mean μ and a standard deviation σ.",
		"Untuk atribut numerik, dihitung rata-rata μ dan standar deviasi σ pada tiap kelas.")
	numberWeka = words.Say("Weka first rounds each value to a multiple of the precision h, the mean gap between the attribute's distinct values. Each class then has a mean μ and a standard deviation σ, which has the divisor n and is at least h/6.",
		"Weka terlebih dahulu membulatkan tiap nilai ke kelipatan presisi h, yaitu rata-rata selisih antarnilai berbeda pada atribut itu. Kemudian pada tiap kelas dihitung rata-rata μ dan standar deviasi σ, dengan pembagi n dan nilai minimal h/6.")
	numberTable  = words.Say("Mean and standard deviation in each class", "Rata-rata dan standar deviasi tiap kelas")
	gaussRule    = words.Say("The Gauss density at a value x then serves as its conditional probability.", "Selanjutnya densitas Gauss pada nilai x dipakai sebagai probabilitas bersyaratnya.")
	intervalRule = words.Say("The conditional probability of a rounded value x is the area under the normal curve from x − h/2 to x + h/2.",
		"Probabilitas bersyarat nilai x yang telah dibulatkan adalah luas di bawah kurva normal dari x − h/2 sampai x + h/2.")
)
