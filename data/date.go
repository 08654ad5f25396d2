package data

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"hitung/data/work"
)

// A DateOrder is the order in which the day, the month and the year are written.
type DateOrder uint8

// The orders. NoOrder is that of labels that are not dates, and of dates whose order is not known.
const (
	NoOrder DateOrder = iota
	YMD
	DMY
	MDY
)

// DateOrders names the orders, from [YMD] on.
var DateOrders = []string{"ymd", "dmy", "mdy"}

// OrderNamed returns the order that one of [DateOrders] names, and NoOrder for any other name.
func OrderNamed(name string) DateOrder { return DateOrder(1 + slices.Index(DateOrders, name)) }

// SecondsADay is the length of every day, as dates have no time zone.
const SecondsADay = 24 * 60 * 60

// DayZero is the day from which spreadsheets count.
var DayZero = time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)

// Date makes the cell of a moment in UTC: 2024-03-09, or 2024-03-09 14:30:00 if it has a time of day.
// A year that four digits cannot hold gives the missing value.
func Date(t time.Time) Datum {
	year, month, day := t.Date()
	if year < 1 || year > 9999 {
		return Nil()
	}
	hour, minute, second := t.Clock()
	text := []byte("0000-00-00 00:00:00")
	for i, two := range [...]int{year / 100, year % 100, int(month), day, hour, minute, second} {
		at := max(3*i-1, 0)
		text[at], text[at+1] = byte('0'+two/10), byte('0'+two%10)
	}
	if t.Unix()%SecondsADay == 0 {
		text = text[:len(time.DateOnly)]
	}
	return Datum{Kind: Label, IsDate: true, Label: string(text)}
}

// CalendarDay returns the start of a day, and whether the calendar has it.
func CalendarDay(year, month, day int) (time.Time, bool) {
	t := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	y, m, d := t.Date()
	return t, y == year && int(m) == month && d == day && 1 <= year && year <= 9999
}

// Time returns the moment of a date.
func (d Datum) Time() time.Time {
	two := func(at int) int { // the digits that [Date] wrote there
		if at+2 > len(d.Label) {
			return 0
		}
		return int(d.Label[at]-'0')*10 + int(d.Label[at+1]-'0')
	}
	if d.Label == "" {
		return time.Time{}
	}
	return time.Date(100*two(0)+two(2), time.Month(two(5)), two(8), two(11), two(14), two(17), 0, time.UTC)
}

// Serial returns a date as a spreadsheet holds it: days from [DayZero], with the time of day as their fraction.
func (d Datum) Serial() float64 { return float64(d.Time().Unix()-DayZero.Unix()) / SecondsADay }

// DaysLater returns the date that is so many days after t, to the nearest second.
func DaysLater(t time.Time, days float64) Datum {
	const pastAnyDate = 10_000 * 366
	if !(math.Abs(days) < pastAnyDate) {
		return Nil()
	}
	return Date(time.Unix(t.Unix()+int64(math.Round(days*SecondsADay)), 0).UTC())
}

// IsDate reports whether the column holds dates.
func (c *Column) IsDate() bool { return c.Dates != NoOrder }

// Type names what the column holds, as JSON and describe do.
func (c *Column) Type() string {
	if c.IsDate() {
		return "date"
	}
	return c.Kind.String()
}

// HasTimes reports whether some date of the column has a time of day.
func (c *Column) HasTimes() bool {
	return c.IsDate() && slices.ContainsFunc(c.Labels, func(label string) bool { return len(label) > len(time.DateOnly) })
}

// Serials returns the [Datum.Serial] of each cell of a date column, and NaN for a missing one.
func (c *Column) Serials() []float64 { return c.MapToNumbers(Datum.Serial) }

// MapToNumbers returns a number for each cell of a label column, and asks for that of each label once.
func (c *Column) MapToNumbers(number func(Datum) float64) []float64 {
	ofCode := work.Make[float64](len(c.Labels))
	for code := range c.Labels {
		ofCode[code] = number(c.Label(int32(code)))
	}
	return take(ofCode, c.Codes, math.NaN())
}

// MapToDates returns the dates that read gives for the labels, which were written in the given order.
func (c *Column) MapToDates(order DateOrder, read func(label string) Datum) *Column {
	dates := c.MapLabels(func(label string) string { return read(label).Label })
	dates.Dates = cmp.Or(order, YMD)
	return dates
}

// AsDates returns the column's cells as dates, read as [ParseDate] does. A cell that is none becomes missing.
func (c *Column) AsDates(order DateOrder) *Column {
	if c.IsDate() {
		return c
	}
	return c.AsLabels().MapToDates(order, func(label string) Datum { return ParseDate(label, order) })
}

// DateFor reads a text that is compared with a date column: as the column's own cells were written, or else in the only way that it can be.
func (c *Column) DateFor(text string) Datum {
	if d := ParseDate(text, c.Dates); c.Dates != YMD && !d.Missing {
		return d
	}
	return ParseDate(text, NoOrder)
}

