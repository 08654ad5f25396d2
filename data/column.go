package data

import (
	"math"
	"slices"

	"hitung/data/work"
)

// NoLabel is the code of a missing label.
const NoLabel int32 = -1

// A Column is a named list of cells of one kind.
type Column struct {
	Name string
	Kind Kind

	// Numbers holds the cells of a Number column, or 1 and 0 for a Logical
	// one. NaN is a missing value; infinities do not occur.
	Numbers []float64

	// Codes holds the cells of a Label column as positions in Labels.
	Codes  []int32
	Labels []string

	// Declared marks labels that an ARFF header lists. Their order stands,
	// unused ones stay, and case tells them apart.
	Declared bool

	// Dates, unless it is NoOrder, says that the labels are dates, each as [Date] writes it, and in which
	// order their source wrote them. Whatever groups or counts labels thus takes dates too.
	Dates DateOrder
	// Verbatim marks labels that the user asked for, so that none is taken for a date unasked.
	Verbatim bool

	About About
}

// Numbers makes a number column.
func Numbers(name string, cells []float64) *Column {
	return &Column{Name: name, Numbers: cells}
}

// Labels makes a label column. The empty string is a missing value.
func Labels(name string, cells []string) *Column {
	return LabelsOver(name, append(work.Make[string](len(cells))[:0], cells...))
}

// LabelsOver is [Labels] for cells that it may overwrite.
func LabelsOver(name string, cells []string) *Column {
	if len(cells) == 1 && cells[0] != "" { // the working of a formula makes many such
		return &Column{Name: name, Kind: Label, Codes: []int32{0}, Labels: cells}
	}
	codes, labels := Encode(cells, false)
	return &Column{Name: name, Kind: Label, Codes: codes, Labels: labels}
}

// Collect makes a column of cells. Cells of mixed kinds all become labels.
func Collect(name string, cells ...Datum) *Column {
	kind, seen, dates := Number, false, true
	for _, d := range cells {
		dates = dates && (d.IsDate || d.Missing)
		switch {
		case d.Missing:
		case !seen:
			kind, seen = d.Kind, true
		case d.Kind != kind:
			kind = Label
		}
	}
	if kind == Label {
		labels := work.Make[string](len(cells))
		for i, d := range cells {
			labels[i] = d.String()
		}
		c := Labels(name, labels)
		if dates {
			c.Dates = YMD
		}
		return c
	}
	c := &Column{Name: name, Kind: kind, Numbers: work.Make[float64](len(cells))}
	for i, d := range cells {
		c.Numbers[i] = d.Number
		if d.Missing {
			c.Numbers[i] = math.NaN()
		}
	}
	return c
}

// Len returns the number of cells.
func (c *Column) Len() int { return len(c.Numbers) + len(c.Codes) }

// IsMissing reports whether the cell at row has no value.
func (c *Column) IsMissing(row int) bool {
	if c.Kind == Label {
		return c.Codes[row] == NoLabel
	}
	return math.IsNaN(c.Numbers[row])
}

// HasMissing reports whether some cell has no value.
func (c *Column) HasMissing() bool {
	return slices.Contains(c.Codes, NoLabel) || slices.ContainsFunc(c.Numbers, math.IsNaN)
}

// Blank reports whether no cell has a value. Such a column suits any kind.
func (c *Column) Blank() bool {
	for row := range c.Len() {
		if !c.IsMissing(row) {
			return false
		}
	}
	return true
}

// At returns the cell at row, counted from 0.
func (c *Column) At(row int) Datum {
	switch {
	case c.IsMissing(row):
		return Datum{Kind: c.Kind, Missing: true, IsDate: c.IsDate(), Number: math.NaN()}
	case c.Kind == Label:
		return c.Label(c.Codes[row])
	}
	return Datum{Kind: c.Kind, Number: c.Numbers[row]}
}

// Label returns the cell that has a code.
func (c *Column) Label(code int32) Datum {
	return Datum{Kind: Label, IsDate: c.IsDate(), Label: c.Labels[code]}
}

// Named returns the same cells under another name.
func (c *Column) Named(name string) *Column {
	named := *c
	named.Name = name
	return &named
}

// Find returns the code of a label, or NoLabel if the column lacks it.
func (c *Column) Find(label string) int32 {
	if c.IsDate() {
		label = c.dateSpelling(label)
	}
	i := slices.Index(c.Labels, label)
	if i < 0 && !c.Declared {
		folded := Fold(label)
		i = slices.IndexFunc(c.Labels, func(s string) bool { return Fold(s) == folded })
	}
	return int32(i)
}

// CodesIn returns, for each of c's labels, its code in other, or NoLabel.
// Case matters only if other's labels are declared and so are c's. Beside dates, a label is the date that it spells.
func (c *Column) CodesIn(other *Column) []int32 {
	if slices.Equal(c.Labels, other.Labels) {
		codes := make([]int32, len(c.Labels))
		for i := range codes {
			codes[i] = int32(i)
		}
		return codes
	}
	codes := slices.Repeat([]int32{NoLabel}, len(c.Labels))
	unmatched := Sequence(len(codes))
	match := func(matchCase bool, own, others []string) {
		// The labels sought are indexed, and not other's: they are often very few.
		sought, places := Dictionary{MatchCase: matchCase}, work.Make[int32](len(own))
		sought.Reserve(len(own))
		sought.Encode(places, own)
		found := slices.Repeat([]int32{NoLabel}, 1+len(sought.Labels)) // by place plus one
		theirs := work.Make[int32](len(others))
		sought.findAll(theirs, others)
		for code, place := range slices.Backward(theirs) {
			found[place+1] = int32(code)
		}
		found[0] = NoLabel
		for i, place := range places {
			codes[unmatched[i]] = found[place+1]
		}
		unmatched = slices.DeleteFunc(unmatched, func(i int) bool { return codes[i] != NoLabel })
	}
	match(true, c.Labels, other.Labels)
	if (!c.Declared || !other.Declared) && len(unmatched) > 0 {
		match(false, At(c.Labels, unmatched), other.Labels)
	}
	if c.IsDate() != other.IsDate() && len(unmatched) > 0 {
		dates := &Column{Dates: max(c.Dates, other.Dates)}
		match(true, dates.dateSpellings(At(c.Labels, unmatched)), dates.dateSpellings(slices.Clone(other.Labels)))
	}
	return codes
}

