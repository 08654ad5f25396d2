package fuzzy

import (
	"context"
	"math"
	"strconv"
	"sync/atomic"

	"hitung/algorithms/fuzzy"
	"hitung/data"
	"hitung/data/work"
	"hitung/dsl/model"
	"hitung/dsl/report"
	"hitung/dsl/report/figure"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// A fitted is a fuzzy decision tree with what it was fitted to.
type fitted struct {
	*model.Training
	tree      *fuzzy.Tree
	variables []*variable // for each feature; nil for one of labels

	// latest lets a prediction's table and its steps share their columns in a workbook.
	latest atomic.Pointer[inference]
}

func (f *fitted) class(c int) words.Text     { return words.Raw(f.Target.Labels[c]) }
func (f *fitted) attribute(a int) words.Text { return words.Raw(f.Features[a].Title()) }

// nodeID numbers a node by the positions of the branches that lead to it: 1.3.2.
func nodeID(n *fuzzy.Node) string {
	id := "1"
	for _, step := range n.Path() {
		id += "." + strconv.Itoa(step.Term+1)
	}
	return id
}

func (f *fitted) branch(n *fuzzy.Node) string {
	return f.tree.Data.Attributes[n.Parent.Attribute].Branch(n.Term)
}

// test writes the branch that leads to n: GLUN = high.
func (f *fitted) test(n *fuzzy.Node) words.Text {
	return words.Join(" = ", f.attribute(n.Parent.Attribute), words.Raw(f.branch(n)))
}

// conditions writes the whole path to n.
func (f *fitted) conditions(n *fuzzy.Node) words.Text {
	return working.Conjunction(value.Each(n.Path(), f.test))
}

// unsound returns the features whose terms are not a well-defined sample space.
func (f *fitted) unsound() (features []int) {
	for a, v := range f.variables {
		if v != nil {
			if _, ok := v.sumsToOne(f.Features[a].Numbers); !ok {
				features = append(features, a)
			}
		}
	}
	return features
}

// kind names the tree an FDT or a PFDT, and says why.
func (f *fitted) kind() (name words.Phrase, why report.Paragraph) {
	unsound := f.unsound()
	if unsound == nil {
		return treePFDT, report.Say(isPFDT)
	}
	names := value.Each(unsound, f.attribute)
	v := f.variables[unsound[0]]
	x, _ := v.sumsToOne(f.Features[unsound[0]].Numbers)
	return treeFDT, report.Say(isFDT, words.All(names...), names[0], words.Num(x), words.Num(v.terms.Sum(x)))
}

// Notes implements model.Noter: the values that no term covers.
func (f *fitted) Notes() (notes []words.Text) {
	for a, v := range f.variables {
		if v == nil {
			continue
		}
		if gaps := v.gaps(f.Features[a].Numbers); gaps != nil {
			notes = append(notes, gaps)
		}
	}
	return notes
}

// Show implements model.Fitted.
func (f *fitted) Show() []report.Block {
	name, why := f.kind()
	rules, _ := f.Rules()
	summary := report.Say(treeSize, name, words.Raw(f.Target.Title()), words.Int(rules),
		words.Num(f.tree.Root.Mass.Total()), words.Percent(f.tree.FCT), words.Percent(f.tree.LDT))
	return append([]report.Block{summary, why, f.picture(name)}, f.oneAnswer()...)
}

func (f *fitted) oneAnswer() []report.Block {
	if _, covered := f.Rules(); covered > 1 || len(f.Target.Labels) == 1 {
		return nil
	}
	answer := f.tree.Rules()[0].Mass.Majority()
	if answer != f.tree.Root.Mass.Majority() {
		return nil
	}
	return []report.Block{report.Say(oneAnswer, f.class(answer)).As(report.Caution)}
}

// Rules implements model.RuleSet.
func (f *fitted) Rules() (rules, classesCovered int) {
	covered := map[int]bool{}
	leaves := f.tree.Rules()
	for _, leaf := range leaves {
		covered[leaf.Mass.Majority()] = true
	}
	return len(leaves), len(covered)
}

func (f *fitted) picture(caption words.Text) report.Figure {
	var drawn func(n *fuzzy.Node) *figure.Node
	drawn = func(n *fuzzy.Node) *figure.Node {
		box := &figure.Node{Look: figure.Leaf}
		if n.Parent != nil {
			box.Edge = words.Raw(f.branch(n))
		}
		switch n.Stop {
		case fuzzy.Inner:
			box.Look, box.Lines = figure.Inner, []words.Text{f.attribute(n.Attribute)}
		case fuzzy.Empty:
			box.Look, box.Lines = figure.Pending, []words.Text{noMass}
		default:
			class := n.Mass.Majority()
			box.Lines = []words.Text{f.class(class), words.Percent(n.Mass[class] / n.Mass.Total())}
		}
		box.Children = value.Each(n.Children, drawn)
		return box
	}
	return report.Figure{Caption: caption, Picture: figure.Tree{Root: drawn(f.tree.Root)}}
}

// Plot implements value.Plotter.
func (f *fitted) Plot(context.Context) ([]report.Figure, error) {
	name, _ := f.kind()
	return []report.Figure{f.picture(name)}, nil
}

// Fields implements model.Fitted.
func (f *fitted) Fields() []value.Field {
	rules, _ := f.Rules()
	return []value.Field{
		{Name: "gains", Get: f.gains},
		{Name: "rules", Get: f.ruleTable},
		{Name: "well_defined", Get: func(context.Context) value.Value { return value.Flag(f.unsound() == nil) }},
		{Name: "entropy", Get: func(context.Context) value.Value { return value.Number(f.tree.Root.Mass.Entropy()) }},
		value.FieldOf("leaves", value.Int(rules)),
	}
}

func (f *fitted) ruleTable(context.Context) value.Value {
	w, leaves := newWorkings(f), f.tree.Rules()
	t := w.leafTable(leaves)
	if len(leaves) <= rulesShown {
		t.View = value.Blocks{w.rules()}
	}
	return t
}

func (f *fitted) gains(ctx context.Context) value.Value {
	var nodes, attributes []string
	var gains []float64
	var formulas []func() report.Formula // made only when a workbook asks
	w := newWorkings(f)
	// Only the context can fail.
	_ = f.tree.Walk(ctx, func(n *fuzzy.Node, splits []fuzzy.Split) {
		for _, s := range splits {
			nodes, attributes = append(nodes, nodeID(n)), append(attributes, f.Features[s.Attribute].Name)
			gains, formulas = append(gains, s.Gain), append(formulas, func() report.Formula { return w.split(n, s).gain })
		}
	})
	return value.Assemble(words.Raw("Gain"), len(gains),
		&report.Series{Column: data.Labels("node", nodes), Heading: words.Node},
		&report.Series{Column: data.Labels("attribute", attributes), Heading: words.Attribute},
		&report.Series{Column: data.Numbers("gain", gains), Heading: words.Raw("Gain"), Define: func(row int) report.Formula {
			if math.IsNaN(gains[row]) {
				return report.Missing()
			}
			return formulas[row]()
		}})
}

// Predict implements model.Fitted.
func (f *fitted) Predict(ctx context.Context, q *value.Query) (*model.Prediction, error) {
	const block = 1024
	on, scores := f.tree.On(q.Features), model.NewPrediction(q.Table.Rows, f.tree.Data.Classes)
	ctx, meter := work.Begin(ctx, q.Table.Rows)
	return scores, work.Blocks(ctx, q.Table.Rows, block, func(lo, hi int) {
		shares := make(fuzzy.Mass, f.tree.Data.Classes)
		for row := lo; row < hi && ctx.Err() == nil; row++ {
			f.tree.Shares(shares, on, row)
			scores.Set(row, shares, false)
		}
		meter.Add(hi - lo)
	})
}

var (
	treeFDT  = words.Say("Fuzzy decision tree (FDT)", "Pohon keputusan fuzzy (FDT)")
	treePFDT = words.Say("Probabilistic fuzzy decision tree (PFDT)", "Pohon keputusan fuzzy probabilistik (PFDT)")
	treeSize = words.Say("{0} for {1}: {2} {2|rule|rules}, from {3} {3|row|rows} with FCT {4} and LDT {5}.",
		"{0} untuk {1} memiliki {2} aturan, yang dibentuk dari {3} baris dengan FCT {4} dan LDT {5}.")
	isPFDT = words.Say("The degrees of every value sum to 1. The sample space is well defined, so this is a PFDT.",
		"Derajat keanggotaan setiap nilai berjumlah 1. Ruang sampelnya terdefinisi dengan baik, sehingga pohon ini adalah PFDT.")
	isFDT = words.Say("The degrees of {0} do not always sum to 1 (at {1} = {2} they sum to {3}). The sample space is not well defined, so this is an FDT.",
		"Derajat keanggotaan {0} tidak selalu berjumlah 1 (pada {1} = {2} jumlahnya {3}). Ruang sampelnya tidak terdefinisi dengan baik, sehingga pohon ini adalah FDT.")
	oneAnswer = words.Say("Every rule answers {0}, so this tree cannot predict any other class.",
		"Semua aturan menghasilkan {0}, sehingga pohon ini tidak dapat memprediksi kelas lain.")
	noMass = words.Say("no mass", "tanpa massa")
)
