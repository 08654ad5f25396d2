package notebooks_test

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "hitung/data/need/seeded"
	"hitung/dsl/dsltest"
	"hitung/dsl/value"
)

// The invented respondents have marked cells: each mark tells its column and its row, and occurs nowhere else.
const respondents = 14

var (
	markedColumns = map[string]string{"nama": "Nama%03dzq", "desa": "Desa%03dzq", "gaji": "7%04d517", "utang": "8%04d613"}
	anyMark       = regexp.MustCompile(`(Nama|Desa)\d{3}zq|\b(7\d{4}517|8\d{4}613)\b`)
)

// mark numbers the rows so that no mark is midway between two others, where a tree would cut.
func mark(column string, id int) string {
	apart := []int{1, 2, 4, 5, 10, 11, 13, 14, 28, 29, 31, 32, 37, 38}
	return fmt.Sprintf(markedColumns[column], apart[id-1]*21)
}

func isMark(text string) bool {
	for column := range markedColumns {
		for id := 1; id <= respondents; id++ {
			if text == mark(column, id) {
				return true
			}
		}
	}
	return false
}

// writeRespondents writes the respondents as t.csv and as t.arff, whose header lists every label, and the debts of most as other.csv.
func writeRespondents(s *dsltest.Session) {
	var rows, debts string
	var names, villages []string
	for id := 1; id <= respondents; id++ {
		x := fmt.Sprint(id * 7 % 11)
		if id%6 == 0 {
			x = "?"
		}
		names, villages = append(names, mark("nama", id)), append(villages, mark("desa", id))
		rows += fmt.Sprintf("%s,%d,%s,%s,%c,%s,%d,%c\n",
			mark("nama", id), id, mark("desa", id), mark("gaji", id), "pqr"[id%3], x, id*5%7, "yn"[id/2%2])
		if id%4 != 2 {
			debts += fmt.Sprintf("%d,%s\n", id, mark("utang", id))
		}
	}
	s.Write("t.csv", "nama,id,desa,gaji,a,x,y,c\n"+rows)
	s.Write("other.csv", "id,utang\n"+debts)
	s.Write("t.arff", "@relation t\n@attribute nama {"+strings.Join(names, ",")+"}\n@attribute id numeric\n"+
		"@attribute desa {"+strings.Join(villages, ",")+"}\n@attribute gaji numeric\n@attribute a {p,q,r}\n"+
		"@attribute x numeric\n@attribute y numeric\n@attribute c {y,n}\n@data\n"+rows)
}

var (
	removals = []string{
		`drop(nama)`, `drop(gaji)`, `drop(nama, desa, gaji)`, `drop(utang)`, `select(id, a, x, y, c)`, `select(id, desa, a, x, y, c, d)`,
		`distinct(id, a, x, y, c)`, `rename(upah = gaji) | drop(upah)`, `filter(a != "q")`, `filter(id < 13)`, `filter(not is_missing(x))`,
		`head(10)`, `sample(9)`, `join(load("other.csv"), by = id, keep = "matched")`,
	}
	preparations = []string{
		`derive(d = gaji % 7 + y)`, `derive(d = gaji / max(gaji))`, `derive(y = y + gaji / mean(gaji))`, `derive(y = y + utang % 5)`,
		`derive(d = if(upper(desa) == lower(nama), 0, y))`, `derive(y = y + d)`, `scale(gaji)`, `scale(y)`, `fill(x)`, `sort(-y)`,
		`bin(gaji, at = [70300000])`, `recode(a, {"p": "r"})`, `fuzzify(terms = {y: {low: zmf(1, 5), high: smf(1, 5)}})`,
		`join(load("other.csv"), by = id)`, `join(load("other.csv") | derive(d = utang % 3), by = id)`,
	}
	results = []string{
		`t`, `t | steps()`, `t | steps()`, `t | steps()`, `t | describe()`, `t | plot(c)`, `t | crosstab(desa, c)`,
		`t | summarize(m = mean(y), by = a) | steps()`,
		`t | c45(c, max_depth = 1) | steps()`, `t | j48(c, features = [desa, y]) | steps()`,
		`t | naive_bayes(c, features = [desa, a, y], like = "weka") | steps()`, `t | knn(c, k = 1) | predict(t | head(2)) | steps()`,
		`t | naive_bayes(c, features = [a, y]) | evaluate(t) | steps()`, `t | naive_bayes(c) | crossval(folds = 2)`,
		`(t | split(0.7)).train | naive_bayes(c, features = [y]) | evaluate(t)`, `t | kmeans([x, y], k = 2) | steps()`,
		`t | reliability([x, y]) | steps()`,
	}
)

