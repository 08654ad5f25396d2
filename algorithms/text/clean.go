package text

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Clean keeps a text's runs of letters, with one space between them. Links, addresses, mentions and
// tags go whole. An apostrophe parts nothing, so Jum'at stays one word, and styled letters become plain.
func Clean(s string) string { return string(asTyped.append(nil, s)) }

// Plain returns a text cleaned and in lower case.
func Plain(s string) string { return string(lowerCase.append(nil, s)) }

// A casing is a way of writing letters.
type casing struct {
	of    func(rune) rune
	ascii [utf8.RuneSelf]byte // what each letter becomes, and a space for any other character
}

var (
	asTyped   = newCasing(func(r rune) rune { return r })
	lowerCase = newCasing(unicode.ToLower)
)

func newCasing(of func(rune) rune) *casing {
	c := &casing{of: of}
	for r := range rune(utf8.RuneSelf) {
		c.ascii[r] = ' '
		if unicode.IsLetter(r) {
			c.ascii[r] = byte(of(r))
		}
	}
	return c
}

// append adds the cleaned text to an empty buffer.
func (c *casing) append(clean []byte, s string) []byte {
	s = withoutNoise(norm.NFKC.String(html.UnescapeString(s)))
	for s != "" {
		clean, s = c.appendASCII(clean, s)
		r, size := utf8.DecodeRuneInString(s)
		s = s[size:]
		switch {
		case r == '\'' || r == '’':
		case unicode.IsLetter(r), inWord(clean) && unicode.IsMark(r) && !unicode.Is(unicode.Variation_Selector, r):
			clean = utf8.AppendRune(clean, c.of(r))
		case inWord(clean):
			clean = append(clean, ' ')
		}
	}
	if len(clean) > 0 && !inWord(clean) {
		return clean[:len(clean)-1]
	}
	return clean
}

func inWord(clean []byte) bool { return len(clean) > 0 && clean[len(clean)-1] != ' ' }

// appendASCII cleans up to the first apostrophe or other character, and returns the rest. It writes
// every byte and steps back from a needless space, as the end of a word is a branch that cannot be guessed.
func (c *casing) appendASCII(clean []byte, s string) (longer []byte, rest string) {
	end, before := len(clean), 0
	if inWord(clean) {
		before = 1
	}
	clean = slices.Grow(clean, len(s))[:end+len(s)]
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf || s[i] == '\'' {
			return clean[:end], s[i:]
		}
		b := c.ascii[s[i]]
		letter := int(b >> 6) // 0 for a space
		clean[end] = b
		end, before = end+(letter|before), letter
	}
	return clean[:end], ""
}

// noise matches links, e-mail addresses, mentions and HTML tags.
var noise = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)https?://\S+|\bwww\.\S+|[\w.+-]+@[\w-]+\.[\w.-]+|\B@\w+|</?[a-z][a-z0-9]*(\s+[\w-]+=[^<>]*)?\s*/?>`)
})

// mayHoldNoise spares most texts the search for it.
func mayHoldNoise(s string) bool {
	return slices.ContainsFunc([]string{"@", "<", "/", "ww.", "WW."}, func(sign string) bool { return strings.Contains(s, sign) })
}

// withoutNoise puts a space in place of each match of noise. Matching is slow, so it is tried only around the signs of one.
func withoutNoise(s string) string {
	if !mayHoldNoise(s) {
		return s
	}
	var kept strings.Builder
	kept.Grow(len(s))
	for sign := nextSign(s); sign >= 0; sign = nextSign(s) {
		from, to := strings.LastIndexAny(s[:sign], spaces)+1, stretchEnd(s, sign)
		kept.WriteString(s[:from])
		kept.WriteString(noise().ReplaceAllLiteralString(s[from:to], " "))
		s = s[to:]
	}
	kept.WriteString(s)
	return kept.String()
}

// spaces are the characters of \s.
const spaces = " \t\n\f\r"

// nextSign returns the position of the first @, <, :/ or w. in s, one of which is in every match of noise, or -1.
func nextSign(s string) int {
	for i := range len(s) {
		switch c := s[i]; {
		case c > '@':
		case c == '@', c == '<', i > 0 && c == '/' && s[i-1] == ':', i > 0 && c == '.' && (s[i-1] == 'w' || s[i-1] == 'W'):
			return i
		}
	}
	return -1
}

// stretchEnd returns the first space from i on that no match of noise can span, as it is not between < and >.
func stretchEnd(s string, i int) int {
	for ; i < len(s) && strings.IndexByte(spaces, s[i]) < 0; i++ {
		if s[i] != '<' {
			continue
		}
		if inside := strings.IndexAny(s[i+1:], "<>"); inside >= 0 && s[i+1+inside] == '>' {
			i += 1 + inside
		}
	}
	return i
}
