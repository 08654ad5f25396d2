package earlier

import (
	"encoding/base64"
	"html"
	"slices"
	"strconv"
	"strings"

	"hitung/dsl/value"
)

var (
	htmlPiece = pattern(`<[^>]*>?|[^<]+`)
	tagName   = pattern(`^</?([a-z0-9]+)`)
	attribute = pattern(` ([a-z]+)="([^"]*)"`)

	// writtenTag matches every tag that an earlier release wrote. None of them can hide or move what is in it.
	writtenTag = pattern(`^<(?:/[a-z0-9]+|` + strings.Join([]string{
		`div|p|h[1-6]|ul|li|blockquote|pre|code|hr|br|table|thead|tbody|tr|small|b|i|del|figure|figcaption`,
		`div class="(?:hitung tex2jax_ignore mathjax_ignore|equation|display)"|div style="padding-top:1em"`,
		`div class="table(?: short)?" style="overflow-x:auto"|table style="font-size:0\.[6-9]\dem(?:;--padding:[24]pt)?"`,
		`(?:th(?: rowspan="2"| colspan="\d{1,3}")?|td) style="text-align:(?:left|center|right)"`,
		`p class="(?:leads|footer)"|p class="(?:lead|caption)" style="margin-bottom:0\.3em"|p class="aside" style="opacity:0\.75"`,
		`p class="finding" style="border-left:3px solid #2e8b57;background:rgba\(46,139,87,0\.1\);padding:0\.4em 0\.8em"`,
		`p class="caution" style="border-left:3px solid #d98e04;background:rgba\(217,142,4,0\.12\);padding:0\.4em 0\.8em"`,
		`ol start="\d{1,9}"|pre class="code"|span class="(?:tex|unwieldy)"|a href="[^"]*"`,
		`img alt="[^"]*" width="\d+" height="\d+" src="data:image/svg\+xml;base64,[^"]*"`,
		`math(?: displaystyle="true"| display="block")?|m(?:row|frac|sub|sup|subsup|sqrt|under|over|underover|phantom|table|tr|n|i|o|text)`,
		`mrow style="border-top:0\.06em solid;padding-top:0\.12em"|mover accent="true"|mtd class="[lcr]"|mspace width="1em"`,
		`mo form="infix"|mo stretchy="true" lspace="0" rspace="0"`,
	}, "|") + `)>$`)
)

var (
	inline    = setOf(strings.Fields("a b i small code span del"))
	childless = setOf(strings.Fields("br hr img"))
	nesting   = setOf(strings.Fields("div ul ol li blockquote span"))

	// The places of these elements' children mean something.
	arranging = setOf(strings.Fields("mfrac msub msup msubsup msqrt munder mover munderover"))
)

// An element is an HTML element that is open.
type element struct {
	name       string
	attributes map[string]string
	count      int // the number of a list's next item
}

// An htmlReader gathers the text that a reader sees, a block or a cell at a time.
type htmlReader struct {
	*reader
	open  []element
	text  strings.Builder
	bold  bool // some of the text is
	label string

	table *table
	cells []headedCell // of the row that is open
	upper []headedCell // the first row of headings
}

type headedCell struct {
	sentence
	width int
	tall  bool // it covers both rows of headings
}

func (c headedCell) spans() bool { return c.tall || c.width > 1 }

func (r *reader) html(source string) {
	const deepest = 200 // far past any formula or list; it bounds the cost of each tag
	h := htmlReader{reader: r}
	for _, piece := range htmlPiece().FindAllString(source, -1) {
		if piece[0] != '<' {
			h.write(html.UnescapeString(piece))
			continue
		}
		name := tagName().FindStringSubmatch(piece)
		switch {
		case name == nil || r.strict && !writtenTag().MatchString(piece) || len(h.open) > deepest:
			r.refuse(piece)
		case piece[1] == '/':
			h.leave(name[1])
		default:
			h.enter(name[1], piece)
		}
	}
	if len(h.open) > 0 {
		r.refuse("<" + h.open[0].name + ">")
	}
	h.flush()
}

func (h *htmlReader) within(names ...string) bool {
	return slices.ContainsFunc(h.open, func(e element) bool { return slices.Contains(names, e.name) })
}

func (h *htmlReader) parent() *element {
	if len(h.open) == 0 {
		return &element{}
	}
	return &h.open[len(h.open)-1]
}

func (h *htmlReader) write(text string) {
	if !h.within("mphantom", "style", "script") {
		h.text.WriteString(text)
	}
}

func (h *htmlReader) flush() {
	first := len(h.items)
	h.paragraph(h.text.String())
	for i := first; i < len(h.items); i++ {
		h.items[i].heading = h.within("h1", "h2", "h3", "h4", "h5", "h6")
	}
	if first < len(h.items) {
		h.items[first].label = h.label
	}
	h.text.Reset()
	h.bold, h.label = false, ""
}

