package rules

import (
	"slices"

	"hitung/algorithms/rules"
	"hitung/data"
	"hitung/dsl/report"
	"hitung/dsl/report/figure"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// growthSteps shows the frequencies, the ordered baskets, the tree, and the patterns that grow from each item.
func growthSteps(w *worker) ([]report.Block, error) {
	items := w.everyItem()
	blocks := append([]report.Block{working.Section(frequencyHeading)}, w.supportRule()...)
	blocks = append(blocks, w.supports(frequencyHeading, itemWord, commonestFirst(items))...)
	if w.sets.Sizes() == 0 {
		return blocks, nil
	}
	g := growth{w, rules.NewTree(w.Baskets, w.least), slices.Repeat([]int{-1}, len(items))}
	for rank, item := range g.tree.Items {
		g.rankOf[item] = rank
	}
	blocks = append(blocks,
		report.Say(priorityIs, words.Int(len(g.tree.Items)), g.itemsCell(g.tree.Items).Text).As(report.Finding),
		working.Section(orderedHeading), report.Say(orderedIs), g.orderedBaskets(),
		working.Section(treeHeading), report.Say(treeIs, words.Int(len(g.tree.Nodes)-1)), w.treeFigure(g.tree))
	if len(g.tree.Items) > 1 {
		blocks = append(blocks, working.Section(patternsHeading), report.Say(patternsAre), g.patterns())
	}
	if larger := w.sets.Sets[len(g.tree.Items):]; len(larger) > 0 {
		blocks = append(blocks, w.supports(largerCaption, itemsetWord, larger)...)
	}
	return blocks, nil
}

// A growth is the working of a tree.
type growth struct {
	*worker
	tree   *rules.Tree
	rankOf []int // each item's, or -1 if it is not frequent
}

// ordered returns the frequent ones of some items, by priority.
func (g growth) ordered(items []int32) []int32 {
	frequent := slices.DeleteFunc(slices.Clone(items), func(item int32) bool { return g.rankOf[item] < 0 })
	slices.SortFunc(frequent, func(a, b int32) int { return g.rankOf[a] - g.rankOf[b] })
	return frequent
}

func (g growth) orderedBaskets() *report.Table {
	t := &report.Table{Caption: orderedHeading, Header: []words.Text{basketWord, orderedItems}}
	shown, _ := g.shownBaskets()
	for _, basket := range shown {
		t.Add(number(basket), g.itemsCell(g.ordered(g.At(basket))))
	}
	if len(shown) < g.Len() {
		t.Footer = someBaskets.With(words.Int(len(shown)), words.Int(g.Len()))
	}
	return t
}

// patterns lists, from the rarest item up, what grows from each. Nothing stands above the commonest.
func (g growth) patterns() *report.Table {
	grown := make([][]rules.Set, len(g.tree.Items))
	for _, s := range g.sets.Sets[len(g.tree.Items):] {
		s.Items = g.ordered(s.Items)
		last := g.rankOf[s.Items[len(s.Items)-1]]
		grown[last] = append(grown[last], s)
	}
	t := &report.Table{Caption: patternsCaption, Header: []words.Text{itemWord, baseWord, conditionalWord, patternWord}}
	ranks := data.Sequence(len(g.tree.Items))[1:]
	slices.Reverse(ranks)
	ranks, t.Footer = shorten(g.worker, ranks)
	for _, rank := range ranks {
		if g.ctx.Err() != nil {
			break
		}
		patterns := g.few(len(grown[rank]), func(i int) words.Text { return g.counted(grown[rank][i].Items, grown[rank][i].Count) })
		t.Add(report.Label(g.names[g.tree.Items[rank]]), g.base(rank), g.branches(g.tree.Conditional(rank, g.least)), patterns)
	}
	return t
}

// few is [listed] for things that are each several words long. On many baskets they only give the idea.
func (g growth) few(n int, thing func(i int) words.Text) report.Cell {
	if n <= itemsInCell {
		return listed(n, thing)
	}
	shown := workedLines
	if g.all {
		shown = wholeLines
	}
	g.cut = true
	return report.Words(words.Join(", ", words.First(shown, n, thing)...))
}

// counted writes some items with their count, as in {bread, milk: 2}.
func (g growth) counted(items []int32, count int) words.Text {
	return words.Join("", words.Raw("{"), g.itemsCell(items).Text, words.Raw(": "), words.Int(count), words.Raw("}"))
}

// base lists the paths that lead to an item.
func (g growth) base(rank int) report.Cell {
	ends := slices.DeleteFunc(slices.Clone(g.tree.Of(rank)), func(n rules.Node) bool { return n.Parent == 0 })
	return g.few(len(ends), func(i int) words.Text {
		return g.counted(value.Each(g.tree.Above(ends[i]), func(n rules.Node) int32 { return g.tree.Items[n.Rank] }), int(ends[i].Count))
	})
}

// branches lists a tree's paths from the root to each leaf, as in <bread: 4, milk: 2>.
func (g growth) branches(t *rules.Tree) report.Cell {
	inner := make([]bool, len(t.Nodes))
	for _, n := range t.Nodes {
		inner[n.Parent] = true
	}
	leaves := value.Which(len(t.Nodes), func(i int) bool { return !inner[i] })
	return g.few(len(leaves), func(i int) words.Text {
		leaf := t.Nodes[leaves[i]]
		path := value.Each(append(t.Above(leaf), leaf), func(n rules.Node) words.Text { return g.nodeText(t, n) })
		return words.Join("", words.Raw("<"), words.Join(", ", path...), words.Raw(">"))
	})
}

func (b *baskets) nodeText(t *rules.Tree, n rules.Node) words.Text {
	return words.Join(": ", words.Raw(b.names[t.Items[n.Rank]]), words.Int(n.Count))
}

func treeFigures(r *result) []report.Figure {
	return []report.Figure{r.treeFigure(rules.NewTree(r.Baskets, r.least))}
}

// treeFigure draws a tree. Of a large one it draws the nodes of the commonest items, and counts those below.
func (b *baskets) treeFigure(t *rules.Tree) report.Figure {
	const wholeNodes, firstNodes = 150, 24
	drawn := len(t.Nodes)
	if drawn > wholeNodes {
		drawn = firstNodes
	}
	boxes := make([]*figure.Node, len(t.Nodes)) // each node's own, or else that of its nearest ancestor that is drawn
	boxes[0] = &figure.Node{Lines: []words.Text{words.Raw("null")}, Look: figure.Leaf}
	for i := 1; i < len(t.Nodes); i++ {
		parent := boxes[t.Nodes[i].Parent]
		if i < drawn {
			boxes[i] = &figure.Node{Lines: []words.Text{b.nodeText(t, t.Nodes[i])}}
			parent.Children = append(parent.Children, boxes[i])
		} else {
			boxes[i] = parent
			parent.Omitted++
		}
	}
	return report.Figure{Caption: treeCaption, Picture: figure.Tree{Root: boxes[0]}}
}

var (
	frequencyHeading = words.Say("Frequency of each item", "Frekuensi kemunculan tiap item")
	priorityIs       = words.Say("{0} {0|item passes|items pass}. By falling count, with ties in alphabetical order, their priority is: {1}.",
		"Sebanyak {0} item lolos. Urutan prioritasnya, dari frekuensi tertinggi dan menurut abjad jika frekuensinya sama, adalah {1}.")
	orderedHeading = words.Say("The baskets in order of priority", "Transaksi menurut urutan prioritas")
	orderedIs      = words.Say("Each basket loses the items that failed, and the rest are put in order of priority.",
		"Item yang tidak lolos dibuang dari tiap transaksi, lalu sisanya diurutkan menurut prioritas.")
	orderedItems = words.Say("Ordered items", "Item terurut")
	someBaskets  = words.Say("{0} of the {1} baskets.", "Ditampilkan {0} dari {1} transaksi.")
	treeHeading  = words.Say("The FP-tree", "Pembentukan FP-tree")
	treeCaption  = words.Say("FP-tree of all the baskets", "FP-tree seluruh transaksi")
	treeIs       = words.Say("Each ordered basket is a path from the root, null. Baskets that start alike share those nodes, and a node counts the baskets that pass it. The tree has {0} {0|node|nodes} below the root.",
		"Tiap transaksi terurut menjadi satu lintasan dari akar (null). Transaksi yang awalannya sama memakai node yang sama, dan angka pada node adalah jumlah transaksi yang melewatinya. Pohon yang terbentuk memiliki {0} node selain akar.")
	patternsHeading = words.Say("Frequent patterns", "Pembangkitan frequent pattern")
	patternsCaption = words.Say("Conditional pattern bases, conditional FP-trees and frequent patterns", "Conditional pattern base, conditional FP-tree, dan frequent pattern")
	patternsAre     = words.Say("The items are taken from the lowest priority up. An item's conditional pattern base is the paths that lead to its nodes, each with that node's count. Its conditional FP-tree is built from those paths, without the items whose counts there add up to less than the minimum. Each itemset that is frequent in that tree, with the item added, is a frequent pattern.",
		"Item diproses mulai dari prioritas terendah. Conditional pattern base suatu item adalah semua lintasan yang menuju node item itu, masing-masing dengan angka pada node tersebut. Dari lintasan itu dibangun conditional FP-tree, tanpa item yang jumlahnya kurang dari minimum. Tiap itemset yang frequent pada pohon tersebut, setelah digabung dengan itemnya, menjadi frequent pattern.")
	baseWord        = words.Say("Conditional pattern base", "Conditional Pattern Base")
	conditionalWord = words.Say("Conditional FP-tree", "Conditional FP-Tree")
	patternWord     = words.Say("Frequent patterns", "Frequent Pattern")
	largerCaption   = words.Say("Support of the frequent patterns", "Support tiap frequent pattern")
)
