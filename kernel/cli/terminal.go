package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"unicode/utf8"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"hitung/dsl"
	"hitung/dsl/report/text"
	"hitung/dsl/value"
)

// The values of --format.
const (
	formatText = "text"
	formatJSON = "json"
)

// A terminal prints results to standard output, and notes to standard error.
type terminal struct {
	*app
	ctx     context.Context // ends the printing of JSON
	format  string          // empty to print only the notes
	started bool
}

func (t *terminal) show(out dsl.Output) error {
	for _, note := range out.Notes {
		fmt.Fprintln(t.stderr, text.Inert(note.In(out.Style)))
	}
	if out.Changed != nil {
		fmt.Fprintln(t.stderr, text.Inert(out.Changed.In(out.Style)))
	}
	var err error
	switch {
	case out.Value == nil || out.Hidden:
	case t.format == formatJSON && out.Name == "":
		err = value.WriteJSON(t.ctx, t.stdout, out.Value)
		if err == nil {
			_, err = io.WriteString(t.stdout, "\n")
		}
	case t.format == formatText:
		shown := text.Blocks(out.Blocks(), out.Style) + "\n"
		if t.started {
			shown = "\n" + shown
		}
		t.started = true
		_, err = io.WriteString(t.stdout, shown)
	}
	return err
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// progress returns what draws a bar on standard error, or nil if that is not a terminal.
func (a *app) progress() func(dsl.Progress) {
	if !isTerminal(a.stderr) {
		return nil
	}
	const steps = 100
	var bar *progressbar.ProgressBar
	// A bar that cannot be drawn is no reason to stop, so its error is dropped.
	return func(p dsl.Progress) {
		if bar == nil {
			bar = progressbar.NewOptions(steps, progressbar.OptionSetWriter(a.stderr), progressbar.OptionSetWidth(30),
				progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false))
		}
		if p.Done {
			fmt.Fprintf(a.stderr, "\r%*s\r", utf8.RuneCountInString(bar.String()+"^C"), "") // with the echo of a Ctrl-C
			bar = nil
			return
		}
		bar.Describe(fmt.Sprintf("%s (%.0f s)", p.Text, p.Elapsed.Seconds()))
		_ = bar.Set(min(int(p.Fraction*steps), steps-1))
	}
}
