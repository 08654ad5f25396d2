package files

import (
	"slices"
	"strings"

	"hitung/data"
	"hitung/data/work"
)

// A spellings numbers the texts that one field has in one block, so that the
// rules for labels run once for each text and not once for each cell.
type spellings struct {
	dictionary data.Dictionary
	texts      []string
	cells      int  // so far
	unique     bool // the texts hardly repeat, so they are listed without being looked up

	labels  []string // what each text stands for
	notes   labelNotes
	guards  bool // some text has one
	guarded bool // a label such as Total has
}

// labelNotes are the first cell that was missing, the first that was trimmed and the first whose case was changed.
type labelNotes [3]Note

func (n *labelNotes) add(i int, note Note) {
	if n[i].Text == "" {
		n[i] = note
	}
}

// encode numbers some cells that lie a stride apart. codes has the capacity for all those to come.
func (s *spellings) encode(codes []int32, cells []string, stride int) {
	const trialCells, cellsPerRepeat = 1 << 12, 64
	if s.unique {
		for i := range codes {
			codes[i], s.texts = int32(len(s.texts)), append(s.texts, cells[i*stride])
		}
		return
	}
	s.dictionary.MatchCase = true
	s.dictionary.EncodeEvery(codes, cells, stride)
	s.texts, s.cells = s.dictionary.Labels, s.cells+len(codes)
	if s.cells >= trialCells && (s.cells-len(s.texts))*cellsPerRepeat < s.cells {
		s.unique, s.texts = true, append(work.Make[string](len(s.texts) + cap(codes) - len(codes))[:0], s.texts...)
	}
}

// applyRules finds the label of each text, which is empty if it is missing.
func (b *body) applyRules(s *spellings) {
	longest := 0
	for _, mark := range b.missing {
		longest = max(longest, len(mark))
	}
	s.dictionary, s.labels = data.Dictionary{}, s.texts
	shared := true
	for i, cell := range s.texts {
		label, guarded := unguard(cell)
		if !guarded {
			label = shown(cell)
		}
		switch {
		case guarded:
			s.guarded, s.guards = s.guarded || isSummary(label), true
		case label == "":
		case len(label) <= longest && slices.Contains(b.missing, label):
			label = ""
			if b.options.Missing == nil {
				s.notes.add(0, Note{Change: ReadMissing, Text: cell})
			}
		case label != strings.TrimPrefix(cell, storedMark):
			s.notes.add(1, Note{Change: Trimmed, Text: cell, As: label})
		}
		if label == cell {
			continue
		}
		if shared {
			s.labels, shared = append(work.Make[string](len(s.texts))[:0], s.texts...), false
		}
		s.labels[i] = label
	}
}

// A labeller gives one field its labels, block after block.
type labeller struct {
	field      *field
	dictionary data.Dictionary
	notes      labelNotes
}

func (b *body) newLabeller(f *field, parts []*part) *labeller {
	l := &labeller{field: f, dictionary: data.Dictionary{MatchCase: b.options.MatchCase}}
	likely := 0
	for _, p := range parts {
		if s := p.spellings; s.unique {
			likely += len(s.texts)
		} else {
			likely = max(likely, len(s.texts))
		}
	}
	l.dictionary.Reserve(likely + likely/16)
	return l
}

// translate writes the column's code for each of a block's own codes. The block's tally gives its lines.
func (l *labeller) translate(to, from []int32, s *spellings, t *tally) {
	l.field.guarded, l.field.hasGuards = l.field.guarded || s.guarded, l.field.hasGuards || s.guards
	for i, note := range s.notes {
		l.notes.add(i, note)
	}
	codes := work.Make[int32](1 + len(s.labels))
	codes[0] = data.NoLabel
	l.dictionary.Encode(codes[1:], s.labels)
	for i, code := range codes[1:] {
		if code != data.NoLabel && l.dictionary.Labels[code] != s.labels[i] {
			line := t.lineOf(slices.Index(from, int32(i)))
			l.notes.add(2, Note{Change: MergedCase, Line: line, Text: s.texts[i], As: l.dictionary.Labels[code]})
			break
		}
	}
	to = to[:len(from)]
	for i, own := range from {
		to[i] = codes[1+own]
	}
}

// finish gives the field its labels, and the notes on them.
func (l *labeller) finish() {
	f := l.field
	f.column.Labels = l.dictionary.Labels
	if len(f.column.Labels) < cap(f.column.Labels)/2 {
		f.column.Labels = slices.Clone(f.column.Labels)
	}
	detach(f.column.Labels)
	f.column.Declared = l.dictionary.MatchCase && differInCase(f.column.Labels)
	f.notes = slices.DeleteFunc(f.notes, func(n Note) bool { return n.Change != KeptCodes && n.Change != MixedUnits })
	if odd, found := StrayWord(f.column); found && !f.forced && len(f.notes) == 0 {
		f.notes = append(f.notes, Note{Change: KeptLabels, Column: f.name, Text: odd})
	}
	for _, n := range l.notes {
		if n.Text != "" {
			n.Column = f.name
			f.notes = append(f.notes, n)
		}
	}
}
