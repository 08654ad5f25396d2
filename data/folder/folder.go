// Package folder gives a script its files: those under its own folder and under
// any that the user allows, and no others, whatever links or ".." a path holds.
//
// [Save] is the one way in which a user's files are written, and it loses none.
package folder

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"

	"hitung/data/work"
)

// MaxFile is the size in bytes of the largest file that is read.
const MaxFile = 1 << 30

// Reasons for refusing a path.
var (
	ErrOutside  = errors.New("outside the allowed folders")
	ErrTooLarge = errors.New("file too large")
	ErrReadOnly = errors.New("read-only file")
	ErrNotAFile = errors.New("not a regular file")
)

// Folders is the script's own folder, from which relative paths start, followed
// by the allowed ones. All are absolute.
type Folders []string

// New returns the folders for a script in dir.
func New(dir string, allowed ...string) (Folders, error) {
	var folders Folders
	for _, d := range append([]string{dir}, allowed...) {
		absolute, err := filepath.Abs(d)
		if err != nil {
			return nil, err
		}
		folders = append(folders, absolute)
	}
	return folders, nil
}

// List returns the folders in a variable that is written like PATH. An empty
// entry is skipped: it would stand for the working folder, which nobody asked for.
func List(variable string) []string {
	return slices.DeleteFunc(filepath.SplitList(variable), func(dir string) bool { return dir == "" })
}

// Around returns the working folder and those that hold the given paths, which the user named and so may be anywhere.
func Around(paths ...string) (Folders, error) {
	folders, err := New(".")
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		dir := filepath.Dir(folders.full(path))
		for !exists(dir) && dir != filepath.Dir(dir) {
			dir = filepath.Dir(dir)
		}
		folders = append(folders, dir)
	}
	return folders, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// full returns the absolute path, without links, that a path leads to.
func (f Folders) full(path string) string {
	path = filepath.FromSlash(path)
	if !filepath.IsAbs(path) {
		path = filepath.Join(f[0], path)
	}
	return resolved(path)
}

// below returns the way from a folder to a full path, and whether it stays in the folder.
func below(dir, path string) (string, bool) {
	name, err := filepath.Rel(resolved(dir), path)
	return name, err == nil && filepath.IsLocal(name)
}

// open opens the first folder that holds path, and returns it with the path from there.
func (f Folders) open(path string) (*os.Root, string, error) {
	if err := checkName(path); err != nil {
		return nil, "", err
	}
	// Following links here only picks the folder; os.Root keeps the access inside it.
	path = f.full(path)
	for _, dir := range f {
		if name, inside := below(dir, path); inside {
			root, err := os.OpenRoot(dir)
			return root, name, err
		}
	}
	return nil, "", ErrOutside
}

// within calls do with what open gives.
func (f Folders) within(path string, do func(root *os.Root, name string) error) error {
	root, name, err := f.open(path)
	if err != nil {
		return err
	}
	defer root.Close()
	return do(root, name)
}

// resolved follows the links in as much of a path as exists.
func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(resolved(parent), filepath.Base(path))
	}
	return path
}

// Same reports whether two descriptions are of one file on disk, under whatever names.
func Same(a, b fs.FileInfo) bool { return os.SameFile(a, b) }

// Stat describes a file.
func (f Folders) Stat(path string) (info fs.FileInfo, err error) {
	err = f.within(path, func(root *os.Root, name string) error {
		info, err = root.Stat(name)
		return err
	})
	return info, err
}

// ReadFile returns the content of a regular file of at most MaxFile bytes.
func (f Folders) ReadFile(path string) (content []byte, err error) {
	err = f.within(path, func(root *os.Root, name string) error {
		info, err := root.Stat(name)
		switch {
		case err != nil:
			return err
		case !info.Mode().IsRegular():
			return ErrNotAFile
		case info.Size() > MaxFile:
			return ErrTooLarge
		}
		file, err := root.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		content, err = readAll(file, int(info.Size()))
		return err
	})
	return content, err
}

// readAll reads a file that had the given size a moment ago. Copying it into fresh memory is work enough to share among the cores.
func readAll(file *os.File, size int) ([]byte, error) {
	const stretch = 2 << 20
	content := work.Make[byte](size + bytes.MinRead)
	whole := size / stretch
	err := work.Each(context.Background(), whole, func(i int) error {
		_, err := file.ReadAt(content[i*stretch:][:stretch], int64(i*stretch))
		return err
	})
	if err != nil { // it has shrunk, or else the next read fails too
		whole = 0
	}
	buffer := bytes.NewBuffer(content[:whole*stretch])
	_, err = buffer.ReadFrom(io.NewSectionReader(file, int64(buffer.Len()), math.MaxInt64))
	return buffer.Bytes(), err
}

// ReadDir lists a folder, sorted by name.
func (f Folders) ReadDir(path string) (entries []fs.DirEntry, err error) {
	err = f.within(path, func(root *os.Root, name string) error {
		if info, err := root.Stat(name); err == nil && !info.IsDir() {
			return fs.ErrNotExist
		}
		entries, err = fs.ReadDir(root.FS(), filepath.ToSlash(name))
		return err
	})
	return entries, err
}
