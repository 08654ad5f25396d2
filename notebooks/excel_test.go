package notebooks_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"hitung/dsl/dsltest"
	"hitung/dsl/report/export/exporttest"
)

// shipped lists the notebooks in a language. A notebook and its translation calculate the same.
func shipped(t *testing.T, language string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(language, "*.ipynb"))
	if err != nil || len(paths) == 0 {
		t.Fatal("no notebooks: ", err)
	}
	return paths
}

// LibreOffice, given a notebook's workbook without its cached values, must
// arrive at the engine's value in every formula cell. The next test does so in Indonesian.
func TestWorkbooksRecalculate(t *testing.T) {
	t.Parallel()
	paths, out := shipped(t, "en"), filepath.Join(t.TempDir(), "book.xlsx")
	var books []exporttest.Workbook
	for _, path := range paths {
		handIn(t, path, out)
		books = append(books, []byte(dsltest.Read(t, out)))
	}
	for i, got := range exporttest.Recalculate(t, books...) {
		if formulas := exporttest.Agree(t, paths[i], books[i], got); formulas < 20 {
			t.Errorf("the workbook of %s has only %d formulas", paths[i], formulas)
		}
	}
}

// After a cell of data is changed in a notebook's workbook, LibreOffice must
// arrive at what the engine makes of the notebook with the same change.
func TestWorkbooksFollowAnEdit(t *testing.T) {
	t.Parallel()
	var paths []string
	var edited, wanted []exporttest.Workbook
	for _, path := range shipped(t, "id") {
		t.Run(path, func(t *testing.T) {
			book, want := withAnEdit(t, path)
			paths, edited, wanted = append(paths, path), append(edited, book), append(wanted, want)
		})
	}
	for i, got := range exporttest.Recalculate(t, edited...) {
		exporttest.Agree(t, paths[i], wanted[i], got)
	}
}

// A script is a notebook without its outputs.
type script struct {
	Cells []struct {
		Type   string   `json:"cell_type"`
		Source []string `json:"source"`
	} `json:"cells"`
	Metadata json.RawMessage `json:"metadata"`
	Format   int             `json:"nbformat"`
}

// sources lists the expressions that give a notebook its data: datasets, then typed tables.
func (s script) sources() []string {
	var code strings.Builder
	for _, cell := range s.Cells {
		if cell.Type == "code" {
			code.WriteString(strings.Join(cell.Source, "") + "\n")
		}
	}
	return slices.Concat(regexp.MustCompile(`dataset\("\w+"\)`).FindAllString(code.String(), -1),
		regexp.MustCompile(`(?s)\btable\(.*?\],?\s*\)`).FindAllString(code.String(), -1))
}

// export returns the workbook of the notebook with rows in place of one of its sources.
func (s script) export(t *testing.T, source string, rows [][]string) exporttest.Workbook {
	t.Helper()
	s.Cells = slices.Clone(s.Cells)
	for i, cell := range s.Cells {
		s.Cells[i].Source = []string{strings.ReplaceAll(strings.Join(cell.Source, ""), source, `load("data.csv")`)}
	}
	notebook, err := json.Marshal(s)
	dsltest.Must(t, err)
	var content bytes.Buffer
	dsltest.Must(t, csv.NewWriter(&content).WriteAll(rows))
	dir := t.TempDir()
	dsltest.Must(t, os.WriteFile(filepath.Join(dir, "data.csv"), content.Bytes(), 0o600))
	handInFrom(t, "edited.ipynb", bytes.NewReader(notebook), dir, filepath.Join(dir, "book.xlsx"))
	return []byte(dsltest.Read(t, dir, "book.xlsx"))
}

func rowsOf(t *testing.T, source string) [][]string {
	t.Helper()
	s := dsltest.New(t)
	s.Run("save(" + source + `, "data.csv")`)
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(dsltest.Read(t, s.Dir, "data.csv"), "\uFEFF"))).ReadAll()
	dsltest.Must(t, err)
	return rows
}

// withAnEdit gives a cell of a notebook's data the value of another row. It returns the workbook with
// that typed in, and the one exported afresh. It takes the first edit that changes some number and no
// formula, since the shape of a tree and the like are fixed at export.
func withAnEdit(t *testing.T, path string) (edited, fresh exporttest.Workbook) {
	t.Helper()
	const tries = 40 // in each source
	var s script
	var faults []error
	dsltest.Must(t, json.Unmarshal([]byte(dsltest.Read(t, path)), &s))
	for _, source := range s.sources() {
		rows := rowsOf(t, source)
		book, width := s.export(t, source, rows), len(rows[0])-1 // the first column often names the rows
		before := book.Cells(t)
		for i := range min(tries, (len(rows)-1)*width) {
			row, col := rows[1+i/width], 1+i%width
			old := row[col]
			heading := slices.IndexFunc(before, func(c exporttest.Cell) bool { return c.At[1:] == "1" && c.Value == rows[0][col] })
			other := slices.IndexFunc(rows[1:], func(r []string) bool { return r[col] != old && r[col] != "" })
			if old == "" || other < 0 || heading < 0 { // a column that no result uses is not in the workbook
				continue
			}
			row[col] = rows[1+other][col]
			fresh = s.export(t, source, rows)
			row[col] = old
			at := fmt.Sprint(before[heading].At[:1], 2+i/width)
			edits, err := editsBetween(before, fresh.Cells(t), at)
			if err == nil {
				t.Logf("%s of the data is edited, and %d marked cells", at, len(edits)-1)
				return book.Edit(t, edits...), fresh
			}
			faults = append(faults, err)
		}
	}
	t.Fatalf("the workbook follows none of these edits:\n%v", errors.Join(faults...))
	return nil, nil
}

// editsBetween lists the cells to type into one workbook for it to become another: that of the data at the given address, and those
// that are marked as not following it. Nothing else may differ but words and the values of formulas, and some of those must.
func editsBetween(before, after []exporttest.Cell, at string) ([]exporttest.Cell, error) {
	if len(before) != len(after) {
		return nil, fmt.Errorf("%d cells become %d", len(before), len(after))
	}
	var edits []exporttest.Cell
	followed := false
	for i, c := range after {
		switch old := before[i]; {
		case c.String() != old.String() || c.Formula != old.Formula:
			return nil, fmt.Errorf("%s, =%s, becomes %s, =%s", old, old.Formula, c, c.Formula)
		case c.Value == old.Value:
		case c.Formula != "":
			followed = followed || c.Type == "n" && !c.Agrees(old)
		case c.At == at || c.Marked:
			edits = append(edits, c)
		case c.Type != "s":
			return nil, fmt.Errorf("%s changes from %s to %s, with no formula or mark", c, old.Value, c.Value)
		}
	}
	if !followed {
		return nil, errors.New("no number changes")
	}
	return edits, nil
}
