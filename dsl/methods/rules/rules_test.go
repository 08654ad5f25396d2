package rules_test

import (
	"archive/zip"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "hitung/data/need/seeded"
	"hitung/dsl/dsltest"
	"hitung/dsl/report"
	"hitung/dsl/report/export/exporttest"
	"hitung/dsl/value"
)

var methods = []string{"apriori", "fp_growth"}

func TestAgreesWithMlxtend(t *testing.T) {
	s := dsltest.New(t)
	want := dsltest.Peer[map[string][]float64](s, "mlxtend", "testdata/peer.py")
	for _, method := range methods {
		s.Run(`found = load("baskets.csv") | ` + method + `(col(1..14), support = 0.06)`)
		got := map[string][]float64{}
		sets, rules := s.Run("found.itemsets").Value.(*value.Table), s.Run("found.rules").Value.(*value.Table)
		for row, numbers := range s.Numbers("found.itemsets", "support") {
			got[sets.Columns[0].At(row).Label] = numbers
		}
		for row, numbers := range s.Numbers("found.rules", "support", "confidence", "lift") {
			got[rules.Columns[0].At(row).Label+" > "+rules.Columns[1].At(row).Label] = numbers
		}
		if rules.Rows < 100 {
			t.Errorf("only %d rules", rules.Rows)
		}
		dsltest.Near(t, method, want, got, 1e-12)
	}
}

var goods = []string{"gula pasir", "kopi", "roti", "susu", "teh"}

// A form writes baskets as students have them.
type form struct {
	args   string
	header string
	rows   func(basket int, items []string) string
}

func eachItem(row func(basket int, item string) string) func(int, []string) string {
	return func(basket int, items []string) (rows string) {
		for _, item := range append(slices.Clone(items), items[0]) {
			rows += row(basket, item) + "\n"
		}
		return rows
	}
}

func list(before, between, after string) func(int, []string) string {
	return func(basket int, items []string) string {
		return fmt.Sprintf("T%d,\"%s%s%s\"\n", basket, before, strings.Join(items, between), after)
	}
}

func ticks(yes func(basket int) string, no string) form {
	return form{"col(1..6)", "id," + strings.Join(goods, ","), func(basket int, items []string) string {
		row := fmt.Sprint("T", basket)
		for _, item := range goods {
			row += "," + map[bool]string{true: yes(basket), false: no}[slices.Contains(items, item)]
		}
		return row + "\n"
	}}
}

func always(word string) func(int) string { return func(int) string { return word } }

var forms = []form{
	{"barang, by = nota", "nota,barang", eachItem(func(b int, item string) string { return fmt.Sprint(100+b, ",", item) })},
	{"barang, by = [hari, kasir]", "hari,kasir,barang", eachItem(func(b int, item string) string {
		return fmt.Sprintf("2024-03-%02d,K%d,%s", 1+b/3, b%3, item)
	})},
	{"barang", "id,barang", list("", ", ", "")},
	{"barang, by = id", "id,barang", list(" ", " ;", "; ")},
	{"barang", "id,barang", list("{", ",,", "}")},
	{"barang", "id,barang", list("", " | ", ".")},
	{"barang", "id,barang", func(b int, items []string) string {
		return list("", ",  ", ", "+strings.ToUpper(strings.ReplaceAll(items[0], " ", "  ")))(b, items)
	}},
	ticks(always("1"), "0"), ticks(always("1"), ""), ticks(always("Ya"), "Tidak"), ticks(always("Y"), "T"), ticks(always("t"), "?"),
	ticks(always("✓"), "x"), ticks(always("x"), ""), ticks(func(b int) string { return fmt.Sprint(1 + b%3) }, "0"),
	{"item1..item5", "id,item1,item2,item3,item4,item5", func(b int, items []string) string {
		return fmt.Sprint("T", b, ",", strings.Join(items, ","), strings.Repeat(",", len(goods)-len(items)), "\n")
	}},
}

// load writes the baskets in a form, and returns the code that reads them.
func (f form) load(s *dsltest.Session, name string, baskets [][]string) string {
	file := f.header + "\n"
	for i, items := range baskets {
		file += f.rows(i+1, items)
	}
	s.Write(name, file)
	return fmt.Sprintf("load(%q)", name)
}

