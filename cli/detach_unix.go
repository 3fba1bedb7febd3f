//go:build unix

package cli

import "syscall"

// detached keeps a process out of reach of its starter's Ctrl+C and hang-up.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
