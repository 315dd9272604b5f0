//go:build !amd64

package neural

func sum(inputs []bakedInput, values []uint8) int { return sumPortably(inputs, values) }

func (v *vector) add(other *vector, times float32) { v.addPortably(other, times) }
