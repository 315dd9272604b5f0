package search

// runSpread is runPortably in SSE2, which every amd64 has, with both sides in one register.
//
//go:noescape
func runSpread(s *spread)
