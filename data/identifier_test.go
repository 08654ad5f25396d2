package data_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"hitung/data"
)

func labelled(name, cells string) *data.Column { return data.Labels(name, strings.Split(cells, "|")) }

func numbered(name string, cells ...float64) *data.Column { return data.Numbers(name, cells) }

// counting returns n numbers from start in equal steps.
func counting(n int, start, step float64) []float64 {
	cells := make([]float64, n)
	for i := range cells {
		cells[i] = start + step*float64(i)
	}
	return cells
}

// cycling returns a column that goes round so many labels.
func cycling(name, format string, labels, rows int) *data.Column {
	cells := make([]string, rows)
	for i := range cells {
		cells[i] = fmt.Sprintf(format, i%labels)
	}
	return data.Labels(name, cells)
}

func TestRoles(t *testing.T) {
	for want, columns := range map[data.Role][]*data.Column{
		data.Identifier: {
			labelled("siswa", "Ani|Budi|Cici|Dedi|Eka"),
			labelled("Siswa", "Ani|Budi|Cici"),
			labelled("Nama", "Ani|Ani|Budi|Budi"),
			labelled("Nama Siswa", "Ani|Budi|Ani|Budi"),
			labelled("Nama Lengkap", "a|b|c|d|e|a"),
			labelled("Pemohon", "Siti Nur Aisyah|Ahmad bin Umar|I Gede Putu Arya|Dewi Ayu Lestari"),
			labelled("Alamat", "Jl. Mawar No. 1|Jl. Melati No. 7|Jl. Dahlia No. 3|Jl. Kenanga No. 9"),
			cycling("Karcis", "TK %d", 12, 16),
			cycling("Karcis", "TK %d", 681, 891),
			cycling("Rombongan", "R%d", 400, 1000),
			numbered("No.", 3, 9, 4),
			numbered("x", 1, 2, 3, 4, 5),
			numbered("Day", counting(14, 1, 1)...),
			numbered("x", slices.Delete(counting(15, 1, 1), 6, 7)...),
			numbered("x", counting(30, 501, 1)...),
			numbered("Responden", 31, 4, 17, 22, 9),
			numbered("Responden", 1, 2, math.NaN(), 4, 5),
			numbered("Siswa", 1, 2, 4, 5, 6),
			numbered("Siswa", 4, 1, 6, 2, 5),
			numbered("Pasien", append(counting(40, 1, 1), 17)...),
			numbered("Data ke-", 11, 12, 14, 15),
			numbered("Kode", counting(6, 1000, 3)...),
			numbered("KODE_BARANG", 8812, 1290, 4471, 3003),
			numbered("Unnamed: 0", 82, 5, 131, 47),
			numbered("PassengerId", 892, 17, 333, 604),
			numbered("customerID", 507, 12, 507, 12),
			numbered("Ticket", append(counting(12, 4410, 731), 4410, 4410, 5141, 5872)...),
			numbered("Phone Number", 81234567, 85711122, 81399887, 82100045),
			numbered("conversation_id", 1.61e18, 1.61e18, 1.62e18, 1.61e18),
			numbered("No KK", 3.2e15, 3.2e15, 3.2e15),
			numbered("cuitan", 1.61e18, 1.61e18, 1.62e18, 1.61e18),
		},
		data.FreeText: {
			labelled("isi", "barangnya bagus dan cepat|kemasan rusak parah|mantap|Penjual ramah sekali"),
			labelled("Komentar", "bagus|jelek|mantap jiwa|lumayan"),
			labelled("Masukan", strings.Repeat("tidak ada|", 40)+strings.Join(cycling("", "tolong tambah rak %d", 12, 12).Labels, "|")),
		},
		data.Attribute: {
			labelled("outlook", "sunny|rainy|cloudy"),
			labelled("Responden", "guru|siswa|guru"),
			labelled("Nama Produk", "a|b|c|d|a|b|c|d|a|b"),
			labelled("Pekerjaan", "guru|tani|buruh|dagang|PNS|guru|tani"),
			labelled("Umur", "<20|20-29|30-39|40+"),
			cycling("Provinsi", "P%d", 34, 102),
			cycling("Alasan", "karena alasan yang ke-%d", 12, 60),
			numbered("Mahasiswa", 120, 85, 97, 240),
			numbered("Mahasiswa", 120, 135, 150, 170, 210),
			numbered("Siswa", 30, 32, 31, 28),
			numbered("Jumlah Responden", 12, 40, 33, 25),
			numbered("no_of_children", 2, 0, 1, 3),
			numbered("Number Sold", 12, 40, 33, 25),
			numbered("Tiket Terjual", 120, 400, 330, 250),
			numbered("Harga Tiket", 15000, 20000, 35000, 50000),
			numbered("umur", counting(45, 17, 1)...),
			numbered("Semester", counting(8, 1, 1)...),
			numbered("YearsExperience", counting(10, 1, 1)...),
			numbered("Periode", counting(35, 1990, 1)...),
			numbered("UMR", counting(40, 2_000_000, 50_000)...),
			numbered("Aset", 1.9e15, 2.2e15, 1.4e15, 1.1e15),
			numbered("Massa", 5.97e24, 6.4e23, 1.9e27, 3.3e23),
			numbered("Kode", 1, 2, 3, 4, 1, 2),
			numbered("jurusan_id", 11, 12, 11, 13, 12, 14, 11),
			numbered("Index", 0.5, 0.7, 0.9, 1.2),
			numbered("x", 1, 2, 4, 5, 7, 8),
			numbered("x", 3, 1, 4, 2),
			numbered("kosong", math.NaN(), math.NaN()),
		},
	} {
		for _, c := range columns {
			if got := c.Role(); got != want {
				t.Errorf("%s, from %v: role %d, want %d", c.Name, c.At(0), got, want)
			}
		}
	}
}

