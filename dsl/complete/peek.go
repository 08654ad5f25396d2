package complete

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"hitung/data"
	"hitung/data/folder"
	"hitung/dsl/eval"
	"hitung/dsl/library"
	"hitung/dsl/syntax"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// How much of a table, and of a text file that has not been loaded yet, completion works with.
const (
	peekedRows  = 200
	peekedBytes = 256 << 10
)

// A peeker finds out what an expression is like without doing its work: it runs
// the table verbs on a few rows, has no function that fits or writes, and
// changes nothing in the session.
type peeker struct {
	Session
	ctx       context.Context
	evaluator eval.Evaluator
	callable  eval.Library                  // own functions, and the built-in ones that they do not hide
	pending   map[string]*syntax.Node       // definitions above the cursor, not yet run
	seen      map[string]value.Value        // nil while a name is being looked into
	tables    map[*syntax.Node]*value.Table // nil while a node is being looked into
	current   map[string]value.Value        // see stored
	settings  eval.Settings
}

func peek(ctx context.Context, s Session, c cursor) *peeker {
	p := &peeker{
		Session: s, ctx: ctx, callable: c.known, pending: map[string]*syntax.Node{},
		seen: map[string]value.Value{}, tables: map[*syntax.Node]*value.Table{}, current: map[string]value.Value{},
	}
	for _, tokens := range c.above {
		if len(tokens) > 2 && tokens[1].Is("=") {
			end := len(tokens)
			if tokens[end-1].Is(";") {
				end--
			}
			p.pending[tokens[0].Value] = parsed(tokens[2:end])
		}
	}
	p.evaluator = eval.Evaluator{Host: p, Ctx: ctx}
	for _, f := range library.Functions() {
		short := *f
		switch f.Peek {
		case eval.NeverRun:
			continue
		case eval.KeepsRows: // choosing could leave the few rows without a label, or none
			short.Call = func(c *eval.Call) (value.Value, error) { return c.Scope(), nil }
		case eval.RunOnFew:
			short.Call = func(c *eval.Call) (value.Value, error) {
				v, err := f.Call(c)
				return shortened(v), err
			}
		}
		p.evaluator.Library = append(p.evaluator.Library, &short)
	}
	return p
}

// parsed returns the expression that tokens make, or nil.
func parsed(tokens []syntax.Token) *syntax.Node {
	if len(tokens) == 0 {
		return nil
	}
	n, err := syntax.Expression(tokens)
	if err != nil {
		return nil
	}
	return n
}

func shortened(v value.Value) value.Value {
	if t, ok := v.(*value.Table); ok && t != nil && t.Rows > peekedRows {
		return value.NewTable(words.Data, t.Take(data.Sequence(peekedRows)))
	}
	return v
}

// definitionOf returns the expression that a name stands for, or nil.
func (p *peeker) definitionOf(name string) *syntax.Node {
	if n, ok := p.pending[name]; ok {
		return n
	}
	if st := p.Statement(name); st != nil {
		return st.Value
	}
	return nil
}

// stored returns a name's stored value if it is that of the definitions as they stand, and otherwise nil.
func (p *peeker) stored(name string) value.Value {
	if v, known := p.current[name]; known {
		return v
	}
	p.current[name] = nil
	n, typed := p.pending[name]
	if st := p.Statement(name); typed && (n == nil || st == nil || n.Text() != st.Value.Text()) {
		return nil
	}
	v, uses := p.Stored(name)
	if !slices.ContainsFunc(uses, p.changed) {
		p.current[name] = v
	}
	return p.current[name]
}

func (p *peeker) Lookup(name string) (value.Value, error) {
	if v, ok := p.seen[name]; ok {
		return v, nil
	}
	p.seen[name] = nil
	if v := p.stored(name); v != nil {
		p.seen[name] = shortened(v)
	} else if n := p.definitionOf(name); n != nil {
		p.seen[name] = p.value(n)
	}
	return p.seen[name], nil
}

// value returns what n gives, or nil if that takes real work or fails.
func (p *peeker) value(n *syntax.Node) value.Value {
	if v, err := p.evaluator.Value(n); err == nil {
		return v
	}
	return nil
}

// table returns the columns that n gives, as a table of a few rows. For a model that is the
// table which it learns from, and for a verb that fails the one which flows into it. It may return nil.
func (p *peeker) table(n *syntax.Node) *value.Table {
	t, known := p.tables[n]
	if !known && n != nil {
		p.tables[n] = nil // definitions may go round in a circle
		t = p.workOut(n)
		p.tables[n] = t
	}
	return t
}

func (p *peeker) workOut(n *syntax.Node) *value.Table {
	if f := p.callable.Find(n.Name); n.Kind == syntax.Call && f != nil && len(n.Args) > 0 && takesResult(f) {
		if _, outlined := f.Tables[""]; outlined {
			return p.outline(n, "")
		}
		const piped = "|" // no variable has this name
		in, call := p.table(n.Args[0]), *n
		if in == nil {
			return nil
		}
		p.seen[piped], call.Args = in, slices.Concat([]*syntax.Node{{Span: n.Span, Kind: syntax.Name, Name: piped}}, n.Args[1:])
		out, _ := p.value(&call).(*value.Table)
		return cmp.Or(out, in)
	}
	switch v := p.value(n).(type) {
	case *value.Table:
		return shortened(v).(*value.Table)
	case value.Predictor:
		return shortened(v.LearnedFrom()).(*value.Table)
	}
	of, field := p.source(n)
	if field != "" {
		return p.outline(p.call(of), field)
	}
	return p.table(of)
}

