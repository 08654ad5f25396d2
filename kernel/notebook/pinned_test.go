package notebook

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"hitung/dsl/report/export"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// A handIn is a notebook with the files beside it or, if it has a report, the content of a pack.
type handIn struct {
	name  string // of the notebook
	files map[string]string
}

func (h handIn) reportName() string { return strings.TrimSuffix(h.name, NotebookExtension) + ".html" }

func (h handIn) isPack() bool { return h.files[h.reportName()] != "" }

func (h handIn) open() *Source {
	var pairs []string
	var entries []export.File
	for name, content := range h.files {
		pairs = append(pairs, name, content)
		entries = append(entries, export.File{Path: name, Content: []byte(content)})
	}
	if h.isPack() {
		return must(Read("a.zip", bytes.NewReader(must(Zip("a.zip", entries))), nil))
	}
	return must(Open(inMemory(pairs...), h.name))
}

func unzipped(content []byte) handIn {
	h := handIn{files: map[string]string{}}
	r := must(zip.NewReader(bytes.NewReader(content), int64(len(content))))
	for _, f := range r.File {
		h.files[f.Name] = string(must(fs.ReadFile(r, f.Name)))
		if Extension(f.Name) == NotebookExtension {
			h.name = f.Name
		}
	}
	return h
}

func readHandIn(file string) handIn {
	content := must(os.ReadFile(file))
	if Extension(file) == PackExtension {
		return unzipped(content)
	}
	h := handIn{filepath.Base(file), map[string]string{filepath.Base(file): string(content)}}
	for _, data := range must(filepath.Glob(filepath.Join(filepath.Dir(file), "*.csv"))) {
		h.files[filepath.Base(data)] = string(must(os.ReadFile(data)))
	}
	return h
}

// A specimen is an honest hand-in of 0.1.0, the same work handed in today, and its fresh run.
type specimen struct {
	old, today handIn
	run        *Run
}

var specimens = func() map[string]func(*testing.T) specimen {
	all := map[string]func(*testing.T) specimen{}
	for _, file := range must(filepath.Glob("testdata/0.1.0/*.[iz][pi][yp]*")) {
		var once sync.Once
		var s specimen
		all[path.Base(filepath.ToSlash(file))] = func(t *testing.T) specimen {
			once.Do(func() {
				s.old = readHandIn(file)
				source := s.old.open()
				packed := must(source.Pack(value.Uncut(t.Context()), Options{Lang: must(source.checker()).firstLang()}))
				s.today, s.run = unzipped(packed.Zip), packed.Run
				if !s.old.isPack() {
					delete(s.today.files, s.today.reportName())
				}
			})
			return s
		}
	}
	return all
}()

// judged compares a hand-in with a run that has been made already.
func judged(t *testing.T, h handIn, run *Run) Verdict {
	c := must(h.open().checker())
	if !c.Verified() {
		return c.Verdict
	}
	c.uncut = func() *Run { return run }
	return must(c.judge(t.Context(), run, nil))
}

func unchecked(v Verdict) string { return words.InEnglish(words.Join("\n", v.Unchecked...)) }

// If this fails after a change to what results show, see the package comment of earlier for what a change must keep.
func TestWhatRelease010SavedStillPasses(t *testing.T) {
	files := append(must(filepath.Glob("testdata/0.1.0/*.[iz][pi][yp]*")), must(filepath.Glob("testdata/format1/marks.[iz]*"))...)
	if len(files) < 17 {
		t.Fatalf("only %d files are pinned", len(files))
	}
	for _, file := range files {
		if v := must(must(opened(file)).Verify(t.Context(), Options{})); !v.Verified() || v.Results == 0 {
			t.Errorf("%s: %s", file, said(v))
		}
	}
}

func TestWhatRelease010SavedPassesInALaterRelease(t *testing.T) {
	for name, load := range specimens {
		t.Run(name, func(t *testing.T) {
			s := load(t)
			today, later := judged(t, s.old, s.run), judged(t, s.old, asLater(s.run, false))
			if !later.Verified() || later.OtherRelease != "0.1.0" || today.Unchecked == nil && later.Unchecked != nil {
				t.Errorf("reworded and cut: %s\n%s", said(later), unchecked(later))
			}
			v := judged(t, s.old, asLater(s.run, true))
			if drawn := strings.Contains(s.old.files[s.old.name], PNG); !v.Verified() || drawn && !strings.Contains(unchecked(v), "shapes") {
				t.Errorf("drawn otherwise: %s\n%s", said(v), unchecked(v))
			}
			if judged(t, s.today, asLater(s.run, false)).Verified() {
				t.Error("today's release is excused the same changes")
			}
		})
	}
}

func TestKnownForgeriesFail(t *testing.T) {
	files := must(filepath.Glob("testdata/forged/*"))
	if len(files) != 7 {
		t.Fatalf("there are %d files", len(files))
	}
	for _, file := range files {
		h := readHandIn(file)
		run := must(h.open().Run(t.Context(), Options{Keep: true}))
		for _, run := range []*Run{run, asLater(run, false)} {
			for _, release := range []string{"", "0.1.0"} {
				v := judged(t, h.resealed(release, nil), run)
				if v.Verified() != strings.Contains(file, "honest") {
					t.Errorf("%s as %q: verified is %v; %s", file, release, v.Verified(), said(v))
				}
			}
		}
	}
}

// A looseOutput is an output as a forger's script has it.
type looseOutput struct {
	fields, metadata object
	forms            map[string]string
}

// resealed returns the hand-in after change has seen each output, with every hash worked out again. Unless release is empty, all name it.
func (h handIn) resealed(release string, change func(o *looseOutput)) handIn {
	var notebook object
	must(0, json.Unmarshal([]byte(h.files[h.name]), &notebook))
	rename := func(metadata object, forms map[string]string) {
		record := get[object](metadata, "hitung")
		if record == nil {
			return
		}
		if release != "" {
			set(record, "version", release)
		}
		if forms != nil {
			set(record, "sha256", seal(forms))
		}
		set(metadata, "hitung", record)
	}
	cells := get[[]object](notebook, "cells")
	for _, fields := range cells {
		outputs := []object{}
		for _, stored := range (cell{fields: fields}).stored() {
			o := looseOutput{stored.fields, stored.metadata, stored.forms}
			if change != nil {
				change(&o)
			}
			if o.fields != nil {
				rename(o.metadata, o.forms)
				set(o.fields, "data", o.forms)
				set(o.fields, "metadata", o.metadata)
				outputs = append(outputs, o.fields)
			}
		}
		set(fields, "outputs", outputs)
	}
	metadata := get[object](notebook, "metadata")
	rename(metadata, nil)
	set(notebook, "metadata", metadata)
	set(notebook, "cells", cells)
	return h.with(h.name, string(Encode(notebook, "")))
}

func (h handIn) with(name, content string) handIn {
	files := map[string]string{name: content}
	for other, content := range h.files {
		if other != name {
			files[other] = content
		}
	}
	return handIn{h.name, files}
}
