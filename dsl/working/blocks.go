// Package working is the kit from which every worked calculation is built.
//
// Working calculates nothing a second time. It asks the code that produced a result
// for its numbers, and sets them in formulas whose leaves point at the data.
package working

import (
	"fmt"
	"strings"

	"hitung/dsl/report"
	"hitung/dsl/syntax"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// Title makes the heading of one result's working.
func Title(phrase words.Phrase, args ...words.Text) report.Heading {
	return report.Heading{Level: 1, Text: phrase.With(args...)}
}

// Section makes a heading within a result's working.
func Section(text words.Text) report.Heading { return report.Heading{Level: 2, Text: text} }

// Titles lists the headings of columns in a sentence.
func Titles(series []*report.Series) words.Text {
	return words.All(value.Each(series, (*report.Series).Title)...)
}

// Paragraphs makes a paragraph of each text, in one tone.
func Paragraphs(tone report.Tone, texts []words.Text) []report.Block {
	return value.Each(texts, func(text words.Text) report.Block { return report.Paragraph{Text: text, Tone: tone} })
}

// RowNumber writes a row as a reader counts it.
func RowNumber(row int) words.Text { return words.Int(row + 1) }

// RowNumbers lists rows in the same way.
func RowNumbers(rows []int) words.Text { return words.All(value.Each(rows, RowNumber)...) }

// Conjunction joins conditions with a word, since commas would run into decimal commas.
func Conjunction(conditions []words.Text) words.Text {
	return words.Func(func(s words.Style) string { return words.Join(" "+words.And.In(s)+" ", conditions...).In(s) })
}

// Shortened cuts a long cell or name short.
func Shortened(text string) string {
	const longest = 40
	if start := fmt.Sprintf("%.*s", longest, text); len(start) < len(text) {
		return start + "…"
	}
	return strings.Clone(text)
}

// FirstFew lists what describe makes of the first few items, and counts the rest.
func FirstFew[T any](items []T, describe func(T) words.Text) words.Text {
	const few = 5
	return words.All(words.First(few, len(items), func(i int) words.Text { return describe(items[i]) })...)
}

// Respelling returns the code that mends one label of a column.
func Respelling(column, wrong, right string) words.Text {
	return words.Raw(fmt.Sprintf("recode(%s, {%q: %q})", syntax.Quote(column), wrong, right))
}
