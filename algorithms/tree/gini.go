package tree

import "math"

// Gini returns 1 - Σ p² over the shares p of the node's classes, or 0 if it has no cases.
func (n *Node) Gini() float64 {
	gini := 0.0
	for _, c := range n.Classes {
		gini += c.Weight / n.Weight * (1 - c.Weight/n.Weight)
	}
	return gini
}

// Impurity returns the node's Gini index or its entropy, whichever the method lessens.
func (o Options) Impurity(n *Node) float64 {
	if o.Gini {
		return n.Gini()
	}
	return n.Entropy()
}

// giniCases sweeps cases of any weight for the Gini index. A set of class weights c has the impurity Σc - Σc²/Σc,
// so the best cut has the highest purity, Σc²/Σc added over its sides.
func (w *sweep) giniCases(n *Node, s *sample, sum *sums, parts []partSides, sc *scratch, visit cutVisitor) {
	g := giniSweep{known: sum.known, least: w.least, purities: sized(&sc.shares, len(w.entries)-1)}
	if sc.ginis == nil {
		sc.ginis = new([MaxClasses]giniSides)
	}
	for _, c := range n.Classes {
		sc.ginis[c.Class] = giniSides{total: parts[c.Class].total}
		g.squares += parts[c.Class].total * parts[c.Class].total
	}
	whole := g.squares / sum.known
	sum.impurity = sum.known - whole
	g.score(w.entries, s.weights, sc.ginis)
	if g.cuts == 0 {
		return
	}

	// The highest wins unless an earlier cut ties with it, or some are too close to be made.
	if visit == nil && w.crowd == 0 {
		w.take(0, 0, g.before-whole)
		if g.highest-whole > w.bar {
			w.cuts = g.cuts
			w.take(g.at, 0, g.highest-whole)
			return
		}
		w.bar = math.Inf(-1)
	}
	for i, purity := range g.purities {
		if purity == 0 || w.crowded(w.entries[i].rank(), w.entries[i+1].rank()) {
			continue
		}
		w.cuts++
		sum.saved = purity - whole
		if sum.saved > w.bar {
			w.take(i, 0, sum.saved)
		}
		if visit != nil {
			visit(i, *sum)
		}
	}
}

// giniSides weighs one class on the left of a cut, and in all.
type giniSides struct{ left, total float64 }

// A giniSweep scores every cut before any is chosen, as whether one beats those before it is a branch that cannot be guessed.
type giniSweep struct {
	known, squares float64 // Σc and Σc² of all the cases
	least          float64 // the weight that each side needs

	purities        []float64 // of the cut after each entry; 0 if it is no candidate
	cuts, at        int       // how many are candidates, and the first of the purest
	highest, before float64   // the purity there, and the highest before it
}

// score moves the entries to the left in turn, which changes one square on each side. It compares purities by their bits.
func (g *giniSweep) score(entries []entry, weights []float64, sides *[MaxClasses]giniSides) {
	var left, leftSquares float64
	var highest, before, cuts int64
	known, least, rightSquares, at := g.known, g.least, g.squares, 0
	purities := g.purities
	e, later := entries[0], entries[1:][:len(purities)]
	for i, next := range later {
		weight, p := 1.0, &sides[e.class()]
		if e.id() < len(weights) {
			weight = weights[e.id()]
		}
		differ := int64(e>>rankShift-next>>rankShift) >> 63 // all ones or none
		e = next
		had := p.left
		p.left = had + weight
		leftSquares += weight * (2*had + weight)
		rightSquares -= weight * (2*(p.total-had) - weight)
		left += weight
		right := known - left
		if left < least || right < least {
			purities[i] = 0
			continue
		}
		purity := int64(math.Float64bits((leftSquares*right+rightSquares*left)/(left*right))) & differ
		purities[i], cuts = math.Float64frombits(uint64(purity)), cuts-differ
		if purity > highest {
			before = highest
		}
		if purity > highest {
			at = i
		}
		highest = max(highest, purity)
	}
	g.cuts, g.at = int(cuts), at
	g.highest, g.before = math.Float64frombits(uint64(highest)), math.Float64frombits(uint64(before))
}
