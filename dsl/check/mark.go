package check

import (
	"context"
	"slices"

	"hitung/data"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// A Marking counts the cells that a mark is out of.
type Marking struct {
	right, following, wrong, blank int
	absent                         int // in the rows and columns that were left out
	extra                          int // in the rows that answer nothing

	leftOut, ignored []words.Text // columns: of the right table, and of the student's
}

// Mark counts the cells of mine. Asked names the columns that it must have; with none, the layout says which.
func Mark(ctx context.Context, layouts []Answers, mine *value.Table, asked []string) (Marking, error) {
	r, err := bestReview(ctx, layouts, mine)
	if err != nil {
		return Marking{}, err
	}
	undiagnosed := r.findings[min(len(r.findings), maxDiagnosed):]
	if slices.ContainsFunc(undiagnosed, func(f finding) bool { return f.cause == wrong }) {
		return Marking{}, tooWrong.Err(words.Int(maxDiagnosed))
	}
	due, err := r.due(asked)
	if err != nil {
		return Marking{}, err
	}
	m := Marking{right: r.checked, ignored: r.ignored()}
	m.countFindings(r)
	m.countAbsent(r, due)
	if m.total() == 0 {
		return m, nothingToMark.Err()
	}
	return m, nil
}

// headings lists the columns of the right table that are not keys.
func (a Answers) headings() []Heading { return slices.Concat(a.Columns, a.Others) }

// due says of each of the headings whether a student must give it.
func (a Answers) due(asked []string) ([]bool, error) {
	if asked == nil {
		return value.Each(a.headings(), func(h Heading) bool { return h.Asked }), nil
	}
	form := data.NewTable(value.Each(asked, func(name string) *data.Column { return data.Labels(name, nil) })...)
	all := slices.Concat(a.Keys, a.headings())
	found := locate(all, form)
	for _, c := range form.Columns {
		if !slices.Contains(found, c) {
			return nil, notAHeading.Err(words.Quoted(c.Name)).Hint(headingsAre.With(usualNames(all)))
		}
	}
	return value.Each(found[len(a.Keys):], func(c *data.Column) bool { return c != nil }), nil
}

func (m *Marking) countFindings(r *review) {
	surplus := 0 // a row under a mistyped name is both extra and missing, and is lost only once
	for _, f := range r.findings {
		switch f.cause {
		case extraRow:
			surplus++
		case missingRow:
			surplus--
		case follows:
			m.following++
		case blank:
			m.blank++
		default:
			m.wrong++
		}
	}
	m.right -= m.following + m.blank + m.wrong
	for j := range r.Columns {
		if r.checks(j) {
			m.extra += max(surplus, 0)
		}
	}
}

// countAbsent counts the cells that were not looked at, in the columns that were given or are due.
func (m *Marking) countAbsent(r *review, due []bool) {
	lines := slices.DeleteFunc(data.Sequence(len(r.Lines)), func(i int) bool {
		return r.Lines[i].Optional || !r.Complete && !r.begins(r.Lines[i])
	})
	for j, h := range r.headings() {
		inLayout := j < len(r.Columns)
		given := inLayout && r.checks(j)
		if !given && !due[j] {
			continue
		}
		before := m.absent
		for _, i := range lines {
			shared := h.Role == Shared
			exists := !inLayout || r.Lines[i].Cells[j] != nil && (!shared || r.groupOf[i] == i)
			looked := given && (shared && r.rowsOf[i] != nil || !shared && r.rowOf[i] >= 0)
			if exists && !looked {
				m.absent++
			}
		}
		if !given && m.absent > before {
			m.leftOut = append(m.leftOut, h.Names[0])
		}
	}
}

func (m Marking) total() int { return m.right + m.following + m.wrong + m.blank + m.absent + m.extra }

// Notes name the columns that cost marks by their absence, and those that earned none.
func (m Marking) Notes() []words.Text {
	var notes []words.Text
	if m.leftOut != nil {
		notes = append(notes, columnsLeftOut.With(words.All(m.leftOut...)))
	}
	if m.ignored != nil {
		notes = append(notes, ignoredText.With(words.All(m.ignored...)))
	}
	return notes
}

// Score returns the mark, whose steps show the count.
func (m Marking) Score() value.Scalar {
	earned := report.Int(m.right + m.following)
	mark := report.Define(report.Symbol{Base: markWord}, report.Mul(report.Div(earned, report.Int(m.total())), report.Int(100)))
	score := value.Worked(mark)
	score.Explanation = func(context.Context, value.Detail) ([]report.Block, error) {
		blocks := []report.Block{report.Say(markRule), m.table()}
		for _, note := range m.Notes() {
			blocks = append(blocks, report.Paragraph{Text: note})
		}
		return append(blocks, report.Work(report.Full, mark)), nil
	}
	return score
}

func (m Marking) table() *report.Table {
	t := &report.Table{Caption: countCaption, Header: []words.Text{words.Verdict, cellsWord}}
	for _, line := range []struct {
		name  words.Text
		cells int
	}{
		{correctWord, m.right}, {followsText, m.following}, {wrongWord, m.wrong}, {blankWord, m.blank},
		{missingRowText, m.absent}, {extraRowText, m.extra}, {inAllWord, m.total()},
	} {
		if line.cells > 0 {
			t.Add(report.Words(line.name), report.Worth(report.Int(line.cells)))
		}
	}
	return t
}

var (
	markWord     = words.Say("Mark", "Nilai")
	countCaption = words.Say("The cells that are marked", "Sel yang dinilai")
	cellsWord    = words.Say("Cells", "Jumlah sel")
	correctWord  = words.Say("right", "benar")
	inAllWord    = words.Say("in all", "seluruhnya")
	markRule     = words.Say("The mark is the share of cells that are right. A cell that only follows from an earlier mistake counts as right.",
		"Nilai adalah persentase sel yang benar. Sel yang hanya merupakan akibat kesalahan sebelumnya dihitung benar.")
	columnsLeftOut = words.Say("Counted as wrong, as your table has no such column: {0}.",
		"Dihitung salah karena kolomnya tidak ada pada tabel Anda: {0}.")
	notAHeading   = words.Say("the right table has no column {0} to ask for", "tabel yang benar tidak memiliki kolom {0} untuk diwajibkan")
	headingsAre   = words.Say("Its columns are {0}.", "Kolomnya adalah {0}.")
	nothingToMark = words.Say("your table has no cell that can be marked", "tabel Anda tidak memiliki sel yang dapat dinilai")
	tooWrong      = words.Say("the table has more than the limit of {0} things to correct, so it cannot be marked",
		"tabel ini memiliki lebih dari batas {0} hal yang perlu diperbaiki, sehingga tidak dapat dinilai")
)
