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
	group, first := Distinct(rows, args)
	results = work.Make[T](len(first))
	work.Pass(len(first), block, func(lo, hi int) {
		cells := make([]data.Datum, len(args))
		for g := lo; g < hi; g++ {
			for i, c := range args {
				switch cell := &cells[i]; {
				case g > lo && c.Len() == 1:
				case g > lo && c.Kind == data.Label && !cell.Missing && !c.IsMissing(first[g]): // far quicker than a whole new cell
					cell.Label = c.Labels[c.Codes[first[g]]]
				default:
					*cell = c.At(min(first[g], c.Len()-1))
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
