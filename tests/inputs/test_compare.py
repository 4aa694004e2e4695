import numpy as np
import pytest

from opconform.harness.compare import identical
from opconform.harness.dtypes import DTYPES, numpy_dtype

FLOATS = [name for name, dtype in DTYPES.items() if dtype.kind in "fc"]


@pytest.mark.parametrize("size", [3, 2**18 + 5])
@pytest.mark.parametrize("dtype", list(DTYPES))
def test_one_bit_of_the_last_element_counts(dtype, size):
    right = np.ones(size, numpy_dtype(dtype))
    wrong = right.copy()
    assert identical(right, wrong)
    wrong.view(np.uint8)[-right.itemsize] ^= 1
    assert not identical(right, wrong)


@pytest.mark.parametrize("dtype", [name for name in FLOATS if not name.endswith("fnuz")])
def test_any_nan_equals_any_nan_but_the_zeros_differ(dtype):
    def array(value):
        return np.array([value]).astype(numpy_dtype(dtype))

    assert identical(array(np.nan), array(-np.nan))
    assert not identical(array(np.nan), array(1.0))
    assert not identical(array(0.0), array(-0.0))


def test_nan_in_one_part_of_a_complex_number_does_not_excuse_the_other():
    assert not identical(np.array([complex(np.nan, 1)]), np.array([complex(np.nan, 2)]))


def test_dtype_and_shape_count_even_when_empty_or_equal_in_bytes():
    assert not identical(np.zeros(2, "int32"), np.zeros(2, "float32"))
    assert not identical(np.zeros((0, 2)), np.zeros((2, 0)))
    assert not identical(np.zeros((1, 2)), np.zeros(2))


def test_memory_order_does_not_count():
    x = np.arange(6).reshape(2, 3)
    assert identical(x, np.asfortranarray(x))
    assert not identical(x, x.reshape(3, 2).T)
