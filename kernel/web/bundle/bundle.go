// Package bundle builds the page's engine for browsers, as small as it can be made.
package bundle

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"hitung/kernel/web"
)

var forWasm = []string{"GOOS=js", "GOARCH=wasm", "GOWASM=", "GOWORK=off"}

// Runtime builds the command wasm with the go command, from anywhere in the module.
// The same source and the same release of Go give the same bytes.
func Runtime(ctx context.Context) (web.Runtime, error) {
	scratch, err := os.MkdirTemp("", "hitung")
	if err != nil {
		return web.Runtime{}, err
	}
	defer os.RemoveAll(scratch)
	overlay, err := writeOverlay(ctx, scratch)
	if err != nil {
		return web.Runtime{}, err
	}
	// The tag drops gonum/plot's back ends for PDF, EPS and TeX.
	wasm, err := Compile(ctx, forWasm, "hitung/kernel/web/wasm", "-tags=minimal", "-overlay", overlay)
	if err != nil {
		return web.Runtime{}, err
	}
	goRoot, err := Go(ctx, forWasm, "env", "GOROOT")
	if err != nil {
		return web.Runtime{}, err
	}
	glue, glueErr := os.ReadFile(filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js"))
	var compressed bytes.Buffer
	w := gzip.NewWriter(&compressed)
	_, err = w.Write(wasm)
	err = errors.Join(glueErr, err, w.Close())
	return web.Runtime{Glue: string(glue), Wasm: compressed.Bytes()}, err
}

// Compile returns the binary of a main package, with no trace of where, when or from which checkout it was built.
func Compile(ctx context.Context, env []string, pkg string, flags ...string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "hitung")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	binary := filepath.Join(dir, "binary")
	args := append([]string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", binary}, flags...)
	if _, err := Go(ctx, env, append(args, pkg)...); err != nil {
		return nil, err
	}
	return os.ReadFile(binary)
}

// Go runs the go command with some more environment, and returns what it prints.
func Go(ctx context.Context, env []string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}
