// Package bundle turns a result into a notebook's outputs.
//
// No one format survives everywhere. An untrusted notebook flattens MathML and
// drops inline SVG, VS Code typesets no TeX inside HTML, and HTML wins over a
// picture in the same output. So words and tables go as HTML, and equations and
// figures each in an output of their own with no HTML. A long result shares outputs: see fewer.go.
package bundle

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"hitung/data/work"
	"hitung/dsl/report"
	"hitung/dsl/report/html"
	"hitung/dsl/report/latex"
	"hitung/dsl/report/paper"
	"hitung/dsl/report/text"
	"hitung/dsl/words"
)

// A Bundle is one output in each form that it has. Plain is always there.
type Bundle struct {
	Plain    string // text/plain
	HTML     string // text/html
	Markdown string // text/markdown
	LaTeX    string // text/latex
	SVG      string // image/svg+xml
	PNG      []byte // image/png

	// Width and Height are the size at which to show the PNG, in CSS pixels.
	// It has more pixels than that, to be sharp.
	Width, Height int
}

const (
	// lineWidth is how many characters of a formula fit in a cell on a laptop.
	lineWidth = 88
	// longestRun is how many equations share an output. A browser typesets each output in one go.
	longestRun = 50
)

// Of returns the outputs that show the blocks, in order.
func Of(blocks []report.Block, style words.Style) ([]Bundle, error) {
	drawn, err := drawAll(blocks, style)
	if err != nil {
		return nil, err
	}
	b := bundler{style: style}
	for i, block := range blocks {
		switch block := block.(type) {
		case report.Equations:
			for run := range slices.Chunk(block, longestRun) {
				b.add(true, run)
				b.equations += len(run)
			}
		case report.Figure:
			b.figure(block.Caption, *drawn[i])
		case report.Prose:
			b.alone(Bundle{Plain: text.Block(block, style), Markdown: block.Markdown})
		default:
			b.add(i+1 < len(blocks) && labels(block, blocks[i+1], style), block)
		}
	}
	b.flush()
	if b.err != nil {
		return nil, b.err
	}
	return fewer(b.bundles), nil
}

// drawAll returns the output of each block that is a figure, by its position. Drawing is most of the cost, so it uses every core.
func drawAll(blocks []report.Block, style words.Style) (map[int]*Bundle, error) {
	var places []int
	drawn := map[int]*Bundle{}
	for i, block := range blocks {
		if _, ok := block.(report.Figure); ok {
			places, drawn[i] = append(places, i), new(Bundle)
		}
	}
	return drawn, work.Each(context.Background(), len(places), func(k int) error {
		picture := blocks[places[k]].(report.Figure).Picture
		svg, svgErr := picture.SVG(style)
		png, pngErr := picture.PNG(style)
		width, height := picture.Size(style)
		*drawn[places[k]] = Bundle{
			Plain: text.Block(report.Figure{Picture: picture}, style),
			SVG:   string(svg), PNG: png, Width: paper.Pixels(width), Height: paper.Pixels(height),
		}
		return cmp.Or(svgErr, pngErr)
	})
}

// labels reports whether a block is a one-line label for the equations after
// it. It then shares their output, because JupyterLab folds a cell's outputs
// away after the fiftieth, and a calculation has a label for every row.
func labels(block, next report.Block, style words.Style) bool {
	p, _ := block.(report.Paragraph)
	equations, _ := next.(report.Equations)
	label := style.Say(p.Text)
	return p.Tone == report.Lead && len(equations) > 0 && len(label) < lineWidth && !strings.Contains(label, "\n")
}

// A bundler gathers a run of either words or mathematics until the other kind comes.
type bundler struct {
	style     words.Style
	bundles   []Bundle
	run       []report.Block
	math      bool // the kind of the run
	equations int  // how many it has
	err       error
}

func (b *bundler) add(math bool, block report.Block) {
	if math != b.math || b.equations >= longestRun {
		b.flush()
	}
	b.run, b.math = append(b.run, block), math
}

func (b *bundler) figure(caption words.Text, drawn Bundle) {
	if caption != nil {
		b.add(false, report.Paragraph{Text: caption, Tone: report.Lead})
	}
	b.alone(drawn)
}

func (b *bundler) alone(bundle Bundle) {
	b.flush()
	b.bundles = append(b.bundles, bundle)
}

func (b *bundler) flush() {
	if len(b.run) == 0 {
		return
	}
	bundle := Bundle{Plain: text.Blocks(b.run, b.style)}
	if b.math { // inline, because a display would be centred
		bundle.LaTeX = `$\displaystyle ` + latex.Aligned(lineWidth, paper.Screen(b.run, b.style)...) + "$"
	} else {
		fragment, err := html.Fragment(b.run, b.style)
		if _, heading := b.run[0].(report.Heading); !heading && len(b.bundles) > 0 && b.bundles[len(b.bundles)-1].LaTeX != "" {
			// JupyterLab leaves no room below a formula, nor above a paragraph.
			fragment = `<div style="padding-top:1em">` + fragment + "</div>"
		}
		bundle.HTML, b.err = fragment, cmp.Or(b.err, err)
	}
	b.bundles, b.run, b.equations = append(b.bundles, bundle), nil, 0
}
