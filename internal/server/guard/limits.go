package guard

import (
	"runtime"

	"github.com/coil-arena/coil/internal/server/limit"
)

// UsualPeople is how many may play from behind one address: a class.
const UsualPeople = 40

// Rate is something of which an address may use only so much in a while. docs/hosts/limits.md has them all.
type Rate int

// The rates.
const (
	Requests Rate = iota
	APICalls
	Rooms
	Guesses
	Uploads
	UploadKilobytes
	BotCalls
	ChoreMilliseconds
	Messages
	Chat
	ProfileChanges
	Drafts
	RunMilliseconds
)

// Quota is something of which an address may hold only so much at once.
type Quota int

// The quotas.
const (
	Connections Quota = iota
	OpenRequests
	Sockets
	OpenUploadKilobytes
	OpenGameKilobytes
	Downloads
	Thoughts
	Bots
	Reviews
	Runs
	SeatedPrograms
)

// An address has the allowance of its people, and the server that of its processors.
var rates = [...]struct {
	name                       string
	forClass, forEachProcessor limit.Pace
}{
	Requests:          {"requests", pace(10_000, 500), pace(200_000, 10_000)}, // a first visit fetches some 90 files
	APICalls:          {"API calls", pace(1000, 200), pace(10_000, 2000)},
	Rooms:             {"new rooms", pace(200, 0.5), pace(2000, 20)},
	Guesses:           {"wrong codes", pace(200, 0.5), pace(10_000, 50)},
	Uploads:           {"uploads", pace(200, 0.2), pace(1000, 1)},
	UploadKilobytes:   {"uploaded bytes", pace(200<<10, 20), pace(500<<10, 100)},
	BotCalls:          {"requests for bots and reviews", pace(200, 2), pace(1000, 10)},
	ChoreMilliseconds: {"replays and exports", pace(60_000, 250), pace(120_000, 500)},
	Messages:          {"messages", pace(3200, 1600), pace(50_000, 25_000)},
	Chat:              {"chat lines", pace(120, 10), pace(1000, 250)},
	ProfileChanges:    {"changes to profiles", pace(400, 4), pace(2000, 50)},
	Drafts:            {"saves of code", pace(400, 30), pace(1000, 50)},
	RunMilliseconds:   {"time for workshop bots", pace(600_000, 1000), pace(600_000, 1000)},
}

var quotas = [...]struct {
	name                       string
	forClass, forEachProcessor int
}{
	Connections:         {"connections", 480, 4000}, // a browser opens six
	OpenRequests:        {"requests in progress", 400, 2000},
	Sockets:             {"players", 160, 10_000}, // --max-players comes first
	OpenUploadKilobytes: {"uploads in progress", 64 << 10, 128 << 10},
	OpenGameKilobytes:   {"games being sent", 64 << 10, 128 << 10},
	Downloads:           {"downloads in progress", 40, 40},
	Thoughts:            {"moves in progress", 40, 32},
	Bots:                {"bots in play", 1200, 2500}, // three experts for everyone
	Reviews:             {"reviews waiting", 40, 40},
	Runs:                {"workshop runs in progress", 80, 100},
	SeatedPrograms:      {"workshop bots in rooms", 40, 40},
}

func pace(burst int, perSecond float64) limit.Pace {
	return limit.Pace{Burst: burst, PerSecond: perSecond}
}

type limits struct {
	rates  [len(rates)]*limit.Rate
	quotas [len(quotas)]*limit.Quota
}

// newLimits never gives an address more than half of what the whole server has.
func newLimits(people int) (l limits) {
	processors := runtime.GOMAXPROCS(0)
	for i, r := range rates {
		each := pace(r.forClass.Burst*people/UsualPeople, r.forClass.PerSecond*float64(people)/UsualPeople)
		overall := pace(max(2*each.Burst, r.forEachProcessor.Burst*processors), max(2*each.PerSecond, r.forEachProcessor.PerSecond*float64(processors)))
		l.rates[i] = limit.NewRate(r.name, each, overall)
	}
	for i, q := range quotas {
		each := q.forClass * people / UsualPeople
		l.quotas[i] = limit.NewQuota(q.name, each, max(2*each, q.forEachProcessor*processors))
	}
	return l
}
