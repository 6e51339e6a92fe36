package stdlib

import (
	"strconv"
	"strings"

	"rulesrun/internal/ir"
	"rulesrun/internal/names"
)

// worded gives a Native its words for a printed sheet. In the pattern, $1 stands for the first argument.
func worded(pattern string, native *ir.Native) *ir.Native {
	return phrased(func(_ *ir.Node, args []string) string {
		var pairs []string
		for i, arg := range args {
			pairs = append(pairs, "$"+strconv.Itoa(i+1), arg)
		}
		return strings.NewReplacer(pairs...).Replace(pattern)
	}, native)
}

func phrased(phrase func(call *ir.Node, args []string) string, native *ir.Native) *ir.Native {
	native.Phrase = phrase
	return native
}

func listPhrase(_ *ir.Node, args []string) string { return names.Join(args, "and") }

func bestPhrase(of2, ofMore string) func(*ir.Node, []string) string {
	return func(call *ir.Node, args []string) string {
		if len(args) == 2 {
			return "the " + of2 + " of " + listPhrase(call, args)
		}
		return "the " + ofMore + " of " + listPhrase(call, args)
	}
}

func keepPhrase(call *ir.Node, args []string) string {
	end := "the lowest "
	if call.Style == ir.Highest {
		end = "the highest "
	}
	if args[1] != "1" {
		end += args[1] + " "
	}
	return end + "of " + args[0]
}

// sortPhrase is given the list, and the list of what it is sorted by.
func sortPhrase(_ *ir.Node, args []string) string {
	if args[0] == args[1] {
		return args[0] + " in rising order"
	}
	return args[0] + " in rising order of " + args[1]
}
