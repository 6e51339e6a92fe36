package diag

// The mistakes in what a front end is asked to do.
const (
	BadRequest       Code = "bad-request"       // a flag or a value is missing, malformed or at odds with another
	WrongFile        Code = "wrong-file"        // a name is not that of the kind of file that is needed
	FileExists       Code = "file-exists"       // a file would be replaced
	ChangedElsewhere Code = "changed-elsewhere" // a file is not as it was when it was edited
	Unwritable       Code = "unwritable"        // a file, or the results, could not be written
	NotExported      Code = "not-exported"      // something that a sheet of the armies cannot hold
	NoExamples       Code = "no-examples"       // there is nothing to test
	NoComment        Code = "no-comment"        // a rule that a sheet cannot explain without one
	GivenUp          Code = "given-up"          // the user stopped a command part way
	CannotShare      Code = "cannot-share"      // there is nowhere to listen for phones
	LinkWithdrawn    Code = "link-withdrawn"    // a phone's link is not one of the shared game's
)
