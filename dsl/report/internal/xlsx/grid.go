package xlsx

import (
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"hitung/data"
	"hitung/dsl/report"
	"hitung/dsl/report/internal/office"
	"hitung/dsl/report/typeset"
	"hitung/dsl/words"
)

// A worksheet is a tab of the workbook.
type worksheet struct {
	number       int         // of its tab, from 1; 0 until it has one
	about        words.Text  // what it holds, for the contents
	name, prefix string      // the prefix goes before a cell in another sheet's formulas
	widths       []float64   // of the columns, in characters
	sentence     float64     // the width that a sentence runs over, if it is more than usual
	header       int         // the rows down to this one stay in view; 0 for a page of working
	rows         func(*grid) // writes the rows
	bare         bool        // nothing may stand above or below its table
	fixedRows    bool        // see [report.Sheet]
	marked       bool        // some cell has no formula
	sparse       bool        // some cell is withheld
}

// Sizes on a worksheet.
const (
	pageWidth  = 100.0 // characters
	narrowest  = 9.0
	widest     = 44.0
	lineHeight = 15.0 // points
	mostLines  = 26   // in one row
)

// width estimates how many characters of a column a line of text takes.
func width(text string, f font) float64 { return typeset.Ems(text)*2.1*f.scale() + 2.5 }

// lines estimates how many lines text takes when it is wrapped in room characters.
func lines(text string, f font, room float64) int {
	n := 0
	for line := range strings.SplitSeq(text, "\n") {
		n++
		used := width("", f)
		for word := range strings.SplitAfterSeq(line, " ") {
			w := width(word, f) - width("", f)
			if used+w > room+0.6 && used > width("", f) {
				n, used = n+1, width("", f)
			}
			for used += w; used > room+0.6; used -= room - 1 {
				n++
			}
		}
	}
	return n
}

// span is the width of n columns from the one given.
func (w *worksheet) span(from, n int) (total float64) {
	for _, width := range w.widths[from : from+n] {
		total += width
	}
	return total
}

// A grid streams the rows of a worksheet.
type grid struct {
	*book
	*worksheet
	style         words.Style // of the rows being written
	out           io.Writer
	buffer        []byte
	row           int // the one being written, counted from 0
	merges, links strings.Builder
	strikes       strings.Builder // conditional formats
	rules         int             // how many of those
	markings      [marks]markings
	anchors       strings.Builder
	figures       [][]byte
	last          look // spares most cells the search for a style
	lastID        int
}

// enter gives a worksheet the next tab.
func (b *book) enter(w *worksheet) {
	b.written = append(b.written, w)
	w.number = len(b.written)
}

func (b *book) write(w *worksheet) {
	if b.stopped() {
		return
	}
	if w.number == 0 {
		b.enter(w)
	}
	part := fmt.Sprintf("xl/worksheets/sheet%d.xml", w.number)
	g := &grid{book: b, worksheet: w, style: b.style, out: b.archive.Create(part, "spreadsheetml.worksheet")}

	view, orientation, across := `<sheetView showGridLines="0" workbookViewId="0"/>`, "portrait", 1
	if w.header > 0 {
		view = fmt.Sprintf(`<sheetView workbookViewId="0"><pane ySplit="%d" topLeftCell="A%d" activePane="bottomLeft" state="frozen"/></sheetView>`, w.header, w.header+1)
	}
	if total := w.span(0, len(w.widths)); total > 1.3*pageWidth {
		orientation, across = "landscape", int(math.Ceil(total/(2.2*pageWidth)))
	}
	var columns strings.Builder
	for j, width := range w.widths {
		fmt.Fprintf(&columns, `<col min="%d" max="%[1]d" width="%.1f" customWidth="1"/>`, j+1, width)
	}
	g.add(office.Prologue, "<worksheet", mainSchema, `><sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>`, within("sheetViews", view),
		`<sheetFormatPr defaultRowHeight="15"/>`, within("cols", columns.String()), "<sheetData>")
	w.rows(g)
	if w.marked && !w.bare {
		g.row++
		g.line(b.style.Say(fixedLegend), look{font: noteFont, fill: fixedFill})
	}
	if w.sparse && !w.bare {
		g.row++
		g.line(b.style.Say(withheldLegend), look{font: noteFont, fill: withheldFill})
	}
	g.writeMarks()
	g.add("</sheetData>", within("mergeCells", g.merges.String()), g.strikes.String(), within("hyperlinks", g.links.String()),
		`<pageMargins left="0.6" right="0.6" top="0.75" bottom="0.75" header="0.3" footer="0.3"/>`,
		fmt.Sprintf(`<pageSetup paperSize="9" orientation="%s" fitToWidth="%d" fitToHeight="0"/>`, orientation, across),
		`<headerFooter><oddFooter>&amp;L&amp;A&amp;R&amp;P</oddFooter></headerFooter>`,
		// A label such as 01 is text on purpose, and a count may rightly differ from its neighbours.
		`<ignoredErrors><ignoredError sqref="A1:XFD1048576" numberStoredAsText="1" formula="1" formulaRange="1"/></ignoredErrors>`)
	if g.figures != nil {
		g.add(`<drawing r:id="drawing"/>`)
	}
	g.add("</worksheet>")
	g.flush()
	if g.figures != nil {
		g.attach(part, fmt.Sprintf("drawings/drawing%d.xml", w.number))
	}
}

