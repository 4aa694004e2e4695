# OpenVINO's defects in types and in the block operators. Those of a kernel or a rewrite were seen
# on the CPU plugin.

# Kernels. The widest types in which the plugin is documented to compute are int32 and float32.

- id: openvino-64-bit-narrowed
  target: openvino:device=CPU
  versions: {openvino: "<=2026.5.1"}
  when: {dtype: [int64, uint64], empty: false, empty_output: false}
  status: mismatch
  check: values
  diagnosis: precision_loss
  returned: {through: int32}
  witnesses: {openvino==2026.5.1: space_to_batch/mixed-25}
  reason: 64-bit integers pass through 32 bits, so int64 2^31+1 comes back as -2147483647.
  limit: true
  url: &precisions https://docs.openvino.ai/2024/openvino-workflow/running-inference/inference-devices-and-modes/cpu-device.html

- id: openvino-default-precision
  target: openvino:precision=default
  versions: {openvino: "<=2026.5.1"}
  when: [{kind: float}, {converts: true}]
  status: mismatch
  check: [placement, values]
  diagnosis: precision_loss
  returned:
    through: [
      bfloat16, bfloat16 (saturating), bfloat16 (without denormals), float16, float16 (saturating),
    ]
  reason: >-
    Unless it is asked for f32, a device may hold floats in 16 bits, even where it only moves them.
    With bfloat16, 509 comes back as 508.
  limit: true
  url: https://docs.openvino.ai/2025/openvino-workflow/running-inference/optimize-inference/precision-control.html

- id: openvino-64-bit-saturated
  target: openvino:device=CPU
  versions: {openvino: "<=2025.3.0"}
  when: {dtype: [int64, uint64], empty: false, empty_output: false}
  status: mismatch
  check: values
  diagnosis: precision_loss
  returned: {through: int32 (saturating)}
  witnesses: {openvino==2023.0.2: space_to_batch/mixed-25}
  reason: 64-bit integers pass through 32 bits, so int64 2^31+1 comes back as 2147483647.
  same_cause: openvino-64-bit-narrowed
  limit: true
  url: *precisions

- id: openvino-float64-narrowed
  target: openvino:device=CPU
  versions: {openvino: "<=2026.5.1"}
  when: {dtype: float64, empty: false, empty_output: false}
  status: mismatch
  check: values
  diagnosis: precision_loss
  returned: {through: float32 (saturating)}
  witnesses: {openvino==2026.5.1: "channel_shuffle/dtypes[dtype=float64,groups=2]"}
  reason: float64 passes through float32, and what is beyond that, infinity included, is clamped.
  limit: true
  url: *precisions

- id: openvino-float16-infinity-clamped
  target: openvino:device=CPU
  versions: {openvino: "<=2023.3.0"}
  when: {dtype: float16, empty: false, empty_output: false}
  status: mismatch
  check: values
  returned: {changed: infinity_to_largest}
  witnesses: {openvino==2023.0.2: "pixel_shuffle/tails-factor-3[dtype=float16]"}
  reason: float16 passes through float32, and its infinities come back as 65504 and -65504.

- id: openvino-uint32-saturated
  target: openvino:device=CPU
  versions: {openvino: "<=2025.3.0"}
  when: {dtype: uint32}
  status: mismatch
  check: values
  diagnosis: precision_loss
  returned: {through: int32 (saturating)}
  witnesses: {openvino==2023.0.2: "pixel_shuffle/dtypes-factor-2[dtype=uint32]"}
  reason: uint32 passes through int32, so values from 2^31 up come back as 2147483647.
  limit: true
  url: *precisions

- id: openvino-s2b-leaks-input
  target: openvino:device=CPU
  versions: {openvino: ">=2023.1.0,<=2026.5.1"}
  when:
    - {subject: space_to_batch, short_axis: true, rank: [4, 5], empty: false}
    - {op: batch_to_space+space_to_batch, short_axis: true, rank: [4, 5], empty: false}
  status: mismatch
  check: [placement, values]
  diagnosis: [input_leaked, unexplained]
  returned: {where: padding}  # what lies past the input's end can be anything
  witnesses: {openvino==2026.5.1: "space_to_batch/one-pixel[layout=NCHW]"}
  reason: >-
    Where an axis and its leading padding are shorter than the block, SpaceToBatch copies the
    next input element, or what lies past the input's end, into what should be padding.

