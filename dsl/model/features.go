package model

import (
	"slices"

	"hitung/data"
	"hitung/dsl/syntax"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// omissions are the columns that a model did not use, by the reason.
type omissions struct {
	identifiers, texts []string
	dates              []string // those of the identifiers that hold dates
	datesUsed          []string // not left out, but perhaps not meant as labels
	strays             []value.Stray
}

// defaultFeatures sorts the columns other than the target into those to learn from and the rest.
func defaultFeatures(t *value.Table, target string) (features []string, o omissions) {
	for _, name := range t.Names() {
		if name == target {
			continue
		}
		isDate := t.Column(name).IsDate()
		switch role, stray := t.Role(name), t.Stray(name); {
		case isDate && role != data.Attribute:
			o.identifiers, o.dates = append(o.identifiers, name), append(o.dates, name)
		case isDate:
			features, o.datesUsed = append(features, name), append(o.datesUsed, name)
		case stray != nil && stray.Unusable:
			o.strays = append(o.strays, *stray)
		case role == data.Identifier:
			o.identifiers = append(o.identifiers, name)
		case role == data.FreeText:
			o.texts = append(o.texts, name)
		default:
			features = append(features, name)
		}
	}
	return features, o
}

// byRole has a sentence each for the identifiers, the dates and the free text, if there are any.
func (o omissions) byRole() []words.Text {
	var sentences []words.Text
	isDate := func(name string) bool { return slices.Contains(o.dates, name) }
	if others := slices.DeleteFunc(slices.Clone(o.identifiers), isDate); len(others) > 0 {
		sentences = append(sentences, identifiersLeftOut.With(words.Names(others), words.Int(len(others))))
	}
	if o.dates != nil {
		sentences = append(sentences, datesLeftOut.With(words.Names(o.dates), words.Int(len(o.dates))))
	}
	if o.texts != nil {
		sentences = append(sentences, textLeftOut.With(words.Names(o.texts), words.Int(len(o.texts))))
	}
	return sentences
}

// reasons says what was left out and why, for the working.
func (o omissions) reasons() []words.Text {
	return append(o.byRole(), value.Each(o.strays, value.Stray.Effect)...)
}

// notes says the same with the ways to undo it.
func (o omissions) notes() []words.Text {
	var notes []words.Text
	if sentences := o.byRole(); sentences != nil {
		sentences = append(sentences, chooseFeatures)
		if o.texts != nil {
			sentences = append(sentences, tokenizeLine(o.texts[0]))
		}
		notes = append(notes, words.Join(" ", sentences...))
	}
	if o.datesUsed != nil {
		notes = append(notes, datesAsLabels.With(words.Names(o.datesUsed), words.Raw(syntax.Quote(o.datesUsed[0]))))
	}
	return append(notes, value.Each(o.strays, value.Stray.Note)...)
}

var (
	identifiersLeftOut = words.Say("The {1|column|columns} {0} {1|is an identifier, and is|are identifiers, and are} left out.",
		"Kolom {0} merupakan identitas sehingga tidak dipakai sebagai atribut.")
	textLeftOut = words.Say("The {1|column|columns} {0} {1|is free text, and is|are free text, and are} left out.",
		"Kolom {0} berisi teks bebas sehingga tidak dipakai sebagai atribut.")
	datesLeftOut = words.Say("The {1|column|columns} {0} {1|holds dates, and is|hold dates, and are} left out.",
		"Kolom {0} berisi tanggal sehingga tidak dipakai sebagai atribut.")
	datesAsLabels = words.Say("Each date in {0} is taken as a label of its own. To learn from earlier and later, derive a number such as year({1}).",
		"Tiap tanggal pada {0} dianggap label tersendiri. Agar urutan waktunya ikut dipelajari, turunkan angka seperti year({1}).")
	chooseFeatures = words.Say("To choose the columns yourself, add features = [...].",
		"Untuk memilih kolom sendiri, tambahkan features = [...].")
)
