// Package notebook reads, runs, writes, verifies and packs notebooks.
//
// [Open] takes a script, a Jupyter notebook, a GoNB or Python notebook that calls hitung, or a pack, and
// gives a [Source]. [Source.Run] runs it in a new session, and the [Run] that it
// returns prints as a notebook or a document. [Source.Verify] compares a fresh
// run with what is stored, and [Source.Pack] makes the zip to hand in.
//
// [Outputs] and [Failed] say what a cell shows, for every front end.
package notebook

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"hitung/dsl/report"
	"hitung/dsl/words"
)

// The types of cell that are understood. Any other is kept as it is.
const (
	codeCell  = "code"
	proseCell = "markdown"
)

// An object is a JSON object whose members are kept as they were read.
type object map[string]json.RawMessage

// set stores a value that is known to have a JSON form.
func set[T any](o object, name string, v T) { o[name] = Encode(v, "") }

// get returns a member, or the zero value if it is absent or of another type.
func get[T any](o object, name string) (v T) {
	_ = json.Unmarshal(o[name], &v)
	return v
}

// Encode is json.MarshalIndent for a value that is known to have a JSON form, without the escapes that would swell HTML.
// The result ends in a newline, and has no other unless it is indented.
func Encode[T any](v T, indent string) []byte {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(v); err != nil {
		panic(err)
	}
	return b.Bytes()
}

// multiline is text that a notebook holds as one string or as a list of lines.
type multiline string

func (m *multiline) UnmarshalJSON(b []byte) error {
	var lines []string
	if json.Unmarshal(b, &lines) == nil {
		*m = multiline(strings.Join(lines, ""))
	} else if json.Unmarshal(b, (*string)(m)) != nil {
		*m = multiline(b) // a form such as application/json
	}
	return nil
}

// lines splits text as Jupyter does when it saves, which keeps a diff readable.
func lines(text string) []string { return slices.AppendSeq([]string{}, strings.Lines(text)) }

// A notebook is cells, the code to run for them, and whatever else its file held.
type notebook struct {
	fields   object
	cells    []cell
	passages []passage

	script bool          // it was made from a script, so it has lines but no cells to name
	host   *hostLanguage // nil unless its cells are in another language
	kernel string        // the name of another kernel that it is for, if any
}

type cell struct {
	kind   string
	source string // of prose, its Markdown; of code, the part that is hitung
	fields object
}

// typed returns the cell's whole source.
func (c cell) typed() string { return unixLines(string(get[multiline](c.fields, "source"))) }

// block returns the cell as a document shows it, or nil.
func (c cell) block() report.Block {
	switch {
	case c.source == "":
	case c.kind == proseCell:
		return report.Prose{Markdown: c.source}
	case c.kind == codeCell:
		return report.Code{Source: c.source}
	}
	return nil
}

// A passage is code for one call of Session.Run.
type passage struct {
	code  string
	cells []int // the cell of each statement; the last is for all that follow
}

// A stamp is what hitung writes in the metadata of a notebook that it has run.
// Jupyter keeps it when cells are run again, so only the outputs' records are trusted.
type stamp struct {
	Format  int     `json:"format"`
	Inputs  []Input `json:"inputs"`
	Lang    string  `json:"lang"` // in which the run began
	Version string  `json:"version"`
}

func (n *notebook) metadata() object { return get[object](n.fields, "metadata") }

// readable refuses metadata whose entry for hitung is of a later format.
func readable(metadata object) error {
	if format := get[int](get[object](metadata, "hitung"), "format"); format > Format {
		return newerFormat.Err(words.Int(format), words.Raw(Version), words.Int(Format)).Hint(newerFormatFix)
	}
	return nil
}

