package main

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/service"
	"rulesrun/internal/source"
)

// A voice words the engine's advice for one way of using the program. In each sentence,
// $NAME stands for the advice's subject, and $WORD for the same, quoted for a shell.
type voice struct {
	remedies map[diag.Remedy]string
	// flags says that dice and a seed can be given, to bring a fault about again.
	flags bool
}

var commandLineVoice = voice{flags: true, remedies: map[diag.Remedy]string{
	diag.BeUmpire:       "To be the umpire, add --as umpire.",
	diag.BeSide:         "Add --as SIDE to see it and decide, or --defaults.",
	diag.GiveAnswer:     "Add --answer $NAME=…, or --ask, or --defaults.",
	diag.DecideInPlay:   "Give the decisions with --answer.",
	diag.GiveSetting:    "For a setting or an input, write --set $NAME",
	diag.GiveInput:      "Name a scenario with --scenario, or add --set $NAME=VALUE.",
	diag.RunFirst:       "For instance: \"EXPRESSION\" --after $WORD",
	diag.RaiseSteps:     "If they really need more, raise --max-steps.",
	diag.RaiseStates:    "Leave out --exact to simulate it, or raise --max-states.",
	diag.RaisePositions: "Ask about a smaller part of the game, pin a choice with --choose, or raise --max-states.",
	diag.SeeAll:         "With --open, it is solved as if every side saw everything.",
	diag.NameSide:       "Say which, as in --for $WORD",
	diag.SweepRecords:   "For it to meet a copy of itself, try several in its place, as in: $NAME",
	diag.SweepSetting:   "To try each in turn, give odds or compare $WORD without --set.",
	diag.AskOdds:        "For odds of any kind, use `rulesrun odds`.",
	diag.ListRules:      "`rulesrun describe` lists what they have.",
	diag.ListRulesets:   "`rulesrun list` shows the built-in rulesets.",
	diag.StartGame:      "One is started by --game, as in: rulesrun run marchon --game friday.game",
	diag.NameExport:     "Add -o survivors.xlsx, or a name that ends in .csv or .yaml.",
	diag.ReplaceFile:    "To replace it, add --force.",
	diag.ResumeGame:     "To go on with this one, write:\n  rulesrun run $WORD",
	diag.ReloadGame:     "To correct a rule, edit the rule file, and then:\n  rulesrun reload $WORD --as umpire",
	diag.ChangeState: "Leave out --scenario, --set and --with. " +
		"To change a setting or add a variant from here on:\n  rulesrun reload $WORD --set NAME=VALUE --as umpire\n" +
		"To change its state:\n  rulesrun run $WORD \"set turn = 3\" --as umpire",
}}

// promptVoice is for play, where nothing takes a flag.
func promptVoice() voice {
	remedies := maps.Clone(commandLineVoice.remedies)
	maps.Copy(remedies, map[diag.Remedy]string{
		diag.BeUmpire:       "To be the umpire, type `as umpire`.",
		diag.BeSide:         "Type `as SIDE` first.",
		diag.GiveSetting:    "To change a setting from here on, the umpire can type: reload $NAME",
		diag.SweepSetting:   "",
		diag.NameExport:     "For instance: export survivors.xlsx",
		diag.RunFirst:       "Run it first.",
		diag.RaiseSteps:     "If they really need more, give this command to `rulesrun run`, with --max-steps.",
		diag.AskOdds:        "For odds of any kind, type odds and then the question.",
		diag.RaisePositions: "Ask about a smaller part of the game.",
		diag.ListRules:      "Type help for what can be run.",
		diag.ReloadGame:     "To correct a rule, edit the rule file, and then type reload.",
	})
	return voice{remedies: remedies}
}

// advise returns diagnostics with their advice in words, and their places named by their flags.
func (v voice) advise(list diag.List) diag.List {
	worded := make(diag.List, len(list))
	for i, d := range list {
		worded[i] = v.word(*d)
	}
	return worded
}

func (v voice) word(d diag.Diagnostic) *diag.Diagnostic {
	advice := d.Advice
	d.Advice = diag.Advice{} // so that wording it twice does no harm
	subject := strings.NewReplacer("$NAME", advice.Subject, "$WORD", names.Shell(cmp.Or(advice.Subject, "GAME")))
	sentence := subject.Replace(v.remedies[advice.Remedy])
	if d.Severity == diag.Refusal && d.Hint == "" { // a refusal is one line
		d.Message = strings.TrimSpace(d.Message + " " + sentence)
	} else {
		d.Hint = strings.TrimSpace(d.Hint + " " + sentence)
	}
	if way := v.wayBack(advice); way != "" {
		d.Notes = append(slices.Clip(d.Notes), way)
	}
	d.Span = v.placed(d.Span)
	return &d
}

// wayBack says how to bring a fault about again.
func (v voice) wayBack(advice diag.Advice) string {
	faces := strings.Join(advice.Dice, ",")
	var ways []string
	if advice.Seed != nil {
		ways = append(ways, "--seed "+strconv.FormatUint(*advice.Seed, 10))
	}
	if faces != "" {
		ways = append(ways, "--dice "+diceWord(faces))
	}
	switch {
	case v.flags && len(ways) > 0:
		return "To see it again, use " + strings.Join(ways, " or ")
	case faces != "":
		return "These dice reach it: " + faces
	}
	return ""
}

var roleFlags = map[source.Role]string{
	source.SettingRole: "--set", source.TacticRole: "--choose", source.AnswerRole: "--answer",
}

// placed names a place in some typed text by the flag that gave it.
func (v voice) placed(at source.Span) source.Span {
	if at.File == nil || at.File.Role == 0 || !v.flags {
		return at
	}
	name, flag := at.File.Name, roleFlags[at.File.Role]
	if !strings.HasPrefix(name, flag) {
		at.File = source.ArgumentAs(at.File.Role, strings.TrimSpace(flag+" "+name), at.File.Text)
	}
	return at
}

// complain writes the mistakes that an error holds.
func (a *app) complain(err error) { a.messages.Diagnostics(a.voice.advise(diag.From(err))) }

func (a *app) warn(warnings diag.List) {
	if len(warnings) > 0 {
		a.complain(warnings)
		a.messages.Line()
	}
}

// tell passes on what the service has noticed.
func (a *app) tell(n service.Notice) {
	switch n.Kind {
	case service.Warned:
		a.warn(n.Warnings)
	case service.Waiting:
		a.note("Waiting for another command on " + n.Game + " to finish.")
	case service.GameChanged:
		if a.playing {
			a.note(n.Game + " was changed from elsewhere, and has " + names.Count(n.Commands, "command") + ". Type log to catch up.")
		}
	case service.RulesChanged:
		a.noteChangedRules(n)
	}
}

func (a *app) noteChangedRules(n service.Notice) {
	way := "To use the change: rulesrun reload " + names.Shell(n.Game) + " --as umpire"
	switch {
	case a.reloading:
		return
	case a.playing:
		way = "To use the change, the umpire can type reload."
	}
	a.note("This game still plays by its own copy of " + names.Some(n.Files, "and") + ", changed since. " + way)
}

// publicNote says that there is more to a saved game than has been shown.
func (a *app) publicNote(session *service.Session) {
	if session.Viewpoint().PublicOnly {
		a.note("This shows only what is public. For a side's secrets add --as SIDE, or for all of them --as umpire.")
	}
}

// diceWord makes one word of a list of faces, some of which may have spaces.
func diceWord(faces string) string {
	if strings.Contains(faces, " ") {
		return names.Shell(faces)
	}
	return faces
}
