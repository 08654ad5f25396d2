package web

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"hitung/data"
	"hitung/data/files"
	"hitung/dsl"
	"hitung/dsl/eval"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// loading returns the code that loads the data, from a notebook beside it.
func (d Data) loading() string {
	if d.Sheet == "" {
		return fmt.Sprintf("load(%q)", path.Base(d.Path))
	}
	return fmt.Sprintf("load(%q, sheet = %q)", path.Base(d.Path), d.Sheet)
}

// beside returns a new session in the folder of a data file.
func (e *Engine) beside(c *Call, d Data) (*dsl.Session, error) {
	own, err := e.folder(path.Dir(d.Path))
	if err != nil {
		return nil, err
	}
	return dsl.New(dsl.Config{Files: own, Lang: c.style.Lang, MemoryLimit: e.config.MemoryLimit}), nil
}

// Describe implements [Calls].
func (e *Engine) Describe(c *Call, d Data) (Description, error) {
	session, err := e.beside(c, d)
	if err != nil {
		return Description{}, err
	}
	var shown []List[Piece]
	var loaded *value.Table
	tables := map[int]*longTable{}
	script := "data = " + d.loading() + "\ndata | describe()"
	err = session.Run(c.ctx, script, dsl.Sink{Progress: c.progress, Output: func(out dsl.Output) error {
		if loaded == nil {
			loaded, _ = out.Value.(*value.Table)
		}
		pieces, err := piecesOf(e.lay(blocksOf(out), out.Style, tables))
		shown = append(shown, pieces)
		return err
	}})
	if err != nil {
		return Description{}, err
	}
	e.mutex.Lock()
	e.described = tables
	e.mutex.Unlock()

	content, err := e.config.Storage.Root().ReadFile(d.Path)
	found := Description{Sheets: files.SheetNames(c.ctx, content), Table: shown[0], Found: shown[1], Target: likeliestClass(loaded.Table)}
	for _, column := range loaded.Columns {
		found.Columns = append(found.Columns, Column{column.Name, column.Kind == data.Number, column.IsIdentifier()})
	}
	var others []Method // the form opens on the first, so those that predict a column come before these
	for _, f := range dsl.Functions() {
		if !isMethod(f) {
			continue
		}
		if method := formOf(c, f, loaded.Names()); method.Target {
			found.Methods = append(found.Methods, method)
		} else {
			others = append(others, method)
		}
	}
	found.Methods = append(found.Methods, others...)
	return found, err
}

// mostClasses is how many values a column may have and still look like a class.
const mostClasses = 10

// likeliestClass returns the last column with few values, since that is where coursework puts the class.
func likeliestClass(t *data.Table) string {
	for _, column := range slices.Backward(t.Columns) {
		if _, values := data.Groups(t.Rows, column); values >= 2 && values <= mostClasses && !column.IsIdentifier() {
			return column.Name
		}
	}
	return ""
}

// isMethod reports whether a function fits a model to chosen columns, and the form can ask for all that it requires.
func isMethod(f *eval.Function) bool {
	unasked := func(p eval.Param) bool { return p.Required() && optionKind(p) == "" }
	return f.Family == eval.FamilyModels && len(f.Params) > 0 && f.Params[0].Type == eval.Table &&
		attributesOf(f) != nil && !slices.ContainsFunc(f.Params[1:], unasked)
}

// attributesOf returns the parameter that takes the ticked columns, or nil.
func attributesOf(f *eval.Function) *eval.Param {
	i := slices.IndexFunc(f.Params, func(p eval.Param) bool { return p.Type == eval.Columns })
	if i < 0 {
		return nil
	}
	return &f.Params[i]
}

// optionKind returns the kind of field for a parameter, or nothing if there is none.
func optionKind(p eval.Param) string {
	switch p.Type {
	case eval.Number, eval.Whole, eval.Numbers:
		return "number"
	case eval.Text:
		return "text"
	case eval.Choice, eval.Flag, eval.Column, eval.Columns:
		return "choice"
	}
	return ""
}

func isOption(f *eval.Function, p eval.Param) bool {
	return optionKind(p) != "" && p.Role != eval.Target && p.Rest == 0 && p.Name != attributesOf(f).Name
}

// namesColumn reports whether an option's field is a choice of one column.
func namesColumn(p eval.Param) bool { return p.Type == eval.Column || p.Type == eval.Columns }

func defaultOf(p eval.Param) string { return strings.Trim(p.Default, `"`) }

func formOf(c *Call, f *eval.Function, columns []string) Method {
	m := Method{Name: f.Name, Help: c.say(words.FirstSentence(f.Help)), Target: f.Has(eval.Target)}
	for _, p := range f.Params {
		if !isOption(f, p) {
			continue
		}
		option := Option{
			Name: p.Name, Help: c.say(p.Help), Kind: optionKind(p), Choices: p.Choices,
			Default: defaultOf(p), Required: p.Required(), Column: namesColumn(p),
		}
		switch {
		case p.Type == eval.Flag:
			option.Choices = []string{"true", "false"}
		case namesColumn(p):
			option.Choices = columns
		}
		m.Options = append(m.Options, option)
	}
	return m
}
