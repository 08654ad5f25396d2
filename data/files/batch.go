package files

import (
	"runtime"

	"hitung/data/lanes"
)

// A batch holds some rows, to be read a column at a time, since a loop down one column is short and predictable.
type batch struct {
	width int
	cells []string // row after row
	lines []int
	text  lanes.Text

	flushed int // how many times
}

const batchesPerYield = 16

func newBatch(width int, from block) *batch {
	const cachedCells, leastRows = 1 << 10, 16
	rows := min(from.most, max(cachedCells/width, leastRows))
	return &batch{width: width, cells: make([]string, 0, width*rows), lines: make([]int, 0, rows), text: lanes.Of(from.text)}
}

func (b *batch) add(line int, cells []string) (full bool) {
	n := len(b.cells)
	b.cells, b.lines = b.cells[:n+b.width], append(b.lines, line)
	if &b.cells[n] != &cells[0] {
		copy(b.cells[n:], cells)
	}
	return len(b.lines) == cap(b.lines)
}

// flush reads a batch into the rows of the parts that precede end, and empties it.
func (b *body) flush(batch *batch, parts []part, end int) {
	rows, width := len(batch.lines), batch.width
	for k := 0; k < len(parts) && rows > 0; k++ {
		p := &parts[k]
		cells := batch.cells[p.at:]
		if p.spellings != nil {
			p.spellings.encode(p.codes[end-rows:end], cells, width, batch.text)
			continue
		}
		numbers := p.numbers[end-rows : end]
		for i := 0; i < rows; i++ {
			if len(cells[i*width]) <= longestForm {
				i += p.forms.read(numbers[i:], cells[i*width:], width, batch.text)
			}
			if i < rows {
				numbers[i] = b.anyNumber(p, cells[i*width], batch.lines[i])
			}
		}
	}
	batch.cells, batch.lines = batch.cells[:0], batch.lines[:0]
	batch.flushed++
	if batch.flushed%batchesPerYield == 0 {
		runtime.Gosched() // lets the collector finish, which slows every write of a string while it runs
	}
}

// anyNumber reads a cell of no known form, and learns the form if it tells nothing new.
func (b *body) anyNumber(p *part, cell string, line int) float64 {
	x, found := p.plain(cell)
	if found == 0 || !p.known.all(found) {
		return b.number(p, cell, line)
	}
	if grouped := found.any(p.thousands); len(cell) <= longestForm {
		p.forms.learn(cell, grouped, func(other string) bool {
			_, found := p.plain(other)
			return found != 0 && p.known.all(found) && found.any(p.thousands) == grouped
		})
	}
	return x
}

// plain is [plain] for a cell that may be a workbook's number.
func (p *part) plain(cell string) (float64, signs) {
	if cell == "" || cell[0] != storedMark[0] {
		return plain(cell, p.thousands)
	}
	x, found := plain(cell[1:], 0)
	return x, found & bare
}