func TestOnlyAnUnnamedFirstColumnIsAnIndex(t *testing.T) {
	cells := []float64{82, 5, 131, 47}
	if data.NewTable(numbered("V1", cells...), numbered("ipk", cells...)).Role("V1") != data.Identifier {
		t.Error("the shuffled index is taken for an attribute")
	}
	if data.NewTable(numbered("V1", cells...), numbered("V2", cells...)).Role("V1") != data.Attribute {
		t.Error("the first column of a table without a header is taken for an index")
	}
}

func TestChanceDoesNotMakeANumbering(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		cells := make([]float64, 8+random.IntN(200))
		low, span := 2+random.IntN(100), 2+random.IntN(1<<(2+random.IntN(16)))
		for i := range cells {
			cells[i] = float64(low + random.IntN(span))
		}
		if random.IntN(2) == 0 {
			slices.Sort(cells)
		}
		if numbered("x", cells...).IsIdentifier() {
			t.Fatalf("measurements are taken for a numbering: %v", cells)
		}
	}
}

func TestANumberingSurvivesGapsAndShuffling(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		cells := counting(50+random.IntN(300), float64(random.IntN(1500)), 1)
		random.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
		kept := cells[:len(cells)*4/5]
		if !numbered("x", kept...).IsIdentifier() {
			t.Fatalf("a numbering is taken for measurements: %v", kept)
		}
	}
}

// The role of a long column must not depend on whether its repeats come first.
func TestRoleOfLongLabelsIgnoresTheirOrder(t *testing.T) {
	for _, test := range []struct {
		own  int // of 6,000 answers, those that nobody else gives
		want data.Role
	}{{0, data.Attribute}, {3, data.Attribute}, {500, data.FreeText}} {
		cells := slices.Repeat([]string{"none", "good", "fine"}, 2000)
		for i := range test.own {
			cells[len(cells)-1-i] = fmt.Sprint("the queue was long on day ", i)
		}
		for range 2 {
			if got := data.Labels("x", cells).Role(); got != test.want {
				t.Errorf("%d own answers: got %v, want %v", test.own, got, test.want)
			}
			slices.Reverse(cells)
		}
	}
}
