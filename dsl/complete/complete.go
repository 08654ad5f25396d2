// Package complete offers what can be typed next, and describes what the cursor is on.
// It knows no function by name: what it needs stands in the function table.
package complete

import (
	"cmp"
	"context"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"hitung/data"
	"hitung/data/files"
	"hitung/dsl/eval"
	"hitung/dsl/scripts"
	"hitung/dsl/syntax"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// A Session is what completion may ask of one. None of it works a definition out.
type Session interface {
	Names() []string
	OwnFunctions() eval.Library
	// Statement returns the one that defines a name, or nil.
	Statement(name string) *syntax.Statement
	// Stored returns a name's value and the defined names that it was made from. The
	// value is nil if it was never worked out, or if one of those or a file has changed since.
	Stored(name string) (v value.Value, uses []string)

	ReadFile(path string) ([]byte, error)
	ReadDir(path string) ([]fs.DirEntry, error)
	// DataFiles lists the files in a folder that load reads.
	DataFiles(dir string) []string
}

// A Completion offers texts to put in place of the runes From to To.
type Completion struct {
	Matches  []Match
	From, To int
}

// Shared returns the bytes that all the matches start with, which a front end types for the user.
func (c Completion) Shared() (shared string) {
	for i, m := range c.Matches {
		if i == 0 {
			shared = m.Text
		}
		for !strings.HasPrefix(m.Text, shared) {
			shared = shared[:len(shared)-1]
		}
	}
	return shared
}

// A Match is one offer. Type is "column", "function", "option", "value",
// "variable", "field" or "path".
type Match struct{ Text, Type string }

// rank is lower for the types of match that are more likely meant: what is in the data, before the many functions.
func (m Match) rank() int {
	return slices.Index([]string{"value", "path", "field", "column", "option", "variable", "function"}, m.Type)
}

const (
	maxMatches = 300
	peekTime   = 2 * time.Second
)

// At offers what can be typed at a position, counted in runes, of code
// that need not be finished. It never fits a model, writes a file or changes the session.
func At(s Session, code string, position int) (done Completion) {
	script := []rune(code)
	position = min(max(position, 0), len(script))
	done = Completion{From: position, To: position}
	defer func() { _ = recover() }() // a fault here costs the offers, not the session
	c := cursorAt(s, script, position)
	if c.comment {
		return done
	}
	ctx, cancel := context.WithTimeout(context.Background(), peekTime)
	defer cancel()
	o := &offers{cursor: c, peeker: peek(ctx, s, c)}
	o.gather()
	if len(o.matches) == 0 {
		o.matches = o.loose
	}
	slices.SortStableFunc(o.matches, func(a, b Match) int { return cmp.Compare(a.rank(), b.rank()) })
	return Completion{Matches: o.matches, From: c.from, To: c.to}
}

// offers collects the matches at a cursor.
type offers struct {
	cursor
	*peeker
	matches []Match
	loose   []Match // columns that hold the typed text, but do not start with it
}

// starts reports whether name starts with what was typed, and there is room for it.
func (o *offers) starts(name string) bool {
	return len(o.matches) < maxMatches && len(name) >= len(o.typed) && strings.EqualFold(name[:len(o.typed)], o.typed)
}

// offer adds text if name starts with what was typed.
func (o *offers) offer(kind, name, text string) {
	switch m := (Match{text, kind}); {
	case slices.Contains(o.matches, m):
	case o.starts(name):
		o.matches = append(o.matches, m)
	case kind == "column" && len(o.loose) < maxMatches && strings.Contains(plainLetters(name), plainLetters(o.typed)):
		o.loose = append(o.loose, m)
	}
}

// plainLetters returns s in small letters without accents, which a keyboard may lack.
func plainLetters(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsMark(r) {
			return -1
		}
		return r
	}, norm.NFD.String(data.Fold(s)))
}

// offerText adds a text value, in quotes or within those that are open.
func (o *offers) offerText(kind, text string) {
	quoted := strconv.Quote(text)
	switch o.quote {
	case '"':
		quoted = quoted[1 : len(quoted)-1]
	case '\'':
		quoted = strings.ReplaceAll(quoted[1:len(quoted)-1], "'", `\'`)
	case '`':
		quoted = text
	}
	if o.quote != 0 && !o.closed && (kind != "path" || !strings.HasSuffix(text, "/")) {
		quoted += string(o.quote)
		if o.owed > 0 && o.calls[0].function.Has(eval.ColumnName) && o.last(1).Is("(") {
			quoted += ")"
		}
	}
	o.offer(kind, text, quoted)
}

