package xlsx

import (
	"cmp"
	"slices"
	"strings"

	"hitung/data/compute"
	"hitung/dsl/internal/lists"
	"hitung/dsl/report"
	"hitung/dsl/report/typeset"
	"hitung/dsl/words"
)

// home returns the cell that holds a quantity: in a table or an equation if there is one, or else in a series.
func (b *book) home(q *report.Quantity) (place, bool) {
	if at, ok := b.homes[q]; ok {
		return at, true
	}
	ref, ok := b.rowOf[q]
	if !ok {
		return place{}, false
	}
	return b.columns[ref.Series].at(ref.Row), true
}

// quantity refers to a quantity's cell. One that has none is written out, unless
// that would be long or would go through the data again wherever it is used.
func (c *compiler) quantity(q *report.Quantity) expr {
	const short, long = 20, 70 // characters
	at, placed := c.home(q)
	var key string
	if !placed {
		key = c.key(q.Is)
		at, placed = c.alike[key]
		placed = placed && at != c.here
	}
	if !placed {
		inline := *c
		e := inline.compile(q.Is)
		shared := c.uses[q] > 2 && (len(e.text) > short || inline.statistics > c.statistics)
		if q.Name.Base != nil && (inline.unfit || len(e.text) > long || shared) && e.at.on == nil {
			at, placed = c.help(q, key)
		}
		if !placed {
			*c = inline
			return e
		}
	}
	// In a column of cases, only a cell of the same row moves when the formula is filled down.
	absolute := c.here.on.header > 0 && c.here.on != c.helpers && (at.on != c.here.on || at.row != c.here.row)
	return c.reference(at, absolute, kindOf(q.Result), c.isOptional(q))
}

// isOptional reports whether a formula is missing now, or provides for being so after an edit.
func (b *book) isOptional(f report.Formula) bool {
	switch f := unwrap(f).(type) {
	case report.Const:
		return f.Datum.Missing
	case *report.Quantity:
		return remembered(b.optional, f, func() bool { return f.Result.Missing || b.isOptional(f.Is) })
	case report.Ref:
		return b.hasGaps(b.columns[f.Series])
	case report.Over:
		return slices.ContainsFunc(f.Where, func(c report.Condition) bool { return !isConstant(c.To) && b.isOptional(c.To) })
	case report.Operation:
		return b.passesGaps(f)
	}
	return false
}

func (b *book) passesGaps(o report.Operation) bool {
	switch o.Op {
	case compute.IsMissing:
		return false
	case compute.Coalesce, compute.RowMean, compute.RowMin, compute.RowMax:
		return lists.Every(o.Args, b.isOptional)
	}
	return slices.ContainsFunc(o.Args, b.isOptional)
}

// hasGaps reports whether some cell of a column is missing, or would be if a cell of the data were emptied.
func (b *book) hasGaps(c *column) bool {
	return once(&c.gaps, func() bool { return c.given() || c.Column.HasMissing() || b.isOptional(c.typical()) })
}

// statistic spells a statistic or, in a formula that has too many, refers to a cell that holds it.
func (c *compiler) statistic(o report.Over) expr {
	c.statistics++
	if c.lift && len(o.Of)+len(o.Where) > 0 {
		key := c.key(o)
		at, placed := c.alike[key]
		if !placed && key != "" {
			at, placed = c.help(&report.Quantity{Name: report.Symbol{Base: describe(o)}, Is: o, Result: o.Result}, key)
		}
		if placed {
			return c.reference(at, false, kindOf(o.Result), o.Result.Missing || c.isOptional(o))
		}
	}
	c.visits += visitsOf(o)
	return c.over(o)
}

// key identifies a calculation on statistics and constants alone, such as a count over a count, by its formula
// on a sheet that it does not read. Explanations make these afresh, and a workbook needs each once. Any other has no key.
func (b *book) key(f report.Formula) string {
	if _, alone := unwrap(f).(report.Over); !alone && !onStatistics(f) {
		return ""
	}
	apart := compiler{book: b, here: place{on: new(worksheet)}}
	text := apart.compile(f).text
	if apart.statistics > 0 && apart.reads && !apart.unfit && !apart.fixed {
		return text
	}
	return ""
}

// onStatistics reports whether a formula has only constants, and statistics whose conditions are constant.
func onStatistics(f report.Formula) bool {
	switch f := unwrap(f).(type) {
	case report.Const:
		return f.Says == nil
	case report.Over:
		return lists.Every(f.Where, func(c report.Condition) bool { return isConstant(c.To) })
	case report.Operation:
		return lists.Every(f.Args, onStatistics)
	}
	return false
}

// findAlike notes the calculations with a key that have a cell on a page.
func (b *book) findAlike() {
	for _, p := range b.pages {
		for _, f := range p.formulas {
			// A condition with a calculated value might lead back to the formula that is being shortened.
			if q, ok := unwrap(f).(*report.Quantity); ok && onStatistics(q.Is) && !b.stopped() {
				if key := b.key(q.Is); key != "" && b.alike[key].on == nil {
					b.alike[key] = b.homes[q]
				}
			}
		}
	}
}

// describe names a statistic, as in COUNT(outlook = sunny, play = no).
func describe(o report.Over) words.Text {
	var parts []words.Text
	if len(o.Of) > 0 {
		parts = append(parts, words.Join(" × ", lists.Map(o.Of, (*report.Series).Title)...))
	}
	for _, c := range o.Where {
		sign := strings.NewReplacer("<=", "≤", ">=", "≥", "<>", "≠").Replace(signs[c.Is])
		parts = append(parts, words.Join(" ", c.Series.Title(), words.Raw(sign), words.Cell(c.To.Value())))
	}
	worded := map[compute.Stat]words.Text{compute.Count: words.Count, compute.Sum: words.Total, compute.Mean: words.Mean}
	worded[compute.Mode] = words.Raw("MODE")
	name := cmp.Or(worded[o.Stat], words.Text(words.Raw(statistics[o.Stat])))
	return words.Join("", name, words.Bracketed(words.Join("; ", parts...)))
}

// help gives a quantity a cell on the sheet of intermediate values, unless that is full.
func (b *book) help(q *report.Quantity, key string) (place, bool) {
	const most = 100_000
	if len(b.helped) >= most {
		return place{}, false
	}
	if b.helpers == nil {
		b.helpers = &worksheet{widths: []float64{1.5 * widest, 18}, header: 1, rows: b.writeHelpers, about: holdsHelpers}
		b.name(b.helpers, b.style.Say(helperSheet))
	}
	b.helped = append(b.helped, q)
	b.homes[q] = place{b.helpers, len(b.helped), 1}
	if key != "" {
		b.alike[key] = b.homes[q]
	}
	return b.homes[q], true
}

func (b *book) writeHelpers(g *grid) {
	g.open(1)
	g.text(0, 1, b.style.Say(quantityHeading), heading)
	g.text(1, 1, b.style.Say(words.Value), heading)
	g.shut()
	for i := 0; i < len(b.helped) && !b.stopped(); i++ { // writing one may add others
		q := b.helped[i]
		name := subscripted(typeset.Equation(report.Equation{Of: q}, b.style))
		g.open(float64(lines(name, bodyFont, g.widths[0])))
		g.text(0, 1, name, look{boxed: true, wrap: true, math: true})
		g.formula(1, q, q.Result, look{boxed: true, format: numberFormat(q.Result.Number, b.style.Digits, false, q.Percent)}, false)
		g.shut()
	}
}

var (
	helperSheet     = words.Say("Helper", "Bantu")
	quantityHeading = words.Say("Quantity", "Besaran")
)
