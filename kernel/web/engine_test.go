package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"hitung/dsl"
	"hitung/dsl/words"
	"hitung/notebooks"
)

// A client talks to an engine as the page does, in JSON.
type client struct {
	*testing.T
	engine *Engine
	lang   string
	dir    string // of its files, if they are on a disk
}

var errNoBlank = errors.New("no blank page")

func newClient(t *testing.T, storage Storage) *client {
	blank := func() ([]byte, error) { return nil, errNoBlank }
	return &client{t, New(Config{Storage: storage, Examples: notebooks.Examples, MaxFile: 1 << 20, Blank: blank}), "en", storage.Name()}
}

func inMemory(t *testing.T) *client { return newClient(t, NewMemory()) }

func onDisk(t *testing.T) *client {
	home := t.TempDir() // for the record of what hitung wrote
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(name, home)
	}
	return newClient(t, Disk{t.TempDir()})
}

// inBoth runs a test with each storage.
func inBoth(t *testing.T, test func(c *client)) {
	t.Run("memory", func(t *testing.T) { test(inMemory(t)) })
	t.Run("disk", func(t *testing.T) { test(onDisk(t)) })
}

func try[Result, Args any](c *client, op string, args Args, onEvent func(Event)) (result Result, problem *Problem) {
	c.Helper()
	raw, _ := json.Marshal(args)
	request, _ := json.Marshal(Request{ID: 7, Op: op, Lang: c.lang, Args: raw})
	c.engine.Handle(context.Background(), request, func(line []byte) {
		var event Event
		if err := json.Unmarshal(line, &event); err != nil || event.ID != 7 || strings.Count(string(line), "\n") != 1 {
			c.Errorf("%s gave the event %s: %v", op, line, err)
		}
		problem = event.Problem
		if event.Result != nil && json.Unmarshal(event.Result, &result) != nil {
			c.Errorf("%s gave the result %s", op, event.Result)
		}
		if onEvent != nil {
			onEvent(event)
		}
	})
	return result, problem
}

func ask[Result, Args any](c *client, op string, args Args) Result {
	c.Helper()
	result, problem := try[Result](c, op, args, nil)
	if problem != nil {
		c.Fatalf("%s: %s", op, problem.Text)
	}
	return result
}

func refused[Args any](c *client, op string, args Args) Problem {
	c.Helper()
	_, problem := try[json.RawMessage](c, op, args, nil)
	if problem == nil {
		c.Fatalf("%s %.200v was not refused", op, args)
	}
	return *problem
}

// book makes a notebook whose cells are a, b, c and so on.
func book(sources ...string) Notebook {
	n := Notebook{Path: "book.ipynb"}
	for i, source := range sources {
		n.Cells = append(n.Cells, Cell{ID: string(rune('a' + i)), Kind: code, Source: source})
	}
	return n
}

type outcome struct {
	Ran
	sections []Section
	pieces   []Piece // of all sections, unfolded
	text     string
}

var tags = regexp.MustCompile(`(<[^>]*>|\s)+`)

func textOf(html string) string { return strings.TrimSpace(tags.ReplaceAllString(html, " ")) }

func (c *client) run(n Notebook, cell string, asked bool) (o outcome) {
	c.Helper()
	var problem *Problem
	var html string
	o.Ran, problem = try[Ran](c, "run", Running{n, cell, asked, nil}, func(e Event) { o.sections = append(o.sections, e.Sections...) })
	for _, s := range o.sections {
		if s.Later != 0 {
			s.Pieces = ask[Section](c, "unfold", Unfolding{s.Later}).Pieces
		}
		if s.Heading != nil {
			o.pieces = append(o.pieces, Piece{HTML: s.Heading.HTML})
		}
		o.pieces = append(o.pieces, s.Pieces...)
	}
	if problem != nil {
		c.Fatal(problem.Text)
	}
	for _, p := range o.pieces {
		html += p.HTML
	}
	o.text = textOf(html)
	return o
}

