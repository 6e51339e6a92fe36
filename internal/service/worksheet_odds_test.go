package service

import "testing"

func TestAGridIsTriedUnderAColumnThatItHas(t *testing.T) {
	for _, headings := range []string{"1-2 | 3+", "1:2 | 1:1"} {
		rows := "| d6 | " + headings + " |\n| 1-3 | 0 | 1 |\n| 4-6 | 1 | 2 |\n"
		d := newDesk(t, "table fire(factor) on d6 across factor\n"+rows+"end\n")
		asked, err := d.service.WeighSheet(t.Context(), Weighing{Draft: d.draft}, func(w Weighed) {
			if w.Chart == nil {
				t.Errorf("%s has no chart: %v", w.Question, w.Err)
			}
		})
		if len(asked) != 1 || err != nil {
			t.Errorf("under %s, the questions are %q, %v", headings, asked, err)
		}
	}
}