// border parts the text on the two sides of a tag, as far as the tag does.
func (h *htmlReader) border(name string) {
	inEquation := slices.ContainsFunc(h.open, func(e element) bool { return e.attributes["class"] == "equation" })
	switch {
	case inline[name]:
	case name == "br":
		h.write("\n")
	case name == "math" || h.within("math", "td", "th") || inEquation:
		h.write(" ")
	default:
		h.flush()
	}
}

func (h *htmlReader) enter(name, tag string) {
	e := element{name: name, attributes: map[string]string{}}
	for _, a := range attribute().FindAllStringSubmatch(tag, -1) {
		e.attributes[a[1]] = html.UnescapeString(a[2])
	}
	if h.within(name) && !nesting[name] && !h.within("math") { // as small print within small print would vanish
		h.refuse(tag)
	}
	h.border(name)
	if arranging[h.parent().name] {
		h.write(" { ")
	}
	switch {
	case arranging[name]:
		h.write(`\` + name + " ")
	case name == "del", e.attributes["class"] == "tex", name == "mrow" && e.attributes["style"] != "":
		h.write(` \` + name + " ")
	case name == "a":
		h.write(" " + e.attributes["href"] + " ")
	case name == "b":
		h.bold = true
	case name == "ol":
		e.count, _ = strconv.Atoi(e.attributes["start"])
	case name == "li" && h.parent().name == "ol":
		h.write(strconv.Itoa(h.parent().count) + ". ")
		h.parent().count++
	case name == "table":
		h.table, h.upper = new(table), nil
	case name == "img":
		h.image(e.attributes)
	}
	if !childless[name] {
		h.open = append(h.open, e)
	}
}

func (h *htmlReader) leave(name string) {
	e := *h.parent()
	if e.name != name {
		h.refuse("</" + name + ">")
		return
	}
	inCaption := h.within("figcaption") || slices.ContainsFunc(h.open, func(e element) bool { return e.attributes["class"] == "caption" })
	switch {
	case name == "b" && inCaption && captionLabel().MatchString(h.text.String()):
		h.label = h.text.String()
	case (name == "td" || name == "th") && h.table != nil:
		width, _ := strconv.Atoi(e.attributes["colspan"])
		cell := headedCell{newSentence(h.text.String(), h.lang), max(width, 1), e.attributes["rowspan"] != ""}
		cell.bold = h.bold
		h.cells = append(h.cells, cell)
		h.text.Reset()
		h.bold = false
	case name == "tr" && h.table != nil:
		h.endRow()
	case name == "table" && h.table != nil:
		h.endRow()
		h.items, h.table = append(h.items, item{table: h.table}), nil
	case e.attributes["class"] == "equation":
		h.flush()
	}
	h.border(name)
	h.open = h.open[:len(h.open)-1]
	if arranging[h.parent().name] {
		h.write(" } ")
	}
}

func (h *htmlReader) endRow() {
	cells := h.cells
	h.cells = nil
	row := value.Each(cells, func(cell headedCell) sentence { return cell.sentence })
	switch inHead := h.within("thead") && h.table.rows == nil; {
	case cells == nil:
	case inHead && h.table.heads == nil:
		h.table.heads, h.upper = row, cells
	case slices.ContainsFunc(cells, headedCell.spans) || inHead && h.upper == nil:
		h.refuse("<th>")
	case inHead:
		h.table.heads, h.upper = under(h.upper, row), nil
	default:
		if slices.ContainsFunc(h.upper, headedCell.spans) {
			h.refuse("<th>") // one row of headings that spans would shift them off their columns
		}
		h.table.rows = append(h.table.rows, row)
	}
}

// under returns the heading of each column, led by the heading above it.
func under(upper []headedCell, lower []sentence) (heads []sentence) {
	for _, above := range upper {
		if above.tall {
			heads = append(heads, above.sentence)
			continue
		}
		n := min(above.width, len(lower))
		for _, own := range lower[:n] {
			heads = append(heads, joined(above.sentence, own))
		}
		if n < above.width {
			heads = append(heads, above.sentence)
		}
		lower = lower[n:]
	}
	return append(heads, lower...)
}

func (h *htmlReader) image(attributes map[string]string) {
	svg, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(attributes["src"], "data:image/svg+xml;base64,"))
	if err != nil {
		h.refuse("<img>")
		return
	}
	h.paragraph(attributes["alt"])
	width, _ := strconv.Atoi(attributes["width"])
	height, _ := strconv.Atoi(attributes["height"])
	h.svg(string(svg), width, height)
}
