package bayes

import (
	"cmp"
	"context"
	"math"
	"slices"

	"hitung/algorithms/bayes"
	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/model"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// Predict scores every row of q.
func (b fitted) Predict(ctx context.Context, q *value.Query) (*model.Prediction, error) {
	b, err := b.reading(ctx, q)
	if err != nil {
		return nil, err
	}
	scores := model.NewPrediction(q.Table.Rows, len(b.Classes))
	return scores, b.Model.Predict(ctx, q.Features, q.Table.Rows, func(row int, p []float64) { scores.Set(row, p, b.Weka) })
}

// A scoredRow is the working of one prediction.
type scoredRow struct {
	*quantities
	bayes.Case
	query *value.Query
	row   int
	used  []int // the features that give a factor
	best  int

	products []*report.Series // a workbook's, by class; may be nil
}

func (q *quantities) row(query *value.Query, row int) *scoredRow {
	r := &scoredRow{quantities: q, Case: q.Case(query.Features, row), query: query, row: row}
	r.used = slices.DeleteFunc(data.Sequence(len(q.Features)), func(j int) bool { return !q.Uses(query.Features, j, row) })
	scores := model.NewPrediction(1, len(q.Classes))
	scores.Set(0, r.Posterior, q.Weka)
	r.best = int(scores.Class[0])
	return r
}

func (r *scoredRow) code(j int) int { return int(r.query.Features[j].Codes[r.row]) }

// cell is the row's value of feature j, in the feature's kind.
func (r *scoredRow) cell(j int) report.Formula {
	given := r.query.Given[j]
	if !r.Attributes[j].Numeric && given.Column.Kind != data.Label {
		return report.Do(compute.AsLabel, given.At(r.row))
	}
	return given.At(r.row)
}

// factor is the likelihood of the row's value of feature j in a class.
func (r *scoredRow) factor(j, class int) *report.Quantity {
	if r.Attributes[j].Numeric {
		return r.numberFactor(j, class, r.cell(j))
	}
	p := r.conditional(j, r.code(j), class, r.Laplace)
	return report.Derive(p.Name, r.ratio(j, r.code(j), class, r.Laplace, r.cell(j)), p.Result.Number)
}

// logFactor is the logarithm of a factor above 0. That of a density is written so that it cannot underflow.
func (r *scoredRow) logFactor(j, class int) *report.Quantity {
	p := r.factor(j, class)
	name := report.Symbol{Base: words.Raw("ln P"), Of: p.Name.Of}
	if !r.Attributes[j].Numeric || r.Weka {
		return report.Derive(name, report.Do(compute.Ln, report.Twin{Paper: report.Num(p.Result.Number), Sheet: p.Is}), r.logOf(j, class))
	}
	spread, fall := gauss(r.cell(j), r.usedMean(j, class), r.usedDeviation(j, class))
	return report.Derive(name, report.Sub(report.Do(compute.Neg, report.Do(compute.Ln, spread)), fall), r.logOf(j, class))
}

func (r *scoredRow) logOf(j, class int) float64 {
	a := &r.Attributes[j]
	if a.Numeric {
		return a.LogLikelihood(r.query.Features[j].Numbers[r.row], class)
	}
	return math.Log(a.Conditional(r.code(j), class, r.Laplace))
}

func (r *scoredRow) impossible(class int) bool { return math.IsInf(r.Log[class], -1) }

// needsLogs reports whether a factor, or a product on its way, would leave the range of a number.
func (r *scoredRow) needsLogs() bool {
	const reach = 690 // e^690 is about 1e300
	for class := range r.Log {
		if r.documents != nil && !r.impossible(class) && math.Abs(r.Log[class]) > reach {
			return true
		}
		sum := 0.0
		for _, j := range r.used {
			log := r.logOf(j, class)
			sum += log
			if !r.impossible(class) && max(math.Abs(log), math.Abs(sum)) > reach {
				return true
			}
		}
	}
	return false
}

// zero returns a factor that is 0 for a class under the given correction, or nil.
func (r *scoredRow) zero(class int, laplace float64) *report.Quantity {
	for _, j := range r.used {
		if a := &r.Attributes[j]; !a.Numeric && a.Conditional(r.code(j), class, laplace) == 0 {
			return r.conditional(j, r.code(j), class, laplace)
		}
	}
	return r.zeroWord(class, laplace)
}

// linkedRows is the most rows whose products are all worked out so that the working of a few can refer to them.
const linkedRows = 1000

// ExplainRows multiplies out each row's product for each class, and compares them.
func (b fitted) ExplainRows(ctx context.Context, query *value.Query, rows []int) ([]report.Block, error) {
	b, err := b.reading(ctx, query)
	if err != nil {
		return nil, err
	}
	q := b.quantities()
	var products []*report.Series
	if s := b.sheet(query); s != nil && query.Table.Rows <= linkedRows {
		products, _ = s.columns()
	}
	var blocks []report.Block
	for _, row := range rows {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		r := q.row(query, row)
		r.products = products
		blocks = slices.Concat(blocks, []report.Block{working.Section(query.RowName(row))}, r.opening(), r.rowWords(), r.working())
	}
	return blocks, nil
}

// opening states the case, and what is done about the values that cannot be used as they are.
func (r *scoredRow) opening() []report.Block {
	var remarks []words.Text
	var numeric []int
	for j, given := range r.query.Given {
		switch cell := given.Column.At(r.row); {
		case len(remarks) >= shownRemarks:
		case cell.Missing:
			remarks = append(remarks, valueMissing.With(r.feature(j)))
		case r.query.Unseen(j, r.row):
			unseen := valueUnseen.With(r.feature(j), words.Quoted(cell.String()))
			remarks = append(remarks, words.Join(" ", unseen, words.Suggest(cell.String(), r.Features[j].Labels)))
		case r.Attributes[j].Numeric:
			numeric = append(numeric, j)
		}
	}
	remarks = append(remarks, r.standIns(numeric)...)
	if r.Laplace != r.Model.Laplace {
		zeros := value.Each(r.possible(), func(class int) words.Text { return writtenOut(r.zero(class, r.Model.Laplace).Name) })
		remarks = append(remarks, allZero.With(words.All(zeros...)))
	}
	values := words.First(writtenFactors, len(r.query.Given), func(j int) words.Text {
		return words.Join(" = ", r.feature(j), words.Cell(r.query.Given[j].Column.At(r.row)))
	})
	for _, d := range r.documents {
		values = append(values, words.Join(" = ", d.Series.Title(), words.Quoted(d.Series.Column.At(r.row).Label)))
	}
	return append([]report.Block{report.Say(caseIs, words.Join("; ", values...))}, working.Paragraphs(report.Caution, remarks)...)
}

// writtenFactors is the most factors that a product lists; the rest are given as one.
const writtenFactors = 40

// ranked lists the classes to work out, from the most probable.
func (r *scoredRow) ranked() []int {
	classes := slices.DeleteFunc(r.possible(), func(class int) bool { return class == r.best })
	slices.SortStableFunc(classes, func(a, b int) int { return cmp.Compare(r.Log[b], r.Log[a]) })
	return slices.Insert(classes[:min(len(classes), shownClasses-1)], 0, r.best)
}

func (r *scoredRow) working() []report.Block {
	ranked, logs := r.ranked(), r.needsLogs()
	classes := slices.Sorted(slices.Values(ranked))
	var blocks, zeros []report.Block
	if logs {
		blocks = append(blocks, report.Say(logsAdded))
	}
	scores := map[int]*report.Quantity{}
	for _, class := range classes {
		lines := r.score(class, logs)
		blocks, scores[class] = append(blocks, lines), lines[len(lines)-1].Of
		if r.impossible(class) {
			zeros = append(zeros, report.Say(zeroProduct, r.class(class), writtenOut(r.zero(class, r.Laplace).Name)).As(report.Caution))
		}
	}
	if zeros != nil {
		blocks = append(append(blocks, zeros...), report.Say(zeroFix).As(report.Aside))
	}
	if _, others := r.shown(); others > 0 {
		blocks = append(blocks, report.Say(classesLeft, words.Int(others)))
	}
	return append(blocks, report.Say(posteriorRule), r.posteriors(classes, scores, logs), r.verdict(ranked, scores, logs))
}

// score writes a class's factors that need working out, and last its product or the logarithm of that.
func (r *scoredRow) score(class int, logs bool) report.Equations {
	if logs && r.impossible(class) {
		return report.Work(report.Result, report.Define(jointName(r.class(class)), r.zero(class, r.Laplace)))
	}
	var lines report.Equations
	terms := []report.Formula{reduced(r.prior(class))}
	if logs {
		terms[0] = report.Do(compute.Ln, terms[0])
	}
	rest := 0.0
	for i, j := range r.used {
		switch {
		case i >= writtenFactors:
			rest += r.logOf(j, class)
		case r.Attributes[j].Numeric:
			p := r.factor(j, class)
			if logs {
				p = r.logFactor(j, class)
			}
			lines, terms = append(lines, report.Equation{Of: p, Show: report.Worked}), append(terms, p)
		case logs:
			terms = append(terms, report.Do(compute.Ln, reduced(r.factor(j, class))))
		default:
			terms = append(terms, reduced(r.factor(j, class)))
		}
	}
	if others := len(r.used) - writtenFactors; others > 0 {
		line := otherFactor(others, rest, logs)
		lines, terms = append(lines, line), append(terms, line.Of)
	}
	factors, worked := r.wordFactors(class, logs)
	lines, terms = append(lines, worked...), append(terms, factors...)
	score := report.Derive(jointName(r.class(class)), report.Mul(terms...), math.Exp(r.Log[class]))
	if logs {
		score = report.Derive(report.Symbol{Base: words.Raw("L"), Of: r.class(class)}, report.Add(terms...), r.Log[class])
	}
	if r.products != nil && !logs {
		score.Is = report.Twin{Paper: score.Is, Sheet: r.products[class].At(r.row)}
	} else {
		score.Is = report.Gapless(score.Is)
	}
	return append(lines, report.Equation{Of: score, Show: report.Worked})
}

// otherFactor gives as one the factors that are not written out, whose logarithms add up to log.
func otherFactor(count int, log float64, logs bool) report.Equation {
	all := math.Exp(log)
	if logs {
		all = log
	}
	p := report.Define(report.Symbol{Base: otherFactors.With(words.Int(count))}, report.Fixed(all))
	return report.Equation{Of: p, Show: report.Result}
}

// reduced writes a ratio of counts with its sums worked out: 4/7 for (3 + 1)/(4 + 3).
func reduced(p *report.Quantity) report.Formula {
	f := p.Is.(report.Fraction)
	paper := report.Fraction{Top: report.Const{Datum: f.Top.Value()}, Bottom: report.Const{Datum: f.Bottom.Value()}}
	return report.Twin{Paper: paper, Sheet: f}
}

// posteriors divides each product by their sum. Logarithms are first lessened by the largest.
func (r *scoredRow) posteriors(classes []int, scores map[int]*report.Quantity, logs bool) report.Equations {
	terms, shift := make([]report.Formula, len(classes)), 0.0
	for i, class := range classes {
		terms[i] = scores[class]
		if logs && !r.impossible(class) {
			terms[i], shift = report.Do(compute.Exp, report.Sub(scores[class], scores[r.best])), r.Log[r.best]
		}
	}
	sum := report.Add(terms...)
	const repeatedTerms = 4 // a longer sum is worked out once, and not in each denominator
	var lines report.Equations
	if _, others := r.shown(); others > 0 || len(classes) > repeatedTerms {
		if others > 0 {
			sum = report.Fixed(math.Exp(r.Log[r.best]-shift) / r.Posterior[r.best])
		}
		total := report.Define(probabilityOf(words.Raw("X")), sum)
		if logs {
			total.Name = report.Symbol{Base: words.Total}
		}
		lines, sum = report.Work(report.Worked, total), total
	}
	for i, class := range classes {
		p := report.Derive(probabilityOf(givenClass(r.class(class), words.Raw("X"))), report.Div(terms[i], sum), r.Posterior[class])
		lines = append(lines, report.Equation{Of: p, Show: report.Worked})
	}
	return lines
}

func (r *scoredRow) verdict(ranked []int, scores map[int]*report.Quantity, logs bool) report.Paragraph {
	var tied []words.Text
	for _, class := range ranked {
		if p, most := r.Posterior[class], r.Posterior[r.best]; p == most || !r.Weka && data.Equal(p, most) {
			tied = append(tied, r.class(class))
		}
	}
	phrase, reason := onlyClass, words.Text(nil)
	switch {
	case len(tied) > 1:
		phrase, reason = classesTie, words.All(tied...)
	case len(ranked) > 1 && (!logs || !r.impossible(ranked[1])):
		side := func(class int) words.Text {
			return words.Join(" ", words.Num(scores[class].Result.Number), words.Bracketed(r.class(class)))
		}
		comparison := words.Join(" > ", side(r.best), side(ranked[1]))
		phrase, reason = classWins, words.Apart(comparison, scores[r.best].Result.Number, scores[ranked[1]].Result.Number)
	}
	return report.Say(phrase, words.Raw(r.Target.Title()), r.class(r.best), reason, words.Num(r.Posterior[r.best])).As(report.Finding)
}

var (
	classesLeft  = words.Say("{0} more {0|class is|classes are} not shown.", "Sebanyak {0} kelas lainnya tidak ditampilkan.")
	zeroFix      = words.Say("To avoid a zero, add laplace = 1 to naive_bayes.", "Untuk menghindari nilai nol, tambahkan laplace = 1 pada naive_bayes.")
	caseIs       = words.Say("X is the case with {0}.", "X adalah kasus dengan {0}.")
	valueMissing = words.Say("The value of {0} is missing, so that attribute is left out of every product.", "Nilai {0} kosong, sehingga atribut itu tidak diikutkan dalam perkalian.")
	valueUnseen  = words.Say("The value {1} of {0} never occurs in the training data, so that attribute is left out of every product.",
		"Nilai {1} pada {0} tidak pernah muncul di data latih, sehingga atribut itu tidak diikutkan dalam perkalian.")
	allZero = words.Say("Every class has a probability of 0 among its factors: {0}. As products of 0 cannot be compared, this case is worked with a Laplace correction of 1.",
		"Semua kelas memiliki faktor bernilai 0: {0}. Karena hasil kali yang semuanya 0 tidak dapat dibandingkan, kasus ini dihitung dengan koreksi Laplace 1.")
	zeroProduct = words.Say("The product for {0} is 0 because {1} = 0: no training case of that class has the value.", "Hasil kali kelas {0} bernilai 0 karena {1} = 0: tidak ada data latih kelas itu yang memiliki nilai tersebut.")
	logsAdded   = words.Say("These products are too far from 1 for a calculator, so their natural logarithms L are added instead. The largest L belongs to the largest product.",
		"Hasil kali ini berada di luar jangkauan kalkulator, sehingga yang dijumlahkan adalah logaritma naturalnya (L). L terbesar menunjukkan hasil kali terbesar.")
	otherFactors  = words.Say("the other {0} factors", "{0} faktor lainnya")
	posteriorRule = words.Say("Dividing each product by their sum gives the posterior probabilities.", "Tiap hasil kali dibagi jumlahnya untuk memperoleh probabilitas posterior.")
	classWins     = words.Say("Since {2}, the prediction is {0} = {1}, with a probability of {3}.", "Karena {2}, hasil prediksinya adalah {0} = {1} dengan probabilitas {3}.")
	onlyClass     = words.Say("The prediction is {0} = {1}, with a probability of {3}.", "Hasil prediksinya adalah {0} = {1} dengan probabilitas {3}.")
	classesTie    = words.Say("The products for {2} are equal, so the first of these classes is chosen: {0} = {1}, with a probability of {3}.",
		"Hasil kali kelas {2} sama besar, sehingga dipilih kelas yang pertama: {0} = {1} dengan probabilitas {3}.")
)
