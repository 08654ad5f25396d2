package logistic

import (
	"context"
	"slices"

	"hitung/algorithms/logistic"
	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/methods/coding"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// The first workedIterations are written out, for a model whose matrices fit a page.
const (
	workedIterations    = 2
	writtenCoefficients = 10
)

func (m *fitted) writtenOut() bool { return m.Newton && len(m.B) <= writtenCoefficients }

// An iteration is one step of Newton's method, as formulas.
type iteration struct {
	*design
	*scores
	number               int
	y, residual          []*working.RowColumn   // by logit
	weight               [][]*working.RowColumn // by two logits, the later first
	gradient, b, next    []*report.Quantity
	information, inverse [][]*report.Quantity
}

// iterate works out the first iterations, each from the coefficients that the one before gave.
func (d *design) iterate(ctx context.Context) (all []*iteration, err error) {
	b, y := make([]*report.Quantity, len(d.B)), d.outcomes()
	for i := range b {
		b[i] = report.Define(d.symbol("b", i), report.Int(0))
	}
	for n := 1; n <= min(workedIterations, len(d.History)-1); n++ {
		it := &iteration{design: d, number: n, y: y, b: b}
		it.scores, err = d.score(ctx, b, it.suffix())
		if err != nil {
			return nil, err
		}
		slope, err := d.SlopeAt(ctx, d.History[n-1].B)
		if err != nil {
			return nil, err
		}
		it.weigh()
		it.sum(slope)
		it.step()
		all, b = append(all, it), it.next
	}
	return all, nil
}

// outcomes returns y for each logit.
func (d *design) outcomes() []*working.RowColumn {
	return value.Each(data.Sequence(d.Logits()), func(logit int) *working.RowColumn {
		number := func(row int) float64 { return data.Truth(d.training.Target.Codes[row] == d.Classes[logit+1]).Number }
		return d.column(words.Raw(d.plainOfClass("y", logit)), number, func(row int) report.Formula {
			is := report.Do(compute.Eq, d.training.TargetSeries.At(row), report.Text(d.class(logit+1)))
			return coding.OnSheet(number(row), report.If(is, report.Int(1), report.Int(0)))
		})
	})
}

func (it *iteration) suffix() words.Text {
	return words.Bracketed(iterationNumber.With(words.Int(it.number)))
}

// weigh makes the columns y - P and w.
func (it *iteration) weigh() {
	for a, p := range it.p[1:] {
		heading := words.Join(" ", words.Raw(it.plainOfClass("y − P", a)), it.suffix())
		it.residual = append(it.residual, it.column(heading,
			func(row int) float64 { return it.y[a].Number(row) - p.Number(row) },
			func(row int) report.Formula { return report.Sub(it.y[a].At(row), p.At(row)) }))
		it.weight = append(it.weight, nil)
		for b, q := range it.p[1 : a+2] {
			name := it.plainOfClass("w", a)
			define := func(row int) report.Formula { return report.Mul(p.At(row), report.Sub(report.Int(1), p.At(row))) }
			if a != b {
				name = "w(" + it.class(a+1) + ", " + it.class(b+1) + ")"
				define = func(row int) report.Formula { return report.Mul(report.Do(compute.Neg, p.At(row)), q.At(row)) }
			}
			number := func(row int) float64 { return logistic.Weight(p.Number(row), q.Number(row), a == b) }
			it.weight[a] = append(it.weight[a], it.column(words.Join(" ", words.Raw(name), it.suffix()), number, define))
		}
	}
}

// summedTerms is the most rows whose products are written one by one.
const summedTerms = 15

// sumOf writes the sum over the rows of a product of columns, of which a nil one is 1.
func (it *iteration) sumOf(total float64, factors ...*working.RowColumn) report.Formula {
	if !it.live || it.Rows < it.table.Rows {
		return report.Fixed(total)
	}
	factors = slices.DeleteFunc(factors, func(c *working.RowColumn) bool { return c == nil })
	series := value.Each(factors, func(c *working.RowColumn) *report.Series { return c.Series })
	sum := report.Over{Stat: compute.Sum, Of: series, Result: data.Num(total)}
	if it.Rows > summedTerms {
		return sum
	}
	products := value.Each(data.Sequence(it.Rows), func(row int) report.Formula { return report.Mul(report.Across(series, row)...) })
	return report.Twin{Paper: report.Add(products...), Sheet: sum}
}

// sum makes g, H and its inverse.
func (it *iteration) sum(slope logistic.Slope) {
	terms := len(it.Terms)
	for i, total := range slope.Gradient {
		a, j := i/terms, i%terms
		var pulls []report.Formula // of the penalty
		information, inverse := make([]*report.Quantity, len(it.b)), make([]*report.Quantity, len(it.b))
		for other, entry := range slope.Information[i] {
			b, k := other/terms, other%terms
			weight := it.weight[max(a, b)][min(a, b)]
			is := it.sumOf(entry, weight, it.x[j], it.x[k])
			if ridge := it.Ridge(a, b); j == k && j > 0 && ridge != 0 {
				is = report.Add(it.sumOf(entry-ridge, weight, it.x[j], it.x[k]), report.Num(ridge))
				pulls = append(pulls, report.Mul(report.Num(ridge), it.b[other]))
			}
			information[other] = report.Derive(report.Symbol{}, is, entry)
			inverse[other] = report.Define(report.Symbol{}, report.Fixed(slope.Inverse[i][other]))
		}
		pull := report.Add(pulls...)
		is := it.sumOf(total+pull.Value().Number, it.residual[a], it.x[j])
		if pulls != nil {
			is = report.Sub(is, pull)
		}
		it.gradient = append(it.gradient, report.Derive(it.symbol("g", i), is, total))
		it.information, it.inverse = append(it.information, information), append(it.inverse, inverse)
	}
}

// step makes the next coefficients.
func (it *iteration) step() {
	taken := it.History[it.number]
	for i, b := range it.b {
		products := value.Each(data.Sequence(len(it.b)), func(k int) report.Formula { return report.Mul(it.inverse[i][k], it.gradient[k]) })
		var move report.Formula = report.Bracket{Of: report.Add(products...)}
		if taken.Length != 1 {
			move = report.Mul(report.Num(taken.Length), move)
		}
		it.next = append(it.next, report.Derive(it.symbol("b", i), report.Add(b, move), taken.B[i]))
	}
}

// walk shows the first iterations, each with the given rows.
func (d *design) walk(ctx context.Context, rows []int) (blocks []report.Block, err error) {
	iterations, err := d.iterate(ctx)
	for _, it := range iterations {
		name := iterationNumber.With(words.Int(it.number))
		blocks = append(blocks, report.Heading{Level: 3, Text: name})
		for _, row := range rows[:min(1, len(rows))] {
			blocks = append(blocks, report.Say(firstRow, d.table.RowName()(row)).As(report.Lead), d.equations(it.scores, row))
		}
		last := *it.information[len(it.b)-1][len(it.b)-1]
		last.Name = report.Symbol{Base: words.Raw("H"), Of: lastEntry}
		blocks = append(blocks, it.rowTable(name, rows), report.Say(gradientIs).As(report.Lead), report.Work(report.Worked, it.gradient...),
			report.Work(report.Worked, &last), it.matrix(matrixCaption.With(name), it.information),
			it.matrix(inverseCaption.With(name), it.inverse))
		if length := d.History[it.number].Length; length != 1 {
			blocks = append(blocks, report.Say(stepShortened, words.Num(length)))
		}
		blocks = append(blocks, report.Say(newCoefficients).As(report.Lead), report.Work(report.Worked, it.next...))
	}
	return blocks, err
}

// columnsOf lists what each row has in one logit, with the headings.
func (it *iteration) columnsOf(logit int) ([]string, []*working.RowColumn) {
	names := value.Each([]string{"y", "z", "P", "y − P", "w"}, func(name string) string { return it.plainOfClass(name, logit) })
	return names, []*working.RowColumn{it.y[logit], it.z[logit], it.p[logit+1], it.residual[logit], it.weight[logit][logit]}
}

func (it *iteration) rowTable(name words.Text, rows []int) *report.Table {
	heading, key := it.table.RowKey()
	t := &report.Table{Caption: rowsCaption.With(name), Header: []words.Text{heading}}
	var columns []*working.RowColumn
	for logit := range it.Logits() {
		names, own := it.columnsOf(logit)
		t.Header, columns = append(t.Header, words.Each[words.Raw](names)...), append(columns, own...)
	}
	for _, row := range rows {
		cells := value.Each(columns, func(c *working.RowColumn) report.Cell { return report.Worth(c.At(row)) })
		t.Add(slices.Insert(cells, 0, report.Worth(key(row)))...)
	}
	return t
}

func (it *iteration) matrix(caption words.Text, entries [][]*report.Quantity) *report.Table {
	t := &report.Table{Caption: caption, Header: []words.Text{words.Raw("")}}
	for i, row := range entries {
		name := words.Raw(it.plainSymbol("b", i))
		t.Header = append(t.Header, name)
		t.Rows = append(t.Rows, slices.Insert(working.QuantityCells(row...), 0, report.Words(name)))
	}
	return t
}

var (
	iterationNumber = words.Say("Iteration {0}", "Iterasi {0}")
	firstRow        = words.Say("{0}, with the coefficients so far:", "{0}, dengan koefisien saat ini:")
	rowsCaption     = words.Say("Probabilities and weights, {0}", "Probabilitas dan Bobot {0}")
	gradientIs      = words.Say("The gradient g, and the last entry of H; its other entries are summed in the same way:",
		"Gradien g dan elemen terakhir H; elemen lainnya dijumlahkan dengan cara yang sama:")
	lastEntry       = words.Say("last", "terakhir")
	matrixCaption   = words.Say("The matrix H, {0}", "Matriks H {0}")
	inverseCaption  = words.Say("The inverse of H, {0}", "Invers Matriks H {0}")
	newCoefficients = words.Say("The new coefficients:", "Koefisien baru:")
	stepShortened   = words.Say("The full step would fit worse, so {0} of it is taken.", "Langkah penuh memperburuk kesesuaian model, sehingga dikalikan {0}.")
)
