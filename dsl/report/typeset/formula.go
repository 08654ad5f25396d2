package typeset

import (
	"math"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/internal/lists"
	"hitung/dsl/report"
	"hitung/dsl/words"
)

// How tightly a piece holds together, loosest first.
const (
	choosing = iota
	joining
	comparing
	adding
	signed
	multiplying
	dividing
	raising
	whole
)

// A setter lays out formulas with either their names or their numbers.
type setter struct {
	style words.Style
	names bool
}

func infix(s string) Token { return Token{s, Infix} }
func round(m Math) Fence   { return Fence{"(", ")", m} }

// spliced joins pieces into one flat row, so that a line can break between any two.
func spliced(pieces ...Math) Row {
	var row Row
	for _, m := range pieces {
		if inner, ok := m.(Row); ok {
			row = append(row, inner...)
		} else {
			row = append(row, m)
		}
	}
	return row
}

var lineEnds = strings.NewReplacer("\r\n", " ", "\n", " ", "\t", " ")

// oneLine makes the user's text fit to stand in a formula.
func oneLine(text string) string { return Inert(lineEnds.Replace(text)) }

func (s setter) word(t words.Text) Math {
	if t == nil {
		return nil
	}
	text := oneLine(t.In(s.style))
	r, size := utf8.DecodeRuneInString(text)
	switch {
	case size == len(text) && unicode.IsLetter(r) && r != 'Σ':
		return Token{text, Variable}
	case text != "" && strings.Trim(text, "0123456789") == "":
		return Token{text, Number}
	case letters.MatchString(text):
		var row Row
		for _, r := range text {
			if unicode.In(r, unicode.Lu, unicode.Ll) {
				row = append(row, Token{string(r), Variable})
			} else if strings.ContainsRune(subscripts, r) {
				row[len(row)-1] = Script{Base: row[len(row)-1], Sub: s.word(words.Raw(norm.NFKC.String(string(r))))}
			} else {
				row = append(row, Token{string(r), Word})
			}
		}
		return row
	}
	return Token{text, Word}
}

const subscripts = "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₘₙ"

// letters matches a text such as "S, A", "i = 1" or "Sᵢ", whose letters are each a variable.
var letters = regexp.MustCompile(`^[A-Za-z][\p{Lm}₀-₉]?( ?[,;=|] ?([A-Za-z]\p{Lm}?|\d))*$`)

func (s setter) symbol(name report.Symbol) Math {
	m := s.word(name.Base)
	if name.Sub != nil {
		m = Script{Base: m, Sub: s.word(name.Sub)}
	}
	if name.Of != nil {
		m = Row{m, round(s.word(name.Of))}
	}
	if name.Times != nil {
		m = Row{m, infix("×"), s.symbol(*name.Times)}
	}
	return m
}

func (s setter) datum(d data.Datum, percent bool) (Math, int) {
	if d.Missing || d.Kind != data.Number {
		return Token{oneLine(words.Cell(d).In(s.style)), Word}, whole
	}
	text, hold := words.Num(d.Number).In(s.style), whole
	if percent {
		text = words.Percent(d.Number).In(s.style)
	}
	if d.Number < 0 {
		hold = signed
	}
	if mantissa, exponent, ok := strings.Cut(text, "e"); ok && !percent {
		power := Script{Base: Token{"10", Number}, Sup: Token{exponent, Number}}
		return Row{Token{mantissa, Number}, infix("×"), power}, signed
	}
	return Token{text, Number}, hold
}

// within lays out f, in brackets if it holds less tightly than need.
func (s setter) within(f report.Formula, need int) Math {
	m, hold := s.formula(f)
	if hold < need {
		return round(m)
	}
	return m
}

func (s setter) formula(f report.Formula) (Math, int) {
	switch f := f.(type) {
	case report.Const:
		if f.Says != nil {
			return s.word(f.Says), whole
		}
	case report.Symbol:
		return s.symbol(f), whole
	case *report.Quantity:
		if s.names && f.Name.Base != nil {
			return s.symbol(f.Name), whole
		}
		return s.datum(f.Result, f.Percent)
	case report.Ref:
		if s.names {
			return s.word(f.Series.Title()), whole
		}
		return s.datum(f.Value(), f.Series.Percent)
	case report.Twin:
		return s.formula(f.Paper)
	case report.Bracket:
		return round(s.within(f.Of, choosing)), whole
	case report.Fraction:
		return Stack{s.within(f.Top, choosing), s.within(f.Bottom, choosing), true}, dividing
	case report.Sigma:
		return Sum{From: s.word(f.From), To: s.word(f.To), Of: s.within(f.Of, signed)}, multiplying
	case report.Operation:
		return s.operation(f)
	}
	return s.datum(f.Value(), false)
}

