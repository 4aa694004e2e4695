- id: onnx-inference-floors-depth-to-space
  target: onnx
  versions: {onnx: "<=1.24.0"}
  when: {op: [depth_to_space, pixel_shuffle], violation: indivisible}
  status: accepted_invalid
  check: inference
  witnesses: {onnx==1.24.0: reject_shuffle/shuffle-factor-65536}
  reason: Before opset 28, DepthToSpace's shape inference floors channels that do not divide.

- id: onnx-inference-floors-space-to-depth
  target: onnx
  versions: {onnx: "<=1.24.0"}
  when: {op: space_to_depth, mode: DCR, violation: indivisible}
  status: accepted_invalid
  check: inference
  witnesses: {onnx==1.24.0: "reject_depth/s2d-empty-batch[layout=NCHW]"}
  reason: Before opset 28, SpaceToDepth's shape inference floors sizes that do not divide.

- id: onnx-evaluator-empty-indivisible
  target: onnx
  versions: {onnx: "<=1.24.0"}
  when:
    op: [depth_to_space, space_to_depth, pixel_shuffle, pixel_unshuffle]
    violation: indivisible
    empty: true
  status: accepted_invalid
  check: reject
  witnesses: {onnx==1.24.0: reject_shuffle/unshuffle-empty}
  reason: The evaluator leaves divisibility to NumPy's reshape, which an empty tensor always passes.

- id: onnx-slice-backward-from-before
  target: onnx
  versions: {onnx: "<=1.24.0"}
  when: {op: slice, starts_before_axis: true, empty_output: false}
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_shape
  returned: {shape: [0]}
  witnesses: {onnx==1.24.0: "slice/bounds-backward[ends=[-6],starts=[-9]]"}
  reason: >-
    Going backwards, Slice clamps a start before the axis to its first element. The reference
    evaluator slices as NumPy does, and returns nothing.

- id: onnx-slice-lengths-unchecked
  target: onnx
  versions: {onnx: "<=1.24.0"}
  when: {op: slice, violation: length}
  status: accepted_invalid
  check: reject
  witnesses: {onnx==1.24.0: slice/too-few-ends}
  reason: The reference evaluator cuts Slice's starts, ends, axes and steps to the shortest of them.

- id: onnx-split-total-unchecked
  target: onnx
  versions: {onnx: "<=1.24.0"}
  when: {op: split, violation: wrong_total}
  status: accepted_invalid
  check: reject
  witnesses: {onnx==1.24.0: split/total-of-another-axis}
  reason: The reference evaluator does not check that Split's sizes add up to the axis.

- id: onnx-split-negative-size
  target: onnx
  versions: {onnx: "<=1.24.0"}
  when: {op: split, violation: negative}
  status: accepted_invalid
  check: [reject, inference]
  witnesses: {onnx==1.24.0: "split/negative[sizes=[8,-2]]"}
  reason: Split's sizes may not be negative, but the evaluator runs them and inference reports them.

- id: onnx-resize-weighted-sum
  target: onnx
  versions: {onnx: "<=1.24.0"}
  when: {subject: resize_nearest, kind: float}
  status: mismatch
  check: values
  returned: {changed: [weighted_sum, infinity_to_largest, minus_zero_to_zero]}
  witnesses: {onnx==1.24.0: "resize_nearest/doubled[coordinates=asymmetric,rounding=floor]"}
  reason: >-
    The evaluator computes a nearest Resize as a weighted sum of neighbours, and then saturates it.
    So a NaN or an infinity spreads as NaN, -0.0 becomes 0, and infinity the largest number.
  same_cause: onnx-resize-through-float64

- id: onnx-resize-through-float64
  target: onnx
  versions: {onnx: "<=1.24.0"}
  when: {op: resize_nearest, dtype: [int64, uint64]}
  status: mismatch
  check: values
  diagnosis: precision_loss
  returned: {through: float64}
  witnesses: {onnx==1.24.0: "resize_nearest/dtypes[dtype=int64]"}
  reason: The evaluator's Resize converts its input to float64, so 2^53+1 comes back as 2^53.

- id: onnx-resize-drops-imaginary
  target: onnx
  versions: {onnx: "<=1.24.0"}
  when: {op: resize_nearest, kind: complex}
  status: mismatch
  check: [placement, values]
  returned:
    digest: [
      x2c27d48b05, x7b42f470ba, x7e726b3429, x8e34e302de, xaf14678163, xeeafa85640, xf131e965fa,
      xfc738c9b5c,
    ]
  witnesses: {onnx==1.24.0: "resize_nearest/dtypes[dtype=complex64]"}
  reason: The evaluator's Resize converts its input to float64, which drops the imaginary part.
  same_cause: onnx-resize-through-float64

