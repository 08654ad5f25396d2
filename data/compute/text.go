package compute

import (
	"math"
	"regexp"
	"slices"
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

func anyMissing(cells []data.Datum) bool {
	for i := range cells {
		if cells[i].Missing {
			return true
		}
	}
	return false
}

// Distinct numbers the combinations of cells that operands have, and returns that of each row and the first row of each.
func Distinct(rows int, args []*data.Column) (group []int32, first []int) {
	varying := slices.DeleteFunc(slices.Clone(args), func(c *data.Column) bool { return c.Len() != rows })
	group, count := data.Groups(rows, varying...)
	first = work.Make[int](count)[:0]
	for row := 0; row < rows && len(first) < count; row++ {
		if int(group[row]) == len(first) {
			first = append(first, row)
		}
	}
	return group, first
}

// eachDistinct calls f, on several cores, once for each combination of cells. It returns the results, and which is each row's.
func eachDistinct[T string | float64](rows int, args []*data.Column, f func(cells []data.Datum) T) (results []T, group []int32) {
	group, first := Distinct(rows, args)
	results = work.Make[T](len(first))
	work.Pass(len(first), block, func(lo, hi int) {
		cells := make([]data.Datum, len(args))
		for g, row := range first[lo:hi] {
			for i, c := range args {
				if g == 0 || c.Len() > 1 {
					cells[i] = c.At(min(row, c.Len()-1))
				}
			}
			results[lo+g] = f(cells)
		}
	})
	return results, group
}

// labelsOf makes a column of the labels that f gives for the cells of each row. Where one is missing, so is the label.
func labelsOf(rows int, args []*data.Column, f func(cells []data.Datum) data.Datum) *data.Column {
	texts, group := eachDistinct(rows, args, func(cells []data.Datum) string {
		if anyMissing(cells) {
			return ""
		}
		return f(cells).Label
	})
	return data.Labels("", texts).ForRows(group)
}

// numbersOf is [labelsOf] for numbers.
func numbersOf(rows int, args []*data.Column, f func(cells []data.Datum) data.Datum) *data.Column {
	numbers, group := eachDistinct(rows, args, func(cells []data.Datum) float64 {
		if anyMissing(cells) {
			return math.NaN()
		}
		return f(cells).Number
	})
	return data.Numbers("", numbers).ForRows(group)
}

func onText(op Op, rows int, args []*data.Column) *data.Column {
	if op == Concat {
		return concat(rows, args[0].At(0).Label, args[1:])
	}
	f := textFunction(op, args)
	onCells := func(cells []data.Datum) data.Datum { return f(cells[0].String(), cells[1:]) }
	if op == Substring || op == Word {
		return labelsOf(rows, args, onCells)
	}
	made := numbersOf(rows, args, onCells)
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
	case Substring:
		return substring
	case Word:
		return word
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
		const usualLength = 32
		joined, ends := make([]byte, 0, usualLength*(hi-lo)), make([]int, hi-lo)
		for g, row := range first[lo:hi] {
			joined = appendParts(joined, marks, parts, row)
			ends[g] = len(joined)
		}
		work.Claim(len(joined))
		all, start := string(joined), 0
		for g, end := range ends {
			texts[lo+g], start = all[start:end], end
		}
	})
	return data.Labels("", texts).ForRows(group)
}

// appendParts appends the cells of a row, or nothing if one that is not [Optional] is missing.
func appendParts(text []byte, marks string, parts []*data.Column, row int) []byte {
	start := len(text)
	for i, c := range parts {
		switch at := min(row, c.Len()-1); {
		case c.IsMissing(at) && marks[i] != Optional:
			return text[:start]
		case c.IsMissing(at):
		case c.Kind == data.Label:
			text = append(text, c.Labels[c.Codes[at]]...)
		default:
			text = append(text, c.At(at).String()...)
		}
	}
	return text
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
	for i := range text {
		if n < 1 {
			return text[i:]
		}
		n--
	}
	return ""
}

func substring(text string, more []data.Datum) data.Datum {
	from := data.Floor(more[0].Number)
	if from < 1 {
		return data.Nil()
	}
	text = afterLetters(text, from-1)
	if len(more) > 1 {
		text = text[:len(text)-len(afterLetters(text, data.Floor(more[1].Number)))]
	}
	return data.Text(text)
}

func word(text string, more []data.Datum) data.Datum {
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
		return data.Nil()
	}
	return data.Text(strings.Trim(pieces[int(n)-1], " "))
}
