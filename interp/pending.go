package interp

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/history"
	"rulesrun/interp/internal/machine"
)

// A Pending is a command that has begun, and either waits at a prompt or has finished. It works on its own
// copy of the position, and changes the game only as it finishes, so one that waits can simply be dropped.
type Pending struct {
	game    *Game
	moves   int // the game's, when it began
	command Command
	shownAs []string // its arguments as the log is to give them, if they differ
	f       *ir.Func
	machine *machine.Machine
	driver  *driver

	// What it began with, so that it can be done again for another view.
	from  *Game
	code  *machine.Proc
	world machine.World

	asked    string // whose the prompt is: a side's or, with "", the umpire's
	deciders []decider

	prompt *Prompt // nil once it has finished
	// read makes sense of a reply to the prompt, and returns the step that hands it to the machine.
	read  func(text string) (step func() error, err error)
	shown int // how many events prompts have carried

	report Report
	err    error
}

// errWaiting is how the driver is stopped at a prompt.
var errWaiting = errors.New("the command waits at a prompt")

// Begin starts a command, and runs it to its first prompt or its end. It fails if the command cannot start
// or ctx is cancelled; whatever the rules run into is in the Report. The command's Askers are not called.
func (g *Game) Begin(ctx context.Context, c Command) (*Pending, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	c.Args = slices.Clone(c.Args)
	p := &Pending{game: g, moves: g.moves, command: c}
	if c.Attended && c.What == "" && len(c.Args) == 0 && g.program.Start == nil {
		return p, nil // to run each rule once would be to play the game for the players
	}
	if err := p.start(ctx); err != nil {
		return nil, failure(cmp.Or(ctx.Err(), c.View.censorTyping(err)))
	}
	if err := p.resume(ctx, func() error { return nil }); err != nil {
		return nil, err
	}
	return p, nil
}

// start finds what the command is to run, and sees that it can.
func (p *Pending) start(ctx context.Context) (err error) {
	g, c := p.game, p.command
	spelt, err := g.spell(g.ruleCalled(strings.TrimSpace(c.What)), c.Args, c.View, false)
	if err != nil {
		return err
	}
	c.Args = spelt.exact
	p.command = c
	if !slices.Equal(spelt.shown, spelt.exact) {
		p.shownAs = spelt.shown
	}
	world := g.world
	if p.f, err = g.permitted(ctx, c, &world); err != nil {
		return err
	}
	if p.driver, err = g.driver(c); err != nil {
		return err
	}
	p.driver.throw = p.throw
	p.driver.decide = p.decide
	p.driver.mayAnswer = p.mayAnswer
	p.machine = &machine.Machine{Watcher: g.watcher(c.View)}
	p.from = g.at(g.world)
	p.code = g.watched.Once(p.f)
	p.world = world
	p.machine.Start(p.code, world, g.setup.MaxSteps)
	return needInputs(p.f, g.start)
}

// Prompt returns what the command waits for, or nil if it has finished. Answer it with the Pending's Reply.
// It is nil too at a prompt of a Seated command that its View may not see.
func (p *Pending) Prompt() *Prompt {
	if p.prompt == nil || p.command.Seated && !p.command.View.sees(p.machine.Watcher.Audience()) {
		return nil
	}
	return p.prompt
}

// Waits reports whether the command waits at a prompt, whoever may see it.
func (p *Pending) Waits() bool { return p.prompt != nil }

// Reply answers the prompt, and runs on to the next or to the end. A reply that will not do leaves the
// command waiting, and the error says why. If ctx is cancelled, or the game has moved on, the command is given up.
func (p *Pending) Reply(ctx context.Context, text string) error {
	if p.prompt == nil {
		return failure(diag.NotWaiting.Usagef("the command has finished, and waits for no reply"))
	}
	step, err := p.read(text)
	if err != nil {
		return failure(err)
	}
	return p.resume(ctx, step)
}

