package main

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"hitung/data/folder"
)

// A table is an invented file. Its kind is a name with an extension, as in mixed.csv.
type table struct {
	kind  string
	rows  int
	write func(w io.Writer, rows int)
}

// scaled is the size of a table that has n rows unless -rows says otherwise.
func scaled(n int) int { return max(n**rows/defaultRows, 1) }

// file returns the name of a table, which is written when a command first names it.
func (b *bench) file(t table) string {
	name := fmt.Sprint(t.rows, "_", t.kind)
	b.known[name] = t
	return name
}

// provide writes the tables that a command names and the folder lacks.
func (b *bench) provide(command []string) error {
	for name, t := range b.known {
		path := filepath.Join(b.tables, name)
		if _, err := os.Stat(path); err == nil || !strings.Contains(strings.Join(command, " "), name) {
			continue
		}
		var content bytes.Buffer
		t.write(&content, t.rows)
		if err := folder.Write(path, content.Bytes()); err != nil {
			return err
		}
	}
	return nil
}

// mixed writes ten normal columns with three decimals, ten of labels with 2 to 11
// values, and one of three classes. The class follows a rule that needs a deep
// tree, except in a tenth of the rows, which leave pruning something to do.
func mixed(w io.Writer, rows int) {
	fmt.Fprintln(w, "x0,x1,x2,x3,x4,x5,x6,x7,x8,x9,c0,c1,c2,c3,c4,c5,c6,c7,c8,c9,class")
	r := rand.New(rand.NewPCG(1, uint64(rows)))
	for range rows {
		var x, c [10]float64
		for j := range x {
			x[j] = math.Round(1000*r.NormFloat64())/1000 + 0 // adding 0 turns -0 into 0
			fmt.Fprintf(w, "%.3f,", x[j])
		}
		for j := range c {
			c[j] = float64(r.IntN(j + 2))
			fmt.Fprintf(w, "v%d,", int(c[j]))
		}
		score := x[0] + x[1]*(c[0]-0.5) + 0.6*x[2]*x[3] + math.Cos(2*x[4]) + 0.5*(c[1]-1) + 0.4*math.Sin(2*c[6])
		class := int(min(max(score/1.2+1.4, 0), 2))
		if r.IntN(10) == 0 {
			class = (class + 1 + r.IntN(2)) % 3
		}
		fmt.Fprintln(w, [...]string{"low", "mid", "high"}[class])
	}
}

// survey writes answers from 1 to 5 to four groups of ten questions.
func survey(w io.Writer, rows int) {
	names := make([]string, 40)
	for j := range names {
		names[j] = fmt.Sprintf("%c%d", 'A'+j/10, j%10+1)
	}
	fmt.Fprintln(w, strings.Join(names, ","))
	r, line := rand.New(rand.NewPCG(2, 2)), []byte(strings.Repeat("0,", len(names)-1)+"0\n")
	for range rows {
		mood := r.IntN(3)
		for j := range names {
			line[2*j] = byte('1' + mood + r.IntN(3))
		}
		_, _ = w.Write(line) // a buffer cannot fail
	}
}
