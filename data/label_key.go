package data

import (
	"math/bits"
	"math/rand/v2"

	"hitung/data/lanes"
)

// A labelKey holds a label of up to 15 bytes, with its length in the last lane, so that such labels
// are compared without fetching their text. The key of a longer one is a hash, which another may share.
type labelKey struct{ low, high uint64 }

const hashMark = 1 << 62 // the whole of a hash's high word

func (k labelKey) isHash() bool { return k.high == hashMark }

// unlike is 1 for another key and 0 for the same.
func (k labelKey) unlike(other labelKey) int {
	if (k.low^other.low)|(k.high^other.high) != 0 {
		return 1
	}
	return 0
}

// hash mixes twice. Once leaves serial codes such as C000123 in a lattice, which with some seeds is badly crowded.
func (k labelKey) hash() uint { return uint(mix(k.low+k.high*(hashSeed|1)) * goldenRatio >> 32) }

// hashSeed is drawn anew for each run, so that no file's keys always collide.
var hashSeed = rand.Uint64()

const goldenRatio = 0x9e3779b97f4a7c15

func mix(x uint64) uint64 {
	hi, lo := bits.Mul64(x^hashSeed, goldenRatio)
	return hi ^ lo
}

// labelKeys fills keys with those of labels that lie a stride apart or, if fold is true, of their [Fold].
// It reports whether any may be a hash.
func labelKeys(keys []labelKey, labels []string, stride int, fold bool, within lanes.Text) (someHash bool) {
	for i := range keys {
		switch label, n := labels[i*stride], len(labels[i*stride]); {
		case n < 16 && within.Holds(label):
			low, high := lanes.Short(label)
			keys[i] = labelKey{low, high | uint64(n)<<56}
		case n == 0:
			keys[i] = labelKey{}
		case n < 8:
			keys[i] = labelKey{lanes.Few(label), uint64(n) << 56}
		case n < 16:
			keys[i] = labelKey{lanes.Eight(label), lanes.Eight(label[n-8:])>>8>>(8*(15-n)&63) | uint64(n)<<56}
		default:
			keys[i], someHash = hashKey(label, fold), true
		}
	}
	for i := 0; fold && i < len(keys); i++ {
		switch key := &keys[i]; {
		case key.isHash():
		case (key.low|key.high)&lanes.Tops == 0:
			*key = labelKey{lower(key.low), lower(key.high)}
		default:
			someHash = labelKeys(keys[i:i+1], []string{Fold(labels[i*stride])}, 1, false, within) || someHash
		}
	}
	return someHash
}

// hashKey hashes a label, with A to Z in lower case if fold is true. If other letters may need folding, it returns no hash.
func hashKey(label string, fold bool) labelKey {
	folded := func(w uint64) uint64 {
		if fold {
			return lower(w)
		}
		return w
	}
	all := lanes.Eight(label[len(label)-8:])
	hash := mix(folded(all)) + uint64(len(label))
	for ; len(label) > 8; label = label[8:] {
		w := lanes.Eight(label)
		hash, all = mix(hash^folded(w)), all|w
	}
	if fold && all&lanes.Tops != 0 {
		return labelKey{high: lanes.Tops}
	}
	return labelKey{hash, hashMark}
}

func lower(w uint64) uint64 { return w | lanes.Within(w, 'A', 'Z')>>2 }
