package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hitung/kernel/web/bundle"
)

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]es?|copying|notice)([-_][\w-]+)?(\.md|\.txt)?$`)

// licencePlaces prints a name and a path for each module in a program, and for each file that one of our packages embeds.
const licencePlaces = `{{if .Module}}{{if .Module.Main}}` +
	`{{range .EmbedFiles}}{{$.ImportPath}}/{{.}}|{{$.Dir}}/{{.}}{{"\n"}}{{end}}` +
	`{{else}}{{.Module.Path}}|{{.Module.Dir}}{{end}}{{else}}Go|{{context.GOROOT}}{{end}}`

// licences returns hitung's own licence, and those of all that is linked into it, which ask to go with a binary.
func licences(ctx context.Context, env []string, root string) ([]file, error) {
	own, err := os.ReadFile(filepath.Join(root, "LICENSE"))
	if err != nil {
		return nil, err
	}
	listed, err := bundle.Go(ctx, env, "list", "-deps", "-f", licencePlaces, "hitung")
	if err != nil {
		return nil, err
	}
	var others []byte
	for _, line := range slices.Compact(slices.Sorted(strings.SplitSeq(listed, "\n"))) {
		name, place, _ := strings.Cut(line, "|")
		for _, path := range licencesAt(place) {
			text, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			others = fmt.Appendf(others, "==== %s ====\n\n%s\n", name, text)
		}
	}
	return []file{{path: "LICENSE", content: own}, {path: "THIRD-PARTY.txt", content: others}}, nil
}

// licencesAt returns place if it is a licence, or else the licences in it if it is a folder.
func licencesAt(place string) (paths []string) {
	if licenceName.MatchString(filepath.Base(place)) {
		return []string{place}
	}
	entries, _ := os.ReadDir(place) // any other file holds none
	for _, entry := range entries {
		if !entry.IsDir() && licenceName.MatchString(entry.Name()) {
			paths = append(paths, filepath.Join(place, entry.Name()))
		}
	}
	return paths
}