// An operator is written between its operands. The first may hold as loosely
// as the operator itself; the others must hold as tightly as rest.
type operator struct {
	sign       words.Text
	hold, rest int
}

var operators = map[compute.Op]operator{
	compute.Add:    {words.Raw("+"), adding, multiplying},
	compute.RowSum: {words.Raw("+"), adding, multiplying},
	compute.Sub:    {words.Raw("−"), adding, multiplying},
	compute.Mul:    {words.Raw("×"), multiplying, multiplying},
	compute.Mod:    {words.Raw("mod"), signed, raising},
	compute.Eq:     {words.Raw("="), comparing, adding},
	compute.Ne:     {words.Raw("≠"), comparing, adding},
	compute.Lt:     {words.Raw("<"), comparing, adding},
	compute.Le:     {words.Raw("≤"), comparing, adding},
	compute.Gt:     {words.Raw(">"), comparing, adding},
	compute.Ge:     {words.Raw("≥"), comparing, adding},
	compute.And:    {words.And, joining, comparing},
	compute.Or:     {orWord, joining, comparing},

	compute.DaysLater:   {words.Raw("+"), adding, multiplying},
	compute.DaysEarlier: {words.Raw("−"), adding, multiplying},
	compute.DaysBetween: {words.Raw("−"), adding, multiplying},
	compute.Contains:    {containsWord, comparing, adding},
	compute.StartsWith:  {startsWord, comparing, adding},
	compute.EndsWith:    {endsWord, comparing, adding},
	compute.Matches:     {matchesWord, comparing, adding},

	compute.Coalesce: {words.Raw("??"), choosing, adding},
}

// functions names the operations that are written as calls.
var functions = map[compute.Op]string{
	compute.Ln: "ln", compute.Round: "round", compute.IsMissing: "is_missing",
	compute.NormalDensity: "φ", compute.NormalCDF: "Φ",
	compute.RowMean: "mean", compute.RowMin: "min", compute.RowMax: "max",
	compute.Lower: "lower", compute.Upper: "upper", compute.Trim: "trim",
	compute.Replace: "replace", compute.AsLabel: "as_label", compute.ReadNumber: "number",
	compute.Concat: "concat", compute.Substring: "substring", compute.Word: "word", compute.Length: "length",
	compute.AsDate: "date", compute.MakeDate: "date", compute.Earliest: "min", compute.Latest: "max",
	compute.Year: "year", compute.Month: "month", compute.Day: "day", compute.Weekday: "weekday", compute.Hour: "hour",
	compute.YearsBetween: "years_between", compute.MonthsBetween: "months_between",
}

// deciding returns the decimals that show on which side of its boundary a comparison or a rounding falls.
func deciding(o report.Operation, digits int) int {
	number := func(i int) float64 { return o.Args[i].Value().Number }
	switch o.Op {
	case compute.Eq, compute.Ne, compute.Lt, compute.Le, compute.Gt, compute.Ge:
		return data.DigitsApart(digits, number(0), number(1))
	case compute.Floor:
		return data.DigitsApart(digits, number(0), math.Ceil(number(0)))
	case compute.Ceil:
		return data.DigitsApart(digits, number(0), math.Floor(number(0)))
	case compute.Round:
		x, decimals := number(0), int(number(1))
		rounded := data.Round(x, decimals)
		return data.DigitsApart(digits, x, rounded+math.Copysign(math.Pow10(-decimals)/2, x))
	}
	return digits
}

