package rules

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hitung/algorithms/rules"
	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/check"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// maxChecked is the most lines of a table that is checked.
const maxChecked = 10_000

// A checker lays out the right table for a student's own.
type checker struct {
	*quantities
	speller
	mine *data.Table

	// final says that it must have just what passes. Otherwise it may have candidates too, and leave out whole sizes.
	final bool
}

func (r *result) checker(mine *data.Table, final bool) checker {
	return checker{r.formulas(), newSpeller(r.names), mine, final}
}

// Answers implements check.Checkable with the tables of itemsets and of rules.
func (r *result) Answers(ctx context.Context, mine *data.Table) ([]check.Answers, error) {
	c := r.checker(mine, false)
	ofRules := c.ruleKeys()[0].In(mine) != nil
	if column := setColumn.In(mine); ofRules || column != nil && slices.ContainsFunc(column.Labels, ruleParts().MatchString) {
		return c.ruleAnswers(ctx)
	}
	return c.setAnswers(ctx)
}

// Answers implements check.Checkable.
func (v setsView) Answers(ctx context.Context, mine *data.Table) ([]check.Answers, error) {
	return v.of.checker(mine, true).setAnswers(ctx)
}

// Answers implements check.Checkable.
func (v rulesView) Answers(ctx context.Context, mine *data.Table) ([]check.Answers, error) {
	return v.of.checker(mine, true).ruleAnswers(ctx)
}

// typedKeys returns the student's cells under some headings, row by row, or nil if one is not there.
func (c checker) typedKeys(keys []check.Heading) [][]string {
	columns := value.Each(keys, func(h check.Heading) *data.Column { return h.In(c.mine) })
	if slices.Contains(columns, nil) {
		return nil
	}
	return value.Each(data.Sequence(min(c.mine.Rows, maxChecked+1)), func(row int) []string {
		return value.Each(columns, func(column *data.Column) string { return column.At(row).String() })
	})
}

// keyOf gives each key of a line its usual name, and the one that the student wrote if they did.
func keyOf(usual, typed []string) [][]words.Text {
	key := make([][]words.Text, len(usual))
	for i := range key {
		key[i] = working.OneKey(words.Raw(usual[i]))
		if typed != nil {
			key[i] = append(key[i], words.Raw(typed[i]))
		}
	}
	return key
}

// counted returns any set with its count.
func (c checker) counted(set []int32) rules.Set {
	if i := c.sets.Find(set); i >= 0 {
		return c.sets.Sets[i]
	}
	return rules.Set{Items: set, Count: c.Count(set)}
}

// setKeys is the column of sets or else, as in many theses, a column for each place in a set.
func (c checker) setKeys() (keys []check.Heading) {
	for place := 1; setColumn.In(c.mine) == nil; place++ {
		others := strings.ReplaceAll("barang *,produk *,product *", "*", strconv.Itoa(place))
		h := check.Named(words.Join(" ", itemWord, words.Int(place)), others)
		if h.In(c.mine) == nil {
			break
		}
		keys = append(keys, h)
	}
	if keys == nil {
		return []check.Heading{setColumn}
	}
	return keys
}

func (c checker) setAnswers(ctx context.Context) ([]check.Answers, error) {
	keys := c.setKeys()
	typed, sizes := map[string][]string{}, map[int]bool{}
	var sets []rules.Set
	for _, cells := range c.typedKeys(keys) {
		set := c.speller.set(cells...)
		if set == nil || typed[fmt.Sprint(set)] != nil || ctx.Err() != nil {
			continue
		}
		typed[fmt.Sprint(set)], sizes[len(set)] = cells, true
		if !c.final && c.sets.Find(set) < 0 {
			sets = append(sets, c.counted(set))
		}
	}
	for _, s := range c.sets.Sets {
		if c.final || len(sizes) == 0 || sizes[len(s.Items)] {
			sets = append(sets, s)
		}
	}
	if max(len(sets), c.mine.Rows) > maxChecked {
		return nil, tooMuchToCheck.Err(words.Int(maxChecked))
	}
	slices.SortFunc(sets, rules.Compare)
	a := check.Answers{Keys: keys, Complete: true, Columns: []check.Heading{
		c.asked(countColumn), c.asked(supportColumn), sizeColumn, verdictColumn,
	}}
	yes, no := c.verdictWords()
	for _, s := range sets {
		usual := []string{c.setName(s.Items)}
		if len(keys) > 1 {
			usual = append(c.namesOf(s.Items), make([]string, len(keys))...)[:len(keys)]
		}
		of := c.newSet(s)
		a.Lines = append(a.Lines, check.Line{
			Key:   keyOf(usual, typed[fmt.Sprint(s.Items)]),
			Cells: []report.Formula{of.count, of.support, report.Int(len(s.Items)), report.If(c.frequent(compute.Ge, of), yes, no)},
			Slips: append(c.supportSlips(s, of, 0, 1), atMinimum(3, report.If(c.frequent(compute.Gt, of), yes, no))),
		})
	}
	return withCounts(a, map[int]int{1: 0}), ctx.Err()
}

// asked makes a column count towards the mark of a final table even if it is left out.
func (c checker) asked(h check.Heading) check.Heading {
	h.Asked = c.final
	return h
}

// withCounts adds to a layout the one in which "support" means the count, as it does in some textbooks.
// It is given the column of the count for that of each support.
func withCounts(a check.Answers, countOf map[int]int) []check.Answers {
	counts := a
	counts.Columns = slices.Clone(a.Columns)
	for support, count := range countOf {
		counts.Columns[count].Names, counts.Columns[support] = a.Columns[support].Names, check.Named(words.Raw(""), "")
	}
	return []check.Answers{a, counts}
}

