package document

import "testing"

func TestTickBoxesAreDrawnAndTheRestStaysText(t *testing.T) {
	const want = `&lt;b&gt; <span class="boxes"><i>□</i><i class="gone">■</i></span> &amp;`
	if got := boxed("<b> □■ &"); got != want {
		t.Errorf("got %s", got)
	}
}
