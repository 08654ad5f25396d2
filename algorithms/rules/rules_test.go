package rules_test

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"hitung/algorithms/rules"
	_ "hitung/data/need/seeded"
	"hitung/data/work"
)

var miners = map[string]rules.Miner{"Apriori": rules.Apriori, "FPGrowth": rules.FPGrowth}

// basketsOf makes baskets of bit masks. It names every item twice, and the baskets backwards.
func basketsOf(masks []uint32, items int) *rules.Baskets {
	var basket, item []int32
	for i, mask := range slices.Backward(masks) {
		for j := range int32(2 * items) {
			if mask>>(j/2)&1 == 1 {
				basket, item = append(basket, int32(i)), append(item, j/2)
			}
		}
	}
	return rules.NewBaskets(len(masks), items, basket, item)
}

func maskOf(set []int32) (mask uint32) {
	for _, item := range set {
		mask |= 1 << item
	}
	return mask
}

// bruteForce counts every subset, and tries every split of those that are frequent.
func bruteForce(masks []uint32, items, least, percent int) (sets map[uint32]int, found map[[2]uint32]bool) {
	sets, found = map[uint32]int{}, map[[2]uint32]bool{}
	for set := uint32(1); set < 1<<items; set++ {
		count := 0
		for _, mask := range masks {
			if mask&set == set {
				count++
			}
		}
		if count < least {
			continue
		}
		sets[set] = count
		for x := (set - 1) & set; x > 0; x = (x - 1) & set {
			if 100*count >= percent*sets[x] {
				found[[2]uint32{x, set &^ x}] = true
			}
		}
	}
	return sets, found
}

func agree(t rapid.TB, masks []uint32, items, least, percent int) {
	wantSets, wantRules := bruteForce(masks, items, least, percent)
	var lists [][]rules.Rule
	for name, mine := range miners {
		f, err := mine(context.Background(), basketsOf(masks, items), least)
		if err != nil {
			t.Fatal(err)
		}
		found, err := f.Rules(context.Background(), float64(percent)/100)
		if err != nil {
			t.Fatal(err)
		}
		gotSets, gotRules := map[uint32]int{}, map[[2]uint32]bool{}
		for _, s := range f.Sets {
			gotSets[maskOf(s.Items)] += s.Count
		}
		for _, r := range found {
			gotRules[[2]uint32{maskOf(f.Sets[r.If].Items), maskOf(f.Sets[r.Then].Items)}] = true
		}
		if diff := cmp.Diff(wantSets, gotSets) + cmp.Diff(wantRules, gotRules); diff != "" || len(found) != len(wantRules) {
			t.Fatalf("%s, %d rules (-want +got):\n%s", name, len(found), diff)
		}
		lists = append(lists, found)
	}
	if !slices.Equal(lists[0], lists[1]) {
		t.Fatalf("the rules are in different orders: %v", lists)
	}
}

func TestBothMinersAgreeWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		items := rapid.IntRange(1, 7).Draw(t, "items")
		masks := rapid.SliceOfN(rapid.Uint32Range(0, 1<<items-1), 1, 30).Draw(t, "baskets")
		agree(t, masks, items, rapid.IntRange(1, 5).Draw(t, "least"), 5*rapid.IntRange(0, 20).Draw(t, "confidence"))
	})
}

func randomMasks(n, items int) []uint32 {
	r, masks := rand.New(rand.NewPCG(1, 2)), make([]uint32, n)
	for i := range masks {
		masks[i] = (r.Uint32() | r.Uint32()&r.Uint32()) & (1<<items - 1)
	}
	return masks
}

func TestSeveralBlocksOnAnyCores(t *testing.T) {
	for _, cores := range []int{1, 4} {
		before := runtime.GOMAXPROCS(cores)
		agree(t, randomMasks(9000, 7), 7, 850, 62)
		runtime.GOMAXPROCS(before)
	}
}

// With rare items Apriori counts in other ways: by some words only, and with very rare ones block by block.
func TestSparseBaskets(t *testing.T) {
	sparseBasketsAgree(t, 9000, 4000)
	sparseBasketsAgree(t, 9000, 500)
}

