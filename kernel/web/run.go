package web

import (
	"crypto/sha256"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"
	"unicode/utf16"

	"hitung/data/folder"
	"hitung/dsl"
	"hitung/dsl/eval"
	"hitung/dsl/syntax"
	"hitung/dsl/words"
)

// slowCell is how long a cell may take and still be run again at every change.
const slowCell = time.Second

// A shown is what a cell's present outputs were made from.
type shown struct {
	kind   string
	source string
	basis  [sha256.Size]byte
	lang   words.Lang
	files  map[string]fs.FileInfo // nil for one that was absent

	slow, stopped bool
	tables        map[int]*longTable
	later         map[int][]laid // the sections that were not printed
}

// resume puts the session at the top of a cell, and returns that cell's position.
func (e *Engine) resume(c *Call, n Notebook, cells outline, id string) (int, error) {
	i, err := cells.find(id)
	if err != nil {
		return 0, err
	}
	if err := e.enter(path.Dir(n.Path)); err != nil {
		return 0, err
	}
	e.rewind(c, cells, cells.above(i))
	return i, nil
}

// rewind makes the session what it is after some of the notebook's statements.
func (e *Engine) rewind(c *Call, cells outline, earlier []*syntax.Statement) {
	e.files.retain(cells)
	e.session.Resume(c.ctx, eval.Settings{Style: c.style}, earlier, cells.texts())
}

// enter starts a session in a folder, unless the present one is there.
func (e *Engine) enter(dir string) error {
	if e.files != nil && e.files.dir == dir {
		return nil
	}
	own, err := e.folder(dir)
	if err != nil {
		return err
	}
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.files = &sessionFiles{Folder: own, dir: dir, rehearsed: NewMemory()}
	e.session = dsl.NewRewinder(dsl.Config{Files: e.files, MemoryLimit: e.config.MemoryLimit})
	clear(e.shown)
	return nil
}

// Run implements [Calls].
func (e *Engine) Run(c *Call, args Running) (Ran, error) {
	cells := e.outline(c, args.Notebook)
	if i := slices.IndexFunc(cells, func(p plan) bool { return p.ID == args.Cell && p.Kind == markdown }); i >= 0 {
		return e.runProse(c, args.Notebook, cells, i)
	}
	i, err := e.resume(c, args.Notebook, cells, args.Cell)
	if err != nil {
		return Ran{}, err
	}
	ran := Ran{Skipped: !args.Asked && cells[i].saves()}
	typed, source := slices.Clone(args.Notebook.Cells[:i+1]), cells[i].Source
	if ran.Skipped {
		source = cells.withoutSaves(i)
		typed[i].Source = source
	}
	record := e.newRecord(c, cells[i])
	e.files.begin(args.Asked)
	began := time.Now()
	err = e.session.Run(c.ctx, source, dsl.Sink{Progress: c.progress, Output: func(out dsl.Output) error {
		for _, input := range out.Inputs {
			record.note(e.files, input.Path)
		}
		if ran.Skipped && slices.ContainsFunc(cells[i].statements, func(s statement) bool { return s.saves && s.Text() == out.Source }) {
			return nil
		}
		sections, err := e.sections(e.lay(blocksOf(out), out.Style, record.tables), args.Open, record.later)
		if len(sections) > 0 {
			e.show(args.Cell, record) // so that its tables can be paged while the rest runs
			c.send(Event{Sections: sections})
		}
		return err
	}})
	if err != nil {
		ran.Problem = problemOf(inCell{typed, err}, e.session.Settings().Style)
	}
	e.finish(args.Cell, record, time.Since(began) > slowCell, isStop(err))
	for _, name := range e.files.saved {
		ran.Saved = append(ran.Saved, path.Join(e.files.dir, name))
	}
	ran.Stale = e.stale(c, cells)
	return ran, nil
}

func (e *Engine) newRecord(c *Call, p plan) *shown {
	record := &shown{kind: p.Kind, source: p.Source, basis: p.basis, lang: c.style.Lang}
	record.files, record.tables, record.later = map[string]fs.FileInfo{}, map[int]*longTable{}, map[int][]laid{}
	record.note(e.files, p.files...)
	return record
}

// withoutSaves returns a cell's code with spaces for the statements that save, so that the rest keeps its places.
// One whose file a later statement reads stays, to be rehearsed in memory.
func (o outline) withoutSaves(cell int) string {
	var b strings.Builder
	source, at := []rune(o[cell].Source), 0
	for _, st := range o[cell].statements {
		if !st.saves || o.readsBack(st) {
			continue
		}
		b.WriteString(string(source[at:st.From]))
		at = st.To
		if rest, _ := syntax.Scan(string(source[at:])); len(rest) > 0 && rest[0].Is(";") {
			at += rest[0].To
		}
		for _, r := range source[st.From:at] {
			b.WriteString(blank(r))
		}
	}
	return b.String() + string(source[at:])
}

// blank returns white space that takes the same room in lines and UTF-16 units as r.
func blank(r rune) string {
	if r == '\n' {
		return "\n"
	}
	return strings.Repeat(" ", utf16.RuneLen(r))
}

// note records how files are now, unless it is known how they were earlier in the run.
func (s *shown) note(files dsl.Files, names ...string) {
	for _, name := range names {
		if _, known := s.files[name]; !known {
			s.files[name], _ = files.Stat(name)
		}
	}
}

// show publishes a copy of a record that is still being made.
func (e *Engine) show(cell string, record *shown) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	published := *record
	published.files, published.tables, published.later = maps.Clone(record.files), maps.Clone(record.tables), maps.Clone(record.later)
	e.shown[cell] = &published
}

func (e *Engine) finish(cell string, record *shown, slow, stopped bool) {
	record.slow, record.stopped = slow || stopped, stopped
	for _, name := range slices.Concat(e.files.saved, e.files.drafted) { // its own writing does not outdate it
		if _, read := record.files[name]; read {
			record.files[name], _ = e.files.Stat(name)
		}
	}
	e.show(cell, record)
}

// Stale implements [Calls].
func (e *Engine) Stale(c *Call, n Notebook) (Staleness, error) {
	return Staleness{e.stale(c, e.outline(c, n))}, nil
}

func (e *Engine) stale(c *Call, cells outline) (all List[StaleCell]) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.files.retain(cells)
	present, slow := map[string]bool{}, make([]bool, len(cells))
	for i, p := range cells {
		present[p.ID] = true
		last := e.shown[p.ID]
		if p.Kind != code || last == nil && strings.TrimSpace(p.Source) == "" {
			continue
		}
		edited := last == nil || last.kind != code || last.source != p.Source
		if !edited && last.holds(p, c.style.Lang, e.files) {
			continue
		}
		slow[i] = last != nil && last.slow || slices.ContainsFunc(p.rests, func(above int) bool { return slow[above] })
		all = append(all, StaleCell{Cell: p.ID, Edited: edited, Slow: slow[i], Saves: p.saves()})
	}
	all = append(all, e.staleProse(c, cells, all)...)
	maps.DeleteFunc(e.shown, func(id string, _ *shown) bool { return !present[id] })
	return all
}

// holds reports whether running the same code now would show the same.
func (s *shown) holds(p plan, lang words.Lang, files dsl.Files) bool {
	for name, then := range s.files {
		if now, _ := files.Stat(name); !folder.Unchanged(then, now) {
			return false
		}
	}
	return !s.stopped && s.basis == p.basis && s.lang == lang
}
