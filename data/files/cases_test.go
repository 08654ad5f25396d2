package files

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"hitung/data"
)

// In these tables a slash ends a line, and a line that starts with ! is not a case.
func TestRowsThatAreNotCases(t *testing.T) {
	for about, text := range map[string]string{
		"Jlh":                          "Nama,A,B/x,1,1/y,3,3/z,2,2/!Jlh,6,6",
		"the region's name":            "Kota,Jiwa/a,120/b,340/c,215/!Jawa Barat,675",
		"with a code and a rate":       "Kode,Kota,Jiwa,Persen/11,a,12034,9.1/14,b,34012,7.5/19,c,21577,8.2/21,d,9051,6.6/!0,Indonesia,76674,7.93",
		"means under a name":           "Kota,A,B/a,71.25,8.12/b,68.4,9.55/c,80.13,6.07/d,74.9,7.31/!Nasional,73.67,7.76",
		"a running number":             "No,A,B/1,12,40/2,31,35/3,22,18/4,17,26/!5,82,119",
		"only numbers":                 "a,b,c/4,5,3/3,4,4/5,5,2/2,3,4/4,4,4/!18,21,17",
		"zeros and ones":               "a,b,c,d/1,0,1,1/1,1,0,1/0,1,1,1/1,0,0,1/1,1,0,1/1,0,1,0/1,1,0,1/!6,4,3,6",
		"means of whole answers":       "a,b/4,5/3,4/4,2/!3.67,3.67",
		"means, then sums":             "a,b/4,5/3,4/4,5/5,2/3,3/2,4/!3.5,3.83/!21,23",
		"sums and what follows":        "a,b/4,5/3,4/4,5/5,2/3,3/2,4/!21,23/!0.61,0.35/!Valid,Tidak Valid",
		"a dragged category":           "a,b,c,k/4,5,3,T/3,4,4,R/5,5,2,T/2,3,4,R/4,4,4,T/5,3,5,T/4,5,5,T/!27,29,27,T",
		"one sum in an empty row":      "Barang,Qty,Harga/a,2,1500/b,1,2500/c,4,1000/!,,5000",
		"thousands in the sum":         "k;x;y/a;600;2/b;650;3/c;100;4/!;1.350;9",
		"rows added under the sums":    "a,b,c/14,25,33/23,14,41/35,25,22/12,33,14/!84,97,110/21,22,23/15,16,31",
		"an average answer under sums": "a,b,c/4,5,3/3,4,4/5,5,2/2,3,4/4,4,4/!18,21,17/4,4,3",
		"a first decimal under a sum":  "Nama,A/x,3/y,4/!Jumlah,7/z,3.5",
		"old and new sums":             "Nama,A/x,1/y,2/!Jumlah,3/z,4/w,2/!Jumlah,9",
		"unnamed subtotals":            "Nama,A,B/x,80,70/y,55,62/!,135,132/z,90,71/w,40,66/!,130,137/!,265,269",
		"subtotals beside the group":   "Kelas,Nama,A/7A,x,3/7A,y,4/!7A,Jumlah,7/7B,z,5/7B,w,1/!7B,Jumlah,6",
		"subtotals named by group":     "Kota,A,B/a,120,31/b,341,52/c,215,17/!Jawa,676,100/d,98,44/e,187,29/f,77,35/!Bali,362,108",
		"sum and mean of a section":    "Nama,A/x,1/y,3/!Jumlah,4/!Rata-rata,2/z,5/w,7/!Jumlah,12/!Rata-rata,6",
		"a wrong sum, a right mean":    "Nama,A/x,1/y,4/!Jumlah,55/!Rata-rata,2.5",
		"the total comes first":        "Kota,A,B/!Indonesia,676,100/a,120,31/b,341,52/c,215,17",
		"totals head their sections":   "Kota,A,B/!Jawa,676,100/a,120,31/b,341,52/c,215,17/!Bali,362,108/d,98,44/e,187,29/f,77,35",
		"a name left of the table":     ",a,b/,4,5/,3,4/,5,2/!Jumlah,12,11",
		"rupiah":                       "k;x/a;Rp 1.250.000/b;Rp 730.500/c;Rp 980.000/!Semua;Rp 2.960.500",
		"cents":                        "k,x/a,1000000.10/b,2000000.20/c,1500000.33/!Semua,4500000.63",

		"titles under No":       "No,Nama,A/!Kelas A,,/1,x,3/2,y,4/!Kelas B,,/1,z,5/2,w,7",
		"lettered titles":       "No,Nama,A,B/!I,Pagi,,/1,x,3,1/2,y,4,1/3,v,4,2/!II,Sore,,/1,z,5,2/2,w,7,3",
		"titles without a word": "Kota,A,B/!Sumatera,,/a,1,9/b,7,4/!Jawa,,/c,3,3/d,5,1",
		"one title":             "Nama,A,K/x,3,ya/y,4,no/!Data Uji,,/z,5,ya",
		"short titles":          "Nama,A,K/!Kelas A/x,3,ya/y,4,no/!Kelas B/z,5,ya",
		"titles and subtotals":  "Nama,A,B/!Kelas A,,/x,1,2/y,3,4/!Jumlah,4,6/!Kelas B,,/z,5,1/w,7,1/!Jumlah,12,2/!Total,16,8",

		"chance sums of small answers":    "a,b,c,d,e/1,2,1,1,2/2,1,3,1,1/1,1,1,1,2/4,4,5,3,5",
		"straight-liners":                 "a,b,c,d,e,f/1,1,1,1,1,1/2,2,2,2,2,2/3,3,3,3,3,3/4,4,4,4,4,4/5,5,5,5,5,5",
		"a respondent at the means":       "Nama,A,B,C/x,70,80,60/y,80,90,70/z,90,100,80/w,80,90,70",
		"an unnamed one at the means":     "a,b,c,d/2,4,3,5/4,2,5,3/3,3,4,4/3,3,4,4",
		"a nameless one near the means":   "Nama,a,b,c/x,4,4,3/y,3,4,4/z,4,5,4/,4,4,4",
		"a case that was given the means": "Nama,A,B,K/x,1,2,ya/y,2,7,no/z,7,2,ya/w,3.33,3.67,ya",
		"doubling":                        "Hari,Kasus,Biaya/1,137,1231/2,137,1231/3,274,2462/4,548,4924/5,1096,9848",
		"a cumulative series":             "Bulan,Kumulatif/Jan,101/Feb,253/Mar,477/Apr,831",
		"a series that goes on":           "a,b/1201,3307/2503,4111/3704,7418/5100,9001",
		"a test row without its class":    "A,B,K/1,1,ya/1,2,no/1,1,ya/3,4,",
		"two rows and their sum":          "Nama,Umur/x,20/y,23/z,43",
		"a grade called Average":          "Mutu,Skor/Good,4/Poor,2/Average,3/Good,5/Average,2/Poor,1/Average,4/Good,4",
		"a class called Rata-rata":        "Nama,Skor,Kelas/x,4,Tinggi/y,2,Rendah/z,3,Rata-rata/w,5,Tinggi",
		"indicators called Jumlah":        "Indikator,Nilai/Jumlah Guru,10/Jumlah Kelas,10/Jumlah Siswa,300/Luas,7",
		"every row called Jumlah":         "Hal,A/Jumlah Guru,10/Jumlah Kelas,20/Jumlah Ruang,30/Jumlah Meja,20/Jumlah Kursi,9",
		"a constant column":               "a,b/5,1/5,2/5,7/5,4/5,3",
		"an absent student":               "Nama,A,K/x,3,ya/y,,/z,5,ya",
		"the first student is absent":     "Nama,A,K/x,,/y,3,ya/z,5,ya",
		"a class without values":          "Kelas,A,B/Kelas A,1,2/Kelas B,,/Kelas C,5,1",
		"an absent student last":          "Nama,A/Ani,2/Max,5/Budi,",
		"headings in their own column":    "Atribut,Nilai,n,Ya/Cuaca,,,/,cerah,5,2/,hujan,9,7/Angin,,,/,pelan,8,6/,kencang,6,3",
	} {
		var dirty, clean []string
		for line := range strings.SplitSeq(text, "/") {
			line, skipped := strings.CutPrefix(line, "!")
			dirty = append(dirty, line)
			if !skipped {
				clean = append(clean, line)
			}
		}
		want, _ := mustRead(t, "a.csv", strings.Join(clean, "\n"), Options{Footer: new(0)})
		got, notes := mustRead(t, "a.csv", strings.Join(dirty, "\n"), Options{})
		told := 0
		for _, n := range notes {
			if slices.Contains([]Change{SkippedSections, SkippedSubtotals, SkippedClosing}, n.Change) {
				told += n.Count
			}
		}
		if show(got) != show(want) || told != len(dirty)-len(clean) {
			t.Errorf("%s:\n got %s, %+v\nwant %s", about, show(got), notes, show(want))
		}
		if kept, _ := mustRead(t, "a.csv", strings.Join(dirty, "\n"), Options{Footer: new(0), Decimal: ','}); kept.Rows != len(dirty)-1 {
			t.Errorf("%s: footer = 0 keeps %d rows", about, kept.Rows)
		}
	}
}

