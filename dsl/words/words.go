// Package words is how hitung says things, in English and Indonesian. A phrase is
// declared with [Say] beside the code that says it; those here are shared by several packages.
//
// A [Text] is language-neutral until a printer calls its In method, so reports
// and errors are built once and can be shown in any [Style]. A [Phrase] is one
// wording in both languages; [Phrase.With] fills its places with other texts, such as
// [Raw] for the user's own words and [Num] for a number.
package words

import (
	"math"
	"strconv"
	"strings"

	"hitung/data"
	"hitung/dsl/internal/lists"
)

// Lang is a language that hitung speaks.
type Lang uint8

// The languages.
const (
	English Lang = iota
	Indonesian
)

// Code returns the language's two-letter code.
func (l Lang) Code() string { return [...]string{"en", "id"}[l] }

// ParseLang returns the language with the given code.
func ParseLang(code string) (Lang, bool) {
	if code == "id" {
		return Indonesian, true
	}
	return English, code == "en"
}

// A Style is how results are shown: the language, the number of decimals and how much a document shows.
type Style struct {
	Lang   Lang
	Digits int

	Rows int // how many cases of a long table a document's main text shows; 0 for the usual number

	// HandIn says that the text goes into a document to hand in, which holds no code and no hints.
	HandIn bool

	title bool // see [Title]
}

// MaxDigits is the most decimals that a style shows.
const MaxDigits = 15

// Default returns the style of a new session in the given language.
func Default(lang Lang) Style { return Style{Lang: lang, Digits: data.DefaultDigits} }

// Mark gives a written number the language's decimal mark.
func (s Style) Mark(number string) string {
	if s.Lang == Indonesian {
		return strings.Replace(number, ".", ",", 1)
	}
	return number
}

// A Text can be written in any style. What it returns is plain text, never
// markup: each printer escapes it.
type Text interface {
	In(Style) string
}

// Say writes t, or nothing if t is nil.
func (s Style) Say(t Text) string {
	if t == nil {
		return ""
	}
	return t.In(s)
}

// InEnglish writes t where it must be the same in every session: in a field, a
// column's name or a Go error.
func InEnglish(t Text) string { return Default(English).Say(t) }

// A Phrase is one wording in both languages. {0}, {1} and so on mark places for
// arguments, and {0|row|rows} picks a word by whether argument 0 is 1.
type Phrase struct{ EN, ID string }

// Say returns the phrase with that English and that Indonesian.
func Say(en, id string) Phrase { return Phrase{en, id} }

// In returns the phrase in the style's language.
func (p Phrase) In(s Style) string {
	switch {
	case s.Lang == Indonesian && s.title:
		return capitals(p.ID)
	case s.Lang == Indonesian:
		return p.ID
	}
	return p.EN
}

// With fills the phrase's places.
func (p Phrase) With(args ...Text) Text {
	return Func(func(s Style) string {
		var b strings.Builder
		rest := p.In(s)
		for {
			before, after, found := strings.Cut(rest, "{")
			b.WriteString(before)
			if !found {
				return b.String()
			}
			place, tail, _ := strings.Cut(after, "}")
			index, forms, plural := strings.Cut(place, "|")
			i, err := strconv.Atoi(index)
			if err != nil || i < 0 || i >= len(args) {
				b.WriteByte('{')
				rest = after
				continue
			}
			word := s.Say(args[i])
			one, many, _ := strings.Cut(forms, "|")
			if plural && word == "1" {
				word = one
			} else if plural {
				word = many
			}
			b.WriteString(word)
			rest = tail
		}
	})
}

// A Provisional is a name that stands only until a more telling one is known.
type Provisional struct{ Phrase }

// Func is a text that a function writes.
type Func func(Style) string

// In calls f.
func (f Func) In(s Style) string { return f(s) }

// Raw is text that no language changes: a label, a name, code to paste.
type Raw string

// In returns the text as it is.
func (r Raw) In(Style) string { return string(r) }

// Quoted is a label as it is typed in a script, in double quotes.
type Quoted string

// In returns the label in quotes.
func (q Quoted) In(Style) string { return strconv.Quote(string(q)) }

// Int is a count or a position.
type Int int

// In writes the number without thousands marks.
func (n Int) In(Style) string { return strconv.Itoa(int(n)) }

