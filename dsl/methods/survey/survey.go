// Package survey tests a questionnaire's items: the functions validity and reliability, with their working.
package survey

import (
	"slices"
	"strings"

	"hitung/algorithms/survey"
	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/eval"
	"hitung/dsl/report"
	"hitung/dsl/syntax"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// Functions are the package's entries in the function table.
var Functions = eval.Quick([]*eval.Function{
	{
		Name: "validity", Family: eval.FamilyQuestionnaires,
		Help: words.Say("Tests each item of a questionnaire by its Pearson correlation with the total score. It uses the respondents who answered every item, and gives a table of item, r, r_table and valid.",
			"Menguji validitas tiap butir kuesioner lewat korelasi Pearson dengan skor total. Yang dipakai adalah responden yang menjawab semua butir; hasilnya tabel berisi item, r, r_table, dan valid."),
		Example: `dataset("stakeholders") | validity(kepribadian..etika)`,
		Params: []eval.Param{
			eval.TableParam, eval.ColsParam,
			{Name: "corrected", Type: eval.Flag, Default: "false",
				Help: words.Say("leave each item out of the total that it is set against", "mengeluarkan tiap butir dari total pembandingnya")},
			{Name: "level", Type: eval.Number, Range: eval.Inside(0, 1), Default: "0.05",
				Help: words.Say("the significance level, two-sided", "taraf signifikansi, dua sisi")},
		},
		Call: func(c *eval.Call) (value.Value, error) {
			q, err := answersTo(c)
			if err != nil {
				return nil, err
			}
			return q.testValidity(c.Flag("corrected"), c.Number("level")), nil
		},
	},
	{
		Name: "reliability", Family: eval.FamilyQuestionnaires,
		Help: words.Say("Gives Cronbach's alpha of a questionnaire's items, and what it would be without each. It uses the respondents who answered every item.",
			"Menghitung Cronbach's Alpha butir-butir kuesioner, serta nilainya jika tiap butir dihapus. Yang dipakai adalah responden yang menjawab semua butir."),
		Example: `dataset("stakeholders") | reliability(kepribadian..etika)`,
		Params: []eval.Param{
			eval.TableParam, eval.ColsParam,
			{Name: "threshold", Type: eval.Number, Range: eval.Inside(0, 1), Default: "0.6",
				Help: words.Say("the least alpha that counts as reliable", "alpha terendah yang dianggap reliabel")},
		},
		Fields: []string{"alpha", "items", "n", "reliable"},
		Call: func(c *eval.Call) (value.Value, error) {
			q, err := answersTo(c)
			if err != nil {
				return nil, err
			}
			return q.testReliability(c.Number("threshold")), nil
		},
	},
})

// answersTo returns the complete answers to the call's items.
func answersTo(c *eval.Call) (*questionnaire, error) {
	t, names := c.Table("table"), c.Texts("cols")
	items := t.Items(names[0])
	ofScore := items != nil && len(names) == 1
	if ofScore {
		t, names = items, items.Names()
	}
	if len(names) < 2 {
		return nil, c.At("cols", oneItem.Err(words.Raw(c.Function.Name)))
	}
	t = t.Pick(names, names)
	for _, column := range t.Columns {
		if column.Kind == data.Label && !column.Blank() {
			return nil, c.At("cols", value.NotNumbers(column).Hint(scoreFix))
		}
	}
	totals := compute.Apply(compute.RowSum, t.Columns...)
	complete, answers := slices.DeleteFunc(data.Sequence(t.Rows), totals.IsMissing), t
	if len(complete) < 3 {
		return nil, fewRows.Err(words.Raw(c.Function.Name), words.Int(len(complete)))
	}
	if len(complete) < t.Rows {
		answers = t.Choose(completeSheet, complete)
	}
	q := &questionnaire{answers: answers, places: complete, leftOut: t.Rows - answers.Rows}
	q.addUp()
	if len(q.opposed) > 0 {
		low := min(1, compute.Reduce(compute.Min, compute.Apply(compute.RowMin, t.Columns...), nil).Number)
		high := compute.Reduce(compute.Max, compute.Apply(compute.RowMax, t.Columns...), nil).Number
		quoted := value.Each(q.opposed, syntax.Quote)
		code := "reverse([" + strings.Join(quoted, ", ") + "], " + data.Exact(low) + ", " + data.Exact(high) + ")"
		fix := reverseFix
		if ofScore {
			fix, code = reverseInScore, "reverse = ["+strings.Join(quoted, ", ")+"]"
		}
		c.Note(fix.With(words.Names(q.opposed), words.Int(len(quoted)), words.Raw(code)))
	}
	return q, nil
}

// A questionnaire is the complete answers to some items, ready to be tested.
type questionnaire struct {
	answers *value.Table
	opposed []string // the items that run against the rest
	places  []int    // of the respondents, among all who were asked
	leftOut int      // respondents who skipped an item
	scale   survey.Scale
	total   *report.Series
	n       *report.Quantity
}

// addUp takes every column of the answers as an item, and finds the total score and the items that run against it.
func (q *questionnaire) addUp() {
	answers := q.answers
	q.scale = survey.NewScale(value.Each(answers.Columns, func(c *data.Column) []float64 { return c.Numbers }))
	q.total = answers.Beside(data.Numbers("total", q.scale.Total), func(row int) report.Formula {
		return report.Do(compute.RowSum, report.Across(answers.Series, row)...)
	})
	q.total.Heading = totalHeading
	q.n = report.Define(report.Name("n"), report.StatOf(compute.Count, q.total, float64(answers.Rows)))
	q.opposed = data.At(answers.Names(), q.scale.Opposed())
}

// rest returns the total without one item, as a column.
func (q *questionnaire) rest(item int) *report.Series {
	x := q.answers.Series[item]
	less := func(row int) report.Formula { return report.Sub(q.total.At(row), x.At(row)) }
	s := q.answers.Beside(data.Numbers("rest", q.scale.Rest(item)), less)
	s.Heading, s.Rank = totalWithout.With(x.Title()), q.total.Rank+1
	return s
}

func (q *questionnaire) itemCount() words.Int { return words.Int(len(q.answers.Columns)) }

// size says how many items and respondents the test used.
func (q *questionnaire) size() report.Paragraph {
	if q.leftOut > 0 {
		return report.Say(someLeftOut, words.Int(q.answers.Rows), q.itemCount(), words.Int(q.leftOut))
	}
	return report.Say(allAnswered, words.Int(q.answers.Rows), q.itemCount())
}

func (q *questionnaire) cautions() []report.Block {
	if len(q.opposed) == 0 {
		return nil
	}
	return []report.Block{report.Say(itemsOpposed, words.Names(q.opposed), words.Int(len(q.opposed))).As(report.Caution)}
}

func (q *questionnaire) scores() report.Cases {
	columns := append(slices.Clip(q.answers.Series), q.total)
	return report.Cases{Caption: scoresCaption.With(q.itemCount()), Columns: columns, Rows: q.answers.Rows, Places: q.places}
}

// rowOf makes a table's row of a title and some quantities.
func rowOf(title words.Text, quantities ...*report.Quantity) []report.Cell {
	return append([]report.Cell{report.Words(title)}, working.QuantityCells(quantities...)...)
}

// columnSum names a sum over the rows: of a column, of its squares, or of the products of two.
func columnSum(name string, stat compute.Stat, of []*report.Series, where ...report.Condition) *report.Quantity {
	cells := of[0].Column
	if len(of) > 1 {
		cells = compute.Apply(compute.Mul, cells, of[1].Column)
	}
	return report.Define(report.Name(name), report.Over{Stat: stat, Of: of, Where: where, Result: compute.Reduce(stat, cells, nil)})
}

// moments are a column with its sum and its sum of squares.
type moments struct {
	*report.Series
	sum, squares *report.Quantity
}

// totalMoments are those of a total score, which a respondent who skipped an item does not have.
func totalMoments(y *report.Series) moments {
	of := []*report.Series{y}
	return moments{y, columnSum("ΣY", compute.Sum, of), columnSum("ΣY²", compute.SumOfSquares, of)}
}

// itemMoments are those of an item, among the respondents who have a total: emptying a cell in a workbook leaves its whole row out.
func (q *questionnaire) itemMoments(x *report.Series) moments {
	sum := columnSum("ΣX", compute.Sum, []*report.Series{x}, q.total.Known())
	return moments{x, sum, columnSum("ΣX²", compute.Sum, []*report.Series{x, x}, q.total.Known())}
}

// inSymbols brackets the name of the sum, so that its square reads (ΣX)² and not ΣX².
func (m moments) inSymbols() moments {
	m.sum = &report.Quantity{Is: m.sum, Name: report.Symbol{Base: words.Bracketed(m.sum.Name.Base)}, Result: m.sum.Result}
	return m
}

var (
	oneItem     = words.Say("{0} needs at least two items", "{0} memerlukan paling sedikit dua butir")
	fewRows     = words.Say("{0} needs at least three respondents who answered every item, and there {1|is|are} {1}", "{0} memerlukan paling sedikit tiga responden yang menjawab semua butir, sedangkan yang ada {1}")
	scoreFix    = words.Say(`Score the answers first, as in recode(q1..q5, "likert5").`, `Beri skor pada jawaban terlebih dahulu, misalnya recode(q1..q5, "likert5").`)
	allAnswered = words.Say("The test uses {1} items and n = {0} respondents.", "Pengujian menggunakan {1} butir dan n = {0} responden.")
	someLeftOut = words.Say("The test uses {1} items and the n = {0} respondents who answered all of them; {2} {2|other is|others are} left out.",
		"Pengujian menggunakan {1} butir dan n = {0} responden yang menjawab semuanya; {2} responden lainnya tidak disertakan.")
	itemsOpposed = words.Say("{0} {1|correlates|correlate} negatively with the other items. A negatively worded item must have its scores reversed first.",
		"{0} berkorelasi negatif dengan butir lainnya. Skor butir yang berupa pernyataan negatif harus dibalik terlebih dahulu.")
	reverseFix     = words.Say("If {0} {1|is|are} worded negatively, put this before the test: | {2}", "Jika {0} berupa pernyataan negatif, tambahkan sebelum pengujian: | {2}")
	reverseInScore = words.Say("If {0} {1|is|are} worded negatively, say so in score: {2}. If it says so already, take that out.",
		"Jika {0} berupa pernyataan negatif, nyatakan pada score: {2}. Jika sudah dinyatakan, hapus dari daftar itu.")
	completeSheet = words.Say("Complete answers", "Jawaban lengkap")
	totalHeading  = words.Say("Total score", "Skor total")
	totalWithout  = words.Say("Total without {0}", "Total tanpa {0}")
	scoresCaption = words.Say("Scores of the {0} items and their total", "Skor {0} butir dan skor totalnya")
)
