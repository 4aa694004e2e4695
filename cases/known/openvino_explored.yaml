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

- id: openvino-concat-copy-bfloat16-denormals
  target: openvino:device=CPU
  versions: *tested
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
