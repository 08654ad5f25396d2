package regression

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"hitung/algorithms/linear"
	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/methods/coding"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// The coefficients of up to workedTerms predictors are worked out, and a workbook has a formula in each of up to liveRows rows.
const (
	workedTerms = 10
	liveRows    = 10_000
)

// farOff is how many times its deviation a mean must be for ΣX² − (ΣX)²/n to lose too many digits, as with years.
const farOff = 1000

// A sheet is the complete rows of a model, as formulas see them.
type sheet struct {
	*fitted
	table   *value.Table
	live    bool
	centred bool // the sums are taken of deviations from the means
	placed  int  // how many columns stand on the worksheet so far

	n, k *report.Quantity
	x    []*variable
	y    *variable

	// These go by two predictors. With more than workedTerms, they hold only their diagonals.
	among   [][]product
	inverse [][]*report.Quantity
	solver  *elimination // for more than two predictors that are worked out
	divisor *report.Quantity
}

// A variable is a column of the table of sums.
type variable struct {
	symbol string
	title  words.Text
	*working.RowColumn
	deviations *working.RowColumn // if the sheet is centred
	sum, mean  *report.Quantity
}

// A product is the sum of two variables' products, and the same for their deviations from their means.
type product struct {
	a, b        *variable
	raw, spread *report.Quantity
}

func (m *fitted) newSheet() *sheet {
	s := &sheet{fitted: m, table: m.training.Table}
	given := append(slices.Clip(m.training.FeatureSeries), m.training.TargetSeries)
	if m.Kept != nil {
		s.table = value.Assemble(completeRows, m.Rows, value.Carry(given, m.Kept)...)
		s.table.Sheet.Fixed, given = true, s.table.Series
	}
	s.live = m.Rows <= liveRows && m.Rows*len(m.Terms) <= liveRows*workedTerms
	isFar := func(t linear.Term) bool { return math.Abs(t.Mean) > farOff*t.SD }
	s.centred = slices.ContainsFunc(m.Terms[1:], isFar) || isFar(linear.Term{Mean: m.Mean, SD: math.Sqrt(m.Total / float64(m.Rows))})
	y := given[len(given)-1]
	s.n = report.Define(report.Name("n"), report.StatOf(compute.Count, y, float64(m.Rows)))
	s.k = report.Define(report.Name("k"), report.Int(m.Predictors()))
	for j, t := range m.Terms[1:] {
		s.x = append(s.x, s.variable(m.indexed("X", j), m.names.Title(t), s.term(t, given[t.Column]), t.Mean))
	}
	s.y = s.variable("Y", y.Title(), asGiven(y), m.Mean)
	s.among = make([][]product, len(s.x))
	for i, x := range s.x {
		s.among[i] = make([]product, len(s.x))
		for j := range i + 1 {
			if j == i || m.writtenOut() {
				s.among[i][j] = s.product(s.x[j], x, m.Spread[i][j])
				s.among[j][i] = s.among[i][j]
			}
		}
	}
	s.invert()
	return s
}

func (m *fitted) writtenOut() bool { return m.Predictors() <= workedTerms }

// indexed names something that each predictor has, counted from 0. The only one needs no index.
func (m *fitted) indexed(base string, j int) string {
	if m.Predictors() == 1 {
		return base
	}
	return base + strings.Map(func(digit rune) rune { return digit - '0' + '₀' }, strconv.Itoa(j+1))
}

// symbol is the same with a true subscript.
func (m *fitted) symbol(base string, j int) report.Symbol {
	if m.Predictors() == 1 {
		return report.Name(base)
	}
	return report.Symbol{Base: words.Raw(base), Sub: words.Int(j + 1)}
}

func asGiven(s *report.Series) *working.RowColumn {
	return &working.RowColumn{Series: s, Number: func(row int) float64 { return s.Column.Numbers[row] }}
}

func (s *sheet) term(t linear.Term, given *report.Series) *working.RowColumn {
	if t.Label == data.NoLabel {
		return asGiven(given)
	}
	number := func(row int) float64 { return s.X(t, s.Features, row) }
	return s.column(s.names.Title(t), number, func(row int) report.Formula { return s.dummy(t, given.At(row), number(row)) })
}

// dummy returns the formula by which a cell gives a term the number x.
func (m *fitted) dummy(t linear.Term, cell report.Formula, x float64) report.Formula {
	is := report.Do(compute.Eq, report.Do(compute.AsLabel, cell), report.Text(m.names.Label(t)))
	return coding.OnSheet(x, report.If(is, report.Int(1), report.Int(0)))
}

// column makes a number for each row, to the right of those made before.
func (s *sheet) column(heading words.Text, number func(row int) float64, define func(row int) report.Formula) *working.RowColumn {
	c := working.NewRowColumn(s.table, s.live, heading, number, define)
	s.placed++
	working.Arrange(s.placed, c)
	return c
}

// sum writes the sum over the rows of a column, or of the products of two, which is known to be about total.
func (s *sheet) sum(total float64, factors ...*working.RowColumn) report.Formula {
	series := value.Each(factors, func(c *working.RowColumn) *report.Series { return c.Series })
	if slices.Contains(series, nil) {
		return report.Fixed(total)
	}
	sum := report.Over{Stat: compute.Sum, Of: series, Result: data.Num(total)}
	if s.live {
		sum.Result = sum.On(nil)
	}
	return report.Gapless(sum)
}

