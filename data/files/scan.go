package files

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"hitung/data"
	"hitung/data/work"
)

// A counter counts lines of some kind and remembers the first.
type counter struct{ count, line int }

func (c *counter) add(later counter) {
	c.count, c.line = c.count+later.count, cmp.Or(c.line, later.line)
}

// notes tells of the lines, if there are any.
func (c counter) notes(change Change) []Note {
	if c.count <= 0 {
		return nil
	}
	return []Note{{Change: change, Count: c.count, Line: c.line}}
}

// A tally is what a scan saw besides the cells of the table.
type tally struct {
	rows, empty    int
	repeats, short counter
	strays         map[int]clue // the first filled cell of each column outside the table
	bare           []bareRow
	jumps          []jump
}

// A jump is a row that does not stand on the line after the row before it.
type jump struct{ row, line int32 }

// manyJumps in a block show that its cells have line breaks, and that most rows may need one.
const manyJumps = 1 << 10

// lineOf returns the line on which a row of the table stands.
func (t *tally) lineOf(row int) int {
	k, found := slices.BinarySearchFunc(t.jumps, row, func(j jump, row int) int { return int(j.row) - row })
	if !found {
		k--
	}
	return row + int(t.jumps[k].line-t.jumps[k].row)
}

// add takes in the tally of the rows that come next.
func (t *tally) add(later tally) {
	for _, j := range later.jumps {
		t.jumps = append(t.jumps, jump{int32(t.rows) + j.row, j.line})
	}
	for _, r := range later.bare {
		r.row += t.rows
		t.bare = append(t.bare, r)
	}
	t.rows, t.empty = t.rows+later.rows, t.empty+later.empty
	t.repeats.add(later.repeats)
	t.short.add(later.short)
	for j, c := range later.strays {
		t.strays[j] = cmp.Or(t.strays[j], c)
	}
}

// A part is the share of one field that lies in one block.
type part struct {
	at        int
	thousands signs
	units     unitRule
	known     signs  // a plain number with no other signs needs no closer look
	forms     *forms // nil for labels
	numbers   []float64
	codes     []int32
	spellings *spellings // nil for numbers
	brought   *newTexts
	evidence  evidence
	gaps      []string // a few cells already known to be no number
}

// scan reads the given fields from all blocks. Each block writes straight
// into its own stretch of the columns, and the stretches are closed up afterwards.
func (b *body) scan(ctx context.Context, blocks []block, fields []*field, meter *work.Meter) (*tally, error) {
	offsets := make([]int, len(blocks)+1)
	for i, bl := range blocks {
		offsets[i+1] = offsets[i] + bl.most
	}
	most := offsets[len(blocks)]
	if !data.Fits(most, len(b.fields)) {
		return nil, &Error{Fault: TableTooLarge}
	}
	numbers := work.MakeMany[float64](count(fields, func(f *field) bool { return !f.text }), most)
	for _, f := range fields {
		if f.text {
			f.column = &data.Column{Name: f.name, Kind: data.Label, Codes: work.Make[int32](most)}
		} else {
			f.column, numbers = data.Numbers(f.name, numbers[0]), numbers[1:]
		}
	}
	parts, tallies := make([][]part, len(blocks)), make([]tally, len(blocks))
	relay := make(relay, len(blocks))
	err := work.Each(ctx, len(blocks), func(i int) error {
		defer meter.Add(1)
		baton := relay.take(i, len(fields))
		defer func() { relay <- baton }()
		parts[i] = make([]part, len(fields))
		for k, f := range fields {
			p := &parts[i][k]
			p.at, p.thousands, p.units = f.at, f.thousands, f.units
			if f.text {
				p.codes, p.spellings = f.column.Codes[offsets[i]:offsets[i+1]:offsets[i+1]], baton.spellingsOf(k)
			} else {
				p.numbers, p.forms = f.column.Numbers[offsets[i]:], baton.formsOf(k)
			}
		}
		return b.scanBlock(blocks[i], parts[i], &tallies[i])
	})
	if err != nil {
		return nil, err
	}
	jumps := 0
	for _, t := range tallies {
		jumps += len(t.jumps)
	}
	total := &tally{strays: map[int]clue{}, jumps: work.Make[jump](jumps)[:0]}
	for _, t := range tallies {
		total.add(t)
	}
	return total, work.Each(ctx, len(fields), func(k int) error {
		own := make([]*part, len(blocks))
		for i := range own {
			own[i] = &parts[i][k]
		}
		b.closeUp(fields[k], own, tallies)
		return nil
	})
}

// closeUp makes one column of a field's parts.
func (b *body) closeUp(f *field, parts []*part, tallies []tally) {
	f.evidence = evidence{}
	n := 0
	if f.text {
		for i, p := range parts {
			p.codes = p.codes[:tallies[i].rows]
		}
		notes := b.label(f, parts, tallies)
		eachPart(len(parts), len(f.column.Codes), func(i int) { parts[i].spellings.translate(parts[i].codes) })
		for _, p := range parts {
			n += copy(f.column.Codes[n:], p.codes)
		}
		f.column.Codes = f.column.Codes[:n:n]
		f.noteLabels(notes)
		return
	}
	for i, p := range parts {
		copy(f.column.Numbers[n:], p.numbers[:tallies[i].rows])
		f.evidence.merge(&p.evidence)
		n += tallies[i].rows
	}
	f.column.Numbers = f.column.Numbers[:n:n]
}