func (g *grid) add(pieces ...string) {
	for _, piece := range pieces {
		g.buffer = append(g.buffer, piece...)
	}
}

func (g *grid) flush() {
	g.size += len(g.buffer)
	if g.size+g.texts.xml.Len() > MaxBytes {
		g.refuse(tooLarge.Err(words.Int(MaxBytes >> 20)))
	}
	_, _ = g.out.Write(g.buffer) // see [office.Archive]
	g.buffer = g.buffer[:0]
}

// open starts a row that is so many lines of the body's font high.
func (g *grid) open(lines float64) {
	if g.row >= maxRows {
		g.refuse(tooManyRows.Err(words.Quoted(g.worksheet.name), words.Int(g.row+1), words.Int(maxRows)))
	}
	g.add(`<row r="`, strconv.Itoa(g.row+1))
	if lines != 1 {
		g.add(`" ht="`, strconv.FormatFloat(min(lines, mostLines+1)*lineHeight, 'f', 1, 64), `" customHeight="1`)
	}
	g.add(`">`)
}

func (g *grid) shut() {
	g.add("</row>")
	g.row++
	if len(g.buffer) > 1<<16 {
		g.flush()
	}
}

func (g *grid) here(col int) place { return place{g.worksheet, g.row, col} }

func (g *grid) start(col int, l look) {
	if l != g.last {
		g.last, g.lastID = l, g.styles.id(l)
	}
	g.buffer = strconv.AppendInt(append(append(g.buffer, `<c r="`...), data.ColumnLetters(col)...), int64(g.row+1), 10)
	g.buffer = strconv.AppendInt(append(g.buffer, `" s="`...), int64(g.lastID), 10)
}

// value writes a cell that holds no formula. Text is text whatever it looks like.
func (g *grid) value(col int, d data.Datum, l look) {
	g.start(col, l.holding(d))
	d = stored(d)
	switch {
	case d.Missing || d.Kind == data.Label && d.Label == "":
		g.add(`"/>`)
	case d.Kind == data.Label:
		g.add(`" t="s"><v>`, strconv.Itoa(g.texts.id(shared{g.fitting(d.Label), l.math && strings.Contains(d.Label, lowered)})), "</v></c>")
	default:
		g.add(cellTypes[d.Kind], "<v>", number(d.Number), "</v></c>")
	}
}

var cellTypes = [...]string{data.Number: `">`, data.Label: `" t="str">`, data.Logical: `" t="b">`}

func (g *grid) fitting(text string) string {
	if len(text) > maxText && length(text) > maxText {
		g.refuse(textTooLong.Err(words.Quoted(g.worksheet.name), words.Int(maxText)))
	}
	return text
}

