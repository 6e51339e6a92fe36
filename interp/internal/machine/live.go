package machine

import "slices"

// markTails finds the calls whose values are returned with nothing more done.
func (p *Proc) markTails() {
	for pc := range p.code {
		if p.code[pc].op != opCall {
			continue
		}
		result, next := p.code[pc].a, &p.code[pc+1]
		for at := pc + 1; next.op == opJump || next.op == opMove && next.b == result; next = &p.code[at] {
			if at++; next.op == opJump {
				at = int(next.to)
			} else {
				result = next.a
			}
		}
		p.code[pc].tail = next.op == opReturn && next.b == result
	}
}

func (p *Proc) successors(pc int) []int32 {
	switch in := &p.code[pc]; in.op {
	case opJump, opLoop:
		return []int32{in.to}
	case opSwitch:
		return in.targets
	case opReturn, opRefuse, opBroken:
		return nil
	case opBranch, opNext, opCount, opChoose, opShortcut, opSelect:
		return []int32{in.to, int32(pc + 1)}
	}
	return []int32{int32(pc + 1)}
}

// findLive works out which registers may yet be read, wherever the machine can stop and
// after each call. It walks back from each reading of a register to where it was written.
func (p *Proc) findLive() {
	before, readers := make([][]int32, len(p.code)), make([][]int32, p.registers)
	for pc, in := range p.code {
		for _, next := range p.successors(pc) {
			before[next] = append(before[next], int32(pc))
		}
		for _, read := range slices.Concat(in.args, []operand{in.b, in.c}) {
			if read >= 0 {
				readers[read] = append(readers[read], int32(pc))
			}
		}
	}
	p.live = make([][]operand, len(p.code))
	seen := slices.Repeat([]operand{none}, len(p.code))
	for i, todo := range readers {
		register := operand(i)
		for len(todo) > 0 {
			pc := todo[len(todo)-1]
			if todo = todo[:len(todo)-1]; seen[pc] == register {
				continue
			}
			seen[pc] = register
			if op := p.code[pc].op; op == opThrow || op == opCall || op == opShortcut || op == opLoop ||
				op == opScript || op == opChoose || op == opReturn || pc > 0 && p.code[pc-1].op == opCall {
				p.live[pc] = append(p.live[pc], register)
			}
			for _, from := range before[pc] {
				if p.code[from].a != register {
					todo = append(todo, from)
				}
			}
		}
	}
}
