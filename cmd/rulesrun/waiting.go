package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"

	"rulesrun/internal/names"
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

// A trickle prints a report's figures as each is ready, so that a slow question does not hold back those before it.
type trickle struct {
	*app
	shown int // how many figures have been printed
}

// reach prints what is finished at some stage.
func (t *trickle) reach(stage service.Stage) {
	if stage.Whole {
		t.print(stage.Report())
		t.buffer.Flush() // a failure stays in the buffer, and is reported at the end
	}
}

// print prints the figures that are yet to be.
func (t *trickle) print(report render.Report) { t.shown = t.results.ReportFrom(report, t.shown) }

// bar draws a bar on the terminal. A bar that cannot be drawn is no reason to stop, so its errors are let go.
func (a *app) bar(length int64, doing string, options ...progressbar.Option) *progressbar.ProgressBar {
	return progressbar.NewOptions64(length, append(options,
		progressbar.OptionSetWriter(a.err), progressbar.OptionSetDescription(doing+"; Ctrl-C stops"),
		progressbar.OptionSetRenderBlankState(true), // or a long wait shows nothing until 1%
		progressbar.OptionSetWidth(20), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish(),
	)...)
}

func (a *app) clearBar(bar *progressbar.ProgressBar) {
	_ = bar.Finish()
	fmt.Fprint(a.err, "\r", strings.Repeat(" ", a.messages.Width-1), "\r") // the terminal may have echoed ^C past the bar
}

// progress shows a simulation's runs on a terminal, and clears them when it is given 0.
func (a *app) progress(runs int64) func(int64) {
	if a.messages.Width == 0 {
		return func(int64) {}
	}
	bar := a.bar(runs, names.Thousands(runs)+" runs")
	return func(done int64) {
		if done == 0 {
			a.clearBar(bar)
		} else {
			_ = bar.Add64(done)
		}
	}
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
