// Package limit holds the sizes past which input is refused.
package limit

// The limits, as docs/commands.md states them.
const (
	RuleFile  = 1 << 20   // bytes
	DataFile  = 10 << 20  // bytes in a scenario or CSV file
	Unpacked  = 50 << 20  // bytes that a workbook's sheets unpack to
	KeptBook  = 1 << 20   // bytes in a workbook that a saved game keeps whole, and not only its cells
	GameFile  = 100 << 20 // bytes in a saved game
	Values    = 2_000_000 // values in a scenario or CSV file
	Nesting   = 100       // blocks or brackets inside one another
	Calls     = 1000      // calls inside one another
	Extends   = 20        // rulesets that extend one another
	Parts     = 100       // rulesets that `use` brings into one game
	Dice      = 10_000    // dice in a throw
	Sides     = 1_000_000
	Items     = 1_000_000 // items in a list
	Text      = 1 << 20   // bytes in a text
	Steps     = 10_000_000
	Mistakes  = 100       // diagnostics reported at once
	Working   = 200_000   // lines of working kept from one run
	Fineness  = 1 << 16   // bits in a fraction's denominator
	States    = 1_000_000 // states in one exact answer
	Outcomes  = 1_000_000 // different outcomes of one question
	Sweep     = 1000      // questions in one sweep
	GridCells = 100_000   // cells in one grid
	Request   = 32 << 20  // bytes that the workbench's page may send at once
	TypedRows = 100_000   // rows added to a list by one edit in the workbench
	Jobs      = 4         // long jobs that the workbench does at once

	PhoneRequest      = 1 << 20 // bytes that a phone may send at once
	Screens           = 32      // screens that follow a shared game by one link
	DeviceConnections = 64      // connections to a shared game from one device
	Connections       = 1000    // connections to a shared game in all
)
