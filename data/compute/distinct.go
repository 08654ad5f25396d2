package compute

import (
	"math"
	"slices"

	"hitung/data"
	"hitung/data/work"
)

func anyMissing(cells []data.Datum) bool {
	for i := range cells {
		if cells[i].Missing {
			return true
		}
	}
	return false
}

// Distinct numbers the combinations of cells that operands have, and returns that of each row and the first row of each.
func Distinct(rows int, args []*data.Column) (group []int32, first []int) {
	varying := slices.DeleteFunc(slices.Clone(args), func(c *data.Column) bool { return c.Len() != rows })
	group, count := data.Groups(rows, varying...)
	first = work.Make[int](count)[:0]
	for row := 0; row < rows && len(first) < count; row++ {
		if int(group[row]) == len(first) {
			first = append(first, row)
		}
	}
	return group, first
}

// eachDistinct calls f, on several cores, once for each combination of cells in which none is missing.
// It returns the results, with missing for the other combinations, and which is each row's.
func eachDistinct[T string | float64](rows int, args []*data.Column, missing T, f func(cells []data.Datum) T) (results []T, group []int32) {
	var first []int
	var labels []string
	if isOneLabelled(args) {
		c := args[0].Tidy()
		labels, group = c.Labels, c.Codes
	} else {
		group, first = Distinct(rows, args)
	}
	results = work.Make[T](max(len(first), len(labels)))
	if len(results) == 0 {
		return results, group
	}
	work.Pass(len(results), block, func(lo, hi int) {
		cells := make([]data.Datum, len(args))
		for i, c := range args {
			cells[i] = c.At(0)
		}
		for g := lo; g < hi; g++ {
			if labels != nil {
				cells[0].Label = labels[g]
			}
			for i := 0; first != nil && i < len(args); i++ {
				if args[i].Len() > 1 {
					cells[i] = args[i].At(first[g])
				}
			}
			results[g] = missing
			if !anyMissing(cells) {
				results[g] = f(cells)
			}
		}
	})
	return results, group
}

// isOneLabelled reports whether only the first operand varies, and its labels are its distinct cells.
func isOneLabelled(args []*data.Column) bool {
	c := args[0]
	return c.Kind == data.Label && c.Len() > 1 && !c.ListsLabels() && !c.HasMissing() &&
		!slices.ContainsFunc(args[1:], func(c *data.Column) bool { return c.Len() > 1 })
}

// labelsOf makes a column of the labels that f gives for the cells of each row. Where one is missing, so is the label.
func labelsOf(rows int, args []*data.Column, f func(cells []data.Datum) string) *data.Column {
	texts, group := eachDistinct(rows, args, "", f)
	return data.LabelsOver("", texts).ForRows(group)
}

// numbersOf is [labelsOf] for numbers.
func numbersOf(rows int, args []*data.Column, f func(cells []data.Datum) data.Datum) *data.Column {
	numbers, group := eachDistinct(rows, args, math.NaN(), func(cells []data.Datum) float64 { return f(cells).Number })
	return data.Numbers("", numbers).ForRows(group)
}
