// Package html prints reports as HTML: a [Fragment] for a notebook's output, a [Styled]
// one for a page that has [ResultStyles], and a whole [Page] that needs no other file.
package html

import (
	"encoding/base64"
	"fmt"
	"strings"

	"hitung/dsl/report"
	"hitung/dsl/report/paper"
	"hitung/dsl/words"
)

// Fragment prints blocks for a notebook. It relies on no style sheet and sets
// no text colour, so that it reads right when the notebook is untrusted and in
// any theme. Equations and figures survive better in outputs of their own.
func Fragment(blocks []report.Block, style words.Style) (string, error) {
	// These classes keep MathJax from reading "$5 to $10" as a formula.
	return new(printer).result("hitung tex2jax_ignore mathjax_ignore", paper.Screen(blocks, style))
}

// Styled prints blocks for a page that has [ResultStyles], where they fit a screen of any width.
func Styled(blocks []report.Block, style words.Style) (string, error) {
	return Laid(paper.Screen(blocks, style))
}

// Laid is [Styled] for some of the elements that [paper.Screen] gave, so that a page can show a result in pieces.
func Laid(elements []paper.Element) (string, error) {
	return (&printer{styled: true}).result("hitung", elements)
}

func (p *printer) result(class string, elements []paper.Element) (string, error) {
	p.printf("<div class=\"%s\">\n", class)
	p.elements(elements)
	p.WriteString("</div>")
	return p.String(), p.err
}

type printer struct {
	strings.Builder
	styled    bool            // ResultStyles will apply
	headings  []paper.Heading // of a page, for its contents
	paged     bool            // tables must fit a printed page
	unreadTeX bool            // some formula is left for Temml
	err       error
}

var (
	escape      = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;").Replace
	escapeLines = func(s string) string { return strings.ReplaceAll(escape(s), "\n", "<br>") }
)

func (p *printer) printf(format string, args ...any) { fmt.Fprintf(p, format, args...) }

// scrolls returns the attribute that lets the keyboard reach a box that may scroll.
func (p *printer) scrolls() string {
	if p.styled {
		return ` tabindex="0"`
	}
	return ""
}

func (p *printer) elements(all []paper.Element) {
	for _, e := range all {
		p.element(e)
	}
}

// tones holds what opens and what closes a paragraph of each tone.
var tones = map[report.Tone][2]string{
	report.Plain:   {"<p>", "</p>"},
	report.Finding: {`<p class="finding" style="border-left:3px solid #2e8b57;background:rgba(46,139,87,0.1);padding:0.4em 0.8em">`, "</p>"},
	report.Caution: {`<p class="caution" style="border-left:3px solid #d98e04;background:rgba(217,142,4,0.12);padding:0.4em 0.8em"><b>!</b> `, "</p>"},
	report.Lead:    {`<p class="lead" style="margin-bottom:0.3em"><b>`, "</b></p>"},
	report.Aside:   {`<p class="aside" style="opacity:0.75"><i>`, "</i></p>"},
}

func (p *printer) element(element paper.Element) {
	switch e := element.(type) {
	case paper.Prose:
		p.elements(e.Elements)
	case paper.Heading:
		p.printf("<h%d%s>%s</h%[1]d>\n", e.Level, p.anchor(e), p.text(e.Text))
	case paper.Paragraph:
		tags := tones[e.Tone]
		if p.paged && e.Tone == report.Plain && e.Leads() {
			tags[0] = `<p class="leads">`
		}
		p.WriteString(tags[0] + p.text(e.Text) + tags[1] + "\n")
	case paper.List:
		p.list(e)
	case paper.Quote:
		p.WriteString("<blockquote>\n")
		p.elements(e)
		p.WriteString("</blockquote>\n")
	case paper.Verbatim:
		if e.Code {
			p.printf("<pre class=\"code\"><code>%s</code></pre>\n", escape(e.Text))
		} else {
			p.printf("<pre%s>\n%s</pre>\n", p.scrolls(), escape(e.Text))
		}
	case paper.Rule:
		p.WriteString("<hr>\n")
	case paper.Equations:
		p.equations(e)
	case paper.Display:
		p.printf("<div class=\"display\">%s</div>\n", p.formula(paper.Span(e), true))
	case paper.Table:
		if !p.paged {
			p.table(e, "table", "")
			break
		}
		for _, piece := range e.FitTo(paper.A4) {
			class := "table"
			if piece.Short() {
				class += " short"
			}
			ems := float64(piece.Size) / paper.BodySize
			p.table(piece.Table, class, fmt.Sprintf(` style="font-size:%.2fem;--padding:%gpt"`, ems, piece.Padding))
		}
	case paper.Figure:
		p.figure(e)
	}
}