// supportSlips are the usual ways to get a set's count and support wrong, in the given columns.
func (c checker) supportSlips(s rules.Set, of setQuantities, count, support int) (slips []check.Slip) {
	over := func(whole int) report.Formula { return report.Div(of.count, report.Int(whole)) }
	if c.basketOf != nil {
		says := byRows.With(words.Int(c.table.Rows), words.Int(c.Len()))
		slips = append(slips, check.Slip{Column: support, Gives: over(c.table.Rows), Cause: "rows", Says: says})
	}
	says := byItems.With(words.Int(c.Size()), words.Int(c.Len()))
	slips = append(slips, check.Slip{Column: support, Gives: over(c.Size()), Cause: "rows", Says: says})
	for _, item := range s.Items {
		// Which baskets repeat the item is not kept, so any number of its repeats may have been counted.
		for extra := min(c.Repeats[item], s.Count); extra > 0 && extra > c.Repeats[item]-workedLines; extra-- {
			twice, says := report.Int(s.Count+extra), countedTwice.With(words.Raw(c.names[item]))
			slips = append(slips, check.Slip{Column: count, Gives: twice, Cause: "repeat", Says: says},
				check.Slip{Column: support, Gives: report.Div(twice, c.n), Cause: "repeat", Says: says})
		}
	}
	return slips
}

func atMinimum(column int, verdict report.Formula) check.Slip {
	return check.Slip{Column: column, Gives: verdict, Cause: "minimum", Says: equalPasses}
}

// wordsUnder returns the first of some lists of words that has most of those under a heading, as the student would write them.
func (c checker) wordsUnder(h check.Heading, lists ...string) []report.Formula {
	typed := check.Typed(h, c.mine)
	known := func(list string) int {
		return len(slices.DeleteFunc(strings.Split(list, "/"), func(word string) bool { return !slices.Contains(typed, squeezed(word)) }))
	}
	best := slices.MaxFunc(lists, func(a, b string) int { return known(a) - known(b) })
	return value.Each(strings.Split(best, "/"), func(word string) report.Formula { return report.Text(word) })
}

func (c checker) verdictWords() (yes, no report.Formula) {
	pair := c.wordsUnder(verdictColumn, "Passes/Fails", "Lolos/Tidak Lolos",
		"Pass/Fail", "Passed/Failed", "Yes/No", "Ya/Tidak", "True/False",
		"Memenuhi/Tidak Memenuhi", "Terpenuhi/Tidak Terpenuhi", "Lulus/Tidak Lulus", "Lolos/Gagal", "Lolos/Tidak", "Diterima/Ditolak",
		"Frequent/Not Frequent", "Frequent/Infrequent", "Frequent/Tidak Frequent", "Valid/Tidak Valid", "Y/T", "Y/N", "1/0")
	return pair[0], pair[1]
}

func ofShares(h check.Heading) check.Heading {
	h.Percent = true
	return h
}

var (
	setColumn = check.Named(itemsetWord, "items,item,itemsets,frequent itemset,kandidat,candidate,kombinasi,kombinasi item,pola,pattern,"+
		"frequent pattern,nama item,nama itemset,barang,nama barang,produk,nama produk,product,1-itemset,2-itemset,3-itemset,4-itemset")
	ruleColumn = check.Named(ruleWord, "rules,aturan asosiasi,association rule,X → Y,X => Y,A → B,A => B")
	ifColumn   = check.Named(words.IfHeading, "antecedent,antecedents,anteseden,premis,premise,premises,lhs,jika membeli,X,A")
	thenColumn = check.Named(words.ThenHeading, "consequent,consequents,konsekuen,konklusi,conclusion,rhs,maka membeli,maka akan membeli,Y,B")

	countColumn       = check.Named(words.Count, "n,frekuensi,frequency,support count,jumlah transaksi,kemunculan,jumlah kemunculan,frekuensi kemunculan")
	supportColumn     = ofShares(check.Named(supportWord, "sup,supp,nilai support,nilai penunjang"))
	sizeColumn        = check.Named(sizeWord, "k")
	verdictColumn     = check.Named(words.Verdict, "ket,status,lolos,hasil,frequent,memenuhi")
	confidenceColumn  = ofShares(check.Named(confidenceWord, "conf,nilai confidence,nilai kepastian"))
	productColumn     = ofShares(check.Named(productHeading, "support x confidence,sup x conf"))
	liftColumn        = check.Named(liftHeading, "lift ratio,nilai lift,uji lift,rasio lift")
	correlationColumn = check.Named(correlationWord, "korelasi rule,korelasi aturan")

	tooMuchToCheck = words.Say("the table is past the limit of {0} lines that can be checked", "tabel ini melebihi batas {0} baris yang dapat diperiksa")
	byRows         = words.Say("divides by the {0} rows of the data, not by the {1} baskets", "dibagi {0} baris data, bukan {1} transaksi")
	byItems        = words.Say("divides by the {0} items bought, not by the {1} baskets", "dibagi {0} item yang dibeli, bukan {1} transaksi")
	countedTwice   = words.Say("counts {0} again where a basket repeats it", "{0} yang berulang dalam satu transaksi dihitung lebih dari sekali")
	equalPasses    = words.Say("a value equal to the minimum passes", "nilai yang sama dengan minimum dinyatakan lolos")
	byConsequent   = words.Say("divides by the baskets with Y, not by those with X", "dibagi jumlah transaksi yang memuat Y, bukan X")
	byAllBaskets   = words.Say("divides by all the baskets, not by those with X", "dibagi seluruh transaksi, bukan yang memuat X")
	byAntecedent   = words.Say("divides by the support of X, not of Y", "dibagi support X, bukan support Y")
	otherWay       = words.Say("missing: X → Y and Y → X are two rules", "belum ada: X → Y dan Y → X adalah dua aturan berbeda")
)
