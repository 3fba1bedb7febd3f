package cli

import "golang.org/x/sys/windows"

// detached keeps a process out of reach of its starter's Ctrl+C and console.
func detached() *windows.SysProcAttr {
	return &windows.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.DETACHED_PROCESS}
}