func mustRead(t *testing.T, name, text string, o Options) (*data.Table, []Note) {
	t.Helper()
	table, notes, err := Read(t.Context(), name, []byte(text), o)
	if err != nil {
		t.Errorf("%q: %v", text, err)
		return data.NewTable(), nil
	}
	return table, notes
}

func TestSumsAreFoundInALongFile(t *testing.T) {
	const sections, each = 4, 3000
	text := longText(t, "a,b,c", "", 0, "")
	var all [3]int
	for section := range sections {
		var sums [3]int
		for i := range each {
			cells := [3]int{1 + i%5, 1 + (i*i+section)%7, i * 31 % 101}
			text = fmt.Appendf(text, "%d,%d,%d\n", cells[0], cells[1], cells[2])
			for j, x := range cells {
				sums[j], all[j] = sums[j]+x, all[j]+x
			}
		}
		text = fmt.Appendf(text, "%d,%d,%d\n", sums[0], sums[1], sums[2])
	}
	text = fmt.Appendf(text, "%d,%d,%d\n", all[0], all[1], all[2])
	table, notes := mustRead(t, "a.csv", string(text), Options{})
	want := []Note{
		{Change: SkippedSubtotals, Count: sections - 1, Line: each + 2},
		{Change: SkippedClosing, Count: 2, Line: sections*(each+1) + 1},
	}
	if table.Rows != sections*each || fmt.Sprint(notes) != fmt.Sprint(want) {
		t.Errorf("%d rows, %+v", table.Rows, notes)
	}
}

