package notebook

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"hitung/dsl"
	"hitung/dsl/report"
	"hitung/dsl/syntax"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/kernel/notebook/earlier"
)

// A Verdict is how stored results compare with a fresh run.
type Verdict struct {
	Results int // how many were compared

	// Data names the data files that have changed, and Differences what is not as
	// it should be, top to bottom. The notebook is verified if both are empty.
	Data, Differences []words.Text

	// Unchecked lists what a reader can see, and the run could neither confirm nor contradict.
	Unchecked []words.Text

	// OtherRelease, if not empty, is an earlier release that showed some result otherwise.
	// Lacks lists what a fresh run shows in addition, where that release had the words for it.
	OtherRelease string
	Lacks        []words.Text

	// Run is the fresh run, to print documents from. It is nil unless the notebook is verified.
	Run *Run
}

// Verified reports whether nothing stored is contradicted by the fresh run.
func (v Verdict) Verified() bool { return len(v.Data)+len(v.Differences) == 0 }

// Verify runs the source afresh, keeping nothing that it saves, and compares
// each result with the stored one, in the language and digits that it was stored in.
// It sets Lang and Keep in the options itself.
// An error means that there is no verdict: the format is too new, or ctx ended.
func (s *Source) Verify(ctx context.Context, options Options) (Verdict, error) {
	c, err := s.checker()
	if err != nil || !c.Verified() {
		return c.Verdict, err
	}
	options.Lang, options.Keep = c.firstLang(), true
	afresh := func(ctx context.Context) (*Run, error) {
		if slices.Equal(c.releases(), []string{undatedRelease}) {
			ctx = value.Undated(ctx)
		}
		return s.Rehearse(ctx, options)
	}
	run, failure := afresh(ctx)
	if errors.Is(failure, dsl.ErrInterrupted) {
		return Verdict{}, failure
	}
	c.uncut = sync.OnceValue(func() *Run {
		if uncut, err := afresh(value.Uncut(ctx)); err == nil {
			return uncut
		}
		return run
	})
	return await(ctx, func() (Verdict, error) { return c.judge(ctx, run, failure) })
}

// undatedRelease loaded dates as labels. What it stored is compared with a run that does so too.
const undatedRelease = "0.1.0"

// A checker compares a run with the stored outputs of each cell.
type checker struct {
	Verdict
	source *Source
	stamp  stamp
	stored [][]storedOutput
	run    *Run
	uncut  func() *Run // the same, with all the working that an earlier release showed

	notes      map[words.Style]map[string][]Output // all that the run noted, by its plain text
	macros     map[string]bool                     // those in the stored formulas
	vocabulary string                              // see isOwnWord
}

// checker reads the stored outputs, and finds what is wrong with them that needs no run.
func (s *Source) checker() (*checker, error) {
	c := &checker{source: s, stamp: get[stamp](s.metadata(), "hitung"), notes: map[words.Style]map[string][]Output{}}
	if err := readable(s.metadata()); err != nil {
		return c, err
	}
	shows := false
	c.stored = value.Each(s.cells, cell.stored)
	c.macros = map[string]bool{}
	for _, o := range slices.Concat(c.stored...) {
		for _, macro := range texMacro().FindAllString(o.forms[LaTeX], -1) {
			c.macros[macro] = true
		}
		if err := readable(o.metadata); err != nil {
			return c, err
		}
		shows = shows || o.record != nil && o.record.Kind == Result || s.host == nil && o.record == nil && !o.blank()
	}
	releases := c.releases()
	unknown := slices.IndexFunc(releases, func(name string) bool { return name != Version && earlier.Find(name) == nil })
	switch {
	case !shows:
		c.Differences = []words.Text{nothingStored}
	case unknown >= 0:
		c.Differences = []words.Text{unknownRelease.With(words.Quoted(earlier.Clipped(releases[unknown])))}
	}
	return c, nil
}

// releases lists the releases that the notebook and its outputs name.
func (c *checker) releases() (names []string) {
	if c.stamp.Version != "" {
		names = append(names, c.stamp.Version)
	}
	for _, o := range slices.Concat(c.stored...) {
		if o.record != nil {
			names = append(names, o.record.Version)
		}
	}
	return slices.Compact(names)
}

// firstLang returns the language in which the stored run began.
func (c *checker) firstLang() words.Lang {
	lang, stamped := words.ParseLang(c.stamp.Lang)
	all := slices.Concat(c.stored...)
	if first := slices.IndexFunc(all, func(o storedOutput) bool { return o.record != nil }); !stamped && first >= 0 {
		return all[first].style().Lang
	}
	return lang
}

