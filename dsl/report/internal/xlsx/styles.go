package xlsx

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"hitung/data"
	"hitung/dsl/report/internal/office"
	"hitung/dsl/report/paper"
)

// A look is the format of a cell.
type look struct {
	font   font
	fill   fill
	align  align
	format string // of numbers; empty for General
	boxed  bool
	wrap   bool
	math   bool // its text is [subscripted]
}

type font uint8

const (
	bodyFont font = iota
	boldFont
	titleFont
	sectionFont
	noteFont
	codeFont
	linkFont
	cautionFont
)

const face = `<name val="Calibri"/><family val="2"/>`

var fonts = [...]string{
	bodyFont:    `<sz val="11"/>` + face,
	boldFont:    `<b/><sz val="11"/>` + face,
	titleFont:   `<b/><sz val="14"/><color rgb="FF1F3864"/>` + face,
	sectionFont: `<b/><sz val="12"/><color rgb="FF1F3864"/>` + face,
	noteFont:    `<i/><sz val="10"/><color rgb="FF595959"/>` + face,
	codeFont:    `<sz val="10"/><name val="Courier New"/><family val="3"/>`,
	linkFont:    `<u/><sz val="11"/><color rgb="FF0563C1"/>` + face,
	cautionFont: `<sz val="11"/><color rgb="FF9C3A00"/>` + face,
}

// scale is how much wider and higher a font is than that of the body.
func (f font) scale() float64 {
	return [...]float64{1, 1.06, 1.35, 1.16, 0.92, 1.35, 1, 1}[f]
}

type fill uint8

// Excel reserves the first two fills.
const (
	headFill fill = iota + 2
	calculatedFill
	fixedFill
	withheldFill
)

var fills = [...]string{"D9E1F2", "E2EFDA", "FFF2CC", "EDEDED"}

type align uint8

const (
	natural align = iota // numbers to the right and text to the left
	centred
	flushLeft // and a little in from the border, to stand clear of a number before it
	flushRight
)

// textFormat keeps what is typed over a label, such as TRUE or 01, a label.
const textFormat = "@"

// truthFormat keeps LibreOffice from showing TRUE as 1.
const truthFormat = `"TRUE";"TRUE";"FALSE"`

// holding completes the look of a cell for the kind of value in it.
func (l look) holding(d data.Datum) look {
	if d.Kind == data.Logical {
		l.format = truthFormat
	}
	if kindOf(d) == dateKind && l.format != momentFormat {
		l.format = dateFormat(hasTime(d))
	}
	l.wrap = l.wrap && kindOf(d) == data.Label
	if l.boxed && l.align == natural {
		l.align = flushLeft
		if d.Kind == data.Number {
			l.align = flushRight
		}
	}
	return l
}

var heading = look{font: boldFont, fill: headFill, align: centred, boxed: true, wrap: true}

// styles numbers the looks in the order in which they are first used.
type styles struct {
	ids   map[look]int
	looks []look
}

func (s *styles) id(l look) int {
	l.math = false
	id, ok := s.ids[l]
	if !ok {
		id = len(s.looks)
		s.ids[l], s.looks = id, append(s.looks, l)
	}
	return id
}

func (s *styles) xml() string {
	const firstCustom, builtInText = 164, 49
	var formats []string
	var numbers, colours, cells strings.Builder
	for _, l := range s.looks {
		format := 0
		switch {
		case l.format == textFormat:
			format = builtInText
		case l.format != "":
			if !slices.Contains(formats, l.format) {
				fmt.Fprintf(&numbers, `<numFmt numFmtId="%d" formatCode="%s"/>`, firstCustom+len(formats), office.Escape(l.format))
				formats = append(formats, l.format)
			}
			format = firstCustom + slices.Index(formats, l.format)
		}
		border := 0
		if l.boxed {
			border = 1
		}
		fmt.Fprintf(&cells, `<xf numFmtId="%d" fontId="%d" fillId="%d" borderId="%d" xfId="0" applyNumberFormat="1" applyFont="1" applyFill="1" applyBorder="1" applyAlignment="1">`+
			`<alignment horizontal=%s vertical="center" wrapText="%t"/></xf>`,
			format, l.font, l.fill, border, [...]string{`"general"`, `"center"`, `"left" indent="1"`, `"right"`}[l.align], l.wrap)
	}
	faces := paper.Joined(fonts[:], "", func(f string) string { return within("font", f) })
	for _, colour := range fills {
		fmt.Fprintf(&colours, `<fill><patternFill patternType="solid"><fgColor rgb="FF%s"/></patternFill></fill>`, colour)
	}
	box := ""
	for _, side := range []string{"left", "right", "top", "bottom"} {
		box += fmt.Sprintf(`<%s style="thin"><color rgb="FF8C8C8C"/></%[1]s>`, side)
	}
	return within("numFmts", numbers.String()) + within("fonts", faces) +
		`<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>` + colours.String() + "</fills>" +
		"<borders><border><left/><right/><top/><bottom/><diagonal/></border><border>" + box + "<diagonal/></border></borders>" +
		`<cellStyleXfs><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>` + within("cellXfs", cells.String()) +
		`<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>` +
		`<dxfs><dxf><font><strike/><color rgb="FF8C8C8C"/></font></dxf><dxf><font><b val="0"/></font></dxf>` + // from [struckLook] on
		`<dxf><font><b/><i val="0"/><color rgb="FFC00000"/></font></dxf></dxfs>`
}

// rounds reports whether x has more decimals than are shown.
func rounds(x float64, digits int) bool {
	return !math.IsNaN(x) && !data.Equal(data.Round(x, digits), x)
}

// numberFormat rounds x for display as [data.Format] does. Unless its column is
// aligned, a number that needs no rounding shows just the decimals that it has.
func numberFormat(x float64, digits int, aligned, percent bool) string {
	decimals := func(n int) string { return strings.TrimSuffix("0."+strings.Repeat("0", n), ".") }
	switch a := math.Abs(x); {
	case percent:
		return decimals(max(digits-2, 0)) + "%"
	case a >= 1e16 || a > 0 && a < 1e-6:
		return "0.00E+00"
	case a >= 1e10 && data.IsWhole(x): // General would give it an exponent
		return "0"
	case a > 0 && (a < 0.001 || data.Round(x, digits) == 0):
		return decimals(max(digits, 2-int(math.Floor(math.Log10(a)))))
	case aligned || rounds(x, digits):
		return decimals(digits)
	}
	return ""
}
