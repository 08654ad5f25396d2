// Package texts joins, cuts and measures text.
package texts

import (
	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/eval"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

var textParam = eval.Param{Name: "x", Type: eval.Cells,
	Help: words.Say("text or a column; a number or a date is taken as it is written", "teks atau kolom; angka dan tanggal dipakai sesuai tulisannya")}

// Functions are the package's entries in the function table.
var Functions = eval.Quick([]*eval.Function{
	{
		Name: "concat", Family: eval.FamilyDates, Cellwise: true,
		Help: words.Say(`Joins texts, numbers and dates into one text. Where a part is missing so is the result, unless it is written x ?? "".`,
			`Menyambung teks, angka, dan tanggal menjadi satu teks. Jika ada bagian yang kosong, hasilnya juga kosong, kecuali bagian itu ditulis x ?? "".`),
		Example: `dataset("tennis") | derive(weather = concat(outlook, ", ", humidity)) | head(3)`,
		Params: []eval.Param{{Name: "part", Type: eval.Cells, Rest: eval.Unnamed,
			Help: words.Say("text in quotes, or a column", "teks dalam tanda kutip, atau kolom")}},
		Call: func(c *eval.Call) (value.Value, error) {
			parts := value.Each(c.Rest, func(arg eval.Argument) *value.Expr { return arg.Value.(*value.Expr) })
			return value.Operate(compute.Concat, parts...)
		},
	},
	{
		Name: "substring", Family: eval.FamilyDates, Cellwise: true,
		Help: words.Say("Takes a piece of a text, as a spreadsheet's MID does. Past the text's end it is missing.",
			"Mengambil sepotong teks, seperti MID pada spreadsheet. Jika melewati akhir teks, hasilnya kosong."),
		Example: `table(["NIM"], ["A11.2019.001"], ["A12.2021.047"]) | derive(angkatan = substring(NIM, 5, 4))`,
		Params: []eval.Param{
			textParam,
			{Name: "from", Type: eval.Cells, Help: words.Say("the position of the first character, from 1", "posisi karakter pertama, mulai dari 1")},
			{Name: "length", Type: eval.Cells, Optional: true,
				Help: words.Say("how many characters; otherwise all the rest", "jumlah karakter; jika tidak diisi, sampai akhir teks")},
		},
		Call: substring,
	},
	{
		Name: "word", Family: eval.FamilyDates, Cellwise: true,
		Help: words.Say("Takes one word of a text, or one of the pieces between separators, without the spaces round it. Where there is none it is missing.",
			"Mengambil satu kata dari teks, atau satu bagian di antara pemisah, tanpa spasi di tepinya. Jika tidak ada, hasilnya kosong."),
		Example: `table(["TTL"], ["Kota Malang, 9 Maret 2003"]) | derive(tempat = word(TTL, 1, by = ","), tahun = word(TTL, -1))`,
		Params: []eval.Param{
			textParam,
			{Name: "n", Type: eval.Cells, Help: words.Say("which one: 1 is the first, and -1 the last", "yang keberapa: 1 untuk yang pertama, -1 untuk yang terakhir")},
			{Name: "by", Type: eval.Text, Default: `" "`, Help: words.Say("the separator", "pemisahnya")},
		},
		Call: word,
	},
	{
		Name: "length", Family: eval.FamilyDates, Cellwise: true,
		Help:    words.Say("Counts the characters of a text, spaces included.", "Menghitung jumlah karakter sebuah teks, termasuk spasi."),
		Example: `length("Sangat Puas")`,
		Params:  []eval.Param{textParam},
		Call:    func(c *eval.Call) (value.Value, error) { return value.Operate(compute.Length, c.Expr("x")) },
	},
})

// checkCount refuses an argument that is one number for all rows, and not a whole one that fits.
func checkCount(c *eval.Call, name string, wanted words.Text, fits func(n float64) bool) error {
	if s, single := c.Expr(name).Single(); single && s.Kind == data.Number && !(data.IsWhole(s.Number) && fits(s.Number)) {
		return c.At(name, badCount.Err(words.Raw(name), wanted, s.Type()))
	}
	return nil
}

func substring(c *eval.Call) (value.Value, error) {
	args := []*value.Expr{c.Expr("x")}
	for _, name := range []string{"from", "length"} {
		if !c.Has(name) {
			continue
		}
		if err := checkCount(c, name, fromOne, func(n float64) bool { return n >= 1 }); err != nil {
			return nil, err
		}
		args = append(args, c.Expr(name))
	}
	return value.Operate(compute.Substring, args...)
}

func word(c *eval.Call) (value.Value, error) {
	if err := checkCount(c, "n", fromEitherEnd, func(n float64) bool { return n != 0 }); err != nil {
		return nil, err
	}
	if c.Text("by") == "" {
		return nil, c.At("by", noSeparator.Err())
	}
	return value.Operate(compute.Word, c.Expr("x"), c.Expr("n"), value.Constant(value.Text(c.Text("by"))))
}

var (
	badCount      = words.Say("{0} must be {1}, not {2}", "{0} harus berupa {1}, bukan {2}")
	fromOne       = words.Say("a whole number from 1", "bilangan bulat mulai dari 1")
	fromEitherEnd = words.Say("a whole number from 1, or from -1 to count from the end", "bilangan bulat mulai dari 1, atau dari -1 untuk menghitung dari belakang")
	noSeparator   = words.Say("the separator is empty; single characters are taken with substring", "pemisahnya kosong; untuk mengambil per karakter, gunakan substring")
)