// marksIn lists the marks in a file or, if it is an archive, in its parts.
func marksIn(t *testing.T, content []byte) []string {
	t.Helper()
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return slices.DeleteFunc(anyMark.FindAllString(string(content), -1), func(text string) bool { return !isMark(text) })
	}
	var marks []string
	for _, f := range archive.File {
		r, err := f.Open()
		dsltest.Must(t, err)
		part, err := io.ReadAll(r)
		dsltest.Must(t, err)
		marks = append(marks, marksIn(t, part)...)
	}
	return marks
}

// handedIn returns the marks in every form that a result can take, by the name of the form.
func handedIn(t *testing.T, s *dsltest.Session, script, result string) map[string][]string {
	t.Helper()
	marks := map[string][]string{
		"text": marksIn(t, []byte(s.Transcript(result))),
		"JSON": marksIn(t, value.JSON(nil, s.Run(result).Value)),
	}
	out := filepath.Join(s.Dir, "out")
	dsltest.Must(t, os.Mkdir(out, 0o700))
	for _, format := range strings.Fields("xlsx docx html md tex svg csv tsv arff") {
		// Only a table can be the last three, and only a picture the one before.
		if _, err := s.Try(fmt.Sprintf(`save(%s, "out/saved.%s")`, result, format)); err != nil && !strings.Contains("svg csv tsv arff", format) {
			t.Fatal(err)
		}
	}
	handInFrom(t, "script.hitung", strings.NewReader(script+";\n"+result), s.Dir, filepath.Join(out, "run.ipynb"), filepath.Join(out, "run.xlsx"))
	files, err := os.ReadDir(out)
	dsltest.Must(t, err)
	for _, f := range files {
		if !f.IsDir() {
			marks[f.Name()] = marksIn(t, []byte(dsltest.Read(t, out, f.Name())))
		}
	}
	return marks
}

var (
	isModel  = regexp.MustCompile(`c45|j48|naive_bayes|knn|kmeans|reliability`)
	stepVerb = regexp.MustCompile(`^(derive|scale|bin)\(`)
)

// readAndLeft returns the marked attributes that a step of the script read, and that nothing but select then removed.
// The names and the villages are not among them, as they tell the respondents apart.
func readAndLeft(script string) []string {
	return slices.DeleteFunc([]string{"gaji", "utang"}, func(column string) bool {
		read := false
		for stage := range strings.SplitSeq(script, " | ") {
			switch named := strings.Contains(stage, column); {
			case named && stepVerb.MatchString(stage):
				read = true
			case named, strings.HasPrefix(stage, "distinct"):
				read = false
			case read && strings.HasPrefix(stage, "select"):
				return false
			}
		}
		return true
	})
}

// remaining returns the marks that t shows, and those of its rows in the columns that it still has or that the result is worked from.
func remaining(t *testing.T, s *dsltest.Session, script, result string) []string {
	t.Helper()
	s.Run(`save(t, "left.csv")`)
	left := dsltest.Read(t, s.Dir, "left.csv")
	rows, err := csv.NewReader(strings.NewReader(left)).ReadAll()
	dsltest.Must(t, err)
	marks := anyMark.FindAllString(left, -1)
	columns := rows[0]
	if strings.HasPrefix(result, "t | ") && !isModel.MatchString(result) && strings.HasSuffix(result, "steps()") {
		columns = slices.Concat(columns, readAndLeft(script))
	}
	for _, row := range rows[1:] {
		var id int
		_, err := fmt.Sscan(row[slices.Index(rows[0], "id")], &id)
		dsltest.Must(t, err)
		for _, column := range columns {
			if column = strings.TrimRight(column, "_0123456789"); markedColumns[column] != "" {
				marks = append(marks, mark(column, id))
			}
		}
	}
	return marks
}

