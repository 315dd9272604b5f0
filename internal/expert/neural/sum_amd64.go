package neural

import "unsafe"

const bakedInputBytes = unsafe.Sizeof(bakedInput{}) //nolint:unused // read by the assembly

// addRows is addRowsPortably in SSE2, which every amd64 has. It needs a value for each input.
//
//go:noescape
func addRows(sum *layer, inputs []bakedInput, values []uint8)
