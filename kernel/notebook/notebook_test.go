package notebook

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"hitung/data/folder"
	"hitung/dsl/report/export"
	"hitung/dsl/words"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// source reads content as if it were a file of that name in a new folder, beside the given files.
func source(t *testing.T, name, content string, files ...string) *Source {
	t.Helper()
	dir := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		if err := os.WriteFile(filepath.Join(dir, files[i]), []byte(files[i+1]), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return must(Read(name, strings.NewReader(content), must(folder.New(dir))))
}

// printed runs a source and returns it in the format of the given file.
func printed(t *testing.T, s *Source, name string) string {
	t.Helper()
	run := must(s.Run(t.Context(), Options{Keep: true, Digests: true}))
	return string(must(run.Files(t.Context(), name, Layout{}))[0].Content)
}

func TestScriptCells(t *testing.T) {
	for script, want := range map[string][]string{
		"#!/usr/bin/env hitung\n# First\n# line\n\n# Second\n1 # after\n2": {"markdown: First\nline\n\nSecond", "code: 1 # after", "code: 2"},
		"a = 1;\nb = 2;\na + b":                                {"code: a = 1;\nb = 2;\na + b"},
		"# ------\n# --- Data ---\n1\n### Deep\n# # Top":       {"markdown: ## Data", "code: 1", "markdown: ### Deep\n# Top"},
		"# Why\n# x = head(t,\n#   3)\n\n# f(1)\n1":            {"markdown: Why", "code: # x = head(t,\n#   3)\n# f(1)\n1"},
		"# Off\n# t | head(3)\n#  | sort(a)\n1":                {"markdown: Off", "code: # t | head(3)\n#  | sort(a)\n1"},
		"# Entropy (S) is 0 when p = 1\n[1,\n # in\n 2]":       {"markdown: Entropy (S) is 0 when p = 1", "code: [1,\n # in\n 2]"},
		"\uFEFF# Notepad\r\n\"#1\"\r\n":                        {"markdown: Notepad", `code: "#1"`},
		"\xFF\xFE#\x00 \x00U\x00\r\x00\n\x001\x00\r\x00\n\x00": {"markdown: U", "code: 1"},
		"":                                      nil,
		"# | a | b |\n# |---|---|\n# | 1 | 2 |": {"markdown: | a | b |\n|---|---|\n| 1 | 2 |"},
	} {
		s := source(t, "a.hitung", script)
		var got []string
		for _, c := range s.cells {
			got = append(got, c.kind+": "+c.source)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%q:\n%s", script, diff)
		}
		printed(t, s, "a.ipynb")
	}
}

// Whatever its comments, a script and the notebook made from it give the same results.
func TestAScriptsNotebookVerifies(t *testing.T) {
	pieces := []string{"# words", "# f(1)", "#", "", "## Title", "x = 2;", "x = 3", "x / 7 # note", "[x,\n # in\n 1]", "x\n# between\n | abs()", `"<b>$1$"`, `settings(lang = "id")`, "settings(digits = 1)"}
	files := must(folder.New(t.TempDir()))
	rapid.Check(t, func(r *rapid.T) {
		script := "x = 1\n" + strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 12).Draw(r, "lines"), "\n")
		executed := printed(t, must(Read("a.hitung", strings.NewReader(script), files)), "a.ipynb")
		again := must(Read("a.ipynb", strings.NewReader(executed), files))
		if verdict := must(again.Verify(t.Context(), Options{})); !verdict.Verified() {
			r.Fatal(said(verdict))
		}
		if printed(t, again, "a.ipynb") != executed {
			r.Fatal("running the notebook again changes it")
		}
	})
}

func TestWhatIsNotUnderstoodIsKept(t *testing.T) {
	const before = `{"nbformat": 4, "nbformat_minor": 5, "metadata": {"colab": {"n": 12345678901234567890}, "kernelspec": {"name": "hitung", "display_name": "Mine"}}, "cells": [
		{"cell_type": "markdown", "id": "m", "metadata": {"tags": ["a"]}, "source": "![](attachment:a.png)", "attachments": {"a.png": {"image/png": "AAAA"}}},
		{"cell_type": "raw", "id": "r", "metadata": {"format": "text/latex"}, "source": ["\\clearpage\n", "unknown"]},
		{"cell_type": "code", "id": "c", "metadata": {"scrolled": true}, "source": "1 + 1", "execution_count": 7, "outputs": [{"output_type": "stream", "name": "stdout", "text": "old"}]}]}`
	after := printed(t, source(t, "a.ipynb", before), "a.ipynb")
	decoded := func(text string) map[string]any {
		var v map[string]any
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		if err := decoder.Decode(&v); err != nil {
			t.Fatal(err)
		}
		code, metadata := v["cells"].([]any)[2].(map[string]any), v["metadata"].(map[string]any)
		delete(code, "outputs")
		delete(code, "execution_count")
		delete(metadata, "hitung")
		delete(metadata, "language_info")
		return v
	}
	if diff := cmp.Diff(decoded(before), decoded(after)); diff != "" {
		t.Error(diff)
	}
	if strings.Contains(after, `"old"`) {
		t.Error("an old output is kept")
	}
}

