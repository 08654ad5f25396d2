// Package tables is the verbs that choose, derive, join, sum up and describe a table's rows and columns.
package tables

import (
	"slices"

	"hitung/data"
	"hitung/dsl/eval"
	"hitung/dsl/syntax"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// Functions are the package's entries in the function table.
var Functions = eval.Quick(rowFunctions, selectFunctions,
	[]*eval.Function{defineEntry, deriveEntry, describeEntry, joinEntry, summarizeEntry})

var selectFunctions = []*eval.Function{
	{
		Name: "table", Family: eval.FamilyInOut,
		Help: words.Say("Makes a table from lists that you type: first the names of the columns, then a list for each row. nil is a missing value.",
			"Membuat tabel dari daftar yang diketik: pertama nama-nama kolom, lalu satu daftar untuk tiap baris. nil berarti nilai kosong."),
		Example: `table(["name", "score"], ["Ani", 80], ["Budi", 65])`,
		Params: []eval.Param{
			{Name: "names", Type: eval.Values, Help: words.Say("the names of the columns", "nama-nama kolom")},
			{Name: "row", Type: eval.Values, Rest: eval.Unnamed, Optional: true,
				Help: words.Say("a value for each column", "satu nilai untuk tiap kolom")},
		},
		Fields: []string{"rows", "columns"},
		Call:   typedTable,
	},
	{
		Name: "select", Family: eval.FamilyTables,
		Help:    words.Say("Keeps the chosen columns, in the order given.", "Mengambil kolom yang dipilih, sesuai urutan penulisannya."),
		Example: `dataset("tennis") | select(outlook..humidity, play)`,
		Params:  []eval.Param{eval.TableParam, eval.ColsParam},
		Call: func(c *eval.Call) (value.Value, error) {
			return c.Table("table").Select(c.Texts("cols")), nil
		},
	},
	{
		Name: "drop", Family: eval.FamilyTables,
		Help:    words.Say("Leaves out the chosen columns.", "Membuang kolom yang dipilih."),
		Example: `dataset("stakeholders") | drop(nomor)`,
		Params:  []eval.Param{eval.TableParam, eval.ColsParam},
		Call: func(c *eval.Call) (value.Value, error) {
			t, dropped := c.Table("table"), c.Texts("cols")
			kept := slices.DeleteFunc(t.Names(), func(name string) bool { return slices.Contains(dropped, name) })
			if len(kept) == 0 {
				return nil, nothingLeft.Err()
			}
			return t.KeepOnly(kept), nil
		},
	},
	{
		Name: "rename", Family: eval.FamilyTables,
		Help: words.Say("Gives columns new names, written new = old. col(3) spares retyping a long question.",
			"Mengganti nama kolom, ditulis baru = lama. Dengan col(3), pertanyaan yang panjang tidak perlu diketik ulang."),
		Example: `dataset("tennis") | rename(cuaca = outlook, suhu = col(2))`,
		Params: []eval.Param{eval.TableParam, {Name: "new", Type: eval.Code, Rest: eval.Named,
			Help: words.Say("the column to give this name", "kolom yang diberi nama ini")}},
		Call: rename,
	},
}

func typedTable(c *eval.Call) (value.Value, error) {
	var names []string
	for _, v := range c.List("names") {
		s, ok := v.(value.Scalar)
		if !ok || s.Kind != data.Label || s.Label == "" {
			return nil, c.At("names", tableNames.Err())
		}
		names = append(names, s.Label)
	}
	switch {
	case len(names) == 0:
		return nil, c.At("names", tableNames.Err())
	case !data.Fits(len(c.Rest), len(names)):
		return nil, value.TooLarge(len(c.Rest), len(names))
	}
	if err := distinctNames(names); err != nil {
		return nil, c.At("names", err)
	}
	cells := make([][]data.Datum, len(names))
	for _, row := range c.Rest {
		values := row.Value.(value.List)
		if len(values) != len(names) {
			return nil, eval.Place(row.Node, tableRowLength.Err(words.Int(len(values)), words.Int(len(names))))
		}
		for j, v := range values {
			s, ok := v.(value.Scalar)
			if !ok {
				return nil, eval.Place(row.Node, words.NotCells.Err(v.Type()))
			}
			cells[j] = append(cells[j], s.Datum)
		}
	}
	t, notes := working.TableOf(words.SheetTyped, names, cells)
	c.Note(notes...)
	rows := c.Rest
	t.WrittenAs(func() *data.Table { return asWritten(names, rows) })
	return t, nil
}

// asWritten returns the code of each cell of a typed table whose row is written out.
func asWritten(names []string, rows []eval.Argument) *data.Table {
	columns := make([]*data.Column, len(names))
	for j, name := range names {
		texts := make([]string, len(rows))
		for i, row := range rows {
			if row.Node.Kind == syntax.List && len(row.Node.Args) == len(names) {
				texts[i] = row.Node.Args[j].Text()
			}
		}
		columns[j] = data.Labels(name, texts)
	}
	return data.NewTable(columns...)
}

func distinctNames(names []string) error {
	seen := map[string]bool{}
	for _, name := range names {
		if seen[name] {
			return columnTwice.Err(words.Raw(name))
		}
		seen[name] = true
	}
	return nil
}

func rename(c *eval.Call) (value.Value, error) {
	t := c.Table("table")
	from, to := t.Names(), t.Names()
	for _, arg := range c.Rest {
		v, err := c.Eval(arg.Node, t)
		var old []string
		if err == nil {
			old, err = eval.ColumnNames(v, t)
		}
		switch {
		case err != nil && t.Index(arg.Name) >= 0:
			return nil, eval.Place(arg.Node, words.NoColumn.Err(words.Raw(arg.Node.Text())).
				Hint(renameOrder.With(words.Raw(arg.Node.Text()), words.Raw(syntax.Quote(arg.Name)))))
		case err != nil:
			return nil, eval.Place(arg.Node, err)
		case len(old) != 1:
			return nil, eval.Place(arg.Node, words.NotAColumn.Err(v.Type()))
		}
		i := t.Index(old[0])
		if to[i] != from[i] {
			return nil, eval.Place(arg.Node, renamedTwice.Err(words.Raw(old[0])))
		}
		to[i] = arg.Name
	}
	if err := distinctNames(to); err != nil {
		return nil, err
	}
	return t.Pick(from, to), nil
}

var (
	tableNames     = words.Say("the first list of table must hold the columns' names, in quotes", "daftar pertama pada table harus berisi nama-nama kolom, dalam tanda kutip")
	tableRowLength = words.Say("this row has {0} {0|value|values}, but there {1|is|are} {1} {1|column|columns}", "baris ini berisi {0} nilai, padahal ada {1} kolom")
	columnTwice    = words.Say("there would be two columns named {0}", "akan ada dua kolom bernama {0}")
	renamedTwice   = words.Say("{0} is renamed twice", "{0} diganti namanya dua kali")
	renameOrder    = words.Say("The new name comes first: rename({0} = {1})", "Nama baru ditulis lebih dahulu: rename({0} = {1})")
	nothingLeft    = words.Say("this would leave no columns", "tidak akan ada kolom yang tersisa")
)
