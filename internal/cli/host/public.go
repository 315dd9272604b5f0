package host

import (
	"fmt"

	"github.com/spf13/pflag"

	"github.com/coil-arena/coil/internal/server"
	"github.com/coil-arena/coil/internal/server/api/liveapi"
	"github.com/coil-arena/coil/internal/server/guard"
	"github.com/coil-arena/coil/internal/server/visitor"
)

// publicFlags say how a server is reached from the internet, and by how many.
type publicFlags struct {
	urls, proxies                []string
	maxPlayers, peoplePerAddress int
	noChat                       bool
}

func (p *publicFlags) register(flags *pflag.FlagSet) {
	flags.StringSliceVar(&p.urls, "public-url", nil, "a `URL` at which people reach the server, such as https://coil.example.com; other public names are refused")
	flags.StringSliceVar(&p.proxies, "trusted-proxy", nil, "the `ADDRESS` or range of a proxy whose X-Forwarded-For is believed")
	flags.IntVar(&p.maxPlayers, "max-players", liveapi.UsualMaxPlayers(), "the most people to let in at once; fewer are while ticks run late. \"coil load\" measures what a server holds")
	flags.IntVar(&p.peoplePerAddress, "people-per-address", guard.UsualPeople, "how many people may share an address; every limit by address grows with it")
	flags.BoolVar(&p.noChat, "no-chat", false, "keep chat off")
}

func (p *publicFlags) config() (server.Config, error) {
	const maxPeople = 100_000
	config := server.Config{MaxPlayers: p.maxPlayers, PeoplePerAddress: p.peoplePerAddress, NoChat: p.noChat}
	if p.maxPlayers < 1 {
		return config, fmt.Errorf("--max-players is %d, but must be at least 1", p.maxPlayers)
	}
	if p.peoplePerAddress < 1 || p.peoplePerAddress > maxPeople {
		return config, fmt.Errorf("--people-per-address is %d, but must be from 1 to %d", p.peoplePerAddress, maxPeople)
	}
	for _, text := range p.urls {
		origin, err := visitor.ParseOrigin(text)
		if err != nil {
			return config, fmt.Errorf("--public-url: %w", err)
		}
		config.Origins = append(config.Origins, origin)
	}
	for _, text := range p.proxies {
		proxy, err := visitor.ParseRange(text)
		if err != nil {
			return config, fmt.Errorf("--trusted-proxy: %w", err)
		}
		config.Proxies = append(config.Proxies, proxy)
	}
	return config, nil
}
