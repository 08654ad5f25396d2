package reshape

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/eval"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

var dummiesEntry = &eval.Function{
	Name: "dummies", Family: eval.FamilyPreparing,
	Help: words.Say(`Replaces a column by one of 0 and 1 for each of its labels, named col_label. A cell may list several, as a form's ticked boxes do: "Musik, Film". An empty cell gives 0 in all of them.`,
		`Mengganti sebuah kolom dengan kolom 0 dan 1 untuk tiap labelnya, yang dinamai kolom_label. Satu sel boleh memuat beberapa label, seperti kotak centang pada formulir: "Musik, Film". Sel kosong bernilai 0 pada semuanya.`),
	Example: `table(["hobi"], ["Musik, Film"], ["Film"], ["Olahraga, Musik"]) | dummies(hobi)`,
	Params: []eval.Param{
		eval.TableParam,
		{Name: "col", Type: eval.Columns, Help: words.Say("the column, or several", "kolomnya, boleh lebih dari satu")},
		{Name: "by", Type: eval.Text, Default: `","`, Help: words.Say(`what stands between the labels of a cell, outside brackets; "" keeps each cell whole`, `pemisah label dalam satu sel, di luar tanda kurung; "" membiarkan tiap sel utuh`)},
	},
	Call: dummies,
}

// maxDummies is the most columns that one column may become.
const maxDummies = 1000

func dummies(c *eval.Call) (value.Value, error) {
	t := c.Table("table")
	var steps []*value.Step
	made := map[string][]string{}
	taken := t.Names()
	for _, name := range c.Texts("col") {
		column := t.Column(name)
		b := &boxes{column: name, separator: c.Text("by")}
		if !c.Given("by") && (column.ListsLabels() || column.Kind != data.Label) {
			b.separator = "" // what was declared a label is one
		}
		labels, err := b.labels(column)
		if err != nil {
			return nil, c.At("col", err)
		}
		if !data.Fits(t.Rows, len(taken)+len(labels)) {
			return nil, value.TooLarge(t.Rows, len(taken)+len(labels))
		}
		made[name] = freshNames(value.Each(labels, func(label string) string { return name + "_" + label }), taken)
		taken = append(taken, made[name]...)
		for i, label := range labels {
			steps = append(steps, b.step(made[name][i], label, true))
		}
		c.Note(b.notes(column, c.Given("by"))...)
	}
	out, err := t.Prepare(c.Ctx, explainDummies, len(steps), func(i int, _ *value.Table) (*value.Step, error) { return steps[i], nil })
	if err != nil {
		return nil, err
	}
	var names []string
	for _, name := range t.Names() {
		if made[name] == nil {
			names = append(names, name)
		}
		names = append(names, made[name]...)
	}
	return out.Select(names), nil
}

// boxes reads a column whose cells list labels.
type boxes struct {
	column    string
	separator string // "" if a cell is one label
	last      atomic.Pointer[ticks]
}

// ticks are the labels that the distinct cells of a column list.
type ticks struct {
	of     *data.Column
	cells  *data.Column // the same as labels
	labels data.Dictionary
	in     [][]int32 // for each label, the codes of the cells that list it
	split  bool      // some cell lists several
}

// read returns the ticks of a column. The steps of one column run one after another, and share the reading.
func (b *boxes) read(c *data.Column) *ticks {
	if last := b.last.Load(); last != nil && last.of == c {
		return last
	}
	read := &ticks{of: c, cells: c.AsLabels().Tidy(), labels: data.Dictionary{MatchCase: c.Declared}}
	for code, cell := range read.cells.Labels {
		listed := splitOutsideBrackets(cell, b.separator)
		read.split = read.split || len(listed) > 1
		for _, label := range listed {
			i := read.labels.Code(label)
			if int(i) == len(read.in) {
				read.in = append(read.in, nil)
			}
			read.in[i] = append(read.in[i], int32(code))
		}
	}
	b.last.Store(read)
	return read
}

// splitOutsideBrackets lists the labels in a cell. "Sport (run, swim), Film" has two.
func splitOutsideBrackets(cell, separator string) []string {
	if separator == "" {
		return []string{cell}
	}
	var labels []string
	start, end, depth := 0, 0, 0
	lastClosing := strings.LastIndexByte(cell, ')')
	for piece := range strings.SplitSeq(cell, separator) {
		end += len(piece)
		depth = max(0, depth+strings.Count(piece, "(")-strings.Count(piece, ")"))
		if depth == 0 || end > lastClosing {
			labels, start = append(labels, strings.Join(strings.Fields(cell[start:end]), " ")), end+len(separator)
		}
		end += len(separator)
	}
	return slices.DeleteFunc(labels, func(label string) bool { return label == "" })
}

