package data

import (
	"math"
	"slices"
	"strings"
	"unicode"
)

// A Role is what a column's cells are to a model, which can learn only from an Attribute.
type Role uint8

// The roles.
const (
	Attribute  Role = iota // describes the cases
	Identifier             // tells the cases apart
	FreeText               // sentences, which hardly two cases share
)

// Role judges the named column. A first column that had no name is taken for an index, as pandas and R write one.
func (t *Table) Role(name string) Role {
	c := t.Column(name)
	if c == t.Columns[0] && name == "V1" && t.Column("V2") == nil {
		return c.role(keyHeader)
	}
	return c.Role()
}

// Role judges the column by its header and its cells: the more the header says, the less the cells need to.
func (c *Column) Role() Role { return c.role(readHeader(c.Name)) }

// IsIdentifier reports whether the column tells cases apart and does not describe them, as free text does too.
func (c *Column) IsIdentifier() bool { return c.Role() != Attribute }

func (c *Column) role(h header) Role {
	switch {
	case c.About.Stated:
		return c.About.Role
	case h == namingHeader, c.Kind == Number && numbersIdentify(c.Numbers, h):
		return Identifier
	case c.Kind == Label:
		return c.roleOfLabels(h)
	}
	return Attribute
}

// The bounds on how many different values a column has.
const (
	fewValues  = 4  // any attribute of two or three rows may have a value for each
	manyValues = 10 // more than the choices of an ordinary question
)

// sparseLabels gives the rows for each label below which labels single out cases. The bound rises with the
// number of labels: five jobs among seven people are an attribute, and 680 tickets among 890 passengers are not.
var sparseLabels = []struct {
	labels   int
	rowsEach float64
}{{50, 3}, {20, 2}, {manyValues, 1.5}, {fewValues, 1.12}}

func (c *Column) roleOfLabels(h header) Role {
	if c.opensWithRepeats() {
		return Attribute
	}
	counts := c.Counts()
	filled, distinct, once := 0, 0, 0
	for _, count := range counts {
		filled += count
		distinct += min(count, 1)
		if count == 1 {
			once++
		}
	}
	sparse := false
	for _, bound := range sparseLabels {
		sparse = sparse || distinct >= bound.labels && float64(filled) < bound.rowsEach*float64(distinct)
	}
	// Under an open question many write "none", and each of the others something of their own.
	openAnswers := distinct >= manyValues && 2*once > distinct
	switch {
	case h == measureHeader && distinct < manyValues:
		return Attribute
	case h < caseHeader && (sparse || openAnswers) && (h == textHeader || areSentences(c.Labels)):
		return FreeText
	case sparse, h >= caseHeader && distinct > 1 && distinct == filled:
		return Identifier
	case h >= caseHeader && distinct >= fewValues && 2*distinct > filled:
		return Identifier
	}
	return Attribute
}

// opensWithRepeats reports whether the first cells of a long column show that its labels are neither sparse nor mostly used once.
func (c *Column) opensWithRepeats() bool {
	const first = 1 << 12
	if len(c.Codes) <= first || len(c.Labels) > first {
		return false
	}
	filled, repeated := 0, 0
	for _, count := range (&Column{Codes: c.Codes[:first], Labels: c.Labels}).Counts() {
		filled, repeated = filled+count, repeated+min(count/2, 1)
	}
	return float64(filled) >= sparseLabels[0].rowsEach*float64(len(c.Labels)) && 2*repeated >= len(c.Labels)
}

// Counts returns how many cells of a label column have each label.
func (c *Column) Counts() []int {
	counts := make([]int, len(c.Labels))
	for _, code := range c.Codes {
		if code != NoLabel {
			counts[code]++
		}
	}
	return counts
}

