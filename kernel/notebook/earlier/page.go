package earlier

import (
	"html"
	"slices"
	"strconv"
	"strings"

	"hitung/dsl/value"
	"hitung/dsl/words"
)

var (
	// frame matches a report. Its groups are the title, the style sheet, the content and the script.
	frame = pattern(`(?s)^<!DOCTYPE html>\n<html lang="(?:en|id)">\n<head>\n<meta charset="utf-8">\n` +
		`<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'` +
		`(?:; script-src 'sha256-[\w+/=]+')?">\n<meta name="viewport" content="width=device-width, initial-scale=1">\n` +
		`<title>([^<]*)</title>\n<style>\n([^<]*)</style>\n</head>\n<body>\n<main>\n`)

	captionLabel  = pattern(`^(Table|Tabel|Figure|Gambar) [\d.]+$`)
	continued     = pattern(` \((continued|lanjutan)\)$`)
	reference     = pattern(`^(.*)(?:: see| dapat dilihat pada) (Tab(?:le|el) [\d.]*\d)\.?$`)
	sectionNumber = pattern(`^\d+(\.\d*)+\s+`)
)

// cutPage returns the parts of a report, if it has the frame of one.
func cutPage(page string) (title, styleSheet, content, script string, ok bool) {
	head := frame().FindStringSubmatch(page)
	if head == nil {
		return "", "", "", "", false
	}
	content, rest, ended := strings.Cut(page[len(head[0]):], "</main>\n")
	script, closed := strings.CutSuffix(strings.TrimSpace(rest), "</body>\n</html>")
	return html.UnescapeString(head[1]), head[2], content, script, ended && closed
}

// readPage returns the items of a report as its results had them, or else something that the release never wrote.
func (r *Release) readPage(page string, chapter int, lang words.Lang) (items []item, foreign string) {
	title, styleSheet, content, script, ok := cutPage(page)
	switch {
	case !ok:
		return nil, "<html>"
	case !r.fixed[digest(styleSheet)]:
		return nil, "<style>"
	case script != "" && !r.fixed[digest(script)]:
		return nil, script
	}
	read := reader{lang: lang, strict: true}
	read.html(content)
	if read.foreign != "" {
		return nil, read.foreign
	}
	var heading []sentence
	for _, it := range read.items[max(slices.IndexFunc(read.items, func(it item) bool { return it.heading }), 0):] {
		if !it.heading || heading != nil && !it.continues {
			break
		}
		heading = append(heading, it.sentence)
	}
	if !inOrder(newSentence(title, read.lang).keys, joined(heading...).keys) {
		return nil, title
	}
	return withoutNumbering(read.items, chapter, lang)
}

// withoutNumbering undoes what a report did to captions: it numbered them, told equal ones apart by
// their section, repeated them over the pieces of a wide table, and referred to a table that came again.
func withoutNumbering(items []item, chapter int, lang words.Lang) (plain []item, foreign string) {
	n := numbering{chapter: chapter, lang: lang, counts: map[bool]int{}, tables: map[string][]item{}}
	for i := 0; i < len(items); {
		end := i + 1
		for end < len(items) && items[end].continues {
			end++
		}
		if !n.add(items[i:end]) {
			return nil, items[i].shown
		}
		i = end
	}
	return n.items, ""
}

type numbering struct {
	chapter  int
	lang     words.Lang
	items    []item
	counts   map[bool]int      // of figures, and of tables
	sections []string          // the headings so far
	tables   map[string][]item // the pieces of each, by its label
	label    string            // of the caption that waits for its table
	caption  string
}

// add takes a paragraph, a table or a picture, and reports whether it is numbered rightly.
func (n *numbering) add(paragraph []item) bool {
	sentences := value.Each(paragraph, func(it item) string { return it.shown })
	text, first := strings.Join(sentences, ". "), paragraph[0]
	switch referred := reference().FindStringSubmatch(text); {
	case first.table != nil && n.label != "":
		n.tables[n.label], n.label = append(n.tables[n.label], first), ""
	case first.heading:
		n.sections = append(n.sections, sectionNumber().ReplaceAllString(text, ""))
	case first.label != "":
		return n.addCaption(first.label, strings.TrimPrefix(text, first.label+" "))
	case referred != nil && n.tables[referred[2]] != nil:
		n.addText(referred[1])
		paragraph = n.tables[referred[2]]
	}
	n.items = append(n.items, paragraph...)
	return true
}

func (n *numbering) addCaption(label, text string) bool {
	kind, number, _ := strings.Cut(label, " ")
	isTable := strings.HasPrefix(kind, "T")
	again := isTable && continued().MatchString(text) && continued().ReplaceAllString(text, "") == n.caption
	if isTable {
		n.label = label
	}
	if !again {
		n.counts[isTable]++
		n.caption = text
		for _, section := range n.sections {
			text = strings.TrimSuffix(text, " – "+section)
		}
		n.addText(text)
	}
	want := strconv.Itoa(n.counts[isTable])
	if n.chapter != 0 {
		want = strconv.Itoa(n.chapter) + "." + want
	}
	return number == want
}

func (n *numbering) addText(text string) {
	r := reader{lang: n.lang}
	r.paragraph(text)
	n.items = append(n.items, r.items...)
}
