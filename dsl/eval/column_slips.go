package eval

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hitung/data"
	"hitung/dsl/internal/lists"
	"hitung/dsl/syntax"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// Columns are often listed as prose or a spreadsheet has them: Q1-Q5, Q1+Q2+Q3 or 2..6.
// Each of those is also arithmetic, which would give a wrong number without a word.

// A columnSlip is arithmetic that was meant to choose columns.
type columnSlip struct {
	at      *syntax.Node
	problem *words.Problem
	meant   string // the code that chooses them
}

// slipIn returns n, or the first item of the list n, that reads as a choice of columns and is none.
func (c *Call) slipIn(n *syntax.Node) *columnSlip {
	for _, item := range listed(n) {
		if slip := c.slip(item); slip != nil {
			return slip
		}
	}
	return nil
}

func (c *Call) slip(n *syntax.Node) *columnSlip {
	if c.scope == nil || n.Kind != syntax.Binary {
		return nil
	}
	terms := chain(n, n.Name)
	numbers, columns := lists.Every(terms, isPosition), lists.Every(terms, c.namesColumns)
	switch {
	case numbers && len(terms) == 2 && (n.Name == ".." || n.Name == "-"):
		return &columnSlip{n, plainNumbers.Err(words.Raw(n.Text())), "col(" + joined(terms, "..") + ")"}
	case columns && len(terms) == 2 && n.Name == "-":
		slices.SortStableFunc(terms, func(a, b *syntax.Node) int { return c.scope.Index(a.Name) - c.scope.Index(b.Name) })
		return &columnSlip{n, dashedRange.Err(), joined(terms, "..")}
	case columns && (n.Name == "+" || n.Name == "-"):
		return &columnSlip{n, addedColumns.Err(words.Raw(n.Name)), joined(terms, ", ")}
	case len(terms) == 2 && n.Name == "-" && c.lastItem(n) != "":
		return &columnSlip{n, dashedRange.Err(), terms[0].Text() + ".." + syntax.Quote(c.lastItem(n))}
	}
	return nil
}

// numbered splits the name of a questionnaire's item, such as X1.2, before its last number.
var numbered = regexp.MustCompile(`^(.*?)(\d+)$`)

// lastItem returns the column Q5 if n is Q1-Q5 or Q1-5, and otherwise nothing.
func (c *Call) lastItem(n *syntax.Node) string {
	if n.Kind != syntax.Binary || n.Name != "-" || n.Args[0].Kind != syntax.Name {
		return ""
	}
	first, last := numbered.FindStringSubmatch(n.Args[0].Name), n.Args[1].Name
	if first == nil || c.scope.Index(first[0]) < 0 {
		return ""
	}
	if isPosition(n.Args[1]) {
		last = first[1] + n.Args[1].Text()
	}
	number, sameStem := strings.CutPrefix(last, first[1])
	if _, err := strconv.Atoi(number); err != nil || !sameStem || c.scope.Index(last) <= c.scope.Index(first[0]) {
		return ""
	}
	return last
}

// spansItems reports whether n is like Q1-Q5: two items of one series with others between them, and not in brackets.
func (c *Call) spansItems(n *syntax.Node) bool {
	last := c.lastItem(n)
	return last != "" && n.Args[1].Kind == syntax.Name && c.scope.Index(last) > c.scope.Index(n.Args[0].Name)+1 && !c.bracketed(n)
}

// bracketed reports whether an argument stands in brackets other than the call's own.
func (c *Call) bracketed(n *syntax.Node) bool {
	before := syntax.Between(c.node.Head, n.Span)
	return strings.HasPrefix(n.Text(), "(") || strings.Count(before, "(")-strings.Count(before, ")") > 1
}

// CheckRow refuses the arguments of a function across a row if they were meant as columns and are arithmetic.
// A sum is let through if adds says that the function would give the same.
func (c *Call) CheckRow(adds bool) error {
	if c.scope == nil {
		return nil
	}
	items := c.items()
	if err := c.checkPositions(items, c.Function.Name); err != nil {
		return err
	}
	bounded := slices.ContainsFunc(items, func(n *syntax.Node) bool { return n.Kind == syntax.Literal && n.Datum.Kind == data.Number })
	besideColumns := slices.ContainsFunc(items, c.namesColumns)
	for _, n := range items {
		slip := c.slip(n)
		alone := len(items) == 1 && n.Kind == syntax.Binary && (n.Name == "-" || n.Name == "+" && !adds)
		amongColumns := c.lastItem(n) != "" && n.Args[1].Kind == syntax.Name && besideColumns && !c.bracketed(n)
		switch {
		case slip != nil && (alone || n.Name == ".."):
			return n.Fail(slip.problem.Hint(c.rewritten(c.Function.Name, slip)))
		case alone:
			return n.Fail(oneOperand.Err(words.Raw(c.Function.Name), words.Raw(n.Text())).Hint(c.Function.ForExample()))
		case !bounded && (amongColumns || c.spansItems(n)): // row_max(x1 - x3, 0) is a difference
			return ambiguous(n, c.rewritten(c.Function.Name, slip))
		}
	}
	return nil
}

