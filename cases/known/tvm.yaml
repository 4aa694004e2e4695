# TVM's defects.

# TOPI

# Only cases of one element are called through the wrappers that these two rules are about.
- id: tvm-b2s-exits
  target: tvm:api=topi
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {subject: batch_to_space, elements: 1}
  status: crash
  stage: build
  cause: exit 255
  witnesses: {tvm==0.27.0.post1: batch_to_space/lone-element}
  reason: >-
    Any call of topi.nn.batch_to_space_nd ends the process with exit code 255. It leaves out an
    argument that topi.cpp.nn.batch_to_space_nd reads.

- id: tvm-s2b-pads-as-float32
  target: tvm:api=topi
  versions: {apache-tvm: "<=0.27.0.post1"}
  when:
    - {op: space_to_batch, elements: 1, padded: true, quantised: false, kind: [bool, int, uint]}
    - {op: space_to_batch, elements: 1, padded: true, kind: float, bits: {max: 16}}
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_dtype
  returned: {dtype: float32, values: cast}
  witnesses: {tvm==0.27.0.post1: "space_to_batch/lone-element-padded[dtype=int8]"}
  reason: >-
    The default pad_value is a float32 constant, and promotes a padded bool, integer or narrower
    float tensor to float32.

- id: tvm-b2s-trailing-axes
  target: tvm:api=topi
  versions: {apache-tvm: "<=0.27.0.post1"}
  when:
    - {subject: batch_to_space, layout: NHWC, blocked_axes: 1, rank: {min: 4}}
    - {subject: batch_to_space, layout: NHWC, blocked_axes: 2, rank: {min: 5}}
    - {subject: batch_to_space, layout: NHWC, blocked_axes: 3, rank: {min: 6}}
    - {subject: batch_to_space, layout: NHWC, blocked_axes: 4, rank: {min: 7}}
    - {subject: batch_to_space, layout: NCHW, blocked_axes: 1, rank: {min: 5}}
    - {subject: batch_to_space, layout: NCHW, blocked_axes: 2, rank: {min: 6}}
    - {subject: batch_to_space, layout: NCHW, blocked_axes: 3, rank: {min: 7}}
    - {subject: batch_to_space, layout: NCHW, blocked_axes: 4, rank: {min: 8}}
  status: error
  stage: build
  message: repeated axis in transpose
  witnesses: {tvm==0.27.0.post1: "batch_to_space/last-1-blocked-2-trailing[dtype=int8]"}
  reason: >-
    batch_to_space_nd builds a wrong permutation when two or more axes follow the blocked ones, so
    it refuses [2, 1, 2, 1] with one block of 2.

- id: tvm-b2s-empty-refused
  target: tvm:api=topi
  versions: {apache-tvm: "<=0.27.0.post1"}
  when:
    - {op: batch_to_space, empty_output: true}
    - {op: batch_to_space+space_to_batch, cropped: true}
  status: error
  stage: build
  message: 'Check failed: out_i > \(begin_i \+ end_i\) \((\d+) vs\. \1\)'
  witnesses: {tvm==0.27.0.post1: "batch_to_space/empty-channels[layout=NCHW]"}
  reason: >-
    batch_to_space_nd refuses a blocked axis that is empty or cropped to nothing, as if the crops
    took more than there is.

- id: tvm-b2s-indivisible-batch
  target: tvm:api=topi
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: batch_to_space, violation: indivisible}
  status: accepted_invalid
  witnesses: {tvm==0.27.0.post1: "reject_batch/b2s-batch[layout=NCHW]"}
  reason: A batch that does not divide into blocks is rounded down, and the rest of the data dropped.

- id: tvm-b2s-negative-crops
  target: tvm:api=topi
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: batch_to_space, violation: negative}
  status: accepted_invalid
  witnesses: {tvm==0.27.0.post1: "reject_batch/b2s-negative[crops=[[-1,0],[0,0]],layout=NCHW]"}
  reason: batch_to_space_nd passes negative crops on to a slice, which counts them from the end.

