package files

import (
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"hitung/data/work"
)

// stretch is how many bytes one core searches at a time. They stay in its cache from one search to the next.
const stretch = 1 << 18

// A census has counted the quotes and the line feeds before each stretch of a text, on all cores.
type census struct {
	text        string
	before      []marks
	apostrophes []bool      // by stretch: it has one
	faulty      atomic.Bool // the text has a NUL, or is not UTF-8
}

type marks struct{ quotes, lines int }

func marksIn(text string) marks { return marks{strings.Count(text, `"`), strings.Count(text, "\n")} }

func takeCensus(text string) *census {
	stretches := 1 + len(text)/stretch
	c := &census{text: text, before: make([]marks, 1+stretches), apostrophes: make([]bool, stretches)}
	boundary := func(i int) int {
		for end := i + utf8.UTFMax; i > 0 && i < min(end, len(text)) && !utf8.RuneStart(text[i]); {
			i++
		}
		return i
	}
	work.Pass(len(text), stretch, func(lo, hi int) {
		if part := text[boundary(lo):boundary(hi)]; !utf8.ValidString(part) || strings.IndexByte(part, 0) >= 0 {
			c.faulty.Store(true)
		}
		c.before[1+lo/stretch], c.apostrophes[lo/stretch] = marksIn(text[lo:hi]), strings.Contains(text[lo:hi], "'")
	})
	for i, m := range c.before[1:] {
		c.before[i+1] = marks{c.before[i].quotes + m.quotes, c.before[i].lines + m.lines}
	}
	return c
}

func (c *census) firstQuote() int {
	return c.index(slices.IndexFunc(c.before[1:], func(m marks) bool { return m.quotes > 0 }), '"')
}

func (c *census) firstApostrophe() int { return c.index(slices.Index(c.apostrophes, true), '\'') }

// index returns the position of a mark that is first seen in the given stretch, or -1 for that of none.
func (c *census) index(first int, mark byte) int {
	if first < 0 {
		return -1
	}
	return first*stretch + strings.IndexByte(c.text[first*stretch:], mark)
}

// opening returns the counts in the first n bytes of rest, with which the text ends.
func (c *census) opening(rest string, n int) marks {
	lo := len(c.text) - len(rest)
	hi := lo + n
	first, last := lo/stretch+1, hi/stretch
	if first >= last {
		return marksIn(c.text[lo:hi])
	}
	head, from, to, tail := marksIn(c.text[lo:first*stretch]), c.before[first], c.before[last], marksIn(c.text[last*stretch:hi])
	return marks{head.quotes + to.quotes - from.quotes + tail.quotes, head.lines + to.lines - from.lines + tail.lines}
}
