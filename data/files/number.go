package files

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"hitung/data/lanes"
)

// signs are what cells tell about their column, one bit for each kind of evidence.
type signs uint32

const (
	bare          signs = 1 << iota // a number without a unit
	dotDecimal                      // 1.5
	commaDecimal                    // 1,5
	dotGroups                       // 1.250.000
	commaGroups                     // 1,250,000
	dotUnsure                       // 1.250
	commaUnsure                     // 1,250
	uneven                          // an unsure number whose last digit is not 0
	threeDecimals                   // 0.250, which shows that the file pads its decimals
	bracketed                       // (350), the accounting format's minus
	rupiah                          // Rp 500
	withUnit                        // 23 TH
	code                            // 007, or more digits than a float64 holds
	absent                          // NA and its kin
	dash                            // a mark that is missing in any column
	word                            // anything else

	unsure  = dotUnsure | commaUnsure
	numeric = bare | withUnit
)

func (s signs) any(of signs) bool { return s&of != 0 }
func (s signs) all(of signs) bool { return s&of == of }

// exactDigits is how many digits a float64 always holds.
const exactDigits = 15

// powersOfTen are those that a uint64 holds.
var powersOfTen = [...]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19}

// quotient returns a / b rightly rounded. It divides to at least 62 bits, and
// sets the last if there is a remainder, so that a near half is not taken for a half.
func quotient(a, b uint64) float64 {
	shiftA, shiftB := bits.LeadingZeros64(a), bits.LeadingZeros64(b)
	a, b = a<<shiftA, b<<shiftB
	q, remainder := bits.Div64(a>>1, a<<63, b)
	return float64(int64(q>>1|q&1|min(remainder, 1))) * math.Float64frombits(uint64(1023-62-shiftA+shiftB)<<52)
}

// zeros turns the characters of digits into their values, in which nonDigits finds the lanes that held something else.
const zeros = '0' * lanes.Ones

func nonDigits(values uint64) uint64 {
	return (values&lanes.Lows + (0x80-10)*lanes.Ones | values) & lanes.Tops
}

// withDigits appends eight or more digits to a number, and reports whether they are all digits.
func withDigits(whole uint64, s string) (uint64, bool) {
	odd := uint(len(s) % 8)
	w := (lanes.Eight(s) ^ zeros) << 8 << (56 - 8*odd)
	whole, others := whole*powersOfTen[odd]+lanes.Decimal(w), nonDigits(w)
	for s = s[odd:]; len(s) >= 8; s = s[8:] {
		w = lanes.Eight(s) ^ zeros
		whole, others = whole*1e8+lanes.Decimal(w), others|nonDigits(w)
	}
	return whole, others == 0
}

// plain reads digits with at most a minus sign and one mark, which is nearly
// every number of every file. Other text gives no signs. An unsure mark
// separates thousands if its sign is in thousands, and is otherwise decimal.
func plain(s string, thousands signs) (float64, signs) {
	if s == "" {
		return 0, 0
	}
	minus := (uint64(s[0]^'-') - 1) >> 63 // a branch would be mistaken for half of some columns
	s = s[minus:]
	var whole uint64
	mark := -1
	for i := 0; i < len(s); i++ {
		switch c := s[i]; {
		case c-'0' <= 9:
			whole = whole*10 + uint64(c-'0')
		case mark >= 0 || c != '.' && c != ',':
			return 0, 0
		case len(s)-i <= 8:
			mark = i
		default:
			var ok bool
			whole, ok = withDigits(whole, s[i+1:])
			if !ok {
				return 0, 0
			}
			mark, i = i, len(s)
		}
	}
	found, before, after := bare, len(s), 0
	if mark >= 0 {
		before, after = mark, len(s)-mark-1
		decimal, doubtful := dotDecimal, dotUnsure
		if s[mark] == ',' {
			decimal, doubtful = commaDecimal, commaUnsure
		}
		switch {
		case after == 0:
			return 0, 0
		case after != 3:
			found |= decimal
		case before > 3 || before == 0 || s[0] == '0':
			found |= decimal | threeDecimals
		case s[len(s)-1] == '0':
			found |= doubtful
		default:
			found |= doubtful | uneven
		}
	}
	switch {
	case before == 0 && after == 0:
		return 0, 0
	case before > 1 && s[0] == '0', after == 0 && before > exactDigits:
		found |= code
	}
	var x float64
	switch {
	case found.any(thousands):
		x = float64(int64(whole))
	case before+after <= exactDigits:
		x = float64(int64(whole)) / float64(int64(powersOfTen[after])) // both are exact, so the quotient is rightly rounded
	case before+after < len(powersOfTen), before == 1 && s[0] == '0' && after < len(powersOfTen):
		x = quotient(whole, powersOfTen[after])
	default:
		parsed, err := strconv.ParseFloat(strings.Replace(s, ",", ".", 1), 64)
		if err != nil {
			return 0, 0
		}
		x = parsed
	}
	return math.Float64frombits(math.Float64bits(x)|minus<<63) + 0, found // adding 0 turns -0 into 0
}

