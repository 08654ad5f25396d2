package earlier

import (
	"image"
	"image/draw"
	"math"
	"slices"

	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	_ "gonum.org/v1/plot" // puts the Liberation fonts in font.DefaultCache
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"

	"hitung/dsl/report/bundle"
	"hitung/dsl/value"
)

// How an earlier release turned points into pixels.
const (
	pixelsInPoint = 200.0 / 72
	longestSide   = 2600
)

// isPainted reports whether the picture's PNG shows its marks, and nothing else.
func (p *picture) isPainted() bool {
	density := min(pixelsInPoint, longestSide/max(p.width, p.height))
	bounds := image.Rect(0, 0, int(math.Ceil(p.width*density)), int(math.Ceil(p.height*density)))
	decoded, ok := bundle.Pixels(p.png, bounds)
	if !ok {
		return false
	}
	stored := asRGBA(decoded)
	shapes := slices.DeleteFunc(slices.Clone(p.marks), func(m mark) bool { return m.path == nil })
	// An SVG has five digits of each coordinate, so a letter close to half-way between two rows of pixels may be on either.
	const doubt = 0.05
	higher, unknown := p.paint(p.marks, bounds, density, doubt)
	if higher == nil {
		return false
	}
	lower, _ := p.paint(p.marks, bounds, density, -doubt)
	backdrop, _ := p.paint(shapes, bounds, density, 0)
	for _, box := range unknown {
		draw.Draw(stored, box, higher, box.Min, draw.Src)
	}
	return lower != nil && isOneOf(stored, backdrop, higher, lower)
}

// paint returns the pixels of the marks, or nil, and the boxes of letters that the font lacks.
func (p *picture) paint(marks []mark, bounds image.Rectangle, density, lift float64) (*image.RGBA, []image.Rectangle) {
	canvas := vgimg.NewWith(vgimg.UseImage(image.NewRGBA(bounds)), vgimg.UseDPI(int(vg.Inch)))
	painter := painter{Canvas: canvas, density: density, lift: lift, toCanvas: matrix{density, 0, 0, -density, 0, p.height * density}}
	for _, m := range marks {
		if !painter.paint(m) {
			return nil, nil
		}
	}
	return asRGBA(canvas.Image()), painter.unknown
}

func asRGBA(picture image.Image) *image.RGBA {
	plain := image.NewRGBA(picture.Bounds())
	draw.Draw(plain, plain.Rect, picture, image.Point{}, draw.Src)
	return plain
}

// A painter paints marks on a canvas whose unit is a pixel, and whose y runs upwards.
type painter struct {
	*vgimg.Canvas
	density  float64
	toCanvas matrix
	lift     float64           // pixels added to the height of a letter before it is rounded to a row
	unknown  []image.Rectangle // where there are letters that the font lacks
	buffer   sfnt.Buffer
}

// paint reports false for a mark that no picture has, and that could take very long.
func (p *painter) paint(m mark) bool {
	const shortestDash = 0.5
	if slices.ContainsFunc(m.dashes, func(dash float64) bool { return dash < shortestDash }) {
		return false
	}
	placing := p.toCanvas.times(m.placing)
	if m.text != "" {
		m.path, placing = p.letters(m, placing), scale(1, 1)
	}
	path := make(vg.Path, len(m.path))
	for i, part := range m.path {
		path[i] = vg.PathComp{Type: part.Type, Pos: placing.apply(part.Pos), Control: value.Each(part.Control, placing.apply)}
		if slices.ContainsFunc(append(slices.Clone(path[i].Control), path[i].Pos), isFarOut) {
			return false
		}
	}
	p.SetColor(m.colour)
	if m.stroke == 0 {
		p.Fill(path)
		return true
	}
	dashes := value.Each(m.dashes, func(dash float64) vg.Length { return vg.Length(dash * p.density) })
	p.SetLineWidth(vg.Length(m.stroke * p.density))
	p.SetLineDash(dashes, 0)
	p.Stroke(path)
	if dashes == nil {
		p.Stroke(overshoots(path, vg.Length(m.stroke*p.density)))
	}
	return true
}

// overshoots returns each straight piece of a path, made longer at both ends as an earlier release did to close its joints.
func overshoots(path vg.Path, width vg.Length) (pieces vg.Path) {
	const beyond = 0.35 // of the width
	for i := 1; i < len(path); i++ {
		from, to := path[i-1].Pos, path[i].Pos
		step := to.Sub(from)
		length := vg.Length(math.Hypot(float64(step.X), float64(step.Y)))
		if path[i].Type == vg.LineComp && length > 0 {
			extra := step.Scale(beyond * width / length)
			pieces.Move(from.Sub(extra))
			pieces.Line(to.Add(extra))
		}
	}
	return pieces
}

func isFarOut(p vg.Point) bool { return max(p.X, -p.X, p.Y, -p.Y) > 2*longestSide }

