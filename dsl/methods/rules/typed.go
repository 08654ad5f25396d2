package rules

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"hitung/data"
)

// A speller reads sets and rules as students write them: in any order, with any spacing, brackets or capitals.
type speller struct {
	exact, plain map[string]int32 // the items by their names without spaces, and by their words alone
	longest      int              // the most words in a name
}

func newSpeller(names []string) speller {
	s := speller{exact: map[string]int32{}, plain: map[string]int32{}}
	for item, name := range slices.Backward(names) {
		words := wordsOf(name)
		s.exact[squeezed(name)], s.plain[strings.Join(words, " ")] = int32(item), int32(item)
		s.longest = max(s.longest, len(words))
	}
	return s
}

func squeezed(text string) string { return strings.Join(strings.Fields(data.Fold(text)), "") }

func wordsOf(text string) []string {
	return strings.FieldsFunc(data.Fold(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
}

// set returns the items that some texts name between them, or nil if they name anything else.
func (s speller) set(texts ...string) (set []int32) {
	for _, text := range texts {
		items := s.listed(text)
		if items == nil && text != "" {
			items = s.spoken(wordsOf(text))
			if items == nil {
				return nil
			}
		}
		set = append(set, items...)
	}
	slices.Sort(set)
	return slices.Compact(set)
}

// listed reads one name, or names between commas.
func (s speller) listed(text string) (set []int32) {
	if item, known := s.exact[squeezed(text)]; known {
		return []int32{item}
	}
	for _, name := range appendItems(nil, text, allMarks) {
		item, known := s.exact[squeezed(name)]
		if !known {
			return nil
		}
		set = append(set, item)
	}
	return set
}

// spoken reads names with anything between them, and takes the longest name that fits.
func (s speller) spoken(words []string) (set []int32) {
	for len(words) > 0 {
		n := min(s.longest, len(words))
		for ; n > 0; n-- {
			if item, known := s.plain[strings.Join(words[:n], " ")]; known {
				set = append(set, item)
				break
			}
		}
		if n == 0 && words[0] != "dan" && words[0] != "and" {
			return nil
		}
		words = words[max(n, 1):]
	}
	return set
}

// ruleParts matches a rule with an arrow or as a sentence. Its groups are X and Y.
var ruleParts = sync.OnceValue(func() *regexp.Regexp {
	const (
		subject = `(?:(?:a customer|konsumen|pelanggan|they|juga|also|akan|will|membeli|beli|buys?)\s+)*`
		arrow   = `[-=]*=>|-+>|[→⇒⟹➔]|\bmaka\b|\bthen\b|\bthey also buy\b`
	)
	return regexp.MustCompile(`(?is)^\s*(?:(?:jika|if)\s+` + subject + `)?(.+?)(?:` + arrow + `)\s*` + subject + `(.+)$`)
})

// rule returns the two sides of a rule that is written in one cell or in two, or nils.
func (s speller) rule(cells []string) (x, y []int32) {
	if len(cells) == 1 {
		parts := ruleParts().FindStringSubmatch(cells[0])
		if parts == nil {
			return nil, nil
		}
		cells = parts[1:]
	}
	x, y = s.set(cells[0]), s.set(cells[1])
	if x == nil || y == nil || len(union(x, y)) < len(x)+len(y) {
		return nil, nil
	}
	return x, y
}

func union(x, y []int32) []int32 {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(x, y))))
}
