"""The reference kernels and shape rules, called as people call NumPy."""

import numpy as np
import pytest

from opconform import infer_shape, reference


def test_arguments_may_come_by_name():
    assert infer_shape(op="depth_to_space", shape=[1, 4, 1, 1], block_size=2) == (1, 1, 2, 2)
    assert infer_shape("reshape", [2, 3], shape=[3, 2]) == (3, 2)
    assert reference(op="dilate", x=[1, 2], strides=[2]).tolist() == [1, 0, 2]


def test_dtype_may_be_numpys_type():
    assert reference("dilate", np.ones(2, np.int8), strides=[2], out_dtype=np.int32).dtype == "i4"


def test_shape_is_inferred_for_a_fill_that_only_int64_holds():
    assert infer_shape("dilate", [3], strides=[2], dilation_value=2**63 - 1) == (5,)


def test_wrong_quant_is_a_value_error():
    with pytest.raises(ValueError, match="quant"):
        reference("dilate", np.ones(2, np.int8), strides=[2], quant=0.5)