// letters returns the outline of a text on the canvas.
func (p *painter) letters(m mark, placing matrix) (outline vg.Path) {
	wanted := font.Font{Typeface: "Liberation", Variant: "Sans"}
	if m.bold {
		wanted.Weight = xfont.WeightBold
	}
	face := font.DefaultCache.Lookup(wanted, vg.Length(m.size)).Face
	em := fixed.Int26_6(face.UnitsPerEm())
	var pen fixed.Int26_6
	exactly := func(q fixed.Point26_6) vg.Point {
		return placing.apply(vg.Point{X: vg.Length(pen + q.X), Y: vg.Length(q.Y)}.Scale(vg.Length(m.size) / vg.Length(em)))
	}
	at := func(q fixed.Point26_6) vg.Point { // each letter was set on a row of pixels, and at a third of one across
		origin := exactly(fixed.Point26_6{})
		set := vg.Point{X: vg.Length(math.Floor(3*float64(origin.X)) / 3), Y: vg.Length(math.Round(float64(origin.Y) + p.lift))}
		return exactly(q).Sub(origin).Add(set)
	}
	var previous sfnt.GlyphIndex
	for _, r := range m.text {
		// None of these fails for the fonts that are built in.
		index, _ := face.GlyphIndex(&p.buffer, r)
		kern, _ := face.Kern(&p.buffer, previous, index, em, xfont.HintingNone)
		advance, _ := face.GlyphAdvance(&p.buffer, index, em, xfont.HintingNone)
		segments, _ := face.LoadGlyph(&p.buffer, index, em, nil)
		pen += kern
		if index == 0 {
			p.leaveOpen(at(fixed.Point26_6{Y: em / 8}), at(fixed.Point26_6{X: advance, Y: -em}))
		}
		for _, s := range segments {
			switch s.Op {
			case sfnt.SegmentOpMoveTo:
				outline.Move(at(s.Args[0]))
			case sfnt.SegmentOpLineTo:
				outline.Line(at(s.Args[0]))
			default: // TrueType curves are quadratic
				outline.QuadTo(at(s.Args[0]), at(s.Args[1]))
			}
		}
		pen, previous = pen+advance, index
	}
	return outline
}

// leaveOpen notes a box, by two corners on the canvas, in which a release drew a sign of its own choice.
func (p *painter) leaveOpen(a, b vg.Point) {
	height := p.Image().Bounds().Dy()
	p.unknown = append(p.unknown, image.Rect(int(a.X), height-int(a.Y), int(b.X), height-int(b.Y)).Inset(-1))
}

// isOneOf reports whether each stored pixel, but for specks, is like that of one of the paintings.
func isOneOf(stored, backdrop *image.RGBA, paintings ...*image.RGBA) bool {
	const speck, square = 3, 24 // pixels in a square as tall as a letter; a decimal point has more
	strays := map[[3]int]int{}
	for i := range stored.Pix {
		if slices.ContainsFunc(paintings, func(painted *image.RGBA) bool { return isAlike(i, stored, painted, backdrop) }) {
			continue
		}
		where := [3]int{i % stored.Stride / 4 / square, i / stored.Stride / square, i % 4}
		strays[where]++
		if strays[where] > speck {
			return false
		}
	}
	return true
}

// isAlike compares one channel of one pixel. Painters differ most at the edges of shapes, which
// backdrop has without the text. Elsewhere only the rims of letters may differ, by half their contrast.
func isAlike(i int, stored, painted, backdrop *image.RGBA) bool {
	const (
		faintest = 16 // of 255: less than this is not legible
		hairline = 96 // how much lighter or darker a line may be that is thinner than a pixel
	)
	x, y := int(stored.Pix[i]), int(painted.Pix[i])
	if max(x-y, y-x) <= faintest {
		return true
	}
	at, channel := image.Pt(i%stored.Stride/4, i/stored.Stride), i%4
	isNear := func(shade int, picture *image.RGBA) bool {
		low, high := shadesAround(picture, at, channel, 2)
		return low-hairline <= shade && shade <= high+hairline
	}
	if low, high := shadesAround(backdrop, at, channel, 2); high-low > faintest {
		return isNear(x, painted) && isNear(y, stored)
	}
	low, high := shadesAround(painted, at, channel, 1)
	return max(x-y, y-x) <= faintest+(high-low)/2
}

func shadesAround(picture *image.RGBA, at image.Point, channel, radius int) (low, high int) {
	around := image.Rectangle{at, at.Add(image.Pt(1, 1))}.Inset(-radius).Intersect(picture.Rect)
	low = math.MaxUint8
	for y := around.Min.Y; y < around.Max.Y; y++ {
		for x := around.Min.X; x < around.Max.X; x++ {
			shade := int(picture.Pix[picture.PixOffset(x, y)+channel])
			low, high = min(low, shade), max(high, shade)
		}
	}
	return low, high
}
