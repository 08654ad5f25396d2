// Package prepare is the verbs that prepare columns for a model: bin, recode, fill, scale and their kin.
package prepare

import (
	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/eval"
	"hitung/dsl/internal/lists"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// Functions are the package's entries in the function table.
var Functions = eval.Quick([]*eval.Function{binEntry, recodeEntry, asLabelEntry, reverseEntry, fillEntry, scaleEntry})

// eachColumn prepares the call's table with one step for each of its cols.
func eachColumn(c *eval.Call, explain value.Explanation, step func(name string, t *value.Table) (*value.Step, error)) (value.Value, error) {
	names := c.Texts("cols")
	return c.Table("table").Prepare(c.Ctx, explain, len(names), func(i int, sofar *value.Table) (*value.Step, error) {
		return step(names[i], sofar)
	})
}

// statistic returns a statistic of a column as a named quantity with its working.
func statistic(stat compute.Stat, name words.Text, s *report.Series) *report.Quantity {
	over := report.Over{Stat: stat, Of: []*report.Series{s}, Result: compute.Reduce(stat, s.Column, nil)}
	q := &report.Quantity{Name: report.Symbol{Base: name, Of: s.Title()}, Is: over, Result: over.Result}
	if stat != compute.Min && stat != compute.Max {
		q.Is = value.WriteOut(over, nil)
	}
	return q
}

// wholeColumn evaluates the formula of one row for every row at once.
func wholeColumn(f report.Formula) *data.Column {
	switch f := f.(type) {
	case report.Ref:
		return f.Series.Column
	case report.Operation:
		return compute.Apply(f.Op, lists.Map(f.Args, wholeColumn)...)
	}
	return data.Collect("", f.Value())
}

// madeTitles lists the columns that steps made.
func madeTitles(made []value.Made) words.Text { return working.Titles(working.MadeSeries(made)) }

var nothingToLearn = words.Say("{0} has no values to work from", "{0} tidak memiliki nilai yang dapat dipakai")