- id: openvino-s2b-leak-and-narrowing
  target: openvino:device=CPU
  versions: {openvino: ">=2023.1.0,<=2026.5.1"}
  when:
    op: space_to_batch
    short_axis: true
    rank: [4, 5]
    empty: false
    dtype: [int64, uint64, float64]
  status: mismatch
  check: values
  diagnosis: unexplained
  returned: {where: padding_too, through: [int32, int32 (saturating), float32 (saturating)]}
  witnesses: {openvino==2026.5.1: explored/short-axis-int64}
  reason: SpaceToBatch's leak into the padding, together with the narrowing of 64-bit values.
  same_cause: openvino-s2b-leaks-input

- id: openvino-s2b-leak-convolved
  target: openvino:device=CPU
  versions: {openvino: ">=2023.1.0,<=2026.5.1"}
  when: {op: space_to_batch+conv2d, short_axis: true, empty: false}
  status: mismatch
  check: [placement, values]
  diagnosis: unexplained
  returned: {digest: [x3f046b2f55, xf8ff80d605]}
  witnesses: {openvino==2026.5.1: explored/short-axis-then-conv}
  reason: SpaceToBatch's leak into the padding, which a convolution then reads.
  same_cause: openvino-s2b-leaks-input

- id: openvino-pad-float8-minus-zero
  target: openvino:device=CPU
  versions: {openvino: "<=2026.5.1"}
  when: {op: pad, dtype: [float8_e4m3fn, float8_e5m2], empty: false}
  status: mismatch
  check: values
  returned: {changed: minus_zero_to_zero}
  witnesses: {openvino==2026.5.1: explored/pad-e5m2}
  reason: Pad turns a float8 -0.0 into 0.

- id: openvino-s2b-float8-minus-zero
  target: openvino:device=CPU
  versions: {openvino: "<=2026.5.1"}
  when: {op: space_to_batch, rank: 3, dtype: [float8_e4m3fn, float8_e5m2], padded: true}
  status: mismatch
  check: values
  returned: {changed: minus_zero_to_zero}
  witnesses:
    openvino==2026.5.1: "space_to_batch_wide/dtypes-rank-3[dtype=float8_e4m3fn,layout=NCHW]"
  reason: At rank 3, SpaceToBatch turns a float8 -0.0 into 0.
  same_cause: openvino-pad-float8-minus-zero

- id: openvino-s2b-empty-unwritten
  target: openvino:device=CPU
  versions: {openvino: "<=2026.5.1"}
  when: {op: space_to_batch, empty: true, empty_output: false}
  status: mismatch
  check: placement
  diagnosis: [output_unwritten, wrong_fill, unexplained]
  returned:
    where: padding
    # The numbers are float32 poison, converted to a float16 and to a float64 output.
    fill: [poison, -0.0, -2.8735182454018313e-16, various]
  witnesses: {openvino==2026.5.1: "space_to_batch/only-fill-top[layout=NCHW]"}
  reason: >-
    SpaceToBatch is skipped when its input is empty, so an output that is all padding holds
    whatever was in memory.
  same_cause: openvino-tile-scalar-unwritten

# No trait says that a tensor between two steps is empty, so this names the crop that empties it.
- id: openvino-s2b-cropped-empty-unwritten
  target: openvino:device=CPU
  versions: {openvino: "<=2026.5.1"}
  when:
    op: batch_to_space+space_to_batch
    shape: [[3, 1, 1, 1]]
    crops: [[[1, 2], [0, 0]]]
    padded: true
  status: mismatch
  check: [placement, values]
  diagnosis: [output_unwritten, wrong_fill, unexplained]
  returned: {where: padding, fill: [poison, various]}
  witnesses: {openvino==2026.5.1: explored/cropped-empty-then-padded}
  reason: SpaceToBatch is skipped too when it is a crop before it that leaves its input empty.
  same_cause: openvino-tile-scalar-unwritten

- id: openvino-b2s-cropped-to-nothing
  target: openvino:device=CPU
  versions: {openvino: ">=2023.3.0,<=2024.3.0"}
  when: {op: batch_to_space, empty: false, empty_output: true}
  status: [crash, timeout]
  check: placement
  cause: &corruption [SIGSEGV, SIGABRT, SIGBUS, SIGFPE]
  reason: BatchToSpace corrupts memory or never returns when the crops leave nothing.

- id: openvino-b2s-short-axis-crashes
  target: openvino:device=CPU
  versions: {openvino: "<=2024.3.0"}
  when: {op: batch_to_space, cropped: true, unit_axis: true, rank: [4, 5], empty_output: false}
  status: crash
  check: placement
  stage: run
  cause: *corruption
  reason: >-
    Where the crop at an axis's end reaches into its first block, BatchToSpace corrupts memory,
    and the process dies of one signal or another.

