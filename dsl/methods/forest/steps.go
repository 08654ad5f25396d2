package forest

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"hitung/algorithms/forest"
	engine "hitung/algorithms/tree"
	"hitung/data"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// Steps works the forest out: the method, its trees or only the first, the importances and the out-of-bag score.
func (f *fitted) Steps(ctx context.Context, detail value.Detail) ([]report.Block, error) {
	nodes, err := f.scope(detail.Nodes)
	if err != nil {
		return nil, err
	}
	blocks := slices.Concat([]report.Block{working.Title(stepsTitle)}, f.introduction(), f.voter(0).Method())
	for _, i := range slices.Sorted(maps.Keys(nodes)) {
		own, err := f.workTree(ctx, i, nodes[i])
		if err != nil {
			return nil, err
		}
		blocks = append(blocks, own...)
	}
	if others := f.Trees - len(nodes); others > 0 && detail.Nodes == nil {
		blocks = append(blocks, report.Say(otherTrees, words.Int(others)), report.Say(otherTreesFix).As(report.Aside))
	}
	score, err := f.workOutOfBag(ctx, detail)
	return slices.Concat(blocks, f.workImportance(), score), err
}

// scope returns the trees to work out, each with the names of its nodes or, for the usual ones, none.
// "2:1.1" is node 1.1 of tree 2, and a name without a tree is of the first.
func (f *fitted) scope(names []string) (map[int][]string, error) {
	nodes := map[int][]string{}
	for _, name := range names {
		number, node, found := strings.Cut(name, ":")
		if !found {
			number, node = "1", name
		}
		i, err := strconv.Atoi(strings.TrimSpace(number))
		if err != nil || i < 1 || i > f.Trees {
			return nil, noSuchTree.Err(words.Quoted(number), words.Int(f.Trees))
		}
		nodes[i-1] = append(nodes[i-1], strings.TrimSpace(node))
	}
	switch {
	case names != nil:
	case f.small():
		for i := range f.Trees {
			nodes[i] = nil
		}
	default:
		nodes[0] = nil
	}
	return nodes, nil
}

func (f *fitted) introduction() []report.Block {
	names := value.Each(data.Sequence(len(f.Columns)), f.feature)
	classes := words.Either(words.Each[words.Raw](f.Target.Labels)...)
	rows, attributes := rowsDrawn.With(words.Int(len(f.Cases)), words.Raw(strconv.FormatInt(f.Seed, 10))), words.Text(attributesGiven)
	if f.Rows != nil {
		rows = rowsGiven
	}
	if f.Features == nil {
		attributes = attributesDrawn.With(words.Int(f.Attributes), words.Int(len(names)))
	}
	return []report.Block{
		report.Say(forestLearns, words.Raw(f.Target.Title()), classes, words.Int(len(f.Cases)), words.Int(f.Trees), words.All(names...)),
		report.Paragraph{Text: words.Join(" ", rows, attributes, treesVote)},
	}
}

// firstNodes is how many nodes of a large forest's first tree are worked out unasked.
const firstNodes = 3

// workTree shows the rows of tree i, some of its nodes, and its picture.
func (f *fitted) workTree(ctx context.Context, i int, names []string) ([]report.Block, error) {
	member, sample := f.sampled(i)
	usual := firstNodes
	if f.small() {
		usual = sample.Rows
	}
	nodes, err := member.Nodes(ctx, names, min(usual, working.SmallTable))
	if err != nil {
		return nil, err
	}
	left := f.LeftOut(i)
	drawn := sampleLeaves.With(words.Int(sample.Rows), words.Int(len(left)))
	if len(left) > 0 && len(f.Cases) <= working.SmallTable {
		numbers := value.Each(left, working.RowNumber)
		drawn = sampleLeavesRows.With(words.Int(sample.Rows), words.Int(len(left)), words.Join(", ", numbers...))
	}
	if f.Features != nil {
		drawn = words.Join(" ", drawn, treeUses.With(words.All(value.Each(f.Features[i], f.feature)...)))
	}
	blocks := []report.Block{working.Section(treeName(i)), report.Paragraph{Text: drawn}, sample}
	for _, block := range nodes {
		switch b := block.(type) {
		case report.Figure: // the tree is drawn once, when it is finished
			continue
		case report.Paragraph:
			if b.Tone == report.Aside { // it names nodes without their tree
				continue
			}
		case report.Heading:
			b.Level++
			block = b
		case *report.Table:
			b.Caption = words.Join(" ", b.Caption, words.Bracketed(treeName(i)))
		}
		blocks = append(blocks, block)
	}
	return append(blocks, report.Heading{Level: 3, Text: finishedTree}, f.figure(i)), nil
}

