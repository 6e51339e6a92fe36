package folder

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// within makes a folder inside another, and writes files by their names from the inner one.
func within(t *testing.T, files map[string]string) *Folder {
	dir := filepath.Join(t.TempDir(), "club")
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	f, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { f.Close() })
	return f
}

func TestOnlyOurFilesInsideTheFolderAreReached(t *testing.T) {
	f := within(t, map[string]string{
		"a.rules": "a", "armies/b.csv": "b", "letter.txt": "private", ".hidden/c.json": "private",
		"~$open.csv": "", "../outside.rules": "private",
	})
	refused := []string{
		"letter.txt", "../outside.rules", `..\outside.rules`, "armies/../../outside.rules", ".hidden/c.json",
		filepath.Join(f.Path(), "../outside.rules"), "C:/outside.rules", "", "armies",
	}
	for name, target := range map[string]string{"out.rules": "../outside.rules", "in.rules": "letter.txt", "up": ".."} {
		if os.Symlink(target, filepath.Join(f.Path(), name)) == nil { // Windows may not allow links
			refused = append(refused, name, name+"/outside.rules")
		}
	}
	for _, name := range refused {
		if data, _, err := f.Read(name); err == nil {
			t.Errorf("%s was read: %s", name, data)
		}
		if _, err := f.SaveText(name, "changed", versionOf([]byte("private"))); err == nil {
			t.Errorf("%s was saved", name)
		}
	}
	if got := f.List(); !slices.Equal(got, []string{"a.rules", "armies/b.csv"}) {
		t.Errorf("it lists %v", got)
	}
}

func TestASaveReplacesOnlyTheVersionThatItNames(t *testing.T) {
	f := within(t, map[string]string{"a.rules": "one\r\n"})
	_, first, _ := f.Read("a.rules")
	second, err := f.SaveText("a.rules", "two\n", first)
	if err != nil {
		t.Fatal(err)
	}
	for _, stale := range []Version{first, ""} {
		if _, err := f.SaveText("a.rules", "three\n", stale); !errors.Is(err, ErrChanged) {
			t.Errorf("a save over version %q gave %v", stale, err)
		}
	}
	if again, err := f.SaveText("a.rules", "two\n", first); err != nil || again != second {
		t.Errorf("the same save again gave %q, %v", again, err)
	}
	if data, version, _ := f.Read("a.rules"); string(data) != "two\r\n" || version != second {
		t.Errorf("the file holds %q", data)
	}
}

func TestLettersThatTheOldEncodingLacksAreKept(t *testing.T) {
	f := within(t, map[string]string{"a.csv": "L\xe9g\xe8re\n"})
	_, version, _ := f.Read("a.csv")
	if _, err := f.SaveText("a.csv", "Légère\nŁódź\n", version); err != nil {
		t.Fatal(err)
	}
	if data, _, _ := f.Read("a.csv"); string(data) != "\ufeffLégère\nŁódź\n" {
		t.Errorf("the file holds %q", data)
	}
}
