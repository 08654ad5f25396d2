package value

import (
	"errors"
	"math"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"

	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/words"
)

// operateOnText is [Operate] for the operations that search, join or cut text. A number or a date is taken as it is written.
func operateOnText(op compute.Op, args []*Expr) (*Expr, error) {
	e := &Expr{form: operation, op: op, args: slices.Clone(args), kind: data.Label}
	var err error
	switch {
	case op.Searches():
		e.kind = data.Logical
		err = searchable(op, args[1])
	case op == compute.Length:
		e.kind = data.Number
	case op == compute.Concat:
		marks := Each(args, func(part *Expr) byte {
			if part.mayBeEmpty() {
				return compute.Optional
			}
			return '!'
		})
		e.args = slices.Insert(e.args, 0, Constant(Text(string(marks))))
	case op == compute.Word:
		e.args[1], err = args[1].AsNumber()
	default:
		for i := 1; i < len(args) && err == nil; i++ {
			e.args[i], err = args[i].AsNumber()
		}
	}
	if err == nil && e.fixed() { // it is tried now, as it can fail and [Expr.Single] cannot
		_, _, err = e.evaluate(nil, nil)
	}
	if err != nil {
		return nil, err
	}
	return e, nil
}

// mayBeEmpty reports whether e is "", or chooses it in some rows. A column has no such label: the cell is missing.
func (e *Expr) mayBeEmpty() bool {
	if e.form == operation && (e.op == compute.If || e.op == compute.Coalesce) {
		return slices.ContainsFunc(e.args, (*Expr).mayBeEmpty)
	}
	return e.form == constant && e.working.Value() == data.Text("")
}

// Limits on a pattern. It takes at most a step for each of its states and each byte of text, and cannot be interrupted.
const (
	maxPatternStates = 2000
	maxPatternSteps  = 2_000_000_000
)

func searchable(op compute.Op, sought *Expr) error {
	s, single := sought.Single()
	switch {
	case single && s.Missing:
		return nothingSought.Err()
	case op != compute.Matches:
		return nil
	case !single:
		return patternVaries.Err()
	}
	_, err := patternStates(s.String())
	return err
}

// patternStates returns the size of a pattern, with its repeats written out.
func patternStates(pattern string) (int, error) {
	if len(pattern) > maxPatternStates {
		return 0, limitPattern.Err(words.Int(maxPatternStates))
	}
	parsed, err := syntax.Parse(pattern, syntax.Perl|syntax.FoldCase)
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		return 0, badPattern.Err(words.Quoted(pattern), words.Quoted(fault.Expr)).Hint(badPatternFix)
	}
	program, err := syntax.Compile(parsed.Simplify())
	if err != nil || len(program.Inst) > maxPatternStates {
		return 0, limitPattern.Err(words.Int(maxPatternStates))
	}
	return len(program.Inst), nil
}

// affordable refuses an operation on text that is past a limit with these operands.
func affordable(op compute.Op, args []*data.Column) error {
	switch op {
	case compute.Replace:
		return replaceable(args[0].AsLabels(), args[1].At(0).String(), args[2].At(0).String())
	case compute.Concat:
		return joinable(args[1:])
	case compute.Matches:
		states, _ := patternStates(args[1].At(0).String())
		size := 0
		for _, label := range args[0].AsLabels().Labels {
			size += len(label)
		}
		if size > maxPatternSteps/max(states, 1) {
			return limitMatching.Err(words.Int(maxPatternSteps / states >> 20)).Hint(limitMatchingFix)
		}
	}
	return nil
}

// joinable refuses parts that would make too much text.
func joinable(parts []*data.Column) error {
	rows := slices.MaxFunc(parts, func(a, b *data.Column) int { return a.Len() - b.Len() }).Len()
	widest := 0
	for _, c := range parts {
		widest += longestText(c)
	}
	if widest <= maxMadeLabel && widest*rows <= maxMadeColumn {
		return nil
	}
	_, first := compute.Distinct(rows, parts)
	total := 0
	for _, row := range first {
		letters := 0
		for _, c := range parts {
			if c.Len() == 0 {
				return nil
			}
			text := c.At(min(row, c.Len()-1)).String()
			letters, total = letters+utf8.RuneCountInString(text), total+len(text)
			if letters > maxMadeLabel || total > maxMadeColumn {
				return limitText.Err(words.Raw("concat"), words.Int(maxMadeLabel), words.Int(maxMadeColumn>>20))
			}
		}
	}
	return nil
}

// longestText returns a length in bytes that no cell of c exceeds when it is written out.
func longestText(c *data.Column) (longest int) {
	const ordinaryNumber = len("-0.000123456789012345")
	for _, label := range c.Labels {
		longest = max(longest, len(label))
	}
	for _, x := range c.Numbers {
		if size := math.Abs(x); size >= 1e15 || 0 < size && size < 1e-4 {
			longest = max(longest, len(data.Exact(x)))
		}
		longest = max(longest, ordinaryNumber)
	}
	return longest
}

// Limits on what replace and concat make of shorter text. The first is a worksheet's.
const (
	maxMadeLabel  = 32_767
	maxMadeColumn = 100 << 20 // bytes in the distinct labels
)

// replaceable refuses a replacement that would make c's labels too long.
func replaceable(c *data.Column, old, with string) error {
	if old == "" || len(with) <= len(old) {
		return nil
	}
	total := 0
	for _, label := range c.Labels {
		gained := strings.Count(label, old) * (len(with) - len(old))
		total += len(label) + gained
		if gained > 0 && (len(label)+gained > maxMadeLabel || total > maxMadeColumn) {
			return limitText.Err(words.Raw("replace"), words.Int(maxMadeLabel), words.Int(maxMadeColumn>>20))
		}
	}
	return nil
}

var (
	limitText = words.Say("{0} would make text past the limit of {1} letters in a cell or {2} MB in a column",
		"{0} akan membuat teks melebihi batas {1} huruf dalam satu sel atau {2} MB dalam satu kolom")
	nothingSought = words.Say("the text to look for is empty", "teks yang dicari kosong")
	patternVaries = words.Say("matches needs one pattern in quotes, the same for every row", "matches memerlukan satu pola dalam tanda kutip, yang sama untuk semua baris")
	badPattern    = words.Say("the pattern {0} cannot be read at {1}", "pola {0} tidak dapat dibaca pada {1}")
	badPatternFix = words.Say("To look for plain text, use contains. In a pattern, write a sign such as ( or + in brackets: [(]. There is no looking ahead or back.",
		"Untuk mencari teks biasa, gunakan contains. Dalam pola, tulis tanda seperti ( atau + di dalam kurung siku: [(]. Lookahead dan rujukan balik tidak tersedia.")
	limitPattern     = words.Say("this pattern, with its repeats written out, is past the limit of {0} parts", "pola ini, jika pengulangannya dijabarkan, melebihi batas {0} bagian")
	limitMatching    = words.Say("a pattern of this size is limited to {0} MB of text", "pola sebesar ini dibatasi untuk teks {0} MB")
	limitMatchingFix = words.Say("Shorten the pattern, or filter the rows with contains first.", "Persingkat polanya, atau saring barisnya dengan contains terlebih dahulu.")
)
