package notebook

import (
	"bytes"
	"encoding/base64"
	"html"
	"image/png"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"hitung/dsl/report/bundle"
	"hitung/dsl/words"
	"hitung/kernel/notebook/earlier"
)

// pattern compiles an expression when it is first used, to keep start-up short.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var (
	markup      = pattern(`(?s)<style.*?</style>|<script.*?</script>|<[^>]*>`)
	embeddedSVG = pattern(`<img([^>]*) src="data:image/svg\+xml;base64,([^"]*)">`)
	drawing     = pattern(`(?s)<svg.*?</svg>`)
	coordinate  = pattern(`-?\d*\.?\d+(e-?\d+)?`)
	numeral     = pattern(`[-−]?\b\d+([.,]\d+)*(e[-+]?\d+)?`) // not the 1 of C1
	word        = pattern(`[^\s\x{2500}-\x{257F}]+`)          // the lines of a table part words as spaces do
	scriptHash  = pattern(`script-src 'sha256-[\w+/]{43}='`)
	texSpacing  = pattern(`\[\d*\.?\d+(pt|ex|em)\]`)
)

// unfolded returns HTML with each embedded SVG written out in its place.
func unfolded(page string) string {
	return embeddedSVG().ReplaceAllStringFunc(page, func(img string) string {
		parts := embeddedSVG().FindStringSubmatch(img)
		svg, err := base64.StdEncoding.DecodeString(parts[2])
		if err != nil {
			return img
		}
		return "<img" + parts[1] + ">" + string(svg)
	})
}

// visible returns the text that a reader sees in a form.
func visible(form, content string) string {
	switch form {
	case PNG:
		return ""
	case HTML, SVG:
		return html.UnescapeString(markup().ReplaceAllString(unfolded(content), " "))
	case LaTeX:
		return texSpacing().ReplaceAllString(strings.ReplaceAll(content, "{,}", ","), "")
	}
	return content
}

// portable takes out of a form what depends on the line ends in the source that hitung was built from.
func portable(content string) string {
	return scriptHash().ReplaceAllString(unixLines(content), "script-src")
}

// difference says how a stored form differs from a fresh one; nil if it does not.
func difference(form, stored, fresh string) words.Text {
	stored, fresh = portable(stored), portable(fresh)
	if strings.TrimSpace(stored) == strings.TrimSpace(fresh) {
		return nil
	}
	a, b := visible(form, stored), visible(form, fresh)
	for _, unit := range []*regexp.Regexp{numeral(), word()} {
		if found := firstDifference(unit, a, b); found != nil {
			return found
		}
	}
	if form == PNG && samePixels(stored, fresh) || (form == SVG || form == HTML) && sameDrawings(unfolded(stored), unfolded(fresh)) {
		return nil
	}
	return formDiffers.With(words.Raw(form))
}

// firstDifference names the first unit, a number or a word, in which two texts differ, with the words before it.
func firstDifference(unit *regexp.Regexp, stored, fresh string) words.Text {
	a, b := unit.FindAllString(stored, -1), unit.FindAllString(fresh, -1)
	i := 0
	for i < len(a) && i < len(b) && a[i] == b[i] {
		i++
	}
	if i == len(a) && i == len(b) {
		return nil
	}
	found := earlier.ShowsInstead.With(nth(a, i), nth(b, i))
	if i < len(a) {
		stored = stored[:unit.FindAllStringIndex(stored, i+1)[i][0]]
	}
	const context = 6
	if near := word().FindAllString(stored, -1); near != nil {
		return afterWords.With(found, words.Raw(`"`+earlier.Clipped(strings.Join(near[max(0, len(near)-context):], " "))+`"`))
	}
	return found
}

func nth(units []string, i int) words.Text {
	if i < len(units) {
		return words.Raw(earlier.Clipped(units[i]))
	}
	return earlier.Nothing
}

// Processors that fuse a multiplication and an addition place a point or shade
// a pixel a little differently. These are far below what an eye can see.
const (
	nearPoint = 0.05   // in SVG units
	nearShade = 0x1000 // of 0xFFFF
)

// sameDrawings reports whether two texts are equal but for the last digits of coordinates in SVG.
func sameDrawings(a, b string) bool {
	outline := func(text string) (string, []float64) {
		var places []float64
		return drawing().ReplaceAllStringFunc(text, func(svg string) string {
			return coordinate().ReplaceAllStringFunc(svg, func(number string) string {
				x, _ := strconv.ParseFloat(number, 64)
				places = append(places, x)
				return "0"
			})
		}), places
	}
	outlineA, placesA := outline(a)
	outlineB, placesB := outline(b)
	return outlineA == outlineB && slices.EqualFunc(placesA, placesB, func(x, y float64) bool { return math.Abs(x-y) <= nearPoint })
}

// samePixels reports whether two PNG files, in base64, show the same picture.
func samePixels(stored, fresh string) bool {
	a, errA := base64.StdEncoding.DecodeString(stored)
	b, errB := base64.StdEncoding.DecodeString(fresh)
	if errA != nil || errB != nil {
		return false
	}
	want, err := png.Decode(bytes.NewReader(b))
	if err != nil {
		return false
	}
	got, ok := bundle.Pixels(a, want.Bounds())
	if !ok {
		return false
	}
	near := func(p, q uint32) bool { return max(p, q)-min(p, q) <= nearShade }
	for y := range want.Bounds().Dy() {
		for x := range want.Bounds().Dx() {
			r1, g1, b1, a1 := got.At(x, y).RGBA()
			r2, g2, b2, a2 := want.At(x, y).RGBA()
			if !near(r1, r2) || !near(g1, g2) || !near(b1, b2) || !near(a1, a2) {
				return false
			}
		}
	}
	return true
}

var afterWords = words.Say("{0}, after {1}", "{0}, setelah {1}")
