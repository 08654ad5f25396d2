package xlsx

import (
	"fmt"

	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/words"
)

// Sentences, figures and stored values cannot follow an edit. So a workbook watches its data: a sheet
// holds a checksum of each column, and once one differs, all that stays as exported is struck out. A
// copy of the data would be simpler, but would keep what a student deletes before handing the file in.

// The names of the two cells that every worksheet asks.
const (
	editedName  = "DataEdited"
	emptiedName = "CellEmptied"
)

var (
	watchSheet = words.Say("Edits", "Perubahan")
	watchIntro = words.Say("This sheet notices an edit of the data, so that the other sheets can strike out what may no longer hold.",
		"Sheet ini mendeteksi perubahan data agar sheet lain dapat mencoret hal yang mungkin tidak berlaku lagi.")
	watchAll      = words.Say("All columns", "Semua kolom")
	watchEdited   = words.Say("Edited", "Diubah")
	watchEmptied  = words.Say("Emptied", "Dikosongkan")
	watchChecksum = words.Say("Checksum at export", "Checksum saat ekspor")
	watchFilled   = words.Say("Filled cells at export", "Sel terisi saat ekspor")

	editedWarning = words.Say("The data has been edited. What is struck through was worked out for the data as it was. To renew it, change the data file and export again.",
		"Data telah diubah. Bagian yang tercoret dihitung dari data sebelum diubah. Untuk memperbaruinya, ubah berkas data lalu ekspor lagi.")
	figureWarning = words.Say("This figure is out of date: it shows the data before the edit.",
		"Gambar ini tidak berlaku lagi karena dibuat dari data sebelum diubah.")
)

// planWatch adds the sheet that watches the data: as it was loaded, and
// where it is copied to chosen rows, since a student may type there too.
func (b *book) planWatch() {
	var columns []*column
	for _, s := range b.sheets {
		for _, series := range s.Given {
			if c := b.columns[series]; c != nil && s.Rows > 0 && (s.Loaded || s.Fixed) && isCopy(series) {
				columns = append(columns, c)
			}
		}
	}
	if columns == nil || b.stopped() {
		return
	}
	b.watch = &worksheet{widths: []float64{widest, 14, 14, 24, 24}, rows: func(g *grid) { g.writeWatch(columns) }}
	b.name(b.watch, b.style.Say(watchSheet))
}

// The columns of the watching sheet, and the row that sums them up.
const (
	editedColumn = iota + 1
	emptiedColumn
	checksumColumn
	filledColumn

	watchTotalRow = 2
)

// watchNames defines the names that the other sheets use.
func (b *book) watchNames() string {
	if b.watch == nil {
		return ""
	}
	define := func(name string, col int) string {
		cell := b.watch.prefix + place{row: watchTotalRow, col: col}.absolute()
		return `<definedName name="` + name + `">` + markup.Replace(cell) + "</definedName>"
	}
	return define(emptiedName, emptiedColumn) + define(editedName, editedColumn)
}

func (g *grid) writeWatch(columns []*column) {
	box, no := look{boxed: true}, data.Truth(false)
	g.line(g.style.Say(watchIntro), look{font: noteFont})
	g.open(1)
	for col, text := range []words.Text{words.Column, watchEdited, watchEmptied, watchChecksum, watchFilled} {
		g.text(col, 1, g.style.Say(text), heading)
	}
	g.shut()
	g.open(1)
	g.text(0, 1, g.style.Say(watchAll), look{boxed: true, font: boldFont})
	for _, col := range []int{editedColumn, emptiedColumn} {
		below := place{row: g.row + 1, col: col}.relative() + ":" + place{row: g.row + len(columns), col: col}.relative()
		g.spelled(col, "OR("+below+")", false, no, look{boxed: true, font: boldFont})
	}
	g.shut()
	for _, c := range columns {
		cells := c.top.on.prefix + c.top.absolute() + ":" + c.at(c.sheet.Rows-1).absolute()
		sum, filled := c.checksum(cells), "SUMPRODUCT(--"+isKnown(cells)+")"
		was, wasFilled := g.here(checksumColumn).relative(), g.here(filledColumn).relative()
		edited := fmt.Sprintf("OR(ABS(%s-%s)>%s,%s<>%s)", sum.formula, was, number(sum.slack), filled, wasFilled)
		g.open(1)
		g.text(0, 1, c.top.on.name+": "+g.style.Say(c.Title()), box)
		g.spelled(editedColumn, "IFERROR("+edited+",TRUE)", false, no, box)
		g.spelled(emptiedColumn, "IFERROR("+filled+"<"+wasFilled+",TRUE)", false, no, box)
		g.value(checksumColumn, data.Num(sum.value), box)
		g.value(filledColumn, compute.Reduce(compute.Count, c.Column, nil), box)
		g.shut()
	}
}
