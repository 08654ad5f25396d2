package notebook

import (
	"maps"
	"slices"
	"strings"

	"hitung/dsl/report/bundle"
	"hitung/dsl/words"
	"hitung/kernel/notebook/earlier"
)

// stream stands among the forms for the text of an output that a program printed.
const stream = "stream"

// forms lists the forms that hitung makes, the easiest to quote first.
var forms = []string{Plain, HTML, Markdown, LaTeX, SVG, PNG}

// A storedOutput is an output that a notebook's file holds, from whatever source.
type storedOutput struct {
	fields   object
	metadata object
	forms    map[string]string
	record   *Record // nil unless it claims to be hitung's
}

func (c cell) stored() []storedOutput {
	var all []storedOutput
	for _, fields := range get[[]object](c.fields, "outputs") {
		o := storedOutput{fields: fields, metadata: get[object](fields, "metadata"), forms: map[string]string{}}
		o.record = get[*Record](o.metadata, "hitung")
		for form, content := range get[map[string]multiline](fields, "data") {
			o.forms[form] = string(content)
			if form == PNG {
				o.forms[form] = strings.Join(strings.Fields(string(content)), "")
			}
		}
		if fields["text"] != nil {
			o.forms[stream] += string(get[multiline](fields, "text"))
		}
		all = append(all, o)
	}
	return all
}

// isError reports whether the output is an error, or what GoNB prints with one.
func (o storedOutput) isError() bool {
	return get[string](o.fields, "output_type") == "error" || strings.HasPrefix(o.forms[stream], "exit status ")
}

// style returns the style that an output of hitung's was shown in.
func (o storedOutput) style() words.Style {
	lang, _ := words.ParseLang(o.record.Lang)
	return words.Style{Lang: lang, Digits: min(max(o.record.Digits, 0), words.MaxDigits)}
}

// intact reports whether an output of hitung's has the hash that its record gives.
func (o storedOutput) intact() bool { return seal(o.forms) == o.record.SHA256 }

// size returns the size at which a notebook is told to show the PNG, or nil.
func (o storedOutput) size() *Size { return get[*Size](o.metadata, PNG) }

// text returns what an output shows in the first form that has any words, or else the names of its forms.
func (o storedOutput) text() string {
	for _, form := range slices.Concat(forms, []string{stream}) {
		if shown := strings.TrimSpace(visible(form, o.forms[form])); shown != "" {
			return shown
		}
	}
	return strings.Join(slices.Sorted(maps.Keys(o.forms)), ", ")
}

func (o storedOutput) quoted() words.Text { return words.Quoted(earlier.Clipped(o.text())) }

// blank reports whether an output shows nothing, like a progress line that was cleared.
func (o storedOutput) blank() bool {
	return strings.TrimSpace(strings.Join(slices.Collect(maps.Values(o.forms)), "")) == ""
}

func (o storedOutput) unexpected() words.Text { return earlier.ShowsExtra.With(o.quoted()) }

// tampering names what an output of hitung's has beside its content that could change how it is shown; nil if nothing.
func (o storedOutput) tampering() words.Text {
	var foreign []string
	if kind := get[string](o.fields, "output_type"); kind != "display_data" && kind != "execute_result" {
		foreign = append(foreign, kind)
	}
	for _, form := range slices.Sorted(maps.Keys(o.forms)) {
		if !slices.Contains(forms, form) {
			foreign = append(foreign, form)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(o.metadata)) {
		size := get[map[string]int](o.metadata, name)
		isSize := name == PNG && len(size) == 2 && size["width"] > 0 && size["height"] > 0
		if name != "hitung" && !isSize {
			foreign = append(foreign, name)
		}
	}
	if foreign == nil {
		return nil
	}
	return foreignField.With(words.Quoted(earlier.Clipped(foreign[0])))
}

// bundle returns the output's forms. One that is there and empty hides the others, so it is given a space.
func (o storedOutput) bundle() bundle.Bundle {
	form := func(name string) string {
		content, ok := o.forms[name]
		if ok && content == "" {
			return " "
		}
		return unixLines(content)
	}
	b := bundle.Bundle{Plain: form(Plain), HTML: form(HTML), Markdown: form(Markdown), LaTeX: form(LaTeX), SVG: form(SVG)}
	if encoded := form(PNG); encoded != "" {
		b.PNG = append([]byte{}, decoded(encoded)...) // what is cut short is no picture, and fails as that
	}
	if size := o.size(); size != nil {
		b.Width, b.Height = size.Width, size.Height
	}
	return b
}

// exactly compares every stored form of every part. A form that some tool has dropped shows nothing wrong.
func exactly(stored []storedOutput, fresh []Output) words.Text {
	for i, o := range stored {
		if i == len(fresh) {
			return o.unexpected()
		}
		if how := o.differenceFrom(fresh[i]); how != nil {
			return how
		}
	}
	if len(stored) < len(fresh) {
		return earlier.ShowsInstead.With(earlier.Nothing, words.Quoted(earlier.Clipped(fresh[len(stored)].Data[Plain])))
	}
	return nil
}

func (o storedOutput) differenceFrom(fresh Output) words.Text {
	if len(o.forms) == 0 {
		return notStored
	}
	for _, form := range forms {
		content, stored := o.forms[form]
		if !stored {
			continue
		}
		if how := difference(form, content, fresh.Data[form]); how != nil {
			return how
		}
		if _, given := fresh.Data[form]; !given { // though empty, it would be shown in place of the others
			return formDiffers.With(words.Raw(form))
		}
	}
	if size, want := o.size(), fresh.Metadata.PNG; size != nil && (want == nil || *size != *want) {
		return formDiffers.With(words.Raw(PNG))
	}
	return nil
}

var (
	foreignField = words.Say("its output has {0}, which hitung does not write and which may change how it is shown",
		"keluarannya memuat {0}, yang tidak ditulis oleh hitung dan dapat mengubah tampilannya")
	notStored   = words.Say("its result is not stored", "hasilnya tidak tersimpan")
	formDiffers = words.Say("its {0} is not what a fresh run gives", "bentuk {0} berbeda dari hasil hitung ulang")
)
