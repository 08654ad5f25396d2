package reshape

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"hitung/data"
	"hitung/data/work"
	"hitung/dsl/eval"
	"hitung/dsl/report"
	"hitung/dsl/syntax"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

var widerEntry = &eval.Function{
	Name: "pivot_wider", Family: eval.FamilyTables,
	Help: words.Say("Turns rows into columns: one row for each case, and a column for each value of names. A cell that no row gives is missing; one that two rows give is an error.",
		"Mengubah baris menjadi kolom: satu baris untuk tiap kasus, dan satu kolom untuk tiap nilai names. Sel yang tidak ada barisnya menjadi kosong; sel yang diisi dua baris ditolak."),
	Example: `table(["nim", "mk", "nilai"], ["A1", "Algo", 80], ["A1", "Basis", 75], ["A2", "Algo", 90]) | pivot_wider(names = mk, values = nilai)`,
	Params: []eval.Param{
		eval.TableParam,
		{Name: "names", Type: eval.Column, Help: words.Say("the column whose values name the new columns", "kolom yang nilainya menjadi nama kolom baru")},
		{Name: "values", Type: eval.Columns, Help: words.Say("the column that fills them; with several, each new name starts with one of theirs", "kolom pengisinya; jika lebih dari satu, nama kolom baru diawali nama kolom itu")},
		{Name: "by", Type: eval.Columns, Optional: true, Help: words.Say("the columns that tell the cases apart; without it, all the others", "kolom pembeda kasus; jika tidak disebut, semua kolom lainnya")},
		{Name: "prefix", Type: eval.Text, Optional: true,
			Help: words.Say(`text to put before each new name, such as "sem"`, `teks di depan tiap nama baru, misalnya "sem"`)},
	},
	Call: pivotWider,
}

// A widening gives each case one row, with a column for each of its rows.
type widening struct {
	by, values []string
	names      string
	headings   []string // of the new columns: for each of values, one for each place
	place      []int32  // for each row of the long table, its place among the new columns
	members    [][]int  // for each case, its rows of the long table
}

func pivotWider(c *eval.Call) (value.Value, error) {
	t := c.Table("table")
	w := widening{by: c.Texts("by"), values: c.Texts("values"), names: c.Text("names")}
	spread := append([]string{w.names}, w.values...)
	if w.by == nil {
		w.by = others(t, spread)
	}
	if i := slices.IndexFunc(w.by, func(name string) bool { return slices.Contains(spread, name) }); i >= 0 {
		return nil, c.At("by", widerKeyTwice.Err(words.Raw(w.by[i])))
	}
	if t.Rows == 0 && len(w.by) == 0 {
		return nil, widerNoColumns.Err(words.Raw(w.names))
	}
	cases := t.ListedBy(w.by...)
	_, places := data.Groups(t.Rows, t.Column(w.names))
	if width := len(w.by) + places*len(w.values); !data.Fits(cases.Count, width) {
		return nil, value.TooLarge(cases.Count, width)
	}
	across := t.Levels(w.names)
	w.members, w.place = cases.Members(), across.Group
	if t.Rows == 0 {
		w.members = nil
	}
	if err := w.checkRepeats(t, places); err != nil {
		return nil, err
	}
	w.nameColumns(t.Column(w.names).Take(across.Firsts()), c.Text("prefix"))
	return w.apply(t), nil
}

// checkRepeats refuses two rows for one cell.
func (w widening) checkRepeats(t *value.Table, places int) error {
	filler := slices.Repeat([]int{-1}, places)
	for _, rows := range w.members {
		for _, row := range rows {
			if first := filler[w.place[row]]; first >= 0 {
				keys := append(slices.Clone(w.by), w.names)
				where := value.Each(keys, func(name string) report.Condition { return t.Of(name).Is(t.Column(name).At(row)) })
				filled, listed := syntax.Quote(w.values[0]), strings.Join(value.Each(keys, syntax.Quote), ", ")
				fix := "summarize(" + filled + " = max(" + filled + "), by = [" + listed + "])"
				problem := widerRepeats.Err(words.Int(first+1), words.Int(row+1), value.GroupName(where))
				return problem.Hint(widerRepeatsFix.With(words.Raw(fix)))
			}
			filler[w.place[row]] = row
		}
		for _, row := range rows {
			filler[w.place[row]] = -1
		}
	}
	return nil
}

