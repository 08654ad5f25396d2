package tree

import (
	"cmp"
	"context"
	"math"
	"slices"

	"hitung/algorithms/tree"
	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// The most classes, attributes and values of one attribute that a node's table shows.
const (
	shownClasses    = 20
	shownAttributes = 40
	shownValues     = 30
)

// A tableLine is one line of a node's customary table: a set of cases.
type tableLine struct {
	branch   int        // of the attribute's split
	value    words.Text // as the table shows it
	cases    *report.Quantity
	counts   []*report.Quantity // one for each of the table's classes
	impurity *report.Quantity   // its entropy or Gini index
}

// A scoredAttribute is one attribute's part of a node's table.
type scoredAttribute struct {
	tree.Split
	test  tree.Test
	lines []tableLine // none for a number that cannot be cut

	// known and Missing divide the node's cases if some lack this attribute.
	known, missing *tableLine

	omitted                int              // values that have no line
	gain, splitInfo, ratio *report.Quantity // with the Gini index, only the gain
	giniSplit              *report.Quantity // nil without it, or without lines
}

// A nodeTable is the customary table of one node, with the formula of every number.
type nodeTable struct {
	name       string
	choice     tree.Choice
	classes    []int // those that have a column
	total      tableLine
	attributes []scoredAttribute
	rivals     map[int][]scoredAttribute // by feature, the groupings that lost to those, which a student may have tabulated too

	of      fitted
	present int   // classes at the node
	open    int   // attributes that could be tested
	drawn   []int // in a forest, the features drawn for the node
}

// nodeTable works out the table of a named node of the tree.
func (t fitted) nodeTable(ctx context.Context, name string) (*nodeTable, error) {
	nodes, err := t.find(name)
	if err != nil {
		return nil, err
	}
	var table *nodeTable
	err = t.Walk(ctx, func(n *tree.Node) bool { return slices.Contains(nodes, n) }, func(s *tree.Site) error {
		if s.Node == nodes[len(nodes)-1] {
			w := t.working()
			table = w.table(s)
			table.rivals = w.rivals(table, s)
		}
		return nil
	})
	return table, err
}

// open lists the features that can still be tested at the end of a path: all
// but the labels that the way has narrowed to one value.
func (t fitted) open(path []tree.Step) []int {
	used := make([]bool, len(t.Features))
	for _, step := range path {
		groups := step.From.Grouping
		used[step.From.Feature] = !t.numeric(step.From.Feature) && (groups == nil || len(groups[step.Branch]) == 1)
	}
	return slices.DeleteFunc(data.Sequence(len(used)), func(j int) bool { return used[j] })
}

// values returns the lines of a feature's test: one for each branch, and last
// any cases without a value. Of a label with many values it leaves out the empty ones.
func (t fitted) values(s *tree.Site, split tree.Split) []tree.Node {
	lines := s.Table(split)
	if t.Branches(split.Feature) <= shownValues {
		for branch := range t.Branches(split.Feature) {
			if branch == len(lines) || lines[branch].Branch != branch {
				lines = slices.Insert(lines, branch, tree.Node{Branch: branch})
			}
		}
	}
	return lines
}

func (w *workings) table(s *tree.Site) *nodeTable {
	tests, choice := s.Examine()
	open, drawn := w.open(s.Path), data.Sequence(len(tests))
	if undrawn := func(j int) bool { return tests[j].Undrawn }; slices.ContainsFunc(drawn, undrawn) {
		drawn = slices.DeleteFunc(drawn, undrawn)
		open = slices.Clone(drawn)
	}
	t := &nodeTable{name: nodeName(s.Path), choice: choice, of: w.fitted, present: len(s.Node.Classes), open: len(open), drawn: drawn}
	if len(w.Target.Labels) <= shownClasses/2 {
		t.classes = data.Sequence(len(w.Target.Labels))
	} else if t.present <= shownClasses {
		for _, c := range s.Node.Classes {
			t.classes = append(t.classes, c.Class)
		}
	}
	if len(open) > shownAttributes {
		slices.SortStableFunc(open, func(a, b int) int { return cmp.Compare(w.Score(tests[b]), w.Score(tests[a])) })
		open = open[:shownAttributes]
		if !slices.Contains(open, choice.Feature) && choice.Stop == tree.Splits {
			open[len(open)-1] = choice.Feature
		}
		slices.Sort(open)
	}
	p := w.place(s.Path)
	t.total = w.line(t, p, s.Node, words.Total, words.Total)
	for _, j := range open {
		t.attributes = append(t.attributes, w.attribute(t, s, s.Split(j, tests[j]), tests[j], true))
	}
	return t
}

// line counts the cases n, which are those at a place that meet more conditions.
func (w *workings) line(t *nodeTable, p *place, n *tree.Node, value, of words.Text, more ...report.Condition) tableLine {
	l := tableLine{branch: n.Branch, value: value}
	l.cases = report.Define(symbol("S", of), w.total(p, n.Weight, more...))
	for i, class := range t.classes {
		name := report.Symbol{Base: words.Raw("S"), Sub: words.Int(i + 1), Of: of}
		l.counts = append(l.counts, report.Define(name, w.ofClass(p, n, class, more...)))
	}
	impurity := report.Fixed(w.Impurity(n))
	switch {
	case len(t.classes) == 0:
	case w.Gini:
		impurity = giniOf(l.counts, l.cases)
	default:
		impurity = working.EntropyOf(l.counts, l.cases)
	}
	l.impurity = report.Derive(symbol(w.impurity(), of), impurity, w.Impurity(n))
	return l
}

// attribute works out a split at a node. Only a feature's best split is charged Weka's penalty.
func (w *workings) attribute(t *nodeTable, s *tree.Site, split tree.Split, test tree.Test, best bool) scoredAttribute {
	a, p := scoredAttribute{Split: split, test: test}, w.place(s.Path)
	name := w.feature(split.Feature)
	var lines []tree.Node
	if !w.uncut(split.Feature, test) {
		lines = w.values(s, split)
	}
	base, sizes := &t.total, []*report.Quantity{}
	if last := len(lines) - 1; last >= 0 && lines[last].Branch == tree.Missing {
		missing := w.line(t, p, &lines[last], valueMissing, words.Join(" ", name, valueMissing), w.where(split, tree.Missing)...)
		lines = lines[:last]
		known := w.line(t, p, tree.Merge(lines), valueKnown, words.Join(" ", name, valueKnown), w.series[split.Feature].Known())
		a.known, a.missing, base = &known, &missing, &known
	}
	a.omitted = max(0, len(lines)-shownValues)
	var paper, sheet []report.Formula
	for i := range lines[:len(lines)-a.omitted] {
		branch := lines[i].Branch
		l := w.line(t, p, &lines[i], w.edge(split, branch), w.condition(split, branch), w.where(split, branch)...)
		a.lines, sizes = append(a.lines, l), append(sizes, l.cases)
		term := l.weighed(base)
		paper, sheet = append(paper, report.Bracket{Of: term}), append(sheet, term)
	}
	if w.Gini {
		t.scoreGini(&a, base, paper)
		return a
	}
	if a.missing != nil {
		sizes = append(sizes, a.missing.cases)
	}

	gain, info := report.Fixed(test.Gain), report.Fixed(test.SplitInfo)
	if a.omitted == 0 && len(lines) > 0 && base.cases.Result.Number > 0 {
		charged := func(gain report.Formula) report.Formula {
			if w.Weka && best && test.Cuts > 0 {
				return report.Sub(gain, report.Div(report.Do(compute.Log2, report.Fixed(float64(test.Cuts))), t.total.cases))
			}
			return gain
		}
		onSheet := t.gain(base, sheet)
		info = working.EntropyOf(sizes, t.total.cases)
		if a.known == nil && !p.tested {
			onSheet, info = t.allowingGaps(&a, sizes, onSheet, info)
		}
		gain = report.Twin{Paper: charged(t.gain(base, paper)), Sheet: charged(onSheet)}
		if w.Weka && math.Abs(gain.Value().Number-test.Gain) > 1e-12 { // Weka counts the tiniest weights and gains as 0
			gain = report.Fixed(test.Gain)
		}
	}
	of := words.Join(", ", words.Total, name)
	a.gain = report.Derive(symbol("Gain", of), gain, test.Gain)
	a.splitInfo = report.Derive(symbol("SplitInfo", of), info, test.SplitInfo)
	ratio := report.Twin{Paper: report.Div(a.gain, a.splitInfo)}
	ratio.Sheet = report.If(report.Do(compute.Eq, a.splitInfo, report.Int(0)), report.Int(0), ratio.Paper)
	if test.SplitInfo == 0 {
		ratio.Paper = report.Int(0)
	}
	a.ratio = report.Derive(symbol("GainRatio", of), ratio, test.Ratio)
	return a
}

// gain is what the weighted entropies of some lines save on that of their base: the node's cases, or those with a value.
func (t *nodeTable) gain(base *tableLine, terms []report.Formula) report.Formula {
	gain := report.Sub(base.impurity, report.Add(terms...))
	if base == &t.total {
		return gain
	}
	return report.Mul(report.Fraction{Top: base.cases, Bottom: t.total.cases}, gain)
}

// allowingGaps takes the gain and the split info of an attribute that no case lacks.
// It returns them in forms that hold in a workbook after some of its cells are emptied, too.
func (t *nodeTable) allowingGaps(a *scoredAttribute, sizes []*report.Quantity, gain, info report.Formula) (_, _ report.Formula) {
	if len(t.classes) == 0 {
		return report.Gapless(gain), report.Gapless(info)
	}
	of := words.Join(" ", t.of.feature(a.Feature), valueKnown)
	known := &tableLine{cases: report.Define(symbol("S", of), report.Add(working.FormulasOf(sizes)...))}
	for i := range t.classes {
		counts := value.Each(a.lines, func(l tableLine) report.Formula { return l.counts[i] })
		known.counts = append(known.counts, report.Define(report.Symbol{Base: countSymbol(i), Of: of}, report.Add(counts...)))
	}
	known.impurity = report.Define(symbol("Entropy", of), working.EntropyOf(known.counts, known.cases))
	terms := value.Each(a.lines, func(l tableLine) report.Formula { return l.weighed(known) })
	missing := report.Define(report.Symbol{}, report.Sub(t.total.cases, known.cases))
	either := func(base string, usual, gapped report.Formula) report.Formula {
		complete := report.Do(compute.Eq, report.Add(working.FormulasOf(sizes)...), t.total.cases)
		return report.Twin{Paper: usual, Sheet: report.If(complete, usual, report.Define(symbol(base, of), gapped))}
	}
	return either("Gain", gain, t.gain(known, terms)), either("SplitInfo", info, working.EntropyOf(append(sizes, missing), t.total.cases))
}

// chosen reports whether the node is split on the attribute.
func (t *nodeTable) chosen(a *scoredAttribute) bool {
	return t.choice.Stop == tree.Splits && t.choice.Feature == a.Feature
}

// symbol names a quantity of something, as in Entropy(Total).
func symbol(base string, of words.Text) report.Symbol {
	return report.Symbol{Base: words.Raw(base), Of: of}
}

// countSymbol heads the count of a table's class number i, counted from 0.
func countSymbol(i int) words.Text { return words.Join("", words.Raw("S"), words.Int(i+1)) }

// weighed is the line's impurity times its share of the cases of base.
func (l *tableLine) weighed(base *tableLine) report.Formula {
	return report.Mul(report.Fraction{Top: l.cases, Bottom: base.cases}, l.impurity)
}

func (l *tableLine) cells() []report.Cell {
	return slices.Concat(working.QuantityCells(l.cases), working.QuantityCells(l.counts...), working.QuantityCells(l.impurity))
}

// layOut lays the node out as students do: the total, then a line for each value,
// with an attribute's scores on its first line.
func (t *nodeTable) layOut() *report.Table {
	table := &report.Table{
		Caption: nodeCaption.With(words.Raw(t.name)),
		Stub:    2,
		Header:  []words.Text{words.Node, words.Attribute, words.Value, words.Join(" ", casesHeading, words.Raw("(S)"))},
	}
	for i, class := range t.classes {
		table.Header = append(table.Header, words.Join(" ", t.of.class(class), words.Bracketed(countSymbol(i))))
	}
	table.Header = append(table.Header, words.Raw(t.of.impurity()))
	scores, scoresAt := t.scores(), len(table.Header)
	for _, score := range scores {
		table.Header = append(table.Header, score.heading)
	}
	table.Add(append([]report.Cell{report.Label(t.name), report.Words(words.Total), {}}, t.total.cells()...)...)
	for i := range t.attributes {
		a, first := &t.attributes[i], len(table.Rows)
		lines := a.lines
		if a.known != nil {
			lines = append(slices.Clip(lines), *a.known, *a.missing)
		}
		for k, l := range lines {
			if k >= len(a.lines) {
				l.value = words.Bracketed(l.value)
			}
			cells := append([]report.Cell{{}, {}, report.Words(l.value)}, l.cells()...)
			if k > len(a.lines) { // the entropy of the missing values plays no part
				cells = cells[:len(cells)-1]
			}
			table.Add(cells...)
		}
		if a.omitted > 0 {
			table.Add(report.Cell{}, report.Cell{}, report.Words(moreValues.With(words.Int(a.omitted))))
		} else if len(lines) == 0 {
			table.Add(report.Cell{}, report.Cell{}, report.Words(noCut))
		}
		row, won := table.Rows[first], t.chosen(a)
		row[1] = report.Words(t.of.feature(a.Feature)).Bold(won)
		for k, score := range scores {
			if q := score.of(a); q != nil {
				row[scoresAt+k] = report.Worth(q).Bold(won && score.decides)
			}
		}
	}
	var remarks []words.Text
	if t.open > len(t.attributes) {
		remarks = append(remarks, attributesShown.With(words.Int(t.open), words.Int(len(t.attributes))))
	}
	if len(t.classes) == 0 {
		remarks = append(remarks, classesHidden.With(words.Int(t.present)))
	}
	if remarks != nil {
		table.Footer = words.Join(" ", remarks...)
	}
	return table
}

// equations writes the table's entropies and scores out, an attribute at a time.
func (t *nodeTable) equations() []report.Block {
	if len(t.classes) == 0 {
		return nil
	}
	lead := totalEntropy
	if t.of.Gini {
		lead = totalGini
	}
	blocks := []report.Block{report.Say(lead).As(report.Lead), report.Work(report.Worked, t.total.impurity)}
	for _, a := range t.attributes {
		if len(a.lines) == 0 || a.omitted > 0 {
			continue
		}
		var lines report.Equations
		if a.known != nil {
			lines = report.Work(report.Worked, a.known.impurity)
		}
		for _, l := range a.lines {
			lines = append(lines, report.Equation{Of: l.impurity, Show: report.Worked})
			if l.cases.Result.Number == 0 {
				lines[len(lines)-1].Remark = caseCount(0)
			}
		}
		lines = append(lines, report.Work(report.Full, t.scores()[0].of(&a))...)
		if t.of.Gini && !t.byGiniSplit() {
			lines = append(lines, report.Work(report.Worked, a.gain)...)
		}
		if t.of.Ratio {
			lines = append(lines, report.Work(report.Worked, a.splitInfo, a.ratio)...)
		}
		blocks = append(blocks, report.Say(words.AttributeNamed, t.of.feature(a.Feature)).As(report.Lead), lines)
	}
	return blocks
}

// cuts tabulates up to limit candidate cuts of a number, and names the best.
func (w *workings) cuts(t *nodeTable, s *tree.Site, a *scoredAttribute, limit int) *report.Table {
	name := w.feature(a.Feature)
	table := &report.Table{
		Caption: cutsCaption.With(name, words.Raw(t.name)),
		Header:  []words.Text{betweenHeading, cutHeading},
	}
	sides := [2]words.Text{words.Join(" ", cutSides[0].sign, cutHeading), words.Join(" ", cutSides[1].sign, cutHeading)}
	classes, remarks := t.sideColumns(table, sides)

	cuts := s.Cuts(a.Feature, a.test, limit)
	var tied []words.Text
	for _, cut := range cuts {
		cells := []report.Cell{
			report.Words(words.BothOf.With(words.Exact(cut.Low), words.Exact(cut.High))),
			report.Cell{Text: words.Exact(cut.Cut), Formula: report.Num(cut.Cut)}.Bold(cut.Best),
		}
		table.Add(append(cells, w.sideCells(t, s, cut, classes)...)...)
		if cut.Best || tied != nil && w.Same(cut.Gain, a.test.Gain+a.test.Penalty) {
			tied = append(tied, words.Exact(cut.Cut))
		}
	}
	if len(cuts) < a.test.Cuts {
		remarks = append(remarks, cutsShown.With(words.Int(a.test.Cuts), words.Int(len(cuts))))
	}
	if a.test.Least > 1 {
		remarks = append(remarks, cutsLeast.With(words.Num(a.test.Least)))
	}
	if len(tied) > 1 {
		tie := cutTie
		if w.Gini {
			tie = cutTieGini
		}
		remarks = append(remarks, tie.With(words.All(tied...)))
	}
	table.Footer = words.Join(" ", append(remarks, bestCut.With(name, words.Exact(a.Cut)))...)
	return table
}

var (
	cutHeading     = words.Say("Cut", "Batas")
	betweenHeading = words.Say("Between", "Di antara")
	valueKnown     = words.Say("known", "diketahui")
	nodeCaption    = words.Say("Calculation of node {0}", "Perhitungan Node {0}")
	cutsCaption    = words.Say("Candidate cuts of {0} at node {1}", "Kandidat Batas {0} pada Node {1}")
	totalEntropy   = words.Say("Entropy of all the cases", "Entropy seluruh kasus")
	bestCut        = words.Say("The best cut of {0} is {1}.", "Batas terbaik untuk {0} adalah {1}.")
	cutTie         = words.Say("The cuts {0} have the same gain, so the lowest is taken.",
		"Batas {0} memiliki Gain yang sama, sehingga diambil batas terkecil.")
	cutsShown = words.Say("Of {0} candidates, the {1} around the best are shown.",
		"Dari {0} kandidat, ditampilkan {1} kandidat di sekitar yang terbaik.")
	cutsLeast       = words.Say("Each side needs {0} or more cases.", "Setiap sisi harus memiliki minimal {0} kasus.")
	moreValues      = words.Say("{0} more {0|value|values}", "{0} nilai lainnya")
	attributesShown = words.Say("Of {0} attributes, the {1} with the highest scores are shown.",
		"Dari {0} atribut, ditampilkan {1} atribut dengan nilai tertinggi.")
	classesHidden = words.Say("The counts of the {0} classes are not shown.", "Jumlah kasus untuk {0} kelas tidak ditampilkan.")
)
