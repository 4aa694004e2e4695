# Defects of OpenVINO that `opconform explore` found.
- id: openvino-strides-moved-past-padding
  target: openvino
  versions: &tested {openvino: "<=2026.5.1"}
  when: {op: relu+conv2d, kernel_shape: [[1, 1]], strides: [[1, 2]]}
  status: mismatch
  returned: {digest: [xf0e10f7c7f, xfc084f7600]}
  witnesses: {openvino==2026.5.1: witnesses_onnx/relu-then-padded-strided-conv}
  reason: >-
    The strides of a 1x1 Convolution are moved to the Relu or Convolution before it, with no regard
    to its padding. It then reads other elements, and its result can have another size.

- id: openvino-transposed-view-of-shared-value
  target: openvino:device=CPU
  versions: *tested
  cpu: avx512f
  when: {op: relu+reshape+resize_nearest, layout: NHWC, branches: true}
  status: mismatch
  check: [placement, values]
  returned: {first: "at [0, 0, 0, 0]"}
  witnesses: {openvino==2026.5.1: witnesses_onnx/reshape-beside-channels-last-resize}
  reason: >-
    An Interpolate of axes 1 and 2 gives nothing but leftover memory if its input is computed in the
    model, and also goes to a Reshape or a Concat that makes no copy.

- id: openvino-slice-of-bounded-axis
  target: openvino
  versions: *tested
  when: {op: slice+slice+concat, negative_bound: true}
  status: mismatch
  diagnosis: wrong_shape
  returned: {digest: [xd09e0e2b31, xa4c1e682dd]}
  witnesses: {"openvino==2026.5.1:shapes=dynamic": witnesses_onnx/slice-of-bounded-axis}
  reason: >-
    For an axis of 0 to 8 elements, x[-3:2] is inferred to be empty, though it is not for 1 to 4.
    A Concat then drops that input.

- id: openvino-dynamic-tile-of-one-channel
  target: openvino:device=CPU,shapes=dynamic
  versions: *tested
  when: {op: gather+batch_to_space+tile}
  status: mismatch
  returned: {digest: [x81fa433ae2, x130f8eb7d0]}
  witnesses: {"openvino==2026.5.1:shapes=dynamic": witnesses_onnx/one-channel-tiled-twice}
  reason: >-
    After a BatchToSpace that leaves one channel, a Tile of the channels and of another axis
    misplaces its elements: the row 1 2 3 comes back as 1 1 1.

- id: openvino-slice-before-gather-elements-dropped
  target: openvino
  versions: *tested
  when: {op: slice+gather_elements, negative_index: true}
  status: mismatch
  returned: {digest: [x781e2d2b47, x1164fb9b78]}
  witnesses: {openvino==2026.5.1: witnesses_onnx/slice-then-negative-index}
  reason: >-
    A Slice from 0 is dropped before a GatherElements, so a negative index counts from the end of the
    whole input. If the Slice was along another axis, the model is refused.

- id: openvino-quantised-pad-of-unit-axis
  target: openvino:device=CPU
  versions: *tested
  when: {op: quantize+dequantize+pad, nonzero_zero_point: true, unit_axis: true}
  status: mismatch
  diagnosis: wrong_fill
  returned: {where: padding, fill: [stored_lowest, stored_zero]}
  witnesses: {openvino==2026.5.1: witnesses_onnx/quantised-single-channel-padded}
  reason: >-
    A Pad that widens an axis of size 1 of a dequantised tensor loses the zero point. It fills with
    what a stored 0 means, which after a FakeQuantize is the lowest level.

- id: openvino-concat-copy-bfloat16-denormals
  target: openvino:device=CPU
  versions: *tested
  cpu: avx512f
  when: {op: concat, dtype: bfloat16, branches: true}
  status: mismatch
  check: values
  returned: {changed: denormal_to_zero}
  witnesses: {openvino==2026.5.1: witnesses_onnx/bfloat16-joined-to-itself}
  reason: A value that a Concat takes twice is first copied, which flushes bfloat16 denormals to zero.

- id: openvino-pad-fill-minus-zero-after-conv
  target: openvino:device=CPU
  versions: *tested
  when: {op: conv2d+pad, constant_values: -0.0}
  status: mismatch
  returned: {digest: [xa8f2789e3d, xac506a378a]}
  witnesses: {openvino==2026.5.1: witnesses_onnx/conv-then-minus-zero-fill}
  reason: A fill of -0.0 becomes 0 after a Convolution too.
  same_cause: openvino-pad-fill-through-float32

- &gather-sinking
  id: openvino-tflite-gather-sinking-crashes
  target: openvino:format=tflite
  versions: *tested
  when: {op: gather+transpose, index_rank: {min: 2}}
  status: crash
  cause: [SIGABRT, SIGSEGV]
  witnesses: {"openvino==2026.5.1:from=tflite": witnesses_onnx/gather-then-transpose-of-index-axes}
  reason: >-
    Moving some Transposes to before a Gather whose indices have several axes damages the heap, while
    the model is read.

- <<: *gather-sinking
  id: openvino-tensorflow-gather-sinking-crashes
  target: openvino:format=tensorflow
  witnesses:
    "openvino==2026.5.1:from=tensorflow": witnesses_onnx/gather-then-transpose-of-index-axes
  same_cause: openvino-tflite-gather-sinking-crashes

- &gather-unit-axis
  id: openvino-tflite-gather-sinking-unit-axis
  target: openvino:format=tflite
  versions: *tested
  when: {op: gather+transpose, index_rank: 1}
  status: mismatch
  diagnosis: wrong_shape
  returned: {digest: [xe4b5112896, xcf599af044]}
  witnesses: {"openvino==2026.5.1:from=tflite": witnesses_onnx/gather-of-one-then-transpose}
  reason: >-
    A Transpose is moved to before a Gather of one index, and the axis of size 1 ends up in the wrong
    place: [2, 2, 1] comes back as [1, 2, 2].

- <<: *gather-unit-axis
  id: openvino-tensorflow-gather-sinking-unit-axis
  target: openvino:format=tensorflow
  witnesses: {"openvino==2026.5.1:from=tensorflow": witnesses_onnx/gather-of-one-then-transpose}
  same_cause: openvino-tflite-gather-sinking-unit-axis

- &concat-stride
  id: openvino-tflite-concat-slice-loses-stride
  target: openvino:format=tflite
  versions: *tested
  when: {op: concat+slice+slice, strided: true}
  status: mismatch
  diagnosis: wrong_shape
  returned: {digest: [x6499005f73, x16d2eb663c]}
  witnesses: {"openvino==2026.5.1:from=tflite": witnesses_onnx/concat-sliced-with-a-stride}
  reason: >-
    Where one StridedSlice of a Concat is a whole input, the others are rewritten with a stride of 1.
    So x[0:3:2] has three elements, and a backward slice has none.

- <<: *concat-stride
  id: openvino-tensorflow-concat-slice-loses-stride
  target: openvino:format=tensorflow
  witnesses: {"openvino==2026.5.1:from=tensorflow": witnesses_onnx/concat-sliced-with-a-stride}
  same_cause: openvino-tflite-concat-slice-loses-stride
