package notebook

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strings"
	"testing"

	"hitung/data/folder"
	"hitung/dsl"
	"hitung/dsl/words"
)

func said(v Verdict) string {
	return words.Join("\n", append(v.Data, v.Differences...)...).In(words.Default(words.English))
}

func verified(t *testing.T, content string) Verdict {
	t.Helper()
	return must(source(t, "a.ipynb", content).Verify(t.Context(), Options{}))
}

// A host stands in for Jupyter: it runs cells in any order in one session, and
// keeps the outputs of each cell's last run.
type host struct {
	*testing.T
	session *dsl.Session
	cells   []string
	outputs [][]Output
}

func newHost(t *testing.T, cells ...string) *host {
	return &host{t, dsl.New(dsl.Config{Files: must(folder.New(t.TempDir())), Digests: true}), cells, make([][]Output, len(cells))}
}

func (h *host) run(order ...int) *host {
	for _, i := range order {
		h.outputs[i] = nil
		err := h.session.Run(h.Context(), h.cells[i], dsl.Sink{Output: func(out dsl.Output) error {
			h.outputs[i] = append(h.outputs[i], must(Outputs(out))...)
			return nil
		}})
		if err != nil {
			h.Fatal(err)
		}
	}
	return h
}

// saved returns the notebook without the metadata that only hitung's runner writes.
func (h *host) saved() string {
	var cells []object
	for i, code := range h.cells {
		c, outputs := object{}, []object{}
		for _, o := range h.outputs[i] {
			saved := o.saved()
			set(saved, "data", o.Data) // as one string, where the runner writes lines
			outputs = append(outputs, saved)
		}
		set(c, "cell_type", "code")
		set(c, "source", code)
		set(c, "outputs", outputs)
		cells = append(cells, c)
	}
	return `{"nbformat": 4, "cells": ` + string(Encode(cells, "")) + "}"
}

// edit changes the first output whose form is changed by the function, and returns that output.
func (h *host) edit(form string, change func(string) string) Output {
	for _, outputs := range h.outputs {
		for _, o := range outputs {
			if old, ok := o.Data[form]; ok && change(old) != old {
				o.Data[form] = change(old)
				return o
			}
		}
	}
	h.Fatalf("no %s to edit", form)
	return Output{}
}

func (h *host) expect(parts ...string) {
	h.Helper()
	got := said(verified(h.T, h.saved()))
	if parts == nil && got != "" {
		h.Errorf("not verified: %s", got)
	}
	for _, part := range parts {
		if !strings.Contains(got, part) {
			h.Errorf("got %q, want it to hold %q", got, part)
		}
	}
}

func replacing(old, now string) func(string) string {
	return func(s string) string { return strings.Replace(s, old, now, 1) }
}

func tennis(t *testing.T) *host {
	return newHost(t, `tree = dataset("tennis") | c45(play);`, "tree | steps()").run(0, 1)
}

func TestAnEditInAnyFormIsCaught(t *testing.T) {
	tennis(t).expect()
	for _, c := range []struct{ form, old, now, want string }{
		{Plain, "0.8631", "0.8632", "shows 0.8632 where a fresh run gives 0.8631"},
		{HTML, "0.8631", "0.8632", "shows 0.8632 where a fresh run gives 0.8631"},
		{LaTeX, "0.8631", "0.8632", "shows 0.8632 where a fresh run gives 0.8631"},
		{SVG, "7 cases", "8 cases", "shows 8 where a fresh run gives 7"},
		{HTML, "humidity", "windy", "shows windy"},
		{HTML, "<td", "<td hidden", HTML},
		{SVG, "<path", "<path display=\"none\"", SVG},
	} {
		h := tennis(t)
		o := h.edit(c.form, replacing(c.old, c.now))
		h.expect("cell 2", c.want, "edited")
		o.Metadata.Hitung.SHA256 = seal(o.Data) // the hash proves nothing by itself
		h.expect("cell 2", c.want)
	}
}

func repainted(paint func(*image.RGBA)) func(string) string {
	return func(content string) string {
		picture := must(png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(content))))
		canvas := image.NewRGBA(picture.Bounds())
		draw.Draw(canvas, canvas.Rect, picture, image.Point{}, draw.Src)
		paint(canvas)
		var b bytes.Buffer
		if err := (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&b, canvas); err != nil {
			panic(err)
		}
		return base64.StdEncoding.EncodeToString(b.Bytes())
	}
}

func TestPicturesAreComparedAsSeen(t *testing.T) {
	h := tennis(t)
	h.edit(PNG, repainted(func(c *image.RGBA) { c.Pix[0]-- }))
	h.expect()
	h.edit(PNG, repainted(func(c *image.RGBA) { c.Set(1, 1, color.Black) }))
	h.expect("cell 2", PNG)

	const svg = `<svg><path d="M10.125,3"/><text>0.5</text></svg>`
	if how := difference(SVG, strings.Replace(svg, "10.125", "10.124", 1), svg); how != nil {
		t.Error("the last digit of a coordinate matters")
	}
	if difference(SVG, strings.Replace(svg, "10.125", "12.125", 1), svg) == nil || difference(SVG, strings.Replace(svg, "0.5", "0.51", 1), svg) == nil {
		t.Error("a moved point or an edited label passes")
	}
}

