// Package coding names the terms that linear and logistic regression make of columns, and says which were left out.
package coding

import (
	"slices"

	"hitung/algorithms/linear"
	"hitung/data"
	"hitung/dsl/model"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// Names are those of the terms of a model that learned from Training.
type Names struct{ Training *model.Training }

// Title names a term for a reader.
func (n Names) Title(t linear.Term) words.Text {
	if t.Column < 0 {
		return constant
	}
	title := n.Training.FeatureSeries[t.Column].Title()
	if t.Label == data.NoLabel {
		return title
	}
	return words.Join("", title, words.Raw("("+n.Label(t)+")"))
}

// Label returns the label for which a dummy is 1.
func (n Names) Label(t linear.Term) string { return n.Training.Features[t.Column].Labels[t.Label] }

// Name is a term's key in a table: a dummy is called as the verb dummies calls it.
func (n Names) Name(t linear.Term) string {
	if t.Column < 0 {
		return "constant"
	}
	name := n.Training.Features[t.Column].Name
	if t.Label == data.NoLabel {
		return name
	}
	return name + "_" + n.Label(t)
}

// Key lists the ways in which a student may name a term.
func (n Names) Key(t linear.Term) []words.Text {
	key := working.OneKey(n.Title(t), words.Raw(n.Name(t)))
	if t.Column < 0 {
		return append(key, words.Raw("intercept"), words.Raw("(constant)"))
	}
	c := n.Training.Features[t.Column]
	if t.Label != data.NoLabel {
		return append(key, words.Raw(c.Name+" = "+n.Label(t)))
	}
	return append(key, working.ColumnKey(c)...)
}

// References names the labels that have no dummy, or is nil if there are no dummies.
func (n Names) References(d *linear.Design) words.Text {
	var columns []int
	for _, t := range d.Terms {
		if t.Label != data.NoLabel {
			columns = append(columns, t.Column)
		}
	}
	if columns == nil {
		return nil
	}
	reference := func(j int) words.Text { return n.Title(linear.Term{Column: j, Label: d.Columns[j].Reference}) }
	return referencesAre.With(words.All(value.Each(slices.Compact(columns), reference)...))
}

// Omitted says why each of some terms was left out.
func (n Names) Omitted(dropped []linear.Redundant) (said []words.Text) {
	const named = 5
	var constants []linear.Term
	for _, d := range dropped {
		if d.Of == nil {
			constants = append(constants, d.Term)
		} else {
			said = append(said, isCollinear.With(n.Title(d.Term), working.FirstFew(d.Of, n.Title)))
		}
	}
	if len(said) > named {
		said = append(said[:named], moreCollinear.With(words.Int(len(said)-named)))
	}
	if constants != nil {
		said = append(said, isConstant.With(working.FirstFew(constants, n.Title), words.Int(len(constants))))
	}
	return said
}

// OnSheet is x on paper, and a formula in a workbook if that gives x. A worksheet
// cannot tell labels apart by case, nor know which were never seen.
func OnSheet(x float64, sheet report.Formula) report.Formula {
	if sheet.Value() != data.Num(x) {
		return report.Fixed(x)
	}
	return report.Twin{Paper: report.Num(x), Sheet: sheet}
}

var (
	isCollinear = words.Say("{0} is collinear: it can be worked out from {1}, so it is left out.",
		"{0} bersifat kolinear: nilainya dapat dihitung dari {1}, sehingga tidak dipakai.")
	moreCollinear = words.Say("{0} more collinear {0|term is|terms are} left out.", "Sebanyak {0} variabel kolinear lainnya juga tidak dipakai.")
	isConstant    = words.Say("{0} {1|does|do} not vary, and {1|is|are} left out.", "{0} tidak bervariasi, sehingga tidak dipakai.")
	constant      = words.Say("Constant", "Konstanta")
	referencesAre = words.Say("Reference labels: {0}.", "Label acuan: {0}.")

	// Heading stands over the names of terms.
	Heading = words.Say("Variable", "Variabel")
	// DummiesRule says how labels become numbers.
	DummiesRule = words.Say("Each label but the first of its attribute gets a dummy variable, which is 1 in the rows that have the label and 0 in the others.",
		"Tiap label, kecuali label pertama atributnya, dijadikan variabel dummy yang bernilai 1 pada data berlabel tersebut dan 0 pada data lainnya.")
)
