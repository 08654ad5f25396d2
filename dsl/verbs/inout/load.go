// Package inout reads and writes files: load, dataset and save.
package inout

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"hitung/data"
	"hitung/data/files"
	"hitung/data/samples"
	"hitung/dsl/eval"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// Functions are the package's entries in the function table.
var Functions = eval.Quick(loadFunctions, []*eval.Function{saveEntry})

var loadFunctions = []*eval.Function{
	{
		Name: "load", Family: eval.FamilyInOut,
		Help: words.Say("Reads a table from a CSV, TSV, Excel (.xlsx or .xls), LibreOffice (.ods) or ARFF file. Titles and totals are skipped, and numbers may have a decimal comma, thousands marks, Rp or a unit. A column holds dates if they can be read in one way only. A note says what was skipped or converted, and the options overrule each guess.",
			"Membaca tabel dari berkas CSV, TSV, Excel (.xlsx atau .xls), LibreOffice (.ods), atau ARFF. Judul dan baris jumlah dilewati, dan angka boleh memakai koma desimal, pemisah ribuan, Rp, atau satuan. Kolom menjadi tanggal jika isinya hanya dapat dibaca dengan satu cara. Sebuah catatan menyebutkan apa yang dilewati atau diubah, dan setiap dugaan dapat diganti lewat opsi."),
		Example: "save(dataset(\"tennis\"), \"weather.csv\")\nload(\"weather.csv\")",
		Params: []eval.Param{
			{Name: "path", Type: eval.Text, Role: eval.Path, Help: words.Say("the file's name", "nama berkas")},
			{Name: "sheet", Type: eval.Any, Role: eval.Sheet, Optional: true, Help: words.Say("a worksheet's name or number; otherwise the first with data", "nama atau nomor sheet; jika tidak diisi, sheet pertama yang berisi data")},
			{Name: "header", Type: eval.Any, Optional: true, Help: words.Say("the line or lines with the column names; true for the table's first row, false for none", "nomor baris yang berisi nama kolom, atau daftarnya; true untuk baris pertama tabel, false jika tidak ada")},
			{Name: "separator", Type: eval.Text, Optional: true, Choices: []string{",", ";", "\t"},
				Help: words.Say("the character between fields", "karakter pemisah antarisian")},
			{Name: "decimal", Type: eval.Choice, Optional: true, Choices: []string{".", ","},
				Help: words.Say("the decimal mark", "tanda desimal")},
			{Name: "encoding", Type: eval.Text, Optional: true, Choices: []string{"windows-1252", "utf-16le"}, Help: words.Say("the encoding of text that is not UTF-8", "encoding teks yang bukan UTF-8")},
			{Name: "footer", Type: eval.Whole, Range: eval.Between(0, 100), Optional: true, Help: words.Say("how many closing rows to skip; 0 keeps every total and section title", "banyaknya baris penutup yang dilewati; 0 agar semua baris jumlah dan judul bagian ikut dibaca")},
			{Name: "beside", Type: eval.Flag, Default: "false", Help: words.Say("keep the cells beside the table", "ikut membaca sel di samping tabel")},
			{Name: "below", Type: eval.Flag, Optional: true, Help: words.Say("whether a table below the first is more of its rows", "apakah tabel di bawah tabel pertama merupakan lanjutan barisnya")},
			{Name: "hidden", Type: eval.Flag, Default: "true", Help: words.Say("read a worksheet's hidden rows and columns too", "ikut membaca baris dan kolom yang tersembunyi di sheet")},
			{Name: "missing", Type: eval.Texts, Optional: true, Help: words.Say("what stands for a missing value, in place of -, ? and NA", "tanda data kosong, sebagai ganti -, ?, dan NA")},
			{Name: "labels", Type: eval.Texts, Optional: true, Help: words.Say("the names, in quotes, of columns to read as labels", "nama kolom, dalam tanda kutip, yang dibaca sebagai label")},
			{Name: "numbers", Type: eval.Texts, Optional: true, Help: words.Say("the names of columns to read as numbers; their other cells become missing", "nama kolom yang dibaca sebagai angka; sel lainnya menjadi kosong")},
			{Name: "match_case", Type: eval.Flag, Default: "false",
				Help: words.Say("keep apart labels that differ only in case, such as AA, Aa and aa",
					"membedakan label yang hanya berbeda huruf besar-kecilnya, seperti AA, Aa, dan aa")},
		},
		Call: load,
	},
	{
		Name: "dataset", Family: eval.FamilyInOut,
		Help: words.Say("Gives one of the sample tables that are built in."+credits(words.English),
			"Memberikan salah satu tabel contoh bawaan."+credits(words.Indonesian)),
		Example: `dataset("tennis")`,
		Params: []eval.Param{{Name: "name", Type: eval.Text, Choices: samples.Names(),
			Help: words.Say("the dataset's name", "nama dataset")}},
		Call: dataset,
	},
}

func credits(lang words.Lang) string {
	var text strings.Builder
	for _, s := range samples.All() {
		text.WriteString(" " + s.Name + ": " + words.Default(lang).Say(words.Say(s.Credit, s.CreditID)) + ".")
	}
	return text.String()
}

