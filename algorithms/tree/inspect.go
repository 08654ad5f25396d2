package tree

import (
	"context"
	"slices"
)

// A Step is one branch taken on the way from the root.
type Step struct {
	From   *Node
	Branch int

	// If From has cases with a missing value, the branch gets Part/Known of each:
	// its part of the weight whose value is known. Otherwise both are 0.
	Part, Known float64
}

func (f *fitter) step(from *Node, d *division, g int) Step {
	step := Step{From: from, Branch: d.groups[g].branch}
	if f.shares(d, g) {
		step.Part, step.Known = d.groups[g].weight, d.known
	}
	return step
}

// A Site is a node with its training cases. It is valid only during its visit.
type Site struct {
	Node *Node
	Path []Step

	fitter *fitter
	cases  sample
	sc     *scratch
}

// Walk visits the root and then, depth first, each child that is wanted.
func (t *Tree) Walk(ctx context.Context, wanted func(*Node) bool, visit func(*Site) error) error {
	f, all := newFitter(ctx, t)
	if err := f.index(&all); err != nil {
		return err
	}
	site := Site{t.Root, nil, f, all, f.borrow()}
	return site.walk(wanted, visit)
}

func (s Site) walk(wanted func(*Node) bool, visit func(*Site) error) error {
	if err := s.fitter.ctx.Err(); err != nil {
		return err
	}
	if err := visit(&s); err != nil {
		return err
	}
	var d division
	for i := range s.Node.Children {
		child := &s.Node.Children[i]
		if !wanted(child) {
			continue
		}
		if d.groups == nil {
			d = s.fitter.divide(&s.Node.Split, &s.cases, s.sc)
			d.spend(new(room))
		}
		g, _ := slices.BinarySearchFunc(d.groups, child.Branch, func(g group, branch int) int { return g.branch - branch })
		below := Site{child, append(s.Path, s.fitter.step(s.Node, &d, g)), s.fitter, s.fitter.child(&d, g), s.sc}
		if err := below.walk(wanted, visit); err != nil {
			return err
		}
	}
	return nil
}

// Cases calls visit with each training row at the node and its weight there.
func (s *Site) Cases(visit func(row int, weight float64)) {
	for id, c := range s.cases.cases {
		visit(int(c.row), s.cases.weight(id))
	}
}

// Examine scores every feature at the node, and chooses among them as training did.
func (s *Site) Examine() ([]Test, Choice) {
	f := s.fitter
	tests := make([]Test, len(f.Features))
	for j := range tests {
		tests[j].Undrawn = true // until it is scored
	}
	choice := f.choose(tests, f.test(s.Node, &s.cases, tests, s.sc, false))
	if stop := f.StopsEarly(s.Node, len(s.Path)); stop != Splits {
		choice.Stop = stop
	}
	return tests, choice
}

// ManyValued reports whether Weka leaves a feature out of the average gain.
func (s *Site) ManyValued(feature int) bool { return s.fitter.many[feature] }

// Split returns the question of a feature's test. A number has one only if it has cuts.
func (s *Site) Split(feature int, t Test) Split { return s.fitter.split(feature, &t) }

// Table returns the node's cases by their branch of a split, as leaves, before
// any case is shared out. Cases without a value come last, as branch [Missing].
func (s *Site) Table(split Split) []Node {
	plain, d := s.divided(split)
	rows := make([]Node, len(d.groups), len(d.groups)+1)
	for g, group := range d.groups {
		rows[g].Branch = group.branch
		own := d.part(group.lo, group.hi)
		plain.tally(&rows[g], &own, s.sc)
	}
	if len(d.strays.cases) > 0 {
		rows = append(rows, Node{Branch: Missing})
		plain.tally(&rows[len(d.groups)], &d.strays, s.sc)
	}
	return rows
}

// Entropy returns -Σ p log2 p over the shares p of the node's classes.
func (n *Node) Entropy() float64 {
	entropy := 0.0
	for _, c := range n.Classes {
		entropy -= xlog2x(c.Weight / n.Weight)
	}
	return entropy
}

// A Cut is one candidate for splitting on a number, or on a label in a binary tree.
type Cut struct {
	Split
	Low, High float64 // the neighbouring values at the node
	Gain      float64 // before any penalty
	GiniSplit float64
	Best      bool
}

// Cuts returns the candidate cuts of a number, from low to high. Of more than
// limit it returns those around the best.
func (s *Site) Cuts(feature int, t Test, limit int) []Cut {
	if t.Cuts == 0 {
		return nil
	}
	f, k := s.fitter, s.fitter.listOf(feature)
	entries, values := s.cases.list(k), f.lists[k].values
	var cuts []Cut
	best := -1
	f.testNumber(k, s.Node, &s.cases, s.sc, func(at int, sum sums) {
		if best >= 0 && len(cuts) >= max(limit, best+limit/2+1) {
			return
		}
		one := Test{low: entries[at].rank(), high: entries[at+1].rank()}
		f.score(&one, sum)
		if one.low == t.low {
			best = len(cuts)
		}
		one.Cuts = 1
		cuts = append(cuts, Cut{f.split(feature, &one), values[one.low], values[one.high], one.Gain, one.GiniSplit, one.low == t.low})
	})
	return slices.Clone(cuts[max(0, len(cuts)-limit):])
}

// Merge returns the weights of several nodes' cases taken together.
func Merge(nodes []Node) *Node {
	merged := new(Node)
	for i := range nodes {
		merged.Weight += nodes[i].Weight
		for _, c := range nodes[i].Classes {
			at, found := merged.findClass(c.Class)
			if !found {
				merged.Classes = slices.Insert(merged.Classes, at, ClassWeight{Class: c.Class})
			}
			merged.Classes[at].Weight += c.Weight
		}
	}
	return merged
}

// Steps returns the step to each of the node's children.
func (s *Site) Steps() []Step {
	plain, d := s.divided(s.Node.Split)
	var steps []Step
	for g := range d.groups {
		if s.Node.Child(d.groups[g].branch) != nil {
			steps = append(steps, plain.step(s.Node, &d, g))
		}
	}
	return steps
}

// divided divides a copy of the cases, with a fitter that has no sorted lists to rearrange.
func (s *Site) divided(split Split) (*fitter, division) {
	plain := &fitter{Tree: s.fitter.Tree}
	cases := sample{cases: slices.Clone(s.cases.cases), weights: slices.Clone(s.cases.weights), shared: s.cases.shared}
	return plain, plain.divide(&split, &cases, s.sc)
}
