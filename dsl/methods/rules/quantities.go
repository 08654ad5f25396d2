package rules

import (
	"fmt"
	"sync"

	"hitung/algorithms/rules"
	"hitung/data/compute"
	"hitung/dsl/report"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// quantities sets the numbers of a result in formulas. Each is made once, so that a workbook works it out in one cell.
type quantities struct {
	*result
	form *tabular // nil if it is too large

	n                         *report.Quantity
	minSupport, minConfidence *report.Quantity

	mu      sync.Mutex
	ofSets  map[string]setQuantities
	ofRules map[rules.Rule]ruleQuantities
}

type setQuantities struct{ count, support *report.Quantity }

type ruleQuantities struct {
	x, y, both       setQuantities
	confidence, lift *report.Quantity
}

func newQuantities(r *result) *quantities {
	q := &quantities{result: r, form: newTabular(r.baskets), ofSets: map[string]setQuantities{}, ofRules: map[rules.Rule]ruleQuantities{}}
	q.n = report.Define(report.Name("N"), q.form.count(nil, r.Len()))
	q.minSupport = working.Share(report.Symbol{Base: minSupportName}, report.Num(r.support), r.support)
	if isCount(r.support) {
		q.minSupport = report.Define(report.Symbol{Base: minCountName}, report.Int(r.least))
	}
	q.minConfidence = working.Share(report.Symbol{Base: minConfidenceName}, report.Num(r.confidence), r.confidence)
	return q
}

func symbol(base, of words.Text) report.Symbol { return report.Symbol{Base: base, Of: of} }

// newSet makes the quantities of a set that no other formula shares.
func (q *quantities) newSet(s rules.Set) setQuantities {
	name := words.Raw(q.setName(s.Items))
	count := report.Define(symbol(countName, name), q.form.count(s.Items, s.Count))
	return setQuantities{count, working.Share(symbol(supportWord, name), report.Fraction{Top: count, Bottom: q.n}, q.share(s.Count))}
}

func (q *quantities) set(s rules.Set) setQuantities {
	q.mu.Lock()
	defer q.mu.Unlock()
	key := fmt.Sprint(s.Items)
	if q.ofSets[key].count == nil {
		q.ofSets[key] = q.newSet(s)
	}
	return q.ofSets[key]
}

func (q *quantities) rule(r rules.Rule) ruleQuantities {
	sets := q.sets.Sets
	of := ruleQuantities{x: q.set(sets[r.If]), y: q.set(sets[r.Then]), both: q.set(sets[r.Both])}
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.ofRules[r].lift == nil {
		name := words.Raw(q.ruleName(sets[r.If].Items, sets[r.Then].Items))
		ratio := report.Fraction{Top: of.both.count, Bottom: of.x.count}
		of.confidence = working.Share(symbol(confidenceWord, name), ratio, q.sets.Confidence(r))
		of.lift = report.Derive(symbol(liftWord, name), report.Div(of.confidence, of.y.support), q.sets.Lift(r, q.Len()))
		q.ofRules[r] = of
	}
	return q.ofRules[r]
}

// frequent compares a set with the minimum support.
func (q *quantities) frequent(is compute.Op, s setQuantities) report.Formula {
	if isCount(q.support) {
		return report.Do(is, s.count, q.minSupport)
	}
	return report.Do(is, s.support, q.minSupport)
}

// correlation words a lift by the side of 1 that it is on.
func correlation(lift report.Formula, positive, negative, none words.Text) report.Cell {
	above, below := report.Do(compute.Gt, lift, report.Int(1)), report.Do(compute.Lt, lift, report.Int(1))
	cell := report.Verdict(below, negative, none)
	cell.Formula = report.If(above, report.Wording(positive), cell.Formula)
	if above.Value().Number == 1 {
		cell.Text = positive
	}
	return cell
}

var (
	supportWord       = words.Raw("Support")
	confidenceWord    = words.Raw("Confidence")
	liftWord          = words.Raw("Lift")
	minSupportName    = words.Say("Minimum support", "Minimum support")
	minCountName      = words.Say("Minimum support count", "Minimum support count")
	minConfidenceName = words.Say("Minimum confidence", "Minimum confidence")
)
