// Package xlsx prints reports as Excel workbooks (ECMA-376) whose numbers are
// live formulas over the data, each with its value cached.
//
// A workbook is made in four passes. The document is cut down to the cells that
// it may hand in (needs.go, trim.go). The working is laid out on pages, which
// gives its quantities their cells (page.go). Every formula is followed to the
// columns that it reads, which gives the sheets of cases, each once and within a
// budget for recalculation (cases.go, twice.go, budget.go). Then each
// worksheet is streamed into the archive (grid.go), its formulas being spelled
// as they are written (formula.go).
package xlsx

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"hitung/data/work"
	"hitung/dsl/report"
	"hitung/dsl/report/internal/office"
	"hitung/dsl/words"
)

// Limits on one workbook.
const (
	MaxCells = 10_000_000 // on its sheets of cases
	MaxBytes = 512 << 20  // of its worksheets before they are zipped
)

// Excel's own limits.
const (
	maxRows      = 1 << 20
	maxText      = 32_767 // characters in a cell
	maxFormula   = 8192   // characters in a formula
	maxLiteral   = 255    // characters in a text within a formula
	maxArguments = 255
	maxNesting   = 64
	maxName      = 31 // characters in a worksheet's name
)

const mainSchema = ` xmlns="` + office.Schemas + `spreadsheetml/2006/main" xmlns:r="` + office.Relations + `"`

// A book is a workbook in the making.
type book struct {
	ctx   context.Context
	meter *work.Meter
	err   error // the first; once it is set, every loop ends
	title string
	style words.Style // of what belongs to no one result, such as the sheets of cases

	pages   []*page
	sheets  []*sheet // in the order in which they were reached
	sheetOf map[*report.Sheet]*sheet
	columns map[*report.Series]*column
	unread  []*column // calculated columns whose formulas are yet to be followed
	cells   int
	twice   *likeness // nil for a saved table, which is written as it is

	inColumns, onPages budget

	withheld map[*report.Series]func(row int) bool // of the columns that have only some of their sheet's rows
	watch    *worksheet                            // see watch.go; nil if nothing is watched

	homes    map[*report.Quantity]place
	rowOf    map[*report.Quantity]report.Ref // those that are a whole cell of a series
	uses     map[*report.Quantity]int
	optional map[*report.Quantity]bool
	gapless  map[*report.Quantity]bool
	helpers  *worksheet // for quantities that stand nowhere else; written last
	helped   []*report.Quantity
	alike    map[string]place // by [book.key]

	archive  *office.Archive
	names    map[string]bool
	written  []*worksheet
	size     int
	pictures int
	styles   styles
	texts    texts
}

// Workbook prints a document as an .xlsx file.
func Workbook(ctx context.Context, doc report.Document) ([]byte, error) {
	b := &book{
		ctx: ctx, style: words.Default(words.English), archive: office.New(), names: map[string]bool{},
		sheetOf: map[*report.Sheet]*sheet{}, columns: map[*report.Series]*column{},
		homes: map[*report.Quantity]place{}, rowOf: map[*report.Quantity]report.Ref{}, uses: map[*report.Quantity]int{},
		optional: map[*report.Quantity]bool{}, gapless: map[*report.Quantity]bool{}, alike: map[string]place{},
		withheld: map[*report.Series]func(int) bool{}, styles: styles{ids: map[look]int{}}, texts: texts{ids: map[shared]int{}},
	}
	if len(doc.Parts) > 0 {
		b.style = doc.Parts[len(doc.Parts)-1].Style
	}
	b.styles.id(look{})
	doc = b.trim(doc)
	var order []*worksheet
	var contents *worksheet
	if table, ok := onlyTable(doc); ok {
		order = b.planTable(table)
	} else {
		contents, b.twice = b.planContents(), newLikeness(b)
		order = b.planWorking(doc)
		b.planWatch()
	}
	if contents != nil && (len(order) > 1 || b.watch != nil) { // a sheet that is alone needs no list
		b.enter(contents)
	}
	b.findAlike()
	b.ctx, b.meter = work.Begin(ctx, b.cells)
	for _, w := range order {
		b.write(w)
	}
	for _, w := range []*worksheet{b.helpers, b.watch} {
		if w != nil {
			b.write(w)
		}
	}
	b.writeNotes()
	if contents != nil && contents.number != 0 {
		b.writeContents(contents)
	}
	if b.stopped() {
		return nil, b.err
	}
	return b.close()
}

// remembered returns what is known under a key, and finds it the first time.
func remembered[K comparable, V any](known map[K]V, key K, find func() V) V {
	v, ok := known[key]
	if !ok {
		v = find()
		known[key] = v
	}
	return v
}

// onlyTable returns the table of a document that has nothing else to hand in.
func onlyTable(doc report.Document) (report.Cases, bool) {
	var blocks []report.Block
	for _, part := range doc.Parts {
		for _, block := range part.Blocks {
			if p, ok := block.(report.Paragraph); !ok || p.Tone != report.Aside {
				blocks = append(blocks, block)
			}
		}
	}
	if len(blocks) != 1 {
		return report.Cases{}, false
	}
	table, ok := blocks[0].(report.Cases)
	return table, ok
}

