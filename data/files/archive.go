package files

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"context"
	"io"
	"path"
	"strings"
	"sync"

	"hitung/data/work"
)

// An archive holds the parts of a zipped workbook, by [partName].
type archive map[string]*zip.File

// partName spells a path in one way, as programs differ in case and slashes and Excel does not mind.
func partName(name string) string {
	return path.Join("/", strings.ToLower(strings.ReplaceAll(name, `\`, "/")))
}

// openArchive lists the sheets of an .xlsx or .ods workbook. One that unpacks too large is refused before anything is unpacked.
func openArchive(ctx context.Context, content []byte) ([]worksheet, error) {
	zipped, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, &Error{Fault: Damaged}
	}
	parts := archive{}
	var size uint64
	for _, f := range zipped.File {
		size += min(f.UncompressedSize64, MaxUnpacked+1)
		if size > MaxUnpacked {
			return nil, &Error{Fault: UnpacksTooLarge}
		}
		parts[partName(f.Name)] = f
	}
	if parts.has(odsManifest) {
		return listODS(ctx, parts)
	}
	return listXLSX(ctx, parts)
}

func (a archive) has(name string) bool { return a[partName(name)] != nil }

func (a archive) open(name string) (io.ReadCloser, error) {
	if !a.has(name) {
		return nil, &Error{Fault: Damaged}
	}
	part, err := a[partName(name)].Open()
	if err != nil {
		return nil, &Error{Fault: Damaged}
	}
	return part, nil
}

// scan calls visit at each tag of a part, which is unpacked only as far as it is read. visit may move on itself.
func (a archive) scan(ctx context.Context, name string, visit func(*xmlScanner)) error {
	part, err := a.open(name)
	if err != nil {
		return err
	}
	defer part.Close()
	s := scanXML(ctx, part)
	if a[partName(name)].UncompressedSize64 > 4*unpackedAhead {
		var stop func()
		s.source, stop = readAhead(part)
		defer stop()
	}
	for s.next() {
		visit(s)
	}
	return s.err
}

// unpackedAhead is how many bytes of a long part are unpacked while those before them are read.
const unpackedAhead = 128 << 10

// readAhead leaves the reading of source to another core, until stop returns.
func readAhead(source io.Reader) (_ io.Reader, stop func()) {
	from, to := io.Pipe()
	var running sync.WaitGroup
	running.Go(func() {
		chunks := bufio.NewWriterSize(to, unpackedAhead)
		_, err := chunks.ReadFrom(source)
		to.CloseWithError(cmp.Or(chunks.Flush(), err))
	})
	return bufio.NewReaderSize(from, unpackedAhead), func() {
		from.Close()
		running.Wait()
	}
}

// unpack returns the whole of a part.
func (a archive) unpack(name string) ([]byte, error) {
	part, err := a.open(name)
	if err != nil {
		return nil, err
	}
	defer part.Close()
	size := int(a[partName(name)].UncompressedSize64)
	content := bytes.NewBuffer(work.Make[byte](size + bytes.MinRead)[:0])
	if _, err := content.ReadFrom(part); err != nil {
		return nil, &Error{Fault: Damaged}
	}
	return content.Bytes(), nil
}
