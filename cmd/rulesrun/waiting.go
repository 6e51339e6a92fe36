package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"

	"rulesrun/internal/render"
	"rulesrun/internal/service"
)

// interruptible returns a context that Ctrl-C cancels. Listening for it takes two more threads, so it begins only
// after a moment, which most commands do not outlast and in which nobody can have pressed it.
func interruptible(parent context.Context) (ctx context.Context, stop func()) {
	const moment = 10 * time.Millisecond
	running, end := context.WithCancel(parent)
	ctx, cancel := context.WithCancel(running)
	timer := time.AfterFunc(moment, func() {
		heard, deafen := signal.NotifyContext(running, os.Interrupt)
		context.AfterFunc(heard, cancel)
		context.AfterFunc(running, deafen)
	})
	return ctx, func() {
		timer.Stop()
		end()
	}
}

// A wait is what the terminal shows of some odds under way: one bar for the whole job, and each figure as it is
// ready, so that a slow question does not hold back those before it.
type wait struct {
	*app
	meter service.Meter
	// trickle says that figures are printed as they come, and shown is how many have been.
	trickle bool
	shown   int
	// stop takes the bar away for good.
	stop func()

	screen sync.Mutex // held while the bar or a figure is drawn
	drawn  *progressbar.ProgressBar
}

// await begins a wait for a query.
func (a *app) await(q *service.Query, withBar, trickle bool) *wait {
	w := &wait{app: a, trickle: trickle, stop: func() {}}
	q.PassOver = w.passOver()
	if withBar && a.messages.Width > 0 {
		w.meter.Follow(q)
		steady := q.Runs > 0 // a search mostly ends well short of its budget, so its time cannot be foretold
		stop := w.meter.Tell(200*time.Millisecond, func(s service.Stage, share float64) { w.draw(s, share, steady) })
		w.stop = func() {
			stop()
			w.wipe()
		}
	}
	return w
}

// reach prints what is finished at some stage.
func (w *wait) reach(stage service.Stage) {
	w.meter.Reach(stage)
	if !w.trickle || !stage.Whole {
		return
	}
	w.screen.Lock()
	defer w.screen.Unlock()
	w.wipe()
	w.shown = w.results.ReportFrom(stage.Report(), w.shown, false)
	w.buffer.Flush() // a failure stays in the buffer, and is reported at the end
}

// finish prints the figures that are yet to be.
func (w *wait) finish(report render.Report) { w.results.ReportFrom(report, w.shown, true) }

// interject says something on a line that the bar has left.
func (w *wait) interject(text string) {
	w.screen.Lock()
	defer w.screen.Unlock()
	w.wipe()
	w.note(text)
}

func (w *wait) draw(stage service.Stage, share float64, foretell bool) {
	if stage.All == 0 { // the rules are still being read
		return
	}
	w.screen.Lock()
	defer w.screen.Unlock()
	const length = 1000
	beside := 38 // what the rest of the line takes
	if foretell {
		beside += 15
	}
	doing := fitted(stage.Doing(), min(w.messages.Width-beside, 60))
	if w.drawn == nil {
		w.drawn = w.bar(length, doing, progressbar.OptionSetPredictTime(foretell),
			progressbar.OptionSetElapsedTime(foretell), progressbar.OptionSetRenderBlankState(false),
			progressbar.OptionThrottle(0), progressbar.OptionSetWidth(10))
	}
	_ = w.drawn.Set64(min(int64(share*length), length-1))
	w.drawn.Describe(doing + "; Ctrl-C stops")
}

// fitted cuts text to a width, so that the bar after it stays on one line.
func fitted(text string, width int) string {
	runes := []rune(render.Clean(text))
	for len(runes) > 1 && render.Width(string(runes)) > width {
		runes = append(runes[:len(runes)-2], '…')
	}
	return string(runes)
}

func (w *wait) wipe() {
	if w.drawn != nil {
		w.clearBar(w.drawn)
		w.drawn = nil
	}
}

// bar draws a bar on the terminal. A bar that cannot be drawn is no reason to stop, so its errors are let go.
func (a *app) bar(length int64, doing string, options ...progressbar.Option) *progressbar.ProgressBar {
	return progressbar.NewOptions64(length, append([]progressbar.Option{
		progressbar.OptionSetWriter(a.err), progressbar.OptionSetDescription(doing + "; Ctrl-C stops"),
		progressbar.OptionSetRenderBlankState(true), // or a long wait shows nothing until 1%
		progressbar.OptionSetWidth(20), progressbar.OptionThrottle(100 * time.Millisecond),
		progressbar.OptionClearOnFinish(),
	}, options...)...)
}

func (a *app) clearBar(bar *progressbar.ProgressBar) {
	_ = bar.Finish()
	fmt.Fprint(a.err, "\r", strings.Repeat(" ", a.messages.Width-1), "\r") // the terminal may have echoed ^C past the bar
}

// searching returns what shows on a terminal how much of its budget a search has spent, or else nil.
func (a *app) searching() func(share float64) {
	if a.messages.Width == 0 {
		return nil
	}
	const length = 1000
	var bar *progressbar.ProgressBar
	return func(share float64) {
		if bar == nil { // most searches end well short of their budget, so no time left is foretold
			bar = a.bar(length, "Working out exact odds", progressbar.OptionSetPredictTime(false))
		}
		if share < 1 {
			_ = bar.Set64(int64(share * length))
			return
		}
		a.clearBar(bar)
		bar = nil
	}
}
