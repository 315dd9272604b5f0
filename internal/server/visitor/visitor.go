// Package visitor tells where a request comes from, and whether it is meant for this server.
// It decides nothing else about it.
package visitor

import (
	"context"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// Visitor is the sender of a request. Servers tell each other of one in its JSON, so rename no field.
type Visitor struct {
	// IP is the zero value if the connection has none.
	IP netip.Addr
	// Local is set for a request from this computer that no proxy has passed on.
	Local bool
	// Proxied is set if a trusted proxy gave the IP, and Disbelieved if another tried to.
	Proxied, Disbelieved bool
}

// Address is what limits and bans go by.
func (v Visitor) Address() netip.Prefix { return AddressOf(v.IP) }

// AddressOf widens an IPv6 address to its /64, all of which one household has.
func AddressOf(ip netip.Addr) netip.Prefix {
	address, _ := ip.Prefix(min(ip.BitLen(), 64))
	return address
}

// Describe writes a range of one address as that address.
func Describe(addresses netip.Prefix) string {
	if addresses.IsSingleIP() {
		return addresses.Addr().String()
	}
	return addresses.String()
}

// ParseRange reads an address, or a range such as 10.0.0.0/8.
func ParseRange(text string) (netip.Prefix, error) {
	if ip := ParseIP(text); ip.IsValid() {
		return ip.Prefix(ip.BitLen())
	}
	addresses, err := netip.ParsePrefix(strings.TrimSpace(text))
	if err != nil || addresses.Addr().Is4In6() {
		return netip.Prefix{}, fmt.Errorf("%.60q is not an address or a range, such as 127.0.0.1 or 10.0.0.0/8", text)
	}
	return addresses.Masked(), nil
}

// ParseIP reads an address with or without a port, and returns the zero value for anything else.
func ParseIP(text string) netip.Addr {
	text = strings.TrimSpace(text)
	ip, _ := netip.ParseAddr(strings.TrimSuffix(strings.TrimPrefix(text, "["), "]"))
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		ip = withPort.Addr()
	}
	return ip.Unmap().WithZone("")
}

// Proxies are the addresses whose X-Forwarded-For is believed.
type Proxies []netip.Prefix

// Include reports whether an address is one of them.
func (p Proxies) Include(ip netip.Addr) bool {
	return slices.ContainsFunc(p, func(proxy netip.Prefix) bool { return proxy.Contains(ip) })
}

var signsOfAProxy = []string{"X-Forwarded-For", "Forwarded", "X-Real-Ip", "X-Forwarded-Host", "X-Forwarded-Proto", "Via"}

type forwardedKey struct{}

// Forwarded returns a request that another of Coil's servers has passed on, which has told who sent it.
func Forwarded(r *http.Request, from Visitor) *http.Request {
	return r.WithContext(context.WithValue(r.Context(), forwardedKey{}, from))
}

// IsForwarded reports whether a request came from [Forwarded].
func IsForwarded(r *http.Request) bool { return r.Context().Value(forwardedKey{}) != nil }

// Identify reads X-Forwarded-For from the right, for as long as a trusted proxy wrote it. What
// is further left is the sender's own claim.
func (p Proxies) Identify(r *http.Request) Visitor {
	if from, ok := r.Context().Value(forwardedKey{}).(Visitor); ok {
		return from
	}
	v := Visitor{IP: ParseIP(r.RemoteAddr)}
	forwarded := slices.ContainsFunc(signsOfAProxy, func(name string) bool { return r.Header[name] != nil })
	v.Local = v.IP.IsLoopback() && !forwarded && IsLoopbackName(nameOf(r))
	hops := r.Header["X-Forwarded-For"]
	if !p.Include(v.IP) {
		v.Disbelieved = hops != nil
		return v
	}
	for _, hop := range slices.Backward(strings.Split(strings.Join(hops, ","), ",")) {
		ip := ParseIP(hop)
		if !ip.IsValid() || !p.Include(v.IP) {
			break
		}
		v.IP, v.Proxied = ip, true
	}
	return v
}

func nameOf(r *http.Request) string { return plainName((&url.URL{Host: r.Host}).Hostname()) }

func plainName(name string) string { return strings.ToLower(strings.TrimSuffix(name, ".")) }

// IsLoopbackName reports whether a host name leads everyone to their own computer.
func IsLoopbackName(name string) bool {
	ip := ParseIP(name)
	return name == "localhost" || ip.IsLoopback() || ip.IsUnspecified()
}
