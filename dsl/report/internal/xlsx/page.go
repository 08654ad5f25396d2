package xlsx

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"hitung/data"
	"hitung/dsl/report"
	"hitung/dsl/report/paper"
	"hitung/dsl/report/typeset"
	"hitung/dsl/words"
)

// A page is a worksheet of working: one section of a notebook, or one result.
type page struct {
	*worksheet
	heading string
	topics  []words.Text // all its headings, for the contents
	items   []item
	style   words.Style // of the items being added
	height  int         // in rows
	content bool        // it has results
	worded  bool        // it has more than pointers to other sheets
	spaced  bool        // its last row is empty

	formulas []report.Formula
	tables   []shownCases
	grids    []*tableGrid
	named    []placed // the quantities of its equations

	names, values float64 // the widths that those need
	valueColumn   int
}

// An item writes the rows from row on.
type item struct {
	row   int
	style words.Style
	write func(*grid)
}

type placed struct {
	quantity *report.Quantity
	row      int
}

// shownCases is a table of cases on a page, and the place of its first cell unless it is only pointed to.
type shownCases struct {
	report.Cases
	top place
}

// An entry is an element and the block that it was made from.
type entry struct {
	element paper.Element
	block   report.Block
	style   words.Style
}

// lay puts the working on pages, and gives each quantity that it shows a home.
func (b *book) lay(doc report.Document) {
	var entries []entry
	b.title = paper.Walk(doc, func(e paper.Element, block report.Block, style words.Style) {
		for _, e := range paper.Flat(e) {
			entries = append(entries, entry{e, block, style})
		}
	}).Title
	opens, p := sections(entries), b.newPage()
	last := 0 // the last entry that is a result
	for i, e := range entries {
		if isResult(e) {
			last = i
		}
	}
	for i, e := range entries {
		if b.stopped() {
			break
		}
		if h, ok := e.element.(paper.Heading); ok && opens(e) {
			// A section of prose alone, such as the opening or the conclusion, stays with its neighbour.
			if p.content && i < last {
				b.finish(p)
				p = b.newPage()
			}
			if !p.content {
				p.heading = h.Text.Plain()
			}
		}
		p.style = e.style
		b.element(p, e, "")
		p.content = p.content || isResult(e)
		if _, cases := e.block.(report.Cases); !cases || p.content {
			p.worded = true
		}
	}
	b.finish(p)
}

// finish gives a full page its columns, and a home to those quantities of its equations that none of its tables holds.
func (b *book) finish(p *page) {
	p.fit()
	for _, t := range p.grids {
		t.cover(p)
	}
	for _, q := range p.named {
		b.settle(q.quantity, place{p.worksheet, q.row, p.valueColumn})
	}
}

// sections returns the test for a heading that opens a page: those of a
// notebook's own sections or, if it has none, the title of each result.
func sections(entries []entry) func(entry) bool {
	var count [7]int
	for _, e := range entries {
		if h, ok := e.element.(paper.Heading); ok && isProse(e) {
			count[h.Level]++
		}
	}
	level := slices.IndexFunc(count[:], func(n int) bool { return n > 1 })
	return func(e entry) bool {
		if h, ok := e.block.(report.Heading); ok {
			return level < 0 && h.Level <= 1
		}
		return level < 0 || e.element.(paper.Heading).Level <= level
	}
}

// isResult reports whether an entry is more than prose, a heading or a pointer to a sheet of cases.
func isResult(e entry) bool {
	switch b := e.block.(type) {
	case report.Prose, report.Code, report.Heading:
		return false
	case report.Cases:
		return !pointsTo(b)
	case report.Paragraph:
		return b.Tone == report.Finding
	}
	return true
}

// isOwn reports whether the student wrote an entry.
func isOwn(e entry) bool {
	_, code := e.block.(report.Code)
	return code || isProse(e)
}

func isProse(e entry) bool {
	_, ok := e.block.(report.Prose)
	return ok
}

