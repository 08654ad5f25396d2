package report

import (
	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/internal/lists"
	"hitung/dsl/words"
)

// A Formula is a calculation that can evaluate itself. It is one of Const,
// Symbol, *Quantity, Operation, Fraction, Bracket, Sigma, Twin, Ref and Over.
// Printers switch on exactly these.
type Formula interface {
	Value() data.Datum
}

// A Const is a number or a label that depends on nothing.
type Const struct {
	Datum data.Datum

	// Says, if not nil, is printed in place of the label, in the document's language.
	Says words.Text
}

// Wording makes a constant of hitung's own words, for a formula that gives a verdict.
func Wording(t words.Text) Const { return Const{data.Text(words.InEnglish(t)), t} }

// Num makes a constant number.
func Num(x float64) Const { return Const{Datum: data.Num(x)} }

// Int makes a constant whole number.
func Int(n int) Const { return Num(float64(n)) }

// Text makes a constant label.
func Text(s string) Const { return Const{Datum: data.Text(s)} }

// Missing makes the constant that has no value.
func Missing() Const { return Const{Datum: data.Nil()} }

// Value returns the constant.
func (c Const) Value() data.Datum { return c.Datum }

// A Symbol is a name such as S₁, Entropy(S) or P(sunny | no). Alone, it has no
// value and serves in general formulas.
type Symbol struct {
	Base words.Text
	Sub  words.Text // a subscript; may be nil
	Of   words.Text // what stands in brackets after the name; may be nil

	Times *Symbol // a second factor, as in P(X | C) × P(C); may be nil
}

// Name makes a symbol without subscript or brackets.
func Name(base string) Symbol { return Symbol{Base: words.Raw(base)} }

// Value is missing.
func (Symbol) Value() data.Datum { return data.Nil() }

// A Quantity is a named result. Inside another formula, paper shows its name or
// its value, and a workbook refers to the first cell or equation that holds
// this same pointer; one that is placed nowhere is written out there.
type Quantity struct {
	Name    Symbol
	Is      Formula
	Result  data.Datum
	Percent bool // show 0.25 as 25%
}

// Define names the value of a formula.
func Define(name Symbol, is Formula) *Quantity {
	return &Quantity{Name: name, Is: is, Result: is.Value()}
}

// Derive names a number that an algorithm returned and gives the formula
// behind it. The algorithm's number is the one shown; tests audit that the two agree.
func Derive(name Symbol, is Formula, result float64) *Quantity {
	return &Quantity{Name: name, Is: is, Result: data.Num(result)}
}

// Value returns the result.
func (q *Quantity) Value() data.Datum { return q.Result }

// An Operation applies an operator or a function to its operands.
type Operation struct {
	Op   compute.Op
	Args []Formula
}

// Do makes an operation.
func Do(op compute.Op, args ...Formula) Formula { return Operation{op, args} }

// Add makes a sum; of one term it is that term, and of none 0.
func Add(terms ...Formula) Formula { return fold(compute.Add, 0, terms) }

// Mul makes a product; of one factor it is that factor, and of none 1.
func Mul(factors ...Formula) Formula { return fold(compute.Mul, 1, factors) }

func fold(op compute.Op, neutral int, args []Formula) Formula {
	switch len(args) {
	case 0:
		return Int(neutral)
	case 1:
		return args[0]
	}
	return Operation{op, args}
}

// Sub makes a - b.
func Sub(a, b Formula) Formula { return Do(compute.Sub, a, b) }

// Div makes a / b.
func Div(a, b Formula) Formula { return Do(compute.Div, a, b) }

// Square makes x².
func Square(x Formula) Formula { return Do(compute.Pow, x, Int(2)) }

// If makes a choice between two formulas.
func If(condition, then, otherwise Formula) Formula {
	return Do(compute.If, condition, then, otherwise)
}

// Value applies the operation.
func (o Operation) Value() data.Datum { return compute.One(o.Op, lists.Map(o.Args, Formula.Value)...) }

// A Fraction is a ratio of counts, which plain text writes tight: 9/14.
type Fraction struct{ Top, Bottom Formula }

// Value divides.
func (f Fraction) Value() data.Datum { return Div(f.Top, f.Bottom).Value() }

// A Bracket is a formula that paper puts in brackets although it need not.
type Bracket struct{ Of Formula }

// Value is that of the formula inside.
func (b Bracket) Value() data.Datum { return b.Of.Value() }

// A Sigma is the sum sign of a general formula. From and To may be nil.
type Sigma struct {
	From, To words.Text
	Of       Formula
}

// Value is missing.
func (Sigma) Value() data.Datum { return data.Nil() }

// A Twin is one calculation that is written differently on paper and in a
// workbook: (3 + 4 + 5) / 3 and AVERAGEIFS, or the one piece of a function that
// applies and the IF that chooses it. A nil Sheet means that it has no
// spreadsheet form: a workbook then holds its value and marks it.
type Twin struct {
	Paper, Sheet Formula

	// Gapless says that the two are one, which holds only while no cell of the data is emptied, since
	// the method makes up for a missing value in a way that has no short formula.
	Gapless bool
}

// Gapless marks a formula as in [Twin].
func Gapless(f Formula) Formula { return Twin{Paper: f, Sheet: f, Gapless: true} }

// Value is that of the form on paper.
func (t Twin) Value() data.Datum { return t.Paper.Value() }

// Fixed makes a number that has no spreadsheet form.
func Fixed(x float64) Formula { return FixedCell(data.Num(x)) }

// FixedCell is [Fixed] for a value of any kind.
func FixedCell(d data.Datum) Formula { return Twin{Paper: Const{Datum: d}} }

// Show is a set of the forms in which a formula is written, joined by "=".
// A form that reads the same as the one before it is dropped.
type Show uint8

// The forms, in the order in which they are written.
const (
	Names   Show = 1 << iota // (a + b) / n
	Numbers                  // (1 + 2) / 2
	Reduced                  // 3 / 2
	Result                   // 1.5

	Worked = Numbers | Result
	Full   = Numbers | Reduced | Result
)

// Equations is a run of equations, each on its own line.
type Equations []Equation

// An Equation writes a quantity's name, then its formula in each chosen form.
type Equation struct {
	Of     *Quantity
	Show   Show
	Remark words.Text // said after it; may be nil

	// Repeats says that from here on the run only repeats, with other numbers, a calculation
	// that has been shown, and that a table has the results. A chapter has it in an appendix.
	Repeats bool
}

// RepeatingFrom returns the run with those after the first n marked as [Equation.Repeats].
func (run Equations) RepeatingFrom(n int) Equations {
	if n < len(run) {
		run[n].Repeats = true
	}
	return run
}

// Work writes each quantity in the chosen forms.
func Work(show Show, quantities ...*Quantity) Equations {
	return lists.Map(quantities, func(q *Quantity) Equation { return Equation{Of: q, Show: show} })
}

// General states a formula in symbols alone. A workbook holds it as text.
func General(name Symbol, is Formula) Equation {
	return Equation{Of: &Quantity{Name: name, Is: is, Result: data.Nil()}, Show: Names}
}
