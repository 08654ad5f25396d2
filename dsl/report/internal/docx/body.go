package docx

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"hitung/dsl/report"
	"hitung/dsl/report/internal/office"
	"hitung/dsl/report/paper"
	"hitung/dsl/report/typeset"
	"hitung/dsl/words"
)

type printer struct {
	style           words.Style
	body, relations strings.Builder
	archive         *office.Archive
	pictures        int
	bookmarks       int
	form            *form
	numbering       *numbering
	outline         outline
	links           int
	afterTable      bool
	err             error
}

// A place is how deep in lists, and whether in a quotation, an element stands.
type place struct {
	depth  int
	quoted bool
}

// A look is a paragraph's properties.
type look struct {
	style   string
	keep    bool // on one page with the next
	newPage bool
	mark    *mark // nil leaves it to the style
	indent  int   // in twentieths of a point
	align   string
}

// shortListing is how many lines of fixed-width text are kept on one page.
const shortListing = 25

// step is the indent of one level of a list, in twentieths of a point.
const step = 425

func (p *printer) properties(l look, afterTable bool) string {
	var b strings.Builder
	if l.style != "" {
		b.WriteString(`<w:pStyle w:val="` + p.styleID(l.style) + `"/>`)
	}
	if l.keep {
		b.WriteString("<w:keepNext/>")
	}
	if l.newPage {
		b.WriteString("<w:pageBreakBefore/>")
	}
	if l.mark != nil {
		b.WriteString(l.mark.properties())
	}
	if afterTable { // a table has no space of its own below it
		b.WriteString(`<w:spacing w:before="200"/>`)
	}
	if l.indent > 0 {
		fmt.Fprintf(&b, `<w:ind w:left="%d" w:firstLine="0"/>`, l.indent)
	}
	if l.align != "" {
		b.WriteString(`<w:jc w:val="` + l.align + `"/>`)
	}
	if b.Len() == 0 {
		return ""
	}
	return "<w:pPr>" + b.String() + "</w:pPr>"
}

func (p *printer) paragraph(l look, runs string) {
	p.body.WriteString("<w:p>" + p.properties(l, p.afterTable) + runs + "</w:p>\n")
	p.afterTable = false
}

// styleID returns what the document calls one of the styles in styles.xml.
func (p *printer) styleID(own string) string { return escape(p.form.styles.ids[own]) }

var toneStyles = map[report.Tone]string{report.Plain: "BodyText", report.Finding: "Finding", report.Caution: "Caution", report.Lead: "Lead"}

func (p *printer) elements(all []paper.Element, at place) {
	for _, element := range all {
		switch e := element.(type) {
		case paper.Heading:
			p.heading(e)
		case paper.Paragraph:
			if e.Caption.Number != 0 {
				p.caption(e.Caption, true)
				break
			}
			l := look{style: toneStyles[e.Tone], indent: at.depth * step, keep: e.Leads()}
			if at.quoted {
				l.style = "Quote"
			}
			p.paragraph(l, p.text(e.Text))
		case paper.List:
			p.list(e, at)
		case paper.Quote:
			p.elements(e, place{at.depth, true})
		case paper.Verbatim:
			size := fmt.Sprintf(`<w:sz w:val="%d"/>`, 2*e.Size(p.form.page))
			lines := strings.Split(e.Text, "\n")
			for i, line := range lines {
				keep := i+1 < len(lines) && len(lines) <= shortListing
				p.paragraph(look{style: "SourceCode", keep: keep, indent: at.depth * step}, run(line, size))
			}
		case paper.Rule:
			p.paragraph(look{style: "Rule"}, "")
		case paper.Equations:
			for _, equation := range e {
				p.equation(typeset.Indented(equation.Lines(p.lineWidth())), "left")
			}
		case paper.Display:
			if e.Math == nil {
				p.paragraph(look{align: "center"}, p.text(paper.Text{paper.Span(e)}))
			} else {
				p.equation(e.Lines(p.lineWidth()), "center")
			}
		case paper.Table:
			for _, piece := range p.fit(e) {
				p.table(piece)
			}
		case paper.Figure:
			p.figure(e)
		}
	}
}