// judge gives the verdict on a run, which may have ended in a failure.
func (c *checker) judge(ctx context.Context, run *Run, failure error) (Verdict, error) {
	c.run = run
	c.data()
	reached := len(c.source.cells)
	if failed, ok := errors.AsType[*cellError](failure); ok {
		reached, failure = failed.cell, failed.cause
	}
	for i := range reached {
		if err := c.cell(i); err != nil {
			return Verdict{}, err
		}
	}
	if failure != nil {
		c.differs(reached, words.Explain(failure))
	}
	if c.source.pack != nil && c.Verified() {
		if err := c.restOfPack(ctx); err != nil {
			return Verdict{}, err
		}
	}
	if c.Verified() {
		c.Run = run
	}
	return c.Verdict, nil
}

func inCell(cell int, what words.Text) words.Text {
	return atCell.With(words.Int(cell+1), what)
}

// differs notes a difference, unless how is nil.
func (c *checker) differs(cell int, how words.Text) {
	if how != nil {
		c.Differences = append(c.Differences, inCell(cell, how))
	}
}

func (c *checker) unchecked(cell int, what words.Text) {
	c.Unchecked = append(c.Unchecked, inCell(cell, what))
}

// data compares each file that a stored result was made from with its hash.
func (c *checker) data() {
	now, named := map[string][]string{}, map[string]bool{}
	for _, o := range slices.Concat(c.stored...) {
		if o.record == nil {
			continue
		}
		for _, input := range o.record.Inputs {
			// A file that the run did not read is not opened on a notebook's say-so. If
			// it should have been, the run has failed or a result differs.
			if _, read := c.run.ledger.read[input.Path]; !read || named[input.Path] {
				continue
			}
			if now[input.Path] == nil {
				content, _ := c.source.files.ReadFile(input.Path) // one that has since gone has changed
				now[input.Path] = hashes(content, input.SHA256)
			}
			if !slices.Contains(now[input.Path], input.SHA256) {
				named[input.Path] = true
				c.Data = append(c.Data, dataChanged.With(words.Quoted(input.Path)))
			}
		}
	}
}

// hashes returns a file's hash and, if that is not the expected one, those that it has with either kind of line end.
// Git changes them between Windows and other systems.
func hashes(content []byte, expected string) []string {
	hash := func(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }
	own := hash(content)
	if own == expected {
		return []string{own}
	}
	unix := bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))
	return []string{own, hash(unix), hash(bytes.ReplaceAll(unix, []byte("\n"), []byte("\r\n")))}
}

func (c *checker) cell(i int) error {
	cell := c.source.cells[i]
	if cell.kind != codeCell {
		c.differs(i, c.restyling(cell.source))
	}
	var results [][]storedOutput
	for _, o := range c.stored[i] {
		switch {
		case o.record == nil:
			c.foreign(i, o)
			continue
		case o.record.Kind == Note:
			if err := c.note(i, o); err != nil {
				return err
			}
		case o.record.Kind == Remark:
			if err := c.remark(i, o); err != nil {
				return err
			}
		case o.record.Kind != Result:
			c.differs(i, o.unexpected())
		case o.record.Part == 1 || results == nil:
			results = append(results, []storedOutput{o})
		default:
			results[len(results)-1] = append(results[len(results)-1], o)
		}
		c.differs(i, o.tampering())
	}
	if results != nil && cell.isFolded() {
		c.unchecked(i, folded)
	}
	return c.results(i, results)
}

// results compares a cell's stored results, each in its parts, with the fresh ones.
func (c *checker) results(i int, stored [][]storedOutput) error {
	for j, fresh := range c.run.results[i] {
		blocks := fresh.Blocks()
		if len(blocks) == 0 {
			continue
		}
		how := words.Text(notStored)
		if len(stored) > 0 {
			var err error
			how, err = c.result(i, j, stored[0], blocks)
			if err != nil {
				return err
			}
			stored = stored[1:]
			c.Results++
		}
		if how != nil {
			statement := words.Raw(earlier.Clipped(fresh.Source))
			c.Differences = append(c.Differences, atStatement.With(words.Int(i+1), statement, how))
		}
	}
	for _, extra := range stored {
		c.differs(i, extra[0].unexpected())
	}
	return nil
}

func shown(result dsl.Output, style words.Style) earlier.Shown {
	return earlier.Shown{Part: report.Part{Style: style, Blocks: result.Blocks()}, Help: asksForHelp(result.Source)}
}

// asksForHelp reports whether a statement is a call of help, and no more.
func asksForHelp(statement string) bool {
	tokens, _ := syntax.Scan(statement)
	piped := slices.ContainsFunc(tokens, func(t syntax.Token) bool { return t.Is("|") })
	return len(tokens) > 1 && tokens[0].Value == "help" && tokens[1].Is("(") && !piped
}

// foreign judges an output that hitung did not make. A host prints what it likes.
func (c *checker) foreign(i int, o storedOutput) {
	cell := c.source.cells[i]
	switch {
	case o.isError() && (c.source.host == nil || cell.source != ""):
		c.differs(i, savedWithError)
	case o.blank() && !o.isError():
	case c.source.hasOwnCode(cell):
		c.printedByHost(i, o)
	default:
		c.differs(i, unrecorded.With(o.quoted()))
	}
}

