package balance

import (
	"hitung/algorithms/balance"
	"hitung/algorithms/knn"
	"hitung/data"
	"hitung/dsl/methods/space"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// listedRows is how many new rows a table lists unasked, beside those that are worked out.
const listedRows = 50

// steps explains out, the balanced table. The rows that a detail picks are counted among the new ones.
func (b *balancing) steps(out *value.Table, detail value.Detail) ([]report.Block, error) {
	title := [...]words.Phrase{smote: smoteTitle, over: overTitle, under: underTitle}[b.method]
	blocks := []report.Block{working.Title(title, b.labels.Title()), b.counts()}
	switch {
	case b.made == nil && b.removed == nil:
		return append(blocks, report.Say(alreadyEven)), nil
	case b.method == under:
		numbers := words.First(max(detail.First, listedRows), len(b.removed), func(i int) words.Text { return words.Int(b.removed[i] + 1) })
		return append(blocks, report.Say(underRule, words.Int(b.size), words.Int(b.seed), words.Series(numbers...))), nil
	case b.method == over:
		listed, remark := detail.Pick(len(b.made), listedRows)
		blocks = append(blocks, report.Say(overRule, words.Int(b.size), words.Int(b.seed)), b.origins(listed))
		return append(blocks, remark...), nil
	}
	x := report.Name("x")
	rule := report.Add(x, report.Mul(report.Name("δ"), report.Sub(report.Symbol{Base: x.Base, Sub: words.Raw("knn")}, x)))
	blocks = append(blocks, report.Say(smoteRule, words.Int(b.k), b.space.MetricName(), b.space.ScalingName(), words.Int(b.seed)),
		report.Equations{report.General(report.Symbol{Base: x.Base, Sub: newValue}, rule)})
	blocks = append(blocks, working.Paragraphs(report.Caution, b.cautions())...)
	if b.space.Scaled() {
		blocks = append(blocks, b.space.Learned()...)
	}
	listed, _ := detail.Pick(len(b.made), listedRows)
	blocks = append(blocks, b.origins(listed))
	worked, remark := detail.Pick(len(b.made), min(working.WorkedRows, working.UsualRows(len(b.made), len(b.features)+b.k)))
	for _, i := range worked {
		blocks = append(blocks, b.newRow(out, i)...)
		if err := value.Showable(blocks); err != nil {
			return nil, err
		}
	}
	return append(blocks, remark...), nil
}

// counts is each class's size before and after.
func (b *balancing) counts() *report.Table {
	t := &report.Table{Caption: countsCaption, Header: []words.Text{words.Class, before, added, after}}
	for _, rows := range b.classes {
		label := b.labels.Column.At(rows[0])
		had, has := report.Define(report.Symbol{}, report.Int(len(rows))), report.Int(b.size)
		change := report.Sub(has, had)
		if b.method == under { // a count on the sheet would hand in the removed rows
			t.Header[2], change = removed, report.Sub(had, has)
		} else {
			had.Is = report.CountOf(float64(len(rows)), b.labels.Is(label))
		}
		t.Add(report.Words(words.Cell(label)), report.Worth(had), report.Worth(change), report.Worth(has))
	}
	return t
}

// origins lists what was drawn for some of the new rows.
func (b *balancing) origins(listed []int) *report.Table {
	t := &report.Table{Caption: originsCaption, Header: []words.Text{newRowHeading, words.Class, fromRow}}
	if b.method == smote {
		t.Header = append(t.Header, neighbour, words.Raw("δ"))
	}
	for _, i := range listed {
		m := b.made[i]
		cells := []report.Formula{report.Int(len(b.kept) + i + 1), b.labels.At(m.From), report.Int(m.From + 1)}
		cells = append(cells, report.Int(m.Towards+1), report.Num(m.Gap))
		t.Add(value.Each(cells[:len(t.Header)], report.Worth)...)
	}
	if len(listed) < len(b.made) {
		t.Footer = someListed.With(words.Int(len(listed)), words.Int(len(b.made)))
	}
	return t
}

// newRow works out one row of SMOTE: the neighbours of its source, and each of its attributes.
func (b *balancing) newRow(out *value.Table, i int) []report.Block {
	m, row := b.made[i], len(b.kept)+i
	from := words.Int(m.From + 1)
	heading := working.Section(rowFromRow.With(words.Int(row+1), from))
	if m.Nearest == nil {
		return []report.Block{heading, report.Say(isCopy)}
	}
	var distances, numbers report.Equations
	for _, n := range m.Nearest {
		placed := b.space.Placed()
		is := b.space.WriteDistance(report.Across(placed, m.From), report.Across(placed, n.Row), b.points.At(m.From), b.points.At(n.Row))
		far := report.Derive(space.DistanceName(from, words.Int(n.Row+1)), is, n.Distance)
		distances = append(distances, report.Work(report.Worked, far)...)
	}
	var labels []report.Block
	for _, name := range b.features {
		s, made := b.in.Of(name), out.Column(name).At(row)
		if s.Column.Kind != data.Number {
			labels = append(labels, report.Say(labelChosen, s.Title(), neighboursCells(m, s.Column), words.Cell(made)))
		} else if !made.Missing {
			number := report.Derive(report.Symbol{Base: s.Title()}, between(m, s), made.Number)
			numbers = append(numbers, report.Work(report.Worked, number)...)
		}
	}
	blocks := []report.Block{heading, report.Say(nearestAre).As(report.Lead), distances}
	blocks = append(blocks, report.Say(drawn, words.Int(m.Towards+1), words.Num(m.Gap)))
	if numbers != nil {
		blocks = append(blocks, numbers)
	}
	return append(blocks, labels...)
}

func between(m balance.Made, s *report.Series) report.Formula {
	if s.Column.IsMissing(m.Towards) {
		return s.At(m.From)
	}
	return report.Add(s.At(m.From), report.Mul(report.Num(m.Gap), report.Sub(s.At(m.Towards), s.At(m.From))))
}

func neighboursCells(m balance.Made, c *data.Column) words.Text {
	return words.All(value.Each(m.Nearest, func(n knn.Neighbour) words.Text { return words.Cell(c.At(n.Row)) })...)
}

var (
	smoteTitle     = words.Say("Balancing {0} by SMOTE", "Penyeimbangan Kelas {0} dengan SMOTE")
	overTitle      = words.Say("Balancing {0} by random oversampling", "Penyeimbangan Kelas {0} dengan Random Oversampling")
	underTitle     = words.Say("Balancing {0} by random undersampling", "Penyeimbangan Kelas {0} dengan Random Undersampling")
	countsCaption  = words.Say("The rows of each class", "Jumlah Data Tiap Kelas")
	originsCaption = words.Say("Where the new rows come from", "Asal Baris Baru")
	before         = words.Say("Before", "Sebelum")
	after          = words.Say("After", "Sesudah")
	added          = words.Say("Added", "Ditambah")
	removed        = words.Say("Removed", "Dibuang")
	newRowHeading  = words.Say("New row", "Baris Baru")
	fromRow        = words.Say("From row", "Baris Asal")
	neighbour      = words.Say("Neighbour", "Tetangga")
	newValue       = words.Say("new", "baru")
	someListed     = words.Say("{0} of the {1} new rows.", "{0} dari {1} baris baru.")
	rowFromRow     = words.Say("New row {0}, from row {1}", "Baris Baru {0}, dari Baris {1}")
	alreadyEven    = words.Say("The classes are the same size already.", "Jumlah data semua kelas sudah sama.")
	isCopy         = words.Say("It has no neighbour, so the new row is a copy.", "Baris ini tidak memiliki tetangga, sehingga baris baru berupa salinannya.")
	nearestAre     = words.Say("The nearest rows of its class:", "Tetangga terdekat pada kelasnya:")
	drawn          = words.Say("Row {0} is drawn from these, with δ = {1}.", "Dari tetangga tersebut terpilih baris {0}, dengan δ = {1}.")
	labelChosen    = words.Say("In {0} the neighbours have {1}, so the new row gets {2}.", "Nilai {0} para tetangga adalah {1}, sehingga baris baru bernilai {2}.")
	underRule      = words.Say("Rows are drawn with seed {1} and removed until each class has {0}. The rows removed: {2}.",
		"Baris diundi dengan seed {1} lalu dibuang sampai tiap kelas berisi {0} baris. Baris yang dibuang: {2}.")
	overRule = words.Say("Rows are drawn with seed {1} and copied until each class has {0}.",
		"Baris diundi dengan seed {1} lalu disalin sampai tiap kelas berisi {0} baris.")
	smoteRule = words.Say("A new row lies between a row of a smaller class and one of its {0} nearest neighbours in that class, by {1} with {2}. The neighbour, and a number δ between 0 and 1, are drawn with seed {3}. A label is the commonest among the neighbours, and a number that either row lacks stays as in the first.",
		"Baris baru terletak di antara sebuah baris kelas minoritas dan salah satu dari {0} tetangga terdekatnya pada kelas itu, menurut {1} {2}. Tetangga tersebut dan bilangan δ antara 0 dan 1 diundi dengan seed {3}. Label diambil dari yang terbanyak di antara tetangga, dan angka yang kosong pada salah satu baris mengikuti baris asal.")
)
