package earlier

import (
	"slices"

	"hitung/dsl/words"
)

// An aligner finds stored items among the fresh ones, in order. Taking the
// first that fits is safe, as it leaves the most for those that follow.
type aligner struct {
	release *Release
	fresh   []item
	found   []bool
	next    int  // the first fresh item that may still be taken
	help    bool // the release's own help may be shown

	// known says whether a word is the user's own. It is nil where that is only so of the words in fresh.
	known func(word string) bool

	Outcome
	dropped []gap
}

// A gap is a stored sentence that the fresh run does not have, and the place where it would stand.
type gap struct {
	stored sentence
	at     int
}

const (
	// mostJoined is how many sentences may have been made of one, or one of.
	mostJoined = 3
	// nearby is how far to look for a sentence that has no number or label to know it by, or for the item to quote beside one.
	nearby = 30
)

func (a *aligner) align(stored []item) Outcome {
	for len(stored) > 0 && a.Wrong == nil {
		stored = stored[a.take(stored):]
	}
	if a.Wrong == nil {
		a.checkOmissions()
	}
	a.Found = slices.Contains(a.found, true)
	return a.Outcome
}

// take accounts for the first stored items, and returns for how many.
func (a *aligner) take(stored []item) int {
	first := stored[0]
	if a.help && a.release.fixed[first.digest()] && first.picture == nil {
		a.skipSame(first)
		return 1
	}
	if !first.isSentence() {
		a.takeExhibit(first)
		return 1
	}
	if a.next < len(a.fresh) && a.fresh[a.next].isSentence() && a.fresh[a.next].equal(first.sentence) {
		return a.takeSentences(stored, a.next, false)
	}
	end, mayDrop := len(a.fresh), a.mayDrop(first.sentence)
	if mayDrop {
		end = min(end, a.next+nearby)
	}
	// A sentence that the fresh run still has, close by, was not reworded.
	twin := slices.IndexFunc(a.fresh[a.next:min(end, a.next+nearby)], func(fresh item) bool {
		return fresh.isSentence() && !fresh.source && fresh.equal(first.sentence)
	})
	for at := a.next + max(twin, 0); at < end; at++ {
		if n := a.takeSentences(stored, at, mayDrop); n > 0 {
			return n
		}
	}
	if mayDrop {
		a.dropped = append(a.dropped, gap{first.sentence, a.next})
		a.Unchecked = append(a.Unchecked, noLongerSaid.With(first.quote(0)))
	} else {
		a.Wrong = a.blame(first)
	}
	return 1
}

// skipSame marks a nearby fresh item as found if it is the same as one from the release's help.
func (a *aligner) skipSame(stored item) {
	for at := a.next; at < min(len(a.fresh), a.next+nearby); at++ {
		a.found[at] = a.found[at] || a.fresh[at].whole().equal(stored.whole())
	}
}

// takeSentences tries the first stored sentences against the fresh ones from at, and returns how many it took.
func (a *aligner) takeSentences(stored []item, at int, mayDrop bool) int {
	fresh := a.fresh[at]
	switch {
	case !fresh.isSentence():
		return 0
	case fresh.source:
		return a.takeTyped(stored[0], at)
	case stored[0].equal(fresh.sentence) || skipsSteps(stored[0].keys, fresh.keys):
		a.found[at], a.next = true, at+1
		return 1
	case !fresh.isNew(fresh.sentence):
		return 0
	}
	best, took, used := a.bestJoin(stored, at)
	if best == differs || a.hasBetter(stored[0], at) || best == loosely && (mayDrop || a.found[at]) {
		return 0
	}
	if best == loosely {
		a.Unchecked = append(a.Unchecked, saidOtherwise.With(stored[0].quote(0)))
	}
	for i := range used {
		a.found[at+i] = true
	}
	if !mayDrop { // the last fresh sentence may hold the next stored one too
		a.next = at + used - 1
	}
	return took
}

// bestJoin compares the first stored sentences with the reworded ones from at, joining as few as it can on either side.
func (a *aligner) bestJoin(stored []item, at int) (best match, took, used int) {
	fresh := a.fresh[at]
	own := runOf(stored, func(item) bool { return true })
	reworded := runOf(a.fresh[at:], func(it item) bool { return !a.found[at] && it.isNew(it.sentence) })
	for n := 1; n <= len(own) && best == differs; n++ {
		keys := joined(own[:n]...).keys
		for m := 1; m <= len(reworded); m++ {
			lacking := without(keys, joined(reworded[:m-1]...).keys)
			supplies := func(key string) bool { return fresh.wording[key] && slices.Contains(lacking, key) }
			if m > 1 && !slices.ContainsFunc(reworded[m-1].keys, supplies) { // it is no part of this sentence, whatever numbers it has
				break
			}
			if how := fresh.reworded(keys, joined(reworded[:m]...).keys); how > best {
				best, took, used = how, n, m
			}
		}
	}
	return best, took, used
}

// takeTyped takes a sentence whose words are all in a Markdown cell.
func (a *aligner) takeTyped(stored item, at int) int {
	typed := setOf(a.fresh[at].keys)
	if slices.ContainsFunc(stored.keys, func(key string) bool { return !typed[key] }) {
		return 0
	}
	return 1
}

