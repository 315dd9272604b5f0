//go:build !amd64

package neural

func addRows(sum *layer, inputs []bakedInput, values []uint8) { addRowsPortably(sum, inputs, values) }
