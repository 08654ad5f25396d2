package rules

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// maxLiveCells is the largest tabular form that a workbook holds. Past it, counts are values.
const maxLiveCells = 500_000

// A tabular is the baskets as a sheet of 0 and 1, which follows the data and from which a workbook counts.
type tabular struct {
	*baskets
	sheet *value.Table            // the numbers of the baskets
	items []func() *report.Series // beside them, each made when it is first read

	// If a basket has several rows: its number beside each, and the rows of each basket.
	numbers *report.Series
	members [][]int
}

// newTabular returns nil if the form is too large.
func newTabular(b *baskets) *tabular {
	if b.Len()*b.Items() > maxLiveCells {
		return nil
	}
	counted := value.Each(data.Sequence(b.Len()), func(basket int) float64 { return float64(basket + 1) })
	numbers := &report.Series{Column: data.Numbers("basket", counted), Heading: basketWord, Legend: true}
	t := &tabular{baskets: b, sheet: value.Assemble(tabularCaption, b.Len(), numbers)}
	for item := range int32(b.Items()) {
		t.items = append(t.items, sync.OnceValue(func() *report.Series { return t.column(item) }))
	}
	if b.basketOf != nil {
		from1 := value.Each(b.basketOf, func(basket int32) int32 { return basket + 1 })
		t.members = data.Members(from1, b.Len()+1)[1:]
		t.numbers = b.table.Beside(data.Numbers("basket number", value.Each(from1, func(n int32) float64 { return float64(n) })), nil)
		t.numbers.Heading = basketNumber
	}
	return t
}

func (t *tabular) column(item int32) *report.Series {
	ones := make([]float64, t.Len())
	for _, basket := range t.Holders(item) {
		ones[basket] = 1
	}
	tests := t.testsOf(item)
	s := t.sheet.Beside(data.Numbers(t.names[item], ones), func(basket int) report.Formula {
		// A cell that is spelled in a way that would mislead the test keeps its value.
		if f := t.formula(item, basket, tests); f != nil && f.Value().Number == ones[basket] {
			return report.Twin{Paper: report.Num(ones[basket]), Sheet: f}
		}
		return report.Fixed(ones[basket])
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

// formula is 1 if a basket has an item, and otherwise 0. It is nil if a spreadsheet has no short way to tell.
func (t *tabular) formula(item int32, basket int, tests []report.Condition) report.Formula {
	const mostTests = 100 // a spreadsheet's OR takes 255
	one, zero := report.Int(1), report.Int(0)
	switch {
	case tests == nil, len(tests) > mostTests, t.members != nil && t.lists:
		return nil
	case t.members != nil:
		counts := value.Each(tests, func(test report.Condition) report.Formula { return t.rowsMeeting(test, basket) })
		return report.If(report.Do(compute.Gt, report.Add(counts...), zero), one, zero)
	}
	met := value.Each(tests, func(test report.Condition) report.Formula {
		if t.lists && test.Series.Column.Kind == data.Label {
			return listing(test.Series.At(basket), t.names[item])
		}
		return meeting(test, basket)
	})
	if len(met) > 1 {
		met[0] = report.Do(compute.Or, slices.Clone(met)...)
	}
	return report.Do(compute.Coalesce, report.If(met[0], one, zero), zero)
}

func meeting(test report.Condition, row int) report.Formula {
	return report.Do(test.Is, test.Series.At(row), test.To)
}

// rowsMeeting counts the rows of a basket that meet a condition.
func (t *tabular) rowsMeeting(test report.Condition, basket int) report.Formula {
	count := 0.0
	for _, row := range t.members[basket] {
		if meeting(test, row).Value().Number == 1 {
			count++
		}
	}
	return report.CountOf(count, report.Condition{Series: t.numbers, Is: compute.Eq, To: t.sheet.Series[0].At(basket)}, test)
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
