"""Every ONNX model is opened in the same way."""

import os
from pathlib import Path
from typing import Any

import onnxruntime

THREADS = 2  # More would take the cores that the other models and the phones need.


def open_session(
    model: Path, *, threads: int = THREADS, keeps_memory: bool = False, optimizes: bool = True
) -> Any:
    """A model that `keeps_memory` runs faster, but holds what its longest input needed all evening."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = min(threads, os.cpu_count() or 1)
    options.enable_cpu_mem_arena = keeps_memory
    if not optimizes:
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    # By default idle threads spin, on the cores that the other models need.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
