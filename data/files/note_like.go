package files

import (
	"slices"
	"strings"

	"hitung/data"
)

// veil gives each note on a column's cells what can stand in for its example.
func (b *body) veil() {
	fields := map[string]*field{}
	for _, f := range b.fields {
		fields[f.name] = f
	}
	for i := range b.notes {
		n := &b.notes[i]
		f, text := fields[n.Column], shown(n.Text)
		switch n.Change {
		case ReadMissing:
			if isAbsent(text) || slices.Contains(b.missing, text) {
				n.Like = strings.Clone(text)
			}
		case ReadNumber, GuessedDecimal, DroppedUnit:
			like := withOtherDigits(text)
			if x, found, _ := parseNumber(like, f.thousands); found != 0 {
				n.Like, n.LikeAs = like, data.Exact(x)
			}
		case MixedUnits, KeptLabels, KeptSwappedDates, KeptFaultyDates:
			if code := f.column.Find(text); code != data.NoLabel {
				n.Line = b.tally.lineOf(slices.Index(f.column.Codes, code))
			}
		default:
		}
	}
}

// withOtherDigits spells Rp 3.500.000 as Rp 1.234.567. It keeps a zero in front, and the full marks of a quiz.
func withOtherDigits(number string) string {
	number, most, isScore := strings.Cut(number, " / ")
	like, digits := []byte(number), 0
	for i, c := range like {
		if !isDigit(rune(c)) || c == '0' && digits == 0 && i+1 < len(like) && strings.IndexByte(".,", like[i+1]) >= 0 {
			continue
		}
		like[i], digits = byte('1'+digits%9), digits+1
	}
	if isScore {
		return string(like) + " / " + most
	}
	return string(like)
}
