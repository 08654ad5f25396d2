package data

import (
	"slices"

	"hitung/data/work"
)

// Mixed reports whether the columns that have values are not all of one kind, with dates as a kind of their own.
func Mixed(columns ...*Column) bool {
	filled := slices.DeleteFunc(slices.Clone(columns), (*Column).Blank)
	return slices.ContainsFunc(filled, func(c *Column) bool { return c.Kind != filled[0].Kind || c.IsDate() != filled[0].IsDate() })
}

// Stack returns the cells of the columns, one column after another. The result is named and declared as the
// first that has a value, as far as that is true of them all. Cells of [Mixed] kinds all become plain labels.
func Stack(columns ...*Column) *Column {
	out := columns[max(0, slices.IndexFunc(columns, func(c *Column) bool { return !c.Blank() }))].Take(nil)
	if Mixed(columns...) {
		out = &Column{Name: out.Name, Kind: Label, About: About{Title: out.About.Title}}
	}
	if out.Ordered() {
		out.Labels = out.About.Order
	}
	out.Labels = slices.Clip(out.Labels)
	rows := 0
	for _, c := range columns {
		rows += c.Len()
	}
	if out.Kind == Label {
		out.Codes = work.Make[int32](rows)[:0]
	} else {
		out.Numbers = work.Make[float64](rows)[:0]
	}
	for _, c := range columns {
		if c.Blank() {
			c = out.Take(slices.Repeat([]int{-1}, c.Len()))
		}
		if c.About.Unit != "" && c.About.Unit != out.About.Unit {
			out.About.Unit = ""
		}
		if out.Kind == Label {
			out.appendLabels(c.AsLabels().Tidy())
		} else {
			out.Numbers = append(out.Numbers, c.Numbers...)
		}
	}
	return out
}

// appendLabels adds the cells of more to a column that is still being made. A category with a new label loses its order.
func (c *Column) appendLabels(more *Column) {
	codes := more.CodesIn(c)
	for i, code := range codes {
		if code == NoLabel {
			codes[i], c.Labels, c.About.Order = int32(len(c.Labels)), append(c.Labels, more.Labels[i]), nil
		}
	}
	c.Codes = append(c.Codes, more.Renumber(codes, c.Labels).Codes...)
}