func dataset(c *eval.Call) (value.Value, error) {
	name := c.Text("name")
	t, err := samples.Read(name, files.Options{NoDates: value.IsUndated(c.Ctx)})
	if errors.Is(err, samples.ErrUnknown) {
		problem := noDataset.Err(words.Quoted(name)).Hint(words.Join(" ",
			datasetsAre.With(words.QuotedNames(samples.Names())), ownFile.With(words.Quoted(name+".xlsx"))))
		if path.Ext(name) != "" {
			return nil, c.At("name", problem.Hint(ownFile.With(words.Quoted(name))))
		}
		return nil, c.At("name", problem.Hint(words.SuggestQuoted(name, samples.Names())))
	} else if err != nil {
		return nil, err
	}
	return value.Loaded(c.Ctx, name, t), nil
}

func load(c *eval.Call) (value.Value, error) {
	options, err := loadOptions(c)
	if err != nil {
		return nil, err
	}
	return Load(c, "path", options)
}

// Load reads the file that one of a call's arguments names.
func Load(c *eval.Call, param string, options files.Options) (value.Value, error) {
	name := c.Text(param)
	content, err := c.ReadFile(name)
	if err != nil {
		return nil, c.At(param, err)
	}
	options.NoDates = value.IsUndated(c.Ctx)
	t, notes, err := files.Read(c.Ctx, name, content, options)
	if refusal, ok := errors.AsType[*files.Error](err); ok {
		return nil, c.At(param, Refusal(name, refusal))
	} else if err != nil {
		return nil, err
	}
	base := name[strings.LastIndexAny(name, `/\`)+1:]
	loaded := value.Loaded(c.Ctx, strings.TrimSuffix(base, path.Ext(base)), t)
	for i := range notes {
		notes[i].Private = !value.IsUncut(c.Ctx)
	}
	c.Note(LoadNotes(notes)...)
	if len(content) <= maxHandWork {
		options.Labels, options.Numbers = t.Names(), nil
		loaded.WrittenAs(func() *data.Table {
			written, _, _ := files.Read(context.Background(), name, content, options)
			return written
		})
	}
	return loaded, nil
}

// maxHandWork is the size of the largest file that is kept for check to see how its numbers were written.
const maxHandWork = 256 << 10

func loadOptions(c *eval.Call) (files.Options, error) {
	o := files.Options{Encoding: c.Text("encoding"), Beside: c.Flag("beside"), Labels: c.Texts("labels"), Numbers: c.Texts("numbers")}
	o.SkipHidden, o.MatchCase = !c.Flag("hidden"), c.Flag("match_case")
	refuse := func(option string, wanted words.Phrase) (files.Options, error) {
		return o, c.At(option, badOption.Err(words.Raw(option), wanted, words.Raw(c.Source(option))))
	}
	if c.Has("decimal") {
		o.Decimal = rune(c.Text("decimal")[0])
	}
	if c.Has("footer") {
		o.Footer = new(c.Int("footer"))
	}
	if c.Has("below") {
		o.Below = new(c.Flag("below"))
	}
	if c.Has("missing") {
		o.Missing = append([]string{}, c.Texts("missing")...)
	}
	if c.Has("separator") {
		spelt := strings.NewReplacer("tab", "\t", `\t`, "\t")
		switch separator := spelt.Replace(c.Text("separator")); {
		case separator == "::":
			o.Separator = files.DoubleColon
		case len(separator) == 1 && files.ValidSeparator(rune(separator[0])):
			o.Separator = rune(separator[0])
		default:
			return refuse("separator", wantSeparator)
		}
	}
	if c.Has("sheet") {
		o.Sheet, o.SheetNumber = c.Text("sheet"), position(c.Options["sheet"])
		if o.Sheet == "" && o.SheetNumber == 0 {
			return refuse("sheet", wantSheet)
		}
	}
	switch header := c.Options["header"].(type) {
	case nil:
	case value.List:
		o.HeaderLines = value.Each(header, position)
		if len(header) == 0 || o.HeaderLines[0] == 0 || !slices.IsSorted(o.HeaderLines) {
			return refuse("header", wantHeader)
		}
	default:
		switch s, _ := header.(value.Scalar); {
		case s.Datum == data.Truth(true):
			o.Header = files.HasHeader
		case s.Datum == data.Truth(false):
			o.Header = files.NoHeader
		case position(header) > 0:
			o.HeaderLines = []int{position(header)}
		default:
			return refuse("header", wantHeader)
		}
	}
	return o, nil
}

// position returns v if it is a whole number from 1, and otherwise 0.
func position(v value.Value) int {
	if s, ok := v.(value.Scalar); ok && s.Kind == data.Number && data.IsWhole(s.Number) && s.Number >= 1 && s.Number < 1<<31 {
		return int(s.Number)
	}
	return 0
}

var (
	noDataset     = words.Say("there is no dataset {0}", "tidak ada dataset {0}")
	datasetsAre   = words.Say("The datasets are {0}.", "Dataset yang tersedia: {0}.")
	badOption     = words.Say("{0} must be {1}, not {2}", "{0} harus berupa {1}, bukan {2}")
	ownFile       = words.Say("A file of your own is read with load({0}).", "Berkas Anda sendiri dibaca dengan load({0}).")
	wantHeader    = words.Say("true, false, a line number or a list of them in order", "true, false, nomor baris, atau daftar nomor baris yang berurutan")
	wantSheet     = words.Say("a sheet's name or number", "nama atau nomor sheet")
	wantSeparator = words.Say("one character, such as \",\", \";\" or \"\\t\"", "satu karakter, seperti \",\", \";\", atau \"\\t\"")
)
