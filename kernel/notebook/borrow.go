package notebook

import (
	"maps"
	"slices"

	"hitung/dsl"
	"hitung/dsl/value"
)

// Files returns the files that the source may use: those of its pack, if it came in one.
func (s *Source) Files() dsl.Files { return s.files }

// Using returns the source with other files to use.
func (s *Source) Using(files dsl.Files) *Source {
	other := *s
	other.files = files
	return &other
}

// Code lists the pieces of hitung that a run would run, in order.
func (s *Source) Code() []string {
	return value.Each(s.passages, func(p passage) string { return p.code })
}

// Read lists the data files that the run read from a folder, as its code spells them.
func (r *Run) Read() []string {
	if r.source.pack != nil {
		return nil
	}
	return r.ledger.inputs()
}

// A Held is a file that a rehearsal saved.
type Held struct {
	Path      string
	Content   []byte
	Overwrite bool
}

// Held lists what a rehearsal would have written, in order. A pack writes nothing.
func (r *Run) Held() []Held {
	if r.source.pack != nil {
		return nil
	}
	drafts := slices.SortedFunc(maps.Values(r.ledger.written), func(a, b *draft) int { return a.written.Compare(b.written) })
	return value.Each(drafts, func(d *draft) Held { return Held{d.name, d.content, d.overwrite} })
}
