package figure

import (
	"cmp"
	"image/color"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	xfont "golang.org/x/image/font"
	"golang.org/x/text/unicode/runenames"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"hitung/dsl/internal/lists"
	"hitung/dsl/words"
)

const lineHeight vg.Length = 11.5

// A pen writes text in one size, weight and colour.
type pen struct {
	size   vg.Length
	weight xfont.Weight
	colour color.RGBA
}

var (
	regular = pen{size: 9.5, colour: black}
	strong  = pen{size: 9.5, weight: xfont.WeightBold, colour: black}
	small   = pen{size: 8.5, colour: black}
)

func (p pen) on(background color.RGBA) pen {
	p.colour = legibleOn(background)
	return p
}

func (p pen) font() font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Weight: p.weight, Size: p.size}
}

// style is the pen for gonum/plot, whose plain handler reads no LaTeX.
func (p pen) style(x text.XAlignment, y text.YAlignment) text.Style {
	return text.Style{Color: p.colour, Font: p.font(), XAlign: x, YAlign: y, Handler: text.Plain{Fonts: font.DefaultCache}}
}

// width returns the width of the widest line.
func (p pen) width(lines ...string) (widest vg.Length) {
	for _, line := range lines {
		widest = max(widest, measured.of(setLine{p.font(), line}))
	}
	return widest
}

type setLine struct {
	font font.Font
	text string
}

// widths remembers recent measurements. The font is slow to ask, and a tree is laid out in several ways at each of its steps.
type widths struct {
	mutex sync.Mutex
	known map[setLine]vg.Length
}

var measured = widths{known: map[setLine]vg.Length{}}

func (w *widths) of(line setLine) vg.Length {
	const remembered = 4096
	w.mutex.Lock()
	defer w.mutex.Unlock()
	width, ok := w.known[line]
	if ok {
		return width
	}
	if len(w.known) == remembered {
		clear(w.known)
	}
	face := font.DefaultCache.Lookup(line.font, line.font.Size)
	width = face.Width(line.text)
	w.known[line] = width
	return width
}

// write draws lines centred vertically on a point.
func (p pen) write(c draw.Canvas, at vg.Point, align text.XAlignment, lines ...string) {
	face := font.DefaultCache.Lookup(p.font(), p.size)
	c.SetColor(p.colour)
	y := at.Y + lineHeight*vg.Length(len(lines)-1)/2 - 0.34*p.size
	for _, line := range lines {
		c.FillString(face, vg.Point{X: at.X + vg.Length(align)*p.width(line), Y: y}, line)
		y -= lineHeight
	}
}

// wrap breaks s into at most limit lines of the given width, at spaces or after
// underscores where it can. What does not fit is taken from the middle, as the
// questions of a form often differ only at their ends, and an ellipsis marks it.
func (p pen) wrap(s string, width vg.Length, limit int) (lines []string) {
	for s != "" {
		if p.width(s) <= width {
			return append(lines, s)
		}
		if len(lines) == limit-1 {
			head := ""
			if limit == 1 {
				end, _ := p.reach(s, width/2)
				head = strings.TrimSpace(s[:end])
			}
			return append(lines, head+"…"+p.tail(s, width-p.width(head+"…")))
		}
		end, pause := p.reach(s, width)
		end = cmp.Or(pause, end)
		lines, s = append(lines, s[:end]), strings.TrimSpace(s[end:])
	}
	return lines
}

// reach returns how many bytes of s fit a width, at least a letter's, and the last place among them to break it, or 0.
func (p pen) reach(s string, width vg.Length) (end, pause int) {
	for i, r := range s {
		if r == ' ' {
			pause = i
		}
		width -= p.width(string(r))
		if width < 0 && i > 0 {
			break
		}
		end = i + len(string(r))
		if r == '_' {
			pause = end
		}
	}
	return end, pause
}

// tail returns the end of s that fits a width, in whole words if there are several.
func (p pen) tail(s string, width vg.Length) string {
	backwards := []rune(s)
	slices.Reverse(backwards)
	end, pause := p.reach(string(backwards), width)
	if pause > end/2 {
		end = pause
	}
	return s[max(0, len(s)-end):]
}

// wrapAll wraps each label, and returns the width and the height that the largest take.
func (p pen) wrapAll(labels []string, width vg.Length, limit int) (wrapped [][]string, widest, tallest vg.Length) {
	tallest = lineHeight
	for _, label := range labels {
		lines := p.wrap(label, width, limit)
		wrapped, widest, tallest = append(wrapped, lines), max(widest, p.width(lines...)), max(tallest, lineHeight*vg.Length(len(lines)))
	}
	return wrapped, widest, tallest
}

// clip shortens s to one line of the given width.
func (p pen) clip(s string, width vg.Length) string { return strings.Join(p.wrap(s, width, 1), "") }

// say writes t as one line of bounded length, without the characters that XML forbids.
func say(s words.Style, t words.Text) string {
	const longest = 300
	said := s.Say(t)
	if len(said) <= longest && !strings.ContainsFunc(said, func(r rune) bool { return r < ' ' || r > '~' }) {
		return strings.Join(strings.Fields(said), " ")
	}
	var line []rune
	for _, r := range said {
		if len(line) == longest {
			line = append(line, '…')
			break
		}
		if unicode.IsControl(r) || r == 0xfffe || r == 0xffff {
			r = ' '
		}
		line = append(line, r)
	}
	text := strings.Join(strings.Fields(string(line)), " ")
	// A PNG has no emoji, so an answer that is nothing else is named too.
	symbols := slices.DeleteFunc([]rune(text), func(r rune) bool { return r == ' ' || unicode.In(r, unicode.Mn, unicode.Cf, unicode.Sk) })
	if len(symbols) > 0 && !slices.ContainsFunc(symbols, func(r rune) bool { return !isEmoji(r) }) {
		var names []string
		for _, r := range slices.Compact(slices.Clone(symbols)) {
			name := strings.ToLower(runenames.Name(r))
			if n := strings.Count(text, string(r)); n > 1 {
				name = strconv.Itoa(n) + " × " + name
			}
			names = append(names, name)
		}
		text += " " + strings.Join(names, ", ")
	}
	return text
}

// isEmoji reports whether r is a pictograph, or a mark that goes with one, which the font lacks.
func isEmoji(r rune) bool {
	if !unicode.In(r, unicode.So, unicode.Sk, unicode.Cf, unicode.Variation_Selector) {
		return false
	}
	index, _ := font.DefaultCache.Lookup(regular.font(), regular.size).Face.GlyphIndex(nil, r)
	return index == 0
}

func sayAll(s words.Style, texts []words.Text) []string {
	return lists.Map(texts, func(t words.Text) string { return say(s, t) })
}

// listed joins the first limit of n lines, and counts the others.
func listed(s words.Style, n, limit int, line func(i int) string) string {
	var lines []string
	for i := range min(n, limit) {
		lines = append(lines, line(i))
	}
	if n > limit {
		lines = append(lines, "… "+words.More.With(words.Int(n-limit)).In(s))
	}
	return strings.Join(lines, "\n")
}

// labelled writes "name: text", or the text alone if there is no name.
func labelled(s words.Style, name, text words.Text) string {
	return say(s, words.Join(": ", name, text))
}