// labels offers those of a column's labels that start with what was typed. There may be millions.
func (o *offers) labels(labels []string) {
	for _, label := range labels {
		if o.starts(label) {
			o.offerText("value", label)
		}
	}
}

// spelled writes a name in backticks if it needs quoting and they can hold it. JupyterLab
// narrows its list by the text before a match's first bracket, so it would hide col("...").
func spelled(name string) string {
	if quoted := syntax.Quote(name); quoted == name || strings.ContainsAny(name, "`\r\n") {
		return quoted
	}
	return "`" + name + "`"
}

// columns offers columns by name, quoted if they need it.
func (o *offers) columns(names []string) {
	for _, name := range names {
		if o.quote != 0 {
			o.offerText("column", name)
		} else {
			o.offer("column", name, spelled(name))
		}
	}
}

func (o *offers) gather() {
	switch {
	case o.last(1).Is("|") && o.quote == 0:
		o.functions(func(f *eval.Function) bool { return !f.Cellwise && takesResult(f) })
	case o.last(1).Is(".") && (o.quote == 0 || o.quote == '`'):
		o.fields("", o.operand(len(o.tokens)-1))
	case len(o.calls) > 0:
		o.argument(o.calls[0])
	case o.quote == 0:
		o.variables()
		o.functions(func(*eval.Function) bool { return true })
	}
}

func (o *offers) functions(wanted func(*eval.Function) bool) {
	for _, f := range o.known {
		if wanted(f) && f.Listed() {
			o.offer("function", f.Name, f.Name)
		}
	}
}

func (o *offers) variables() {
	for _, name := range o.parameters() {
		o.offer("variable", name, name)
	}
	for _, name := range o.Names() {
		o.offer("variable", name, name)
	}
	if dot := strings.LastIndexByte(o.typed, '.'); dot > 0 {
		tokens, _ := syntax.Scan(o.typed[:dot])
		o.fields(o.typed[:dot+1], parsed(tokens))
	}
}

func (o *offers) fields(prefix string, of *syntax.Node) {
	if of == nil {
		return
	}
	var names []string
	if record, ok := o.value(of).(value.Record); ok {
		names = value.FieldNames(record.Fields())
	} else if f := o.function(of); f != nil {
		names = slices.Concat(f.Fields, f.OtherFields)
	}
	for _, name := range names {
		switch {
		case o.quote != 0:
			o.offerText("field", name)
		case !strings.HasPrefix(spelled(name), "col("):
			o.offer("field", prefix+name, prefix+spelled(name))
		}
	}
}

// verb returns the innermost open call that is not a column function, or nil.
func (o *offers) verb() *openCall {
	isVerb := func(c openCall) bool {
		if c.function.Own != nil {
			return o.table(c.input) != nil
		}
		return !c.function.Cellwise
	}
	if i := slices.IndexFunc(o.calls, isVerb); i >= 0 {
		return &o.calls[i]
	}
	return nil
}

func (o *offers) argument(call openCall) {
	f, p, name := call.function, call.param(), labelOf(call.current)
	t, verb := value.NewTable(words.Data, &data.Table{}), o.verb()
	if verb != nil {
		t = cmp.Or(o.table(verb.input), t)
	}
	if depth := call.keyDepth(); depth > 0 && p != nil {
		o.keys(call, t, depth)
		return
	}
	named := p != nil && p.Rest&eval.Named != 0
	if model := o.function(call.input); named && p.Role == eval.ModelOption && model != nil && model.Param(name) != nil {
		p = model.Param(name)
	}

	// A label, where one is compared with a column or given for it.
	compared := o.compared()
	if named && p.Type == eval.Values {
		compared = name
	}
	if c := t.Column(compared); c != nil {
		o.labels(c.Labels)
	}
	if p != nil {
		o.values(call, p)
	}
	unnamedYet := named && p.Rest == eval.Named && name == ""
	choosesColumns := p != nil && (p.Type >= eval.Column && !unnamedYet || f.Has(eval.ColumnName))
	// Among cells, text in quotes is text and no column.
	if o.quote == '`' || choosesColumns && (o.quote == 0 || compared == "" && p.Type != eval.Cells) {
		o.columns(t.Names())
		if verb != nil && verb.function.Has(eval.NewColumn) {
			for _, earlier := range verb.before {
				if made := labelOf(earlier); made != "" {
					o.columns([]string{made})
				}
			}
		}
	}
	if o.quote != 0 {
		return
	}
	if len(call.current) == 0 {
		o.options(call, t)
	}
	listed := o.typed == "" && len(o.matches) > 0 && f.Own == nil
	if unnamedYet || p != nil && (p.Type == eval.Choice || p.Type == eval.Flag) || listed && (p == nil || p.Type > eval.Model) {
		return
	}
	o.variables()
	if !listed {
		o.functions(func(g *eval.Function) bool {
			return !g.Effect && (!choosesColumns || f.Own != nil && verb == nil || g.Cellwise || g.Own != nil || f.Has(eval.Topic))
		})
	}
}

