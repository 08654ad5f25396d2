package rules

import (
	"slices"
	"strconv"

	"hitung/algorithms/rules"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// aprioriSteps shows the tabular form, and then the candidates and the frequent sets of each size.
func aprioriSteps(w *worker) ([]report.Block, error) {
	blocks := append(w.tabularSteps(), working.Section(sizeHeading.With(words.Int(1))))
	blocks = append(blocks, w.supportRule()...)
	blocks = append(blocks, w.candidates(1, w.everyItem)...)
	for size := 2; size <= w.sets.Sizes()+1; size++ {
		if err := w.ctx.Err(); err != nil {
			return nil, err
		}
		blocks = append(blocks, w.sizeSteps(size)...)
		if err := value.Showable(blocks); err != nil {
			return nil, err
		}
	}
	return blocks, nil
}

// How many items one table of the tabular form holds, to fit a page, and how many all of them hold unasked.
const (
	itemsAcross  = 8
	tabularItems = 3 * itemsAcross
)

func (w *worker) tabularSteps() []report.Block {
	items, most := w.everyItem(), tabularItems
	if w.all {
		most = wholeLines
	}
	blocks := []report.Block{working.Section(tabularCaption), report.Say(tabularIs)}
	if len(items) > most {
		items, w.cut = commonestFirst(items)[:most], true
		blocks = append(blocks, report.Say(commonestShown, words.Int(most), words.Int(w.Items())))
	}
	tables := (len(items) + itemsAcross - 1) / itemsAcross
	for i := range tables {
		t := w.tabularTable(items[i*len(items)/tables : (i+1)*len(items)/tables])
		if tables > 1 {
			t.Caption = tabularPart.With(words.Int(i + 1))
		}
		blocks = append(blocks, t)
	}
	return blocks
}

func (w *worker) tabularTable(items []rules.Set) *report.Table {
	shown, _ := w.shownBaskets()
	t := &report.Table{Caption: tabularCaption, Header: []words.Text{basketWord}}
	totals := []report.Cell{report.Words(words.Count).Bold(true)}
	if len(shown) < w.Len() {
		totals[0].Text = inAllBaskets
	}
	for _, s := range items {
		t.Header, totals = append(t.Header, words.Raw(w.names[s.Items[0]])), append(totals, report.Worth(w.set(s).count).Bold(true))
	}
	for _, basket := range shown {
		cells := value.Each(items, func(s rules.Set) report.Cell { return report.Worth(w.tick(basket, s.Items[0])) })
		t.Add(slices.Insert(cells, 0, number(basket))...)
	}
	t.Add(totals...)
	return t
}

// tick is a cell of the tabular form.
func (w *worker) tick(basket int, item int32) report.Formula {
	switch {
	case w.form != nil:
		return w.form.items[item]().At(basket)
	case w.Holds(basket, item):
		return report.Fixed(1)
	}
	return report.Fixed(0)
}

// level names the candidates or the frequent sets of a size, as in C2 and L2.
func level(letter string, size int) words.Text { return words.Raw(letter + strconv.Itoa(size)) }

// sizeSteps joins, prunes and counts the candidates of a size from 2.
func (w *worker) sizeSteps(size int) []report.Block {
	joins, smaller := w.sets.Joins(size), level("L", size-1)
	if joins == 0 {
		return []report.Block{report.Say(nothingToJoin, smaller, words.Int(size))}
	}
	blocks := []report.Block{working.Section(sizeHeading.With(words.Int(size)))}
	if size == 2 {
		blocks = append(blocks, report.Say(pairedUp, words.Int(joins)))
	} else {
		blocks = append(blocks, report.Say(joinedUp, smaller, words.Int(joins), level("C", size)))
		blocks = append(blocks, w.pruning(size, joins-w.sets.Counted[size-1])...)
	}
	if w.sets.Counted[size-1] == 0 {
		return append(blocks, report.Say(noneLeft).As(report.Finding))
	}
	return append(blocks, w.candidates(size, func() (left []rules.Set) {
		for candidate, lacking := range w.sets.Joined(size) {
			if len(left) == w.sets.Counted[size-1] || w.ctx.Err() != nil {
				break
			}
			if lacking == nil {
				left = append(left, rules.Set{Items: candidate, Count: w.Count(candidate)})
			}
		}
		return left
	})...)
}

// pruning lists the candidates that are dropped uncounted, each with the reason.
func (w *worker) pruning(size, pruned int) []report.Block {
	if pruned == 0 {
		return []report.Block{report.Say(nonePruned)}
	}
	t := &report.Table{Caption: prunedCaption.With(words.Int(size)), Header: []words.Text{words.No, candidateWord, lackingWord}, Stub: 1}
	shown := pruned
	if !w.fits(pruned) {
		shown, w.cut = workedLines, true
		t.Footer = firstOfAll.With(words.Int(shown), words.Int(pruned))
	}
	for candidate, lacking := range w.sets.Joined(size) {
		if len(t.Rows) == shown || w.ctx.Err() != nil {
			break
		}
		if lacking != nil {
			t.Add(number(len(t.Rows)), report.Label(w.setName(candidate)), report.Label(w.setName(lacking)))
		}
	}
	return []report.Block{report.Say(somePruned, words.Int(pruned)), t}
}

// candidates gives the supports of all the candidates of a size or, if they are many, of those that pass.
func (w *worker) candidates(size int, all func() []rules.Set) []report.Block {
	counted, frequent := w.sets.Counted[size-1], w.sets.OfSize(size)
	var blocks []report.Block
	fits := w.fits(counted)
	w.cut = w.cut || !fits
	if fits {
		blocks = w.supports(candidatesCaption.With(words.Int(size)), itemsetWord, all())
	} else if frequent != nil {
		blocks = w.supports(frequentCaption.With(words.Int(size)), itemsetWord, frequent)
		blocks = slices.Insert(blocks, 0, report.Block(report.Say(onlyPassing, words.Int(counted))))
	}
	if frequent == nil {
		return append(blocks, report.Say(nonePasses, words.Int(counted)).As(report.Finding))
	}
	found := somePass.With(words.Int(len(frequent)), words.Int(counted), level("L", size))
	if len(frequent) <= itemsInCell {
		found = words.Join(": ", found, words.Join(", ", value.Each(frequent, w.braced)...))
	}
	return append(blocks, report.Paragraph{Text: words.Join("", found, words.Raw(".")), Tone: report.Finding})
}

func (w *worker) braced(s rules.Set) words.Text { return words.Raw("{" + w.setName(s.Items) + "}") }

var (
	tabularIs      = words.Say("Each item gets a column, which is 1 if the basket has it and otherwise 0.", "Tiap item mendapat satu kolom, yang bernilai 1 jika item itu ada dalam transaksi dan 0 jika tidak.")
	commonestShown = words.Say("The {0} commonest of the {1} items are shown.", "Yang ditampilkan adalah {0} item tersering dari {1} item.")
	tabularPart    = words.Say("Tabular form, part {0}", "Format tabular bagian {0}")
	inAllBaskets   = words.Say("In all baskets", "Seluruh transaksi")

	sizeHeading = words.Say("Itemsets of size {0}", "Pembentukan {0}-itemset")
	pairedUp    = words.Say("Each item of L1 is paired with each other one, which gives the {0} {0|candidate|candidates} of C2.",
		"Tiap item pada L1 dipasangkan dengan item lainnya, sehingga diperoleh {0} kandidat (C2).")
	joinedUp = words.Say("Two itemsets of {0} are joined if they differ only in their last item, which gives the {1} {1|candidate|candidates} of {2}.",
		"Dua itemset pada {0} digabungkan (join) jika hanya berbeda pada item terakhirnya, sehingga diperoleh {1} kandidat ({2}).")
	nothingToJoin = words.Say("{0} has no two itemsets that can be joined, so there is no candidate of size {1} and the search ends.",
		"Pada {0} tidak ada dua itemset yang dapat digabungkan, sehingga kandidat {1}-itemset tidak terbentuk dan pencarian berhenti.")
	nonePruned = words.Say("Every subset of each candidate is frequent, so none is pruned.", "Semua subset dari tiap kandidat tergolong frequent, sehingga tidak ada yang dipangkas.")
	somePruned = words.Say("An itemset cannot be frequent unless all its subsets are. So {0} {0|candidate is|candidates are} pruned without being counted.",
		"Suatu itemset tidak mungkin frequent jika ada subsetnya yang tidak frequent. Karena itu, {0} kandidat dipangkas (prune) tanpa perlu dihitung.")
	noneLeft          = words.Say("No candidate is left, so the search ends.", "Tidak ada kandidat yang tersisa, sehingga pencarian berhenti.")
	candidateWord     = words.Say("Candidate", "Kandidat")
	lackingWord       = words.Say("Subset that is not frequent", "Subset yang tidak frequent")
	prunedCaption     = words.Say("Pruned candidates of size {0}", "Kandidat {0}-itemset yang dipangkas")
	candidatesCaption = words.Say("Support of the candidates of size {0}", "Support kandidat {0}-itemset")
	frequentCaption   = words.Say("Frequent itemsets of size {0}", "Frequent {0}-itemset")
	onlyPassing       = words.Say("Of the {0} candidates, only those that pass are listed.", "Dari {0} kandidat, hanya yang lolos yang ditampilkan.")
	nonePasses        = words.Say("Of {0} {0|candidate|candidates} none passes, so the search ends.", "Dari {0} kandidat tidak ada yang lolos, sehingga pencarian berhenti.")
	somePass          = words.Say("{0} of {1} {1|candidate|candidates} {0|passes and makes|pass and make} up {2}", "Sebanyak {0} dari {1} kandidat lolos dan membentuk {2}")
)
