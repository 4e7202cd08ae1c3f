"""SigLIP's two towers as ONNX graphs, built from the published weights with no PyTorch."""

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

from kcare_core.geometry import Array

BLOCK = 128
"""This many weights share one scale. One scale for a whole column loses too much."""
HEAD_WIDTH, EPSILON = 64, 1e-6
_OPSETS = (helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1))

Weights = Callable[[str], Array]


def image_tower(weights: Weights, layers: int) -> onnx.ModelProto:
    """From patches (1, patches, channels * rows * columns) to an embedding (1, 1, width)."""
    graph, head = _Graph(weights), "vision_model.head"
    patches = weights("vision_model.embeddings.patch_embedding.weight")
    shift = weights("vision_model.embeddings.patch_embedding.bias")
    shift = shift + weights("vision_model.embeddings.position_embedding.weight")
    x = graph.node("MatMul", "input", patches.reshape(len(patches), -1).T)
    x = graph.encoder(graph.node("Add", x, shift), "vision_model", layers)
    x = graph.norm(x, "vision_model.post_layernorm")

    matrices = np.split(weights(f"{head}.attention.in_proj_weight"), 3)
    biases = np.split(weights(f"{head}.attention.in_proj_bias"), 3)
    query = weights(f"{head}.probe") @ matrices[0].T + biases[0]
    key, value = (graph.dense(x, matrices[index], biases[index]) for index in (1, 2))
    x = graph.linear(graph.attend(query, key, value), f"{head}.attention.out_proj")
    return graph.model(graph.node("Add", x, graph.mlp(graph.norm(x, f"{head}.layernorm"), head)))


def text_tower(weights: Weights, layers: int) -> onnx.ModelProto:
    """From the embeddings of a text's tokens (1, tokens, width) to its own (1, 1, width)."""
    graph = _Graph(weights)
    x = graph.node("Add", "input", weights("text_model.embeddings.position_embedding.weight"))
    last = graph.node("Gather", graph.encoder(x, "text_model", layers), np.array([-1]), axis=1)
    return graph.model(
        graph.linear(graph.norm(last, "text_model.final_layer_norm"), "text_model.head")
    )


class _Graph:
    def __init__(self, weights: Weights) -> None:
        self._weights, self._numbers = weights, itertools.count()
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []
        self._heads = len(weights("text_model.final_layer_norm.bias")) // HEAD_WIDTH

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
        return self.node("LayerNormalization", x, scale, bias, epsilon=EPSILON)

    def attend(self, *inputs: str | Array) -> str:
        return self.node(
            "MultiHeadAttention", *inputs, domain="com.microsoft", num_heads=self._heads
        )

    def mlp(self, x: str, name: str) -> str:
        hidden = self.node("FastGelu", self.linear(x, f"{name}.mlp.fc1"), domain="com.microsoft")
        return self.linear(hidden, f"{name}.mlp.fc2")

    def encoder(self, x: str, tower: str, layers: int) -> str:
        for layer in (f"{tower}.encoder.layers.{index}" for index in range(layers)):
            normed = self.norm(x, f"{layer}.layer_norm1")
            parts = (self.linear(normed, f"{layer}.self_attn.{part}_proj") for part in "qkv")
            x = self.node("Add", x, self.linear(self.attend(*parts), f"{layer}.self_attn.out_proj"))
            x = self.node("Add", x, self.mlp(self.norm(x, f"{layer}.layer_norm2"), layer))
        return x

    def model(self, output: str) -> onnx.ModelProto:
        inputs, outputs = (
            [helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [1, None, None])]
            for name in ("input", output)
        )
        graph = helper.make_graph(self._nodes, "siglip", inputs, outputs, self._constants)
        return helper.make_model(graph, opset_imports=_OPSETS, ir_version=9)
