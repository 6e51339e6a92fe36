package diag

// The reasons for which an editor's request is refused.
const (
	CannotRename Code = "cannot-rename" // the name is not the user's to change, or the new one is no name
	NameTaken    Code = "name-taken"    // the new name would clash with another, or change what one means
	CannotCopy   Code = "cannot-copy"   // there is no declaration that a variant could take a copy of
)
