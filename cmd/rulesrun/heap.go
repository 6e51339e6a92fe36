package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// deferCollection puts off the first garbage collection until the heap is 32 MB, and not Go's 4 MB.
// Most commands are over by then, and a longer one goes on at the usual pace, so its peak is no higher.
func deferCollection() {
	if os.Getenv("GOGC") != "" {
		return
	}
	usual := debug.SetGCPercent(800)
	// The first collection finds this unused. It holds a pointer so that it is not packed with other small values.
	runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