// parseNumber reads a tidied cell as one number, with whatever currency sign,
// thousands marks and unit it has. Other text gives no signs.
func parseNumber(s string, thousands signs) (x float64, found signs, unit string) {
	if digits, ok := strings.CutPrefix(s, storedMark); ok {
		digits, percent := strings.CutSuffix(digits, "%")
		x, _ = plain(digits, 0)
		if percent {
			return x, withUnit, "%"
		}
		return x, bare, ""
	}
	if x, found := plain(s, thousands); found != 0 {
		return x, found, ""
	}
	if !strings.ContainsFunc(s, isDigit) {
		return 0, 0, ""
	}
	if s[len(s)-1] == ')' {
		return parseLoss(s, thousands)
	}
	sign := 1.0
	takeSign := func() {
		for _, minus := range []string{"-", "−"} {
			if rest, ok := strings.CutPrefix(s, minus); ok && sign > 0 {
				s, sign = rest, -1
			}
		}
	}
	if points, most, ok := strings.Cut(s, " / "); ok && slices.Contains(fullMarks, most) { // a quiz in Google Forms
		s, unit = points, "/ "+most
	}
	if rest, ok := strings.CutPrefix(s, "+"); ok && len(rest) < 9 { // a longer one is a telephone number
		s = rest
	} else {
		takeSign()
	}
	for _, currency := range []string{"Rp.", "Rp", "IDR", "$", "€"} {
		if len(s) > len(currency) && strings.EqualFold(s[:len(currency)], currency) {
			s = strings.TrimPrefix(s[len(currency):], " ")
			if currency == "$" || currency == "€" {
				unit = currency
			} else {
				found = rupiah
			}
			takeSign()
			break
		}
	}
	if strings.HasSuffix(s, ",-") || strings.HasSuffix(s, ".-") {
		s, found = s[:len(s)-2], rupiah
	}
	if end := strings.LastIndexFunc(s, isDigit) + 1; end < len(s) {
		if end == 0 || unit != "" || !isUnit(s[end:]) {
			return 0, 0, ""
		}
		s, unit = s[:end], strings.ToLower(strings.Trim(s[end:], " ."))
		unit = cmp.Or(shortUnits[unit], unit)
	}
	if s == "" || s[0] == '-' {
		return 0, 0, ""
	}
	money := found.any(rupiah) && unit == ""
	if money {
		thousands = unsure
	}
	x, marks := magnitude(s, thousands)
	switch {
	case marks == 0:
		return 0, 0, ""
	case money && marks.any(dotUnsure): // rupiah never have three decimals
		marks = bare | dotGroups
	case money && marks.any(commaUnsure):
		marks = bare | commaGroups
	case unit != "":
		marks = marks&^bare | withUnit
	}
	return sign*x + 0, found | marks, unit
}

