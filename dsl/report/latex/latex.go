// Package latex prints reports as LaTeX, and spells formulas for notebooks and Markdown.
package latex

import (
	"fmt"
	"slices"
	"strings"

	"hitung/dsl/report"
	"hitung/dsl/report/paper"
	"hitung/dsl/report/typeset"
	"hitung/dsl/words"
)

const (
	// lineWidth is how many characters of a formula fit on the page.
	lineWidth = 68
	// longestRun is how many equations share an alignment, which TeX holds in memory whole.
	longestRun = 40
	// rowHeight is that of a table's row of one line, in points.
	rowHeight = 16
	// deepestList is how far LaTeX nests lists and quotations.
	deepestList = 4
)

// Document prints a whole LaTeX file, for pdflatex.
func Document(doc report.Document, link paper.Linker) []byte {
	laid := paper.Lay(doc)
	p := printer{link: link}
	p.elements(laid.Outlined())
	if p.Len() == 0 {
		p.WriteString("\\null\n") // LaTeX writes no PDF without a page
	}
	body, style := p.String(), words.Default(laid.Lang)
	numbers := ""
	if doc.Chapter != 0 {
		numbers = fmt.Sprintf(chapterNumbers, doc.Chapter)
	}
	table, figure := words.Table.In(style), words.Figure.In(style)
	return fmt.Appendf(nil, frame, laid.Lang.Code(), table, figure, numbers, declarations(body), body)
}

const frame = `\documentclass[12pt,a4paper,fleqn]{article}
\usepackage[left=3cm,right=2.5cm,top=2.5cm,bottom=2.5cm]{geometry}
\usepackage[T1]{fontenc}
\usepackage{mathptmx,amsmath,amssymb,array,longtable,graphicx,float,parskip}
\usepackage[labelfont=bf,labelsep=space,font=small,justification=centering,skip=6pt]{caption}
\usepackage[hidelinks,bookmarks=false,hypertexnames=false,pdflang=%s]{hyperref}

\renewcommand{\ttdefault}{pcr}
\renewcommand{\tablename}{%s}
\renewcommand{\figurename}{%s}
%s\setcounter{secnumdepth}{0}
\setlength{\mathindent}{1.5em}
\setlength{\LTcapwidth}{\textwidth}
\setlength{\extrarowheight}{2pt}
\allowdisplaybreaks
\linespread{1.25}
\sloppy
\setlength{\emergencystretch}{10em}
\raggedbottom
\newcolumntype{L}[1]{>{\raggedright\arraybackslash}p{#1}}
\newcolumntype{C}[1]{>{\centering\arraybackslash}p{#1}}
\newcolumntype{R}[1]{>{\raggedleft\arraybackslash}p{#1}}
\makeatletter
\renewcommand{\paragraph}{\@startsection{paragraph}{4}{0pt}{-2ex plus -1ex}{0.5ex}{\normalfont\bfseries\itshape}}
\renewcommand{\subparagraph}{\@startsection{subparagraph}{5}{0pt}{-2ex plus -1ex}{0.5ex}{\normalfont\itshape}}
\makeatother
%% Starts a new page unless this much of the present one is left.
\newcommand{\room}[1]{\par\penalty0\begingroup\dimen0=\pagegoal\advance\dimen0 by -\pagetotal` +
	`\ifdim\dimen0<#1\relax\ifdim\pagetotal>0pt\newpage\fi\fi\endgroup}
%% Takes back the empty line above a display that opens a paragraph.
\newcommand{\tight}{\par\nopagebreak\noindent\vspace{-\dimexpr\baselineskip+\parskip\relax}}
\newcommand{\struck}[1]{\leavevmode{\sbox0{#1}\rlap{\rule[0.5ex]{\wd0}{0.4pt}}\usebox0}}
%s
\begin{document}

%s\end{document}
`

const chapterNumbers = `\renewcommand{\thetable}{%d.\arabic{table}}
\renewcommand{\thefigure}{%[1]d.\arabic{figure}}
`

type printer struct {
	strings.Builder
	link  paper.Linker
	depth int // of lists and quotations
}

func (p *printer) printf(format string, args ...any) { fmt.Fprintf(p, format, args...) }

func (p *printer) elements(all []paper.Element) {
	for i, e := range all {
		if i == 0 || !leads(all[i-1]) {
			p.room(all[i:])
		}
		p.element(e)
	}
}

// leads reports whether an element belongs on one page with the next.
func leads(e paper.Element) bool {
	_, heading := e.(paper.Heading)
	paragraph, _ := e.(paper.Paragraph)
	return heading || paragraph.Leads()
}

