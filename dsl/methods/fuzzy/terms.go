package fuzzy

import (
	"context"
	"math"
	"slices"

	"hitung/algorithms/fuzzy"
	"hitung/data"
	"hitung/dsl/report"
	"hitung/dsl/report/figure"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// A variable is an attribute's name with its terms.
type variable struct {
	name  string
	terms fuzzy.Terms

	// parameters are named so that a workbook's degrees follow its table of them.
	parameters [][4]report.Formula
}

func newVariable(name string, terms fuzzy.Terms) *variable {
	v := &variable{name, terms, make([][4]report.Formula, len(terms))}
	for i, term := range terms {
		for j, p := range term.P[:term.Kind.Parameters()] {
			if !math.IsInf(p, 0) {
				v.parameters[i][j] = report.Define(report.Name(parameterNames[j]), report.Num(p))
			}
		}
	}
	return v
}

func (v *variable) mu(term int, of words.Text) report.Symbol {
	return report.Symbol{Base: words.Raw("μ"), Sub: words.Raw(v.terms[term].Name), Of: of}
}

// degreeOf is the degree of x in a term, and missing if x is.
func (v *variable) degreeOf(term int, x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	return v.terms[term].Degree(x)
}

// degree works out the degree of x in a term, and says which piece applies.
func (v *variable) degree(term int, x report.Formula) report.Equation {
	number := x.Value().Number
	pieces := shapePieces(v.terms[term].Shape, v.parameters[term], x)
	formula, at := choosePiece(pieces, x)
	return report.Equation{
		Of:     report.Derive(v.mu(term, words.Num(number)), formula, v.degreeOf(term, number)),
		Show:   report.Worked,
		Remark: pieceRange(pieces, at, words.Raw(v.name)),
	}
}

// degreeName names the column of a term's degrees.
func (v *variable) degreeName(term int) string { return v.name + "_" + v.terms[term].Name }

// degrees returns the degrees of a column in one term, and the formula of each.
func (v *variable) degrees(term int, x *report.Series) (*data.Column, func(row int) report.Formula) {
	cells := make([]float64, x.Column.Len())
	for row := range cells {
		cells[row] = v.degreeOf(term, x.Column.At(row).Number)
	}
	return data.Numbers(v.degreeName(term), cells), func(row int) report.Formula { return v.degree(term, x.At(row)).Of.Is }
}

// curves draws each term where it is above 0, as the zeros would only lie on one another.
func (v *variable) curves() figure.Lines {
	const samples, visible = 120, 0.002
	var tails []float64
	for _, term := range v.terms {
		if term.Kind == fuzzy.Gaussian {
			sigma, centre := term.P[0], term.P[1]
			tails = append(tails, centre-2*sigma, centre+2*sigma)
		}
	}
	knots := v.terms.Knots(tails...)
	low, high := knots[0], knots[len(knots)-1]
	room := (high - low) * 0.15
	if room == 0 {
		room = max(1, math.Abs(low)/2)
	}
	from, to := low-room, high+room
	if low >= 0 && from < 0 && v.terms.Sum(0) > 0 && low != high {
		from = 0
	}
	across, up := figure.Axis{Title: words.Raw(v.name)}, figure.Axis{Title: degreeHeading}
	chart := figure.Lines{X: across, Y: up, Low: true, Span: [2]float64{from, to}}
	for _, term := range v.terms {
		xs := []float64{from, to}
		for _, knot := range term.Knots() { // and just beside it, where the curve may jump
			xs = append(xs, knot-(to-from)*1e-4, knot, knot+(to-from)*1e-4)
		}
		if families[term.Kind].curved {
			for i := range samples {
				xs = append(xs, from+(to-from)*float64(i)/samples)
			}
		}
		slices.Sort(xs)
		curve := figure.Points{Name: words.Raw(term.Name)}
		for i, x := range xs {
			if x >= from && max(term.Degree(xs[max(i-1, 0)]), term.Degree(x), term.Degree(xs[min(i+1, len(xs)-1)])) > visible {
				curve.X, curve.Y = append(curve.X, x), append(curve.Y, term.Degree(x))
			}
		}
		chart.Curves = append(chart.Curves, curve)
	}
	return chart
}

// curveFigure draws the terms of all the variables in one figure.
func curveFigure(variables ...*variable) report.Figure {
	panels, names := make(figure.Panels, len(variables)), make([]words.Text, len(variables))
	for i, v := range variables {
		names[i] = words.Raw(v.name)
		if i < figure.MaxPanels {
			chart := v.curves()
			chart.Narrow = len(variables) > 2
			panels[i] = chart
		}
	}
	return report.Figure{Caption: functionsOf.With(words.All(names...)), Picture: panels}
}

// parameterTable lays the terms out as a terms file does.
func parameterTable(variables []*variable) *report.Table {
	t := &report.Table{Caption: parametersCaption, Recap: true, Header: []words.Text{words.Attribute, termHeading, functionHeading}}
	t.Stub = len(t.Header) - 1
	widest := 0
	for _, v := range variables {
		for _, term := range v.terms {
			widest = max(widest, term.Kind.Parameters())
		}
	}
	t.Header = append(t.Header, words.Each[words.Raw](parameterNames[:widest])...)
	for _, v := range variables {
		for i, term := range v.terms {
			cells := []report.Cell{{}, report.Label(term.Name), report.Label(families[term.Kind].name)}
			if i == 0 {
				cells[0] = report.Label(v.name)
			}
			t.Add(append(cells, value.Each(v.parameters[i][:widest], report.Worth)...)...)
			if term.Kind == fuzzy.Gaussian {
				t.Footer = words.Raw("gaussmf: a = σ, b = x₀")
			}
		}
	}
	return t
}

// sumsToOne reports whether the terms are a well-defined sample space between
// their outermost peaks and over the given values, and else returns a value that shows it.
func (v *variable) sumsToOne(values []float64) (witness float64, ok bool) {
	span := v.terms.Core()
	for _, x := range values {
		if !math.IsNaN(x) {
			span = fuzzy.Range{Low: min(span.Low, x), High: max(span.High, x)}
		}
	}
	return v.terms.SumToOne(span)
}

// gaps says which values no term covers, and how many of the given values are such. It is nil if there are none.
func (v *variable) gaps(values []float64) words.Text {
	var where []words.Text
	for _, gap := range v.terms.Gaps() {
		low, high := words.Exact(gap.Low), words.Exact(gap.High)
		switch {
		case math.IsInf(gap.Low, 0):
			where = append(where, gapBelow.With(high))
		case math.IsInf(gap.High, 0):
			where = append(where, gapAbove.With(low))
		case gap.Low == gap.High:
			where = append(where, words.Join(" ", words.Raw("="), low))
		default:
			where = append(where, gapBetween.With(low, high))
		}
	}
	if where == nil {
		return nil
	}
	text, rows := noTermCovers.With(words.Raw(v.name), words.Either(where...)), 0
	for _, x := range values {
		if !math.IsNaN(x) && v.terms.Sum(x) == 0 {
			rows++
		}
	}
	if rows > 0 {
		text = words.Join(" ", text, gapRows.With(words.Int(rows), words.Raw(v.name)))
	}
	return text
}

// sampleSpace says whether the terms of each variable are a well-defined sample
// space, and what they do not cover. values gives a variable's data, if any.
func sampleSpace(variables []*variable, values func(i int) []float64) (blocks []report.Block) {
	var sound, unsound, witnesses []words.Text
	for i, v := range variables {
		if x, ok := v.sumsToOne(values(i)); ok {
			sound = append(sound, words.Raw(v.name))
		} else {
			unsound = append(unsound, words.Raw(v.name))
			witnesses = append(witnesses, sumAt.With(words.Num(v.terms.Sum(x)), words.Raw(v.name), words.Num(x)))
		}
		if gaps := v.gaps(values(i)); gaps != nil {
			blocks = append(blocks, report.Paragraph{Text: gaps, Tone: report.Caution})
		}
	}
	if unsound != nil {
		blocks = slices.Insert(blocks, 0, report.Block(report.Say(sumsOtherwise, words.All(unsound...), words.Join("; ", witnesses...))))
	}
	if sound != nil {
		blocks = slices.Insert(blocks, 0, report.Block(report.Say(sumsToOne, words.All(sound...))))
	}
	return blocks
}

// Steps writes out each membership function, piece by piece.
func (shown shownVariables) Steps(context.Context, value.Detail) ([]report.Block, error) {
	blocks := []report.Block{working.Title(functionsTitle), report.Say(zeroElsewhere)}
	for _, v := range shown {
		var lines report.Equations
		for i, term := range v.terms {
			var p [4]report.Formula
			for j := range p {
				p[j] = report.Num(term.P[j])
			}
			pieces := shapePieces(term.Shape, p, report.Name("x"))
			for j, piece := range pieces {
				if c, constant := piece.degree.(report.Const); !constant || c.Datum.Number != 0 {
					line := report.General(v.mu(i, words.Raw("x")), piece.degree)
					line.Remark = pieceRange(pieces, j, words.Raw("x"))
					lines = append(lines, line)
				}
			}
		}
		blocks = append(blocks, working.Section(words.Raw(v.name)), lines, curveFigure(v))
	}
	return blocks, nil
}

// fuzzification explains steps that made, for each variable, a column for each term and then their sum.
func fuzzification(variables []*variable) value.Explanation {
	const rowsWorked = 5
	return func(out *value.Table, made []value.Made, detail value.Detail) []report.Block {
		first := func(v *variable) int {
			return slices.IndexFunc(made, func(m value.Made) bool { return m.Makes == v.degreeName(0) })
		}
		// The steps of a variable that is dropped later are not among those made.
		variables := slices.DeleteFunc(slices.Clone(variables), func(v *variable) bool { return first(v) < 0 })
		if len(variables) == 0 {
			return nil
		}
		rows, remark := detail.Pick(out.Rows, rowsWorked)
		blocks, rowName := []report.Block{working.Title(fuzzifyTitle), parameterTable(variables)}, out.RowName()
		for _, v := range variables {
			name := words.Raw(v.name)
			blocks = append(blocks, working.Section(name))
			for _, row := range rows {
				x := out.Of(v.name).At(row)
				if x.Value().Missing {
					blocks = append(blocks, report.Say(rowMissing, rowName(row), name))
					continue
				}
				var lines report.Equations
				var degrees []report.Formula
				for term := range v.terms {
					lines = append(lines, v.degree(term, x))
					degrees = append(degrees, lines[term].Of)
				}
				sum := report.Derive(report.Name("Σμ"), report.Add(degrees...), v.terms.Sum(x.Value().Number))
				lines = append(lines, report.Equation{Of: sum, Show: report.Worked})
				blocks = append(blocks, report.Say(rowValue, rowName(row), name, words.Cell(x.Value())).As(report.Lead), lines)
			}
		}
		values := func(i int) []float64 { return out.Column(variables[i].name).Numbers }
		return slices.Concat(blocks, remark, sampleSpace(variables, values))
	}
}

var (
	functionHeading   = words.Say("Function", "Fungsi")
	functionsTitle    = words.Say("Membership functions", "Fungsi keanggotaan")
	functionsOf       = words.Say("Membership functions of {0}", "Fungsi keanggotaan {0}")
	parametersCaption = words.Say("Parameters of the membership functions", "Parameter fungsi keanggotaan")
	zeroElsewhere     = words.Say("Outside the ranges given, a degree is 0.", "Di luar rentang yang tertulis, derajat keanggotaannya 0.")
	fuzzifyTitle      = words.Say("Fuzzification", "Fuzzifikasi")
	rowValue          = words.Say("{0}: {1} = {2}", "{0}: {1} = {2}")
	rowMissing        = words.Say("{0}: {1} is missing, so it has no degrees.", "{0}: {1} kosong, sehingga tidak memiliki derajat keanggotaan.")
	sumsToOne         = words.Say("The degrees of every value of {0} sum to 1: a well-defined sample space.",
		"Derajat keanggotaan setiap nilai {0} berjumlah 1: ruang sampelnya terdefinisi dengan baik (well-defined sample space).")
	sumsOtherwise = words.Say("The terms of {0} are not a well-defined sample space: the degrees sum not to 1 but to {1}.",
		"Himpunan fuzzy {0} tidak membentuk ruang sampel yang terdefinisi dengan baik: jumlah derajatnya bukan 1, melainkan {1}.")
	sumAt        = words.Say("{0} at {1} = {2}", "{0} pada {1} = {2}")
	noTermCovers = words.Say("No term covers {0} {1}: every degree is 0 there.",
		"Tidak ada himpunan fuzzy yang mencakup {0} {1}: semua derajatnya 0.")
	gapRows    = words.Say("{0} {0|row has|rows have} such a value of {1}.", "{0} baris memiliki nilai {1} seperti itu.")
	gapBelow   = words.Say("below {0}", "di bawah {0}")
	gapAbove   = words.Say("above {0}", "di atas {0}")
	gapBetween = words.Say("between {0} and {1}", "antara {0} dan {1}")
)
