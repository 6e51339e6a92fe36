package web

import (
	"fmt"
	"net"
	"net/netip"
	"testing"
)

func TestTheChoiceOfAddresses(t *testing.T) {
	const up = net.FlagUp | net.FlagRunning
	on := func(name, address string, flags net.Flags) adapter {
		return adapter{Network{netip.MustParseAddr(address), name}, flags}
	}
	laptop := func() []adapter {
		return []adapter{
			on("Loopback", "127.0.0.1", up), on("vEthernet (WSL)", "172.20.0.1", up), on("Ethernet", "10.0.0.7", up),
			on("Ethernet 2", "10.1.0.7", net.FlagUp), on("Mobile", "203.0.113.9", up), on("Wi-Fi", "fd00::5", up),
			on("Wi-Fi", "192.168.1.20", up), on("Hotspot", "192.168.137.1", up),
		}
	}
	const all = "[{192.168.137.1 Hotspot} {192.168.1.20 Wi-Fi} {10.0.0.7 Ethernet} {172.20.0.1 vEthernet (WSL)}]"
	for text, want := range map[string]string{
		"": "0 " + all, "8080": "8080 " + all, ":8080": "8080 " + all, "0.0.0.0:80": "80 " + all,
		"10.0.0.7": "0 [{10.0.0.7 }]", "localhost:0": "0 [{127.0.0.1 }]", "[fd00::5]:81": "81 [{fd00::5 }]",
		"club.example": "", "10.0.0.7:70000": "", "http://10.0.0.7": "", "10.0.0": "", "-1": "",
	} {
		got := ""
		if venue, err := ParseVenue(text); err == nil {
			got = fmt.Sprint(venue.port, venue.networks(laptop))
		}
		if got != want {
			t.Errorf("%q gives %q, not %q", text, got, want)
		}
	}

	networks := localNetworks(laptop())
	var none netip.Addr
	best, wifi, gone := networks[0].Address, networks[1].Address, netip.MustParseAddr("10.9.9.9")
	for _, c := range []struct{ wanted, last, want netip.Addr }{
		{none, none, best}, {none, wifi, wifi}, {none, gone, best}, {best, wifi, best}, {gone, wifi, none},
	} {
		got, err := chooseAddress(networks, c.wanted, c.last)
		if (err == nil) != c.want.IsValid() || err == nil && got != c.want {
			t.Errorf("%v gives %s, %v", c, got, err)
		}
	}
	if _, err := chooseAddress(nil, none, wifi); err == nil {
		t.Error("an address was chosen with no network")
	}
}
