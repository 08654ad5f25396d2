package tables

import (
	"context"
	"slices"

	"hitung/data"
	"hitung/dsl/eval"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/verbs/plots"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

var summarizeEntry = &eval.Function{
	Name: "summarize", Family: eval.FamilyTables,
	Help: words.Say("Makes one row for each group, or for the whole table. Groups keep their order of first appearance, or that of a declared category.",
		"Membuat satu baris untuk tiap kelompok, atau untuk seluruh tabel. Kelompok diurutkan menurut kemunculan pertamanya, atau menurut urutan kategori yang dideklarasikan."),
	Example: `dataset("stakeholders") | summarize(C1 = mean(kepribadian), n = count(), by = stakeholder)`,
	Params: []eval.Param{
		eval.TableParam,
		{Name: "name", Type: eval.Code, Rest: eval.Named, Help: words.Say("a calculation with mean, sum, count or their kin", "perhitungan dengan mean, sum, count, atau sejenisnya")},
		{Name: "by", Type: eval.Columns, Optional: true,
			Help: words.Say("the columns that make the groups", "kolom pembentuk kelompok")},
	},
	Call: summarize,
}

func summarize(c *eval.Call) (value.Value, error) {
	t, by := c.Table("table"), c.Texts("by")
	// A name may use the summaries before it, where the table has no such column.
	scope, names, exprs := t, slices.Clone(by), make([]*value.Expr, len(c.Rest))
	g := t.ListedBy(by...)
	out := newSummary(g)
	for i, arg := range c.Rest {
		names = append(names, arg.Name)
		err := distinctNames(names)
		if err == nil {
			exprs[i], err = newColumn(c, arg.Node, scope)
		}
		if err == nil {
			out, err = addSummary(out, t, g, arg.Name, exprs[i])
		}
		if err != nil {
			return nil, eval.Place(arg.Node, err)
		}
		c.Note(slices.Concat(exprs[i].Strangers(), exprs[i].Gaps(t))...)
		if t.Index(arg.Name) < 0 {
			scope = scope.Extend(out.Of(arg.Name))
		}
	}
	explainSummary(out, len(by))
	return t.Regroup(summarizing(g, names, exprs), out), nil
}

// summarizing returns the stage that works out exprs for the groups of g. names
// are those of the keys and then of the results.
func summarizing(g *value.Grouping, names []string, exprs []*value.Expr) *value.Regrouping {
	keys := len(g.Keys)
	return &value.Regrouping{
		Sources: func(groups []int) []int { return slices.Concat(data.At(g.Members(), groups)...) },
		Within:  func(kept []bool) *value.Regrouping { return summarizing(g.Within(kept), names, exprs) },
		Build: func(sources *value.Table, groups []int) (*value.Table, error) {
			var ofRow []int32
			for i, group := range groups {
				ofRow = append(ofRow, slices.Repeat([]int32{int32(i)}, len(g.Members()[group]))...)
			}
			part := value.NewGrouping(ofRow, len(groups), value.Each(names[:keys], sources.Of))
			out := newSummary(part)
			for i, x := range exprs {
				var err error
				out, err = addSummary(out, sources, part, names[keys+i], x)
				if err != nil {
					return nil, err
				}
			}
			explainSummary(out, keys)
			return sources.Regroup(summarizing(part, names, exprs), out), nil
		},
	}
}

// newSummary makes a table of the groups' keys.
func newSummary(g *value.Grouping) *value.Table {
	return value.Assemble(words.SheetSummary, g.Count, value.Carry(g.Keys, g.Firsts())...)
}

func addSummary(out, t *value.Table, g *value.Grouping, name string, x *value.Expr) (*value.Table, error) {
	learned, err := x.Learn(t, g)
	if err != nil {
		return nil, err
	}
	cells, define, err := learned.EvalGroups(out)
	if err != nil {
		return nil, err
	}
	s := out.Beside(cells.Named(name).Tidy(), define)
	s.Definition = &report.Definition{Says: inGroups(x, g)}
	return out.Extend(s), nil
}

// inGroups defines, for a codebook, a calculation that is made for each group.
func inGroups(x *value.Expr, g *value.Grouping) words.Text {
	if len(g.Keys) == 0 {
		return words.Raw(x.Source())
	}
	return forEach.With(words.Raw(x.Source()), working.Titles(g.Keys))
}

func explainSummary(out *value.Table, keys int) {
	out.Working = func(ctx context.Context, detail value.Detail) ([]report.Block, error) {
		blocks := summarySteps(out, keys, detail)
		if value.IsUncut(ctx) { // an earlier release wrote only the value of each term
			return blocks, nil
		}
		return report.Rewrite(blocks, value.WithTerms), nil
	}
	numbers := slices.DeleteFunc(slices.Clone(out.Series[keys:]), func(s *report.Series) bool { return s.Column.Kind != data.Number })
	if keys <= 2 && len(numbers) > 0 {
		out.DrawAs(func() report.Figure { return plots.Plot{}.Summary(out.Series[:keys], numbers) })
	}
}

// summarySteps explains the result of summarize, whose first columns are its keys.
func summarySteps(out *value.Table, keys int, detail value.Detail) []report.Block {
	by, results := out.Series[:keys], out.Series[keys:]
	heading := working.Title(calculating, working.Titles(results))
	if keys > 0 {
		heading = working.Title(calculatingPer, working.Titles(results), working.Titles(by))
	}
	groups, remark := detail.Pick(out.Rows, working.UsualRows(out.Rows, len(results)))
	names := value.Each(results, func(s *report.Series) report.Symbol { return report.Symbol{Base: s.Title()} })
	blocks := working.RowEquations(names, results, groups, func(group int) words.Text {
		if keys == 0 {
			return nil
		}
		stated := func(key *report.Series) words.Text {
			return words.Join(" ", key.Title(), words.Cell(key.Column.At(group)))
		}
		return words.Opening(words.Join(", ", value.Each(by, stated)...))
	})
	return append(append([]report.Block{heading}, blocks...), remark...)
}

var calculatingPer = words.Say("Calculating {0} for each {1}", "Perhitungan {0} untuk tiap {1}")

var forEach = words.Say("{0}, for each {1}", "{0}, untuk tiap {1}")