func TestOmittedRowsCountInTheTotals(t *testing.T) {
	for _, total := range []string{"Total,15", "Total,13"} { // by SUM and by SUBTOTAL
		g, _ := splitText(t.Context(), "k,x\na,1\nb,2\nc,4\nd,8\n"+total, nil, 0, true)
		g.omit = func(line int) bool { return line == 3 }
		if table, _, err := g.table(t.Context(), Options{}); err != nil || show(table) != "k|x / 'a'|1 / 'c'|4 / 'd'|8" {
			t.Errorf("%s: %v, %s", total, err, show(table))
		}
	}
}

func TestSavedTotalsLoadBack(t *testing.T) {
	for _, text := range []string{
		"a,b,c\n4,5,3\n3,4,4\n5,5,2\n2,3,4\n4,4,4\n18,21,17", "Nama,A\nx,1\ny,2\nJumlah,3\nz,1", "No,k,A\n1,x,1\n2,y,3\n3,Jumlah,4",
	} {
		table, _ := mustRead(t, "a.csv", text, Options{Footer: new(0)})
		var saved strings.Builder
		if err := WriteCSV(t.Context(), &saved, table, Dialect{Separator: ','}); err != nil {
			t.Fatal(err)
		}
		if loaded, _ := mustRead(t, "a.csv", saved.String(), Options{}); show(loaded) != show(table) {
			t.Errorf("%q gave %s", saved.String(), show(loaded))
		}
	}
}
