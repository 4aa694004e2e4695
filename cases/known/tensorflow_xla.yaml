- id: tensorflow-xla-pad-flushes-bfloat16
  target: tensorflow
  versions: {tensorflow: "<=2.22.1"}
  cpu: avx512f
  when:
    - {op: dilate, dtype: bfloat16, odd_block: true}
    - {op: dilate, dtype: bfloat16, rank: 2, unit_block: true}
  status: mismatch
  check: values
  returned: {changed: denormal_to_zero}
  witnesses: {tensorflow==2.22.1: "dilate/dtypes-last[dilation_value=0,dtype=bfloat16]"}
  reason: XLA's pad turns some of a bfloat16 tensor's denormals into zero.
  same_cause: tensorflow-xla-copies-flush-bfloat16

- id: tensorflow-xla-blocks-flush-bfloat16
  target: tensorflow:mode=xla
  versions: {tensorflow: "<=2.22.1"}
  cpu: avx512f
  when:
    - {op: space_to_batch, dtype: bfloat16, padded: true}
    - op: space_to_batch  # without paddings, it takes rows of three blocks and sizes such as these
      dtype: bfloat16
      layout: NCHW
      elements: [192, 384, 768, 1536, 3072, 6144, 12288]
    - {op: depth_to_space, dtype: bfloat16, layout: NCHW, min_block: {min: 4}}
  status: mismatch
  check: values
  returned: {changed: denormal_to_zero}
  witnesses:
    "tensorflow==2.22.1:mode=xla": "space_to_batch/dtypes-block-2x2[dtype=bfloat16,layout=NCHW]"
  reason: >-
    For some shapes the code that XLA compiles turns bfloat16 denormals into zero, although it only
    moves them. TensorFlow's own kernels keep them.
  same_cause: tensorflow-xla-copies-flush-bfloat16

- id: tensorflow-xla-slice-stride-overflows
  target: tensorflow:mode=xla
  versions: {tensorflow: "<=2.22.1"}
  when: {op: slice, strides: [[9223372036854775807]]}
  status: error
  message: Reshape operation has mismatched element counts. from=0
  witnesses: {"tensorflow==2.22.1:mode=xla": "slice/huge-stride[strides=[9223372036854775807]]"}
  reason: With a stride of 2^63-1 XLA's slice is empty, and does not fit TensorFlow's own shape.
  same_cause: jax-slice-stride-overflows

- id: tensorflow-xla-copies-flush-bfloat16
  target: tensorflow:mode=xla
  versions: {tensorflow: "<=2.22.1"}
  cpu: avx512f
  when: {op: [pad, expand, gather], dtype: bfloat16}
  status: mismatch
  check: [values, other_shapes]
  returned: {changed: denormal_to_zero}
  witnesses: {"tensorflow==2.22.1:mode=xla": expand/mixed-11}
  reason: For some shapes XLA's pad, broadcast and gather turn bfloat16 denormals into zero.

- id: tensorflow-xla-resize-through-float
  target: tensorflow:mode=xla
  versions: {tensorflow: "<=2.22.1"}
  when: {op: resize_nearest, dtype: [int32, int64]}
  status: mismatch
  check: values
  diagnosis: precision_loss
  returned: {through: float32 (saturating)}
  witnesses: {"tensorflow==2.22.1:mode=xla": "resize_nearest/dtypes-nhwc[dtype=int32]"}
  reason: XLA resizes integers as floats, so 16777217 becomes 16777216.

- id: tensorflow-xla-resize-positions-in-float16
  target: tensorflow:mode=xla
  versions: {tensorflow: "<=2.22.1"}
  when: {op: resize_nearest, dtype: float16, fractional: true}
  status: mismatch
  check: [placement, values]
  returned: {digest: [xe135487b6b, xefa020cc81]}
  witnesses: {"tensorflow==2.22.1:mode=xla": "resize_nearest/long-fraction-nhwc[dtype=float16]"}
  reason: XLA computes a float16 image's positions in float16, so a long axis reads the wrong ones.
  same_cause: tensorflow-xla-resize-through-float

- id: tensorflow-xla-patches-by-convolution
  target: tensorflow:mode=xla
  versions: {tensorflow: "<=2.22.1"}
  when: {subject: im2col, kind: float}
  status: mismatch
  check: values
  returned: {changed: [weighted_sum, minus_zero_to_zero, denormal_to_zero]}
  witnesses: {"tensorflow==2.22.1:mode=xla": "im2col/windows-nhwc[kernel_shape=[2,2]]"}
  reason: >-
    XLA extracts patches by a convolution with ones and zeros. One NaN or infinity spoils every
    patch that holds it, and -0.0 and denormals become 0.

- id: tensorflow-xla-patches-no-channels
  target: tensorflow:mode=xla
  versions: {tensorflow: "<=2.22.1"}
  when: {op: im2col, empty_axis: 3}
  status: crash
  check: placement
  cause: SIGSEGV
  witnesses: {"tensorflow==2.22.1:mode=xla": im2col/empty-channels-nhwc}
  reason: >-
    Compiling ExtractImagePatches for 0 channels ends the process. TensorFlow's own kernel works.

- id: tensorflow-xla-reshape-count-aborts
  target: tensorflow:mode=xla
  versions: {tensorflow: "<=2.22.1"}
  when: {op: reshape, violation: wrong_total, elements: 12}
  status: crash
  check: reject
  cause: SIGABRT
  witnesses: {"tensorflow==2.22.1:mode=xla": reshape/reject-count-wraps-64}
  reason: New sizes whose product overflows 64 bits end the process, where an error is due.

- id: tensorflow-xla-gather-ignores-batch-sizes
  target: tensorflow:mode=xla
  versions: {tensorflow: "<=2.22.1"}
  when: {op: gather_elements, violation: mismatch}
  status: accepted_invalid
  check: reject
  witnesses: {"tensorflow==2.22.1:mode=xla": gather_elements/too-many-rows}
  reason: XLA's batched gather takes more rows of indices than there are, and reads the last again.

- id: tensorflow-xla-block-square-wraps
  target: tensorflow:mode=xla
  versions: {tensorflow: "<=2.22.1"}
  when: {op: depth_to_space, violation: indivisible, min_block: 2147483647}
  status: crash
  check: reject
  cause: SIGSEGV
  witnesses:
    "tensorflow==2.22.1:mode=xla": "huge_factors/depth-to-space-square-wraps[layout=NCHW]"
  reason: XLA accepts a block whose square is 1 in 32 bits, and the process dies.
