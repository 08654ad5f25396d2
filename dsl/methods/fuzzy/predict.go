package fuzzy

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"hitung/algorithms/fuzzy"
	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// leavesSummed is the most leaves that one sum, on paper or in a cell, runs over.
const leavesSummed = 150

// An inference makes the formulas of a tree's answers for some rows.
type inference struct {
	*workings
	asked  *value.Query
	query  *nodeRows
	leaves []*fuzzy.Node // empty ones too
	listed *value.Table  // the leaves, with a series of shares for each class
	shares []*report.Series
	scores func() []*report.Series // by class, beside the rows
}

func (f *fitted) infer(q *value.Query) *inference {
	if a := f.latest.Load(); a != nil && a.asked == q {
		return a
	}
	a := &inference{workings: newWorkings(f), asked: q}
	a.scores = sync.OnceValue(a.scoreSeries)
	a.query = a.newRows(q.Table, q.Given, f.tree.On(q.Features))
	for n := range f.tree.Nodes() {
		if n.Stop != fuzzy.Inner {
			a.leaves = append(a.leaves, n)
		}
	}
	a.listed = a.leafTable(a.leaves)
	a.shares = a.listed.Series[len(a.listed.Series)-f.tree.Data.Classes:]
	f.latest.Store(a)
	return a
}

// live reports whether a workbook can hold the sum over all leaves for every row.
func (a *inference) live() bool {
	return a.query.live && len(a.leaves) <= leavesSummed && len(a.leaves) > 1
}

// score is the sum over all leaves of strength × the class's share, as any leaf may fire once a cell changes.
func (a *inference) score(row, class int) report.Formula {
	parts := make([]report.Formula, len(a.leaves))
	for i, leaf := range a.leaves {
		parts[i] = report.Mul(a.query.weight(leaf).At(row), a.shares[class].At(i))
	}
	return report.Add(parts...)
}

// Formulas implements model.LivePredictor. Its series are made when a workbook first asks for them.
func (f *fitted) Formulas(q *value.Query) (class func(row int) report.Formula, probability func(row, class int) report.Formula) {
	answers := sync.OnceValue(func() *inference { return f.infer(q) })
	scored := func(row int) []report.Formula {
		if a := answers(); a.live() {
			return report.Across(a.scores(), row)
		}
		return nil
	}
	probability = func(row, class int) report.Formula {
		all := scored(row)
		if len(all) == 0 {
			return nil
		}
		root, total := answers().mass(f.tree.Root), report.Add(all...)
		fires := report.Do(compute.Gt, total, report.Int(0))
		return report.If(fires, report.Div(all[class], total), report.Div(root.classes[class], root.total))
	}
	return func(row int) report.Formula {
		all := scored(row)
		if len(all) < 2 || len(all) > working.MaxClasses {
			return nil
		}
		labels := f.Target.Labels
		var choice report.Formula = report.Text(labels[len(labels)-1])
		for c := len(labels) - 2; c >= 0; c-- {
			choice = report.If(report.Do(compute.Ge, all[c], report.Do(compute.RowMax, all...)), report.Text(labels[c]), choice)
		}
		return report.If(report.Do(compute.Gt, report.Add(all...), report.Int(0)), choice, report.Text(labels[f.tree.Root.Mass.Majority()]))
	}, probability
}

func (a *inference) scoreSeries() (scores []*report.Series) {
	// The strengths of the leaves stand side by side, so that a sum over them is one range.
	rank := 0
	for _, leaf := range a.leaves {
		rank = max(rank, a.query.weight(leaf).Rank)
	}
	for _, leaf := range a.leaves {
		rank++
		a.query.weight(leaf).Rank = rank
	}
	for class, label := range a.Target.Labels {
		cells := make([]float64, a.query.table.Rows)
		for i, leaf := range a.leaves {
			weights := a.query.weight(leaf)
			for row, weight := range weights.Column.Numbers {
				cells[row] += weight * a.shares[class].Column.Numbers[i]
			}
		}
		s := a.query.table.Beside(data.Numbers("score "+label, cells), func(row int) report.Formula { return a.score(row, class) })
		s.Heading, s.Rank = words.Join(" ", scoreHeading, words.Raw(label)), rank+1
		scores = append(scores, s)
	}
	return scores
}

