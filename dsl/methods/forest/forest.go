package forest

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"hitung/algorithms/forest"
	"hitung/data"
	"hitung/dsl/check"
	"hitung/dsl/methods/tree"
	"hitung/dsl/model"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/verbs/plots"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// fewTrees is the most trees whose votes are shown one by one, as a hand calculation has them.
const fewTrees = 10

// A fitted is a forest with the rows that it was fitted to.
type fitted struct {
	*forest.Forest
	training *model.Training
}

// small reports whether the whole forest is worked out unasked.
func (f *fitted) small() bool { return f.Trees <= fewTrees && len(f.Cases) <= working.SmallTable }

func (f *fitted) class(code int) words.Text { return words.Raw(f.Target.Labels[code]) }
func (f *fitted) feature(j int) words.Text  { return words.Raw(f.Columns[j].Title()) }
func treeName(i int) words.Text             { return treeNumbered.With(words.Raw(strconv.Itoa(i + 1))) }

// voter returns tree i, to be drawn or asked about new rows.
func (f *fitted) voter(i int) tree.Member { return tree.NewMember(f.Members[i], nil, nil) }

// sampled returns tree i and the rows that it drew, on a sheet of their own for its counts to read.
func (f *fitted) sampled(i int) (tree.Member, report.Cases) {
	rows, name := f.Drawn(i), sampleCaption.With(words.Int(i+1))
	series := value.Carry(append(slices.Clip(f.training.FeatureSeries), f.training.TargetSeries), rows)
	value.Assemble(name, len(rows), series...).Sheet.Fixed = true
	features, class := series[:len(f.Columns)], series[len(f.Columns)]
	drawn := report.Cases{Caption: name, Columns: series, Rows: len(rows), Places: rows}
	return tree.NewMember(f.Members[i].On(rows), features, class), drawn
}

// Show returns a sentence on the forest, and the importance of each attribute.
func (f *fitted) Show() []report.Block {
	leaves := 0
	for _, t := range f.Members {
		own, _ := t.Count(t.Root)
		leaves += own
	}
	size := report.Say(forestSize, words.Raw(f.Target.Title()), words.Int(len(f.Cases)), words.Int(f.Trees), words.Int(leaves))
	return []report.Block{size, f.importance().Cases(importanceCaption)}
}

// Notes implements model.Noter: a hand calculation often draws without replacement by mistake.
func (f *fitted) Notes() []words.Text {
	repeats := func(rows []int) bool { return len(slices.Compact(slices.Sorted(slices.Values(rows)))) < len(rows) }
	if f.Rows == nil || slices.ContainsFunc(f.Rows, repeats) {
		return nil
	}
	return []words.Text{noRepeats}
}

// Fields implements model.Fitted.
func (f *fitted) Fields() []value.Field {
	return []value.Field{
		{Name: "trees", Get: func(context.Context) value.Value { return f.trees() }},
		{Name: "importance", Get: func(context.Context) value.Value { return f.importance() }},
		{Name: "oob", Get: func(ctx context.Context) value.Value {
			votes, err := f.OutOfBag(ctx)
			if err != nil {
				return value.Worked(report.Missing()) // the caller reports the interrupt
			}
			return value.Worked(f.accuracy(votes))
		}},
	}
}

// accuracy is the share of right answers among the rows with out-of-bag votes, or missing if none has any.
func (f *fitted) accuracy(outOfBag forest.Votes) report.Formula {
	right, voted := f.Score(outOfBag)
	if voted == 0 {
		return report.Missing()
	}
	return report.Fraction{Top: report.Fixed(float64(right)), Bottom: report.Fixed(float64(voted))}
}

func (f *fitted) trees() *value.Table {
	out := working.NewResults(working.ResultColumn("tree", treeHeading), working.ResultColumn("root", rootHeading),
		working.ResultColumn("leaves", leavesHeading), working.ResultColumn("size", sizeHeading),
		working.ResultColumn("depth", depthHeading), working.ResultColumn("out_of_bag", leftOutHeading))
	fixed := func(n int) report.Formula { return report.Fixed(float64(n)) }
	for i, t := range f.Members {
		var root report.Formula
		if !t.Root.IsLeaf() {
			root = report.FixedCell(data.Text(f.Columns[t.Root.Feature].Name))
		}
		leaves, size := t.Count(t.Root)
		out.Add(report.Int(i+1), root, fixed(leaves), fixed(size), fixed(t.Root.Depth()), fixed(len(f.LeftOut(i))))
	}
	return out.Table(treesCaption)
}

