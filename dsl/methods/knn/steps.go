package knn

import (
	"context"
	"slices"

	"hitung/algorithms/knn"
	"hitung/data"
	"hitung/dsl/methods/space"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

func (m *fitted) rule() []report.Block {
	rule := report.Say(votingRule, words.Int(m.model.K), words.Names(m.model.Target.Labels))
	if m.training.Numeric() {
		rule = report.Say(meanRule, words.Int(m.model.K))
	}
	return append(working.Paragraphs(report.Caution, m.unanswered()), rule)
}

// Steps implements model.Fitted: the scaling, and the rules that a prediction will follow.
func (m *fitted) Steps(_ context.Context, detail value.Detail) ([]report.Block, error) {
	blocks := []report.Block{working.Title(title, m.target.Title()), m.summary()}
	blocks = append(blocks, m.scalingSteps(detail)...)
	blocks = append(blocks, m.weightSteps(detail)...)
	blocks = append(blocks, working.Section(space.FormulaHeading))
	blocks = append(blocks, m.formulaSteps()...)
	blocks = append(blocks, working.Section(m.wording(theVote, theMean)))
	blocks = append(blocks, m.rule()...)
	return append(blocks, report.Say(usePredict).As(report.Aside)), nil
}

func (m *fitted) formulaSteps() []report.Block {
	if m.angles != nil {
		return m.angles.formulaSteps()
	}
	return m.space.FormulaSteps()
}

func (m *fitted) scalingSteps(detail value.Detail) (blocks []report.Block) {
	rows, someRowsOnly := detail.Pick(m.space.Table.Rows, working.UsualRows(m.space.Table.Rows, len(m.space.Axes)))
	if m.space.HasNumbers() {
		blocks = append(blocks, working.Section(space.ScalingHeading))
	}
	blocks = append(blocks, m.space.ScalingSteps(rows)...)
	if m.space.Scaled() {
		blocks = append(blocks, someRowsOnly...)
	}
	return blocks
}

// Up to allListed training rows are all in a test row's table. Of more, it
// has the nearest: at least fewListed, and at most mostListed.
const (
	allListed  = 50
	fewListed  = 10
	mostListed = 200
)

// ExplainRows implements model.RowExplainer. Every distance that is listed is
// written out for the first row, and only those that vote for the others.
func (m *fitted) ExplainRows(ctx context.Context, query *value.Query, rows []int) ([]report.Block, error) {
	q, listed := m.query(query), len(m.model.Voters)
	if listed > allListed {
		listed = min(listed, max(fewListed, m.model.K+2), mostListed)
	}
	ballots, err := q.ballotsOf(ctx, rows, max(listed, m.model.K+fewListed), m.live(len(rows)))
	if err != nil {
		return nil, err
	}
	blocks := slices.Concat([]report.Block{working.Section(theTrainingRows), m.summary()},
		m.space.ScalingSteps(data.Sequence(1)), m.formulaSteps(), m.rule())
	for i, row := range rows {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		b := ballots[i]
		written := min(listed, max(1, 10*working.WorkedCells/max(1, len(m.space.Axes))))
		if i > 0 {
			written = min(written, m.model.K, fewListed)
		}
		blocks = append(blocks, working.Section(words.Join(": ", words.TestData, q.RowName(row))))
		blocks = append(blocks, m.space.NewRow(query, q.placed(), row, scaleRow)...)
		if m.angles != nil {
			blocks = append(blocks, q.cosines(row, b, m.listing(b, written))...)
		} else {
			blocks = append(blocks, m.distances(b, written)...)
		}
		blocks = append(blocks, m.ranking(b, row, listed))
		blocks = append(blocks, m.distanceTie(b)...)
		if m.training.Numeric() {
			blocks = append(blocks, m.meanSteps(b)...)
		} else {
			blocks = append(blocks, m.vote(b, row)...)
		}
	}
	if listed < len(m.model.Voters) {
		blocks = append(blocks, report.Say(listedFix).As(report.Aside))
	}
	return blocks, nil
}

// listing returns a ballot's nearest training rows: in the table's order if that is all of them, and else by rank.
func (m *fitted) listing(b *ballot, count int) []int {
	if count == len(m.model.Voters) {
		return m.model.Voters
	}
	return rowsOf(b.nearest[:count])
}

func rowsOf(nearest []knn.Neighbour) []int {
	return value.Each(nearest, func(n knn.Neighbour) int { return n.Row })
}

func (m *fitted) distances(b *ballot, count int) []report.Block {
	distance := func(row int) *report.Quantity {
		return b.distance.Named(space.DistanceName(testPoint, words.Int(row+1)), row)
	}
	lines := report.Work(report.Full, value.Each(m.listing(b, count), distance)...)
	lead := report.Say(nearestDistances, words.Int(count))
	if count == len(m.model.Voters) {
		lead = report.Say(allDistances)
	}
	return []report.Block{lead.As(report.Lead), lines}
}

// ranking is the customary table of one test row, with the rows that vote in bold.
func (m *fitted) ranking(b *ballot, test, count int) *report.Table {
	t := &report.Table{Caption: rankingCaption.With(words.Int(test + 1))}
	t.Header = []words.Text{words.Data, distanceHeading, m.targetHeading(), rankHeading}
	if m.angles != nil {
		t.Header = slices.Insert(t.Header, 1, words.Text(similarityHeading))
	}
	for _, row := range m.listing(b, count) {
		votes := int(b.rank.Number(row)) <= m.model.K
		cells := []report.Formula{report.Int(row + 1), b.distance.At(row), m.target.At(row), b.rank.At(row)}
		if m.angles != nil {
			cells = slices.Insert(cells, 1, similarity(b.distance.At(row)))
		}
		t.Add(value.Each(cells, func(f report.Formula) report.Cell { return report.Worth(f).Bold(votes) })...)
	}
	if count < len(m.model.Voters) {
		t.Footer = nearestListed.With(words.Int(count), words.Int(len(m.model.Voters)))
	}
	return t
}

// distanceTie reports the rows that are as far as the last of the nearest, if they do not all fit.
func (m *fitted) distanceTie(b *ballot) []report.Block {
	k, last := m.model.K, b.nearest[m.model.K-1].Distance
	if k == len(b.nearest) || !data.Equal(last, b.nearest[k].Distance) {
		return nil
	}
	tied := rowsOf(slices.DeleteFunc(slices.Clone(b.nearest), func(n knn.Neighbour) bool { return !data.Equal(n.Distance, last) }))
	named := working.RowNumbers(tied)
	if len(b.nearest) < len(m.model.Voters) && data.Equal(b.nearest[len(b.nearest)-1].Distance, last) {
		named = words.Join(", ", words.Int(tied[0]+1), words.Int(tied[1]+1), words.Raw("…"))
	}
	return []report.Block{report.Say(equallyFar, named, words.Num(last), words.Int(k)).As(report.Caution)}
}

// vote counts a ballot, and reports a tie.
func (m *fitted) vote(b *ballot, test int) []report.Block {
	labels := m.model.Target.Labels
	winners := knn.Winners(b.counts)
	t := &report.Table{Caption: voteCaption.With(words.Int(test + 1)), Header: []words.Text{words.Class, votesHeading}}
	for c, label := range labels {
		if b.counts[c] > 0 || len(labels) <= fewListed {
			t.Add(report.Label(label).Bold(c == winners[0]), report.Worth(b.votes[c]).Bold(c == winners[0]))
		}
	}
	names := words.Each[words.Raw](data.At(labels, winners))
	blocks, most := []report.Block{t}, words.Num(b.counts[winners[0]])
	if len(winners) > 1 {
		blocks = append(blocks, report.Say(voteTie, words.All(names...), most, names[0]).As(report.Caution))
	}
	return append(blocks, report.Say(classFound, most, words.Int(m.model.K), names[0]).As(report.Finding))
}

var (
	distanceHeading = words.Say("Distance", "Jarak")
	title           = words.Say("Nearest neighbours (kNN) for {0}", "K-Nearest Neighbor untuk {0}")
	rankHeading     = words.Say("Rank", "Urutan")
	votesHeading    = words.Say("Votes", "Jumlah Suara")
	testPoint       = words.Say("test", "uji")
	rankingCaption  = words.Say("Distances from test row {0}", "Jarak Data Uji {0} ke Data Latih")
	voteCaption     = words.Say("The vote for test row {0}", "Hasil Voting Data Uji {0}")
	theVote         = words.Say("The vote", "Penentuan Kelas")
	theTrainingRows = words.Say("The training rows", "Data Latih")
	votingRule      = words.Say("The training rows are ranked by their distance from the test row, and the nearest {0} {0|votes with its class|vote with their classes}. At equal distances the earlier row comes first. With equal votes the first class wins, in the order {1}.",
		"Data latih diurutkan menurut jaraknya ke data uji, lalu {0} data terdekat memberikan suara sesuai kelasnya. Jika jaraknya sama, data yang lebih awal didahulukan. Jika suaranya sama, dipilih kelas yang pertama menurut urutan {1}.")
	usePredict = words.Say("kNN measures distances only when it predicts. To see them, use predict(...) | steps().",
		"kNN baru menghitung jarak saat memprediksi. Untuk melihatnya, gunakan predict(...) | steps().")
	scaleRow         = words.Say("The test row is scaled as the training rows were:", "Data uji dinormalisasi dengan parameter data latih:")
	allDistances     = words.Say("The distance to each training row:", "Jarak ke tiap data latih:")
	nearestDistances = words.Say("The distance to the nearest {0|row|rows}; the others are worked the same way:",
		"Jarak ke data latih terdekat; jarak lainnya dihitung dengan cara yang sama:")
	nearestListed = words.Say("The nearest {0} of {1} training rows.", "{0} data terdekat dari {1} data latih.")
	listedFix     = words.Say("neighbours(model, test) lists every training row.", "neighbours(model, uji) menampilkan semua data latih.")
	equallyFar    = words.Say("Rows {0} are at the same distance, {1}, and not all fit among the nearest {2}. The earlier rows come first.",
		"Data {0} berjarak sama, yaitu {1}, dan tidak semuanya masuk dalam {2} tetangga terdekat. Data yang lebih awal didahulukan.")
	voteTie = words.Say("The classes {0} have {1} {1|vote|votes} each. Of these the first class wins, which is {2}.",
		"Kelas {0} masing-masing memperoleh {1} suara. Karena seri, dipilih kelas yang pertama, yaitu {2}.")
	classFound = words.Say("With {0} of the {1} {1|vote|votes}, the predicted class is {2}.",
		"Dengan {0} dari {1} suara, kelas prediksinya adalah {2}.")
)
