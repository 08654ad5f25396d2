package paper

import (
	"cmp"
	"slices"
	"strings"

	"hitung/dsl/internal/lists"
	"hitung/dsl/report"
	"hitung/dsl/report/typeset"
	"hitung/dsl/words"
)

// A Paper is a document that is ready to be spelled.
type Paper struct {
	// Title is for the file's properties: the document's own, or else its first heading.
	Title string
	// Lang is the language in force at the document's end, since a notebook's
	// opening prose comes before the statement that sets it.
	Lang     words.Lang
	Chapter  int
	Elements []Element
}

// Lay lays out a document to hand in. Captions are numbered and cited, a result's headings go below
// the prose heading before it, long tables end in an appendix, and asides and repeats are left out.
func Lay(doc report.Document) Paper { return Walk(doc, nil) }

// Walk is [Lay] for a workbook, which needs the formulas too and has no pages to save: unless visit is nil,
// it is called with each element and the block that it was made from, and no table is cited or moved.
func Walk(doc report.Document, visit func(Element, report.Block, words.Style)) Paper {
	l := newLayer(doc)
	l.visit, l.references = visit, references(doc)
	for _, caption := range l.references {
		l.cited[caption.Anchor] = true
	}
	l.document(doc)
	return Paper{Title: l.title, Lang: l.style.Lang, Chapter: doc.Chapter, Elements: l.elements}
}

// Flat returns the elements with each piece of prose replaced by its own.
func Flat(elements ...Element) []Element {
	var all []Element
	for _, e := range elements {
		if prose, ok := e.(Prose); ok {
			all = append(all, prose.Elements...)
		} else {
			all = append(all, e)
		}
	}
	return all
}

// Screen lays out a result for a notebook's cell, where captions have no
// numbers and headings are smaller than those of the chapter around them.
func Screen(blocks []report.Block, style words.Style) []Element {
	l := layer{depth: 2}
	l.part(report.Part{Style: style, Blocks: blocks})
	return l.elements
}

const deepest = 6

// A layer lays out one document, or one result on a screen.
type layer struct {
	title    string
	chapter  int
	alone    bool // the document is one block, which is then not shortened
	elements []Element
	visit    func(Element, report.Block, words.Style)

	depth   int    // the level of the last heading in prose
	section string // that heading's words

	// The present part, and its present block.
	style                 words.Style
	partIndex, partStart  int // its place among the parts, and that of its first element
	top                   int // the level of its first heading
	present               report.Block
	partTitle, subheading string // its last headings; the second until an appendix has repeated it
	partAppendix          int    // the number of the one for its working, or 0
	toldAt                int    // how many elements there were after the last reference to that
	repeatedLevel         int    // that of the section being set aside, or 0

	counters   [Appendices]counter
	printed    map[string]Caption // the tables that are printed once, by their content
	noted      map[string]bool
	appendices []appendix

	listing    bool // this pass only lists the entries, from which the references are found
	entries    []entry
	references map[quoting]Caption
	cited      map[Anchor]bool // by the student's prose
}

func newLayer(doc report.Document) *layer {
	blocks := 0
	for _, part := range doc.Parts {
		blocks += len(part.Blocks)
	}
	return &layer{
		title: doc.Title, chapter: doc.Chapter, alone: blocks == 1,
		printed: map[string]Caption{}, noted: map[string]bool{}, cited: map[Anchor]bool{},
	}
}

func (l *layer) document(doc report.Document) {
	for i, part := range doc.Parts {
		l.partIndex, part.Style.HandIn = i, true
		l.part(part)
	}
	l.close()
}

func (l *layer) part(part report.Part) {
	l.style, l.top, l.partStart = part.Style, 0, len(l.elements)
	l.partTitle, l.subheading, l.partAppendix, l.toldAt, l.repeatedLevel = l.section, "", 0, -1, 0
	for _, l.present = range part.Blocks {
		if l.isRepeated(l.present) {
			l.repeated(l.present)
		} else if e := l.block(l.present); e != nil {
			l.add(e)
			if l.visit != nil {
				l.visit(e, l.present, part.Style)
			}
		}
	}
}

// add appends an element, and binds to it a paragraph that should not end a page without it.
func (l *layer) add(e Element) {
	if last := len(l.elements) - 1; last >= 0 {
		_, headed := l.elements[max(last-1, 0)].(Heading)
		p, isParagraph := l.elements[last].(Paragraph)
		switch e.(type) {
		case Table, Figure:
			p.opens = headed || slices.ContainsFunc(p.Text, func(s Span) bool { return s.Refers.Number != 0 })
		case Equations:
			p.opens = headed
		}
		if isParagraph {
			l.elements[last] = p
		}
	}
	l.elements = append(l.elements, e)
}

// longNote is the length from which a sentence that names nothing of the data explains a method, and states no outcome.
const longNote = 100

// isSpare reports whether a document to hand in does without a paragraph: an aside, or a note that it has had.
func (l *layer) isSpare(p report.Paragraph, text string) bool {
	_, standing := p.Text.(words.Phrase)
	if p.Tone != report.Caution && (p.Tone != report.Plain || !standing || len(text) < longNote) {
		return p.Tone == report.Aside
	}
	had := l.noted[text]
	l.noted[text] = true
	return had
}

func (l *layer) say(t words.Text) string { return printable(l.style.Say(t)) }

// block returns nil for a block with nothing to show.
func (l *layer) block(block report.Block) Element {
	switch b := block.(type) {
	case report.Heading:
		l.top = cmp.Or(l.top, b.Level) // so that no level is skipped
		if b.Level == l.top {
			l.partTitle, l.partAppendix = l.titled(b.Text), 0
		} else {
			l.subheading = l.titled(b.Text)
		}
		return l.heading(Heading{Level: min(l.depth+max(b.Level-l.top, 0)+1, deepest), Text: Words(l.titled(b.Text))})
	case report.Paragraph:
		if text := l.say(b.Text); text != "" && (!l.style.HandIn || !l.isSpare(b, text)) {
			return Paragraph{Text: Words(text), Tone: b.Tone}
		}
	case report.List:
		list := List{Numbered: b.Numbered, Start: 1}
		for _, item := range b.Items {
			if text := l.say(item); text != "" {
				list.Items = append(list.Items, []Element{Paragraph{Text: Words(text)}})
			}
		}
		if len(list.Items) > 0 {
			return list
		}
	case report.Verbatim:
		return Verbatim{Text: strings.TrimRight(l.say(b.Text), "\n")}
	case report.Code:
		return Verbatim{Text: strings.Trim(printable(b.Source), "\n"), Code: true}
	case report.Prose:
		return l.prose(b)
	case report.Equations:
		if len(b) > 0 {
			return l.working(b)
		}
	case report.Figure:
		caption := l.caption(Figures, b.Caption)
		l.introduce(l.citation(caption, b.Caption))
		return Figure{caption, b.Picture, l.style}
	case report.Cases:
		return l.cases(b)
	case *report.Table:
		if len(b.Header) > 0 {
			return l.table(b)
		}
	}
	return nil
}

func (l *layer) equations(all report.Equations) Equations {
	return lists.Map(all, func(e report.Equation) Equation { return Equation{typeset.Equation(e, l.style), l.say(e.Remark)} })
}

func (l *layer) heading(h Heading) Heading {
	l.title = cmp.Or(l.title, h.Text.Plain())
	return h
}

// printable is text with Unix line ends and nothing that a document cannot hold.
func printable(s string) string { return typeset.Inert(strings.ReplaceAll(s, "\r\n", "\n")) }
