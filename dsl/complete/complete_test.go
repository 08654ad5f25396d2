package complete_test

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"hitung/dsl"
	"hitung/dsl/dsltest"
	"hitung/dsl/report/text"
)

// split returns code without its cursor, written ‸, and the cursor's position in runes.
func split(marked string) (string, int) {
	before, after, _ := strings.Cut(marked, "‸")
	return before + after, len([]rune(before))
}

func TestComplete(t *testing.T) {
	s := dsltest.New(t)
	s.Write("nilai siswa.csv", "Nama Lengkap,X1.1,lulus,2024,😀 café\nAni,3,ya,1,a\nBudi,4,tidak,5,b\n")
	s.Run(`s = load("nilai siswa.csv")`)
	s.Run(`t = dataset("tennis")` + "\n" + `tree = t | c45(play)`)
	for _, test := range []struct {
		code string
		want []string // the code after each of the first offers is taken
	}{
		{`t | sel‸`, []string{`t | select`}},
		{`t | select(hum‸)`, []string{`t | select(humidity)`}},
		{`t | select(outlook..hum‸`, []string{`t | select(outlook..humidity`}},
		{`select(t, [play, WI‸`, []string{`select(t, [play, windy`}},
		{"t\n  | derive(skor = 1)\n  | filter(sk‸", []string{"t\n  | derive(skor = 1)\n  | filter(skor"}},
		{`t | derive(skor = 1, b = round(sk‸`, []string{`t | derive(skor = 1, b = round(skor`}},
		{"u = t | rename(cuaca = outlook);\nu | c45(cu‸", []string{"u = t | rename(cuaca = outlook);\nu | c45(cuaca"}},
		{`t | c45(play, crit‸`, []string{`t | c45(play, criterion = `}},
		{`t | c45(play, criterion = "gain_‸`, []string{`t | c45(play, criterion = "gain_ratio"`}},
		{`t | c45(play, prune = ‸`, []string{`t | c45(play, prune = true`, `t | c45(play, prune = false`}},
		{`t | filter(outlook == "r‸")`, []string{`t | filter(outlook == "rainy")`}},
		{`t | filter(outlook in ["rainy", "c‸`, []string{`t | filter(outlook in ["rainy", "cloudy"`}},
		{`tree | predict(out‸`, []string{`tree | predict(outlook = `}},
		{`tree | predict(outlook = s‸`, []string{`tree | predict(outlook = "sunny"`}},
		{`tree.ga‸`, []string{`tree.gains`}},
		{`t.‸`, []string{`t.rows`, `t.columns`}},
		{"new = t | j48(play)\nnew.lea‸", []string{"new = t | j48(play)\nnew.leaves"}},
		{`(t | c45(play)).ru‸`, []string{`(t | c45(play)).rules`}},
		{`tree.rules | select(‸`, nil},
		{`dataset("ir‸`, []string{`dataset("iris"`}},
		{`load("ni‸")`, []string{`load("nilai siswa.csv")`}},
		{`load("nilai siswa.csv") | select(Na‸`, []string{"load(\"nilai siswa.csv\") | select(`Nama Lengkap`"}},
		{`load("nilai siswa.csv") | select(Lengk‸`, []string{"load(\"nilai siswa.csv\") | select(`Nama Lengkap`"}},
		{"load(\"nilai siswa.csv\") | select(`Na‸", []string{"load(\"nilai siswa.csv\") | select(`Nama Lengkap`"}},
		{`load("nilai siswa.csv") | select(X1.‸`, []string{`load("nilai siswa.csv") | select(X1.1`}},
		{`"😀é"` + "\ntr‸", []string{`"😀é"` + "\ntree"}},
		{"save(t, \"x.csv\")\nt | select(pl‸", []string{"save(t, \"x.csv\")\nt | select(play"}},
		{`s | select(Nama L‸`, []string{"s | select(`Nama Lengkap`"}},
		{`s | select(20‸`, []string{"s | select(`2024`"}},
		{`s | select(😀‸)`, []string{"s | select(`😀 café`)"}},
		{`s | select(cafe‸`, []string{"s | select(`😀 café`"}},
		{`s | select(“Na‸`, []string{"s | select(`Nama Lengkap`"}},
		{`s | select(col("Na‸`, []string{`s | select(col("Nama Lengkap")`}},
		{`s | select(col("Na‸))`, []string{`s | select(col("Nama Lengkap"))`}},
		{`s | select(col("Na‸ma Len"), lulus)`, []string{`s | select(col("Nama Lengkap"), lulus)`}},
		{`t | sel‸ect(play)`, []string{`t | select(play)`}},
		{`t | select(‸play)`, []string{`t | select(outlookplay)`}},
		{`s | filter(col("Nama Lengkap") == "B‸`, []string{`s | filter(col("Nama Lengkap") == "Budi"`}},
		{`s | filter(col("Nama Lengkap") not in ["Ani", "B‸`, []string{`s | filter(col("Nama Lengkap") not in ["Ani", "Budi"`}},
		{`s | c45(lulus) | predict(col("Nama Lengkap") = "B‸`, []string{`s | c45(lulus) | predict(col("Nama Lengkap") = "Budi"`}},
		{`s.Na‸`, []string{"s.`Nama Lengkap`"}},
		{`t | recode(outlook..humidity, {"sunny": 1, "ho‸`, []string{`t | recode(outlook..humidity, {"sunny": 1, "hot"`}},
		{`s | fuzzify(terms = {X‸`, []string{`s | fuzzify(terms = {"X1.1"`}},
		{`t | bin(play, ‸`, []string{`t | bin(play, at = `}},
		{`tree | grid(criterion = ["gain", "gain_‸`, []string{`tree | grid(criterion = ["gain", "gain_ratio"`}},
		{`(tree | evaluate()).rm‸`, []string{`(tree | evaluate()).rmse`}},
		{`tree | evaluate(positive = "y‸`, []string{`tree | evaluate(positive = "yes"`}},
		{`tree | predict(t) | filter(predicted == "y‸`, []string{`tree | predict(t) | filter(predicted == "yes"`}},
		{`t | filter(slip > 1) | derive(skor = 1) | select(sk‸`, []string{`t | filter(slip > 1) | derive(skor = 1) | select(skor`}},
		{"x = \"open\nt | select(pl‸", []string{"x = \"open\nt | select(play"}},
		{`t | filter(a ≥ 1, pl‸`, []string{`t | filter(a ≥ 1, play`}},
		{"a = b\nb = a | head()\nb | c45(crit‸", []string{"a = b\nb = a | head()\nb | c45(criterion = "}},
	} {
		code, at := split(test.code)
		done := s.Complete(code, at)
		var got []string
		for _, m := range done.Matches {
			got = append(got, string([]rune(code)[:done.From])+m.Text+string([]rune(code)[done.To:]))
		}
		if len(got) == 0 || !slices.Equal(got[:min(len(got), len(test.want))], test.want) {
			t.Errorf("%s\n got %q\nwant %q", test.code, got, test.want)
		}
	}
	for _, marked := range []string{`t # sel‸`, `save(t, "ni‸`, `t | derive(a = if(windy, "pl‸`, `t | rename(‸`} {
		if done := s.Complete(split(marked)); len(done.Matches) > 0 {
			t.Errorf("%s offers %v", marked, done.Matches)
		}
	}
	if _, err := os.Stat(filepath.Join(s.Dir, "x.csv")); err == nil {
		t.Error("completion wrote a file")
	}
	if n := len(s.Definitions()); n != 3 {
		t.Errorf("completion left %d definitions, want 3", n)
	}
}

