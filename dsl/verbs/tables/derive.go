package tables

import (
	"cmp"
	"slices"
	"strings"

	"hitung/dsl/eval"
	"hitung/dsl/report"
	"hitung/dsl/syntax"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

var deriveEntry = &eval.Function{
	Name: "derive", Family: eval.FamilyTables,
	Help: words.Say("Calculates a column for each name, row by row. A later one can use an earlier one, and a name that the table has is replaced.",
		"Menghitung satu kolom untuk tiap nama, baris demi baris. Kolom berikutnya dapat memakai kolom sebelumnya, dan nama yang sudah ada akan diganti isinya."),
	Example: `dataset("stakeholders") | derive(score = row_mean(kepribadian..etika), percent = 100 * score)`,
	Params: []eval.Param{eval.TableParam, {Name: "name", Type: eval.Code, Role: eval.NewColumn, Rest: eval.Named,
		Help: words.Say("the calculation for this column", "perhitungan untuk kolom ini")},
		{Name: "by", Type: eval.Columns, Optional: true, Help: words.Say("take each statistic, such as mean or rank, within the row's own group", "menghitung tiap statistik, seperti mean atau rank, di dalam kelompok baris itu sendiri")}},
	Call: derive,
}

func derive(c *eval.Call) (value.Value, error) {
	var exprs []*value.Expr
	var gaps []words.Text
	var last *syntax.Node // the calculation that was begun last
	t, by := c.Table("table"), c.Texts("by")
	explanation := func(out *value.Table, made []value.Made, detail value.Detail) []report.Block {
		blocks := working.Derivations(calculating)(out, made, detail)
		if gaps == nil || out.Rows != t.Rows { // the gaps were counted in all rows
			return blocks
		}
		return append(blocks, report.Paragraph{Text: words.Join(" ", gaps...)})
	}
	out, err := t.Prepare(c.Ctx, explanation, len(c.Rest), func(i int, sofar *value.Table) (*value.Step, error) {
		arg := c.Rest[i]
		last = arg.Node
		x, err := newColumn(c, arg.Node, sofar)
		if err != nil {
			return nil, err
		}
		if slices.Contains(by, arg.Name) {
			return nil, eval.Place(arg.Node, derivesItsKey.Err(words.Raw(arg.Name)))
		}
		exprs, gaps = append(exprs, x), append(gaps, x.Gaps(sofar)...)
		return Deriving(arg.Name, x, sofar, by...)
	})
	if err != nil {
		return nil, eval.Place(last, err)
	}
	for i, x := range exprs {
		c.Note(x.Strangers()...)
		name := c.Rest[i].Name
		if n := x.Undefined(out.Column(name)); n > 0 {
			c.Note(undefinedRows.With(words.Raw(name), words.Int(n)))
		}
	}
	c.Note(gaps...)
	if by != nil && !slices.ContainsFunc(exprs, (*value.Expr).ReadsOtherRows) {
		c.Note(byMakesNoGroup)
	}
	return out, nil
}

// newColumn evaluates the calculation of a column that a verb makes.
func newColumn(c *eval.Call, n *syntax.Node, scope *value.Table) (*value.Expr, error) {
	if f := c.Find(n.Name); n.Kind == syntax.Call && f != nil && f.Cellwise && len(f.Params) > 0 && f.Params[0].Rest != 0 {
		several := cmp.Or(c.Library.Find("row_"+f.Name), f)
		if err := c.CheckStatistic(n, several.Name); err != nil {
			return nil, err
		}
	}
	return c.Cells(n, scope)
}

// Deriving makes the step that calculates x, with its statistics learned from t, for each group of the columns by.
func Deriving(name string, x *value.Expr, t *value.Table, by ...string) (*value.Step, error) {
	var groups *value.Grouping
	unspaced := strings.Join(strings.Fields(x.Source()), "")
	step := &value.Step{Verb: "derive", Makes: name, Reads: x.Reads(), Key: unspaced, Of: x, Order: x.Order()}
	if by != nil && x.ReadsOtherRows() {
		groups, step.Key = t.GroupBy(by...), step.Key+" by "+strings.Join(by, ",")
		step.Says = inGroups(x, groups)
		step.Reads = append(slices.DeleteFunc(step.Reads, func(read string) bool { return slices.Contains(by, read) }), by...)
	}
	learned, err := x.Learn(t, groups)
	if err != nil {
		return nil, err
	}
	step.Apply = learned.Eval
	if x.Learns() {
		step.Relearn = func(t *value.Table) (*value.Step, error) { return Deriving(name, x, t, by...) }
	}
	switch statistics := learned.Statistics(); {
	case statistics != nil:
		step.Rule = func(value.Made) []report.Block { return []report.Block{report.Work(report.Full, statistics...)} }
	case groups != nil && x.Learns():
		step.Rule = groupRule
	}
	return step, nil
}

var (
	undefinedRows = words.Say("{0} has no value in {1} {1|row|rows} (a division by zero, or the like), and is missing there.",
		"{0} tidak terdefinisi pada {1} baris (pembagian dengan nol atau sejenisnya), sehingga nilainya kosong.")
	calculating = words.Say("Calculating {0}", "Perhitungan {0}")
)