// nameColumns names the new columns after the labels.
func (w *widening) nameColumns(labels *data.Column, prefix string) {
	var wanted []string
	for _, name := range w.values {
		start := prefix
		if len(w.values) > 1 {
			start = name + "_" + prefix
		}
		for i := range labels.Len() {
			wanted = append(wanted, start+cmp.Or(labels.At(i).String(), "?"))
		}
	}
	w.headings = freshNames(wanted, w.by)
}

// freshNames returns the wanted names, with a number after each that is taken or repeated.
func freshNames(wanted, taken []string) []string {
	all := slices.Clone(taken)
	for _, name := range wanted {
		all = append(all, data.UnusedName(name, all))
	}
	return all[len(taken):]
}

func (w widening) apply(t *value.Table) *value.Table {
	places := len(w.headings) / len(w.values)
	fillers := make([][]int, places)
	for j := range fillers {
		fillers[j] = work.Filled(len(w.members), -1)
	}
	for i, rows := range w.members {
		for _, row := range rows {
			fillers[w.place[row]][i] = row
		}
	}
	series := value.Carry(value.Each(w.by, t.Of), value.Each(w.members, func(rows []int) int { return rows[0] }))
	for j, heading := range w.headings {
		s := value.Carry([]*report.Series{t.Of(w.values[j/places])}, fillers[j%places])[0]
		s.Column, s.Heading = untitled(s.Column).Named(heading).Tidy(), nil
		series = append(series, s)
	}
	out := value.Assemble(reshapedSheet, len(w.members), series...)
	out.Sheet.Fixed = true
	out.Working = func(context.Context, value.Detail) ([]report.Block, error) {
		account := report.Say(widerAccount, words.Int(t.Rows), words.Int(out.Rows), words.Raw(w.names), words.Int(places),
			words.Names(w.values), words.Int(out.Rows*places-t.Rows))
		return []report.Block{working.Title(widerTitle), account}, nil
	}
	sources := func(cases []int) []int { return slices.Concat(data.At(w.members, cases)...) }
	return t.Regroup(&value.Regrouping{
		Sources: sources,
		Build: func(long *value.Table, cases []int) (*value.Table, error) {
			some, rows := w, data.Sequence(long.Rows)
			some.place, some.members = data.At(w.place, sources(cases)), nil
			for _, members := range data.At(w.members, cases) {
				some.members, rows = append(some.members, rows[:len(members)]), rows[len(members):]
			}
			return some.apply(long), nil
		},
	}, out)
}

var (
	widerTitle   = words.Say("Turning rows into columns", "Pengubahan baris menjadi kolom")
	widerAccount = words.Say("The {0} {0|row|rows} become {1}, one for each case. Each of the {3} values of {2} becomes a column of {4}. {5} {5|cell has|cells have} no row to fill {5|it|them}.",
		"Sebanyak {0} baris menjadi {1} baris, satu untuk tiap kasus. Masing-masing dari {3} nilai {2} menjadi kolom berisi {4}. Ada {5} sel yang tidak memiliki baris pengisi.")
	widerNoColumns  = words.Say("the table has no rows, so {0} has no values to make columns of", "tabel tidak memiliki baris, sehingga tidak ada nilai {0} untuk dijadikan kolom")
	widerKeyTwice   = words.Say("{0} cannot both tell the cases apart and make the new columns", "{0} tidak dapat menjadi pembeda kasus sekaligus pembentuk kolom baru")
	widerRepeats    = words.Say("rows {0} and {1} would fill the same cell ({2})", "baris {0} dan {1} akan mengisi sel yang sama ({2})")
	widerRepeatsFix = words.Say("Make one value of them first, as with max, mean or sum: {0}", "Jadikan satu nilai terlebih dahulu, misalnya dengan max, mean, atau sum: {0}")
)
