package bundle

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"hitung/kernel/notebook"
)

// An overlay is the files that the build sees in place of the real ones. Nothing in the repository or the module cache changes.
type overlay struct {
	Replace map[string]string // as the go command reads it

	root, scratch string
	goMod         []byte
}

// writeOverlay returns the path of a file for go build -overlay, which leaves out what a browser does not need.
func writeOverlay(ctx context.Context, scratch string) (string, error) {
	root, err := Go(ctx, forWasm, "list", "-m", "-f", "{{.Dir}}", "hitung")
	if err != nil {
		return "", err
	}
	o := &overlay{Replace: map[string]string{}, root: root, scratch: scratch}
	o.goMod, err = os.ReadFile(filepath.Join(root, "go.mod"))
	if err != nil {
		return "", err
	}
	for _, shed := range []func(context.Context) error{o.shedOutputs, o.shedFonts, o.shedMethods} {
		if err := shed(ctx); err != nil {
			return "", err
		}
	}
	if err := o.put(filepath.Join(root, "go.mod"), o.goMod); err != nil {
		return "", err
	}
	name := filepath.Join(scratch, "overlay.json")
	listing, _ := json.Marshal(o)
	return name, os.WriteFile(name, listing, 0o600)
}

func (o *overlay) put(name string, content []byte) error {
	file, err := os.CreateTemp(o.scratch, "")
	if err != nil {
		return err
	}
	o.Replace[name] = file.Name()
	_, err = file.Write(content)
	return errors.Join(err, file.Close())
}

// borrow makes a module's files appear in the repository, since those of the module cache cannot be overlaid. It returns where.
func (o *overlay) borrow(ctx context.Context, module, pkg string) (string, error) {
	cached, err := Go(ctx, forWasm, "list", "-f", "{{.Module.Dir}}", path.Join(module, pkg)) // naming a package fetches it
	if err != nil {
		return "", err
	}
	place := "_borrowed/" + path.Base(module)
	o.goMod = fmt.Appendf(o.goMod, "\nreplace %s => ./%s\n", module, place)
	dir := filepath.Join(o.root, place)
	return dir, filepath.WalkDir(cached, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			o.Replace[dir+strings.TrimPrefix(name, cached)] = name
		}
		return err
	})
}

// shedOutputs embeds the examples without their outputs, which the page makes afresh.
func (o *overlay) shedOutputs(context.Context) error {
	names, _ := fs.Glob(os.DirFS(o.root), "notebooks/*/*"+notebook.NotebookExtension)
	for _, name := range names {
		name = filepath.Join(o.root, name)
		content, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		bare, err := notebook.WithoutOutputs(name, content)
		if err != nil {
			return err
		}
		if err := o.put(name, bare); err != nil {
			return err
		}
	}
	return nil
}

// shedFonts makes the ten fonts that gonum/plot links and no figure uses stand for one that is used.
func (o *overlay) shedFonts(ctx context.Context) error {
	const module, regular, bold = "codeberg.org/go-fonts/liberation", "liberationsansregular", "liberationsansbold"
	dir, err := o.borrow(ctx, module, regular)
	if err != nil {
		return err
	}
	for _, family := range []string{"sans", "serif", "mono"} {
		for _, style := range []string{"regular", "bold", "italic", "bolditalic"} {
			font := "liberation" + family + style
			if font == regular || font == bold {
				continue
			}
			alias := fmt.Appendf(nil, "package %s\nimport used %q\nvar TTF = used.TTF\n", font, path.Join(module, regular))
			if err := o.put(filepath.Join(dir, font, "data.go"), alias); err != nil {
				return err
			}
		}
	}
	return nil
}

// methodLookups are the places where expr's checker and virtual machine, which hitung does not run, find
// a method by reflection. One such place makes the linker keep every exported method in the program.
var methodLookups = []struct{ file, lookup, instead string }{
	{"builtin/lib.go", "v.MethodByName(methodName)", "v.FieldByName(methodName)"},
	{"vm/runtime/runtime.go", "v.MethodByName(methodName)", "v.FieldByName(methodName)"},
	{"checker/nature/nature.go", "n.Type.Method(i)", "reflect.Method{}"},
	{"checker/nature/utils.go", "s.rType.Method(s.idx)", "reflect.Method{}"},
}

func (o *overlay) shedMethods(ctx context.Context) error {
	dir, err := o.borrow(ctx, "github.com/expr-lang/expr", "parser")
	if err != nil {
		return err
	}
	for _, place := range methodLookups {
		name := filepath.Join(dir, place.file)
		source, err := os.ReadFile(o.Replace[name])
		if err != nil || !bytes.Contains(source, []byte(place.lookup)) {
			return fmt.Errorf("expr's %s no longer holds %s", place.file, place.lookup)
		}
		if err := o.put(name, bytes.ReplaceAll(source, []byte(place.lookup), []byte(place.instead))); err != nil {
			return err
		}
	}
	return nil
}
