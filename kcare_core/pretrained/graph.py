"""Building a transformer as an ONNX graph whose large matrix products use 8-bit integers."""

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np
import onnx
import onnxruntime
from numpy.typing import ArrayLike
from onnx import helper, numpy_helper
from scipy.linalg import hadamard

from kcare_core.geometry import Array

BLOCK = 32
_ROTATION = (hadamard(BLOCK) / BLOCK**0.5).astype(np.float32)
"""The Hadamard rotation that is applied to both inputs and weights, in blocks.

It keeps their product and spreads the few very large inputs, so one scale serves a whole token.
"""
INPUT_STEPS, WEIGHT_STEPS = 127, 63
"""The quantisation levels on each side of zero, for inputs and for weights.

Weights have 7 bits, as a CPU without VNNI adds pairs of products in 16 bits.
"""
_STEP, _ZERO, _TINY = np.float32(1 / INPUT_STEPS), np.uint8(128), np.float32(1e-12)
_OPSETS = (helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1))

Weights = Callable[[str], Array]


class OnnxGraph:
    """A builder for a quantised transformer. Methods take and return the names of values."""

    def __init__(self, weights: Weights, heads: int, epsilon: float) -> None:
        self._weights, self._numbers = weights, itertools.count()
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []
        self._heads, self._epsilon = heads, epsilon
        self._quantized: dict[str, tuple[str, str]] = {}

    def node(self, operator: str, *inputs: str | ArrayLike, **attributes: Any) -> str:
        """Add an operator, and return the name of its output."""
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"value{next(self._numbers)}"
        self._nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def _constant(self, values: ArrayLike) -> str:
        name = f"constant{next(self._numbers)}"
        self._constants.append(numpy_helper.from_array(np.asarray(values, order="C"), name))
        return name

    def dense(self, x: str, matrix: Array, bias: Array) -> str:
        """Add a quantised dense layer with this (outputs, inputs) matrix and this bias."""
        if x not in self._quantized:
            self._quantized[x] = self._quantize(x, matrix.shape[1])
        steps, peaks = self._quantized[x]
        turned = (matrix.reshape(-1, BLOCK) @ _ROTATION).reshape(matrix.shape).T
        scales = np.maximum(np.abs(turned).max(axis=0), _TINY) / WEIGHT_STEPS
        inputs = steps, np.rint(turned / scales).astype(np.int8), _STEP, scales, _ZERO
        product = self.node("MatMulIntegerToFloat", *inputs, domain="com.microsoft")
        return self.node("Add", self.node("Mul", product, peaks), bias)

    def _quantize(self, x: str, width: int) -> tuple[str, str]:
        """Add the nodes that give each token in 8 bits, and its largest magnitude."""
        blocks = self.node("MatMul", self.node("Reshape", x, [-1, BLOCK]), _ROTATION)
        turned = self.node("Reshape", blocks, [1, -1, width])
        peaks = self.node("Max", self.node("ReduceMax", self.node("Abs", turned), [-1]), _TINY)
        return self.node("QuantizeLinear", self.node("Div", turned, peaks), _STEP, _ZERO), peaks

    def linear(self, x: str, name: str) -> str:
        """Add a dense layer with the weights stored under `name`."""
        return self.dense(x, self._weights(f"{name}.weight"), self._weights(f"{name}.bias"))

    def norm(self, x: str, name: str) -> str:
        """Add a layer normalisation with the weights stored under `name`."""
        scale, bias = self._weights(f"{name}.weight"), self._weights(f"{name}.bias")
        return self.node("LayerNormalization", x, scale, bias, epsilon=self._epsilon)

    def attend(self, *inputs: str | Array) -> str:
        """Add a multi-head attention."""
        return self.node(
            "MultiHeadAttention", *inputs, domain="com.microsoft", num_heads=self._heads
        )

    def compiled(self, output: str) -> Callable[[Array], Array]:
        """Return a function from (tokens, width) to `output`, which runs on the calling thread."""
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
