"""OpenAI's published weights become two ONNX graphs with 8-bit matrices.

Unlike the usual exports, the encoder takes a window of any length, and the decoder takes any attention
mask, so that one call can extend many branches of a tree of phrases.
"""

import itertools
import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

from speech.models.locked_files import when_unlocked
from speech.models.whisper_files import DECODER, EMBEDDINGS, ENCODER, HEAD_SIZE, VOCABULARY

LARGEST_WEIGHT = 63  # Weights up to 127 would overflow the 16-bit sums of processors that lack VNNI.
_MICROSOFT = "com.microsoft"


def convert(folder: Path) -> None:
    """The downloaded files are replaced with those that the recognizer loads."""
    weights_file, tokenizer_file = folder / "model.safetensors", folder / "tokenizer.json"
    with safe_open(weights_file, "numpy") as weights:
        _encoder(_Graph(weights), folder / ENCODER)
        _decoder(_Graph(weights), folder / DECODER)
        np.save(folder / EMBEDDINGS, weights.get_tensor("model.decoder.embed_tokens.weight").astype("f2"))
    tokenizer = json.loads(tokenizer_file.read_bytes())
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    # The tokenizer's file writes a space as this letter.
    tokens = [token.replace("\u0120", " ") for token in sorted(ids, key=ids.get)]
    (folder / VOCABULARY).write_text(json.dumps(tokens), "utf-8")
    when_unlocked(weights_file.unlink)
    when_unlocked(tokenizer_file.unlink)


