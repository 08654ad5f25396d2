package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hitung/dsl"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/kernel/class"
	"hitung/kernel/notebook"
)

type verify struct {
	Files  []string `arg:"" optional:""`
	Format string   `placeholder:"FORMAT"`
	Data   string   `placeholder:"DIR"`
	documents
}

func verifyCommand() command {
	return command{
		name: "verify", usage: "FILE... [-o OUT]", help: verifyHelp, action: &verify{},
		options: withDocumentOptions(map[string]words.Phrase{"out": verifyOutHelp, "format": verifyFormatHelp, "data": verifyDataHelp}),
	}
}

func (v *verify) Run(a *app) error {
	paths := expanded(v.Files)
	if err := v.check(paths); err != nil {
		return err
	}
	given, err := v.lecturersData()
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	verdicts := &roll{app: a, format: cmp.Or(v.Format, formatText), full: len(paths) == 1}
	var last class.HandIn
	var outcome error
	for _, path := range paths {
		last, err = v.judge(ctx, a, path, given)
		if errors.Is(err, dsl.ErrInterrupted) || len(paths) == 1 && errors.As(err, &wrongCall{}) {
			return err
		}
		if err != nil {
			last = class.Unreadable(path, err)
		}
		if err := verdicts.add(last); err != nil {
			return err
		}
		if !last.Verified() {
			outcome = status(statusFailed)
		}
	}
	if err := verdicts.end(ctx); err != nil {
		return err
	}
	switch {
	case v.Out != nil && outcome == nil:
		return v.save(ctx, a, last.Run)
	case v.Out != nil:
		a.tell(verifyUnsaved)
	}
	return outcome
}

// check finds what is wrong with the call before any work is done.
func (v *verify) check(paths []string) error {
	switch formats := []string{formatText, formatCSV, formatJSON}; {
	case len(paths) == 0:
		return wrongCall{needsFile.Err()}
	case len(paths) > 1 && v.Out != nil:
		return wrongCall{verifyOneFile.Err(words.Int(len(paths)))}
	case v.Format != "" && !slices.Contains(formats, v.Format):
		return wrongCall{choice("--format", v.Format, formats...)}
	}
	return v.documents.check()
}

func (v *verify) judge(ctx context.Context, a *app, path string, given *class.Data) (class.HandIn, error) {
	source, err := a.open(path)
	if err != nil {
		return class.HandIn{}, err
	}
	return class.Verify(ctx, path, source, given, notebook.Options{Sink: dsl.Sink{Progress: a.progress()}, Digests: v.needDigests()})
}

// expanded replaces a pattern such as *.zip by the files that it matches, which
// the shells of Windows leave to the program.
func expanded(patterns []string) []string {
	var paths []string
	for _, pattern := range patterns {
		matches := matching(pattern)
		if matches == nil {
			matches = []string{pattern}
		}
		paths = append(paths, matches...)
	}
	return paths
}

// matching lists the paths that a pattern stands for, as Windows reads it: only * and ? are special, and case does not count.
func matching(pattern string) (paths []string) {
	if _, err := os.Stat(pattern); err == nil {
		return []string{pattern}
	}
	if !strings.ContainsAny(pattern, "*?") {
		return nil
	}
	parent, name := filepath.Split(filepath.Clean(pattern))
	wildcards := strings.NewReplacer(`\*`, ".*", `\?`, ".")
	wanted, err := regexp.Compile("(?is)^" + wildcards.Replace(regexp.QuoteMeta(name)) + "$")
	if err != nil || name == "" { // a name that is not UTF-8, or only a drive
		return nil
	}
	for _, dir := range matching(filepath.Clean(parent)) {
		entries, _ := os.ReadDir(dir) // a file has none
		for _, entry := range entries {
			if wanted.MatchString(entry.Name()) {
				paths = append(paths, filepath.Join(dir, entry.Name()))
			}
		}
	}
	return paths
}

// summary is a file's line, with the first thing that is wrong or unchecked. In full, a line follows for each other one.
func summary(path string, v notebook.Verdict, full bool) words.Text {
	name, results := class.OneLine(words.Raw(path)), words.Int(v.Results)
	var line, first words.Text
	var rest []words.Text
	switch {
	case !v.Verified():
		first, rest = firstOf(v.Differences, full, verifyMore)
		line = verifyFailed.With(name, words.Join("; ", append(slices.Clone(v.Data), first)...))
	case v.Unchecked != nil:
		first, rest = firstOf(v.Unchecked, full, verifyMoreOpen)
		line = words.Join("; ", verifyPartly.With(name, results, first), v.AboutRelease())
	default:
		line = words.Join("; ", verifyPassed.With(name, results), v.AboutRelease())
	}
	return words.Join("\n        ", value.Each(append([]words.Text{line}, rest...), class.OneLine)...)
}

// firstOf parts the first of a list from the rest. Unless they are wanted in full, it counts them instead.
func firstOf(all []words.Text, full bool, more words.Phrase) (first words.Text, rest []words.Text) {
	switch {
	case len(all) == 0:
		return nil, nil
	case len(all) > 1 && !full:
		return words.Join("; ", all[0], more.With(words.Int(len(all)-1))), nil
	}
	return all[0], all[1:]
}

var (
	verifyHelp = words.Say(
		"Checks that a notebook's stored results are what its code and data give. "+
			"It runs each notebook or pack afresh, top to bottom, and keeps nothing that the script saves.",
		"Memeriksa bahwa hasil yang tersimpan di notebook sesuai dengan kode dan datanya. "+
			"Setiap notebook atau paket dijalankan ulang dari atas ke bawah, dan berkas yang disimpan oleh skripnya tidak ditulis.",
	)
	verifyOutHelp = words.Say("if it passes, write a .docx, .xlsx, .html, .ipynb, .md or .tex file from that run; may be repeated",
		"jika lolos, simpan hasil hitung ulangnya sebagai berkas .docx, .xlsx, .html, .ipynb, .md, atau .tex; boleh diulang")
	verifyOneFile = words.Say("-o needs just one FILE, and there are {0}", "-o hanya dapat dipakai dengan satu FILE, padahal ada {0}")
	verifyUnsaved = words.Say("Nothing was written.", "Tidak ada berkas yang ditulis.")
	verifyPassed  = words.Say("OK      {0}: {1} {1|result agrees|results agree} with the code and data",
		"COCOK   {0}: {1} hasil sesuai dengan kode dan datanya")
	verifyPartly = words.Say("PARTLY  {0}: no difference in {1} {1|result|results}, but not checked: {2}",
		"SEBAGIAN {0}: tidak ada perbedaan pada {1} hasil, tetapi ada yang tidak terperiksa: {2}")
	verifyFailed   = words.Say("FAILED  {0}: {1}", "GAGAL   {0}: {1}")
	verifyMore     = words.Say("and {0} more {0|difference|differences}", "dan {0} perbedaan lainnya")
	verifyMoreOpen = words.Say("and {0} more", "dan {0} lainnya")
	needsFile      = words.Say("name a file", "sebutkan berkasnya")
)
