// Package simd says which vector instructions the expert uses. It holds no such code itself.
package simd

import "golang.org/x/sys/cpu"

// Path is a set of instructions. Every path gives the same results.
type Path int

// A processor that has one path has those before it.
const (
	Go Path = iota
	AVX2
	AVX512
)

func (p Path) String() string { return [...]string{"go", "avx2", "avx512"}[p] }

// InUse is the best path that the processor has. Only Each changes it.
var InUse = best()

func best() Path {
	switch x := &cpu.X86; {
	case !x.HasAVX2:
		return Go
	case x.HasAVX512F && x.HasAVX512VL && x.HasAVX512BW && x.HasAVX512VPOPCNTDQ:
		return AVX512
	}
	return AVX2
}

// Each puts the processor's paths in use in turn, for a test or benchmark that runs alone.
func Each(yield func(Path) bool) {
	defer func() { InUse = best() }()
	for InUse = Go; yield(InUse) && InUse < best(); {
		InUse++
	}
}
