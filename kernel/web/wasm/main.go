//go:build js

// Command wasm is the page's engine in a browser. host/worker.js starts it, and kernel/release builds it into the page.
package main

import (
	"context"
	"syscall/js"

	"hitung/kernel/web"
	"hitung/notebooks"
)

const (
	maxFile = 100 << 20 // a file is held several times on its way in

	// A browser ends a tab that takes too much, and a worker's memory never shrinks.
	// So values get a quarter of the device's memory, within these bounds.
	leastMemory = 512 << 20
	mostMemory  = 2 << 30
	usualMemory = 1 << 30 // where the browser does not tell
)

// headroom is never touched. It spaces out the collector, which has no core of its own here,
// and on a small heap would otherwise run many times in each cell.
var headroom []byte

func memoryLimit(gigabytes float64) int64 {
	if gigabytes == 0 {
		return usualMemory
	}
	return min(max(int64(gigabytes*(1<<30)/4), leastMemory), mostMemory)
}

func main() {
	headroom = make([]byte, 32<<20)
	worker := js.Global()
	given := worker.Get("hitungRuntime")
	engine := web.New(web.Config{
		Storage: web.NewMemory(), Examples: notebooks.Examples,
		MaxFile: maxFile, MemoryLimit: memoryLimit(given.Get("gigabytes").Float()),
		Blank: func() ([]byte, error) {
			runtime := web.Runtime{Glue: given.Get("glue").String(), Wasm: make([]byte, given.Get("wasm").Length())}
			js.CopyBytesToGo(runtime.Wasm, given.Get("wasm"))
			return runtime.Single(), nil
		},
	})
	post := func(event []byte) { worker.Call("postMessage", string(event)) }
	worker.Set("onmessage", js.FuncOf(func(_ js.Value, args []js.Value) any {
		go engine.Handle(context.Background(), []byte(args[0].Get("data").String()), post)
		return nil
	}))
	post(nil) // ready
	select {}
}