// workImportance explains the importances and, for a small forest, works them out.
func (f *fitted) workImportance() []report.Block {
	blocks := []report.Block{working.Section(importanceCaption), report.Say(importanceIs)}
	if f.small() {
		shares := make([][]report.Formula, len(f.Columns))
		for i := range f.Members {
			decreases := f.decreases(i)
			total := report.Define(report.Symbol{Base: words.Raw("D"), Of: treeName(i)}, report.Add(present(decreases)...))
			if total.Result.Number < data.Tolerance {
				continue
			}
			var lines report.Equations
			for j, decrease := range decreases {
				var share report.Formula = report.Int(0)
				if decrease != nil {
					share, lines = report.Div(decrease, total), append(lines, report.Work(report.Worked, decrease)...)
				}
				shares[j] = append(shares[j], share)
			}
			lines = append(lines, report.Work(report.Worked, total)...)
			blocks = append(blocks, report.Paragraph{Text: treeName(i), Tone: report.Lead}, lines)
		}
		blocks = append(blocks, f.means(shares)...)
	}
	table := f.importance()
	return append(blocks, table.Cases(importanceCaption), importanceFigure(table))
}

// present returns the quantities that are not nil.
func present(quantities []*report.Quantity) []report.Formula {
	return working.FormulasOf(slices.DeleteFunc(slices.Clone(quantities), func(q *report.Quantity) bool { return q == nil }))
}

// decreases adds up, for each feature that tree i splits on, what those splits take off the impurity.
func (f *fitted) decreases(i int) []*report.Quantity {
	terms, sums := make([][]report.Formula, len(f.Columns)), make([]float64, len(f.Columns))
	weighed := func(n *engine.Node) report.Formula {
		return report.Mul(report.Fixed(n.Weight), report.Fixed(f.Tree.Impurity(n)))
	}
	f.Splits(i, func(n *engine.Node, decrease float64) {
		left := weighed(n)
		for k := range n.Children {
			left = report.Sub(left, weighed(&n.Children[k]))
		}
		terms[n.Feature] = append(terms[n.Feature], report.Bracket{Of: left})
		sums[n.Feature] += decrease
	})
	decreases := make([]*report.Quantity, len(f.Columns))
	for j, own := range terms {
		if own != nil {
			decreases[j] = report.Derive(report.Symbol{Base: words.Raw("D"), Of: f.feature(j)}, report.Add(own...), sums[j])
		}
	}
	return decreases
}

// means works out each feature's importance from its shares in the trees.
func (f *fitted) means(shares [][]report.Formula) []report.Block {
	if shares[0] == nil {
		return nil
	}
	var lines report.Equations
	for j, importance := range f.Importance() {
		mean := report.Div(report.Add(shares[j]...), report.Int(len(shares[j])))
		name := report.Symbol{Base: importanceHeading, Of: f.feature(j)}
		lines = append(lines, report.Work(report.Worked, report.Derive(name, mean, importance))...)
	}
	return []report.Block{report.Say(meanOfTrees).As(report.Lead), lines}
}

// workOutOfBag shows the vote on each training row of the trees that did not draw it, and scores it.
func (f *fitted) workOutOfBag(ctx context.Context, detail value.Detail) ([]report.Block, error) {
	votes, err := f.OutOfBag(ctx)
	if err != nil {
		return nil, err
	}
	right, voted := f.Score(votes)
	blocks := []report.Block{working.Section(outOfBagHeading)}
	if voted == 0 {
		return append(blocks, report.Say(noOutOfBag)), nil
	}
	rows, remark := detail.Pick(f.Target.Len(), working.UsualRows(f.Target.Len(), 1))
	accuracy := working.Share(report.Symbol{Base: outOfBagAccuracy}, f.accuracy(votes), float64(right)/float64(voted))
	blocks = append(append(blocks, report.Say(outOfBagIs), f.outOfBagTable(votes, rows)), remark...)
	return append(blocks, report.Say(outOfBagRight, words.Int(voted), words.Int(right)), report.Work(report.Worked, accuracy)), nil
}

// outOfBagTable has a column for each of a few trees or, if they are many, counts the votes.
func (f *fitted) outOfBagTable(votes forest.Votes, rows []int) *report.Table {
	table := &report.Table{Caption: outOfBagCaption, Header: []words.Text{words.Row}}
	var left [][]int
	for i := 0; i < f.Trees && f.Trees <= fewTrees; i++ {
		table.Header, left = append(table.Header, treeName(i)), append(left, f.LeftOut(i))
	}
	table.Header = append(table.Header, voteHeading, votesHeading, words.Raw(f.Target.Title()))
	for _, row := range rows {
		if f.Target.IsMissing(row) {
			continue
		}
		cells := []report.Cell{report.Worth(report.Int(row + 1))}
		for i, own := range left {
			var vote words.Text = report.None
			if _, found := slices.BinarySearch(own, row); found {
				vote = f.class(f.Vote(i, f.Columns, row))
			}
			cells = append(cells, report.Words(vote))
		}
		var result, share words.Text = report.None, report.None
		if best, cast := votes.Winner(row); cast > 0 {
			result, share = f.class(best), votesOf.With(words.Num(votes[best][row]), words.Num(cast))
		}
		table.Add(append(cells, report.Words(result), report.Words(share), report.Worth(f.training.TargetSeries.At(row)))...)
	}
	return table
}

