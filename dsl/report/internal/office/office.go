// Package office writes the zip archive that Word and Excel files have in
// common (ECMA-376, Open Packaging Conventions).
package office

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"fmt"
	"io"
	"path"
	"strings"
	"time"

	"hitung/dsl/report/typeset"
	"hitung/dsl/words"
)

// What the XML of every part is made with.
const (
	Prologue  = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>` + "\n"
	Schemas   = "http://schemas.openxmlformats.org/"
	Relations = Schemas + "officeDocument/2006/relationships"

	packaged = ` xmlns="` + Schemas + "package/2006/"
)

// UnitsPerPoint converts points to the units in which a drawing is measured.
const UnitsPerPoint = 12700

// Locale returns the tag by which a document names a language.
func Locale(lang words.Lang) string {
	return map[words.Lang]string{words.English: "en-GB", words.Indonesian: "id-ID"}[lang]
}

var entities = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")

// Escape writes text for an element or an attribute.
func Escape(s string) string { return entities.Replace(typeset.Inert(s)) }

// An Archive is a file being written. It is in memory, so no write to it fails.
type Archive struct {
	out   bytes.Buffer
	zip   *zip.Writer
	types strings.Builder
}

// New starts an archive.
func New() *Archive {
	a := new(Archive)
	a.zip = zip.NewWriter(&a.out)
	a.zip.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	return a
}

// Create starts a part and ends the one before it. Its kind is the middle of its
// content type, such as "spreadsheetml.styles", or empty if its name tells.
// Every part is dated at the start of zip's calendar, so that the bytes depend on the document alone.
func (a *Archive) Create(name, kind string) io.Writer {
	if kind != "" {
		a.declare(name, ContentType(kind))
	}
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)}
	if path.Ext(name) == ".png" {
		header.Method = zip.Store
	}
	w, _ := a.zip.CreateHeader(header)
	return w
}

// ContentType spells out a kind of part.
func ContentType(kind string) string {
	return "application/vnd.openxmlformats-officedocument." + kind + "+xml"
}

func (a *Archive) declare(name, contentType string) {
	fmt.Fprintf(&a.types, `<Override PartName="/%s" ContentType="%s"/>`, Escape(name), Escape(contentType))
}

// Part adds a part of any type. That is empty if its name tells.
func (a *Archive) Part(name, contentType string, content []byte) {
	if contentType != "" {
		a.declare(name, contentType)
	}
	_, _ = a.Create(name, "").Write(content)
}

// XML adds a part that is one element.
func (a *Archive) XML(name, kind, root, attributes, content string) {
	fmt.Fprintf(a.Create(name, kind), "%s<%s%s>%s</%[2]s>", Prologue, root, attributes, content)
}

// Link is a relationship, such as a "styles" or an "image", from one part to
// another or, for a "hyperlink", to an address.
func Link(id, kind, target string) string {
	mode := ""
	if kind == "hyperlink" {
		mode = ` TargetMode="External"`
	}
	return fmt.Sprintf(`<Relationship Id="%s" Type="%s/%s" Target="%s"%s/>`, id, Relations, kind, Escape(target), mode)
}

// LinksOf names the part that holds the links from another.
func LinksOf(from string) string {
	folder, name := path.Split(from)
	return folder + "_rels/" + name + ".rels"
}

// Relate adds the links that lead from a part.
func (a *Archive) Relate(from, links string) {
	a.XML(LinksOf(from), "", "Relationships", packaged+`relationships"`, links)
}

// Close names the part that a program opens first, and returns the file.
func (a *Archive) Close(main, title string, lang words.Lang) ([]byte, error) {
	a.XML("docProps/core.xml", "", "cp:coreProperties", ` xmlns:cp="`+Schemas+`package/2006/metadata/core-properties" xmlns:dc="http://purl.org/dc/elements/1.1/"`,
		"<dc:title>"+Escape(title)+"</dc:title><dc:language>"+Locale(lang)+"</dc:language>")
	a.XML("docProps/app.xml", "extended-properties", "Properties", ` xmlns="`+Schemas+`officeDocument/2006/extended-properties"`,
		"<Application>hitung</Application>")
	a.Relate("", Link("document", "officeDocument", main)+Link("app", "extended-properties", "docProps/app.xml")+
		`<Relationship Id="core" Type="`+Schemas+`package/2006/relationships/metadata/core-properties" Target="docProps/core.xml"/>`)
	a.XML("[Content_Types].xml", "", "Types", packaged+`content-types"`,
		`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>`+
			`<Default Extension="xml" ContentType="application/xml"/><Default Extension="png" ContentType="image/png"/>`+
			`<Override PartName="/docProps/core.xml" ContentType="application/vnd.openxmlformats-package.core-properties+xml"/>`+a.types.String())
	err := a.zip.Close()
	return a.out.Bytes(), err
}
