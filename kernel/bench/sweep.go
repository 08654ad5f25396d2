package main

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// sweepLines are statements on the table d that between them call every function. Each ends with one that shows a result.
func sweepLines() []string {
	script, _ := fs.ReadFile(peers, "peers/sweep.hitung") // it is embedded
	return regexp.MustCompile(`(.*;\n)*.+`).FindAllString(string(script), -1)
}

// A way is an interface through which a line is timed.
type way struct {
	name string
	run  func(code string) (result, error)
}

// sweep prints the time of each chosen line through each interface, and then the median and the slowest of each.
func (b *bench) sweep(rows int, chosen *regexp.Regexp) error {
	file := b.file(table{"thesis.csv", rows, thesis})
	load := fmt.Sprintf("d = load(%q);\n", file)
	if err := b.provide([]string{file}); err != nil {
		return err
	}
	command := func(options ...string) func(string) (result, error) {
		return func(code string) (result, error) {
			return b.whole(append([]string{b.hitung, "run", "-e", load + code}, options...)...).best()
		}
	}
	document := func(name string) func(string) (result, error) {
		return command("--overwrite", "-o", filepath.Join(b.scripts, name))
	}
	page := &pageTab{bench: b, file: file, load: load}
	defer page.close()
	ways := []way{
		{"Terminal", command()}, {"Word", document("sweep.docx")}, {"Excel", document("sweep.xlsx")},
		{"Kernel", func(code string) (result, error) {
			return b.step(*python, filepath.Join(b.scripts, "kernels.py"), "after", load, code).best()
		}},
		{"Page", page.show}, {"Page to Word", page.export},
	}
	ways = slices.DeleteFunc(ways, func(w way) bool { return *through != "" && !slices.Contains(strings.Split(*through, ","), w.name) })
	fmt.Println(wayLine("Code", ways, func(i int) string { return ways[i].name }))
	fmt.Println(wayLine("---", ways, func(int) string { return "--:" }))
	seconds := make([][]float64, len(ways))
	for _, code := range sweepLines() {
		if !chosen.MatchString(code) {
			continue
		}
		fmt.Println(wayLine("`"+strings.NewReplacer("|", `\|`, "\n", " ").Replace(code)+"`", ways, func(i int) string {
			r, err := ways[i].run(code)
			if err != nil {
				return fmt.Sprintf("%s refused: %.90s", duration(r), err)
			}
			seconds[i] = append(seconds[i], r.Seconds)
			return duration(r)
		}))
	}
	fmt.Println(wayLine("median", ways, func(i int) string { return quantile(seconds[i], 0.5) }))
	fmt.Println(wayLine("slowest", ways, func(i int) string { return quantile(seconds[i], 1) }))
	return nil
}

func wayLine(first string, ways []way, cell func(way int) string) string {
	cells := []string{first}
	for i := range ways {
		cells = append(cells, cell(i))
	}
	return line(cells...)
}

func quantile(seconds []float64, p float64) string {
	if len(seconds) == 0 {
		return ""
	}
	slices.SortFunc(seconds, cmp.Compare)
	return duration(result{Seconds: seconds[int(p*float64(len(seconds)-1))]})
}

// thesis writes respondents as a form collects them, with a column of each kind.
func thesis(w io.Writer, rows int) {
	r := rand.New(rand.NewPCG(3, 3))
	pick := func(words string) string {
		all := strings.Fields(words)
		return all[min(r.IntN(len(all)), r.IntN(len(all)))] // the first are the commoner
	}
	several := func(words, between string, n int) string {
		picked := make([]string, 1+r.IntN(n))
		for i := range picked {
			picked[i] = pick(words)
		}
		return strings.Join(picked, between)
	}
	after := func(year, years int) time.Time {
		return time.Date(year, 1, 1, 0, r.IntN(years*365*24*60), 0, 0, time.UTC)
	}
	const (
		names   = "Ani Budi Citra Dewi Eko Fitri Gita Hadi Indah Joko Kartika Lina"
		remarks = "pelayanan sangat tidak baik cepat lambat petugas ramah yang dan antrean lama ruangan bersih kotor memuaskan diperbaiki"
	)
	fmt.Fprintln(w, "id,name,age,income,gpa,sex,city,born,sent,q1,q2,q3,q4,q5,q6,note,bought,happy")
	for i := range rows {
		mood, income, happy := r.IntN(3), fmt.Sprint(1000*(1500+r.IntN(8000))), "no"
		if r.IntN(50) == 0 {
			income = ""
		}
		if float64(mood)+r.NormFloat64() > 0.5 {
			happy = "yes"
		}
		fmt.Fprintf(w, "%d,%s %s %d,%d,%s,%.2f,%s,%s,%s,%s,", i+1, pick(names), pick(names), i, 18+r.IntN(45), income,
			2.2+0.3*float64(mood)+1.2*r.Float64(), pick("F M"), pick("Jakarta Bandung Medan Surabaya Makassar"),
			after(1965, 40).Format(time.DateOnly), after(2024, 1).Format(time.DateTime))
		for range 6 {
			fmt.Fprint(w, 1+mood+r.IntN(3), ",")
		}
		fmt.Fprintf(w, "%s,%q,%s\n", several(remarks, " ", 14), several("roti susu gula teh kopi telur beras minyak", ", ", 6), happy)
	}
}
