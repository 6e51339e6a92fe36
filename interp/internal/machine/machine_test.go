package machine

import (
	"context"
	"math"
	"testing"
	"testing/fstest"

	"rulesrun/internal/ir"
	"rulesrun/internal/loaded"
	"rulesrun/internal/value"
	"rulesrun/lang"
)

const endless = `
procedure spin
  let n = 0
  while n >= 0
    set n += 1
  end
end
formula branch(n: number): number = if n is 0 then 1 else branch(n - 1) + branch(n - 1)
formula calls = branch(60)
`

func rule(t *testing.T, name string) *ir.Func {
	t.Helper()
	rules, diags := lang.Load("r.rules", lang.Options{FS: fstest.MapFS{"r.rules": {Data: []byte(endless)}}})
	if diags.Failed() {
		t.Fatal(diags)
	}
	for _, f := range loaded.Open(rules).Program.Rules {
		if f.Name == name {
			return f
		}
	}
	t.Fatalf("no rule is called %s", name)
	return nil
}

// A fuse is a context that is cancelled once it has been asked some number of times.
type fuse struct {
	context.Context
	left int
}

func (f *fuse) Err() error {
	if f.left == 0 {
		return context.Canceled
	}
	f.left--
	return nil
}

func TestARunStopsWhenItIsCancelled(t *testing.T) {
	for _, name := range []string{"spin", "calls"} {
		for _, polls := range []int{0, 5} {
			m := Machine{Context: &fuse{t.Context(), polls}}
			m.Start(NewCompiler(Silent).Compile(rule(t, name)), World{}, math.MaxInt64)
			if stop := m.Run(); stop != Failed || m.Fault() != context.Canceled || m.Refused() {
				t.Errorf("%s stops with %v, %v", name, stop, m.fault)
			}
			if taken := math.MaxInt64 - m.Steps; taken > int64(polls)*(stepsPerPoll+10) {
				t.Errorf("%s took %d steps in %d polls", name, taken, polls)
			}
		}
	}
}

func TestOnceKeepsRulesAndNoFragments(t *testing.T) {
	branch := rule(t, "branch")
	c := NewCompiler(Watched)
	for range 3 {
		at := ir.At{}
		inner := ir.Wrap(at.Call(branch, at.Int(3)))
		var m Machine
		m.Start(c.Once(ir.Wrap(at.Call(inner))), World{}, 1000)
		if m.Run() != Done || m.Result() != value.Int(8) {
			t.Fatalf("got %v, %v", m.Result(), m.fault)
		}
		if len(c.procs) != 1 || c.procs[branch] == nil {
			t.Fatalf("%d procs are kept", len(c.procs))
		}
	}
}

func TestZeroIsTheTopOfADieThatShowsIt(t *testing.T) {
	for sides, want := range map[int]int{10: 10, 100: 100, 6: 0, 20: 0} {
		face, err := Throw{Count: 1, Sides: sides}.Read(0)
		if face != want || (err != nil) != (want == 0) {
			t.Errorf("0 on a d%d is %d, %v", sides, face, err)
		}
	}
}
