package work

import "syscall"

func preferHugePages(from, to uintptr) {
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, from, to-from, syscall.MADV_HUGEPAGE) // only advice: without it the pages are small
}
