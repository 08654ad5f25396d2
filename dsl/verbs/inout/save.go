package inout

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"hitung/data/files"
	"hitung/data/folder"
	"hitung/dsl/eval"
	"hitung/dsl/report"
	"hitung/dsl/report/export"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

var saveEntry = &eval.Function{
	Name: "save", Family: eval.FamilyInOut, Effect: true,
	Help: words.Say("Writes a value to a file, in the format that the name ends with. A table can be .csv, .tsv or .arff; any result can be .docx, .xlsx, .html, .md or .tex; a picture can be .png or .svg. A list saves several results in one document, and a map such as {\"Data\": d} gives each a heading.",
		"Menyimpan sebuah nilai ke berkas, dengan format sesuai akhiran namanya. Tabel dapat disimpan sebagai .csv, .tsv, atau .arff; hasil apa pun sebagai .docx, .xlsx, .html, .md, atau .tex; gambar sebagai .png atau .svg. Sebuah daftar menyimpan beberapa hasil dalam satu dokumen, dan pasangan seperti {\"Data\": d} memberi judul pada tiap hasil."),
	Example: `save(dataset("tennis"), "tennis.arff")`,
	Params: []eval.Param{
		{Name: "value", Type: eval.Any, Help: words.Say("what to save", "yang akan disimpan")},
		{Name: "path", Type: eval.Text, Role: eval.Path, Help: words.Say("the file's name", "nama berkas")},
		{Name: "chapter", Type: eval.Whole, Range: eval.Between(0, report.MaxChapter), Optional: true, Help: words.Say(
			"the chapter in captions such as Table 4.6", "nomor bab pada judul seperti Tabel 4.6")},
		{Name: "overwrite", Type: eval.Flag, Optional: true, Help: words.Say(
			"with true, an edited file or one not saved by hitung is replaced too, and set aside as in bab4.old.docx; "+
				"with false, any file of that name stays, and the new one is numbered, as in bab4-2.docx",
			"jika true, berkas yang sudah disunting atau bukan buatan hitung ikut ditimpa dan dicadangkan, misalnya bab4.old.docx; "+
				"jika false, berkas lama selalu dipertahankan dan berkas baru diberi nomor, misalnya bab4-2.docx")},
		{Name: "decimal", Type: eval.Choice, Optional: true, Choices: []string{".", ","}, Help: words.Say(
			`the decimal mark in a .csv or .tsv; with "," a .csv has semicolons, as Excel expects under Indonesian settings`,
			`tanda desimal pada .csv atau .tsv; dengan "," pemisah .csv menjadi titik koma, sesuai Excel berpengaturan Indonesia`)},
		{Name: "template", Type: eval.Text, Role: eval.Path, Optional: true, Help: words.Say(
			"a Word file whose styles, page, header and footer a .docx takes",
			"berkas Word yang gaya, halaman, header, dan footer-nya dipakai untuk .docx")},
	},
	Call: save,
}

var tableExtensions = []string{".csv", ".tsv", ".arff"}

func save(c *eval.Call) (value.Value, error) {
	name := c.Text("path")
	written, err := savedFiles(c, name)
	if err == nil && c.Has("overwrite") && !c.Flag("overwrite") {
		written, err = numbered(c, written)
	}
	if err != nil {
		return nil, err
	}
	// The named file goes last, so that it never refers to a figure that is not there.
	var batch []folder.File
	for _, file := range slices.Backward(written) {
		batch = append(batch, folder.File{Path: file.Path, Content: file.Content})
	}
	if err := c.Save(batch, c.Flag("overwrite")); err != nil {
		return nil, c.At("path", err)
	}
	name = written[0].Path
	saved := []string{name}
	for _, file := range written[1:] {
		if strings.EqualFold(path.Ext(file.Path), path.Ext(name)) { // more pictures, rather than parts of a document
			saved = append(saved, file.Path)
		}
	}
	c.Note(words.Saved.With(words.Names(saved)))
	return nil, nil
}

// numbered moves a document and its figures to the first numbered name at which they replace nothing.
func numbered(c *eval.Call, written []export.File) ([]export.File, error) {
	extension := path.Ext(written[0].Path)
	stem := strings.TrimSuffix(written[0].Path, extension)
	replaces := func(f export.File) bool { return c.WouldReplace(f.Path, f.Content) }
	for n := 2; slices.ContainsFunc(written, replaces); n++ {
		name := fmt.Sprintf("%s-%d%s", stem, n, extension)
		if len(written) == 1 {
			written[0].Path = name
			continue
		}
		var err error
		written, err = savedFiles(c, name) // figures are named after their document
		if err != nil {
			return nil, err
		}
	}
	return written, nil
}

