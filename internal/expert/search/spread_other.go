//go:build !amd64

package search

func runSpread(s *spread) { s.runPortably() }
