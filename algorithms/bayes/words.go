package bayes

import (
	"math"

	"hitung/algorithms/text"
	"hitung/data"
	"hitung/data/work"
)

// Words is the multinomial model of one text: how often each term occurs in each class.
type Words struct {
	Terms  int   // the size of the vocabulary
	Totals []int // the occurrences of all terms in each class

	Distinct []int // the terms that occur in each class

	counts []int32 // by term and then class
}

// CountWords counts the terms of each row in its class of target.
func CountWords(bags text.Bags, terms int, target *data.Column) (*Words, error) {
	k := len(target.Labels)
	if terms*k > MaxCounts {
		return nil, ErrTooLarge
	}
	w := &Words{Terms: terms, Totals: make([]int, k), Distinct: make([]int, k), counts: work.Make[int32](terms * k)}
	for row, class := range target.Codes {
		if class == data.NoLabel {
			continue
		}
		for _, e := range bags[row] {
			w.counts[int(e.Term)*k+int(class)] += e.Count
		}
	}
	for term := range terms {
		for class := range k {
			w.Totals[class] += w.Count(term, class)
			w.Distinct[class] += min(w.Count(term, class), 1)
		}
	}
	return w, nil
}

// Count returns how often a term occurs in a class.
func (w *Words) Count(term, class int) int { return int(w.counts[term*len(w.Totals)+class]) }

// Conditional returns P(term | class) = (count + laplace) / (total + laplace × terms).
// Where that is 0/0, as the class has no word, all terms are equally likely.
func (w *Words) Conditional(term, class int, laplace float64) float64 {
	return corrected(w.Count(term, class), w.Totals[class], w.Terms, laplace)
}

// Log returns the logarithm of the product of P(term | class) over every occurrence in a document.
func (w *Words) Log(bag []text.Entry, class int, laplace float64) (sum float64) {
	for _, e := range bag {
		sum += float64(float64(e.Count) * math.Log(w.Conditional(int(e.Term), class, laplace)))
	}
	return sum
}

// A Text is the model of a text with the documents to predict.
type Text struct {
	*Words
	Bags text.Bags
}

// Reading returns the model with a further factor for each text, whose bags are of the rows to predict. It must not follow Weka.
func (m *Model) Reading(texts []Text) *Model {
	reading := *m
	reading.texts = texts
	return &reading
}