- id: tvm-b2s-extra-crops
  target: tvm:api=topi
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: batch_to_space, violation: length, crops: [[[0, 0], [0, 0], [0, 0]]]}
  status: accepted_invalid
  witnesses:
    tvm==0.27.0.post1: "reject_batch/b2s-margins-length[crops=[[0,0],[0,0],[0,0]],layout=NCHW]"
  reason: batch_to_space_nd takes more crops than blocks, and ignores the rest.

- id: tvm-shuffle-factor-in-int32
  target: tvm:api=topi
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: pixel_shuffle, min_block: {min: 65536}, expect: ok}
  status: error
  stage: build
  message: Divide by zero|Literal value \d+ exceeds range of int32
  witnesses: {tvm==0.27.0.post1: "huge_factors/shuffle[upscale_factor=65536]"}
  reason: pixel_shuffle holds its factor in 32 bits, so the square of 65536 is 0.

- id: tvm-s2b-block-zero
  target: tvm:api=topi
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: space_to_batch, violation: block_below_1, min_block: 0}
  status: crash
  cause: SIGFPE
  witnesses: {tvm==0.27.0.post1: "reject_batch/s2b-block-below-1[block_shape=[0,2],layout=NCHW]"}
  reason: space_to_batch_nd divides by a block of 0.

- id: tvm-s2b-negative-pads
  target: tvm:api=topi
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: space_to_batch, violation: negative}
  status: accepted_invalid
  witnesses: {tvm==0.27.0.post1: "reject_batch/s2b-negative-both-ends[layout=NCHW]"}
  reason: space_to_batch_nd takes negative paddings as crops.

- id: tvm-indivisible-floored
  target: tvm:api=topi
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: [depth_to_space, space_to_depth, pixel_shuffle], violation: indivisible}
  status: accepted_invalid
  witnesses: {tvm==0.27.0.post1: "huge_factors/depth-to-space-square-wraps[layout=NCHW]"}
  reason: A size that does not divide into blocks is rounded down, and the rest of the data dropped.

- id: tvm-negative-blocks
  target: tvm:api=topi
  versions: {apache-tvm: "<=0.27.0.post1"}
  when:
    - op: [depth_to_space, space_to_depth, space_to_batch]
      violation: block_below_1
      min_block: {max: -1}
    - {op: dilate, violation: block_below_1}
  status: accepted_invalid
  witnesses: {tvm==0.27.0.post1: "reject_batch/s2b-block-below-1[block_shape=[-1,2],layout=NCHW]"}
  reason: Negative blocks and strides are not checked, and mostly give shapes with negative sizes.

- id: tvm-s2d-no-channels
  target: tvm:api=topi
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: [space_to_depth, dequantize+space_to_depth], empty: true}
  status: error
  message: Divide by zero
  witnesses: {tvm==0.27.0.post1: "space_to_depth/empty-channels[layout=NCHW,mode=DCR]"}
  reason: space_to_depth divides by the number of channels, so it refuses an input with none.

- id: tvm-dilate-empty-shape
  target: tvm:api=topi
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: [dilate, pad+dilate, dilate+dilate], empty: true}
  status: [mismatch, error]
  returned: {shape: negative}
  message: std::bad_alloc|negative dimensions are not allowed|cannot make uint from negative value
  witnesses: {tvm==0.27.0.post1: "dilate/empty-vector[strides=[2]]"}
  reason: dilate makes an empty axis 1 - stride long, and no output of that shape can be allocated.

- id: tvm-fnuz-taken-as-unsigned
  target: tvm:api=topi
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: dilate, dtype: [float8_e4m3fnuz, float8_e5m2fnuz, float8_e4m3b11fnuz]}
  status: error
  message: below zero for unsigned float8
  witnesses: {tvm==0.27.0.post1: "dilate/other-float8[dilation_value=-1.5,dtype=float8_e4m3fnuz]"}
  reason: The fnuz float8 types lack only a negative zero, but TVM refuses any negative constant.