// labels lists those of a column in an order that does not depend on that of its rows.
func (b *boxes) labels(c *data.Column) ([]string, error) {
	read := b.read(c)
	labels := slices.Clone(read.labels.Labels)
	switch {
	case len(labels) == 0:
		return nil, noLabels.Err(words.Raw(c.Name))
	case len(labels) > maxDummies:
		return nil, tooManyDummies.Err(words.Raw(c.Name), words.Int(len(labels)), words.Int(maxDummies))
	case c.ListsLabels() && !read.split:
		return labels, nil
	}
	slices.SortFunc(labels, func(a, b string) int {
		return cmp.Or(cmp.Compare(numberIn(a), numberIn(b)), cmp.Compare(data.Fold(a), data.Fold(b)), cmp.Compare(a, b))
	})
	return labels, nil
}

// numberIn returns the number that a label is, so that 2 comes before 10. Other labels come after all numbers.
func numberIn(label string) float64 {
	if x, err := strconv.ParseFloat(label, 64); err == nil {
		return x
	}
	return math.Inf(1)
}

func (b *boxes) notes(c *data.Column, told bool) (notes []words.Text) {
	read := b.read(c)
	switch {
	case told || b.separator == "":
	case slices.ContainsFunc(read.labels.Labels, func(label string) bool { return strings.Contains(label, ";") }):
		notes = append(notes, dummiesSemicolons.With(words.Raw(c.Name)))
	case read.split:
		notes = append(notes, dummiesSplit.With(words.Raw(c.Name)))
	}
	if empty := c.Len() - int(compute.Reduce(compute.Count, c, nil).Number); empty > 0 {
		notes = append(notes, dummiesEmpty.With(words.Raw(c.Name), words.Int(empty)))
	}
	return notes
}

// step makes the column of one label. If the rows that it learned from have not seen the label, it is 0 for any row.
func (b *boxes) step(name, label string, seen bool) *value.Step {
	return &value.Step{
		Verb: "dummies", Makes: name, Reads: []string{b.column}, Key: b.separator,
		Because: func(data.Datum) words.Text { return words.Raw(label) },
		Relearn: func(t *value.Table) (*value.Step, error) {
			read := b.read(t.Column(b.column))
			return b.step(name, label, read.of.ListsLabels() || read.labels.Find(label) != data.NoLabel), nil
		},
		Apply: func(t *value.Table) (*data.Column, func(int) report.Formula, error) {
			s, ones := t.Of(b.column), data.Numbers(name, make([]float64, t.Rows))
			if !seen {
				return ones, func(int) report.Formula { return report.Int(0) }, nil
			}
			b.read(s.Column).mark(label, ones.Numbers)
			return ones, b.formulas(s, label, ones.Numbers), nil
		},
	}
}

// mark sets to 1 the rows that list a label.
func (t *ticks) mark(label string, ones []float64) {
	i := t.labels.Find(label)
	if i == data.NoLabel {
		return
	}
	listed := make([]float64, 1+len(t.cells.Labels)) // the first is for NoLabel
	for _, code := range t.in[i] {
		listed[1+code] = 1
	}
	for row, code := range t.cells.Codes {
		ones[row] = listed[1+code]
	}
}

// formulas tests each cell for a label. One whose spacing or brackets would mislead that test keeps its value.
func (b *boxes) formulas(s *report.Series, label string, ones []float64) func(row int) report.Formula {
	var lock sync.Mutex
	gives := map[string]float64{} // by the text of a cell
	return func(row int) report.Formula {
		f, cell := b.formula(s.At(row), label), s.Column.At(row).String()
		lock.Lock()
		defer lock.Unlock()
		if _, tried := gives[cell]; !tried {
			gives[cell] = f.Value().Number
		}
		if gives[cell] != ones[row] {
			return report.Fixed(ones[row])
		}
		return report.Twin{Paper: report.Num(ones[row]), Sheet: f}
	}
}

