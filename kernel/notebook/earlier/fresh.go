package earlier

import (
	"slices"
	"strings"

	"hitung/data"
	"hitung/dsl/report"
	"hitung/dsl/report/html"
	"hitung/dsl/report/latex"
	"hitung/dsl/report/paper"
	"hitung/dsl/report/text"
	"hitung/dsl/words"
)

// A medium is where stored items were read from, and so how the fresh ones are to be spelled.
type medium uint8

const (
	inText   medium = iota // an output's plain text
	inCell                 // an output's HTML, LaTeX or picture
	inReport               // a pack's report
)

// What an earlier release showed at the most, and how it broke equations in a cell.
const (
	mostRows    = 500
	mostColumns = 60
	texWidth    = 88
)

// freshItems prints every block, uncut, and reads it back with the decimal mark of lang.
func (r *Release) freshItems(all []Shown, m medium, lang words.Lang) ([]item, error) {
	var items []item
	for part, shown := range all {
		for _, block := range shown.Blocks {
			cases, isCases := block.(report.Cases)
			if isCases {
				block = uncut(cases)
			}
			read, err := blockItems(block, shown.Style, m, lang)
			if err != nil {
				return nil, err
			}
			if isCases {
				markCases(read, cases)
			}
			known, err := r.contextOf(block, shown.Style)
			if err != nil {
				return nil, err
			}
			p, _ := block.(report.Paragraph)
			for _, it := range read {
				it.context, it.part = known, part
				it.conclusion = p.Tone == report.Finding
				it.optional = it.optional || shown.Help || p.Tone == report.Aside || p.Tone == report.Lead && m == inCell
				items = append(items, it)
			}
		}
	}
	return items, nil
}

func blockItems(block report.Block, style words.Style, m medium, lang words.Lang) ([]item, error) {
	r := reader{lang: lang}
	if err := r.block(block, style, m); err != nil {
		return nil, err
	}
	if prose, ok := block.(report.Prose); ok && strings.Contains(prose.Markdown, "![") { // a picture was shown as a link to it
		typed := item{sentence: newSentence(prose.Markdown, lang), optional: true, source: true}
		return append(r.items, typed), nil
	}
	return r.items, nil
}

func (r *reader) block(block report.Block, style words.Style, m medium) error {
	if m == inText {
		r.plain(text.Block(block, style))
		return nil
	}
	asTeX := func() {
		r.tex(`$\displaystyle ` + latex.Aligned(texWidth, paper.Screen([]report.Block{block}, style)...) + "$")
	}
	if m == inCell {
		switch b := block.(type) {
		case report.Equations:
			asTeX()
			return nil
		case report.Figure:
			svg, err := b.Picture.SVG(style)
			r.paragraph(style.Say(b.Caption))
			r.svg(string(svg), 0, 0)
			return err
		case report.Paragraph:
			if b.Tone == report.Lead { // it shared the output of the equations that it labels
				asTeX()
			}
		}
	}
	fragment, err := html.Fragment([]report.Block{block}, style)
	r.html(fragment)
	return err
}

// uncut lays out every row and column of the cases that an earlier release could have shown.
// That includes rows which the block leaves out, as long as its columns still have them.
func uncut(c report.Cases) *report.Table {
	t := &report.Table{Caption: c.Caption, Header: []words.Text{words.No}}
	rows := c.Rows
	if len(c.Columns) > 0 && data.Fold(c.Columns[0].Column.Name) == "no" {
		t.Header[0] = words.Row
	}
	if len(c.Columns) > 0 && c.Places == nil {
		rows = slices.MinFunc(c.Columns, func(a, b *report.Series) int { return a.Column.Len() - b.Column.Len() }).Column.Len()
	}
	columns := bothEnds(len(c.Columns), mostColumns)
	for _, j := range columns {
		t.Header = append(t.Header, c.Columns[j].Title())
	}
	for _, row := range bothEnds(rows, mostRows) {
		cells := []report.Cell{c.Number(row)}
		for _, j := range columns {
			cells = append(cells, report.Worth(c.Columns[j].At(row)))
		}
		t.Add(cells...)
	}
	t.Footer = words.TableSize.With(words.Int(rows), words.Int(len(c.Columns)))
	return t
}

// bothEnds lists 0 to n-1 or, past most, the first and last half of most.
func bothEnds(n, most int) []int {
	if n <= most {
		return data.Sequence(n)
	}
	positions := data.Sequence(most)
	for i := most / 2; i < most; i++ {
		positions[i] += n - most
	}
	return positions
}

// markCases says what a release was free to leave out of a table of cases: its size, and the rows that the block does.
func markCases(items []item, c report.Cases) {
	at := slices.IndexFunc(items, func(it item) bool { return it.table != nil })
	if at < 0 {
		return
	}
	items[at].table.longer = len(c.Columns) > 0 && c.Places == nil && c.Rows < c.Columns[0].Column.Len()
	for i := at + 1; i < len(items); i++ {
		items[i].optional = true
	}
}

// contextOf sorts the words of a block by whether it has them in the other language too.
func (r *Release) contextOf(block report.Block, style words.Style) (context, error) {
	c := context{catalogue: r.catalogues[style.Lang], wording: set{}, labels: set{}}
	var said [2]set
	for i, lang := range []words.Lang{style.Lang, words.English + words.Indonesian - style.Lang} {
		read := reader{lang: lang}
		style.Lang = lang
		read.paragraph(text.Block(block, style))
		if figure, ok := block.(report.Figure); ok {
			svg, err := figure.Picture.SVG(style)
			if err != nil {
				return c, err
			}
			read.svg(string(svg), 0, 0)
		}
		said[i] = keysOf(read.items)
	}
	for key := range said[0] {
		if isWord(key) {
			c.labels[key], c.wording[key] = said[1][key], !said[1][key]
		}
	}
	return c, nil
}