// ExplainRows implements model.Fitted.
func (f *fitted) ExplainRows(ctx context.Context, q *value.Query, rows []int) ([]report.Block, error) {
	a := f.infer(q)
	position := map[*fuzzy.Node]int{}
	for i, leaf := range a.leaves {
		position[leaf] = i
	}
	blocks := []report.Block{report.Say(predictionRule)}
	for _, row := range rows {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		var fired []firing
		f.tree.Fire(a.query.on, row, func(leaf *fuzzy.Node, strength float64) { fired = append(fired, firing{position[leaf], strength}) })
		blocks = append(append(blocks, working.Section(q.RowName(row))), a.row(row, fired)...)
	}
	return blocks, nil
}

// A firing is a leaf, by its position among all leaves, that a row reaches.
type firing struct {
	leaf     int
	strength float64
}

// A degreeTo gives the formula of one row's degree in the branch to a node.
type degreeTo func(*fuzzy.Node) report.Formula

// degrees works out a row's degrees in the attributes that its paths test.
func (a *inference) degrees(row int, fired []firing) (blocks []report.Block, of degreeTo) {
	tested := make([]bool, len(a.variables))
	tested[a.tree.Root.Attribute] = a.tree.Root.Stop == fuzzy.Inner
	for _, f := range fired {
		for _, n := range a.leaves[f.leaf].Path() {
			tested[n.Parent.Attribute] = true
		}
	}
	worked := make([]report.Equations, len(tested))
	for i, v := range a.variables {
		switch {
		case !tested[i]:
		case a.query.on[i].Column.IsMissing(row):
			blocks = append(blocks, report.Say(valueMissing, a.attribute(i)))
		case v != nil:
			x := a.query.given[i].At(row)
			for term := range v.terms {
				worked[i] = append(worked[i], v.degree(term, x))
			}
			blocks = append(blocks, report.Say(valueIs, a.attribute(i), words.Cell(x.Value())).As(report.Lead), worked[i])
		}
	}
	return blocks, func(n *fuzzy.Node) report.Formula {
		if lines := worked[n.Parent.Attribute]; lines != nil {
			return lines[n.Term].Of
		}
		degree := report.Twin{Paper: report.Num(a.query.on[n.Parent.Attribute].Degree(row, n.Term, n.Parent.Spread))}
		if a.query.live && a.rows.live {
			degree.Sheet = a.query.degree(n)(row)
		}
		return degree
	}
}

func (a *inference) row(row int, fired []firing) []report.Block {
	shares := make(fuzzy.Mass, a.tree.Data.Classes)
	a.tree.Shares(shares, a.query.on, row)
	blocks, degree := a.degrees(row, fired)
	root := a.mass(a.tree.Root)
	scores, total := root.classes, report.Formula(root.total)
	if fired == nil {
		blocks = append(blocks, report.Say(nothingFires))
	} else {
		var worked []report.Block
		worked, scores = a.sums(row, fired, degree)
		blocks, total = append(blocks, worked...), report.Add(working.FormulasOf(scores)...)
	}
	var lines report.Equations
	var tied []words.Text
	best := shares.Majority()
	for class, share := range shares {
		p := report.Derive(report.Symbol{Base: words.Raw("P"), Of: a.class(class)}, report.Div(scores[class], total), share)
		lines = append(lines, report.Equation{Of: p, Show: report.Worked})
		if class != best && data.Equal(share, shares[best]) {
			tied = append(tied, a.class(class))
		}
	}
	verdict := classWins.With(a.class(best), words.Num(shares[best]))
	if tied != nil {
		verdict = words.Join(" ", verdict, classTie.With(words.All(tied...)))
	}
	return append(blocks, lines, report.Paragraph{Text: verdict, Tone: report.Finding})
}

