package neural

import (
	"unsafe"

	"github.com/coil-arena/coil/internal/expert/simd"
)

const bakedInputBytes = unsafe.Sizeof(bakedInput{}) //nolint:unused // read by the assembly

// sum needs at least one input, and a value for each.
func sum(inputs []bakedInput, values []uint8) int {
	switch simd.InUse {
	case simd.AVX512:
		return sumAVX512(&inputs[0], &values[0], len(inputs))
	case simd.AVX2:
		return sumAVX2(&inputs[0], &values[0], len(inputs))
	default:
		return sumPortably(inputs, values)
	}
}

func (v *vector) add(other *vector, times float32) {
	if simd.InUse == simd.Go {
		v.addPortably(other, times)
		return
	}
	addAVX2(v, other, times)
}

//go:noescape
func sumAVX2(inputs *bakedInput, values *uint8, n int) int

//go:noescape
func sumAVX512(inputs *bakedInput, values *uint8, n int) int

//go:noescape
func addAVX2(v, other *vector, times float32)
