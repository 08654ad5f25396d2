package tables

import (
	"context"
	"math"
	"slices"

	"hitung/algorithms/random"
	"hitung/data"
	"hitung/data/compute"
	"hitung/data/work"
	"hitung/dsl/eval"
	"hitung/dsl/report"
	"hitung/dsl/syntax"
	"hitung/dsl/value"
	"hitung/dsl/verbs/columns"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

var rowFunctions = []*eval.Function{
	{
		Name: "filter", Family: eval.FamilyTables, Peek: eval.KeepsRows,
		Help: words.Say("Keeps the rows that meet every condition. A row for which a condition is missing is left out.",
			"Mengambil baris yang memenuhi semua syarat. Baris yang syaratnya bernilai kosong tidak diambil."),
		Example: `dataset("tennis") | filter(outlook == "sunny" and humidity == "high")`,
		Params: []eval.Param{eval.TableParam, {Name: "condition", Type: eval.Cells, Role: eval.Condition, Rest: eval.Unnamed,
			Help: words.Say("true for the rows to keep", "bernilai benar untuk baris yang diambil")}},
		Call: filter,
	},
	{
		Name: "sort", Family: eval.FamilyTables, Peek: eval.KeepsRows,
		Help: words.Say("Orders the rows, by the first key and then by the next. A minus before a key orders it from high to low. Missing values come last, and equal rows keep their order.",
			"Mengurutkan baris menurut kunci pertama, lalu kunci berikutnya. Tanda minus di depan kunci mengurutkannya dari besar ke kecil. Nilai kosong berada di akhir, dan baris yang sama tetap pada urutannya."),
		Example: `dataset("stakeholders") | sort(-skill, stakeholder)`,
		Params: []eval.Param{
			eval.TableParam,
			{Name: "key", Type: eval.Code, Rest: eval.Unnamed, Optional: true,
				Help: words.Say("a column or a calculation", "kolom atau perhitungan")},
			{Name: "by", Type: eval.Columns, Optional: true, Help: words.Say("the keys, as columns", "kunci pengurutan, berupa kolom")},
			{Name: "descending", Type: eval.Flag, Default: "false", Help: words.Say("reverse every key", "membalik urutan semua kunci")},
		},
		Call: sortRows,
	},
	{
		Name: "head", Family: eval.FamilyTables, Peek: eval.KeepsRows,
		Help:    words.Say("Keeps the first rows.", "Mengambil baris-baris pertama."),
		Example: `dataset("iris") | head(3)`,
		Params: []eval.Param{eval.TableParam, {Name: "n", Type: eval.Whole, Default: "5", Range: eval.AtLeast(0),
			Help: words.Say("how many rows", "jumlah baris")}},
		Call: func(c *eval.Call) (value.Value, error) {
			t := c.Table("table")
			return t.Choose(words.SheetChosen, data.Sequence(min(c.Int("n"), t.Rows))), nil
		},
	},
	{
		Name: "distinct", Family: eval.FamilyTables,
		Help: words.Say("Keeps the first of each set of equal rows. With columns, it keeps just those and lists their distinct values.",
			"Mengambil satu baris pertama dari tiap kelompok baris yang sama. Jika kolom disebutkan, hanya kolom itu yang diambil beserta nilai-nilai uniknya."),
		Example: `dataset("tennis") | distinct(outlook)`,
		Params:  []eval.Param{eval.TableParam, eval.Optional(eval.ColsParam)},
		Call: func(c *eval.Call) (value.Value, error) {
			t := c.Table("table")
			if c.Has("cols") {
				t = t.KeepOnly(c.Texts("cols"))
			}
			return t.Choose(words.SheetChosen, t.GroupBy(t.Names()...).Firsts()), nil
		},
	},
	{
		Name: "sample", Family: eval.FamilyTables, Peek: eval.KeepsRows,
		Help: words.Say("Draws rows at random, none twice, and keeps them in the table's order.",
			"Mengambil baris secara acak tanpa pengulangan, dengan urutan tetap seperti pada tabel."),
		Example: `dataset("iris") | sample(3, by = class)`,
		Params: []eval.Param{
			eval.TableParam,
			{Name: "n", Type: eval.Whole, Range: eval.AtLeast(0), Help: words.Say("how many rows", "jumlah baris")},
			{Name: "by", Type: eval.Columns, Optional: true, Help: words.Say("draw n rows from each group, or all of a smaller one", "mengambil n baris dari tiap kelompok, atau semuanya jika kelompoknya lebih kecil")},
			eval.SeedParam,
		},
		Call: sample,
	},
}

// cellsOf carries out an expression on the table that it was written for.
func cellsOf(c *eval.Call, x *value.Expr, t *value.Table) (*data.Column, error) {
	c.Note(slices.Concat(x.Strangers(), x.Gaps(t))...)
	return x.Cells(t)
}

func filter(c *eval.Call) (value.Value, error) {
	t := c.Table("table")
	met := data.Collect("", data.Truth(true))
	var typed []words.Text
	var hindsight words.Text
	for _, arg := range c.Rest {
		condition, err := arg.Value.(*value.Expr).AsCondition()
		var cells *data.Column
		if err == nil {
			cells, err = cellsOf(c, condition, t)
		}
		if err != nil {
			return nil, eval.Place(arg.Node, err)
		}
		if condition.Learns() || condition.Basis().SumsUp(t) {
			hindsight = filterSawAll.With(syntax.Spoken(arg.Node.Text()))
		}
		met, typed = compute.Apply(compute.And, met, cells), append(typed, syntax.Spoken(arg.Node.Text()))
	}
	rows, undecided := rowsMeeting(met.Numbers)
	outcome := filterKept.With(words.Int(t.Rows), words.Int(len(rows)), words.All(typed...))
	if undecided > 0 {
		c.Note(filterMissing.With(words.Int(undecided)))
		outcome = words.Join(" ", outcome, filterMissing.With(words.Int(undecided)))
	}
	out := t.Choose(words.SheetChosen, rows)
	out.SawAllRows(hindsight)
	out.Working = func(context.Context, value.Detail) ([]report.Block, error) {
		return []report.Block{working.Title(choosingRows), report.Paragraph{Text: outcome}}, nil
	}
	return out, nil
}

// rowsMeeting lists the rows in which a condition is true, and counts those in which it is missing.
func rowsMeeting(condition []float64) (rows []int, undecided int) {
	count := 0
	for _, x := range condition {
		if math.IsNaN(x) {
			undecided++
		} else {
			count += int(x)
		}
	}
	rows = work.Make[int](count)
	for row, found := 0, 0; found < count; row++ {
		rows[found] = row
		if x := condition[row]; !math.IsNaN(x) {
			found += int(x) // a branch on the condition itself would often be guessed wrongly
		}
	}
	return rows, undecided
}

func sortRows(c *eval.Call) (value.Value, error) {
	t := c.Table("table")
	if err := c.CheckDifferences("sort"); err != nil {
		return nil, err
	}
	var keys [][]float64
	add := func(source string, cells *data.Column, descending bool) error {
		dates, err := value.Chronological(source, cells)
		if value.IsUndated(c.Ctx) {
			dates, err = nil, nil
		}
		if dates != nil {
			cells = data.Numbers("", dates.Serials())
		}
		keys = append(keys, sortKey(cells, descending != c.Flag("descending")))
		return err
	}
	for _, arg := range c.Rest {
		n := arg.Node
		descending := n.Name == "-" && len(n.Args) == 1
		if descending {
			n = n.Args[0]
		}
		xs, err := columns.Operands(c, n)
		if err != nil {
			return nil, eval.Place(n, err)
		}
		for _, x := range xs {
			if s, single := x.Single(); single {
				return nil, eval.Place(n, words.NotAColumn.Err(s.Type()).Hint(c.AsPositions(n)))
			}
			cells, err := cellsOf(c, x, t)
			if err == nil {
				err = add(x.Source(), cells, descending)
			}
			if err != nil {
				return nil, eval.Place(n, err)
			}
		}
	}
	for _, name := range c.Texts("by") {
		if err := add(syntax.Quote(name), t.Column(name), false); err != nil {
			return nil, c.At("by", err)
		}
	}
	if keys == nil {
		return nil, words.MissingArgument.Err(words.Raw("sort"), words.Raw("key"), words.WantColumns)
	}
	rows := data.Sequence(t.Rows)
	for _, key := range slices.Backward(keys) {
		if err := c.Ctx.Err(); err != nil {
			return nil, err
		}
		rows = compute.SortedBy(key, rows)
	}
	return t.Choose(words.SheetChosen, rows), nil
}

// sortKey returns a number for each cell that rises in the wanted order. Labels
// go by the alphabet, with A2 before A10, and a category by its own order.
func sortKey(c *data.Column, descending bool) []float64 {
	cells := c.Numbers
	if c.Kind == data.Label {
		cells = data.Numbers("", labelRanks(c)).ForRows(c.Codes).Numbers
	}
	if !descending && !c.HasMissing() {
		return cells
	}
	key := work.Make[float64](len(cells))
	for row, x := range cells {
		switch {
		case math.IsNaN(x):
			key[row] = math.Inf(1)
		case descending:
			key[row] = -x
		default:
			key[row] = x
		}
	}
	return key
}

// labelRanks returns the place of each label of c among the others.
func labelRanks(c *data.Column) []float64 {
	order := data.Sequence(len(c.Labels))
	if !c.Ordered() {
		order = alphabetical(c.Labels)
	}
	ranks := make([]float64, len(order))
	for position, code := range order {
		ranks[code] = float64(position)
	}
	return ranks
}

func sample(c *eval.Call) (value.Value, error) {
	t, n := c.Table("table"), c.Int("n")
	if n > t.Rows && !c.Has("by") {
		return nil, c.At("n", sampleTooLarge.Err(words.Int(n), words.Int(t.Rows)))
	}
	source := random.New(int64(c.Int("seed")))
	var drawn []int
	for _, rows := range t.GroupBy(c.Texts("by")...).Members() {
		source.Shuffle(rows)
		drawn = append(drawn, rows[:min(n, len(rows))]...)
	}
	slices.Sort(drawn)
	return t.Choose(words.SheetChosen, drawn), nil
}

var (
	filterSawAll = words.Say("The filter {0} took its statistics from all rows, test rows too. To keep those out of it, split first and filter the training rows.",
		"Statistik pada filter {0} dihitung dari semua baris, termasuk data uji. Agar data uji tidak ikut, lakukan split dahulu, lalu saring data latihnya.")
	sampleTooLarge = words.Say("{0} {0|row|rows} cannot be drawn from {1}", "tidak dapat mengambil {0} baris dari {1} baris")
	choosingRows   = words.Say("Choosing rows", "Pemilihan baris")
	filterKept     = words.Say("Of {0} rows, {1} {1|meets|meet} the condition {2} and {1|is|are} kept.", "Dari {0} baris, {1} baris memenuhi syarat {2} dan dipertahankan.")
	filterMissing  = words.Say("{0} {0|row is|rows are} left out because a missing value leaves the condition undecided.",
		"{0} baris tidak diambil karena ada nilai kosong, sehingga syaratnya tidak dapat dinilai.")
)