// CheckDifferences refuses Q1-Q5, typed without spaces, where a difference of columns is a fair argument too.
// instead names the function that takes a range in its place, if one does.
func (c *Call) CheckDifferences(instead string) error {
	for _, n := range c.items() {
		if c.scope == nil || !c.spansItems(n) || syntax.Between(n.Args[0].Span, n.Args[1].Span) != "-" {
			continue
		}
		if instead == "" {
			return ambiguous(n, nil)
		}
		return ambiguous(n, c.rewritten(instead, c.slip(n)))
	}
	return nil
}

// CheckStatistic refuses the statistic of positions, as in m = mean(2..6), as the whole of a new column.
// instead names the function that takes several columns.
func (c *Call) CheckStatistic(n *syntax.Node, instead string) error {
	inner := &Call{Evaluator: c.Evaluator, node: n, scope: c.scope}
	items := slices.Concat(lists.Map(n.Args, listed)...)
	if slices.ContainsFunc(items, func(item *syntax.Node) bool { return item.Kind == syntax.Name }) {
		return nil // the statistic of a named list is a fair constant
	}
	if len(items) == 1 && isPosition(items[0]) {
		instead = n.Name
	}
	return inner.checkPositions(items, instead)
}

// AsPositions returns the hint to write col around n, or nil if n gives no positions of columns.
func (c *Call) AsPositions(n *syntax.Node) words.Text {
	if !c.givesPositions(n) {
		return nil
	}
	return syntax.Instead("col(" + n.Text() + ")")
}

// checkPositions refuses arguments that are all positions of columns, without col.
func (c *Call) checkPositions(items []*syntax.Node, function string) error {
	if len(items) == 0 || !lists.Every(items, c.givesPositions) {
		return nil
	}
	typed := joined(items, ", ")
	meant := "col(" + typed + ")"
	if len(items) > 1 {
		meant = "col([" + typed + "])"
	}
	return c.node.Own().Fail(plainNumbers.Err(words.Raw(typed)).Hint(syntax.Instead(function + "(" + meant + ")")))
}

// givesPositions reports whether n is a number, a range or a variable that col would take.
func (c *Call) givesPositions(n *syntax.Node) bool {
	if n.Kind == syntax.Name && c.scope.Index(n.Name) < 0 {
		v, _ := c.Lookup(n.Name)
		list, _ := v.(value.List)
		return len(list) > 1 && lists.Every(list, func(item value.Value) bool {
			s, ok := item.(value.Scalar)
			return ok && c.holdsColumn(s.Datum)
		})
	}
	return lists.Every(chain(n, ".."), func(end *syntax.Node) bool { return end.Kind == syntax.Literal && c.holdsColumn(end.Datum) })
}

func (c *Call) holdsColumn(d data.Datum) bool {
	return d.Kind == data.Number && data.IsWhole(d.Number) && d.Number >= 1 && d.Number <= float64(len(c.scope.Columns))
}

func ambiguous(n *syntax.Node, asRange words.Text) error {
	typed := words.Raw(n.Text())
	return n.Fail(rangeOrDifference.Err(typed).Hint(words.Join("\n", asRange, toSubtract.With(typed))))
}

// rewritten is the hint that gives the whole call with the slip mended, and any others like it.
func (c *Call) rewritten(function string, slip *columnSlip) words.Text {
	var args []string
	for _, n := range c.items() {
		switch {
		case n == slip.at:
			args = append(args, slip.meant)
		case c.lastItem(n) != "":
			args = append(args, c.slip(n).meant)
		default:
			args = append(args, n.Text())
		}
	}
	return syntax.Instead(function + "(" + strings.Join(args, ", ") + ")")
}

// items returns the call's leftover arguments, with lists opened.
func (c *Call) items() []*syntax.Node {
	return slices.Concat(lists.Map(c.Rest, func(arg Argument) []*syntax.Node { return listed(arg.Node) })...)
}

func listed(n *syntax.Node) []*syntax.Node {
	if n.Kind == syntax.List {
		return n.Args
	}
	return []*syntax.Node{n}
}

// chain returns the terms of a run of one operator, or else n alone.
func chain(n *syntax.Node, operator string) []*syntax.Node {
	if n.Kind != syntax.Binary || n.Name != operator {
		return []*syntax.Node{n}
	}
	return append(chain(n.Args[0], operator), n.Args[1])
}

func isPosition(n *syntax.Node) bool {
	return n.Kind == syntax.Literal && n.Datum.Kind == data.Number && data.IsWhole(n.Datum.Number)
}

func joined(nodes []*syntax.Node, separator string) string {
	return strings.Join(lists.Map(nodes, (*syntax.Node).Text), separator)
}

var (
	dashedRange       = words.Say("a range of columns is written with two dots, not a minus", "rentang kolom ditulis dengan dua titik, bukan tanda minus")
	addedColumns      = words.Say("columns are listed with commas, not with {0}", "daftar kolom dipisahkan dengan koma, bukan dengan {0}")
	plainNumbers      = words.Say("{0} is read as numbers, not as columns", "{0} dibaca sebagai angka, bukan sebagai kolom")
	oneOperand        = words.Say("{0} takes several columns, but {1} is a single calculation", "{0} memerlukan beberapa kolom, sedangkan {1} adalah satu perhitungan")
	rangeOrDifference = words.Say("{0} looks like a range of columns, but is a subtraction", "{0} tampak seperti rentang kolom, padahal merupakan pengurangan")
	toSubtract        = words.Say("To subtract, put it in brackets: ({0})", "Untuk mengurangkan, beri tanda kurung: ({0})")
)
