package reshape

import (
	"context"
	"slices"

	"hitung/data"
	"hitung/data/work"
	"hitung/dsl/eval"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

var longerEntry = &eval.Function{
	Name: "pivot_longer", Family: eval.FamilyTables,
	Help: words.Say("Turns columns into rows: each row is repeated for each of the columns, with that column's name and its value. The copies of a row stay together in split and crossval.",
		"Mengubah kolom menjadi baris: tiap baris diulang untuk tiap kolom, disertai nama kolom itu dan nilainya. Salinan suatu baris tidak terpisah pada split dan crossval."),
	Example: `dataset("stakeholders") | head(2) | pivot_longer(kepribadian..etika)`,
	Params: []eval.Param{
		eval.TableParam, eval.ColsParam,
		{Name: "names", Type: eval.Text, Default: `"name"`, Help: words.Say("what to call the column of names", "nama untuk kolom yang berisi nama")},
		{Name: "values", Type: eval.Text, Default: `"value"`, Help: words.Say("what to call the column of values", "nama untuk kolom yang berisi nilai")},
	},
	Call: pivotLonger,
}

// A lengthening turns some columns into a column of their names and one of their values.
type lengthening struct {
	kept, turned  []string
	names, values string
}

func pivotLonger(c *eval.Call) (value.Value, error) {
	t := c.Table("table")
	l := lengthening{turned: c.Texts("cols"), names: c.Text("names"), values: c.Text("values")}
	l.kept = others(t, l.turned)
	switch {
	case l.names == "" || l.values == "":
		return nil, words.NotAName.Err(words.Quoted(""))
	case slices.Contains(l.kept, l.names):
		return nil, c.At("names", nameTaken.Err(words.Raw(l.names)).Hint(nameTakenFix.With(words.Raw("names"))))
	case slices.Contains(l.kept, l.values) || l.values == l.names:
		return nil, c.At("values", nameTaken.Err(words.Raw(l.values)).Hint(nameTakenFix.With(words.Raw("values"))))
	}
	rows, width := t.Rows*len(l.turned), len(l.kept)+2
	if !data.Fits(rows, width+3) { // the lists of row numbers weigh as much as columns
		return nil, value.TooLarge(rows, width)
	}
	if mixesKinds(value.Each(l.turned, t.Of)) {
		c.Note(longerMixed.With(words.Raw(l.values)))
	}
	out := l.whole(t)
	out.Working = func(context.Context, value.Detail) ([]report.Block, error) {
		account := report.Say(longerAccount, words.Int(t.Rows), words.Int(len(l.turned)),
			words.Raw(l.names), words.Raw(l.values), words.Int(rows))
		return []report.Block{working.Title(longerTitle), account}, nil
	}
	return out, nil
}

// others lists t's columns apart from the named ones.
func others(t *value.Table, names []string) []string {
	return slices.DeleteFunc(t.Names(), func(name string) bool { return slices.Contains(names, name) })
}

// whole makes a row of each row of t and each turned column.
func (l lengthening) whole(t *value.Table) *value.Table {
	const cellsPerTask = 1 << 16
	width := len(l.turned)
	from, turned, places := work.Make[int](t.Rows*width), work.Make[int32](t.Rows*width), work.Make[int32](t.Rows*width)
	work.Pass(t.Rows, 1+cellsPerTask/(width+1), func(lo, hi int) {
		for row := lo; row < hi; row++ {
			for j := range width {
				at := row*width + j
				from[at], turned[at], places[at] = row, int32(j), int32(j*t.Rows+row)
			}
		}
	})
	return l.assemble(t, from, turned, data.Stack(value.Each(l.turned, t.Column)...).ForRows(places))
}

// some makes a row of each row of t and the turned column that goes with it.
func (l lengthening) some(t *value.Table, turned []int32) *value.Table {
	pieces, places, taken := make([]*data.Column, len(l.turned)), make([]int, t.Rows), 0
	for j, rows := range data.Members(turned, len(l.turned)) {
		pieces[j] = t.Column(l.turned[j]).Take(rows)
		for _, row := range rows {
			places[row], taken = taken, taken+1
		}
	}
	return l.assemble(t, data.Sequence(t.Rows), turned, data.Stack(pieces...).Take(places))
}

// assemble makes the table whose rows come from the given rows of t and the turned columns, which hold the given cells.
func (l lengthening) assemble(t *value.Table, from []int, turned []int32, cells *data.Column) *value.Table {
	columns := value.Each(l.turned, t.Of)
	cells = untitled(cells).Named(l.values).Tidy()
	names := &data.Column{Name: l.names, Kind: data.Label, Labels: l.turned, Codes: turned}
	series := append(value.Carry(value.Each(l.kept, t.Of), from),
		&report.Series{Column: names, Define: func(row int) report.Formula { return report.Text(l.turned[turned[row]]) }},
		&report.Series{Column: cells, Define: func(row int) report.Formula { return cellAs(cells, columns[turned[row]], from[row]) }})
	return t.Regroup(&value.Regrouping{
		Carries: true, Drops: l.turned,
		Sources: func(rows []int) []int { return data.At(from, rows) },
		Build: func(sources *value.Table, rows []int) (*value.Table, error) {
			return l.some(sources, data.At(turned, rows)), nil
		},
	}, value.Assemble(reshapedSheet, len(from), series...))
}

// untitled returns c without the title that it had as another column.
func untitled(c *data.Column) *data.Column {
	about := c.About
	about.Title = ""
	return c.Described(about)
}

var (
	reshapedSheet = words.Provisional{Phrase: words.Say("Reshaped", "Hasil pivot")}
	longerTitle   = words.Say("Turning columns into rows", "Pengubahan kolom menjadi baris")
	longerAccount = words.Say("Each of the {0} {0|row|rows} is repeated for {1} {1|column|columns}, with the column's name in {2} and its value in {3}: {0} × {1} = {4} rows.",
		"Sebanyak {0} baris masing-masing diulang untuk {1} kolom, dengan nama kolom pada {2} dan nilainya pada {3}: {0} × {1} = {4} baris.")
	longerMixed  = words.Say("The columns hold values of different kinds, so {0} holds labels.", "Jenis nilai kolom-kolom itu berbeda, sehingga {0} berisi label.")
	nameTaken    = words.Say("the table would have two columns named {0}", "tabel akan memiliki dua kolom bernama {0}")
	nameTakenFix = words.Say(`Give the new one another name with {0} = "...".`, `Beri nama lain untuk kolom barunya dengan {0} = "...".`)
)
