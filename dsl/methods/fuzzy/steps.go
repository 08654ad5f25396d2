package fuzzy

import (
	"context"
	"math"
	"slices"

	"hitung/algorithms/fuzzy"
	"hitung/data/compute"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// How much of a large tree steps shows unasked.
const (
	nodesShown = 30
	nodesMost  = 1000 // for node = "all"
	termsShown = 40
	rulesShown = 200
	rowsSummed = 20 // the most rows whose masses are added up term by term
)

// Steps implements value.Explainer: the terms, the working of each node, the tree and its rules.
func (f *fitted) Steps(ctx context.Context, detail value.Detail) ([]report.Block, error) {
	w := newWorkings(f)
	nodes, leftOut, err := f.pick(detail.Nodes)
	if err != nil {
		return nil, err
	}
	name, why := f.kind()
	chosen := detail.Nodes != nil && !slices.Contains(detail.Nodes, "all")
	blocks := slices.Concat([]report.Block{working.Title(name), why}, working.Paragraphs(report.Caution, f.Notes()), w.method())
	for i, n := range nodes {
		worked, err := w.node(ctx, n, detail, i == 0 || chosen)
		if err != nil {
			return nil, err
		}
		blocks = append(blocks, worked...)
	}
	if len(leftOut) > 0 {
		blocks = append(blocks,
			report.Say(nodesLeftOut, words.Int(len(leftOut))),
			report.Say(words.NodesLeftOutFix, words.Quoted(nodeID(leftOut[0]))).As(report.Aside))
	}
	blocks = append(blocks, working.Section(treeAndRules), f.picture(name), w.rules())
	return append(blocks, f.oneAnswer()...), nil
}

// pick returns the nodes asked for or else the first inner ones, and the inner ones after those.
func (f *fitted) pick(ids []string) (nodes, leftOut []*fuzzy.Node, err error) {
	limit := nodesShown
	byID := map[string]*fuzzy.Node{}
	var inner []*fuzzy.Node
	var innerIDs []words.Text
	for n := range f.tree.Nodes() {
		byID[nodeID(n)] = n
		if n.Stop == fuzzy.Inner || n.Parent == nil {
			inner, innerIDs = append(inner, n), append(innerIDs, words.Quoted(nodeID(n)))
		}
	}
	if slices.Contains(ids, "all") {
		ids, limit = nil, nodesMost
	}
	if ids == nil {
		shown := min(len(inner), limit)
		return inner[:shown], inner[shown:], nil
	}
	for _, id := range ids {
		if byID[id] == nil {
			return nil, nil, noSuchNode.Err(words.Quoted(id)).Hint(nodesAre.With(words.All(innerIDs...)))
		}
		nodes = append(nodes, byID[id])
	}
	return nodes, nil, nil
}

// method gives the terms' parameters, the formulas and the thresholds.
func (w *workings) method() (blocks []report.Block) {
	if numeric := slices.DeleteFunc(slices.Clone(w.variables), func(v *variable) bool { return v == nil }); len(numeric) > 0 {
		blocks = append(blocks, parameterTable(numeric))
	}
	of := func(base words.Text, set string) report.Symbol { return report.Symbol{Base: base, Of: words.Raw(set)} }
	entropy := words.Raw("Entropy")
	share := report.Fraction{Top: of(massHeading, "S, k"), Bottom: of(massHeading, "S")}
	term := report.Fraction{Top: of(massHeading, "A = v"), Bottom: report.Sigma{From: words.Raw("u"), Of: of(massHeading, "A = u")}}
	information := report.Sigma{From: words.Raw("k"), Of: report.Mul(share, report.Do(compute.Log2, share))}
	left := report.Sigma{From: words.Raw("v"), Of: report.Mul(term, of(entropy, "A = v"))}
	t := w.tree
	return append(blocks, report.Say(weighingRule), report.Equations{
		report.General(of(entropy, "S"), report.Do(compute.Neg, information)),
		report.General(of(words.Raw("Gain"), "A"), report.Sub(of(entropy, "S"), left)),
	}, report.Say(stoppingRule, words.Percent(t.FCT), words.Percent(t.LDT), words.Num(t.Root.Mass.Total()), words.Num(t.LeastMass())))
}

// node works out one node. In full, it also shows the rows' weights and each term's entropy.
func (w *workings) node(ctx context.Context, n *fuzzy.Node, detail value.Detail, inFull bool) ([]report.Block, error) {
	id := words.Raw(nodeID(n))
	heading := words.NodeNumber.With(id)
	if n.Parent != nil {
		heading = words.Join(": ", heading, w.conditions(n))
	}
	blocks := []report.Block{working.Section(heading)}
	mass := w.mass(n)
	own := report.Work(report.Worked, mass.total, mass.entropy)
	switch {
	case n.Stop != fuzzy.Inner && n.Parent == nil:
		return append(blocks, own, report.Say(noSplit)), nil
	case n.Stop != fuzzy.Inner:
		return append(blocks, own, report.Paragraph{Text: w.outcome(n)}), nil
	}
	cases := w.tree.Cases(n)
	found, err := w.tree.Data.Splits(ctx, n, cases)
	if err != nil {
		return nil, err
	}
	var splits []*weighedSplit
	for _, s := range found {
		if !math.IsNaN(s.Gain) {
			splits = append(splits, w.split(n, s))
		}
	}
	if inFull && w.rows.live {
		blocks = append(blocks, w.weightTable(n, splits, detail)...)
	}
	blocks = append(append(blocks, w.spreadTable(n, splits)...), w.nodeTable(n, splits), own)
	for _, s := range splits {
		var lines report.Equations
		show := report.Worked
		if len(s.terms) > termsShown {
			show = report.Result
		} else if inFull {
			blocks = append(blocks, report.Say(words.AttributeNamed, w.attribute(s.Attribute)).As(report.Lead))
			for term, m := range s.terms {
				lines = slices.Concat(lines, w.massLines(s, term, cases), report.Work(report.Worked, m.entropy))
			}
		}
		blocks = append(blocks, append(lines, report.Work(show, s.gain)...))
	}
	best := fuzzy.Best(found)
	verdict := attributeWins.With(w.attribute(n.Attribute), words.Num(found[best[0]].Gain), id)
	if len(best) > 1 {
		tied := value.Each(best[1:], func(i int) words.Text { return w.attribute(found[i].Attribute) })
		verdict = words.Join(" ", verdict, attributeTie.With(words.All(tied...)))
	}
	outcomes := report.List{Items: words.First(termsShown, len(n.Children), func(i int) words.Text { return w.outcome(n.Children[i]) })}
	return append(blocks, report.Paragraph{Text: verdict, Tone: report.Finding}, outcomes), nil
}

// massLines writes out the class masses of a term: the weighted degrees of a few
// rows added up, or the known mass and its part of the missing.
func (w *workings) massLines(s *weighedSplit, term int, cases []fuzzy.Case) (lines report.Equations) {
	a := w.tree.Data.Attributes[s.Attribute]
	if s.known != nil {
		return report.Work(report.Worked, s.terms[term].classes...)
	}
	if len(cases) > rowsSummed || a.Terms == nil {
		return nil
	}
	for class, q := range s.terms[term].classes {
		var parts []report.Formula
		for _, c := range cases {
			switch degree := a.Degree(c.Row, term, s.Spread); {
			case int(w.tree.Data.Class[c.Row]) != class || degree == 0:
			case c.Weight == 1:
				parts = append(parts, report.Num(degree))
			default:
				parts = append(parts, report.Mul(report.Num(c.Weight), report.Num(degree)))
			}
		}
		lines = append(lines, report.Work(report.Worked, report.Define(q.Name, report.Twin{Paper: report.Add(parts...), Sheet: q}))...)
	}
	return lines
}

// weightTable shows the first rows' weights at a node and their degrees, which the masses sum.
func (w *workings) weightTable(n *fuzzy.Node, splits []*weighedSplit, detail value.Detail) (blocks []report.Block) {
	const attributesShown, sampleRows = 8, 5
	usual := rowsSummed
	if w.Table.Rows > usual {
		usual = sampleRows
	}
	rows, remark := detail.Pick(w.Table.Rows, usual)
	for _, s := range splits[:min(len(splits), attributesShown)] {
		v := w.variables[s.Attribute]
		if v == nil {
			continue
		}
		t := &report.Table{Caption: weightsCaption.With(words.Raw(v.name), words.Raw(nodeID(n))), Header: []words.Text{words.Row}}
		columns := []*report.Series{w.TargetSeries, w.FeatureSeries[s.Attribute]}
		if n.Parent != nil {
			columns = slices.Insert(columns, 1, w.rows.weight(n))
		}
		t.Header = append(t.Header, value.Each(columns, (*report.Series).Title)...)
		t.Spans = []report.Span{{Text: degreeHeading, From: len(t.Header), Width: len(v.terms)}}
		for _, term := range v.terms {
			t.Header = append(t.Header, words.Raw(term.Name))
		}
		degrees := w.rows.degreesOf(s.Attribute)
		for _, row := range rows {
			cells := slices.Concat([]report.Formula{report.Int(row + 1)}, report.Across(columns, row), report.Across(degrees, row))
			t.Add(value.Each(cells, report.Worth)...)
		}
		blocks = append(blocks, t)
	}
	if blocks == nil {
		return nil
	}
	return append(blocks, remark...)
}

// classTable starts a table with a column for each class, under one heading, between other columns.
func (w *workings) classTable(caption words.Text, before []words.Text, over words.Text, after ...words.Text) *report.Table {
	classes := words.Each[words.Raw](w.Target.Labels)
	return &report.Table{
		Caption: caption, Header: slices.Concat(before, classes, after), Stub: len(before) - 1,
		Spans: []report.Span{{Text: over, From: len(before), Width: len(classes)}},
	}
}

// termRows adds a row for each term of a split, with the attribute's name on the first.
func (w *workings) termRows(t *report.Table, s *weighedSplit, cells func(term int) []report.Cell) {
	a := w.tree.Data.Attributes[s.Attribute]
	name := report.Words(w.attribute(s.Attribute))
	for term := range min(len(s.terms), termsShown) {
		t.Add(append([]report.Cell{name, report.Label(a.Branch(term))}, cells(term)...)...)
		name = report.Cell{}
	}
	if more := len(s.terms) - termsShown; more > 0 {
		t.Add(name, report.Words(words.More.With(words.Int(more))))
	}
}

func (w *workings) spreadTable(n *fuzzy.Node, splits []*weighedSplit) []report.Block {
	t := w.classTable(spreadCaption.With(words.Raw(nodeID(n))), []words.Text{words.Attribute, termHeading}, massBefore, shareHeading)
	for _, s := range splits {
		if s.known != nil {
			w.termRows(t, s, func(term int) []report.Cell {
				return append(working.QuantityCells(s.known[term]...), report.Worth(s.spread[term]))
			})
			t.Add(append([]report.Cell{{}, report.Words(words.MissingGroup)}, working.QuantityCells(s.unknown...)...)...)
		}
	}
	if t.Rows == nil {
		return nil
	}
	return []report.Block{report.Say(spreadRule), t}
}

func (w *workings) nodeTable(n *fuzzy.Node, splits []*weighedSplit) *report.Table {
	t := w.classTable(nodeCaption.With(words.Raw(nodeID(n))),
		[]words.Text{words.Attribute, termHeading, massHeading}, classMass, words.Raw("Entropy"), words.Raw("Gain"))
	cells := func(m *nodeMass) []report.Cell {
		return slices.Concat(working.QuantityCells(m.total), working.QuantityCells(m.classes...), working.QuantityCells(m.entropy))
	}
	t.Add(append([]report.Cell{report.Words(words.Total), {}}, cells(w.mass(n))...)...)
	for _, s := range splits {
		w.termRows(t, s, func(term int) []report.Cell {
			if term > 0 {
				return cells(s.terms[term])
			}
			return append(cells(s.terms[term]), report.Worth(s.gain).Bold(s.Attribute == n.Attribute))
		})
	}
	return t
}

// outcome says whether a branch goes on, or which threshold stopped it.
func (w *workings) outcome(n *fuzzy.Node) words.Text {
	phrase := [...]words.Phrase{
		fuzzy.Inner: goesOn, fuzzy.Empty: stopsEmpty, fuzzy.Pure: stopsPure,
		fuzzy.Light: stopsLight, fuzzy.Exhausted: stopsExhausted,
	}[n.Stop]
	class := n.Mass.Majority()
	mass, least := n.Mass.Total(), w.tree.LeastMass()
	share, fct, id := n.Mass[class]/mass, w.tree.FCT, words.Raw(nodeID(n))
	said := phrase.With(w.test(n), w.class(class), words.Percent(share), words.Percent(fct), words.Num(mass), words.Num(least), id)
	return words.Apart(words.Apart(said, share, fct), mass, least)
}

func (w *workings) rules() *report.Table {
	t := w.classTable(rulesCaption, []words.Text{words.No, words.IfHeading, words.ThenHeading, massHeading}, classShare, stoppedBy)
	leaves := w.tree.Rules()
	for i, leaf := range leaves[:min(len(leaves), rulesShown)] {
		majority, number, mass := leaf.Mass.Majority(), report.Int(i+1), w.mass(leaf).total
		cells := []report.Cell{report.Worth(number), report.Words(w.conditions(leaf)), report.Words(w.class(majority)), report.Worth(mass)}
		for class := range leaf.Mass {
			cells = append(cells, report.Worth(w.share(leaf, class)).Bold(class == majority))
		}
		reason := [...]words.Text{fuzzy.Pure: words.Raw("FCT"), fuzzy.Light: words.Raw("LDT"), fuzzy.Exhausted: noAttribute}[leaf.Stop]
		t.Add(append(cells, report.Words(reason))...)
	}
	if more := len(leaves) - rulesShown; more > 0 {
		t.Footer = words.RulesLeftOut.With(words.Int(more))
	}
	return t
}

var (
	termHeading   = words.Say("Term", "Himpunan")
	degreeHeading = words.Say("Degree", "Derajat")
	weighingRule  = words.Say("Every row weighs 1 at the root. Down a branch its weight w is multiplied by its degree μ in that term. The mass of a class k at a node S is the sum of its rows' weights; in a term v of an attribute A, it is the sum of w × μ.",
		"Setiap baris berbobot 1 di akar. Pada setiap cabang, bobot w dikalikan dengan derajat keanggotaan μ baris itu. Massa kelas k pada node S adalah jumlah bobot baris-barisnya; pada himpunan v dari atribut A, massanya adalah jumlah w × μ.")
	stoppingRule = words.Say("The root is always split. Another node is a leaf when its largest class share is at least the fuzziness control threshold (FCT) of {0}, when its mass is below the leaf decision threshold (LDT) of {1} × {2} = {3}, or when no attribute is left.",
		"Akar selalu dipecah. Node lain menjadi daun jika proporsi kelas terbesarnya mencapai fuzziness control threshold (FCT) {0}, jika massanya di bawah leaf decision threshold (LDT) {1} × {2} = {3}, atau jika tidak ada atribut tersisa.")
	weightsCaption = words.Say("Degrees in the terms of {0} at node {1}", "Derajat keanggotaan {0} pada node {1}")
	classMass      = words.Say("Mass of the class", "Massa kelas")
	nodeCaption    = words.Say("Masses, fuzzy entropy and gain at node {0}", "Massa, Fuzzy Entropy, dan Gain pada node {0}")
	spreadCaption  = words.Say("How missing values are spread at node {0}", "Pembagian nilai kosong pada node {0}")
	spreadRule     = words.Say("A row with a missing value is spread over the terms in proportion to their mass.",
		"Baris yang nilainya kosong dibagi ke semua himpunan sebanding dengan massanya.")
	massBefore    = words.Say("Mass before spreading", "Massa sebelum dibagi")
	attributeWins = words.Say("The attribute {0} has the highest gain, {1}, and splits node {2}.", "Atribut {0} memiliki Gain tertinggi, yaitu {1}, sehingga memecah node {2}.")
	attributeTie  = words.Say("It ties with {0}; the first column wins.", "Gain-nya sama dengan {0}, sehingga dipilih kolom yang pertama.")
	noSplit       = words.Say("No attribute has mass in any of its terms, so the root is a leaf.", "Tidak ada atribut yang memiliki massa pada himpunannya, sehingga akar menjadi daun.")
	goesOn        = words.Say("{0}: the largest share, {2} for {1}, is below FCT {3} and the mass {4} is not below {5}, so node {6} is split further.",
		"{0}: proporsi terbesar ({1}, {2}) masih di bawah FCT {3} dan massanya {4} ≥ {5} (LDT), sehingga node {6} dipecah lagi.")
	stopsEmpty = words.Say("{0}: no mass, so it is no rule and answers with the shares of its parent.",
		"{0}: tidak memiliki massa, sehingga bukan aturan dan memakai proporsi kelas induknya.")
	stopsPure = words.Say("{0}: {1} has a share of {2} ≥ FCT {3}, so it is a leaf.",
		"{0}: proporsi {1} sebesar {2} ≥ FCT {3}, sehingga menjadi daun.")
	stopsLight = words.Say("{0}: the mass {4} is below {5} (LDT), so it is a leaf, with {2} for {1}.",
		"{0}: massa {4} di bawah {5} (LDT), sehingga menjadi daun, dengan {2} untuk {1}.")
	stopsExhausted = words.Say("{0}: no attribute is left to split it, so it is a leaf, with {2} for {1}.",
		"{0}: tidak ada atribut tersisa untuk memecahnya, sehingga menjadi daun, dengan {2} untuk {1}.")
	stoppedBy    = words.Say("Stopped by", "Dihentikan oleh")
	noAttribute  = words.Say("no attribute left", "atribut habis")
	treeAndRules = words.Say("The tree and its rules", "Pohon keputusan dan aturannya")
	nodesLeftOut = words.Say("{0} more {0|node is|nodes are} worked out in the same way.", "Sebanyak {0} node lainnya dihitung dengan cara yang sama.")
	noSuchNode   = words.Say("the tree has no node {0}", "pohon ini tidak memiliki node {0}")
	nodesAre     = words.Say("The nodes that split are {0}.", "Node yang dipecah adalah {0}.")
)
