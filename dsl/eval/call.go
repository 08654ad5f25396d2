package eval

import (
	"slices"

	"hitung/dsl/syntax"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// call binds a call's arguments to the function's parameters and runs it.
func (e *Evaluator) call(f *Function, n *syntax.Node, outer *value.Table) (value.Value, error) {
	if f.Own != nil {
		return e.callOwn(f, n, outer)
	}
	if f.OnCells != nil && (outer != nil || e.startsWithValue(n)) {
		f = f.OnCells
	}
	c := &Call{Options: value.Options{}, Evaluator: e, Function: f, node: n, given: map[string]*syntax.Node{}}
	if f.Cellwise {
		c.scope = outer
	} else {
		defer e.inVerb()()
	}
	earlier := len(e.recalled)
	unnamed, named, err := c.sortArguments()
	if err != nil {
		return nil, err
	}
	for i := range f.Params {
		p := &f.Params[i]
		var nodes []*syntax.Node
		switch {
		case p.Rest != 0:
			if err := c.bindRest(p, unnamed, named); err != nil {
				return nil, err
			}
			unnamed = nil
			continue
		case c.given[p.Name] != nil:
			nodes = []*syntax.Node{c.given[p.Name]}
		case len(unnamed) > 0:
			count := c.run(i, unnamed)
			c.given[p.Name], nodes, unnamed = unnamed[0], unnamed[:count], unnamed[count:]
		}
		if len(nodes) == 1 && c.leavesOut(p, nodes[0]) {
			nodes, c.given[p.Name] = nil, nil
		}
		if err := c.bind(p, nodes); err != nil {
			return nil, c.misplaced(p, failing(nodes, err), err)
		}
		if i == 0 && !f.Cellwise {
			c.scope = c.Table(p.Name)
		}
	}
	if len(unnamed) > 0 {
		return nil, c.leftOver(unnamed[0])
	}
	v, err := f.Call(c)
	if err != nil {
		return nil, err
	}
	if f.Effect { // what has been done must be told, even after an interrupt
		return v, nil
	}
	if !f.Cellwise {
		c.markHindsight(v, e.recalled[earlier:])
		e.recalled = e.recalled[:earlier]
	}
	return v, e.Ctx.Err()
}

// startsWithValue reports whether a call's first argument plainly is a single value, and so no table.
func (e *Evaluator) startsWithValue(n *syntax.Node) bool {
	if len(n.Args) == 0 || !isAtom(n.Args[0]) {
		return len(n.Args) > 0 && (n.Args[0].Kind == syntax.Binary || n.Args[0].Kind == syntax.Unary)
	}
	v, _ := e.Value(n.Args[0]) // an error is met again when the argument is bound
	_, single := v.(value.Scalar)
	return single
}

// leavesOut reports whether n is nil, or a variable that is, for an option that can be left out.
func (c *Call) leavesOut(p *Param, n *syntax.Node) bool {
	if p.Required() || p.Type >= Cells || !isAtom(n) || c.standsForColumns(n.Name) {
		return false
	}
	v, err := c.Value(n)
	return err == nil && isNil(v)
}

// isAtom reports whether n is a name or a literal, which costs nothing to evaluate again.
func isAtom(n *syntax.Node) bool { return n.Kind == syntax.Literal || n.Kind == syntax.Name }

func (c *Call) isColumn(name string) bool { return c.scope != nil && c.scope.Index(name) >= 0 }

// standsForColumns reports whether a name is a column or, in a function's body, a parameter that was given columns.
func (c *Call) standsForColumns(name string) bool {
	if a, ok := c.argumentCalled(name); ok {
		return a.columns
	}
	return c.isColumn(name)
}

func isNil(v value.Value) bool {
	s, ok := v.(value.Scalar)
	return ok && s.Missing
}

// sortArguments records the arguments that name a parameter, and returns the
// unnamed ones and those left for a Named rest parameter.
func (c *Call) sortArguments() (unnamed, named []*syntax.Node, err error) {
	f, seen := c.Function, map[string]bool{}
	collects := f.collects()
	for _, arg := range c.node.Args {
		p := f.Param(arg.Label)
		// What came first or through the pipe has taken the first parameter.
		taken := p != nil && p == &f.Params[0] && c.node.Args[0].Label == "" && (collects || c.node.Piped)
		switch {
		case arg.Label == "":
			unnamed = append(unnamed, arg)
		case seen[arg.Label] || taken && !collects:
			return nil, nil, arg.LabelSpan.Fail(givenTwice.Err(words.Raw(arg.Label)))
		case p != nil && !taken:
			c.given[arg.Label] = arg
		case collects:
			named = append(named, arg)
		default:
			return nil, nil, arg.LabelSpan.Fail(c.unknownOption(arg))
		}
		seen[arg.Label] = true
	}
	return unnamed, named, nil
}

// run returns how many of the unnamed arguments go to parameter i. A Columns
// parameter takes all that follow if nothing else can, and otherwise those that
// plainly are columns: a name in quotes is only after another, as it may be a label.
func (c *Call) run(i int, unnamed []*syntax.Node) int {
	params := c.Function.Params
	if params[i].Type != Columns || c.scope == nil {
		return 1
	}
	if i == len(params)-1 {
		return len(unnamed)
	}
	if next := params[i+1]; next.Type == Column || next.Type == Columns && next.Required() {
		return 1
	}
	count := 1
	quoted := func(n *syntax.Node) bool {
		// After a target, a run of them more likely ends in the class, which has a hint of its own.
		return n.Kind == syntax.Literal && c.isColumn(n.Datum.Label) && params[i-1].Type != Column
	}
	for count < len(unnamed) && (c.namesColumns(unnamed[count]) || quoted(unnamed[0]) && quoted(unnamed[count])) {
		count++
	}
	return count
}

func (c *Call) namesColumns(n *syntax.Node) bool {
	switch n.Kind {
	case syntax.Name:
		return c.standsForColumns(n.Name)
	case syntax.Call:
		return n.Name == "col"
	}
	return n.Kind == syntax.Binary && n.Name == ".." && c.namesColumns(n.Args[0])
}

func (c *Call) bind(p *Param, nodes []*syntax.Node) error {
	if nodes == nil && p.Required() {
		return c.missing(p)
	}
	if nodes == nil && p.Default != "" {
		statements, err := syntax.Parse(p.Default)
		if err != nil {
			return err
		}
		nodes = []*syntax.Node{statements[0].Value}
	}
	var all value.List
	for _, n := range nodes {
		v, err := c.argument(p, n)
		if err != nil {
			return err
		}
		c.Options[p.Name], all = v, append(all, v)
	}
	if len(all) > 1 {
		names, _ := ColumnNames(all, c.scope)
		c.Options[p.Name] = value.Texts(names)
	}
	return nil
}

func (c *Call) bindRest(p *Param, unnamed, named []*syntax.Node) error {
	if p.Rest&Unnamed == 0 && len(unnamed) > 0 {
		return c.leftOver(unnamed[0])
	}
	nodes := slices.Concat(unnamed, named)
	slices.SortStableFunc(nodes, func(a, b *syntax.Node) int { return a.From - b.From })
	for _, n := range nodes {
		v, err := c.argument(p, n)
		if err != nil {
			return err
		}
		c.Rest = append(c.Rest, Argument{Name: n.Label, Value: v, Node: n})
	}
	if len(c.Rest) == 0 && p.Required() {
		return c.missing(p)
	}
	return nil
}

// argument evaluates and checks one argument, unless it is Code.
func (c *Call) argument(p *Param, n *syntax.Node) (v value.Value, err error) {
	switch {
	case p.Type == Code:
		return nil, nil
	case p.Type >= Column:
		v, err = c.Eval(n, c.scope)
	default:
		v, err = c.Value(n)
	}
	if err != nil {
		return nil, c.misread(p, n, err)
	}
	v, err = c.convert(p, v)
	return v, Place(n, err)
}

var givenTwice = words.Say("{0} is given twice", "{0} diberikan dua kali")
