package typeset

import (
	"slices"
	"strings"

	"hitung/dsl/internal/lists"
)

// Break cuts a row into lines of about width characters. It cuts before "=" if
// that is enough, otherwise before an operator, and as a last resort between
// words. A fraction, root or bracket that is too wide to be typeset whole is
// opened up and cut inside.
func Break(row Row, width float64) []Row {
	row = spliced(row...)
	if row.width() <= width {
		return []Row{row}
	}
	var lines []Row
	var line Row
	var used float64
	next := func(hang float64) {
		lines, line = append(lines, line), nil
		used = indentOf(lines[0]).width() + hang
	}
	ragged := false // the side before took several lines
	sides := cutBefore(opened(row, width-6), isEquals)
	for i, side := range sides {
		long := used+side.width() > width
		if i > 1 && i == len(sides)-2 { // the last step goes with its result
			long = used+side.width()+sides[i+1].width() > width
		}
		if i > 0 && (long && (i > 1 || used > shortName) || (ragged || i > 2 && len(lines) > 0) && side.width() > width/4) {
			next(0)
		}
		if i > 0 && side.width() > width-used { // no room below the first "=": cut more finely
			side = opened(side, width-used-4)
		}
		before := len(lines)
		for j, term := range terms(side, width-used-2) {
			if j > 0 && used+term.width() > width {
				next(2)
			}
			line, used = append(line, term...), used+term.width()
		}
		ragged = len(lines) > before
	}
	return append(lines, line)
}

// terms cuts a row at its sums, and more finely where a term is still too wide.
func terms(row Row, width float64) []Row {
	runs := cutBefore(row, func(m Math) bool { return m == infix("+") || m == infix("−") })
	for _, finer := range []func(Math) bool{IsInfix, func(Math) bool { return true }} {
		var cut []Row
		for _, run := range runs {
			if run.width() > width {
				cut = append(cut, cutBefore(run, finer)...)
			} else {
				cut = append(cut, run)
			}
		}
		runs = cut
	}
	return runs
}

// IsInfix reports whether m is an operator or relation that stands between two operands.
func IsInfix(m Math) bool {
	t, ok := m.(Token)
	return ok && t.Role == Infix
}

func isEquals(m Math) bool { return m == infix("=") }

func cutBefore(row Row, at func(Math) bool) []Row {
	var runs []Row
	start := 0
	for i, m := range row {
		if i > start && at(m) && !IsInfix(row[i-1]) {
			runs, start = append(runs, row[start:i:i]), i
		}
	}
	return append(runs, row[start:])
}

// opened rewrites the pieces wider than width as flat runs with plain brackets.
func opened(m Math, width float64) Row {
	if m.width() <= width {
		return spliced(m)
	}
	inside := func(open string, m Math, end string) Row {
		return spliced(Token{open, Sign}, opened(m, width), Token{end, Sign})
	}
	side := func(m Math) Math {
		if compound(m) {
			return inside("(", m, ")")
		}
		return opened(m, width)
	}
	switch m := m.(type) {
	case Token:
		return pieces(m)
	case Row:
		return spliced(lists.Map(m, func(part Math) Math { return opened(part, width) })...)
	case Stack:
		return spliced(side(m.Top), infix("/"), side(m.Bottom))
	case Root:
		return inside("√(", m.Of, ")")
	case Fence:
		if _, ok := m.Of.(Grid); !ok {
			return inside(m.Open, m.Of, m.Close)
		}
	case Script:
		row := opened(m.Base, width/2)
		if m.Sub != nil && m.Sub.width() > width/2 {
			row, m.Sub = append(row, inside("[", m.Sub, "]")...), nil
		}
		if m.Sup != nil && m.Sup.width() > width/2 {
			row, m.Sup = append(row, inside("^(", m.Sup, ")")...), nil
		}
		if last := len(row) - 1; last >= 0 && (m.Sub != nil || m.Sup != nil) {
			row[last] = Script{row[last], m.Sub, m.Sup}
		}
		return row
	}
	return Row{m}
}

// pieces cuts a token after each space, and wherever a word goes on too long.
func pieces(t Token) Row {
	const longest = 20
	var row Row
	for word := range strings.SplitAfterSeq(t.Text, " ") {
		for piece := range slices.Chunk([]rune(word), longest) {
			row = append(row, Token{string(piece), t.Role})
		}
	}
	return row
}

// Remark adds a remark, in brackets, to the last of an equation's lines, or on
// further lines where that would grow wider than width.
func Remark(lines []Row, remark string, width float64) []Row {
	if remark == "" {
		return lines
	}
	whole := Token{"(" + oneLine(remark) + ")", Word}
	last := len(lines) - 1
	if Indented(lines)[last].width()+whole.width()+2 <= width {
		lines[last] = append(slices.Clip(lines[last]), Token{Role: Gap}, whole)
		return lines
	}
	for _, line := range Break(Row{whole}, width-indentOf(lines[0]).width()-2) {
		lines = append(lines, Row{Token{line.Plain(), Word}})
	}
	return lines
}

// Indented sets in the later lines of a broken equation: an "=" goes below the
// first line's, unless the name before that is long, and anything else further in.
func Indented(lines []Row) []Row {
	set := slices.Clone(lines)
	indent := indentOf(lines[0])
	for i := 1; i < len(lines); i++ {
		if len(lines[i]) > 0 && isEquals(lines[i][0]) {
			set[i] = spliced(indent, lines[i])
		} else {
			set[i] = spliced(indent, Token{Role: Gap}, lines[i])
		}
	}
	return set
}

// Unindented parts a line from the space that [Indented] put before it, in ems.
func Unindented(line Row) (ems float64, rest Row) {
	for ; len(line) > 0; line = line[1:] {
		if space, ok := line[0].(Phantom); ok {
			ems += Ems(space.Of.Plain())
		} else if line[0] == (Token{Role: Gap}) {
			ems++
		} else {
			break
		}
	}
	return ems, line
}

// A shortName always shares a line with its formula. Later lines stand below
// the "=" after any name up to longestIndent.
const shortName, longestIndent = 10, 28

func indentOf(first Row) Math {
	if sides := cutBefore(first, isEquals); len(sides) > 1 && sides[0].width() <= longestIndent {
		return Phantom{sides[0]}
	}
	return Token{Role: Gap}
}
