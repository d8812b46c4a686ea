"""DINOv2-small as an ONNX graph. Its publisher ships weights only, so the graph is assembled here."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

from descriptors.learned.model import HEADS, PATCH, TRAINED_GRID, WIDTH

MEAN, DEVIATION = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)

Weights = Mapping[str, NDArray[np.float32]]


def build(weights: Weights, depths: Sequence[int]) -> bytes:
    """The serialised graph. It takes `pixels`, (height, width, 3) uint8 with sides that are multiples of 14.

    Its output is (depths, 1 + patches, 384) float32: the class token and the patch tokens after each of the blocks
    `depths`, through the final layer norm.
    """
    graph = _Graph(weights)
    tokens = graph.embedding("pixels")
    taps = []
    for block in range(max(depths)):
        tokens = graph.block(tokens, f"encoder.layer.{block}")
        if block + 1 in depths:
            taps.append(graph.norm(tokens, "layernorm"))
    return graph.serialised("pixels", graph.op("Concat", *taps, axis=0))


def _integers(*values: int) -> NDArray[np.int64]:
    return np.array(values, np.int64)


class _Graph:
    """A graph under construction. Each method adds nodes and returns the name of their result."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def op(self, kind: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        self._nodes.append(helper.make_node(kind, names, [result := f"{kind}_{len(self._nodes)}"], **attributes))
        return result

    def embedding(self, pixels: str) -> str:
        op, weights = self.op, self._weights
        planes = op("Sub", op("Cast", pixels, to=TensorProto.FLOAT), 255 * np.array(MEAN, np.float32))
        planes = op("Div", planes, 255 * np.array(DEVIATION, np.float32))
        planes = op("Unsqueeze", op("Transpose", planes, perm=[2, 0, 1]), _integers(0))
        projection = "embeddings.patch_embeddings.projection"
        patches = op(
            "Conv", planes, weights[f"{projection}.weight"], weights[f"{projection}.bias"], strides=[PATCH] * 2
        )

        positions = weights["embeddings.position_embeddings"][0]
        grid = positions[1:].T.reshape(1, WIDTH, TRAINED_GRID, TRAINED_GRID)
        down, across = (self.interpolation(op("Shape", patches, start=axis, end=axis + 1)) for axis in (2, 3))
        patches = op("Add", patches, op("MatMul", down, op("MatMul", grid, op("Transpose", across))))
        patches = op("Transpose", op("Reshape", patches, _integers(1, WIDTH, -1)), perm=[0, 2, 1])
        return op("Concat", weights["embeddings.cls_token"] + positions[0], patches, axis=1)

    def interpolation(self, length: str) -> str:
        """Bicubic resizing of one axis of the trained grid, as a matrix. Resizing the grid itself takes far longer."""
        sizes = self.op("Concat", length, _integers(TRAINED_GRID), axis=0)
        return self.op("Resize", np.eye(TRAINED_GRID, dtype=np.float32), "", "", sizes, mode="cubic")

    def block(self, tokens: str, name: str) -> str:
        attended = self.attention(self.norm(tokens, f"{name}.norm1"), f"{name}.attention.attention")
        scale = self._weights[f"{name}.layer_scale1.lambda1"]
        tokens = self.op("Add", tokens, self.linear(attended, f"{name}.attention.output.dense", scale))
        hidden = self.op("Gelu", self.linear(self.norm(tokens, f"{name}.norm2"), f"{name}.mlp.fc1"))
        scale = self._weights[f"{name}.layer_scale2.lambda1"]
        return self.op("Add", tokens, self.linear(hidden, f"{name}.mlp.fc2", scale))

    def attention(self, tokens: str, name: str) -> str:
        op = self.op

        def heads(part: str, order: list[int], scale: float = 1) -> str:
            split = op("Reshape", self.linear(tokens, f"{name}.{part}", scale), _integers(1, -1, HEADS, WIDTH // HEADS))
            return op("Transpose", split, perm=order)

        likeness = op("MatMul", heads("query", [0, 2, 1, 3], (WIDTH // HEADS) ** -0.5), heads("key", [0, 2, 3, 1]))
        mixed = op("MatMul", op("Softmax", likeness), heads("value", [0, 2, 1, 3]))
        return op("Reshape", op("Transpose", mixed, perm=[0, 2, 1, 3]), _integers(1, -1, WIDTH))

    def linear(self, tokens: str, name: str, scale: float | NDArray[np.float32] = 1) -> str:
        weight, bias = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        return self.op("Add", self.op("MatMul", tokens, weight.T * scale), bias * scale)

    def norm(self, tokens: str, name: str) -> str:
        weight, bias = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        return self.op("LayerNormalization", tokens, weight, bias, epsilon=1e-6)

    def serialised(self, pixels: str, result: str) -> bytes:
        inputs = [helper.make_tensor_value_info(pixels, TensorProto.UINT8, ["height", "width", 3])]
        outputs = [helper.make_tensor_value_info(result, TensorProto.FLOAT, ["depths", "tokens", WIDTH])]
        graph = helper.make_graph(self._nodes, "dinov2-small", inputs, outputs, self._constants)
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=9)
        return bytes(model.SerializeToString())

    def _constant(self, value: NDArray[Any]) -> str:
        self._constants.append(numpy_helper.from_array(value, name := f"constant_{len(self._constants)}"))
        return name
