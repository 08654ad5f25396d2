package paper

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"hitung/data"
	"hitung/dsl/report"
	"hitung/dsl/report/typeset"
	"hitung/dsl/words"
)

// A Page is the room within the margins, in points.
type Page struct{ Width, Height float64 }

// A4 has a margin of 3 cm at the binding and 2.5 cm elsewhere.
var A4 = Page{439, 700}

// Measures of type, in points.
const (
	BodySize = 12

	// Padding is the space on each side of a cell's text. Less is used if that saves cutting a table.
	Padding, leastPadding = 4.0, 2.0

	// longestWord is the width in ems beyond which a table does not make room for a word.
	longestWord = 14.0

	aroundFigure = 120 // room for a heading, a sentence and a caption
)

// Unwieldy reports whether text has a word so long that it must be allowed to break anywhere.
func Unwieldy(text string) bool {
	return slices.ContainsFunc(strings.Fields(text), func(word string) bool { return typeset.Ems(word) > longestWord })
}

// Leads reports whether the paragraph introduces what follows it, and so belongs on the same page.
func (p Paragraph) Leads() bool {
	return p.opens || p.Tone == report.Lead || strings.HasSuffix(p.Text.Plain(), ":")
}

// A Linker stores a figure beside a document and returns the name by which to refer to it.
type Linker func(Figure) string

// SizeOn returns the figure's width and height in points, scaled down to fit a page.
func (f Figure) SizeOn(page Page) (width, height float64) {
	width, height = f.Picture.Size(f.Style)
	scale := min(1, page.Width/width, (page.Height-aroundFigure)/height)
	return width * scale, height * scale
}

// Size returns the type size at which the lines fit the page, or the smallest that is legible.
func (v Verbatim) Size(page Page) int {
	const largest, smallest, advance = 10, 7, 0.6 // Courier's letters are 0.6 em wide
	longest := 1
	for line := range strings.SplitSeq(v.Text, "\n") {
		longest = max(longest, utf8.RuneCountInString(line))
	}
	return min(max(int(page.Width/advance/float64(longest)), smallest), largest)
}

// A Piece is a table, or some of its columns, that fits the page.
type Piece struct {
	Table
	Size    int // of the type, from 8 to 11 points
	Padding float64
	Widths  []float64 // of each column with its padding, in points
}

// A need is the width in ems at which a column reads well, and at which nothing in it wraps,
// with its padding in points.
type need struct{ least, most, padding float64 }

// FitTo sets a table in the largest type at which it fits a page, with long
// headings and sentences wrapped. A table too wide for the smallest is cut by
// columns into pieces, each of which repeats the columns that name the rows.
func (t Table) FitTo(page Page) []Piece {
	t.page = page
	all := data.Sequence(len(t.Columns))
	needs, tight, packed := t.needs(8, Padding), t.needs(4, Padding), t.needs(8, leastPadding)
	for _, try := range []struct {
		needs []need
		size  int
	}{{needs, 11}, {needs, 10}, {needs, 9}, {tight, 10}, {tight, 9}, {needs, 8}, {tight, 8}, {packed, 9}, {packed, 8}} {
		if least, _ := total(try.needs, all, try.size); least <= t.page.Width {
			return []Piece{t.piece(try.needs, all, try.size)}
		}
	}
	return t.pieces(needs, all)
}

// pieces cuts a table into as few pieces as small type allows.
func (t Table) pieces(needs []need, all []int) []Piece {
	const small, usual = 9, 10
	size, keys := small, all[:t.keys(needs, usual)]
	units := t.units(needs, all, keys, usual)
	runs := cut(needs, units, keys, small, t.page.Width)
	if larger := cut(needs, units, keys, usual, t.page.Width); len(larger) == len(runs) {
		size, runs = usual, larger
	}
	for room := t.page.Width - 10; room > 0; room -= 10 { // even the pieces out
		narrower := cut(needs, units, keys, size, room)
		if len(narrower) > len(runs) {
			break
		}
		runs = narrower
	}
	pieces := make([]Piece, len(runs))
	for i, columns := range runs {
		p := t.piece(needs, columns, size)
		if i > 0 && p.Caption != (Caption{}) {
			p.Caption.Text += " " + continuedMark.In(words.Default(t.lang))
			p.Caption.Again = true
		}
		if i+1 < len(runs) {
			p.Footer = ""
		}
		pieces[i] = p
	}
	return pieces
}

// needs measures the columns. A cell up to unwrapped ems wide stays on one line, and a wider one may take two or more.
func (t Table) needs(unwrapped, padding float64) []need {
	const headingLines, wrapsAt = 3, 12.0
	needs := make([]need, len(t.Columns))
	for j, c := range t.Columns {
		word, line := measure(c.Heading, true)
		least, most := max(word, min(line/headingLines, wrapsAt), 1), line
		for _, row := range t.Rows {
			word, line := measure(row[j], false)
			least, most = max(least, word, min(line, max(unwrapped, min(line*0.6, wrapsAt)))), max(most, line)
		}
		needs[j] = need{least, max(least, most), padding}
	}
	from := 0
	for _, g := range t.Groups {
		word, line := measure(Words(g.Text), true)
		for j := from; j < from+g.Width; j++ {
			least := max(needs[j].least, word/float64(g.Width))
			needs[j] = need{least, max(least, needs[j].most, line/float64(g.Width)), padding}
		}
		from += g.Width
	}
	return needs
}

