package files

import (
	"math"
	"slices"
	"strings"

	"hitung/data/lanes"
)

// A form is what some short numbers share that differ only in their digits, and are read in the same way.
// Each lane of such a number lies in a range of characters. The lanes after it are 0.
type form struct {
	least   uint64 // the start of each range
	spare   uint64 // what brings the width of each range to 0x7f
	digits  uint64 // the low half of each lane that holds a digit
	before  uint64 // the lanes before the mark
	shift   uint64 // the factor that moves the digits to the last lanes
	divisor float64
}

const longestForm = 8

// forms are those that a column has shown. The first is that of an empty cell.
type forms struct {
	list    []form
	latest  [256]uint8 // by [digitLanes], a position in the list
	longest int
}

func newForms() *forms { return &forms{list: []form{{spare: lanes.Lows, divisor: math.NaN()}}} }

func (f *forms) isFull() bool { return len(f.list) > math.MaxUint8 }

// digitLanes has a bit for each lane that may hold a digit, and none for a mark or a sign.
func digitLanes(characters uint64) uint8 { return uint8(lanes.Bits(characters << 3 & lanes.Tops)) }

// learn takes in a cell that [plain] has read. grouped says that its mark separates thousands. Plain minds no digit
// but a zero at either end, so isAlike is asked whether the cell with or without such a zero is read as this one is.
func (f *forms) learn(cell string, grouped bool, isAlike func(cell string) bool) {
	if f.isFull() {
		return
	}
	learnt := form{least: lanes.Few(cell), spare: lanes.Lows, divisor: 1, shift: 1 << (8 * (longestForm - len(cell)))}
	alike := []string{cell}
	for i, c := range slices.Backward([]byte(cell)) {
		if !isDigit(rune(c)) {
			continue
		}
		least, greatest := byte('0'), byte('9')
		if i < 2 || i == len(cell)-1 { // the first digit, with or without a sign before it, and the last
			others := withOtherDigit(alike, i)
			switch {
			case count(others, isAlike) == len(others):
				alike = append(alike, others...)
			case c == '0':
				greatest = '0'
			default:
				least = '1'
			}
		}
		learnt.least -= uint64(c-least) << (8 * i)
		learnt.spare -= uint64(greatest-least) << (8 * i)
		learnt.digits |= 0x0f << (8 * i)
	}
	if mark := strings.LastIndexAny(cell, ".,"); mark >= 0 {
		learnt.before = 1<<(8*mark) - 1
		if !grouped {
			learnt.divisor = float64(powersOfTen[len(cell)-1-mark])
		}
	}
	if strings.Contains(cell, "-") {
		learnt.divisor = -learnt.divisor
	}
	f.latest[digitLanes(lanes.Few(cell))] = uint8(len(f.list))
	f.list, f.longest = append(f.list, learnt), max(f.longest, len(cell))
}

// withOtherDigit returns the cells with a 1 for the 0 at a position, or with a 0 for any other digit.
func withOtherDigit(cells []string, at int) []string {
	others := make([]string, len(cells))
	for i, cell := range cells {
		digit := "0"
		if cell[at] == '0' {
			digit = "1"
		}
		others[i] = cell[:at] + digit + cell[at+1:]
	}
	return others
}

// read fills numbers from cells that lie a stride apart, until one has no known form, and returns how many.
// It calls nothing, and so stays in registers.
func (f *forms) read(numbers []float64, cells []string, stride int, within lanes.Text) int {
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
	list := f.list
	for i := range numbers {
		cell, characters := cells[i*stride], uint64(0)
		switch {
		case len(cell) > longestForm:
			return i
		case within.Holds(cell):
			characters, _ = lanes.Short(cell)
		case cell != "":
			characters = lanes.Few(cell)
		}
		form := &list[f.latest[digitLanes(characters)]]
		if above := characters - form.least; (above+form.spare|above)&lanes.Tops != 0 {
			return i
		}
		// The digits before the mark move onto it, and then all to the last lanes. Adding 0 turns -0 into 0.
		digits := characters & form.digits
		numbers[i] = float64(int64(lanes.Decimal((digits+digits&form.before*0xff)*form.shift)))/form.divisor + 0
	}
	return len(numbers)
}
