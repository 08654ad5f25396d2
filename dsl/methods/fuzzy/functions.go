// Package fuzzy is membership functions, fuzzify and the fuzzy decision tree, with their working.
package fuzzy

import (
	"cmp"
	"math"
	"slices"

	"hitung/algorithms/fuzzy"
	"hitung/data"
	"hitung/data/files"
	"hitung/dsl/eval"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/verbs/inout"
	"hitung/dsl/words"
)

var termsParam = eval.Param{Name: "terms", Type: eval.Any, Role: eval.NumbersMap, Help: words.Say(
	"each attribute's terms, as in {GLUN: {low: zmf(65, 75), ...}}, or the name of a file with the columns attribute, term, shape, a, b, c, d",
	"himpunan fuzzy tiap atribut, seperti {GLUN: {rendah: zmf(65, 75), ...}}, atau nama berkas dengan kolom attribute, term, shape, a, b, c, d")}

var (
	footParam  = eval.Param{Help: words.Say("where it starts to rise from 0", "titik mulai naik dari 0")}
	topParam   = eval.Param{Help: words.Say("where it reaches 1", "titik saat mencapai 1")}
	brinkParam = eval.Param{Help: words.Say("where it starts to fall from 1", "titik mulai turun dari 1")}
	floorParam = eval.Param{Help: words.Say("where it reaches 0", "titik saat mencapai 0")}
)

// Functions are the package's entries in the function table.
var Functions = append(eval.Quick([]*eval.Function{
	shapeFunction(fuzzy.Z, `zmf(65, 75)`, words.Say(
		"A Z-shaped membership function: 1 up to a, falling smoothly to 0 at b.",
		"Fungsi keanggotaan kurva Z: bernilai 1 sampai a, lalu turun mulus hingga 0 di b."), brinkParam, floorParam),
	shapeFunction(fuzzy.S, `smf(135, 145)`, words.Say(
		"An S-shaped membership function: 0 up to a, rising smoothly to 1 at b.",
		"Fungsi keanggotaan kurva S: bernilai 0 sampai a, lalu naik mulus hingga 1 di b."), footParam, topParam),
	shapeFunction(fuzzy.Pi, `pimf(65, 75, 105, 115)`, words.Say(
		"A pi-shaped membership function: smf(a, b) times zmf(c, d).",
		"Fungsi keanggotaan kurva pi: smf(a, b) dikalikan zmf(c, d)."), footParam, topParam, brinkParam, floorParam),
	shapeFunction(fuzzy.Gaussian, `gaussmf(25.23, 90)`, words.Say(
		"A Gaussian membership function. The width comes first, as in MATLAB.",
		"Fungsi keanggotaan Gauss. Lebar kurva ditulis lebih dahulu, seperti di MATLAB."),
		eval.Param{Name: "sigma", Help: words.Say("the standard deviation", "standar deviasi")},
		eval.Param{Name: "centre", Help: words.Say("where it is 1", "titik pusat, yang bernilai 1")}),
	shapeFunction(fuzzy.Triangle, `trimf(60, 90, 120)`, words.Say(
		"A triangular membership function: 1 at b, and 0 outside a to c.",
		"Fungsi keanggotaan segitiga: bernilai 1 di b, dan 0 di luar a sampai c."), footParam, topParam, floorParam),
	shapeFunction(fuzzy.Trapezoid, `trapmf(65, 75, 105, 115)`, words.Say(
		"A trapezoidal membership function: 1 from b to c. With a = b or c = d it is an open shoulder, and stays 1 beyond that side.",
		"Fungsi keanggotaan trapesium: bernilai 1 dari b sampai c. Jika a = b atau c = d, sisi itu menjadi bahu terbuka dan tetap bernilai 1."),
		footParam, topParam, brinkParam, floorParam),
	{
		Name: "partition", Family: eval.FamilyFuzzy,
		Help: words.Say("Turns cut points into terms whose degrees always sum to 1. Neighbouring terms cross at each cut.",
			"Mengubah titik-titik batas menjadi himpunan fuzzy yang derajat keanggotaannya selalu berjumlah 1. Himpunan yang bersebelahan berpotongan tepat di tiap batas."),
		Example: `partition(at = [70, 110, 140], labels = ["low", "normal", "high", "very high"], width = 10)`,
		Params: []eval.Param{
			{Name: "at", Type: eval.Numbers, Help: words.Say("the cuts, in rising order", "titik-titik batas, dari kecil ke besar")},
			{Name: "labels", Type: eval.Texts, Optional: true, Help: words.Say("the terms' names, one more than there are cuts", "nama himpunan, satu lebih banyak daripada titik batas")},
			{Name: "width", Type: eval.Numbers, Optional: true, Help: words.Say(
				"the whole overlap around a cut, or one for each cut; 0 gives crisp intervals, a cut belonging to the upper one; without it, half the least distance between cuts",
				"lebar seluruh daerah tumpang tindih di sekitar batas, atau satu untuk tiap batas; 0 menghasilkan interval tegas, dan nilai batas masuk ke interval atas; jika tidak disebut, setengah jarak terkecil antarbatas")},
			{Name: "shape", Type: eval.Choice, Choices: []string{"trapezoid", "pi"}, Default: `"trapezoid"`, Help: words.Say("straight sides, or Z, pi and S curves", "sisi lurus (trapesium), atau kurva Z, pi, dan S")},
		},
		Call: partition,
	},
	{
		Name: "fuzzify", Family: eval.FamilyFuzzy,
		Help: words.Say("Adds, for each attribute that has terms, a column of degrees for each term and a column with their sum. Use steps on the result for the working.",
			"Menambahkan kolom derajat keanggotaan untuk tiap himpunan fuzzy suatu atribut, beserta kolom jumlahnya. Gunakan steps pada hasilnya untuk melihat perhitungannya."),
		Example: `table(["GLUN"], [72], [130]) | fuzzify(terms = {GLUN: partition(at = [70, 110], labels = ["low", "normal", "high"], width = 10)})`,
		Params:  []eval.Param{eval.TableParam, termsParam},
		Call:    fuzzify,
		Draws: func(t *value.Table) value.Plotter {
			if set, err := readTerms(t.Table); err == nil {
				return set
			}
			return nil
		},
	},
}), treeFunction())

