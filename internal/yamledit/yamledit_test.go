package yamledit

import (
	"errors"
	"testing"
	"unicode/utf8"
)

func TestChange(t *testing.T) {
	units := Path{"units"}
	guards := Record(Pair{"name", Text("Guards, Old")}, Pair{"men", Text("-3")})
	setItem := func(pairs ...Pair) func(*Doc) { return func(d *Doc) { d.SetItem(units, 0, pairs...) } }
	set := func(pairs ...Pair) func(*Doc) { return func(d *Doc) { d.Set(nil, pairs...) } }
	for _, c := range []struct {
		was    string
		change func(*Doc)
		want   string
	}{
		{"units:\n- {é: ü,  b: 'it''s'} # c\n", setItem(Pair{"b", Text("x")}), "units:\n- {é: ü,  b: x} # c\n"},
		{"units:\n- {a: 1, b: 2, c: 3}\n", setItem(Pair{"a", nil}, Pair{"c", nil}, Pair{"d", Text("#")}),
			"units:\n- {b: 2, d: \"#\"}\n"},
		{"units:\n- {a: 1, elite}\n", setItem(Pair{"elite", Text("yes")}), "units:\n- {a: 1, elite: yes}\n"},
		{"units:\n  - a: 1\n    b: 2 # two\n    c: 3\n", setItem(Pair{"b", nil}, Pair{"c", nil}, Pair{"d", Text("4")}),
			"units:\n  - a: 1\n     # two\n    d: 4\n"},
		{"units:\n  - a: |\n      x\n      y\n    b:\n", setItem(Pair{"a", Text("z")}, Pair{"b", Text("1")}),
			"units:\n  - a: z\n    b: 1\n"},
		{"units:\n  - a: 1\n", setItem(Pair{"a", nil}), "units:\n  - {}\n"},
		{"units:\n  -\n", setItem(Pair{"a", Text("1")}), "units:\n  - {a: 1}\n"},
		{"a: &n 3\nb: *n\n", set(Pair{"a", Text("4")}), "a: &n 4\nb: *n\n"},
		{"units: [] # none\n", set(Pair{"units", List(guards)}),
			"units: # none\n  - {name: \"Guards, Old\", men: -3}\n"},
		{"units: # all\n  - {a: 1}\n\nb: 2", set(Pair{"units", List()}), "units: [] # all\n\nb: 2"},
		{"# empty", set(Pair{"a", Text("null")}), "# empty\na: \"null\"\n"},
		{"units:\n  - a: 1\n  # scouts\n  - a: 2\n    b: 3\n", func(d *Doc) { d.Splice(units, 1, 1) },
			"units:\n  - a: 1\n  # scouts\n"},
		{"units:\n  # scouts\n  - a: 2\n", func(d *Doc) { d.Splice(units, 0, 0, Record()) },
			"units:\n  # scouts\n  - {}\n  - a: 2\n"},
		{"units: [{a: 1}, {a: 2}]\n", func(d *Doc) { d.Splice(units, 0, 1) }, "units: [{a: 2}]\n"},
	} {
		if got, err := Change(c.was, false, c.change); got != c.want {
			t.Errorf("%q became %q, and not %q: %v", c.was, got, c.want, err)
		}
	}
	got, _ := Change("{\"units\": [\n  {\"a\": 1}\n]}", true, func(d *Doc) { d.Splice(units, 1, 0, guards) })
	if want := "{\"units\": [\n  {\"a\": 1},\n  {\"name\": \"Guards, Old\", \"men\": -3}\n]}"; got != want {
		t.Errorf("JSON became %s", got)
	}
	if _, err := Change("a: &n 3\nb: *n\n", false, set(Pair{"a", nil})); !errors.Is(err, ErrTangled) {
		t.Errorf("an anchor that is in use was taken out: %v", err)
	}
}

// Whatever a file holds, a key that is set reads back as the text that it was given.
func FuzzSet(f *testing.F) {
	f.Add("a: {b: [1, 'x'], c} # d\nunits:\n  - x: >\n      y\n", "4+")
	f.Add("units: !!str &a \"x\\\"\"\n", "a: b")
	f.Add("?", "0")
	f.Fuzz(func(t *testing.T, was, text string) {
		if !utf8.ValidString(was + text) {
			return
		}
		now, err := Change(was, false, func(d *Doc) { d.Set(nil, Pair{"units", Text(text)}) })
		if err != nil {
			return
		}
		root, _ := parse(now)
		if root == nil || keyed(root, "units") < 0 || root.Content[keyed(root, "units")+1].Value != text {
			t.Errorf("%q became %q", was, now)
		}
	})
}
