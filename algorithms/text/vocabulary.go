package text

import (
	"cmp"
	"context"
	"math"
	"slices"

	"hitung/data"
	"hitung/data/work"
)

// A Vocabulary is the terms of some documents, numbered in order of first appearance.
type Vocabulary struct {
	Terms     []string
	DF        []int // by term, the documents that hold it
	Documents int   // those without any word too

	numbers data.Dictionary
}

func newVocabulary() *Vocabulary { return &Vocabulary{numbers: data.Dictionary{MatchCase: true}} }

// Learn finds the vocabulary of the scanned texts, apart from the rows that are passed over.
func (s *Scan) Learn(ctx context.Context, passedOver func(row int) bool) (*Vocabulary, error) {
	v := newVocabulary()
	for _, r := range s.runs {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		terms := slices.Repeat([]int32{data.NoLabel}, len(r.words))
		for i, bag := range r.bags {
			if passedOver(r.first + i) {
				continue
			}
			v.Documents++
			for _, e := range bag {
				if terms[e.Term] == data.NoLabel {
					terms[e.Term] = v.number(r.words[e.Term])
				}
				v.DF[terms[e.Term]]++
			}
		}
	}
	return v, nil
}

// number returns the number of a term, which it adds if it is new.
func (v *Vocabulary) number(word string) int32 {
	term := v.numbers.Code(word)
	if int(term) == len(v.Terms) {
		const bytesPerTerm = 64
		work.Claim(bytesPerTerm)
		v.Terms, v.DF = v.numbers.Labels, append(v.DF, 0)
	}
	return term
}

// Has reports whether a word is one of the terms.
func (v *Vocabulary) Has(word string) bool { return v.numbers.Find(word) != data.NoLabel }

// Commonest lists the n terms that are in the most documents, from the commonest. The earlier wins a tie.
func (v *Vocabulary) Commonest(n int) []int {
	terms := data.Sequence(len(v.Terms))
	slices.SortFunc(terms, func(a, b int) int { return cmp.Or(v.DF[b]-v.DF[a], a-b) })
	return terms[:min(n, len(terms))]
}

// Only returns the vocabulary of just the n commonest terms, which keep their order.
func (v *Vocabulary) Only(n int) *Vocabulary {
	if n >= len(v.Terms) {
		return v
	}
	few := newVocabulary()
	few.Documents = v.Documents
	for _, term := range slices.Sorted(slices.Values(v.Commonest(n))) {
		kept := few.number(v.Terms[term])
		few.DF[kept] = v.DF[term]
	}
	return few
}

// An Entry is a term of one document, with the number of times that it occurs there.
type Entry struct{ Term, Count int32 }

// Bags holds, for each document, the terms that occur in it, in order of first appearance there.
type Bags [][]Entry

// TF returns how often a term occurs in a document.
func (b Bags) TF(row, term int) int {
	for _, e := range b[row] {
		if int(e.Term) == term {
			return int(e.Count)
		}
	}
	return 0
}

// Count gives the terms in each row of a scan, which it uses up. Other words are passed over.
func (v *Vocabulary) Count(ctx context.Context, s *Scan) (Bags, error) {
	return s.bags, work.Each(ctx, len(s.runs), func(i int) error {
		r := s.runs[i]
		terms := make([]int32, len(r.words))
		for code, word := range r.words {
			terms[code] = v.numbers.Find(word)
		}
		for row, bag := range r.bags {
			kept := bag[:0]
			for _, e := range bag {
				if term := terms[e.Term]; term != data.NoLabel {
					kept = append(kept, Entry{term, e.Count})
				}
			}
			r.bags[row] = kept
		}
		return nil
	})
}

// A Scheme is a way of weighing terms. N is the number of documents.
type Scheme uint8

// The schemes, by their idf.
const (
	Log10        Scheme = iota // log₁₀(N/df)
	Log10PlusOne               // log₁₀(N/df) + 1
	Ln                         // ln(N/df)
	Sklearn                    // ln((1 + N)/(1 + df)) + 1, and each document is scaled to length 1
)

// IDF returns the inverse document frequency of a term that df of n documents hold.
func (s Scheme) IDF(n, df int) float64 {
	ratio := float64(n) / float64(df)
	switch s {
	case Log10:
		return math.Log10(ratio)
	case Log10PlusOne:
		return math.Log10(ratio) + 1
	case Ln:
		return math.Log(ratio)
	}
	return math.Log(float64(1+n)/float64(1+df)) + 1
}

// Weights gives terms their TF-IDF weights.
type Weights struct {
	Scheme Scheme
	IDF    []float64 // by term
}

// Weights returns the weights of the terms under a scheme.
func (v *Vocabulary) Weights(s Scheme) Weights {
	w := Weights{s, make([]float64, len(v.DF))}
	for term, df := range v.DF {
		w.IDF[term] = s.IDF(v.Documents, df)
	}
	return w
}

// Product returns tf × idf.
func (w Weights) Product(e Entry) float64 { return float64(e.Count) * w.IDF[e.Term] }

// Length returns √Σ(tf × idf)² of a document.
func (w Weights) Length(bag []Entry) float64 {
	sum := 0.0
	for _, e := range bag {
		sum += float64(w.Product(e) * w.Product(e))
	}
	return math.Sqrt(sum)
}

// Of returns the weight of each of a document's entries.
func (w Weights) Of(bag []Entry) []float64 {
	unit := 1.0
	if w.Scheme == Sklearn {
		unit = w.Length(bag)
	}
	weights := make([]float64, len(bag))
	for i, e := range bag {
		weights[i] = w.Product(e) / unit
	}
	return weights
}
