package tree

import (
	"context"
	"slices"

	"hitung/algorithms/tree"
	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/eval"
	"hitung/dsl/model"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

var cartFunction = model.Function(&eval.Function{
	Name: "cart",
	Help: words.Say("Builds a CART decision tree: every node has two branches, and the split with the lowest weighted Gini index wins. Numbers are cut at midpoints and labels are put in two groups. Use steps for the Gini table of each node and the rules.",
		"Membentuk pohon keputusan CART: setiap node memiliki dua cabang, dan dipilih pembagian dengan indeks Gini terbobot terendah. Atribut numerik dibagi pada titik tengah dan label dibagi menjadi dua kelompok. Gunakan steps untuk melihat tabel Gini tiap node dan aturannya."),
	Example: `dataset("tennis") | cart(play) | steps()`,
	Params:  BinaryParams(),
	Fields:  fieldNames(),
	Tables: map[string]string{
		"gains": "node attribute gini_split gain",
		"nodes": "node attribute value cases ? gini gini_split gain",
		"rules": outlines["rules"],
	},
}, model.Method{Title: words.Raw("CART"), Fit: func(ctx context.Context, training *model.Training, o value.Options) (model.Fitted, error) {
	return fit(ctx, training, BinaryOptions(o))
}})

// BinaryParams returns the options of a tree with two branches at each node.
func BinaryParams() []eval.Param {
	return []eval.Param{
		{Name: "criterion", Type: eval.Choice, Choices: []string{"gini", "entropy"}, Default: `"gini"`,
			Help: words.Say("the impurity that a split lessens", "ukuran ketidakmurnian yang diperkecil oleh pembagian")},
		maxDepthParam,
		{Name: "min_cases", Type: eval.Whole, Range: eval.AtLeast(1), Default: "1",
			Help: words.Say("the fewest cases in each branch", "jumlah kasus minimal pada tiap cabang")},
	}
}

// BinaryOptions reads the arguments of [BinaryParams].
func BinaryOptions(o value.Options) tree.Options {
	options := tree.CART()
	options.Gini, options.MaxDepth, options.MinCases = o.Text("criterion") == "gini", o.Int("max_depth"), o.Number("min_cases")
	return options
}

// impurity names what the tree lessens.
func (t fitted) impurity() string {
	if t.Gini {
		return "Gini"
	}
	return "Entropy"
}

// labelsOf returns the labels on one side of a grouping.
func (t fitted) labelsOf(s tree.Split, branch int) []string {
	return value.Each(s.Grouping[branch], func(code int32) string { return t.Features[s.Feature].Labels[code] })
}

// group writes one side of a grouping: "sunny" or "{sunny, rainy}".
func (t fitted) group(s tree.Split, branch int) words.Text {
	labels := t.labelsOf(s, branch)
	if len(labels) == 1 {
		return words.Raw(labels[0])
	}
	shown := words.Each[words.Raw](labels[:min(len(labels), shownValues)])
	if more := len(labels) - len(shown); more > 0 {
		shown = append(shown, moreValues.With(words.Int(more)))
	}
	return words.Join("", words.Raw("{"), words.Join(", ", shown...), words.Raw("}"))
}

// whereGrouped asks for the rows on one side of a grouping. Conditions must all hold, so it
// asks for several labels by ruling out the others, until they are more than a count takes.
func (t fitted) whereGrouped(s tree.Split, branch int) []report.Condition {
	series, labels, own := t.series[s.Feature], t.Features[s.Feature].Labels, s.Grouping[branch]
	if len(own) == 1 {
		return []report.Condition{series.Is(data.Text(labels[own[0]]))}
	}
	var where []report.Condition
	for code := 0; code < len(labels) && len(where) <= mostConditions; code++ {
		if _, found := slices.BinarySearch(own, int32(code)); !found {
			where = append(where, report.Condition{Series: series, Is: compute.Ne, To: report.Text(labels[code])})
		}
	}
	return where
}

// takes tests whether a cell that is not missing goes down a branch.
func (t fitted) takes(cell report.Formula, s tree.Split, branch int) report.Formula {
	switch {
	case t.numeric(s.Feature):
		return report.Do(cutSides[branch].op, cell, report.Num(s.Cut))
	case s.Grouping == nil:
		return report.Do(compute.Eq, cell, report.Text(t.Features[s.Feature].Labels[branch]))
	}
	operands := []report.Formula{cell}
	for _, label := range t.labelsOf(s, branch) {
		operands = append(operands, report.Text(label))
	}
	return report.Do(compute.In, operands...)
}

// giniOf is 1 - Σ p² over the shares p that parts have of a whole.
func giniOf(parts []*report.Quantity, whole *report.Quantity) report.Formula {
	squares := value.Each(parts, func(part *report.Quantity) report.Formula {
		return report.Square(report.Fraction{Top: part, Bottom: whole})
	})
	gini := report.Sub(report.Int(1), report.Add(squares...))
	return report.Twin{Paper: gini, Sheet: report.If(report.Do(compute.Eq, whole, report.Int(0)), report.Int(0), gini)}
}

// scoreGini works out an attribute's Gini split from the weighted terms of its lines, and what that saves on their base.
func (t *nodeTable) scoreGini(a *scoredAttribute, base *tableLine, terms []report.Formula) {
	of, gain := t.of.feature(a.Feature), report.Fixed(0)
	if len(terms) > 0 {
		a.giniSplit = report.Derive(symbol("GiniSplit", of), report.Gapless(report.Add(terms...)), a.test.GiniSplit)
		gain = t.gain(base, []report.Formula{a.giniSplit})
	}
	a.gain = report.Derive(symbol("ΔGini", of), gain, a.test.Gain)
}

// A score is one of the numbers that a table gives for a whole attribute.
type score struct {
	heading words.Raw
	of      func(*scoredAttribute) *report.Quantity
	decides bool
}

// byGiniSplit reports whether the lowest Gini split wins, as it does unless attributes are scored on different cases.
func (t *nodeTable) byGiniSplit() bool {
	return t.of.Gini && !slices.ContainsFunc(t.attributes, func(a scoredAttribute) bool { return a.known != nil })
}

// scores lists the scores that the table shows.
func (t *nodeTable) scores() []score {
	gain := func(a *scoredAttribute) *report.Quantity { return a.gain }
	giniSplit := func(a *scoredAttribute) *report.Quantity { return a.giniSplit }
	switch {
	case t.byGiniSplit():
		return []score{{"Gini Split", giniSplit, true}}
	case t.of.Gini:
		return []score{{"Gini Split", giniSplit, false}, {"ΔGini", gain, true}}
	case t.of.Ratio:
		return []score{
			{"Gain", gain, false},
			{"Split Info", func(a *scoredAttribute) *report.Quantity { return a.splitInfo }, false},
			{"Gain Ratio", func(a *scoredAttribute) *report.Quantity { return a.ratio }, true},
		}
	}
	return []score{{"Gain", gain, true}}
}

// sideColumns heads the two sides of a table of candidates, and the score that compares them.
// It returns how many classes they count, and a sentence that names those.
func (t *nodeTable) sideColumns(table *report.Table, sides [2]words.Text) (classes int, legend []words.Text) {
	const classesShown = 4
	var symbols, names []words.Text
	for i := 0; i < len(t.classes) && len(t.classes) <= classesShown; i++ {
		symbols = append(symbols, countSymbol(i))
		names = append(names, words.Join(" = ", symbols[i], t.of.class(t.classes[i])))
	}
	for _, side := range sides {
		from := len(table.Header)
		table.Header = slices.Concat(table.Header, []words.Text{words.Raw("S")}, symbols, []words.Text{words.Raw(t.of.impurity())})
		table.Spans = append(table.Spans, report.Span{Text: side, From: from, Width: len(table.Header) - from})
	}
	table.Header = append(table.Header, t.scores()[0].heading)
	if names != nil {
		legend = append(legend, words.Join("", words.Series(names...), words.Raw(".")))
	}
	return len(symbols), legend
}

// candidate works out one of an attribute's cuts or groupings.
func (w *workings) candidate(t *nodeTable, s *tree.Site, cut tree.Cut) scoredAttribute {
	return w.attribute(t, s, cut.Split, tree.Test{Gain: cut.Gain, GiniSplit: cut.GiniSplit, Cuts: 1}, false)
}

// sideCells fills the columns of sideColumns for one candidate.
func (w *workings) sideCells(t *nodeTable, s *tree.Site, cut tree.Cut, classes int) []report.Cell {
	one := w.candidate(t, s, cut)
	var cells []report.Cell
	for _, side := range one.lines {
		side.counts = side.counts[:classes]
		cells = append(cells, side.cells()...)
	}
	return append(cells, report.Worth(t.scores()[0].of(&one)).Bold(cut.Best))
}

// groupings tabulates up to limit ways of putting a label's values in two groups, and names the best.
func (w *workings) groupings(t *nodeTable, s *tree.Site, a *scoredAttribute, limit int) *report.Table {
	name := w.feature(a.Feature)
	table := &report.Table{Caption: groupingsCaption.With(name, words.Raw(t.name)), Header: []words.Text{leftBranch, rightBranch}, Stub: 1}
	classes, remarks := t.sideColumns(table, [2]words.Text{leftBranch, rightBranch})
	cuts, tied := s.Groupings(a.Feature, a.test, limit), 0
	for _, cut := range cuts {
		sides := []report.Cell{report.Words(w.group(cut.Split, 0)).Bold(cut.Best), report.Words(w.group(cut.Split, 1)).Bold(cut.Best)}
		table.Add(append(sides, w.sideCells(t, s, cut, classes)...)...)
		if w.Same(cut.Gain, a.test.Gain) {
			tied++
		}
	}
	if labels := len(a.Grouping[0]) + len(a.Grouping[1]); labels > tree.AllGroupings {
		remarks = append(remarks, groupingsOrdered.With(words.Int(labels), w.class(s.Node.Class)))
	}
	if len(cuts) < a.test.Cuts {
		remarks = append(remarks, cutsShown.With(words.Int(a.test.Cuts), words.Int(len(cuts))))
	}
	if a.test.Least > 1 {
		remarks = append(remarks, cutsLeast.With(words.Num(a.test.Least)))
	}
	if tied > 1 {
		remarks = append(remarks, groupingTie)
	}
	table.Footer = words.Join(" ", append(remarks, bestGrouping.With(name, w.group(a.Split, 0), w.group(a.Split, 1)))...)
	return table
}

// rivals works out the groupings of each label other than its best.
func (w *workings) rivals(t *nodeTable, s *tree.Site) map[int][]scoredAttribute {
	rivals := map[int][]scoredAttribute{}
	for _, a := range t.attributes {
		if a.Grouping == nil {
			continue
		}
		for _, cut := range s.Groupings(a.Feature, a.test, mostCuts) {
			if !cut.Best {
				rivals[a.Feature] = append(rivals[a.Feature], w.candidate(t, s, cut))
			}
		}
	}
	return rivals
}

// drawnAt names the attributes that were drawn for a node of a forest's tree.
func (t *nodeTable) drawnAt() []report.Block {
	count := t.of.Draw.Count
	if count == 0 || count >= len(t.of.Features) || t.of.Draw.Among != nil {
		return nil
	}
	said := attributesDrawn.With(working.FirstFew(t.drawn, t.of.feature))
	if len(t.drawn) > count {
		said = words.Join(" ", said, drawnFurther.With(words.Int(count)))
	}
	return []report.Block{report.Paragraph{Text: said}}
}

// giniFormulas are the general formulas of the Gini index, given the sum sign and the share of a branch.
func giniFormulas(sum func(report.Formula) report.Formula, share report.Formula, gaps bool) report.Equations {
	p := report.Symbol{Base: words.Raw("p"), Sub: words.Raw("i")}
	gini, split := symbol("Gini", words.Raw("S")), symbol("GiniSplit", words.Raw("A"))
	formulas := report.Equations{
		report.General(gini, report.Sub(report.Int(1), sum(report.Square(p)))),
		report.General(split, sum(report.Mul(share, symbol("Gini", words.Raw("Sᵢ"))))),
	}
	if gaps {
		known := report.Div(report.Do(compute.Abs, report.Name("K")), report.Do(compute.Abs, report.Name("S")))
		saved := report.Sub(symbol("Gini", words.Raw("K")), split)
		formulas = append(formulas, report.General(symbol("ΔGini", words.Raw("A")), report.Mul(known, saved)))
	}
	return formulas
}

// binaryMethod says how a binary tree is grown from its features.
func (t fitted) binaryMethod(numbers, gaps bool) []report.Block {
	best, missing := highestGain, methodMissing
	if t.Gini {
		best, missing = lowestGiniSplit, giniMissing
	}
	sentences := []words.Text{methodBinary.With(best)}
	if numbers {
		sentences = append(sentences, binaryNumbers)
	}
	if slices.ContainsFunc(t.Features, func(c *data.Column) bool { return c.Kind == data.Label }) {
		sentences = append(sentences, binaryLabels)
	}
	if t.MinCases > 1 {
		sentences = append(sentences, cutsLeast.With(words.Num(t.MinCases)))
	}
	blocks := []report.Block{report.Paragraph{Text: words.Join(" ", sentences...)}}
	if gaps {
		blocks = append(blocks, report.Say(missing))
	}
	return blocks
}

var (
	leftBranch       = words.Say("Left", "Kiri")
	rightBranch      = words.Say("Right", "Kanan")
	highestGain      = words.Say("highest gain", "Gain tertinggi")
	lowestGiniSplit  = words.Say("lowest Gini split", "Gini Split terendah")
	groupingsCaption = words.Say("Candidate branches of {0} at node {1}", "Calon Cabang {0} pada Node {1}")
	groupingTie      = words.Say("Of candidates that tie, the first is taken.", "Jika beberapa calon bernilai sama, diambil yang pertama.")
	bestGrouping     = words.Say("The best split of {0} sets {1} against {2}.", "Pembagian terbaik untuk {0} memisahkan {1} dari {2}.")
	groupedAs        = words.Say("Its branches are {0} and {1}.", "Cabangnya adalah {0} dan {1}.")
	groupingsOrdered = words.Say("The {0} values are put in order of their share of the class {1}, and only the cuts of that order are tried.",
		"Sebanyak {0} nilai diurutkan menurut proporsi kelas {1}, lalu hanya pembagian menurut urutan itu yang dicoba.")
	giniSymbolsMean = words.Say("S is the set of cases at a node, and pᵢ the share of class i in it. Attribute A divides S into the two parts Sᵢ; |S| and |Sᵢ| are their numbers of cases. The Gini index is 0 when all cases have one class.",
		"S adalah himpunan kasus pada suatu node dan pᵢ adalah proporsi kelas ke-i di dalamnya. Atribut A membagi S menjadi dua partisi Sᵢ; |S| dan |Sᵢ| adalah jumlah kasusnya. Indeks Gini bernilai 0 jika semua kasus berkelas sama.")
	methodBinary = words.Say("Each node is split in two, by the candidate with the {0}. A branch whose cases all have one class is a leaf; the others are calculated in the same way, and may use an attribute again.",
		"Setiap node dibagi menjadi dua cabang menurut calon dengan {0}. Cabang yang semua kasusnya berkelas sama menjadi daun, sedangkan cabang lainnya dihitung lagi dengan cara yang sama dan boleh memakai kembali suatu atribut.")
	binaryNumbers = words.Say("The candidates of a numeric attribute are the midpoints between its sorted values.",
		"Calon untuk atribut numerik adalah titik tengah setiap dua nilai yang berurutan.")
	binaryLabels = words.Say("The candidates of a categorical attribute are the ways of putting its values in two groups.",
		"Calon untuk atribut kategorik adalah cara-cara membagi nilainya menjadi dua kelompok.")
	giniMissing = words.Say("Where an attribute has missing values, its Gini split is calculated from K, the cases whose value is known, and the highest ΔGini wins. A case without a value goes down both branches as a fraction of a case.",
		"Jika suatu atribut memiliki data kosong, Gini Split dihitung dari K, yaitu kasus yang nilainya diketahui, lalu dipilih ΔGini tertinggi. Kasus yang nilainya kosong masuk ke kedua cabang sebagai pecahan kasus.")
	totalGini  = words.Say("Gini index of all the cases", "Indeks Gini seluruh kasus")
	cutTieGini = words.Say("The cuts {0} have the same Gini split, so the lowest is taken.",
		"Batas {0} memiliki Gini Split yang sama, sehingga diambil batas terkecil.")
	winsLowest = words.Say("The attribute {0} has the lowest {1}, {2}, and becomes {3}.",
		"Atribut {0} memiliki {1} terendah, yaitu {2}, sehingga menjadi {3}.")
	winsLowestTie = words.Say("The attributes {4} tie for the lowest {1}, {2}. The first column wins a tie, so {0} becomes {3}.",
		"Atribut {4} memiliki {1} terendah yang sama, yaitu {2}. Jika seri, dipilih kolom yang letaknya lebih awal, sehingga {0} menjadi {3}.")
	byGiniSplit     = words.Say("Gini split", "Gini Split")
	attributesDrawn = words.Say("Drawn at random for this node: {0}.", "Atribut yang terambil secara acak untuk node ini: {0}.")
	drawnFurther    = words.Say("The first {0} drawn did not lessen the impurity, so the drawing went on.",
		"Sebanyak {0} atribut yang terambil pertama tidak mengurangi ketidakmurnian, sehingga pengambilan dilanjutkan.")
	pathAbsent = words.Say("Node {0} tests {1}. No training case at this node has the value {3}, so the case follows both branches, each by its share of the training cases: {2}.",
		"Node {0} menguji {1}. Tidak ada kasus latih pada node ini yang bernilai {3}, sehingga kasus mengikuti kedua cabang sesuai proporsi kasus latihnya: {2}.")
	plotRootGinis = words.Say("Gini split of each attribute at the root", "Gini Split tiap atribut pada akar")
)
