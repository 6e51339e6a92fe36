package ops

import (
	"strconv"
	"strings"

	"rulesrun/internal/ir"
	"rulesrun/internal/names"
)

// Worded gives a Native its words for a printed sheet. In the pattern, $1 stands for the first argument.
func Worded(pattern string, native *ir.Native) *ir.Native {
	return Phrased(func(_ *ir.Node, args []string) string {
		var pairs []string
		for i, arg := range args {
			pairs = append(pairs, "$"+strconv.Itoa(i+1), arg)
		}
		return strings.NewReplacer(pairs...).Replace(pattern)
	}, native)
}

func Phrased(phrase func(call *ir.Node, args []string) string, native *ir.Native) *ir.Native {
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
