package files

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"hitung/data"
	"hitung/data/lanes"
)

func TestSplitterAgreesWithEncodingCSV(t *testing.T) {
	inside := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "é", ",", `""`, "\n", "\r\n", "x y", strings.Repeat("z", 61)}), 0, 5)
	field := rapid.OneOf(
		rapid.StringMatching(`[a-z0-9.]{0,9}`),
		rapid.Map(inside, func(parts []string) string { return `"` + strings.Join(parts, "") + `"` }),
	)
	rapid.Check(t, func(t *rapid.T) {
		var lines []string
		for _, fields := range rapid.SliceOfN(rapid.SliceOfN(field, 2, 20), 1, 9).Draw(t, "records") {
			lines = append(lines, strings.Join(fields, ","))
		}
		ending := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "ending")
		text := strings.Join(lines, ending) + ending[:rapid.IntRange(0, len(ending)).Draw(t, "last")]
		reference, records := csv.NewReader(strings.NewReader(text)), 0
		reference.FieldsPerRecord = -1
		err := piece{text, 1}.each(',', func(r row) error {
			want, err := reference.Read()
			if line, _ := reference.FieldPos(0); r.line != line || !slices.Equal(r.cells, want) {
				t.Fatalf("line %d is %q, want %q on line %d", r.line, r.cells, want, line)
			}
			records++
			return err
		})
		if err != nil || records != len(lines) {
			t.Fatalf("%d records of %d: %v", records, len(lines), err)
		}
	})
}

// A cell that is read by its form has the value that plain gives it, and no signs but those that were known.
func TestNumbersOfOneFormAreReadAlike(t *testing.T) {
	random, recognised := rand.New(rand.NewPCG(1, 2)), 0
	for column := range 300 {
		p := &part{thousands: []signs{0, dotUnsure, commaUnsure}[column%3], forms: newForms()}
		for range 1000 {
			text := make([]byte, 1+random.IntN(longestForm))
			for i := range text {
				text[i] = "000123456789.,-/:\xae"[random.IntN(12+6*random.IntN(2))]
			}
			if column%5 == 0 {
				text[0] = storedMark[0]
			}
			around := string(text) + "1,2.5,-30000,4,5,6"[:random.IntN(18)]
			cell, got := around[:len(text)], []float64{0}
			want, found := p.plain(cell)
			switch {
			case p.forms.read(got, []string{cell}, 1, lanes.Of(around)) == 1:
				recognised++
				if found == 0 || !p.known.all(found) && len(cell) > 1 || math.Float64bits(got[0]) != math.Float64bits(want) {
					t.Fatalf("%q, with signs %b, is read as %v, want %v", cell, found, got[0], want)
				}
			case found != 0 && p.known.all(found):
				new(body).anyNumber(p, cell, 1)
			case random.IntN(20) == 0:
				p.known |= found
			}
		}
	}
	if recognised < 30_000 {
		t.Errorf("only %d cells had a known form", recognised)
	}
}

// The text is long enough for each block to give up looking for repeats, and for its marks to be counted in stretches.
func TestDistinctLabelsOnAllCores(t *testing.T) {
	const rows = 80_000
	var text strings.Builder
	text.WriteString("x,name\n")
	for i := range rows {
		fmt.Fprintf(&text, "%d.5,\"Néné \"\"%d\"\",\nof a name\"\n", i%7, i)
	}
	text.WriteString(strings.Repeat("1.5,other\n", 300) + "1.5,\n1.5,-\n1.5,\"NÉNÉ \"\"9\"\", of a name\"\n")
	table, notes, err := Read(t.Context(), "a.csv", []byte(text.String()), Options{})
	must(t, err)
	names := table.Column("name")
	for i := range rows {
		if want := fmt.Sprintf(`Néné "%d", of a name`, i); names.Codes[i] != int32(i) || names.Labels[i] != want {
			t.Fatalf("row %d is %q, want %q", i, names.At(i).Label, want)
		}
	}
	if got := names.Codes[rows+299:]; !slices.Equal(got, []int32{rows, data.NoLabel, data.NoLabel, 9}) {
		t.Errorf("the last codes are %v", got)
	}
	if last := notes[len(notes)-1]; last.Change != MergedCase || last.Line != 1+2*rows+303 {
		t.Errorf("the last note is %+v", last)
	}
}

// Blocks hand their spellings on in whatever order the cores finish them.
func TestRepeatedLabelsOnAllCores(t *testing.T) {
	random, text := rand.New(rand.NewPCG(1, 3)), longText(t, "x,name", "", 0, "")
	var labels []string
	var codes []int32
	for i := range 6000 {
		label := fmt.Sprint(strings.Repeat("name", 1+random.IntN(5)), random.IntN(1+i/40))
		code := slices.Index(labels, label)
		if code < 0 {
			code, labels = len(labels), append(labels, label)
		} else if random.IntN(9) == 0 {
			label = strings.ToUpper(label) + " "
		}
		text, codes = fmt.Appendf(text, "%d.5,%s\n", i%7, label), append(codes, int32(code))
	}
	for range 10 {
		table, _, err := Read(t.Context(), "a.csv", text, Options{})
		must(t, err)
		if got := table.Column("name"); !slices.Equal(got.Labels, labels) || !slices.Equal(got.Codes, codes) {
			t.Fatalf("the labels are %q, want %q", got.Labels, labels)
		}
	}
}

// A space before the reference leaves a cell to the scanner of tags. The sheet is long enough to be unpacked ahead.
func TestUsualCellsOnTwoCoresReadAsAnyOthers(t *testing.T) {
	random, sheet := rand.New(rand.NewPCG(1, 2)), []byte(xlsxHeader)
	cells := []string{
		`><v>%d.25</v></c>`, `><v>0.1%016d</v></c>`, ` s="1"><v>0.%d</v></c>`, ` s="2" t="n"><v>45%03d</v></c>`, ` s="%d"/>`,
		` t="s"><v>1</v></c><!-- %d -->`, ` t="inlineStr"><is><t>a %d</t></is></c>`, ` t="inlineStr"><is><t>é &amp; %d</t></is></c>`,
		` t="str"><f>A1</f><v>b%d</v></c>`, ` t="b"><v>%d</v></c>`,
	}
	for line := 2; line < 9000; line++ {
		sheet = fmt.Appendf(sheet, `<row r="%d"><c r="A%[1]d"><v>%d</v></c><c r="B%[1]d"`, line, random.IntN(9))
		sheet = fmt.Appendf(sheet, cells[random.IntN(len(cells))]+"</row>", random.IntN(1000))
	}
	read := func(content []byte) string {
		table, notes, err := Read(t.Context(), "", content, Options{})
		must(t, err)
		return fmt.Sprint(*table.Columns[0], *table.Columns[1], notes)
	}
	content := xlsxOf(t, "", string(sheet))
	if read(content) != read(xlsxOf(t, "", strings.ReplaceAll(string(sheet), "<c r", "<c  r"))) {
		t.Error("the two spellings give different tables")
	}
	content[bytes.LastIndex(content, []byte(".25<"))+1] = '7'
	_, _, err := Read(t.Context(), "", content, Options{})
	wantFault(t, "a wrong checksum", err, Damaged, 0)
}
