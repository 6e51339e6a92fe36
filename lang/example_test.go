package lang_test

import (
	"fmt"

	"rulesrun/lang"
)

func Example() {
	rules, _ := lang.Load("marchon", lang.Options{With: []string{"marchon_acw"}})
	fmt.Println(rules.Title())

	_, mistakes := lang.Load("testdata/misspelt.rules", lang.Options{})
	for _, d := range mistakes {
		fmt.Printf("line %d: %s. %s\n", d.Span.Line(), d.Message, d.Hint)
	}
	// Output:
	// March-on deployment
	// line 2: center is not a word of role. Did you mean centre?
}
