package data

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// ParseDate reads a date such as 2024-03-09, 9/3/24, 20240309 or Sabtu, 9 Maret 2024 14.30, or a spreadsheet's serial number.
// A year of four digits in front, or a month's name, overrules the order. With NoOrder the text must read in one way only.
// What is no date gives the missing value. A time zone and a fraction of a second are dropped.
func ParseDate(text string, order DateOrder) Datum {
	if d := ISODate(text); !d.Missing {
		return d
	}
	if d := serialDate(text); !d.Missing {
		return d
	}
	found := Nil()
	for candidate := YMD; candidate <= MDY; candidate++ {
		if order != NoOrder && candidate != order {
			continue
		}
		w, ok := scanDate(parted(text, candidate))
		if !ok {
			break
		}
		t, ok := w.in(candidate)
		switch {
		case !ok:
		case w.order != NoOrder && len(text) != compactDigits:
			return Date(t)
		case !found.Missing && !found.Time().Equal(t):
			return Nil()
		default:
			found = Date(t)
		}
	}
	return found
}

// ISODate reads only 2024-03-09 and 2024-03-09 14:30:00, as databases and [Date] write them, and is much faster for it.
func ISODate(text string) Datum {
	if len(text) != len(time.DateOnly) && len(text) != len(time.DateTime) || text[4] != '-' || text[7] != '-' {
		return Nil()
	}
	within := func(at, lo, hi int) (int, bool) {
		tens, ones := text[at]-'0', text[at+1]-'0'
		n := 10*int(tens) + int(ones)
		return n, tens <= 9 && ones <= 9 && lo <= n && n <= hi
	}
	const shortestMonth = 28
	century, okCentury := within(0, 0, 99)
	year, okYear := within(2, 0, 99)
	month, okMonth := within(5, 1, 12)
	day, ok := within(8, 1, 31)
	if ok && day > shortestMonth {
		_, ok = CalendarDay(100*century+year, month, day)
	}
	ok = ok && okCentury && okYear && okMonth && century+year > 0
	if ok && len(text) > len(time.DateOnly) {
		_, okHour := within(11, 0, 23)
		_, okMinute := within(14, 0, 59)
		_, okSecond := within(17, 0, 59)
		ok = okHour && okMinute && okSecond && text[10] == ' ' && text[13] == ':' && text[16] == ':'
	}
	if !ok {
		return Nil()
	}
	return Datum{Kind: Label, IsDate: true, Label: strings.TrimSuffix(text, " 00:00:00")}
}

// LooksLikeDate reports whether a text has the shape of a date, whether or not the calendar has it.
func LooksLikeDate(text string) bool {
	w, ok := scanDate(text)
	return ok && !w.unlikely()
}

// OpensAsISO reports whether a text that looks like a date opens as 2024-03-09 does. The alphabet puts such dates in order.
func OpensAsISO(text string) bool {
	return len(text) >= len(time.DateOnly) && text[4] == '-' && text[7] == '-' && isDigits(text[:4]) && isDigits(text[8:10])
}

