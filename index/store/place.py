"""Where a catalogue may be kept."""

import os
from gettext import gettext as tr
from pathlib import Path

import psutil

from index.model.errors import UnavailableError

NETWORK_FILE_SYSTEMS = {
    *("afpfs", "afs", "ceph", "cifs", "davfs", "glusterfs", "lustre", "nfs", "nfs4", "smb3", "smbfs", "webdav"),
    *("gvfsd-fuse", "kio-fuse", "rclone", "s3fs", "sshfs"),
}


def refuse_unfit(folder: Path) -> None:
    """Nothing is written, and the folder need not exist."""
    if is_on_network(folder.resolve()):
        message = tr(
            "{} is on a network share, where a catalogue can be damaged because computers do not see each other's "
            "changes in time. Copy the folder to this computer's own disk. Backup files are safe on a share."
        )
        raise UnavailableError(message.format(folder))
    for path in (folder, *folder.glob("*.db"), folder / "photos"):
        if path.exists() and not os.access(path, os.W_OK):
            message = tr("{} is read-only. Allow writing to it, or copy the catalogue to a folder that does.")
            raise UnavailableError(message.format(path))


def is_on_network(path: Path) -> bool:
    if path.drive.startswith("\\\\"):
        return True
    mounts = {Path(mount.mountpoint): mount for mount in psutil.disk_partitions(all=True)}
    mount = next((mounts[each] for each in (path, *path.parents) if each in mounts), None)
    if mount is None:
        return False
    # Windows gives a mapped drive the type of the server's disk, and tells it apart by an option.
    return mount.fstype.removeprefix("fuse.") in NETWORK_FILE_SYSTEMS or "remote" in mount.opts.split(",")
