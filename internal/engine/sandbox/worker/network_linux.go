package worker

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/vishvananda/netlink"
	"golang.org/x/sys/unix"
)

// makeNetwork returns the boxes' network namespace. A cable joins it to the
// worker's own, which has no other link and takes every IPv4 address for itself.
// With the listeners on that side, the agent neither sees them nor lacks their ports.
func makeNetwork() (netns int, err error) {
	// With one hardware address at both ends the cable needs no ARP.
	hardware := net.HardwareAddr{0x02, 0x42, 0x64, 0x5f, 0xfe, 0x17}
	host := func(ip net.IP) *net.IPNet { return &net.IPNet{IP: ip, Mask: net.CIDRMask(32, 32)} }
	boxAddress := host(net.IP{100, 95, 254, 23})
	everywhere := &net.IPNet{IP: net.IPv4zero.To4(), Mask: net.CIDRMask(0, 32)}

	outside, err := unix.Open("/proc/self/ns/net", unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return 0, err
	}
	defer unix.Close(outside)
	// From Linux 6.1, the boxes can have a small table of connections of their own, which is quick to list.
	_ = setNet("ipv4/tcp_child_ehash_entries", "1024")
	err = onOwnThread(func() error {
		if err := unix.Unshare(unix.CLONE_NEWNET); err != nil {
			return err
		}
		if netns, err = unix.Open("/proc/thread-self/ns/net", unix.O_RDONLY|unix.O_CLOEXEC, 0); err != nil {
			return err
		}
		attrs := netlink.NewLinkAttrs()
		attrs.Name, attrs.HardwareAddr = cableName, hardware
		veth := netlink.NewVeth(attrs)
		veth.PeerName, veth.PeerHardwareAddr, veth.PeerNamespace = cableName, hardware, netlink.NsFd(outside)
		if err := netlink.LinkAdd(veth); err != nil {
			return fmt.Errorf("adding a veth link: %w", err)
		}
		lo, cable, err := raiseLinks()
		if err != nil {
			return err
		}
		loopback := net.IP{127, 0, 0, 1}
		return errors.Join(
			// The rest of 127/8 goes down the cable too.
			netlink.AddrDel(lo, &netlink.Addr{IPNet: &net.IPNet{IP: loopback, Mask: net.CIDRMask(8, 32)}}),
			netlink.AddrAdd(lo, &netlink.Addr{IPNet: host(loopback), Scope: unix.RT_SCOPE_HOST}),
			netlink.AddrAdd(cable, &netlink.Addr{IPNet: boxAddress}),
			netlink.RouteAdd(&netlink.Route{Dst: everywhere, LinkIndex: cable.Attrs().Index, Scope: netlink.SCOPE_LINK}),
			setNet("ipv4/ping_group_range", "0 0"),
		)
	})
	if err != nil {
		return 0, err
	}
	lo, cable, err := raiseLinks()
	if err != nil {
		return 0, err
	}
	return netns, errors.Join(
		netlink.RouteAdd(&netlink.Route{
			Dst: everywhere, LinkIndex: lo.Attrs().Index,
			Table: unix.RT_TABLE_LOCAL, Type: unix.RTN_LOCAL, Scope: netlink.SCOPE_HOST,
		}),
		netlink.RouteAdd(&netlink.Route{
			Dst: boxAddress, LinkIndex: cable.Attrs().Index,
			Table: unix.RT_TABLE_LOCAL, Scope: netlink.SCOPE_LINK,
		}),
	)
}

const cableName = "eth0"

// raiseLinks does what both ends of the cable need, in this thread's namespace.
func raiseLinks() (lo, cable netlink.Link, err error) {
	if lo, err = netlink.LinkByName("lo"); err != nil {
		return nil, nil, err
	}
	if cable, err = netlink.LinkByName(cableName); err != nil {
		return nil, nil, err
	}
	if err := setNet("ipv6/conf/"+cableName+"/disable_ipv6", "1"); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, err
	}
	return lo, cable, errors.Join(
		setNet("ipv4/conf/all/route_localnet", "1"),
		// A closed connection leaves nothing for the next box to find.
		setNet("ipv4/tcp_max_tw_buckets", "0"),
		setNet("ipv4/tcp_no_metrics_save", "1"),
		netlink.LinkSetARPOff(cable), netlink.LinkSetUp(lo), netlink.LinkSetUp(cable),
	)
}

func setNet(name, value string) error { return os.WriteFile("/proc/sys/net/"+name, []byte(value), 0) }

// netFile reads a table about the boxes' network, in which the reaper stands.
func (w *worker) netFile(name string) (string, error) {
	return readProc(fmt.Sprintf("/proc/%d/net/%s", w.reaper.pid, name))
}

// networkIsEmpty reports whether no socket of any kind is left.
func (w *worker) networkIsEmpty() bool {
	counts, _ := w.netFile("sockstat")
	return strings.HasPrefix(counts, "sockets: used 0\n") && strings.Contains(counts, "TCP: inuse 0 ")
}

// socketsOf returns the inode numbers of the sockets that processes hold.
func socketsOf(processes []process) map[string]bool {
	sockets := map[string]bool{}
	for _, p := range processes {
		dir := fmt.Sprintf("/proc/%d/fd/", p.pid)
		descriptors, _ := os.ReadDir(dir)
		for _, fd := range descriptors {
			target, _ := os.Readlink(dir + fd.Name())
			if inode, ok := strings.CutPrefix(target, "socket:["); ok {
				sockets[strings.TrimSuffix(inode, "]")] = true
			}
		}
	}
	return sockets
}

// listeningPorts leaves out the sockets given. On older kernels it is slow, as they walk a table of all the host's connections.
func (w *worker) listeningPorts(except map[string]bool) ([]int64, error) {
	const listening = "0A"
	const addressAt, stateAt, inodeAt = 1, 3, 9
	var ports []int64
	for _, name := range []string{"tcp", "tcp6"} {
		table, err := w.netFile(name)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for line := range strings.Lines(table) {
			row := strings.Fields(line)
			if len(row) > inodeAt && row[stateAt] == listening && !except[row[inodeAt]] {
				_, hex, _ := strings.Cut(row[addressAt], ":")
				port, _ := strconv.ParseInt(hex, 16, 32)
				ports = append(ports, port)
			}
		}
	}
	slices.Sort(ports)
	return slices.Compact(ports), nil
}
