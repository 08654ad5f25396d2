package tables

import (
	"slices"

	"hitung/dsl/eval"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

var defineEntry = &eval.Function{
	Name: "define", Family: eval.FamilyDescribing,
	Help: words.Say("Says what each variable of a dataset is, and keeps only those. It is derive without the other columns, "+
		"and is mostly written with identifier, number, category, date, text and score.",
		"Mendefinisikan tiap variabel pada data, dan hanya menyimpan variabel itu. Sama seperti derive tanpa kolom lainnya, "+
			"dan biasanya ditulis dengan identifier, number, category, date, text, dan score."),
	Example: `dataset("tennis") | define(suhu = category(temperature, ["cool", "mild", "hot"], title = "Suhu udara"), play)`,
	Params: []eval.Param{eval.TableParam, {Name: "name", Type: eval.Code, Role: eval.NewColumn, Rest: eval.Named | eval.Unnamed,
		Help: words.Say("a declaration or a calculation; without a name, columns to keep as they are",
			"deklarasi atau perhitungan; jika tanpa nama, kolom yang disimpan apa adanya")}},
	Call: define,
}

func define(c *eval.Call) (value.Value, error) {
	named := *c
	named.Rest = slices.DeleteFunc(slices.Clone(c.Rest), func(arg eval.Argument) bool { return arg.Name == "" })
	derived, err := derive(&named)
	if err != nil {
		return nil, err
	}
	t := derived.(*value.Table)
	var kept value.List
	for _, arg := range c.Rest {
		if arg.Name != "" {
			kept = append(kept, value.Text(arg.Name))
			continue
		}
		columns, err := c.Eval(arg.Node, t)
		if err != nil {
			return nil, err
		}
		if _, err := eval.ColumnNames(columns, t); err != nil {
			return nil, eval.Place(arg.Node, needsAName.Err().Hint(words.ForExample.With(words.Raw("x = "+arg.Node.Text()))))
		}
		kept = append(kept, columns)
	}
	names, err := eval.ColumnNames(kept, t)
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		return nil, nothingLeft.Err()
	}
	return t.Select(names), nil
}

var needsAName = words.Say("this variable needs a name", "variabel ini perlu diberi nama")
