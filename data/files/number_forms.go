package files

import (
	"math"
	"strings"

	"hitung/data/lanes"
)

// A form is what short numbers share that differ only in their digits, and have zeros
// at the same ends. [plain] gives them all the same signs, and they are read in the same way.
type form struct {
	key     uint64
	before  uint64  // the lanes before the mark
	divisor float64 // with the number's sign
	length  int
	shift   uint64 // the factor that moves the digits to the last lanes
}

const longestForm = 8

// forms are those that a column has shown.
type forms struct {
	list    []form
	slots   [512]uint8 // a hash table with linear probing, of positions in the list plus one
	longest int
}

// ends marks, for each length from 1, the lanes of the first digit, with or without a sign before it, and of the last.
var ends = func() (ends [longestForm]uint64) {
	for last := range ends {
		ends[last] = 0x8080 | 0x80<<(8*last)
	}
	return ends
}()

// formOf returns the values of the digits among some characters, and the key of their form.
func formOf(characters uint64, length int) (digits, key uint64) {
	w := characters ^ zeros
	key = w & (nonDigits(w) >> 7 * 0xff)
	digits = w ^ key
	return digits, key | (digits+lanes.Lows)&ends[(length-1)&7]>>7
}

// find returns a form, or else nil and the slot where it belongs.
func (f *forms) find(key uint64, length int) (*form, uint64) {
	for at := key * 0x9e3779b97f4a7c15 >> 55; ; at = (at + 1) % uint64(len(f.slots)) {
		i := uint(f.slots[at]) - 1
		if i >= uint(len(f.list)) {
			return nil, at
		}
		if form := &f.list[i]; form.key == key && form.length == length {
			return form, at
		}
	}
}

// learn takes in a cell that [plain] has read. grouped says that its mark separates thousands.
func (f *forms) learn(cell string, grouped bool) {
	_, key := formOf(lanes.Few(cell), len(cell))
	known, slot := f.find(key, len(cell))
	if known != nil || len(f.list) == math.MaxUint8 {
		return
	}
	learnt := form{key: key, divisor: 1, length: len(cell), shift: 1 << (8 * (longestForm - len(cell)))}
	if mark := strings.LastIndexAny(cell, ".,"); mark >= 0 {
		learnt.before = 1<<(8*mark) - 1
		if !grouped {
			learnt.divisor = float64(powersOfTen[len(cell)-1-mark])
		}
	}
	if strings.Contains(cell, "-") {
		learnt.divisor = -learnt.divisor
	}
	f.list, f.longest = append(f.list, learnt), max(f.longest, len(cell))
	f.slots[slot] = uint8(len(f.list))
}

// formsAtOnce is how many cells [forms.read] takes.
const formsAtOnce = 64

// read fills numbers from the cells, a stride apart, that have a known form, and returns a bit for each other.
// Its loops are short and call nothing, so that the processor works on many cells at once.
func (f *forms) read(numbers []float64, cells []string, stride int, within lanes.Text) (others uint64) {
	switch f.longest {
	case 0:
		return 1<<len(numbers) - 1
	case 1: // the answers of a questionnaire
		for i := range numbers {
			if cell := cells[i*stride]; len(cell) == 1 && cell[0]-'0' <= 9 {
				numbers[i] = float64(int(cell[0] - '0'))
			} else {
				others |= 1 << i
			}
		}
		return others
	}
	var digits, keys [formsAtOnce]uint64
	var lengths [formsAtOnce]int
	for i := range min(len(numbers), formsAtOnce) {
		cell, characters := cells[i*stride], uint64(0)
		if within.Holds(cell) {
			characters, _ = lanes.Short(cell)
		} else if cell != "" && len(cell) <= longestForm {
			characters = lanes.Few(cell)
		}
		digits[i], keys[i] = formOf(characters, len(cell))
		lengths[i] = len(cell)
	}
	for i := range min(len(numbers), formsAtOnce) {
		switch form, _ := f.find(keys[i], lengths[i]); {
		case form != nil:
			// The digits before the mark move onto it, and then all to the last lanes. Adding 0 turns -0 into 0.
			numbers[i] = float64(int64(lanes.Decimal((digits[i]+digits[i]&form.before*0xff)*form.shift)))/form.divisor + 0
		case lengths[i] == 0:
			numbers[i] = math.NaN()
		default:
			others |= 1 << i
		}
	}
	return others
}
