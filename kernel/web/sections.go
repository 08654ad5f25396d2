package web

import (
	"math"
	"slices"

	"hitung/dsl/report/html"
	"hitung/dsl/report/paper"
	"hitung/dsl/words"
)

// openHTML is how much HTML stands open above the sections that start folded: about three screens of formulas.
const openHTML = 24_000

// sections prints a result, cut at its highest headings. A section that starts folded is not
// printed but added to later, as printing a tree's working takes many times as long as growing the tree.
func (e *Engine) sections(whole []laid, open []string, later map[int][]laid) (all List[Section], err error) {
	length := 0
	for _, part := range cutAtHeadings(whole) {
		var s Section
		if heading, ok := part[0].Element.(paper.Heading); ok && len(all) > 0 {
			s.Heading, part = &Heading{Text: heading.Text.Plain()}, part[1:]
			s.Heading.HTML, err = html.Laid([]paper.Element{heading})
		}
		switch {
		case err != nil:
		case s.Heading != nil && length >= openHTML && !slices.Contains(open, s.Heading.Text):
			s.Later = e.nextID()
			later[s.Later] = part
		default:
			s.Pieces, err = piecesOf(part)
		}
		if err != nil {
			return nil, err
		}
		for _, p := range s.Pieces {
			length += len(p.HTML)
		}
		all = append(all, s)
	}
	return all, nil
}

// cutAtHeadings cuts a result before each of its highest headings, its title aside.
func cutAtHeadings(whole []laid) (parts [][]laid) {
	level := func(i int) int {
		if heading, ok := whole[i].Element.(paper.Heading); ok && i > 0 {
			return heading.Level
		}
		return math.MaxInt
	}
	highest, from := math.MaxInt-1, 0
	for i := range whole {
		highest = min(highest, level(i))
	}
	for i := 1; i <= len(whole); i++ {
		if i == len(whole) || level(i) == highest {
			parts, from = append(parts, whole[from:i]), i
		}
	}
	return parts
}

// Unfold implements [Calls].
func (e *Engine) Unfold(_ *Call, args Unfolding) (Section, error) {
	part, held := e.section(args.Later)
	if !held {
		return Section{}, sectionGone.Err()
	}
	pieces, err := piecesOf(part)
	return Section{Pieces: pieces}, err
}

func (e *Engine) section(id int) (part []laid, held bool) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	for _, cell := range e.shown {
		if part, held := cell.later[id]; held {
			return part, true
		}
	}
	return nil, false
}

var sectionGone = words.Say("Run the cell again to unfold this part.", "Jalankan lagi selnya untuk membuka bagian ini.")
