package tables

import (
	"cmp"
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

var joinEntry = &eval.Function{
	Name: "join", Family: eval.FamilyTables,
	Help: words.Say("Adds the columns of another table to the rows whose key is the same. Every row is kept: one without a match gets missing values, and one with several is repeated. A missing key matches nothing.",
		"Menambahkan kolom dari tabel lain pada baris yang kuncinya sama. Semua baris dipertahankan: yang tidak punya pasangan diisi nilai kosong, dan yang punya beberapa pasangan diulang. Kunci yang kosong tidak cocok dengan apa pun."),
	Example: `dataset("tennis") | join(table(["outlook", "cuaca"], ["sunny", "cerah"], ["cloudy", "berawan"], ["rainy", "hujan"]), by = outlook)`,
	Params: []eval.Param{
		eval.TableParam,
		{Name: "other", Type: eval.Table, Help: words.Say("the table to take columns from", "tabel yang kolomnya ditambahkan")},
		{Name: "by", Type: eval.Columns, Optional: true, Help: words.Say("the key; without it, every column that both tables have", "kuncinya; jika tidak disebut, semua kolom yang dimiliki kedua tabel")},
		{Name: "keep", Type: eval.Choice, Choices: []string{"all", "matched"}, Default: `"all"`,
			Help: words.Say("which rows to keep", "baris yang dipertahankan")},
	},
	Call: join,
}

func join(c *eval.Call) (value.Value, error) {
	t, other, by := c.Table("table"), c.Table("other"), c.Texts("by")
	if by == nil {
		by = slices.DeleteFunc(t.Names(), func(name string) bool { return other.Index(name) < 0 })
	}
	if len(by) == 0 {
		return nil, noCommonColumn.Err()
	}
	matches, err := matchRows(t.Table, other.Table, by)
	if err != nil {
		return nil, c.At("by", err)
	}
	names := t.Names()
	for _, s := range besideKeys(other, by) {
		name := data.UnusedName(s.Column.Name, names)
		names = append(names, name)
		if name != s.Column.Name {
			c.Note(joinRenamed.With(words.Raw(s.Column.Name), words.Raw(name)))
		}
	}
	account := accountOf(matches, other.Rows)
	account.By, account.Added, account.KeepsUnmatched = by, names[len(t.Columns):], c.Text("keep") == "all"
	rows := t.Rows - account.Repeated + account.Copies
	if !data.Fits(rows, len(names)+2) { // the two lists of row numbers weigh as much as columns
		return nil, value.TooLarge(rows, len(names))
	}
	left, right := matches.pairs(rows, account.KeepsUnmatched)
	c.Note(account.Notes()...)
	out, stage := newJoiner(t, other, by, names).join(t, left, right)
	out.Working = func(context.Context, value.Detail) ([]report.Block, error) { return account.Steps(out.Rows), nil }
	if other.Summarizes(t) && account.Keys < t.Rows {
		if stage.Lookups == nil {
			out.SawAllRows(joinSawAll.With(words.Names(names[len(t.Columns):])))
		} else {
			stage.Summary, stage.Rejoin = other, rejoin(by, names)
		}
	}
	return out, nil
}

// accountOf counts what becomes of the rows that have the given matches among the others.
func accountOf(m matches, others int) joinAccount {
	j := joinAccount{Rows: len(m.key), Others: others, Unused: others}
	uses := data.Sizes(m.key, len(m.rows))
	for key, found := range m.rows {
		used := int(uses[key])
		switch {
		case len(found) == 0:
			j.Unmatched += used
		case len(found) > 1:
			j.Repeated += used
			j.Copies += used * len(found)
		}
		if used > 0 {
			j.Keys++
			j.Unused -= len(found)
		}
	}
	return j
}

// rejoin returns a function that joins a summary, which has one row for each key, under the given names.
func rejoin(by, names []string) func(t, summary *value.Table) (*value.Table, error) {
	return func(t, summary *value.Table) (*value.Table, error) {
		right, err := firstMatches(t, summary, by)
		if err != nil {
			return nil, err
		}
		out, stage := newJoiner(t, summary, by, names).join(t, data.Sequence(t.Rows), right)
		stage.Summary, stage.Rejoin = summary, rejoin(by, names)
		return out, nil
	}
}

func besideKeys(t *value.Table, by []string) []*report.Series {
	return slices.DeleteFunc(slices.Clone(t.Series), func(s *report.Series) bool { return slices.Contains(by, s.Column.Name) })
}

// firstMatches returns, for each row of t, the first row of other that has its key, or -1.
func firstMatches(t, other *value.Table, by []string) ([]int, error) {
	m, err := matchRows(t.Table, other.Table, by)
	return m.firsts(), err
}

// A joiner sets the columns of another table beside any rows of one.
type joiner struct {
	added   []*report.Series
	names   []string      // of all columns in the result
	lookups []*value.Step // that find the added columns by their key; none if a key is repeated
}

func newJoiner(t, other *value.Table, by, names []string) joiner {
	j := joiner{added: besideKeys(other, by), names: names}
	if _, keys := data.Groups(other.Rows, value.Each(by, other.Column)...); keys < other.Rows {
		return j
	}
	j.lookups = make([]*value.Step, len(j.added))
	for i := range j.added {
		find := func(t *value.Table) (*data.Column, func(int) report.Formula, error) {
			rows, err := firstMatches(t, other, by)
			found := value.Carry(j.added[i:i+1], rows)[0]
			return found.Column, found.Define, err
		}
		j.lookups[i] = &value.Step{Verb: "join", Makes: names[len(t.Columns)+i], Reads: by, Apply: find}
	}
	return j
}

// join sets the left rows of t beside the right rows of the added columns.
func (j joiner) join(t *value.Table, left, right []int) (*value.Table, *value.Regrouping) {
	series := append(value.Carry(t.Series, left), value.Carry(j.added, right)...)
	for i, whole := range slices.Concat(t.Series, j.added) {
		series[i].Column = t.Remaining(whole.Column, series[i].Column).Named(j.names[i])
	}
	out := value.Assemble(words.SheetJoined, len(left), series...)
	out.Sheet.Fixed = true
	stage := &value.Regrouping{
		Carries: true,
		Lookups: j.lookups,
		Sources: func(rows []int) []int { return data.At(left, rows) },
		Build: func(sources *value.Table, rows []int) (*value.Table, error) {
			again, _ := j.join(sources, data.Sequence(len(rows)), data.At(right, rows))
			return again, nil
		},
	}
	return t.Regroup(stage, out), stage
}

// matches says which rows of another table have the key of each row of one.
type matches struct {
	key  []int32 // of each row
	rows [][]int // of the other table, for each key
}

// firsts returns the first match of each row, or -1.
func (m matches) firsts() []int {
	ofKey, firsts := slices.Repeat([]int32{-1}, len(m.rows)), work.Make[int](len(m.key))
	for key, found := range m.rows {
		if len(found) > 0 {
			ofKey[key] = int32(found[0])
		}
	}
	work.Pass(len(firsts), 1<<16, func(lo, hi int) {
		for row := lo; row < hi; row++ {
			firsts[row] = int(ofKey[m.key[row]])
		}
	})
	return firsts
}

// pairs lists each row beside each of its matches, and one that has none beside -1 if it is kept. They are so many if all are kept.
func (m matches) pairs(count int, keepsUnmatched bool) (left, right []int) {
	if keepsUnmatched && count == len(m.key) {
		return data.Sequence(count), m.firsts()
	}
	left, right = work.Make[int](count)[:0], work.Make[int](count)[:0]
	for row, key := range m.key {
		if len(m.rows[key]) == 0 && keepsUnmatched {
			left, right = append(left, row), append(right, -1)
		}
		for _, match := range m.rows[key] {
			left, right = append(left, row), append(right, match)
		}
	}
	return left, right
}

// matchRows finds, for each row of t, the rows of other that have its key.
func matchRows(t, other *data.Table, by []string) (matches, error) {
	// The two tables' keys are stacked, so that equal keys fall in one group.
	keys := make([]*data.Column, len(by))
	for i, name := range by {
		if other.Index(name) < 0 {
			return matches{}, otherLacksKey.Err(words.Raw(name)).Hint(words.Suggest(name, other.Names()))
		}
		own, theirs := t.Column(name), other.Column(name)
		if err := cmp.Or(value.Matchable(own, theirs), value.Matchable(theirs, own)); err != nil {
			return matches{}, err
		}
		if own.Kind != data.Number || theirs.Kind != data.Number {
			own = own.AsLabels()
			theirs = value.Conform(theirs, own)
		}
		codes, numbers := stacked(theirs.Codes, own.Codes), stacked(theirs.Numbers, own.Numbers)
		keys[i] = &data.Column{Kind: own.Kind, Labels: own.Labels, Codes: codes, Numbers: numbers}
	}
	group, count := data.Groups(t.Rows+other.Rows, keys...)
	m := matches{key: group[other.Rows:], rows: data.Members(group[:other.Rows], count)}
	for key, rows := range m.rows {
		if len(rows) > 0 && slices.ContainsFunc(keys, func(c *data.Column) bool { return c.IsMissing(rows[0]) }) {
			m.rows[key] = nil
		}
	}
	return m, nil
}

func stacked[T int32 | float64](top, bottom []T) []T {
	all := work.Make[T](len(top) + len(bottom))
	below := all[copy(all, top):]
	work.Pass(len(bottom), 1<<17, func(lo, hi int) { copy(below[lo:], bottom[lo:hi]) })
	return all
}

// A joinAccount is what became of the rows of two tables.
type joinAccount struct {
	By, Added      []string
	Rows, Others   int // of the first table and of the other
	Keys           int // how many the first table has
	Unmatched      int
	KeepsUnmatched bool
	Repeated       int // rows with several matches
	Copies         int // the rows that those become
	Unused         int // rows of the other table
}

// Notes tells of the rows that did not simply gain columns.
func (j joinAccount) Notes() []words.Text {
	var notes []words.Text
	switch {
	case j.Unmatched > 0 && j.KeepsUnmatched:
		notes = append(notes, joinUnmatched.With(words.Int(j.Unmatched)))
	case j.Unmatched > 0:
		notes = append(notes, joinDropped.With(words.Int(j.Unmatched)))
	}
	if j.Repeated > 0 {
		notes = append(notes, joinRepeated.With(words.Int(j.Repeated), words.Int(j.Copies)))
	}
	return notes
}

// Steps accounts for every row, up to the given number in the result.
func (j joinAccount) Steps(result int) []report.Block {
	key := joinKey.With(words.Int(j.Rows), words.Names(j.By), words.Int(j.Others))
	if len(j.Added) > 0 {
		key = words.Join(" ", key, joinAdds.With(words.Names(j.Added)))
	}
	counts := append([]words.Text{joinMatched.With(words.Int(j.Rows - j.Unmatched))}, j.Notes()...)
	if j.Unused > 0 {
		counts = append(counts, joinUnused.With(words.Int(j.Unused)))
	}
	counts = append(counts, joinResult.With(words.Int(result)))
	return []report.Block{working.Title(joinTitle), report.Paragraph{Text: key}, report.Paragraph{Text: words.Join(" ", counts...)}}
}

var (
	joinTitle = words.Say("Joining tables", "Penggabungan tabel")
	joinKey   = words.Say("Each of the {0} {0|row|rows} is matched by {1} with the {2} {2|row|rows} of the other table.",
		"Sebanyak {0} baris dicocokkan menurut {1} dengan {2} baris tabel kedua.")
	joinAdds    = words.Say("This adds {0}.", "Kolom yang ditambahkan: {0}.")
	joinMatched = words.Say("{0} {0|row has|rows have} a match.", "{0} baris memiliki pasangan.")
	joinDropped = words.Say("{0} {0|row has|rows have} no match in the other table, and {0|is|are} dropped.",
		"{0} baris tidak memiliki pasangan di tabel kedua, sehingga dibuang.")
	joinRepeated = words.Say("{0} {0|row matches|rows match} more than one row of the other table, and {0|is|are} repeated to make {1}.",
		"{0} baris cocok dengan lebih dari satu baris tabel kedua, sehingga diulang menjadi {1} baris.")
	joinUnused = words.Say("{0} {0|row|rows} of the other table {0|matches|match} none, and {0|is|are} not used.",
		"{0} baris tabel kedua tidak memiliki pasangan, sehingga tidak dipakai.")
	joinResult = words.Say("The result has {0} {0|row|rows}.", "Hasilnya terdiri atas {0} baris.")
	joinSawAll = words.Say("The summary joined as {0} was made of all rows, test rows too, so the score may be too good. Split first, and join a summary of the training rows to them.",
		"Ringkasan {0} yang digabungkan dihitung dari semua baris, termasuk data uji, sehingga hasil evaluasi dapat terlalu tinggi. Lakukan split dahulu, lalu gabungkan data latih dengan ringkasannya sendiri.")
	noCommonColumn = words.Say("the two tables have no column in common to join by", "kedua tabel tidak memiliki kolom yang sama untuk digabungkan")
	otherLacksKey  = words.Say("the other table has no column {0}", "tabel kedua tidak memiliki kolom {0}")
	joinUnmatched  = words.Say("{0} {0|row has|rows have} no match in the other table, and {0|gets|get} missing values.", "{0} baris tidak memiliki pasangan di tabel kedua, sehingga diisi nilai kosong.")
	joinRenamed    = words.Say("Both tables have {0}; the other table's is named {1}.", "Kedua tabel memiliki {0}; milik tabel kedua dinamai {1}.")
)