func isDigits(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

// serialDate reads a spreadsheet's serial number. Only five digits count, from 1927 to 2173, so that a year is not taken for one.
func serialDate(text string) Datum {
	const serialDigits = 5
	whole, fraction, _ := strings.Cut(text, ".")
	if len(whole) != serialDigits || !isDigits(whole+fraction) || whole[0] == '0' {
		return Nil()
	}
	days, _ := strconv.ParseFloat(text, 64)
	return DaysLater(DayZero, days)
}

// compactDigits is the length of a date without separators.
const compactDigits = 8

// parted puts separators into a date that is written without any, such as 20240309.
func parted(text string, order DateOrder) string {
	switch {
	case len(text) != compactDigits || !isDigits(text):
		return text
	case order == YMD:
		return text[:4] + "-" + text[4:6] + "-" + text[6:]
	}
	return text[:2] + "-" + text[2:4] + "-" + text[4:]
}

// A writtenDate is the three fields of a date as they stand, and its time of day.
type writtenDate struct {
	fields    [3]int
	digits    [3]int    // 0 for a month's name
	order     DateOrder // if the text itself shows it
	separator string
	seconds   int
	fraction  bool // of a second
	zone      string
}

// FirstShortYear is the first year that two digits can stand for, as in Excel.
const FirstShortYear = 1930

// places are the positions of the year, the month and the day in each order.
var places = [...]struct{ year, month, day int }{YMD: {0, 1, 2}, DMY: {2, 1, 0}, MDY: {2, 0, 1}}

// in returns the moment that the fields give in an order, unless they show their own.
func (w *writtenDate) in(order DateOrder) (time.Time, bool) {
	at := places[cmp.Or(w.order, order)]
	year := w.fields[at.year]
	switch {
	case w.digits[at.month] > 2 || w.digits[at.day] > 2:
		return time.Time{}, false
	case w.digits[at.year] == 2:
		year = FirstShortYear + (year+100-FirstShortYear%100)%100
	case w.digits[at.year] != 4:
		return time.Time{}, false
	}
	day, ok := CalendarDay(year, w.fields[at.month], w.fields[at.day])
	return day.Add(time.Duration(w.seconds) * time.Second), ok
}

// unlikely reports whether the text is more often something else: a section 1.2.10, an account 1101.01.02, the scores 3 4 10.
func (w *writtenDate) unlikely() bool {
	const firstLikelyYear, lastLikelyYear = 1600, 2400
	long := slices.Index(w.digits[:], 4)
	switch {
	case w.digits == [3]int{4, 2, 2} && w.separator == "-":
		return false
	case long >= 0 && (w.fields[long] < firstLikelyYear || w.fields[long] > lastLikelyYear):
		return true
	case slices.Contains(w.digits[:], 0):
		return false
	}
	return w.separator == "" || long < 0 && (w.separator == "." || w.digits[2] != 2)
}

// A dateScanner reads a text from the left.
type dateScanner struct{ rest string }

func (s *dateScanner) run(belongs func(c byte) bool) string {
	n := 0
	for n < len(s.rest) && belongs(s.rest[n]) {
		n++
	}
	run := s.rest[:n]
	s.rest = s.rest[n:]
	return run
}

// number returns the value of a run of up to four digits, and its length, which is 0 for any other.
func (s *dateScanner) number() (value, digits int) {
	run := s.run(func(c byte) bool { return '0' <= c && c <= '9' })
	if len(run) > 4 {
		return 0, 0
	}
	for _, c := range []byte(run) {
		value = 10*value + int(c-'0')
	}
	return value, len(run)
}

func (s *dateScanner) word() string {
	return s.run(func(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '\'' })
}

// skipWord passes over the next word if it is one of these.
func (s *dateScanner) skipWord(words []string) (string, bool) {
	if s.rest == "" || s.rest[0] < 'A' {
		return "", false
	}
	before := *s
	word := Fold(s.word())
	if word == "" || !slices.Contains(words, word) {
		*s = before
		return "", false
	}
	return word, true
}

// gap passes over marks and spaces, and returns the marks.
func (s *dateScanner) gap() string {
	return strings.Trim(s.run(func(c byte) bool { return c == ' ' || c == ',' || c == '.' || c == '/' || c == '-' }), " ")
}

func (s *dateScanner) skip(marks string) bool {
	if s.rest == "" || strings.IndexByte(marks, s.rest[0]) < 0 {
		return false
	}
	s.rest = s.rest[1:]
	return true
}

var (
	// monthWords lists the names of each month in English and Indonesian, with their short and old forms.
	monthWords = [12]string{
		"jan january januari", "feb february februari peb pebruari", "mar march maret mrt", "apr april", "may mei", "jun june juni",
		"jul july juli", "aug august agustus agu agt ags agust", "sep sept september", "oct october oktober okt",
		"nov november nop nopember", "dec december desember des",
	}
	weekdayWords = strings.Fields(`monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun
		senin selasa rabu kamis jumat jum'at sabtu minggu ahad sen sel rab kam jum sab min mgg`)
	ordinalWords = []string{"st", "nd", "rd", "th"}
	clockWords   = []string{"t", "at", "pukul", "jam"}
	halfDayWords = []string{"am", "pm"}
	zoneWords    = []string{"z", "utc", "gmt", "wib", "wita", "wit"}

	monthOfWord = func() map[string]int {
		months := map[string]int{}
		for i, names := range monthWords {
			for name := range strings.FieldsSeq(names) {
				months[name] = i + 1
			}
		}
		return months
	}()
)

// MonthNamed returns the number of a month from its name, or 0.
func MonthNamed(name string) int { return monthOfWord[Fold(name)] }

func scanDate(text string) (w writtenDate, ok bool) {
	const longest = len("Wednesday, September 30th, 2024 at 12:30:00.000000 PM GMT+07:00")
	if len(text) > longest {
		return w, false
	}
	s := dateScanner{strings.TrimSpace(text)}
	if _, named := s.skipWord(weekdayWords); named {
		s.gap()
	}
	var gaps [3]string
	for i := range w.fields {
		if i > 0 {
			gaps[i] = s.gap()
		}
		w.fields[i], w.digits[i] = s.number()
		if w.digits[i] > 0 {
			s.skipWord(ordinalWords)
			continue
		}
		w.fields[i] = MonthNamed(s.word())
		if w.fields[i] == 0 || i == 2 || i == 1 && w.digits[0] == 0 {
			return w, false
		}
	}
	switch {
	case w.digits[0] == 4:
		w.order = YMD
	case w.digits[0] == 0:
		w.order = MDY
	case w.digits[1] == 0:
		w.order = DMY
	}
	w.separator = gaps[1]
	inFigures := w.digits[0] > 0 && w.digits[1] > 0
	if inFigures && (gaps[1] != gaps[2] || len(gaps[1]) > 1 || gaps[1] == ",") || slices.Contains(w.digits[:], 3) {
		return w, false
	}
	return w, s.rest == "" || s.clock(&w)
}

// clock reads the time of day and the zone that end a date.
func (s *dateScanner) clock(w *writtenDate) bool {
	s.gap()
	s.skipWord(clockWords)
	s.gap()
	hour, digits := s.number()
	if digits == 0 || !s.skip(":.") {
		return false
	}
	minute, digits := s.number()
	second := 0
	if digits == 2 && s.skip(":.") {
		second, digits = s.number()
		if s.skip(".,") {
			w.fraction = strings.Trim(s.run(func(c byte) bool { return '0' <= c && c <= '9' }), "0") != ""
		}
	}
	s.rest = strings.TrimSpace(s.rest)
	if half, ok := s.skipWord(halfDayWords); ok {
		if hour > 12 {
			return false
		}
		hour = hour%12 + 12*slices.Index(halfDayWords, half)
	}
	s.rest = strings.TrimSpace(s.rest)
	w.seconds, w.zone = (hour*60+minute)*60+second, s.rest
	s.skipWord(zoneWords)
	if s.skip("+-") {
		s.number()
		s.skip(":")
		s.number()
	}
	return s.rest == "" && digits == 2 && hour < 24 && minute < 60 && second < 60
}
