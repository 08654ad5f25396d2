package files

import (
	"slices"
	"strings"

	"hitung/data"
	"hitung/data/lanes"
	"hitung/data/work"
)

// A spellings numbers the texts that one field has in some blocks, so that the
// rules for labels run once for each text and not once for each cell.
type spellings struct {
	dictionary data.Dictionary
	texts      []string
	cells      int  // so far
	unique     bool // the texts hardly repeat, so they are listed without being looked up

	told  int     // how many texts earlier blocks brought
	codes []int32 // the column's code for NoLabel, and then for each text that a labeller has taken in
}

// newTexts are those that a block has added to its spellings.
type newTexts struct {
	first   int // the number of the first
	texts   []string
	labels  []string // what each stands for
	notes   labelNotes
	guards  bool // some text has one
	guarded bool // a label such as Total has
}

// A relay hands the spellings of each field on from a block to a later one, which then meets few new texts.
// The block in which a text first stands always finds it new, so the labels do not depend on who gets what.
type relay chan baton

type baton struct {
	block  int
	fields []*spellings
}

func (r relay) take(block, fields int) baton {
	select {
	case b := <-r:
		if b.block < block {
			return baton{block, b.fields}
		}
	default:
	}
	return baton{block, make([]*spellings, fields)}
}

// spellingsOf returns those of a field. A list of texts that hardly repeat is not worth going on with.
func (b baton) spellingsOf(field int) *spellings {
	if s := b.fields[field]; s == nil || s.unique {
		b.fields[field] = &spellings{dictionary: data.Dictionary{MatchCase: true}}
	}
	return b.fields[field]
}

// labelNotes are the first cell that was missing, the first that was trimmed and the first whose case was changed.
type labelNotes [3]Note

func (n *labelNotes) add(i int, note Note) {
	if n[i].Text == "" {
		n[i] = note
	}
}

// encode numbers some cells that lie a stride apart. codes has the capacity for all those to come.
func (s *spellings) encode(codes []int32, cells []string, stride int, within lanes.Text) {
	const trialCells, cellsPerRepeat = 1 << 12, 64
	if s.unique {
		for i := range codes {
			codes[i], s.texts = int32(len(s.texts)), append(s.texts, cells[i*stride])
		}
		return
	}
	s.dictionary.EncodeEvery(codes, cells, stride, within)
	s.texts, s.cells = s.dictionary.Labels, s.cells+len(codes)
	if s.cells >= trialCells && (s.cells-len(s.texts))*cellsPerRepeat < s.cells {
		s.texts = append(work.Make[string](len(s.texts) + cap(codes) - len(codes))[:0], s.texts...)
		s.unique, s.dictionary = true, data.Dictionary{}
	}
}

// applyRules finds the label of each new text, which is empty if it is missing.
func (b *body) applyRules(all *spellings) *newTexts {
	longest := 0
	for _, mark := range b.missing {
		longest = max(longest, len(mark))
	}
	s := &newTexts{first: all.told, texts: all.texts[all.told:], labels: all.texts[all.told:]}
	all.told = len(all.texts)
	if !all.unique {
		detach(s.texts) // side by side, they are quicker to come back to
	}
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
	return s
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

// takeIn finds the column's code for each of a part's new texts. The block's tally gives its lines.
func (l *labeller) takeIn(p *part, t *tally) {
	s, all := p.brought, p.spellings
	l.field.guarded, l.field.hasGuards = l.field.guarded || s.guarded, l.field.hasGuards || s.guards
	for i, note := range s.notes {
		l.notes.add(i, note)
	}
	if all.codes == nil {
		all.codes = work.Make[int32](1 + len(all.texts))
		all.codes[0] = data.NoLabel
	}
	codes := all.codes[1+s.first:][:len(s.labels)]
	l.dictionary.Encode(codes, s.labels)
	for i, code := range codes {
		if code != data.NoLabel && l.dictionary.Labels[code] != s.labels[i] {
			line := t.lineOf(slices.Index(p.codes, int32(s.first+i)))
			l.notes.add(2, Note{Change: MergedCase, Line: line, Text: s.texts[i], As: l.dictionary.Labels[code]})
			break
		}
	}
}

// translate turns the numbers of some texts into the column's codes.
func (s *spellings) translate(numbers []int32) {
	codes := s.codes
	for i, own := range numbers {
		numbers[i] = codes[1+own]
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