// No form of any result holds a cell of a row or a column that the script removed,
// but for the attributes that a shown step read before select left them behind.
func TestNothingRemovedIsHandedIn(t *testing.T) {
	seen := map[string]bool{}
	rapid.Check(t, func(r *rapid.T) {
		s := dsltest.New(t)
		writeRespondents(s)
		script := fmt.Sprintf("t = load(%q)", rapid.SampledFrom([]string{"t.csv", "t.arff"}).Draw(r, "file"))
		for _, stages := range [][]string{preparations, preparations, removals, preparations, removals} {
			longer := script + " | " + rapid.SampledFrom(stages).Draw(r, "stage")
			if _, err := s.Try(longer); err == nil { // else it names a column that the table lacks
				script = longer
			}
		}
		s.Run(script)
		result := rapid.SampledFrom(results).Draw(r, "result")
		if _, err := s.Try(result); err != nil {
			result = "t | steps()"
		}
		allowed := remaining(t, s, script, result)
		for form, marks := range handedIn(t, s, script, result) {
			seen[form] = seen[form] || len(marks) > 0
			if i := slices.IndexFunc(marks, func(m string) bool { return !slices.Contains(allowed, m) }); i >= 0 {
				r.Errorf("%s\n%s\nas %s holds %s", script, result, form, marks[i])
			}
		}
	})
	for _, form := range strings.Fields("text JSON run.ipynb run.xlsx saved.xlsx saved.docx saved.html saved.md saved.tex saved.csv saved.arff") {
		if !seen[form] {
			t.Errorf("no mark was ever found in %s, not even one that belongs there", form)
		}
	}
}

// A result holds the marks of just these respondents, in just these columns, in any form.
func TestWhatIsHandedIn(t *testing.T) {
	t.Parallel()
	const model = `t | naive_bayes(c, features = [a, y])`
	const owing = `(t | join(load("other.csv")) | fill(x) | derive(y = y + utang % 5, d = gaji / mean(gaji)) | select(id, x, y, d, c))`
	tests := []struct {
		result, column string
		ids            []int
	}{
		{result: `t | drop(desa, gaji) | c45(c) | steps()`}, // it leaves the names out by itself
		{result: model + ` | evaluate(t)`},
		{result: model + ` | predict(t) | select(predicted) | steps()`},
		{model + ` | predict(t | select(nama, a, y)) | head(2) | steps()`, "nama", []int{1, 2}},
		{`t | summarize(m = mean(y), by = nama) | head(2) | steps()`, "nama", []int{1, 2}},
		{`t | summarize(m = mean(gaji), by = id) | head(1) | steps()`, "gaji", []int{1}},
		{result: `t | summarize(n = count(), by = nama) | drop(nama) | steps()`},
		{`[t | head(2) | select(nama), ` + model + ` | steps()]`, "nama", []int{1, 2}},
		{result: `t | derive(d = gaji % 7) | derive(gaji = 0) | drop(nama, desa, gaji) | steps()`},
		{result: `t | derive(d = gaji / max(gaji)) | select(d, c) | c45(c) | evaluate()`},
		{`t | head(2) | derive(d = gaji % 7) | select(d) | steps()`, "gaji", []int{1, 2}},
		{`t | derive(d = gaji % 7) | select(d) | head(2) | steps()`, "gaji", []int{1, 2}},
		{`t | head(2) | summarize(m = mean(gaji), n = count(), by = c) | select(n) | head(1) | steps()`, "gaji", []int{1}},
		{result: `t | derive(d = gaji % 7) | select(d, gaji) | drop(gaji) | steps()`},
		{result: `t | derive(d = gaji + 0) | drop(d) | select(c) | steps()`},
		{result: `t | derive(d = gaji % 7) | select(d, c) | c45(c) | steps()`},
		{result: `t | derive(d = if(desa == nama, 0, y)) | select(d) | steps()`},
		{result: `t | derive(d = if(desa == "x", 0, y)) | derive(desa = 0) | select(d) | steps()`},
		{result: `t | drop(nama, desa) | scale(gaji) | filter(id > 1 and id < 14) | knn(c, features = [gaji]) | predict(gaji = 5) | steps()`},
		{result: `t | derive(d = y / max(gaji)) | filter(id < 14) | select(d, c) | c45(c) | predict(y = 1, gaji = 5) | steps()`},
		{result: owing + ` | c45(c) | predict(` + owing + `) | steps()`},
		{result: `(` + owing + ` | split(0.7)).train | knn(c, k = 1) | predict(` + owing + `) | steps()`},
	}
	for _, test := range tests {
		s := dsltest.New(t)
		writeRespondents(s)
		const script = `t = load("t.arff")`
		s.Run(script)
		var want []string
		for _, id := range test.ids {
			want = append(want, mark(test.column, id))
		}
		for form, marks := range handedIn(t, s, script, test.result) {
			got := slices.Compact(slices.Sorted(slices.Values(marks)))
			if form != "JSON" && !slices.Equal(got, want) && (got != nil || strings.HasSuffix(form, ".xlsx")) {
				t.Errorf("%s as %s holds %q, want %q", test.result, form, got, want)
			}
		}
	}
}