// shapeFunction makes the entry of a membership function. Parameters without a name are a, b, c and d.
func shapeFunction(kind fuzzy.Kind, example string, help words.Phrase, params ...eval.Param) *eval.Function {
	for i := range params {
		params[i].Type, params[i].Name = eval.Number, cmp.Or(params[i].Name, parameterNames[i])
	}
	return &eval.Function{
		Name: families[kind].name, Family: eval.FamilyFuzzy, Help: help, Example: example, Params: params,
		Fields: []string{"shape", "parameters"},
		Call: func(c *eval.Call) (value.Value, error) {
			numbers := value.Each(params, func(p eval.Param) float64 { return c.Number(p.Name) })
			shape, err := newShape(kind, numbers)
			if err != nil {
				return nil, err
			}
			return membershipOf(shape), nil
		},
	}
}

func partition(c *eval.Call) (value.Value, error) {
	cuts, names, widths := c.Numbers("at"), c.Texts("labels"), c.Numbers("width")
	if len(cuts) == 0 || len(cuts) >= maxTerms {
		return nil, c.At("at", cutCount.Err(words.Int(maxTerms-1)))
	}
	room := math.Inf(1)
	for i, cut := range cuts[1:] {
		room = min(room, cut-cuts[i])
		if data.Compare(cut, cuts[i]) <= 0 {
			return nil, c.At("at", cutOrder.Err(words.Raw(data.Exact(cut)), words.Raw(data.Exact(cuts[i]))))
		}
	}
	if !c.Has("labels") {
		names = []string{"<" + data.Exact(cuts[0])}
		for i, cut := range cuts[1:] {
			names = append(names, data.Exact(cuts[i])+"-"+data.Exact(cut))
		}
		names = append(names, ">="+data.Exact(cuts[len(cuts)-1]))
	}
	switch {
	case len(names) != len(cuts)+1:
		return nil, c.At("labels", labelCount.Err(words.Int(len(cuts)), words.Int(len(cuts)+1), words.Int(len(names))))
	case !c.Has("width") && len(cuts) == 1:
		return nil, needsWidth.Err().Hint(words.ForExample.With(words.Raw("width = " + data.Exact(roughly(max(math.Abs(cuts[0]), 1)/5)))))
	case !c.Has("width"):
		widths = []float64{room / 2}
	}
	if len(widths) == 1 {
		widths = slices.Repeat(widths, len(cuts))
	}
	if len(widths) != len(cuts) || slices.Min(widths) < 0 || slices.Min(widths) == 0 && slices.Max(widths) > 0 {
		return nil, c.At("width", widthCount.Err(words.Int(len(cuts))))
	}
	terms, ok := fuzzy.Partition(cuts, widths, names, c.Text("shape") == "pi")
	switch {
	case !ok && data.Compare(slices.Max(widths), room) > 0:
		return nil, c.At("width", tooWide.Err().Hint(tooWideFix.With(words.Raw(data.Exact(data.Round(room, 10))))))
	case !ok:
		return nil, c.At("width", outOfScale.Err())
	}
	return termListOf(terms), c.At("labels", checkTermNames(terms))
}

// roughly keeps the first digit of a positive number.
func roughly(x float64) float64 { return roundLike(x, x) }

// roundLike rounds x to the place of the first digit of a positive size.
func roundLike(x, size float64) float64 { return data.Round(x, -int(math.Floor(math.Log10(size)))) }

