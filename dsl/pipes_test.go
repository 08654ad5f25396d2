package dsl_test

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"hitung/data"
	"hitung/dsl"
	"hitung/dsl/dsltest"
	"hitung/dsl/eval"
	"hitung/dsl/report"
	"hitung/dsl/report/audit"
	"hitung/dsl/report/export"
	"hitung/dsl/report/text"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

var pipes = flag.Int("pipes", 150, "how many random pipes TestRandomPipes runs")

// A scribe writes random calls from the function table.
type scribe struct {
	*rand.Rand
	columns []string
}

func (s *scribe) one(choices ...string) string { return choices[s.IntN(len(choices))] }

// table writes a small table that may be empty, constant, or mostly missing.
func (s *scribe) table() string {
	pools := [][]string{
		{"1", "2", "3", "4", "5"}, {"0.1", "0.25", "-7", "1000", "0"}, {"1", "2", "nil"}, {"3"}, {"nil"},
		{`"p"`, `"q"`}, {`"p"`, `"q"`, `"<r & $s>"`, "nil"}, {`"p"`}, {"true", "false"},
	}
	kinds := []int{s.IntN(2), s.IntN(5), 5 + s.IntN(4), s.IntN(9), 5 + s.IntN(2)}
	code := `table(["a", "b", "c", "d", "y"]`
	for range []int{0, 1, 2, 5, 12, 12, 25, 25}[s.IntN(8)] {
		var row []string
		for _, kind := range kinds {
			row = append(row, s.one(pools[kind]...))
		}
		code += ", [" + strings.Join(row, ", ") + "]"
	}
	return code + ")"
}

func (s *scribe) column() string { return fmt.Sprintf("col(%q)", s.one(s.columns...)) }

func (s *scribe) cells(depth int) string {
	if depth == 0 {
		return s.one(s.column(), s.column(), s.column(), "2", "0")
	}
	form := s.one("(%s + %s)", "(%s / %s)", "(%s > %s)", "(%s ?? %s)", "if(is_missing(%s), \"x\", %s)", "(%s - mean(%s))",
		"row_mean(%s, %s)", "round(%s / sd(%s), 1)", "(mode(%s) == %s)", "(sum(%s) / count(%s))", "(median(%s) * max(%s))")
	return fmt.Sprintf(form, s.cells(s.IntN(depth)), s.cells(s.IntN(depth)))
}

func (s *scribe) argument(p eval.Param) string {
	switch {
	case p.Name == "target":
		return s.one("y", "y", s.column())
	case p.Name == "terms":
		return `{a: partition(at = [2, 4], labels = ["l", "m", "h"], width = 1), b: {lo: zmf(0, 2), hi: smf(1, 3)}, d: {all: gaussmf(2, 2)}}`
	case p.Name == "map":
		return s.one(`{"p": 1, "q": 0}`, `{"p": "q"}`, `{1: nil, nil: 2}`, `"likert5"`)
	case p.Name == "labels":
		return `["l", "h"]`
	case p.Choices != nil:
		return fmt.Sprintf("%q", s.one(p.Choices...))
	}
	switch p.Type {
	case eval.Table:
		return s.one("t", "t", "u", "(t | head(3))", "split(t, 0.6).test")
	case eval.Number:
		return s.one("0.5", "0.1", "1", "5")
	case eval.Flag:
		return s.one("true", "false")
	case eval.Column:
		return s.column()
	case eval.Columns:
		return s.one(s.column(), "["+s.column()+", "+s.column()+"]", "[a, b]")
	case eval.Cells, eval.Code:
		return s.cells(s.IntN(3))
	}
	return s.one("1", "2", "2", "3", "[1, 2]")
}

func (s *scribe) call(f *eval.Function) string {
	var args []string
	for _, p := range f.Params[1:] {
		switch {
		case p.Rest == eval.Unnamed:
			args = append(args, s.argument(p))
		case p.Rest != 0 && p.Type == eval.Code:
			args = append(args, s.one("a", "z")+" = "+s.argument(p))
		case p.Rest != 0 && f.Name == "grid":
			args = append(args, s.one("min_cases", "laplace", "k")+" = [1, 2]")
		case p.Rest == 0 && (p.Required() || s.IntN(3) == 0 || p.Name == "terms" || p.Type == eval.Table || p.Name == "folds"):
			args = append(args, p.Name+" = "+s.argument(p))
		}
	}
	return f.Name + "(" + strings.Join(args, ", ") + ")"
}

