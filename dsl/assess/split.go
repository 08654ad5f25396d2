package assess

import (
	"context"
	"slices"

	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/eval"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// A Split is a table divided into training and test rows.
type Split struct {
	Whole, Train, Test  *value.Table
	TrainRows, TestRows []int // their positions in Whole
	Share               float64
	Seed                int
	By                  []string // the columns that it is stratified by
	Refit               bool
	drawing             drawing
}

func split(c *eval.Call) (value.Value, error) {
	whole, err := c.Table("table").Unbalanced(c.Ctx)
	if err != nil {
		return nil, err
	}
	s := &Split{Whole: whole, Share: c.Number("share"), Seed: c.Int("seed"), By: c.Texts("by"), Refit: c.Flag("refit")}
	if err := s.draw(c); err != nil {
		return nil, err
	}
	s.Train, s.Test, err = s.Whole.Divide(c.Ctx, s.TrainRows, s.TestRows, s.Refit)
	return s, err
}

// Type implements value.Value.
func (*Split) Type() words.Text { return aSplit }

// Fields gives .train and .test.
func (s *Split) Fields() []value.Field {
	return []value.Field{value.FieldOf("train", s.Train), value.FieldOf("test", s.Test)}
}

// Show says how the rows were divided, and counts each part.
func (s *Split) Show() []report.Block {
	summary := report.Paragraph{Text: s.summary()}
	if s.By != nil {
		summary.Text = words.Join(" ", summary.Text, splitStratified.With(words.Names(s.By)))
	}
	cautions := working.Paragraphs(report.Caution, s.Train.Hindsights())
	return slices.Concat([]report.Block{summary, s.counts()}, cautions, replayRemark(s.Whole, s.Refit))
}

var copiesTogether = words.Say("There are {0} rows of {1} {1|case|cases}. The cases are what is divided, so that the copies of each stay together.",
	"Terdapat {0} baris dari {1} kasus. Yang dibagi adalah kasusnya, sehingga salinan tiap kasus tidak terpisah.")

// copiesNote says that t is divided by its cases, or is nil if each row is one.
func copiesNote(t *value.Table) words.Text {
	if cases := t.CaseCount(); cases < t.Rows {
		return copiesTogether.With(words.Int(t.Rows), words.Int(cases))
	}
	return nil
}

// replayRemark says what became of the copies of a case, and of the numbers that a table's preparation learned.
func replayRemark(t *value.Table, refit bool) (blocks []report.Block) {
	if note := copiesNote(t); note != nil {
		blocks = append(blocks, report.Paragraph{Text: note})
	}
	blocks = append(blocks, balanceRemark(t)...)
	switch {
	case !t.Learned():
		return blocks
	case refit:
		return append(blocks, report.Say(splitRelearned))
	}
	return append(blocks, report.Say(splitPrepared).As(report.Caution))
}

// balanceRemark says, of a table that was balanced, which rows are.
func balanceRemark(t *value.Table) []report.Block {
	if !t.AwaitsBalance() {
		return nil
	}
	return []report.Block{report.Say(onlyTrainingBalanced)}
}

// counts gives each part's size and, with one stratifying column, its count of each value.
func (s *Split) counts() *report.Table {
	t := &report.Table{Caption: splitTitle, Header: []words.Text{splitPart, words.Count, splitShare}}
	strata := &data.Column{}
	if len(s.By) == 1 {
		if c := s.Whole.Column(s.By[0]).AsLabels(); len(c.Labels) <= shownClasses && len(c.Labels) > 0 {
			strata = c
			from := len(t.Header)
			for _, code := range strataCodes(c) {
				t.Header = append(t.Header, words.Cell(stratum(c, code)))
			}
			t.Spans = []report.Span{{Text: words.Raw(c.Title()), From: from, Width: len(t.Header) - from}}
		}
	}
	add := func(name words.Text, rows int, counts []report.Formula) {
		share := report.Define(report.Symbol{}, report.Div(report.Int(rows), report.Int(s.Whole.Rows)))
		share.Percent = true
		numbers := append([]report.Formula{report.Int(rows), share}, counts...)
		t.Add(append([]report.Cell{report.Words(name)}, value.Each(numbers, report.Worth)...)...)
	}
	train, test := s.tally(strata, s.Train, s.TrainRows), s.tally(strata, s.Test, s.TestRows)
	var both []report.Formula
	for i := range train {
		both = append(both, report.Add(train[i], test[i]))
	}
	add(words.TrainingData, len(s.TrainRows), train)
	add(words.TestData, len(s.TestRows), test)
	add(words.Total, len(s.TrainRows)+len(s.TestRows), both)
	return t
}

// strataCodes lists a column's labels, and last the missing value if it has one.
func strataCodes(c *data.Column) []int32 {
	codes := value.Each(data.Sequence(len(c.Labels)), func(code int) int32 { return int32(code) })
	if slices.Contains(c.Codes, data.NoLabel) {
		codes = append(codes, data.NoLabel)
	}
	return codes
}

func stratum(c *data.Column, code int32) data.Datum {
	if code == data.NoLabel {
		return data.Nil()
	}
	return data.Text(c.Labels[code])
}

// tally counts each stratum among the rows of a part. The counts are plain numbers if preparing the part afresh changed its column.
func (s *Split) tally(strata *data.Column, part *value.Table, rows []int) []report.Formula {
	if strata.Labels == nil {
		return nil
	}
	whole, own := s.Whole.Column(s.By[0]), part.Of(s.By[0])
	counts, live := map[int32]float64{}, own != nil && !part.IsBalanced()
	for i, row := range rows {
		counts[strata.Codes[row]]++
		live = live && (own.Column.At(i) == whole.At(row) || own.Column.IsMissing(i) && whole.IsMissing(row))
	}
	var formulas []report.Formula
	for _, code := range strataCodes(strata) {
		n := counts[code]
		is, cell := report.Fixed(n), stratum(strata, code)
		if row := slices.Index(strata.Codes, code); row >= 0 {
			cell = whole.At(row)
		}
		if live {
			is = report.CountOf(n, own.Is(cell))
		}
		formulas = append(formulas, report.Define(report.Symbol{}, is))
	}
	return formulas
}

// splitListedRows is how many row numbers of each part are listed unasked.
const splitListedRows = 200

// Steps works out the size of each part and lists its rows.
func (s *Split) Steps(_ context.Context, detail value.Detail) ([]report.Block, error) {
	n := report.Int(s.Whole.CaseCount())
	train := report.Derive(report.Symbol{Base: words.Raw("n"), Sub: splitTrain},
		report.Do(compute.Round, report.Mul(n, report.Num(s.Share)), report.Int(0)), float64(s.Whole.CaseCount()-s.Test.CaseCount()))
	test := report.Derive(report.Symbol{Base: words.Raw("n"), Sub: splitTest}, report.Sub(n, train), float64(s.Test.CaseCount()))
	blocks := s.Show()
	if s.drawing != listed {
		blocks = slices.Insert(blocks, 1, report.Block(report.Work(report.Full, train, test)))
	}
	list := func(name words.Text, t *value.Table, rows []int) {
		numbers := words.First(max(detail.First, splitListedRows), len(rows), func(i int) words.Text { return words.Int(rows[i] + 1) })
		blocks = append(blocks, working.Section(t.Caption), report.Say(splitRowNumbers, name, words.Series(numbers...)), t.Cases(t.Caption))
	}
	list(splitTrainRows, s.Train, s.TrainRows)
	list(splitTestRows, s.Test, s.TestRows)
	return slices.Insert(blocks, 0, report.Block(working.Title(splitTitle))), nil
}

var (
	aSplit       = words.Say("a split", "hasil split")
	splitTitle   = words.Say("Training and test data", "Pembagian data latih dan data uji")
	splitSummary = words.Say("The {0} rows are shuffled with seed {1}, and divided into {2} for training and {3} for testing.",
		"Sebanyak {0} baris diacak dengan seed {1}, lalu dibagi menjadi {2} data latih dan {3} data uji.")
	splitStratified      = words.Say("Each value of {0} gives the same share, as near as whole rows allow.", "Tiap nilai {0} dibagi dengan proporsi yang sama (stratified).")
	splitRelearned       = words.Say("What the preparation learned from the data is learned again from the training rows alone.", "Nilai yang dipelajari pada tahap persiapan dihitung ulang hanya dari data latih.")
	onlyTrainingBalanced = words.Say("The rows are divided as they were before balancing, and only the training rows are then balanced.",
		"Data dibagi sebelum diseimbangkan, lalu hanya data latih yang diseimbangkan.")
	splitPart       = words.Say("Part", "Bagian")
	splitShare      = words.Say("Share", "Persentase")
	splitRowNumbers = words.Say("Rows of the whole table in {0}: {1}.", "Nomor baris tabel asal pada {0}: {1}.")
	splitTrain      = words.Say("training", "latih")
	splitTest       = words.Say("test", "uji")
	splitTrainRows  = words.Say("the training data", "data latih")
	splitTestRows   = words.Say("the test data", "data uji")
	splitEmpty      = words.Say("a share of {0} of {1} {1|row|rows} leaves no rows for {2}", "proporsi {0} dari {1} baris tidak menyisakan baris untuk {2}")
	splitShareIs    = words.Say("the share of training rows lies between 0 and 1", "proporsi data latih harus di antara 0 dan 1")
	splitPrepared   = words.Say("With refit = false, the preparation has learned from the test rows too, so the score may be too good.",
		"Dengan refit = false, tahap persiapan ikut memakai data uji, sehingga hasil evaluasi dapat terlalu tinggi.")
)
