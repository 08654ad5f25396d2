package folder

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
)

func TestAFileIsReadWholeOnAllCoresThoughItsSizeHasChanged(t *testing.T) {
	want, name := make([]byte, 5<<20+3), filepath.Join(t.TempDir(), "a")
	_, _ = rand.NewChaCha8([32]byte{}).Read(want)
	if err := os.WriteFile(name, want, 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := os.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	for _, size := range []int{len(want), 0, 4 << 20, 9 << 20} {
		if got, err := readAll(file, size); err != nil || !bytes.Equal(got, want) {
			t.Errorf("expecting %d bytes, it read %d: %v", size, len(got), err)
		}
	}
}
