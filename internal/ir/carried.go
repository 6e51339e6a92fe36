package ir

// Carried lists the inputs and fields that outlast a game, as `carry` names them.
func (p *Program) Carried() (list []string) {
	for _, g := range p.Globals {
		if g.Carried {
			list = append(list, g.Name)
		}
	}
	for _, t := range p.Records {
		for _, f := range t.Record.Fields {
			if f.Carried {
				list = append(list, t.Record.Name+"."+f.Name)
			}
		}
	}
	return list
}
