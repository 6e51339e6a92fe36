package main

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/starter"
	"rulesrun/lang"
)

func (a *app) newCommand() *cobra.Command {
	var from string
	command := &cobra.Command{
		Use:   "new NAME --from RULES",
		Short: "Start your own variant of a ruleset",
		Long: `New writes NAME.rules, a variant with its base's settings, one amendment and one example,
and NAME.yaml, a copy of the base's sample scenario. It never writes over a file.`,
		Example: `  rulesrun new crimea --from marchon
  rulesrun new campaign --from club.rules`,
		Args: needs(1, 1, "a name for your variant"),
		RunE: func(_ *cobra.Command, args []string) error { return a.startVariant(args[0], from) },
	}
	command.Flags().StringVar(&from, "from", "", "the `RULES` to start from")
	return command
}

func (a *app) startVariant(name, from string) error {
	stem, err := variantStem(name)
	if err != nil {
		return err
	}
	if from == "" {
		return diag.Usagef("new needs a ruleset to start from").
			Hintf("Add --from, and then a rule file or a name that `rulesrun list` shows.")
	}
	base, diags := lang.Load(from, lang.Options{})
	if base == nil {
		return diags
	}
	variant, err := starter.New(stem, base)
	if err == nil {
		err = createAll(variant.Files)
	}
	if err != nil {
		return err
	}
	a.warn(variant.Warnings)
	a.drawNextSteps(variant, names.Shell(from))
	return nil
}

// variantStem returns the path of a new variant's files, without their endings.
func variantStem(name string) (string, error) {
	if source.Rules.Fits(name) {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	_, last := filepath.Split(name)
	odd := func(r rune) bool { return !names.IsLetter(r) && r != '-' && r != ' ' }
	switch {
	case strings.IndexFunc(last, names.IsLetter) != 0 || strings.ContainsFunc(last, odd):
		return "", diag.Usagef("%s cannot be the name of a variant", names.Quote(last)).Hintf("Use letters, digits and _, as in crimea_1854.")
	case slices.Contains(lang.Builtin(), strings.ToLower(last)):
		return "", diag.Usagef("%s is the name of a built-in ruleset", last).Hintf("Choose another, such as club_%s.", last)
	}
	if info, err := os.Stat(filepath.Dir(name)); err != nil || !info.IsDir() {
		return "", diag.Problem("there is no folder called %s", filepath.Dir(name)).Hintf("Make it first, or give just a name.")
	}
	return filepath.Clean(name), nil
}

// createAll writes all the files or none, and never over anything.
func createAll(files []starter.File) error {
	for i, file := range files {
		err := create(file)
		if err == nil {
			continue
		}
		for _, made := range files[:i] {
			os.Remove(made.Path) // the first failure is the one to report
		}
		if errors.Is(err, fs.ErrExist) {
			return diag.Problem("%s already exists, so nothing was written", file.Path).Hintf("Choose another name, or move that file away.")
		}
		return diag.Problem("cannot write %s: %s", file.Path, source.Plain(err))
	}
	return nil
}

func create(file starter.File) error {
	out, err := os.OpenFile(file.Path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = out.WriteString(file.Text)
	if err = cmp.Or(err, out.Close()); err != nil {
		os.Remove(file.Path)
	}
	return err
}

func (a *app) drawNextSteps(variant *starter.Variant, base string) {
	paths := names.Of(variant.Files, func(f starter.File) string { return filepath.ToSlash(f.Path) })
	rules := names.Shell(paths[0])
	a.results.Say("Wrote %s.", names.Join(paths, "and"))
	a.results.Say("To show how it is done, the variant %s. Edit it, then try:", variant.Change)
	a.results.Say("  rulesrun test %s", rules)
	a.results.Say("  rulesrun run %s", rules)
	a.results.Say("  rulesrun compare %s %s", base, rules)
}
