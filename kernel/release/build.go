package main

import (
	"context"
	"fmt"
	"runtime"

	"hitung/kernel/notebook"
	"hitung/kernel/web/bundle"
)

// stem begins the name of every archive and wheel.
const stem = "hitung-" + notebook.Version

// A system is one that a release has a binary for.
type system struct {
	os, arch  string
	platforms string // as a wheel's name gives them
}

// The Linux binary is static, so it suits any C library. Go 1.26 needs macOS 12.
var systems = []system{
	{"linux", "amd64", "manylinux2014_x86_64.manylinux_2_17_x86_64.musllinux_1_1_x86_64"},
	{"linux", "arm64", "manylinux2014_aarch64.manylinux_2_17_aarch64.musllinux_1_1_aarch64"},
	{"darwin", "amd64", "macosx_12_0_x86_64"},
	{"darwin", "arm64", "macosx_12_0_arm64"},
	{"windows", "amd64", "win_amd64"},
	{"windows", "arm64", "win_arm64"},
}

func (s system) String() string { return s.os + "/" + s.arch }

// choose returns the system that -for names, or all if it names none.
func choose(target string) ([]system, error) {
	switch target {
	case "":
		return systems, nil
	case "host":
		target = runtime.GOOS + "/" + runtime.GOARCH
	}
	for _, s := range systems {
		if s.String() == target {
			return []system{s}, nil
		}
	}
	return nil, fmt.Errorf("there is no build for %s, only for %v", target, systems)
}

// env fixes what the builder's own environment could otherwise change in a binary.
func (s system) env() []string {
	return []string{"GOOS=" + s.os, "GOARCH=" + s.arch, "CGO_ENABLED=0", "GOAMD64=v1", "GOARM64=v8.0"}
}

func (s system) program(binary []byte) file {
	if s.os == "windows" {
		return file{"hitung.exe", binary, true}
	}
	return file{"hitung", binary, true}
}

// A build is the program for one system, and what goes with it.
type build struct {
	system
	program  file
	beside   []file // what the program looks for in its own folder; none unless the page is made too
	licences []file
	root     string // the repository
}

func buildFor(ctx context.Context, s system) (build, error) {
	root, err := bundle.Go(ctx, nil, "list", "-m", "-f", "{{.Dir}}", "hitung")
	if err != nil {
		return build{}, err
	}
	binary, err := bundle.Compile(ctx, s.env(), "hitung")
	if err != nil {
		return build{}, err
	}
	notices, err := licences(ctx, s.env(), root)
	return build{system: s, program: s.program(binary), licences: notices, root: root}, err
}
