package rules

import (
	"context"
	"slices"
	"sync"

	"hitung/algorithms/rules"
	"hitung/data"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// A result is the frequent sets and the rules of some baskets, as a value.
type result struct {
	*method
	*baskets
	support, confidence float64 // the minimums, as they were given
	least               int     // the baskets that a frequent set is in

	sets  *rules.Frequent
	rules []rules.Rule

	formulas            func() *quantities
	setTable, ruleTable func() *value.Table
}

func (r *result) prepare() {
	r.formulas = sync.OnceValue(func() *quantities { return newQuantities(r) })
	r.setTable, r.ruleTable = sync.OnceValue(r.listSets), sync.OnceValue(r.listRules)
}

// Type implements value.Value.
func (r *result) Type() words.Text { return aResult.With(r.name) }

// Advice implements value.Adviser.
func (*result) Advice() words.Text { return useFields }

// Fields implements value.Record.
func (r *result) Fields() []value.Field {
	return []value.Field{
		{Name: "itemsets", Get: func(context.Context) value.Value { return r.setTable() }},
		{Name: "rules", Get: func(context.Context) value.Value { return r.ruleTable() }},
	}
}

// Show implements value.Value.
func (r *result) Show() []report.Block {
	blocks := []report.Block{report.Paragraph{Text: words.Join(" ", r.summary(), r.howRead())}}
	if len(r.sets.Sets) > 0 {
		blocks = append(blocks, r.setTable().Show()...)
	}
	if len(r.rules) > 0 {
		blocks = append(blocks, r.ruleTable().Show()...)
	}
	return append(blocks, r.conclusion()...)
}

func (r *result) share(count int) float64 { return float64(count) / float64(r.Len()) }

func (r *result) ruleName(x, y []int32) string { return r.setName(x) + " → " + r.setName(y) }

func (r *result) summary() words.Text {
	least := leastAsShare.With(words.Percent(r.support), words.Int(r.least))
	if isCount(r.support) {
		least = leastAsCount.With(words.Int(r.least), words.Percent(r.share(r.least)))
	}
	return methodOn.With(r.name, words.Int(r.Len()), words.Int(r.Items()), least, words.Percent(r.confidence))
}

// howRead says what was taken for an item, where that was not plain. It is otherwise nil.
func (r *result) howRead() words.Text {
	switch {
	case r.layout == ticked:
		return readAsTicks
	case r.layout == labelled && slices.ContainsFunc(r.columns, isBinary):
		return words.Join(" ", readAsLabels, readAsMixed)
	case r.layout == labelled:
		return readAsLabels
	case len(r.columns) > 1:
		return readAsNames
	}
	return nil
}

// sentence reads a rule out, as the start of a sentence or within one.
func (r *result) sentence(rule rules.Rule, buying, having words.Phrase) words.Text {
	if r.layout == labelled {
		buying = having
	}
	return buying.With(words.Names(r.namesOf(r.sets.Sets[rule.If].Items)), words.Names(r.namesOf(r.sets.Sets[rule.Then].Items)))
}

// conclusion counts what was found, and names the surest rule or says why there is none.
func (r *result) conclusion() []report.Block {
	found := foundIs.With(words.Int(len(r.sets.Sets)), words.Int(len(r.rules)))
	var advice words.Text
	switch {
	case r.sets.Sizes() < 2:
		found, advice = words.Join(" ", found, noPairs), lowerSupport
	case len(r.rules) == 0:
		found, advice = words.Join(" ", found, noneSure), lowerConfidence
	default:
		best := r.rules[0]
		surest := surestIs.With(words.Percent(r.sets.Confidence(best)), r.sentence(best, ifBuysWithin, ifHasWithin))
		return []report.Block{report.Paragraph{Text: words.Join(" ", found, surest), Tone: report.Finding}}
	}
	return []report.Block{report.Paragraph{Text: found, Tone: report.Finding}, report.Paragraph{Text: advice, Tone: report.Aside}}
}

// numbersOf makes a column of results, with the formula of each unless define is nil.
func numbersOf[T any](name string, heading words.Text, rows []T, number func(T) float64, define func(T) *report.Quantity) *report.Series {
	s := &report.Series{Column: data.Numbers(name, value.Each(rows, number)), Heading: heading}
	if define != nil {
		s.Define = func(row int) report.Formula { return define(rows[row]) }
	}
	return s
}

func inPercent(s *report.Series) *report.Series {
	s.Percent = true
	return s
}

func (r *result) listSets() *value.Table {
	sets := r.sets.Sets
	names := value.Each(sets, func(s rules.Set) string { return r.setName(s.Items) })
	return r.field(setsCaption, len(sets), setsView{r},
		&report.Series{Column: data.Labels("items", names), Heading: itemsetWord, Legend: true},
		numbersOf("size", sizeWord, sets, func(s rules.Set) float64 { return float64(len(s.Items)) }, nil),
		numbersOf("count", words.Count, sets, func(s rules.Set) float64 { return float64(s.Count) },
			func(s rules.Set) *report.Quantity { return r.formulas().set(s).count }),
		inPercent(numbersOf("support", supportWord, sets, func(s rules.Set) float64 { return r.share(s.Count) },
			func(s rules.Set) *report.Quantity { return r.formulas().set(s).support })))
}

func (r *result) listRules() *value.Table {
	side := func(name string, heading words.Text, set func(rules.Rule) int) *report.Series {
		column := r.setTable().Columns[0].Take(value.Each(r.rules, set)).Tidy().Named(name)
		return &report.Series{Column: column, Heading: heading, Legend: true}
	}
	count := func(rule rules.Rule) int { return r.sets.Sets[rule.Both].Count }
	return r.field(rulesCaption, len(r.rules), rulesView{r},
		side("antecedent", words.IfHeading, func(rule rules.Rule) int { return int(rule.If) }),
		side("consequent", words.ThenHeading, func(rule rules.Rule) int { return int(rule.Then) }),
		numbersOf("count", words.Count, r.rules, func(rule rules.Rule) float64 { return float64(count(rule)) },
			func(rule rules.Rule) *report.Quantity { return r.formulas().rule(rule).both.count }),
		inPercent(numbersOf("support", supportWord, r.rules, func(rule rules.Rule) float64 { return r.share(count(rule)) },
			func(rule rules.Rule) *report.Quantity { return r.formulas().rule(rule).both.support })),
		inPercent(numbersOf("confidence", confidenceWord, r.rules, r.sets.Confidence,
			func(rule rules.Rule) *report.Quantity { return r.formulas().rule(rule).confidence })),
		numbersOf("lift", liftWord, r.rules, func(rule rules.Rule) float64 { return r.sets.Lift(rule, r.Len()) },
			func(rule rules.Rule) *report.Quantity { return r.formulas().rule(rule).lift }))
}

func (r *result) field(caption words.Text, rows int, view value.View, series ...*report.Series) *value.Table {
	t := value.Assemble(caption, rows, series...)
	t.Caption, t.Working, t.View = caption, r.Steps, view
	return t
}

// The views of the two fields show plain rows, which they can draw and check.
type (
	setsView  struct{ of *result }
	rulesView struct{ of *result }
)

// Display implements value.View.
func (setsView) Display() []report.Block { return nil }

// Display implements value.View.
func (rulesView) Display() []report.Block { return nil }

var (
	aResult   = words.Say("the result of {0}", "hasil {0}")
	useFields = words.Say("Association rules have no class to predict. Their tables are .itemsets and .rules, as in result.rules | filter(lift > 1).",
		"Aturan asosiasi tidak memiliki kelas untuk diprediksi. Tabelnya ada di .itemsets dan .rules, misalnya hasil.rules | filter(lift > 1).")
	methodOn = words.Say("{0} is run on {1} {1|basket|baskets} with {2} different items. The minimum support is {3}, and the minimum confidence {4}.",
		"Algoritma {0} diterapkan pada {1} transaksi dengan {2} jenis item. Minimum support yang digunakan adalah {3} dan minimum confidence {4}.")
	leastAsShare = words.Say("{0} (at least {1} {1|basket|baskets})", "{0} (paling sedikit {1} transaksi)")
	leastAsCount = words.Say("{0} baskets ({1})", "{0} transaksi ({1})")
	readAsTicks  = words.Say("Each column is an item, which a basket has if its cell is a yes or above 0.", "Tiap kolom adalah satu item, yang dianggap ada jika selnya berisi ya atau lebih dari 0.")
	readAsLabels = words.Say("Each value of an attribute is an item, written attribute=value.", "Tiap nilai atribut adalah satu item, yang ditulis atribut=nilai.")
	readAsMixed  = words.Say("A column of 0 and 1 is one item, present where it is 1.", "Kolom 0 dan 1 adalah satu item, yang dianggap ada jika bernilai 1.")
	readAsNames  = words.Say("Each cell names an item, whichever column it is in.", "Tiap sel berisi nama item, di kolom mana pun letaknya.")

	foundIs = words.Say("There {0|is|are} {0} frequent {0|itemset|itemsets} and {1} association {1|rule|rules}.",
		"Diperoleh {0} frequent itemset dan {1} aturan asosiasi.")
	surestIs        = words.Say("The highest confidence is {0}: {1}.", "Confidence tertinggi adalah {0}, yaitu pada aturan {1}.")
	noPairs         = words.Say("No two items together reach the minimum support.", "Tidak ada pasangan item yang memenuhi minimum support.")
	noneSure        = words.Say("No rule reaches the minimum confidence.", "Tidak ada aturan yang memenuhi minimum confidence.")
	lowerSupport    = words.Say("Try a lower support. With many different items, 0.01 to 0.05 is usual.", "Coba support yang lebih rendah. Jika jenis itemnya banyak, lazimnya 0.01 sampai 0.05.")
	lowerConfidence = words.Say("Try a lower confidence.", "Coba confidence yang lebih rendah.")
	ifBuysWithin    = words.Say("if a customer buys {0}, they also buy {1}", "jika membeli {0}, maka akan membeli {1}")
	ifHasWithin     = words.Say("if {0}, then {1}", "jika {0}, maka {1}")

	itemsetWord  = words.Say("Itemset", "Itemset")
	sizeWord     = words.Say("Size", "Ukuran")
	setsCaption  = words.Say("Frequent itemsets", "Frequent itemset")
	rulesCaption = words.Say("Association rules", "Aturan asosiasi")
)