func (b *book) newPage() *page {
	p := &page{worksheet: new(worksheet), height: 1, spaced: true}
	p.rows = func(g *grid) {
		usual := ""
		if p.content && len(p.formulas)+len(p.tables) > 0 {
			usual = b.style.Say(liveNotice)
		}
		g.warn(usual, editedWarning, look{font: noteFont})
		for _, item := range p.items {
			if !b.stopped() {
				g.row, g.style = item.row, item.style
				item.write(g)
			}
		}
		g.row = p.height
	}
	b.pages = append(b.pages, p)
	return p
}

// settle makes a cell the home of a quantity that has none.
func (b *book) settle(q *report.Quantity, at place) {
	if _, ok := b.homes[q]; !ok {
		b.homes[q] = at
	}
}

func (p *page) add(rows int, write func(*grid)) {
	p.items, p.height, p.spaced = append(p.items, item{p.height, p.style, write}), p.height+rows, false
}

// space leaves one row empty.
func (p *page) space() {
	if !p.spaced {
		p.height, p.spaced = p.height+1, true
	}
}

// say adds text, in as many rows as it takes to keep each low enough to be shown whole.
func (p *page) say(text string, l look) {
	for _, piece := range pieces(text) {
		p.add(1, func(g *grid) { g.line(piece, l) })
	}
}

// state is [page.say] for what may have been concluded from the data.
func (p *page) state(text string, l look) {
	for _, piece := range pieces(text) {
		p.add(1, func(g *grid) {
			g.mark(0, struckOnEdit)
			g.line(piece, l)
		})
	}
}

func pieces(text string) []string {
	const most = 1000 // bytes
	var all []string
	for line := range strings.SplitSeq(text, "\n") {
		for len(line) > most {
			cut := strings.LastIndex(line[:most], " ") + 1
			if cut < most/2 {
				cut = len(strings.ToValidUTF8(line[:most], ""))
			}
			if strings.Count(line[:cut], lowered)%2 == 1 { // not within a subscript
				cut = cmp.Or(strings.LastIndex(line[:cut], lowered), cut)
			}
			all, line = append(all, line[:cut]), line[cut:]
		}
		all = append(all, line)
	}
	return all
}

var tones = map[report.Tone]font{report.Finding: boldFont, report.Lead: boldFont, report.Caution: cautionFont}

// element adds an element to a page. Its first line starts with mark.
func (b *book) element(p *page, e entry, mark string) {
	say := p.state
	if isOwn(e) {
		say = p.say
	}
	switch element := e.element.(type) {
	case paper.Heading:
		p.space()
		l := look{font: sectionFont}
		if p.items == nil || isProse(e) && element.Level <= 2 {
			l.font = titleFont
		}
		p.say(element.Text.Plain(), l)
		p.topics = append(p.topics, words.Raw(element.Text.Plain()))
	case paper.Paragraph:
		if element.Tone == report.Lead {
			p.space()
			say = p.say
		}
		say(mark+element.Text.Plain(), look{font: tones[element.Tone]})
	case paper.Display:
		p.say(mark+paper.Text{paper.Span(element)}.Plain(), look{align: centred})
	case paper.Verbatim:
		say(element.Text, look{font: codeFont})
	case paper.Rule:
		p.space()
	case paper.Quote:
		b.nested(p, e, element, indent(mark)+"    ")
	case paper.List:
		for i, item := range element.Items {
			bullet := "•  "
			if element.Numbered {
				bullet = fmt.Sprintf("%d.  ", element.Start+i)
			}
			b.nested(p, e, item, indent(mark)+bullet)
		}
	case paper.Equations:
		for i, equation := range e.block.(report.Equations) {
			p.equation(equation, element[i], e.style)
		}
		p.space()
	case paper.Figure:
		_, height := figureSize(element)
		p.add(1, func(g *grid) { g.warn("", figureWarning, look{}) })
		p.add(int(math.Ceil(height/lineHeight))+1, func(g *grid) { g.figure(element) })
		p.state(element.Caption.String(), look{font: boldFont})
		p.space()
	case paper.Table:
		b.table(p, element, e)
	}
}

func indent(mark string) string { return strings.Repeat("  ", length(mark)) }

func (b *book) nested(p *page, within entry, elements []paper.Element, mark string) {
	for _, within.element = range elements {
		b.element(p, within, mark)
		mark = indent(mark)
	}
}

