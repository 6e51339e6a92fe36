package interp_test

import (
	"testing"

	"rulesrun/interp"
	"rulesrun/lang"
)

// BenchmarkOpenLongGame opens a march-on game of 5,000 commands: turns, marches and the umpire's corrections.
func BenchmarkOpenLongGame(b *testing.B) {
	rules, _ := lang.Load("marchon", lang.Options{})
	game, err := interp.NewGame(rules, interp.Setup{Seed: 1})
	if err == nil {
		_, err = game.Run(interp.Command{})
	}
	round := []interp.Command{
		{What: "next_turn"},
		{What: `set units["Old Guard"].enters = turn`},
		{What: "march_on", Args: []string{"army=French"}},
	}
	for i := 0; err == nil && game.Commands() < 5000; i++ {
		_, err = game.Run(round[i%len(round)])
	}
	if err != nil {
		b.Fatal(err)
	}
	data, err := game.Save()
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if opened, err := interp.Restore("long.game", data); err != nil || opened.Commands() != 5000 {
			b.Fatal(err)
		}
	}
}
