"""Run a model in ONNX format, which holds the trees and the encoder alike."""

import os
from typing import Any

from numpy.typing import NDArray

from clauselab.extraction.model.linear import Floats


class Graph:
    """A graph with one input and one output. It uses one core: contracts run side by side."""

    def __init__(self, content: bytes) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # It is read on import, before any call can.
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self.content = content
        self._session = onnxruntime.InferenceSession(content, options, ["CPUExecutionProvider"])
        self._input = self._session.get_inputs()[0].name

    def run(self, values: NDArray[Any]) -> Floats:
        result: Floats = self._session.run(None, {self._input: values})[0]
        return result
