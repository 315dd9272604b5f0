package neural

// layer is the hidden units, four to a word.
type layer [hidden / 4]uint64

// signs has the top bit of each lane. Sums start from it, which keeps every lane
// above zero, so the borrows of negative weights cancel.
const signs uint64 = 0x8000_8000_8000_8000

// sumPortably adds each input's row for its value, and returns the positive part of the first
// half less that of the second. Half a layer is what the compiler keeps in registers.
func sumPortably(inputs []bakedInput, values []uint8) int {
	var halves [2]int
	for half := range halves {
		a, b, c, d := signs, signs, signs, signs
		for i, value := range values[:len(inputs)] {
			row := inputs[i][value&MaxValue][4*half:][:4]
			a, b, c, d = a+row[0], b+row[1], c+row[2], d+row[3]
		}
		halves[half] = sumLanes(positive(a)+positive(b), positive(c)+positive(d))
	}
	return halves[0] - halves[1]
}

// positive keeps the lanes that ended above their start, less that start.
func positive(lanes uint64) uint64 {
	above := lanes & signs
	return lanes & (above - above>>15)
}

func sumLanes(a, b uint64) int {
	const alternate = 0x0000_ffff_0000_ffff
	halves := a&alternate + a>>16&alternate + b&alternate + b>>16&alternate
	return int(uint32(halves) + uint32(halves>>32))
}

// addPortably rounds each product, so that no processor fuses it with the addition.
func (v *vector) addPortably(other *vector, times float32) {
	for i := range v {
		v[i] += float32(other[i] * times)
	}
}
