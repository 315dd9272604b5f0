package fault

import (
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"slices"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/players/outbound"
)

// Public leaves out of a fault what the bot and the network said, which may hold the
// bot's secret URL. It returns nil for nil, and changes nothing in a fault that it returned.
func Public(fault *battlesnake.Fault) *battlesnake.Fault {
	if fault == nil {
		return nil
	}
	message := fault.Message
	switch fault.Kind {
	case battlesnake.Timeout: // its words are all ours
	case battlesnake.Unreachable:
		message = whyUnreachable(fault)
	case battlesnake.BadStatus:
		message = fmt.Sprintf("answered with status %d", fault.Status)
	default:
		message = fmt.Sprintf("gave an %s", fault.Kind)
	}
	return &battlesnake.Fault{Kind: fault.Kind, Message: message, Status: fault.Status}
}

const (
	unreachable    = "could not be reached"
	refused        = unreachable + " (connection refused)"
	privateNetwork = unreachable + " (its network is not allowed)"
	unknownName    = unreachable + " (its name was not found)"
	shortage       = "was not asked, because the server had run out of connections"
	badCertificate = unreachable + " (its certificate is not valid)"
)

func whyUnreachable(fault *battlesnake.Fault) string {
	switch {
	case slices.Contains([]string{refused, privateNetwork, unknownName, badCertificate, shortage}, fault.Message):
		return fault.Message // a stored fault has lost its cause
	case outbound.IsShortage(fault):
		return shortage
	case outbound.IsRefusal(fault):
		return refused
	case errors.Is(fault, outbound.ErrPrivate):
		return privateNetwork
	case errors.As(fault, new(*net.DNSError)):
		return unknownName
	case errors.As(fault, new(*tls.CertificateVerificationError)):
		return badCertificate
	}
	return unreachable
}