// formula writes a cell that calculates f, whose value is d, and reports whether it needed a formula. See [compiler] for careful.
func (g *grid) formula(col int, f report.Formula, d data.Datum, l look, careful bool) bool {
	const explainable = 160 // characters
	careful = careful || d.Missing && fails(f)
	plain := compiler{book: g.book, here: g.here(col), style: g.style, careful: careful, numeric: d.Kind == data.Number}
	c := plain
	text := c.cell(f, d)
	if c.statistics > 1 && (c.unfit || len(text) > explainable) {
		c, c.lift = plain, true
		text = c.cell(f, d)
	}
	if text != "" && (g.header == 0 || g.worksheet == g.helpers) && !g.onPages.affords(c.visits) {
		text, c.fixed = "", true
	}
	if c.worded {
		d = said(f, g.style)
	}
	if c.fixed || g.header == 0 && g.isFixed(f) {
		g.marked, l.fill = true, fixedFill
		g.mark(col, struckOnEdit)
	}
	if text == "" {
		g.value(col, d, l)
		return false
	}
	if g.watch != nil && g.isGapless(f) {
		g.mark(col, struckOnGap)
	}
	g.spelled(col, text, c.array, d, l)
	return true
}

// spelled writes a cell with the text of its formula, whose value is d.
func (g *grid) spelled(col int, text string, isArray bool, d data.Datum, l look) {
	g.start(col, l.holding(d))
	d = stored(d)
	cached, array := number(d.Number), ""
	if d.Missing || d.Kind == data.Label {
		d.Kind, cached = data.Label, escape(g.fitting(d.String()))
	}
	if isArray {
		array = ` t="array" ref="` + g.here(col).relative() + `"`
	}
	g.add(cellTypes[d.Kind], "<f", array, ">", markup.Replace(text), "</f><v>", cached, "</v></c>")
}

// text writes words over n columns.
func (g *grid) text(col, n int, text string, l look) {
	g.boxes(col, n, text, l)
	if n > 1 {
		g.merge(g.here(col), g.here(col+n-1))
	}
}

// boxes writes words in the first of n cells, and gives the others its border.
func (g *grid) boxes(col, n int, text string, l look) {
	g.value(col, data.Text(text), l)
	for j := 1; j < n && l.boxed; j++ {
		g.value(col+j, data.Nil(), l)
	}
}

func (g *grid) merge(from, to place) {
	fmt.Fprintf(&g.merges, `<mergeCell ref="%s:%s"/>`, from.relative(), to.relative())
}

// strike has a cell struck through whenever another, on this sheet, no longer holds the number x.
func (g *grid) strike(cell, other place, x float64) {
	const noise = 1e-12 // what is left of a difference that is 0 on paper
	slack := significant(math.Abs(x)*data.Tolerance*100+noise, 1)
	differs := fmt.Sprintf("IFERROR(ABS(%s-%s)>%s,TRUE)", other.absolute(), num(x).in(raising), number(slack))
	g.condition(cell.relative(), struckLook, differs)
}

// across is the number of columns that a sentence runs over.
func (w *worksheet) across() int {
	n := 1
	for n < len(w.widths) && w.span(0, n) < max(w.sentence, pageWidth)-0.01 {
		n++
	}
	return n
}

// line writes a row that is one wrapped text.
func (g *grid) line(text string, l look) {
	n := g.across()
	l.wrap = true
	g.open(float64(lines(text, l.font, g.span(0, n))) * l.font.height())
	g.text(0, n, text, l)
	g.shut()
}

// height is that of a line, as a multiple of the body's.
func (f font) height() float64 {
	if f == titleFont || f == sectionFont {
		return f.scale()
	}
	return 1
}

// number writes the fewest digits that read back as x.
func number(x float64) string {
	const leastNormal = 0x1p-1022 // a spreadsheet has nothing smaller
	switch a := math.Abs(x); {
	case a < leastNormal:
		return "0"
	case a < 1e-6 || a >= 1e15:
		return strconv.FormatFloat(x, 'E', -1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

var (
	fixedLegend = words.Say("A cell of this colour holds a value from hitung that has no spreadsheet formula, or whose formula would need data that was left out, or take too long to recalculate. "+
		"It stays as it is when the data changes, also in the formulas that use it.",
		"Sel berwarna ini berisi nilai dari program hitung yang tidak memiliki rumus spreadsheet, atau yang rumusnya memerlukan data yang tidak disertakan atau terlalu lama dihitung ulang. "+
			"Nilai itu tetap saat data diubah, juga dalam rumus yang memakainya.")
	tooLarge    = words.Say("the workbook would be larger than {0} MB before it is zipped", "workbook akan lebih besar dari {0} MB sebelum dikompres")
	textTooLong = words.Say("a text on the sheet {0} is longer than the {1} characters that a cell holds", "sebuah teks di sheet {0} lebih panjang dari {1} karakter yang dapat dimuat satu sel")
)