- id: openvino-s2b-short-axis-hangs
  target: openvino:device=CPU
  versions: {openvino: "<2023.1.0"}
  when:
    - {subject: space_to_batch, short_axis: true, rank: [4, 5], empty: false}
    - {op: batch_to_space+space_to_batch, short_axis: true, rank: [4, 5], empty: false}
  status: [crash, timeout]
  check: placement
  cause: *corruption
  reason: >-
    Where an axis and its leading padding are shorter than the block, SpaceToBatch runs far past
    the end of its tensors.
  same_cause: openvino-s2b-leaks-input

- id: openvino-dynamic-depth-rank-6
  target: openvino:device=CPU,shapes=dynamic,from=native
  versions: {openvino: "<=2026.5.1"}
  when: {op: [depth_to_space, space_to_depth], rank: {min: 6}}
  status: error
  stage: compile
  message: Check 'srcRank <= 5' failed
  witnesses: {"openvino==2026.5.1:shapes=dynamic": "depth_to_space/rank-6-first[mode=DCR]"}
  reason: >-
    The kernels stop at rank 5, although the operations take any rank. Only with fixed sizes are
    higher ranks rewritten to something that runs.

# Empty tensors

- id: openvino-empty-refused
  target: openvino:device=CPU
  versions: {openvino: "<=2023.2.0"}
  when: [{empty: true}, {empty_output: true}]
  status: error
  stage: compile
  message: has zero dimension which is not allowed
  witnesses: {openvino==2023.0.2: channel_shuffle/mixed-16}
  reason: A model with an empty tensor is built, but cannot be compiled.

- id: openvino-batch-empty-decomposed
  target: openvino:device=CPU
  versions: {openvino: ">2025.4.1,<=2026.5.1"}
  when:
    op: [space_to_batch, batch_to_space, space_to_batch+batch_to_space]
    empty: true
    rank: [2, 3, 6, 7]
  status: error
  check: placement
  message: is incompatible with input shape|conflicts with the reshape pattern
  witnesses: {openvino==2026.5.1: explored/empty-s2b-then-b2s}
  reason: >-
    At ranks other than 4 and 5 the batch operators become Reshapes, whose target shapes are wrong
    for an empty tensor.

- id: openvino-empty-transpose-shape
  target: openvino:device=CPU,shapes=static
  versions: {openvino: "<=2026.5.1"}
  when: {op: [transpose, transpose+space_to_batch], empty: true, unit_axis: true}
  status: mismatch
  check: placement
  diagnosis: wrong_shape
  returned: {shape: [[1, 1, 1, 1], [2, 1, 1, 1]]}
  witnesses: {openvino==2026.5.1: explored/empty-transpose}
  reason: >-
    A Transpose that moves only axes of 0 and 1 becomes a Reshape that reads 0 as "copy this axis",
    so [1, 0, 1, 1] comes back as [1, 1, 1, 1], with an element that nothing wrote.

- id: openvino-empty-transpose-indivisible
  target: openvino:device=CPU,shapes=static
  versions: {openvino: "<=2026.5.1"}
  when: {op: transpose+space_to_batch, empty: true}
  status: error
  check: placement
  stage: compile
  message: 'Dimension value: \[ 1, 1\] must be a multiple of divisor'
  witnesses: {openvino==2026.5.1: explored/empty-transpose-then-s2b}
  reason: An empty Transpose gets a size of 1 in place of 0, which SpaceToBatch then cannot divide.
  same_cause: openvino-empty-transpose-shape

- &dynamic-empty
  id: openvino-dynamic-empty-indivisible
  target: openvino:device=CPU,shapes=dynamic,from=native
  versions: {openvino: "<=2026.5.1"}
  when:
    subject:
      - depth_to_space
      - space_to_depth
      - space_to_batch
      - batch_to_space
      - pixel_shuffle
      - pixel_unshuffle
      - channel_shuffle
    empty: true
  status: error
  check: placement
  stage: run
  message: 'Dimension value: \[ 0, 0\] must be a multiple of divisor'
  witnesses: {"openvino==2026.5.1:shapes=dynamic": pixel_shuffle/empty-channels}
  reason: At run time a size of 0 is refused as no multiple of the block; a static model takes it.

# The same on the routes that reach these operations. The torch frontend writes Reshapes instead.
- <<: *dynamic-empty
  id: openvino-onnx-dynamic-empty-indivisible
  target: openvino:device=CPU,shapes=dynamic,format=onnx
  same_cause: openvino-dynamic-empty-indivisible