func sparseBasketsAgree(t *testing.T, baskets int, items int32) {
	t.Helper()
	r := rand.New(rand.NewPCG(5, 6))
	var basket, item []int32
	for i := range int32(baskets) {
		rare := 3 + r.Int32N(items-8)
		basket, item = append(basket, i, i, i, i, i), append(item, 0, r.Int32N(3), rare, rare+r.Int32N(6), items-1-r.Int32N(2))
	}
	b := rules.NewBaskets(baskets, int(items), basket, item)
	got, _ := rules.Apriori(t.Context(), b, 2)
	want, _ := rules.FPGrowth(t.Context(), b, 2)
	if !slices.EqualFunc(got.Sets, want.Sets, func(a, b rules.Set) bool { return rules.Compare(a, b) == 0 && a.Count == b.Count }) {
		t.Errorf("the %d sets differ from the %d of FP-Growth", len(got.Sets), len(want.Sets))
	}
	if largest := got.Sets[len(got.Sets)-1]; len(largest.Items) < 5 || b.Count(largest.Items) != largest.Count {
		t.Errorf("the largest set is %v", largest)
	}
}

// What the working lists is what Apriori counted, and nothing that is pruned is frequent.
func TestJoinedCandidates(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := basketsOf(rapid.SliceOfN(rapid.Uint32Range(0, 127), 4, 20).Draw(t, "baskets"), 7)
		f, _ := rules.Apriori(context.Background(), b, 2)
		for size := 2; size <= len(f.Counted); size++ {
			joined, counted, frequent := 0, 0, 0
			for candidate, lacking := range f.Joined(size) {
				joined++
				switch {
				case lacking == nil:
					counted++
					frequent += min(b.Count(candidate)/2, 1)
				case b.Count(lacking) >= 2 || bits.OnesCount32(maskOf(candidate)^maskOf(lacking)) != 1:
					t.Fatalf("%v is pruned for %v", candidate, lacking)
				}
			}
			if got, want := []int{joined, counted, frequent}, []int{f.Joins(size), f.Counted[size-1], len(f.OfSize(size))}; !slices.Equal(got, want) {
				t.Fatalf("size %d: got %v, want %v", size, got, want)
			}
		}
	})
}

func TestAShareAtTheMinimumPasses(t *testing.T) {
	for n := 1; n <= 300; n++ {
		for percent := 1; percent <= 100; percent++ {
			if got, want := rules.Least(float64(percent)/100, n), (percent*n+99)/100; got != want {
				t.Fatalf("%d%% of %d baskets: got %d, want %d", percent, n, got, want)
			}
		}
	}
}

func TestLimitNamesASupportThatWorks(t *testing.T) {
	b := basketsOf(append(randomMasks(8, 9), 1<<30-1, 1<<30-1), 30)
	for name, mine := range miners {
		if _, err := mine(t.Context(), b, 2); !errors.Is(err, rules.ErrSets) {
			t.Fatalf("%s: got %v", name, err)
		}
	}
	if lowest, err := rules.LowWorkable(t.Context(), b, 2, 0.6); err != nil || lowest.Support != 0.3 {
		t.Errorf("got %v, %v", lowest, err)
	}
}

func TestManyFullBasketsAreCountedByBits(t *testing.T) {
	b := basketsOf(randomMasks(20_000, 8), 8)
	got, err := rules.Quicker(t.Context(), b, 1000)
	want, _ := rules.FPGrowth(t.Context(), b, 1000)
	if err != nil || got.Counted == nil || len(got.Sets) < 100 || !reflect.DeepEqual(got.Sets, want.Sets) {
		t.Errorf("%d sets, want %d: %v", len(got.Sets), len(want.Sets), err)
	}
}

func TestProgressAndInterrupt(t *testing.T) {
	b := basketsOf(randomMasks(200, 8), 8)
	for name, mine := range miners {
		var meter work.Meter
		ctx, stop := context.WithCancel(work.WithMeter(t.Context(), &meter))
		if _, err := mine(ctx, b, 10); err != nil || meter.Fraction() < 0.9 {
			t.Errorf("%s: %v, at %v of the job", name, err, meter.Fraction())
		}
		stop()
		if _, err := mine(ctx, b, 10); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// The baskets and the conditional tree of I3 are those of Han and Kamber's Data Mining: Concepts and Techniques.
func ExampleTree_Conditional() {
	tree := rules.NewTree(basketsOf([]uint32{0b10011, 0b1010, 0b110, 0b1011, 0b101, 0b110, 0b101, 0b10111, 0b111}, 5), 2)
	conditional := tree.Conditional(slices.Index(tree.Items, 2), 2)
	for _, n := range conditional.Nodes[1:] {
		fmt.Printf("I%d: %d at depth %d\n", conditional.Items[n.Rank]+1, n.Count, len(conditional.Above(n))+1)
	}
	// Unordered output:
	// I2: 4 at depth 1
	// I1: 2 at depth 2
	// I1: 2 at depth 1
}