class _Graph:
    """Values are known by their names. An array that is given in place of one becomes a constant."""

    def __init__(self, weights: Any) -> None:
        self._weights, self._known = weights, set(weights.keys())
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []
        self._names = map("v{}".format, itertools.count())
        self.heads = len(self.weight("encoder.conv1.bias")) // HEAD_SIZE

    def weight(self, name: str) -> Any:
        return self._weights.get_tensor(f"model.{name}")

    def layers(self, part: str) -> list[str]:
        names = (f"{part}.layers.{n}" for n in itertools.count())
        return list(itertools.takewhile(lambda name: f"model.{name}.fc1.bias" in self._known, names))

    def op(self, kind: str, *inputs: Any, out: str = "", **attributes: Any) -> str:
        out = out or next(self._names)
        self._nodes.append(helper.make_node(kind, list(map(self._value, inputs)), [out], **attributes))
        return out

    def _value(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        self._constants.append(numpy_helper.from_array(np.asarray(value), next(self._names)))
        return self._constants[-1].name

    def linear(self, x: str, name: str) -> str:
        matrix = self.weight(f"{name}.weight").T
        scale = np.abs(matrix).max(axis=0).clip(1e-8) / LARGEST_WEIGHT
        bias = ["", self.weight(f"{name}.bias")] if f"model.{name}.bias" in self._known else []
        whole = np.round(matrix / scale).astype(np.int8)
        return self.op("DynamicQuantizeMatMul", x, whole, scale, *bias, domain=_MICROSOFT)

    def norm(self, x: str, name: str) -> str:
        return self.op("LayerNormalization", x, self.weight(f"{name}.weight"), self.weight(f"{name}.bias"))

    def gelu(self, x: str) -> str:
        return self.op("Gelu", x, domain=_MICROSOFT)

    def feed_forward(self, x: str, layer: str) -> str:
        hidden = self.gelu(self.linear(self.norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1"))
        return self.op("Add", x, self.linear(hidden, f"{layer}.fc2"))

    def by_head(self, x: str, name: str, out: str = "") -> str:
        """The axes are head, position and feature, but keys come transposed, ready to be multiplied."""
        split = self.op("Reshape", self.linear(x, name), [-1, self.heads, HEAD_SIZE])
        return self.op("Transpose", split, perm=[1, 2, 0] if name.endswith("k_proj") else [1, 0, 2], out=out)

    def attend(self, x: str, name: str, keys: str, values: str, mask: str = "") -> str:
        queries = self.op("Mul", self.by_head(x, f"{name}.q_proj"), np.float32(HEAD_SIZE**-0.5))
        scores = self.op("MatMul", queries, keys)
        shares = self.op("Softmax", self.op("Add", scores, mask) if mask else scores)
        mixed = self.op("Transpose", self.op("MatMul", shares, values), perm=[1, 0, 2])
        return self.linear(self.op("Reshape", mixed, [-1, self.heads * HEAD_SIZE]), f"{name}.out_proj")

    def save(self, path: Path, inputs: list[str], outputs: list[str]) -> None:
        def declare(name: str) -> onnx.ValueInfoProto:
            kind = TensorProto.INT64 if name in ("positions", "wanted") else TensorProto.FLOAT
            return helper.make_tensor_value_info(name, kind, None)

        ends = [list(map(declare, names)) for names in (inputs, outputs)]
        graph = helper.make_graph(self._nodes, path.stem, ends[0], ends[1], self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_MICROSOFT, 1)]
        model = helper.make_model(graph, opset_imports=versions, ir_version=8)
        # Weights in a file of their own are mapped, not copied, which halves the memory that loading takes.
        onnx.save(model, path, save_as_external_data=True, location=f"{path.stem}.weights")


def _encoder(g: _Graph, path: Path) -> None:
    """The encoder turns a spectrogram into the keys and values that each decoder layer attends to."""
    x = "mel"
    for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
        kernel, bias = g.weight(f"{name}.weight"), g.weight(f"{name}.bias")
        x = g.gelu(g.op("Conv", x, kernel, bias, pads=[1, 1], strides=[stride]))
    x = g.op("Transpose", g.op("Squeeze", x, [0]))
    x = g.op("Add", x, g.op("Gather", g.weight("encoder.embed_positions.weight"), "positions"))
    for layer in g.layers("encoder"):
        name, normed = f"{layer}.self_attn", g.norm(x, f"{layer}.self_attn_layer_norm")
        keys, values = (g.by_head(normed, f"{name}.{kind}_proj") for kind in "kv")
        x = g.feed_forward(g.op("Add", x, g.attend(normed, name, keys, values)), layer)
    x = g.norm(x, "encoder.layer_norm")
    heard = [
        g.by_head(x, f"{layer}.encoder_attn.{kind}_proj", out=f"heard_{kind}{n}")
        for n, layer in enumerate(g.layers("decoder"))
        for kind in "kv"
    ]
    g.save(path, ["mel", "positions"], heard)


def _decoder(g: _Graph, path: Path) -> None:
    """The decoder turns embedded tokens into the log probabilities of what follows the `wanted` ones."""
    x = g.op("Add", "tokens", g.op("Gather", g.weight("decoder.embed_positions.weight"), "positions"))
    for n, layer in enumerate(layers := g.layers("decoder")):
        name, normed = f"{layer}.self_attn", g.norm(x, f"{layer}.self_attn_layer_norm")
        keys = g.op("Concat", f"past_k{n}", g.by_head(normed, f"{name}.k_proj"), axis=2, out=f"next_k{n}")
        values = g.op("Concat", f"past_v{n}", g.by_head(normed, f"{name}.v_proj"), axis=1, out=f"next_v{n}")
        x = g.op("Add", x, g.attend(normed, name, keys, values, "mask"))
        normed = g.norm(x, f"{layer}.encoder_attn_layer_norm")
        x = g.op("Add", x, g.attend(normed, f"{layer}.encoder_attn", f"heard_k{n}", f"heard_v{n}"))
        x = g.feed_forward(x, layer)
    x = g.norm(g.op("Gather", x, "wanted"), "decoder.layer_norm")
    g.op("LogSoftmax", g.linear(x, "decoder.embed_tokens"), out="scores")
    past, heard, following = (
        [f"{part}_{kind}{n}" for n in range(len(layers)) for kind in "kv"]
        for part in ("past", "heard", "next")
    )
    g.save(path, ["tokens", "positions", "mask", "wanted", *past, *heard], ["scores", *following])
