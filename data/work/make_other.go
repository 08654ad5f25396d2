//go:build !linux

package work

func preferHugePages(_, _ uintptr) {}
