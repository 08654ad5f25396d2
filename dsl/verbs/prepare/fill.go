package prepare

import (
	"cmp"

	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/eval"
	"hitung/dsl/report"
	"hitung/dsl/syntax"
	"hitung/dsl/value"
	"hitung/dsl/verbs/tables"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

var fillEntry = &eval.Function{
	Name: "fill", Family: eval.FamilyPreparing,
	Help: words.Say("Fills in missing values. Unless told otherwise, it uses the mean for numbers and the mode for labels.",
		"Mengisi nilai kosong. Jika tidak ditentukan, angka diisi dengan rata-rata dan label dengan modus."),
	Example: `table(["age"], [20], [nil], [23]) | fill(age, with = "median")`,
	Params: []eval.Param{eval.TableParam, eval.ColsParam, {Name: "with", Type: eval.Mixed, Optional: true, Choices: fillChoices,
		Help: words.Say(`"mean", "median", "mode", a value, or a calculation on the columns`, `"mean", "median", "mode", sebuah nilai, atau perhitungan dari kolom`)}},
	Call: fill,
}

var fillChoices = []string{"mean", "median", "mode"}

var fillStatistics = map[string]struct {
	stat compute.Stat
	name words.Text
}{"mean": {compute.Mean, words.MeanOf}, "median": {compute.Median, medianOf}, "mode": {compute.Mode, modeOf}}

// fillInIndonesian keeps the name of a statistic from being filled in as a label.
var fillInIndonesian = map[string]string{"rata-rata": "mean", "rata rata": "mean", "rerata": "mean", "modus": "mode"}

func fill(c *eval.Call) (value.Value, error) {
	if x := c.Expr("with"); x != nil {
		return eachColumn(c, working.Formulas(fillingTitle), func(name string, t *value.Table) (*value.Step, error) {
			if column := t.Column(name); column.Kind == data.Number && !column.Blank() && x.Kind() == data.Label {
				return nil, c.At("with", fillNumbers.Err(words.Raw(name), x.Type()))
			}
			filled, err := value.Operate(compute.Coalesce, value.ColumnOf(t.Column(name)), x)
			if err != nil {
				return nil, c.At("with", err)
			}
			return tables.Deriving(name, filled.Typed(func() string { return name + " ?? " + x.Source() }), t)
		})
	}
	with, single := c.Options["with"].(value.Scalar)
	if c.Has("with") && (!single || with.Missing) {
		return nil, c.At("with", fillWith.Err(c.Options["with"].Type()))
	}
	return eachColumn(c, filled, func(name string, t *value.Table) (*value.Step, error) {
		column, d := t.Column(name), with.Datum
		if !single && column.Kind == data.Number {
			d = data.Text("mean")
		} else if !single {
			d = data.Text("mode")
		}
		if english, ok := fillInIndonesian[data.Fold(d.Label)]; ok {
			d = data.Text(english)
		}
		_, learned := fillStatistics[data.Fold(d.Label)]
		switch {
		case learned && column.Blank():
			return nil, nothingToLearn.Err(words.Raw(name))
		case learned:
			return learnedFilling(name, t, data.Fold(d.Label))
		case column.IsDate() && !column.DateFor(d.String()).Missing && d.Kind == data.Label:
			d = column.DateFor(d.Label)
		case d.Kind != data.Number && column.Kind == data.Number && !column.Blank():
			return nil, c.At("with", fillNumbers.Err(words.Raw(name), with.Type()).Hint(words.Suggest(d.Label, fillChoices)))
		}
		return filling(name, report.Const{Datum: d}), nil
	})
}

func learnedFilling(name string, t *value.Table, with string) (*value.Step, error) {
	if _, err := working.NumbersOf(t, name); err != nil && with != "mode" {
		return nil, fillLabels.Err(words.Raw(name), words.Raw(with)).Hint(syntax.Instead(`with = "mode"`))
	}
	q := statistic(fillStatistics[with].stat, fillStatistics[with].name, t.Of(name))
	step := filling(name, q)
	step.Relearn = func(t *value.Table) (*value.Step, error) { return learnedFilling(name, t, with) }
	step.Rule = func(value.Made) []report.Block { return []report.Block{report.Work(report.Full, q)} }
	return step, nil
}

func filling(name string, with report.Formula) *value.Step {
	return &value.Step{Verb: "fill", Makes: name, Reads: []string{name},
		Apply: func(t *value.Table) (*data.Column, func(int) report.Formula, error) {
			s := t.Of(name)
			formula := func(row int) report.Formula { return report.Do(compute.Coalesce, s.At(row), with) }
			if s.Column.Blank() {
				return compute.Spread(wholeColumn(with), t.Rows), formula, nil
			}
			filled := wholeColumn(formula(0))
			filled.About.Unit = s.Column.About.Unit
			return filled, formula, nil
		}}
}

// filled explains fill: the value for each column, and the rows that got it.
func filled(out *value.Table, made []value.Made, detail value.Detail) []report.Block {
	blocks := []report.Block{working.Title(fillingTitle, madeTitles(made))}
	for _, m := range made {
		missing := value.Which(out.Rows, m.Before.Column.IsMissing)
		if missing == nil {
			blocks = append(blocks, report.Say(fillNone, m.After.Title()))
			continue
		}
		most := cmp.Or(detail.First, working.WorkedRows)
		rows := words.First(most, len(missing), func(i int) words.Text { return words.Int(missing[i] + 1) })
		blocks = append(append(blocks, working.Rules([]value.Made{m})...),
			report.Say(fillDone, m.After.Title(), words.Int(len(missing)), words.Cell(m.After.Column.At(missing[0])), words.All(rows...)))
	}
	return blocks
}

var (
	fillWith     = words.Say(`fill needs "mean", "median", "mode" or one value, but got {0}`, `fill memerlukan "mean", "median", "mode", atau satu nilai, tetapi yang diberikan {0}`)
	fillNumbers  = words.Say("{0} holds numbers, so it cannot be filled with {1}", "{0} berisi angka, sehingga tidak dapat diisi dengan {1}")
	fillLabels   = words.Say("{0} holds labels, which have no {1}", "{0} berisi label, yang tidak memiliki {1}")
	medianOf     = words.Say("median", "median")
	modeOf       = words.Say("mode", "modus")
	fillingTitle = words.Say("Filling the missing values of {0}", "Pengisian data kosong pada {0}")
	fillNone     = words.Say("{0} has no missing values.", "{0} tidak memiliki data kosong.")
	fillDone     = words.Say("{0} is missing in {1} {1|row|rows} ({3}), and is filled with {2}.", "{0} kosong pada {1} baris ({3}), dan diisi dengan {2}.")
)
