package working

import (
	"slices"

	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// Derivations is [Formulas] for steps among which some may be declarations.
// Those that only convert a column come first, each with its rule, and then the rows that they change.
func Derivations(heading words.Phrase) value.Explanation {
	return func(out *value.Table, made []value.Made, detail value.Detail) []report.Block {
		var declared, calculated []value.Made
		for _, m := range made {
			if m.Of.Declaration() != nil && m.Of.Restates() {
				declared = append(declared, m)
			} else {
				calculated = append(calculated, m)
			}
		}
		blocks := declarations(out, declared, detail)
		if calculated == nil {
			return blocks
		}
		formulas := Formulas(heading)(out, calculated, detail)
		var rules []report.Block
		for _, m := range calculated {
			rules = slices.Concat(rules, declaredRule(m), scoredItems(out, m, detail))
		}
		return slices.Concat(blocks, formulas[:1], rules, formulas[1:])
	}
}

func declaredRule(m value.Made) []report.Block {
	if d := m.Of.Declaration(); d != nil && d.Explain != nil {
		return d.Explain(m.After)
	}
	return nil
}

func declarations(out *value.Table, made []value.Made, detail value.Detail) []report.Block {
	var blocks []report.Block
	var changes []value.Made
	for _, m := range made {
		blocks = append(blocks, declaredRule(m)...)
		if change := changeOf(m.After.Definition.Reads[0], m.After); alters(change) {
			changes = append(changes, change)
		}
	}
	if blocks == nil && changes == nil {
		return nil
	}
	return slices.Concat([]report.Block{Title(declaringTitle)}, blocks, Conversions(out, changes, detail))
}

// scoredItems shows how the answers to a score's items become numbers, if any of them changes.
func scoredItems(out *value.Table, m value.Made, detail value.Detail) []report.Block {
	var changes []value.Made
	for i, item := range m.After.Definition.Scored {
		if change := changeOf(m.After.Definition.Reads[i], item); alters(change) {
			changes = append(changes, change)
		}
	}
	return Conversions(out, changes, detail)
}

// changeOf stands for the conversion of one column into another.
func changeOf(before, after *report.Series) value.Made {
	return value.Made{Step: &value.Step{}, Before: before, After: after}
}

// Emptied returns the rows whose value a conversion has made missing.
func Emptied(before, after *data.Column) []int {
	return value.Which(after.Len(), func(row int) bool { return after.IsMissing(row) && !before.IsMissing(row) })
}

// alters reports whether any cell reads differently after a conversion.
func alters(c value.Made) bool {
	before, after := c.Before.Column, c.After.Column
	for row := range before.Len() {
		if before.At(row).String() != after.At(row).String() {
			return true
		}
	}
	return false
}

// conversionCell is [Conversion] with the subtraction that reverses an item written out: "Agree → 6 − 4 = 2".
func conversionCell(m value.Made, row int) report.Cell {
	cell := Conversion(m, row)
	f, ok := m.After.Define(row).(report.Operation)
	if !ok || f.Op != compute.Sub || m.After.Column.IsMissing(row) {
		return cell
	}
	difference := words.Join(" − ", words.Cell(f.Args[0].Value()), words.Cell(f.Args[1].Value()))
	cell.Text = words.Join("", words.Cell(m.Before.Column.At(row)), words.Raw(" → "), difference, words.Raw(" = "), words.Cell(f.Value()))
	return cell
}

// ConvertedAcross is how many columns one table of conversions holds, to fit a page.
const ConvertedAcross = 5

// Conversions shows the chosen rows of out before and after some conversions.
func Conversions(out *value.Table, changes []value.Made, detail value.Detail) []report.Block {
	if len(changes) == 0 {
		return nil
	}
	rows, remark := detail.Pick(out.Rows, UsualRows(out.Rows, len(changes)))
	heading, key := out.RowKey()
	var blocks []report.Block
	for some := range slices.Chunk(changes, ConvertedAcross) {
		titles := value.Each(some, func(c value.Made) words.Text { return c.After.Title() })
		t := &report.Table{Caption: conversionOf.With(words.All(titles...)), Header: slices.Insert(titles, 0, heading)}
		for _, row := range rows {
			cells := value.Each(some, func(c value.Made) report.Cell { return conversionCell(c, row) })
			t.Add(slices.Insert(cells, 0, report.Worth(key(row)))...)
		}
		blocks = append(blocks, t)
		if value.Showable(blocks) != nil {
			break // steps refuses this much already
		}
	}
	return append(blocks, remark...)
}

var (
	declaringTitle = words.Say("Reading the variables", "Pembacaan variabel")
	conversionOf   = words.Say("Conversion of {0}", "Konversi {0}")
)
