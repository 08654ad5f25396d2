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
	kept       textArena // holds the texts, which are copied while they are in the cache, so that the file can be freed
	cells      int       // so far
	unique     bool      // the texts hardly repeat, so they are listed without being looked up

	told  int     // how many texts earlier blocks brought
	codes []int32 // the column's code for NoLabel, and then for each text that has been taken in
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
			codes[i], s.texts = int32(len(s.texts)), append(s.texts, s.kept.clone(cells[i*stride]))
		}
		return
	}
	known := len(s.texts)
	s.dictionary.EncodeEvery(codes, cells, stride, within)
	s.texts, s.cells = s.dictionary.Labels, s.cells+len(codes)
	for i, text := range s.texts[known:] {
		s.texts[known+i] = s.kept.clone(text)
	}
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

// label gives a field its labels, and the spellings of its parts their codes. The tallies give the lines of the notes.
func (b *body) label(f *field, parts []*part, tallies []tally) (notes labelNotes) {
	starts := make([]int, len(parts)+1)
	for i, p := range parts {
		starts[i+1] = starts[i] + len(p.brought.labels)
	}
	brought := work.Make[string](starts[len(parts)])
	eachPart(len(parts), len(brought), func(i int) { copy(brought[starts[i]:], parts[i].brought.labels) })
	codes, labels := data.Encode(brought, b.options.MatchCase)
	eachPart(len(parts), len(brought), func(i int) { parts[i].noteMerged(codes[starts[i]:starts[i+1]], labels, &tallies[i]) })
	for i, p := range parts {
		s := p.brought
		f.guarded, f.hasGuards = f.guarded || s.guarded, f.hasGuards || s.guards
		for k, note := range s.notes {
			notes.add(k, note)
		}
		p.spellings.takeIn(codes[starts[i]:starts[i+1]])
	}
	f.keepLabels(labels, b.options.MatchCase)
	return notes
}

// eachPart shares out, among the cores, some parts that have so many texts or cells in all.
func eachPart(parts, items int, task func(i int)) {
	work.Share(parts, 1+parts*labelsAtOnce/(items+1), task)
}

// noteMerged tells of the first new text whose code is that of a label in another case.
func (p *part) noteMerged(codes []int32, labels []string, t *tally) {
	s := p.brought
	for k, code := range codes {
		if code != data.NoLabel && labels[code] != s.labels[k] {
			line := t.lineOf(slices.Index(p.codes, int32(s.first+k)))
			s.notes.add(2, Note{Change: MergedCase, Line: line, Text: s.texts[k], As: labels[code]})
			return
		}
	}
}

// takeIn notes the column's codes for the next texts.
func (s *spellings) takeIn(codes []int32) {
	if s.codes == nil {
		s.codes = append(work.Make[int32](1 + len(s.texts))[:0], data.NoLabel)
	}
	s.codes = append(s.codes, codes...)
}

// translate turns the numbers of some texts into the column's codes.
func (s *spellings) translate(numbers []int32) {
	codes := s.codes
	for i, own := range numbers {
		numbers[i] = codes[1+own]
	}
}

func (f *field) keepLabels(labels []string, matchCase bool) {
	f.column.Labels = labels
	if len(f.column.Labels) < cap(f.column.Labels)/2 {
		f.column.Labels = slices.Clone(f.column.Labels)
	}
	f.column.Declared = matchCase && differInCase(f.column.Labels)
}

// noteLabels replaces the notes of a field that has its labels and codes.
func (f *field) noteLabels(notes labelNotes) {
	f.notes = slices.DeleteFunc(f.notes, func(n Note) bool { return n.Change != KeptCodes && n.Change != MixedUnits })
	if odd, found := StrayWord(f.column); found && !f.forced && len(f.notes) == 0 {
		f.notes = append(f.notes, Note{Change: KeptLabels, Column: f.name, Text: odd})
	}
	for _, n := range notes {
		if n.Text != "" {
			n.Column = f.name
			f.notes = append(f.notes, n)
		}
	}
}
