package value

import (
	"hitung/data"
	"hitung/dsl/report"
	"hitung/dsl/syntax"
	"hitung/dsl/words"
)

// inheriting returns a column that a step has made of t with the declarations that hold for it.
func (t *Table) inheriting(step *Step, made *data.Column) *data.Column {
	if copied, ok := step.Of.Column(); ok && copied != step.Makes {
		about := made.About
		about.Title = "" // two columns under one title could not be told apart
		made = made.Described(about)
	}
	if earlier := t.Column(step.Makes); earlier != nil {
		return made.Succeeding(earlier)
	}
	return made
}

// definitionOf says how a step has made a column of t, which is not yet among its columns.
func (t *Table) definitionOf(m Made) *report.Definition {
	d, x := &report.Definition{Verb: m.Verb}, m.Of
	if len(m.Reads) == 1 && m.Reads[0] == m.Makes && m.Before != nil {
		d.Before = m.Before.Definition
	}
	switch {
	case m.Says != nil || x == nil:
		d.Says = m.Says
	case x.form == column && t.Of(m.Reads[0]).Definition != nil:
		return t.Of(m.Reads[0]).Definition
	case x.Restates() && t.Of(m.Reads[0]).Definition != nil:
		d.Before = t.Of(m.Reads[0]).Definition
	case x.Restates():
		d.Says = fromColumn.With(words.Quoted(t.Column(m.Reads[0]).Title()))
	case x.Learns() || t.Rows == 0:
		d.Says = syntax.Spoken(x.Source())
	default:
		d.Made = m.After
	}
	declared := x.Declaration()
	if declared == nil {
		return d
	}
	d.Values, d.Reads = declared.Values, Each(m.Reads, t.Of)
	if declared.Scores && t.Rows > 0 {
		d.Says, d.Scored = declared.Says, itemsIn(m.After.Define(0))
		d.Items = func(rows []int) []*report.Series { return Carry(d.Scored, rows) }
	}
	return d
}

// itemsIn returns the columns of which a formula is the mean or the sum.
func itemsIn(f report.Formula) []*report.Series {
	switch f := f.(type) {
	case report.Twin:
		return itemsIn(f.Sheet)
	case report.Operation:
		return Each(f.Args, func(item report.Formula) *report.Series { return item.(report.Ref).Series })
	}
	return nil
}

// Items returns the scored items of the named column for t's rows, or nil if it is not a score.
func (t *Table) Items(name string) *Table {
	d := t.Of(name).Definition
	if d == nil || d.Items == nil {
		return nil
	}
	items := d.Items(data.Sequence(t.Rows))
	for _, s := range items {
		s.Heading = nil
	}
	out := Assemble(itemsOf.With(words.Raw(name)), t.Rows, items...)
	out.Sheet.Fixed = true
	return out
}

var (
	fromColumn = words.Say("From the column {0}", "Dari kolom {0}")
	itemsOf    = words.Say("Items of {0}", "Butir {0}")
)
