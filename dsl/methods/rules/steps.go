package rules

import (
	"context"
	"slices"

	"hitung/algorithms/rules"
	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// Unasked, a table of up to wholeLines lines is shown whole, and the first firstLines of a longer one.
// The first workedLines of a table are written out as equations too.
const (
	wholeLines  = 120
	firstLines  = 30
	workedLines = 3
)

// itemsInCell is the most items, paths or sets that one cell lists.
const itemsInCell = 20

// A worker writes the working of a result, in the detail that was asked for.
type worker struct {
	*quantities
	ctx    context.Context
	detail value.Detail
	all    bool // node = "all"
	cut    bool // some table was shortened
}

// Steps implements value.Explainer.
func (r *result) Steps(ctx context.Context, detail value.Detail) ([]report.Block, error) {
	w := &worker{quantities: r.formulas(), ctx: ctx, detail: detail, all: detail.Nodes != nil}
	if w.all && !slices.Equal(detail.Nodes, []string{"all"}) {
		return nil, onlyAll.Err(r.name)
	}
	sets, err := r.explain(w)
	if err != nil {
		return nil, err
	}
	blocks := slices.Concat([]report.Block{working.Title(stepsTitle, r.name), report.Paragraph{Text: r.summary()}},
		w.basketSteps(), sets, w.ruleSteps(), r.conclusion())
	if w.cut && !w.all {
		blocks = append(blocks, report.Say(seeAll, words.Int(value.MaxWorkedRows)).As(report.Aside))
	}
	return blocks, ctx.Err()
}

// fits reports whether a table of so many lines is shown whole.
func (w *worker) fits(lines int) bool {
	return lines <= wholeLines || w.all && lines <= value.MaxWorkedRows
}

// shorten returns those of some lines that are shown, and the table's footer if they are not all.
func shorten[T any](w *worker, lines []T) ([]T, words.Text) {
	if w.fits(len(lines)) {
		return lines, nil
	}
	shown := firstLines
	if w.all {
		shown = value.MaxWorkedRows
	}
	w.cut = true
	return lines[:shown], firstOfAll.With(words.Int(shown), words.Int(len(lines)))
}

// shownBaskets returns the baskets that tables list, and a remark on the others.
func (w *worker) shownBaskets() ([]int, []report.Block) {
	return w.detail.Pick(w.Len(), working.UsualRows(w.Len(), 1))
}

func number(i int) report.Cell { return report.Worth(report.Int(i + 1)) }

// listed joins the first few of n things in a cell.
func listed(n int, thing func(i int) words.Text) report.Cell {
	if n == 0 {
		return report.Words(report.None)
	}
	return report.Words(words.Join(", ", words.First(itemsInCell, n, thing)...))
}

func (w *worker) itemsCell(items []int32) report.Cell {
	return listed(len(items), func(i int) words.Text { return words.Raw(w.names[items[i]]) })
}

func (w *worker) basketSteps() []report.Block {
	shown, remark := w.shownBaskets()
	t := &report.Table{Caption: basketsCaption, Header: []words.Text{basketWord, itemsWord}, Recap: true}
	for _, basket := range shown {
		t.Add(number(basket), w.itemsCell(w.At(basket)))
	}
	var grouped, repeated words.Text
	if w.basketOf != nil {
		grouped = rowsGrouped.With(words.Int(w.table.Rows), words.Int(w.Len()))
	}
	if slices.Max(w.Repeats) > 0 {
		repeated = countedOnce
	}
	blocks := []report.Block{working.Section(basketsCaption)}
	if grouped != nil || repeated != nil || w.howRead() != nil {
		blocks = append(blocks, report.Paragraph{Text: words.Join(" ", grouped, w.howRead(), repeated)})
	}
	return slices.Concat(blocks, []report.Block{t}, remark)
}

// everyItem returns each item as a set, frequent or not.
func (w *worker) everyItem() []rules.Set {
	return value.Each(data.Sequence(w.Items()), func(item int) rules.Set {
		return rules.Set{Items: []int32{int32(item)}, Count: len(w.Holders(int32(item)))}
	})
}

// supportRule states how a support is found and judged.
func (w *worker) supportRule() []report.Block {
	general := report.General(symbol(supportWord, xName), report.Div(symbol(countName, xName), report.Name("N")))
	return []report.Block{report.Say(supportIs), append(report.Equations{general}, report.Work(report.Result, w.n, w.minSupport)...)}
}

// supports works out the first few of some sets, and lists them with their verdicts.
func (w *worker) supports(caption, heading words.Text, sets []rules.Set) []report.Block {
	t := &report.Table{Caption: caption, Header: []words.Text{words.No, heading, words.Count, supportWord, words.Verdict}, Stub: 1}
	sets, t.Footer = shorten(w, sets)
	var worked []*report.Quantity
	for i, s := range sets {
		of := w.set(s)
		verdict := report.Verdict(w.frequent(compute.Ge, of), passes, fails)
		t.Add(number(i), report.Label(w.setName(s.Items)), report.Worth(of.count), report.Worth(of.support), verdict)
		worked = append(worked, of.support)
	}
	return append(firstWorked(worked), t)
}

// firstWorked writes out the first few of some quantities, which a table then lists.
func firstWorked(all []*report.Quantity) []report.Block {
	if len(all) <= workedLines+1 {
		return []report.Block{report.Work(report.Worked, all...)}
	}
	return []report.Block{report.Work(report.Worked, all[:workedLines]...), report.Say(words.RestAlike)}
}

var (
	stepsTitle = words.Say("Association rules by {0}", "Perhitungan algoritma {0}")
	onlyAll    = words.Say(`the working of {0} has no nodes to choose from; node = "all" shows its long tables whole`,
		`perhitungan {0} tidak memiliki node untuk dipilih; node = "all" menampilkan tabel panjangnya secara utuh`)
	seeAll         = words.Say(`To see the long tables whole, up to {0} lines each, use steps(node = "all").`, `Untuk melihat tabel panjang secara utuh, paling banyak {0} baris, gunakan steps(node = "all").`)
	firstOfAll     = words.Say("The first {0} of {1} lines.", "Ditampilkan {0} baris pertama dari {1} baris.")
	basketsCaption = words.Say("The baskets", "Data transaksi")
	itemWord       = words.Say("Item", "Item")
	itemsWord      = words.Say("Items", "Item")
	rowsGrouped    = words.Say("The {0} rows of the data make {1} {1|basket|baskets}, numbered in the order in which they first appear.",
		"Sebanyak {0} baris data dikelompokkan menjadi {1} transaksi, yang dinomori menurut urutan kemunculannya.")
	countedOnce = words.Say("An item that a basket has more than once counts once.", "Item yang muncul lebih dari sekali dalam satu transaksi dihitung satu kali.")
	supportIs   = words.Say("The support of an itemset X is the share of baskets that hold it: n(X) of all N. An itemset passes, and is called frequent, if it reaches the minimum.",
		"Support (nilai penunjang) itemset X adalah jumlah transaksi yang memuat X, yaitu n(X), dibagi jumlah seluruh transaksi N. Itemset dinyatakan lolos, dan disebut frequent, jika nilainya tidak kurang dari minimum.")
	passes = words.Say("Passes", "Lolos")
	fails  = words.Say("Fails", "Tidak Lolos")
)