- id: tvm-float8-fill-misencoded
  target: tvm:api=topi
  versions: {apache-tvm: "<=0.27.0.post1"}
  when:
    - op: dilate
      dtype: [float8_e4m3fn, float8_e5m2, float8_e4m3fnuz, float8_e5m2fnuz, float8_e4m3b11fnuz]
    - {op: dilate, dtype: float8_e3m4, dilation_value: -0.0}
    - {op: dilate+dilate, dtype: float8_e5m2, dilation_value: -0.0}
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_fill
  returned: {where: padding, fill: [0, 0.5, 1, 1.5]}
  witnesses: {tvm==0.27.0.post1: explored/dilate-e3m4-minus-zero}
  reason: >-
    A float8 constant is encoded without its special values, so NaN becomes 1.5, infinity 1 and
    -0.0 becomes 0.0. The fnuz types get the wrong exponent bias, so 1 becomes 0.5 or less.

# TOPI's pad, which Relax and its frontends are lowered to.
- id: tvm-pad-fnuz-fill-misencoded
  target: tvm
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: pad, dtype: float8_e4m3fnuz, nonzero_fill: true}
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_fill
  returned: {where: padding, fill: 0.5}
  witnesses: {tvm==0.27.0.post1: explored/pad-e4m3fnuz-one}
  reason: An fnuz float8 constant gets the wrong exponent bias in pad too, so 1 becomes 0.5.
  same_cause: tvm-float8-fill-misencoded

# Relax

- id: tvm-relax-empty-transpose
  target: tvm:api=relax,from=native
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: transpose, empty: true}
  status: error
  stage: compile
  message: with product T.int64\(0\), while the new shape is
  witnesses: {"tvm==0.27.0.post1:api=relax": explored/empty-transpose}
  reason: >-
    An empty permute_dims is rewritten to a reshape, which reads a size of 0 as "copy this axis".

- id: tvm-relax-shuffle-factor-in-int32
  target: tvm:api=relax,from=native
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: pixel_shuffle, min_block: {min: 65536}, expect: ok}
  status: error
  stage: build
  message: Division by zero|Upscale factor must be positive
  witnesses: {"tvm==0.27.0.post1:api=relax": "huge_factors/shuffle[upscale_factor=65536]"}
  reason: Inferring pixel_shuffle's shape holds the factor and its square in 32 bits, which give 0.

# Other pixel shuffles are given a lowering that works, and a known number of channels.
- id: tvm-relax-shuffle-missing
  target: tvm:api=relax,from=native
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {subject: pixel_shuffle, elements: 1}
  status: error
  stage: compile
  message: module 'tvm.topi.nn' has no attribute 'pixel_shuffle'
  witnesses: {"tvm==0.27.0.post1:api=relax": pixel_shuffle/lone-element}
  reason: pixel_shuffle is lowered to a function that topi.nn does not export, so it never compiles.

- id: tvm-relax-shuffle-unknown-size
  target: tvm:api=relax,from=native
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {subject: pixel_shuffle, elements: 1}
  status: crash
  stage: build
  cause: SIGSEGV
  witnesses: {"tvm==0.27.0.post1:api=relax": pixel_shuffle/lone-element}
  reason: Inferring pixel_shuffle's shape crashes when the number of channels is a variable.

# Frontends

- id: tvm-onnx-s2d-mode-ignored
  target: tvm:format=onnx
  versions: {apache-tvm: "<=0.27.0.post1"}
  when:
    - {subject: pixel_unshuffle, empty: false}
    - {subject: space_to_depth, mode: CRD, empty: false}
    - {op: [depth_to_space+space_to_depth, pixel_shuffle+pixel_unshuffle]}
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_mode
  returned: {used: DCR, step: [space_to_depth, pixel_unshuffle]}
  witnesses: {"tvm==0.27.0.post1:from=onnx": pixel_unshuffle/one-cell}
  reason: The ONNX frontend ignores the `mode` that SpaceToDepth has from opset 28, and computes DCR.

- id: tvm-onnx-empty-indivisible
  target: tvm:format=onnx
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {violation: indivisible, empty: true}
  status: accepted_invalid
  witnesses: {"tvm==0.27.0.post1:from=onnx": "reject_depth/d2s-channels-empty-batch[layout=NCHW]"}
  reason: >-
    Only a reshape's element count checks that sizes divide into blocks, so an empty tensor's are
    rounded down.

