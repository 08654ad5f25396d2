// Package rules finds association rules, by Apriori and by FP-Growth, and works them out.
package rules

import (
	"errors"

	"hitung/algorithms/rules"
	"hitung/data"
	"hitung/dsl/eval"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// A method is a way to find the frequent sets, and to show how it did.
type method struct {
	name    words.Text
	mine    rules.Miner
	explain func(w *worker) ([]report.Block, error)
	figures func(r *result) []report.Figure // its own; may be nil
}

// Functions are this package's entries in the function table.
var Functions = []*eval.Function{
	entry("apriori", &method{name: words.Raw("Apriori"), mine: rules.Apriori, explain: aprioriSteps}, words.Say(
		"Finds the items that are often bought together, and the association rules among them, by Apriori. An item twice in a basket counts once, and a value at the minimum passes. Use steps for the candidates of each size, and each confidence and lift.",
		"Mencari item yang sering dibeli bersama beserta aturan asosiasinya dengan algoritma Apriori. Item yang muncul dua kali dalam satu transaksi dihitung sekali, dan nilai yang tepat sama dengan minimum dinyatakan lolos. Gunakan steps untuk melihat kandidat tiap ukuran serta tiap confidence dan lift.")),
	entry("fp_growth", &method{name: words.Raw("FP-Growth"), mine: rules.Quicker, explain: growthSteps, figures: treeFigures}, words.Say(
		"Finds the same itemsets and rules as apriori, by FP-Growth. Use steps for the ordered baskets, the FP-tree and the conditional pattern bases.",
		"Mencari itemset dan aturan yang sama seperti apriori dengan algoritma FP-Growth. Gunakan steps untuk melihat transaksi yang telah diurutkan, FP-tree, dan conditional pattern base.")),
}

func entry(name string, m *method, help words.Phrase) *eval.Function {
	return &eval.Function{
		Name: name, Family: eval.FamilyModels, Help: help, SpareNumber: eval.AsOption("support"),
		Example: `dataset("baskets") | ` + name + `(item, by = receipt, support = 0.2, confidence = 0.75)`,
		Params: []eval.Param{
			eval.TableParam,
			{Name: "items", Type: eval.Columns, Help: words.Say(
				`a column with an item in each row, a column of lists such as "bread, milk", or several columns: of 0 and 1, of item names, or of labels`,
				`kolom berisi satu item per baris, kolom berisi daftar seperti "roti, susu", atau beberapa kolom: berisi 0 dan 1, nama item, atau label`)},
			{Name: "by", Type: eval.Columns, Optional: true, Help: words.Say(
				"the columns that name the basket; without it, each row is a basket", "kolom penanda transaksi; jika tidak disebut, tiap baris adalah satu transaksi")},
			{Name: "support", Type: eval.Number, Default: "0.3", Help: words.Say(
				"the minimum support: a share of the baskets or, above 1, a count of them", "minimum support: proporsi transaksi atau, jika lebih dari 1, jumlah transaksi")},
			{Name: "confidence", Type: eval.Number, Default: "0.6", Help: words.Say(
				"the minimum confidence, from 0 to 1", "minimum confidence, dari 0 sampai 1")},
		},
		Fields: []string{"itemsets", "rules"},
		Tables: map[string]string{"itemsets": "items size count support", "rules": "antecedent consequent count support confidence lift"},
		Call:   m.call,
	}
}

func (m *method) call(c *eval.Call) (value.Value, error) {
	support, confidence := c.Number("support"), c.Number("confidence")
	if data.Order(confidence, 0) < 0 || data.Order(confidence, 1) > 0 {
		return nil, c.At("confidence", badConfidence.Err().Hint(asShare("confidence", confidence)))
	}
	b, err := readBaskets(c)
	if err != nil {
		return nil, err
	}
	r := &result{method: m, baskets: b, support: support, confidence: confidence}
	r.least, err = leastCount(c, support, b.Len())
	if err != nil {
		return nil, c.At("support", err)
	}
	r.sets, err = m.mine(c.Ctx, b.Baskets, r.least)
	if err == nil {
		r.rules, err = r.sets.Rules(c.Ctx, confidence)
	}
	if errors.Is(err, rules.ErrSets) || errors.Is(err, rules.ErrRules) {
		return nil, c.At("support", r.refusal(c, err))
	} else if err != nil {
		return nil, err
	}
	r.prepare()
	return r, nil
}

// isCount reports whether a minimum support is a number of baskets, and not a share of them.
func isCount(support float64) bool { return data.Order(support, 1) > 0 }

// leastCount returns how many of n baskets must hold a frequent set.
func leastCount(c *eval.Call, support float64, n int) (int, error) {
	const usualPercentage = 5 // a smaller number is nearly always meant as a count
	typed, count := words.Raw(data.Exact(support)), data.Floor(support)
	switch {
	case support <= 0:
		return 0, badSupport.Err()
	case data.Same(support, 1):
		c.Note(supportOfOne.With(words.Int(n)))
		return n, nil
	case !isCount(support):
		return rules.Least(support, n), nil
	case !data.Same(support, count):
		return 0, partCount.Err(typed).Hint(asShare("support", support))
	case count > float64(n):
		return 0, countPastAll.Err(typed, words.Int(n)).Hint(asShare("support", support))
	case count >= usualPercentage && count <= 100 && rules.Least(count/100, n) != int(count):
		c.Note(words.Join(" ", takenAsCount.With(typed, words.Int(n), words.Percent(count/float64(n))), asShare("support", support)))
	}
	return int(count), nil
}

// asShare says how to write a number that may be meant as a percentage. It is nil for any other.
func asShare(option string, percent float64) words.Text {
	if percent <= 0 || percent > 100 {
		return nil
	}
	return forPercent.With(words.Exact(percent), words.Raw(option+" = "+data.Exact(percent/100)))
}

// refusal says which limit was passed, and which support would do.
func (r *result) refusal(c *eval.Call, passed error) error {
	typed := words.Raw(data.Exact(r.support))
	problem := tooManySets.Err(typed, words.Int(rules.MaxSets))
	if errors.Is(passed, rules.ErrRules) {
		problem = tooManyRules.Err(typed, words.Int(rules.MaxRules))
	}
	lowest, err := rules.LowWorkable(c.Ctx, r.Baskets, r.least, r.confidence)
	if err != nil {
		return err
	}
	if lowest.Support == 0 {
		everywhere := value.Which(r.Items(), func(item int) bool { return len(r.Holders(int32(item))) == r.Len() })
		return problem.Hint(noSupportWorks.With(words.Int(len(everywhere))))
	}
	return problem.Hint(supportThatWorks.With(words.Raw(data.Exact(lowest.Support)), words.Int(lowest.Sets), words.Int(lowest.Rules)))
}

var (
	badConfidence = words.Say("confidence is a share from 0 to 1", "confidence berupa proporsi dari 0 sampai 1")
	badSupport    = words.Say("support is a share above 0, such as 0.3, or a count of baskets, such as 3", "support berupa proporsi di atas 0, misalnya 0.3, atau jumlah transaksi, misalnya 3")
	forPercent    = words.Say("For {0}%, write {1}.", "Untuk {0}%, tulis {1}.")
	partCount     = words.Say("above 1, support is a count of baskets, and {0} is not whole", "support di atas 1 berarti jumlah transaksi, sedangkan {0} bukan bilangan bulat")
	countPastAll  = words.Say("support = {0} is a count of baskets, and there {1|is|are} only {1}", "support = {0} berarti jumlah transaksi, padahal transaksinya hanya {1}")
	takenAsCount  = words.Say("support = {0} is a count: {0} of the {1} baskets, or {2}.", "support = {0} berarti jumlah: {0} dari {1} transaksi, atau {2}.")
	supportOfOne  = words.Say("support = 1 means 100%: all {0} baskets. For 1%, write support = 0.01; for a single basket, support = 1 / {0}.",
		"support = 1 berarti 100%, yaitu seluruh {0} transaksi. Untuk 1%, tulis support = 0.01; untuk satu transaksi, support = 1 / {0}.")
	tooManySets      = words.Say("at support = {0} the frequent itemsets are past the limit of {1}", "dengan support = {0}, jumlah frequent itemset melebihi batas {1}")
	tooManyRules     = words.Say("at support = {0} the rules are past the limit of {1}", "dengan support = {0}, jumlah aturan melebihi batas {1}")
	supportThatWorks = words.Say("Raise it: support = {0} gives {1} {1|itemset|itemsets} and {2} {2|rule|rules}.", "Naikkan nilainya: support = {0} menghasilkan {1} itemset dan {2} aturan.")
	noSupportWorks   = words.Say("No support is high enough, as {0} items are in every basket. Leave those out, and check that by names the basket.",
		"Support setinggi apa pun tidak cukup karena {0} item ada di semua transaksi. Keluarkan item tersebut, dan pastikan by memang penanda transaksi.")
)
