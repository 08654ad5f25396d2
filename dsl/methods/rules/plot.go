package rules

import (
	"context"
	"slices"

	"hitung/algorithms/rules"
	"hitung/dsl/report"
	"hitung/dsl/report/figure"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// How many sets and rules a chart has.
const (
	drawnSets  = 20
	drawnRules = 12
)

// Plot implements value.Plotter: the method's own figures, the frequent items and the rules.
func (r *result) Plot(context.Context) (figures []report.Figure, _ error) {
	if r.sets.Sizes() == 0 {
		return nil, nothingFrequent.Err().Hint(lowerSupport)
	}
	if r.figures != nil {
		figures = r.figures(r)
	}
	figures = append(figures, r.supportChart(r.sets.OfSize(1), itemsChart, topItemsChart))
	if len(r.rules) > 0 {
		figures = append(figures, r.ruleChart())
	}
	return figures, nil
}

// Plot implements value.Plotter.
func (v setsView) Plot(context.Context) ([]report.Figure, error) {
	return []report.Figure{v.of.supportChart(v.of.sets.Sets, setsChart, topSetsChart)}, nil
}

// Plot implements value.Plotter.
func (v rulesView) Plot(context.Context) ([]report.Figure, error) {
	return []report.Figure{v.of.ruleChart()}, nil
}

// commonestFirst returns sets by falling count, and equals in their order.
func commonestFirst(sets []rules.Set) []rules.Set {
	return slices.SortedStableFunc(slices.Values(sets), func(a, b rules.Set) int { return b.Count - a.Count })
}

// firstOf returns at most so many of some things, and the caption for all of them or for just those.
func firstOf[T any](all []T, most int, ofAll, ofFirst words.Phrase) ([]T, words.Text) {
	if len(all) <= most {
		return all, ofAll
	}
	return all[:most], ofFirst.With(words.Int(most))
}

func (r *result) supportChart(sets []rules.Set, ofAll, ofFirst words.Phrase) report.Figure {
	sets, caption := firstOf(commonestFirst(sets), drawnSets, ofAll, ofFirst)
	return report.Figure{Caption: caption, Picture: figure.Bars{
		Y: figure.Axis{Title: supportWord, Percent: true}, Sideways: true,
		Categories: value.Each(sets, func(s rules.Set) words.Text { return words.Raw(r.setName(s.Items)) }),
		Series:     []figure.Series{{Values: value.Each(sets, func(s rules.Set) float64 { return r.share(s.Count) })}},
	}}
}

func (r *result) ruleChart() report.Figure {
	drawn, caption := firstOf(r.rules, drawnRules, rulesChart, topRulesChart)
	support := func(rule rules.Rule) float64 { return r.share(r.sets.Sets[rule.Both].Count) }
	return report.Figure{Caption: caption, Picture: figure.Bars{
		Y: figure.Axis{Percent: true}, Sideways: true, Categories: value.Each(drawn, r.ruleText),
		Series: []figure.Series{
			{Name: confidenceWord, Values: value.Each(drawn, r.sets.Confidence)},
			{Name: supportWord, Values: value.Each(drawn, support)},
		},
	}}
}

var (
	nothingFrequent = words.Say("no item reaches the minimum support, so there is nothing to draw", "tidak ada item yang memenuhi minimum support, sehingga tidak ada yang dapat digambar")
	itemsChart      = words.Say("Support of the frequent items", "Support tiap frequent item")
	topItemsChart   = words.Say("Support of the {0} commonest items", "Support {0} item tersering")
	setsChart       = words.Say("Support of the frequent itemsets", "Support tiap frequent itemset")
	topSetsChart    = words.Say("Support of the {0} commonest itemsets", "Support {0} itemset tersering")
	rulesChart      = words.Say("Confidence and support of the rules", "Confidence dan support tiap aturan")
	topRulesChart   = words.Say("Confidence and support of the {0} surest rules", "Confidence dan support {0} aturan teratas")
)
