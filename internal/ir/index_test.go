package ir

import (
	"math/rand/v2"
	"slices"
	"testing"

	"rulesrun/internal/value"
)

func TestTheIndexMissesNoKey(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		axis := &Axis{}
		for range 3 * fewKeys {
			key := &Key{}
			for range 1 + r.IntN(2) {
				low := r.Int64N(200)
				band := Band{Low: &Bound{Value: value.Int(low)}, High: &Bound{Value: value.Int(low + r.Int64N(1+r.Int64N(20)))}}
				if r.IntN(40) == 0 {
					band.High = nil
				}
				key.Bands = append(key.Bands, band)
			}
			axis.Keys = append(axis.Keys, key)
		}
		for n := range int64(230) {
			found := axis.indexed().candidates(value.Int(n), nil)
			for i, key := range axis.Keys {
				if key.Holds(value.Int(n), nil) && !slices.Contains(found, i) {
					t.Fatalf("key %d holds %d, but is not among %v", i, n, found)
				}
			}
		}
	}
}
