"""SigLIP's two towers, built from the published weights."""

from collections.abc import Callable

import numpy as np

from kcare_core.geometry import Array
from kcare_core.pretrained.graph import OnnxGraph, Weights

HEAD_WIDTH, EPSILON = 64, 1e-6


def image_tower(weights: Weights, layers: int) -> Callable[[Array], Array]:
    """Build the image encoder: from (patches, channels * rows * columns) to (1, width)."""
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
    return graph.compiled(graph.node("Add", x, graph.mlp(graph.norm(x, f"{head}.layernorm"), head)))


def text_tower(weights: Weights, layers: int) -> Callable[[Array], Array]:
    """Build the text encoder: from token embeddings (tokens, width) to (1, width)."""
    graph = _Graph(weights)
    x = graph.node("Add", "input", weights("text_model.embeddings.position_embedding.weight"))
    last = graph.node("Gather", graph.encoder(x, "text_model", layers), np.array([-1]), axis=1)
    return graph.compiled(
        graph.linear(graph.norm(last, "text_model.final_layer_norm"), "text_model.head")
    )


class _Graph(OnnxGraph):
    def __init__(self, weights: Weights) -> None:
        heads = len(weights("text_model.final_layer_norm.bias")) // HEAD_WIDTH
        super().__init__(weights, heads, EPSILON)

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
