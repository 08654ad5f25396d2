package files

import "hitung/data"

// A relay hands the spellings or the forms of each field on from a block to a later one, which then meets few that are new.
// The block in which a text or a form first stands always finds it new, so the table does not depend on who gets what.
type relay chan baton

type baton struct {
	block     int
	spellings []*spellings // by field
	forms     []*forms
}

func (r relay) take(block, fields int) baton {
	select {
	case b := <-r:
		if b.block < block {
			return baton{block, b.spellings, b.forms}
		}
	default:
	}
	return baton{block, make([]*spellings, fields), make([]*forms, fields)}
}

// spellingsOf returns those of a field. A list of texts that hardly repeat is not worth going on with.
func (b baton) spellingsOf(field int) *spellings {
	if s := b.spellings[field]; s == nil || s.unique {
		b.spellings[field] = &spellings{dictionary: data.Dictionary{MatchCase: true}}
	}
	return b.spellings[field]
}

// formsOf returns those of a field. A full list can learn no more, and is begun again.
func (b baton) formsOf(field int) *forms {
	if f := b.forms[field]; f == nil || f.isFull() {
		b.forms[field] = newForms()
	}
	return b.forms[field]
}
