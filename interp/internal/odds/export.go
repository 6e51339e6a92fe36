package odds

// An Index finds a node by its key. The zero Index is empty.
type Index struct{ index }

// Intern returns the node that has a key. If none has, that is from now on the node fresh.
func (x *Index) Intern(key []byte, fresh int32) (id int32, known bool) { return x.intern(key, fresh) }