// A prediction's working shows what a step learned from rows that are all still there.
func TestPredictionShowsTheScaleOfRemainingRows(t *testing.T) {
	s := dsltest.New(t)
	writeRespondents(s)
	shown := s.Transcript(`load("t.csv") | scale(gaji) | filter(id != 5) | knn(c, features = [gaji]) | predict(gaji = 5) | steps()`)
	if !strings.Contains(shown, mark("gaji", 1)) || !strings.Contains(shown, mark("gaji", respondents)) {
		t.Errorf("the minimum or the maximum is not shown:\n%s", shown)
	}
}

// The workbook has every row of a column that a shown step read, however few are worked out on the page.
func TestColumnLeftBehindStaysAnInput(t *testing.T) {
	s := dsltest.New(t)
	writeRespondents(s)
	marks := handedIn(t, s, "1", `load("t.csv") | derive(d = gaji % 7) | select(d, c) | bin(d, at = [3]) | steps(rows = 2)`)
	for form, want := range map[string]int{"text": 2, "saved.xlsx": respondents} {
		if got := slices.Compact(slices.Sorted(slices.Values(marks[form]))); len(got) != want {
			t.Errorf("%s holds %q, want %d salaries", form, got, want)
		}
	}
}

// The notes of load tell what became of a file without quoting whom it is about.
func TestNotesQuoteNoPrivateCell(t *testing.T) {
	const header, cases = "nama,x,y\n", "Ani,1,7\nBudi,2,5\nCici,4,9\n"
	who := mark("nama", 1)
	for file, note := range map[string]string{
		header + cases + who + ",3,1\n" + strings.ToLower(who) + ",5,2\n": "the cell on line 6 in nama",
		header + cases + "\nDisusun oleh " + who + ",,\n":                 "from line 6 (to keep it: footer = 0)",
		header + cases + "Total " + who + ",50,3\n":                       "Line 5 is labelled as a total",
		"nama,x,y,,\n" + "Dedi,3,1,," + who + "\n" + cases:                "from line 2 (to keep them: beside = true)",
		"nama,x\n'" + who + "',1\n'Budi, S',2\n":                          "single quotes",
	} {
		s := dsltest.New(t)
		s.Write("t.csv", file)
		const result = `load("t.csv") | drop(nama)`
		if shown := s.Transcript(result); !strings.Contains(shown, note) {
			t.Errorf("%q has no note with %q:\n%s", file, note, shown)
		}
		for form, marks := range handedIn(t, s, "1", result) {
			if len(marks) > 0 {
				t.Errorf("%q as %s holds %q", file, form, marks)
			}
		}
	}
}

// Nor do they quote a cell of an ordinary column, which the script may drop as well.
func TestNotesQuoteNoConvertedCell(t *testing.T) {
	salary, village := mark("gaji", 1), mark("desa", 1)
	for _, c := range []struct{ first, other, options, note string }{
		{"Rp " + salary, "Rp 5", "", `cells like "Rp 12345678" as 12345678 in z`},
		{salary + " kg", "5 kg", "", `cells like "12345678 kg" as 12345678 in z`},
		{salary + " kg", "5 cm", "", "units differ: the cell on line 2 in z"},
		{salary + " kg", "5 cm", `, numbers = ["z"]`, "missing: some cells in z"},
		{village, "5", "", "because of the cell on line 2 in z"},
		{village, "5", `, numbers = ["z"]`, "missing: the cell on line 2 in z"},
		{village, "2024-03-19", "", "like the others: the cell on line 2 in z"},
		{village, strings.ToUpper(village), "", "are one: the cell on line 3 in z"},
		{"NA", "5", "", `missing: "NA" in z`},
	} {
		s := dsltest.New(t)
		s.Write("t.csv", "x,z\n9,"+c.first+"\n"+strings.Repeat("2,"+c.other+"\n7,"+c.other+"\n", 4))
		result := `load("t.csv"` + c.options + `) | drop(z)`
		if shown := s.Transcript(result); !strings.Contains(strings.Join(strings.Fields(shown), " "), c.note) {
			t.Errorf("%q has no note with %q:\n%s", c.first, c.note, shown)
		}
		for form, marks := range handedIn(t, s, "1", result) {
			if len(marks) > 0 {
				t.Errorf("%q as %s holds %q", c.first, form, marks)
			}
		}
	}
}
