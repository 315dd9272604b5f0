package neural

// layer is the hidden units, four to a word.
type layer [hidden / 4]uint64

// addRowsPortably adds each input's row for its value. It takes half the layer at a time,
// which is what the compiler keeps in registers.
func addRowsPortably(sum *layer, inputs []bakedInput, values []uint8) {
	for half := 0; half < len(sum); half += 4 {
		a, b, c, d := sum[half], sum[half+1], sum[half+2], sum[half+3]
		for i, value := range values[:len(inputs)] {
			row := inputs[i][value&MaxValue][half:][:4]
			a, b, c, d = a+row[0], b+row[1], c+row[2], d+row[3]
		}
		sum[half], sum[half+1], sum[half+2], sum[half+3] = a, b, c, d
	}
}
