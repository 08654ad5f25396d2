package files

import (
	"cmp"
	"context"
	"path"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"

	"hitung/data/work"
)

// An xlsxBook is what the sheets of an .xlsx workbook share.
type xlsxBook struct {
	parts   archive
	strings []string
	styles  styleSheet
	own     bool // hitung wrote it, and no other program has saved it since
}

// A relationship leads from one part of a workbook to another.
type relationship struct{ id, kind, target string }

// relationships lists those of a part, or of the whole package for "/".
func (a archive) relationships(ctx context.Context, part string) ([]relationship, error) {
	folder, file := path.Split(part)
	list := folder + "_rels/" + file + ".rels"
	if !a.has(list) {
		return nil, nil
	}
	var found []relationship
	err := a.scan(ctx, list, func(s *xmlScanner) {
		if !s.opening("Relationship") {
			return
		}
		target := s.attribute("Target")
		if !path.IsAbs(target) {
			target = folder + target
		}
		found = append(found, relationship{s.attribute("Id"), path.Base(s.attribute("Type")), partName(target)})
	})
	return found, err
}

// related returns the first part of a kind, or else the name that Excel gives it: some exporters leave out the link.
func related(links []relationship, kind, usual string) string {
	for _, link := range links {
		if link.kind == kind {
			return link.target
		}
	}
	return usual
}

// listXLSX lists the sheets of an .xlsx workbook.
func listXLSX(ctx context.Context, parts archive) ([]worksheet, error) {
	links, err := parts.relationships(ctx, "/")
	if err != nil {
		return nil, err
	}
	main := related(links, "officeDocument", "/xl/workbook.xml")
	if !parts.has(main) || path.Ext(main) == ".bin" {
		return nil, &Error{Fault: Foreign}
	}
	links, err = parts.relationships(ctx, main)
	if err != nil {
		return nil, err
	}
	x := &xlsxBook{parts: parts}
	sheets, err := x.listSheets(ctx, main, links)
	if err != nil {
		return nil, err
	}
	folder := path.Dir(main)
	for _, shared := range []struct {
		part string
		read func(*xmlScanner)
	}{
		{related(links, "styles", folder+"/styles.xml"), x.readStyles},
		{related(links, "sharedStrings", folder+"/sharedStrings.xml"), x.readStrings},
		{"/docProps/app.xml", x.readApplication},
	} {
		if !parts.has(shared.part) {
			continue
		}
		if err := parts.scan(ctx, shared.part, shared.read); err != nil {
			return nil, err
		}
	}
	return sheets, nil
}

func (x *xlsxBook) listSheets(ctx context.Context, main string, links []relationship) ([]worksheet, error) {
	targets, listed := map[string]string{}, map[string]bool{}
	for _, link := range links {
		if link.kind == "worksheet" {
			targets[link.id] = link.target
		}
	}
	var sheets []worksheet
	err := x.parts.scan(ctx, main, func(s *xmlScanner) {
		switch {
		case s.tags == 1 && !s.opening("workbook"): // a document or slides
			s.stop(&Error{Fault: Foreign})
		case s.opening("workbookPr") && s.flag("date1904"):
			x.styles.from1904 = true
		case s.opening("sheet"):
			target := targets[s.attribute("id")]
			if target == "" || listed[target] {
				return
			}
			listed[target] = true
			read := func(ctx context.Context, b *sheetBuilder) error {
				return x.parts.scan(ctx, target, (&xlsxSheet{book: x, builder: b}).readTag)
			}
			hidden := cmp.Or(s.attribute("state"), "visible") != "visible"
			sheets = append(sheets, worksheet{unescaped(s.attribute("name")), hidden, read})
		}
	})
	if err == nil && len(sheets) == 0 {
		err = &Error{Fault: Damaged}
	}
	return sheets, err
}

func (x *xlsxBook) readApplication(s *xmlScanner) {
	if s.closes && string(s.name) == "Application" {
		x.own = string(s.before) == "hitung"
	}
}

func (x *xlsxBook) readStyles(s *xmlScanner) {
	if s.closes || !s.opening("numFmts") && !s.opening("cellXfs") {
		return
	}
	for depth := s.depth; s.inside(depth); {
		id, _ := strconv.Atoi(s.attribute("numFmtId"))
		if s.opening("numFmt") {
			x.styles.define(id, s.attribute("formatCode"))
		} else if s.opening("xf") {
			x.styles.add(id)
		}
	}
}

func (x *xlsxBook) readStrings(s *xmlScanner) {
	var (
		kept textArena
		text []byte
	)
	for s.next() {
		if s.opening("si") {
			work.Claim(cellBytes)
			text = appendRuns(text[:0], s)
			x.strings = append(x.strings, unescaped(kept.keep("", text)))
		}
	}
}

// appendRuns appends the text of the string element that has just opened, without its phonetic guides.
func appendRuns(text []byte, s *xmlScanner) []byte {
	if s.closes {
		return text
	}
	for depth := s.depth; s.inside(depth); {
		if s.opening("rPh") {
			s.skip()
		} else if !s.opens && string(s.name) == "t" {
			text = s.appendText(text, s.before)
		}
	}
	return text
}

var escapedUnits = regexp.MustCompile(`(_x[0-9A-Fa-f]{4}_)+`)

// unescaped undoes escapes such as _x000D_. They are units of UTF-16, so an emoji takes two.
func unescaped(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapedUnits.ReplaceAllStringFunc(text, func(escapes string) string {
		var units []uint16
		for ; escapes != ""; escapes = escapes[len("_x000D_"):] {
			unit, _ := strconv.ParseUint(escapes[2:6], 16, 16)
			units = append(units, uint16(unit))
		}
		return string(utf16.Decode(units))
	})
}
