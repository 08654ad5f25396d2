package tree

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"
)

// A Pessimist estimates the errors that a leaf will make on new cases: the upper
// limit of a confidence interval for its error rate, times its weight.
type Pessimist struct {
	Confidence float64
	Z          float64 // the standard normal quantile at 1 - Confidence
}

// Pessimist returns the estimator. Weka holds the confidence as a float32.
func (o Options) Pessimist() Pessimist {
	cf := float64(max(float32(o.Confidence), math.SmallestNonzeroFloat32))
	return Pessimist{cf, 0 - mathext.NormalQuantile(cf)}
}

// A Form is the formula that estimates a leaf of weight n with errors e.
type Form uint8

// The forms.
const (
	Counted  Form = iota // Confidence > 0.5, which is no upper limit: e
	Flawless             // e = 0: n × (1 - Confidence^(1/n))
	Between              // e < 1: on the line from the estimate for 0 errors to that for 1
	Hopeless             // e + 0.5 ≥ n: n, or e if that is more
	Normal               // n × (q + z²/2n + z√(q/n - q²/n + z²/4n²)) / (1 + z²/n), q = (e + 0.5)/n
)

// Form returns the formula that applies.
func (p Pessimist) Form(n, e float64) Form {
	switch {
	case p.Confidence > 0.5:
		return Counted
	case e == 0:
		return Flawless
	case e < 1:
		return Between
	case e+0.5 >= n:
		return Hopeless
	}
	return Normal
}

// Estimate returns the errors expected of a leaf of weight n with errors e.
func (p Pessimist) Estimate(n, e float64) float64 {
	if n < epsilon {
		return 0
	}
	switch p.Form(n, e) {
	case Counted:
		return e
	case Flawless:
		return n * (1 - math.Exp(math.Log(p.Confidence)/n))
	case Between:
		none := p.Estimate(n, 0)
		return none + e*(p.Estimate(n, 1)-none)
	case Hopeless:
		return max(n, e)
	}
	q, z := (e+0.5)/n, p.Z
	return n * (q + z*z/(2*n) + z*math.Sqrt(q/n-q*q/n+z*z/(4*n*n))) / (1 + z*z/n)
}

// An Outcome is what becomes of a split after the tree is grown.
type Outcome uint8

// The outcomes.
const (
	Kept      Outcome = iota
	Collapsed         // it mends no training error, and becomes a leaf
	Pruned            // a leaf is estimated to do as well
	Raised            // its heaviest branch is, and takes its place
)

// How much worse the simpler form may be and still be preferred.
const (
	CollapseSlack = 0.001
	PruneSlack    = 0.1
)

// A Decision is the verdict on one split. It is valid only while it is being reported.
type Decision struct {
	Outcome Outcome
	Path    []Step // as the tree stands; that of a collapse has no shares
	Node    *Node  // still with its children

	// The errors of the node's leaves, of the node as a leaf, and of its heaviest
	// branch given all the cases (infinite without raising). They are training
	// errors for a collapse, and estimates otherwise.
	AsTree, AsLeaf, AsBranch float64
	Heaviest                 *Node

	pruner   *pruner
	division *division
	sc       *scratch
}

// BranchLeaves visits the leaves behind AsBranch, with the paths that they would have.
func (d *Decision) BranchLeaves(visit func(path []Step, leaf *Node)) {
	d.pruner.send(d.Heaviest, d.division.sample, false, d.sc, visit)
}

// Step returns the step to the node's child number i, unless it is collapsed.
func (d *Decision) Step(i int) Step { return d.pruner.step(d.Node, d.division, i) }

// Cost returns a child's part of AsTree.
func (d *Decision) Cost(child *Node) float64 { return child.cost }

// Simplify collapses and prunes a copy of a tree from [Tree.Grown], as [Fit]
// does, and reports each collapse and then each pruning decision in order.
func (t *Tree) Simplify(ctx context.Context, report func(*Decision)) error {
	clone, root := *t, *t.Root
	clone.Root = &root
	root.own()
	return clone.simplify(ctx, report)
}

// own gives a copied node copies of all that it points to.
func (n *Node) own() {
	n.Classes, n.Children = slices.Clone(n.Classes), slices.Clone(n.Children)
	for i := range n.Children {
		n.Children[i].own()
	}
}

type pruner struct {
	*fitter
	Pessimist
	report func(*Decision) // may be nil
	path   []Step          // kept only for reports
	gaps   []bool          // the features that have missing values
}

func (t *Tree) simplify(ctx context.Context, report func(*Decision)) error {
	if !t.Simplifies() {
		return nil
	}
	f, all := newFitter(ctx, t)
	f.serial = report != nil
	p := &pruner{fitter: f, Pessimist: t.Pessimist(), report: report}
	countErrors(t.Root)
	p.collapse(t.Root)
	if t.Prune {
		for _, c := range t.Features {
			p.gaps = append(p.gaps, c.HasMissing())
		}
		p.prune(t.Root, all, nil)
	}
	return ctx.Err()
}

