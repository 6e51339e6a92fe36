package lang

import (
	"rulesrun/internal/diag"
	"rulesrun/internal/limit"
	"rulesrun/internal/source"
	"rulesrun/lang/internal/syntax"
)

// Format lays out the contents of a rule file, whose name is used only in messages. The result
// means the same, has the same comments, encoding and line ends, and is data itself if that is
// laid out already.
//
// It returns nil and the mistakes for a file that does not parse. It opens no other file, and so
// does not check names or types.
func Format(name string, data []byte) ([]byte, Diagnostics) {
	text, err := source.Decode(data)
	if err != nil {
		return nil, Diagnostics{diag.Unreadable.Problem("cannot read %s: %s", name, err)}
	}
	var diags diag.List
	laid := syntax.Format(&source.File{Name: name, Text: text}, &diags)
	switch {
	case diags.Failed():
		return nil, diags.Sorted()
	case laid == text:
		return data, nil
	}
	data, err = source.EncodeLike(data, laid)
	switch {
	case err != nil:
		return nil, Diagnostics{diag.LossyEncoding.Problem("cannot lay out %s: %s", name, err)}
	case len(data) > limit.RuleFile:
		return nil, Diagnostics{diag.OverLimit.Problem("cannot lay out %s: "+
			"it would grow past the limit of %d MB for a rule file", name, limit.RuleFile>>20).
			Hintf("Move some of it to another file, and extend that.")}
	}
	return data, nil
}