- id: tvm-onnx-dynamic-indivisible
  target: tvm:format=onnx,shapes=dynamic
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {violation: indivisible, empty: false}
  status: accepted_invalid
  witnesses:
    "tvm==0.27.0.post1:shapes=dynamic,from=onnx": "reject_depth/d2s-channels-6[layout=NCHW,mode=DCR]"
  reason: >-
    With unknown sizes nothing checks that they divide into blocks, so they are rounded down and
    the rest of the data is dropped.

- id: tvm-tflite-batch-operators
  target: tvm:format=tflite
  versions: {apache-tvm: "<=0.27.0.post1"}
  when:
    - {subject: [space_to_batch, batch_to_space]}
    - {op: [gather+batch_to_space+tile, split+space_to_batch]}
  status: error
  message: "TypeError: Cannot convert from type `ffi.(Shape|Tensor)` to `(Array<ir.Expr>|std::string)`"
  witnesses: {"tvm==0.27.0.post1:from=tflite": "batch_to_space/one-block[layout=NHWC]"}
  reason: >-
    The frontend calls TOPI's batch operators at run time, with tensors, though they only build
    expressions.

- id: tvm-tflite-empty-reshape
  target: tvm:format=tflite
  versions: {apache-tvm: "<=0.27.0.post1"}
  when:
    op:
      - depth_to_space
      - space_to_depth
      - dilate
      - dequantize+space_to_depth
      - pad+dilate
      - transpose+dilate
      - dilate+dilate
    empty: true
  status: error
  stage: convert
  message: Index \d+ out of bounds|The type is not populated
  witnesses: {"tvm==0.27.0.post1:from=tflite": "depth_to_space/empty-batch[layout=NHWC,mode=DCR]"}
  reason: >-
    The frontend spells these operators with reshape, which reads a size of 0 as "copy this axis",
    so an empty tensor cannot be converted.
  same_cause: tvm-tflite-reshape-zero-copied

- id: tvm-tflite-dilate-non-finite-fill
  target: tvm:format=tflite
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: dilate, dilation_value: [.inf, -.inf, .nan]}
  status: error
  message: argument of type 'PrimType' is not iterable
  witnesses: {"tvm==0.27.0.post1:from=tflite": "dilate/fill-float32[dilation_value=inf]"}
  reason: DILATE becomes a relax.op.full, which cannot be compiled for NaN or an infinity.

- id: tvm-tflite-dilate-large-fill
  target: tvm:format=tflite
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: dilate, dtype: uint64, nonzero_fill: true}
  status: error
  message: Cannot convert from type `ffi.BigInt`
  witnesses:
    "tvm==0.27.0.post1:from=tflite": "dilate/fill-uint64[dilation_value=18446744073709551615]"
  reason: DILATE becomes a relax.op.full, which cannot be compiled for a uint64 of 2^63 or more.

- id: tvm-tflite-dilate-extra-strides
  target: tvm:format=tflite
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: dilate, violation: length, strides: [[2, 2, 2, 1], [1, 2, 2, 2]]}
  status: accepted_invalid
  witnesses: {"tvm==0.27.0.post1:from=tflite": "reject_dilate/length[strides=[2,2,2,1]]"}
  reason: DILATE's dilations may have more entries than the input has axes; the rest are ignored.

- id: tvm-onnx-huge-block
  target: tvm:format=onnx
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: depth_to_space, empty: true, min_block: {min: 65536}, expect: ok}
  status: error
  stage: compile
  message: (?s)Divide by zero.*RewriteDataflowReshape
  witnesses: {"tvm==0.27.0.post1:from=onnx": "huge_factors/depth-to-space[layout=NCHW]"}
  reason: >-
    DepthToSpace becomes reshapes, and with no channels and a block of 65536 the pass that rewrites
    them divides by zero.

- id: tvm-tflite-huge-block
  target: tvm:format=tflite
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: depth_to_space, empty: true, min_block: {min: 65536}, expect: ok}
  status: error
  stage: convert
  message: Python integer \d+ out of bounds for int32
  witnesses: {"tvm==0.27.0.post1:from=tflite": "huge_factors/depth-to-space[layout=NHWC]"}
  reason: The frontend divides an int32 size by the block's square, which 32 bits may not hold.

