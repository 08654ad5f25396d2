// Package value holds what a script's expressions evaluate to.
//
// Every value is immutable and implements [Value]. Further abilities are optional
// interfaces: [Record] for fields, [Explainer] for steps() and [Plotter] for plot().
//
// The plain values are [Scalar], [List] and [Map]. A [Table] remembers how it was
// prepared, so that the preparation can be explained, learned again from training
// rows, and applied to new ones. An [Expr] is a calculation on a table's columns.
package value

import (
	"context"
	"slices"

	"hitung/data"
	"hitung/dsl/report"
	"hitung/dsl/words"
)

// A Value is the result of an expression.
type Value interface {
	// Type names the kind of value for messages: "a table".
	Type() words.Text
	// Show returns what is displayed when the value is a statement's result.
	Show() []report.Block
}

// A Record has fields, which x.name reads and JSON lists.
type Record interface {
	Value
	Fields() []Field
}

// A Field is a named part of a value, worked out when it is asked for.
type Field struct {
	Name string
	Get  func(context.Context) Value // it may stop short when its context ends
}

// Read returns the field's value, or the error of a context that ended.
func (f Field) Read(ctx context.Context) (Value, error) { return f.Get(ctx), ctx.Err() }

// FieldOf makes a field whose value is at hand.
func FieldOf(name string, v Value) Field {
	return Field{name, func(context.Context) Value { return v }}
}

// FieldNames lists the names of some fields.
func FieldNames(fields []Field) []string { return Each(fields, func(f Field) string { return f.Name }) }

// A Refusal stands for a field that is past a limit. Reading the field gives its
// problem as an error, and JSON lists the field as null.
type Refusal struct{ *words.Problem }

// Type implements Value.
func (Refusal) Type() words.Text { return aMissingValue }

// Show implements Value.
func (r Refusal) Show() []report.Block { return []report.Block{report.Paragraph{Text: r.Problem}} }

// An Explainer can show its calculation step by step.
type Explainer interface {
	Steps(ctx context.Context, detail Detail) ([]report.Block, error)
}

// A Plotter has a natural picture, or several.
type Plotter interface {
	Plot(ctx context.Context) ([]report.Figure, error)
}

// A Predictor is a fitted model.
type Predictor interface {
	LearnedFrom() *Table
	// Supervised reports whether it predicts a column of that table, and so can be scored.
	Supervised() bool
}

// An Adviser is easily taken for a table or for a model with a target, and can say what to use with it instead.
type Adviser interface {
	Advice() words.Text
}

// A Scalar is one number, label or logical value.
type Scalar struct {
	data.Datum
	// Working is the formula that gave it; it may be nil.
	Working report.Formula
	// Explanation, if not nil, is what steps shows: a score takes more than one formula.
	Explanation Working
	// Basis is the data that it was taken from; it may be nil.
	Basis *Basis
}

// Number makes a number; NaN is missing.
func Number(x float64) Scalar { return Scalar{Datum: data.Num(x)} }

// Int makes a whole number.
func Int(n int) Scalar { return Number(float64(n)) }

// Text makes a label.
func Text(s string) Scalar { return Scalar{Datum: data.Text(s)} }

// Flag makes a logical value.
func Flag(b bool) Scalar { return Scalar{Datum: data.Truth(b)} }

// Worked makes a scalar of a formula's value.
func Worked(f report.Formula) Scalar { return Scalar{Datum: f.Value(), Working: f} }

// Type implements Value.
func (s Scalar) Type() words.Text {
	switch {
	case s.Missing:
		return aMissingValue
	case s.IsDate:
		return theDate.With(words.Raw(s.Label))
	case s.Kind == data.Label:
		return theText.With(words.Quoted(s.Label))
	case s.Kind == data.Number:
		return theNumber.With(words.Raw(s.String()))
	}
	return words.Raw(s.String())
}

// Show implements Value.
func (s Scalar) Show() []report.Block { return []report.Block{report.Verbatim{Text: inline(s, false)}} }

// Steps implements Explainer.
func (s Scalar) Steps(ctx context.Context, detail Detail) ([]report.Block, error) {
	if s.Explanation != nil {
		return s.Explanation(ctx, detail)
	}
	if s.Working == nil {
		return s.Show(), nil
	}
	q, ok := s.Working.(*report.Quantity)
	if !ok {
		q = &report.Quantity{Is: s.Working, Result: s.Datum}
	}
	return []report.Block{report.Work(report.Full, q)}, nil
}

// A List is values in order.
type List []Value

// Each returns what f makes of each item, or nil if there are none.
func Each[T, U any](items []T, f func(T) U) []U {
	made := slices.Grow([]U(nil), len(items))
	for _, item := range items {
		made = append(made, f(item))
	}
	return made
}

// Which returns the numbers below n that pass a test, or nil if none does.
func Which(n int, holds func(i int) bool) (passed []int) {
	for i := range n {
		if holds(i) {
			passed = append(passed, i)
		}
	}
	return passed
}

// Texts makes a list of labels.
func Texts(items []string) List { return Each(items, func(s string) Value { return Text(s) }) }

// Type implements Value.
func (List) Type() words.Text { return aList }

// Show implements Value.
func (l List) Show() []report.Block { return showItems(l, nil, l) }

// A Map pairs distinct keys with values, in the order in which they were typed.
type Map struct {
	Keys   []data.Datum
	Values []Value
}

