package dsl

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"hash/maphash"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"hitung/data/folder"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// Files is where a session reads and writes. Paths use forward slashes.
// [folder.Folders] is the real thing; a pack or a test supplies its own.
type Files interface {
	Stat(path string) (fs.FileInfo, error)
	ReadFile(path string) ([]byte, error)
	ReadDir(path string) ([]fs.DirEntry, error)

	// Save writes files as [folder.Save] does.
	Save(ctx context.Context, batch folder.Batch) ([]folder.Saved, error)
}

// An Input is a data file that a value was made from.
type Input struct {
	Path   string
	SHA256 string // in hexadecimal; empty unless Config.Digests is set
}

// A reading is a file as it was when it was read.
type reading struct {
	path string
	info fs.FileInfo

	// sum is a checksum of the content. It is kept unless the file is large and
	// its time of change is sure to tell.
	sum    uint64
	summed bool
}

const (
	alwaysSummed = 1 << 20         // bytes
	coarsestTime = 2 * time.Second // of a file system's timestamps
)

var checksumSeed = maphash.MakeSeed()

func checksum(content []byte) uint64 { return maphash.Bytes(checksumSeed, content) }

func (r *reading) changed(files Files) bool {
	info, err := files.Stat(r.path)
	if err != nil || info.Size() != r.info.Size() {
		return true
	}
	if !r.summed {
		then, _ := changedAt(r.info)
		now, _ := changedAt(info)
		return !now.Equal(then) || !info.ModTime().Equal(r.info.ModTime())
	}
	content, err := files.ReadFile(r.path)
	return err != nil || checksum(content) != r.sum
}