func (b *body) scanBlock(bl block, parts []part, t *tally) error {
	inTable := make([]bool, b.fields[len(b.fields)-1].at+1)
	for _, f := range b.fields {
		inTable[f.at] = true
	}
	l, width, gapless := b.layout, len(inTable), len(inTable) == len(b.fields)
	first := b.fields[0].at
	header, nextLine := l.header.cells, 0
	var padded []string
	t.strays = map[int]clue{}
	batch := newBatch(width, bl)
	err := bl.each(batch, func(r row) error {
		cells := r.cells
		if b.skip != nil && b.skip[r.line] {
			return nil
		}
		if len(cells) != width || !gapless || (mayBeBlank(cells[0]) || mayBeBlank(cells[width-1])) && mayBeBare(cells) {
			if keep, err := b.vet(r, inTable, t); !keep {
				return err
			}
			if len(cells) < width {
				padded = append(append(padded[:0], cells...), make([]string, width-len(cells))...)
				cells = padded
			}
		}
		if first < len(header) && cells[first] == header[first] && slices.Equal(r.cells, header) {
			t.repeats.add(counter{1, r.line})
			return nil
		}
		n := t.rows
		if r.line != nextLine {
			if len(t.jumps) == manyJumps {
				t.jumps = append(work.Make[jump](bl.most)[:0], t.jumps...)
			}
			t.jumps = append(t.jumps, jump{int32(n), int32(r.line)})
		}
		nextLine = r.line + 1
		t.rows++
		if full := batch.add(r.line, cells); full {
			b.flush(batch, parts, t.rows)
		}
		return nil
	})
	b.flush(batch, parts, t.rows)
	for k := range parts {
		if s := parts[k].spellings; s != nil {
			parts[k].brought = b.applyRules(s)
		}
	}
	return err
}

// mayBeBare is a quick test that every empty row and every [bareRow] passes.
func mayBeBare(cells []string) bool {
	filled := 0
	for _, cell := range cells {
		if !mayBeBlank(cell) {
			filled++
		}
		if filled > 2 {
			return false
		}
	}
	return true
}

// vet looks at a row that is not simply one cell for each field, and reports whether it is data.
func (b *body) vet(r row, inTable []bool, t *tally) (bool, error) {
	outside, spills := false, false
	bare := bareRow{row: t.rows, line: r.line}
	fields := b.layout.fields
	for j, cell := range r.cells {
		switch {
		case isBlank(cell):
		case j < len(inTable) && inTable[j]:
			if bare.filled == 0 {
				bare.at = j
			}
			bare.filled++
		default:
			outside, spills = true, spills || j == fields
			if t.strays[j].line == 0 {
				t.strays[j] = clue{text: tidy(cell), line: r.line}
			}
		}
	}
	inside := bare.filled > 0
	few := bare.filled <= min(2, len(b.fields)/2)
	if inside && few && !slices.ContainsFunc(r.cells[:min(len(r.cells), len(inTable))], isNumber) {
		t.bare = append(t.bare, bare)
	}
	switch {
	case !inside && !outside:
		if len(r.cells) > 1 {
			t.empty++
		}
	case fields == 0:
	case len(r.cells) > fields && (spills || len(r.filled(fields, len(r.cells))) == 0):
		return false, &Error{Fault: TooManyFields, Line: r.line, Count: len(r.cells), Want: fields, Text: string(b.grid.separator)}
	case inside && len(r.cells) < min(fields, len(inTable)):
		t.short.add(counter{1, r.line})
	}
	return inside, nil
}

// number reads any cell of a column that seems to hold numbers, and keeps what it tells.
func (b *body) number(p *part, cell string, line int) float64 {
	if cell == "" || slices.Contains(p.gaps, cell) {
		return math.NaN()
	}
	text := tidy(cell)
	if text == "" {
		return math.NaN()
	}
	x, found, unit := parseNumber(text, p.thousands)
	switch {
	case slices.Contains(b.missing, strings.TrimPrefix(text, storedMark)):
		x, found, unit = math.NaN(), dash, ""
	case found != 0 && !p.units.reads(unit):
		x = math.NaN()
	case found != 0:
	case b.options.Missing == nil && isAbsent(text):
		x, found = math.NaN(), absent
	default:
		x, found = math.NaN(), word
	}
	if math.IsNaN(x) && len(p.gaps) < 4 {
		p.gaps = append(p.gaps, cell)
	}
	p.evidence.add(clue{found, text, line})
	if b.options.Missing == nil && p.units.reads("") { // the user's own marks may be numbers, such as 99
		p.known = p.evidence.seen
	}
	if unit != "" {
		p.evidence.addUnit(unitCount{unit, text, 1})
	}
	return x
}
