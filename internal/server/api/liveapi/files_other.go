//go:build !unix

package liveapi

import "math"

func maxOpenFiles() int { return math.MaxInt32 }