func (s setter) operation(o report.Operation) (Math, int) {
	s.style.Digits = deciding(o, s.style.Digits)
	if o.Op.Searches() {
		o.Args = quoted(o.Args)
	}
	if m, ok := s.spoken(o); ok {
		return m, joining
	}
	if op, ok := operators[o.Op]; ok {
		return s.chain(op, o.Args)
	}
	first := o.Args[0]
	switch o.Op {
	case compute.Div:
		return Stack{Top: s.within(first, choosing), Bottom: s.within(o.Args[1], choosing)}, dividing
	case compute.Pow:
		return Script{Base: s.within(first, whole), Sup: s.within(o.Args[1], choosing)}, raising
	case compute.Exp:
		return Script{Base: Token{"e", Variable}, Sup: s.within(first, choosing)}, raising
	case compute.Neg:
		return spliced(Token{"−", Sign}, s.within(first, multiplying)), signed
	case compute.Not:
		return spliced(Token{notWord.In(s.style) + " ", Word}, s.within(first, whole)), comparing
	case compute.Sqrt:
		return Root{s.within(first, choosing)}, raising
	case compute.Abs:
		return Fence{"|", "|", s.within(first, choosing)}, whole
	case compute.Floor:
		return Fence{"⌊", "⌋", s.within(first, choosing)}, whole
	case compute.Ceil:
		return Fence{"⌈", "⌉", s.within(first, choosing)}, whole
	case compute.Log2, compute.Log10:
		base := map[compute.Op]string{compute.Log2: "2", compute.Log10: "10"}[o.Op]
		return Row{Script{Base: Token{"log", Word}, Sub: Token{base, Number}}, round(s.list(o.Args))}, raising
	case compute.Concat:
		o.Args = quoted(o.Args[1:])
	case compute.ReadNumber:
		o.Args = o.Args[:1]
	case compute.Word:
		o.Args = quoted(o.Args)
	case compute.In:
		return spliced(s.within(first, adding), infix("∈"), Fence{"{", "}", s.list(o.Args[1:])}), comparing
	case compute.If:
		return spliced(
			Token{ifWord.In(s.style) + " ", Word}, s.within(first, joining),
			infix(thenWord.In(s.style)), s.within(o.Args[1], joining),
			infix(otherwiseWord.In(s.style)), s.within(o.Args[2], choosing),
		), choosing
	}
	return Row{Token{functions[o.Op], Word}, round(s.list(o.Args))}, raising
}

// quoted puts quotes round the constant texts among operands, so that a space or a comma can be seen.
func quoted(args []report.Formula) []report.Formula {
	return lists.Map(args, func(f report.Formula) report.Formula {
		if k, ok := f.(report.Const); ok && k.Datum.Kind == data.Label && k.Says == nil {
			return report.Text(`"` + k.Datum.Label + `"`)
		}
		if o, ok := f.(report.Operation); ok && (o.Op == compute.If || o.Op == compute.Coalesce) {
			return report.Do(o.Op, quoted(o.Args)...)
		}
		return f
	})
}

func (s setter) chain(op operator, args []report.Formula) (Math, int) {
	first, hold := s.formula(args[0])
	leadingMinus := hold == signed && op.hold == multiplying && !isMod(args[0])
	if !leadingMinus && (hold < op.hold || hold == op.hold && op.hold <= comparing) {
		first = round(first)
	}
	pieces := []Math{first}
	for _, arg := range args[1:] {
		pieces = append(pieces, infix(op.sign.In(s.style)), s.within(arg, op.rest))
	}
	if leadingMinus {
		return spliced(pieces...), signed
	}
	return spliced(pieces...), op.hold
}

func isMod(f report.Formula) bool {
	o, ok := f.(report.Operation)
	return ok && o.Op == compute.Mod
}

// list separates operands by commas, or by semicolons where the comma is the decimal mark.
func (s setter) list(args []report.Formula) Math {
	separator := Token{", ", Sign}
	if s.style.Lang == words.Indonesian {
		separator.Text = "; "
	}
	return separated(separator, lists.Map(args, func(f report.Formula) Math { return s.within(f, choosing) }))
}

var (
	ifWord        = words.Say("if", "jika")
	thenWord      = words.Say("then", "maka")
	otherwiseWord = words.Say("otherwise", "selain itu")
	orWord        = words.Say("or", "atau")
	containsWord  = words.Say("contains", "memuat")
	startsWord    = words.Say("starts with", "diawali")
	endsWord      = words.Say("ends with", "diakhiri")
	matchesWord   = words.Say("matches", "cocok dengan")
	notWord       = words.Say("not", "bukan")
)
