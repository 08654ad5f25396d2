package web

import (
	"cmp"
	"slices"
	"sync"

	"hitung/data"
	"hitung/dsl"
	"hitung/dsl/report"
	"hitung/dsl/report/html"
	"hitung/dsl/report/paper"
	"hitung/dsl/words"
)

// pageRows is how many rows of a long table are shown at once.
const pageRows = 20

// blocksOf returns a statement's notes, then its value.
func blocksOf(out dsl.Output) []report.Block { return append(asides(out.Notes), out.Blocks()...) }

func asides(notes []words.Text) (blocks []report.Block) {
	for _, note := range notes {
		blocks = append(blocks, report.Paragraph{Text: note, Tone: report.Aside})
	}
	return blocks
}

// A laid is an element of a result, ready to be printed.
type laid struct {
	paper.Element
	long *Long // if it is the first page of a long table
}

// lay lays blocks out for the screen. Each long table is added to tables.
func (e *Engine) lay(blocks []report.Block, style words.Style, tables map[int]*longTable) (all []laid) {
	var long []*Long // for each table, in order; nil for a short one
	blocks = slices.Clone(blocks)
	for i, block := range blocks {
		switch t, isTable := longTableOf(block, style); {
		case t != nil:
			id := e.nextID()
			tables[id], blocks[i] = t, t.page(Paging{})
			long = append(long, &Long{ID: id, Rows: t.rows, PageRows: pageRows})
		case isTable:
			long = append(long, nil)
		}
	}
	for _, element := range paper.Screen(blocks, style) {
		next := laid{Element: element}
		if _, isTable := element.(paper.Table); isTable {
			next.long, long = long[0], long[1:]
		}
		all = append(all, next)
	}
	return all
}

// piecesOf prints some elements. Each long table is a piece of its own.
func piecesOf(all []laid) (pieces List[Piece], err error) {
	var elements []paper.Element
	for i, one := range all {
		elements = append(elements, one.Element)
		if one.long == nil && i+1 < len(all) && all[i+1].long == nil {
			continue
		}
		text, err := html.Laid(elements)
		if err != nil {
			return nil, err
		}
		pieces, elements = append(pieces, Piece{text, one.long}), nil
	}
	return pieces, nil
}

func (e *Engine) nextID() int {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.lastID++
	return e.lastID
}

// A longTable has more rows than a screen shows.
type longTable struct {
	frame report.Table // all but its rows
	style words.Style
	rows  int
	cell  func(row, column int) report.Cell

	mutex  sync.Mutex
	sorted sorting
	order  []int // of the rows under sorted; nil before any sorting
}

type sorting struct {
	column     int
	descending bool
}

// longTableOf returns nil for a block that is not a long table.
func longTableOf(block report.Block, style words.Style) (t *longTable, isTable bool) {
	switch b := block.(type) {
	case *report.Table:
		if len(b.Rows) <= report.ScreenRows || len(b.Header) == 0 {
			return nil, len(b.Header) > 0
		}
		cell := func(row, column int) report.Cell { return b.Rows[row][column] }
		return &longTable{frame: *b, style: style, rows: len(b.Rows), cell: cell}, true
	case report.Cases:
		frame := b.Table(report.ScreenRows)
		if b.Rows <= report.ScreenRows || len(frame.Header) == 0 {
			return nil, len(frame.Header) > 0
		}
		cell := func(row, column int) report.Cell { return likeFirst(frame.Rows[0][column], b, row) }
		return &longTable{frame: *frame, style: style, rows: b.Rows, cell: cell}, true
	}
	return nil, false
}

// likeFirst returns the cell of a row that stands under a cell of the first.
func likeFirst(first report.Cell, cases report.Cases, row int) report.Cell {
	switch f := first.Formula.(type) {
	case nil: // the gap between the first and the last of many columns
		return first
	case report.Ref:
		return report.Worth(f.Series.At(row))
	}
	return cases.Number(row)
}

func (t *longTable) page(p Paging) *report.Table {
	page := t.frame
	page.Rows = nil
	var order []int
	if p.Sort != nil && *p.Sort >= 0 && *p.Sort < len(page.Header) {
		order = t.ordered(sorting{*p.Sort, p.Descending})
	}
	from := min(max(p.From, 0), t.rows-1)
	for place := from; place < min(from+pageRows, t.rows); place++ {
		row, cells := place, make([]report.Cell, len(page.Header))
		if order != nil {
			row = order[place]
		}
		for j := range cells {
			cells[j] = t.cell(row, j)
		}
		page.Rows = append(page.Rows, cells)
	}
	return &page
}

// ordered sorts the rows. Ties keep their order, and empty cells come last either way.
func (t *longTable) ordered(by sorting) []int {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.order != nil && t.sorted == by {
		return t.order
	}
	keys := make([]data.Datum, t.rows)
	for row := range keys {
		keys[row] = sortKey(t.cell(row, by.column), t.style)
	}
	t.sorted, t.order = by, data.Sequence(t.rows)
	slices.SortFunc(t.order, func(i, j int) int {
		a, b := keys[i], keys[j]
		order := cmp.Or(cmp.Compare(a.Label, b.Label), cmp.Compare(a.Number, b.Number))
		switch {
		case a.Missing && b.Missing:
			order = 0
		case a.Missing:
			order = 1
		case b.Missing:
			order = -1
		case by.descending:
			order = -order
		}
		return cmp.Or(order, i-j)
	})
	return t.order
}

func sortKey(cell report.Cell, style words.Style) data.Datum {
	switch {
	case cell.Text != nil && cell.Text != report.None:
		return data.Text(data.Fold(style.Say(cell.Text)))
	case cell.Formula == nil:
		return data.Nil()
	}
	key := cell.Formula.Value()
	if ref, ok := cell.Formula.(report.Ref); ok && !key.Missing && key.Kind == data.Label && ref.Series.Column.Declared {
		return data.Num(float64(ref.Series.Column.Codes[ref.Row]))
	}
	key.Label = data.Fold(key.Label)
	return key
}

// Rows implements [Calls].
func (e *Engine) Rows(_ *Call, p Paging) (Fragment, error) {
	t := e.table(p.Table)
	if t == nil {
		return Fragment{}, tableGone.Err()
	}
	return fragment(t.style, t.page(p))
}

func (e *Engine) table(id int) *longTable {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	for _, cell := range e.shown {
		if t := cell.tables[id]; t != nil {
			return t
		}
	}
	return e.described[id]
}

func fragment(style words.Style, blocks ...report.Block) (Fragment, error) {
	printed, err := html.Styled(blocks, style)
	return Fragment{printed}, err
}

var tableGone = words.Say("Run the cell again to page through this table.", "Jalankan lagi selnya untuk menelusuri tabel ini.")