// cleaned spells a path one way, so that a notebook from Windows runs anywhere.
func cleaned(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

func (h *host) ReadFile(name string) ([]byte, error) {
	name = cleaned(name)
	info, err := h.config.Files.Stat(name)
	if err != nil {
		return nil, h.fileProblem(name, err)
	}
	changed, known := changedAt(info)
	read := &reading{path: name, info: info, summed: info.Size() <= alwaysSummed || !known || time.Since(changed) < coarsestTime}
	content, err := h.config.Files.ReadFile(name)
	if err != nil {
		return nil, h.fileProblem(name, err)
	}
	if read.summed {
		read.sum = checksum(content)
	}
	input := Input{Path: name}
	if h.config.Digests {
		digest := sha256.Sum256(content)
		input.SHA256 = hex.EncodeToString(digest[:])
	}
	h.paths.read(name)
	h.reads = append(h.reads, read)
	h.madeFrom(input)
	return content, nil
}

func (h *host) ReadDir(name string) ([]fs.DirEntry, error) {
	return h.config.Files.ReadDir(cleaned(name))
}

// dataExtensions are the endings of the files that load reads.
var dataExtensions = []string{".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods", ".arff", ".tab", ".dat", ".data"}

// dataFiles lists the data files in a folder, as paths from where dir starts.
func (s *Session) dataFiles(dir string) []string { return s.filesEndingIn(dir, dataExtensions...) }

func (s *Session) filesEndingIn(dir string, extensions ...string) []string {
	entries, _ := s.config.Files.ReadDir(dir)
	var names []string
	for _, entry := range entries {
		if slices.Contains(extensions, strings.ToLower(path.Ext(entry.Name()))) && !strings.HasPrefix(entry.Name(), "~$") {
			names = append(names, path.Join(dir, entry.Name()))
		}
	}
	return names
}

func (h *host) fileProblem(name string, err error) *words.Problem {
	drive := len(name) > 2 && name[1:3] == ":/"
	switch absent := errors.Is(err, fs.ErrNotExist); {
	case strings.HasPrefix(name, "https:/"), strings.HasPrefix(name, "http:/"):
		return fileIsLink.Err().Hint(fileIsLinkFix)
	case absent && drive && os.PathSeparator == '/':
		return FileProblem(name, folder.ErrOutside, nil)
	case absent:
		return FileProblem(name, err, nil).Hint(h.nearestFile(name))
	}
	return FileProblem(name, err, fileInUseFix)
}

var (
	nameForbidden = words.Say("{0} cannot be a file's name on Windows, because it has {1} in it",
		"{0} tidak dapat menjadi nama berkas di Windows, karena mengandung {1}")
	nameForbiddenFix = words.Say(`Choose a name without < > : " | ? or *.`, `Pilih nama tanpa < > : " | ? atau *.`)
	nameOfDevice     = words.Say("{0} cannot be a file's name on Windows, where {1} stands for a device",
		"{0} tidak dapat menjadi nama berkas di Windows, karena {1} adalah nama perangkat")
	nameOfDeviceFix = words.Say("Choose another name.", "Pilih nama lain.")
	fileChanging    = words.Say("another program keeps changing {0}", "program lain terus mengubah {0}")
)

// FileProblem words the system's error about a file that the user named. An
// error that has no words of its own gets the given hint, which may be nil.
func FileProblem(name string, err error, otherwise words.Text) *words.Problem {
	quoted := words.Quoted(name)
	var forbidden *folder.NameError
	switch {
	case errors.As(err, &forbidden) && forbidden.Device:
		return nameOfDevice.Err(quoted, words.Raw(forbidden.Forbidden)).Hint(nameOfDeviceFix)
	case errors.As(err, &forbidden):
		return nameForbidden.Err(quoted, words.Quoted(forbidden.Forbidden)).Hint(nameForbiddenFix)
	case errors.Is(err, folder.ErrChanged):
		return fileChanging.Err(quoted).Hint(otherwise)
	case errors.Is(err, folder.ErrTooLarge):
		return words.FileOverLimit.Err(quoted, words.Int(folder.MaxFile>>20))
	case errors.Is(err, fs.ErrNotExist):
		return fileAbsent.Err(quoted)
	case errors.Is(err, folder.ErrNotAFile):
		return fileIrregular.Err(quoted)
	case errors.Is(err, folder.ErrReadOnly):
		return fileReadOnly.Err(quoted).Hint(words.FileRenameFix)
	case errors.Is(err, folder.ErrOutside):
		return fileOutside.Err(quoted).Hint(fileOutsideFix)
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return fileUnusable.Err(quoted, words.Raw(err.Error())).Hint(otherwise)
}

// nearestFile looks for what an absent file was meant to be: another ending,
// another spelling, or the same name one folder down or up.
func (s *Session) nearestFile(name string) words.Text {
	stem := func(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }
	here := s.dataFiles(path.Dir(name))
	around := slices.Concat(here, s.dataFiles("."))
	entries, _ := s.config.Files.ReadDir(".")
	for _, entry := range entries[:min(len(entries), 200)] {
		if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			around = append(around, s.dataFiles(entry.Name())...)
		}
	}
	stems := value.Each(around, stem)
	if near, ok := words.Nearest(stem(name), stems); ok {
		best := slices.Index(stems, near)
		if same := slices.Index(around, path.Join(path.Dir(around[best]), near+path.Ext(name))); same >= 0 {
			best = same
		}
		return words.DidYouMean.With(words.Quoted(around[best]))
	}
	if len(here) > 0 {
		return filesHere.With(words.QuotedNames(here))
	}
	return filesNone
}

var (
	fileOutside    = words.Say("{0} is outside the folders that this script may use", "{0} berada di luar folder yang boleh dipakai skrip ini")
	fileOutsideFix = words.Say("Copy the file into the notebook's folder, or allow its folder with --allow DIR or HITUNG_ALLOW.",
		"Salin berkasnya ke folder notebook, atau izinkan foldernya dengan --allow DIR atau HITUNG_ALLOW.")
	fileAbsent    = words.Say("there is no file {0}", "berkas {0} tidak ditemukan")
	filesHere     = words.Say("The data files in that folder are {0}.", "Berkas data di folder itu: {0}.")
	filesNone     = words.Say("Put the file in the same folder as the notebook.", "Letakkan berkasnya di folder yang sama dengan notebook.")
	fileReadOnly  = words.Say("{0} is read-only, so it is not replaced", "{0} bersifat hanya-baca, sehingga tidak ditimpa")
	fileIrregular = words.Say("{0} is a folder or a device, not a file", "{0} adalah folder atau perangkat, bukan berkas")
	fileUnusable  = words.Say("{0} cannot be used: {1}", "{0} tidak dapat dipakai: {1}")
	fileInUseFix  = words.Say("If it is open in Word or Excel, close it and try again.", "Jika sedang dibuka di Word atau Excel, tutup dahulu lalu coba lagi.")

	fileIsLink    = words.Say("load reads files, not web addresses", "load membaca berkas, bukan alamat web")
	fileIsLinkFix = words.Say("Download it as .xlsx or .csv into the notebook's folder, and write that file's name.",
		"Unduh datanya sebagai .xlsx atau .csv ke folder notebook, lalu tulis nama berkas itu.")
)
