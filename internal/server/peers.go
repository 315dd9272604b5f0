package server

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/coil-arena/coil/internal/server/cluster"
	"github.com/coil-arena/coil/internal/server/identity"
	"github.com/coil-arena/coil/internal/server/secret"
)

const (
	askHostToken = "host-token"
	askFlags     = "flags"
)

// openCluster also takes the other servers' host token, unless this one was given its own. The host
// then stays signed in through an upgrade, though the database never has the token.
func (s *Server) openCluster(ctx context.Context) (err error) {
	c := &s.config
	if s.cluster, err = cluster.Open(ctx, cluster.Config{Store: c.Store, Log: c.Log, Addr: c.PeerAddr}); err != nil {
		return err
	}
	cluster.Answer(s.cluster, askHostToken, func(context.Context, struct{}) (string, error) { return c.HostToken, nil })
	cluster.Answer(s.cluster, askFlags, func(context.Context, struct{}) (flags, error) { return s.flags(), nil })
	if c.HostToken == "" {
		for _, reply := range cluster.Ask[string](ctx, s.cluster, s.cluster.Peers(), askHostToken, struct{}{}) {
			c.HostToken = cmp.Or(c.HostToken, reply.Value)
		}
	}
	return nil
}

func (s *Server) startCluster(ctx context.Context) error {
	member, host := s.live.Member(), ""
	if len(s.config.HostToken) >= identity.ShortestSafeToken {
		host = secret.Fingerprint(s.config.HostToken)
	}
	games := member.Status
	member.Site, member.Status = s.Guard, func() cluster.Status {
		status := games()
		status.Host = host
		return status
	}
	if err := s.cluster.Start(ctx, member); err != nil {
		return err
	}
	for _, reply := range s.askFlags(ctx) {
		if reply.Err == nil { // the cluster has told of those that are silent
			for _, warning := range s.flags().clashes(reply) {
				s.config.Log.Warn(warning)
			}
		}
	}
	return nil
}

// flags are what servers check of each other.
type flags struct {
	Name string `json:"name"`
	// Shared should be alike everywhere. They are by the flag's name.
	Shared map[string]string `json:"shared"`
}

func (s *Server) flags() flags {
	c := &s.config
	return flags{c.Name, map[string]string{"--public-url": fmt.Sprint(c.Origins), "--keep": fmt.Sprint(c.Keep), "--no-chat": fmt.Sprint(c.NoChat)}}
}

func (s *Server) askFlags(ctx context.Context) []cluster.Reply[flags] {
	return cluster.Ask[flags](ctx, s.cluster, s.cluster.Peers(), askFlags, struct{}{})
}

func (f flags) clashes(other cluster.Reply[flags]) (warnings []string) {
	if other.Err != nil {
		return []string{fmt.Sprintf("the server at %v does not answer this one; if it is running, check its --peer-addr and any firewall", other.From)}
	}
	if f.Name != "" && f.Name == other.Value.Name {
		warnings = append(warnings, fmt.Sprintf("the server at %v has the same --server-name, so a proxy cannot tell it from this one", other.From))
	}
	for _, flag := range slices.Sorted(maps.Keys(f.Shared)) {
		if theirs, known := other.Value.Shared[flag]; known && theirs != f.Shared[flag] {
			warnings = append(warnings, fmt.Sprintf("the server at %v differs from this one in %s; give all servers the same flags", other.From, flag))
		}
	}
	return warnings
}

func (s *Server) peerWarnings(ctx context.Context) (warnings []string) {
	for _, reply := range s.askFlags(ctx) {
		warnings = append(warnings, s.flags().clashes(reply)...)
	}
	return warnings
}
