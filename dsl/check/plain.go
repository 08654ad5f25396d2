package check

import (
	"slices"

	"hitung/data"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// Plain returns any table as answers for mine. Its lines go by the columns
// named in by; without any, by leading columns that clearly name the rows of
// both tables, and failing that by position.
func Plain(t *value.Table, mine *data.Table, by []string) Answers {
	headings := make([]Heading, len(t.Series))
	anyWorked := slices.ContainsFunc(t.Series, func(s *report.Series) bool { return s.Define != nil })
	for i, s := range t.Series {
		headings[i] = Heading{Names: []words.Text{words.Raw(s.Column.Name), s.Title()}, Percent: s.Percent}
		headings[i].Asked = s.Define != nil || !anyWorked // data need not be copied out beside what is worked from it
		if s.Column.Kind == data.Logical {
			headings[i].Names = append(headings[i].Names, words.Verdict)
		}
	}
	a := Answers{Complete: true}
	found := locate(headings, mine)
	if by == nil {
		by = naturalKey(t, found)
		a.Numbered, a.Parts = len(by) == 1, max(len(by)-1, 0)
	}
	var keys, values []*report.Series
	for i, s := range t.Series {
		if slices.Contains(by, s.Column.Name) {
			a.Keys, keys = append(a.Keys, headings[i]), append(keys, s)
		} else if found[i] != nil {
			a.Columns, values = append(a.Columns, headings[i]), append(values, s)
		} else {
			a.Others = append(a.Others, headings[i])
		}
	}
	if values == nil {
		return a
	}
	a.Lines = make([]Line, t.Rows)
	for row := range a.Lines {
		line := &a.Lines[row]
		for _, s := range keys {
			line.Key = append(line.Key, []words.Text{words.Raw(s.Column.At(row).String())})
		}
		line.Cells = report.Across(values, row)
	}
	return a
}

// naturalKey returns the fewest leading columns that both tables have, such that
// no two rows of either share a key and each of the student's keys is one of t's,
// or most are and do not stand in the same rows.
// Numbers count only where they number the rows, as any other could be a mistake.
func naturalKey(t *value.Table, found []*data.Column) []string {
	var names []string
	var stacked []*data.Column
	for i, theirs := range found {
		own := t.Columns[i]
		if theirs == nil {
			continue
		}
		if own.Kind != data.Label && !counting(own) || !slices.ContainsFunc(found[i+1:], func(c *data.Column) bool { return c != nil }) {
			return nil
		}
		own = own.AsLabels()
		names = append(names, own.Name)
		both := slices.Concat(own.Codes, value.Conform(theirs, own).Codes)
		stacked = append(stacked, &data.Column{Kind: data.Label, Labels: own.Labels, Codes: both})
		group, _ := data.Groups(t.Rows+theirs.Len(), stacked...)
		if t.Rows == 0 {
			return nil
		}
		known, strange, moved := slices.Max(group[:t.Rows])+1, 0, false
		for row, g := range group[t.Rows:] {
			if g >= known {
				strange++
			} else if int(g) != row {
				moved = true
			}
		}
		if strange > 0 && (!moved || 2*strange >= theirs.Len()) {
			return nil
		}
		if int(known) == t.Rows && len(slices.Compact(slices.Sorted(slices.Values(group[t.Rows:])))) == theirs.Len() {
			return names
		}
	}
	return nil
}

// counting reports whether c starts at 1 and then stays, goes up by one or starts again.
func counting(c *data.Column) bool {
	last := 0.0
	for _, x := range c.Numbers {
		if x != 1 && x != last+1 && (x != last || last == 0) {
			return false
		}
		last = x
	}
	return true
}
