"""Who may read and write a file, carried over to its replacement and to its exports."""

import errno
import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

_ACL = "system.posix_acl_access"


def refuse_read_only(path: Path) -> None:
    """A rename would replace a file that its owner has protected, even for root."""
    with suppress(FileNotFoundError):
        if not path.stat().st_mode & 0o222 or not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, "it is read-only")


def keep_access(old: Path, fresh: Path) -> None:
    """Give a file the owner, group, mode and ACL of the one that it replaces."""
    status = old.stat()
    _share_like(old, fresh, stat.S_IMODE(status.st_mode))
    if sys.platform == "linux":
        with suppress(OSError):  # such as labels for SELinux or for backups
            for name in set(os.listxattr(old)) - {_ACL}:
                os.setxattr(fresh, name, os.getxattr(old, name))
    if sys.platform != "win32":
        with suppress(PermissionError):  # only root may
            os.chown(fresh, status.st_uid, -1)


def limit_access(source: Path, fresh: Path) -> None:
    """Keep a new file from anyone who cannot read the file that its data came from."""
    allowed = source.stat().st_mode
    if allowed & 0o044 != 0o044 or _acl(source):
        _share_like(source, fresh, stat.S_IMODE(fresh.stat().st_mode) & (allowed | 0o600))


def _share_like(model: Path, fresh: Path, mode: int) -> None:
    if sys.platform != "win32":
        try:
            os.chown(fresh, -1, model.stat().st_gid)
        except PermissionError:  # so it has another group, which gets what everyone does
            mode &= ~0o070 | (mode & 0o007) << 3
    if sys.platform == "linux":
        if acl := _acl(model):
            os.setxattr(fresh, _ACL, acl)
        elif _acl(fresh):  # the folder's default, which the model does not have
            os.removexattr(fresh, _ACL)
    fresh.chmod(mode)


def _acl(path: Path) -> bytes | None:
    if sys.platform == "linux":
        with suppress(OSError):  # it has none, or the file system has none
            return os.getxattr(path, _ACL)
    return None
