package names

import "testing"

func TestShortens(t *testing.T) {
	for _, c := range []struct {
		typed, name string
		want        Fit
	}{
		{"76TH", "76th New York", WholeWords},
		{"76th york", "76th New York", WholeWords},
		{"76", "76th New York", WordStarts},
		{"2nd wis", "2nd Wisconsin", WordStarts},
		{"#2", "Battery #2", WholeWords},
		{"légè", "9e Légère", WordStarts},
		{"6th", "76th New York", NoFit},
		{"7", "76th New York", NoFit},
		{"II Corps", "III Corps", NoFit},
		{"york new", "76th New York", NoFit},
		{" - ", "76th New York", NoFit},
	} {
		if got := Shortens(c.typed, c.name); got != c.want {
			t.Errorf("Shortens(%q, %q) is %d, and not %d", c.typed, c.name, got, c.want)
		}
	}
}