// printedByHost takes an output that no fresh run can give, as long as it leaves the others alone.
func (c *checker) printedByHost(i int, o storedOutput) {
	for form, content := range o.forms {
		switch {
		case strings.Contains(form, "javascript"):
			c.differs(i, mayRestyle.With(words.Quoted(earlier.Clipped(form))))
		case form == HTML || form == Markdown || form == LaTeX || form == SVG:
			c.differs(i, c.restyling(strings.ReplaceAll(content, "<svg", "<g")))
		}
	}
	what := printedByHost.With(words.Raw(c.source.host.language))
	if n := len(c.Unchecked); n == 0 || words.InEnglish(c.Unchecked[n-1]) != words.InEnglish(inCell(i, what)) {
		c.unchecked(i, what)
	}
}

// result says how the stored parts of statement j in cell i differ from its blocks; nil if they do not.
func (c *checker) result(i, j int, stored []storedOutput, blocks []report.Block) (words.Text, error) {
	style := stored[0].style()
	if c.isRoundedAway(style) {
		c.unchecked(i, fewDigits.With(words.Int(style.Digits)))
	}
	fresh, err := display(Result, blocks, style, nil)
	if err != nil {
		return nil, err
	}
	how := exactly(stored, fresh)
	if release := earlier.Find(stored[0].record.Version); how != nil && release != nil {
		outcome, err := release.Result(value.Each(stored, storedOutput.bundle), shown(c.uncut().results[i][j], style))
		if err != nil {
			return nil, err
		}
		how = c.accept(release, outcome, func(what words.Text) words.Text { return inCell(i, what) })
	}
	switch {
	case how == nil:
	case slices.ContainsFunc(stored, func(o storedOutput) bool { return !o.intact() }):
		how = words.Join("; ", how, wasEdited)
	case c.Verified() && stored[0].record.Version == Version: // the likely cause is said once, and not when the data explains it
		how = words.Join("; ", how, isStale)
	}
	return how, nil
}

// isRoundedAway reports whether a style is so coarse that it could show 0.5 as 1, and no part of the run has it.
func (c *checker) isRoundedAway(style words.Style) bool {
	const enough = 2
	asCoarse := func(result dsl.Output) bool { return result.Style.Digits <= style.Digits }
	anyAsCoarse := func(results []dsl.Output) bool { return slices.ContainsFunc(results, asCoarse) }
	return style.Digits < enough && !slices.ContainsFunc(c.run.results, anyAsCoarse)
}

// accept returns what is wrong in an earlier release's output. If nothing is, it notes the rest of the outcome, placed by at.
func (c *checker) accept(release *earlier.Release, outcome earlier.Outcome, at func(words.Text) words.Text) words.Text {
	if outcome.Wrong != nil {
		return outcome.Wrong
	}
	c.OtherRelease = release.Version
	for _, what := range outcome.Unchecked {
		c.Unchecked = append(c.Unchecked, at(what))
	}
	if outcome.Lacks != nil {
		c.Lacks = append(c.Lacks, at(outcome.Lacks))
	}
	return nil
}

var (
	unknownRelease = words.Say("it names hitung {0}, which is not this release or an earlier one; if it is a later one, install that",
		"menyebut hitung {0}, yang bukan rilis ini atau rilis sebelumnya; jika itu rilis yang lebih baru, pasang rilis tersebut")
	printedByHost = words.Say("what {0} printed", "yang dicetak oleh {0}")
	folded        = words.Say("its results are folded away, so unfold them to read them", "hasilnya terlipat, jadi buka dahulu untuk membacanya")
	fewDigits     = words.Say("it is rounded to {0} {0|decimal|decimals}, which the code does not ask for",
		"dibulatkan menjadi {0} desimal, padahal kodenya tidak meminta demikian")
	nothingStored = words.Say("no results are stored, so there is nothing to verify; open the notebook, run every cell and save it",
		"tidak ada hasil tersimpan yang dapat diperiksa; buka notebook itu, jalankan semua sel, lalu simpan")
	dataChanged = words.Say("the data file {0} has changed", "berkas data {0} telah berubah")
	atCell      = words.Say("cell {0}: {1}", "sel {0}: {1}")
	atStatement = words.Say("cell {0} ({1}): {2}", "sel {0} ({1}): {2}")
	unrecorded  = words.Say("it shows {0} without hitung's record, so this was added by hand or a tool removed the metadata of outputs",
		"menampilkan {0} tanpa catatan dari hitung, jadi ditambahkan secara manual atau metadata keluarannya dihapus oleh program lain")
	savedWithError = words.Say("it was saved with an error", "tersimpan dalam keadaan error")
	isStale        = words.Say("the code or data changed after this cell ran, or cells ran out of order",
		"kode atau datanya berubah setelah sel ini dijalankan, atau sel dijalankan tidak berurutan")
)
