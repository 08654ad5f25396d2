package cli

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"hitung/data/folder"
	"hitung/dsl"
	"hitung/dsl/report"
	"hitung/dsl/report/export"
	"hitung/dsl/words"
	"hitung/kernel/notebook"
)

var (
	outHelp = words.Say("write a .docx, .xlsx, .html, .ipynb, .md or .tex file; may be repeated",
		"simpan sebagai berkas .docx, .xlsx, .html, .ipynb, .md, atau .tex; boleh diulang")
	overwriteHelp = words.Say("replace a file that was edited or is not hitung's, setting the old one aside",
		"timpa berkas yang sudah disunting atau bukan buatan hitung; berkas lama dicadangkan")
	chapterHelp = words.Say("the chapter in captions such as Table 4.6", "nomor bab pada judul seperti Tabel 4.6")
	codeHelp    = words.Say("show the code in the document, as HTML does unless given --no-code",
		"tampilkan kode di dalam dokumen, seperti pada HTML kecuali diberi --no-code")
	templateHelp = words.Say("a Word file whose styles, page, header and footer the .docx takes",
		"berkas Word yang gaya, halaman, header, dan footer-nya dipakai untuk .docx")
	templateUnused = words.Say("--template is for a .docx, and no -o names one", "--template berlaku untuk .docx, sedangkan -o tidak menyebutnya")
	chapterRange   = words.Say("a whole number from 0 to 99", "bilangan bulat dari 0 sampai 99")
	outputIsRead   = words.Say("writing {0} would overwrite a file that this run read",
		"menulis {0} akan menimpa berkas yang dibaca dalam proses ini")
)

// documents holds the flags of a command that prints a run to files.
type documents struct {
	Out       []string `short:"o" placeholder:"OUT" sep:"none"`
	Overwrite bool
	Chapter   string `placeholder:"N"`
	Template  string `placeholder:"DOCX"`
	Code      *bool  `negatable:""`

	layout notebook.Layout // set by check
}

// withDocumentOptions adds the help of the flags in [documents] to a command's own.
func withDocumentOptions(own map[string]words.Phrase) map[string]words.Phrase {
	all := map[string]words.Phrase{
		"out": outHelp, "overwrite": overwriteHelp, "chapter": chapterHelp, "template": templateHelp, "code": codeHelp,
	}
	maps.Copy(all, own)
	return all
}

// check finds what is wrong with the flags. It must be called before any work is done.
func (d *documents) check() error {
	known := append([]string{notebook.NotebookExtension}, export.Extensions...)
	for _, out := range d.Out {
		if !slices.Contains(known, notebook.Extension(out)) {
			formats := words.KnownFormats.With(words.Either(words.Each[words.Raw](known)...))
			return wrongCall{words.UnknownFormat.Err(words.Quoted(out)).Hint(formats)}
		}
	}
	return d.checkLayout()
}

// checkLayout is the part of check that is not about the endings of the OUTs.
func (d *documents) checkLayout() error {
	d.layout.Code = d.Code
	if d.Chapter != "" {
		chapter, err := strconv.Atoi(d.Chapter)
		if err != nil || chapter < 0 || chapter > report.MaxChapter {
			return wrongCall{choiceText.Err(words.Raw("--chapter"), chapterRange, words.Quoted(d.Chapter))}
		}
		d.layout.Chapter = &chapter
	}
	if d.Template == "" {
		return nil
	}
	if err := d.readTemplate(); err != nil {
		return wrongCall{err}
	}
	return nil
}

func (d *documents) readTemplate() error {
	if !slices.ContainsFunc(d.Out, export.TakesTemplate) {
		return templateUnused.Err()
	}
	info, _ := os.Stat(d.Template)
	for _, out := range d.Out {
		if target, _ := os.Stat(out); folder.Same(info, target) {
			return outputIsRead.Err(words.Quoted(out)).Hint(words.FileRenameFix)
		}
	}
	path, err := filepath.EvalSymlinks(d.Template)
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if err != nil {
		return dsl.FileProblem(d.Template, err, nil)
	}
	content, err := folder.Folders{filepath.Dir(path)}.ReadFile(filepath.Base(path))
	if err != nil {
		return dsl.FileProblem(d.Template, err, nil)
	}
	d.layout.Template, err = export.ReadTemplate(d.Template, content)
	return err
}

// needDigests reports whether the run has to hash its data files.
func (d *documents) needDigests() bool {
	return slices.ContainsFunc(d.Out, func(out string) bool { return notebook.Extension(out) == notebook.NotebookExtension })
}

// save prints a run that kept its results to every OUT, and says so.
func (d *documents) save(ctx context.Context, a *app, done *notebook.Run) error {
	var files []export.File
	var notes []words.Text
	for _, out := range d.Out {
		printed, err := done.Files(ctx, out, d.layout)
		if err != nil {
			return err
		}
		if notes == nil { // every document lacks the same
			notes = printed[0].Notes
		}
		slices.Reverse(printed) // a document goes after the figures that it refers to
		files = append(files, printed...)
	}
	if err := a.write(ctx, files, done, d.Overwrite); err != nil {
		return err
	}
	a.tell(notes...)
	for _, out := range d.Out {
		a.tell(words.Saved.With(words.Raw(out)))
	}
	return nil
}

// write saves files that the user named, and tells where it has set any aside. It saves none if one would
// replace the data that was read or, other than a notebook with its executed self, the FILE that was opened.
func (a *app) write(ctx context.Context, files []export.File, done *notebook.Run, overwrite bool) error {
	batch := folder.Batch{Overwrite: overwrite}
	var paths []string
	for _, file := range files {
		role, err := a.roleOf(file.Path, done)
		if err != nil {
			return err
		}
		batch.Files = append(batch.Files, folder.File{Path: file.Path, Content: file.Content, Role: role})
		paths = append(paths, file.Path)
	}
	folders, err := folder.Around(paths...)
	if err != nil {
		return err
	}
	saved, err := folders.Save(ctx, batch)
	if errors.Is(err, context.Canceled) {
		return dsl.ErrInterrupted
	}
	if err != nil {
		return dsl.SaveProblem(saved, err, "--overwrite")
	}
	a.tell(dsl.SetAside(saved)...)
	return nil
}

// roleOf returns what the file at path has been to a run, or the refusal to replace it.
func (a *app) roleOf(path string, done *notebook.Run) (folder.Role, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return folder.Unrelated, err
	}
	info, _ := os.Stat(path)
	isSource := folder.Same(info, a.source)
	inPlace := isSource && !a.altered && notebook.Extension(a.source.Name()) == notebook.NotebookExtension &&
		notebook.Extension(path) == notebook.NotebookExtension
	switch {
	case done.HasRead(absolute), isSource && !inPlace:
		return folder.Data, outputIsRead.Err(words.Quoted(path)).Hint(words.FileRenameFix)
	case inPlace && folder.Unchanged(a.source, info): // Jupyter may have saved it during the run
		return folder.Itself, nil
	}
	return folder.Unrelated, nil
}

var choiceText = words.Say("{0} takes {1}, not {2}", "{0} menerima {1}, bukan {2}")