// Num is a number, rounded for display. NaN reads "undefined".
type Num float64

// In writes the number with the style's decimals and decimal mark.
func (x Num) In(s Style) string {
	if math.IsNaN(float64(x)) {
		return Undefined.In(s)
	}
	return s.Mark(data.Format(float64(x), s.Digits))
}

// Apart is t with enough decimals to tell x from the others, so that a
// comparison never reads 0.5 < 0.5.
func Apart(t Text, x float64, others ...float64) Text {
	return Func(func(s Style) string {
		s.Digits = data.DigitsApart(s.Digits, x, others...)
		return t.In(s)
	})
}

// Exact is a number that must not be rounded, such as a cut point.
type Exact float64

// In writes the number in full, with the style's decimal mark.
func (x Exact) In(s Style) string { return s.Mark(data.Exact(float64(x))) }

// Percent is a share from 0 to 1, shown as a percentage with two decimals fewer.
type Percent float64

// In writes the percentage and its sign.
func (p Percent) In(s Style) string {
	if math.IsNaN(float64(p)) {
		return Undefined.In(s)
	}
	return s.Mark(data.Format(float64(p)*100, max(s.Digits-2, 0))) + "%"
}

// Cell is one value of a table. A missing value reads "?".
func Cell(d data.Datum) Text {
	switch {
	case d.Missing:
		return Raw("?")
	case d.Kind == data.Number:
		return Num(d.Number)
	}
	return Raw(d.String())
}

// Join puts a separator between texts, leaving out those that are nil.
func Join(separator string, parts ...Text) Text {
	return Func(func(s Style) string {
		said := make([]string, 0, len(parts))
		for _, part := range parts {
			if part != nil {
				said = append(said, part.In(s))
			}
		}
		return strings.Join(said, separator)
	})
}

// FirstSentence cuts t after its first full stop.
func FirstSentence(t Text) Text {
	return Func(func(s Style) string {
		first, _, _ := strings.Cut(t.In(s), ". ")
		return strings.TrimSuffix(first, ".") + "."
	})
}

// Bracketed puts t in round brackets.
func Bracketed(t Text) Text { return Join("", Raw("("), t, Raw(")")) }

// First returns the first most of n items, and then a count of any others.
func First(most, n int, item func(i int) Text) []Text {
	var items []Text
	for i := range min(n, most) {
		items = append(items, item(i))
	}
	if n > most {
		items = append(items, More.With(Int(n-most)))
	}
	return items
}

// maxListed is how many items a list names before it counts the rest.
const maxListed = 20

// All lists items as "a, b and c".
func All(items ...Text) Text { return list(BothOf, items) }

// Names lists the user's names or labels as [All] does.
func Names(names []string) Text { return All(Each[Raw](names)...) }

// QuotedNames is [Names] with each in quotes.
func QuotedNames(names []string) Text { return All(Each[Quoted](names)...) }

// Either lists items as "a, b or c".
func Either(items ...Text) Text { return list(EitherOf, items) }

func list(conjunction Phrase, items []Text) Text {
	if len(items) > maxListed {
		items = append(items[:maxListed-1:maxListed-1], More.With(Int(len(items)-maxListed+1)))
	}
	if len(items) < 2 {
		return Join("", items...)
	}
	before, last := items[:len(items)-1], items[len(items)-1]
	return Func(func(s Style) string {
		mark := separator(s, items)
		head := Join(mark, before...).In(s)
		if s.Lang == Indonesian && len(before) > 1 { // its spelling rules want a mark before the conjunction too
			head += strings.TrimSpace(mark)
		}
		return conjunction.With(Raw(head), last).In(s)
	})
}

// Series separates items by commas, or by semicolons where they have decimal commas.
func Series(items ...Text) Text {
	return Func(func(s Style) string { return Join(separator(s, items), items...).In(s) })
}

func separator(s Style, items []Text) string {
	for _, item := range items {
		switch item.(type) {
		case Num, Exact, Percent:
			if strings.Contains(item.In(s), ",") {
				return "; "
			}
		}
	}
	return ", "
}

// Each turns strings into texts of one type, as in Either(Each[Raw](names)...).
func Each[T interface {
	~string
	Text
}](items []string) []Text {
	return lists.Map(items, func(s string) Text { return T(s) })
}
