package cli

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hitung/data/folder"
	"hitung/dsl"
	"hitung/dsl/report/text"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/kernel/class"
	"hitung/kernel/notebook"
)

// parameters returns the values of each --set.
func (r *run) parameters() (notebook.Parameters, error) {
	all := notebook.Parameters{}
	for _, setting := range r.Set {
		name, given, found := strings.Cut(setting, "=")
		if !found {
			return nil, wrongCall{choiceText.Err(words.Raw("--set"), nameAndValue, words.Quoted(setting))}
		}
		all[strings.TrimSpace(name)] = class.ReadValue(strings.TrimSpace(given))
	}
	return all, nil
}

// filled returns the source with the values of each --set.
func (r *run) filled(ctx context.Context, a *app, source *notebook.Source) (*notebook.Source, error) {
	parameters, err := r.parameters()
	if err != nil || len(parameters) == 0 {
		return source, err
	}
	form, err := source.Form(ctx)
	if err != nil {
		return nil, err
	}
	if err := form.Check(parameters); err != nil {
		return nil, wrongCall{err}
	}
	a.altered = true
	return form.Fill(parameters), nil
}

// checkEach is [documents.check] for the OUTs of a roster.
func (r *run) checkEach() error {
	for _, out := range r.Out {
		if err := class.CheckOut(out); err != nil {
			return wrongCall{err}
		}
	}
	return r.checkLayout()
}

func readRoster(ctx context.Context, path string) (*class.Roster, fs.FileInfo, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, nil, wrongCall{dsl.FileProblem(path, err, nil)}
	}
	around, err := folder.Around(path)
	if err != nil {
		return nil, nil, err
	}
	content, err := around.ReadFile(path)
	if err != nil {
		return nil, nil, dsl.FileProblem(path, err, nil)
	}
	roster, err := class.ReadRoster(ctx, path, content)
	return roster, info, err
}

// runEach runs the source for each row of the roster, and then writes all that the rows gave.
func (r *run) runEach(ctx context.Context, a *app, source *notebook.Source) error {
	parameters, err := r.parameters()
	if err != nil {
		return err
	}
	roster, rosterFile, err := readRoster(ctx, r.Each)
	if err != nil {
		return err
	}
	store, err := r.store(a)
	if err != nil {
		return err
	}
	done, err := class.Job{
		Source: source, Roster: roster, Set: parameters, Out: r.Out, Layout: r.layout, Locate: r.locator(store[0]),
		Options: notebook.Options{Lang: a.lang, Sink: dsl.Sink{Progress: a.progress()}},
	}.Run(ctx)
	a.lang = done.Style.Lang
	if err != nil {
		return err
	}
	problems := done.Problems()
	a.tell(slices.Concat(roster.Notes, done.Notes, problems)...)
	template, _ := os.Stat(r.Template) // there may be none
	inputs := []fs.FileInfo{a.source, rosterFile, template}
	setAside, err := done.Save(ctx, class.Saving{Store: store, Inputs: inputs, Overwrite: r.Overwrite, Insist: "--overwrite"})
	if err != nil {
		return err
	}
	a.tell(append(setAside, done.Summary())...)
	if err := r.showSheet(ctx, a, done); err != nil || problems == nil {
		return err
	}
	return status(statusFailed)
}

// store returns the folders that a roster's files may go to, the working folder first: each OUT's, and the script's own.
func (r *run) store(a *app) (folder.Folders, error) {
	outs, err := folder.Around(value.Each(r.Out, class.Start)...)
	if err != nil {
		return nil, err
	}
	own, err := a.folders(filepath.Dir(r.File))
	return append(outs, own...), err
}

// locator spells every path from the working folder.
func (r *run) locator(here string) func(path string, inCode bool) string {
	return func(path string, inCode bool) string {
		if inCode && !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(r.File), path)
		}
		if short, err := filepath.Rel(here, path); err == nil && filepath.IsAbs(path) {
			path = short
		}
		return filepath.ToSlash(filepath.Clean(path))
	}
}

func (r *run) showSheet(ctx context.Context, a *app, done *class.Outcome) error {
	switch {
	case r.Format == "" && r.Out != nil:
		return nil
	case cmp.Or(r.Format, formatText) == formatText:
		_, err := a.stdout.Write([]byte(text.Blocks(done.Blocks(), done.Style) + "\n"))
		return err
	}
	screen := terminal{app: a, ctx: ctx, format: r.Format}
	return screen.show(dsl.Output{Value: done.Sheet, Style: done.Style})
}

var (
	runSet = words.Say("use this value in place of the code's definition of the name; may be repeated",
		"pakai nilai ini sebagai ganti definisi nama tersebut dalam kode; boleh diulang")
	runEach = words.Say(
		"run once for each row of a table, with its columns as names. A column in braces in OUT names a file for each row; "+
			"a .csv or .xlsx without one gets every row's last value",
		"jalankan sekali untuk tiap baris sebuah tabel, dengan kolomnya sebagai nama. Kolom dalam kurung kurawal pada OUT menamai "+
			"berkas tiap baris; .csv atau .xlsx tanpa itu menjadi rekap hasil terakhir semua baris",
	)
	nameAndValue = words.Say("a name and a value, as in nim=2021001", "nama dan nilainya, misalnya nim=2021001")
)