- <<: *dynamic-empty
  id: openvino-tflite-dynamic-empty-indivisible
  target: openvino:device=CPU,shapes=dynamic,format=tflite
  same_cause: openvino-dynamic-empty-indivisible

- <<: *dynamic-empty
  id: openvino-tensorflow-dynamic-empty-indivisible
  target: openvino:device=CPU,shapes=dynamic,format=tensorflow
  same_cause: openvino-dynamic-empty-indivisible

# Invalid parameters

- id: openvino-s2b-negative-pads
  target: openvino:from=native
  versions: {openvino: "<=2026.5.1"}
  when: {op: space_to_batch, violation: negative}
  status: accepted_invalid
  check: [reject, inference]
  witnesses: {openvino==2026.5.1: "reject_batch/s2b-negative-rank-3[layout=NCHW]"}
  reason: SpaceToBatch's pads may not be negative, but nothing checks them, and they act as crops.

- id: openvino-s2b-too-many-axes
  target: openvino:from=native
  versions: {openvino: "<=2026.5.1"}
  when: {op: space_to_batch, violation: rank}
  status: accepted_invalid
  check: [reject, inference]
  witnesses: {openvino==2026.5.1: reject_batch/s2b-rank-4}
  reason: SpaceToBatch takes blocks and pads with more entries than its input has axes.

- id: openvino-dynamic-b2s-over-crop
  target: openvino:device=CPU,shapes=dynamic
  versions: {openvino: "<=2026.5.1"}
  when: {op: batch_to_space, violation: over_crop, rank: 3}
  status: accepted_invalid
  check: reject
  witnesses:
    openvino==2026.5.1:shapes=dynamic: reject_batch/b2s-over-crop-rank-3[layout=NCHW]
  reason: At rank 3 with unknown sizes, crops that take more than there is give an empty tensor.

# Rewrites

- id: openvino-fake-quantize-s2b-padding
  target: openvino:device=CPU
  versions: {openvino: ">=2023.2.0,<=2026.5.1"}
  when: {subject: space_to_batch, nonzero_zero_point: true, padded: true}
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_fill
  returned: {fill: [stored_zero, stored_lowest]}  # it may store a signed tensor as unsigned
  witnesses: {openvino==2026.5.1: chains_quantised/fake-s2b}
  reason: >-
    The low-precision rewrites move dequantisation past SpaceToBatch, which then pads with a
    stored 0 and not the zero point. After a FakeQuantize from -10 to 245 the padding holds -10.

- id: openvino-dilated-conv-near-miss
  target: openvino
  versions: {openvino: "<=2026.5.1"}
  when: {op: space_to_batch+conv2d+batch_to_space}
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_shape
  returned:
    digest: [
      x3071363bed, x31308e2eeb, x494e469059, x52554bfbcf, x5988e6861c, x6e69935597, x7c12c321fc,
      x8b782110d6, x95886d5986, xae02b4b011, xdb3bd9906b, xdf3005cdfd, xe3e0b73cf1, xea0132ec6c,
      xec5f4b4d00, xf1a382862d, xf3bbd2d9c7, xf412fa0873, xf8b8cb265a, xfb5b351960,
    ]
  witnesses: {openvino==2026.5.1: chains_conv/conv-dilated-first}
  reason: >-
    SpaceToBatch, Convolution and BatchToSpace become one dilated convolution even where the two
    blocks differ, or the convolution has strides, dilations or padding of its own.

- id: openvino-dilated-conv-output-size
  target: openvino:device=CPU
  versions: {openvino: "<2023.1.0"}
  when: {op: space_to_batch+conv2d+batch_to_space}
  status: error
  stage: run
  message: The output blob size is not equal to the network output size
  witnesses: {openvino==2023.0.2: chains_conv/conv-dilated-first}
  reason: A wrong rewrite to one dilated convolution changes the output's size, so the run fails.
  same_cause: openvino-dilated-conv-near-miss

- id: openvino-dilated-conv-padded
  target: openvino:shapes=static
  versions: {openvino: "<=2026.5.1"}
  when: {op: space_to_batch+conv2d+batch_to_space}
  status: error
  check: placement
  message: Kernel after dilation has size
  witnesses: {openvino==2026.5.1: chains_conv/conv-padded-first}
  reason: >-
    The rewrite to one dilated convolution drops the convolution's own padding, and then the
    kernel may not fit.
  same_cause: openvino-dilated-conv-near-miss