var escape = office.Escape

const openText = `<w:t xml:space="preserve">`

var breaks = strings.NewReplacer("\n", "</w:t><w:br/>"+openText, "\t", "</w:t><w:tab/>"+openText)

func run(text, properties string) string {
	if properties != "" {
		properties = "<w:rPr>" + properties + "</w:rPr>"
	}
	return "<w:r>" + properties + openText + breaks.Replace(escape(text)) + "</w:t></w:r>"
}

func (p *printer) text(t paper.Text) string { return paper.Joined(t, "", p.span) }

func (p *printer) span(span paper.Span) string {
	switch {
	case span.Math != nil:
		return tag("oMath", omml(span.Math))
	case span.Refers.Number != 0:
		return field("REF "+bookmark(span.Refers)+` \h \* MERGEFORMAT`, span.Text)
	case span.Link != "":
		p.links++
		id := "link" + strconv.Itoa(p.links)
		p.relations.WriteString(office.Link(id, "hyperlink", span.Link))
		return `<w:hyperlink r:id="` + id + `">` + run(span.Text, p.manner(span)) + "</w:hyperlink>"
	}
	return run(span.Text, p.manner(span))
}

func (p *printer) manner(span paper.Span) (properties string) {
	if span.Link != "" {
		properties = `<w:rStyle w:val="` + p.styleID("Hyperlink") + `"/>`
	} else if span.Code || span.TeX {
		properties = `<w:rStyle w:val="` + p.styleID("VerbatimChar") + `"/>`
	}
	if span.Bold {
		properties += "<w:b/>"
	}
	if span.Italic {
		properties += "<w:i/>"
	}
	if span.Struck {
		properties += "<w:strike/>"
	}
	return properties
}

// field is a value that Word keeps up to date, with the one that it has now.
func field(instruction, value string) string {
	mark := func(kind string) string { return `<w:r><w:fldChar w:fldCharType="` + kind + `"/></w:r>` }
	return mark("begin") + `<w:r><w:instrText xml:space="preserve"> ` + instruction + " </w:instrText></w:r>" +
		mark("separate") + run(value, "") + mark("end")
}

const drawing = `<w:r><w:drawing><wp:inline distT="0" distB="0" distL="0" distR="0"><wp:extent cx="%[1]d" cy="%[2]d"/>` +
	`<wp:docPr id="%[3]d" name="%[4]s" descr="%[5]s"/><wp:cNvGraphicFramePr><a:graphicFrameLocks noChangeAspect="1"/></wp:cNvGraphicFramePr>` +
	`<a:graphic><a:graphicData uri="` + schemas + `drawingml/2006/picture"><pic:pic><pic:nvPicPr><pic:cNvPr id="%[3]d" name="%[4]s"/><pic:cNvPicPr/></pic:nvPicPr>` +
	`<pic:blipFill><a:blip r:embed="%[4]s"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>` +
	`<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext cx="%[1]d" cy="%[2]d"/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr>` +
	`</pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>`

func (p *printer) figure(f paper.Figure) {
	png, err := f.Picture.PNG(f.Style)
	p.err = cmp.Or(p.err, err)
	p.pictures++
	name := "image" + strconv.Itoa(p.pictures)
	for p.form.parts.has("word/media/" + name + ".png") {
		name += "-figure"
	}
	p.archive.Part("word/media/"+name+".png", "", png)
	p.relations.WriteString(office.Link(name, "image", "media/"+name+".png"))
	width, height := f.SizeOn(p.form.page)
	p.paragraph(look{style: "Figure", keep: f.Caption.Number != 0},
		fmt.Sprintf(drawing, int(width*office.UnitsPerPoint), int(height*office.UnitsPerPoint), p.pictures, name, escape(f.Caption.Text)))
	p.caption(f.Caption, false)
}
