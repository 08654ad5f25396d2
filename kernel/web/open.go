package web

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"hitung/data/folder"
	"hitung/dsl"
	"hitung/dsl/report"
	"hitung/dsl/report/export"
	"hitung/dsl/report/paper"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/kernel/notebook"
)

// Hello implements [Calls].
func (e *Engine) Hello(*Call, Nothing) (Greeting, error) {
	greeting := Greeting{Version: notebook.Version, Folder: e.config.Storage.Name(), MaxFile: e.config.MaxFile}
	names, err := fs.Glob(e.config.Examples, "*/*"+notebook.NotebookExtension)
	for _, name := range names {
		example, ok := e.example(name)
		switch {
		case ok && stemOf(name) == "tutorial":
			greeting.Examples = slices.Insert(greeting.Examples, 0, example)
		case ok:
			greeting.Examples = append(greeting.Examples, example)
		}
	}
	return greeting, err
}

// example describes a notebook by its opening prose, unless it is for another kernel.
func (e *Engine) example(name string) (Example, bool) {
	example := Example{Name: name, Lang: path.Dir(name)}
	file, err := e.config.Examples.Open(name)
	if err != nil {
		return example, false
	}
	defer file.Close()
	prose, own := notebook.Opening(file)
	for _, element := range paper.Flat(paper.Screen([]report.Block{report.Prose{Markdown: prose}}, words.Style{})...) {
		if h, ok := element.(paper.Heading); ok && example.Title == "" {
			example.Title = h.Text.Plain()
		}
		if p, ok := element.(paper.Paragraph); ok && example.Summary == "" {
			example.Summary = p.Text.Plain()
		}
	}
	return example, own
}

// Open implements [Calls].
func (e *Engine) Open(c *Call, o Opening) (Notebook, error) {
	root, name, content := e.config.Storage.Root(), o.Path, o.Content
	inFolder := o.Example == "" && content == nil
	var err error
	switch {
	case inFolder:
		content, err = root.ReadFile(name)
	case o.Example != "":
		name = path.Base(o.Example)
		content, err = fs.ReadFile(e.config.Examples, o.Example)
	}
	if err != nil {
		return Notebook{}, dsl.FileProblem(name, err, nil)
	}
	source, err := notebook.Read(name, bytes.NewReader(content), root)
	if err != nil {
		return Notebook{}, err
	}
	draft, err := source.Draft()
	if err != nil {
		return Notebook{}, err
	}
	opened := Notebook{Kept: draft.Kept, Cells: value.Each(draft.Cells, func(c notebook.DraftCell) Cell { return Cell(c) })}
	if inFolder && source.Native() {
		opened.Path, opened.Version = name, versionOf(content)
		return opened, nil
	}
	data, err := source.Unpacked()
	if err != nil {
		return Notebook{}, err
	}
	dir := path.Dir(name)
	if len(data) > 0 {
		dir, err = e.unpack(c, name, data)
	}
	opened.Path = freeName(root, path.Join(dir, source.Stem()+notebook.NotebookExtension))
	return opened, err
}

// unpack puts a pack's data in the first folder named after it where that replaces nothing, and returns that folder.
func (e *Engine) unpack(c *Call, pack string, data []export.File) (string, error) {
	root := e.config.Storage.Root()
	for n := 1; ; n++ {
		dir := strings.TrimSuffix(numbered(pack, n), path.Ext(pack))
		if info, err := root.Stat(dir); err == nil && !info.IsDir() {
			continue
		}
		var batch folder.Batch
		for _, file := range data {
			batch.Files = append(batch.Files, folder.File{Path: path.Join(dir, file.Path), Content: file.Content})
		}
		saved, err := folder.Save(c.ctx, usersOwn{Folder: root}, batch)
		if !errors.Is(err, folder.ErrForeign) {
			return dir, dsl.SaveProblem(saved, err, "")
		}
	}
}

// source returns a notebook as something to run afresh.
func (e *Engine) source(n Notebook) (*notebook.Source, error) {
	if notebook.Extension(n.Path) != notebook.NotebookExtension {
		return nil, notANotebook.Err(words.Quoted(n.Path))
	}
	files, err := e.folder(path.Dir(n.Path))
	if err != nil {
		return nil, err
	}
	draft := notebook.Draft{Kept: n.Kept, Cells: value.Each(n.Cells, func(c Cell) notebook.DraftCell { return notebook.DraftCell(c) })}
	return draft.Source(n.Path, files)
}

var notANotebook = words.Say("a notebook's name must end in .ipynb, and {0} does not", "nama notebook harus berakhiran .ipynb, sedangkan {0} tidak")
