package worker

import "golang.org/x/sys/unix"

func legacyChown() []uint32 { return []uint32{unix.SYS_CHOWN, unix.SYS_LCHOWN} }
