package files

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"hitung/data"
	"hitung/data/lanes"
	"hitung/data/work"
)

func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' }

// mayBeBlank is the quick part of [isBlank].
func mayBeBlank(cell string) bool {
	return cell == "" || !isGraphic(cell[0]) && !isGraphic(cell[len(cell)-1])
}

func isGraphic(c byte) bool { return c-'!' < utf8.RuneSelf-'!' }

func isBlank(cell string) bool {
	return cell == "" || mayBeBlank(cell) && strings.TrimFunc(cell, isSpace) == ""
}

// tidy trims a cell and makes each run of white space one space.
func tidy(cell string) string {
	if isTidy(cell) {
		return cell
	}
	cell = strings.TrimFunc(cell, isSpace)
	if !strings.ContainsFunc(cell, isSpace) {
		return cell
	}
	return strings.Join(strings.FieldsFunc(cell, isSpace), " ")
}

// isTidy reports whether a cell is plain ASCII with single spaces between its words, as nearly all are.
func isTidy(cell string) bool {
	cell = strings.TrimPrefix(cell, storedMark)
	if len(cell) < 8 {
		return cell == "" || hasTidyEnds(cell) && areTidy(lanes.Few(cell)|'x'*lanes.Ones<<(8*len(cell)))
	}
	for rest := cell; len(rest) > 8; rest = rest[7:] { // they overlap, so that no two spaces are parted
		if !areTidy(lanes.Eight(rest)) {
			return false
		}
	}
	return hasTidyEnds(cell) && areTidy(lanes.Eight(cell[len(cell)-8:]))
}

func hasTidyEnds(cell string) bool { return cell[0] != ' ' && cell[len(cell)-1] != ' ' }

func areTidy(w uint64) bool {
	spaces := lanes.Equal(w, ' ')
	return lanes.Within(w, ' ', utf8.RuneSelf-1) == lanes.Tops && spaces&(spaces>>8) == 0
}

// detach copies texts out of the file that they are slices of, so that it can be freed.
func detach(texts []string) {
	work.Pass(len(texts), labelsAtOnce, func(lo, hi int) {
		size := 0
		for _, text := range texts[lo:hi] {
			size += len(text)
		}
		all := newText(size)
		for i, text := range texts[lo:hi] {
			start := all.Len()
			all.WriteString(text)
			texts[lo+i] = all.String()[start:]
		}
	})
}

// labelsAtOnce is the share of a long list of labels that one core takes.
const labelsAtOnce = 1 << 14

// differInCase reports whether two of the labels differ in nothing else.
func differInCase(labels []string) bool { return len(data.Labels("", labels).Labels) < len(labels) }

// missingMarks stand for a missing value in any column. BPS writes the dots, and MySQL the \N.
var missingMarks = []string{"-", "?", "...", "…", `\N`}

// guard is the spreadsheets' mark for "this is text". Before a label that
// would otherwise be taken for something else, it is not part of the label.
const guard = "'"

// mustGuard reports whether a spreadsheet would run the label, or reading would change it, in any column.
func mustGuard(label string) bool {
	if rest := strings.TrimLeft(label, guard); rest != label {
		return rest != "" && mayGuard(rest)
	}
	return strings.IndexAny(label, "=+-@") == 0 || slices.Contains(missingMarks, label) || tidy(label) != label
}

// mayGuard reports whether a guard before the label is taken for one.
func mayGuard(label string) bool {
	_, found, _ := parseNumber(label, 0)
	return found != 0 || mustGuard(label) || isSummary(label) || isAbsent(label) || convertible(label) || data.LooksLikeDate(label)
}

// unguard returns the label that a cell guards, exactly as it is written.
func unguard(cell string) (string, bool) {
	label, ok := strings.CutPrefix(cell, guard)
	return label, ok && label != "" && mayGuard(label)
}

// unguardName does the same for a cell of the header. The first name may
// always be guarded, which says that the row is the header, unless it is 'quoted'.
func unguardName(cell string, column int) (string, bool) {
	name, ok := strings.CutPrefix(cell, guard)
	quoted := strings.HasSuffix(name, guard) && !strings.HasPrefix(name, guard)
	return name, ok && name != "" && (column == 0 && !quoted || mayGuard(name))
}
