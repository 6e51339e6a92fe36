package diag

// The kinds of mistake in a command, and the reasons for refusing one.
const (
	NothingToRun   Code = "nothing-to-run"   // no command was named, and the rules suggest none
	NamelessValue  Code = "nameless-value"   // an argument or an answer is not written as name=value
	WrongDice      Code = "wrong-dice"       // the real dice given are too few, too many, or not faces at all
	NotAnOption    Code = "not-an-option"    // an answer is none of its choice's options
	UnusedAnswer   Code = "unused-answer"    // an answer's choice did not come up
	NeedsDecision  Code = "needs-decision"   // a player must decide, and nobody can be asked
	AlteredRoster  Code = "altered-roster"   // a spreadsheet is no longer as the game keeps it
	StillWaiting   Code = "still-waiting"    // a command's report was wanted while it waits at a prompt
	NotWaiting     Code = "not-waiting"      // a reply came for a command that has finished
	GameMovedOn    Code = "game-moved-on"    // the game changed while a command waited
	GameInUse      Code = "game-in-use"      // another command is under way, at the table or on the command line
	NothingToUndo  Code = "nothing-to-undo"  // the game has recorded nothing
	UnknownSide    Code = "unknown-side"     // no side goes by the name given for a view
	UmpiresCommand Code = "umpires-command"  // only the umpire may do this
	NotYours       Code = "not-yours"        // an order, a choice or a command to take back is another side's
	HiddenFault    Code = "hidden-fault"     // something went wrong that the view may not be told of
	TacticsInGame  Code = "tactics-in-game"  // a game with other defaults for its choices cannot be kept
	PlayedInput    Code = "played-input"     // a reload would set an input that is in play
	CopyKept       Code = "copy-kept"        // a reload did not find a scenario or a spreadsheet
	NoLongerFits   Code = "no-longer-fits"   // a value in the position does not fit the reloaded rules
	NotASavedGame  Code = "not-a-saved-game" // the file is something else
	NewerGame      Code = "newer-game"       // the file was saved by a later release
	DamagedGame    Code = "damaged-game"     // the file cannot be read, or its commands cannot be done again
	AlteredGame    Code = "altered-game"     // the file's commands come out otherwise than they did
)