// derive names a result with its formula, unless that loses so many digits that a workbook would be wrong to use it.
func derive(name report.Symbol, is report.Formula, result float64) *report.Quantity {
	const lost, unseen = 1e-7, 1e-11
	if off := math.Abs(is.Value().Number - result); !(off <= lost*math.Abs(result) || result == 0 && off <= unseen) {
		is = report.Fixed(result)
	}
	return report.Derive(name, is, result)
}

func (s *sheet) variable(symbol string, title words.Text, cells *working.RowColumn, mean float64) *variable {
	v := &variable{symbol: symbol, title: title, RowColumn: cells}
	v.sum = report.Define(report.Name("Σ"+symbol), s.sum(mean*float64(s.Rows), cells))
	v.mean = report.Define(report.Name(barred.Replace(symbol)), report.Div(v.sum, s.n))
	if s.centred {
		deviation := func(row int) float64 { return data.Net(cells.Number(row)-v.mean.Result.Number, cells.Number(row)) }
		v.deviations = s.column(words.Raw(strings.ToLower(symbol)), deviation, func(row int) report.Formula {
			return report.Sub(cells.At(row), v.mean)
		})
	}
	return v
}

var barred = strings.NewReplacer("X", "X̄", "Y", "Ȳ", "U", "Ū")

// name is how the table of sums heads the products.
func (p product) name() string {
	if p.a == p.b {
		return p.a.symbol + "²"
	}
	return p.a.symbol + p.b.symbol
}

func (s *sheet) product(a, b *variable, spread float64) product {
	p := product{a: a, b: b}
	name := report.Name("Σ" + strings.ToLower(p.name()))
	if !s.writtenOut() {
		p.spread = report.Define(name, report.Fixed(spread))
		return p
	}
	correction := report.Div(report.Mul(a.sum, b.sum), s.n)
	if a == b {
		correction = report.Div(report.Square(bracketed(a.sum)), s.n)
	}
	total := data.Net(spread+correction.Value().Number, spread)
	p.raw = report.Define(report.Name("Σ"+p.name()), s.sum(total, a.RowColumn, b.RowColumn))
	p.spread = derive(name, report.Sub(p.raw, correction), spread)
	if s.centred {
		p.spread = derive(name, s.sum(spread, a.deviations, b.deviations), spread)
	}
	return p
}

// bracketed puts the name of a sum in brackets, so that its square reads (ΣX)² and not ΣX².
func bracketed(sum *report.Quantity) report.Formula {
	named := &report.Quantity{Name: report.Symbol{Base: words.Bracketed(sum.Name.Base)}, Is: sum, Result: sum.Result}
	return report.Twin{Paper: named, Sheet: sum}
}

// key returns the heading and the cells of the column that tells the rows apart, by their places before any was left out.
func (s *sheet) key() (words.Text, func(row int) report.Cell) {
	heading, key := s.training.Table.RowKey()
	return heading, func(row int) report.Cell { return report.Worth(key(s.place(row))) }
}

// place returns where a complete row stands among all the training rows.
func (m *fitted) place(row int) int {
	if m.Kept == nil {
		return row
	}
	return m.Kept[row]
}

// A listed column is one of a table of rows, with its sum if that is not nil.
type listed struct {
	heading string
	cell    func(row int) report.Formula
	sum     report.Formula
}

// list sets some rows out, above the sums of all.
func (s *sheet) list(caption words.Text, rows []int, columns ...listed) *report.Table {
	heading, key := s.key()
	t := &report.Table{Caption: caption, Header: []words.Text{heading}}
	sums := []report.Cell{report.Words(sumHeading).Bold(true)}
	if len(rows) < s.Rows {
		sums[0].Text = sumOfAllRows
	}
	for _, c := range columns {
		t.Header, sums = append(t.Header, words.Raw(c.heading)), append(sums, report.Worth(c.sum).Bold(true))
	}
	for _, row := range rows {
		cells := []report.Cell{key(row)}
		for _, c := range columns {
			cells = append(cells, report.Cell{Text: report.None})
			if f := c.cell(row); f != nil {
				cells[len(cells)-1] = report.Worth(f)
			}
		}
		t.Add(cells...)
	}
	t.Add(sums...)
	return t
}

func (v *variable) listed() listed { return listed{v.symbol, v.At, v.sum} }

func (v *variable) listedDeviations() listed {
	return listed{strings.ToLower(v.symbol), v.deviations.At, nil}
}

func (p product) listed() listed { return listed{p.name(), times(p.a.RowColumn, p.b.RowColumn), p.raw} }

func (p product) listedDeviations() listed {
	return listed{strings.ToLower(p.name()), times(p.a.deviations, p.b.deviations), p.spread}
}

func times(a, b *working.RowColumn) func(row int) report.Formula {
	return func(row int) report.Formula {
		if a == b {
			return report.Square(a.At(row))
		}
		return report.Mul(a.At(row), b.At(row))
	}
}

var (
	completeRows = words.Say("Complete rows", "Baris lengkap")
	sumHeading   = words.Say("Sum", "Jumlah")
	sumOfAllRows = words.Say("Sum of all rows", "Jumlah seluruh baris")
)
