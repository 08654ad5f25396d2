package logistic

import (
	"context"
	"slices"

	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/methods/coding"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// Steps implements model.Fitted.
func (m *fitted) Steps(ctx context.Context, detail value.Detail) ([]report.Block, error) {
	rows, remark := detail.Pick(m.training.Table.Rows, working.UsualRows(m.training.Table.Rows, 1))
	rows = slices.DeleteFunc(slices.Clone(rows), m.training.Target.IsMissing)
	blocks := []report.Block{working.Title(title, m.training.TargetSeries.Title()), m.summary()}
	blocks = append(blocks, working.Paragraphs(report.Plain, m.Notes())...)
	blocks = append(blocks, working.Section(modelHeading), m.generalForm())
	if m.names.References(m.Design) != nil {
		blocks = append(blocks, report.Say(coding.DummiesRule))
	}
	d := m.designOf(m.training.Table, m.training.Features, m.training.FeatureSeries)
	if len(m.Terms) <= writtenCoefficients {
		blocks = append(append(blocks, d.coded(rows)), remark...)
	}
	blocks = append(blocks, working.Section(iterationsHeading))
	blocks = append(blocks, m.methodSteps()...)
	if m.writtenOut() {
		walked, err := d.walk(ctx, rows)
		if err != nil {
			return nil, err
		}
		blocks = append(blocks, walked...)
	}
	history := m.iterations().Cases(historyCaption)
	history.Unnumbered = true
	blocks = append(blocks, working.Section(coefficientsHeading), history)
	blocks = slices.Concat(blocks, m.coefficientSteps(), m.fitSteps(), []report.Block{working.Section(exampleHeading)})
	s, err := d.score(ctx, m.finalB(), nil)
	if err != nil {
		return nil, err
	}
	for _, row := range rows[:min(1, len(rows))] {
		blocks = append(blocks, report.Paragraph{Text: m.training.Table.RowName()(row), Tone: report.Lead}, m.equations(s, row))
	}
	return blocks, nil
}

func sub(base, index string) report.Symbol {
	return report.Symbol{Base: words.Raw(base), Sub: words.Raw(index)}
}

// generalForm states the model in symbols.
func (m *fitted) generalForm() report.Block {
	z := report.Add(sub("b", "0"), report.Sigma{From: words.Raw("j"), Of: report.Mul(sub("b", "j"), sub("x", "j"))})
	if m.binary() {
		chance := sigmoid(report.Do(compute.Neg, report.Name("z")))
		return report.Equations{report.General(report.Name("z"), z), report.General(m.chanceName(1), chance)}
	}
	sum := report.Add(report.Int(1), report.Sigma{From: words.Raw("k"), Of: exp(sub("z", "k"))})
	return report.Equations{
		report.General(sub("z", "c"), z),
		report.General(report.Symbol{Base: words.Raw("P"), Of: words.Raw("c")}, report.Div(exp(sub("z", "c")), sum)),
		report.General(m.chanceName(0), report.Div(report.Int(1), sum)),
	}
}

// coded shows some training rows as numbers.
func (d *design) coded(rows []int) *report.Table {
	heading, key := d.table.RowKey()
	t := &report.Table{Caption: codedCaption, Header: []words.Text{heading}}
	for j, term := range d.Terms[1:] {
		t.Header = append(t.Header, d.xHeading(j+1, term))
	}
	t.Header = append(t.Header, d.training.TargetSeries.Title())
	for _, row := range rows {
		cells := value.Each(d.x[1:], func(x *working.RowColumn) report.Cell { return report.Worth(x.At(row)) })
		t.Add(slices.Concat([]report.Cell{report.Worth(key(row))}, cells, []report.Cell{report.Worth(d.training.TargetSeries.At(row))})...)
	}
	return t
}

// methodSteps says how the coefficients are found.
func (m *fitted) methodSteps() []report.Block {
	if !m.Newton {
		return []report.Block{report.Say(lbfgsRule, words.Int(len(m.B)))}
	}
	y, p, w := report.Name("y"), report.Name("P"), report.Name("w")
	blocks := []report.Block{report.Say(newtonRule), report.Equations{
		report.General(w, report.Mul(p, report.Sub(report.Int(1), p))),
		report.General(sub("g", "j"), report.Sigma{Of: report.Mul(report.Sub(y, p), sub("x", "j"))}),
		report.General(sub("H", "jk"), report.Sigma{Of: report.Mul(w, sub("x", "j"), sub("x", "k"))}),
		report.General(report.Name("b′"), report.Add(report.Name("b"), report.Mul(report.Name("H⁻¹"), report.Name("g")))),
	}}
	if !m.binary() {
		blocks = append(blocks, report.Say(betweenClasses))
	}
	if m.Penalty > 0 {
		blocks = append(blocks, report.Paragraph{Text: m.penaltyRule()})
	}
	if !m.writtenOut() {
		blocks = append(blocks, report.Say(tooManyToWrite, words.Int(len(m.B)), words.Int(writtenCoefficients)))
	}
	return blocks
}

func (m *fitted) penaltyRule() words.Text {
	if m.binary() {
		return penaltyOfTwo
	}
	return penaltyOfMany.With(words.Int(len(m.Classes)))
}

// significance is the usual level of a test.
const significance = 0.05

func (m *fitted) coefficientSteps() []report.Block {
	lead := oddsRule
	if m.SE != nil {
		lead = waldRule
	}
	var lines report.Equations
	var significant []words.Text
	for i, e := range m.estimates() {
		if i < writtenCoefficients && !e.wald.Result.Missing {
			lines = append(lines, report.Equation{Of: e.wald, Show: report.Worked, Remark: m.names.Title(e.Term)})
		}
		if i < writtenCoefficients && !e.odds.Result.Missing {
			lines = append(lines, report.Equation{Of: e.odds, Show: report.Worked})
		}
		if e.Column >= 0 && e.p.Result.Number < significance {
			significant = append(significant, m.qualified(e))
		}
	}
	blocks := slices.Concat([]report.Block{report.Say(lead), lines, m.coefficientTable()}, m.cautions())
	switch {
	case m.SE == nil || m.separated():
	case significant == nil:
		blocks = append(blocks, report.Say(noneSignificant, words.Exact(significance)).As(report.Finding))
	default:
		blocks = append(blocks, report.Say(areSignificant, words.Exact(significance), words.All(significant...)).As(report.Finding))
	}
	if len(m.Terms) > writtenTerms {
		return blocks
	}
	var logits report.Equations
	for logit := range m.Logits() {
		own := m.B[logit*len(m.Terms):]
		terms := value.Each(data.Sequence(len(m.Terms))[1:], func(j int) report.Formula {
			return report.Mul(report.Num(own[j]), report.Symbol{Base: m.names.Title(m.Terms[j])})
		})
		terms = slices.Insert(terms, 0, report.Formula(report.Num(own[0])))
		logits = append(logits, report.General(m.ofClass("z", logit), report.Add(terms...)))
	}
	return append(blocks, report.Say(equationIs).As(report.Lead), logits)
}

func (m *fitted) fitSteps() []report.Block {
	g := m.goodness()
	worked := report.Work(report.Worked, g.null, g.deviance, g.chiSquare, g.coxSnell, g.nagelkerke)
	return []report.Block{working.Section(fitHeading), report.Say(fitRule), worked, m.fitTable()}
}

var (
	title               = words.Say("Logistic regression for {0}", "Regresi Logistik untuk {0}")
	modelHeading        = words.Say("The model", "Bentuk Model")
	iterationsHeading   = words.Say("Finding the coefficients", "Pendugaan Koefisien")
	coefficientsHeading = words.Say("The coefficients", "Koefisien Model")
	fitHeading          = words.Say("How well the model fits", "Kesesuaian Model")
	exampleHeading      = words.Say("A probability worked out", "Contoh Perhitungan Probabilitas")
	codedCaption        = words.Say("The training rows as numbers", "Data Latih dalam Bentuk Angka")
	newtonRule          = words.Say("The coefficients are those that make the classes of the training rows most likely. They start at 0 and are improved by the Newton-Raphson method until −2 Log likelihood stops falling. Here y is 1 for a row of the class and 0 for any other, x0 is 1, and the sums run over the rows.",
		"Koefisien diduga dengan metode maximum likelihood. Nilai awalnya 0, lalu diperbaiki dengan metode Newton-Raphson sampai −2 Log likelihood tidak lagi turun. Nilai y adalah 1 untuk data pada kelas tersebut dan 0 untuk data lainnya, x0 bernilai 1, dan penjumlahan dilakukan atas semua data.")
	betweenClasses = words.Say("Between the coefficients of two different classes c and d, the weight is w = −P(c) × P(d).",
		"Di antara koefisien dua kelas berbeda, c dan d, bobotnya adalah w = −P(c) × P(d).")
	penaltyOfTwo = words.Say("Except for the constant, the penalty takes λ × b from g and adds λ to the diagonal of H.",
		"Kecuali untuk konstanta, penalti mengurangi g sebesar λ × b dan menambah diagonal H sebesar λ.")
	penaltyOfMany = words.Say("Except for the constants, the penalty takes λ × (b − the variable's mean b over the {0} classes) from g, and adds its derivative to H.",
		"Kecuali untuk konstanta, penalti mengurangi g sebesar λ × (b − rata-rata b variabel itu pada {0} kelas) dan menambahkan turunannya pada H.")
	tooManyToWrite = words.Say("The matrices of {0} coefficients are too large to write out; they are shown for up to {1}.",
		"Matriks untuk {0} koefisien terlalu besar untuk diuraikan; matriks ditampilkan hingga {1} koefisien.")
	lbfgsRule = words.Say("The {0} coefficients start at 0. As they are many, they are improved by the L-BFGS method, which estimates each Newton-Raphson step from the latest gradients.",
		"Nilai awal {0} koefisien adalah 0. Karena jumlahnya banyak, koefisien diperbaiki dengan metode L-BFGS, yang menaksir tiap langkah Newton-Raphson dari gradien-gradien terakhir.")
	oddsRule = words.Say("The odds ratio OR, or Exp(B), is what the odds are multiplied by when a variable rises by 1.",
		"Odds ratio (OR), yaitu Exp(B), adalah pengali odds jika suatu variabel naik 1 satuan.")
	waldRule = words.Say("A standard error is the root of the diagonal of H⁻¹ at the last iteration, and Sig. is the chance of so large a Wald under chi-square with df = 1. The odds ratio OR, or Exp(B), is what the odds are multiplied by when a variable rises by 1.",
		"Galat baku (S.E.) adalah akar diagonal H⁻¹ pada iterasi terakhir, dan Sig. adalah peluang nilai Wald sebesar itu pada sebaran chi-square dengan df = 1. Odds ratio (OR), yaitu Exp(B), adalah pengali odds jika suatu variabel naik 1 satuan.")
	areSignificant  = words.Say("Significant at the level {0}: {1}.", "Variabel yang berpengaruh signifikan pada taraf {0}: {1}.")
	noneSignificant = words.Say("No variable is significant at the level {0}.", "Tidak ada variabel yang berpengaruh signifikan pada taraf {0}.")
	equationIs      = words.Say("The fitted equation:", "Persamaan yang diperoleh:")
	fitRule         = words.Say("The model is set against one with only a constant, whose −2 Log likelihood follows from the count of each class.",
		"Model dibandingkan dengan model yang hanya berisi konstanta, yang −2 Log likelihood-nya dihitung dari jumlah data tiap kelas.")
)
