// Package paper settles everything that the HTML, Word, LaTeX and Markdown
// printers have in common: it words each block, reads Markdown prose, gives
// headings their levels and captions their numbers, and fits tables to a page.
// What is left for a printer is to spell each [Element] in its own markup.
package paper

import (
	"strings"

	"hitung/dsl/internal/lists"
	"hitung/dsl/report"
	"hitung/dsl/report/typeset"
	"hitung/dsl/words"
)

// An Element is one of Heading, Paragraph, List, Quote, Verbatim, Rule,
// Equations, Display, Table, Figure and Prose. Printers switch on exactly these.
type Element interface{ element() }

// Text is a run of words with their emphasis.
type Text []Span

// A Span is words in one manner. A newline in it breaks the line.
type Span struct {
	Text                       string
	Bold, Italic, Struck, Code bool
	Link                       string // a web or mail address, or empty
	Refers                     Anchor // the caption that Text names

	// TeX says that Text is a formula as the author typed it. Math is that
	// formula, or nil if it uses more of TeX than [typeset.ReadTeX] knows.
	TeX  bool
	Math typeset.Math
}

// Plain returns the words alone.
func (t Text) Plain() string {
	var b strings.Builder
	for _, span := range t {
		if span.Math != nil {
			b.WriteString(span.Math.Plain())
		} else {
			b.WriteString(span.Text)
		}
	}
	return b.String()
}

// Words makes a text without emphasis.
func Words(s string) Text {
	if s == "" {
		return nil
	}
	return Text{{Text: s}}
}

// A Heading has a Level from 1 to 6.
type Heading struct {
	Level  int
	Text   Text
	Role   Role
	Number string // such as "BAB IV" or "4.1"; only [Paper.Outlined] gives one
}

// A Role says what a heading stands over.
type Role uint8

// The roles.
const (
	OfResult Role = iota
	OfProse
	OfAppendices
)

// A Paragraph is a sentence or a few.
type Paragraph struct {
	Text    Text
	Tone    report.Tone
	Caption Caption // that of an appendix of working, if the text is that

	opens bool // it introduces a table or a figure, or alone stands between a heading and equations
}

// A List is numbered from Start, or has bullets.
type List struct {
	Items    [][]Element
	Numbered bool
	Start    int
}

// A Quote is set in from the margin.
type Quote []Element

// Verbatim is text in a fixed-width font. Code says that it is a piece of a script.
type Verbatim struct {
	Text string
	Code bool
}

// A Rule is a line across the page.
type Rule struct{}

// Equations is a run of equations, set flush left.
type Equations []Equation

// An Equation is laid out on one line, which printers break to their width.
type Equation struct {
	Row    typeset.Row
	Remark string
}

// Lines breaks the equation, with its remark at the end, into lines of about width characters.
func (e Equation) Lines(width float64) []typeset.Row {
	return typeset.Remark(typeset.Break(e.Row, width), e.Remark, width)
}

// Together reports whether an equation's lines are few enough to be kept on one page.
func Together(lines []typeset.Row) bool { return len(lines) <= 5 }

// A Display is a formula from prose that stands on a line of its own.
type Display Span

// Lines breaks a formula that was read into lines of about width characters.
func (d Display) Lines(width float64) []typeset.Row { return typeset.Break(typeset.Row{d.Math}, width) }

// Align is the side of its column to which a cell is set.
type Align uint8

// The alignments.
const (
	Left Align = iota
	Centre
	Right
)

// A Table has a cell in every row for each of its Columns.
type Table struct {
	Caption Caption
	Columns []Column
	Groups  []Group // a row of headings above those of the columns, with no gaps; or none
	Rows    [][]Text
	Footer  string

	lang words.Lang
	page Page // that it is being fitted to
}

// A Column is a table's heading and the alignment of the cells below it.
type Column struct {
	Heading Text
	Align   Align
}

// A Group is a heading over Width columns. Its text may be empty.
type Group struct {
	Text  string
	Width int
}

// A Figure is a picture, to be drawn in Style.
type Figure struct {
	Caption Caption
	Picture report.Picture
	Style   words.Style
}

// Prose is a Markdown cell, both as it was typed and as elements.
type Prose struct {
	Markdown string
	Elements []Element
	Filled   []Fill // in the order of the Markdown
}

// A Fill is a piece of Markdown, and the paragraph of a quoted result or the figure that it stands for.
type Fill struct {
	Typed string
	With  Element
}

func (Heading) element()   {}
func (Paragraph) element() {}
func (List) element()      {}
func (Quote) element()     {}
func (Verbatim) element()  {}
func (Rule) element()      {}
func (Equations) element() {}
func (Display) element()   {}
func (Table) element()     {}
func (Figure) element()    {}
func (Prose) element()     {}

// Opening splits a list's item into the text beside its mark, if it opens with any, and the rest.
func Opening(item []Element) (Text, []Element) {
	if len(item) > 0 {
		if p, ok := item[0].(Paragraph); ok {
			return p.Text, item[1:]
		}
	}
	return nil, item
}

// Description says in text what the figure shows, for those who cannot see it.
func (f Figure) Description() string {
	return printable(strings.TrimRight(f.Picture.Plain(f.Style), "\n"))
}

// Joined spells each part, with a separator between them.
func Joined[T any](parts []T, separator string, spell func(T) string) string {
	return strings.Join(lists.Map(parts, spell), separator)
}

// Pixels converts a length in points to CSS pixels.
func Pixels(points float64) int { return int(points*96/72 + 0.5) }
