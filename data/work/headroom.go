package work

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// CollectSeldom lets a small heap grow further between collections than Go would, unless GOGC says otherwise.
// While a table is being made nearly all that is new stays alive, and looking through it at each doubling
// costs a fifth of the time. A large heap only doubles. It is for a program's main to call.
func CollectSeldom() {
	if os.Getenv("GOGC") == "" {
		setHeadroom(struct{}{})
	}
}

// setHeadroom runs again after each collection.
func setHeadroom(struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(headroom(live[0].Value.Uint64()))
	runtime.AddCleanup(new(*byte), setHeadroom, struct{}{})
}

// headroom returns by how many percent a heap of so many live bytes may grow.
func headroom(live uint64) int {
	const least, most, spareBytes = 100, 400, 256 << 20
	return int(min(max(100*spareBytes/(live+1), least), most))
}
