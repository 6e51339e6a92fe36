// Release builds rulesrun for each system and packs it with its manual. scripts/release runs it
// from the top of the repository.
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var targets = []string{"windows/amd64", "windows/arm64", "macos/amd64", "macos/arm64", "linux/amd64", "linux/arm64"}

// A version goes into file names and the linker's flags.
var versionPattern = regexp.MustCompile(`^[0-9A-Za-z][0-9A-Za-z.+-]*$`)

func main() {
	folder := flag.String("o", "dist", "write the archives to `FOLDER`")
	flag.Parse()
	if err := release(*folder, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release(folder string, args []string) error {
	version, chosen, err := parse(args)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	var sums strings.Builder
	for _, target := range chosen {
		name, data, err := archive(version, target)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o666); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(data), name)
		fmt.Println(filepath.Join(folder, name))
	}
	return os.WriteFile(filepath.Join(folder, "SHA256SUMS"), []byte(sums.String()), 0o666)
}

func parse(args []string) (version string, chosen []string, err error) {
	if len(args) == 0 || !versionPattern.MatchString(args[0]) {
		return "", nil, errors.New("give a version of letters, digits and dots, as in: scripts/release 1.0.0")
	}
	for _, target := range args[1:] {
		if !slices.Contains(targets, target) {
			return "", nil, fmt.Errorf("%s is not one of %s", target, strings.Join(targets, ", "))
		}
	}
	if len(args) == 1 {
		return args[0], targets, nil
	}
	return args[0], args[1:], nil
}

// archive returns the name and the bytes of one target's archive.
func archive(version, target string) (string, []byte, error) {
	system, processor, _ := strings.Cut(target, "/")
	tool := toolchain{"CGO_ENABLED=0", "GOOS=" + strings.Replace(system, "macos", "darwin", 1), "GOARCH=" + processor}
	program, ending, pack := "rulesrun", ".tar.gz", packTar
	if system == "windows" {
		program, ending, pack = "rulesrun.exe", ".zip", packZip
	}
	built, err := tool.build(version)
	if err != nil {
		return "", nil, err
	}
	licences, err := tool.licences()
	if err != nil {
		return "", nil, err
	}
	files, err := papers(os.DirFS("."))
	if err != nil {
		return "", nil, err
	}
	top := strings.Join([]string{"rulesrun", version, system, processor}, "-")
	data, err := pack(top, append(files, file{program, 0o755, built}, file{"THIRD_PARTY_LICENSES", 0o644, licences}))
	return top + ending, data, err
}

// A toolchain is the environment in which Go builds for one target.
type toolchain []string

func (t toolchain) run(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), t...), os.Stderr
	out, err := command.Output()
	return strings.TrimSpace(string(out)), err
}

func (t toolchain) build(version string) ([]byte, error) {
	folder, err := os.MkdirTemp("", "rulesrun-release")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	program := filepath.Join(folder, "program")
	if _, err := t.run("build", "-trimpath", "-ldflags", "-s -w -X main.version="+version, "-o", program, "./cmd/rulesrun"); err != nil {
		return nil, err
	}
	return os.ReadFile(program)
}

var licencePattern = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)`)

// licences gathers those of Go and of the libraries in the program, which ask to go wherever it does.
func (t toolchain) licences() ([]byte, error) {
	listing, err := t.run("list", "-deps", "-f", "{{if .Standard}}Go {{context.GOROOT}}{{else if not .Module.Main}}{{.Module.Path}} {{.Module.Dir}}{{end}}", "./cmd/rulesrun")
	if err != nil {
		return nil, err
	}
	all, err := os.ReadFile("internal/web/bundle/LICENSES") // those of the workbench's page
	if err != nil {
		return nil, err
	}
	for _, line := range slices.Compact(slices.Sorted(strings.SplitSeq(listing, "\n"))) {
		module, folder, _ := strings.Cut(line, " ")
		entries, err := os.ReadDir(folder)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if entry.IsDir() || !licencePattern.MatchString(entry.Name()) {
				continue
			}
			text, err := os.ReadFile(filepath.Join(folder, entry.Name()))
			if err != nil {
				return nil, err
			}
			all = fmt.Appendf(all, "==== %s: %s ====\n\n%s\n", module, entry.Name(), text)
		}
	}
	return all, nil
}