// Report returns what a command that has finished did. If it failed the game is as it was,
// and the report holds the working up to the fault.
func (p *Pending) Report() (*Report, error) {
	if p.prompt != nil {
		return &Report{}, failure(diag.StillWaiting.Usagef("the command is still waiting for a reply"))
	}
	return &p.report, failure(p.err)
}

// resume takes a step and runs on. It returns an error only if the command had to be given up.
func (p *Pending) resume(ctx context.Context, step func() error) error {
	p.prompt = nil
	if p.moves != p.game.moves {
		p.err = diag.GameMovedOn.Refusef("the game has moved on since this command began. Give it again.")
		return failure(p.err)
	}
	p.machine.Context = ctx
	err := step()
	if err == nil {
		err = p.driver.run(p.machine)
	}
	if ctx.Err() != nil {
		p.finish(ctx.Err())
		return p.err
	}
	if err != errWaiting {
		p.finish(err)
	}
	return nil
}

// finish ends the command, with the fault that stopped it if there was one.
func (p *Pending) finish(fault error) {
	view, watcher := p.command.View, p.machine.Watcher
	p.prompt = nil
	p.report.Events = view.filter(eventsOf(watcher))
	switch spare := p.driver.spareDice(); {
	case cancelled(fault):
		p.err = fault
	case fault != nil:
		p.err = view.censor(p.withWayBack(fault), watcher.Audience())
	case view.meddles(watcher.Events):
		p.err = meddling()
	case spare != nil:
		spare.Usage = true
		p.err = view.censor(spare, machine.Audience{Secret: view.missesAny(watcher)})
	default:
		p.succeed()
	}
}

func (p *Pending) succeed() {
	d, world := p.driver, p.machine.World()
	changed := p.f.Effects&ir.Changes != 0 && !world.Equal(p.game.world)
	p.report.Warnings = d.spareAnswers()
	p.report.Recorded = changed || len(d.thrown)+len(d.decided) > 0
	if p.report.Recorded {
		p.record(world)
	}
	if p.command.View.limited {
		return
	}
	t := p.f.Result
	p.report.Result = value.NewDirectory(p.game.program.Records).Export(world.Heap, t, p.machine.Result())
	p.report.Dice = d.thrown
	if t.Kind != value.RowKind || t.Record.Name != "" { // several rules have each said their own
		p.report.Summary = p.machine.Watcher.Describe(world.Heap, t, p.machine.Result())
	}
}

// given returns the command as the log keeps it, as far as it has got.
func (p *Pending) given() history.Command {
	return history.Command{
		What:    strings.TrimSpace(p.command.What),
		Args:    p.command.Args,
		Shown:   p.shownAs,
		As:      p.command.View.side,
		Dice:    p.driver.thrown,
		Answers: p.driver.decided,
	}
}

func (p *Pending) record(world machine.World) {
	g, c := p.game, p.given()
	c.Digest = g.chapter.Digest(world)
	if g.setup.MaxSteps > limit.Steps {
		c.MaxSteps = g.setup.MaxSteps
	}
	g.records = g.records.Add(history.Entry{Command: c, Chapter: g.chapter}, g.world)
	g.moveTo(g.chapter, world)
}

// withWayBack adds to a fault the dice or the seed that bring it back.
func (p *Pending) withWayBack(err error) error {
	d, c := p.driver, p.command
	problem := *diag.At(source.Span{}, err)
	if problem.Usage || problem.Harmless || problem.Severity == diag.Refusal || len(d.thrown) == 0 {
		return err
	}
	// The seed serves only if it threw all the dice, in a game that can be started again.
	seeded := d.random != nil && !c.WaitForDice && !c.Attended && len(p.game.records) == 0
	if seeded {
		problem.Advice.Seed = new(p.game.setup.Seed)
	}
	const fewEnoughToType = 12
	if !seeded || len(d.thrown) <= fewEnoughToType {
		problem.Advice.Dice = d.shown
	}
	return &problem
}
