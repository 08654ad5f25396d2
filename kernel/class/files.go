package class

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"hitung/data/folder"
	"hitung/dsl"
	"hitung/dsl/report/export"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/kernel/notebook"
)

// maxFiles is the most files that a job may write. They are all open at once, so that all are saved or none.
const maxFiles = 10_000

// noRow stands for the writer of a sheet.
const noRow = -1

// A File is one that a job would write.
type File struct {
	Name    string // as the OUT or the code spells it
	Path    string // as [Job.Locate] does
	Content []byte

	byCode    bool // the code saved it
	overwrite bool // and said that it may replace any file
}

// claim records that a row writes a file, unless another does.
func (r *runner) claim(row int, file File) error {
	key := fileKey(file.Path)
	other, taken := r.writers[key]
	switch {
	case taken && other != row && row != noRow:
		return twoWriters.Err(r.Rows[other].Label, r.Rows[row].Label, words.Quoted(file.Name)).Hint(twoWritersFix)
	case taken && other != row:
		return writtenTwice.Err(words.Quoted(file.Name)).Hint(words.FileRenameFix)
	case len(r.writers) >= maxFiles && !taken:
		return tooMuch.Err(words.Int(maxFiles), words.Int(folder.MaxFile>>20))
	}
	r.writers[key] = row
	return nil
}

// keep adds the files of a row to the outcome.
func (r *runner) keep(row int, files []File) error {
	own := map[string]bool{}
	for _, file := range files {
		if err := r.claim(row, file); err != nil {
			return err
		}
		if own[fileKey(file.Path)] {
			return writtenTwice.Err(words.Quoted(file.Name)).Hint(words.FileRenameFix)
		}
		own[fileKey(file.Path)] = true
		r.size += len(file.Content)
	}
	if r.size > folder.MaxFile {
		return tooMuch.Err(words.Int(maxFiles), words.Int(folder.MaxFile>>20))
	}
	r.Files = append(r.Files, files...)
	return nil
}

// SavedByCode returns the outcome without the files of any OUT.
func (o *Outcome) SavedByCode() *Outcome {
	less := *o
	less.Files = slices.DeleteFunc(slices.Clone(o.Files), func(f File) bool { return !f.byCode })
	return &less
}

// Saving says how to write an outcome.
type Saving struct {
	Store     folder.Store
	Inputs    []fs.FileInfo // the source and the roster, which are kept like the data that was read
	Overwrite bool
	Insist    words.Raw // what the user would type to have a file replaced
}

// Save writes the files by the rule of [folder.Save]: one that must be kept stops them all.
// It returns a note for each old file that it has set aside.
func (o *Outcome) Save(ctx context.Context, s Saving) (notes []words.Text, err error) {
	inputs := slices.Clone(s.Inputs)
	for name := range o.read {
		if info, err := s.Store.Stat(name); err == nil {
			inputs = append(inputs, info)
		}
	}
	careful, insisting := folder.Batch{}, folder.Batch{Overwrite: true}
	for _, file := range o.Files {
		batch, role := &careful, folder.Unrelated
		if s.Overwrite || file.overwrite {
			batch = &insisting
		}
		info, err := s.Store.Stat(file.Path)
		isIt := func(input fs.FileInfo) bool { return folder.Same(input, info) }
		if err == nil && (o.read[file.Path] || slices.ContainsFunc(inputs, isIt)) {
			role = folder.Data
		}
		batch.Files = append(batch.Files, folder.File{Path: file.Path, Content: file.Content, Role: role})
	}
	for _, batch := range []folder.Batch{careful, insisting} { // only the first is refused for what is there
		saved, err := folder.Save(ctx, s.Store, batch)
		if errors.Is(err, context.Canceled) {
			return notes, dsl.ErrInterrupted
		}
		if err != nil {
			return notes, dsl.SaveProblem(saved, err, s.Insist)
		}
		notes = append(notes, dsl.SetAside(saved)...)
	}
	return notes, nil
}

// Zip returns the files as one of the given name, for a download.
func (o *Outcome) Zip(name string) ([]byte, error) {
	entries := value.Each(o.Files, func(f File) export.File { return export.File{Path: f.Path, Content: f.Content} })
	return notebook.Zip(name, entries)
}

var (
	twoWriters = words.Say("{0} and {1} would both write {2}, so nothing is written",
		"{0} dan {1} sama-sama akan menulis {2}, sehingga tidak ada berkas yang ditulis")
	twoWritersFix = words.Say("Name each file after a column that differs in every row.",
		"Beri nama tiap berkas menurut kolom yang isinya berbeda pada setiap baris.")
	writtenTwice = words.Say("two different files would be written to {0}, so nothing is written",
		"dua berkas berbeda akan ditulis ke {0}, sehingga tidak ada berkas yang ditulis")
	tooMuch = words.Say("the rows would write more than the limit of {0} files or {1} MB; divide the roster",
		"berkas yang akan ditulis melebihi batas {0} berkas atau {1} MB; bagi daftarnya menjadi beberapa bagian")
)
