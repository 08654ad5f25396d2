package files

import (
	"errors"
	"slices"
	"strings"
	"unsafe"

	"hitung/data"
	"hitung/data/work"
)

// maxSheetRows is the last line of a worksheet.
const maxSheetRows = 1 << 20

// The memory that a cell takes beside its text, and a row beside its cells.
const cellBytes, rowBytes = 16, 64

// A sheetBuilder gathers the filled cells of a worksheet, in any order, for the readers of every kind of workbook.
type sheetBuilder struct {
	rows    []row
	index   map[int]int // the position in rows of each line; nil while the lines have only risen
	current int         // that of the last cell's line
	spare   []string    // room for the cells of the next rows
	cells   int
	bytes   int // of their text, which a workbook may store once and use in every cell
	merged  []area
	dates   map[int]*shownDates // by column
	unsaved int                 // formulas without a stored result

	hiddenRows    map[int]bool
	hiddenColumns [][2]int // first and last

	saved    bool // it is a table that hitung saved, with its header in row 1
	unbroken int  // the last line of that table
	peek     bool // stop with errHasData once the sheet is more than a cover
}

// A cover is a sheet of at most coverRows rows, of which none but the first has two cells.
const coverRows = 5

var errHasData = errors.New("files: the sheet has data")

// set puts text on a line, counted from 1, in a column, counted from 0.
func (b *sheetBuilder) set(line, column int, text string) error {
	if strings.HasPrefix(text, dateMark) {
		text = b.keepDate(column, text)
	}
	switch {
	case isBlank(text):
		return b.spend(1, 0, len(text))
	case line < 1 || line > maxSheetRows || column < 0 || column >= data.MaxColumns:
		return &Error{Fault: Damaged}
	case len(b.rows) == 0 || b.rows[b.current].line != line:
		b.moveTo(line)
	}
	r := &b.rows[b.current]
	short := max(0, column+1-len(r.cells))
	if err := b.spend(1, short, len(text)); err != nil {
		return err
	}
	if column >= cap(r.cells) {
		work.Claim(short * cellBytes)
	}
	r.cells = slices.Grow(r.cells, short)[:len(r.cells)+short]
	r.cells[column] = text
	if b.peek && (b.saved || len(b.rows) > coverRows || len(b.rows) > 1 && len(r.filled(0, column)) > 0) {
		return errHasData
	}
	return nil
}

// spend counts cells and their text, so many times over, against the limits.
func (b *sheetBuilder) spend(times, cells, bytes int) error {
	switch {
	case int64(b.cells)+int64(times)*int64(cells) > MaxSheetCells:
		return &Error{Fault: SheetTooLarge}
	case int64(b.bytes)+int64(times)*int64(bytes) > MaxUnpacked:
		return &Error{Fault: UnpacksTooLarge}
	}
	b.cells, b.bytes = b.cells+times*cells, b.bytes+times*bytes
	return nil
}

func (b *sheetBuilder) moveTo(line int) {
	const widestGuess, mostSpare = 256, 1 << 15
	if b.index == nil && len(b.rows) > 0 && line <= b.rows[len(b.rows)-1].line {
		b.index = map[int]int{}
		for i, r := range b.rows {
			b.index[r.line] = i
		}
	}
	i, known := b.index[line]
	if !known {
		i = len(b.rows)
		width := 0
		if i > 0 {
			width = min(len(b.rows[i-1].cells), widestGuess)
		}
		work.Claim(rowBytes)
		if width > len(b.spare) {
			b.spare = work.Make[string](min(width*i, mostSpare))
		}
		b.rows, b.spare = append(b.rows, row{line, b.spare[:0:width]}), b.spare[width:]
	}
	if b.index != nil {
		b.index[line] = i
	}
	b.current = i
}

// repeatRow copies the last cell's row to the lines after it. Too many copies are refused before one is made.
func (b *sheetBuilder) repeatRow(copies int) error {
	first := b.rows[b.current]
	bytes := 0
	for _, cell := range first.cells {
		bytes += len(cell)
	}
	switch err := b.spend(copies, len(first.cells), bytes); {
	case err != nil || copies == 0:
		return err
	case first.line+copies > maxSheetRows:
		return &Error{Fault: Damaged}
	case b.peek && (len(b.rows)+copies > coverRows || len(first.filled(0, len(first.cells))) > 1):
		return errHasData
	}
	for i := range copies {
		work.Claim(len(first.cells) * cellBytes)
		b.moveTo(first.line + 1 + i)
		b.rows[b.current].cells = append(b.rows[b.current].cells, first.cells...)
	}
	return nil
}

// A textArena makes many short strings in few allocations.
type textArena struct {
	free  []byte
	chunk int // the size of the latest allocation
}

// keep returns a string of the prefix and the text.
func (a *textArena) keep(prefix string, text []byte) string {
	kept := a.take(len(prefix) + len(text))
	for i := range len(prefix) {
		kept[i] = prefix[i]
	}
	copy(kept[len(prefix):], text)
	return unsafe.String(unsafe.SliceData(kept), len(kept))
}

func (a *textArena) clone(text string) string {
	kept := a.take(len(text))
	return unsafe.String(unsafe.SliceData(kept), copy(kept, text))
}

// take returns bytes that are given out only once, so that a string may be made of them.
func (a *textArena) take(size int) []byte {
	if size > len(a.free) {
		a.grow(size)
	}
	taken := a.free[:size]
	a.free = a.free[size:]
	return taken
}

func (a *textArena) grow(least int) {
	const smallestChunk, largestChunk = 1 << 8, 1 << 18
	a.chunk = min(max(2*a.chunk, smallestChunk), largestChunk)
	a.free = work.Make[byte](max(least, a.chunk))
}
