"""Building a transformer as an ONNX graph, with its published weights in 8 bits."""

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np
import onnx
import onnxruntime
from onnx import helper, numpy_helper

from kcare_core.geometry import Array

BLOCK = 128
"""This many weights share one scale. One scale for a whole column loses too much."""
_OPSETS = (helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1))

Weights = Callable[[str], Array]


class Graph:
    def __init__(self, weights: Weights, heads: int, epsilon: float) -> None:
        self._weights, self._numbers = weights, itertools.count()
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []
        self._heads, self._epsilon = heads, epsilon

    def node(self, operator: str, *inputs: str | Array, **attributes: Any) -> str:
        """Add an operator, and give the name of its output."""
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"value{next(self._numbers)}"
        self._nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def _constant(self, values: Array) -> str:
        name = f"constant{next(self._numbers)}"
        self._constants.append(numpy_helper.from_array(np.ascontiguousarray(values), name))
        return name

    def dense(self, x: str, matrix: Array, bias: Array) -> str:
        rows, columns = matrix.shape
        blocks = matrix.reshape(rows, -1, BLOCK)
        scales = np.maximum(np.abs(blocks).max(axis=2, keepdims=True), 1e-12) / 127
        product = self.node(
            "MatMulNBits",
            x,
            (np.rint(blocks / scales) + 128).astype(np.uint8),
            scales.ravel(),
            domain="com.microsoft",
            K=columns,
            N=rows,
            bits=8,
            block_size=BLOCK,
            accuracy_level=4,
        )
        return self.node("Add", product, bias)

    def linear(self, x: str, name: str) -> str:
        return self.dense(x, self._weights(f"{name}.weight"), self._weights(f"{name}.bias"))

    def norm(self, x: str, name: str) -> str:
        scale, bias = self._weights(f"{name}.weight"), self._weights(f"{name}.bias")
        return self.node("LayerNormalization", x, scale, bias, epsilon=self._epsilon)

    def attend(self, *inputs: str | Array) -> str:
        return self.node(
            "MultiHeadAttention", *inputs, domain="com.microsoft", num_heads=self._heads
        )

    def compiled(self, output: str) -> Callable[[Array], Array]:
        """Return the function from (tokens, width) to the output, on the calling thread."""
        inputs, outputs = (
            [helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [1, None, None])]
            for name in ("input", output)
        )
        graph = helper.make_graph(self._nodes, "model", inputs, outputs, self._constants)
        model = helper.make_model(graph, opset_imports=_OPSETS, ir_version=9).SerializeToString()
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # The robot needs the other cores.
        session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        return lambda tokens: session.run(None, {"input": tokens[None]})[0][0]
