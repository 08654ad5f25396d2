package paper

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hitung/dsl/words"
)

// NumberedLevels is how deep a chapter's headings are numbered: to 4.1.2.3.
const NumberedLevels = 4

var (
	// chapterNumber matches the "BAB IV" before a title's words.
	chapterNumber = regexp.MustCompile(`^(?i:bab|chapter)\s+([IVXL]+|\d+)\b[\s.:–—-]*`)
	// ownScheme matches the mark of a heading that the student counts by letters, as in "A. Data".
	ownScheme = regexp.MustCompile(`^[A-Za-z][.)]\s`)
)

// Outlined returns the elements as [Flat] does, with the headings of a thesis: at most one title, at
// level 1, and numbered sections below it. Numbers that the student typed give way to these if
// they agree with them. If they do not, the student has a scheme, and no heading gets a number.
func (p Paper) Outlined() []Element {
	typed := Flat(p.Elements...)
	var at []int // of the headings
	for i, e := range typed {
		if h, ok := e.(Heading); ok && h.Role != OfAppendices {
			at = append(at, i)
		}
	}
	all, titled := slices.Clone(typed), p.hasTitle(typed, at)
	o := outliner{chapter: p.Chapter, lang: p.Lang}
	for n, i := range at {
		h := typed[i].(Heading)
		var agrees bool
		if n == 0 && titled {
			all[i], agrees = o.title(h)
		} else {
			all[i], agrees = o.section(h)
		}
		if !agrees {
			return typed
		}
	}
	return all
}

// hasTitle reports whether the first heading stands over all the others. That of a result is no title for a chapter.
func (p Paper) hasTitle(all []Element, at []int) bool {
	if len(at) == 0 {
		return false
	}
	first := all[at[0]].(Heading)
	alone := !slices.ContainsFunc(at[1:], func(i int) bool { return all[i].(Heading).Level == 1 })
	return chapterNumber.MatchString(first.Text.Plain()) || first.Level == 1 && alone && (first.Role == OfProse || p.Chapter == 0)
}

type outliner struct {
	chapter int
	lang    words.Lang
	levels  []int // as typed, of the sections that are open
	counts  []int
}

func (o *outliner) title(h Heading) (titled Heading, agrees bool) {
	h.Level = 1
	typed := chapterNumber.FindStringSubmatch(h.Text.Plain())
	if typed != nil && (typed[1] == roman(o.chapter) || typed[1] == strconv.Itoa(o.chapter)) {
		h.Text = h.Text.without(len(typed[0]))
	} else if typed != nil || o.chapter == 0 {
		return h, true
	}
	h.Number = "CHAPTER " + strconv.Itoa(o.chapter)
	if o.lang == words.Indonesian {
		h.Number = "BAB " + roman(o.chapter)
	}
	return h, true
}

func (o *outliner) section(h Heading) (numbered Heading, agrees bool) {
	depth, _ := slices.BinarySearch(o.levels, h.Level)
	o.levels, o.counts = append(o.levels[:depth], h.Level), append(o.counts, 0)[:depth+1]
	o.counts[depth]++
	h.Level = min(depth+2, deepest)
	number := strings.TrimPrefix(Joined(append([]int{o.chapter}, o.counts...), ".", strconv.Itoa), "0.")
	typed := ""
	if h.Role == OfProse {
		typed = sectionNumber.FindString(h.Text.Plain())
	}
	if h.Level <= NumberedLevels {
		h.Number, h.Text = number, h.Text.without(len(typed))
	}
	lettered := ownScheme.MatchString(h.Text.Plain()) || chapterNumber.MatchString(h.Text.Plain())
	return h, !lettered && (typed == "" || strings.HasSuffix("."+number, "."+strings.TrimRight(typed, ". \t")))
}

// without returns the text after its first n bytes.
func (t Text) without(n int) Text {
	rest := slices.Clone(t)
	for i := 0; i < len(rest) && n > 0; i++ {
		cut := min(n, len(rest[i].Text))
		rest[i].Text, n = rest[i].Text[cut:], n-cut
	}
	return rest
}

// roman writes the number of a chapter in Roman numerals.
func roman(n int) string {
	tens := [...]string{"", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC"}
	units := [...]string{"", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"}
	return tens[n/10%10] + units[n%10]
}
