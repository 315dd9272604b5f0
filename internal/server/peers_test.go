package server

import (
	"strings"
	"sync"
	"testing"

	"github.com/coil-arena/coil/internal/store"
	"github.com/coil-arena/coil/internal/testkit/pgtest"
)

func TestServersThatStartTogetherShareATokenAndTellOfClashingFlags(t *testing.T) {
	database, configs := pgtest.URL(t), []Config{{Name: "a"}, {Name: "a"}, {Name: "c", NoChat: true}}
	for i := range configs {
		games, err := store.OpenPostgres(t.Context(), database)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = games.Close() })
		configs[i].Store, configs[i].PeerAddr = games, "127.0.0.1:0"
	}
	servers := make([]*Server, len(configs))
	var starting sync.WaitGroup
	for i, config := range configs {
		starting.Go(func() {
			var err error
			if servers[i], err = New(config); err != nil {
				t.Error(err)
				return
			}
			t.Cleanup(servers[i].Close)
		})
	}
	if starting.Wait(); t.Failed() {
		return
	}
	for _, s := range servers {
		if s.HostPath() != servers[0].HostPath() {
			t.Errorf("the host's link is %s on one server, and %s on another", s.HostPath(), servers[0].HostPath())
		}
	}
	warnings := servers[0].peerWarnings(t.Context())
	if all := strings.Join(warnings, "\n"); len(warnings) != 2 || !strings.Contains(all, "same --server-name") || !strings.Contains(all, "differs from this one in --no-chat") {
		t.Errorf("got %q", warnings)
	}
}
