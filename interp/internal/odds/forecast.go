package odds

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"rulesrun/internal/ir"
)

// A forecast tells early that a search will not fit, as a naturalist counts the species in a wood.
// A scout takes random walks on from where the search has got to. While walks keep coming upon
// states that no other has seen, and seldom upon one that another has, there must be far more
// states yet. Chao's estimate (Biometrics 43, 1987) says how many at the least: with f1 seen by
// one walk and f2 by two, f1²/2f2. It errs low when some states are likelier than others.
//
// The scout has an engine of its own, so a search that goes on is just as it would have been.

const (
	// A scout is sent once a twentieth of the budget is spent, and may do as much work as a quarter of it.
	beforeScout, forScout = 20, 4
	// worthForecast is how many nodes make a search the one to look at, and not the one that called it.
	worthForecast = 1000
	// fewestCosts is how many states at one depth must have been expanded for anything to be said of the rest.
	fewestCosts = 5
	// forecastMargin is how many times over the budget a forecast must be.
	forecastMargin = 1.1
)

// isSwamped reports whether so many states wait at a place with so many branches that they would use the budget many
// times over. A scout could not afford enough walks there to tell.
func (s *search) isSwamped(at *ir.Node, branches int) bool {
	const margin, samples = 10, 64
	most := margin * s.budget() / int64(max(branches, 1))
	if branches < worthForecast || int64(len(s.frontier)) < max(most, samples) || s.mayBeEndless(s.proc.Func) {
		return false
	}
	alike := 0
	for i := range samples {
		if s.frontier[i*len(s.frontier)/samples].m.Node() == at {
			alike++
		}
	}
	return int64(alike*len(s.frontier)/samples) > most
}

// foresee returns ErrTooLarge if a forecast is due, and says that the search will not fit.
func (s *search) foresee() error {
	if s.scouted || s.fates != nil || len(s.nodes) < worthForecast || s.work < s.budget()/beforeScout {
		return nil
	}
	s.scouted = true
	c := s.newScout()
	var err error // what stops a scout is left for the search itself to find
	for walks, last := int32(8), 0.0; err == nil; walks *= 2 {
		if err = c.walkUntil(walks, s.frontier); err != nil && !errors.Is(err, ErrTooLarge) {
			break
		}
		states, work := c.estimate()
		share := max(states/float64(s.maxStates), work/float64(s.budget()))
		if share > forecastMargin {
			return ErrTooLarge
		}
		// Twice the walks give four times the estimate while they are too few to meet, and the same once they are
		// plenty.
		if states <= 1.4*last && share < 0.5 {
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
	e.mode, e.written, e.changed, e.cells = s.mode, s.written, s.changed, s.engine.cells
	e.triedFates, e.surveys = true, newSurveys(s.surveys.drafts, s.surveys.compiler)
	c := &scout{
		search: e.newSearch(s.proc, s.cells), byChance: s.mayBeEndless(s.proc.Func),
		random:     rand.New(rand.NewPCG(1, 1)), // the same question always has the same forecast
		unexpanded: map[int32]waiting{},
	}
	if c.final, e.keyer.Pinned = s.final, s.keyer.Pinned; s.counting != nil {
		c.counting = &counting{mark: s.counting.mark, counters: s.counting.counters}
	}
	return c
}

// walkUntil takes walks until there have been so many, or the scout's budget is spent.
func (c *scout) walkUntil(walks int32, starts frontier) error {
	for c.walks < walks {
		c.walks++
		if len(starts) == 0 {
			return nil
		}
		from := starts[c.random.IntN(len(starts))]
		if c.byChance && from.surprise > 30 { // the search may never need what lies beyond it
			continue
		}
		from.m.CopyTo(c.runner)
		if err := c.walk(c.state(origin, &onlyWay, from.stop)); err != nil {
			return err
		}
	}
	return nil
}

// walk goes from a node to an end, or to where it has been already. It is one deeper each
// time that its choices have multiplied by four, so states at one depth are about as likely to be seen.
func (c *scout) walk(id int32) error {
	depth := 0.0
	for edges := []edge{{to: id, p: certain}}; len(edges) > 0; edges = c.leaving(id) {
		depth += math.Log2(float64(len(edges))) / 2
		c.sight(edges, int(depth))
		id = c.step(edges)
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
	for _, w := range c.frontier {
		c.unexpanded[w.id] = w
	}
	c.frontier = c.frontier[:0]
	for depth >= len(c.costs) {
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

func (c *scout) isEnding(id int32) bool {
	_, waits := c.unexpanded[id]
	return !waits && len(c.leaving(id)) == 0
}

func (c *scout) step(edges []edge) int32 {
	if !c.byChance {
		// Endings are passed by, since it is the long ways that have the most states.
		to := edges[c.random.IntN(len(edges))].to
		for tries := 0; tries < 8 && c.isEnding(to); tries++ {
			to = edges[c.random.IntN(len(edges))].to
		}
		return to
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
		total := int64(0)
		for _, cost := range costs { // none counts for more than the median, since a few paid for calls that the rest reuse
			total += min(cost, costs[len(costs)/2])
		}
		work += count * float64(total) / float64(len(costs))
	}
	return states, work + states*float64(c.stored)/float64(len(c.nodes))
}
