package paper

import (
	"regexp"
	"slices"
	"strings"

	"hitung/dsl/report"
	"hitung/dsl/words"
)

// referenceMark stands in a sentence where a reference goes. No printable text holds it.
const referenceMark = "\x00"

// sentence fills place 0 of a phrase with a reference to a caption, and the others with args.
func (l *layer) sentence(phrase words.Phrase, to Caption, args ...words.Text) Text {
	filled := []words.Text{words.Raw(referenceMark)}
	for _, arg := range args {
		filled = append(filled, words.Raw(l.say(arg)))
	}
	before, after, _ := strings.Cut(phrase.With(filled...).In(l.style), referenceMark)
	return slices.Concat(Words(before), Text{to.reference()}, Words(after))
}

// citation returns the sentence that introduces a table or a figure, unless the student's prose refers to it.
func (l *layer) citation(c Caption, text words.Text) Text {
	if c.Number == 0 || l.cited[c.Anchor] {
		return nil
	}
	if c.Series == Figures {
		return l.sentence(figureShows, c, subject(text))
	}
	return l.sentence(tableShows, c, subject(text))
}

var (
	// plainOpening matches a first word that has its capital only for being the first.
	plainOpening = regexp.MustCompile(`^[A-Z][a-z]*(-[a-z]+)*\b( |$)`)
	// determined matches an opening that takes no article: "The vote", "Each row", "Row 1".
	determined = regexp.MustCompile(`^(An?|The|Each|Every|All|How|What|Where|Which|\w+ [\d.]+:?)( |$)`)
	// titleLike matches one that reads only as a title: "Model Summary", "Normality: the test".
	titleLike = regexp.MustCompile(`^\w+:|^[A-Z][a-z]+( [A-Z][a-z]+)+$`)
)

// subject words a caption as part of a sentence.
func subject(caption words.Text) words.Text {
	return words.Func(func(s words.Style) string {
		said := strings.TrimSuffix(caption.In(s), ".")
		switch {
		case s.Lang == words.Indonesian:
			return words.Opening(words.Raw(said)).In(s)
		case isOwn(caption) || titleLike.MatchString(said):
			return "“" + said + "”"
		}
		article := "the "
		if determined.MatchString(said) {
			article = ""
		}
		return article + plainOpening.ReplaceAllStringFunc(said, strings.ToLower)
	})
}

// lastSaid returns the last element so far, if it is a paragraph of the present result.
func (l *layer) lastSaid() (Paragraph, bool) {
	if len(l.elements) == l.partStart {
		return Paragraph{}, false
	}
	p, ok := l.elements[len(l.elements)-1].(Paragraph)
	return p, ok
}

// introduce says sentences about the element to come. They close the paragraph that the same result has just said, if there is one.
func (l *layer) introduce(sentences ...Text) {
	var said Text
	for _, sentence := range sentences {
		if said != nil && sentence != nil {
			said = append(said, Span{Text: " "})
		}
		said = append(said, sentence...)
	}
	if said == nil || l.visit != nil {
		return
	}
	if p, ok := l.lastSaid(); ok && p.Tone == report.Plain && strings.HasSuffix(p.Text.Plain(), ".") {
		said, l.elements = slices.Concat(p.Text, Words(" "), said), l.elements[:len(l.elements)-1]
	}
	l.elements = append(l.elements, Paragraph{Text: said})
}

var (
	tableShows  = words.Say("{0} gives {1}.", "{1} disajikan pada {0}.")
	figureShows = words.Say("{0} shows {1}.", "{1} ditunjukkan pada {0}.")
)