func TestOutputsAddedOrRemovedAreCaught(t *testing.T) {
	h := tennis(t)
	whole := h.outputs[1]
	h.outputs[1] = whole[:len(whole)-1]
	h.expect("cell 2")
	h.outputs[1], h.outputs[0] = whole, whole[:1]
	h.expect("cell 1", "does not give")
	h.outputs[0] = []Output{{Data: map[string]string{HTML: "<p>Accuracy 99%</p>"}}}
	h.expect("cell 1", "Accuracy 99%")
	h.outputs[0] = []Output{{Data: map[string]string{Plain: ""}}} // a progress line, cleared
	h.expect()

	h = newHost(t, "1 / 8").run(0)
	h.outputs[0][0].Data[Markdown] = "0.126"
	h.expect("0.126")

	newHost(t, "1", "2").run(0).expect("cell 2", "not stored")
	newHost(t, "1", "2").expect("no results are stored")
	newHost(t, "x = 1;").run(0).expect("no results are stored")
}

func TestTheOrderOfCellsMattersOnlyIfResultsDiffer(t *testing.T) {
	cells := []string{"x = 1", "y = x / 3", "x = 5", "y"}
	newHost(t, cells...).run(0, 1, 2, 3).expect()
	newHost(t, cells...).run(0, 0, 1, 2, 0, 1, 1, 2, 3, 3).expect()
	newHost(t, cells...).run(0, 1, 2, 3, 1).expect("cell 2", "shows 1.6667 where a fresh run gives 0.3333", "out of order")
	newHost(t, "y = x + 1", "x = 1").run(1, 0).expect("cell 1", "x")

	newHost(t, "1 / 3", `settings(lang = "id", digits = 2)`, "2 / 3").run(2, 1, 0).expect()
}

func TestNotesMayRepeatButNotChange(t *testing.T) {
	h := newHost(t, "k = 0", `t = table(["a"], [0], [1]) | derive(b = k / a)`, "k = 0 * 1", "t").run(0, 1, 2, 3, 1, 3, 0, 2, 3)
	h.expect()
	h.outputs[1][0].Data[HTML] += "99"
	h.expect("cell 2", "99")
}

func TestRemarksAreMadeAgainFromTheirNames(t *testing.T) {
	cells := []string{"x = 1", "x = 2"}
	for i := range 25 {
		cells[0] += fmt.Sprintf("\ny%d = x;", i)
	}
	h := newHost(t, cells...).run(0, 1)
	h.expect()
	h.edit(HTML, replacing("y3,", "97.5%,"))
	h.expect("cell 2", "does not give")

	h = newHost(t, "x = 1", "gone = x;", "x = 2").run(0, 1, 2)
	h.cells[1] = ""
	if v := verified(t, h.saved()); !v.Verified() || !strings.Contains(unchecked(v), `"gone"`) {
		t.Errorf("with a cell deleted: %s%s", said(v), unchecked(v))
	}
}

func TestNotesOfSavingDependOnTheDisk(t *testing.T) {
	for _, overwrite := range []string{"true", "false"} {
		script := `save(dataset("tennis"), "d.csv", overwrite = ` + overwrite + ")\n1"
		stored := printed(t, source(t, "a.hitung", script, "d.csv", "mine", "d-2.csv", "mine", "d.old.csv", "mine"), "a.ipynb")
		if !strings.Contains(stored, "d-3.csv") && !strings.Contains(stored, "d.old-2.csv") {
			t.Fatalf("no file was numbered:\n%s", stored)
		}
		if v := verified(t, stored); !v.Verified() || v.Unchecked != nil {
			t.Errorf("overwrite = %s: %s", overwrite, said(v))
		}
		if verified(t, strings.NewReplacer("d-3.csv", "best.csv", "d.old-2.csv", "best.csv").Replace(stored)).Verified() {
			t.Errorf("overwrite = %s: any name passes", overwrite)
		}
	}
}

func TestAnOldNoteThatIsNoLongerGivenIsToldOf(t *testing.T) {
	s := specimens["jupyter.ipynb"](t)
	quiet := asLater(s.run, false)
	for _, results := range quiet.results {
		for i := range results {
			results[i].Notes = nil
		}
	}
	if v := judged(t, s.old, quiet); !v.Verified() || !strings.Contains(unchecked(v), "Skipped 1 title row") {
		t.Errorf("%s%s", said(v), unchecked(v))
	}
	claim := func(o *looseOutput) {
		for form, content := range o.forms {
			o.forms[form] = strings.Replace(content, "in umur", "in umur so accuracy is excellent", 1)
		}
	}
	if judged(t, s.old.resealed("0.1.0", claim), quiet).Verified() {
		t.Error("such a note may say anything")
	}
}

// withCell returns a notebook with one more cell at its top.
func withCell(notebook string, fields map[string]string) string {
	return strings.Replace(notebook, `"cells": [`, `"cells": [`+string(Encode(fields, ""))+",", 1)
}

