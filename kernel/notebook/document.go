package notebook

import (
	"context"
	"slices"

	"hitung/dsl"
	"hitung/dsl/report"
	"hitung/dsl/report/paper"
	"hitung/dsl/words"
)

// The moments keep the session as it stood at each cell of prose that quotes results, and at the end.
// They are worked out only for a document, so a slip in prose never keeps a notebook from running or being saved.
type moments struct {
	cells   []cell
	next    int
	atProse map[int]*dsl.Session
	atEnd   *dsl.Session
}

// reach is called before the code of a cell is run.
func (m *moments) reach(cell int, session *dsl.Session) {
	for ; m.next < cell; m.next++ {
		if c := m.cells[m.next]; c.kind == proseCell && paper.Needs(c.source).Quotes != nil {
			m.atProse[m.next] = session.Fork()
		}
	}
}

func (m *moments) end(session *dsl.Session) {
	m.reach(len(m.cells), session)
	if len(m.atProse) > 0 {
		m.atEnd = session
	}
}

// prose returns a Markdown cell with its results and pictures, and a note for each picture that it has to do without.
func (r *Run) prose(ctx context.Context, cell int) (prose report.Prose, notes []words.Text, err error) {
	around := Surroundings{Above: r.moments.atProse[cell], AtEnd: r.moments.atEnd, ReadFile: r.readPicture}
	prose, notes, err = around.prose(ctx, r.source.cells[cell])
	switch {
	case err == nil:
		return prose, notes, nil
	case r.source.script:
		return prose, nil, &words.Problem{What: words.Join("\n", inComment, words.Explain(err))}
	}
	return prose, nil, &cellError{cell: cell, cause: err}
}

func (r *Run) readPicture(name string) ([]byte, error) {
	content, err := r.ledger.ReadFile(name)
	if err == nil {
		r.pictures[name] = true
	}
	return content, err
}

// document gathers the cells and their results, and the notes on what it lacks.
func (r *Run) document(ctx context.Context, code bool) (doc report.Document, notes []words.Text, err error) {
	doc.Chapter = r.Settings.Chapter
	style, pieces := r.openingStyle(), 0
	for i, c := range r.source.cells {
		block := c.block()
		if _, isProse := block.(report.Prose); isProse {
			var lacks []words.Text
			block, lacks, err = r.prose(ctx, i)
			if err != nil {
				return doc, nil, err
			}
			notes = append(notes, lacks...)
		}
		if block != nil && (code || c.kind != codeCell) {
			doc.Parts = append(doc.Parts, report.Part{Style: style, Blocks: []report.Block{block}})
		}
		for _, result := range r.results[i] {
			style = result.Style
			part := report.Part{Style: style}
			if code || !asksForHelp(result.Source) {
				part.Blocks = result.Blocks()
			}
			doc.Parts, pieces = append(doc.Parts, part), pieces+report.Size(part.Blocks...)
			if pieces > maxPieces {
				return doc, nil, documentTooLong.Err(words.Int(maxPieces)).Hint(showLess)
			}
		}
	}
	return doc, notes, nil
}

// openingStyle is that of the prose above the first statement, which is the one that sets the language. Parameters may precede that.
func (r *Run) openingStyle() words.Style {
	for _, result := range slices.Concat(r.results...) {
		if !result.Hidden || result.Name == "" {
			return result.Style
		}
	}
	return words.Default(r.lang)
}

var inComment = words.Say("In a comment that quotes a result:", "Pada komentar yang mengutip hasil:")
