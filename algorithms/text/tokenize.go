// Package text turns sentences into words, and words into sparse counts and TF-IDF weights.
//
// A [Tokenizer] gives a text's words, joined by single spaces. A [Vocabulary] is
// learned from the [Scan] of a column of such texts, and turns any scan into [Bags].
package text

import (
	"context"
	"strings"
	"sync"

	"hitung/data/work"
)

// A Tokenizer cleans a text, folds its case and splits it. The stages after that are each left out if nil.
type Tokenizer struct {
	Slang     map[string]string // from a word to the words that replace it
	Stopwords map[string]bool
	Stem      func(word string) string
}

// Normalize replaces slang.
func (t *Tokenizer) Normalize(words string) string {
	return eachWord(words, func(word string) string {
		if standard, ok := t.Slang[word]; ok {
			return standard
		}
		return word
	})
}

// Filter removes stopwords.
func (t *Tokenizer) Filter(words string) string {
	return eachWord(words, func(word string) string {
		if t.Stopwords[word] {
			return ""
		}
		return word
	})
}

// Stems replaces each word with its stem.
func (t *Tokenizer) Stems(words string) string {
	if t.Stem == nil {
		return words
	}
	return eachWord(words, t.Stem)
}

// eachWord replaces each word with what change makes of it, which may be nothing.
func eachWord(words string, change func(word string) string) string {
	var changed strings.Builder
	changed.Grow(len(words))
	for word := range strings.FieldsSeq(words) {
		word = change(word)
		if word != "" && changed.Len() > 0 {
			changed.WriteByte(' ')
		}
		changed.WriteString(word)
	}
	return changed.String()
}

// All takes each text through every stage.
func (t *Tokenizer) All(ctx context.Context, texts []string) ([]string, error) {
	ctx, meter := work.Begin(ctx, len(texts))
	done := make([]string, len(texts))
	starts := inRuns(len(texts), cleanedBytes, func(i int) int { return len(texts[i]) })
	finishers := sync.Pool{New: func() any { return &finisher{Tokenizer: t, seen: newLexicon()} }}
	return done, work.Each(ctx, len(starts)-1, func(run int) error {
		f := finishers.Get().(*finisher)
		defer finishers.Put(f)
		f.run(texts[starts[run]:starts[run+1]], done[starts[run]:])
		meter.Add(starts[run+1] - starts[run])
		return nil
	})
}

// cleanedBytes is how much text is one task.
const cleanedBytes = 1 << 16

// A finisher is a tokenizer for one goroutine. It remembers what becomes of each word, since stemming is slow.
type finisher struct {
	*Tokenizer
	seen *lexicon
	made []string // by the number of a word

	plain, all []byte
	ends       []int
}

// run tokenises some texts, which then share one piece of memory.
func (f *finisher) run(texts, done []string) {
	f.all, f.ends = f.all[:0], f.ends[:0]
	size := 0
	for _, raw := range texts {
		size += len(raw)
	}
	work.Claim(size)
	for _, raw := range texts {
		f.plain = lowerCase.append(f.plain[:0], raw)
		if f.Slang != nil || f.Stopwords != nil || f.Stem != nil {
			f.finish()
		}
		f.all = append(f.all, f.plain...)
		f.ends = append(f.ends, len(f.all))
	}
	all, from := string(f.all), 0
	for i, end := range f.ends {
		done[i], from = all[from:end], end
	}
}

// finish takes the plain text through the later stages.
func (f *finisher) finish() {
	numbers := f.seen.numbers(string(f.plain))
	f.plain = f.plain[:0]
	for _, n := range numbers {
		if int(n) == len(f.made) {
			f.made = append(f.made, f.Stems(f.Filter(f.Normalize(f.seen.words[n]))))
		}
		if f.made[n] != "" && len(f.plain) > 0 {
			f.plain = append(f.plain, ' ')
		}
		f.plain = append(f.plain, f.made[n]...)
	}
}
