package rules

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/check"
	"hitung/dsl/report"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// ruleKeys is the column of rules, or else those of their two sides.
func (c checker) ruleKeys() []check.Heading {
	if ifColumn.In(c.mine) != nil && thenColumn.In(c.mine) != nil {
		return []check.Heading{ifColumn, thenColumn}
	}
	return []check.Heading{ruleColumn}
}

// A split is a rule whose sets need not be frequent.
type split struct{ x, y []int32 }

func (s split) key() string { return fmt.Sprint(s.x, s.y) }

func (c checker) ruleAnswers(ctx context.Context) ([]check.Answers, error) {
	keys := c.ruleKeys()
	if keys[0].In(c.mine) == nil {
		keys[0].Names = slices.Concat(keys[0].Names, setColumn.Names)
	}
	splits, typed := c.splitsFor(keys)
	if max(len(splits), c.mine.Rows) > maxChecked {
		return nil, tooMuchToCheck.Err(words.Int(maxChecked))
	}
	a := check.Answers{Keys: keys, Complete: true, Columns: []check.Heading{
		bothCount: c.asked(sided(countColumn, bothSides, true)),
		xCount:    sided(countColumn, leftSide, false),
		yCount:    sided(countColumn, rightSide, false),
		bothShare: c.asked(sided(supportColumn, bothSides, true)),
		xShare:    sided(supportColumn, leftSide, false),
		yShare:    sided(supportColumn, rightSide, false),
		sureness:  c.asked(confidenceColumn), verdict: verdictColumn, product: productColumn,
		lift: c.asked(liftColumn), leaning: correlationColumn,
	}}
	line := c.ruleLiner(a.Columns)
	for _, s := range splits {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		usual, l := []string{c.setName(s.x), c.setName(s.y)}, line(s)
		if len(keys) == 1 {
			usual = []string{c.ruleName(s.x, s.y)}
		}
		l.Key = keyOf(usual, typed[s.key()])
		if typed[split{s.y, s.x}.key()] != nil {
			l.Forgotten = otherWay
		}
		a.Lines = append(a.Lines, l)
	}
	return withCounts(a, map[int]int{bothShare: bothCount, xShare: xCount, yShare: yCount}), nil
}

// splitsFor returns the rules to check, and how the student wrote theirs. Many courses put only one item on the right.
func (c checker) splitsFor(keys []check.Heading) (splits []split, typed map[string][]string) {
	typed = map[string][]string{}
	sizes, longestY := map[int]bool{}, 1
	var own []split
	for _, cells := range c.typedKeys(keys) {
		if x, y := c.speller.rule(cells); x != nil && typed[split{x, y}.key()] == nil {
			own, typed[split{x, y}.key()] = append(own, split{x, y}), cells
			sizes[len(x)+len(y)], longestY = true, max(longestY, len(y))
		}
	}
	if !c.final {
		splits = own
	}
	for _, rule := range c.rules {
		s := split{c.sets.Sets[rule.If].Items, c.sets.Sets[rule.Then].Items}
		due := own == nil || sizes[len(s.x)+len(s.y)] && (len(s.y) == 1 || longestY > 1)
		if len(splits) <= maxChecked && (c.final || due && typed[s.key()] == nil) {
			splits = append(splits, s)
		}
	}
	return splits, typed
}

// The columns of a table of rules.
const (
	bothCount = iota
	xCount
	yCount
	bothShare
	xShare
	yShare
	sureness
	verdict
	product
	lift
	leaning
)

// ruleLiner returns what makes the line of a rule, worked from the columns and in the words that the student's table has.
func (c checker) ruleLiner(columns []check.Heading) func(split) check.Line {
	yes, no := c.verdictWords()
	leans := c.wordsUnder(correlationColumn, "Positive/Negative/Independent", "Positif/Negatif/Independen", "Positif/Negatif/Netral",
		"Korelasi Positif/Korelasi Negatif/Tidak Ada Korelasi", "Positif/Negatif/Tidak Ada")
	fromShares := columns[xShare].In(c.mine) != nil && columns[xCount].In(c.mine) == nil && !c.inCounts(columns[xShare])
	return func(s split) check.Line {
		whole := c.counted(union(s.x, s.y))
		both, x, y := c.newSet(whole), c.newSet(c.counted(s.x)), c.newSet(c.counted(s.y))
		var ratio report.Formula = report.Fraction{Top: both.count, Bottom: x.count}
		if fromShares {
			ratio = report.Div(both.support, x.support)
		}
		confidence := working.Share(report.Symbol{}, ratio, ratio.Value().Number)
		gain := report.Define(report.Symbol{}, report.Div(confidence, y.support))
		judged := func(is compute.Op) report.Formula {
			if whole.Count < c.least {
				return report.If(c.frequent(is, both), yes, no)
			}
			return report.If(report.Do(is, confidence, c.minConfidence), yes, no)
		}
		one := report.Int(1)
		return check.Line{
			Cells: []report.Formula{
				bothCount: both.count, xCount: x.count, yCount: y.count, bothShare: both.support, xShare: x.support, yShare: y.support,
				sureness: confidence, verdict: judged(compute.Ge), product: report.Mul(both.support, confidence), lift: gain,
				leaning: report.If(report.Do(compute.Gt, gain, one), leans[0],
					report.If(report.Do(compute.Lt, gain, one), leans[1], leans[2])),
			},
			Slips: slices.Concat(
				c.supportSlips(whole, both, bothCount, bothShare),
				c.supportSlips(c.counted(s.x), x, xCount, xShare),
				c.supportSlips(c.counted(s.y), y, yCount, yShare),
				[]check.Slip{
					{Column: sureness, Gives: report.Div(both.count, y.count), Cause: "reversed", Says: byConsequent},
					{Column: sureness, Gives: both.support, Cause: "support", Says: byAllBaskets},
					{Column: lift, Gives: report.Div(confidence, x.support), Cause: "reversed", Says: byAntecedent},
					atMinimum(verdict, judged(compute.Gt)),
				}),
		}
	}
}

// inCounts reports whether the student's numbers under a heading may all be counts of baskets.
func (c checker) inCounts(h check.Heading) bool {
	column := h.In(c.mine)
	isNoCount := func(x float64) bool { return !data.IsWhole(x) || x > float64(c.Len()) }
	return column.Kind == data.Number && !slices.ContainsFunc(column.Numbers, isNoCount)
}

// The ways to name the sides of a rule in a heading.
const (
	leftSide  = "X,A,antecedent,anteseden"
	rightSide = "Y,B,consequent,konsekuen"
	bothSides = "X∪Y,XUY,XnY,X dan Y,X and Y,A∪B,AUB,AnB,A dan B,A and B"
)

// sided returns a heading for one side of a rule, or for both, when the plain heading will do too.
func sided(h check.Heading, sides string, plain bool) check.Heading {
	var names []words.Text
	for side := range strings.SplitSeq(sides, ",") {
		for _, name := range h.Names {
			names = append(names, words.Join(" ", name, words.Raw(side)))
		}
	}
	if plain {
		names = append(names, h.Names...)
	}
	h.Names = names
	return h
}
