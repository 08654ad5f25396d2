package tree

import (
	"context"
	"math"
	"slices"
	"strings"
	"sync"

	"hitung/algorithms/tree"
	"hitung/data"
	"hitung/dsl/methods/tree/weka"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/verbs/plots"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// The most lines that a field lists, and the most conditions on the paths to all of them.
const (
	listedLines = 2_000_000
	listedSteps = 30_000_000
)

// Fields implements model.Fitted.
func (t fitted) Fields() []value.Field {
	leaves, size := t.Count(t.Root)
	values := 0
	for j := range t.Features {
		values += min(t.Branches(j), shownValues)
	}
	const filledOnly, emptyToo = false, true // which leaves a field lists
	listed := func(name string, lines, columns int, empty bool, get func(context.Context) value.Value) value.Field {
		return value.Field{Name: name, Get: func(ctx context.Context) value.Value {
			if lines <= listedLines && data.Fits(lines, columns) && t.pathSteps(t.Root, 0, empty) <= listedSteps {
				return get(ctx)
			}
			return value.Refusal{Problem: tooLargeToList.Err(words.Int(size), words.Int(t.Root.Depth()), words.Raw(name)).Hint(makeSmaller)}
		}}
	}
	splits := size - leaves
	return []value.Field{
		listed("gains", splits*len(t.Features), 5, filledOnly, t.gains),
		listed("nodes", splits*values, 8+len(t.Target.Labels), filledOnly, working.OwnedBy(t, t.nodes)),
		listed("rules", leaves, 6, emptyToo, t.rules),
		value.FieldOf("leaves", value.Int(leaves)),
		value.FieldOf("size", value.Int(size)),
		listed("text", size, 1, emptyToo, func(context.Context) value.Value { return value.Text(weka.Text(t.Tree)) }),
	}
}

// pathSteps adds up the depths of the nodes from n down, with or without the empty leaves.
func (t fitted) pathSteps(n *tree.Node, depth int, empty bool) int {
	sum := depth
	if empty && !n.IsLeaf() {
		sum += (depth + 1) * (t.Branches(n.Feature) - len(n.Children))
	}
	for i := range n.Children {
		sum += t.pathSteps(&n.Children[i], depth+1, empty)
	}
	return sum
}

// splits visits the root and every other node that is split, until the context ends.
func (t fitted) splits(ctx context.Context, visit func(*tree.Site)) {
	_ = t.Walk(ctx, func(n *tree.Node) bool { return !n.IsLeaf() }, func(s *tree.Site) error {
		visit(s)
		return nil
	})
}

func (t fitted) gains(ctx context.Context) value.Value {
	l := t.newNodeListing()
	l.scores(t.Gini, true)
	t.splits(ctx, func(s *tree.Site) {
		tests, _ := s.Examine()
		name := nodeName(s.Path)
		for _, j := range t.open(s.Path) {
			l.line(lineKey{s.Node, j, 0}, []string{name, t.Features[j].Name}, t.listedScores(tests[j])...)
		}
	})
	out := value.Assemble(words.Raw("Gain"), l.rows, l.series...)
	out.DrawAs(func() report.Figure {
		roots := plots.RowLevels(out.Of("attribute"), min(l.rows, len(t.open(nil))))
		if t.Gini {
			return report.Figure{Caption: plotRootGinis, Picture: plots.Abreast(roots, []*report.Series{out.Of("gini_split")})}
		}
		return report.Figure{Caption: plotRootGains, Picture: plots.Abreast(roots, []*report.Series{out.Of("gain"), out.Of("gain_ratio")})}
	})
	return out
}

// The attribute of the line for all of a node's cases in .nodes, and the value of those that lack one.
const (
	totalLabel   = "Total"
	missingLabel = "?"
)

// nodes lists each node's customary table. An attribute's scores stand on its first line.
func (t fitted) nodes(ctx context.Context) value.Value {
	l := t.newNodeListing()
	l.column("value", words.Value, data.Label)
	l.number("cases", casesHeading, func(e entry) *report.Quantity { return e.cases })
	countsAt := len(l.series)
	l.number(strings.ToLower(t.impurity()), words.Raw(t.impurity()), func(e entry) *report.Quantity { return e.impurity })
	l.scores(t.Gini, t.Ratio)
	// The classes are added last, so that it is they who give way where two columns have one name.
	others := len(l.series)
	for class, label := range t.Target.Labels {
		l.number(label, nil, func(e entry) *report.Quantity { return e.count(class) })
	}
	l.series = slices.Concat(l.series[:countsAt], l.series[others:], l.series[countsAt:others])

	none := tree.Test{Gain: math.NaN(), SplitInfo: math.NaN(), Ratio: math.NaN()}
	var numbers []float64
	add := func(key lineKey, labels []string, n *tree.Node, test tree.Test) {
		numbers = append(numbers[:0], n.Weight)
		for class := range t.Target.Labels {
			numbers = append(numbers, n.WeightOf(class))
		}
		l.line(key, labels, append(append(numbers, t.Impurity(n)), t.listedScores(test)...)...)
	}
	t.splits(ctx, func(s *tree.Site) {
		tests, _ := s.Examine()
		name := nodeName(s.Path)
		add(lineKey{s.Node, -1, 0}, []string{name, totalLabel, ""}, s.Node, none)
		for _, j := range t.open(s.Path) {
			split, test := s.Split(j, tests[j]), tests[j]
			if t.uncut(j, test) {
				add(lineKey{s.Node, j, 0}, []string{name, t.Features[j].Name, ""}, s.Node, test)
				continue
			}
			for _, line := range t.values(s, split) {
				label := missingLabel
				if line.Branch != tree.Missing {
					label = words.InEnglish(t.edge(split, line.Branch))
				}
				add(lineKey{s.Node, j, line.Branch}, []string{name, t.Features[j].Name, label}, &line, test)
				test = none
			}
		}
	})

	table := value.Assemble(words.Node, l.rows, l.series...)
	// On paper a node or an attribute is named once, and a cell without a number is blank.
	l.display(table, func(row int, column string, cell report.Cell) report.Cell {
		key := l.keys[row]
		repeated := key.feature >= 0 && (column == "node" || column == "attribute" && key.feature == l.keys[row-1].feature)
		switch {
		case repeated || cell.Formula.Value().Missing:
			return report.Cell{}
		case column == "value" && key.branch == tree.Missing:
			return report.Words(words.Bracketed(valueMissing))
		case column == "value" && t.numeric(key.feature):
			label := cell.Formula.Value().Label
			return report.Words(words.Func(func(s words.Style) string { return s.Mark(label) }))
		}
		return cell
	})
	return table
}

func (t fitted) rules(context.Context) value.Value {
	var l listing
	l.column("node", words.Node, data.Label)
	l.column("condition", words.IfHeading, data.Label)
	l.column("class", words.ThenHeading, data.Label)
	l.column("cases", casesHeading, data.Number)
	l.column("errors", wrongHeading, data.Number)
	var conditions []words.Text
	for path, leaf := range t.leaves() {
		condition := working.Conjunction(t.conditions(path))
		l.add([]string{nodeName(path), words.InEnglish(condition), t.Target.Labels[leaf.Class]}, leaf.Weight, leaf.Errors)
		if l.rows <= displayedLines {
			conditions = append(conditions, condition)
		}
	}
	table := value.Assemble(rulesHeading, l.rows, l.series...)
	l.display(table, func(row int, column string, cell report.Cell) report.Cell {
		if column == "condition" {
			return report.Words(conditions[row])
		}
		return cell
	})
	return table
}

// A listing builds a field's table a line at a time. Unlike [working.Results] it keeps
// no formula for a cell, as a large tree has millions of lines.
type listing struct {
	series       []*report.Series
	dictionaries []map[string]int32
	rows         int
}

// column adds a column, under a name that no other has.
func (l *listing) column(name string, heading words.Text, kind data.Kind) *report.Series {
	for slices.ContainsFunc(l.series, func(s *report.Series) bool { return s.Column.Name == name }) {
		name += "_"
	}
	s := &report.Series{Column: &data.Column{Name: name, Kind: kind}, Heading: heading}
	l.series, l.dictionaries = append(l.series, s), append(l.dictionaries, map[string]int32{})
	return s
}

// add appends a line: the cells of its label columns and of its number columns, each in order.
func (l *listing) add(labels []string, numbers ...float64) {
	for j, s := range l.series {
		c := s.Column
		if c.Kind == data.Number {
			c.Numbers, numbers = append(c.Numbers, numbers[0]), numbers[1:]
			continue
		}
		code, known := l.dictionaries[j][labels[0]]
		if labels[0] == "" {
			code = data.NoLabel
		} else if !known {
			code, c.Labels = int32(len(c.Labels)), append(c.Labels, labels[0])
			l.dictionaries[j][labels[0]] = code
		}
		c.Codes, labels = append(c.Codes, code), labels[1:]
	}
	l.rows++
}

// displayedLines is the longest listing that is shown whole, and in the reader's language.
const displayedLines = 120

// display makes a short table show its cells as restyle gives them.
func (l *listing) display(t *value.Table, restyle func(row int, column string, cell report.Cell) report.Cell) {
	if l.rows > displayedLines || len(l.series) > 2*shownClasses {
		return
	}
	shown := &report.Table{Header: value.Each(l.series, (*report.Series).Title)}
	for row := range l.rows {
		cell := func(s *report.Series) report.Cell { return restyle(row, s.Column.Name, report.Worth(s.At(row))) }
		shown.Add(value.Each(l.series, cell)...)
	}
	t.View = value.Blocks{shown}
}

// A nodeListing is a listing of parts of the nodes' tables, whose formulas a workbook can ask for.
type nodeListing struct {
	listing
	keys   []lineKey
	tables func() map[*tree.Node]*nodeTable // built when first asked for
}

// A lineKey says which part of which node's table a line holds.
type lineKey struct {
	node            *tree.Node
	feature, branch int // feature is -1 for the total
}

// liveSplits is the most splits of a tree whose fields a workbook holds as formulas.
const liveSplits = 40

// newNodeListing starts with the columns node and attribute.
func (t fitted) newNodeListing() *nodeListing {
	l := &nodeListing{tables: sync.OnceValue(func() map[*tree.Node]*nodeTable {
		tables, w := map[*tree.Node]*nodeTable{}, t.working()
		if leaves, size := t.Count(t.Root); size-leaves <= liveSplits {
			t.splits(context.Background(), func(s *tree.Site) { tables[s.Node] = w.table(s) })
		}
		return tables
	})}
	l.column("node", words.Node, data.Label)
	l.column("attribute", words.Attribute, data.Label)
	return l
}

func (l *nodeListing) line(key lineKey, labels []string, numbers ...float64) {
	l.add(labels, numbers...)
	l.keys = append(l.keys, key)
}

// number adds a column whose formulas pick takes from the nodes' tables. A number that has none is fixed.
func (l *nodeListing) number(name string, heading words.Text, pick func(entry) *report.Quantity) {
	s := l.column(name, heading, data.Number)
	s.Define = func(row int) report.Formula {
		if s.Column.IsMissing(row) {
			return report.Missing()
		}
		if q := pick(l.entry(l.keys[row])); q != nil {
			return q
		}
		return report.Fixed(s.Column.Numbers[row])
	}
}

// listedScores returns a test's numbers for the columns of [nodeListing.scores].
func (t fitted) listedScores(test tree.Test) []float64 {
	switch {
	case !t.Gini:
		return []float64{test.Gain, test.SplitInfo, test.Ratio}
	case test.Cuts == 0:
		return []float64{math.NaN(), test.Gain}
	}
	return []float64{test.GiniSplit, test.Gain}
}

// scores adds the columns of an attribute's Gini split and its decrease or else of its gain and, with ratio, its split info and gain ratio.
func (l *nodeListing) scores(gini, ratio bool) {
	if gini {
		l.number("gini_split", words.Raw("Gini Split"), func(e entry) *report.Quantity { return e.giniSplit })
		l.number("gain", words.Raw("ΔGini"), func(e entry) *report.Quantity { return e.gain })
		return
	}
	l.number("gain", words.Raw("Gain"), func(e entry) *report.Quantity { return e.gain })
	if ratio {
		l.number("split_info", words.Raw("Split Info"), func(e entry) *report.Quantity { return e.splitInfo })
		l.number("gain_ratio", words.Raw("Gain Ratio"), func(e entry) *report.Quantity { return e.ratio })
	}
}

// An entry is what a node's table holds for one line. The quantities that it lacks are nil.
type entry struct {
	scoredAttribute
	tableLine
	classes []int // those that the table counts
}

func (e entry) count(class int) *report.Quantity {
	if i := slices.Index(e.classes, class); i >= 0 && e.counts != nil {
		return e.counts[i]
	}
	return nil
}

func (l *nodeListing) entry(key lineKey) entry {
	table := l.tables()[key.node]
	if table == nil {
		return entry{}
	}
	e := entry{classes: table.classes}
	if key.feature < 0 {
		e.tableLine = table.total
	} else if i := slices.IndexFunc(table.attributes, func(a scoredAttribute) bool { return a.Feature == key.feature }); i >= 0 {
		e.scoredAttribute = table.attributes[i]
	}
	if i := slices.IndexFunc(e.lines, func(line tableLine) bool { return line.branch == key.branch }); i >= 0 {
		e.tableLine = e.lines[i]
	} else if key.branch == tree.Missing && e.missing != nil {
		e.tableLine = *e.missing
	}
	return e
}

var (
	plotRootGains  = words.Say("Gain of each attribute at the root", "Gain tiap atribut pada akar")
	casesHeading   = words.Say("Cases", "Jumlah Kasus")
	rulesHeading   = words.Say("Rules", "Aturan (Rule)")
	wrongHeading   = words.Say("Wrong", "Salah")
	tooLargeToList = words.Say("with {0} nodes on {1} levels, the tree is past the limit for .{2}",
		"dengan {0} node pada {1} tingkat, pohon ini melebihi batas untuk .{2}")
	makeSmaller = words.Say("A larger min_cases or a max_depth gives a smaller tree.",
		"Perbesar min_cases atau gunakan max_depth agar pohonnya lebih kecil.")
)
