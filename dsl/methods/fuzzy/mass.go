package fuzzy

import (
	"math"

	"hitung/algorithms/fuzzy"
	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// A workings makes the formulas behind a tree, each once and only when it is asked for.
type workings struct {
	*fitted
	rows   *nodeRows // the training rows
	splits map[splitKey]*weighedSplit
	root   *nodeMass
}

type splitKey struct {
	node      *fuzzy.Node
	attribute int
}

// A nodeMass is the mass of each class in a node or a term, and what follows from them.
type nodeMass struct {
	classes        []*report.Quantity
	total, entropy *report.Quantity
}

// A weighedSplit is the working of a [fuzzy.Split].
type weighedSplit struct {
	fuzzy.Split
	terms  []*nodeMass
	gain   *report.Quantity
	spread []*report.Quantity

	// These are set if some of the node's rows have no value.
	known   [][]*report.Quantity
	unknown []*report.Quantity
}

func newWorkings(f *fitted) *workings {
	w := &workings{fitted: f, splits: map[splitKey]*weighedSplit{}}
	w.rows = w.newRows(f.Table, f.FeatureSeries, f.tree.Data.Attributes)
	return w
}

// nodeRows are some rows with the series of their degrees and of their weights at each node.
type nodeRows struct {
	w       *workings
	table   *value.Table
	given   []*report.Series
	on      []fuzzy.Attribute
	live    bool
	degrees map[int][]*report.Series
	weights map[*fuzzy.Node]*report.Series
}

func (w *workings) newRows(t *value.Table, given []*report.Series, on []fuzzy.Attribute) *nodeRows {
	columns := 0
	for range w.tree.Nodes() {
		columns++
	}
	for _, a := range on {
		columns += len(a.Terms)
	}
	return &nodeRows{w, t, given, on, t.Rows <= working.MaxLiveCells/columns, map[int][]*report.Series{}, map[*fuzzy.Node]*report.Series{}}
}

// degreesOf returns the series of a numeric attribute's degrees.
func (r *nodeRows) degreesOf(attribute int) []*report.Series {
	if r.degrees[attribute] == nil {
		v := r.w.variables[attribute]
		for term := range v.terms {
			r.degrees[attribute] = append(r.degrees[attribute], r.table.Beside(v.degrees(term, r.given[attribute])))
		}
	}
	return r.degrees[attribute]
}

// degree returns the formula of each row's degree in the branch that leads to n.
func (r *nodeRows) degree(n *fuzzy.Node) func(row int) report.Formula {
	a, x := r.on[n.Parent.Attribute], r.given[n.Parent.Attribute]
	known := func(row int) report.Formula {
		return report.If(report.Do(compute.Eq, x.At(row), report.Text(a.Branch(n.Term))), report.Int(1), report.Int(0))
	}
	if a.Terms != nil {
		degrees := r.degreesOf(n.Parent.Attribute)[n.Term]
		known = func(row int) report.Formula { return degrees.At(row) }
	}
	return func(row int) report.Formula {
		if !a.Column.IsMissing(row) {
			return known(row)
		}
		spread := r.w.made(n.Parent).spread[n.Term]
		if !x.Column.IsMissing(row) { // a label that training never saw
			return spread
		}
		return report.If(report.Do(compute.IsMissing, x.At(row)), spread, known(row))
	}
}

// weight returns the series of the rows' weights at a node below the root.
func (r *nodeRows) weight(n *fuzzy.Node) *report.Series {
	if s := r.weights[n]; s != nil {
		return s
	}
	cells, define := make([]float64, r.table.Rows), r.degree(n)
	for row := range cells {
		cells[row] = r.on[n.Parent.Attribute].Degree(row, n.Term, n.Parent.Spread)
	}
	if n.Parent.Parent != nil {
		above, degree := r.weight(n.Parent), define
		for row, weight := range above.Column.Numbers {
			cells[row] *= weight
		}
		define = func(row int) report.Formula { return report.Mul(above.At(row), degree(row)) }
	}
	s := r.table.Beside(data.Numbers("w "+nodeID(n), cells), define)
	s.Heading, s.Rank = words.WeightAtNode.With(words.Raw(nodeID(n))), s.Rank+len(n.Path())
	r.weights[n] = s
	return s
}

// sum returns the sum over a class's rows at n of their weights, times a degree
// if there is one, where they meet the conditions. Its value is already known.
func (w *workings) sum(result float64, n *fuzzy.Node, class int, degree *report.Series, where ...report.Condition) report.Formula {
	if !w.rows.live {
		return report.Fixed(result)
	}
	o := report.CountOf(result, append(where, w.TargetSeries.Is(data.Text(w.Target.Labels[class])))...)
	if n.Parent != nil {
		o.Stat, o.Of = compute.Sum, append(o.Of, w.rows.weight(n))
	}
	if degree != nil {
		o.Stat, o.Of = compute.Sum, append(o.Of, degree)
	}
	return report.Gapless(o)
}

// weigh names the masses of a set, given the formula of each, and adds their total and entropy.
func (w *workings) weigh(set words.Text, mass fuzzy.Mass, of func(class int) report.Formula) *nodeMass {
	m := &nodeMass{}
	for class, x := range mass {
		name := report.Symbol{Base: massHeading, Of: words.Join(", ", set, w.class(class))}
		m.classes = append(m.classes, report.Derive(name, of(class), x))
	}
	m.total = report.Derive(report.Symbol{Base: massHeading, Of: set}, report.Add(working.FormulasOf(m.classes)...), mass.Total())
	m.entropy = report.Derive(report.Symbol{Base: words.Raw("Entropy"), Of: set}, working.EntropyOf(m.classes, m.total), mass.Entropy())
	return m
}

// mass returns the masses of a node: those of its term in its parent's split.
func (w *workings) mass(n *fuzzy.Node) *nodeMass {
	sum := func(class int) report.Formula { return w.sum(n.Mass[class], n, class, nil) }
	switch {
	case n.Parent != nil && w.rows.live:
		return w.made(n.Parent).terms[n.Term]
	case n.Parent != nil:
		return w.weigh(w.test(n), n.Mass, sum)
	case w.root == nil:
		w.root = w.weigh(words.Raw("S"), n.Mass, sum)
	}
	return w.root
}

// made returns the split that an inner node made.
func (w *workings) made(n *fuzzy.Node) *weighedSplit {
	if s := w.splits[splitKey{n, n.Attribute}]; s != nil {
		return s
	}
	return w.split(n, w.tree.Split(n))
}

func (w *workings) split(n *fuzzy.Node, split fuzzy.Split) *weighedSplit {
	key := splitKey{n, split.Attribute}
	if s := w.splits[key]; s != nil {
		return s
	}
	s := &weighedSplit{Split: split}
	w.splits[key] = s
	a, x := w.tree.Data.Attributes[s.Attribute], w.FeatureSeries[s.Attribute]
	known := make([][]*report.Quantity, len(s.Known))
	var all []report.Formula
	for term, mass := range s.Known {
		for class, m := range mass {
			var sum report.Formula
			if a.Terms == nil || !w.rows.live {
				sum = w.sum(m, n, class, nil, x.Is(data.Text(a.Branch(term))))
			} else {
				sum = w.sum(m, n, class, w.rows.degreesOf(s.Attribute)[term])
			}
			known[term] = append(known[term], report.Derive(report.Symbol{}, sum, m))
		}
		all = append(all, working.FormulasOf(known[term])...)
	}
	whole := report.Add(all...)
	for term, share := range s.Spread {
		name := report.Symbol{Base: shareHeading, Of: words.Raw(a.Branch(term))}
		s.spread = append(s.spread, report.Derive(name, report.Div(report.Add(working.FormulasOf(known[term])...), whole), share))
	}
	if s.Unknown.Total() > 0 && !math.IsNaN(s.Gain) {
		s.known = known
		for class, m := range s.Unknown {
			s.unknown = append(s.unknown, report.Derive(report.Symbol{}, w.sum(m, n, class, nil, x.Is(data.Nil())), m))
		}
	}
	var totals, parts []report.Formula
	for term, mass := range s.Terms {
		set := words.Join(" = ", w.attribute(s.Attribute), words.Raw(a.Branch(term)))
		s.terms = append(s.terms, w.weigh(set, mass, func(class int) report.Formula {
			if s.known == nil {
				return known[term][class]
			}
			return report.Add(known[term][class], report.Mul(s.spread[term], s.unknown[class]))
		}))
		totals = append(totals, s.terms[term].total)
	}
	total := report.Define(report.Symbol{Base: massHeading, Of: w.attribute(s.Attribute)}, report.Add(totals...))
	for _, m := range s.terms {
		parts = append(parts, report.Mul(report.Fraction{Top: m.total, Bottom: total}, m.entropy))
	}
	s.gain = report.Derive(report.Symbol{Base: words.Raw("Gain"), Of: w.attribute(s.Attribute)},
		report.Sub(w.mass(n).entropy, report.Bracket{Of: report.Add(parts...)}), s.Gain)
	return s
}

// share returns the formula of a class's share in the answer of a leaf.
func (w *workings) share(leaf *fuzzy.Node, class int) report.Formula {
	m := w.mass(leaf.Answering())
	return report.Div(m.classes[class], m.total)
}

// leafTable lists leaves with their conditions, class, mass and class shares, which are its last columns.
func (w *workings) leafTable(leaves []*fuzzy.Node) *value.Table {
	numbers, masses := make([]float64, len(leaves)), make([]float64, len(leaves))
	nodes, conditions, classes := make([]string, len(leaves)), make([]string, len(leaves)), make([]string, len(leaves))
	rule := 0.0
	for i, leaf := range leaves {
		numbers[i] = math.NaN()
		if leaf.Stop != fuzzy.Empty {
			rule++
			numbers[i] = rule
		}
		nodes[i], conditions[i] = nodeID(leaf), words.InEnglish(w.conditions(leaf))
		classes[i], masses[i] = w.Target.Labels[leaf.Answering().Mass.Majority()], leaf.Mass.Total()
	}
	condition := func(row int) report.Formula { return report.Wording(w.conditions(leaves[row])) }
	mass := func(row int) report.Formula { return w.mass(leaves[row]).total }
	series := []*report.Series{
		{Column: data.Numbers("rule", numbers), Heading: words.No},
		{Column: data.Labels("node", nodes), Heading: words.Node},
		{Column: data.Labels("condition", conditions), Heading: words.IfHeading, Define: condition},
		{Column: data.Labels("class", classes), Heading: words.ThenHeading},
		{Column: data.Numbers("mass", masses), Heading: massHeading, Define: mass},
	}
	for _, s := range series {
		s.Legend = true
	}
	for class, label := range w.Target.Labels {
		shares := value.Each(leaves, func(leaf *fuzzy.Node) float64 { return leaf.Answering().Mass[class] / leaf.Answering().Mass.Total() })
		series = append(series, &report.Series{
			Column: data.Numbers("P("+label+")", shares),
			Define: func(row int) report.Formula { return w.share(leaves[row], class) },
		})
	}
	t := value.Assemble(ruleSheet, len(leaves), series...)
	t.Caption = rulesCaption
	return t
}

var (
	massHeading  = words.Say("Mass", "Massa")
	shareHeading = words.Say("Share", "Proporsi")
	rulesCaption = words.Say("Rules and their class shares", "Aturan dan proporsi kelasnya")
	ruleSheet    = words.Say("Fuzzy rules", "Aturan fuzzy")
)
