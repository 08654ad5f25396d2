package files

import "runtime"

// A batch holds some rows, to be read a column at a time, since a loop down one column is short and predictable.
type batch struct {
	width int
	cells []string // row after row
	lines []int
}

func newBatch(width, rows int) *batch {
	const cachedCells, leastRows = 1 << 10, 16
	rows = min(rows, max(cachedCells/width, leastRows))
	return &batch{width, make([]string, 0, width*rows), make([]int, 0, rows)}
}

func (b *batch) add(line int, cells []string) (full bool) {
	n := len(b.cells)
	b.cells, b.lines = b.cells[:n+b.width], append(b.lines, line)
	for j, to := 0, b.cells[n:]; j < len(to); j++ { // copy would read in wide words what was just written in narrow ones, and wait
		to[j] = cells[j]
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
			p.spellings.encode(p.codes[end-rows:end], cells, width)
			continue
		}
		numbers := p.numbers[end-rows : end]
		for i := 0; i < rows; i++ {
			if len(cells[i*width]) <= longestForm {
				i += p.forms.read(numbers[i:], cells[i*width:], width)
			}
			if i < rows {
				numbers[i] = b.anyNumber(p, cells[i*width], batch.lines[i])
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