func TestDamagedNotebooksAreRefused(t *testing.T) {
	for _, content := range []string{"", "null", "[]", `{"nbformat": 3}`, `{"nbformat": 4}`, `{"nbformat": 4, "cells": [null]}`, `{"nbformat": 4, "cells": [1]}`} {
		if _, err := Read("a.ipynb", strings.NewReader(content), nil); err == nil {
			t.Errorf("%q is read", content)
		}
	}
}

func TestLiteralRuns(t *testing.T) {
	for cell, want := range map[string]string{
		"%%\nhitung.Run(`\n  a = 1\n    | f()\n`)":                              "a = 1\n  | f()",
		"%%\nhitung.Run(\"a\\n\" +\n `b`,\n); hitung . Run(\"c\")":              "a\nb\nc",
		"// hitung.Run(`a`)\n/* hitung.Run(`b`) */ f(\"hitung.Run(`c`)\")":      "",
		"hitung.Run(code); hitung.Run(`a` + code); other.Run(`b`)":              "",
		"!echo hitung.Run(\"a\") \\\n hitung.Run(\"b\") `\n%%\nhitung.Run(`c`)": "c",
		"%%bash\nhitung.Run(`a`)":                                               "",
		"hitung.Run(`never closed":                                              "",
	} {
		if got := dedented(literalRuns(cell)); got != want {
			t.Errorf("%q gives %q, want %q", cell, got, want)
		}
	}
}

func goNotebook(cells ...string) string {
	var all []object
	for _, c := range cells {
		fields := object{"outputs": json.RawMessage(`[{"output_type": "stream", "name": "stdout", "text": "from Go"}]`)}
		set(fields, "cell_type", "code")
		set(fields, "source", c)
		all = append(all, fields)
	}
	return `{"nbformat": 4, "metadata": {"kernelspec": {"name": "gonb"}}, "cells": ` + string(Encode(all, "")) + "}"
}

func TestGoNBRunsOnlyItsHitungText(t *testing.T) {
	executed := printed(t, source(t, "a.ipynb", goNotebook("!hitung gonb", "%%\nfmt.Println(`from Go`)\nhitung.Run(`\n  x = 1 / 8\n`)")), "a.ipynb")
	if strings.Count(executed, `"from Go"`) != 2 {
		t.Errorf("what Go printed is lost:\n%s", executed)
	}
	if got := said(verified(t, executed)); got != "" {
		t.Error(got)
	}
	if got := said(verified(t, strings.Replace(executed, "0.125", "0.126", 1))); !strings.Contains(got, "cell 2") {
		t.Errorf("an edit gives %q", got)
	}
	_, err := source(t, "a.ipynb", goNotebook("%%\nhitung.Run(`\n  1\n  unknown\n`)")).Run(t.Context(), Options{})
	if got := words.Explain(err).In(words.Default(words.English)); !strings.Contains(got, "cell 1") || !strings.Contains(got, "line 4") {
		t.Errorf("the error is %q", got)
	}
}

func TestEveryFormatIsTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	s := source(t, "a.hitung", `dataset("iris") | c45(class, max_depth = 2) | steps()`)
	for _, extension := range append([]string{NotebookExtension}, export.Extensions...) {
		runtime.GOMAXPROCS(1)
		one := printed(t, s, "a"+extension)
		runtime.GOMAXPROCS(8)
		if printed(t, s, "a"+extension) != one {
			t.Errorf("%s differs", extension)
		}
	}
}

func TestTooLongADocumentIsRefused(t *testing.T) {
	s := source(t, "a.hitung", "t = dataset(\"pima\") | head(500);\n"+strings.Repeat("t\n", 500))
	_, err := must(s.Run(t.Context(), Options{Keep: true})).Files(t.Context(), "a.html", Layout{})
	if err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("got %v", err)
	}
}
