package diag

// What can stand in the way of finding best play.
const (
	HiddenFromChooser Code = "hidden-from-chooser" // a choice that comes after a throw or choice that its side did not see
	WhichSide         Code = "which-side"          // two sides choose, or the one that was named never does
	NoLegalPlay       Code = "no-legal-play"       // whatever is chosen, the game may be refused
	NoBestPlay        Code = "no-best-play"        // the game never ends, or its result can be made better without end
	OpenShuffle       Code = "open-shuffle"        // a shuffle whose order a chooser can see
)
