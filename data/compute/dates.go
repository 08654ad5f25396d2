package compute

import (
	"math"
	"slices"
	"strings"
	"time"

	"hitung/data"
)

// OnDates reports whether op is one of the operations of the calendar.
func (op Op) OnDates() bool { return AsDate <= op && op <= MonthsBetween }

// GivesDate reports whether op gives a date whatever its operands are.
func (op Op) GivesDate() bool { return AsDate <= op && op <= Latest }

func calendar(op Op, rows int, args []*data.Column) *data.Column {
	switch op {
	case AsDate:
		return Spread(args[0].AsDates(data.OrderNamed(args[len(args)-1].At(0).Label)), rows)
	case Earliest, Latest:
		return extreme(op, rows, args)
	case DaysBetween:
		return data.Numbers("", daysBetween(rows, args[0], args[1]))
	}
	f := func(cells []data.Datum) data.Datum { return onDates(op, cells) }
	if op.GivesDate() {
		return datesOf(rows, args, f)
	}
	return numbersOf(rows, args, f)
}

// datesOf is [labelsOf] for dates.
func datesOf(rows int, args []*data.Column, f func(cells []data.Datum) data.Datum) *data.Column {
	made := labelsOf(rows, args, func(cells []data.Datum) string { return f(cells).Label })
	made.Dates = data.YMD
	return made
}

func onDates(op Op, cells []data.Datum) data.Datum {
	if op == MakeDate {
		return makeDate(cells[0].Number, cells[1].Number, cells[2].Number)
	}
	t := cells[0].Time()
	switch op {
	case DaysLater:
		return data.DaysLater(t, cells[1].Number)
	case DaysEarlier:
		return data.DaysLater(t, -cells[1].Number)
	case YearsBetween:
		return data.Num(float64(wholeMonths(t, cells[1].Time()) / 12))
	case MonthsBetween:
		return data.Num(float64(wholeMonths(t, cells[1].Time())))
	case Weekday:
		return data.Num(float64((int(t.Weekday())+6)%7 + 1))
	case Hour:
		return data.Num(float64(t.Hour()))
	}
	year, month, day := t.Date()
	return data.Num(float64([...]int{year, int(month), day}[op-Year]))
}

func makeDate(year, month, day float64) data.Datum {
	for _, x := range []float64{year, month, day} {
		if !data.IsWhole(x) || math.Abs(x) > 9999 {
			return data.Nil()
		}
	}
	t, ok := data.CalendarDay(int(year), int(month), int(day))
	if !ok {
		return data.Nil()
	}
	return data.Date(t)
}

// wholeMonths counts as a spreadsheet's DATEDIF does: a month is complete on the day with the same number, whatever the hour.
func wholeMonths(from, to time.Time) int {
	if to.Before(from) {
		return -wholeMonths(to, from)
	}
	months := 12*(to.Year()-from.Year()) + int(to.Month()-from.Month())
	if to.Day() < from.Day() {
		months--
	}
	return months
}

// moments returns the seconds of each date, which a float64 holds exactly.
func moments(c *data.Column) *data.Column {
	if !c.IsDate() {
		return c
	}
	return data.Numbers("", c.MapToNumbers(func(d data.Datum) float64 { return float64(d.Time().Unix()) }))
}

func daysBetween(rows int, later, earlier *data.Column) []float64 {
	a, b := operandOf(moments(later)), operandOf(moments(earlier))
	return inBlocks(rows, func(out []float64, lo int) {
		for i := range out {
			out[i] = (a.at(lo+i) - b.at(lo+i)) / data.SecondsADay
		}
	})
}

// extreme picks the earliest or the latest date of each row.
func extreme(op Op, rows int, args []*data.Column) *data.Column {
	seconds := make([]*data.Column, len(args))
	for i, c := range args {
		seconds[i] = moments(c)
	}
	picked := Apply([...]Op{RowMin, RowMax}[op-Earliest], seconds...)
	toDate := func(cells []data.Datum) data.Datum { return data.Date(time.Unix(int64(cells[0].Number), 0).UTC()) }
	return datesOf(rows, []*data.Column{picked}, toDate)
}

// extremeDate returns the least or the greatest of some dates of c, whose labels sort as they do.
func extremeDate(stat Stat, c *data.Column, codes []int32) data.Datum {
	order := func(a, b int32) int { return strings.Compare(c.Labels[a], c.Labels[b]) }
	if stat == Min {
		return c.Label(slices.MinFunc(codes, order))
	}
	return c.Label(slices.MaxFunc(codes, order))
}
