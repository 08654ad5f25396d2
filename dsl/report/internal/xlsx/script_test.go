package xlsx_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hitung/dsl/dsltest"
	"hitung/dsl/report/export/exporttest"
)

// saved runs a script on a data file, which it knows as t, and returns the workbook of its last line.
func saved(t *testing.T, name, content, script string) exporttest.Workbook {
	t.Helper()
	s := dsltest.New(t)
	s.Write(name, content)
	last := strings.LastIndex(script, "\n") + 1
	s.Run(fmt.Sprintf("t = load(%q);\n%ssave(%s, \"out.xlsx\")", name, script[:last], script[last:]))
	book, err := os.ReadFile(filepath.Join(s.Dir, "out.xlsx"))
	if err != nil {
		t.Fatal(err)
	}
	return book
}

// The rows are invented.
const (
	answers = "who,q1,q2,q3,word\np,0.1,0.7,0.7,Baik\nq,1,0.5,,Buruk\nr,0.25,0.25,0.5,Baik\ns,0.75,1,1,Sedang\nu,0.5,0.25,0.25,Baik\n"
	few     = "sky,play\nsun,no\ncloud,yes\ncloud,yes\ncloud,no\n"
	days    = "sky,wind,heat,play\nsun,weak,30,no\nsun,strong,28,no\ncloud,weak,27,yes\nrain,weak,21,yes\nrain,weak,20,yes\nrain,strong,18,no\n" +
		"cloud,strong,17,yes\nsun,weak,22,no\nsun,weak,19,yes\ncloud,strong,23,yes\n"
)

func edited(csv, at, text string) string {
	var row int
	_, _ = fmt.Sscan(at[1:], &row)
	lines := strings.Split(csv, "\n")
	cells := strings.Split(lines[row-1], ",")
	cells[at[0]-'A'] = text
	lines[row-1] = strings.Join(cells, ",")
	return strings.Join(lines, "\n")
}

// typedIn is [edited] for the sheet t of a workbook, which may lack some of the file's columns.
func typedIn(t *testing.T, book exporttest.Workbook, csv, at, text string) exporttest.Workbook {
	t.Helper()
	header, _, _ := strings.Cut(csv, "\n")
	name, cells := strings.Split(header, ",")[at[0]-'A'], book.Cells(t)
	heading := cells[slices.IndexFunc(cells, func(c exporttest.Cell) bool { return c.Sheet == "t" && c.Value == name })]
	return book.Edit(t, exporttest.Cell{Sheet: "t", At: heading.At[:1] + at[1:], Value: text})
}

