package files

import (
	"math"
	"slices"

	"hitung/data"
	"hitung/data/work"
)

// A wording is a column of labels. It may be numbers but for a few words, such as Jumlah under No.
type wording struct {
	*data.Column
	numbers []float64 // nil unless it is mostly numbers
	totals  []bool    // by code: the label names a sum or a mean; nil if none does
}

// word returns the label in a row, unless that is a number or stands for none.
func (w *wording) word(row int) string {
	code := w.Codes[row]
	if code == data.NoLabel || w.numbers != nil && (!math.IsNaN(w.numbers[row]) || isAbsent(w.Labels[code])) {
		return ""
	}
	return w.Labels[code]
}

func newWording(c *data.Column) *wording {
	w := &wording{Column: c, numbers: labelsAsNumbers(c)}
	totals := make([]bool, len(c.Labels))
	work.Pass(len(totals), labelsAtOnce, func(lo, hi int) {
		for code := lo; code < hi; code++ {
			totals[code] = totalRole(c.Labels[code]) != noRole
		}
	})
	if slices.Contains(totals, true) {
		w.totals = totals
	}
	return w
}

// labelsAsNumbers returns the cells as numbers if at least half of the first labels are numbers.
func labelsAsNumbers(c *data.Column) []float64 {
	first := c.Labels[:min(len(c.Labels), mostTotals)]
	if !slices.ContainsFunc(first, isNumber) {
		return nil
	}
	words := count(first, func(label string) bool { return !isNumber(label) && !isSummary(label) && !isAbsent(label) })
	if words > count(first, isNumber) {
		return nil
	}
	var e evidence
	for _, label := range c.Labels {
		_, found, _ := parseNumber(label, 0)
		e.add(clue{signs: found})
	}
	thousands, _, _ := e.thousands(c.Name, 0, 0, 0) // where it cannot tell, the cells and their sum are misread alike
	return c.MapToNumbers(func(d data.Datum) float64 {
		x, found, _ := parseNumber(d.Label, thousands)
		if found == 0 || found.any(code) {
			return math.NaN()
		}
		return x
	})
}