// parseNotebook reads the JSON of a notebook, whose name is for messages.
func parseNotebook(name string, content []byte) (*notebook, error) {
	n := &notebook{}
	var cells []object
	err := json.Unmarshal(content, &n.fields)
	if err == nil && get[int](n.fields, "nbformat") != 4 {
		return nil, oldFormat.Err(words.Quoted(name)).Hint(oldFormatFix)
	}
	if err == nil {
		err = json.Unmarshal(n.fields["cells"], &cells)
	}
	if err != nil {
		return nil, damagedNotebook.Err(words.Quoted(name), words.Raw(err.Error()))
	}
	delete(n.fields, "cells")

	spec := get[object](n.metadata(), "kernelspec")
	n.kernel = get[string](spec, "name")
	for _, fields := range cells {
		c := cell{kind: get[string](fields, "cell_type"), fields: fields}
		c.source = c.typed()
		if c.kind == "" {
			return nil, damagedNotebook.Err(words.Quoted(name), words.Raw("cell_type"))
		}
		n.cells = append(n.cells, c)
	}
	n.host = findHost(spec, n.cells)
	if n.host != nil || n.kernel == "hitung" {
		n.kernel = ""
	}
	for i, c := range n.cells {
		if c.kind != codeCell {
			continue
		}
		pieces := []string{c.source}
		if n.host != nil {
			pieces = n.host.passages(c.source)
			n.cells[i].source = dedented(pieces)
		}
		for _, code := range pieces {
			n.passages = append(n.passages, passage{code, []int{i}})
		}
	}
	return n, nil
}

func unixLines(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// file returns the notebook's JSON, given the new outputs of each cell.
func (n *notebook) file(outputs [][]Output, s stamp) []byte {
	fields, metadata := maps.Clone(n.fields), object{}
	if n.host == nil {
		set(metadata, "kernelspec", map[string]string{"name": "hitung", "display_name": "hitung", "language": "hitung"})
		set(metadata, "language_info", map[string]string{
			"name": "hitung", "file_extension": ".hitung", "codemirror_mode": "ruby", "pygments_lexer": "ruby",
		})
	}
	maps.Copy(metadata, n.metadata())
	set(metadata, "hitung", s)
	set(fields, "metadata", metadata)
	set(fields, "nbformat_minor", get[int](fields, "nbformat_minor"))

	cells, count := make([]object, len(n.cells)), 0
	for i, c := range n.cells {
		cells[i] = object{"metadata": json.RawMessage("{}")}
		maps.Copy(cells[i], c.fields)
		if c.kind != codeCell {
			continue
		}
		cells[i]["execution_count"] = json.RawMessage("null")
		if strings.TrimSpace(c.typed()) != "" {
			count++
			set(cells[i], "execution_count", count)
		}
		saved := []object{}
		for _, o := range outputs[i] {
			saved = append(saved, o.saved())
		}
		// What the host printed cannot be made again, so it stays.
		own := n.hasOwnCode(c)
		for _, o := range c.stored() {
			if own && o.record == nil && (c.source == "" || !o.isError()) {
				saved = append(saved, o.fields)
			}
		}
		set(cells[i], "outputs", saved)
	}
	const firstWithIDs = 5
	if get[int](fields, "nbformat_minor") >= firstWithIDs {
		identify(cells)
	}
	set(fields, "cells", cells)
	return Encode(fields, " ")
}

// identify gives an id to each cell that has none.
func identify(cells []object) {
	taken := map[string]bool{"": true}
	for _, c := range cells {
		taken[get[string](c, "id")] = true
	}
	next := 0
	for _, c := range cells {
		if id := get[string](c, "id"); id == "" {
			for taken[id] {
				next++
				id = fmt.Sprintf("cell-%d", next)
			}
			set(c, "id", id)
		}
	}
}

// saved returns the output as a notebook file holds it.
func (o Output) saved() object {
	fields, forms := object{}, object{}
	for form, content := range o.Data {
		if form == PNG {
			set(forms, form, content)
		} else {
			set(forms, form, lines(content))
		}
	}
	set(fields, "output_type", "display_data")
	set(fields, "data", forms)
	set(fields, "metadata", o.Metadata)
	return fields
}

var (
	damagedNotebook = words.Say("{0} is not a Jupyter notebook, or is damaged ({1})",
		"{0} bukan notebook Jupyter, atau rusak ({1})")
	oldFormat    = words.Say("{0} is not a notebook of nbformat 4", "{0} bukan notebook dengan nbformat 4")
	oldFormatFix = words.Say("Open it in Jupyter and save it again.", "Buka di Jupyter lalu simpan kembali.")
	newerFormat  = words.Say("this was saved in format {0} by a newer hitung, and hitung {1} reads formats up to {2}",
		"berkas ini disimpan dengan format {0} oleh hitung yang lebih baru, sedangkan hitung {1} hanya membaca sampai format {2}")
	newerFormatFix = words.Say("Install the latest hitung.", "Pasang hitung versi terbaru.")
)