- id: onnx-resize-bool
  target: onnx
  versions: {onnx: "<=1.24.0"}
  when: {op: resize_nearest, dtype: bool}
  status: error
  check: placement
  message: not inexact
  witnesses: {onnx==1.24.0: "resize_nearest/dtypes[dtype=bool]"}
  reason: Resize takes bool, but the evaluator asks for that type's limits as a float's.
  same_cause: onnx-resize-through-float64

- id: onnx-expand-multiplies
  target: onnx
  versions: {onnx: "<=1.24.0"}
  when: {op: expand, kind: complex}
  status: mismatch
  check: values
  returned: {digest: [x2317e766a2, x37c56c42f9, x500855a1a9, x541dd9be66]}
  witnesses: {onnx==1.24.0: "expand/dtypes[dtype=complex64]"}
  reason: >-
    The evaluator's Expand multiplies by ones, which changes complex numbers that hold -0.0, an
    infinity or a NaN.

- id: onnx-reflect-empty
  target: onnx
  versions: {onnx: "<=1.24.0"}
  when: {op: border_pad, border: reflect, empty: true, expect: ok}
  status: error
  check: placement
  message: 'has length 0 and pads \((np\.int64\()?0\)?, (np\.int64\()?0\)'
  witnesses: {onnx==1.24.0: "border_pad/empty[border=reflect,shape=[0,3,4,5]]"}
  reason: The evaluator refuses to reflect a tensor with an empty axis, even one that is not padded.

- id: onnx-pad-scalar
  target: onnx
  versions: {onnx: "<=1.24.0"}
  when: {op: pad, rank: 0, expect: ok}
  status: error
  check: placement
  message: Issues with types .*operator 'Pad_
  witnesses: {onnx==1.24.0: pad/scalar}
  reason: Pad takes any rank, but the evaluator fails on a scalar.

- id: onnx-evaluator-follows-numpy
  target: onnx
  versions: {onnx: "<=1.24.0"}
  when:
    - {op: tile, violation: length}
    - {op: tile, violation: negative, empty: true}
    - {op: reshape, violation: negative}
    - {op: gather, violation: axis, rank: 0}
  status: accepted_invalid
  check: reject
  witnesses: {onnx==1.24.0: "tile/length[reps=[2]]"}
  reason: >-
    The evaluator leaves its checks to NumPy, which takes Tile's repeats at any length, and negative
    on an empty axis; any negative size in a Reshape for -1; and a scalar as Gather's data.

- id: onnx-evaluator-indexing-unchecked
  target: onnx
  versions: {onnx: "<=1.24.0"}
  when:
    - {op: [gather_elements, scatter_elements], violation: axis}
    - {op: scatter_elements, violation: rank}
    - {op: [scatter_elements, scatter_nd], violation: mismatch}
  status: accepted_invalid
  check: reject
  witnesses: {onnx==1.24.0: "gather_elements/no-such-axis[axis=2]"}
  reason: >-
    The evaluator does not check the axis of GatherElements and ScatterElements, the rank of the
    latter's indices, or that a scatter has no more updates than indices.

- id: onnx-resize-too-many-sizes
  target: onnx
  versions: {onnx: "<=1.24.0"}
  when: {op: resize_nearest, violation: length}
  status: accepted_invalid
  check: reject
  witnesses: {onnx==1.24.0: "resize_nearest/length[layout=NCHW,sizes=[2,6,8]]"}
  reason: The evaluator's Resize ignores sizes beyond the input's rank.

- id: onnx-inference-indexing-unchecked
  target: onnx
  versions: {onnx: "<=1.24.0"}
  when:
    - {op: [gather_elements, gather_nd], violation: [axis, mismatch]}
    - {op: [scatter_elements, scatter_nd], violation: [axis, rank, length, mismatch]}
  status: accepted_invalid
  check: inference
  witnesses: {onnx==1.24.0: scatter_nd/tuple-too-long}
  reason: >-
    Shape inference gives the shape of the indices, or of the data, without checking the axis or
    that the data, the indices and the updates fit each other.

- id: onnx-inference-negative-size
  target: onnx
  versions: {onnx: "<=1.24.0"}
  when:
    - {op: [expand, resize_nearest], violation: negative}
    - {op: pad, violation: over_crop}
  status: accepted_invalid
  check: inference
  witnesses: {onnx==1.24.0: "expand/negative[sizes=[-2,3]]"}
  reason: Shape inference reports a negative size, or an unknown one, where it should refuse.

- id: onnx-inference-reshape-total
  target: onnx
  versions: {onnx: "<=1.24.0"}
  when: {op: reshape, violation: wrong_total}
  status: accepted_invalid
  check: inference
  witnesses: {onnx==1.24.0: reshape/reject-more}
  reason: Reshape's shape inference does not compare the numbers of elements.

- id: onnx-inference-short-permutation
  target: onnx
  versions: {onnx: "<=1.24.0"}
  when: {op: transpose, violation: permutation}
  status: accepted_invalid
  check: inference
  witnesses: {onnx==1.24.0: transpose/too-few-axes}
  reason: Transpose's shape inference takes a perm with too few axes, and drops the others.
