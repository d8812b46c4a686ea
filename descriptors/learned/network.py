"""Running DINOv2-small on the CPU."""

import os
from contextlib import suppress
from functools import cache
from gettext import gettext as tr
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from descriptors.errors import MissingModelError
from descriptors.files import replacing
from descriptors.learned.model import weights_path
from descriptors.pictures.picture import Pixels

# ONNX Runtime reports to its maker over the internet unless this is set before it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

GRAPH_VERSION = 1
"""A number to raise whenever graph.py changes, so that a cached graph is built again."""
DEPTHS = (2, 5, 8)
"""The blocks whose tokens are used. The last four add nothing to matching materials, so they are not run."""
_LOADING = Lock()


def tokens(view: Pixels, depths: tuple[int, ...] = DEPTHS, threads: int = 1) -> NDArray[np.float32]:
    """The view's class token, then its patches' row by row: (depths, 1 + patches, 384) float32.

    `view` is (height, width, 3) uint8, with sides that are multiples of 14. More threads are for a lone large view.
    Several views are better spread over the cores, one each.
    """
    return np.asarray(load(depths, threads).run(None, {"pixels": np.ascontiguousarray(view)})[0])


def load(depths: tuple[int, ...] = DEPTHS, threads: int = 1) -> Any:
    with _LOADING:
        return _session(depths, threads)


@cache
def _session(depths: tuple[int, ...], threads: int) -> Any:
    import onnxruntime
    from onnxruntime.capi.onnxruntime_pybind11_state import Fail, InvalidArgument, InvalidProtobuf, NoSuchFile

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.force_spinning_stop", "1")  # Or idle threads would hold their cores.
    path = weights_path().with_suffix(f".v{GRAPH_VERSION}.{'-'.join(map(str, depths))}.onnx")
    with suppress(NoSuchFile, Fail, InvalidArgument, InvalidProtobuf):
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    graph = _built(depths)
    with suppress(OSError), replacing(path) as file:
        file.write(graph)
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


def _built(depths: tuple[int, ...]) -> bytes:
    from safetensors import SafetensorError
    from safetensors.numpy import load_file

    from descriptors.learned.graph import build

    try:
        return build(load_file(weights_path()), depths)
    except (OSError, SafetensorError) as error:
        raise MissingModelError(tr("The model cannot be read.")) from error
