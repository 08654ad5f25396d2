package files

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"unsafe"

	"hitung/data"
)

// A numberFormat is as much of a cell's format as changes what its number means.
// The zero value is that of an ordinary number, whose decimals and currency change nothing.
type numberFormat struct {
	kind     formatKind
	width    int        // of a padded code
	date     dateLayout // of a date or time
	from1904 bool
	shown    map[float64]string // the dates made so far, as a column has few
}

type formatKind uint8

const (
	plainFormat   formatKind = iota
	exactFormat              // a number however long, as hitung saved it
	percentFormat            // 0.45 is shown as 45%
	paddedFormat             // 7 is shown as the code 007
	dateFormat
)

// builtInCode returns the code of a format that workbooks name by its number alone.
// Those that follow the reader's region are written year first.
func builtInCode(id int) string {
	switch {
	case id == 9, id == 10, id == 67, id == 68:
		return "0%"
	case id >= 15 && id <= 21:
		return [...]string{"d-mmm-yy", "d-mmm", "mmm-yy", "h:mm AM/PM", "h:mm:ss AM/PM", "hh:mm", "hh:mm:ss"}[id-15]
	case id == 22, id == 77:
		return "yyyy-mm-dd hh:mm"
	case id >= 45 && id <= 47:
		return [...]string{"mm:ss", "[h]:mm:ss", "mm:ss.0"}[id-45]
	case id == 32, id == 33, id == 75, id == 76, id >= 78 && id <= 80: // East Asian and Thai times
		return "hh:mm:ss"
	case id == 14, id >= 27 && id <= 36, id >= 50 && id <= 58, id >= 71 && id <= 74, id == 81:
		return isoDay
	}
	return ""
}

// formatToken finds the parts of a format's code: quoted and escaped text, a tag in brackets, a word, a run of one letter, or one sign.
var formatToken = regexp.MustCompile(`(?is)"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|y+|m+|d+|h+|s+(?:[.,]0+)?|.`)

// longestFormat is the most characters that Excel allows in a code, at four bytes each.
const longestFormat = 4 * 255

// classify reads a format's code. Only its first section counts, which is that of positive numbers.
func classify(code string) numberFormat {
	if len(code) > longestFormat {
		return numberFormat{}
	}
	var tokens []string
	percent := false
	for _, token := range formatToken.FindAllString(code, -1) {
		if token == ";" {
			break
		}
		tokens, percent = append(tokens, token), percent || token == "%"
	}
	if layout, ok := readDateLayout(tokens); ok {
		return numberFormat{kind: dateFormat, date: layout}
	}
	switch {
	case percent:
		return numberFormat{kind: percentFormat}
	case len(code) > 1 && strings.Trim(code, "0") == "":
		return numberFormat{kind: paddedFormat, width: len(code)}
	}
	return numberFormat{}
}

// A styleSheet gives the number format of each style of an Excel workbook.
type styleSheet struct {
	from1904 bool           // days count from 1904, as on an old Mac, and not from 1900
	codes    map[int]string // of the formats that the workbook defines
	ids      []int          // of each style's format
	formats  []*numberFormat
	byID     map[int]*numberFormat
}

func (s *styleSheet) define(id int, code string) {
	if s.codes == nil {
		s.codes = map[int]string{}
	}
	s.codes[id] = code
}

// add appends a style with the format of that id.
func (s *styleSheet) add(id int) { s.ids, s.formats = append(s.ids, id), append(s.formats, nil) }

var ordinaryFormat numberFormat

func (s *styleSheet) format(style int) *numberFormat {
	if style >= len(s.formats) {
		return &ordinaryFormat
	}
	if s.formats[style] == nil {
		s.formats[style] = s.formatOf(s.ids[style])
	}
	return s.formats[style]
}

func (s *styleSheet) formatOf(id int) *numberFormat {
	if f := s.byID[id]; f != nil {
		return f
	}
	code, defined := s.codes[id]
	if !defined {
		code = builtInCode(id)
	}
	f := classify(code)
	f.from1904 = s.from1904
	if s.byID == nil {
		s.byID = map[int]*numberFormat{}
	}
	s.byID[id] = &f
	return &f
}

// Whole numbers between these are identity numbers, which are labels in a text file too.
const shortestIdentity, pastIdentities = 1e15, 1e19

// cell returns the grid's cell for a stored number.
func (f *numberFormat) cell(x float64) string {
	if f.kind == percentFormat {
		x = data.Typed(100 * x)
	}
	switch {
	case math.IsNaN(x) || math.IsInf(x, 0):
		return "#NUM!"
	case f.kind == percentFormat:
		return stored(x) + "%"
	case f.kind == dateFormat && x >= 0 && x < pastLastDay:
		return f.dateCell(x)
	case f.kind == paddedFormat && x >= 0 && x < shortestIdentity:
		digits := data.Exact(math.Round(x))
		return strings.Repeat("0", max(0, f.width-len(digits))) + digits
	case f.kind != exactFormat && x >= shortestIdentity && x < pastIdentities:
		return data.Exact(x)
	}
	return stored(x)
}

func stored(x float64) string {
	return string(strconv.AppendFloat(append(make([]byte, 0, 32), storedMark...), x, 'f', -1, 64))
}

// writtenCell does the same for a number that XML spells out, and reports whether it is one.
func (f *numberFormat) writtenCell(digits []byte, kept *textArena) (string, bool) {
	if f.kind <= exactFormat && isShortestSpelling(digits) {
		return kept.keep(storedMark, digits), true
	}
	x, err := parseWritten(digits)
	if f.kind <= exactFormat && err == nil && math.Abs(x) < shortestIdentity {
		return kept.keep(storedMark, strconv.AppendFloat(make([]byte, 0, 32), x, 'f', -1, 64)), true
	}
	if x >= shortestIdentity && f.kind != exactFormat && strings.TrimFunc(string(digits), isDigit) == "" {
		return string(digits), true // some programs store more digits than a float64 holds
	}
	return f.cell(x), err == nil
}

// parseWritten is [strconv.ParseFloat], but [plain] is faster with the 17 digits that Excel writes.
func parseWritten(digits []byte) (float64, error) {
	text := unsafe.String(unsafe.SliceData(digits), len(digits))
	if x, found := plain(text, 0); found != 0 && x != 0 && strings.IndexByte(text, ',') < 0 {
		return x, nil
	}
	return strconv.ParseFloat(text, 64)
}

// isShortestSpelling reports whether digits are surely what [stored] would write, as nearly all in a sheet are.
func isShortestSpelling(digits []byte) bool {
	if len(digits) > 1 && digits[0] == '-' {
		digits = digits[1:]
	}
	if len(digits) > exactDigits {
		return false
	}
	point := len(digits)
	for i, c := range digits {
		if c == '.' && point == len(digits) {
			point = i
		} else if c-'0' > 9 {
			return false
		}
	}
	if point == 0 || point > 1 && digits[0] == '0' {
		return false
	}
	return point == len(digits) || digits[len(digits)-1] > '0'
}

func truth(b bool) string { return strings.ToUpper(strconv.FormatBool(b)) }
