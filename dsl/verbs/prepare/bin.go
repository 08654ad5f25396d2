package prepare

import (
	"fmt"
	"math"
	"slices"

	"hitung/algorithms/cuts"
	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/eval"
	"hitung/dsl/internal/lists"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

const maxBins = 1000

var binEntry = &eval.Function{
	Name: "bin", Family: eval.FamilyPreparing,
	Help: words.Say("Turns numbers into categories, at the cuts that you give or in ranges of equal width or equal frequency. A value on a cut belongs to the upper range, unless right = true. In a calculation it takes one column: derive(k = bin(x, at = [60, 80])).",
		"Mengubah angka menjadi kategori, menurut batas yang Anda berikan atau dalam rentang yang sama lebar maupun sama frekuensi. Nilai yang tepat pada batas masuk ke rentang atas, kecuali jika right = true. Di dalam perhitungan, bin menerima satu kolom: derive(k = bin(x, at = [60, 80]))."),
	Example: `dataset("stakeholders") | bin(kepribadian..etika, at = [0.5], labels = ["Tidak Puas", "Puas"])`,
	Params: []eval.Param{
		eval.TableParam, eval.ColsParam,
		{Name: "at", Type: eval.Numbers, Optional: true, Help: words.Say("the cuts between the ranges, rising", "batas di antara rentang, dari kecil ke besar")},
		{Name: "labels", Type: eval.Texts, Optional: true, Help: words.Say("a name for each range, from the lowest", "nama tiap rentang, mulai dari yang terendah")},
		{Name: "bins", Type: eval.Whole, Range: eval.Between(2, maxBins), Optional: true, Help: words.Say("in place of at, how many ranges to make from the data", "sebagai ganti at, jumlah rentang yang dibuat dari data")},
		{Name: "method", Type: eval.Choice, Choices: []string{"width", "frequency"}, Default: `"width"`, Help: words.Say("with bins: ranges of equal width, or with equally many rows", "bersama bins: rentang sama lebar, atau sama jumlah barisnya")},
		binRightParam,
	},
	OnCells: binCellsEntry,
	Call:    bin,
}

var binRightParam = eval.Param{Name: "right", Type: eval.Flag, Default: "false",
	Help: words.Say("give a value on a cut to the lower range", "memasukkan nilai yang tepat pada batas ke rentang bawah")}

func bin(c *eval.Call) (value.Value, error) {
	at, labels, bins := c.Numbers("at"), c.Texts("labels"), c.Int("bins")
	switch {
	case c.Has("at") && (c.Has("bins") || c.Given("method")), !c.Has("bins") && len(at) == 0:
		return nil, binHow.Err().Hint(c.Function.ForExample())
	case at != nil:
		bins = len(at) + 1
	}
	if err := checkRanges(c, at, bins); err != nil {
		return nil, err
	}
	r := ranges{labels: labels, right: c.Flag("right")}
	if at != nil {
		r.cuts = constants(at)
		fixed := named(r, data.Exact)
		return eachColumn(c, binned(&fixed), func(name string, _ *value.Table) (*value.Step, error) { return binning(name, fixed), nil })
	}
	return eachColumn(c, binned(nil), func(name string, t *value.Table) (*value.Step, error) {
		return learnedBinning(name, t, bins, r, c.Text("method"))
	})
}

// checkRanges refuses cuts and labels that do not make the given number of ranges.
func checkRanges(c *eval.Call, at []float64, bins int) error {
	labels := c.Texts("labels")
	switch {
	case bins > maxBins:
		return c.At("at", binTooMany.Err(words.Int(maxBins)))
	case labels == nil && len(at) == 2 && c.Source("at") == "[0,"+data.Exact(at[1])+"]":
		return c.At("at", words.CommaInNumber.Err(words.Raw(c.Source("at"))))
	}
	for i := 1; i < len(at); i++ {
		if data.Order(at[i-1], at[i]) >= 0 {
			return c.At("at", binOrder.Err())
		}
	}
	if c.Has("labels") && len(labels) != bins {
		problem := binLabelCount.Err(words.Int(bins-1), words.Int(bins), words.Int(len(labels))).Hint(binOneMore)
		if at != nil && len(labels) == bins-2 {
			problem.Hint(binLabelFix)
		}
		return problem
	}
	return nil
}

// named gives ranges that have no labels ones such as "< 5", "5 - < 7" and ">= 7".
func named(r ranges, write func(float64) string) ranges {
	if r.labels != nil {
		return r
	}
	at := r.at()
	first, between, last := "< %s", "%s - < %s", ">= %s"
	if r.right {
		first, between, last = "<= %s", "> %s - %s", "> %s"
	}
	r.labels = []string{fmt.Sprintf(first, write(at[0]))}
	for i := 1; i < len(at); i++ {
		r.labels = append(r.labels, fmt.Sprintf(between, write(at[i-1]), write(at[i])))
	}
	r.labels = append(r.labels, fmt.Sprintf(last, write(at[len(at)-1])))
	return r
}

func learnedBinning(name string, t *value.Table, bins int, asked ranges, method string) (*value.Step, error) {
	s, err := working.NumbersOf(t, name)
	if err != nil {
		return nil, err
	}
	if s.Column.Blank() {
		return nil, nothingToLearn.Err(words.Raw(name))
	}
	r := asked
	if method == "width" {
		least, most := statistic(compute.Min, words.Minimum, s), statistic(compute.Max, words.Maximum, s)
		r = r.ofEqualWidth(least, most, cuts.EqualWidth(least.Result.Number, most.Result.Number, bins))
	} else {
		r.cuts = constants(cuts.EqualFrequency(s.Column.Numbers, bins))
		r.found = []report.Block{report.Say(binByFrequency, words.Int(len(r.cuts)+1))}
	}
	// Labels show as many decimals as it takes to tell the cuts apart.
	at, digits := r.at(), data.DefaultDigits
	if span := at[len(at)-1] - at[0]; span > 0 {
		digits = max(digits, 2-int(math.Log10(span/float64(bins))))
	}
	r = named(r, func(x float64) string { return data.Format(x, digits) })
	step := binning(name, r)
	step.Relearn = func(t *value.Table) (*value.Step, error) { return learnedBinning(name, t, bins, asked, method) }
	step.Rule = r.rule
	return step, nil
}

func binning(name string, r ranges) *value.Step {
	at := r.at()
	return &value.Step{
		Verb: "bin", Makes: name, Reads: []string{name}, Says: r.legend(),
		Done:    func(t *value.Table) bool { return holdsOnly(t.Column(name), r.labels) },
		Because: func(d data.Datum) words.Text { return r.because(at, d.Number) },
		Apply: func(t *value.Table) (*data.Column, func(int) report.Formula, error) {
			s, err := working.NumbersOf(t, name)
			if err != nil {
				return nil, nil, err
			}
			categories := data.Labels(name, r.labels)
			codes := slices.Repeat([]int32{data.NoLabel}, t.Rows)
			for row, x := range s.Column.Numbers {
				if !math.IsNaN(x) {
					codes[row] = categories.Codes[r.bin(at, x)]
				}
			}
			categories.Codes = codes
			if len(r.cuts) > longestChain {
				return categories, func(row int) report.Formula { return report.FixedCell(categories.At(row)) }, nil
			}
			return categories, func(row int) report.Formula { return r.formula(s.At(row)) }, nil
		},
	}
}

// holdsOnly reports whether c is of labels and none of them is a number that is
// not among the given ones: so it holds categories, if perhaps misspelt ones.
func holdsOnly(c *data.Column, categories []string) bool {
	known := data.Labels("", categories)
	return c.Kind == data.Label && !slices.ContainsFunc(c.Labels, func(label string) bool {
		return value.Numeric(label) && known.Find(label) == data.NoLabel
	})
}

// ranges are the cuts of bin, and a label for each range between them.
type ranges struct {
	cuts   []report.Formula
	labels []string
	right  bool           // a value on a cut belongs to the range below it
	found  []report.Block // how the cuts were found in the data
}

// bin returns the range of x, given the cuts as numbers.
func (r ranges) bin(at []float64, x float64) int {
	bin := cuts.Bin(at, x)
	for r.right && bin > 0 && data.Same(x, at[bin-1]) {
		bin--
	}
	return bin
}

// at returns the cuts as numbers.
func (r ranges) at() []float64 {
	return lists.Map(r.cuts, func(cut report.Formula) float64 { return cut.Value().Number })
}

// ofEqualWidth returns r with cuts that divide the span from least to most evenly.
func (r ranges) ofEqualWidth(least, most *report.Quantity, at []float64) ranges {
	width := report.Define(report.Symbol{Base: binWidth}, report.Div(report.Sub(most, least), report.Int(len(at)+1)))
	lines := report.Work(report.Worked, least, most, width)
	for i, x := range at {
		cut := report.Derive(report.Symbol{Base: binCut, Sub: words.Int(i + 1)}, report.Add(least, report.Mul(report.Int(i+1), width)), x)
		r.cuts, lines = append(r.cuts, cut), append(lines, report.Equation{Of: cut, Show: report.Worked})
	}
	r.found = []report.Block{lines}
	return r
}

func constants(at []float64) []report.Formula {
	return lists.Map(at, func(x float64) report.Formula { return report.Num(x) })
}

// cut writes a cut: in full if it was typed.
func (r ranges) cut(i int) words.Text {
	if c, typed := r.cuts[i].(report.Const); typed {
		return words.Exact(c.Datum.Number)
	}
	return words.Cell(r.cuts[i].Value())
}

// condition writes what a value in the given range meets, as in "3 ≤ x < 5".
func (r ranges) condition(bin int, x words.Text) words.Text {
	under, over, from := " < ", " ≥ ", " ≤ "
	if r.right {
		under, over, from = " ≤ ", " > ", " < "
	}
	switch bin {
	case 0:
		return words.Join(under, x, r.cut(0))
	case len(r.cuts):
		return words.Join(over, x, r.cut(bin-1))
	}
	return words.Join(under, words.Join(from, r.cut(bin-1), x), r.cut(bin))
}

// legend lists each label with its range.
func (r ranges) legend() words.Text {
	const most = 12
	return words.Join("; ", words.First(most, len(r.labels), func(bin int) words.Text {
		return words.Join(": ", words.Raw(r.labels[bin]), r.condition(bin, words.Raw("x")))
	})...)
}

// because writes why x falls in its range, as in "3 ≤ 4.2 < 5", given the cuts as numbers.
func (r ranges) because(at []float64, x float64) words.Text {
	bin, shown := r.bin(at, x), words.Text(words.Num(x))
	if on := slices.IndexFunc(at, func(cut float64) bool { return data.Same(x, cut) }); on >= 0 {
		shown = r.cut(on)
	}
	return words.Apart(r.condition(bin, shown), x, at[max(bin-1, 0):min(bin+1, len(at))]...)
}

// longestChain is how many IFs a spreadsheet can nest.
const longestChain = 64

// formula is the chain of IFs that gives x its label.
func (r ranges) formula(x report.Formula) report.Formula {
	var f report.Formula = report.Text(r.labels[len(r.cuts)])
	for i, cut := range slices.Backward(r.cuts) {
		f = report.If(report.Do(r.below(), x, cut), report.Text(r.labels[i]), f)
	}
	return f
}

// rule states how one column's ranges were found, and counts the rows in each.
func (r ranges) rule(m value.Made) []report.Block {
	return append(slices.Clip(r.found), r.table([]value.Made{m}))
}

func (r ranges) table(made []value.Made) *report.Table {
	t := &report.Table{Caption: binCaption.With(madeTitles(made)), Header: []words.Text{binRange, binCategory}}
	t.Spans = []report.Span{{Text: binRows, From: 2, Width: len(made)}}
	at, counts := r.at(), make([][]float64, len(made))
	for j, m := range made {
		t.Header, counts[j] = append(t.Header, m.After.Title()), make([]float64, len(r.labels))
		for row, x := range m.Before.Column.Numbers {
			if !m.Before.Column.IsMissing(row) {
				counts[j][r.bin(at, x)]++
			}
		}
	}
	for bin, label := range r.labels {
		cells := []report.Cell{report.Words(r.condition(bin, words.Raw("x"))), report.Label(label)}
		for j, m := range made {
			var where []report.Condition
			if bin > 0 {
				where = append(where, report.Condition{Series: m.Before, Is: r.above(), To: r.cuts[bin-1]})
			}
			if bin < len(at) {
				where = append(where, report.Condition{Series: m.Before, Is: r.below(), To: r.cuts[bin]})
			}
			cells = append(cells, report.Worth(report.CountOf(counts[j][bin], where...)))
		}
		t.Add(cells...)
	}
	return t
}

// binned explains bin: the table of ranges, then each row. shared is nil if each
// column has ranges of its own.
func binned(shared *ranges) value.Explanation {
	return func(out *value.Table, made []value.Made, detail value.Detail) []report.Block {
		blocks := append([]report.Block{working.Title(binningTitle, madeTitles(made))}, working.Rules(made)...)
		if shared != nil {
			for some := range slices.Chunk(made, 2*working.ConvertedAcross) {
				blocks = append(blocks, shared.table(some))
			}
		}
		return append(blocks, working.Conversions(out, made, detail)...)
	}
}

var (
	binHow        = words.Say("bin needs either the cuts, with at =, or a count of ranges, with bins =", "bin memerlukan batas, dengan at =, atau jumlah rentang, dengan bins =, salah satu saja")
	binTooMany    = words.Say("this is past the limit of {0} ranges", "ini melebihi batas {0} rentang")
	binOrder      = words.Say("the cuts must rise from left to right", "batas-batas harus berurutan dari kecil ke besar")
	binLabelCount = words.Say("{0} {0|cut makes|cuts make} {1} ranges, but there {2|is|are} {2} {2|label|labels}", "{0} batas menghasilkan {1} rentang, tetapi labelnya ada {2}")
	binLabelFix   = words.Say("List only the cuts between ranges, not the lowest and highest values.", "Tulis hanya batas di antara rentang, tanpa nilai terendah dan tertinggi.")
	binOneMore    = words.Say("There is one label more than there are cuts.", "Jumlah label harus satu lebih banyak daripada jumlah batas.")

	binningTitle   = words.Say("Turning {0} into categories", "Pengelompokan {0} ke dalam kategori")
	binCaption     = words.Say("Ranges of {0}", "Rentang kategori {0}")
	binRange       = words.Say("Range", "Rentang")
	binCategory    = words.Say("Category", "Kategori")
	binRows        = words.Say("Count of rows", "Jumlah baris")
	binWidth       = words.Say("width", "lebar")
	binCut         = words.Say("cut", "batas")
	binByFrequency = words.Say("The values are sorted and divided into {0} groups as equal in size as repeated values allow. Each cut lies midway between the last value of one group and the first of the next.",
		"Nilai diurutkan lalu dibagi menjadi {0} kelompok yang jumlahnya sedapat mungkin sama. Tiap batas terletak di tengah antara nilai terakhir suatu kelompok dan nilai pertama kelompok berikutnya.")
)
