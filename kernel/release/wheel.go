package main

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/gocarina/gocsv"

	"hitung/kernel/jupyter"
	"hitung/kernel/notebook"
)

//go:embed python/hitung/*.py python/hitung/py.typed
var shim embed.FS

// The magic needs only what ipykernel brings, so the wheel requires nothing, and installs offline.
const wheelMetadata = `Metadata-Version: 2.4
Name: hitung
Version: ` + notebook.Version + `
Summary: Worked calculations for data-mining coursework: a Jupyter kernel, a command and a %%hitung magic
Requires-Python: >=3.9
License-File: LICENSE
License-File: THIRD-PARTY.txt
Description-Content-Type: text/plain

hitung shows every step of C4.5, Naive Bayes, kNN, k-means and more, in English or Indonesian, and hands it in as Word and Excel.
Run "hitung help", choose the hitung kernel in Jupyter, or in a Python notebook run "%load_ext hitung" and begin cells with "%%hitung".
`

// wheel returns the Python package that holds the program, the kernelspec and the magic.
func (b build) wheel() (file, error) {
	code, err := shimFiles()
	if err != nil {
		return file{}, err
	}
	spec, err := jupyter.PythonSpec("import hitung; hitung.main()")
	if err != nil {
		return file{}, err
	}
	about := "Wheel-Version: 1.0\nGenerator: hitung\nRoot-Is-Purelib: false\n"
	for platform := range strings.SplitSeq(b.platforms, ".") {
		about += "Tag: py3-none-" + platform + "\n"
	}
	const info = stem + ".dist-info"
	files := slices.Concat(
		within("hitung", code...),
		within("hitung/bin", b.program),
		within("hitung/bin", b.beside...),
		within(stem+".data/data/share/jupyter/kernels/"+jupyter.Name,
			file{path: jupyter.SpecFile, content: spec},
			file{path: jupyter.LogoFile, content: []byte(jupyter.Logo)}),
		within(info+"/licenses", b.licences...),
		within(info,
			file{path: "METADATA", content: []byte(wheelMetadata)},
			file{path: "WHEEL", content: []byte(about)},
			file{path: "entry_points.txt", content: []byte("[console_scripts]\nhitung = hitung:main\n")}),
	)
	list, err := record(info+"/RECORD", files)
	if err != nil {
		return file{}, err
	}
	return zipped(stem+"-py3-none-"+b.platforms+".whl", append(files, list))
}

func shimFiles() ([]file, error) {
	const dir = "python/hitung"
	entries, err := shim.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var files []file
	for _, entry := range entries {
		content, err := fs.ReadFile(shim, dir+"/"+entry.Name())
		if err != nil {
			return nil, err
		}
		files = append(files, file{path: entry.Name(), content: content})
	}
	return files, nil
}

// A recordLine is a line of a wheel's RECORD, which is CSV without a header.
type recordLine struct{ Path, Hash, Size string }

// record returns a wheel's list of its files, from which pip later uninstalls them.
func record(path string, files []file) (file, error) {
	var lines []recordLine
	for _, f := range files {
		sum := sha256.Sum256(f.content)
		lines = append(lines, recordLine{f.path, "sha256=" + base64.RawURLEncoding.EncodeToString(sum[:]), strconv.Itoa(len(f.content))})
	}
	var list bytes.Buffer
	err := gocsv.MarshalWithoutHeaders(append(lines, recordLine{Path: path}), &list)
	return file{path: path, content: list.Bytes()}, err
}