func countErrors(n *Node) float64 {
	n.cost = 0
	if n.IsLeaf() {
		n.cost = n.Errors
	}
	for i := range n.Children {
		n.cost += countErrors(&n.Children[i])
	}
	return n.cost
}

// collapse, from the top down, makes a leaf of each split that mends no training error.
func (p *pruner) collapse(n *Node) {
	if !n.IsLeaf() && n.cost >= n.Errors-CollapseSlack {
		if p.report != nil {
			p.report(&Decision{Outcome: Collapsed, Path: p.path, Node: n, AsTree: n.cost, AsLeaf: n.Errors})
		}
		n.Children = nil
	}
	for i := range n.Children {
		p.path = append(p.path, Step{From: n, Branch: n.Children[i].Branch})
		p.collapse(&n.Children[i])
		p.path = p.path[:len(p.path)-1]
	}
}

// asGood reports whether a simpler form's estimated errors are few enough to replace another's.
func asGood(simpler, other float64) bool { return simpler-(other+PruneSlack) < epsilon }

// prune counts the cases at n afresh and prunes it from the bottom up.
func (p *pruner) prune(n *Node, s sample, shared *scratch) {
	if shared == nil && (p.serial || len(s.cases)*16 < parallelCells) {
		p.with(nil, func(sc *scratch) { p.prune(n, s, sc) })
		return
	}
	for p.ctx.Err() == nil {
		p.with(shared, func(sc *scratch) { p.tally(n, &s, sc) })
		asLeaf := p.Estimate(n.Weight, n.Errors)
		n.cost, n.gaps = asLeaf, false
		if n.IsLeaf() {
			return
		}
		d := p.divide(&n.Split, &s, shared)
		if len(d.groups) == 0 {
			n.Children = nil
			return
		}
		p.pruneChildren(n, &d, shared)
		heaviest := &n.Children[d.heaviest]

		asBranch := math.Inf(1)
		switch {
		case !p.Raising:
		case heaviest.IsLeaf():
			asBranch = asLeaf
		case n.gaps:
			asBranch = p.send(heaviest, s, false, shared, nil)
		default: // the branch's own cases would end where they are
			asBranch = p.send(heaviest, s.part(d.groups[d.heaviest].hi, len(s.cases)), true, shared, nil)
		}
		outcome := Kept
		if asGood(asLeaf, n.cost) && asGood(asLeaf, asBranch) {
			outcome = Pruned
		} else if asGood(asBranch, n.cost) {
			outcome = Raised
		}
		if p.report != nil && p.ctx.Err() == nil {
			p.report(&Decision{outcome, p.path, n, n.cost, asLeaf, asBranch, heaviest, p, &d, shared})
		}
		switch outcome {
		case Kept:
			p.dropEmpty(n)
			return
		case Pruned:
			n.Children = nil
		case Raised:
			n.Split, n.Children = heaviest.Split, heaviest.Children
		}
	}
}

// pruneChildren gives n a pruned child for each group, and adds up their estimates.
func (p *pruner) pruneChildren(n *Node, d *division, shared *scratch) {
	if !slices.EqualFunc(n.Children, d.groups, func(c Node, g group) bool { return c.Branch == g.branch }) {
		children := make([]Node, len(d.groups))
		for g, group := range d.groups {
			children[g].Branch = group.branch
			if child := n.Child(group.branch); child != nil {
				children[g] = *child
			}
		}
		n.Children = children
	}
	p.eachBranch(d, shared, func(g int, sc *scratch) {
		if p.report != nil {
			p.path = append(p.path, p.step(n, d, g))
			defer func() { p.path = p.path[:len(p.path)-1] }()
		}
		p.prune(&n.Children[g], p.child(d, g), sc)
	})
	n.cost, n.gaps = 0, p.gaps[n.Feature]
	for i := range n.Children {
		n.cost += n.Children[i].cost
		n.gaps = n.gaps || n.Children[i].gaps
	}
}

// send returns the estimated errors of the subtree n if it had the cases of s,
// besides its own if besides is true. A nil n is an empty leaf.
func (p *pruner) send(n *Node, s sample, besides bool, shared *scratch, reached func([]Step, *Node)) float64 {
	if n == nil || n.IsLeaf() {
		var leaf Node
		p.with(shared, func(sc *scratch) {
			if besides && n != nil {
				for _, c := range n.Classes {
					sc.add(int32(c.Class), c.Weight)
				}
			}
			p.tally(&leaf, &s, sc)
		})
		if reached != nil {
			copied := leaf // so that only a report costs an allocation
			reached(p.path, &copied)
		}
		return p.Estimate(leaf.Weight, leaf.Errors)
	}
	if p.ctx.Err() != nil {
		return 0
	}
	d, sum := p.divide(&n.Split, &s, shared), 0.0
	if besides {
		sum = n.cost
	}
	for g, group := range d.groups {
		child := n.Child(group.branch)
		if besides && child != nil {
			sum -= child.cost
		}
		if reached != nil {
			p.path = append(p.path, p.step(n, &d, g))
		}
		sum += p.send(child, p.child(&d, g), besides, shared, reached)
		if reached != nil {
			p.path = p.path[:len(p.path)-1]
		}
	}
	return sum
}
