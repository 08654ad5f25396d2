package files

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"hitung/data"
)

// A dateLayout writes a date or time as its format shows it. The zero value,
// for a date without a format, writes 2024-03-09 or 2024-03-09 14:30:00.
type dateLayout struct {
	parts      []datePart
	names      *calendarNames
	order      data.DateOrder // if it shows a whole date
	step       time.Duration  // the least time that it shows, down to a second
	twelveHour bool
	fraction   int // digits after the seconds
}

// A datePart is a field written with so many letters, or else literal text.
type datePart struct {
	field   byte // y, m, d, h, n for minutes, s, a for AM/PM; H, M and S count on past a day
	letters int
	text    string
}

// calendarNames are those of the months from January, and of the days from Sunday.
type calendarNames struct{ months, shortMonths, days, shortDays []string }

var (
	englishCalendar = calendarNames{
		strings.Fields("January February March April May June July August September October November December"),
		strings.Fields("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"),
		strings.Fields("Sunday Monday Tuesday Wednesday Thursday Friday Saturday"),
		strings.Fields("Sun Mon Tue Wed Thu Fri Sat"),
	}
	indonesianCalendar = calendarNames{
		strings.Fields("Januari Februari Maret April Mei Juni Juli Agustus September Oktober November Desember"),
		strings.Fields("Jan Feb Mar Apr Mei Jun Jul Agu Sep Okt Nov Des"),
		strings.Fields("Minggu Senin Selasa Rabu Kamis Jumat Sabtu"),
		strings.Fields("Mgg Sen Sel Rab Kam Jum Sab"),
	}
	// followedLocales are the tags, as in [$-409], of the formats that are written as they show. Those of
	// other regions have their own names and calendars, so their dates are written as isoDay.
	followedLocales = map[string]*calendarNames{
		"": &englishCalendar, "409": &englishCalendar, "1010409": &englishCalendar, "en-us": &englishCalendar,
		"809": &englishCalendar, "en-gb": &englishCalendar,
		"f800": &englishCalendar, "f400": &englishCalendar, "x-sysdate": &englishCalendar, "x-systime": &englishCalendar,
		"421": &indonesianCalendar,
	}
)

// The codes for a date in the order that none can mistake.
const (
	isoDay    = "yyyy-mm-dd"
	isoMoment = "yyyy-mm-dd hh:mm:ss"
)

// readDateLayout reports whether the tokens of a format's code show a date or time, and how.
func readDateLayout(tokens []string) (dateLayout, bool) {
	var l dateLayout
	locale := ""
	for _, token := range tokens {
		lower := strings.ToLower(token)
		inner := strings.Trim(lower, "[]")
		switch first := lower[0]; {
		case strings.HasPrefix(lower, "[$-"):
			locale = strings.TrimLeft(inner, "$-0")
		case first == '[' && inner != "" && strings.Trim(inner, inner[:1]) == "" && strings.Contains("hms", inner[:1]):
			l.parts = append(l.parts, datePart{field: strings.ToUpper(inner)[0], letters: len(inner)})
		case first == '[', first == '*', first == '_', lower == "general":
		case lower == "am/pm", lower == "a/p":
			l.twelveHour = true
			l.parts = append(l.parts, datePart{field: 'a', text: token})
		case strings.IndexByte("ymdhs", first) >= 0:
			zeros := strings.Count(lower, "0")
			l.fraction = max(l.fraction, zeros)
			l.parts = append(l.parts, datePart{field: first, letters: strings.Count(lower, lower[:1]), text: strings.Trim(lower, "ymdhs0")})
		case first == '\\':
			l.parts = append(l.parts, datePart{text: token[1:]})
		default:
			l.parts = append(l.parts, datePart{text: strings.Trim(token, `"`)})
		}
	}
	l.findMinutes()
	l.findOrder()
	l.findStep()
	l.names = followedLocales[locale]
	switch {
	case l.names != nil:
	case l.has("y") && l.has("m") && l.has("d") && l.has("h"):
		return classify(isoMoment).date, true
	case l.has("y") && l.has("m") && l.has("d"):
		return classify(isoDay).date, true
	case locale == "id-id": // a time or a month alone is no date, and keeps its form
		l.names = &indonesianCalendar
	default:
		l.names = &englishCalendar
	}
	return l, l.has("ymdhnsHMS")
}

func (l *dateLayout) has(fields string) bool {
	return slices.ContainsFunc(l.parts, func(p datePart) bool { return strings.IndexByte(fields, p.field) >= 0 })
}

// findMinutes tells the m of minutes from that of months: it follows hours or precedes seconds.
func (l *dateLayout) findMinutes() {
	previous := &datePart{}
	for i := range l.parts {
		p := &l.parts[i]
		switch {
		case p.field == 0:
			continue
		case p.field == 'm' && p.letters <= 2 && (previous.field == 'h' || previous.field == 'H'):
			p.field = 'n'
		case p.field == 's' && previous.field == 'm' && previous.letters <= 2:
			previous.field = 'n'
		}
		previous = p
	}
}