var (
	stepsTitle   = words.Say("Random forest: worked calculation", "Perhitungan Manual Random Forest")
	forestLearns = words.Say("The forest of {3} {3|tree|trees} learns {0} ({1}) from {2} {2|case|cases}. Its attributes are {4}.",
		"Random forest dengan {3} pohon untuk {0} ({1}) dibentuk dari {2} kasus dengan atribut {4}.")
	rowsDrawn = words.Say("Each tree grows on {0} rows drawn at random with replacement (seed {1}), so some rows repeat and others are left out.",
		"Setiap pohon dibentuk dari {0} baris yang diambil secara acak dengan pengembalian (seed {1}), sehingga sebagian baris berulang dan sebagian lain tidak terambil.")
	rowsGiven       = words.Say("Each tree grows on the rows given for it.", "Setiap pohon dibentuk dari baris yang telah ditentukan untuknya.")
	attributesDrawn = words.Say("Each node tries {0} of the {1} attributes, drawn at random.", "Pada setiap node dicoba {0} dari {1} atribut, yang diambil secara acak.")
	attributesGiven = words.Say("Each tree tries only the attributes given for it.", "Setiap pohon hanya mencoba atribut yang telah ditentukan untuknya.")
	treesVote       = words.Say("To predict, each tree casts one vote, and the class with most votes wins; the first class wins a tie.",
		"Saat memprediksi, setiap pohon memberikan satu suara dan kelas dengan suara terbanyak dipilih; jika seri, dipilih kelas yang pertama.")
	sampleLeaves = words.Say("The tree has {0} {0|row|rows}, counting repeats. It never drew {1} {1|row|rows}, which {1|is|are} out of bag.",
		"Pohon ini memakai {0} baris, termasuk yang berulang. Sebanyak {1} baris tidak terambil (out-of-bag).")
	sampleLeavesRows = words.Say("The tree has {0} {0|row|rows}, counting repeats. It never drew {1|row|the rows} {2}, which {1|is|are} out of bag.",
		"Pohon ini memakai {0} baris, termasuk yang berulang. Baris yang tidak terambil (out-of-bag) adalah baris {2}.")
	finishedTree  = words.Say("The finished tree", "Pohon yang Terbentuk")
	treeUses      = words.Say("It may test {0}.", "Atribut yang dicoba adalah {0}.")
	otherTrees    = words.Say("The forest has {0} more {0|tree|trees}, calculated in the same way.", "Sebanyak {0} pohon lainnya dihitung dengan cara yang sama.")
	otherTreesFix = words.Say(`steps(node = "2:1.1") works out node 1.1 of tree 2, and steps(node = "2:all") that whole tree.`,
		`Gunakan steps(node = "2:1.1") untuk menghitung node 1.1 pada pohon 2, atau steps(node = "2:all") untuk seluruh pohon itu.`)
	noSuchTree   = words.Say("there is no tree {0}: the trees are numbered from 1 to {1}", "tidak ada pohon {0}: nomor pohon hanya dari 1 sampai {1}")
	importanceIs = words.Say("A split lessens the impurity by D: the node's cases times its impurity, less the same for each branch. An attribute's importance is its share of a tree's total D, averaged over the trees that have a split.",
		"Setiap pembagian menurunkan ketidakmurnian sebesar D, yaitu jumlah kasus pada node dikali ketidakmurniannya, dikurangi hasil kali yang sama pada tiap cabang. Kepentingan suatu atribut adalah proporsinya terhadap total D sebuah pohon, dirata-ratakan atas pohon yang memiliki percabangan.")
	meanOfTrees      = words.Say("Mean of the trees", "Rata-rata seluruh pohon")
	outOfBagHeading  = words.Say("Out-of-bag score", "Skor Out-of-Bag")
	outOfBagCaption  = words.Say("Out-of-bag votes", "Voting Out-of-Bag")
	outOfBagAccuracy = words.Say("OOB accuracy", "Akurasi OOB")
	votesHeading     = words.Say("Votes", "Suara")
	votesOf          = words.Say("{0} of {1}", "{0} dari {1}")
	outOfBagIs       = words.Say("Each training row is predicted by only those trees that did not draw it, and so never saw it.",
		"Setiap baris data latih diprediksi hanya oleh pohon yang tidak mengambilnya, sehingga belum pernah melihatnya.")
	outOfBagRight = words.Say("Of the {0} {0|row|rows} with such a vote, {1} {1|is|are} predicted rightly.",
		"Dari {0} baris yang mendapat suara, {1} baris diprediksi dengan benar.")
	noOutOfBag = words.Say("Every tree drew every row, so there is no out-of-bag score.", "Semua pohon mengambil semua baris, sehingga tidak ada skor out-of-bag.")
)