func TestEveryFormGivesTheSameResult(t *testing.T) {
	s, files := dsltest.New(t), 0
	rapid.Check(t, func(r *rapid.T) {
		basket := rapid.SliceOfNDistinct(rapid.SampledFrom(goods), 1, len(goods), rapid.ID[string])
		baskets := append(rapid.SliceOfN(basket, 2, 12).Draw(r, "baskets"), goods, goods[:1], goods[1:2])
		options := fmt.Sprint(", support = 0.", rapid.IntRange(1, 5).Draw(r, "support"), ")")
		var results []string
		for _, f := range []form{forms[0], rapid.SampledFrom(forms[1:]).Draw(r, "form")} {
			files++
			code := f.load(s, fmt.Sprint(files, ".csv"), baskets) + " | " + rapid.SampledFrom(methods).Draw(r, "method") + "(" + f.args + options
			results = append(results, s.JSON(code))
			s.Blocks(code + " | steps()")
		}
		if results[0] != results[1] {
			r.Errorf("%s\ngives %s\nwant  %s", dsltest.Read(t, s.Dir, fmt.Sprint(files, ".csv")), results[1], results[0])
		}
	})
}

var someBaskets = [][]string{{"roti", "susu"}, {"teh", "gula pasir", "kopi"}, {"susu", "roti", "teh"}, {"kopi", "gula pasir"}, {"roti"}, goods}

// With one item of the data changed, a workbook's formulas give what an export of the changed data does.
func TestWorkbooksFollowTheData(t *testing.T) {
	s, changed := dsltest.New(t), slices.Clone(someBaskets)
	changed[0] = []string{"roti", "kopi"}
	var edited, wanted []exporttest.Workbook
	for i, f := range []form{forms[0], forms[2], forms[7], forms[9], forms[len(forms)-1]} {
		export := func(baskets [][]string) exporttest.Workbook {
			s.Run(fmt.Sprintf(`save((%s | %s(%s, support = 0.1, confidence = 0)).itemsets | select(items, count, support), "book.xlsx")`,
				f.load(s, "t.csv", baskets), methods[i%2], f.args))
			return exporttest.Workbook(dsltest.Read(t, s.Dir, "book.xlsx"))
		}
		before, after := export(someBaskets), export(changed)
		old, followed := before.Cells(t), 0
		var edits []exporttest.Cell
		for j, c := range after.Cells(t) {
			if c.Value != old[j].Value && c.Formula != "" {
				followed++
			} else if c.Value != old[j].Value {
				edits = append(edits, c)
			}
			if c.Value != old[j].Value && c.Marked {
				t.Errorf("%s: %s does not follow the data", f.args, c)
			}
		}
		if followed < 8 {
			t.Errorf("%s: only %d formulas change", f.args, followed)
		}
		edited, wanted = append(edited, before.Edit(t, edits...)), append(wanted, after)
	}
	for i, got := range exporttest.Recalculate(t, edited...) {
		exporttest.Agree(t, fmt.Sprint("form ", i), wanted[i], got)
	}
}

func TestWorkingRecalculates(t *testing.T) {
	dsltest.New(t).Recalculates(100,
		`dataset("baskets") | fp_growth(item, by = receipt, support = 3, confidence = 0.75) | steps()`,
		`dataset("tennis") | apriori(outlook..play, support = 0.25, confidence = 0.8) | steps()`)
}

// shop writes baskets in which any item is as likely as another, with some chance.
func shop(s *dsltest.Session, baskets, items int, chance float64) {
	var file strings.Builder
	r := rand.New(rand.NewPCG(1, 9))
	file.WriteString("basket,item\n")
	for cell := range baskets * items {
		if r.Float64() < chance {
			fmt.Fprintf(&file, "%d,p%d\n", cell/items, cell%items)
		}
	}
	s.Write("shop.csv", file.String())
}

