package main

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"rulesrun/internal/names"
	"rulesrun/internal/render"
	"rulesrun/internal/service"
	"rulesrun/internal/source"
)

// An offer is a word that the shell may fill in. One that ends in = or / has more to come.
type offer struct{ word, about string }

// A typing is a command line that is being completed.
type typing struct {
	command *cobra.Command
	args    []string // those that are finished
	word    string   // the start of the next
}

type offerer func(typing) []offer

// argumentOfferers go by the placeholders in a command's Use line.
var argumentOfferers = map[string]offerer{
	"RULES":           typing.rulesOrGames,
	"RULES...":        typing.rulesets,
	"FILE...":         func(t typing) []offer { return t.files(source.Rules) },
	"GAME":            func(t typing) []offer { return t.files(source.Game) },
	"[FOLDER|FILE]":   typing.rulesOrGames,
	"[NAME]":          typing.declarations,
	"WHAT":            typing.runnables,
	"[WHAT]":          typing.runnables,
	"[name=value...]": typing.parameters,
}

var flagOfferers = map[string]offerer{
	"with":     typing.rulesets,
	"from":     typing.rulesets,
	"army":     func(t typing) []offer { return t.files(source.Roster) },
	"scenario": typing.scenarios,
	"set":      typing.settings,
	"answer":   typing.choices,
	"choose":   typing.choices,
	"format":   typing.formats,
	"as":       func(typing) []offer { return []offer{{word: "umpire"}} }, // the sides themselves may be a secret
	"dice":     func(typing) []offer { return []offer{{"ask", "Prompt for each throw"}} },
}

// addCompletion teaches the shell every command's arguments and flags.
func addCompletion(root *cobra.Command) {
	for _, command := range root.Commands() {
		command.ValidArgsFunction = offerer(typing.argument).complete
		for name, offers := range flagOfferers {
			if command.Flags().Lookup(name) != nil {
				command.RegisterFlagCompletionFunc(name, offers.complete) // fails only for a flag that is missing or has one
			}
		}
	}
	root.InitDefaultCompletionCmd()
	scripts, _, _ := root.Find([]string{"completion"})
	scripts.Short = "Print a script that lets the Tab key finish what you type"
	scripts.Example = "  rulesrun completion bash\n  rulesrun completion powershell --help"
	powershell, _, _ := scripts.Find([]string{"powershell"})
	powershell.Long = powershellAdvice
	bash, _, _ := scripts.Find([]string{"bash"})
	bash.PostRun = func(*cobra.Command, []string) { io.WriteString(root.OutOrStdout(), bashQuoting) }
}

// powershellAdvice takes the place of cobra's, which needs a profile. Windows runs none unless it is told to.
const powershellAdvice = `Paste this line into each new PowerShell window:

  rulesrun completion powershell | Out-String | Invoke-Expression

The manual's page on installing has a shortcut that does it for you.`

// bashQuoting mends cobra's script, which quotes an offer only when it is the last one left. The start
// that "2nd Lancers" and "2nd Hussars" share would go in with a bare space, and so end the word.
const bashQuoting = `
__quote_rulesrun()
{
    __start_rulesrun "$@"
    local i
    ((${#COMPREPLY[@]} > 1)) || return 0
    for i in "${!COMPREPLY[@]}"; do
        # Leave alone one that has a description, or that is quoted already.
        [[ ${COMPREPLY[i]} == *"  ("* || ${COMPREPLY[i]} == *\\* ]] || COMPREPLY[i]=$(printf %q "${COMPREPLY[i]}")
    done
}
complete -o default -F __quote_rulesrun rulesrun
`

// complete puts the offers that fit in cobra's form.
func (offers offerer) complete(command *cobra.Command, args []string, word string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var fitting []cobra.Completion
	directive := cobra.ShellCompDirectiveNoFileComp
	for _, o := range offers(typing{command, args, word}) {
		if !strings.HasPrefix(names.Fold(o.word), names.Fold(word)) || render.Clean(o.word) != o.word {
			continue
		}
		if strings.HasSuffix(o.word, "=") || strings.HasSuffix(o.word, "/") {
			directive |= cobra.ShellCompDirectiveNoSpace
		}
		if about := render.Clean(o.about); about != "" {
			o.word = cobra.CompletionWithDesc(o.word, about)
		}
		fitting = append(fitting, o.word)
	}
	return fitting, directive
}

// placeholders returns the words of the Use line that stand for arguments.
func (t typing) placeholders() []string {
	arguments, _, _ := strings.Cut(t.command.Use, " --")
	return strings.Fields(arguments)[1:]
}

func (t typing) argument() []offer {
	places := t.placeholders()
	at := min(len(t.args), len(places)-1)
	if at < 0 || at < len(t.args) && !strings.Contains(places[at], "...") || argumentOfferers[places[at]] == nil {
		return nil
	}
	return argumentOfferers[places[at]](t)
}

func (t typing) rulesets() []offer {
	var offers []offer
	for _, name := range service.Builtin() {
		offers = append(offers, offer{word: name})
	}
	return append(offers, t.files(source.Rules)...)
}

func (t typing) rulesOrGames() []offer {
	games := slices.DeleteFunc(t.files(source.Game), func(o offer) bool { return strings.HasSuffix(o.word, "/") })
	return append(t.rulesets(), games...)
}