func savedFiles(c *eval.Call, name string) (written []export.File, err error) {
	switch extension := strings.ToLower(path.Ext(name)); {
	case c.Has("decimal") && extension != ".csv" && extension != ".tsv":
		err = c.At("decimal", decimalOnlyInText.Err().Hint(decimalOnlyInTextFix))
	case c.Has("template") && !export.TakesTemplate(name):
		err = c.At("template", templateOnlyInWord.Err())
	case slices.Contains(tableExtensions, extension):
		written, err = tableFile(c, name, extension)
	case slices.Contains(export.Extensions, extension):
		written, err = documentFiles(c, name, extension)
	default:
		endings := words.Each[words.Raw](slices.Concat(tableExtensions, export.Extensions))
		problem := noSuchFormat.Err(words.Quoted(name)).Hint(noSuchFormatFix.With(words.Either(endings...)))
		switch extension {
		case ".pdf":
			problem.Hint(saveAsPDF)
		case ".doc", ".xls":
			problem.Hint(words.WriteInstead.With(words.Quoted(name + "x")))
		}
		err = c.At("path", problem)
	}
	if err == nil {
		err = c.Ctx.Err()
	}
	return written, err
}

func tableFile(c *eval.Call, name, extension string) ([]export.File, error) {
	t := c.Table("value")
	if t == nil {
		return nil, onlyForTables.Err(words.Raw(extension), c.Options["value"].Type()).Hint(saveAsDocument)
	}
	var b bytes.Buffer
	var err error
	dialect := files.Dialect{Separator: ',', DecimalComma: c.Text("decimal") == ","}
	if extension == ".tsv" {
		dialect.Separator = '\t'
	} else if dialect.DecimalComma {
		dialect.Separator = ';'
	}
	if extension == ".arff" {
		err = files.WriteARFF(c.Ctx, value.Limited(&b), t.Table, strings.TrimSuffix(path.Base(name), path.Ext(name)))
	} else {
		err = files.WriteCSV(c.Ctx, value.Limited(&b), t.Table, dialect)
	}
	return []export.File{{Path: name, Content: b.Bytes()}}, err
}

func documentFiles(c *eval.Call, name, extension string) ([]export.File, error) {
	v, settings := c.Options["value"], c.Settings()
	blocks := v.Show()
	if t, ok := v.(*value.Table); ok && extension == ".xlsx" {
		blocks = []report.Block{t.Cases(t.Caption)}
	}
	if err := value.Showable(blocks); err != nil {
		return nil, err
	}
	pictured := slices.ContainsFunc(blocks, func(b report.Block) bool { _, ok := b.(report.Figure); return ok })
	if plotter, ok := v.(value.Plotter); ok && !pictured && (extension == ".png" || extension == ".svg") {
		figures, err := plotter.Plot(c.Ctx)
		if err != nil {
			return nil, err
		}
		for _, figure := range figures {
			blocks = append(slices.Clip(blocks), figure)
		}
	}
	doc := report.Document{Parts: []report.Part{{Style: settings.Style, Blocks: blocks}}, Chapter: settings.Chapter}
	if c.Has("chapter") {
		doc.Chapter = c.Int("chapter")
	}
	if c.Has("template") {
		content, err := c.ReadFile(c.Text("template"))
		if err == nil {
			doc.Template, err = export.ReadTemplate(c.Text("template"), content)
		}
		if err != nil {
			return nil, c.At("template", err)
		}
	}
	return export.Files(c.Ctx, doc, name)
}

var (
	noSuchFormat         = words.Say("the ending of {0} names no format that can be saved", "akhiran {0} bukan format yang dapat disimpan")
	noSuchFormatFix      = words.Say("End the name with {0}.", "Akhiri nama berkas dengan {0}.")
	onlyForTables        = words.Say("only a table can be saved as {0}, and this is {1}", "hanya tabel yang dapat disimpan sebagai {0}, sedangkan ini {1}")
	decimalOnlyInText    = words.Say("decimal is only for .csv and .tsv files", "decimal hanya berlaku untuk berkas .csv dan .tsv")
	decimalOnlyInTextFix = words.Say(`Leave it out. A document has decimal commas after settings(lang = "id").`,
		`Hapus opsi ini. Dokumen memakai koma desimal setelah settings(lang = "id").`)
	templateOnlyInWord = words.Say("template is only for .docx files", "template hanya berlaku untuk berkas .docx")
	saveAsPDF          = words.Say("Save it as .docx, and make the PDF from Word.", "Simpan sebagai .docx, lalu buat PDF-nya dari Word.")
	saveAsDocument     = words.Say("Any result can be saved as .docx or .xlsx.", "Hasil apa pun dapat disimpan sebagai .docx atau .xlsx.")
)
