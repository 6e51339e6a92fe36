package web

import (
	"cmp"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"rulesrun/internal/diag"
)

// A Venue says where a shared game listens. The zero Venue is the best of the local networks, on any port.
type Venue struct {
	// host is one address, or is unspecified for all of them, or is not valid for the umpire's choice.
	host netip.Addr
	// port is 0 for the one that the game last had, or failing that any.
	port uint16
}

var loopback = netip.AddrFrom4([4]byte{127, 0, 0, 1})

// ParseVenue reads an address, a port, or both.
func ParseVenue(text string) (v Venue, err error) {
	host, port, err := net.SplitHostPort(text)
	if err != nil {
		host, port = text, "0"
		if _, err := strconv.Atoi(text); err == nil {
			host, port = "", text
		}
	}
	number, err := strconv.ParseUint(port, 10, 16)
	v.port = uint16(number)
	switch {
	case host == "localhost":
		v.host = loopback
	case host != "" && err == nil:
		v.host, err = netip.ParseAddr(host)
	}
	if err != nil {
		return Venue{}, diag.BadRequest.Usagef("%q is not an address to listen on", text).
			Hintf("Give this computer's address in figures, a port, or both: 192.168.1.20, 8080 or 192.168.1.20:8080")
	}
	return Venue{v.host.Unmap(), v.port}, nil
}

// A Network is one on which phones may reach this computer.
type Network struct {
	// Address is this computer's.
	Address netip.Addr `json:"address"`
	Name    string     `json:"network"`
}

// networks lists those that the links may name, the likeliest first.
func (v Venue) networks(adapters func() []adapter) []Network {
	if v.host.IsValid() && !v.host.IsUnspecified() {
		return []Network{{Address: v.host}}
	}
	return localNetworks(adapters())
}

// An adapter is one address of one of the computer's network interfaces.
type adapter struct {
	Network
	flags net.Flags
}

func machineAdapters() (found []adapter) {
	interfaces, _ := net.Interfaces() // what cannot be listed is not offered
	for _, each := range interfaces {
		addresses, _ := each.Addrs()
		for _, address := range addresses {
			if prefix, err := netip.ParsePrefix(address.String()); err == nil {
				found = append(found, adapter{Network{prefix.Addr(), each.Name}, each.Flags})
			}
		}
	}
	return found
}

// localNetworks leaves out any address that the internet could reach, and those of IPv6, which are too long to type.
func localNetworks(adapters []adapter) []Network {
	const working = net.FlagUp | net.FlagRunning
	adapters = slices.DeleteFunc(slices.Clone(adapters), func(a adapter) bool {
		local := a.Address.IsPrivate() || a.Address.IsLinkLocalUnicast()
		return a.flags&working != working || !a.Address.Is4() || !local
	})
	slices.SortStableFunc(adapters, func(a, b adapter) int { return cmp.Compare(a.rank(), b.rank()) })
	networks := []Network{}
	for _, a := range adapters {
		networks = append(networks, a.Network)
	}
	return networks
}

// hotspots are the addresses that Windows and Linux take when they run one.
var hotspots = []string{"192.168.137.1", "10.42.0.1"}

// rank is lowest for the adapter that phones are likeliest to be on. Systems tell an adapter's kind only by its name.
func (a adapter) rank() int {
	named := func(starts ...string) bool {
		return slices.ContainsFunc(starts, func(s string) bool { return strings.HasPrefix(strings.ToLower(a.Name), s) })
	}
	switch {
	case slices.Contains(hotspots, a.Address.String()):
		return 0
	case a.Address.IsLinkLocalUnicast(), a.flags&net.FlagPointToPoint != 0,
		named("veth", "virtualbox", "vbox", "vmware", "vmnet", "virbr", "docker", "br-"):
		return 3
	case named("wi-fi", "wifi", "wl"):
		return 1
	}
	return 2
}
