// Package eval evaluates expressions.
//
// It knows the operators but no function: those come from a table of [Function]
// records, whose parameters it checks before each call, so that a function's
// body starts from valid arguments and all argument errors read alike.
// Variables, files and notes are reached through a [Host].
package eval

import (
	"context"
	"io/fs"
	"slices"
	"strings"

	"hitung/data/folder"
	"hitung/dsl/internal/lists"
	"hitung/dsl/syntax"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// A Host is the session that an expression runs in.
type Host interface {
	// Lookup returns a variable's value, or nil if it is not defined.
	Lookup(name string) (value.Value, error)
	Names() []string
	// Definition returns the statement that defines a variable, or nothing.
	Definition(name string) string

	// OwnFunction returns the script's own function of a name, or nil, and makes the running definition depend on which.
	OwnFunction(name string) *Function
	OwnFunctions() Library
	// Use brings in the definitions of a script.
	Use(path string) error

	// ReadFile reads a file, and makes the running definition depend on it.
	// Its errors are worded for the user, and name the nearest file.
	ReadFile(path string) ([]byte, error)
	ReadDir(path string) ([]fs.DirEntry, error)
	// Save writes files together, as [folder.Save] does, and notes where it has set any aside.
	Save(files []folder.File, overwrite bool) error
	// WouldReplace reports whether writing a file would lose one with other content.
	WouldReplace(path string, content []byte) bool

	// Note tells the user each of the notes, beside the result.
	Note(notes ...words.Text)

	Settings() *Settings
}

// Settings are what settings() changes. They affect only what is shown afterwards.
type Settings struct {
	Style   words.Style
	Chapter int // the number before captions in documents, or 0
}

// A Function is one entry of the function table. It drives argument checking,
// completion, help and the reference page.
type Function struct {
	Name    string
	Family  Family
	Help    words.Phrase // what it does: a summary sentence, then any details
	Example string       // a script that the tests run
	Params  []Param

	// Aliases are what other programs, plain words or Indonesian call it. They do not call it: help and errors lead from them to Name.
	Aliases []string

	// Own is the definition of a function that a script made, which has no Call. It is nil for a built-in one.
	Own *Own

	// Fields names the fields of the result, for help and completion.
	Fields []string
	// OtherFields are those that it has in place of some of them for other arguments, as for a model of numbers.
	OtherFields []string

	// Tables outlines the tables that take a fitted model to make, for completion:
	// by field, or under "" for the result itself. An outline lists columns, in which
	// "*" stands for those of the rows worked on, "?" for each class in turn, and
	// "name=" for a column that holds classes. Predicts is that of predict with this
	// model, if it has no classes.
	Tables   map[string]string
	Predicts string

	// Signs are the fields and columns of the result by which a hint can tell that the call is lacking, or comes too early.
	Signs map[Sign][]string
	// Peek says how completion may find out what the function gives.
	Peek Peek

	// SpareNumber, if not nil, returns the fix for a number that was typed where columns belong.
	SpareNumber func(typed string) words.Text

	// Draws returns the picture of a table that is laid out as this function's own
	// kind of file, and nil for any other table. It may be nil.
	Draws func(t *value.Table) value.Plotter

	// Cellwise marks a function of the cells of a row, such as round or mean. Its
	// arguments see the columns of the verb that it stands in.
	Cellwise bool

	// OnCells, if not nil, is what a verb does inside a calculation or with a single value, as bin does.
	OnCells *Function

	// Effect marks a function that acts rather than gives a value. It must be a
	// statement of its own, is never replayed, and may return nil.
	Effect bool

	Call func(c *Call) (value.Value, error)
}

// A Sign is what the name of a field or a column tells a hint.
type Sign uint8

// The signs.
const (
	TrainingPart Sign = iota // the field with the training rows of a split
	TestPart                 // and that with its test rows
	Prediction               // the column that a model's answers go in
	Score                    // a field of an evaluation, which is often asked of the model instead
)

// Peek is what completion may do with a function while the user types.
type Peek uint8

// The ways to peek.
const (
	NeverRun  Peek = iota // it fits a model, writes a file or only shows something
	RunOnFew              // it is quick on a few rows
	KeepsRows             // it only chooses among rows, so its table can stand for its result
)

// Quick marks functions as [RunOnFew], apart from those that act or have a Peek, and returns them.
func Quick(lists ...[]*Function) []*Function {
	all := slices.Concat(lists...)
	for _, f := range all {
		if f.Peek == NeverRun && !f.Effect {
			f.Peek = RunOnFew
		}
	}
	return all
}

// AsOption is a SpareNumber for a function whose one plain number is the named option.
func AsOption(name string) func(typed string) words.Text {
	return func(typed string) words.Text { return syntax.Instead(name + " = " + typed) }
}

// Type is what a parameter accepts. [value.Options] has an accessor for each.
type Type uint8

// The parameter types. Those from Column on are evaluated among the columns of
// the call's first argument, if that is a table.
const (
	Any     Type = iota // any value
	Table               // a table
	Model               // a classification or regression model
	Number              // a number, not missing
	Whole               // a whole number
	Text                // text; a number or true is taken as its text
	Choice              // one of Choices, in any case
	Flag                // true or false
	Numbers             // a list of numbers, or one
	Texts               // a list of texts, or one
	Values              // a list of any values, or one
	Column              // one column, as its name
	Columns             // one or more columns, as their names
	Cells               // a *value.Expr: a column, a calculation on columns, or a single value
	Mixed               // any value, in which columns are *value.Expr
	Code                // not evaluated; for a Rest parameter, whose nodes go to [Evaluator.Eval]
)

// A Param is one parameter of a function. Any can be given by name or by position.
type Param struct {
	Name string
	Type Type
	Role Role
	Help words.Phrase

	// Default is code for the value of an absent argument. With neither a
	// Default nor Optional, the argument is required.
	Default  string
	Optional bool

	Choices []string // of a Choice; for any other type, values to offer in completion
	Range   Range    // of a Number or a Whole

	// Rest makes this parameter stand for any number of arguments, found in
	// [Call.Rest]. Parameters after it can only be given by name.
	Rest Rest
}

// A Role is what a parameter means, where completion and hints need more than its Type.
type Role uint8

// The roles.
const (
	NoRole      Role = iota
	Path             // a data file
	Script           // a script's file
	Sheet            // a worksheet of the file that the first argument names
	Topic            // the name of a function
	ColumnName       // that of a column, as text
	NewColumn        // a named calculation, which those after it can use
	Condition        // on the cells of a row
	Target           // the column that a model predicts
	Features         // those that it learns from
	Class            // one of the model's classes
	NewCase          // a feature's value, under the feature's name
	ModelOption      // values for one of the model's options, under its name
	LabelMap         // a map whose keys are labels of the columns chosen
	NumbersMap       // a map whose keys are columns of numbers, or else a Path
)

// Rest says which leftover arguments a parameter collects.
type Rest uint8

// The kinds of leftover argument.
const (
	Unnamed Rest = 1 << iota // as in sort(a, b)
	Named                    // as in derive(total = ...)
)

// A Range bounds a number. The zero Range admits any.
type Range struct {
	Min, Max float64
	Open     bool // the bounds themselves are not admitted
}

// maxWhole keeps a whole number exact as both float64 and int.
const maxWhole = 1 << 53

// AtLeast admits numbers from least up.
func AtLeast(least float64) Range { return Range{Min: least, Max: maxWhole} }

// Between admits the numbers from least to most, both included.
func Between(least, most float64) Range { return Range{Min: least, Max: most} }

// Inside admits the numbers strictly between two bounds.
func Inside(least, most float64) Range { return Range{least, most, true} }

// Required reports whether the argument must be given.
func (p Param) Required() bool { return p.Default == "" && !p.Optional }

// Param returns the parameter of the given name, or nil.
func (f *Function) Param(name string) *Param {
	for i, p := range f.Params {
		if p.Name == name && p.Rest == 0 {
			return &f.Params[i]
		}
	}
	return nil
}

// Has reports whether one of the function's parameters has the role.
func (f *Function) Has(role Role) bool {
	return slices.ContainsFunc(f.Params, func(p Param) bool { return p.Role == role })
}

// Settings lists the options that choose neither the table nor its columns: those that grid can vary.
func (f *Function) Settings() []string {
	return slices.DeleteFunc(f.Options(), func(name string) bool {
		t := f.Param(name).Type
		return t == Table || t >= Column
	})
}

// collects reports whether the function takes arguments under any name.
func (f *Function) collects() bool {
	return slices.ContainsFunc(f.Params, func(p Param) bool { return p.Rest&Named != 0 })
}

// Options lists the names that the function's arguments can be given.
func (f *Function) Options() []string {
	var names []string
	for _, p := range f.Params {
		if p.Rest == 0 {
			names = append(names, p.Name)
		}
	}
	return names
}

// Signature writes the function's name and parameters.
func (f *Function) Signature() string {
	return f.Name + "(" + strings.Join(lists.Map(f.Params, Param.usage), ", ") + ")"
}

func (p Param) usage() string {
	switch {
	case p.Rest&Named != 0:
		return p.Name + " = ..."
	case p.Rest != 0:
		return p.Name + ", ..."
	case p.Default != "":
		return p.Name + " = " + p.Default
	case p.Optional:
		return p.Name + " ="
	}
	return p.Name
}

// A Library is a function table, sorted by name.
type Library []*Function

// Find returns the named function, or nil.
func (l Library) Find(name string) *Function {
	if i := slices.IndexFunc(l, func(f *Function) bool { return f.Name == name }); i >= 0 {
		return l[i]
	}
	return nil
}

// Names lists the functions.
func (l Library) Names() []string { return lists.Map(l, func(f *Function) string { return f.Name }) }

// signs lists the names that are a sign.
func (l Library) signs(sign Sign) []string {
	return slices.Concat(lists.Map(l, func(f *Function) []string { return f.Signs[sign] })...)
}

// A Call is one use of a function, with its arguments checked. A returned
// *words.Problem is placed at the call; use [Call.At] to point at one argument.
type Call struct {
	value.Options
	*Evaluator
	Function *Function
	Rest     []Argument

	node  *syntax.Node
	given map[string]*syntax.Node
	scope *value.Table
}

// An Argument is one of those that a Rest parameter collects.
type Argument struct {
	Name  string      // empty if it has none
	Value value.Value // nil for the type Code
	Node  *syntax.Node
}

// Given reports whether the user wrote the named argument.
func (c *Call) Given(name string) bool { return c.given[name] != nil }

// Source returns the named argument as it was typed.
func (c *Call) Source(name string) string {
	if n := c.given[name]; n != nil {
		return n.Text()
	}
	return ""
}

// Literal reports whether the named argument was typed as a plain number or text.
func (c *Call) Literal(name string) bool {
	return c.Given(name) && c.given[name].Kind == syntax.Literal
}

// At places an error at the named argument, or at the call if that was not given.
func (c *Call) At(name string, err error) error {
	if n := c.given[name]; n != nil {
		return Place(n, err)
	}
	return Place(c.node, err)
}

// Scope returns the table whose columns the call's arguments see, or nil.
func (c *Call) Scope() *value.Table { return c.scope }

// An Evaluator evaluates expressions for one statement.
type Evaluator struct {
	Host
	Ctx     context.Context
	Library Library

	recalled []recalled // by the arguments of the verbs under way

	frame        *frame // the innermost call of an own function that is under way, or nil
	calls, terms int    // that own functions have taken so far
}