// equation adds a row with a quantity's name, its live value and its working as paper has it.
func (p *page) equation(e report.Equation, laid paper.Equation, style words.Style) {
	remark := ""
	if laid.Remark != "" {
		remark = " (" + typeset.Inert(laid.Remark) + ")"
	}
	if e.Show == report.Names {
		p.say(subscripted(laid.Row)+remark, look{math: true})
		return
	}
	q, row := e.Of, p.height
	name, working := subscripted(typeset.Equation(report.Equation{Of: q}, style)), ""
	nameless := &report.Quantity{Is: q.Is, Result: q.Result, Percent: q.Percent}
	form := func(show report.Show) string {
		// It is not [subscripted], as LibreOffice does not strike through a text of several runs.
		return typeset.Inert(typeset.Equation(report.Equation{Of: nameless, Show: show}, style).Plain())
	}
	if all, result := form(e.Show|report.Result), form(report.Result); all != result {
		working = "= " + strings.TrimSuffix(all, " = "+result)
	}
	x := q.Result.Number
	l := look{boxed: true, align: flushRight, format: numberFormat(x, style.Digits, !data.IsWhole(x), q.Percent)}
	_, stored := unwrap(q.Is).(report.Twin)
	p.names, p.values = max(p.names, width(name, bodyFont)), max(p.values, cellWidth(q.Result, style))
	p.formulas, p.named = append(p.formulas, q), append(p.named, placed{q, row})
	for i, piece := range pieces(strings.TrimSpace(working + remark)) {
		p.add(1, func(g *grid) {
			at := p.valueColumn
			after := max(p.across(), at+2) - at - 1
			g.open(float64(max(lines(name, bodyFont, p.span(0, at)), lines(piece, bodyFont, p.span(at+1, after)))))
			if i == 0 {
				g.text(0, at, name, look{wrap: true, math: true})
				g.formula(at, q, q.Result, l, false)
			}
			if remark != "" || stored {
				g.mark(at+1, struckOnEdit)
			}
			g.text(at+1, after, strings.TrimRight(piece, " "), look{wrap: true, align: flushLeft})
			if piece != "" && q.Result.Kind == data.Number && !q.Result.Missing {
				g.strike(g.here(at+1), place{p.worksheet, row, at}, q.Result.Number)
			}
			g.shut()
		})
	}
}

func cellWidth(d data.Datum, style words.Style) float64 {
	need := width(words.Cell(d).In(style), boldFont)
	if d.Kind == data.Number && !d.Missing {
		need = max(need, numberWidth(d.Number, style.Digits, true))
	}
	return min(need, widest)
}

// widen makes room in a column.
func (p *page) widen(col int, need float64) {
	for len(p.widths) <= col {
		p.widths = append(p.widths, narrowest)
	}
	p.widths[col] = max(p.widths[col], need)
}

// fit gives the page columns enough for its sentences, and picks the one for the values of its equations.
func (p *page) fit() {
	const forWorking = 70.0
	total := pageWidth
	if p.named != nil {
		names := min(p.names, widest)
		if p.widths == nil {
			p.widen(0, names)
		}
		for p.valueColumn = 1; p.span(0, p.valueColumn) < names; p.valueColumn++ {
			p.widen(p.valueColumn, 0)
		}
		p.widen(p.valueColumn, p.values)
		p.widen(p.valueColumn+1, 0)
		total = max(total, p.span(0, p.valueColumn+1)+forWorking)
	}
	for short := total - p.span(0, len(p.widths)); short > 0; short -= widest / 2 {
		p.widen(len(p.widths), min(short, widest/2))
	}
	p.sentence = total
}

var liveNotice = words.Say("The numbers in boxes follow the data. Sentences, figures, the choice of rows and the shape of a tree stay as they were exported. "+
	"Once the data is edited, what may no longer hold is struck through.",
	"Angka di dalam kotak mengikuti data. Kalimat, gambar, pilihan baris, dan bentuk pohon tetap seperti saat diekspor. "+
		"Setelah data diubah, bagian yang mungkin tidak berlaku lagi akan tercoret.")