// measure returns the width in ems of a text's longest word and of its longest line.
func measure(t Text, bold bool) (word, line float64) {
	scale := 1.02
	if slices.ContainsFunc(t, func(s Span) bool { return s.Code || s.TeX }) {
		scale = 1.35
	} else if bold || slices.ContainsFunc(t, func(s Span) bool { return s.Bold }) {
		scale = 1.1
	}
	for l := range strings.SplitSeq(t.Plain(), "\n") {
		line = max(line, typeset.Ems(l))
		for w := range strings.FieldsSeq(l) {
			word = max(word, typeset.Ems(w))
		}
	}
	return min(word, longestWord) * scale, line * scale
}

func (n need) points(size int) (least, most float64) {
	around := 2*n.padding + 1 // with the rule
	return n.least*float64(size) + around, n.most*float64(size) + around
}

func total(needs []need, columns []int, size int) (least, most float64) {
	for _, j := range columns {
		l, m := needs[j].points(size)
		least, most = least+l, most+m
	}
	return least, most
}

// keys counts the columns that name the rows: the first and, where only numbers follow, the labels after it.
func (t Table) keys(needs []need, size int) int {
	keys := []int{0}
	for j := 1; j < len(t.Columns); j++ {
		if t.Columns[j].Align != Right {
			keys = append(keys, j)
		}
	}
	if least, _ := total(needs, keys, size); keys[len(keys)-1] != len(keys)-1 || least > t.page.Width/2 {
		return 1
	}
	return len(keys)
}

// units lists the columns after the keys in the runs that must not be parted:
// those under one group's heading, if they fit the page with the keys.
func (t Table) units(needs []need, all, keys []int, size int) [][]int {
	var units [][]int
	rest, end := all[len(keys):], 0
	for _, g := range t.Groups {
		end += g.Width
		n, _ := slices.BinarySearch(rest, end)
		if least, _ := total(needs, slices.Concat(keys, rest[:n]), size); least <= t.page.Width && n > 0 {
			units = append(units, rest[:n])
		} else {
			units = slices.AppendSeq(units, slices.Chunk(rest[:n], 1))
		}
		rest = rest[n:]
	}
	return slices.AppendSeq(units, slices.Chunk(rest, 1))
}

// cut deals units into runs no wider than room, each led by the keys.
func cut(needs []need, units [][]int, keys []int, size int, room float64) [][]int {
	runs := [][]int{keys}
	for i, unit := range units {
		longer := slices.Concat(runs[len(runs)-1], unit)
		if least, _ := total(needs, longer, size); least <= room || i == 0 {
			runs[len(runs)-1] = longer
		} else {
			runs = append(runs, slices.Concat(keys, unit))
		}
	}
	return runs
}

// piece gives each chosen column what it needs, and shares out the spare width.
func (t Table) piece(needs []need, columns []int, size int) Piece {
	const airy = 12.0 // the most that a column gets beyond its text, in points
	p := Piece{Table: Table{Caption: t.Caption, Footer: t.Footer, Groups: t.groupsOf(columns), page: t.page}}
	p.Size, p.Padding = size, needs[0].padding
	least, most := total(needs, columns, size)
	share, air := 1.0, min(airy, (t.page.Width-most)/float64(len(columns)))
	if most > t.page.Width {
		share, air = (t.page.Width-least)/(most-least), 0
	}
	for _, j := range columns {
		l, m := needs[j].points(size)
		p.Columns, p.Widths = append(p.Columns, t.Columns[j]), append(p.Widths, l+(m-l)*share+air)
	}
	p.Rows = make([][]Text, len(t.Rows))
	for i, row := range t.Rows {
		p.Rows[i] = make([]Text, len(columns))
		for k, j := range columns {
			p.Rows[i][k] = row[j]
		}
	}
	return p
}

// groupsOf returns the groups over the chosen columns, or none if they are all blank.
func (t Table) groupsOf(columns []int) []Group {
	var groups []Group
	end, titled := 0, false
	for _, g := range t.Groups {
		end += g.Width
		covered, _ := slices.BinarySearch(columns, end)
		if covered > 0 {
			groups, columns, titled = append(groups, Group{g.Text, covered}), columns[covered:], titled || g.Text != ""
		}
	}
	if !titled {
		return nil
	}
	return groups
}

// A Head is a cell of a table's heading, Width columns wide from column From.
type Head struct {
	Text        Text
	From, Width int

	// Tall says that the cell has no group above it, and so covers both rows of
	// headings. It is listed in both, and has its text in the first.
	Tall bool
}

// Heads returns the table's one or two rows of headings.
func (t Table) Heads() [][]Head {
	lower := make([]Head, len(t.Columns))
	for j, c := range t.Columns {
		lower[j] = Head{Text: c.Heading, From: j, Width: 1}
	}
	if len(t.Groups) == 0 {
		return [][]Head{lower}
	}
	var upper []Head
	from := 0
	for _, g := range t.Groups {
		head := Head{Words(g.Text), from, g.Width, g.Text == "" && g.Width == 1}
		if head.Tall {
			head.Text, lower[from].Text, lower[from].Tall = lower[from].Text, nil, true
		}
		upper, from = append(upper, head), from+g.Width
	}
	return [][]Head{upper, lower}
}

// Height estimates that of the rows below the headings, in points.
func (p Piece) Height() (height float64) {
	const leading, around = 1.15, 3.5
	for _, row := range p.Rows {
		lines := 1.0
		for j, cell := range row {
			_, line := measure(cell, false)
			lines = max(lines, math.Ceil(line*float64(p.Size)/(p.Widths[j]-2*p.Padding)))
		}
		height += lines*leading*float64(p.Size) + around
	}
	return height
}

// Short reports whether a table is kept on one page. A taller one would leave too much of the page before it empty.
func (p Piece) Short() bool { return len(p.Rows) <= 20 && p.Height() <= p.page.Height/3 }

var continuedMark = words.Say("(continued)", "(lanjutan)")
