package stats

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// The wanted values are those of the npm package openskill 5.0.1, with tau: 0.
func TestRatingsMatchOpenSkill(t *testing.T) {
	fresh := NewRating()
	for name, test := range map[string]struct {
		before []Rating
		places []int
		want   []Rating
	}{
		"a first duel":   {[]Rating{fresh, fresh}, []int{1, 2}, []Rating{{27.635231, 8.065506}, {22.364769, 8.065506}}},
		"a first draw":   {[]Rating{fresh, fresh}, []int{1, 1}, []Rating{{25, 8.065506}, {25, 8.065506}}},
		"an upset":       {[]Rating{{30, 3}, {20, 6}}, []int{2, 1}, []Rating{{29.239997, 2.989428}, {23.040014, 5.828693}}},
		"an uneven draw": {[]Rating{{30, 3}, {20, 6}}, []int{1, 1}, []Rating{{29.743988, 2.989428}, {21.024049, 5.828693}}},
		"four": {
			[]Rating{fresh, fresh, fresh, fresh},
			[]int{1, 2, 3, 4},
			[]Rating{{27.795085, 8.263161}, {26.552825, 8.179214}, {24.689435, 8.083731}, {20.962655, 8.083731}},
		},
		"four with a tie": {
			[]Rating{{28, 2}, {22, 7}, fresh, {31.5, 4}},
			[]int{2, 1, 2, 4},
			[]Rating{{27.974791, 1.998893}, {24.800131, 6.941659}, {25.096938, 8.035463}, {30.664172, 3.980012}},
		},
	} {
		if diff := cmp.Diff(test.want, Rate(test.before, test.places), cmpopts.EquateApprox(0, 1e-6)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}