// keys offers the keys of a map: the answers that recode replaces, or the columns that have fuzzy terms.
func (o *offers) keys(call openCall, t *value.Table, depth int) {
	switch role := call.param().Role; {
	case role == eval.NumbersMap && depth == 1:
		for _, c := range t.Columns {
			if c.Kind == data.Number {
				o.offerText("column", c.Name)
			}
		}
	case role == eval.LabelMap:
		for _, argument := range call.before {
			if p := call.function.Param(labelOf(argument)); p != nil && p.Type == eval.Columns {
				argument = argument[2:]
			}
			for _, c := range o.chosen(parsed(argument), t) {
				o.labels(c.Labels)
			}
		}
	}
}

// options offers the names that the argument about to be typed can be given.
func (o *offers) options(call openCall, t *value.Table) {
	f := call.function
	var names []string
	if model := o.function(call.input); f.Has(eval.ModelOption) && model != nil && model.Has(eval.Target) {
		names = model.Settings()
	} else if f.Has(eval.NewCase) {
		names = t.Names()
	}
	// Arguments without names have taken the first parameters, though a run of columns takes only one.
	taken := call.position()
	if i := slices.IndexFunc(f.Params, func(p eval.Param) bool { return p.Rest != 0 || p.Type == eval.Columns }); i >= 0 {
		taken = min(taken, i+1)
	}
	for i, p := range f.Params {
		if p.Rest == 0 && i >= taken && (i > taken || !p.Required() || p.Type < eval.Column) {
			names = append(names, p.Name)
		}
	}
	for _, name := range names {
		if !slices.ContainsFunc(call.before, func(argument []syntax.Token) bool { return labelOf(argument) == name }) {
			o.offer("option", name, spelled(name)+" = ")
		}
	}
}

// values offers what a parameter is known to accept.
func (o *offers) values(call openCall, p *eval.Param) {
	f := call.function
	for _, choice := range p.Choices {
		o.offerText("value", choice)
	}
	switch {
	case p.Type == eval.Flag && o.quote == 0:
		o.offer("value", "true", "true")
		o.offer("value", "false", "false")
	case p.Role == eval.Sheet && call.input != nil:
		if name, ok := o.value(call.input).(value.Scalar); ok {
			content, _ := o.ReadFile(name.String())
			o.labels(files.SheetNames(o.ctx, content))
		}
	case p.Role == eval.Class:
		o.labels(o.classes(call.input))
	case p.Role == eval.Topic && o.quote != 0:
		for _, name := range o.known.Names() {
			o.offerText("function", name)
		}
	case p.Role == eval.Script:
		dir, _ := path.Split(o.typed)
		entries, _ := o.ReadDir(path.Clean(dir))
		for _, entry := range entries {
			if path.Ext(entry.Name()) == scripts.Extension {
				o.offerText("path", dir+entry.Name())
			}
		}
	case p.Role == eval.Path || p.Role == eval.NumbersMap && o.quote != 0:
		dir, _ := path.Split(o.typed)
		for _, name := range o.DataFiles(path.Clean(dir)) {
			if !f.Effect { // saving over a data file must take more than a Tab
				o.offerText("path", dir+path.Base(name))
			}
		}
		entries, _ := o.ReadDir(path.Clean(dir))
		for _, entry := range entries {
			if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") && o.quote != 0 {
				o.offerText("path", dir+entry.Name()+"/")
			}
		}
	}
}
