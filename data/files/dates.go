package files

import (
	"slices"
	"strings"
	"sync/atomic"

	"hitung/data"
	"hitung/data/work"
)

// dateMark opens the text that a sheet's reader makes of a true date. The order of its format follows as
// one byte, then the date, the mark again and what the cell shows. No valid UTF-8 holds this byte.
const dateMark = "\xfe"

func markedDate(order data.DateOrder, date data.Datum, shown string) string {
	return dateMark + string(rune(order)) + date.Label + dateMark + shown
}

// A shownDates tells, for one column of a sheet, which date each text of a true date stands for.
type shownDates struct {
	order data.DateOrder
	texts data.Dictionary
	dates []string // of each text; empty if two formats show different dates alike
}

// keepDate notes the date of a text from [markedDate], and returns what the cell shows.
func (b *sheetBuilder) keepDate(column int, text string) string {
	date, shown, ok := strings.Cut(text[min(2, len(text)):], dateMark)
	if !ok || text[1] > byte(data.MDY) {
		return text
	}
	if b.dates == nil {
		b.dates = map[int]*shownDates{}
	}
	if b.dates[column] == nil {
		b.dates[column] = &shownDates{order: data.DateOrder(text[1]), texts: data.Dictionary{MatchCase: true}}
	}
	known := b.dates[column]
	switch code := known.texts.Code(tidy(shown)); {
	case int(code) == len(known.dates):
		work.Claim(rowBytes)
		known.dates = append(known.dates, date)
	case code != data.NoLabel && known.dates[code] != date:
		known.dates[code] = ""
	}
	return shown
}

// of returns the date that a label stands for, or nothing.
func (s *shownDates) of(label string) string {
	code := s.texts.Find(label)
	if code == data.NoLabel {
		return ""
	}
	return s.dates[code]
}

// at returns it as a cell.
func (s *shownDates) at(label string) data.Datum { return data.ParseDate(s.of(label), data.YMD) }

func (s *shownDates) hasAll(labels []string) bool {
	return s != nil && len(labels) > 0 && !slices.ContainsFunc(labels, func(label string) bool { return s.of(label) == "" })
}

// readDates makes dates of each column of labels that can be read as such in one way only.
func (b *body) readDates() {
	for k, f := range b.fields {
		switch {
		case !f.text:
		case f.forced || b.options.NoDates:
			f.column.Verbatim = true
		case !f.hasGuards:
			b.table.Columns[k] = b.datesOf(f)
		}
	}
}

// datesOf returns the dates of a field, or its labels if they are none.
func (b *body) datesOf(f *field) *data.Column {
	c, stored := f.column, b.grid.dates[f.at]
	isGap := func(label string) bool { return b.options.Missing == nil && isAbsent(label) }
	if stored == nil && !data.MayBeDates(c.Labels) {
		return c
	}
	labels := c.Labels
	gap := slices.IndexFunc(labels, isGap)
	if gap >= 0 {
		labels = slices.DeleteFunc(slices.Clone(labels), isGap)
	}
	reading := data.DateReading{Verdict: data.ClearDates, Order: data.YMD}
	if !stored.hasAll(labels) {
		stored = nil
	}
	iso := stored == nil && areISO(labels)
	if stored == nil && !iso {
		reading = data.ReadDates(labels)
	}
	if reading.Verdict != data.ClearDates {
		if change, ok := keptDates[reading.Verdict]; ok {
			b.notes = append(b.notes, Note{Change: change, Column: f.name, Text: reading.Example})
		}
		return c
	}
	if gap >= 0 {
		b.notes = append(b.notes, Note{Change: ReadMissing, Column: f.name, Text: c.Labels[gap]})
	}
	if stored != nil {
		return c.MapToDates(stored.order, stored.at)
	}
	if iso && gap < 0 && !slices.ContainsFunc(labels, func(label string) bool { return len(label) != len(labels[0]) }) {
		return withoutMidnights(c)
	}
	if i := slices.IndexFunc(labels, func(label string) bool { return !data.OpensAsISO(label) }); i >= 0 {
		b.notes = append(b.notes, Note{Change: ReadDates, Column: f.name, Text: labels[i]})
	}
	return c.AsDates(reading.Order)
}

func areISO(labels []string) bool {
	var other atomic.Bool
	work.Pass(len(labels), labelsAtOnce, func(lo, hi int) {
		if slices.ContainsFunc(labels[lo:hi], func(label string) bool { return data.ISODate(label).Missing }) {
			other.Store(true)
		}
	})
	return len(labels) > 0 && !other.Load()
}

// withoutMidnights makes dates of labels in the one form of [data.ISODate]. No two become the same, so they keep their codes.
func withoutMidnights(c *data.Column) *data.Column {
	for code, label := range c.Labels {
		c.Labels[code] = strings.TrimSuffix(label, " 00:00:00")
	}
	c.Dates = data.YMD
	return c
}

var keptDates = map[data.DateVerdict]Change{
	data.UnclearDates: KeptUnclearDates, data.SwappedDates: KeptSwappedDates, data.FaultyDates: KeptFaultyDates,
}

// wouldBeDates reports whether a column of these labels would be read as dates.
func wouldBeDates(labels []string) bool {
	return data.ReadDates(slices.DeleteFunc(slices.Clone(labels), isAbsent)).Verdict == data.ClearDates
}

// orderOfFields returns the order in which a format's letters y, m and d first stand, if it has all three.
func orderOfFields(letters string) data.DateOrder {
	year, month, day := strings.IndexByte(letters, 'y'), strings.IndexByte(letters, 'm'), strings.IndexByte(letters, 'd')
	switch {
	case min(year, month, day) < 0:
		return data.NoOrder
	case year < month && month < day:
		return data.YMD
	case day < month && month < year:
		return data.DMY
	case month < day && day < year:
		return data.MDY
	}
	return data.NoOrder
}

// arffDates returns the dates of an attribute that has a format of Java's, or its labels if the format is not that of whole dates.
func arffDates(c *data.Column, format string) *data.Column {
	order := orderOfFields(strings.NewReplacer("m", "", "M", "m").Replace(format)) // Java's m is for minutes
	unread := func(label string) bool { return data.ParseDate(label, order).Missing }
	if order == data.NoOrder || slices.ContainsFunc(c.Labels, unread) {
		return c
	}
	return c.AsDates(order)
}