// runOf returns the first sentence and those after it in its paragraph that pass the test.
func runOf(items []item, test func(item) bool) []sentence {
	run := []sentence{items[0].sentence}
	for _, it := range items[1:min(len(items), mostJoined)] {
		if !it.continues || !test(it) {
			break
		}
		run = append(run, it.sentence)
	}
	return run
}

// hasBetter reports whether a fresh sentence soon after at agrees, and has more of the stored words.
func (a *aligner) hasBetter(stored item, at int) bool {
	unshared := func(fresh item) int { return len(without(stored.keys, fresh.keys)) }
	return slices.ContainsFunc(a.fresh[at+1:min(len(a.fresh), at+mostJoined+1)], func(fresh item) bool {
		return fresh.isSentence() && unshared(fresh) < unshared(a.fresh[at]) && fresh.compare(stored.sentence, fresh.sentence) == agrees
	})
}

// mayDrop reports whether a later release could do without a sentence: one that has no number, label
// or verdict, or advice about the user's own columns.
func (a *aligner) mayDrop(s sentence) bool {
	for _, c := range a.release.catalogues {
		covered, advice := c.cover(s.keys)
		free := slices.Contains(covered, true) && verdicts(s.keys) == nil
		for i, key := range s.keys {
			free = free && (covered[i] || isJoiner(key) || advice && (!isWord(key) || a.isKnown(key)))
		}
		if free {
			return true
		}
	}
	return false
}

func (a *aligner) isKnown(word string) bool {
	if a.known == nil {
		all := keysOf(a.fresh)
		a.known = func(word string) bool { return all[word] }
	}
	return a.known(word)
}

// takeExhibit takes a table or a picture.
func (a *aligner) takeExhibit(stored item) {
	var first words.Text
	from := a.next
	if stored.table != nil && from > 0 && a.fresh[from-1].table != nil && a.fresh[from-1].table.hasUnseenColumns() {
		from-- // a report cuts a wide table into pieces
	}
	for at := from; at < len(a.fresh); at++ {
		var outcome Outcome
		switch fresh := a.fresh[at]; {
		case stored.table != nil && fresh.table != nil:
			outcome = fresh.compareTables(stored.table, fresh.table)
		case stored.picture != nil && fresh.picture != nil:
			outcome = fresh.comparePictures(stored.picture, fresh.picture)
		default:
			continue
		}
		if outcome.Wrong == nil {
			a.found[at], a.next = true, at+1
			a.Unchecked = append(a.Unchecked, outcome.Unchecked...)
			return
		}
		if first == nil && at >= a.next {
			first = outcome.Wrong
		}
	}
	if first == nil {
		first = ShowsExtra.With(stored.whole().quote(0))
	}
	a.Wrong = first
}

// blame words a stored sentence's difference from the fresh one that is most like it.
func (a *aligner) blame(stored item) words.Text {
	how, most := ShowsExtra.With(stored.quote(0)), -1
	for at := a.next; at < min(len(a.fresh), a.next+nearby); at++ {
		fresh := a.fresh[at]
		shared := len(stored.keys) - len(without(stored.keys, fresh.keys))
		if shared > most && fresh.isSentence() && !a.found[at] {
			how, most = contrast(stored.sentence, fresh.sentence), shared
		}
	}
	return how
}

// checkOmissions looks at the fresh items that the release could have shown, and did not. A later release may show
// more, so that is only told. But no result is left out whole, or without its conclusion, or has one sentence for another.
func (a *aligner) checkOmissions() {
	missed := func(at int) bool {
		it := a.fresh[at]
		return !a.found[at] && !it.optional && (!it.isSentence() || !it.isNew(it.sentence))
	}
	for _, g := range a.dropped {
		if g.at < len(a.fresh) && missed(g.at) {
			a.Wrong = contrast(g.stored, a.fresh[g.at].whole())
			return
		}
	}
	shown, concluded := map[int]bool{}, map[int]bool{}
	for at, it := range a.fresh {
		shown[it.part] = shown[it.part] || a.found[at]
		concluded[it.part] = concluded[it.part] || a.found[at] && it.conclusion
	}
	for at, it := range a.fresh {
		switch {
		case !a.found[at] && !it.optional && !shown[it.part], missed(at) && it.conclusion && !concluded[it.part]:
			a.Wrong = leftOut.With(it.whole().quote(0))
			return
		case a.Lacks != nil:
		case missed(at), it.conclusion && !a.found[at] && !it.optional:
			a.Lacks = it.whole().quote(0)
		case it.table != nil && !it.optional && it.table.hasUnseenColumns():
			a.Lacks = it.table.heads[it.table.firstUnseenColumn()].quote(0)
		}
	}
}

var (
	saidOtherwise = words.Say("the wording of {0}", "susunan kata pada {0}")
	noLongerSaid  = words.Say("{0}, which a fresh run does not say", "{0}, yang tidak muncul pada hitung ulang")
	leftOut       = words.Say("it leaves out {0}", "tidak memuat {0}")
)