func TestMarkdownCannotReachTheResults(t *testing.T) {
	honest := newHost(t, `dataset("tennis") | c45(play) | steps()`).run(0).saved()
	for markdown, harmless := range map[string]bool{
		"<center><b>Bab 4</b></center><br><font color=red>merah":                     true,
		`<div style="text-align: justify; margin: 0 auto; font-size: 12pt">a</div>`:  true,
		`<div class="alert alert-info">x <y and online = 3</div> <!-- a draft -->`:   true,
		`<img src="a.png" width="300"> <details><summary>a</summary>b</details>`:     true,
		`$\newcommand{\gain}{G} \gain < 1$`:                                          true,
		"<style>.jp-OutputArea{display:none}</style>":                                false,
		"<STYLE\n>td::after{content:'9'}":                                            false,
		`<link rel=stylesheet href=a.css>`:                                           false,
		`<img src=x onerror="hide()">`:                                               false,
		`<div title=">" style="pos&#105;tion:fixed;inset:0;background:#fff">9</div>`: false,
		`<p style='margin-bottom:-20em'>97.5%</p>`:                                   false,
		`<div class="jp-Dialog">97.5%</div>`:                                         false,
		"<div hidden>":                                                               false,
		"<details>\n\n`</details>`":                                                  false,
		"<!-- and all that follows":                                                  false,
		`$\renewcommand{\text}[1]{97.5}$`:                                            false,
		`$\style{position:fixed}{97.5}$`:                                             false,
	} {
		for _, kind := range []string{proseCell, "raw"} {
			if v := verified(t, withCell(honest, map[string]string{"cell_type": kind, "source": markdown})); v.Verified() != harmless {
				t.Errorf("%s in a %s cell: %s", markdown, kind, said(v))
			}
		}
	}
}

func TestOutputsWithoutARecord(t *testing.T) {
	const claim = `{"output_type": "stream", "name": "stdout", "text": "97.5%"},`
	withOutput := func(notebook, output string) string {
		return strings.Replace(notebook, `"outputs":[`, `"outputs":[`+output, 1)
	}
	honest := newHost(t, "7 / 8").run(0).saved()
	for _, output := range []string{
		claim,
		`{"output_type": "error", "ename": "Accuracy", "evalue": "97.5%", "traceback": []},`,
		`{"output_type": "display_data", "data": {"application/json": {"accuracy": 97.5}}},`,
		`{"output_type": "display_data", "data": {"text/plain": "97.5%"}, "text": ""},`,
		`{"output_type": "display_data", "data": {"text/plain": "97.5%"}, "metadata": {"hitung": {"kind": "x", "version": "0.1.0"}}},`,
	} {
		if verified(t, withOutput(honest, output)).Verified() {
			t.Errorf("%s passes", output)
		}
	}

	underGoNB := func(code string) string {
		notebook := strings.Replace(honest, `"7 / 8"`, string(Encode("%%\nhitung.Run(`7 / 8`)\n"+code, "")), 1)
		return withCell(notebook, map[string]string{"cell_type": codeCell, "source": "!hitung gonb"})
	}
	if verified(t, withOutput(underGoNB(""), claim)).Verified() {
		t.Error("a cell that only runs hitung may print anything")
	}
	prints := underGoNB("fmt.Println(x)")
	if v := verified(t, withOutput(prints, claim)); !v.Verified() || !strings.Contains(unchecked(v), "Go printed") {
		t.Errorf("what Go printed is not told of: %s", said(v))
	}
	if verified(t, withOutput(prints, `{"output_type": "display_data", "data": {"text/html": "<style>*{display:none}</style>"}},`)).Verified() {
		t.Error("Go may hide the results")
	}
}

func TestWhatIsFoldedOrRoundedAwayIsToldOf(t *testing.T) {
	honest := newHost(t, "1 / 2").run(0).saved()
	v := verified(t, strings.Replace(honest, `"outputs"`, `"metadata": {"jupyter": {"outputs_hidden": true}}, "outputs"`, 1))
	if !strings.Contains(unchecked(v), "folded") {
		t.Errorf("a folded result: %s", said(v))
	}
	h := newHost(t, "settings(digits = 0)", "1 / 2").run(0, 1)
	h.cells[0] = ""
	if v := verified(t, h.saved()); !strings.Contains(unchecked(v), "0 decimals") {
		t.Errorf("a rounded result: %s", said(v))
	}
}

func TestLineEndsOfDataDoNotCount(t *testing.T) {
	const unix, windows = "x,y\n1,2\n3,5\n", "x,y\r\n1,2\r\n3,5\r\n"
	for _, ends := range [][2]string{{unix, windows}, {windows, unix}} {
		stored := printed(t, source(t, "a.hitung", `load("d.csv")`, "d.csv", ends[0]), "a.ipynb")
		if v := must(source(t, "a.ipynb", stored, "d.csv", ends[1]).Verify(t.Context(), Options{})); !v.Verified() {
			t.Errorf("from %q: %s", ends[0], said(v))
		}
	}
}