// dateSpellings rewrites each label as the column would spell it.
func (c *Column) dateSpellings(labels []string) []string {
	for i, label := range labels {
		labels[i] = c.dateSpelling(label)
	}
	return labels
}

// Take returns the cells at the given rows; a negative row gives a missing
// value. The list of labels is kept whole: see [Column.Tidy].
func (c *Column) Take(rows []int) *Column { return takeCells(c, rows) }

// ForRows returns the cell of each row's group, from a column that has one for each group.
func (c *Column) ForRows(group []int32) *Column { return takeCells(c, group) }

func takeCells[Row int | int32](c *Column, rows []Row) *Column {
	taken := *c
	if c.Kind == Label {
		taken.Codes = take(c.Codes, rows, NoLabel)
	} else {
		taken.Numbers = take(c.Numbers, rows, math.NaN())
	}
	return &taken
}

// cellsPerTask is how many cells are worth copying on another core.
const cellsPerTask = 1 << 16

func take[T int32 | float64, Row int | int32](cells []T, rows []Row, missing T) []T {
	taken := work.Make[T](len(rows))
	if len(rows) <= cellsPerTask {
		takeInto(taken, cells, rows, missing)
		return taken
	}
	work.Pass(len(rows), cellsPerTask, func(lo, hi int) { takeInto(taken[lo:hi], cells, rows[lo:hi], missing) })
	return taken
}

func takeInto[T int32 | float64, Row int | int32](taken, cells []T, rows []Row, missing T) {
	for i, row := range rows {
		if row < 0 {
			taken[i] = missing
		} else {
			taken[i] = cells[row]
		}
	}
}

// Tidy returns the column with only the labels that it uses, in order of
// first appearance. Listed labels are left as they are.
func (c *Column) Tidy() *Column {
	if c.Kind != Label || c.ListsLabels() || c.isTidy() {
		return c
	}
	if 8*len(c.Codes) < len(c.Labels) {
		return c.tidyFew()
	}
	renumber := slices.Repeat([]int32{NoLabel}, len(c.Labels))
	labels := work.Make[string](min(len(c.Labels), len(c.Codes)))[:0]
	for _, code := range c.Codes {
		if code != NoLabel && renumber[code] == NoLabel {
			renumber[code] = int32(len(labels))
			labels = append(labels, c.Labels[code])
			if len(labels) == len(c.Labels) {
				break
			}
		}
	}
	tidy := *c
	tidy.Codes, tidy.Labels = c.Renumber(renumber, labels).Codes, labels
	return &tidy
}

// tidyFew is [Column.Tidy] for a few cells with a long list of labels, which it does not go through.
func (c *Column) tidyFew() *Column {
	tidy := *c
	tidy.Codes, tidy.Labels = slices.Clone(c.Codes), []string{}
	var seen numbering
	for row, code := range c.Codes {
		if code == NoLabel {
			continue
		}
		tidy.Codes[row] = seen.of(uint64(code))
		if int(seen.count) > len(tidy.Labels) {
			tidy.Labels = append(tidy.Labels, c.Labels[code])
		}
	}
	return &tidy
}

// isTidy reports whether every label is used, and first appears after those that are listed before it.
func (c *Column) isTidy() bool {
	next := int32(0)
	for _, code := range c.Codes {
		if code > next || int(next) == len(c.Labels) {
			break
		}
		if code == next {
			next++
		}
	}
	return int(next) == len(c.Labels)
}

// Renumber returns a label column in which code i has become codes[i].
func (c *Column) Renumber(codes []int32, labels []string) *Column {
	return &Column{Name: c.Name, Kind: Label, Codes: take(codes, c.Codes, NoLabel), Labels: labels}
}

// MapLabels rewrites each label once. Labels that become equal are merged.
func (c *Column) MapLabels(rewrite func(string) string) *Column {
	rewritten := work.Make[string](len(c.Labels))
	for i, label := range c.Labels {
		rewritten[i] = rewrite(label)
	}
	return Labels(c.Name, rewritten).ForRows(c.Codes)
}

// AsLabels returns the column with its numbers or logical values as labels.
func (c *Column) AsLabels() *Column {
	if c.Kind == Label {
		return c
	}
	codes, count := c.codes()
	labels := make([]string, 0, count)
	for row, code := range codes {
		if int(code) == len(labels) {
			labels = append(labels, c.At(row).String())
		}
	}
	return &Column{Name: c.Name, Kind: Label, Codes: codes, Labels: labels, About: c.About}
}

// codes returns the codes that the cells have as labels, and how many labels
// there are, without writing any number out.
func (c *Column) codes() (codes []int32, count int) {
	if c.Kind == Label {
		return c.Codes, len(c.Labels)
	}
	var seen numbering
	codes = work.Make[int32](len(c.Numbers))
	for row, x := range c.Numbers {
		codes[row] = NoLabel
		if !math.IsNaN(x) {
			codes[row] = seen.of(keyOf(x))
		}
	}
	return codes, int(seen.count)
}
