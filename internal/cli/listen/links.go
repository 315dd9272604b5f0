package listen

import (
	"cmp"
	"fmt"
	"io"
	"net"
	"net/netip"
	"slices"
	"strings"

	"rsc.io/qr"

	"github.com/coil-arena/coil/internal/cli/terminal"
)

// Links are the ways to reach a server.
type Links struct {
	Here       string
	Public     string   // behind a proxy
	lan        []string // the likeliest first
	onlyHere   bool
	listenPort uint16
}

// LinksTo works out the links to a port from the machine's addresses.
func LinksTo(listening netip.AddrPort, lan []netip.Addr) Links {
	link := func(ip netip.Addr) string { return "http://" + netip.AddrPortFrom(ip, listening.Port()).String() }
	ip := listening.Addr().Unmap()
	l := Links{Here: link(ip), onlyHere: ip.IsLoopback(), listenPort: listening.Port()}
	switch {
	case ip.IsUnspecified():
		l.Here = link(netip.AddrFrom4([4]byte{127, 0, 0, 1}))
		for _, ip := range lan {
			l.lan = append(l.lan, link(ip))
		}
	case !l.onlyHere:
		l.lan = []string{l.Here}
	}
	return l
}

// FirstLAN returns the likeliest link for other devices, or "".
func (l Links) FirstLAN() string {
	if len(l.lan) == 0 {
		return ""
	}
	return l.lan[0]
}

// Announce prints the links, and on a terminal a QR code.
func (l Links) Announce(out io.Writer, hostPath string) {
	fmt.Fprintf(out, "Coil is ready: %s\n", l.Here)
	fmt.Fprintf(out, "The host's link, to run the server and use bots on this computer or network (keep it to yourself): %s%s\n", cmp.Or(l.Public, l.Here), hostPath)
	switch {
	case l.Public != "":
		fmt.Fprintf(out, "Others join at %s\n", l.Public)
	case l.onlyHere:
		fmt.Fprintf(out, "Only this computer can open it. To let others join, use --addr :%d\n", l.listenPort)
	case len(l.lan) == 0:
		fmt.Fprintln(out, "This computer has no network address, so others cannot join yet.")
	default:
		fmt.Fprintf(out, "On your network: %s\n", strings.Join(l.lan, " or "))
		printQR(out, l.lan[0])
	}
}

// lanAddresses returns this machine's IPv4 addresses, other than loopback.
func lanAddresses() []netip.Addr {
	var found []netip.Addr
	interfaces, _ := net.Interfaces() // with none, announce says so
	for _, network := range interfaces {
		addresses, _ := network.Addrs()
		for _, address := range addresses {
			prefix, err := netip.ParsePrefix(address.String())
			if ip := prefix.Addr(); err == nil && network.Flags&net.FlagRunning != 0 && ip.Is4() && !ip.IsLoopback() {
				found = append(found, ip)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b netip.Addr) int { return unlikeliness(a) - unlikeliness(b) })
	return found
}

// unlikeliness ranks home and office ranges before those of containers and VPNs.
func unlikeliness(ip netip.Addr) int {
	ranges := []string{"192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "0.0.0.0/0"}
	return slices.IndexFunc(ranges, func(r string) bool { return netip.MustParsePrefix(r).Contains(ip) })
}

// printQR draws two rows of the code in each line of text, light on dark.
func printQR(out io.Writer, link string) {
	code, err := qr.Encode(link, qr.L)
	if err != nil {
		return // the link above is enough
	}
	// Fixed colours keep the code the right way round in a light terminal.
	before, after := "", ""
	if terminal.IsTerminal(out) {
		before, after = "\x1b[97;40m", "\x1b[0m"
	}
	const margin = 2
	blocks := map[[2]bool]string{{false, false}: "█", {false, true}: "▀", {true, false}: "▄", {true, true}: " "}
	for y := -margin; y < code.Size+margin; y += 2 {
		var line strings.Builder
		for x := -margin; x < code.Size+margin; x++ {
			line.WriteString(blocks[[2]bool{code.Black(x, y), code.Black(x, y+1)}])
		}
		fmt.Fprintln(out, before+line.String()+after)
	}
}
