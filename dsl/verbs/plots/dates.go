package plots

import (
	"cmp"
	"slices"

	"hitung/data"
	"hitung/dsl/report"
	"hitung/dsl/report/figure"
	"hitung/dsl/words"
)

// dateLevels groups the rows by date, from the earliest. Past limit dates it groups them by
// day, week, month or a longer period, and keeps the empty ones so that time runs evenly.
func dateLevels(s *report.Series, limit int) levels {
	c := s.Column.Tidy()
	dates := slices.Sorted(slices.Values(c.Labels))
	l := levels{title: s.Title()}
	groupOf := func(d data.Datum) float64 {
		i, _ := slices.BinarySearch(dates, d.Label)
		return float64(i)
	}
	if len(dates) > limit {
		first, last := c.Label(c.Find(dates[0])).Time(), c.Label(c.Find(dates[len(dates)-1])).Time()
		period := figure.PeriodFor(first, last, limit, !c.HasTimes())
		dates = nil
		for i := period.Index(first); i <= period.Index(last); i++ {
			dates = append(dates, period.Name(i))
		}
		groupOf = func(d data.Datum) float64 { return float64(period.Index(d.Time()) - period.Index(first)) }
		l.title = fromEach.With(l.title)
	}
	l.names = words.Each[words.Raw](dates)
	for row, group := range c.MapToNumbers(groupOf) {
		if c.IsMissing(row) {
			group = float64(len(dates))
		}
		l.of = append(l.of, int32(group))
	}
	if c.HasMissing() {
		l.names = append(l.names, words.MissingGroup)
	}
	return l
}

// overTime draws numbers along an axis of dates: a line for each class if it has one number for each date, and otherwise points.
func overTime(x, y *report.Series, classes levels) figure.Chart {
	days := x.Column.Serials()
	var groups []figure.Points
	single := true
	for i, rows := range classes.members() {
		rows = slices.DeleteFunc(rows, x.Column.IsMissing)
		slices.SortStableFunc(rows, func(a, b int) int { return cmp.Compare(days[a], days[b]) })
		when := data.At(days, rows)
		single = single && len(slices.Compact(slices.Clone(when))) == len(when)
		groups = append(groups, figure.Points{Name: classes.names[i], X: when, Y: numbersAt(y, rows)})
	}
	axis := figure.Axis{Title: x.Title(), Dates: true}
	if single {
		const mostDots = 100
		return figure.Lines{X: axis, Y: axisOf(y), Curves: groups, Legend: classes.title, Dots: len(days) <= mostDots}
	}
	return figure.Scatter{X: axis, Y: axisOf(y), Groups: groups, Legend: classes.title}
}

var fromEach = words.Say("{0}, by the start of the period", "{0}, menurut awal periode")