// TestRandomPipes sends awkward tables down random pipes. A call may be refused,
// but hitung itself must not fail, and what it shows must add up and print.
func TestRandomPipes(t *testing.T) {
	var verbs, uses []*eval.Function
	for _, f := range dsl.Functions() {
		switch {
		case f.Cellwise || f.Effect || len(f.Params) == 0:
		case f.Params[0].Type == eval.Table:
			verbs = append(verbs, f)
		case f.Params[0].Type <= eval.Model && f.Name != "steps":
			uses = append(uses, f)
		}
	}
	reached := map[string]int{}
	for seed := range *pipes {
		s, w := dsltest.New(t), &scribe{Rand: rand.New(rand.NewPCG(uint64(seed), 11))}
		script := "t = " + w.table() + "\nu = " + w.table() + "\nv0 = t"
		v := s.Run(script).Value
		for n, tries := 0, 0; n < 5 && tries < 15; tries++ {
			choices := uses
			if table, ok := v.(*value.Table); ok {
				choices, w.columns = verbs, table.Names()
			}
			if len(w.columns) == 0 {
				t.Fatalf("seed %d gives a table without columns\n%s", seed, script)
			}
			f := choices[w.IntN(len(choices))]
			statement := fmt.Sprintf("v%d = v%d | %s", n+1, n, w.call(f))
			next, err := exercise(s, statement, n+1, export.Extensions[seed%len(export.Extensions)])
			if err != nil {
				t.Errorf("seed %d\n%s\n%s\n%v", seed, script, statement, err)
				break
			}
			if next != nil {
				v, n, script = next, n+1, script+"\n"+statement
				reached[f.Name]++
			}
		}
	}
	if t.Log(reached); len(reached) < len(verbs) {
		t.Errorf("only %d functions were ever accepted", len(reached))
	}
}

// exercise runs a statement that defines vN, and then its steps and its plot.
// It returns the value, or nil if the statement is refused.
func exercise(s *dsltest.Session, statement string, n int, extension string) (v value.Value, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("panic: %v", r)
		}
	}()
	for i, code := range []string{statement, fmt.Sprintf("steps(v%d)", n), fmt.Sprintf("plot(v%d)", n)} {
		outputs, err := s.Try(code)
		switch {
		case err != nil && strings.Contains(s.Explain(err), words.Say("This is a fault in hitung, not in your code. Your definitions are kept.", "Ini kesalahan pada program hitung, bukan pada kode Anda. Definisi Anda tetap tersimpan.").EN):
			return nil, err
		case err != nil && i == 0:
			return nil, nil //nolint:nilerr // a refusal is a right answer
		case err != nil:
			continue
		case i == 0:
			v = outputs[0].Value
		}
		blocks, style := outputs[0].Blocks(), words.Style{Lang: words.Lang(n % 2), Digits: data.DefaultDigits}
		if err := audit.Blocks(blocks); err != nil {
			return nil, fmt.Errorf("%s: %w", code, err)
		}
		if shown := text.Blocks(blocks, style); strings.Contains(shown, "NaN") || strings.Contains(shown, "Inf ") || strings.Contains(shown, "{0}") || strings.Contains(shown, "{0|") {
			return nil, fmt.Errorf("%s shows\n%s", code, shown)
		}
		if encoded := value.JSON(nil, outputs[0].Value); !json.Valid(encoded) {
			return nil, fmt.Errorf("%s gives the JSON %s", code, encoded)
		}
		doc := report.Document{Parts: []report.Part{{Style: style, Blocks: blocks}}}
		if _, err := export.Files(context.Background(), doc, "out"+extension); err != nil && extension != ".png" && extension != ".svg" {
			return nil, fmt.Errorf("%s as %s: %w", code, extension, err)
		}
	}
	return v, nil
}
