package files

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"hitung/data"
	"hitung/data/lanes"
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
	size := 0
	for _, text := range texts {
		size += len(text)
	}
	all := newText(size)
	for i, text := range texts {
		start := all.Len()
		all.WriteString(text)
		texts[i] = all.String()[start:]
	}
}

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

// A labeller applies the rules for labels to one field, block after block. Each block has numbered
// the distinct texts of its cells, so that the rules run once for each text and not once for each cell.
type labeller struct {
	field      *field
	missing    []string
	longest    int  // of the missing marks, in bytes
	quiet      bool // the user chose the missing marks
	dictionary data.Dictionary
	notes      [3]Note
}

func (b *body) newLabeller(f *field) *labeller {
	l := &labeller{field: f, missing: b.missing, quiet: b.options.Missing != nil}
	l.dictionary.MatchCase = b.options.MatchCase
	for _, mark := range b.missing {
		l.longest = max(l.longest, len(mark))
	}
	return l
}

// translate writes the column's code for each of a block's own codes.
func (l *labeller) translate(to, from []int32, texts []string) {
	codes := make([]int32, 1+len(texts))
	codes[0] = data.NoLabel
	var labels [256]string
	for lo := 0; lo < len(texts); lo += len(labels) {
		batch := texts[lo:min(lo+len(labels), len(texts))]
		for i, text := range batch {
			labels[i] = l.label(text)
		}
		l.dictionary.Encode(codes[1+lo:], labels[:len(batch)])
		for i, code := range codes[1+lo:][:len(batch)] {
			if code != data.NoLabel && l.dictionary.Labels[code] != labels[i] {
				l.note(2, MergedCase, batch[i], l.dictionary.Labels[code])
			}
		}
	}
	for i, own := range from {
		to[i] = codes[1+own]
	}
}

func (l *labeller) note(i int, change Change, cell, as string) {
	if l.notes[i].Text == "" {
		l.notes[i] = Note{Change: change, Column: l.field.name, Text: cell, As: as}
	}
}

// label returns what a cell stands for, which is empty if it is missing.
func (l *labeller) label(cell string) string {
	if label, guarded := unguard(cell); guarded {
		l.field.guarded, l.field.hasGuards = l.field.guarded || isSummary(label), true
		return label
	}
	label := shown(cell)
	switch {
	case label == "":
	case len(label) <= l.longest && slices.Contains(l.missing, label):
		if !l.quiet {
			l.note(0, ReadMissing, cell, "")
		}
		return ""
	case label != strings.TrimPrefix(cell, storedMark):
		l.note(1, Trimmed, cell, label)
	}
	return label
}

// finish gives the field its labels, and the notes on them.
func (l *labeller) finish() {
	f := l.field
	f.column.Labels = l.dictionary.Labels
	detach(f.column.Labels)
	f.column.Declared = l.dictionary.MatchCase && differInCase(f.column.Labels)
	f.notes = slices.DeleteFunc(f.notes, func(n Note) bool { return n.Change != KeptCodes && n.Change != MixedUnits })
	if odd, found := StrayWord(f.column); found && !f.forced && len(f.notes) == 0 {
		f.notes = append(f.notes, Note{Change: KeptLabels, Column: f.name, Text: odd})
	}
	for _, n := range l.notes {
		if n.Text != "" {
			f.notes = append(f.notes, n)
		}
	}
}