// dateSpelling returns the label that a date column has for a text, or the text if it is no date.
func (c *Column) dateSpelling(text string) string { return cmp.Or(c.DateFor(text).Label, text) }

// AsText returns a column's dates as plain labels, and any other column as it is.
func (c *Column) AsText() *Column {
	if !c.IsDate() {
		return c
	}
	text := *c
	text.Dates = NoOrder
	return &text
}

// A DateReading says whether some labels are dates.
type DateReading struct {
	Verdict DateVerdict
	Order   DateOrder // of ClearDates, and the likeliest of FaultyDates
	Example string    // a label that shows the verdict
}

// A DateVerdict is the subject of a [DateReading].
type DateVerdict uint8

// The verdicts.
const (
	NotDates     DateVerdict = iota
	ClearDates               // all are, and can be read in one way only
	UnclearDates             // all are, in more than one way
	SwappedDates             // a spreadsheet may have swapped the day and the month of some
	FaultyDates              // most look like dates, but no order reads them all
)

// MayBeDates reports whether one of the first few labels looks like a date. If none does, the others are not read.
func MayBeDates(labels []string) bool {
	const firstFew = 8
	return slices.ContainsFunc(labels[:min(len(labels), firstFew)], LooksLikeDate)
}

// ReadDates judges whether labels are dates.
func ReadDates(labels []string) DateReading {
	if !MayBeDates(labels) {
		return DateReading{}
	}
	var e dateEvidence
	for _, label := range labels {
		e.add(label)
	}
	return e.reading(len(labels))
}

// dateEvidence is what labels tell of their order.
type dateEvidence struct {
	dates    int
	stray    string          // the first label that no order reads
	misfits  [MDY + 1]int    // how many labels each order cannot read, of those that depend on it
	misfit   [MDY + 1]string // the first of them
	twoWays  [MDY + 1]string // the first label to which the two other orders give different dates
	first    string
	zone     string
	ordered  int    // the labels that depend on the order
	lowDays  bool   // one of those reads with its day and month either way round
	highDays bool   // one of the others has a day above 12
	swapped  string // one of the others, which would be another date with its day and month swapped
}

func (e *dateEvidence) add(label string) {
	w, ok := scanDate(label)
	if !ok || w.unlikely() {
		e.stray = cmp.Or(e.stray, label)
		return
	}
	if e.dates == 0 {
		e.first, e.zone = label, w.zone
	}
	e.dates++
	if w.fraction || !strings.EqualFold(w.zone, e.zone) {
		e.stray = cmp.Or(e.stray, label)
	}
	if w.order != NoOrder {
		t, ok := w.in(w.order)
		switch {
		case !ok:
			e.stray = cmp.Or(e.stray, label)
		case t.Day() > 12:
			e.highDays = true
		case t.Day() != int(t.Month()):
			e.swapped = cmp.Or(e.swapped, label)
		}
		return
	}
	e.ordered++
	var times [MDY + 1]time.Time
	var reads [MDY + 1]bool
	for order := YMD; order <= MDY; order++ {
		times[order], reads[order] = w.in(order)
		if !reads[order] {
			e.misfits[order]++
			e.misfit[order] = cmp.Or(e.misfit[order], label)
		}
	}
	e.lowDays = e.lowDays || reads[DMY] && reads[MDY]
	for order := YMD; order <= MDY; order++ {
		if a, b := otherOrders(order); !times[a].Equal(times[b]) {
			e.twoWays[order] = cmp.Or(e.twoWays[order], label)
		}
	}
}

func otherOrders(order DateOrder) (DateOrder, DateOrder) { return order%MDY + 1, (order+1)%MDY + 1 }

func (e *dateEvidence) reading(labels int) DateReading {
	if 2*e.dates < labels {
		return DateReading{}
	}
	best := YMD
	if e.ordered > 0 {
		best = slices.MinFunc([]DateOrder{DMY, MDY, YMD}, func(a, b DateOrder) int { return e.misfits[a] - e.misfits[b] })
	}
	if faulty := cmp.Or(e.stray, e.misfit[best]); faulty != "" {
		return DateReading{FaultyDates, best, faulty}
	}
	for order := YMD; order <= MDY; order++ {
		if a, b := otherOrders(order); e.misfits[a]+e.misfits[b] == 0 && e.twoWays[order] != "" {
			return DateReading{UnclearDates, NoOrder, e.twoWays[order]}
		}
	}
	// A spreadsheet that expects the other order converts what it can, wrongly, and leaves the days above 12 as typed.
	if e.ordered > 0 && !e.lowDays && !e.highDays && e.swapped != "" {
		return DateReading{SwappedDates, best, e.swapped}
	}
	return DateReading{ClearDates, best, e.first}
}
