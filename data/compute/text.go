package compute

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"hitung/data"
	"hitung/data/work"
)

// OnText reports whether op searches, joins or cuts text.
func (op Op) OnText() bool { return Contains <= op && op <= Length }

// Searches reports whether op asks if a text has another in it.
func (op Op) Searches() bool { return Contains <= op && op <= Matches }

// Optional marks, in the first operand of [Concat], a part that adds nothing where it is missing.
const Optional = '?'

// Pattern compiles the right operand of [Matches]. Like all comparisons of labels, it disregards case.
func Pattern(pattern string) (*regexp.Regexp, error) { return regexp.Compile("(?i)" + pattern) }

func onText(op Op, rows int, args []*data.Column) *data.Column {
	switch op {
	case Concat:
		return concat(rows, args[0].At(0).Label, args[1:])
	case Substring:
		return labelsOf(rows, args, substring)
	case Word:
		return labelsOf(rows, args, word)
	}
	f := textFunction(op, args)
	made := numbersOf(rows, args, func(cells []data.Datum) data.Datum { return f(cells[0].String(), cells[1:]) })
	if op.Searches() {
		made.Kind = data.Logical
	}
	return made
}

func textFunction(op Op, args []*data.Column) func(text string, more []data.Datum) data.Datum {
	switch op {
	case Matches:
		pattern, err := Pattern(args[1].At(0).String())
		return func(text string, _ []data.Datum) data.Datum {
			if err != nil {
				return data.Nil()
			}
			return data.Truth(pattern.MatchString(text))
		}
	case ReadNumber:
		return readNumber
	case Length:
		return func(text string, _ []data.Datum) data.Datum { return data.Num(float64(utf8.RuneCountInString(text))) }
	}
	has := [...]func(text, part string) bool{strings.Contains, strings.HasPrefix, strings.HasSuffix}[op-Contains]
	return func(text string, more []data.Datum) data.Datum {
		return data.Truth(has(data.Fold(text), data.Fold(more[0].String())))
	}
}

// concat joins each combination of the parts' cells once. The texts of a block share their memory.
func concat(rows int, marks string, parts []*data.Column) *data.Column {
	group, first := Distinct(rows, parts)
	texts := work.Make[string](len(first))
	work.Pass(len(first), block, func(lo, hi int) {
		cells := make([]string, (hi-lo)*len(parts)) // row after row
		for i, c := range parts {
			putTexts(cells[i:], len(parts), c, first[lo:hi])
		}
		size := 0
		for _, cell := range cells {
			size += len(cell)
		}
		work.Claim(size)
		var joined strings.Builder
		joined.Grow(size)
		for g := lo; g < hi; g, cells = g+1, cells[len(parts):] {
			start, whole := joined.Len(), true
			for i, cell := range cells[:len(parts)] {
				joined.WriteString(cell)
				whole = whole && (cell != "" || marks[i] == Optional || !parts[i].IsMissing(min(first[g], parts[i].Len()-1)))
			}
			if whole {
				texts[g] = joined.String()[start:]
			}
		}
	})
	return data.LabelsOver("", texts).ForRows(group)
}

// putTexts writes the cells of some rows as texts, a stride apart. A column at a time, the waits for memory overlap.
func putTexts(texts []string, stride int, c *data.Column, rows []int) {
	for i, row := range rows {
		switch row = min(row, c.Len()-1); {
		case c.Kind != data.Label:
			texts[i*stride] = c.At(row).String()
		case c.Codes[row] != data.NoLabel:
			texts[i*stride] = c.Labels[c.Codes[row]]
		}
	}
}

// readNumber does as a spreadsheet's NUMBERVALUE.
func readNumber(text string, more []data.Datum) data.Datum {
	x, err := strconv.ParseFloat(strings.NewReplacer(more[0].Label, ".", ".", "", ",", "", " ", "").Replace(text), 64)
	if err != nil || math.IsInf(x, 0) {
		return data.Nil()
	}
	return data.Num(x)
}

// afterLetters returns what follows the first n characters of a text.
func afterLetters(text string, n float64) string {
	left := int(max(0, min(n, float64(len(text)))))
	for i := range text {
		if left < 1 {
			return text[i:]
		}
		left--
	}
	return ""
}

func substring(cells []data.Datum) string {
	text, more := cells[0].String(), cells[1:]
	from := data.Floor(more[0].Number)
	if from < 1 {
		return ""
	}
	text = afterLetters(text, from-1)
	if len(more) > 1 {
		text = text[:len(text)-len(afterLetters(text, data.Floor(more[1].Number)))]
	}
	return text
}

func word(cells []data.Datum) string {
	text, more := cells[0].String(), cells[1:]
	n, by := data.Floor(more[0].Number), more[1].String()
	pieces := make([]string, 0, 8)
	for piece := range strings.SplitSeq(text, by) {
		if piece != "" || by != " " {
			pieces = append(pieces, piece)
		}
	}
	if n < 0 {
		n += float64(len(pieces) + 1)
	}
	if n < 1 || n > float64(len(pieces)) {
		return ""
	}
	return strings.Trim(pieces[int(n)-1], " ")
}