// planWorking lists the worksheets of a document: the loaded data, and then each
// page after the calculated sheets that it is the first to need.
func (b *book) planWorking(doc report.Document) []*worksheet {
	b.lay(doc)
	needed := make([]int, len(b.pages)) // how many sheets are reached by the end of each page
	for i, p := range b.pages {
		b.reachFrom(p)
		needed[i] = len(b.sheets)
	}
	for _, p := range b.pages {
		b.embed(p)
	}
	order := b.spread(b.sheets, true)
	done := 0
	for i, p := range b.pages {
		order = append(order, b.spread(readFirst(b.sheets[done:needed[i]]), false)...)
		done = needed[i]
		if p.worded || i+1 == len(b.pages) && len(order) == 0 {
			b.name(p.worksheet, cmp.Or(p.heading, b.style.Say(workingSheet)))
			p.about = aboutWorking(p)
			order = append(order, p.worksheet)
		}
	}
	return order
}

// readFirst puts each of some sheets after those of them that it reads.
func readFirst(sheets []*sheet) (sorted []*sheet) {
	waiting := map[*sheet]bool{}
	for _, s := range sheets {
		waiting[s] = true
	}
	var add func(sheets []*sheet)
	add = func(sheets []*sheet) {
		for _, s := range sheets {
			if waiting[s] {
				waiting[s] = false
				add(s.reads)
				sorted = append(sorted, s)
			}
		}
	}
	add(sheets)
	return sorted
}

func (b *book) refuse(p *words.Problem) {
	if b.err == nil {
		b.err = p.Hint(makeSmaller)
	}
}

func (b *book) stopped() bool {
	if b.err == nil {
		b.err = b.ctx.Err()
	}
	return b.err != nil
}

// writeNotes adds a sheet for what a saved table cannot say beside its rows.
func (b *book) writeNotes() {
	i := slices.IndexFunc(b.written, func(w *worksheet) bool { return w.bare && (w.marked || w.fixedRows) })
	if i < 0 {
		return
	}
	table, notes := b.written[i], &worksheet{widths: []float64{pageWidth}, bare: true}
	b.name(notes, b.style.Say(notesSheet))
	notes.rows = func(g *grid) {
		if table.fixedRows {
			g.line(b.style.Say(onSheet.With(words.Raw(table.name), fixedRows)), look{})
		}
		if table.marked {
			g.line(b.style.Say(fixedLegend), look{fill: fixedFill})
		}
	}
	b.write(notes)
}

func (b *book) close() ([]byte, error) {
	var tabs, links, titles strings.Builder
	for i, w := range b.written {
		fmt.Fprintf(&tabs, `<sheet name="%s" sheetId="%d" r:id="rId%[2]d"/>`, office.Escape(w.name), i+1)
		links.WriteString(office.Link(fmt.Sprint("rId", i+1), "worksheet", fmt.Sprintf("worksheets/sheet%d.xml", i+1)))
		if w.header > 0 {
			fmt.Fprintf(&titles, `<definedName name="_xlnm.Print_Titles" localSheetId="%d">%s$%d:$%[3]d</definedName>`, i, office.Escape(w.prefix), w.header)
		}
	}
	b.archive.XML("xl/workbook.xml", "spreadsheetml.sheet.main", "workbook", mainSchema,
		`<bookViews><workbookView/></bookViews><sheets>`+tabs.String()+"</sheets>"+
			within("definedNames", titles.String()+b.watchNames())+`<calcPr fullCalcOnLoad="1"/>`)
	b.archive.XML("xl/styles.xml", "spreadsheetml.styles", "styleSheet", mainSchema, b.styles.xml())
	b.archive.XML("xl/sharedStrings.xml", "spreadsheetml.sharedStrings", "sst", mainSchema, b.texts.xml.String())
	b.archive.Relate("xl/workbook.xml", links.String()+office.Link("styles", "styles", "styles.xml")+
		office.Link("strings", "sharedStrings", "sharedStrings.xml"))
	return b.archive.Close("xl/workbook.xml", b.title, b.style.Lang)
}

// within wraps content in an element. Excel refuses a list that is empty, so no content gives no element.
func within(element, content string) string {
	if content == "" {
		return ""
	}
	return "<" + element + ">" + content + "</" + element + ">"
}

var (
	workingSheet = words.Say("Working", "Perhitungan")
	notesSheet   = words.Say("Notes", "Catatan")
	onSheet      = words.Say("Sheet {0}: {1}", "Sheet {0}: {1}")
	makeSmaller  = words.Say("Save a table as .csv, or load fewer rows and columns for the workbook.",
		"Simpan tabel sebagai .csv, atau muat lebih sedikit baris dan kolom untuk workbook.")
)
