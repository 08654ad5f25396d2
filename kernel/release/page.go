package main

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"hitung/kernel/web/bundle"
)

// The most bytes that someone on a phone's data plan is asked to fetch.
const (
	maxSinglePage = 20e6
	maxFirstVisit = 13e6
)

// page writes the page and the site. It returns the one file, which goes beside each binary for "hitung web" to share from.
func (r release) page(ctx context.Context) ([]file, error) {
	runtime, err := bundle.Runtime(ctx)
	if err != nil {
		return nil, err
	}
	single, site := file{path: singlePage, content: runtime.Single()}, runtime.Site()
	all, visit := []file{single}, 0
	for _, name := range slices.Sorted(maps.Keys(site)) {
		all, visit = append(all, file{path: filepath.Join("site", name), content: site[name]}), visit+len(site[name])
	}
	if len(single.content) > maxSinglePage || visit > maxFirstVisit {
		return nil, fmt.Errorf("the page has grown too large: %d bytes as one file, %d for a first visit", len(single.content), visit)
	}
	earlier, _ := filepath.Glob(filepath.Join(r.dir, "site", "engine-????????????????.bin"))
	for _, name := range earlier {
		if err := os.Remove(name); err != nil {
			return nil, err
		}
	}
	for _, f := range all {
		if err := r.save(f); err != nil {
			return nil, err
		}
	}
	return []file{single}, nil
}
