package text

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"hitung/data"
	"hitung/data/work"
)

// inRuns divides n texts into consecutive runs of about so many bytes. It returns where each begins, and then n.
func inRuns(n, bytes int, size func(i int) int) []int {
	starts, held := []int{0}, 0
	for i := range n {
		held += 1 + size(i)
		if held >= bytes || i == n-1 {
			starts, held = append(starts, i+1), 0
		}
	}
	return starts
}

// A Scan is the words of a column of tokenised texts, counted in each row but not yet numbered as terms.
type Scan struct {
	bags Bags
	runs []run
}

// A run is consecutive rows, whose bags number their words by a lexicon of their own.
type run struct {
	first int
	bags  Bags
	words []string
}

// scannedBytes is the size of a run. A longer one repeats fewer words of the others, and a shorter stays in the cache.
const scannedBytes = 1 << 20

// NewScan reads a column of labels.
func NewScan(ctx context.Context, c *data.Column) (*Scan, error) {
	ctx, meter := work.Begin(ctx, c.Len())
	starts := inRuns(c.Len(), scannedBytes, func(row int) int { return len(c.At(row).Label) })
	const bytesPerBag = 24
	work.Claim(bytesPerBag * c.Len())
	s := &Scan{make(Bags, c.Len()), make([]run, len(starts)-1)}
	return s, work.Each(ctx, len(s.runs), func(i int) error {
		r := run{first: starts[i], bags: s.bags[starts[i]:starts[i+1]]}
		texts := make([]string, len(r.bags))
		for k := range texts {
			texts[k] = c.At(r.first + k).Label
		}
		r.count(texts)
		if slices.ContainsFunc(r.words, holdsSpace) { // a text was edited after it was tokenised
			for k, text := range texts {
				texts[k] = strings.Join(strings.Fields(text), " ")
			}
			r.count(texts)
		}
		s.runs[i] = r
		meter.Add(len(texts))
		return nil
	})
}

func holdsSpace(word string) bool { return strings.ContainsFunc(word, unicode.IsSpace) }

// count fills the run's bags with the words between the plain spaces of each text.
func (r *run) count(texts []string) {
	most := 0
	for _, text := range texts {
		most += 1 + strings.Count(text, " ")
	}
	const bytesPerEntry = 8
	work.Claim(bytesPerEntry * most)
	entries, words := make([]Entry, 0, most), newLexicon()
	var latest []int32 // by word, its last place in entries
	for i, text := range texts {
		from := len(entries)
		for _, code := range words.numbers(text) {
			if int(code) == len(latest) {
				latest = append(latest, -1)
			}
			if at := int(latest[code]); at >= from {
				entries[at].Count++
				continue
			}
			latest[code] = int32(len(entries))
			entries = append(entries, Entry{code, 1})
		}
		r.bags[i] = entries[from:len(entries):len(entries)]
	}
	r.words = words.words
}
