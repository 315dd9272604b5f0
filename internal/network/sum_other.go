//go:build !amd64

package network

func addRows(sum *layer, inputs []bakedInput, values []uint8) { addRowsPortably(sum, inputs, values) }