// room asks for the height, in points, that must stay together at the start of
// the elements: any headings, and a figure, a short table or the first few lines of anything else.
func (p *printer) room(all []paper.Element) {
	const heading, fewLines, caption = 40, 50, 45
	height := 0.0
	for ; len(all) > 1 && leads(all[0]); all = all[1:] {
		height += heading
	}
	switch e := all[0].(type) {
	case paper.Figure:
		_, picture := e.SizeOn(paper.A4)
		height += picture + caption
	case paper.Table:
		rows := 3.0 * rowHeight
		if first := e.FitTo(paper.A4)[0]; first.Short() {
			rows = first.Height()
		}
		height += rows + float64(len(e.Heads()))*rowHeight + caption
	default:
		if height == 0 && !leads(e) {
			return
		}
		height += fewLines
	}
	p.printf("\\room{%.0fpt}\n", min(height, paper.A4.Height))
}

var sections = [...]string{"section", "subsection", "subsubsection", "paragraph", "subparagraph", "subparagraph"}

func (p *printer) element(element paper.Element) {
	switch e := element.(type) {
	case paper.Heading:
		p.heading(e)
	case paper.Paragraph:
		p.paragraph(e)
	case paper.List:
		p.list(e)
	case paper.Quote:
		p.nested("quote", func() { p.elements(e) })
	case paper.Verbatim:
		p.printf("{\\raggedright\\ttfamily%s\\setlength{\\parskip}{0pt}\\medskip\n", typeSize(e.Size(paper.A4)))
		for line := range strings.SplitSeq(e.Text, "\n") {
			p.printf("\\mbox{}%s\\par\n", fixedWidth(line))
		}
		p.WriteString("\\medskip}\n\n")
	case paper.Rule:
		p.WriteString("\\rule{\\linewidth}{0.4pt}\n\n")
	case paper.Equations:
		for run := range slices.Chunk(e, longestRun) {
			p.displayed(rows(run, lineWidth, true))
		}
	case paper.Display:
		p.display(e)
	case paper.Table:
		for _, piece := range e.FitTo(paper.A4) {
			p.table(piece)
		}
	case paper.Figure:
		width, _ := e.SizeOn(paper.A4)
		p.printf("\\begin{figure}[H]\n\\centering\n\\includegraphics[width=%.3f\\linewidth]{%s}\n", width/paper.A4.Width, p.link(e))
		if e.Caption.Number != 0 {
			p.printf("\\caption{%s}\n", escape(e.Caption.Text))
		}
		p.WriteString("\\end{figure}\n\n")
	}
}

func (p *printer) heading(h paper.Heading) {
	if h.Role == paper.OfAppendices {
		p.WriteString("\\clearpage\n")
	}
	number := h.Number
	switch {
	case h.Level == 1 && number != "":
		number = `\centering ` + number + `\\ `
	case h.Level == 1:
		number = `\centering `
	case number != "":
		number += `\quad `
	}
	p.printf("\\%s*{%s%s}\n\n", sections[h.Level-1], number, text(h.Text))
}

func typeSize(points int) string {
	return fmt.Sprintf(`\linespread{1}\fontsize{%d}{%.1f}\selectfont`, points, float64(points)*1.2)
}

func (p *printer) paragraph(e paper.Paragraph) {
	switch e.Tone {
	case report.Lead:
		p.printf("{\\small\\bfseries %s}\\nopagebreak\n\n", text(e.Text))
	case report.Caution:
		p.printf("\\textit{%s}\n\n", text(e.Text))
	default:
		p.printf("%s\n\n", text(e.Text))
	}
}

// displayed takes back the empty line that TeX leaves above a display that opens a paragraph.
func (p *printer) displayed(body string) {
	p.printf("\\tight\n\\begin{align*}\n%s\n\\end{align*}\n\n", body)
}

// display prints TeX that hitung cannot read as text, since it might not compile, or might read files.
func (p *printer) display(d paper.Display) {
	if d.Math == nil {
		p.printf("%s\n\n", text(paper.Text{paper.Span(d)}))
		return
	}
	p.displayed(broken(typeset.Indented(d.Lines(lineWidth)), true))
}

func (p *printer) nested(environment string, body func()) {
	p.depth++
	if p.depth > deepestList {
		body()
	} else {
		p.printf("\\begin{%s}\n", environment)
		body()
		p.printf("\\end{%s}\n\n", environment)
	}
	p.depth--
}

func (p *printer) list(l paper.List) {
	p.nested("itemize", func() {
		p.WriteString("\\setlength{\\parskip}{2pt}\n")
		for i, item := range l.Items {
			if l.Numbered {
				p.printf("\\item[%d.] ", l.Start+i)
			} else {
				p.WriteString("\\item ")
			}
			if opening, _ := paper.Opening(item); opening == nil {
				p.WriteString("\\mbox{}\n")
			}
			p.elements(item)
		}
	})
}
