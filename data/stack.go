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
	stacked := labelStack{Column: out, variants: map[string]int32{}}
	for _, c := range columns {
		if c.Blank() {
			c = out.Take(work.Filled(c.Len(), -1))
		}
		if c.About.Unit != "" && c.About.Unit != out.About.Unit {
			out.About.Unit = ""
		}
		if out.Kind == Label {
			stacked.add(c.AsLabels().Tidy())
		} else {
			out.Numbers = append(out.Numbers, c.Numbers...)
		}
	}
	return out
}

// A labelStack is a label column that is still being made. It keeps an index, so that many pieces cost no more than their cells.
type labelStack struct {
	*Column
	indexed  int              // how many of the labels the index has
	folded   Dictionary       // of the labels, without regard to case
	first    []int32          // for each of those, the first label that is it
	variants map[string]int32 // the other labels
}

// add appends the cells of more. A category with a new label loses its order.
func (s *labelStack) add(more *Column) {
	codes := s.codesOf(more)
	for i, code := range codes {
		if code == NoLabel {
			codes[i], s.Labels, s.About.Order = int32(len(s.Labels)), append(s.Labels, more.Labels[i]), nil
		}
	}
	s.Codes = append(s.Codes, take(codes, more.Codes, NoLabel)...)
}

// codesOf is more.CodesIn(s.Column).
func (s *labelStack) codesOf(more *Column) []int32 {
	if more.IsDate() != s.IsDate() || slices.Equal(more.Labels, s.Labels) {
		return more.CodesIn(s.Column)
	}
	s.index()
	codes := make([]int32, len(more.Labels))
	for i, label := range more.Labels {
		codes[i] = NoLabel
		place := s.folded.Find(label)
		if variant, ok := s.variants[label]; ok {
			codes[i] = variant
		} else if place != NoLabel && (!s.Declared || !more.Declared || s.Labels[s.first[place]] == label) {
			codes[i] = s.first[place]
		}
	}
	return codes
}

// index enters the labels that have been added since it was last called.
func (s *labelStack) index() {
	places := make([]int32, len(s.Labels)-s.indexed)
	s.folded.Reserve(len(places))
	s.folded.Encode(places, s.Labels[s.indexed:])
	for _, place := range places {
		if int(place) == len(s.first) {
			s.first = append(s.first, int32(s.indexed))
		} else {
			s.variants[s.Labels[s.indexed]] = int32(s.indexed)
		}
		s.indexed++
	}
}