// runAll runs the code cells as the page does when it opens a notebook.
func (c *client) runAll(n Notebook) {
	c.Helper()
	for _, cell := range n.Cells {
		if cell.Kind != code {
			continue
		}
		if o := c.run(n, cell.ID, false); o.Problem != nil {
			c.Fatalf("%s: %s", n.Path, o.Problem.Text)
		}
	}
}

func (c *client) stale(n Notebook) (ids string) {
	for _, s := range ask[Staleness](c, "stale", n).Stale {
		ids += s.Cell
	}
	return ids
}

func (c *client) put(name, content string) {
	c.Helper()
	ask[Saved](c, "put", Putting{Path: name, Content: []byte(content), Overwrite: true})
}

func (c *client) get(name string) string { return string(ask[File](c, "get", Path{name}).Content) }

func (c *client) files() string {
	var names []string
	for _, f := range ask[Listing](c, "files", Nothing{}).Files {
		names = append(names, f.Path)
	}
	return strings.Join(names, " ")
}

func equal[T comparable](c *client, what string, got, want T) {
	c.Helper()
	if got != want {
		c.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func (c *client) holds(text, part string) {
	c.Helper()
	if !strings.Contains(text, part) {
		c.Errorf("no %q in %.600q", part, text)
	}
}

func TestACellHasTheDefinitionsAboveIt(t *testing.T) {
	c := inMemory(t)
	n := book("x = 2;", "x * 10", "x = 3;\nlater = 1;", "x * 10", "settings(lang = \"id\", digits = 2)", "x / 7")
	equal(c, "below the second", c.run(n, "d", true).text, "30")
	equal(c, "below the first", c.run(n, "b", true).text, "20")
	equal(c, "with the settings above", c.run(n, "f", true).text, "0,43")
	n.Cells[1].Source = "later / 3"
	equal(c, "a name from below", c.run(n, "b", true).Problem != nil, true)
	n.Cells[1].Source = "x / 3"
	equal(c, "without the settings below", c.run(n, "b", true).text, "0.6667")
	n.Cells = n.Cells[1:]
	equal(c, "a deleted definition", c.run(n, "b", true).Problem != nil, true)
}

func TestStaleCells(t *testing.T) {
	inBoth(t, func(c *client) {
		c.put("d.csv", "v,w\n1,2\n3,4\n")
		n := book("cut = 2", `d = load("d.csv")`, "big = d | filter(v > cut)", "big.v", "1 + 1", `save(big, "big.csv")`)
		equal(c, "at first", c.stale(n), "abcdef")
		c.runAll(n)
		equal(c, "after running", c.stale(n), "")
		n.Cells[0].Source = "cut = 0"
		equal(c, "after a change", fmt.Sprint(c.run(n, "a", true).Stale), "[{c false false false} {d false false false} {f false false true}]")
		c.runAll(n)
		c.put("d.csv", "v,w\n1,2\n3,4\n55,6\n")
		equal(c, "after a new file", c.stale(n), "bcdf")
		c.holds(c.run(n, "d", false).text, "55")
		c.runAll(n)
		n.Cells[0], n.Cells[3] = n.Cells[3], n.Cells[0]
		equal(c, "after a move", c.stale(n), "dc")
	})
}

func TestOwnFunctionsAndScripts(t *testing.T) {
	c := inMemory(t)
	c.put("s.hitung", "plus(x) = x + step")
	n := book("step = 1;", `use("s.hitung")`, "twice(x) = 2 * x", "twice(plus(4))", "twice(1)")
	equal(c, "result", c.run(n, "d", true).text, "10")
	c.runAll(n)
	c.put("s.hitung", "plus(x) = x + 10 * step")
	c.holds(c.stale(n), "d")
	c.runAll(n)
	n.Cells[0].Source = "step = 2;"
	c.holds(c.stale(n), "d")
	equal(c, "after the changes", c.run(n, "d", true).text, "48")
	n.Cells = slices.Delete(n.Cells, 1, 2)
	equal(c, "without the use", c.run(n, "d", true).Problem != nil, true)
}

func TestAFailedCellWaitsForItsFile(t *testing.T) {
	c := inMemory(t)
	n := book(`load("d.csv")`)
	o := c.run(n, "a", true)
	c.holds(o.Problem.Message, "there is no file")
	equal(c, "stale", len(o.Stale), 0)
	c.put("d.csv", "v,w\n1,2\n")
	equal(c, "with the file", c.stale(n), "a")
}

func TestNothingIsSavedUnasked(t *testing.T) {
	inBoth(t, func(c *client) {
		n := book("t = dataset(\"tennis\");\nsave(t, \"😀.docx\");\nsave(t, \"t.csv\")\n6 * 7", `load("t.csv") | head(1)`)
		o := c.run(n, "a", false)
		equal(c, "shown", o.text, "42")
		equal(c, "skipped", o.Skipped, true)
		c.holds(c.run(n, "b", false).text, "sunny")
		equal(c, "without the save", c.run(book("1", n.Cells[1].Source), "b", false).Problem != nil, true)
		ask[Exported](c, "export", Exporting{Notebook: n, Format: "docx"})
		equal(c, "files", c.files(), "")
		equal(c, "saved", fmt.Sprint(c.run(n, "a", true).Saved), "[😀.docx t.csv]")
		equal(c, "saved again", c.run(n, "a", true).Problem, nil)

		c.put("t.csv", "my,own\n1,2\n")
		c.holds(c.run(n, "a", true).Problem.Message, "is kept")
		equal(c, "the user's file", c.get("t.csv"), "my,own\n1,2\n")
	})
}

func TestErrorsHaveTheirPlace(t *testing.T) {
	c := inMemory(t)
	n := book("# 😀\nt = dataset(\"tennis\") | select(outlok)", "t")
	for _, cell := range []string{"a", "b"} {
		p := c.run(n, cell, true).Problem
		equal(c, "problem", fmt.Sprint(p.Cell, *p.At, p.Replace), "a{36 42}outlook")
		c.holds(p.Fix, "outlook")
	}
	c.lang = "id"
	p := ask[Checked](c, "check", Source{"x = (1 +"}).Problem
	equal(c, "has a place", p.At != nil, true)
	equal(c, "well formed", ask[Checked](c, "check", Source{"x = 1"}).Problem, nil)
	equal(c, "export", refused(c, "export", Exporting{Notebook: n, Format: "docx"}).Cell, "a")
}

func TestInterruptKeepsDefinitions(t *testing.T) {
	c := inMemory(t)
	n := book("x = 21;", "x * 2\n"+`m = dataset("iris") | knn(class) | grid(k = 1..100, folds = 150)`, "m", "x + 1")
	c.run(n, "a", true)
	ran, _ := try[Ran](c, "run", Running{n, "b", true, nil}, func(e Event) {
		if e.Sections != nil {
			equal(c, "offers during a run", len(ask[Completion](c, "complete", Cursor{n, "d", 1}).Matches), 0)
			ask[Nothing](c, "stop", Nothing{})
		}
	})
	equal(c, "code", ran.Problem.Code, "stopped")
	equal(c, "stale", fmt.Sprint(ran.Stale), "[{b false true false} {c true true false} {d true false false}]")
	equal(c, "afterwards", c.run(n, "d", true).text, "22")
}

func TestEditorHelp(t *testing.T) {
	c := inMemory(t)
	n := book(`t = dataset("tennis")`, "# 😀\nt | c45(pl")
	offered := ask[Completion](c, "complete", Cursor{n, "b", 15})
	equal(c, "completion", fmt.Sprint(offered), "{13 15 [{play column }]}")
	c.holds(ask[Fragment](c, "hover", Cursor{n, "b", 10}).HTML, "decision tree")
}

func TestUsersTextStaysText(t *testing.T) {
	c := inMemory(t)
	html := ask[Fragment](c, "markdown", Source{"# T\n<script>a()</script>\n\n[x](javascript:a()) ![y](y.png) $x^2$"}).HTML
	html += c.run(book(`table(["<img src=y>"], ["<script>"])`), "a", true).pieces[0].HTML
	c.holds(html, "<math>")
	for _, markup := range []string{"<script", "<img", "javascript:"} {
		equal(c, markup, strings.Contains(html, markup), false)
	}
}

func TestLongTablesPageAndSort(t *testing.T) {
	c := inMemory(t)
	csv := "label,v\nnone,\n"
	for i := range 44 {
		csv += fmt.Sprintf("r%d,%d\n", i, i*7%44)
	}
	c.put("d.csv", csv)
	n := book(`load("d.csv")`)
	pieces := c.run(n, "a", true).pieces
	long := pieces[len(pieces)-1].Table
	equal(c, "rows", long.Rows, 45)
	page := func(p Paging) string { p.Table = long.ID; return textOf(ask[Fragment](c, "rows", p).HTML) }
	c.holds(page(Paging{From: 40}), "v 41 r39 9 42 r40 16")
	c.holds(page(Paging{Sort: new(2)}), "v 2 r0 0 21 r19 1")
	c.holds(page(Paging{Sort: new(2), Descending: true}), "v 27 r25 43")
	c.holds(page(Paging{Sort: new(2), Descending: true, From: 43}), "2 r0 0 1 none")
	c.stale(book())
	refused(c, "rows", Paging{Table: long.ID})
}

func TestFiles(t *testing.T) {
	inBoth(t, func(c *client) {
		c.put("in/a.csv", "1")
		equal(c, "code", refused(c, "put", Putting{Path: "in/a.csv", Content: []byte("2")}).Code, "exists")
		c.put("in/a.csv", "2")
		equal(c, "files", c.files(), "in/a.csv in/a.old.csv")
		equal(c, "old", c.get("in/a.old.csv"), "1")
		ask[Nothing](c, "remove", Path{"in/a.csv"})
		equal(c, "files", c.files(), "in/a.old.csv")
		if c.dir != "" {
			kept, _ := os.ReadFile(filepath.Join(c.dir, trash, "a.csv"))
			equal(c, "in the trash", string(kept), "2")
		}
		c.holds(refused(c, "put", Putting{Path: "big", Content: make([]byte, 1<<20+1)}).Message, "1 MB")
		c.holds(refused(c, "put", Putting{Path: "../a.csv"}).Message, "outside")
		c.holds(refused(c, "get", Path{"../a.csv"}).Message, "outside")
		c.holds(refused(c, "remove", Path{"../a.csv"}).Message, "outside")
		c.holds(refused(c, "run", Running{Notebook{Path: "../b.ipynb", Cells: book("1").Cells}, "a", true, nil}).Message, "outside")
	})
}

func TestLongWorkingIsPrintedAsItIsUnfolded(t *testing.T) {
	c := inMemory(t)
	const code = `dataset("iris") | c45(class) | steps()`
	n := book(code)
	first := c.run(n, "a", true)
	last := first.sections[len(first.sections)-1]
	equal(c, "left for later", last.Later != 0 && len(last.Pieces) == 0 && first.sections[1].Later == 0, true)

	var whole string
	style := words.Default(words.English)
	err := dsl.New(dsl.Config{}).Run(t.Context(), code, dsl.Sink{Output: func(out dsl.Output) error {
		pieces, err := piecesOf(c.engine.lay(blocksOf(out), style, map[int]*longTable{}))
		for _, p := range pieces {
			whole += p.HTML
		}
		return err
	}})
	equal(c, "error", err, nil)
	equal(c, "unfolded text", first.text, textOf(whole))

	var again Section
	try[Ran](c, "run", Running{n, "a", true, []string{last.Heading.Text}}, func(e Event) {
		if e.Sections != nil {
			again = e.Sections[len(e.Sections)-1]
		}
	})
	equal(c, "one that stood open is printed at once", again.Later == 0 && len(again.Pieces) > 0, true)
	c.holds(refused(c, "unfold", Unfolding{last.Later}).Message, "Run the cell again")
}