// areSentences reports whether most of the first labels are longer than a
// name, or as long as one and have a word without the capital of a name.
func areSentences(labels []string) bool {
	const sample, shortestSentence, longestName = 100, 3, 6
	labels = labels[:min(len(labels), sample)]
	isLowerCase := func(word string) bool { return strings.IndexFunc(word, unicode.IsLower) == 0 }
	sentences := 0
	for _, label := range labels {
		words := strings.Fields(label)
		if len(words) > longestName || len(words) >= shortestSentence && slices.ContainsFunc(words[1:], isLowerCase) {
			sentences++
		}
	}
	return 2*sentences > len(labels)
}

// Measurements tie by chance, and a numbering does not. These are the ties that chance would have
// given, for each one found and one more, from which their absence marks a numbering.
const (
	tiesWithoutHint = 14 // as among 30 consecutive numbers; chance gives none once in a million columns
	tiesWithHint    = 5  // the header names a kind of case, or the numbers rise from 0 or 1
)

// Long numbers are identifiers even if they repeat, as they do once a spreadsheet has rounded them to 1.58E+18.
const (
	longKey         = 1e9  // under a header such as user_id, longer than any small code
	pastAnyAmount   = 1e17 // under any header, more than a country's budget in rupiah
	pastAnySerialID = 1e20 // more than 64 bits
)

func numbersIdentify(cells []float64, h header) bool {
	w, whole := wholeNumbersOf(cells)
	switch {
	case !whole, h == measureHeader:
		return false
	case h == keyHeader && w.low >= longKey, w.low >= pastAnyAmount && w.high < pastAnySerialID:
		return true
	case w.count < fewValues:
		return false
	case h == keyHeader:
		// A few rows may share a ticket, but small codes repeat even in a short table.
		return w.repeatAtMost(w.count/10) || w.repeatAtMost(min(w.count/2, w.count-manyValues))
	case IsYear(w.low) && IsYear(w.high):
		return false
	}
	fromStart := w.low == 0 || w.low == 1
	switch {
	case fromStart && w.rising && w.span() == float64(w.count):
		return true
	case h == caseHeader && (fromStart || w.rising) && w.span() <= 2*float64(w.count) && w.repeatAtMost(0):
		return true
	case h == caseHeader, fromStart && w.rising:
		return w.lackTies(tiesWithHint)
	}
	return w.lackTies(tiesWithoutHint)
}

// IsYear reports whether x may be a year of our times.
func IsYear(x float64) bool { return IsWhole(x) && x >= 1900 && x <= 2100 }

// wholeNumbers sums up a column whose every value is whole and not negative.
type wholeNumbers struct {
	cells     []float64
	count     int // of the cells with a value
	low, high float64
	rising    bool
}

func wholeNumbersOf(cells []float64) (w wholeNumbers, ok bool) {
	w = wholeNumbers{cells: cells, low: math.Inf(1), high: -1, rising: true}
	for _, x := range cells {
		if math.IsNaN(x) {
			continue
		}
		if x < 0 || !IsWhole(x) {
			return w, false
		}
		w.count++
		w.rising = w.rising && x > w.high
		w.low, w.high = min(w.low, x), max(w.high, x)
	}
	return w, w.count > 0
}

func (w wholeNumbers) span() float64 { return w.high - w.low + 1 }

// lackTies reports whether the numbers repeat far less than as many drawn at random from their span would.
func (w wholeNumbers) lackTies(expectedForEach float64) bool {
	n := float64(w.count)
	expected := n * (n - 1) / 2 / w.span()
	return w.repeatAtMost(int(min(expected/expectedForEach, n/10+1)) - 1)
}

// repeatAtMost reports whether no more than so many cells equal an earlier one.
func (w wholeNumbers) repeatAtMost(most int) bool {
	if most < 0 || float64(w.count-most) > w.span() {
		return false
	}
	if w.rising {
		return true
	}
	seen := map[float64]bool{}
	for _, x := range w.cells {
		switch {
		case math.IsNaN(x):
		case !seen[x]:
			seen[x] = true
		case most == 0:
			return false
		default:
			most--
		}
	}
	return true
}
