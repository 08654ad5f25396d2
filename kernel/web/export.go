package web

import (
	"path"
	"strings"

	"hitung/dsl"
	"hitung/dsl/report"
	"hitung/dsl/report/export"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/kernel/notebook"
)

func (e *Engine) options(c *Call) notebook.Options {
	sink := dsl.Sink{Progress: c.progress}
	return notebook.Options{Lang: c.style.Lang, Sink: sink, Keep: true, Digests: true, MemoryLimit: e.config.MemoryLimit}
}

// placed points an error of a fresh run at its cell.
func placed(n Notebook, err error) error {
	cell, cause := notebook.FailedCell(err)
	if cell < 0 {
		return err
	}
	return inCell{n.Cells[:cell+1], cause}
}

// print runs a notebook afresh and returns it in the format of an extension. A notebook's own
// file is made in spite of an error, with the outputs down to there, so that work can always be saved.
func (e *Engine) print(c *Call, n Notebook, extension string, layout notebook.Layout) (Exported, error) {
	source, err := e.source(n)
	if err != nil {
		return Exported{}, err
	}
	out := Exported{Name: source.Stem() + extension}
	run, err := source.Rehearse(c.ctx, e.options(c))
	if cell, _ := notebook.FailedCell(err); cell >= 0 && extension == notebook.NotebookExtension {
		out.Notes = append(out.Notes, c.say(savedInPart.With(words.Int(cell+1))))
	} else if err != nil {
		return out, placed(n, err)
	}
	files, err := run.Files(c.ctx, out.Name, layout)
	if err == nil {
		out.Content, out.Notes = files[0].Content, append(out.Notes, c.sayAll(files[0].Notes)...)
	}
	return out, err
}

// Save implements [Calls].
func (e *Engine) Save(c *Call, s Saving) (Saved, error) {
	n := s.Notebook
	printed, err := e.print(c, n, notebook.NotebookExtension, notebook.Layout{})
	if err != nil {
		return Saved{}, err
	}
	refusal := coded{"changed", notebookChanged.Err(words.Quoted(n.Path)).Hint(notebookChangedFix)}
	saved, err := write(c, usersOwn{e.config.Storage.Root(), n.Version}, File{n.Path, printed.Content}, s.Overwrite, refusal)
	saved.Notes = append(saved.Notes, printed.Notes...)
	return saved, err
}

// Export implements [Calls].
func (e *Engine) Export(c *Call, x Exporting) (Exported, error) {
	switch x.Format {
	case "docx", "xlsx", "html", "ipynb":
		layout, err := x.layout()
		if err != nil {
			return Exported{}, err
		}
		return e.print(c, x.Notebook, "."+x.Format, layout)
	case "zip":
		return e.packed(c, x.Notebook)
	case "share":
		return e.shared(c, x.Notebook)
	}
	return Exported{}, words.UnknownFormat.Err(words.Quoted(x.Format))
}

func (x Exporting) layout() (layout notebook.Layout, err error) {
	if x.Chapter != nil && (*x.Chapter < 0 || *x.Chapter > report.MaxChapter) {
		return layout, chapterRange.Err(words.Int(report.MaxChapter))
	}
	layout.Chapter = x.Chapter
	if x.Template != nil {
		layout.Template, err = export.ReadTemplate(x.Template.Path, x.Template.Content)
	}
	return layout, err
}

func (e *Engine) pack(c *Call, n Notebook) (notebook.Packed, error) {
	source, err := e.source(n)
	if err != nil {
		return notebook.Packed{}, err
	}
	packed, err := source.Pack(c.ctx, e.options(c))
	return packed, placed(n, err)
}

func stemOf(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

func (e *Engine) packed(c *Call, n Notebook) (Exported, error) {
	packed, err := e.pack(c, n)
	notes := c.sayAll(append(packed.Notes, value.Each(packed.Data, notebook.DataFile.Warning)...))
	return Exported{Name: stemOf(n.Path) + notebook.PackExtension, Content: packed.Zip, Notes: notes}, err
}

func (e *Engine) shared(c *Call, n Notebook) (Exported, error) {
	blank, err := e.config.Blank()
	if err != nil {
		return Exported{}, coded{"unavailable", &words.Problem{What: words.Explain(err)}}
	}
	out, err := e.packed(c, n)
	if err != nil {
		return out, err
	}
	out.Content, out.Name = withShared(blank, File{out.Name, out.Content}), stemOf(n.Path)+".hitung.html"
	return out, nil
}

// Disclose implements [Calls].
func (e *Engine) Disclose(c *Call, n Notebook) (d Disclosure, _ error) {
	if _, err := e.config.Blank(); err != nil {
		d.NoShare = c.say(words.Explain(err))
	}
	packed, err := e.pack(c, n)
	for _, file := range packed.Data {
		d.Files = append(d.Files, Disclosed{file.Name, c.say(file.Warning())})
	}
	return d, err
}

var (
	chapterRange = words.Say("a chapter's number is from 0 to {0}", "nomor bab harus dari 0 sampai {0}")
	savedInPart  = words.Say("Cell {0} has an error, so the cells from there on are saved without their results.",
		"Ada kesalahan pada sel {0}, sehingga mulai sel itu hasilnya tidak ikut disimpan.")
	notebookChanged = words.Say("{0} has been changed elsewhere, so it is not replaced",
		"{0} telah diubah di tempat lain, sehingga tidak ditimpa")
	notebookChangedFix = words.Say("Save under another name, or save anyway: the other version is then set aside beside this one.",
		"Simpan dengan nama lain, atau tetap simpan: versi lainnya akan dicadangkan di folder yang sama.")
)
