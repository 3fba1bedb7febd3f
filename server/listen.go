package server

import (
	"context"
	"fmt"
	"net"
	"strconv"
)

// Listen opens port on 127.0.0.1 and, where the machine has it, on ::1. With
// port 0 the system chooses.
func Listen(ctx context.Context, port int) (listeners []net.Listener, chosen int, err error) {
	var config net.ListenConfig
	ipv4, err := config.Listen(ctx, "tcp4", "127.0.0.1:"+strconv.Itoa(port))
	if err != nil {
		return nil, 0, err
	}
	chosen = ipv4.Addr().(*net.TCPAddr).Port
	ipv6, err := config.Listen(ctx, "tcp6", "[::1]:"+strconv.Itoa(chosen))
	if err == nil {
		return []net.Listener{ipv4, ipv6}, chosen, nil
	}
	probe, probeErr := config.Listen(ctx, "tcp6", "[::1]:0")
	if probeErr != nil {
		return []net.Listener{ipv4}, chosen, nil //nolint:nilerr // this machine has no IPv6 loopback
	}
	// Browsers try ::1 first for localhost, and would reach whatever holds it.
	_, _ = probe.Close(), ipv4.Close()
	if port == 0 {
		return Listen(ctx, 0)
	}
	return nil, 0, fmt.Errorf("on IPv6: %w", err)
}
