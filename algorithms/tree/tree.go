// Package tree grows, prunes and applies C4.5 decision trees (Quinlan, C4.5:
// Programs for Machine Learning, 1993).
//
// One engine serves the method as it is taught ([Classroom]), as Weka runs it
// ([J48]), and the binary trees of [CART] and of a forest ([Nursery]). [Fit]
// returns a [Tree], which keeps no trace of its training:
// [Tree.Walk] and [Tree.Simplify] put the cases through the same code again and
// report its numbers.
//
// Each column is sorted once, and a node's cases are divided in place, so a fit
// costs rows × columns × mean depth, and more where values are missing.
package tree

import (
	"context"
	"errors"
	"slices"
	"sort"

	"hitung/data"
	"hitung/data/work"
)

// MaxClasses is the most classes that a tree can tell apart.
const MaxClasses = 1 << classBits

// A node DeepLevels below the root may hold at most DeepCases. A tree that peels
// a few cases off at each level would otherwise cost the square of its rows.
const (
	DeepLevels = 1000
	DeepCases  = 20_000
)

// A case with a missing value is copied into every branch, which can cost a high power of the rows. Once the
// copies below a node have CopiedCells values in all, there may be at most CopiesPerCase for each of its cases.
const (
	CopiesPerCase = 1000
	CopiedCells   = 200_000_000
)

// The errors of [Fit].
var (
	ErrNoCases       = errors.New("tree: no row has a class")
	ErrTooLarge      = errors.New("tree: too many rows or classes")
	ErrTooDeep       = errors.New("tree: too many cases too deep")
	ErrTooManyCopies = errors.New("tree: too many copies of cases with missing values")
)

// Options choose the method.
type Options struct {
	// Weka turns on J48's rules: its tolerance of 1e-6, its least side and its
	// penalty for numeric cuts, thresholds that are training values, the
	// average-gain test and the collapse of splits that mend no error.
	Weka bool

	Binary bool // a label's values are grouped into two branches; not with Weka or Prune
	Gini   bool // a binary tree lessens the Gini index, not entropy

	Ratio    bool    // choose by gain ratio, not gain
	MinCases float64 // a test needs two branches of this weight; at least 1
	MaxDepth int     // the most tests on a path, or 0 for no limit

	Prune      bool
	Confidence float64 // of the pessimistic error, between 0 and 1
	Raising    bool    // pruning may put a node's heaviest branch in its place
}

// Classroom returns the options of the method as it is done by hand.
func Classroom() Options { return Options{MinCases: 1, Confidence: 0.25, Raising: true} }

// J48 returns Weka's defaults.
func J48() Options {
	return Options{Weka: true, Ratio: true, MinCases: 2, Prune: true, Confidence: 0.25, Raising: true}
}

// Simplifies reports whether the tree may change after it is grown.
func (o Options) Simplifies() bool { return o.Weka || o.Prune }

// epsilon is the difference below which Weka takes two numbers as equal.
const epsilon = 1e-6

// above reports whether a is clearly more than b.
func (o *Options) above(a, b float64) bool {
	if o.Weka {
		return a-b > epsilon
	}
	return a > b && !data.Equal(a, b)
}

// Same reports whether the method takes two weights or scores as a tie.
func (o Options) Same(a, b float64) bool { return !o.above(a, b) && !o.above(b, a) }

// A Tree is a fitted model with the columns that it was fitted to.
type Tree struct {
	Options
	Features []*data.Column
	Target   *data.Column
	Draw     Draw
	Root     *Node
}

// A Split is the question that a node asks. A label has a branch for each of
// its column's labels, or the two of its Grouping; a number has two, for at most
// Cut and for above it.
type Split struct {
	Feature  int
	Cut      float64
	Grouping *Grouping // of a label in a binary tree

	limit float64 // the largest number that counts as at most Cut
}

// A ClassWeight is the weight of one class's cases. A case weighs 1 until a
// missing value shares it among branches.
type ClassWeight struct {
	Class  int
	Weight float64
}