// files offers the folders, and the files of one kind, in the folder that has been typed so far.
func (t typing) files(kind source.Kind) (offers []offer) {
	folder, start := filepath.Split(t.word)
	place := filepath.Clean(folder)
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(folder, "~/") {
		place = filepath.Join(home, folder[2:])
	}
	entries, _ := os.ReadDir(place) // a folder that cannot be read has nothing to offer
	for _, entry := range entries {
		switch info, err := os.Stat(filepath.Join(place, entry.Name())); {
		case err != nil, strings.HasPrefix(entry.Name(), ".") && !strings.HasPrefix(start, "."):
		case info.IsDir():
			offers = append(offers, offer{word: folder + entry.Name() + "/"})
		case kind.Fits(entry.Name()):
			offers = append(offers, offer{word: folder + entry.Name()})
		}
	}
	return offers
}

func (t typing) formats() (offers []offer) {
	for _, format := range t.command.Flags().Lookup("format").Annotations[formatsAnnotation] {
		offers = append(offers, offer{word: format})
	}
	return offers
}

// session opens the first argument, in the view that the command line names. It is nil if that cannot be done.
func (t typing) session() *service.Session {
	if len(t.args) == 0 {
		return nil
	}
	r := service.OpenRequest{Source: service.Source{Name: t.args[0]}}
	flags := t.command.Flags() // a flag that the command lacks is read as empty
	r.As, _ = flags.GetString("as")
	if !service.IsSavedGame(r.Name) {
		with, _ := flags.GetStringArray("with")
		set, _ := flags.GetStringArray("set")
		r.With, r.Set = distinct(with), distinct(set) // cobra reads the flags twice
		r.Scenario, _ = flags.GetString("scenario")
	}
	session, _ := new(service.Service).Open(t.command.Context(), r)
	return session
}

// catalog lists what the first argument declares. Rules that cannot be opened declare nothing.
func (t typing) catalog() []service.Entry {
	if session := t.session(); session != nil {
		return session.Describe().Entries
	}
	return nil
}

func distinct(words []string) (kept []string) {
	for _, word := range words {
		if !slices.Contains(kept, word) {
			kept = append(kept, word)
		}
	}
	return kept
}

func (t typing) declarations() []offer {
	return t.named(slices.DeleteFunc(t.catalog(), func(e service.Entry) bool { return e.Text == "" }))
}

// named offers entries by name. Once a word is begun, a part's are also offered without its name, if that will do.
func (t typing) named(entries []service.Entry) (offers []offer) {
	for _, e := range entries {
		offers = append(offers, offer{e.Name, e.Title})
		if e.Part != "" && t.word != "" && goesBare(e, entries) {
			offers = append(offers, offer{e.Bare(), e.Title})
		}
	}
	return offers
}

// weighs reports whether the command asks for odds, and so takes questions and sweeps of settings.
func (t typing) weighs() bool { return t.command.Flags().Lookup("exact") != nil }

func (t typing) runnables() (offers []offer) {
	if strings.Contains(t.word, "=") {
		return t.parameters()
	}
	session := t.session()
	if session == nil {
		return nil
	}
	entries := session.Runnable()
	if t.weighs() {
		entries = append(entries, session.Questions()...)
	}
	return t.named(entries)
}

// parameters offers those of WHAT that have not been given.
func (t typing) parameters() []offer {
	isWhat := func(place string) bool { return strings.Trim(place, "[]") == "WHAT" }
	what, given := splitWhat(t.args[slices.IndexFunc(t.placeholders(), isWhat):])
	entries := t.catalog()
	params := paramsOf(entries, func(e service.Entry) bool { return e.Kind == "setting" && t.weighs() })
	rules, _ := service.Called(slices.DeleteFunc(entries, func(e service.Entry) bool { return !e.IsRule() }), what)
	params = append(params, paramsOf(rules, service.Entry.IsRule)...)
	return t.pairs(notGiven(params, given))
}

func (t typing) settings() []offer {
	if len(t.args) > 0 && service.IsSavedGame(t.args[0]) && t.command.Name() != "reload" {
		return nil
	}
	return t.pairs(paramsOf(t.catalog(), func(e service.Entry) bool { return e.Kind == "setting" || e.Kind == "input" }))
}

func (t typing) choices() []offer {
	return t.pairs(paramsOf(t.catalog(), func(e service.Entry) bool { return e.Kind == "choice" }))
}

// paramsOf returns the parameters of the entries that are wanted.
func paramsOf(entries []service.Entry, wanted func(service.Entry) bool) (params []service.Param) {
	for _, e := range entries {
		if wanted(e) {
			params = append(params, e.Params...)
		}
	}
	return params
}

// pairs offers name= for each parameter or, once that is typed, its values: after a comma, the next of them.
func (t typing) pairs(params []service.Param) (offers []offer) {
	for _, p := range params {
		if !gives(t.word, p) {
			offers = append(offers, offer{p.Name + "=", p.Type})
			continue
		}
		typed := t.word[:max(strings.Index(t.word, "="), strings.LastIndex(t.word, ","))+1]
		for _, option := range p.Options {
			offers = append(offers, offer{word: typed + option})
		}
	}
	return offers
}

// scenarios offers saved games too, which a game can follow on from.
func (t typing) scenarios() []offer {
	return t.files(source.Kind{Endings: slices.Concat(source.Scenario.Endings, source.Game.Endings)})
}