func TestCompleteFollowsARedefinition(t *testing.T) {
	s := dsltest.New(t)
	s.Run("a = table([\"old\"], [1])\nb = a | head()\na = table([\"other\"], [1])")
	if got := s.Complete("b | select(o", 12).Matches; len(got) == 0 || got[0].Text != "other" {
		t.Errorf("got %v, want the column of a's new definition", got)
	}
}

func offered(s *dsltest.Session, code string) (texts []string) {
	for _, m := range s.Complete(split(code + "‸")).Matches {
		texts = append(texts, m.Text)
	}
	return texts
}

func TestCompleteKnowsTheTablesOfAModelThatIsNotFitted(t *testing.T) {
	const model = `dataset("iris") | j48(class)`
	made := map[string]string{
		"c45": `dataset("iris") | c45(target = class)`, "j48": model, "naive_bayes": `dataset("iris") | naive_bayes(class)`,
		"evaluate": model + ` | evaluate()`, "crossval": model + ` | crossval(folds = 2)`, "kmeans": `dataset("iris") | kmeans()`,
	}
	for _, f := range dsl.Functions() {
		for field := range f.Tables {
			if f.Name == "evaluate" && field == "folds" {
				continue
			}
			s, define, table := dsltest.New(t), "x = "+cmp.Or(made[f.Name], f.Example)+"\n", strings.TrimSuffix("x."+field, ".")
			guessed := offered(s, define+table+" | select(")
			s.Run(define)
			actual := offered(s, table+" | select(")
			if len(guessed) == 0 || slices.ContainsFunc(guessed, func(name string) bool { return !slices.Contains(actual, name) }) {
				t.Errorf("%s of %s: offered %q, but it has %q", table, f.Name, guessed, actual)
			}
		}
	}
	s := dsltest.New(t)
	if got := offered(s, model+` | predict(dataset("iris")) | select("P(Iris-s`); !slices.Equal(got, []string{`P(Iris-setosa)"`}) {
		t.Errorf("after a tree's predict: %q", got)
	}
	if got := offered(s, `dataset("iris") | kmeans() | predict(dataset("iris")) | select(clu`); !slices.Equal(got, []string{"cluster"}) {
		t.Errorf("after k-means' predict: %q", got)
	}
}