// A Node is a set of training cases and, unless it is a leaf, their split.
type Node struct {
	Split

	// Children are the branches that have cases, in order. Any other branch is
	// an empty leaf, which answers as this node would if it were a leaf.
	Children []Node
	Branch   int // which branch of its parent this is

	Classes []ClassWeight // the classes that have cases, in order
	Weight  float64
	Class   int     // the first of the heaviest classes
	Errors  float64 // the weight of the other classes

	cost float64 // the errors of the leaves below, counted or estimated
	gaps bool    // a column tested here or below has missing values
}

// IsLeaf reports whether the node asks no question.
func (n *Node) IsLeaf() bool { return len(n.Children) == 0 }

// Child returns the node at the end of a branch, or nil if the branch is empty.
func (n *Node) Child(branch int) *Node {
	if branch < len(n.Children) && n.Children[branch].Branch == branch {
		return &n.Children[branch]
	}
	i := sort.Search(len(n.Children), func(i int) bool { return n.Children[i].Branch >= branch })
	if i == len(n.Children) || n.Children[i].Branch != branch {
		return nil
	}
	return &n.Children[i]
}

// WeightOf returns the weight of a class at the node.
func (n *Node) WeightOf(class int) float64 {
	if i, found := n.findClass(class); found {
		return n.Classes[i].Weight
	}
	return 0
}

func (n *Node) findClass(class int) (int, bool) {
	return slices.BinarySearchFunc(n.Classes, class, func(c ClassWeight, class int) int { return c.Class - class })
}

// Branches returns the number of branches of a split on the feature, empty ones included.
func (t *Tree) Branches(feature int) int {
	if c := t.Features[feature]; c.Kind == data.Label && !t.Binary {
		return len(c.Labels)
	}
	return 2
}

// Count returns the number of leaves and of all nodes from n down, empty leaves included.
func (t *Tree) Count(n *Node) (leaves, size int) {
	if n.IsLeaf() {
		return 1, 1
	}
	leaves = t.Branches(n.Feature) - len(n.Children)
	size = leaves + 1
	for i := range n.Children {
		l, s := t.Count(&n.Children[i])
		leaves, size = leaves+l, size+s
	}
	return leaves, size
}

// Depth returns the most tests on a path from n to a leaf.
func (n *Node) Depth() int {
	depth := 0
	for i := range n.Children {
		depth = max(depth, 1+n.Children[i].Depth())
	}
	return depth
}

// Fit learns a tree that tells the labels of target from the features. Rows
// without a class are left out. Classes and branches keep the order of their
// column's Labels, and the first wins a tie.
func Fit(ctx context.Context, features []*data.Column, target *data.Column, o Options) (*Tree, error) {
	t := &Tree{Options: o, Features: features, Target: target}
	if err := t.grow(ctx); err != nil {
		return nil, err
	}
	if err := t.simplify(ctx, nil); err != nil {
		return nil, err
	}
	return t, nil
}

// Grown returns the tree as it stood before it was collapsed and pruned.
func (t *Tree) Grown(ctx context.Context) (*Tree, error) {
	if !t.Simplifies() {
		return t, nil
	}
	grown := *t
	return &grown, grown.grow(ctx)
}

func (t *Tree) grow(ctx context.Context) error {
	ctx, meter := work.Begin(ctx, t.Target.Len())
	ctx, refuse := context.WithCancelCause(ctx)
	defer refuse(nil)
	f, all, err := indexed(ctx, t)
	if err != nil {
		return err
	}
	f.meter, f.refuse, t.Root = meter, refuse, new(Node)
	f.plant(&all, nil)
	return context.Cause(ctx)
}

// indexed returns a fitter that is ready to grow t, and the rows that have a class.
func indexed(ctx context.Context, t *Tree) (*fitter, sample, error) {
	if t.Target.Len() > idMask || len(t.Target.Labels) > MaxClasses {
		return nil, sample{}, ErrTooLarge
	}
	f, all := newFitter(ctx, t)
	if len(all.cases) == 0 {
		return nil, all, ErrNoCases
	}
	err := f.index(&all)
	return f, all, err
}
