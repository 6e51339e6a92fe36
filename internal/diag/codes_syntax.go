package diag

// Mistakes that any reader may find.
const (
	// Unreadable is a file that is missing, or cannot be read as text.
	Unreadable Code = "unreadable"
	// OverLimit is anything that is past a limit on its size.
	OverLimit Code = "over-limit"
	// UnknownWord is a word that is not one of its set.
	UnknownWord Code = "unknown-word"
	// LoadStopped says that the caller cancelled the loading of some rules.
	LoadStopped Code = "load-stopped"
)