const (
	pastLastDay = 2958466 // the serial number of 1 January 10000
	// firstTrueDay is 1 March 1900. Excel counts a 29 February before it, which that year did not have.
	firstTrueDay = 61
)

var dayZero1904 = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)

// dateCell returns the cell for a serial number: days, with the time as their fraction.
func (f *numberFormat) dateCell(serial float64) string {
	const mostKept = 1 << 14 // the days of 45 years; times seldom repeat
	if label, ok := f.shown[serial]; ok {
		return label
	}
	zero := data.DayZero
	if f.from1904 {
		zero = dayZero1904
	} else if serial < firstTrueDay {
		zero = zero.AddDate(0, 0, 1)
	}
	tick := 1000 / math.Pow10(min(f.date.fraction, 3)) // the least step shown, in milliseconds
	elapsed := int64(math.Round(serial*data.SecondsADay*1000/tick) * tick)
	label := f.date.cell(time.UnixMilli(zero.UnixMilli()+elapsed).UTC(), elapsed/1000)
	if f.shown == nil {
		f.shown = map[float64]string{}
	}
	if len(f.shown) < mostKept {
		f.shown[serial] = label
	}
	return label
}

// isoCell returns the cell for a date that the workbook stores as text, such as 2024-03-09T14:30:00.
func (f *numberFormat) isoCell(text string) string {
	for _, layout := range []string{"2006-01-02T15:04:05", time.DateOnly} {
		if t, err := time.Parse(layout, strings.TrimSuffix(text, "Z")); err == nil {
			return f.date.cell(t.Round(time.Second), t.Unix()-data.DayZero.Unix())
		}
	}
	return text
}

// cell is what [dateLayout.write] shows, marked with its date if that is a whole one. A time that is not shown is no part of it.
func (l *dateLayout) cell(t time.Time, seconds int64) string {
	shown := l.write(t, seconds)
	if l.order == data.NoOrder || l.fraction > 0 {
		return shown
	}
	return markedDate(l.order, data.Date(t.Truncate(l.step)), shown)
}

// findOrder finds the order of the day, the month and the year. A weekday's name is not the day.
func (l *dateLayout) findOrder() {
	var letters []byte
	for _, p := range l.parts {
		if p.field != 'd' || p.letters <= 2 {
			letters = append(letters, p.field)
		}
	}
	l.order = orderOfFields(string(letters))
}

func (l *dateLayout) findStep() {
	switch {
	case l.has("s"):
		l.step = time.Second
	case l.has("n"):
		l.step = time.Minute
	case l.has("h"):
		l.step = time.Hour
	default:
		l.step = 24 * time.Hour
	}
}

// write shows a moment, which is so many seconds after day 0.
func (l *dateLayout) write(t time.Time, seconds int64) string {
	if l.parts == nil {
		return strings.TrimSuffix(t.Format(time.DateTime), " 00:00:00")
	}
	text := make([]byte, 0, 64)
	for _, p := range l.parts {
		if p.field == 0 {
			text = append(text, p.text...)
		} else {
			text = append(text, l.writePart(p, t, seconds)...)
		}
	}
	return string(text)
}

func (l *dateLayout) writePart(p datePart, t time.Time, seconds int64) string {
	number := func(n int64) string {
		if p.letters >= 2 && 0 <= n && n < 10 {
			return "00010203040506070809"[2*n:][:2]
		}
		return strconv.FormatInt(n, 10)
	}
	named := func(n int, short, long string) string {
		switch p.letters {
		case 1, 2:
			return number(int64(n))
		case 3:
			return short
		}
		return long
	}
	switch p.field {
	case 'y':
		if p.letters <= 2 {
			return t.Format("06")
		}
		return t.Format("2006")
	case 'm':
		month := t.Month() - time.January
		if p.letters == 5 {
			return l.names.months[month][:1]
		}
		return named(int(t.Month()), l.names.shortMonths[month], l.names.months[month])
	case 'd':
		return named(t.Day(), l.names.shortDays[t.Weekday()], l.names.days[t.Weekday()])
	case 'h':
		if l.twelveHour {
			return number(int64(t.Hour()+11)%12 + 1)
		}
		return number(int64(t.Hour()))
	case 'n':
		return number(int64(t.Minute()))
	case 's':
		if p.text == "" {
			return number(int64(t.Second()))
		}
		return number(int64(t.Second())) + p.text + fmt.Sprintf("%09d", t.Nanosecond())[:min(l.fraction, 9)]
	case 'a':
		return strings.Split(p.text, "/")[t.Hour()/12]
	case 'H':
		return number(seconds / 3600)
	case 'M':
		return number(seconds / 60)
	case 'S':
		return number(seconds)
	}
	return p.text
}