// importance lists the attributes, the most important first.
func (f *fitted) importance() *value.Table {
	shares, order := f.Importance(), data.Sequence(len(f.Columns))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(data.Round(shares[b], 12), data.Round(shares[a], 12)) })
	results := working.NewResults(working.ResultColumn("attribute", words.Attribute), working.ResultColumn("importance", importanceHeading))
	for _, j := range order {
		results.Add(report.Text(f.Columns[j].Name), report.Fixed(shares[j]))
	}
	table := results.Table(importanceCaption)
	table.DrawAs(func() report.Figure { return importanceFigure(table) })
	return table
}

func importanceFigure(t *value.Table) report.Figure {
	const mostBars = 30
	top := value.Carry(t.Series, data.Sequence(min(t.Rows, mostBars)))
	return report.Figure{Caption: importanceCaption, Picture: plots.Abreast(plots.RowLevels(top[0], top[0].Column.Len()), top[1:])}
}

func (f *fitted) figure(i int) report.Figure {
	return report.Figure{Caption: treeName(i), Picture: f.voter(i).Picture()}
}

// Plot draws the importances and, if the trees are few, each of them.
func (f *fitted) Plot(context.Context) ([]report.Figure, error) {
	figures := []report.Figure{importanceFigure(f.importance())}
	for i := 0; i < f.Trees && f.Trees <= fewTrees; i++ {
		figures = append(figures, f.figure(i))
	}
	return figures, nil
}

// Answers implements check.Checkable with the node tables of the trees that the student names.
func (f *fitted) Answers(ctx context.Context, mine *data.Table) ([]check.Answers, error) {
	key := check.Named(treeHeading, "pohon ke,tree no")
	key.Absent = "1"
	var layouts []check.Answers
	for _, name := range check.Typed(key, mine) {
		number, err := strconv.Atoi(strings.TrimLeftFunc(name, unicode.IsLetter))
		if err != nil || number < 1 || number > f.Trees {
			continue
		}
		member, _ := f.sampled(number - 1)
		own, err := member.Answers(ctx, mine)
		if err != nil {
			return nil, err
		}
		layouts = check.Under(layouts, own, key, words.Raw(name))
	}
	return layouts, nil
}

var (
	treeNumbered      = words.Say("Tree {0}", "Pohon {0}")
	treeHeading       = words.Say("Tree", "Pohon")
	rootHeading       = words.Say("Root", "Akar")
	leavesHeading     = words.Say("Leaves", "Daun")
	sizeHeading       = words.Say("Nodes", "Node")
	depthHeading      = words.Say("Depth", "Kedalaman")
	leftOutHeading    = words.Say("Out-of-bag rows", "Baris Out-of-Bag")
	treesCaption      = words.Say("The trees of the forest", "Pohon-Pohon pada Random Forest")
	importanceHeading = words.Say("Importance", "Kepentingan")
	importanceCaption = words.Say("Importance of each attribute", "Tingkat Kepentingan Atribut")
	sampleCaption     = words.Say("Rows drawn for tree {0}", "Sampel Bootstrap Pohon {0}")
	forestSize        = words.Say("The random forest for {0}, grown from {1} {1|case|cases}, has {2} {2|tree|trees} with {3} {3|leaf|leaves} in all.",
		"Dari {1} kasus terbentuk random forest untuk {0} yang terdiri atas {2} pohon dengan total {3} daun.")
	noRepeats = words.Say("No list in rows has a row twice. A forest draws with replacement, so that some rows repeat and others are left out.",
		"Tidak ada daftar pada rows yang memuat baris berulang. Random forest mengambil sampel dengan pengembalian, sehingga sebagian baris berulang dan sebagian lain tidak terambil.")
)