func (b *boxes) formula(cell report.Ref, label string) report.Formula {
	test := report.Do(compute.Eq, report.Do(compute.AsLabel, cell), report.Text(label))
	if b.separator != "" && cell.Series.Column.Kind == data.Label {
		between := report.Text(b.separator)
		tight := report.Do(compute.Replace, cell, report.Text(b.separator+" "), between)
		sought := b.separator + strings.ReplaceAll(label, b.separator+" ", b.separator) + b.separator
		test = report.Do(compute.Contains, report.Do(compute.Concat, report.Text("!!!"), between, tight, between), report.Text(sought))
	}
	return report.Do(compute.Coalesce, report.If(test, report.Int(1), report.Int(0)), report.Int(0))
}

// dummiesAcross is how many columns of 0 and 1 one table of working holds, to fit a page.
const dummiesAcross = 6

// explainDummies lists each column's labels with their counts, and then shows the chosen rows.
func explainDummies(out *value.Table, made []value.Made, detail value.Detail) (blocks []report.Block) {
	for len(made) > 0 {
		name := made[0].Reads[0]
		n := 1
		for n < len(made) && made[n].Reads[0] == name {
			n++
		}
		blocks, made = append(blocks, explainColumn(out, out.Of(name), made[:n], detail)...), made[n:]
	}
	return blocks
}

func explainColumn(out *value.Table, source *report.Series, made []value.Made, detail value.Detail) []report.Block {
	header := []words.Text{labelHeading, words.Column, words.Count}
	counts := &report.Table{Caption: dummiesCaption.With(source.Title()), Header: header, Stub: 1}
	for _, m := range made {
		count := report.StatOf(compute.Sum, m.After, compute.Of(compute.Sum, m.After.Column.Numbers))
		counts.Add(report.Words(m.Because(data.Nil())), report.Words(m.After.Title()), report.Worth(count))
	}
	blocks := []report.Block{working.Title(dummiesTitle, source.Title()), report.Say(dummiesRule, source.Title()), counts}
	rows, remark := detail.Pick(out.Rows, working.UsualRows(out.Rows, len(made)))
	heading, key := out.RowKey()
	for some := range slices.Chunk(made, dummiesAcross) {
		t := &report.Table{Caption: dummiesRows.With(source.Title()), Header: []words.Text{heading, source.Title()}}
		for _, m := range some {
			t.Header = append(t.Header, m.Because(data.Nil()))
		}
		for _, row := range rows {
			cells := append([]report.Formula{key(row), source.At(row)}, report.Across(working.MadeSeries(some), row)...)
			t.Add(value.Each(cells, report.Worth)...)
		}
		blocks = append(blocks, t)
		if value.Showable(blocks) != nil {
			break // steps refuses this much already
		}
	}
	return append(blocks, remark...)
}

var (
	noLabels       = words.Say("{0} has no labels to make columns of", "{0} tidak memiliki label untuk dijadikan kolom")
	tooManyDummies = words.Say("{0} has {1} labels, which is past the limit of {2} columns of 0 and 1", "{0} memiliki {1} label, melebihi batas {2} kolom 0 dan 1")
	dummiesSplit   = words.Say(`The cells of {0} are split at their commas. To keep each whole, write by = "".`,
		`Sel {0} dipisah pada tanda komanya. Agar tiap sel tetap utuh, tulis by = "".`)
	dummiesSemicolons = words.Say(`{0} has semicolons. If they stand between labels, write by = ";".`, `{0} memuat titik koma. Jika itu pemisah label, tulis by = ";".`)
	dummiesEmpty      = words.Say("{0} is empty in {1} {1|row|rows}, which {1|gets|get} 0 in each of its columns.", "{0} kosong pada {1} baris, yang diberi 0 pada semua kolomnya.")
	dummiesTitle      = words.Say("Turning {0} into columns of 0 and 1", "Pengubahan {0} menjadi kolom 0 dan 1")
	dummiesRule       = words.Say("Each label gets a column, which is 1 where {0} has that label and otherwise 0.", "Tiap label mendapat satu kolom, yang bernilai 1 jika {0} memuat label itu dan 0 jika tidak.")
	dummiesCaption    = words.Say("Labels of {0}", "Label pada {0}")
	dummiesRows       = words.Say("{0} as 0 and 1", "{0} dalam bentuk 0 dan 1")
	labelHeading      = words.Say("Label", "Label")
)
