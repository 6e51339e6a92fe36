package xlsx

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// A format is as much of a cell's number format as bears on what the user typed.
type format uint8

const (
	asNumber format = iota
	asPercent
	asFraction
	asDate
)

// builtinFormat gives the formats that ECMA-376 numbers, in section 18.8.30.
func builtinFormat(id int) format {
	switch {
	case id == 9, id == 10:
		return asPercent
	case id == 12, id == 13:
		return asFraction
	case 14 <= id && id <= 22, 27 <= id && id <= 36, 45 <= id && id <= 47, 50 <= id && id <= 58:
		return asDate
	}
	return asNumber
}

// formatOf reads a code such as `d-mmm` or `0" men"`.
func formatOf(code string) format {
	var live strings.Builder // the code less what it only prints
	for rest := strings.ToLower(code); rest != ""; {
		mark := rest[0]
		rest = rest[1:]
		switch mark {
		case '"':
			_, rest, _ = strings.Cut(rest, `"`)
		case '\\', '_', '*':
			rest = rest[min(1, len(rest)):]
		case '[': // a colour, a condition or a country, unless it is hours that run past a day
			var inside string
			if inside, rest, _ = strings.Cut(rest, "]"); strings.Trim(inside, "hms") == "" {
				live.WriteString(inside)
			}
		default:
			live.WriteByte(mark)
		}
	}
	switch code := live.String(); {
	case strings.ContainsAny(code, "dmyhs"):
		return asDate
	case strings.Contains(code, "%"):
		return asPercent
	case strings.Contains(code, "/"):
		return asFraction
	}
	return asNumber
}

func (b *book) readFormats() error {
	part := linked(b.links, "styles")
	if part == "" {
		return nil
	}
	own, within := map[string]format{}, ""
	return b.walk(part, func(t *tag) error {
		switch id := t.attr("numFmtId"); {
		case t.opens("numFmts"), t.opens("cellXfs"):
			within = t.name
		case t.ends(within):
			within = ""
		case t.opens("numFmt") && within == "numFmts":
			own[id] = formatOf(t.attr("formatCode"))
		case t.opens("xf") && within == "cellXfs":
			f, isOwn := own[id]
			if number, _ := strconv.Atoi(id); !isOwn {
				f = builtinFormat(number)
			}
			b.formats = append(b.formats, f)
		}
		return nil
	})
}

func (b *book) formatOf(style int) format {
	if style < 0 || style >= len(b.formats) {
		return asNumber
	}
	return b.formats[style]
}

// number gives a stored number as it was typed, however it is rounded on the screen.
func (b *book) number(n float64, f format) Cell {
	switch f {
	case asPercent:
		return Cell{Percent, decimal(100*n) + "%"}
	case asDate:
		return Cell{Date, b.date(n)}
	case asFraction:
		for under := 2.0; under < 100 && n != math.Trunc(n); under++ {
			if over := n * under; math.Abs(over-math.Round(over)) < 1e-12 {
				return Cell{Number, decimal(math.Round(over)) + "/" + decimal(under)}
			}
		}
	}
	return Cell{Number, decimal(n)}
}

// decimal keeps the 15 digits that a spreadsheet shows, so that 0.1 + 0.2 is 0.3 here as it is there.
func decimal(n float64) string {
	n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'e', 14, 64), 64)
	return strconv.FormatFloat(n, 'f', -1, 64)
}

func (b *book) date(days float64) string {
	const day, lastDay = 24 * 60, 2_958_465
	if days < 0 || days > lastDay {
		return decimal(days)
	}
	minutes := int64(math.Round(days * day))
	if days < 1 || days < 10 && minutes%day != 0 {
		return fmt.Sprintf("%d:%02d", minutes/60, minutes%60)
	}
	start := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	if b.from1904 {
		start = time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
	} else if days < 60 { // Excel has a 29th of February in 1900
		start = start.AddDate(0, 0, 1)
	}
	when := time.Unix(start.Unix()+60*minutes, 0).UTC()
	return strings.TrimSuffix(when.Format("2006-01-02 15:04"), " 00:00")
}
