package notebook

import (
	"archive/zip"
	"bytes"
	"context"
	"slices"
	"time"

	"hitung/data/files"
	"hitung/dsl/report/export"
	"hitung/dsl/scripts"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// A Packed is a zip to hand in, and the run that it was made from.
type Packed struct {
	*Run
	Zip   []byte
	Names []string     // of what it holds
	Data  []DataFile   // of those, the data files
	Notes []words.Text // on what its report lacks
}

// A DataFile is a file that goes into a pack whole, whatever the script does with it.
type DataFile struct {
	Name        string
	Identifiers []string // the columns, on any of its sheets, that tell who a row is
	Unread      bool     // it cannot be read without options, so its columns are not known
}

func describe(ctx context.Context, name string, content []byte) DataFile {
	file := DataFile{Name: name, Unread: true}
	sheets := files.SheetNames(ctx, content)
	if len(sheets) == 0 {
		sheets = []string{""}
	}
	for _, sheet := range sheets {
		table, _, err := files.Read(ctx, name, content, files.Options{Sheet: sheet})
		if err != nil {
			continue
		}
		file.Unread = false
		for _, column := range table.Columns {
			if column.IsIdentifier() && !slices.Contains(file.Identifiers, column.Name) {
				file.Identifiers = append(file.Identifiers, column.Name)
			}
		}
	}
	return file
}

// Pack runs the source afresh, keeping nothing that it saves, and zips the
// executed notebook, its HTML report, and the data files and pictures that it read.
func (s *Source) Pack(ctx context.Context, options Options) (Packed, error) {
	used := newLedger(s.files)
	used.discard, used.retain = true, true
	options.Keep, options.Digests = true, true
	run, err := s.run(ctx, used, options)
	packed := Packed{Run: run}
	if err != nil {
		return packed, err
	}
	var entries []export.File
	for _, extension := range []string{NotebookExtension, ".html"} {
		printed, err := run.Files(ctx, s.stem+extension, Layout{})
		if err != nil {
			return packed, err
		}
		entries, packed.Notes = append(entries, printed...), append(packed.Notes, printed[0].Notes...)
	}
	for _, name := range used.inputs() {
		entries = append(entries, export.File{Path: entryName(name), Content: used.read[name]})
		if Extension(name) != scripts.Extension && !run.pictures[name] {
			packed.Data = append(packed.Data, describe(ctx, name, used.read[name]))
		}
	}
	packed.Names = value.Each(entries, func(entry export.File) string { return entry.Path })
	packed.Zip, err = await(ctx, func() ([]byte, error) { return Zip(s.stem+PackExtension, entries) })
	return packed, err
}

// Zip returns a zip whose bytes depend only on the files, if it is one that would be opened.
func Zip(name string, entries []export.File) ([]byte, error) {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	fixedDate := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)
	for _, file := range entries {
		entry, err := w.CreateHeader(&zip.FileHeader{Name: file.Path, Method: zip.Deflate, Modified: fixedDate})
		if err == nil {
			_, err = entry.Write(file.Content)
		}
		if err != nil {
			return nil, err
		}
	}
	if err := w.Close(); err != nil {
		return nil, err
	}
	r, err := zip.NewReader(bytes.NewReader(b.Bytes()), int64(b.Len()))
	if err == nil {
		_, err = admit(name, r)
	}
	return b.Bytes(), err
}