// source returns the definition of a name, or the value and the field that n reads of it.
func (p *peeker) source(n *syntax.Node) (of *syntax.Node, field string) {
	switch n.Kind {
	case syntax.Field:
		return n.Args[0], n.Name
	case syntax.Name:
		if whole := p.definitionOf(n.Name); whole != nil {
			return whole, ""
		}
		name, field, _ := strings.Cut(n.Name, ".")
		return p.definitionOf(name), field
	}
	return nil, ""
}

// outline returns a table without rows that has the columns of a call's result,
// or of one field of it. For a field that has no outline it returns the call's own rows.
func (p *peeker) outline(call *syntax.Node, field string) *value.Table {
	f := p.function(call)
	if f == nil || len(call.Args) == 0 {
		return nil
	}
	rows := p.table(call.Args[0])
	if len(call.Args) > 1 && f.Params[0].Type != eval.Table {
		rows = cmp.Or(p.table(call.Args[1]), rows)
	}
	outline, ok := f.Tables[field]
	if !ok || rows == nil {
		return rows
	}
	var typedCase []string // the features given in place of rows
	for _, arg := range call.Args {
		if arg.Label != "" && f.Param(arg.Label) == nil {
			typedCase = append(typedCase, arg.Label)
		}
	}
	classes, t := p.classes(call), &data.Table{}
	add := func(c *data.Column) {
		if t.Index(c.Name) < 0 {
			t.Columns = append(t.Columns, c)
		}
	}
	if model := p.function(call.Args[0]); model != nil && strings.HasPrefix(outline, "*") {
		outline = cmp.Or(model.Predicts, outline)
	}
	for _, name := range strings.Fields(outline) {
		switch {
		case name == "*":
			for _, c := range rows.Columns {
				if len(typedCase) == 0 || slices.Contains(typedCase, c.Name) {
					add(c.Take(nil))
				}
			}
		case strings.Contains(name, "?"):
			for _, class := range classes {
				add(data.Numbers(strings.Replace(name, "?", class, 1), nil))
			}
		case strings.HasSuffix(name, "="):
			add(&data.Column{Name: strings.TrimSuffix(name, "="), Kind: data.Label, Labels: classes})
		default:
			add(data.Numbers(name, nil))
		}
	}
	return value.NewTable(words.Data, t)
}

// classes returns the first classes of the model that n is or is made from.
func (p *peeker) classes(n *syntax.Node) []string {
	for range maxHops {
		n = p.call(n)
		f := p.function(n)
		if f == nil || len(n.Args) == 0 {
			break
		}
		target := slices.IndexFunc(n.Args, func(arg *syntax.Node) bool {
			param := f.Param(arg.Label)
			return param != nil && param.Role == eval.Target
		})
		if t := p.table(n.Args[0]); f.Has(eval.Target) && len(n.Args) > 1 && t != nil {
			if chosen := p.chosen(n.Args[max(target, 1)], t); len(chosen) == 1 {
				labels := chosen[0].AsLabels().Labels
				return labels[:min(len(labels), maxMatches)]
			}
		}
		n = n.Args[0]
	}
	return nil
}

// chosen returns the columns of t that n names, if it names any.
func (p *peeker) chosen(n *syntax.Node, t *value.Table) []*data.Column {
	if n == nil {
		return nil
	}
	v, err := p.evaluator.Eval(n, t)
	if err != nil {
		return nil
	}
	names, _ := eval.ColumnNames(v, t)
	return value.Each(names, t.Column)
}

// maxHops is how many definitions are followed, as they may go round in a circle.
const maxHops = 100

// call returns the call whose result n is, or nil.
func (p *peeker) call(n *syntax.Node) *syntax.Node {
	for i := 0; i < maxHops && n != nil && n.Kind == syntax.Name; i++ {
		n = p.definitionOf(n.Name)
	}
	if n == nil || n.Kind != syntax.Call {
		return nil
	}
	return n
}

// function returns the function whose result n is, or nil.
func (p *peeker) function(n *syntax.Node) *eval.Function {
	n = p.call(n)
	if n == nil {
		return nil
	}
	return p.callable.Find(n.Name)
}

// workbooks are the endings of files that cannot be cut short.
var workbooks = []string{".xlsx", ".xlsm", ".xls", ".ods"}

// ReadFile gives the first lines of a long text file.
func (p *peeker) ReadFile(name string) ([]byte, error) {
	content, err := p.Session.ReadFile(name)
	if len(content) <= peekedBytes || slices.Contains(workbooks, strings.ToLower(path.Ext(name))) {
		return content, err
	}
	end, quotes := len(content), 0
	for i, b := range content[:peekedBytes] {
		if b == '"' {
			quotes++
		} else if b == '\n' && quotes%2 == 0 {
			end = i + 1
		}
	}
	if end < len(content) && content[end] == 0 { // the other half of a UTF-16 character
		end += end % 2
	}
	return content[:end], nil
}

func (p *peeker) Names() []string {
	names := slices.AppendSeq(slices.Clone(p.Session.Names()), maps.Keys(p.pending))
	slices.Sort(names)
	return slices.Compact(names)
}

// Definition implements eval.Host.
func (p *peeker) Definition(name string) string {
	if st := p.Statement(name); st != nil {
		return st.Text()
	}
	return ""
}

func (p *peeker) Save([]folder.File, bool) error   { return fs.ErrPermission }
func (p *peeker) WouldReplace(string, []byte) bool { return false }
func (p *peeker) Note(...words.Text)               {}
func (p *peeker) Settings() *eval.Settings         { return &p.settings }
