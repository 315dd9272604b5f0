// Package limit counts what each address uses, and what all of them do together. It does not
// know what the things are.
package limit

import (
	"context"
	"maps"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// UnknownWait is a guess, for when nobody knows how soon others will let go.
const UnknownWait = 5 * time.Second

// Exceeded is the error of every limit.
type Exceeded struct {
	// Name is the limit's, such as "new rooms".
	Name string
	// Overall is false if it was the limit for one address.
	Overall bool
	// Wait is how long to leave before trying again.
	Wait time.Duration
}

func (e *Exceeded) Error() string {
	if e.Overall {
		return "the server has too many " + e.Name + "; try again in a moment"
	}
	return "too many " + e.Name + " from your network; try again in a moment"
}

// Pace allows a burst at once, which is earned back at so much a second.
type Pace struct {
	Burst     int
	PerSecond float64
}

func (p Pace) bucket() *rate.Limiter { return rate.NewLimiter(rate.Limit(p.PerSecond), p.Burst) }

const (
	sweepInterval = time.Minute
	// Beyond this many addresses that have used some, new ones have only the overall limit.
	maxAddresses = 100_000
)

// Rate limits how often something happens.
type Rate struct {
	name string
	each Pace

	mu        sync.Mutex
	overall   *rate.Limiter
	addresses map[netip.Prefix]*rate.Limiter
	swept     time.Time
}

// NewRate returns a limit with a pace for each address, and one for all.
func NewRate(name string, each, overall Pace) *Rate {
	return &Rate{name: name, each: each, overall: overall.bucket(), addresses: map[netip.Prefix]*rate.Limiter{}}
}

// Take uses up n, or else nothing: an address that is over its limit cannot drain the overall one.
// More than a whole burst counts as that, so that nothing is refused for ever.
func (r *Rate) Take(address netip.Prefix, n int) error {
	n = min(n, r.each.Burst)
	r.mu.Lock()
	defer r.mu.Unlock()
	now := time.Now()
	own := r.bucketOf(address, now)
	for _, bucket := range []*rate.Limiter{own, r.overall} {
		if lacking := float64(n) - bucket.TokensAt(now); lacking > 0 {
			return &Exceeded{r.name, bucket == r.overall, time.Duration(lacking / float64(bucket.Limit()) * float64(time.Second))}
		}
	}
	own.AllowN(now, n)
	r.overall.AllowN(now, n)
	return nil
}

// Settle corrects a [Rate.Take] once the true cost is known. It uses up more even if that
// leaves a debt, or gives some back if more is negative.
func (r *Rate) Settle(address netip.Prefix, more int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	now := time.Now()
	for _, bucket := range []*rate.Limiter{r.bucketOf(address, now), r.overall} {
		bucket.ReserveN(now, min(more, bucket.Burst()))
	}
}

// Wait uses up n, as soon as it has been earned. The overall limit is charged only then, so
// that one address's debt delays nobody else.
func (r *Rate) Wait(ctx context.Context, address netip.Prefix, n int) error {
	n = min(n, r.each.Burst)
	r.mu.Lock()
	own := r.bucketOf(address, time.Now())
	r.mu.Unlock()
	if err := own.WaitN(ctx, n); err != nil {
		return err
	}
	return r.overall.WaitN(ctx, n)
}

func (r *Rate) bucketOf(address netip.Prefix, now time.Time) *rate.Limiter {
	if now.Sub(r.swept) >= sweepInterval {
		r.swept = now
		maps.DeleteFunc(r.addresses, func(_ netip.Prefix, b *rate.Limiter) bool { return b.TokensAt(now) >= float64(b.Burst()) })
	}
	own, known := r.addresses[address]
	if !known {
		if own = r.each.bucket(); len(r.addresses) < maxAddresses {
			r.addresses[address] = own
		}
	}
	return own
}

// Quota limits how much is held at once.
type Quota struct {
	name          string
	each, overall int

	mu    sync.Mutex
	total int
	held  map[netip.Prefix]int
}

// NewQuota returns a limit with an amount for each address, and one for all.
func NewQuota(name string, each, overall int) *Quota {
	return &Quota{name: name, each: each, overall: overall, held: map[netip.Prefix]int{}}
}

// Hold takes n until release is called, which must be once. More than an address may have counts as all of that.
func (q *Quota) Hold(address netip.Prefix, n int) (release func(), err error) {
	n = min(n, q.each)
	q.mu.Lock()
	defer q.mu.Unlock()
	if ownFits := q.held[address]+n <= q.each; !ownFits || q.total+n > q.overall {
		return nil, &Exceeded{q.name, ownFits, UnknownWait}
	}
	q.add(address, n)
	return func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		q.add(address, -n)
	}, nil
}

func (q *Quota) add(address netip.Prefix, n int) {
	q.total += n
	if q.held[address] += n; q.held[address] == 0 {
		delete(q.held, address)
	}
}