// sums lists the rules that fire and adds up each class's score. Of very many it lists the strongest.
func (a *inference) sums(row int, fired []firing, degree degreeTo) ([]report.Block, []*report.Quantity) {
	t := a.classTable(firingCaption.With(a.asked.RowName(row)), []words.Text{ruleHeading, words.IfHeading, strengthHeading}, classShare)
	show := report.Worked
	if more := len(fired) - leavesSummed; more > 0 {
		slices.SortStableFunc(fired, func(x, y firing) int { return cmp.Compare(y.strength, x.strength) })
		show, t.Footer = report.Result, weakerRules.With(words.Int(more))
	}
	parts := make([][]report.Formula, len(a.shares))
	for i, f := range fired {
		leaf := a.leaves[f.leaf]
		strength := report.Derive(report.Name("α"), report.Mul(value.Each(leaf.Path(), degree)...), f.strength)
		number := a.listed.Of("rule").At(f.leaf)
		cells := []report.Cell{report.Worth(number), report.Words(a.conditions(leaf)), {Formula: strength, Show: report.Worked}}
		for class, s := range a.shares {
			parts[class], cells = append(parts[class], report.Mul(strength, s.At(f.leaf))), append(cells, report.Worth(s.At(f.leaf)))
		}
		if leaf.Stop == fuzzy.Empty {
			cells[0], t.Footer = report.Cell{}, cmp.Or[words.Text](t.Footer, emptyFires)
		}
		if i < leavesSummed {
			t.Add(cells...)
		}
	}
	var scores []*report.Quantity
	for class := range parts {
		sum := report.Twin{Paper: report.Add(parts[class]...)}
		if a.live() {
			sum.Sheet = a.scores()[class].At(row)
		} else if show == report.Worked {
			sum.Sheet = sum.Paper
		}
		scores = append(scores, report.Define(report.Symbol{Base: scoreHeading, Of: a.class(class)}, sum))
	}
	return []report.Block{t, report.Work(show, scores...)}, scores
}

var (
	classShare      = words.Say("Class share", "Proporsi kelas")
	ruleHeading     = words.Say("Rule", "Aturan")
	weakerRules     = words.Say("{0} weaker {0|rule fires|rules fire} too, and {0|is|are} in the scores.", "Sebanyak {0} aturan yang lebih lemah juga aktif dan ikut dihitung dalam skor.")
	firingCaption   = words.Say("{0}: the rules that fire", "Aturan yang aktif pada {0}")
	strengthHeading = words.Say("Strength (α)", "Kekuatan (α)")
	scoreHeading    = words.Say("Score", "Skor")
	predictionRule  = words.Say("A rule's strength α is the product of the degrees on its path. A class's score is the sum of strength × class share over the rules that fire, and the scores are scaled to sum to 1.",
		"Kekuatan aturan α adalah hasil kali derajat keanggotaan pada jalurnya. Skor suatu kelas adalah jumlah dari kekuatan × proporsi kelas atas semua aturan yang aktif, lalu skor dinormalisasi agar berjumlah 1.")
	valueIs      = words.Say("{0} = {1}", "{0} = {1}")
	valueMissing = words.Say("The attribute {0} has no value that the tree knows, so at each node it is spread over the terms in proportion to their mass.",
		"Atribut {0} tidak memiliki nilai yang dikenal pohon, sehingga pada setiap node dibagi ke semua himpunan sebanding dengan massanya.")
	nothingFires = words.Say("No rule fires, so the class shares of the root are used.", "Tidak ada aturan yang aktif, sehingga dipakai proporsi kelas di akar.")
	emptyFires   = words.Say("A branch without a rule number had no mass, and answers with the shares of its parent.", "Cabang tanpa nomor aturan tidak memiliki massa dan memakai proporsi kelas induknya.")
	classWins    = words.Say("The class {0} has the highest share, {1}, and is the prediction.", "Kelas {0} memiliki proporsi tertinggi, yaitu {1}, sehingga menjadi hasil prediksi.")
	classTie     = words.Say("It ties with {0}; the first class wins.", "Nilainya sama dengan {0}, sehingga dipilih kelas yang pertama.")
)
