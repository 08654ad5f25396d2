package main

import (
	"archive/zip"
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"hitung/data"
)

// A shape is the columns of an invented file. The first holds numbers.
type shape []func(r *rand.Rand) string

func loadJobs() []job {
	var jobs []job
	add := func(what string, t table, s shape, peer, theirs string, goal float64) {
		jobs = append(jobs, job{
			work: "`load` " + what + size(t.rows, len(s)), tables: []table{t}, answer: "sum(d.x0)",
			peer: peer, theirs: "loading." + theirs, goal: goal, judge: same("sum"),
		})
	}
	workbook := func(what, name string, rows int, s shape, inline bool) {
		add(what, table{name + ".xlsx", scaled(rows), s.workbook(inline)}, s, "calamine", "workbook", 2)
	}
	text := func(what, name string, rows int, s shape, theirs string, goal float64) {
		add(what, table{name + ".csv", scaled(rows), s.text}, s, "polars", theirs, goal)
	}
	usual := shape{shortNumber, fewLabels}.times(6)
	with := func(cell func(*rand.Rand) string) shape { return append(usual[:11:11], cell) }
	workbook("of .xlsx", "usual", 60_000, usual, false)
	workbook("of .xlsx with inline strings", "inline", 60_000, usual, true)
	workbook("of .xlsx with names and long numbers", "names", 100_000, shape{longNumber, fullName, longNumber, fewLabels}, false)
	workbook("of .xlsx", "wide", 2_000, usual.times(10), false)
	text("with a quoted field", "quoted", 600_000, with(quoted(fewLabels)), "text", 1.5)
	text("with commas in quotes", "commas", 600_000, with(quoted(around(", "))), "text", 1.5)
	text("with doubled quotes", "doubled", 600_000, with(quoted(around(` "" `))), "text", 1.5)
	text("with line breaks in quotes", "breaks", 600_000, with(quoted(around("\n"))), "text", 1.5)
	text("with every field quoted", "all_quoted", 300_000, shape{quoted(shortNumber), quoted(fewLabels)}.times(10), "text", 1.5)
	text("with 60,000 keys", "many_keys", 600_000, shape{shortNumber, manyKeys, shortNumber}, "text", 1)
	text("with distinct names", "distinct_names", 600_000, shape{shortNumber, fullName, fewLabels}, "text", 1)
	text("with times", "moments", 1_000_000, shape{shortNumber, anyMoment}, "text x1", 1)
	text("of long numbers", "long_numbers", 500_000, shape{longNumber}.times(6), "text", 1)
	text("of long numbers", "wide_numbers", 5_000, shape{longNumber}.times(300), "text", 1)
	return jobs
}

func (s shape) times(n int) (all shape) {
	for range n {
		all = append(all, s...)
	}
	return all
}

func shortNumber(r *rand.Rand) string { return strconv.FormatFloat(50+10*r.NormFloat64(), 'f', 2, 64) }
func longNumber(r *rand.Rand) string  { return strconv.FormatFloat(1+r.NormFloat64(), 'f', -1, 64) }
func fewLabels(r *rand.Rand) string {
	return [...]string{"rendah", "sedang", "tinggi", "ya", "tidak"}[r.IntN(5)]
}
func manyKeys(r *rand.Rand) string { return fmt.Sprintf("K%06d", r.IntN(60_000)) }

func anyMoment(r *rand.Rand) string {
	return time.Unix(16e8+r.Int64N(1e8), 0).UTC().Format(time.DateTime)
}

func fullName(r *rand.Rand) string {
	name := []byte("Xxxxxx Xxxxxxxx")
	for i, c := range name {
		if c != ' ' {
			name[i] = c - 'x' + 'a' + byte(r.IntN(26))
		}
	}
	return string(name)
}

func around(middle string) func(*rand.Rand) string {
	return func(r *rand.Rand) string { return fewLabels(r) + middle + fewLabels(r) }
}

func quoted(cell func(*rand.Rand) string) func(*rand.Rand) string {
	return func(r *rand.Rand) string { return `"` + cell(r) + `"` }
}

// each visits the header, which is line 1, and then the rows.
func (s shape) each(rows int, visit func(line int, cells []string)) {
	r, cells := rand.New(rand.NewPCG(3, uint64(rows))), make([]string, len(s))
	for j := range s {
		cells[j] = fmt.Sprint("x", j)
	}
	visit(1, cells)
	for i := range rows {
		for j, cell := range s {
			cells[j] = cell(r)
		}
		visit(i+2, cells)
	}
}

func (s shape) text(w io.Writer, rows int) {
	s.each(rows, func(_ int, cells []string) { fmt.Fprintln(w, strings.Join(cells, ",")) })
}

// workbook writes the cells as Excel does, with shared strings, or else with the strings inline as openpyxl does.
func (s shape) workbook(inline bool) func(io.Writer, int) {
	const office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	const links = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` +
		`<Relationship Id="rId1" Type="` + office + `/%s" Target="%s"/></Relationships>`
	return func(w io.Writer, rows int) {
		archive := zip.NewWriter(w)
		defer archive.Close()
		part := func(name string) io.Writer {
			w, _ := archive.Create(name) // a buffer cannot fail
			return w
		}
		fmt.Fprintf(part("_rels/.rels"), links, "officeDocument", "xl/workbook.xml")
		fmt.Fprintf(part("xl/_rels/workbook.xml.rels"), links, "worksheet", "worksheets/sheet1.xml")
		fmt.Fprintf(part("xl/workbook.xml"), `<workbook xmlns:r=%q><sheets><sheet name="Data" r:id="rId1"/></sheets></workbook>`, office)
		shared, sheet := data.Dictionary{MatchCase: true}, part("xl/worksheets/sheet1.xml")
		fmt.Fprint(sheet, "<worksheet><sheetData>")
		s.each(rows, func(line int, cells []string) {
			fmt.Fprintf(sheet, `<row r="%d" spans="1:%d" x14ac:dyDescent="0.25">`, line, len(cells))
			for j, cell := range cells {
				fmt.Fprintf(sheet, `<c r="%s%d"`, data.ColumnLetters(j), line)
				switch x, err := strconv.ParseFloat(cell, 64); {
				case err == nil:
					fmt.Fprintf(sheet, `><v>%.17G</v></c>`, x)
				case inline:
					fmt.Fprintf(sheet, ` t="inlineStr"><is><t>%s</t></is></c>`, cell)
				default:
					fmt.Fprintf(sheet, ` t="s"><v>%d</v></c>`, shared.Code(cell))
				}
			}
			fmt.Fprint(sheet, "</row>")
		})
		fmt.Fprint(sheet, "</sheetData></worksheet>")
		fmt.Fprintf(part("xl/sharedStrings.xml"), "<sst><si><t>%s</t></si></sst>", strings.Join(shared.Labels, "</t></si><si><t>"))
	}
}