- id: tvm-slice-stride-overflows
  target: tvm
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: slice, strides: [[9223372036854775807]]}
  status: [mismatch, error]
  message: std::bad_alloc
  returned: {shape: [[2, 0], [2, -1], [null, -1]]}
  witnesses: {tvm==0.27.0.post1: "slice/huge-stride[strides=[9223372036854775807]]"}
  reason: With a stride of 2^63-1 the count of elements overflows, to 0 or to -1.

- id: tvm-slice-stride-0
  target: tvm
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: slice, violation: zero_stride}
  status: crash
  cause: SIGFPE
  witnesses: {tvm==0.27.0.post1: slice/zero-stride}
  reason: strided_slice divides by a stride of 0, and the process dies of SIGFPE.

- id: tvm-slice-symbolic-negative-axis
  target: tvm
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {subject: slice, negative_axis: true}
  status: error
  stage: [build, compile]
  message: axis < src_tensor_dim \(-\d
  witnesses: {tvm==0.27.0.post1: "slice/one-axis[axes=[-1]]"}
  reason: strided_slice takes a negative axis only while all of its input's sizes are known.

- id: tvm-concat-sizes-unchecked
  target: tvm:api=topi
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: concat, violation: mismatch}
  status: accepted_invalid
  witnesses: {tvm==0.27.0.post1: concat/mismatch-before}
  reason: concatenate takes the other axes' sizes from its first input, and checks none of the rest.

- id: tvm-slice-start-beyond-end
  target: tvm:api=relax
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: slice, empty_output: true}
  status: [mismatch, error]
  returned: {shape: negative}
  message: Input \[Begin=-?\d+, End=-?\d+\] is invalid for axis|given new shape is .*int64\(-\d
  witnesses: {"tvm==0.27.0.post1:api=relax": slice/empty-result}
  reason: A slice that starts beyond its end is given a negative size, and then does not compile.

- id: tvm-split-empty-piece
  target: tvm:api=relax
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: split, empty_piece: true}
  status: error
  stage: compile
  message: split_indices must be sorted
  witnesses: {"tvm==0.27.0.post1:api=relax": split/empty-axis}
  reason: Relax takes a split with an empty piece, and lowers it to a TOPI call that refuses one.

- id: tvm-onnx-slice-backward-from-before
  target: tvm:format=onnx
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: slice, starts_before_axis: true, empty_output: false}
  status: mismatch
  diagnosis: wrong_shape
  returned: {shape: [0]}
  witnesses: {"tvm==0.27.0.post1:from=onnx": "slice/bounds-backward[ends=[-6],starts=[-9]]"}
  reason: >-
    Going backwards, ONNX clamps a start before the axis to its first element. The frontend passes
    it to Relax, which follows Python and returns nothing.

- id: tvm-onnx-runtime-slice-axis-unchecked
  target: tvm:format=onnx,params=runtime
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: slice, violation: axis}
  status: accepted_invalid
  witnesses: {"tvm==0.27.0.post1:from=onnx,params=runtime": "slice/no-such-axis[axes=[2]]"}
  reason: If Slice's axes are an input, one that the data lacks is passed over.

- id: tvm-onnx-split-total-unchecked
  target: tvm:format=onnx
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: split, violation: wrong_total}
  status: accepted_invalid
  witnesses: {"tvm==0.27.0.post1:from=onnx": split/total-of-another-axis}
  reason: The frontend never reads Split's last size, so sizes that do not add up to the axis run.

- id: tvm-tflite-split-total-unchecked
  target: tvm:format=tflite
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: split, violation: wrong_total}
  status: accepted_invalid
  witnesses: {"tvm==0.27.0.post1:from=tflite": split/total-of-another-axis}
  reason: The frontend never reads SPLIT_V's last size, so sizes that do not add up to the axis run.

- id: tvm-tflite-empty-slice-of-result
  target: tvm:format=tflite
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: [concat+slice, slice+slice], empty_output: true}
  status: error
  stage: convert
  message: The type is not populated
  witnesses:
    "tvm==0.27.0.post1:from=tflite": graphs/slice-of-concat[ends=[3],starts=[3],strides=[1]]
  reason: The frontend fails on an empty STRIDED_SLICE of another operator's result.
