package gonb

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"hitung/data/folder"
	"hitung/dsl"
	"hitung/dsl/eval"
	"hitung/dsl/syntax"
	"hitung/dsl/words"
)

// A store is a session whose definitions and settings are also kept in files,
// so that another process can take over if this one dies.
type store struct {
	dir     string
	session *dsl.Session
	lang    words.Lang        // of the latest set-up cell
	given   map[string]string // the digest of each name's value from Set
	saved   state
}

type state struct {
	Lang        words.Lang
	Settings    eval.Settings
	Definitions []definition
}

// A definition is a statement, or else a value from Set, in the file that its digest names.
type definition struct{ Name, Source, Digest string }

func openStore(dir string, files dsl.Files) (*store, error) {
	s := &store{dir: dir, session: dsl.New(dsl.Config{Files: files, Digests: true}), given: map[string]string{}}
	if err := readJSON(filepath.Join(dir, stateFile), &s.saved); errors.Is(err, fs.ErrNotExist) {
		return s, nil
	} else if err != nil {
		return nil, err
	}
	s.lang = s.saved.Lang
	s.session.Configure(s.saved.Settings)
	for _, d := range s.saved.Definitions {
		if err := s.restore(d); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *store) restore(d definition) error {
	if d.Source != "" {
		return s.session.Declare(d.Source)
	}
	encoded, err := os.ReadFile(s.valueFile(d.Digest))
	if err != nil {
		return err
	}
	return s.set(d.Name, encoded)
}

func (s *store) valueFile(digest string) string { return filepath.Join(s.dir, valuesDir, digest) }

// configure follows the latest set-up cell, and returns the folders that it allows.
func (s *store) configure() ([]string, error) {
	var options Options
	if err := readJSON(filepath.Join(s.dir, optionsFile), &options); err != nil {
		return nil, err
	}
	if options.Lang != s.lang {
		settings := s.session.Settings()
		s.lang, settings.Style.Lang = options.Lang, options.Lang
		s.session.Configure(settings)
	}
	return options.Allow, nil
}

// set defines a name as a value in JSON. The same value again changes nothing, so nothing is refitted.
func (s *store) set(name string, encoded []byte) error {
	if statements, err := syntax.Parse(name + " = 0"); err != nil || len(statements) != 1 || statements[0].Name != name {
		return words.NotAName.Err(words.Quoted(name))
	}
	digest := fmt.Sprintf("%x", sha256.Sum256(encoded))
	if s.given[name] == digest {
		return nil
	}
	v, err := decode(name, encoded)
	if err != nil {
		return err
	}
	if err := folder.Write(s.valueFile(digest), encoded); err != nil {
		return err
	}
	s.session.Set(name, v)
	s.given[name] = digest
	return nil
}

// save writes the state if it has changed, and removes the values that it no longer needs.
func (s *store) save() error {
	now := state{Lang: s.lang, Settings: s.session.Settings()}
	for _, d := range s.session.Definitions() {
		if d.Source != "" {
			delete(s.given, d.Name)
		}
		now.Definitions = append(now.Definitions, definition{d.Name, d.Source, s.given[d.Name]})
	}
	if reflect.DeepEqual(now, s.saved) {
		return nil
	}
	if err := writeJSON(filepath.Join(s.dir, stateFile), now); err != nil {
		return err
	}
	for _, old := range s.saved.Definitions {
		if old.Digest != "" && !slices.ContainsFunc(now.Definitions, func(d definition) bool { return d.Digest == old.Digest }) {
			_ = os.Remove(s.valueFile(old.Digest)) // at worst it goes with GoNB's folder
		}
	}
	s.saved = now
	return nil
}
