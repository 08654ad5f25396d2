package files

import (
	"math"
	"runtime"
	"strings"

	"hitung/data/lanes"
)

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
	b.cells, b.lines = append(b.cells, cells[:b.width]...), append(b.lines, line)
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
			if p.forms != nil && len(cells[i*width]) <= longestForm {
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
	if p.forms != nil && len(cell) <= longestForm {
		p.forms.learn(cell, found.any(p.thousands))
	}
	return x
}

// A form is what short numbers share that differ only in their digits, and have zeros
// at the same ends. [plain] gives them all the same signs, and they are read in the same way.
type form struct {
	key     uint64
	before  uint64  // the lanes before the mark
	divisor float64 // with the number's sign
	length  int
}

const longestForm = 8

// forms are those that a column has shown, by a hash of their key.
type forms struct {
	table   [64]form
	longest int
}

// ends marks the lanes of the first digit, with or without a sign before it, and of the last.
var ends = [longestForm]uint64{0x80, 0x8080, 0x808080, 0x80008080, 0x80<<32 | 0x8080, 0x80<<40 | 0x8080, 0x80<<48 | 0x8080, 0x80<<56 | 0x8080}

// formOf returns the values of the digits among some characters, and the key of their form.
func formOf(characters uint64, length int) (digits, key uint64) {
	w := characters ^ zeros
	key = w & (nonDigits(w) >> 7 * 0xff)
	digits = w ^ key
	return digits, key | (digits+lanes.Lows)&ends[(length-1)&7]>>7
}

func (f *forms) at(key uint64) *form { return &f.table[key*0x9e3779b97f4a7c15>>58] }

// learn takes in a cell that [plain] has read. grouped says that its mark separates thousands.
func (f *forms) learn(cell string, grouped bool) {
	_, key := formOf(lanes.Few(cell), len(cell))
	learnt := form{key: key, divisor: 1, length: len(cell)}
	if mark := strings.LastIndexAny(cell, ".,"); mark >= 0 {
		learnt.before = 1<<(8*mark) - 1
		if !grouped {
			learnt.divisor = float64(powersOfTen[len(cell)-1-mark])
		}
	}
	if strings.Contains(cell, "-") {
		learnt.divisor = -learnt.divisor
	}
	*f.at(key), f.longest = learnt, max(f.longest, len(cell))
}

// read fills numbers from cells that lie a stride apart, until one has no known form, and returns how many.
// It calls nothing, and so stays in registers.
func (f *forms) read(numbers []float64, cells []string, stride int) int {
	if f.longest == 1 { // the answers of a questionnaire
		for i := range numbers {
			cell := cells[i*stride]
			if len(cell) != 1 || cell[0]-'0' > 9 {
				return i
			}
			numbers[i] = float64(int(cell[0] - '0'))
		}
		return len(numbers)
	}
	for i := range numbers {
		cell := cells[i*stride]
		if cell == "" {
			numbers[i] = math.NaN()
			continue
		}
		if len(cell) > longestForm {
			return i
		}
		digits, key := formOf(lanes.Few(cell), len(cell))
		form := f.at(key)
		if form.key != key || form.length != len(cell) {
			return i
		}
		// The digits before the mark move onto it, and then all to the last lanes. Adding 0 turns -0 into 0.
		digits = (digits + digits&form.before*0xff) << (-8 * len(cell) & 63)
		numbers[i] = float64(int64(lanes.Decimal(digits)))/form.divisor + 0
	}
	return len(numbers)
}
