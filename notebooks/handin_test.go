package notebooks_test

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"hitung/data/folder"
	"hitung/dsl/report/export/exporttest"
	"hitung/kernel/notebook"
)

// Every notebook's Word file must open in LibreOffice, and its LaTeX compile, with every formula readable
// and nothing off the page. They are laid out in Indonesian, whose words are the longer.
func TestHandIn(t *testing.T) {
	t.Parallel()
	paths := shipped(t, "id")
	caption := regexp.MustCompile(`Tabel 4\.1 `)
	dir := t.TempDir()
	var documents []string
	for _, path := range paths {
		stem := filepath.Join(dir, strings.TrimSuffix(filepath.Base(path), ".ipynb"))
		documents = append(documents, stem+".docx")
		handIn(t, path, stem+".docx", stem+".tex")
		t.Run(path, func(t *testing.T) {
			text := exporttest.LaTeX(t, stem+".tex")
			if !caption.MatchString(text) {
				t.Error("the LaTeX has no first table")
			}
			if lacking := regexp.MustCompile(`\[U\+\w+\]`).FindString(text); lacking != "" {
				t.Errorf("LaTeX cannot print the character %s", lacking)
			}
		})
	}
	for i, text := range exporttest.Word(t, documents...) {
		if !caption.MatchString(text) {
			t.Errorf("the Word file of %s has no first table", paths[i])
		}
	}
}

func handIn(t *testing.T, path string, outs ...string) {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	handInFrom(t, path, file, t.TempDir(), outs...) // what it saves stays out of this folder
}

// handInFrom runs a notebook in the folder dir, and prints it as each of outs.
func handInFrom(t *testing.T, path string, file io.Reader, dir string, outs ...string) {
	t.Helper()
	source, err := notebook.Read(path, file, folder.Folders{dir})
	if err != nil {
		t.Fatal(err)
	}
	run, err := source.Run(t.Context(), notebook.Options{Keep: true})
	if err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	for _, out := range outs {
		files, err := run.Files(t.Context(), out, notebook.Layout{Chapter: new(4)})
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range files {
			if err := os.WriteFile(f.Path, f.Content, 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
}
