package logistic

import (
	"context"
	"math"
	"slices"
	"strconv"

	"hitung/algorithms/linear"
	"hitung/algorithms/logistic"
	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/methods/coding"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// A workbook holds the terms and probabilities of every row as formulas for up to liveRows rows, liveCoefficients coefficients
// and liveCells cells of terms. A logit of more than writtenTerms terms is written without those that are 0.
const (
	liveRows         = 5000
	liveCoefficients = 200
	liveCells        = 100_000
	writtenTerms     = 20
)

func (m *fitted) isLive(rows int) bool {
	return rows <= liveRows && len(m.B) <= liveCoefficients && rows*len(m.Terms) <= liveCells
}

// A design is some rows as the terms see them.
type design struct {
	*fitted
	table   *value.Table
	columns []*data.Column
	live    bool
	x       []*working.RowColumn // by term; nil for the constant
	placed  int                  // how many columns stand on the worksheet so far
}

// writeMeans returns what stands for a missing number, by feature.
func (m *fitted) writeMeans() []*report.Quantity {
	means := make([]*report.Quantity, len(m.Columns))
	for j, s := range m.training.FeatureSeries {
		mean := report.StatOf(compute.Mean, s, m.Columns[j].Mean)
		if m.Rows < m.training.Table.Rows {
			mean.Where = []report.Condition{m.training.TargetSeries.Known()}
		}
		means[j] = report.Define(report.Symbol{Base: words.MeanOf, Of: s.Title()}, mean)
	}
	return means
}

// designOf codes the rows of t, whose features are given both in the model's terms and as the rows have them.
func (m *fitted) designOf(t *value.Table, columns []*data.Column, given []*report.Series) *design {
	d := &design{fitted: m, table: t, columns: columns, live: m.isLive(t.Rows), x: make([]*working.RowColumn, 1, len(m.Terms))}
	for j, term := range m.Terms[1:] {
		number := func(row int) float64 { return m.X(term, columns, row) }
		define := func(row int) report.Formula { return m.writeTerm(term, given[term.Column].At(row), number(row)) }
		d.x = append(d.x, d.column(m.xHeading(j+1, term), number, define))
	}
	return d
}

// writeTerm returns the formula by which a cell gives a term the number x.
func (m *fitted) writeTerm(t linear.Term, cell report.Formula, x float64) report.Formula {
	sheet := report.Do(compute.Coalesce, cell, m.means()[t.Column])
	if t.Label != data.NoLabel {
		labels := m.training.Features[t.Column].Labels
		label := report.Do(compute.Coalesce, report.Do(compute.AsLabel, cell), report.Text(labels[m.Columns[t.Column].Mode]))
		sheet = report.If(report.Do(compute.Eq, label, report.Text(labels[t.Label])), report.Int(1), report.Int(0))
	}
	return coding.OnSheet(x, sheet)
}

// column makes a number for each row, to the right of those made before.
func (d *design) column(heading words.Text, number func(row int) float64, define func(row int) report.Formula) *working.RowColumn {
	c := working.NewRowColumn(d.table, d.live, heading, number, define)
	d.placed++
	working.Arrange(d.placed, c)
	return c
}

// scores are the logits and probabilities of a design's rows under some coefficients.
type scores struct {
	z []*working.RowColumn // by logit
	p []*working.RowColumn // by class, the reference first
}

// score works the rows out under the coefficients b. The headings of its columns end in suffix, which may be nil.
func (d *design) score(ctx context.Context, b []*report.Quantity, suffix words.Text) (*scores, error) {
	z, err := d.Scores(ctx, value.Each(b, func(q *report.Quantity) float64 { return q.Result.Number }), d.columns)
	if err != nil {
		return nil, d.worded(err)
	}
	s := &scores{}
	for logit := range z {
		own := b[logit*len(d.Terms):][:len(d.Terms)]
		number := func(row int) float64 { return z[logit][row] }
		heading := words.Join(" ", words.Raw(d.plainOfClass("z", logit)), suffix)
		s.z = append(s.z, d.column(heading, number, func(row int) report.Formula { return d.writeLogit(own, row) }))
	}
	for class := range d.Classes {
		number := func(row int) float64 {
			p := make([]float64, len(d.Classes))
			logistic.Chances(p, z, row)
			return p[class]
		}
		heading := words.Join(" ", words.Raw("P("+d.class(class)+")"), suffix)
		s.p = append(s.p, d.column(heading, number, func(row int) report.Formula { return s.writeChance(class, row) }))
	}
	return s, nil
}

func (d *design) writeLogit(b []*report.Quantity, row int) report.Formula {
	all, written := []report.Formula{b[0]}, []report.Formula{b[0]}
	for j := 1; j < len(b); j++ {
		shown := len(b) <= writtenTerms || d.x[j].Number(row) != 0
		if shown || d.live {
			all = append(all, report.Mul(b[j], d.x[j].At(row)))
		}
		if shown {
			written = append(written, all[len(all)-1])
		}
	}
	if len(written) == len(all) {
		return report.Add(all...)
	}
	return report.Twin{Paper: report.Add(written...), Sheet: report.Add(all...)}
}

// largestExponent is about the most that exp can take.
const largestExponent = 700

func exp(x report.Formula) report.Formula { return report.Do(compute.Exp, x) }

// sigmoid is the probability of the class that counts as 1.
func sigmoid(minusZ report.Formula) report.Formula {
	return report.Div(report.Int(1), report.Add(report.Int(1), exp(minusZ)))
}

// writeChance writes a probability in the textbook's form, unless that overflows. A workbook has a form that never does.
func (s *scores) writeChance(class, row int) report.Formula {
	z := working.Across(s.z, row)
	var chance report.Twin
	switch {
	case len(z) == 1 && class == 0:
		return report.Sub(report.Int(1), s.p[1].At(row))
	case len(z) == 1:
		minusZ := report.Do(compute.Neg, z[0])
		chance.Paper, chance.Sheet = sigmoid(minusZ), sigmoid(report.Do(compute.RowMin, minusZ, report.Int(largestExponent)))
	default:
		plain := slices.Insert(value.Each(z, exp), 0, report.Formula(report.Int(1)))
		z = slices.Insert(z, 0, report.Formula(report.Int(0)))
		top := report.Do(compute.RowMax, z...)
		shifted := value.Each(z, func(z report.Formula) report.Formula { return exp(report.Sub(z, top)) })
		chance.Paper, chance.Sheet = report.Div(plain[class], report.Add(plain...)), report.Div(shifted[class], report.Add(shifted...))
	}
	if math.IsNaN(chance.Paper.Value().Number) {
		chance.Paper = report.Num(s.p[class].Number(row))
	}
	return chance
}

// equations works out a row's logits and then its probabilities.
func (m *fitted) equations(s *scores, row int) report.Equations {
	var all []*report.Quantity
	for logit, z := range s.z {
		all = append(all, z.Named(m.ofClass("z", logit), row))
	}
	for i := range m.Classes {
		class := (i + 1) % len(m.Classes) // the reference comes last
		all = append(all, s.p[class].Named(m.chanceName(class), row))
	}
	return report.Work(report.Worked, all...)
}

func (m *fitted) chanceName(class int) report.Symbol {
	return report.Symbol{Base: words.Raw("P"), Of: words.Raw(m.class(class))}
}

func (m *fitted) xHeading(j int, t linear.Term) words.Text {
	return words.Join(": ", words.Raw(xName(j)), m.names.Title(t))
}

func xName(term int) string { return "x" + strconv.Itoa(term) }

// plainOfClass is [fitted.ofClass] for a heading.
func (m *fitted) plainOfClass(base string, logit int) string {
	if m.binary() {
		return base
	}
	return base + "(" + m.class(logit+1) + ")"
}

// plainSymbol is [fitted.symbol] for a heading.
func (m *fitted) plainSymbol(base string, i int) string {
	return m.plainOfClass(base+strconv.Itoa(i%len(m.Terms)), i/len(m.Terms))
}