func TestTooLowASupportNamesOneThatWorks(t *testing.T) {
	s, hint := dsltest.New(t), regexp.MustCompile(`support = ([\d.]+) gives (\d+) itemsets and (\d+) rules`)
	for _, test := range []struct {
		method, past string
		items        int
	}{{"apriori", "itemsets", 40}, {"fp_growth", "itemsets", 40}, {"apriori", "rules", 15}} {
		shop(s, 30, test.items, map[string]float64{"itemsets": 0.5, "rules": 0.75}[test.past])
		call := `load("shop.csv") | ` + test.method + `(item, by = basket, confidence = 0.1, support = `
		refusal := s.Error(call + "0.01)")
		dsltest.Contains(t, refusal, test.past+" are past the limit")
		named := hint.FindStringSubmatch(refusal)
		if named == nil {
			t.Fatal(refusal)
		}
		if got, want := s.JSON("r = "+call+named[1]+")\n[r.itemsets.rows, r.rules.rows]"), "["+named[2]+","+named[3]+"]"; got != want {
			t.Errorf("%s: got %s, want %s", refusal, got, want)
		}
	}
	shop(s, 3, 20, 1)
	dsltest.Contains(t, s.Error(`load("shop.csv") | fp_growth(item, by = basket)`), "20 items are in every basket")
}

func TestWorkingOfLargeDataIsShort(t *testing.T) {
	s := dsltest.New(t)
	shop(s, 2000, 300, 0.03)
	for _, method := range methods {
		s.Run(`found = load("shop.csv") | ` + method + `(item, by = basket, support = 2, confidence = 0.1)`)
		usual, whole := report.Size(s.Blocks("found | steps()")...), report.Size(s.Run(`found | steps(rows = 60)`).Blocks()...)
		if usual > 5000 || whole <= usual {
			t.Errorf("%s shows %d cells, and %d when more rows are asked for", method, usual, whole)
		}
		dsltest.Contains(t, s.Text("found | steps()"), "The first 30 of", "10 of the 2000 rows", `steps(node = "all")`)
	}
}

// No document holds what names a basket, a column that was not asked for, or the item of a row that was removed.
func TestNothingPrivateIsHandedIn(t *testing.T) {
	s := dsltest.New(t)
	s.Write("t.arff", "@relation t\n@attribute nama {Anizq,Budizq,Cicizq}\n@attribute obat {aspirin,zinc,rahasiazq}\n@attribute desa {Desazq}\n@data\n"+
		"Anizq,aspirin,Desazq\nAnizq,zinc,Desazq\nBudizq,zinc,Desazq\nBudizq,aspirin,Desazq\nCicizq,rahasiazq,Desazq\nBudizq,rahasiazq,Desazq\n")
	s.Write("wide.csv", "nama,aspirin,zinc\nAnizq,1,1\nBudizq,1,0\nCicizq,1,1\n")
	const kept = `load("t.arff") | head(4) | `
	for _, result := range []string{
		kept + `apriori(obat, by = nama) | steps()`, kept + `fp_growth(obat, by = nama) | steps()`, kept + `apriori(obat, by = nama)`,
		`(` + kept + `apriori(obat, by = nama)).rules | steps()`, `load("wide.csv") | apriori(nama..zinc) | steps()`,
	} {
		for _, format := range []string{"xlsx", "docx"} {
			s.Run(fmt.Sprintf(`save(%s, "out.%s")`, result, format))
			text := unzipped(t, filepath.Join(s.Dir, "out."+format))
			if mark := regexp.MustCompile(`\w+zq`).FindString(text); mark != "" || !strings.Contains(text, "aspirin") {
				t.Errorf("%s as %s holds %q, or no item", result, format, mark)
			}
		}
	}
}

func unzipped(t *testing.T, path string) (text string) {
	t.Helper()
	archive, err := zip.OpenReader(path)
	dsltest.Must(t, err)
	defer archive.Close()
	for _, f := range archive.File {
		if strings.HasSuffix(f.Name, ".xml") {
			part, err := f.Open()
			dsltest.Must(t, err)
			content, err := io.ReadAll(part)
			dsltest.Must(t, err)
			text += string(content)
		}
	}
	return text
}
