package diag

// What can go amiss in making a new variant.
const (
	SampleNotCopied Code = "sample-not-copied" // the base's sample scenario cannot be read or written out again
	MadeUpScenario  Code = "made-up-scenario"  // the base has no sample, so the new scenario's values are invented
)
