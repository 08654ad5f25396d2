package rules

import (
	"strconv"
	"strings"
	"sync"

	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// The largest tabular form that a workbook holds, as baskets × items and as rows of data × items. Past it, counts are values.
const (
	maxLiveCells   = 200_000
	maxTestedCells = 10 * maxLiveCells
)

// A tabular is the baskets as a sheet of 0 and 1, which follows the data and from which a workbook counts.
type tabular struct {
	*baskets
	sheet *value.Table            // the numbers of the baskets
	items []func() *report.Series // beside them, each made when it is first read

	numbers *report.Series // if a basket has several rows, its number beside each
}

// newTabular returns nil if the form is too large.
func newTabular(b *baskets) *tabular {
	if b.Len()*b.Items() > maxLiveCells || b.table.Rows*b.Items() > maxTestedCells {
		return nil
	}
	counted := value.Each(data.Sequence(b.Len()), func(basket int) float64 { return float64(basket + 1) })
	numbers := &report.Series{Column: data.Numbers("basket", counted), Heading: basketWord, Legend: true}
	t := &tabular{baskets: b, sheet: value.Assemble(tabularCaption, b.Len(), numbers)}
	for item := range int32(b.Items()) {
		t.items = append(t.items, sync.OnceValue(func() *report.Series { return t.column(item) }))
	}
	if b.basketOf != nil {
		from1 := value.Each(b.basketOf, func(basket int32) float64 { return float64(basket + 1) })
		t.numbers = b.table.Beside(data.Numbers("basket number", from1), nil)
		t.numbers.Heading = basketNumber
	}
	return t
}

func (t *tabular) column(item int32) *report.Series {
	ones := make([]float64, t.Len())
	for _, basket := range t.Holders(item) {
		ones[basket] = 1
	}
	formula, gives := t.testing(item)
	s := t.sheet.Beside(data.Numbers(t.names[item], ones), func(basket int) report.Formula {
		// A cell that is spelled in a way that would mislead the test keeps its value.
		if formula == nil || gives[basket] != ones[basket] {
			return report.Fixed(ones[basket])
		}
		return report.Twin{Paper: report.Num(ones[basket]), Sheet: formula(basket)}
	})
	s.Rank += int(item)
	return s
}

// testsOf returns the conditions, of which a row that has an item meets one.
func (t *tabular) testsOf(item int32) (tests []report.Condition) {
	if t.layout != named {
		return t.tests[item]
	}
	for _, c := range t.columns {
		if s := t.table.Of(c.Name); c.Kind == data.Label {
			tests = append(tests, s.Is(data.Text(t.names[item])))
		} else if code, err := strconv.ParseFloat(t.names[item], 64); err == nil {
			tests = append(tests, s.Is(data.Num(code)))
		}
	}
	return tests
}

// testing returns the formula that is 1 if a basket has an item and otherwise 0, and what it gives
// for each basket. They are nil if a spreadsheet has no short way to tell.
func (t *tabular) testing(item int32) (formula func(basket int) report.Formula, gives []float64) {
	const mostTests = 100 // a spreadsheet's OR takes 255
	tests := t.testsOf(item)
	switch {
	case tests == nil, len(tests) > mostTests, t.numbers != nil && t.lists:
		return nil, nil
	case t.numbers != nil:
		return t.counting(tests)
	}
	formula = func(row int) report.Formula {
		met := value.Each(tests, func(test report.Condition) report.Formula {
			if t.lists && test.Series.Column.Kind == data.Label {
				return listing(test.Series.At(row), t.names[item])
			}
			return meeting(test, row)
		})
		if len(met) > 1 {
			met = []report.Formula{report.Do(compute.Or, met...)}
		}
		return report.Do(compute.Coalesce, oneIf(met[0]), report.Int(0))
	}
	return formula, filledDown(formula(0)).Numbers
}

// counting is [tabular.testing] for baskets of several rows.
func (t *tabular) counting(tests []report.Condition) (formula func(basket int) report.Formula, gives []float64) {
	gives = make([]float64, t.Len())
	counts := value.Each(tests, func(test report.Condition) []float64 {
		count := make([]float64, t.Len())
		for row, met := range filledDown(meeting(test, 0)).Numbers {
			if met == 1 {
				count[t.basketOf[row]]++
				gives[t.basketOf[row]] = 1
			}
		}
		return count
	})
	return func(basket int) report.Formula {
		inBasket := report.Condition{Series: t.numbers, Is: compute.Eq, To: t.sheet.Series[0].At(basket)}
		terms := make([]report.Formula, len(tests))
		for i, test := range tests {
			terms[i] = report.CountOf(counts[i][basket], inBasket, test)
		}
		return oneIf(report.Do(compute.Gt, report.Add(terms...), report.Int(0)))
	}, gives
}

func oneIf(test report.Formula) report.Formula { return report.If(test, report.Int(1), report.Int(0)) }

func meeting(test report.Condition, row int) report.Formula {
	return report.Do(test.Is, test.Series.At(row), test.To)
}

// filledDown works out, for every row at once, a formula on the cells of one row.
func filledDown(f report.Formula) *data.Column {
	switch f := f.(type) {
	case report.Ref:
		return f.Series.Column
	case report.Operation:
		return compute.Apply(f.Op, value.Each(f.Args, filledDown)...)
	}
	return data.Collect("", f.Value())
}

// listing tests whether a cell lists an item, whatever its spaces.
func listing(cell report.Formula, name string) report.Formula {
	comma := report.Text(",")
	tight := report.Do(compute.Replace, report.Do(compute.Replace, cell, report.Text(";"), comma), report.Text(" "), report.Text(""))
	sought := report.Text("," + strings.ReplaceAll(name, " ", "") + ",")
	return report.Do(compute.Contains, report.Do(compute.Concat, report.Text("!!!"), comma, tight, comma), sought)
}

// count is the number of baskets, which is known, that have every item of a set.
func (t *tabular) count(set []int32, count int) report.Formula {
	if t == nil {
		return report.Fixed(float64(count))
	}
	if set == nil {
		return report.StatOf(compute.Count, t.sheet.Series[0], float64(count))
	}
	return report.CountOf(float64(count), value.Each(set, func(item int32) report.Condition { return t.items[item]().Is(data.Num(1)) })...)
}

var (
	basketWord     = words.Say("Basket", "Transaksi")
	basketNumber   = words.Say("Basket number", "Transaksi ke")
	tabularCaption = words.Say("Tabular form", "Format tabular")
)