// After a data cell is changed, LibreOffice must agree with the engine run on
// the changed data. No edit here changes the layout of its working.
func TestEdits(t *testing.T) {
	t.Parallel()
	const (
		scores = `t | recode(word, {"Baik": 0.75, "Sedang": 0.5, "Buruk": 0.25}) | derive(mean = row_mean(q1..q3), sum = row_sum(q1..word), grade = row_mean(q1..q3))` +
			` | bin(grade, at = [0.5], labels = ["low", "high"]) | steps()`
		root  = `t | c45(play, features = [sky, wind], criterion = "gain_ratio", max_depth = 1) | steps()`
		bayes = "m = t | naive_bayes(play);\n" + `[m, m | predict(sky = "rain", wind = "strong", heat = 20)]`
		fuzzy = `t | fuzzify(terms = {heat: {cool: zmf(18, 24), warm: smf(18, 24)}}) | steps()`
		score = `table(["sky", "play"], ["sun", "no"], ["cloud", "yes"], ["rain", "yes"]) | c45(play, features = [sky]) | evaluate(t)`
	)
	tests := []struct{ csv, script, at, text string }{
		{answers, scores, "B4", "0.75"}, // the mean becomes exactly 0.5
		{answers, scores, "D2", ""},
		{answers, scores, "D3", "0.25"},
		{answers, scores, "E2", "Sedang"},
		{days, `[t, t | derive(hot = heat > 22) | recode(hot, {"true": "yes"})]`, "C2", "19"},
		{answers, `[validity(t, [q1, q2]), reliability(t, [q1, q2])]`, "B3", "0.5"},
		{days, root, "D10", "no"}, // a count goes to 0
		{days, root, "D8", "no"},  // and from 0
		{days, bayes, "C2", "25"},
		{days, bayes, "A7", "sun"},   // a probability goes to 0
		{days, bayes, "A9", "cloud"}, // and from 0
		{days, `t | naive_bayes(play, laplace = 1) | evaluate(t) | steps()`, "C9", "19.5"},
		{days, `t | knn(play, k = 3) | predict(sky = "rain", wind = "strong", heat = 20) | steps()`, "C9", "24"},
		{days, fuzzy, "C2", "19"},
		{days, score, "D10", "no"},
		{days, `[t, t | c45(play, features = [sky], max_depth = 1) | predict(t) | summarize(p = mean(col("P(no)")))]`, "D10", "no"},
		{few, score, "A2", "cloud"},                      // a class is no longer predicted
		{edited(few, "A2", "cloud"), score, "A2", "sun"}, // and is again
	}
	var books, wanted []exporttest.Workbook
	for _, test := range tests {
		book := saved(t, "t.csv", test.csv, test.script)
		books = append(books, typedIn(t, book, test.csv, test.at, test.text))
		wanted = append(wanted, saved(t, "t.csv", edited(test.csv, test.at, test.text), test.script))
	}
	for i, got := range exporttest.Recalculate(t, books...) {
		what := fmt.Sprintf("edit %d, %s = %q", i+1, tests[i].at, tests[i].text)
		exporttest.Agree(t, what, wanted[i], got)
		if !slices.ContainsFunc(books[i].Cells(t), func(c exporttest.Cell) bool { return c.Formula != "" && !c.Agrees(got[c.String()]) }) {
			t.Errorf("%s changed nothing", what)
		}
	}
}

