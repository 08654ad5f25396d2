// Package summaries is the tables that open a chapter of results: statistics, frequencies, cross-tabulations, correlations and outliers.
package summaries

import (
	"slices"

	"hitung/data"
	"hitung/dsl/eval"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// Functions are the package's entries in the function table.
var Functions = eval.Quick([]*eval.Function{statisticsEntry, frequenciesEntry, crosstabEntry, correlationsEntry, outliersEntry})

var numbersParam = eval.Param{Name: "cols", Type: eval.Columns, Optional: true,
	Help: words.Say("the columns of numbers; without it, all but identifiers", "kolom angkanya; jika tidak disebut, semuanya kecuali identitas")}

// numberColumns returns the columns that a call sums up. Unasked, those are all that hold numbers, but for identifiers and keys.
func numberColumns(c *eval.Call, keys ...string) ([]*report.Series, error) {
	t, names := c.Table("table"), c.Texts("cols")
	if names == nil {
		names = slices.DeleteFunc(t.Names(), func(name string) bool {
			return t.Column(name).Kind != data.Number || t.Column(name).Blank() || slices.Contains(keys, name) || t.IsIdentifier(name)
		})
		for _, name := range t.Names() {
			if stray := t.Stray(name); stray != nil {
				c.Note(stray.Note())
			}
		}
	}
	if len(names) == 0 {
		return nil, noNumbers.Err().Hint(noNumbersFix)
	}
	columns := make([]*report.Series, len(names))
	for i, name := range names {
		s, err := working.NumbersOf(t, name)
		if err != nil {
			return nil, c.At("cols", err)
		}
		if s.Column.Kind == data.Label { // and blank
			s = t.Beside(data.Numbers(name, nil).Take(slices.Repeat([]int{-1}, t.Rows)), nil)
		}
		columns[i] = s
	}
	return columns, nil
}

// listing makes a column of results of the given cells.
func listing[F report.Formula](name string, heading words.Text, cells []F) *report.Series {
	values := value.Each(cells, func(f F) data.Datum { return f.Value() })
	define := func(row int) report.Formula { return cells[row] }
	return &report.Series{Column: data.Collect(name, values...), Heading: heading, Define: define}
}

// keyed makes a column of results that holds the labels of another. They are constants, as they are in the formulas that count them.
func keyed(name string, heading words.Text, cells *data.Column) *report.Series {
	define := func(row int) report.Formula { return report.Const{Datum: cells.At(row)} }
	return &report.Series{Column: cells.Named(name), Heading: heading, Define: define}
}

// namesOf makes the column of results that says which column each row is about.
func namesOf(columns []*report.Series) *report.Series {
	distinct := data.Dictionary{MatchCase: true}
	codes := value.Each(columns, func(s *report.Series) int32 { return distinct.Code(s.Column.Name) })
	return keyed("column", variableHeading, &data.Column{Kind: data.Label, Codes: codes, Labels: distinct.Labels})
}

// summaryOf makes the table of some results, which sum up the rows of t.
func summaryOf(t *value.Table, caption words.Text, series ...*report.Series) *value.Table {
	out := value.Assemble(words.SheetSummary, series[0].Column.Len(), series...)
	out.Caption = caption
	out.SumsUp(t)
	return out
}

// mostLaidOut is the most rows of a summary that are shown whole. A longer one is shown as data is, by its ends.
const mostLaidOut = 100

// laidOut sets a summary out with its formulas. If about is not nil, its column "column" shows their titles.
func laidOut(out *value.Table, about []*report.Series) *report.Table {
	t := &report.Table{Caption: out.Caption, Header: value.Each(out.Series, (*report.Series).Title)}
	for row := range out.Rows {
		cells := value.Each(out.Series, func(s *report.Series) report.Cell { return report.Worth(s.Define(row)) })
		if about != nil {
			t.Stub = out.Index("column")
			cells[t.Stub] = report.Words(about[row].Title())
		}
		t.Add(cells...)
	}
	return t
}

// shown returns a summary as it is laid out, or as data if it is long.
func shown(out *value.Table, lay func() *report.Table) report.Block {
	if out.Rows > mostLaidOut {
		return out.Cases(out.Caption)
	}
	return lay()
}

// titles names some columns in a caption, or counts them if they are many.
func titles(columns []*report.Series) words.Text {
	const mostNamed, longest = 5, 100
	if all := working.Titles(columns); len(columns) == 1 || len(columns) <= mostNamed && len(words.InEnglish(all)) <= longest {
		return all
	}
	return someVariables.With(words.Int(len(columns)))
}

// percentage is a part of a whole, from 0 to 100.
func percentage(name words.Text, part, whole report.Formula) *report.Quantity {
	result := data.Nil().Number
	if n := whole.Value().Number; n > 0 {
		result = 100 * part.Value().Number / n
	}
	return report.Derive(report.Symbol{Base: name}, report.Mul(report.Div(part, whole), report.Int(100)), result)
}

// labelOf writes a value that rows are counted under.
func labelOf(d data.Datum) words.Text {
	if d.Missing {
		return words.MissingGroup
	}
	return words.Cell(d)
}

// writtenOut works a quantity out on paper, while a workbook refers to its cell in the table.
func writtenOut(q *report.Quantity, paper report.Formula) report.Equation {
	return report.Equation{Of: &report.Quantity{Name: q.Name, Is: report.Twin{Paper: paper, Sheet: q}, Result: q.Result}, Show: report.Full}
}

func lead(text words.Text) report.Block { return report.Paragraph{Text: text, Tone: report.Lead} }

var (
	variableHeading = words.Say("Variable", "Variabel")
	someVariables   = words.Say("{0} variables", "{0} variabel")
	formulasLead    = words.Say("Formulas:", "Rumus:")
	noNumbers       = words.Say("the table has no column of numbers to sum up", "tabel tidak memiliki kolom angka untuk diringkas")
	noNumbersFix    = words.Say("For a column of labels, use frequencies.", "Untuk kolom label, gunakan frequencies.")
	percentWord     = words.Say("percent", "persentase")
	percentHeading  = words.Say("Percent (%)", "Persentase (%)")
)
