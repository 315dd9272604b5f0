package bot

// bitset has a bit for each cell, in reading order.
type bitset []uint64

func (s bitset) add(cell int)      { s[cell>>6] |= 1 << (cell & 63) }
func (s bitset) remove(cell int)   { s[cell>>6] &^= 1 << (cell & 63) }
func (s bitset) has(cell int) bool { return s[cell>>6]>>(cell&63)&1 != 0 }

// window returns the 64 cells from one on, which may lie before or after the set.
func (s bitset) window(from int) (cells uint64) {
	i, shift := uint(from>>6), uint(from&63)
	if i < uint(len(s)) {
		cells = s[i] >> shift
	}
	if i+1 < uint(len(s)) {
		cells |= s[i+1] << 1 << (63 - shift)
	}
	return cells
}
