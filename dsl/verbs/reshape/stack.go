package reshape

import (
	"context"
	"slices"
	"sort"

	"hitung/data"
	"hitung/data/compute"
	"hitung/data/work"
	"hitung/dsl/eval"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

var stackEntry = &eval.Function{
	Name: "stack", Family: eval.FamilyTables,
	Help: words.Say("Puts the rows of other tables below those of the first. Columns are matched by name, and one that a table lacks is missing in its rows.",
		"Menambahkan baris tabel lain di bawah tabel pertama. Kolom dicocokkan menurut namanya, dan kolom yang tidak dimiliki suatu tabel dikosongkan pada barisnya."),
	Example: `table(["nama", "nilai"], ["Ani", 80]) | stack(table(["nama", "nilai"], ["Budi", 75]))`,
	Params: []eval.Param{eval.TableParam, {Name: "other", Type: eval.Table, Rest: eval.Unnamed,
		Help: words.Say("a table whose rows are added", "tabel yang barisnya ditambahkan")}},
	Call: stack,
}

// maxStacked is the most tables in one stack.
const maxStacked = 1000

func stack(c *eval.Call) (value.Value, error) {
	parts := []*value.Table{c.Table("table")}
	for _, arg := range c.Rest {
		parts = append(parts, arg.Value.(*value.Table))
	}
	if len(parts) > maxStacked {
		return nil, tooManyStacked.Err(words.Int(maxStacked))
	}
	names, starts := data.Dictionary{MatchCase: true}, []int{0}
	for i, part := range parts {
		for _, column := range part.Columns {
			names.Code(column.Name)
		}
		starts = append(starts, starts[i]+part.Rows)
	}
	rows := starts[len(parts)]
	if !data.Fits(rows, len(names.Labels)) {
		return nil, value.TooLarge(rows, len(names.Labels))
	}
	var series []*report.Series
	var partial, mixed []string
	for _, name := range names.Labels {
		if err := c.Ctx.Err(); err != nil {
			return nil, err
		}
		pieces := value.Each(parts, func(part *value.Table) *report.Series { return part.Of(name) })
		series = append(series, stacked(name, pieces, starts))
		if slices.Contains(pieces, nil) {
			partial = append(partial, name)
		}
		if mixesKinds(pieces) {
			mixed = append(mixed, name)
		}
	}
	notes := stackNotes(partial, mixed)
	c.Note(notes...)
	if slices.ContainsFunc(parts, (*value.Table).Learned) {
		c.Note(value.StackedSawAll)
	}
	out := value.Assemble(stackedSheet, rows, series...)
	out.Stacks(parts)
	sizes := words.Join(" + ", value.Each(parts, func(part *value.Table) words.Text { return words.Int(part.Rows) })...)
	account := words.Join(" ", append([]words.Text{stackAccount.With(words.Int(len(parts)), sizes, words.Int(rows))}, notes...)...)
	out.Working = func(context.Context, value.Detail) ([]report.Block, error) {
		return []report.Block{working.Title(stackTitle), report.Paragraph{Text: account}}, nil
	}
	return out, nil
}

// stacked makes one column of pieces, each of which starts at the given row. A nil piece is missing throughout.
func stacked(name string, pieces []*report.Series, starts []int) *report.Series {
	like := pieces[slices.IndexFunc(pieces, func(s *report.Series) bool { return s != nil })]
	columns := make([]*data.Column, len(pieces))
	for i, s := range pieces {
		if s == nil {
			columns[i] = like.Column.Take(work.Filled(starts[i+1]-starts[i], -1))
		} else {
			columns[i] = s.Column
		}
	}
	all := data.Stack(columns...).Named(name).Tidy()
	return &report.Series{Column: all, Heading: like.Heading, Percent: like.Percent, Define: func(row int) report.Formula {
		i := sort.SearchInts(starts, row+1) - 1
		return cellAs(all, pieces[i], row-starts[i])
	}}
}

// cellAs refers to a cell of s, which may be nil, as one of the column that it was put in.
func cellAs(in *data.Column, s *report.Series, row int) report.Formula {
	switch {
	case s == nil:
		return report.Missing()
	case in.Kind == data.Label && (s.Column.Kind != data.Label || s.Column.IsDate() && !in.IsDate()):
		return report.Do(compute.AsLabel, s.At(row))
	}
	return s.At(row)
}

// mixesKinds reports whether the columns that have values are not all numbers, all dates or all labels. Any may be nil.
func mixesKinds(series []*report.Series) bool {
	var columns []*data.Column
	for _, s := range series {
		if s != nil {
			columns = append(columns, s.Column)
		}
	}
	return data.Mixed(columns...)
}

func stackNotes(partial, mixed []string) (notes []words.Text) {
	if partial != nil {
		notes = append(notes, stackPartial.With(words.Names(partial), words.Int(len(partial))))
	}
	if mixed != nil {
		notes = append(notes, stackMixed.With(words.Names(mixed), words.Int(len(mixed))))
	}
	return notes
}

var (
	stackedSheet   = words.Provisional{Phrase: words.Say("Stacked", "Tumpukan")}
	stackTitle     = words.Say("Stacking tables", "Penumpukan tabel")
	stackAccount   = words.Say("The rows of {0} tables are put one below another: {1} = {2} rows.", "Baris dari {0} tabel disusun berurutan ke bawah: {1} = {2} baris.")
	tooManyStacked = words.Say("this is past the limit of {0} tables in one stack", "ini melebihi batas {0} tabel dalam satu stack")
	stackPartial   = words.Say("Not every table has {0}, so {1|it is|they are} missing in some rows. If a column has two names, rename it first.",
		"Tidak semua tabel memiliki {0}, sehingga nilainya kosong pada sebagian baris. Jika satu kolom memiliki dua nama, samakan dahulu dengan rename.")
	stackMixed = words.Say("{0} {1|holds|hold} values of one kind in one table and of another kind in another, so {1|it becomes|they become} labels.",
		"Jenis nilai {0} berbeda dari satu tabel ke tabel lain, sehingga dijadikan label.")
)
