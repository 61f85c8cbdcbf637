from dataclasses import replace

import numba
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis.extra import numpy as arrays

from isopleth.formulas.nodes import NODE
from isopleth.plans import Round
from isopleth_services.workers import checkpoints
from isopleth_services.workers.checkpoints import pack, read_checkpoint, unpack, write_checkpoint

ROUND = Round([None], "Exploring", 0.5, "epoch")


@settings(derandomize=True, deadline=None, max_examples=50)
@given(arrays.arrays(arrays.scalar_dtypes(), arrays.array_shapes(min_dims=0, min_side=0)))
def test_an_array_keeps_its_bits_its_order_and_its_writability(array):
    for original in array, array.T:
        copy = unpack(pack({"array": original}))["array"]
        assert (copy.dtype, copy.shape, copy.tobytes()) == (original.dtype, original.shape, original.tobytes())
        assert (copy.flags.f_contiguous, copy.flags.writeable) == (original.flags.f_contiguous, True)


def test_a_tree_of_nodes_keeps_the_type_that_kernels_were_compiled_for():
    tree = np.array([(2, 3, 0, 0.5), (0, 1, 7, -1.0)], NODE)
    copy = unpack(pack({"tree": tree}))["tree"]
    assert (numba.typeof(copy), copy.tolist()) == (numba.typeof(tree), tree.tolist())


def test_plain_values_come_back():
    record = {"state": 2**127 + 1, "sum": np.float64(0.1), "nested": {3: [None, True, "δ", b"\0", -(2**70)]}}
    assert unpack(pack(record)) == record


@pytest.mark.parametrize("value", [np.array([object()]), print])
def test_python_objects_are_refused(value):
    with pytest.raises(TypeError, match="cannot hold"):
        pack({"value": value})


def test_a_checkpoint_answers_only_its_own_round_and_release(monkeypatch):
    content = write_checkpoint(3, ROUND, [pack({"a": 1})])
    assert read_checkpoint(3, ROUND, content) == [{"a": 1}]
    assert read_checkpoint(4, ROUND, content) is None
    assert read_checkpoint(3, replace(ROUND, tasks=[None, None]), content) is None
    monkeypatch.setattr(checkpoints, "RELEASE", "99")
    assert read_checkpoint(3, ROUND, content) is None
