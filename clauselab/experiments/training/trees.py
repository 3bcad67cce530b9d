"""Fit gradient-boosted trees, and write them as ONNX so that extraction never loads LightGBM."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import lightgbm
import numpy as np
from onnx import TensorProto, helper

from clauselab.experiments.training.folds import Mask, cross_fit
from clauselab.extraction.model.linear import Floats
from clauselab.extraction.model.onnx_graph import Graph
from clauselab.extraction.model.tokens import Indices

SETTINGS = {
    "objective": "cross_entropy",
    "feature_fraction": 0.4,
    "bagging_fraction": 0.7,
    "bagging_freq": 1,
    "min_data_in_leaf": 40,
    "lambda_l2": 20,
    "max_bin": 127,
    "use_missing": False,
    "deterministic": True,
    "num_threads": 1,  # A second one gains little, and spins for minutes on a busy machine.
    "force_col_wise": True,
    "seed": 0,
    "verbosity": -1,
}
NODE_FIELDS = ("treeids", "nodeids", "featureids", "modes", "values", "truenodeids", "falsenodeids")
LEAF_FIELDS = ("treeids", "nodeids", "ids", "weights")


@dataclass(frozen=True)
class Forest:
    """The size of one set of trees."""

    trees: int
    leaves: int
    rate: float
    random_splits: bool = False
    """Smoother, which pays where the features are already good estimates."""


def fit_trees(
    features: Sequence[Floats], labels: Sequence[Mask], folds: Indices, forest: Forest
) -> tuple[Graph, list[Floats]]:
    """Trees that give a probability, and each contract's probabilities by trees without it."""
    counts = [len(rows) for rows in features]
    matrix, targets = np.concatenate(features), np.concatenate(labels)
    settings = SETTINGS | {
        "num_leaves": forest.leaves,
        "learning_rate": forest.rate,
        "extra_trees": forest.random_splits,
    }

    def fit(rows: Mask) -> Graph:
        data = lightgbm.Dataset(matrix[rows], targets[rows].astype(np.float32))
        return to_onnx(lightgbm.train(settings, data, forest.trees))

    graph, held_out = cross_fit(
        np.repeat(folds, counts), fit, lambda graph, rows: graph.run(matrix[rows])[:, 0]
    )
    return graph, np.split(held_out, np.cumsum(counts)[:-1])


def to_onnx(booster: lightgbm.Booster) -> Graph:
    nodes: list[tuple[int, int, int, str, float, int, int]] = []
    leaves: list[tuple[int, int, int, float]] = []
    for tree, description in enumerate(booster.dump_model()["tree_info"]):
        queue: list[dict[str, Any]] = [description["tree_structure"]]
        for number, node in enumerate(queue):
            if "leaf_value" in node:
                nodes.append((tree, number, 0, "LEAF", 0.0, 0, 0))
                leaves.append((tree, number, 0, float(node["leaf_value"])))
            else:
                split = node["split_feature"], "BRANCH_LEQ", float(node["threshold"])
                nodes.append((tree, number, *split, len(queue), len(queue) + 1))
                queue += node["left_child"], node["right_child"]

    ensemble = helper.make_node(
        "TreeEnsembleRegressor", ["x"], ["logit"], domain="ai.onnx.ml", n_targets=1
    )
    for prefix, fields, rows in (("nodes", NODE_FIELDS, nodes), ("target", LEAF_FIELDS, leaves)):
        for field, column in zip(fields, zip(*rows, strict=True), strict=True):
            ensemble.attribute.append(helper.make_attribute(f"{prefix}_{field}", column))
    graph = helper.make_graph(
        [ensemble, helper.make_node("Sigmoid", ["logit"], ["probability"])],
        "trees",
        [helper.make_tensor_value_info("x", TensorProto.FLOAT, [None, booster.num_feature()])],
        [helper.make_tensor_value_info("probability", TensorProto.FLOAT, [None, 1])],
    )
    operators = [helper.make_opsetid("", 17), helper.make_opsetid("ai.onnx.ml", 3)]
    model = helper.make_model(graph, opset_imports=operators, ir_version=8)
    return Graph(model.SerializeToString())
