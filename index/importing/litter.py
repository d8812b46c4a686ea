"""What systems leave among people's files: hidden files, recycle bins, snapshots and thumbnails."""

import os
import re
from pathlib import Path

WINDOWS_HIDDEN = 0x2
_LITTER = re.compile(
    r"""
    (\.|~\$).*
    | [$#@]recycle(\.bin)? | recycler | recycle[ ]?bin | trash | trashbox | network[ ]trash[ ]folder
    | @eadir | @__thumb | @transcode | @recently-snapshot | @sharebin | @tmp | [#~]snapshot
    | __macosx | icon\r | temporary[ ]items
    | desktop\.ini | (eh)?thumbs\.db | system[ ]volume[ ]information | lost\+found | found\.\d{3}
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)


def is_litter_name(name: str) -> bool:
    """A folder called Recycled is not: that may be a range of recycled glass."""
    return bool(_LITTER.fullmatch(name))


def is_litter(path: Path) -> bool:
    if is_litter_name(path.name):
        return True
    return os.name == "nt" and path.exists() and bool(getattr(path.stat(), "st_file_attributes", 0) & WINDOWS_HIDDEN)