// parseLoss reads a number in brackets, which is how the accounting format writes a
// minus: (350,000), (Rp 500) or Rp (500). A bare (1) may also number an item, so
// it does not make its column one of numbers.
func parseLoss(s string, thousands signs) (float64, signs, string) {
	currency, inner, _ := strings.Cut(s[:len(s)-1], "(")
	if inner == "" || strings.ContainsFunc(currency, isDigit) || strings.ContainsAny(inner, "()+") {
		return 0, 0, ""
	}
	x, found, unit := parseNumber(currency+strings.TrimSpace(inner), thousands)
	switch {
	case found == 0, found.any(code), x < 0, unit != "" && !strings.Contains("%$€", unit):
		return 0, 0, ""
	case found == bare:
		found = 0
	}
	return -x + 0, found | bracketed, unit
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isNumber(cell string) bool {
	_, found, _ := parseNumber(tidy(cell), 0)
	return found != 0 && !found.any(code)
}

// magnitude reads an unsigned number that may have an exponent or thousands marks.
func magnitude(s string, thousands signs) (float64, signs) {
	if x, found := plain(s, thousands); found != 0 {
		return x, found
	}
	if e := max(strings.IndexByte(s, 'e'), strings.IndexByte(s, 'E')); e > 0 {
		_, found := plain(s[:e], 0)
		x, err := strconv.ParseFloat(strings.Replace(s, ",", ".", 1), 64)
		if found == 0 || err != nil || strings.Contains(s, "_") {
			return 0, 0
		}
		return x, found & (bare | code)
	}
	first := len(s) - len(strings.TrimLeftFunc(s, isDigit))
	if first < 1 || first > 3 || s[0] == '0' || !strings.Contains("., ", s[first:first+1]) {
		return 0, 0
	}
	digits, rest, group := append(make([]byte, 0, 32), s[:first]...), s[first:], s[first]
	for len(rest) >= 4 && rest[0] == group && strings.TrimLeftFunc(rest[1:4], isDigit) == "" {
		digits, rest = append(digits, rest[1:4]...), rest[4:]
	}
	if len(digits) == first || rest != "" && (rest[0] == group || rest[0] != '.' && rest[0] != ',') {
		return 0, 0
	}
	x, found := plain(string(append(digits, rest...)), 0)
	switch {
	case found == 0:
	case group == '.':
		found |= dotGroups
	case group == ',':
		found |= commaGroups
	}
	return x, found
}

var (
	// closeUnits may touch their number. Any other unit needs a space, for 1A and 2A are labels.
	closeUnits = strings.Fields("% ° °c kg g gr mg cm mm m km ml th thn tahun bln bulan hari jam menit rb ribu jt juta")
	// shortUnits are other ways of writing a unit.
	shortUnits = map[string]string{"th": "tahun", "thn": "tahun", "bln": "bulan", "rb": "ribu", "jt": "juta", "gr": "gram", "g": "gram"}
	// fullMarks are what a score such as 80 / 100 is out of.
	fullMarks = strings.Fields("10 15 20 25 30 40 50 100")
	// scalingUnits change what the digits mean, so every cell of the column must have them.
	scalingUnits = strings.Fields("% persen percent k ribu juta m miliar milyar thousand million billion")
	// lesserUnits are those that people add to a number when it is not in the column's own.
	lesserUnits = strings.Fields("bulan minggu hari menit detik gram ons month months week weeks day days")
	// dateWords follow a number without being its unit.
	dateWords = strings.Fields(`am pm wib wita wit jan feb mar apr may mei jun jul aug agu agt ags sep sept oct okt nov dec des
		january february march april june july august september october november december
		januari februari maret juni juli agustus oktober desember`)
	// absentWords are missing values among numbers, and labels among labels.
	absentWords = strings.Fields("na n/a n.a. nan null #n/a #div/0! #value! #ref! #num! #name? #null! rp- – —")
)

// isUnit reports whether what follows a number's last digit is one unit word.
func isUnit(suffix string) bool {
	unit, spaced := strings.CutPrefix(strings.ToLower(strings.TrimSuffix(suffix, ".")), " ")
	if slices.Contains(closeUnits, unit) {
		return true
	}
	return spaced && unit != "" && unit[0] != '/' && !slices.Contains(dateWords, unit) &&
		!strings.ContainsFunc(unit, func(r rune) bool { return !unicode.IsLetter(r) && r != '/' })
}

func isAbsent(text string) bool {
	return len(text) < 8 && slices.Contains(absentWords, strings.ToLower(strings.Replace(text, " ", "", 1)))
}