// termsArgument returns the call's terms, read from a file if they name one.
func termsArgument(c *eval.Call) (*termSet, error) {
	v := c.Options["terms"]
	if c.Text("terms") != "" {
		loaded, err := inout.Load(c, "terms", files.Options{})
		if err != nil {
			return nil, err
		}
		v = loaded
	}
	set, err := asTermSet(v)
	return set, c.At("terms", err)
}

func fuzzify(c *eval.Call) (value.Value, error) {
	set, err := termsArgument(c)
	if err != nil {
		return nil, err
	}
	t := c.Table("table")
	var variables []*variable
	var steps []*value.Step
	for _, column := range t.Columns {
		if v := set.of(column.Name); v != nil {
			variables, steps = append(variables, v), append(steps, fuzzifying(v)...)
		}
	}
	switch strangers := set.strangers(t); {
	case len(strangers) == 0 && variables == nil:
		return nil, c.At("terms", wantTerms.Err(c.Options["terms"].Type()).Hint(words.ForExample.With(words.Raw(exampleTerms))))
	case variables == nil:
		return nil, c.At("terms", eval.NoColumn(strangers[0], t))
	case strangers != nil:
		c.Note(unusedTerms.With(words.Names(strangers)))
	}
	return t.Prepare(c.Ctx, fuzzification(variables), len(steps), func(i int, sofar *value.Table) (*value.Step, error) {
		if name := steps[i].Makes; sofar.Index(name) >= 0 {
			return nil, columnTaken.Err(words.Raw(name)).Hint(columnTakenFix)
		}
		return steps[i], nil
	})
}

// fuzzifying returns a step for each term of a variable, and then one for their sum.
func fuzzifying(v *variable) (steps []*value.Step) {
	var made []string
	for i, term := range v.terms {
		made = append(made, v.degreeName(i))
		steps = append(steps, &value.Step{
			Verb: "fuzzify", Makes: made[i], Reads: []string{v.name}, Key: shapeCall(term.Shape).In(words.Style{}),
			Apply: func(t *value.Table) (*data.Column, func(int) report.Formula, error) {
				x := t.Of(v.name)
				if x.Column.Kind != data.Number && !x.Column.Blank() {
					return nil, nil, value.NotNumbers(x.Column)
				}
				column, define := v.degrees(i, x)
				return column, define, nil
			},
		})
	}
	return append(steps, &value.Step{
		Verb: "fuzzify", Makes: v.name + "_sum", Reads: made,
		Apply: func(t *value.Table) (*data.Column, func(int) report.Formula, error) {
			degrees, sums := make([]*report.Series, len(made)), make([]float64, t.Rows)
			for i, name := range made {
				degrees[i] = t.Of(name)
				for row, degree := range degrees[i].Column.Numbers {
					sums[row] += degree
				}
			}
			return data.Numbers("", sums), func(row int) report.Formula { return report.Add(report.Across(degrees, row)...) }, nil
		},
	})
}

var (
	unusedTerms    = words.Say("The table has no column for the terms of {0}.", "Tabel tidak memiliki kolom untuk himpunan fuzzy {0}.")
	columnTaken    = words.Say("fuzzify would make a second column called {0}", "fuzzify akan membuat kolom kedua yang bernama {0}")
	columnTakenFix = words.Say("Rename the term, or rename or drop that column first.", "Ganti nama himpunannya, atau ganti nama maupun buang kolom itu terlebih dahulu.")
	cutCount       = words.Say("partition needs 1 to {0} cuts", "partition memerlukan 1 sampai {0} titik batas")
	cutOrder       = words.Say("the cuts must rise, but {0} comes after {1}", "titik batas harus urut naik, tetapi {0} ditulis setelah {1}")
	labelCount     = words.Say("{0} {0|cut makes|cuts make} {1} terms, but there {2|is|are} {2} {2|label|labels}", "{0} titik batas membentuk {1} himpunan, tetapi labelnya ada {2}")
	needsWidth     = words.Say("with one cut, partition needs width: how far the two terms overlap", "dengan satu titik batas, partition memerlukan width: lebar tumpang tindih kedua himpunan")
	widthCount     = words.Say("width must be one number of at least 0, or {0} {0|number|numbers} above 0, one for each cut", "width harus berupa satu angka yang tidak negatif, atau {0} angka positif, satu untuk tiap batas")
	tooWide        = words.Say("with this width the overlaps around two cuts run into each other, so the degrees would not sum to 1", "dengan width ini daerah tumpang tindih dua batas saling bertabrakan, sehingga derajatnya tidak akan berjumlah 1")
	tooWideFix     = words.Say("The widest that fits every cut is width = {0}.", "Lebar terbesar yang cocok untuk semua batas adalah width = {0}.")
	outOfScale     = words.Say("this width is out of scale with the cuts", "width ini tidak sebanding dengan besarnya titik batas")
)
