package service

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"testing"
	"time"

	"rulesrun/internal/folder"
	"rulesrun/internal/safefile"
)

const lists = "record unit\n  name: text\nend\ninput units: list of unit\n"

// inFolder returns a service that is kept to a fresh folder, which becomes the working one.
func inFolder(t *testing.T, dir string) *Service {
	t.Helper()
	if err := os.MkdirAll(dir, 0o777); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	files, err := folder.Open(".")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { files.Close() })
	return &Service{Files: files}
}

func saveNew(ctx context.Context, s *Service, rules, name string) error {
	session, err := s.Open(ctx, OpenRequest{Source: Source{Name: rules}, SaveAs: name})
	if err != nil {
		return err
	}
	return session.Save(ctx)
}

func contentsOf(t *testing.T, dir string) map[string]string {
	found := map[string]string{}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		found[entry.Name()] = read(t, filepath.Join(dir, entry.Name()))
	}
	return found
}

// Each route is also tried on the disk, which shows that it does lead to the file outside.
func TestServiceStaysInItsFolder(t *testing.T) {
	ctx := t.Context()
	open := func(s *Service, src Source) error {
		_, err := s.Open(ctx, OpenRequest{Source: src, As: "umpire"})
		return err
	}
	rules := func(before, after string) func(*Service, string) error {
		return func(s *Service, name string) error {
			write(t, "own.rules", before+`"`+name+`"`+after)
			return open(s, Source{Name: "own.rules"})
		}
	}
	named := func(s *Service, name string) error { return open(s, Source{Name: name}) }
	scenario := func(s *Service, name string) error { return open(s, Source{Name: "lists.rules", Scenario: name}) }
	routes := []struct {
		name, file string
		try        func(s *Service, name string) error
	}{
		{"rules", "base.rules", named},
		{"extends", "base.rules", rules("ruleset own extends ", "\n")},
		{"use", "base.rules", rules("ruleset own\nuse ", " as other\n")},
		{"sample", "army.yaml", rules("ruleset own\nsample ", "\n"+lists)},
		{"scenario", "army.yaml", scenario},
		{"game", "old.game", named},
		{"game by its contents", "old.json", named},
		{"game as scenario", "old.game", scenario},
		{"with", "more.rules", func(s *Service, name string) error {
			return open(s, Source{Name: "marchon", With: []string{name}})
		}},
		{"from", "army.csv", func(s *Service, name string) error {
			write(t, "own.yaml", "units:\n  from: "+name+"\n")
			return scenario(s, "own.yaml")
		}},
		{"format", "base.rules", func(s *Service, name string) error {
			_, err := s.Format(FormatRequest{Name: name})
			return err
		}},
		{"variant from", "base.rules", func(s *Service, name string) error {
			_, err := s.StartVariant(ctx, VariantRequest{Name: "mine", From: name})
			return err
		}},
		{"variant", "fresh.rules", func(s *Service, name string) error {
			_, err := s.StartVariant(ctx, VariantRequest{Name: name, From: "plain.rules"})
			return err
		}},
		{"save", "fresh.game", func(s *Service, name string) error { return saveNew(ctx, s, "plain.rules", name) }},
		{"export", "army.csv", func(s *Service, name string) error { return s.WriteExport(name, []byte("x"), true) }},
		{"output", "fresh.csv", func(s *Service, name string) error { return s.WriteOutput(name, []byte("x")) }},
	}
	for _, route := range routes {
		for _, way := range []string{"absolute", "above", "linked folder", "linked file"} {
			t.Run(route.name+"/"+way, func(t *testing.T) {
				outside := filepath.Join(t.TempDir(), "outside")
				inFolder(t, outside)
				write(t, "base.rules", "ruleset   base\n")
				write(t, "more.rules", "ruleset more extends marchon\n")
				write(t, "army.yaml", "units:\n  - name: Guards\n")
				write(t, "army.csv", "name\nGuards\n")
				write(t, "lists.rules", "ruleset lists\nsample \"army.yaml\"\n"+lists)
				if err := saveNew(ctx, new(Service), "lists.rules", "old.game"); err != nil {
					t.Fatal(err)
				}
				write(t, "old.json", read(t, "old.game"))
				before := contentsOf(t, outside)

				kept := inFolder(t, filepath.Join(outside, "..", "club"))
				write(t, "plain.rules", "ruleset plain\n")
				write(t, "lists.rules", "ruleset lists\n"+lists)
				name := filepath.ToSlash(filepath.Join(outside, route.file))
				var err error
				switch way {
				case "above":
					name = "../outside/" + route.file
				case "linked folder":
					err = os.Symlink(outside, "link")
					name = "link/" + route.file
				case "linked file":
					err = os.Symlink(name, route.file)
					name = route.file
				}
				if err != nil {
					t.Skip("links cannot be made here: ", err)
				}
				if route.try(kept, name) == nil {
					t.Errorf("%s was reached", name)
				}
				if !maps.Equal(before, contentsOf(t, outside)) {
					t.Error("the folder outside was changed")
				}
				_, there := before[route.file]
				if err := route.try(new(Service), name); err != nil && (there || way != "linked file") {
					t.Errorf("the route is not a real one: %v", err)
				}
			})
		}
	}
}

func TestGameInAFolderSharesTheCommandLinesLock(t *testing.T) {
	dir := t.TempDir()
	kept := inFolder(t, dir)
	t.Chdir(t.TempDir()) // the folder is not where the program was started
	game := filepath.Join(dir, "night.game")
	unlock, err := safefile.Lock(t.Context(), game, nil)
	if err != nil {
		t.Fatal(err)
	}
	soon, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	if err := saveNew(soon, kept, "marchon", "night.game"); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("while it was locked, saving gave %v", err)
	}
	unlock()
	if err := saveNew(t.Context(), kept, "marchon", "./night.game"); err != nil {
		t.Fatal(err)
	}
	if saveNew(t.Context(), kept, "marchon", "night.game") == nil {
		t.Error("a game was replaced")
	}
	for s, name := range map[*Service]string{kept: "night.game", {}: game} {
		if _, err := s.OpenSaved(t.Context(), OpenRequest{Source: Source{Name: name}}); err != nil {
			t.Error(err)
		}
	}

	stray := filepath.Join(t.TempDir(), "stray")
	if err := os.Symlink(stray, filepath.Join(dir, ".next.game.lock")); err != nil {
		t.Skip("links cannot be made here: ", err)
	}
	saving := saveNew(t.Context(), kept, "marchon", "next.game")
	if _, err := os.Stat(stray); saving == nil || !errors.Is(err, fs.ErrNotExist) {
		t.Error("a link in the lock's place was followed")
	}
}
