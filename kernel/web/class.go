package web

import (
	"bytes"
	"path"

	"hitung/data/folder"
	"hitung/dsl"
	"hitung/dsl/words"
	"hitung/kernel/class"
	"hitung/kernel/notebook"
)

func (e *Engine) roster(c *Call, name string) (*class.Roster, error) {
	file, err := e.Get(c, Path{name})
	if err != nil {
		return nil, err
	}
	return class.ReadRoster(c.ctx, name, file.Content)
}

// Roster implements [Calls].
func (e *Engine) Roster(c *Call, p Path) (Headings, error) {
	roster, err := e.roster(c, p.Path)
	if err != nil {
		return Headings{}, err
	}
	return Headings{roster.Columns(), roster.Rows()}, nil
}

// Each implements [Calls].
func (e *Engine) Each(c *Call, x ForEach) (Classwork, error) {
	source, err := e.source(x.Notebook)
	if err != nil {
		return Classwork{}, err
	}
	roster, err := e.roster(c, x.Roster)
	if err != nil {
		return Classwork{}, err
	}
	job := class.Job{Source: source, Roster: roster, Out: []string{c.say(sheetStem.With(words.Raw(source.Stem()))) + ".xlsx"}}
	job.Options = e.options(c)
	if x.Format != "" {
		job.Out = append(job.Out, path.Join(source.Stem(), class.Placeholder(x.NamedBy)+"."+x.Format))
	}
	done, err := job.Run(c.ctx)
	if err != nil {
		return Classwork{}, placed(x.Notebook, err)
	}
	work := Classwork{Summary: c.say(done.Summary()), Problems: c.sayAll(done.Problems())}
	work.Zip = Exported{Name: source.Stem() + "-" + stemOf(x.Roster) + notebook.PackExtension}
	work.Zip.Notes = c.sayAll(append(roster.Notes, done.Notes...))
	work.Sheet, err = fragment(done.Style, done.Blocks()...)
	if err != nil {
		return work, err
	}
	work.Zip.Content, err = done.Zip(work.Zip.Name)
	if err != nil || !x.Keep {
		return work, err
	}
	return work, e.keep(c, x, done, &work)
}

// keep writes what the cells saved beside the notebook, where another notebook can load it.
func (e *Engine) keep(c *Call, x ForEach, done *class.Outcome, work *Classwork) error {
	dir := path.Dir(x.Notebook.Path)
	own, err := e.folder(dir)
	if err != nil {
		return err
	}
	saves := done.SavedByCode()
	notes, err := saves.Save(c.ctx, class.Saving{Store: own, Insist: "overwrite = true"})
	work.Zip.Notes = append(work.Zip.Notes, c.sayAll(notes)...)
	for _, file := range saves.Files {
		work.Saved = append(work.Saved, path.Join(dir, file.Path))
	}
	return err
}

// Verify implements [Calls]. A file that cannot be read fails like any other, so that it has its line in the table.
func (e *Engine) Verify(c *Call, v Verifying) (Verdict, error) {
	given, err := lecturersData(c, v.Data)
	if err != nil {
		return Verdict{}, err
	}
	h, err := e.judge(c, v, given)
	if isStop(err) {
		return Verdict{}, err
	}
	if err != nil {
		h = class.Unreadable(v.Path, err)
	}
	return Verdict{Status: h.Status(), Results: h.Results, Details: c.sayAll(h.Findings()), Fingerprint: h.Fingerprint, Data: h.Used}, nil
}

func (e *Engine) judge(c *Call, v Verifying, given *class.Data) (class.HandIn, error) {
	files, err := e.folder(path.Dir(v.Path))
	if err != nil {
		return class.HandIn{}, err
	}
	source, err := notebook.Read(v.Path, bytes.NewReader(v.Content), files)
	if err != nil {
		return class.HandIn{}, err
	}
	return class.Verify(c.ctx, v.Path, source, given, e.options(c))
}

// lecturersData returns nil if there are no files.
func lecturersData(c *Call, files []File) (*class.Data, error) {
	if len(files) == 0 {
		return nil, nil
	}
	var batch folder.Batch
	var paths []string
	for _, file := range files {
		batch.Files, paths = append(batch.Files, folder.File{Path: file.Path, Content: file.Content}), append(paths, file.Path)
	}
	held := NewMemory().Root()
	if saved, err := held.Save(c.ctx, batch); err != nil {
		return nil, dsl.SaveProblem(saved, err, "")
	}
	return class.DataOf(held, paths)
}

// Tabulate implements [Calls].
func (e *Engine) Tabulate(c *Call, all Judged) (Exported, error) {
	var verdicts class.Verdicts
	for _, file := range all.Files {
		v := file.Verdict
		verdicts.Add(class.Line{
			File: file.Path, Verdict: v.Status, Results: v.Results, Fingerprint: v.Fingerprint,
			Data: class.List(v.Data), Findings: class.List(v.Details),
		})
	}
	content, err := verdicts.CSV(c.ctx)
	return Exported{Name: c.say(verdictsStem) + ".csv", Content: content}, err
}

var (
	sheetStem    = words.Say("{0}-results", "{0}-rekap")
	verdictsStem = words.Say("verdicts", "verifikasi")
)
