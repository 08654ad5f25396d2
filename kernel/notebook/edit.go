package notebook

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"io/fs"
	"maps"
	"path"
	"strings"

	"hitung/dsl"
	"hitung/dsl/report/export"
	"hitung/dsl/words"
)

// A Draft is a notebook without its outputs, as an editor holds it.
type Draft struct {
	Cells []DraftCell
	Kept  string // all else that its file held, as JSON; may be empty
}

// A DraftCell is one cell of a [Draft].
type DraftCell struct {
	ID, Kind, Source string
	Kept             string // its metadata and attachments, as JSON; may be empty
}

// Stem returns the notebook's name without its folder and ending.
func (s *Source) Stem() string { return s.stem }

// Native reports whether a [Draft] holds all of the source, and so may be saved in its place.
// That of a script, a pack, or a notebook in another language does not.
func (s *Source) Native() bool { return !s.script && s.pack == nil && s.host == nil }

// Draft returns the source's cells, each with an id of its own. Of code in another language it keeps only the hitung inside.
func (s *Source) Draft() (Draft, error) {
	if err := readable(s.metadata()); err != nil {
		return Draft{}, err
	}
	fields, hosted := maps.Clone(s.fields), s.host != nil
	if hosted || s.kernel != "" {
		metadata := s.metadata()
		delete(metadata, "kernelspec")
		delete(metadata, "language_info")
		set(fields, "metadata", metadata)
	}
	all, taken := make([]object, len(s.cells)), map[string]bool{}
	for i, c := range s.cells {
		all[i] = maps.Clone(c.fields)
		id := get[string](c.fields, "id")
		if taken[id] || !cellID().MatchString(id) {
			delete(all[i], "id")
		}
		taken[id] = true
	}
	identify(all)
	draft := Draft{Kept: string(Encode(fields, ""))}
	for i, c := range s.cells {
		if hosted && c.kind == codeCell && strings.TrimSpace(c.source) == "" {
			continue
		}
		id := get[string](all[i], "id")
		for _, name := range []string{"id", "cell_type", "source", "outputs", "execution_count"} {
			delete(all[i], name)
		}
		draft.Cells = append(draft.Cells, DraftCell{id, c.kind, c.source, string(Encode(all[i], ""))})
	}
	return draft, nil
}

var cellID = pattern(`^[A-Za-z0-9_-]{1,64}$`)

// File returns the draft as a notebook's file, without outputs.
func (d Draft) File() []byte {
	fields, cells := keptObject(d.Kept), []object{}
	set(fields, "nbformat", 4)
	set(fields, "nbformat_minor", max(get[int](fields, "nbformat_minor"), 5)) // the first with ids
	for _, c := range d.Cells {
		own := keptObject(c.Kept)
		set(own, "id", c.ID)
		set(own, "cell_type", c.Kind)
		set(own, "source", lines(c.Source))
		if c.Kind == codeCell { // it may have been a Markdown cell, and nbformat allows it none
			delete(own, "attachments")
		}
		cells = append(cells, own)
	}
	set(fields, "cells", cells)
	return Encode(fields, "")
}

func keptObject(kept string) object {
	var o object
	if json.Unmarshal([]byte(kept), &o) != nil || o == nil {
		return object{}
	}
	return o
}

// Source returns the draft as a notebook of the given name, which ends in .ipynb.
func (d Draft) Source(name string, files dsl.Files) (*Source, error) {
	return Read(name, bytes.NewReader(d.File()), files)
}

// Rehearse is [Source.Run], but nothing that the source saves is written.
func (s *Source) Rehearse(ctx context.Context, options Options) (*Run, error) {
	files := newLedger(s.files)
	files.discard = true
	return s.run(ctx, files, options)
}

// FailedCell returns the cell, counted from 0, in which a run of a notebook failed, and the error there.
func FailedCell(err error) (cell int, cause error) {
	if failed, ok := err.(*cellError); ok { //nolint:errorlint // a run returns it unwrapped
		return failed.cell, failed.cause
	}
	return -1, err
}

// Unpacked returns the data files of a pack, by their paths from its notebook. Any other source has none.
func (s *Source) Unpacked() ([]export.File, error) {
	if s.pack == nil {
		return nil, nil
	}
	var files []export.File
	dir := strings.TrimPrefix(path.Dir(s.pack.notebook)+"/", "./")
	for _, entry := range s.pack.names {
		name, beside := strings.CutPrefix(entry, dir)
		if !beside || entry == s.pack.notebook || name == s.stem+".html" {
			continue
		}
		content, err := fs.ReadFile(s.pack.zip, entry)
		if err != nil {
			return nil, damagedZip.Err(words.Quoted(entry))
		}
		files = append(files, export.File{Path: name, Content: content})
	}
	return files, nil
}

// Opening returns the first cell of a notebook's file, and reports whether it could be read and is not for GoNB.
// It reads no further, so it is quick enough to list many.
func Opening(file io.Reader) (prose string, ok bool) {
	decoder := json.NewDecoder(file)
	for _, want := range []json.Token{json.Delim('{'), "cells", json.Delim('[')} {
		if token, _ := decoder.Token(); token != want {
			return "", false
		}
	}
	var first, second cell
	if decoder.Decode(&first.fields) != nil || decoder.Decode(&second.fields) != nil {
		return "", false
	}
	return first.typed(), !strings.HasPrefix(second.typed(), "!hitung gonb")
}

// WithoutOutputs returns a notebook's file with its code and prose only.
func WithoutOutputs(name string, content []byte) ([]byte, error) {
	n, err := parseNotebook(name, content)
	if err != nil {
		return nil, err
	}
	return n.file(make([][]Output, len(n.cells)), get[stamp](n.metadata(), "hitung")), nil
}
