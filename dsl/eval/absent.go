package eval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"hitung/data"
	"hitung/dsl/words"
)

// Called returns the functions that go by a name elsewhere, or in other capitals, or whose own name holds it as a word.
func (l Library) Called(name string) Library {
	name = plainName(name)
	for _, matches := range []func(*Function) bool{
		func(f *Function) bool { return bare(f.Name) == bare(name) },
		func(f *Function) bool { return slices.ContainsFunc(f.Aliases, sameName(name)) },
		func(f *Function) bool { return slices.Contains(otherNames(name, l), f.Name) },
		func(f *Function) bool { return len(name) > 3 && slices.Contains(strings.Split(f.Name, "_"), name) },
	} {
		if found := slices.DeleteFunc(slices.Clone(l), func(f *Function) bool { return !matches(f) }); len(found) > 0 {
			return found
		}
	}
	return nil
}

// otherNames returns our names for what is called name elsewhere.
func otherNames(name string, l Library) (ours []string) {
	for function, others := range functionNames {
		if slices.ContainsFunc(strings.Fields(others), sameName(name)) && l.Find(function) != nil {
			ours = append(ours, function)
		}
	}
	if own, ok := translated(name, l.Names()); ok && ours == nil {
		return []string{own}
	}
	return ours
}

func plainName(name string) string { return joinWords.Replace(data.Fold(name)) }

var unjoined = strings.NewReplacer("_", "", ".", "")

// bare spells RandomForest, random.forest and random_forest alike.
func bare(name string) string { return unjoined.Replace(plainName(name)) }

func sameName(name string) func(string) bool {
	name = bare(name)
	return func(other string) bool { return bare(other) == name }
}

// Instead says what to type for a function that the library lacks, or that hitung has no such thing.
func (l Library) Instead(name string) words.Text {
	if called := l.Called(name); called != nil {
		return words.DidYouMean.With(words.Either(words.Each[words.Raw](slices.Compact(called.Names()))...))
	}
	if advice := Otherwise(name); advice != nil {
		return advice
	}
	if isKnownElsewhere(name) {
		return words.Join(" ", noSuchThing, words.SeeHelp)
	}
	if near, ok := l.misspelt(name); ok {
		return words.DidYouMean.With(words.Raw(near))
	}
	return words.SeeHelp
}

// Otherwise says how to do what other programs have a function of that name for, where hitung needs none. It may return nil.
func Otherwise(name string) words.Text {
	for _, way := range otherWays {
		if slices.ContainsFunc(strings.Fields(way.names), sameName(name)) {
			return way.advice
		}
	}
	return nil
}

// isKnownElsewhere reports whether a name is rightly spelled, though not one of ours.
func isKnownElsewhere(name string) bool {
	all := strings.Fields(lacking)
	for function, others := range functionNames {
		all = append(append(all, function), strings.Fields(others)...)
	}
	return slices.ContainsFunc(all, sameName(name))
}

// lettersPerSlip is how many letters a name needs for each slip after the first to pass as one.
// Short names are so alike that two changes make another word of them, as pivot does of plot.
const lettersPerSlip = 7

// misspelt returns the function whose name, or one of whose other names, is a slip of the hand away.
func (l Library) misspelt(name string) (string, bool) {
	name = plainName(name)
	near := func(other string) bool {
		other = plainName(other)
		if len(name) < 3 || len(name) > 2*len(other) {
			return false
		}
		return swapped(name, other) || levenshtein.ComputeDistance(name, other) <= 1+len(name)/lettersPerSlip
	}
	own := slices.DeleteFunc(l.Names(), func(other string) bool { return !near(other) })
	if len(own) > 0 {
		best, _ := words.Nearest(name, own)
		return cmp.Or(best, own[0]), true
	}
	for _, f := range l {
		others := slices.Concat(f.Aliases, strings.Fields(functionNames[f.Name]))
		if len(name) >= lettersPerSlip && slices.ContainsFunc(others, near) {
			return f.Name, true
		}
	}
	return "", false
}

// swapped reports whether a is b with two neighbouring letters changed over.
func swapped(a, b string) bool {
	for i := 0; len(a) == len(b) && i+1 < len(a); i++ {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}

var (
	noFunction  = words.Say("there is no function {0}", "tidak ada fungsi {0}")
	noSuchThing = words.Say("hitung does not have this.", "hitung tidak menyediakannya.")
)
