package dsl

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"slices"

	"hitung/data/folder"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

var (
	fileIsInput = words.Say("saving to {0} would overwrite the data that this result was made from",
		"menyimpan ke {0} akan menimpa data asal hasil ini")
	fileIsForeign = words.Say("{0} is kept, because it has been edited or was not saved there by hitung",
		"{0} tidak ditimpa, karena sudah disunting atau bukan disimpan di sana oleh hitung")
	fileWasRead = words.Say("{0} is kept, because it has been read as data", "{0} tidak ditimpa, karena sudah dibaca sebagai data")
	fileKeptFix = words.Say("Save under another name, or add {0}: the old file is then set aside beside the new one.",
		"Simpan dengan nama lain, atau tambahkan {0}: berkas lama akan dicadangkan di folder yang sama.")
	fileSetAside = words.Say("The old {0} is now {1}.", "Isi lama {0} dicadangkan sebagai {1}.")
	savedOnly    = words.Say("Saved before this: {0}.", "Yang sudah tersimpan sebelumnya: {0}.")
)

// A fileLog is what a session has done with each path.
type fileLog map[string]fileUse

type fileUse int

const (
	untouched fileUse = iota
	savedHere         // reading it back does not make it data, so its cell can be run again
	readAsData
)

func (l fileLog) read(name string) {
	if l[name] == untouched {
		l[name] = readAsData
	}
}

// Save implements [eval.Host].
func (h *host) Save(files []folder.File, overwrite bool) error {
	batch, roles := folder.Batch{Overwrite: overwrite}, map[string]folder.Role{}
	for _, file := range files {
		name := cleaned(file.Path)
		if slices.ContainsFunc(h.inputs, func(input Input) bool { return h.sameFile(input.Path, name) }) {
			return fileIsInput.Err(words.Quoted(name)).Hint(words.FileRenameFix)
		}
		roles[name] = h.roleOf(name)
		batch.Files = append(batch.Files, folder.File{Path: name, Content: file.Content, Role: roles[name]})
	}
	saved, err := h.config.Files.Save(h.ctx, batch)
	for _, file := range saved {
		if file.Aside != "" || roles[file.Path] != folder.Data { // data that was saved onto itself is still data
			h.paths[file.Path] = savedHere
		}
	}
	if err != nil {
		return SaveProblem(saved, err, "overwrite = true")
	}
	h.Note(SetAside(saved)...)
	return nil
}

func (h *host) roleOf(name string) folder.Role {
	if _, err := h.config.Files.Stat(name); err != nil {
		return folder.Unrelated
	}
	for other, use := range h.paths {
		if use == readAsData && h.sameFile(other, name) {
			return folder.Data
		}
	}
	return folder.Unrelated
}

func (h *host) sameFile(a, b string) bool {
	infoA, errA := h.config.Files.Stat(a)
	infoB, errB := h.config.Files.Stat(b)
	return a == b || errA == nil && errB == nil && folder.Same(infoA, infoB)
}

func (h *host) WouldReplace(name string, content []byte) bool {
	name = cleaned(name)
	info, err := h.config.Files.Stat(name)
	if err != nil || info.Size() != int64(len(content)) {
		return err == nil
	}
	held, err := h.config.Files.ReadFile(name)
	return err != nil || !bytes.Equal(held, content)
}

// SetAside says where the old content went, of each file that had some to keep.
func SetAside(saved []folder.Saved) []words.Text {
	var notes []words.Text
	for _, file := range saved {
		if file.Aside != "" {
			notes = append(notes, fileSetAside.With(words.Raw(file.Path), words.Raw(file.Aside)))
		}
	}
	return notes
}

// SaveProblem words the results of a [folder.Save] that failed. Overwrite is what the user would type to insist.
func SaveProblem(saved []folder.Saved, err error, overwrite words.Raw) error {
	var failure *fs.PathError
	if !errors.As(err, &failure) || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	switch {
	case errors.Is(err, folder.ErrForeign):
		return fileIsForeign.Err(words.Quoted(failure.Path)).Hint(fileKeptFix.With(overwrite))
	case errors.Is(err, folder.ErrWasRead):
		return fileWasRead.Err(words.Quoted(failure.Path)).Hint(fileKeptFix.With(overwrite))
	}
	problem := FileProblem(failure.Path, failure.Err, fileInUseFix)
	if len(saved) == 0 {
		return problem
	}
	names := value.Each(saved, func(file folder.Saved) string { return file.Path })
	return problem.Hint(words.Join("\n", problem.Fix, savedOnly.With(words.Names(names)), words.Join("\n", SetAside(saved)...)))
}
