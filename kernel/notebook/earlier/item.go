package earlier

import (
	"slices"
	"strings"

	"hitung/dsl/report/bundle"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// An item is a sentence, unless it has a table or a picture.
type item struct {
	sentence
	table     *table
	picture   *picture
	continues bool // it is in one paragraph with the item before it
	heading   bool
	label     string // of a caption in a report, such as "Table 4.1"

	// The rest is known of fresh items only.
	context
	part       int  // which statement or cell shows it
	optional   bool // a release may leave it out
	conclusion bool
	source     bool // it is Markdown as typed, any part of which a report may show
}

func (it item) isSentence() bool { return it.table == nil && it.picture == nil }

// whole returns all the item's text.
func (it item) whole() sentence {
	switch {
	case it.table != nil:
		return joined(slices.Concat(it.table.heads, slices.Concat(it.table.rows...))...)
	case it.picture != nil:
		return joined(it.picture.texts...)
	}
	return it.sentence
}

func keysOf(items []item) set { return setOf(joined(value.Each(items, item.whole)...).keys) }

func (it item) digest() string { return digest(strings.Join(it.whole().keys, " ")) }

// A reader turns the forms of outputs into items.
type reader struct {
	lang  words.Lang
	items []item

	// A strict reader notes in foreign the first markup that the release never wrote, as that could hide or add anything.
	strict  bool
	foreign string
}

func (r *reader) refuse(markup string) {
	if r.strict && r.foreign == "" {
		r.foreign = markup
	}
}

// paragraph adds an item for each sentence.
func (r *reader) paragraph(text string) {
	first := len(r.items)
	for _, part := range sentenceEnd().Split(abbreviation().ReplaceAllString(text, "$1 "), -1) {
		if s := newSentence(part, r.lang); s.keys != nil {
			r.items = append(r.items, item{sentence: s, continues: len(r.items) > first})
		}
	}
}

// output reads the form that a notebook prefers to plain text, and reports whether the output has exactly one.
func (r *reader) output(b bundle.Bundle) bool {
	drawn := b.SVG != "" || b.PNG != nil
	switch {
	case b.Plain == "" || b.Markdown != "":
		return false
	case b.HTML != "" && b.LaTeX == "" && !drawn:
		r.html(b.HTML)
	case b.LaTeX != "" && b.HTML == "" && !drawn:
		r.tex(b.LaTeX)
	case b.SVG != "" && b.PNG != nil && b.HTML == "" && b.LaTeX == "":
		r.svg(b.SVG, b.Width, b.Height).png = b.PNG
	default:
		return false
	}
	return true
}

var rule = pattern(`^(={3,}|-{3,}|\.{3,}|[┌├└][─┬┼┴]*[┐┤┘])$`)

// plain reads text in which tables are drawn with lines.
func (r *reader) plain(text string) {
	var t *table
	inBody := false
	for line := range strings.SplitSeq(text, "\n") {
		cells := strings.Split(line, "│")
		isRow := t != nil && len(cells) > 2 && cells[0] == "" && cells[len(cells)-1] == ""
		switch {
		case isRow:
			row := value.Each(cells[1:len(cells)-1], func(cell string) sentence { return newSentence(cell, r.lang) })
			t.rows = append(t.rows, row)
		case !rule().MatchString(line):
			r.paragraph(line)
		case strings.HasPrefix(line, "┌") && t == nil:
			t, inBody = new(table), false
		case strings.HasPrefix(line, "├") && t != nil && !inBody:
			r.headings(t)
			inBody = true
		case strings.HasPrefix(line, "└") && t != nil:
			r.items, t = append(r.items, item{table: t}), nil
		}
	}
	if t != nil {
		r.items = append(r.items, item{table: t})
	}
}

// headings makes the lines read so far the table's headings. One that spans columns becomes a sentence before the table.
func (r *reader) headings(t *table) {
	for _, line := range t.rows {
		if len(line) != len(t.rows[len(t.rows)-1]) {
			r.paragraph(joined(line...).shown)
			continue
		}
		if t.heads == nil {
			t.heads = make([]sentence, len(line))
		}
		for j, cell := range line {
			t.heads[j] = joined(t.heads[j], cell)
		}
	}
	t.rows = nil
}

const (
	texOpening = "$\\displaystyle \\begin{aligned}\n"
	texClosing = "\n\\end{aligned}$"
)

var (
	texWords  = pattern(`\\text(?:bf)?\{([^{}\\]*)\}`)
	texLayout = strings.NewReplacer(`\\[4pt]`, " ", `\\`, " ", `\&`, "&", "&", " ", `\quad`, " ", `\vphantom{\Big(}`, " ", "\n", " ",
		"{,}", ",", `\%`, "%", "%", ` \comment `, `\_`, "_")
)

// tex reads an aligned environment, an equation at a time.
func (r *reader) tex(source string) {
	inner, opens := strings.CutPrefix(source, texOpening)
	inner, closes := strings.CutSuffix(inner, texClosing)
	if !opens || !closes {
		r.refuse(source)
	}
	for equation := range strings.SplitSeq(inner, "\\\\[4pt]\n") {
		r.paragraph(texWords().ReplaceAllString(texLayout.Replace(withoutPhantoms(equation)), "$1"))
	}
}

// withoutPhantoms takes out what is only there to indent a line.
func withoutPhantoms(tex string) string {
	var seen strings.Builder
	for {
		before, rest, found := strings.Cut(tex, `\hphantom{`)
		seen.WriteString(before + " ")
		if !found {
			return seen.String()
		}
		end := 0
		for depth := 1; depth > 0; end++ {
			switch {
			case end >= len(rest):
				return seen.String() + `\hphantom`
			case rest[end] == '\\':
				end++
			case rest[end] == '{':
				depth++
			case rest[end] == '}':
				depth--
			}
		}
		tex = rest[end:]
	}
}
