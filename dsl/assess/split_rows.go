package assess

import (
	"slices"

	"hitung/algorithms/evaluation"
	"hitung/data"
	"hitung/dsl/eval"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// A drawing is how a split chooses its rows.
type drawing uint8

const (
	shuffled drawing = iota
	inOrder          // the first rows train, and the last test
	listed           // the script names the test rows
)

var (
	shuffleParam = eval.Param{Name: "shuffle", Type: eval.Flag, Default: "true",
		Help: words.Say("with false, the first rows train and the last rows test", "jika false, baris-baris pertama menjadi data latih dan sisanya data uji")}
	testRowsParam = eval.Param{Name: "test", Type: eval.Numbers, Optional: true,
		Help: words.Say("in place of share, the numbers of the test rows, counted from 1", "sebagai ganti share, nomor baris data uji, mulai dari 1")}
)

// draw chooses the rows of the two parts, as a call of split asks.
func (s *Split) draw(c *eval.Call) error {
	if c.Has("test") {
		for _, name := range []string{"share", "by", "seed", "shuffle"} {
			if c.Given(name) && (name != "shuffle" || c.Flag(name)) {
				return c.At(name, splitListedAlone.Err(words.Raw(name)))
			}
		}
		return c.At("test", s.takeListed(c.Numbers("test")))
	}
	if !c.Flag("shuffle") {
		s.drawing = inOrder
	}
	if s.drawing == inOrder && c.Given("seed") {
		return c.At("seed", splitNoSeed.Err())
	}
	return c.At("share", s.takeShare(value.Each(s.By, s.Whole.Column)))
}

// takeShare gives the training part its share of each group of cases.
func (s *Split) takeShare(keys []*data.Column) error {
	if s.Share <= 0 || s.Share >= 1 {
		problem := splitShareIs.Err()
		if s.Share > 1 && s.Share < 100 {
			problem = problem.Hint(words.WriteInstead.With(words.Raw("split(" + data.Exact(s.Share/100) + ")")))
		}
		return problem
	}
	group, groups := data.Groups(s.Whole.Rows, keys...)
	copies := s.Whole.Copies()
	s.TrainRows, s.TestRows = evaluation.SplitCases(group, groups, copies, s.Share, int64(s.Seed))
	if s.drawing == inOrder {
		s.TrainRows, s.TestRows = evaluation.InOrder(group, groups, copies, s.TrainRows)
	}
	if len(s.TrainRows) > 0 && len(s.TestRows) > 0 {
		return nil
	}
	empty := splitTrainRows
	if len(s.TrainRows) > 0 {
		empty = splitTestRows
	}
	return splitEmpty.Err(words.Exact(s.Share), words.Int(s.Whole.Rows), empty).Hint(copiesNote(s.Whole))
}

// takeListed tests the rows with the given numbers, and trains on the others.
func (s *Split) takeListed(numbers []float64) (err error) {
	if len(numbers) == 1 && 0 < numbers[0] && numbers[0] < 1 {
		return splitTestIsRows.Err().Hint(words.WriteInstead.With(words.Raw("split(" + data.Exact(1-numbers[0]) + ")")))
	}
	s.drawing = listed
	s.TestRows, err = s.Whole.RowsNumbered(numbers)
	if err != nil {
		return err
	}
	tested := make([]bool, s.Whole.Rows)
	for _, row := range s.TestRows {
		tested[row] = true
	}
	s.TrainRows = value.Which(s.Whole.Rows, func(row int) bool { return !tested[row] })
	if len(s.TrainRows) == 0 || len(s.TestRows) == 0 {
		return splitListedEmpty.Err()
	}
	for _, rows := range s.Whole.Copies() {
		if other := slices.IndexFunc(rows, func(row int) bool { return tested[row] != tested[rows[0]] }); other >= 0 {
			return splitPartsCase.Err(words.Int(rows[0]+1), words.Int(rows[other]+1))
		}
	}
	return nil
}

// summary says how the rows were divided.
func (s *Split) summary() words.Text {
	rows, train, test := words.Int(s.Whole.Rows), words.Int(len(s.TrainRows)), words.Int(s.Test.Rows)
	switch s.drawing {
	case inOrder:
		return splitInOrder.With(rows, train, test)
	case listed:
		return splitListed.With(rows, train, test)
	}
	return splitSummary.With(rows, words.Int(s.Seed), train, test)
}

var (
	splitInOrder = words.Say("The {0} rows are divided in their order, without shuffling: the first {1} for training and the last {2} for testing.",
		"Sebanyak {0} baris dibagi menurut urutannya, tanpa diacak: {1} baris pertama sebagai data latih dan {2} baris terakhir sebagai data uji.")
	splitListed = words.Say("Of the {0} rows, the {2} that {2|was|were} chosen {2|is|are} for testing, and the other {1} for training.",
		"Dari {0} baris, {2} baris yang dipilih menjadi data uji dan {1} baris lainnya menjadi data latih.")
	splitListedAlone = words.Say("test names the test rows, so there is no use for {0}", "test sudah menyebutkan baris data uji, sehingga {0} tidak diperlukan")
	splitNoSeed      = words.Say("with shuffle = false nothing is drawn, so there is no use for seed", "dengan shuffle = false tidak ada pengacakan, sehingga seed tidak diperlukan")
	splitTestIsRows  = words.Say("test takes the numbers of rows, not a share", "test diisi dengan nomor baris, bukan proporsi")
	splitListedEmpty = words.Say("test must name at least one row, and leave at least one for training", "test harus menyebutkan paling sedikit satu baris dan menyisakan paling sedikit satu baris data latih")
	splitPartsCase   = words.Say("rows {0} and {1} are copies of one case, so both must be test rows or neither", "baris {0} dan {1} adalah salinan satu kasus, sehingga keduanya harus berada di bagian yang sama")
)
