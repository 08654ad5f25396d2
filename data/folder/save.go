package folder

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
)

// Reasons for keeping the file that is at a path. [Batch.Overwrite] overrules them.
var (
	ErrForeign = errors.New("not as hitung wrote it")
	ErrWasRead = errors.New("read in this run")
)

// ErrChanged is what a [Store] reports of a file that changed while it was being saved.
var ErrChanged = errors.New("changed by another program meanwhile")

// A File is a path and what belongs there.
type File struct {
	Path    string
	Content []byte
	Role    Role // of the file that is there now
}

// A Role is what a file has been to the run that would replace it.
type Role int

// The roles.
const (
	Unrelated Role = iota
	Data           // the run read it, so it is kept even if hitung wrote it
	Itself         // the notebook that was run, which gets its outputs and stays the user's own
)

// A Batch is files that are saved together, in their order.
type Batch struct {
	Files     []File
	Overwrite bool // set aside a file that would otherwise be kept
}

// A Saved is a file that now has the content asked for.
type Saved struct {
	Path  string
	Aside string // where its old content went, if that had to be kept
}

// A Store is where [Save] puts files: the disk, or memory in a browser.
type Store interface {
	Stat(path string) (fs.FileInfo, error)
	ReadFile(path string) ([]byte, error)

	// Wrote reports whether a change put this content at this path. No script may be able to sway the answer.
	Wrote(path string, content []byte) bool

	// Commit makes the changes in order and returns those made, even with an error,
	// which is an [*fs.PathError]. It heeds ctx only until it makes the first.
	Commit(ctx context.Context, changes []Change) ([]Saved, error)
}

// A Change is a file that may be written, and what becomes of the one in its place.
type Change struct {
	File
	Old  fs.FileInfo // nil if there is none
	Held []byte      // its content, if that could be read
	Fate Fate
}

// A Fate is what becomes of the file at a path.
type Fate int

// The fates.
const (
	Replaced Fate = iota
	SetAside      // it moves to the first free [AsideName]
	Left          // it has the new content already
)

// AsideName returns the nth name, counted from 1, for a file's old content: bab4.old.docx, then bab4.old-2.docx.
func AsideName(path string, n int) string {
	extension := filepath.Ext(path)
	stem := strings.TrimSuffix(path, extension) + ".old"
	if n == 1 {
		return stem + extension
	}
	return fmt.Sprintf("%s-%d%s", stem, n, extension)
}

// attempts is how often a batch is judged afresh when another program, such as a second kernel, saves the same file.
const attempts = 5

// Save writes a batch and loses no file's content. It replaces only what the store
// wrote and nobody has changed. One file that must be kept stops the whole batch.
// Its results are those of [Store.Commit].
func Save(ctx context.Context, store Store, batch Batch) (saved []Saved, err error) {
	for range attempts {
		var changes []Change
		changes, err = plan(store, batch)
		if err == nil {
			saved, err = store.Commit(ctx, changes)
		}
		if !errors.Is(err, ErrChanged) {
			break
		}
	}
	return saved, err
}

func plan(store Store, batch Batch) ([]Change, error) {
	var changes []Change
	planned := map[string]bool{}
	for _, file := range batch.Files {
		if planned[filepath.Clean(file.Path)] {
			continue
		}
		planned[filepath.Clean(file.Path)] = true
		change, err := judge(store, file, batch.Overwrite)
		if err != nil {
			return nil, failure(file.Path, err)
		}
		changes = append(changes, change)
	}
	return changes, nil
}

func judge(store Store, file File, overwrite bool) (Change, error) {
	info, err := store.Stat(file.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Change{File: file}, nil
	case err != nil:
		return Change{}, err
	case !info.Mode().IsRegular():
		return Change{}, ErrNotAFile
	case info.Mode().Perm()&0o222 == 0: // renaming over it would not ask
		return Change{}, ErrReadOnly
	}
	old, err := store.ReadFile(file.Path)
	if err != nil && !errors.Is(err, ErrTooLarge) {
		return Change{}, err
	}
	legible := err == nil
	switch {
	case legible && bytes.Equal(old, file.Content):
		// It does not become hitung's, or a script could copy a file onto itself and then replace it.
		return Change{file, info, old, Left}, nil
	case file.Role == Itself, file.Role == Unrelated && legible && store.Wrote(file.Path, old):
		return Change{file, info, old, Replaced}, nil
	case overwrite:
		return Change{file, info, old, SetAside}, nil
	case file.Role == Data:
		return Change{}, ErrWasRead
	}
	if now, err := store.Stat(file.Path); err != nil || !Unchanged(info, now) {
		return Change{}, ErrChanged
	}
	return Change{}, ErrForeign
}

// Unchanged reports whether two looks at a file found it the same. Nil stands for no file.
func Unchanged(then, now fs.FileInfo) bool {
	if then == nil || now == nil {
		return then == now
	}
	return then.Size() == now.Size() && then.ModTime().Equal(now.ModTime())
}

func failure(path string, err error) error { return &fs.PathError{Op: "save", Path: path, Err: err} }
