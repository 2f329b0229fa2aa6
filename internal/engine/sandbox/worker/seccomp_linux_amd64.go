package worker

import "golang.org/x/sys/unix"

func legacyRemovals() []uint32 { return []uint32{unix.SYS_UNLINK, unix.SYS_RMDIR} }

func legacyRenames() []uint32 { return []uint32{unix.SYS_RENAME} }

func legacyChown() []uint32 { return []uint32{unix.SYS_CHOWN, unix.SYS_LCHOWN} }
