package paper

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	_ "hitung/data/need/seeded"
	"hitung/dsl/report"
	"hitung/dsl/words"
)

func TestLevelsAndCaptions(t *testing.T) {
	heading := func(level int) report.Block { return report.Heading{Level: level, Text: words.Raw("result")} }
	table := func(caption words.Text) report.Block {
		return &report.Table{Caption: caption, Header: []words.Text{words.No}}
	}
	laid := Lay(report.Document{Chapter: 4, Parts: []report.Part{
		{Style: words.Default(words.English), Blocks: []report.Block{report.Prose{Markdown: "# Hasil\n\n## Data"}}},
		{Style: words.Default(words.Indonesian), Blocks: []report.Block{
			heading(1), table(words.Class), table(nil), report.Figure{Caption: words.Class},
			heading(2), table(words.Count), report.Cases{Caption: words.Raw("data_latih")},
			report.Paragraph{Text: words.No, Tone: report.Aside},
			report.Prose{Markdown: "no heading"}, heading(1), report.Prose{Markdown: "###### deep"}, heading(1),
		}},
	}})
	var got []string
	for _, e := range Flat(laid.Elements...) {
		switch e := e.(type) {
		case Heading:
			got = append(got, fmt.Sprint("h", e.Level))
		case Table:
			got = append(got, e.Caption.String())
		case Figure:
			got = append(got, e.Caption.String())
		case Paragraph:
			got = append(got, e.Text.Plain())
		}
	}
	want := []string{
		"h1", "h2", "h3", "Kelas disajikan pada Tabel 4.1.", "Tabel 4.1 Kelas", "", "Kelas ditunjukkan pada Gambar 4.1.", "Gambar 4.1 Kelas",
		"h4", "Jumlah disajikan pada Tabel 4.2.", "Tabel 4.2 Jumlah", "Data Latih disajikan pada Tabel 4.3.", "Tabel 4.3 Data Latih",
		"no heading", "h3", "h6", "h6",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if laid.Title != "Hasil" || laid.Lang != words.Indonesian {
		t.Errorf("title %q, language %s", laid.Title, laid.Lang.Code())
	}
}

func TestCaptionsOfAChapter(t *testing.T) {
	table := func(caption words.Text, cell string, recap bool) report.Block {
		return &report.Table{Caption: caption, Header: []words.Text{words.No}, Rows: [][]report.Cell{{report.Label(cell)}}, Recap: recap}
	}
	laid := Lay(report.Document{Chapter: 4, Parts: []report.Part{{Style: words.Default(words.Indonesian), Blocks: []report.Block{
		report.Prose{Markdown: "## 1. Data\n\nTabel: Varian\n\n| a |\n|---|\n| 1 |\n\nTabel: no table follows"},
		table(words.Say("Parameters of the membership functions", "Parameter fungsi keanggotaan"), "a", true), table(words.Say("Mean recall of {0}", "Rata-rata recall kelas {0}").With(words.Raw("tidak puas")), "a", false),
		report.Prose{Markdown: "## 4.2 Uji Ulang"},
		table(words.Say("Parameters of the membership functions", "Parameter fungsi keanggotaan"), "a", true), table(words.Say("Parameters of the membership functions", "Parameter fungsi keanggotaan"), "b", true),
		table(words.Say("Mean recall of {0}", "Rata-rata recall kelas {0}").With(words.Raw("tidak puas")), "a", false),
		report.Heading{Level: 2, Text: words.Say("Silhouette and Davies-Bouldin against k", "Silhouette dan Davies-Bouldin untuk Tiap Nilai k")},
	}}}})
	var got []string
	for _, e := range Flat(laid.Elements...) {
		switch e := e.(type) {
		case Heading:
			got = append(got, fmt.Sprint("h", e.Level, " ", e.Text.Plain()))
		case Table:
			got = append(got, e.Caption.String())
		case Paragraph:
			got = append(got, e.Text.Plain())
		}
	}
	want := []string{
		"h2 1. Data", "Tabel 4.1 Varian", "Tabel: no table follows",
		"Parameter fungsi keanggotaan disajikan pada Tabel 4.2.", "Tabel 4.2 Parameter Fungsi Keanggotaan",
		"Rata-rata recall kelas tidak puas disajikan pada Tabel 4.3.", "Tabel 4.3 Rata-rata Recall Kelas tidak puas",
		"h2 4.2 Uji Ulang", "Parameter fungsi keanggotaan dapat dilihat pada Tabel 4.2. Parameter fungsi keanggotaan disajikan pada Tabel 4.4.",
		"Tabel 4.4 Parameter Fungsi Keanggotaan – Uji Ulang",
		"Rata-rata recall kelas tidak puas disajikan pada Tabel 4.5.", "Tabel 4.5 Rata-rata Recall Kelas tidak puas – Uji Ulang",
		"h3 Silhouette dan Davies-Bouldin untuk Tiap Nilai k",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if markdown := laid.Elements[0].(Prose).Markdown; !strings.Contains(markdown, "**Tabel 4.1** Varian\n") {
		t.Errorf("the Markdown lacks the caption: %q", markdown)
	}
}

// sketch writes prose in a notation of its own: ⟦formula⟧, ‹words→address›.
func sketch(elements []Element) string {
	var parts []string
	for _, e := range elements {
		var b strings.Builder
		switch e := e.(type) {
		case Paragraph:
			for _, span := range e.Text {
				switch {
				case span.TeX:
					b.WriteString("⟦" + span.Text + "⟧")
				case span.Link != "":
					b.WriteString("‹" + span.Text + "→" + span.Link + "›")
				default:
					b.WriteString(span.Text)
				}
			}
		case Display:
			b.WriteString("⟦⟦" + e.Text + "⟧⟧")
		case List:
			for _, item := range e.Items {
				b.WriteString("•" + sketch(item))
			}
		}
		parts = append(parts, b.String())
	}
	return strings.Join(parts, "¶")
}

func TestProse(t *testing.T) {
	for source, want := range map[string]string{
		"from $5 to $10":                  "from $5 to $10",
		"$5-$10":                          "$5-$10",
		`so $a_1 * b_1 \{ c$ and \$x\$`:   `so ⟦a_1 * b_1 \{ c⟧ and $x$`,
		"`$x$`":                           "$x$",
		"a $$x$$ b":                       "a ¶⟦⟦x⟧⟧¶ b",
		"a\n$$\nx\n- y\n$$\nb":            "a¶⟦⟦x\n- y⟧⟧¶b",
		"- a\n  $$x\n  + y$$\n- b":        "•a¶⟦⟦x\n+ y⟧⟧•b",
		"$$ never closed":                 "$$ never closed",
		"a <img src=x> b<br>c<!-- no -->": "a <img src=x> b\nc",
		"<script>\nalert(1)\n</script>":   "<script>\nalert(1)\n</script>",
		`&lt; \&lt; &#65;`:                "< &lt; A",
		"[a](javascript:alert(1))":        "a",
		"[a](https://example.org/é)":      "‹a→https://example.org/%C3%A9›",
		"![a](https://example.org/a.png)": "‹a→https://example.org/a.png›",
		"one\ntwo  \nthree":               "one two\nthree",
	} {
		if got := sketch((&reader{source: []byte(source)}).read().Elements); got != want {
			t.Errorf("%q reads %q, want %q", source, got, want)
		}
	}
}

func TestFitCutsBetweenGroups(t *testing.T) {
	table := Table{Groups: []Group{{"", 1}, {"a", 4}, {"b", 4}, {"c", 4}}, Columns: slices.Repeat([]Column{{Words("75.654%"), Right}}, 13)}
	var got [][]Group
	for _, p := range table.FitTo(A4) {
		got = append(got, p.Groups)
	}
	if diff := cmp.Diff([][]Group{{{"", 1}, {"a", 4}, {"b", 4}}, {{"", 1}, {"c", 4}}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestFitKeepsEveryCellOnThePage(t *testing.T) {
	texts := rapid.OneOf(rapid.StringMatching(`[0-9]{1,6}`), rapid.StringMatching(`([a-zW]{1,12} ){1,12}`), rapid.StringMatching(`W{0,80}`))
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 30).Draw(t, "columns")
		table := Table{Caption: Caption{Kind: "Table", Anchor: Anchor{Tables, 1}}, Rows: make([][]Text, 2), Footer: "end"}
		for j := range n {
			table.Columns = append(table.Columns, Column{Words(texts.Draw(t, "heading")), Align(rapid.IntRange(0, 2).Draw(t, "align"))})
			table.Rows[0] = append(table.Rows[0], Words(fmt.Sprint(j)))
			table.Rows[1] = append(table.Rows[1], Words(texts.Draw(t, "cell")))
		}
		if first := rapid.IntRange(0, n-1).Draw(t, "group"); first > 0 {
			table.Groups = []Group{{"", first}, {texts.Draw(t, "title"), n - first}}
		}
		seen := map[string]bool{}
		pieces := table.FitTo(A4)
		for i, p := range pieces {
			width := 0.0
			for k, w := range p.Widths {
				width += w
				seen[p.Rows[0][k].Plain()] = true
			}
			covered := 0
			for _, h := range p.Heads()[0] {
				covered += h.Width
			}
			if width > A4.Width+1e-6 || covered != len(p.Columns) || p.Rows[0][0].Plain() != "0" {
				t.Fatalf("piece %d is %g wide, with %d headings over %d columns", i, width, covered, len(p.Columns))
			}
			if p.Caption.Again != (i > 0) || (p.Footer != "") != (i == len(pieces)-1) {
				t.Fatalf("piece %d has caption %v and footer %q", i, p.Caption, p.Footer)
			}
		}
		if len(seen) != n {
			t.Fatalf("%d of %d columns are shown", len(seen), n)
		}
	})
}
