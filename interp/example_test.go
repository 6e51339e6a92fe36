package interp_test

import (
	"context"
	"fmt"
	"log"

	"rulesrun/interp"
	"rulesrun/lang"
)

func Example() {
	rules, mistakes := lang.Load("simon", lang.Options{})
	if mistakes.Failed() {
		log.Fatal(mistakes)
	}
	game, err := interp.NewGame(rules, interp.Setup{Seed: interp.NewSeed()})
	if err != nil {
		log.Fatal(err)
	}

	report, err := game.Run(interp.Command{What: "boxes_lost", Args: []string{"figures=6"}, Dice: []int64{40}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("On a 40:", report.Result)

	answers, err := game.Odds(context.Background(), interp.Query{What: "boxes_lost(6)", Exact: true})
	if err != nil {
		log.Fatal(err)
	}
	for _, outcome := range answers[0].Outcomes {
		fmt.Println(outcome.Value, outcome.Fraction)
	}
	// Output:
	// On a 40: 3
	// 2 33/100
	// 3 33/100
	// 6 17/50
}

func ExampleRestore() {
	rules, _ := lang.Load("marchon", lang.Options{})
	game, err := interp.NewGame(rules, interp.Setup{Seed: 7})
	if err == nil {
		_, err = game.Run(interp.Command{What: "deploy_all"})
	}
	var saved []byte
	if err == nil {
		saved, err = game.Save()
	}
	if err == nil {
		game, err = interp.Restore("friday.game", saved)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Commands(), "command")
	// Output: 1 command
}
