package inout

import (
	"strings"

	"hitung/data/files"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

func excerpt(text string) words.Text { return words.Quoted(working.Shortened(text)) }

// LoadNotes words what loading skipped or converted, in a sentence for each kind of change.
func LoadNotes(notes []files.Note) []words.Text {
	var texts []words.Text
	for len(notes) > 0 {
		end := 1
		for end < len(notes) && notes[end].Change == notes[0].Change {
			end++
		}
		texts, notes = append(texts, sentence(notes[:end])), notes[end:]
	}
	return texts
}

// sentence words some notes of one kind, each on another column.
func sentence(notes []files.Note) words.Text {
	n := notes[0]
	each := func(say func(files.Note) words.Text) words.Text { return working.FirstFew(notes, say) }
	count, line := words.Int(n.Count), words.Int(n.Line)
	switch {
	case n.Change == files.ChoseSheet:
		return choseSheet.With(words.Quoted(n.Text), words.QuotedNames(n.Names), words.Quoted(n.Names[0]))
	case n.Change == files.SplitAtGaps && n.Text == "\t":
		return splitAtTabs
	case n.Change == files.KeptHiddenColumns:
		return keptHiddenColumns.With(count, words.Raw(n.Text))
	case n.Change == files.SkippedHiddenColumns:
		return skippedHiddenColumns.With(count, words.Raw(n.Text))
	case n.Change == files.JoinedHeader:
		return joinedHeader.With(count, excerpt(n.As), words.Int(n.Line+n.Count-1))
	case n.Change == files.SkippedClosing && n.Text == "":
		return skippedSums.With(count, line)
	case n.Change == files.GuessedDecimal && strings.Contains(n.Text, ","):
		return guessedDecimal.With(each(found), words.Quoted("."))
	case n.Change == files.GuessedDecimal:
		return guessedDecimal.With(each(found), words.Quoted(","))
	}
	option := words.Join("", words.Raw("["), words.Quoted(n.Column), words.Raw("]"))
	phrase := changes[n.Change]
	if plain, ok := unquoted[n.Change]; ok && n.Private {
		phrase = plain
	}
	return phrase.With(count, line, each(found), each(converted), each(columnOf), option, excerpt(n.Text), words.Int(n.Header))
}

func columnOf(n files.Note) words.Text { return words.Raw(working.Shortened(n.Column)) }

// found words a note's example. Notes are handed in whatever the script goes on to remove, so a private one quotes no cell.
func found(n files.Note) words.Text {
	switch {
	case !n.Private, n.Like != "" && n.LikeAs == "":
		return cellIn.With(excerpt(n.Text), columnOf(n))
	case n.Like != "":
		return cellIn.With(cellsLike.With(excerpt(n.Like)), columnOf(n))
	case n.Line > 0:
		return cellIn.With(cellOnLine.With(words.Int(n.Line)), columnOf(n))
	}
	return cellIn.With(someCells, columnOf(n))
}

func converted(n files.Note) words.Text {
	number := func(as string) words.Text { return words.Func(func(s words.Style) string { return s.Mark(as) }) }
	switch {
	case n.Private && n.LikeAs != "":
		return cellAs.With(cellsLike.With(excerpt(n.Like)), number(n.LikeAs), columnOf(n))
	case n.Private:
		return found(n)
	case n.Change == files.MergedCase:
		return cellAs.With(excerpt(n.Text), excerpt(n.As), columnOf(n))
	}
	return cellAs.With(excerpt(n.Text), number(n.As), columnOf(n))
}

// changes word the notes that need nothing but these: {0} the count, {1} the line, {2} the cells found,
// {3} those with what they became, {4} their columns, {5} the first column in a list, {6} the text, {7} the header's line.
var changes = map[files.Change]words.Phrase{
	files.SplitColumn: words.Say("Each row of the sheet is one cell, so it was split at {6} (to keep it whole: separator = \"\\t\").",
		"Setiap baris di sheet itu hanya satu sel, jadi dipecah pada {6} (agar tetap utuh: separator = \"\\t\")."),
	files.SplitAtGaps: words.Say(`Split the lines at their spaces (to keep them whole: separator = ";").`,
		`Setiap baris dipecah pada spasinya (agar tetap utuh: separator = ";").`),
	files.Unwrapped: words.Say("A spreadsheet had wrapped lines in quotes or padded them with {6}, which was undone (to read them as they are: separator = {6}).",
		"Tanda kutip atau {6} yang ditambahkan spreadsheet pada baris-barisnya dibuang (agar dibaca apa adanya: separator = {6})."),
	files.SingleQuotes: words.Say("Took the single quotes off the values.", "Tanda kutip tunggal dibuang dari nilai-nilainya."),
	files.NoResults: words.Say("{0} {0|formula has|formulas have} no stored result and {0|is|are} missing. Open the workbook in Excel or LibreOffice and save it again.",
		"{0} rumus belum memiliki hasil tersimpan sehingga dianggap kosong. Buka workbook di Excel atau LibreOffice, lalu simpan ulang."),
	files.KeptHiddenRows: words.Say("Read {0} hidden {0|row|rows} too, from line {1} (to leave {0|it|them} out: hidden = false).",
		"{0} baris tersembunyi ikut dibaca, mulai baris {1} (agar dilewati: hidden = false)."),
	files.SkippedHiddenRows: words.Say("Skipped {0} hidden {0|row|rows}, from line {1}.",
		"{0} baris tersembunyi dilewati, mulai baris {1}."),
	files.SkippedTitle: words.Say("Skipped {0} title {0|row|rows}: the table starts on line {1} (another line: header = n).",
		"{0} baris judul dilewati: tabel dimulai di baris {1} (baris lain: header = n)."),
	files.RowNames: words.Say("The header on line {1} is one name short, as R writes it, so the first column holds the names of the rows.",
		"Header di baris {1} kurang satu nama, seperti yang ditulis R, jadi kolom pertama dianggap berisi nama baris."),
	files.NumberHeader: words.Say("Took the numbers on line {1} as column names (if they are data: header = false).",
		"Angka di baris {1} dipakai sebagai nama kolom (jika itu data: header = false)."),
	files.NamedColumn: words.Say("A name was empty or repeated, so the table has {4}.",
		"Ada nama kolom yang kosong atau berulang, sehingga dipakai {4}."),
	files.SkippedColumns: words.Say("Skipped {0} empty {0|column|columns}.", "{0} kolom kosong dilewati."),
	files.SkippedEmpty:   words.Say("Skipped {0} empty {0|row|rows}.", "{0} baris kosong dilewati."),
	files.SkippedRepeats: words.Say("Skipped {0} {0|copy|copies} of the header, from line {1} (to keep them: header = true).",
		"{0} ulangan header dilewati, mulai baris {1} (agar ikut dibaca: header = true)."),
	files.SkippedTable: words.Say("Skipped another table below this one (to read it: header = {1}).",
		"Tabel lain di bawah tabel ini dilewati (untuk membacanya: header = {1})."),
	files.SkippedSections: words.Say("Skipped {0} section {0|title|titles}, from line {1} (to keep {0|it|them}: footer = 0).",
		"{0} judul bagian dilewati, mulai baris {1} (agar ikut dibaca: footer = 0)."),
	files.SkippedSubtotals: words.Say("Skipped {0} {0|row|rows} with the sums or means of other rows, from line {1} (to keep {0|it|them}: footer = 0).",
		"{0} baris berisi jumlah atau rata-rata baris lain dilewati, mulai baris {1} (agar ikut dibaca: footer = 0)."),
	files.SkippedSubheading: words.Say("Skipped {0} {0|row|rows} of remarks under the header, such as {6} on line {1} (to keep {0|it|them}: header = {7}).",
		"{0} baris keterangan di bawah header dilewati, seperti {6} di baris {1} (agar ikut dibaca: header = {7})."),
	files.SkippedBeside: words.Say("Skipped the cells beside the table, such as {6} on line {1} (to keep them: beside = true).",
		"Sel di samping tabel, seperti {6} di baris {1}, dilewati (agar ikut dibaca: beside = true)."),
	files.SkippedClosing: words.Say("Skipped {0} closing {0|row|rows} from line {1}, {6} (to keep {0|it|them}: footer = 0).",
		"{0} baris penutup dilewati, mulai baris {1}, {6} (agar ikut dibaca: footer = 0)."),
	files.KeptClosing: words.Say("Line {1} starts with {6}, but its numbers are not the columns' sums or means, so it is kept as data (to skip it: footer = {0}).",
		"Baris {1} diawali {6}, tetapi angkanya bukan jumlah atau rata-rata kolom, jadi tetap dibaca sebagai data (agar dilewati: footer = {0})."),
	files.FilledMerged: words.Say("{0} merged {0|cell gives its|cells give their} value to each row covered.",
		"Nilai {0} sel gabungan diisikan ke setiap baris yang dicakupnya."),
	files.PaddedRows: words.Say("{0} {0|row has|rows have} fewer fields than the header, first on line {1}; the last cells are taken as missing.",
		"{0} baris memiliki isian lebih sedikit daripada header, pertama di baris {1}; sel terakhirnya dianggap kosong."),
	files.ReadMissing: words.Say("Read as missing: {2} (other marks: missing = [...]).",
		"Dibaca sebagai data kosong: {2} (tanda lain: missing = [...])."),
	files.ReadNumber: words.Say("Read as numbers: {3} (to overrule: decimal = or labels = [...]).",
		"Dibaca sebagai angka: {3} (untuk mengubahnya: decimal = atau labels = [...])."),
	files.DroppedUnit: words.Say("Dropped the unit: {3} (to keep it: labels = {5}).",
		"Satuannya dibuang: {3} (agar tetap ada: labels = {5})."),
	files.KeptCodes: words.Say("Kept as labels, so that no digit is lost: {4} (as numbers: numbers = {5}).",
		"Dibaca sebagai label agar tidak ada digit yang hilang: {4} (sebagai angka: numbers = {5})."),
	files.KeptLabels: words.Say("Mostly numbers, but read as labels because of {2}. Correct the file, or make such cells missing with numbers = {5}.",
		"Sebagian besar angka, tetapi dibaca sebagai label karena ada {2}. Perbaiki berkasnya, atau kosongkan sel seperti itu dengan numbers = {5}."),
	files.MixedUnits: words.Say("Read as labels because the units differ: {2}. Correct the file, or make such cells missing with numbers = {5}.",
		"Dibaca sebagai label karena satuannya berbeda: {2}. Perbaiki berkasnya, atau kosongkan sel seperti itu dengan numbers = {5}."),
	files.ReadDates: words.Say("Read {4} as dates (to keep the text: labels = {5}).",
		"Kolom {4} dibaca sebagai tanggal (agar tetap berupa teks: labels = {5})."),
	files.KeptUnclearDates: words.Say(`Read {4} as labels, since the dates do not show which number is the day. To make dates of them: date(x, order = "dmy"), or "mdy".`,
		`Kolom {4} dibaca sebagai label karena tanggalnya tidak menunjukkan mana angka harinya. Agar menjadi tanggal: date(x, order = "dmy"), atau "mdy".`),
	files.KeptSwappedDates: words.Say("Read as labels, since a spreadsheet may have swapped the day and the month of {2}. Check those dates in the file.",
		"Dibaca sebagai label karena hari dan bulan {2} mungkin tertukar oleh spreadsheet. Periksa tanggal itu di berkasnya."),
	files.KeptFaultyDates: words.Say(`Read as labels, since not every cell is a date like the others: {2}. Correct the file, or use date(x, outside = "missing").`,
		`Dibaca sebagai label karena tidak semua selnya berupa tanggal yang seragam: {2}. Perbaiki berkasnya, atau gunakan date(x, outside = "missing").`),
	files.Trimmed: words.Say("Removed extra white space in {4}.", "Spasi berlebih dibuang di {4}."),
	files.MergedCase: words.Say("Labels that differ only in case are one: {3} (to keep them apart: match_case = true).",
		"Label yang hanya berbeda huruf besar-kecilnya disatukan: {3} (agar tetap berbeda: match_case = true)."),
}

// unquoted take the place of the notes that quote a row which may be no case. Those are said only under [value.Uncut].
var unquoted = map[files.Change]words.Phrase{
	files.SkippedBeside: words.Say("Skipped the cells beside the table, from line {1} (to keep them: beside = true).",
		"Sel di samping tabel dilewati, mulai baris {1} (agar ikut dibaca: beside = true)."),
	files.SkippedClosing: words.Say("Skipped {0} closing {0|row|rows} from line {1} (to keep {0|it|them}: footer = 0).",
		"{0} baris penutup dilewati, mulai baris {1} (agar ikut dibaca: footer = 0)."),
	files.KeptClosing: words.Say("Line {1} is labelled as a total, but its numbers are not the columns' sums or means, so it is kept as data (to skip it: footer = {0}).",
		"Baris {1} ditandai sebagai baris jumlah, tetapi angkanya bukan jumlah atau rata-rata kolom, jadi tetap dibaca sebagai data (agar dilewati: footer = {0})."),
	files.SkippedSubheading: words.Say("Skipped {0} {0|row|rows} of remarks under the header, from line {1} (to keep {0|it|them}: header = {7}).",
		"{0} baris keterangan di bawah header dilewati, mulai baris {1} (agar ikut dibaca: header = {7})."),
}

var (
	choseSheet = words.Say("Read the sheet {0}. There is also data on {1}: choose with sheet = {2}.",
		"Sheet {0} yang dibaca. Ada juga data di {1}: pilih dengan sheet = {2}.")
	splitAtTabs = words.Say("Took each run of tabs as one, as only then do the lines have the same number of fields.",
		"Tab yang berderet dihitung satu, karena hanya dengan begitu jumlah isian setiap baris sama.")
	keptHiddenColumns = words.Say("Read {0} hidden {0|column|columns} too, from column {1} (to leave {0|it|them} out: hidden = false).",
		"{0} kolom tersembunyi ikut dibaca, mulai kolom {1} (agar dilewati: hidden = false).")
	skippedHiddenColumns = words.Say("Skipped {0} hidden {0|column|columns}, from column {1}.",
		"{0} kolom tersembunyi dilewati, mulai kolom {1}.")
	joinedHeader = words.Say("Joined {0} header rows into names such as {1} (one row only: header = {2}).",
		"{0} baris header digabung menjadi nama seperti {1} (satu baris saja: header = {2}).")
	skippedSums = words.Say("Skipped {0} closing {0|row|rows} from line {1}, with the sums or means of the rows above (to keep {0|it|them}: footer = 0).",
		"{0} baris penutup berisi jumlah atau rata-rata baris di atasnya dilewati, mulai baris {1} (agar ikut dibaca: footer = 0).")
	guessedDecimal = words.Say("Took the mark as decimal: {0} (if it separates thousands: decimal = {1}).",
		"Tandanya dianggap tanda desimal: {0} (jika itu pemisah ribuan: decimal = {1}).")
	cellIn     = words.Say("{0} in {1}", "{0} di {1}")
	cellAs     = words.Say("{0} as {1} in {2}", "{0} menjadi {1} di {2}")
	cellsLike  = words.Say("cells like {0}", "sel seperti {0}")
	cellOnLine = words.Say("the cell on line {0}", "sel baris {0}")
	someCells  = words.Say("some cells", "beberapa sel")
)