func (p *printer) list(l paper.List) {
	open, end := "<ul>\n", "</ul>\n"
	if l.Numbered {
		open, end = fmt.Sprintf("<ol start=\"%d\">\n", l.Start), "</ol>\n"
	}
	p.WriteString(open)
	for _, item := range l.Items {
		p.WriteString("<li>")
		opening, rest := paper.Opening(item)
		if opening != nil {
			p.WriteString(p.text(opening))
			item = rest
		}
		p.elements(item)
		p.WriteString("</li>\n")
	}
	p.WriteString(end)
}

func (p *printer) text(t paper.Text) string { return paper.Joined(t, "", p.span) }

func (p *printer) span(span paper.Span) string {
	s := escapeLines(span.Text)
	if span.TeX {
		s = p.formula(span, false)
	}
	if p.paged && paper.Unwieldy(span.Text) && !span.TeX {
		s = `<span class="unwieldy">` + s + "</span>"
	}
	wrap := func(on bool, tag string) {
		if on {
			s = "<" + tag + ">" + s + "</" + tag + ">"
		}
	}
	wrap(span.Code, "code")
	wrap(span.Italic, "i")
	wrap(span.Bold, "b")
	wrap(span.Struck, "del")
	if span.Link != "" {
		s = `<a href="` + escape(span.Link) + `">` + s + "</a>"
	}
	return s
}

func caption(c paper.Caption) string {
	if c.Number == 0 {
		return "<b>" + escape(c.Text) + "</b>"
	}
	return "<b>" + escape(c.Label()) + "</b> " + escape(c.Text)
}

var sides = map[paper.Align]string{
	paper.Left: ` style="text-align:left"`, paper.Centre: ` style="text-align:center"`, paper.Right: ` style="text-align:right"`,
}

func (p *printer) table(t paper.Table, class, attributes string) {
	if t.Caption != (paper.Caption{}) { // a caption element would wrap to the width of a narrow table
		p.printf("<p class=\"caption\" style=\"margin-bottom:0.3em\">%s</p>\n", caption(t.Caption))
	}
	p.printf("<div class=\"%s\" style=\"overflow-x:auto\"%s><table%s>\n", class, p.scrolls(), attributes)
	p.WriteString("<thead>")
	for i, heads := range t.Heads() {
		p.WriteString("<tr>")
		for _, h := range heads {
			attributes := sides[t.Columns[h.From].Align]
			switch {
			case h.Tall && i > 0:
				continue
			case h.Tall:
				attributes = ` rowspan="2"` + attributes
			case h.Width > 1:
				attributes = fmt.Sprintf(` colspan="%d"`, h.Width) + sides[paper.Centre]
			}
			p.WriteString("<th" + attributes + ">" + p.text(h.Text) + "</th>")
		}
		p.WriteString("</tr>\n")
	}
	p.WriteString("</thead>\n<tbody>\n")
	for _, row := range t.Rows {
		p.WriteString("<tr>")
		for j, cell := range row {
			p.WriteString("<td" + sides[t.Columns[j].Align] + ">" + p.text(cell) + "</td>")
		}
		p.WriteString("</tr>\n")
	}
	p.WriteString("</tbody></table></div>\n")
	if t.Footer != "" {
		p.printf("<p class=\"footer\"><small>%s</small></p>\n", escapeLines(t.Footer))
	}
}

// figure embeds the picture as an image, inside which no script can run.
func (p *printer) figure(f paper.Figure) {
	svg, err := f.Picture.SVG(f.Style)
	if err != nil {
		p.err = err
		return
	}
	width, height := f.Picture.Size(f.Style)
	p.printf(`<figure><img alt="%s" width="%d" height="%d" src="data:image/svg+xml;base64,%s">`,
		escape(f.Description()), paper.Pixels(width), paper.Pixels(height), base64.StdEncoding.EncodeToString(svg))
	if f.Caption != (paper.Caption{}) {
		p.printf("<figcaption>%s</figcaption>", caption(f.Caption))
	}
	p.WriteString("</figure>\n")
}
