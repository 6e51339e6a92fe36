package interp_test

import (
	"testing"
	"testing/fstest"

	"rulesrun/interp"
	"rulesrun/lang"
)

func TestATypedCommandMayCountWithCellsThatTheRulesLeaveAsText(t *testing.T) {
	const text = `
table post(n) on n
  | n | hex  | save | recoil |
  | 1 | 0108 | 4+   | D6"    |
  | 2 | 0615 | 5+   | 2D6"   |
end
`
	rules, _ := lang.Load("r.rules", lang.Options{FS: fstest.MapFS{"r.rules": {Data: []byte(text)}}})
	game, err := interp.NewGame(rules, interp.Setup{})
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range [][2]string{
		{"post(1).hex + post(2).save", "113"},
		{"sum(map(1..2, post(it).save))", "9"},
		{"post(1).hex", "0108"}, // an earlier command leaves no mark
	} {
		report, err := game.Run(interp.Command{What: step[0]})
		if err != nil || report.Summary != step[1] {
			t.Errorf("%s gives %+v, %v; want %s", step[0], report, err, step[1])
		}
	}
	if _, err := game.Run(interp.Command{What: "post(1).recoil + 1"}); err == nil {
		t.Error("dice that are only text were counted with")
	}
}
