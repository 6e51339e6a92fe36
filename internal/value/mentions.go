package value

import "strings"

// A text that the rules put together remembers which records it names, and where. That is no part of its
// value: comparing, keys and digests read only its characters. It lets a front end say whose "1st Brigade" is
// meant, to each reader as far as they may know, while the game itself stays the same for all of them.

// A Phrase is a text being put together from values as they print. The zero Phrase is empty.
type Phrase struct {
	out      strings.Builder
	mentions []Value // by turns, where a name ends and the record that it names
}

// Add prints a value at the end, and returns the length so far.
func (p *Phrase) Add(h Heap, t *Type, v Value) int {
	(&printer{heap: h, Phrase: p, start: p.out.Len(), noting: true}).value(t, v)
	return p.out.Len()
}

// Text returns the phrase as a value.
func (p *Phrase) Text() Value {
	v := TextOf(p.out.String())
	v.ref.items = p.mentions
	return v
}

func (p *Phrase) mention(end int64, record Value) {
	const most = 2000 // so that a text which doubles itself is held by the limit on its length alone
	if len(p.mentions) < 2*most {
		p.mentions = append(p.mentions, Int(end), record)
	}
}

// Told returns a text's characters, with what whose says of each record, if anything, in brackets after its name.
func (v Value) Told(whose func(record Value) string) string {
	if len(v.ref.items) == 0 {
		return v.Text()
	}
	var out strings.Builder
	var done int64
	for i := 0; i < len(v.ref.items); i += 2 {
		if mark := whose(v.ref.items[i+1]); mark != "" {
			end := v.ref.items[i].N
			out.WriteString(v.Text()[done:end] + " (" + mark + ")")
			done = end
		}
	}
	return out.String() + v.Text()[done:]
}
