package results

import (
	"hitung/dsl/eval"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

var requireEntry = &eval.Function{
	Name: "require", Family: eval.FamilyTables, Peek: eval.KeepsRows,
	Aliases: []string{"assert", "stopifnot", "validate"},
	Help: words.Say("Passes the table on if no row fails a condition, and otherwise stops with your message and those rows. "+
		"A row for which the condition is missing passes.",
		"Meneruskan tabel jika tidak ada baris yang melanggar syarat; jika ada, berhenti dengan pesan Anda dan nomor barisnya. "+
			"Baris yang syaratnya bernilai kosong dianggap lolos."),
	Example: `dataset("stakeholders") | require(0 <= skill <= 1, "scores run from 0 to 1") | head(2)`,
	Params: []eval.Param{
		eval.TableParam,
		{Name: "condition", Type: eval.Cells, Help: words.Say("what must hold in each row", "syarat yang harus dipenuhi tiap baris")},
		{Name: "message", Type: eval.Any, Optional: true, Help: wordingHelp},
	},
	Call: require,
}

func require(c *eval.Call) (value.Value, error) {
	t := c.Table("table")
	condition, err := c.Expr("condition").AsCondition()
	if err != nil {
		return nil, c.At("condition", err)
	}
	problem := doesNotHold.Err(words.Raw(c.Source("condition")))
	if c.Has("message") {
		problem.What, err = wording(c, "message")
		if err != nil {
			return nil, err
		}
	}
	if single, ok := condition.Single(); ok && !single.Missing && single.Number == 0 {
		return nil, eval.Unmet{Problem: problem}
	}
	cells, err := condition.Cells(t)
	if err != nil {
		return nil, c.At("condition", err)
	}
	failing := value.Which(len(cells.Numbers), func(row int) bool { return cells.Numbers[row] == 0 })
	if failing == nil {
		return t, nil
	}
	rows := working.FirstFew(failing, working.RowNumber)
	return nil, eval.Unmet{Problem: problem.Hint(failingRows.With(rows, words.Int(len(failing))))}
}

var (
	doesNotHold = words.Say("{0} is required, and does not hold", "syarat {0} tidak terpenuhi")
	failingRows = words.Say("See {1|row|rows} {0}.", "Periksa baris {0}.")
)
