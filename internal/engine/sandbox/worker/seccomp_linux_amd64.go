package worker

import "golang.org/x/sys/unix"

func legacyRemovals() []uint32 { return []uint32{unix.SYS_UNLINK, unix.SYS_RMDIR} }

func legacyRenames() []uint32 { return []uint32{unix.SYS_RENAME} }

func legacyChown() []uint32 { return []uint32{unix.SYS_CHOWN, unix.SYS_LCHOWN} }

func legacyPathCalls() map[pathUse][]uint32 {
	return map[pathUse][]uint32{
		namesFirst: {
			unix.SYS_ACCESS, unix.SYS_CHMOD, unix.SYS_CREAT, unix.SYS_LSTAT, unix.SYS_MKDIR, unix.SYS_MKNOD, unix.SYS_OPEN,
			unix.SYS_READLINK, unix.SYS_STAT, unix.SYS_UTIME, unix.SYS_UTIMES,
		},
		namesAt:     {unix.SYS_FUTIMESAT},
		links:       {unix.SYS_LINK},
		makesLink:   {unix.SYS_SYMLINK},
		removes:     legacyRemovals(),
		moves:       legacyRenames(),
		lists:       {unix.SYS_GETDENTS},
		untraceable: {unix.SYS_USELIB},
	}
}
