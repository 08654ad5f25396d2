package files

import (
	"math/bits"
	"runtime"

	"hitung/data/lanes"
)

// A batch holds some rows, to be read a column at a time, since a loop down one column is short and predictable.
type batch struct {
	width int
	cells []string // row after row
	lines []int
	text  lanes.Text
}

func newBatch(width int, from block) *batch {
	const cachedCells, leastRows = 1 << 10, 16
	rows := min(from.most, max(cachedCells/width, leastRows))
	return &batch{width, make([]string, 0, width*rows), make([]int, 0, rows), lanes.Of(from.text)}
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
		for done := 0; done < rows; done += formsAtOnce {
			numbers, cells := p.numbers[end-rows+done:min(end-rows+done+formsAtOnce, end)], cells[done*width:]
			for others := p.forms.read(numbers, cells, width, batch.text); others != 0; others &= others - 1 {
				i := bits.TrailingZeros64(others)
				numbers[i] = b.anyNumber(p, cells[i*width], batch.lines[done+i])
			}
		}
	}
	batch.cells, batch.lines = batch.cells[:0], batch.lines[:0]
	runtime.Gosched() // lets the collector finish, which slows every write of a string while it runs
}

// anyNumber reads a cell of no known form, and learns the form if it tells nothing new.
func (b *body) anyNumber(p *part, cell string, line int) float64 {
	var x float64
	var found signs
	if cell == "" || cell[0] != storedMark[0] {
		x, found = plain(cell, p.thousands)
	} else {
		x, found = plain(cell[1:], 0)
		found &= bare
	}
	if found == 0 || !p.known.all(found) {
		return b.number(p, cell, line)
	}
	if len(cell) <= longestForm {
		p.forms.learn(cell, found.any(p.thousands))
	}
	return x
}