// A Member is a value that gives meaning to a map of its kind, as a map of
// membership functions is a set of terms.
type Member interface {
	// Gather returns the value of a map whose first value is this one.
	Gather(m Map) (Value, error)
}

// Type implements Value.
func (Map) Type() words.Text { return aMap }

// Show implements Value.
func (m Map) Show() []report.Block { return showItems(m, m.Keys, m.Values) }

// Fields implements Record.
func (m Map) Fields() []Field {
	fields := make([]Field, len(m.Keys))
	for i, key := range m.Keys {
		fields[i] = FieldOf(key.String(), m.Values[i])
	}
	return fields
}

// maxItemsShown is how many items of a list or a map are displayed.
const maxItemsShown = 100

// showItems shows plain items on one line, and others one after another.
func showItems(whole Value, keys []data.Datum, items []Value) []report.Block {
	items = items[:min(len(items), maxItemsShown)]
	if !slices.ContainsFunc(items, func(v Value) bool { return inline(v, true) == nil }) {
		return []report.Block{report.Verbatim{Text: inline(whole, true)}}
	}
	var blocks []report.Block
	for i, v := range items {
		shown := v.Show()
		if keys != nil {
			shown = titled(words.Cell(keys[i]), shown)
		}
		blocks = append(blocks, shown...)
	}
	return blocks
}

// titled makes a section of the blocks. The title replaces their own if they
// have just one, and is the caption of a table that has none.
func titled(title words.Text, blocks []report.Block) []report.Block {
	isTitle := func(b report.Block) bool { h, ok := b.(report.Heading); return ok && h.Level == 1 }
	if len(blocks) > 0 && isTitle(blocks[0]) && !slices.ContainsFunc(blocks[1:], isTitle) {
		return slices.Concat([]report.Block{report.Heading{Level: 1, Text: title}}, blocks[1:])
	}
	section := []report.Block{report.Heading{Level: 1, Text: title}}
	for _, block := range blocks {
		switch b := block.(type) {
		case report.Heading:
			b.Level++
			block = b
		case report.Cases:
			if b.Caption == nil {
				b.Caption = title
			}
			block = b
		}
		section = append(section, block)
	}
	return section
}

// inline writes a plain value on one line. It returns nil for any other.
func inline(v Value, quoted bool) words.Text {
	var keys []data.Datum
	var items []Value
	brackets := "[]"
	switch v := v.(type) {
	case Scalar:
		if v.Missing {
			return words.Raw("nil")
		}
		if quoted && v.Kind == data.Label {
			return words.Quoted(v.Label)
		}
		return words.Cell(v.Datum)
	case List:
		items = v
	case Map:
		keys, items, brackets = v.Keys, v.Values, "{}"
	case words.Text:
		return v
	default:
		return nil
	}
	var parts []words.Text
	for i, item := range items[:min(len(items), maxItemsShown)] {
		part := inline(item, true)
		if part == nil {
			return nil
		}
		if keys != nil {
			part = words.Join(": ", inline(Scalar{Datum: keys[i]}, true), part)
		}
		parts = append(parts, part)
	}
	if len(items) > maxItemsShown {
		parts = append(parts, words.More.With(words.Int(len(items)-maxItemsShown)))
	}
	return words.Join("", words.Raw(brackets[:1]), words.Series(parts...), words.Raw(brackets[1:]))
}

// Limits on lists and maps. They hold across definitions, where a list that holds
// another twice doubles for nothing, until it is shown.
const (
	MaxList    = 1_000_000 // values, those of inner lists included
	maxNesting = 200

	resultWeight    = 1000 // how many values a table, a model or a report counts as
	lettersPerValue = 100
)

// A Tally counts the values that go into a list or a map.
type Tally struct{ values int }

// Add counts v, and refuses it if that passes a limit.
func (t *Tally) Add(v Value) error { return t.add(v, 1) }

func (t *Tally) add(v Value, depth int) error {
	var items []Value
	var hint words.Text
	switch v := v.(type) {
	case List:
		items = v
	case Map:
		items = v.Values
		for _, key := range v.Keys {
			t.values += len(key.Label) / lettersPerValue
		}
	case Scalar:
		t.values += len(v.Label) / lettersPerValue
	case *Expr, words.Text:
	default:
		t.values += resultWeight - 1
		hint = limitListWeight.With(words.Int(resultWeight))
	}
	if depth > 1 || len(items) == 0 { // a range stands for its numbers alone
		t.values++
	}
	switch {
	case t.values > MaxList:
		return words.ListTooLong.Err(words.Int(MaxList)).Hint(hint)
	case depth > maxNesting:
		return limitNesting.Err(words.Int(maxNesting))
	}
	for _, item := range items {
		if err := t.add(item, depth+1); err != nil {
			return err
		}
	}
	return nil
}

var (
	limitNesting    = words.Say("lists are nested deeper than the limit of {0}", "daftar bersarang melebihi batas {0} tingkat")
	limitListWeight = words.Say("A table or a model counts as {0} values.", "Satu tabel atau model dihitung sebagai {0} nilai.")
	aMissingValue   = words.Say("a missing value", "nilai kosong")
	theText         = words.Say("the text {0}", "teks {0}")
	theNumber       = words.Say("the number {0}", "angka {0}")
	aList           = words.Say("a list", "sebuah daftar")
	aMap            = words.Say("a map", "sebuah peta nilai")
)