func TestCompleteSheets(t *testing.T) {
	s, book := dsltest.New(t), excelize.NewFile()
	_, err := book.NewSheet("Data Latih")
	if err := errors.Join(err, book.SaveAs(filepath.Join(s.Dir, "a.xlsx"))); err != nil {
		t.Fatal(err)
	}
	if got := offered(s, `load("a.xlsx", sheet = "`); !slices.Equal(got, []string{`Sheet1"`, `Data Latih"`}) {
		t.Errorf("got %q", got)
	}
}

func TestCompleteInALongTable(t *testing.T) {
	s := dsltest.New(t)
	s.Write("long.csv", "city,note,x\n"+strings.Repeat("Aceh,\"two\nlines\",1\nBali,one,2\n", 20_000)+"Zeta,one,3\n")
	if got := offered(s, `load("long.csv") | filter(city == "`); !slices.Equal(got, []string{`Aceh"`, `Bali"`}) {
		t.Errorf("a file that is not loaded yet should be read only at its start: %q", got)
	}
	s.Run(`d = load("long.csv")`)
	if got := offered(s, `d | filter(x > 2) | sample(1000) | derive(y = x) | filter(city == "Z`); !slices.Equal(got, []string{`Zeta"`}) {
		t.Errorf("a label of the last row: %q", got)
	}
}

func TestInspect(t *testing.T) {
	s := dsltest.New(t)
	s.Run(`t = dataset("tennis")`)
	for marked, want := range map[string]string{
		`t | he‸ad()`:                 "head(table, n = 5)",
		`t | bin(x, at = [1, ‸`:       "bin(table, cols",
		`‸t | head()`:                 "t = dataset(\"tennis\")\n\nt is a table, 14 rows × 5 columns.",
		`t | head(3)‸`:                "head(table, n = 5)",
		`t | kmeans(sca‸le = "none")`: "kmeans(table",
		`t.col‸umns`:                  "t = dataset(\"tennis\")\n\nt.columns is a list, 5 items long.",
		`t.ro‸ws`:                     "t = dataset(\"tennis\")\n\nt.rows is the number 14.",
		"u = t | head()\nu‸":          "u = t | head()",
	} {
		if got := text.Blocks(s.Inspect(split(marked)), s.Settings().Style); !strings.HasPrefix(got, want) {
			t.Errorf("%s\n got %s\nwant %s", marked, got, want)
		}
	}
	if got := s.Inspect("1 + 2", 1); got != nil {
		t.Errorf("help on a number: %v", got)
	}
}
