package rules

import (
	"cmp"
	"slices"

	"hitung/algorithms/rules"
	"hitung/data/compute"
	"hitung/dsl/report"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// ruleSteps works out each confidence, then the lift of the rules that pass, and reads those out.
func (w *worker) ruleSteps() []report.Block {
	if w.sets.Sizes() < 2 {
		return nil
	}
	blocks := w.confidenceSteps()
	if len(w.rules) == 0 {
		return blocks
	}
	shown, footer := shorten(w, w.rules)
	return slices.Concat(blocks, w.liftSteps(shown, footer), w.finalRules(shown, footer))
}

func (r *result) ruleText(rule rules.Rule) words.Text {
	return words.Raw(r.ruleName(r.sets.Sets[rule.If].Items, r.sets.Sets[rule.Then].Items))
}

// everySplit returns every rule that can be made of a frequent set, set by set and with the longest X first.
func (r *result) everySplit() (all []rules.Rule) {
	for set := range r.sets.Sets {
		all = r.sets.AppendRules(all, set, 0)
	}
	size := func(rule rules.Rule) int { return len(r.sets.Sets[rule.If].Items) }
	slices.SortFunc(all, func(a, b rules.Rule) int { return cmp.Or(int(a.Both-b.Both), size(b)-size(a), int(a.If-b.If)) })
	return all
}

const (
	xName     = words.Raw("X")
	yName     = words.Raw("Y")
	bothName  = words.Raw("X ∪ Y")
	ruleInXY  = words.Raw("X → Y")
	countName = words.Raw("n")
)

func (w *worker) confidenceSteps() []report.Block {
	splits := w.sets.Splits()
	general := report.General(symbol(confidenceWord, ruleInXY), report.Div(symbol(countName, bothName), symbol(countName, xName)))
	blocks := []report.Block{
		working.Section(confidenceHeading), report.Say(confidenceIs, words.Int(splits)),
		append(report.Equations{general}, report.Work(report.Result, w.minConfidence)...),
	}
	t := &report.Table{Caption: confidenceCaption, Stub: 1}
	t.Header = []words.Text{words.No, ruleInXY, supportOf(bothName), supportOf(xName), confidenceWord, words.Verdict}
	shown, fits := w.rules, w.fits(splits)
	w.cut = w.cut || !fits
	if fits {
		shown = w.everySplit()
	} else if len(shown) > 0 {
		blocks = append(blocks, report.Say(onlyPassing, words.Int(splits)))
		shown, t.Footer = shorten(w, shown)
	}
	var worked []*report.Quantity
	for i, rule := range shown {
		of := w.rule(rule)
		verdict := report.Verdict(report.Do(compute.Ge, of.confidence, w.minConfidence), passes, fails)
		t.Add(number(i), report.Words(w.ruleText(rule)), report.Worth(of.both.support), report.Worth(of.x.support),
			report.Cell{Formula: of.confidence, Show: report.Worked}, verdict)
		worked = append(worked, of.confidence)
	}
	if worked != nil {
		blocks = append(slices.Concat(blocks, firstWorked(worked)), t)
	}
	return append(blocks, report.Say(rulesPass, words.Int(len(w.rules)), words.Int(splits)).As(report.Finding))
}

func supportOf(set words.Text) words.Text { return words.Join(" ", supportWord, set) }

func (w *worker) liftSteps(shown []rules.Rule, footer words.Text) []report.Block {
	general := report.General(symbol(liftWord, ruleInXY), report.Div(symbol(confidenceWord, ruleInXY), symbol(supportWord, yName)))
	t := &report.Table{Caption: liftCaption, Footer: footer, Stub: 1}
	t.Header = []words.Text{words.No, ruleInXY, confidenceWord, supportOf(yName), liftHeading, correlationWord}
	var worked []*report.Quantity
	for i, rule := range shown {
		of := w.rule(rule)
		t.Add(number(i), report.Words(w.ruleText(rule)), report.Worth(of.confidence), report.Worth(of.y.support), report.Worth(of.lift),
			correlation(of.lift, positive, negative, independent))
		worked = append(worked, of.lift)
	}
	blocks := []report.Block{working.Section(liftSection), report.Say(liftIs), report.Equations{general}}
	return append(slices.Concat(blocks, firstWorked(worked)), t)
}

func (w *worker) finalRules(shown []rules.Rule, footer words.Text) []report.Block {
	t := &report.Table{Caption: finalCaption, Footer: footer, Stub: 1}
	t.Header = []words.Text{words.No, ruleWord, supportWord, confidenceWord, productHeading, liftWord}
	for i, rule := range shown {
		of := w.rule(rule)
		product := report.Define(report.Symbol{}, report.Mul(of.both.support, of.confidence))
		product.Percent = true
		numbers := working.QuantityCells(of.both.support, of.confidence, product, of.lift)
		t.Add(append([]report.Cell{number(i), report.Words(w.sentence(rule, ifBuys, ifHas))}, numbers...)...)
	}
	return []report.Block{working.Section(finalCaption), t}
}

var (
	confidenceHeading = words.Say("Confidence", "Pembentukan aturan asosiasi")
	confidenceIs      = words.Say("Each frequent itemset of two or more items is split in every way into a rule X → Y, which gives {0} candidates. A rule's confidence is the share of the baskets with X that also have Y. It passes if that reaches the minimum.",
		"Tiap frequent itemset yang berisi dua item atau lebih dipecah menjadi semua kemungkinan aturan X → Y, sehingga diperoleh {0} kandidat. Confidence (nilai kepastian) adalah jumlah transaksi yang memuat X dan Y dibagi jumlah transaksi yang memuat X. Aturan dinyatakan lolos jika nilainya tidak kurang dari minimum.")
	confidenceCaption = words.Say("Confidence of the candidate rules", "Confidence kandidat aturan")
	rulesPass         = words.Say("{0} of the {1} candidate rules {0|passes|pass}.", "Sebanyak {0} dari {1} kandidat aturan lolos.")

	liftSection = words.Say("Lift", "Uji lift")
	liftIs      = words.Say("Lift sets a rule's confidence against how common Y is anyway. Above 1, Y is more likely in a basket with X; at 1, X makes no difference; below 1, Y is less likely.",
		"Lift membandingkan confidence suatu aturan dengan support Y. Lift lebih dari 1 berarti adanya X memperbesar peluang Y, sama dengan 1 berarti X tidak berpengaruh, dan kurang dari 1 berarti X memperkecil peluang Y.")
	liftCaption     = words.Say("Lift of the rules that pass", "Hasil uji lift")
	liftHeading     = words.Say("Lift", "Nilai Uji Lift")
	correlationWord = words.Say("Correlation", "Korelasi")
	positive        = words.Say("Positive", "Positif")
	negative        = words.Say("Negative", "Negatif")
	independent     = words.Say("Independent", "Independen")

	finalCaption   = words.Say("The final rules", "Aturan asosiasi final")
	ruleWord       = words.Say("Rule", "Aturan")
	productHeading = words.Raw("Support × Confidence")
	ifBuys         = words.Say("If a customer buys {0}, they also buy {1}", "Jika membeli {0}, maka akan membeli {1}")
	ifHas          = words.Say("If {0}, then {1}", "Jika {0}, maka {1}")
)