func TestVerdictsAreInTheLanguage(t *testing.T) {
	t.Parallel()
	const csv = "a,b,c,k\n1,1,3,x\n2,2,1,x\n3,3,2,y\n4,5,3,z\n5,5,1,y\n"
	book := saved(t, "t.csv", csv, "settings(lang = \"id\")\n"+`[validity(t, [a, b, c]), t | c45(k, features = [a], max_depth = 1) | evaluate(t, positive = "y") | steps()]`)
	exporttest.Agree(t, "verdicts", book, exporttest.Recalculate(t, book)[0])
	var got []string
	for _, c := range book.Cells(t) {
		if strings.Contains(c.Formula, `"Tidak Valid"`) || strings.Contains(c.Formula, `"Salah (FP)"`) {
			got = append(got, c.Value)
		}
	}
	if want := []string{"Valid", "Valid", "Tidak Valid", "Benar (TN)", "Benar (TN)", "Benar (TP)", "Salah (FP)", "Benar (TP)"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

var hostile = []string{
	"=1+1", "2", "<=70", "70", "60", ">", "<>", "=", "a*", "ab", "a?", "a~b", "a~*", "*", "true", "FALSE", "1", "01", "1.0", "1e0", "1/2", "2 Jan", "0.5", "50%",
	"#N/A", "-5", "+5", "@x", `say "hi"`, "it's", "a.b", "[a]", "<b>&amp;", "_x0041_", "A", "straße", "strasse", strings.Repeat("long ", 70) + "label",
}

// Label number i has i+1 rows, so a count that takes in another label is wrong.
func TestHostileLabels(t *testing.T) {
	t.Parallel()
	arff := func(labels []string) string {
		var declared []string
		rows := ""
		for i, label := range labels {
			declared = append(declared, "'"+strings.ReplaceAll(label, "'", `\'`)+"'")
			for k := range i + 1 {
				rows += fmt.Sprintf("%s,%d,%s\n", declared[i], k, []string{"yes", "no"}[k%2])
			}
		}
		return "@relation r\n@attribute s {" + strings.Join(declared, ",") + "}\n@attribute x numeric\n@attribute c {yes,no}\n@data\n" + rows
	}
	const script = `[t | summarize(n = count(), m = mean(x), d = sd(x), by = s), t | naive_bayes(c, features = [s]) | steps(), t | derive(one = s == "ab") | summarize(n = sum(one)),` +
		`t | c45(c, features = [s]) | steps(), t | naive_bayes(c, features = [s]) | evaluate(t | sample(9)) | steps(), t | sample(9) | c45(s, features = [c]) | evaluate() | steps()]`
	sets := [][]string{hostile, slices.DeleteFunc(slices.Clone(hostile), func(s string) bool { return s == "strasse" }), {"ab", "AB", "Ab", "c"}, {"=1+1", "<=70", "a*", "1", "TRUE", "ab"}}
	var books []exporttest.Workbook
	for _, labels := range sets {
		books = append(books, saved(t, "t.arff", arff(labels), script))
	}
	for i, got := range exporttest.Recalculate(t, books...) {
		if formulas := exporttest.Agree(t, fmt.Sprint("set ", i+1), books[i], got); formulas < 4*len(sets[i]) {
			t.Errorf("set %d has only %d formulas", i+1, formulas)
		}
		for k, label := range sets[i] {
			if c := got[fmt.Sprint("t!A", 2+k*(k+1)/2)]; c.Type != "s" || c.Formula != "" || strings.Replace(c.Value, "_x005F", "", 1) != label {
				t.Errorf("%q became %+v", label, struct{ Type, Value string }{c.Type, c.Value})
			}
		}
	}
	// Excel, unlike LibreOffice, reads these criteria as numbers, dates and truths, which match other labels or none.
	for _, c := range books[1].Cells(t) {
		for _, label := range []string{"1", "01", "1e0", "1/2", "2 Jan", "50%", "true", "#N/A", "<=70", "a*", "a~b"} {
			if strings.Contains(c.Formula, `,"`+label+`"`) && !strings.HasPrefix(c.Formula, "IF(") {
				t.Errorf("%s: =%s", c, c.Formula)
			}
		}
	}
}

func TestSavedTableLoadsBack(t *testing.T) {
	s := dsltest.New(t)
	s.Run(`t = table(["2024", "code", "text", "x"], [1, "007", "=1+1", 0.1], [2, "1", "'quoted", nil], [nil, nil, nil, nil], [3, "1.250", "-", 1e15], [4, nil, "Total", 1e-20]);`)
	for _, code := range []string{
		"t", "t | select(code)", "t | head(0)", "t | filter(x > 0) | rename(y = x)", `t | derive(y = x * 2, x = x + 1, z = upper(text))`,
		`t | bin(x, at = [1]) | sort(code)`, "t | summarize(n = count(), by = code)", `dataset("iris")`,
	} {
		s.Run("save(" + code + `, "x.xlsx")`)
		got, want := s.JSON(`load("x.xlsx")`), s.JSON(code)
		if code == "t | head(0)" { // without cells, a column has no type
			got, want = s.JSON(`load("x.xlsx").columns`), s.JSON("t.columns")
		}
		if got != want {
			t.Errorf("%s loads back as\n%s, not\n%s", code, got, want)
		}
	}
}

func TestSavedTableLeavesOutWhatWasDropped(t *testing.T) {
	for script, sheets := range map[string]int{
		"t | drop(word)": 1, `t | filter(word == "Baik")`: 1, `t | filter(word == "Baik") | derive(sum = q1 + q2)`: 1,
		"t | derive(sum = q1 + q2) | select(who, sum)": 2, // and the note on its stored values
	} {
		book := saved(t, "t.csv", answers, script)
		if got := book.Sheets(t); len(got) != sheets || slices.ContainsFunc(book.Cells(t), func(c exporttest.Cell) bool { return c.Value == "Buruk" }) {
			t.Errorf("%s has the sheets %q, or holds what was left out", script, got)
		}
	}
}
