// Package cli is the command line. Each command is a struct that kong fills, in
// a file of its own, and an entry in [commands].
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"hitung/data/folder"
	"hitung/data/work"
	"hitung/dsl"
	"hitung/dsl/report/text"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/kernel/notebook"
)

// A command is one word after "hitung".
type command struct {
	name    string
	usage   string                  // what follows the name
	help    words.Phrase            // a summary sentence, then any details
	options map[string]words.Phrase // the help of each flag, by its long name
	hidden  bool                    // it is for programs, and left out of the list

	// action points to a struct of the command's flags and arguments, with kong's tags.
	action interface{ Run(*app) error }
}

// commands returns every command, in the order in which help lists them.
func commands() []command {
	return []command{
		runCommand(),
		webCommand(),
		labCommand(),
		verifyCommand(),
		packCommand(),
		replCommand(),
		installCommand(),
		kernelCommand(),
		gonbCommand(),
		helpCommand(),
	}
}

func names(all []command) []string {
	return value.Each(all, func(c command) string { return c.name })
}

// Exit statuses besides 0.
const (
	statusFailed    = 1 // an error in the script, or a failed verification
	statusWrongCall = 2
)

// A wrongCall is a mistake in the arguments.
type wrongCall struct{ error }

func (w wrongCall) Unwrap() error { return w.error }

// A status ends the program when all has been said.
type status int

func (s status) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// shared holds the flags that every command takes.
type shared struct {
	Lang    string   `placeholder:"en|id" env:"HITUNG_LANG"`
	Allow   []string `placeholder:"DIR" sep:"none"`
	Help    bool     `short:"h"`
	Version bool
}

// An app is what a command runs in.
type app struct {
	stdout, stderr io.Writer
	examples       fs.FS // the example notebooks, in the folders en and id

	lang    words.Lang
	allowed []string // the folders of --allow and HITUNG_ALLOW
	named   []string // those of --allow alone, as absolute paths

	source  fs.FileInfo // the FILE that was opened last, as it was then
	altered bool        // --set has changed its code, so what is written is another notebook
}

// Main runs the program with its arguments and returns the exit status.
func Main(args []string, examples fs.FS) int {
	limitMemory()
	work.CollectSeldom()
	a := &app{stdout: os.Stdout, stderr: os.Stderr, examples: examples}
	name, err := a.dispatch(args)
	var exit status
	if err == nil || errors.As(err, &exit) {
		return int(exit)
	}
	if errors.Is(err, dsl.ErrInterrupted) {
		err = stoppedWord.Err()
	}
	a.tell(words.Explain(err))
	if errors.As(err, &wrongCall{}) {
		if name == "help" {
			name = ""
		}
		a.tell(seeHelp.With(words.Raw(strings.TrimSpace("hitung help " + name))))
		return statusWrongCall
	}
	return statusFailed
}

// dispatch runs the command that args name, and returns its name.
func (a *app) dispatch(args []string) (string, error) {
	var flags shared
	all := commands()
	parser := newParser(&flags, all)
	parsed, err := kong.Trace(parser, args)
	if err != nil {
		return "", err
	}
	var chosen command
	if node := parsed.Selected(); node != nil {
		chosen = all[slices.IndexFunc(all, func(c command) bool { return c.name == node.Name })]
	}
	err = parsed.Error
	if err == nil {
		err = parsed.Reset()
		if err == nil {
			_, err = parsed.Apply()
		}
	}
	if err != nil {
		a.lang = guessLang(args)
		return chosen.name, wrongCall{reworded(err, parsed, all)}
	}
	if err := a.configure(flags); err != nil {
		return chosen.name, wrongCall{err}
	}
	switch {
	case flags.Version:
		_, err = fmt.Fprintln(a.stdout, "hitung", notebook.Version)
	case chosen.action == nil && !flags.Help:
		a.tell(usage(all))
		err = status(statusWrongCall)
	case chosen.action == nil:
		err = a.print(usage(all))
	case flags.Help:
		err = a.print(chosen.describe())
	default:
		err = chosen.action.Run(a)
	}
	return chosen.name, err
}

func newParser(flags *shared, all []command) *kong.Kong {
	options := []kong.Option{kong.Name("hitung"), kong.NoDefaultHelp()}
	for _, c := range all {
		options = append(options, kong.DynamicCommand(c.name, "", "", c.action))
	}
	return kong.Must(flags, options...)
}

func (a *app) configure(flags shared) error {
	lang, known := words.ParseLang(flags.Lang)
	if !known && flags.Lang != "" {
		return choice("--lang", flags.Lang, "en", "id")
	}
	a.lang = lang
	for _, dir := range flags.Allow {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			return noFolder.Err(words.Quoted(dir))
		}
		absolute, err := filepath.Abs(dir)
		if err != nil {
			return err
		}
		a.named = append(a.named, absolute)
	}
	a.allowed = append(flags.Allow, folder.List(os.Getenv("HITUNG_ALLOW"))...)
	return nil
}

// folders returns the files that a script in dir may use.
func (a *app) folders(dir string) (folder.Folders, error) { return folder.New(dir, a.allowed...) }

// say writes a text in the language of the command line, safe for a terminal.
func (a *app) say(t words.Text) string { return text.Inert(t.In(words.Default(a.lang))) }

// print writes a line to standard output.
func (a *app) print(t words.Text) error {
	_, err := fmt.Fprintln(a.stdout, a.say(t))
	return err
}

// tell writes lines to standard error.
func (a *app) tell(lines ...words.Text) {
	for _, line := range lines {
		fmt.Fprintln(a.stderr, a.say(line))
	}
}

// interruptible returns a context that Ctrl-C ends. A second Ctrl-C ends the program at once.
func interruptible() (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

var (
	seeHelp     = words.Say("See: {0}", "Lihat: {0}")
	noFolder    = words.Say("there is no folder {0}", "folder {0} tidak ditemukan")
	stoppedWord = words.Say("Stopped.", "Dihentikan.")
)
