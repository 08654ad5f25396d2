package tree

import (
	"context"
	"iter"
	"slices"
	"strconv"
	"strings"

	"hitung/algorithms/tree"
	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/report"
	"hitung/dsl/report/figure"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// A fitted is a decision tree with the sheet that it was fitted to.
type fitted struct {
	*tree.Tree
	series      []*report.Series // one for each feature
	classSeries *report.Series
}

func (t fitted) method() words.Text {
	switch {
	case t.Weka:
		return words.Raw("J48")
	case t.Binary:
		return words.Raw("CART")
	}
	return words.Raw("C4.5")
}

func (t fitted) criterion() words.Text {
	switch {
	case t.Ratio:
		return byRatio
	case t.Gini:
		return words.Raw("ΔGini")
	}
	return byGain
}

func (t fitted) class(code int) words.Text { return words.Raw(t.Target.Labels[code]) }
func (t fitted) feature(j int) words.Text  { return words.Raw(t.Features[j].Title()) }
func (t fitted) numeric(feature int) bool  { return t.Features[feature].Kind != data.Label }

// uncut reports whether a feature that is always split in two cannot be split by a test.
func (t fitted) uncut(feature int, test tree.Test) bool {
	return test.Cuts == 0 && (t.Binary || t.numeric(feature))
}

func caseCount(weight float64) words.Text { return soManyCases.With(words.Num(weight)) }

// classCounts writes a node's classes as "no = 4 and yes = 10".
func (t fitted) classCounts(n *tree.Node) words.Text {
	counts := make([]words.Text, len(n.Classes))
	for i, c := range n.Classes {
		counts[i] = words.Join(" = ", t.class(c.Class), words.Num(c.Weight))
	}
	if len(counts) > 2 && len(counts) <= shownClasses { // commas would run into decimal commas
		return words.Join("; ", counts...)
	}
	return words.All(counts...)
}

// cutSides are the two branches of a cut, in the order of a node's children.
var cutSides = [...]struct {
	op           compute.Op
	sign, anyCut words.Raw // as it is written, and as check matches it
}{{compute.Le, "≤", "<*"}, {compute.Gt, ">", ">*"}}

// edge writes a branch of a split without its attribute: "sunny" or "≤ 2.45".
func (t fitted) edge(s tree.Split, branch int) words.Text {
	if s.Grouping != nil {
		return t.group(s, branch)
	}
	if !t.numeric(s.Feature) {
		return words.Raw(t.Features[s.Feature].Labels[branch])
	}
	return words.Join(" ", cutSides[branch].sign, words.Exact(s.Cut))
}

// condition writes a branch of a split: "outlook = sunny" or "length ≤ 2.45".
func (t fitted) condition(s tree.Split, branch int) words.Text {
	if s.Grouping != nil && len(s.Grouping[branch]) > 1 {
		return words.Join(" ∈ ", t.feature(s.Feature), t.edge(s, branch))
	}
	if !t.numeric(s.Feature) {
		return words.Join(" = ", t.feature(s.Feature), t.edge(s, branch))
	}
	return words.Join(" ", t.feature(s.Feature), t.edge(s, branch))
}

// conditions writes what the cases at the end of a path have in common.
// It drops the steps that a later split of the same feature makes needless.
func (t fitted) conditions(path []tree.Step) []words.Text {
	var kept []tree.Step
	for _, step := range path {
		kept = slices.DeleteFunc(kept, func(s tree.Step) bool {
			return s.From.Feature == step.From.Feature && (s.Branch == step.Branch || s.From.Grouping != nil)
		})
		kept = append(kept, step)
	}
	return value.Each(kept, func(step tree.Step) words.Text { return t.condition(step.From.Split, step.Branch) })
}

// nodeName numbers the node at the end of a path: 1, 1.2, 1.2.1.
func nodeName(path []tree.Step) string {
	name := []byte{'1'}
	for _, step := range path {
		name = strconv.AppendInt(append(name, '.'), int64(step.Branch+1), 10)
	}
	return string(name)
}

func childName(parent string, branch int) string { return parent + "." + strconv.Itoa(branch+1) }

// find returns the nodes from the root to the named one.
func (t fitted) find(name string) ([]*tree.Node, error) {
	parts := strings.Split(strings.TrimSpace(name), ".")
	nodes := []*tree.Node{t.Root}
	for _, part := range parts[1:] {
		branch, err := strconv.Atoi(part)
		if err != nil || branch < 1 || parts[0] != "1" || nodes[len(nodes)-1].Child(branch-1) == nil {
			break
		}
		nodes = append(nodes, nodes[len(nodes)-1].Child(branch-1))
	}
	if parts[0] != "1" || len(nodes) < len(parts) {
		parts[0] = "1"
		return nil, noSuchNode.Err(words.Quoted(name)).Hint(nodeHint.With(words.Quoted(strings.Join(parts[:len(nodes)], "."))))
	}
	return nodes, nil
}

// Show returns a sentence on the tree's size, and its picture.
func (t fitted) Show() []report.Block {
	leaves, size := t.Count(t.Root)
	return []report.Block{
		report.Say(treeSize, t.method(), words.Raw(t.Target.Title()), words.Num(t.Root.Weight), words.Int(leaves), words.Int(size)),
		t.figure(),
	}
}

// Notes warns of a tree that asks no question although its classes are mixed.
func (t fitted) Notes() []words.Text {
	if !t.Root.IsLeaf() || len(t.Root.Classes) == 1 {
		return nil
	}
	return []words.Text{oneLeaf.With(t.class(t.Root.Class))}
}

// Plot returns the tree's picture.
func (t fitted) Plot(context.Context) ([]report.Figure, error) {
	return []report.Figure{t.figure()}, nil
}

func (t fitted) figure() report.Figure {
	return report.Figure{Caption: treeCaption.With(words.Raw(t.Target.Title())), Picture: t.picture(nil)}
}

// pictured is how many nodes a picture is given, which is more than it draws.
const pictured = 2000

// picture draws the tree level by level. If done is not nil, the nodes that it
// lacks and that need a calculation are drawn as questions.
func (t fitted) picture(done map[*tree.Node]bool) figure.Tree {
	return t.pictureFrom(spot{t.Root, "1", 0, len(t.Features)}, done)
}

// A spot is a node with its number, its depth and how many features it may still test.
type spot struct {
	node        *tree.Node
	name        string
	depth, open int
}

func (t fitted) pictureFrom(top spot, done map[*tree.Node]bool) figure.Tree {
	type waiting struct {
		spot
		box *figure.Node
	}
	root := &figure.Node{}
	queue := []waiting{{top, root}}
	for i := 0; i < len(queue); i++ {
		at := queue[i]
		n, number := at.node, words.Bracketed(words.NodeNumber.With(words.Raw(at.name)))
		switch {
		case done != nil && !done[n] && n.Weight > 0 && t.examined(n, at.depth, at.open):
			at.box.Look, at.box.Lines = figure.Pending, []words.Text{words.Raw("?"), number}
			continue
		case n.IsLeaf():
			cases := caseCount(data.Round(n.Weight, 2))
			if wrong := data.Round(n.Errors, 2); wrong > 0 {
				cases = caseErrors.With(cases, words.Num(wrong))
			}
			at.box.Look, at.box.Lines = figure.Leaf, []words.Text{t.class(n.Class), words.Bracketed(cases)}
			continue
		}
		at.box.Lines = []words.Text{t.feature(n.Feature), number}
		for branch := range t.Branches(n.Feature) {
			if len(queue) >= pictured {
				at.box.Omitted = t.sizeFrom(n, branch)
				break
			}
			child := childOrEmpty(n, branch)
			box := &figure.Node{Edge: t.edge(n.Split, branch)}
			at.box.Children = append(at.box.Children, box)
			queue = append(queue, waiting{spot{child, childName(at.name, branch), at.depth + 1, t.openBelow(n, at.open)}, box})
		}
	}
	return figure.Tree{Root: root}
}

// sizeFrom counts the nodes below n on its branches from the given one on.
func (t fitted) sizeFrom(n *tree.Node, first int) int {
	_, size := t.Count(n)
	for branch := range first {
		_, before := t.Count(childOrEmpty(n, branch))
		size -= before
	}
	return size - 1
}

// childOrEmpty returns the node at the end of a branch. An empty leaf has its parent's class and no weight.
func childOrEmpty(n *tree.Node, branch int) *tree.Node {
	if child := n.Child(branch); child != nil {
		return child
	}
	return &tree.Node{Branch: branch, Class: n.Class}
}

// leaves yields each leaf, empty ones included, with a path that is valid until the next.
func (t fitted) leaves() iter.Seq2[[]tree.Step, *tree.Node] {
	return func(yield func([]tree.Step, *tree.Node) bool) {
		var path []tree.Step
		var walk func(n *tree.Node) bool
		walk = func(n *tree.Node) bool {
			if n.IsLeaf() {
				return yield(path, n)
			}
			for branch := range t.Branches(n.Feature) {
				path = append(path, tree.Step{From: n, Branch: branch})
				if !walk(childOrEmpty(n, branch)) {
					return false
				}
				path = path[:len(path)-1]
			}
			return true
		}
		walk(t.Root)
	}
}

// rule writes a path as IF ... THEN ....
func (t fitted) rule(path []tree.Step, class int) words.Text {
	conclusion := words.Join(" = ", words.Raw(t.Target.Title()), t.class(class))
	if len(path) == 0 {
		return ruleAlways.With(conclusion)
	}
	conditions := t.conditions(path)
	return ruleIfThen.With(words.Func(func(s words.Style) string { return words.Join(ruleAnd.In(s), conditions...).In(s) }), conclusion)
}

// Rules returns the number of rules, and of the classes that some rule concludes.
func (t fitted) Rules() (rules, classesCovered int) {
	covered := map[int]bool{}
	var walk func(n *tree.Node)
	walk = func(n *tree.Node) {
		if n.IsLeaf() || len(n.Children) < t.Branches(n.Feature) {
			covered[n.Class] = true
		}
		for i := range n.Children {
			walk(&n.Children[i])
		}
	}
	walk(t.Root)
	rules, _ = t.Count(t.Root)
	return rules, len(covered)
}

var (
	soManyCases = words.Say("{0} {0|case|cases}", "{0} kasus")
	caseErrors  = words.Say("{0}, {1} wrong", "{0}, {1} salah")
	byGain      = words.Say("gain", "Gain")
	byRatio     = words.Say("gain ratio", "Gain Ratio")
	treeCaption = words.Say("Decision tree for {0}", "Pohon Keputusan untuk {0}")
	treeSize    = words.Say("The {0} tree for {1}, grown from {2} {2|case|cases}, has {3} {3|leaf|leaves} and {4} {4|node|nodes} in all.",
		"Dari {2} kasus terbentuk pohon {0} untuk {1} dengan {4} node, {3} di antaranya daun.")
	oneLeaf = words.Say("The tree is a single leaf, and predicts {0} for every case. steps says why no split was made or kept.",
		"Pohon hanya berupa satu daun dan memprediksi {0} untuk semua kasus. Gunakan steps untuk melihat mengapa tidak ada percabangan.")
	ruleIfThen = words.Say("IF {0} THEN {1}", "JIKA {0} MAKA {1}")
	ruleAnd    = words.Say(" AND ", " DAN ")
	ruleAlways = words.Say("In every case, {0}", "Untuk semua kasus, {0}")

	noSuchNode = words.Say("the tree has no node {0} with cases", "pohon ini tidak memiliki node {0} yang berisi kasus")
	nodeHint   = words.Say("The root is \"1\" and its branches are \"1.1\", \"1.2\" and so on. The nearest node with cases is {0}.",
		"Akarnya adalah \"1\" dan cabangnya \"1.1\", \"1.2\", dan seterusnya. Node terdekat yang memiliki kasus adalah {0}.")
)
