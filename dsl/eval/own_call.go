package eval

import (
	"maps"
	"slices"
	"strings"

	"hitung/dsl/syntax"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// A call of a script's own function gives what its body would give in the call's place. A calculation on
// columns stays a *value.Expr, so it is explained, exported and learned again like one that was typed out.

// Limits on the calls of own functions in one statement. Each function may call the one before it
// twice, so a few short lines could otherwise ask for more than any machine can do.
const (
	maxCallDepth = 100
	maxCalls     = 10_000
	maxCallTerms = 500_000 // values and operations, were the calls written out
)

// A frame is a call of an own function that is under way.
type frame struct {
	function  *Function
	caller    *frame // nil for a call in the statement itself
	arguments map[string]argument
	verbs     int // how many verbs of the body are under way
}

// An argument is the value of a parameter.
type argument struct {
	value.Value
	terms   int  // in the calculations that it holds
	columns bool // those read columns
}

// longestKeptSum is the most terms of an argument such as 1 / 9 that the working shows. A longer one goes in as its value.
const longestKeptSum = 15

func newArgument(v value.Value) argument {
	if x, ok := v.(*value.Expr); ok && x.Size() > longestKeptSum {
		v = settled(x)
	}
	a := argument{Value: v}
	for _, x := range calculationsIn(v) {
		a.terms += x.Size()
		a.columns = a.columns || x.Learns() || x.Reads() != nil
	}
	return a
}

func calculationsIn(v value.Value) (all []*value.Expr) {
	switch v := v.(type) {
	case *value.Expr:
		return []*value.Expr{v}
	case value.Map:
		return calculationsIn(value.List(v.Values))
	case value.List:
		for _, item := range v {
			all = append(all, calculationsIn(item)...)
		}
	}
	return all
}

// callOwn evaluates the body of f for the call n.
func (e *Evaluator) callOwn(f *Function, n *syntax.Node, scope *value.Table) (value.Value, error) {
	if err := e.admit(f); err != nil {
		return nil, err
	}
	c := &Call{Evaluator: e, Function: f, node: n, given: map[string]*syntax.Node{}, scope: scope}
	if err := c.matchOwn(); err != nil {
		return nil, err
	}
	callee := &frame{function: f, caller: e.frame, arguments: map[string]argument{}}
	isVerb, err := c.giveArguments(callee)
	if err != nil {
		return nil, err
	}
	if isVerb { // its body names columns within verbs of its own
		scope = nil
	}
	e.frame = callee
	defer func() { e.frame = callee.caller }()
	v, err := c.runBody(scope)
	return v, f.Own.within(n, err)
}

// admit counts a call of f, and refuses one that is recursive or past a limit.
func (e *Evaluator) admit(f *Function) error {
	if f.Own.Unreadable != nil {
		return f.Own.Unreadable
	}
	path := []string{f.Name}
	for outer := e.frame; outer != nil; outer = outer.caller {
		path = append(path, outer.function.Name)
		if outer.function.Name == f.Name {
			slices.Reverse(path)
			return recursion(path)
		}
	}
	e.calls++
	switch {
	case len(path) > maxCallDepth:
		return callsTooDeep.Err(words.Int(maxCallDepth))
	case e.calls > maxCalls:
		return tooManyCalls.Err(words.Int(maxCalls)).Hint(callInParts)
	}
	return nil
}

// spend counts terms against the statement's limit.
func (e *Evaluator) spend(terms int) error {
	e.terms += terms
	if e.terms > maxCallTerms {
		return callsTooLong.Err(words.Int(maxCallTerms)).Hint(callInParts)
	}
	return nil
}

// matchOwn finds the parameter of each argument.
func (c *Call) matchOwn() error {
	unnamed, _, err := c.sortArguments()
	if err != nil {
		return err
	}
	for i, p := range c.Function.Params {
		switch {
		case c.given[p.Name] != nil:
		case len(unnamed) > 0:
			c.given[p.Name], unnamed = unnamed[0], unnamed[1:]
		case p.Required():
			return c.missing(&c.Function.Params[i])
		}
	}
	if len(unnamed) > 0 {
		return c.leftOver(unnamed[0])
	}
	return nil
}

// giveArguments evaluates those that the call has. As with a built-in verb, a table that comes first lends its columns to the rest.
func (c *Call) giveArguments(callee *frame) (isVerb bool, err error) {
	for i, p := range c.Function.Params {
		n := c.given[p.Name]
		if n == nil {
			continue
		}
		a, err := c.ownArgument(n)
		if err != nil {
			return false, err
		}
		callee.arguments[p.Name] = a
		if t, ok := a.Value.(*value.Table); ok && i == 0 {
			c.scope, isVerb = t, true
			defer c.inVerb()()
		}
	}
	return isVerb, nil
}

func (c *Call) ownArgument(n *syntax.Node) (argument, error) {
	if a, ok := c.argumentCalled(n.Name); ok && n.Kind == syntax.Name {
		return a, nil // passed on as it came, for whichever table it is meant
	}
	v, err := c.Eval(n, c.scope)
	if err != nil {
		return argument{}, err
	}
	return newArgument(v), nil
}

// runBody works out the defaults, each of which may use the parameters before it, and then the body.
func (c *Call) runBody(scope *value.Table) (value.Value, error) {
	own, typed := c.Function.Own, syntax.Arguments(c.given)
	size := 0
	own.Walk(func(*syntax.Node) { size++ })
	if err := c.spend(size); err != nil {
		return nil, err
	}
	for _, p := range own.Parameters {
		if c.Given(p.Name) {
			continue
		}
		n := p.Default.With(maps.Clone(typed))
		a, err := c.ownArgument(n)
		if err != nil {
			return nil, err
		}
		c.frame.arguments[p.Name], typed[p.Name] = a, n
	}
	return c.Eval(own.Value.With(typed), scope)
}

// inVerb notes that names now stand among the columns of a verb's own table, until the function returned is called.
func (e *Evaluator) inVerb() (done func()) {
	f := e.frame
	if f == nil {
		return func() {}
	}
	f.verbs++
	return func() { f.verbs-- }
}

// argumentCalled returns the value of a parameter of the function under way.
func (e *Evaluator) argumentCalled(name string) (argument, bool) {
	if e.frame == nil {
		return argument{}, false
	}
	a, ok := e.frame.arguments[name]
	return a, ok
}

// inBody returns what a name means because it stands in a function's body, or nil if it means the usual.
// A parameter hides all else. A variable hides the columns of the caller's table, which the body's author never saw.
func (e *Evaluator) inBody(n *syntax.Node, scope *value.Table) (value.Value, error) {
	stem, path, dotted := strings.Cut(n.Name, ".")
	a, isParameter := e.argumentCalled(stem)
	switch {
	case e.frame == nil, dotted && (n.Quoted || scope != nil && scope.Index(n.Name) >= 0):
		return nil, nil
	case isParameter && dotted:
		return e.fields(a.Value, path, false)
	case isParameter:
		return e.among(a, n, scope)
	case e.frame.verbs == 0 && !dotted:
		return e.Lookup(n.Name)
	}
	return nil, nil
}

// among returns an argument for use among the columns of scope.
func (e *Evaluator) among(a argument, n *syntax.Node, scope *value.Table) (value.Value, error) {
	if err := e.spend(a.terms); err != nil || !a.columns {
		return a.Value, err
	}
	if scope == nil {
		return nil, columnsNeedVerb.Err(words.Raw(n.Name), words.Raw(n.Text()))
	}
	return rebound(a.Value, scope)
}

// oneColumn evaluates n, which is cols[i], where cols is the argument a.
func (e *Evaluator) oneColumn(a argument, n *syntax.Node, scope *value.Table) (value.Value, error) {
	v, err := e.index(a.Value, n.Args[1])
	if err != nil {
		return nil, err
	}
	return e.among(newArgument(v), n.Args[0], scope)
}

// rebound returns v with its columns as they now stand in t, which the body may have changed since the call.
func rebound(v value.Value, t *value.Table) (value.Value, error) {
	switch v := v.(type) {
	case *value.Expr:
		for _, name := range v.Reads() {
			if t.Index(name) < 0 {
				return nil, NoColumn(name, t)
			}
		}
		if name, ok := v.Column(); ok {
			return value.ColumnOf(t.Column(name)), nil
		}
	case value.Map:
		values, err := rebound(value.List(v.Values), t)
		if err != nil {
			return nil, err
		}
		return value.Map{Keys: v.Keys, Values: values.(value.List)}, nil
	case value.List:
		list := make(value.List, len(v))
		for i, item := range v {
			var err error
			list[i], err = rebound(item, t)
			if err != nil {
				return nil, err
			}
		}
		return list, nil
	}
	return v, nil
}

var (
	callsTooDeep = words.Say("functions call one another deeper than the limit of {0}", "fungsi saling memanggil melebihi batas {0} tingkat")
	tooManyCalls = words.Say("this statement is past the limit of {0} calls of your own functions",
		"pernyataan ini melebihi batas {0} pemanggilan fungsi buatan sendiri")
	callsTooLong = words.Say("with its functions written out, this statement is past the limit of {0} terms",
		"jika semua fungsinya dijabarkan, pernyataan ini melebihi batas {0} suku")
	callInParts     = words.Say("Work it out in parts, each with a name or a column of its own.", "Hitung per bagian, masing-masing dengan nama atau kolom tersendiri.")
	columnsNeedVerb = words.Say("{0} stands for {1}, and a column cannot be used here", "{0} mewakili {1}, sedangkan kolom tidak dapat dipakai di sini")
)
