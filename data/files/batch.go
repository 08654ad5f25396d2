package files

import (
	"math"
	"math/bits"
	"strings"

	"hitung/data/lanes"
)

// A batch holds the cells of some rows column by column, since a loop down one column is short and predictable.
type batch struct {
	positions []int // of the columns in a row
	cells     []string
	lines     []int // of its rows, with room for as many as it can hold
}

func newBatch(parts []part, rows int) *batch {
	const cachedCells, leastRows = 1 << 10, 16
	rows = min(rows, max(cachedCells/len(parts), leastRows)) | 1 // an odd stride spreads the columns over the cache
	b := &batch{cells: make([]string, len(parts)*rows), lines: make([]int, 0, rows)}
	for k := range parts {
		b.positions = append(b.positions, parts[k].at)
	}
	return b
}

// add reports whether the batch is full. Inlined, its loop would run short of registers.
//
//go:noinline
func (b *batch) add(line int, cells []string) (full bool) {
	all, place, stride := b.cells, len(b.lines), cap(b.lines)
	for _, at := range b.positions {
		all[place] = cells[at]
		place += stride
	}
	b.lines = append(b.lines, line)
	return len(b.lines) == stride
}

// flush reads a batch into the rows of the parts that precede end, and empties it.
func (b *body) flush(batch *batch, parts []part, end int) {
	lines := batch.lines
	for k := range parts {
		p, cells := &parts[k], batch.cells[k*cap(lines):][:len(lines)]
		if p.spellings != nil {
			p.spellings.encode(p.codes[end-len(lines):], cells)
			continue
		}
		numbers := p.numbers[end-len(lines):][:len(cells)]
		if p.usual.read(numbers, cells) {
			continue
		}
		for i, cell := range cells {
			if !math.IsNaN(numbers[i]) {
				continue
			}
			x, found := plain(cell, p.thousands)
			if found == 0 || !p.known.all(found) {
				x = b.number(p, cell, lines[i])
			} else if len(cell) <= 9 {
				p.usual.learn(cell, found, p.thousands)
			}
			numbers[i] = x
		}
	}
	batch.lines = lines[:0]
}

// usualForms are the forms of short number that a column has shown, so that more of them tell nothing new.
// Numbers of one form have the same length, the same mark in the same place, and zeros at the same ends:
// [plain] gives them all the same signs.
type usualForms struct {
	mark     byte
	decimals [formCount]uint8 // one more than the digits to divide off; 0 for a form not yet seen
}

const formCount = 8 * 8 * 4

// form numbers the form of up to eight characters, with a mark at a place that is not the last, or else without one.
func form(s string, mark int) uint8 {
	isZero := func(c byte) int { return int((uint(c^'0') - 1) >> (bits.UintSize - 1)) }
	return uint8((len(s)-1)<<5 | mark<<2 | isZero(s[0])<<1 | isZero(s[len(s)-1]))
}

// learn takes in a cell in which [plain] found some signs.
func (u *usualForms) learn(cell string, found, thousands signs) {
	cell = strings.TrimPrefix(cell, "-")
	mark, decimals := strings.IndexAny(cell, ".,"), 0
	switch {
	case len(cell) > 8:
		return
	case mark < 0:
		mark = len(cell) - 1
	case u.mark != 0 && u.mark != cell[mark]:
		return
	case found.any(thousands):
		u.mark = cell[mark]
	default:
		u.mark, decimals = cell[mark], len(cell)-1-mark
	}
	u.decimals[form(cell, mark)] = uint8(1 + decimals)
}

// divisors are the powers of ten by [usualForms.decimals], and then their negatives.
var divisors = [32]float64{math.NaN(), 1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 16: math.NaN(), -1, -1e1, -1e2, -1e3, -1e4, -1e5, -1e6, -1e7}

// read writes the number of each cell that has a usual form, and NaN for the others. It reports whether all have one.
func (u *usualForms) read(numbers []float64, cells []string) (all bool) {
	numbers, least := numbers[:len(cells)], 1
	for i, s := range cells {
		if len(s) == 1 && s[0]-'1' < 9 && u.decimals[0] != 0 { // the answers of a questionnaire
			numbers[i] = float64(int(s[0] - '0'))
			continue
		}
		var minus uint8
		if s != "" && s[0] == '-' {
			minus = 1
		}
		s = s[minus:]
		n := len(s)
		if n == 0 || n > 8 {
			numbers[i], least = math.NaN(), 0
			continue
		}
		// The digits move to the last lanes, and then over the mark.
		w, mark := (lanes.Few(s)^zeros)<<((64-8*n)&63), n-1
		if others := nonDigits(w); others != 0 {
			mark = n - 8 + bits.TrailingZeros64(others)>>3
			if others&(others-1) != 0 || mark == n-1 || s[mark] != u.mark {
				numbers[i], least = math.NaN(), 0
				continue
			}
			w = w&(others>>7-1)<<8 | w&^(others<<1-1)
		}
		decimals := u.decimals[form(s, mark)]
		numbers[i] = float64(int64(lanes.Decimal(w)))/divisors[(decimals|minus<<4)&31] + 0 // adding 0 turns -0 into 0
		least = min(least, int(decimals))
	}
	return least > 0
}
