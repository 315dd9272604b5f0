package outbound

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
	"syscall"

	"code.dny.dev/ssrf"
)

// Ranges are the private addresses that guests may use after all.
type Ranges []netip.Prefix

// Link-local addresses are not among these: cloud machines keep their credentials there.
var allowable = []string{"10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "127.0.0.0/8", "fc00::/7", "::1/128"}

// ParseRanges reads ranges such as 192.168.1.0/24, and single addresses.
func ParseRanges(texts []string) (Ranges, error) {
	ranges := Ranges{}
	for _, text := range texts {
		prefix, err := netip.ParsePrefix(strings.TrimSpace(text))
		if ip, notOne := netip.ParseAddr(strings.TrimSpace(text)); notOne == nil {
			prefix, err = ip.Prefix(ip.BitLen())
		}
		if err != nil {
			return nil, fmt.Errorf("%.60q is not a range of addresses, such as 192.168.1.0/24", text)
		}
		holds := func(private string) bool {
			whole := netip.MustParsePrefix(private)
			return whole.Contains(prefix.Addr()) && whole.Bits() <= prefix.Bits()
		}
		if !slices.ContainsFunc(allowable, holds) {
			return nil, fmt.Errorf("%v is not a private range; it must lie within one of %s", prefix, strings.Join(allowable, ", "))
		}
		ranges = append(ranges, prefix.Masked())
	}
	return ranges, nil
}

// String has spaces between the ranges.
func (r Ranges) String() string { return strings.Trim(fmt.Sprint([]netip.Prefix(r)), "[]") }

var guard = ssrf.New(ssrf.WithAnyPort())

func (r Ranges) permit(ip netip.Addr) bool {
	ip, network := ip.Unmap(), "tcp6"
	if ip.Is4() {
		network = "tcp4"
	}
	return slices.ContainsFunc(r, func(p netip.Prefix) bool { return p.Contains(ip) }) ||
		guard.Safe(network, netip.AddrPortFrom(ip, 80).String(), nil) == nil
}

func (r Ranges) beforeDialling(_, address string, _ syscall.RawConn) error {
	if to, err := netip.ParseAddrPort(address); err != nil || !r.permit(to.Addr()) {
		return ErrPrivate
	}
	return nil
}

// Bar reports, without connecting, whether a guest's host name leads only to addresses that
// [Public] would refuse. It gives an early answer, and is no guard: a name can change.
func (r Ranges) Bar(ctx context.Context, host string) bool {
	addresses, err := net.DefaultResolver.LookupNetIP(ctx, "ip", host)
	return err == nil && !slices.ContainsFunc(addresses, r.permit)
}
