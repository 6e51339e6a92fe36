package odds

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
)

// A forecast tells early that a search will not fit, as a naturalist counts the species in a wood.
// A scout takes random walks through the graph from its origin. While walks keep coming upon
// states that no other has seen, and seldom upon one that another has, there must be far more
// states yet. Chao's estimate (Biometrics 43, 1987) says how many at the least: with f1 seen by
// one walk and f2 by two, f1²/2f2. It errs low when some states are likelier than others.
//
// The scout has an engine of its own, so a search that goes on is just as it would have been.

const (
	// A scout is sent once a twentieth of the budget is spent, and may do as much work as a fifth of it.
	beforeScout, forScout = 20, 5
	// worthForecast is how many nodes make a search the one to look at, and not the one that called it.
	worthForecast = 1000
	// fewestCosts is how many states at one depth must have been expanded for anything to be said of the rest.
	fewestCosts = 5
	// forecastMargin is how many times over the budget a forecast must be.
	forecastMargin = 1.5
)

// A start is the call that a search began with, if it began with one.
type start struct {
	world machine.World
	args  []value.Value
	known bool
}

// foresee returns ErrTooLarge if a forecast is due, and says that the search will not fit.
func (s *search) foresee() error {
	if s.scouted || !s.start.known || len(s.nodes) < worthForecast || s.work < s.budget()/beforeScout {
		return nil
	}
	s.scouted = true
	c := s.newScout()
	c.runner.Start(s.proc, s.start.world, s.MaxSteps, s.start.args...)
	err := c.follow(origin, &onlyWay) // what stops a scout is left for the search itself to find
	for walks, last := int32(8), 0.0; err == nil; walks *= 2 {
		if err = c.walkUntil(walks); err != nil && !errors.Is(err, ErrTooLarge) {
			break
		}
		states, work := c.estimate()
		if states > forecastMargin*float64(s.maxStates) || work > forecastMargin*float64(s.budget()) {
			return ErrTooLarge
		}
		// Twice the walks give four times the estimate while they are too few to meet, and the same once they are plenty.
		if states < 2*last {
			break
		}
		last = states
	}
	return nil
}

// A scout is a search that expands only the states on its walks.
type scout struct {
	*search
	// byChance takes each way as often as the dice would, and not all alike. A search that may be
	// endless leaves out its least likely states, so they must not be counted.
	byChance   bool
	random     *rand.Rand
	walks      int32
	unexpanded map[int32]waiting
	sightings  []sighting // by node
	costs      [][]int64  // by depth, the work of expanding each state that was walked through
}

// A sighting is a state that some walks have passed through, or been one step from.
type sighting struct {
	depth         int // how far along the first of them
	walks, latest int32
	trodden       int32 // the latest walk to pass through it
}

func (s *search) newScout() *scout {
	q := s.Question
	q.Watch = Watch{}
	e := newEngine(s.ctx, q, s.maxStates/forScout, s.neglect)
	e.written, e.changed, e.cells = s.written, s.changed, s.engine.cells
	e.triedFates, e.surveys = true, newSurveys(s.surveys.drafts, s.surveys.compiler)
	c := &scout{
		search: e.newSearch(s.proc, s.cells), byChance: s.mayBeEndless(s.proc.Func),
		random:     rand.New(rand.NewPCG(1, 1)), // the same question always has the same forecast
		unexpanded: map[int32]waiting{},
	}
	c.final = s.final
	return c
}

// walkUntil takes walks until there have been so many, or the scout's budget is spent.
func (c *scout) walkUntil(walks int32) error {
	for c.walks < walks {
		c.walks++
		if err := c.walk(); err != nil {
			return err
		}
	}
	return nil
}

// walk goes from the origin to an end, or to where it has been already.
func (c *scout) walk() error {
	for id, depth := origin, 0; len(c.leaving(id)) > 0; depth++ {
		c.sight(c.leaving(id), depth)
		id = c.step(c.leaving(id))
		seen := &c.sightings[id]
		if seen.trodden == c.walks {
			break
		}
		if seen.trodden == 0 {
			if err := c.open(id, seen.depth); err != nil {
				return err
			}
		}
		seen.trodden = c.walks
	}
	return c.afford(0)
}

// sight notes the states that the walk could take next.
func (c *scout) sight(edges []edge, depth int) {
	c.sightings = append(c.sightings, make([]sighting, len(c.nodes)-len(c.sightings))...)
	if depth == len(c.costs) {
		c.costs = append(c.costs, nil)
	}
	c.work += 1 + int64(len(edges)/16)
	for _, e := range edges {
		seen := &c.sightings[e.to]
		if seen.latest == c.walks || c.byChance && e.p.float() < 1e-4 {
			continue
		}
		if seen.walks == 0 {
			seen.depth = depth
		}
		seen.latest = c.walks
		seen.walks++
	}
}

// open expands a node, unless it is an ending, and notes how much work that was.
func (c *scout) open(id int32, depth int) error {
	for _, w := range c.frontier {
		c.unexpanded[w.id] = w
	}
	c.frontier = c.frontier[:0]
	before := c.work - c.stored // a state is stored once, however many lead to it, so that is reckoned apart
	if w, waits := c.unexpanded[id]; waits {
		delete(c.unexpanded, id)
		if err := c.expand(w); err != nil {
			return err
		}
	}
	c.costs[depth] = append(c.costs[depth], c.work-c.stored-before)
	return nil
}

func (c *scout) step(edges []edge) int32 {
	if !c.byChance {
		return edges[c.random.IntN(len(edges))].to
	}
	left := c.random.Float64()
	for _, e := range edges {
		if left -= e.p.float(); left < 0 {
			return e.to
		}
	}
	return edges[len(edges)-1].to
}

// estimate returns the fewest states that the graph is likely to have, and the work of expanding them.
// Each depth is reckoned apart, since the few early states that every walk sees would hide the many later ones.
func (c *scout) estimate() (states, work float64) {
	layers := make([]struct{ seen, once, twice float64 }, len(c.costs))
	for _, seen := range c.sightings {
		if seen.walks == 0 {
			continue
		}
		layer := &layers[seen.depth]
		layer.seen++
		switch seen.walks {
		case 1:
			layer.once++
		case 2:
			layer.twice++
		}
	}
	for depth, layer := range layers {
		costs := c.costs[depth]
		if len(costs) < fewestCosts {
			continue
		}
		// The walks may have been kept apart by luck, so they are taken to have met a little more often
		// than they did. Each sees many states at a step, and two that meet share them all.
		atStep := max(1, layer.seen/float64(len(costs)))
		twice := layer.twice + math.Sqrt(layer.twice*atStep) + 2*atStep
		count := layer.seen + layer.once*layer.once/(2*twice)
		slices.Sort(costs)
		states += count
		work += count * float64(costs[(len(costs)-1)/2]) // the median, since a few paid for calls that the rest reuse
	}
	return states, work + states*float64(c.stored)/float64(max(c.states, 1))
}
