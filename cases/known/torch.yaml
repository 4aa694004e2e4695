- id: torch-unshuffle-empty
  target: torch:mode=eager
  versions: {torch: "<=2.13.0"}
  when: {op: [pixel_unshuffle, space_to_depth], empty: true, expect: ok, unit_block: false}
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_shape
  returned: {shape: input}
  witnesses: {torch==2.13.0: pixel_unshuffle/empty-batch}
  reason: pixel_unshuffle returns an empty input with its own shape.
  url: https://github.com/pytorch/pytorch/pull/192816

- id: torch-unshuffle-empty-gradient
  target: torch:mode=eager
  versions: {torch: "<=2.13.0"}
  when:
    op: [pixel_shuffle, pixel_unshuffle, depth_to_space, space_to_depth]
    empty: true
    expect: ok
    kind: float
    unit_block: false
  status: error
  check: gradient
  message: 'PixelShuffleBackward0 returned an invalid gradient|Mismatch in shape: grad_output\[0\]'
  witnesses: {torch==2.13.0: pixel_shuffle/empty-height}
  reason: >-
    Since pixel_unshuffle keeps an empty input's shape, neither it nor pixel_shuffle, whose
    backward it is, has a gradient there.
  same_cause: torch-unshuffle-empty

- id: torch-shuffle-channels-last-3d
  target: torch:mode=eager,memory=channels_last
  versions: {torch: "<=2.13.0"}
  when: {op: [pixel_shuffle, pixel_unshuffle], rank: 5, empty: false, expect: ok, quantised: false}
  status: error
  stage: run
  message: Unsupported memory format\. Supports only ChannelsLast, Contiguous
  witnesses: {"torch==2.13.0:memory=channels_last": pixel_unshuffle/rank-5}
  reason: Both pixel shuffles raise on a channels_last_3d input, and take a contiguous one.

- id: torch-channel-shuffle-no-channels-gradient
  target: torch
  versions: {torch: "<=2.13.0"}
  when: {op: channel_shuffle, empty_axis: 1, expect: ok, kind: float}
  status: error
  check: gradient
  message: Number of groups to divide channels in must be positive\. Value of groups:0
  witnesses: {torch==2.13.0: channel_shuffle/empty-everywhere}
  reason: With no channels the forward works, but the backward asks for channels / groups = 0 groups.

- id: torch-meta-unshuffle-empty-indivisible
  target: torch:mode=eager,memory=contiguous
  versions: {torch: "<=2.13.0"}
  when: {op: [pixel_unshuffle, space_to_depth], violation: indivisible, empty: true}
  status: accepted_invalid
  check: inference
  witnesses: {torch==2.13.0: reject_shuffle/unshuffle-empty}
  reason: On the meta device an empty input's sizes are floored, where the CPU refuses them.

- id: torch-compile-unshuffle-empty-indivisible
  target: torch:mode=compile
  versions: {torch: "<=2.13.0"}
  when: {op: [pixel_unshuffle, space_to_depth], violation: indivisible, empty: true}
  status: accepted_invalid
  check: reject
  witnesses: {"torch==2.13.0:mode=compile": reject_shuffle/unshuffle-empty}
  reason: Once compiled, pixel_unshuffle floors an empty input's sizes, which eager torch refuses.
  same_cause: torch-meta-unshuffle-empty-indivisible

- id: torch-slice-stride-overflows
  target: torch
  versions: {torch: "<=2.13.0"}
  when: {op: slice, strides: [[9223372036854775807]]}
  status: [mismatch, error]
  returned: {shape: [2, 0]}
  message: Mismatch in shape. grad_output|Negative strides|incorrect out shape after application
  witnesses: {torch==2.13.0: "slice/huge-stride[strides=[9223372036854775807]]"}
  reason: A stride of 2^63-1 overflows, so the slice comes back empty or is refused as negative.

- id: torch-factor-square-overflows
  target: torch
  versions: {torch: "<=2.13.0"}
  when: {op: pixel_shuffle, min_block: {min: 3037000500}, expect: ok}
  status: error
  message: factor is too large
  witnesses: {torch==2.13.0: "huge_factors/shuffle[upscale_factor=4294967296]"}
  reason: >-
    pixel_shuffle refuses a factor whose square is past 64 bits, although an empty tensor has a
    result for it.

- id: torch-compile-stride-overflows
  target: torch:mode=compile
  versions: {torch: "<=2.13.0"}
  when: {op: pixel_shuffle, min_block: {min: 3037000500}, expect: ok}
  status: error
  message: prims::as_strided\(\) Expected a value of type 'List\[int\]' for argument 'stride'
  witnesses: {"torch==2.13.0:mode=compile": "huge_factors/shuffle[upscale_factor=4294967296]"}
  reason: Compiling pixel_shuffle with a factor of 2^32 makes a stride that 64 bits do not hold.

- id: torch-shell-dtypes
  target: torch:mode=eager
  when: {op: [flip, gather], dtype: [uint16, uint32, uint64, float8_e4m3fn, float8_e5m2]}
  status: error
  message: '"(flip_cpu|index_select)" not implemented for'
  limit: true
  url: https://docs.pytorch.org/docs/stable/tensor_attributes.html
  witnesses: {torch==2.13.0: "flip/dtypes[axes=[2],dtype=uint16]"}
  reason: >-
    These are shell dtypes, with few kernels. flip and index_select take them only where they can
    copy whole rows.

- id: torch-roll-shift-below-symint
  target: torch:mode=eager
  versions: {torch: "<=2.13.0"}
  when: {op: roll, shifts: [[9223372036854775807], [-9223372036854775808]]}
  status: error
  message: SymIntArrayRef expected to contain only concrete integers
  witnesses: {torch==2.13.0: "roll/huge[shifts=[-9223372036854775808]]"}
  reason: >-
    roll takes a shift below -2^62 for a symbolic number and raises. So does the gradient of a shift
    above 2^62, which rolls back.

- id: torch-repeat-size-wraps
  target: torch:mode=eager
  versions: {torch: "<=2.13.0"}
  when: {op: tile, violation: overflow}
  status: accepted_invalid
  check: reject
  witnesses: {torch==2.13.0: tile/overflow}
  reason: The output's size wraps round, so 4 rows repeated 2^62+1 times come back as 4 rows.

- id: torch-meta-unfold-negative-padding
  target: torch
  versions: {torch: "<=2.13.0"}
  when: {op: im2col, violation: negative}
  status: accepted_invalid
  witnesses: {torch==2.13.0: "im2col/negative-pad[layout=NCHW]"}
  reason: >-
    The decomposition of unfold checks the dilation where it means the padding, so it crops by a
    negative padding, which the CPU refuses.

- id: torch-meta-interpolate-empty-batch
  target: torch
  versions: {torch: "<=2.13.0"}
  when: {op: resize_nearest, empty: true, expect: ok}
  status: error
  message: cond must be a bool, but got <class 'int'>
  witnesses: {torch==2.13.0: "resize_nearest/empty[shape=[0,2,3,4]]"}
  reason: On the meta device, the check that lets a batch be empty raises a TypeError for one.

- id: torch-meta-index-put-unchecked
  target: torch:mode=eager,memory=contiguous
  versions: {torch: "<=2.13.0"}
  when: {op: scatter_nd, violation: [length, mismatch]}
  status: accepted_invalid
  check: inference
  witnesses: {torch==2.13.0: scatter_nd/tuple-too-long}
  reason: On the meta device index_put checks no shape, so it takes what the CPU refuses.

- id: torch-compile-requantise-dropped
  target: torch:mode=compile
  versions: {torch: "<=2.13.0"}
  when: {op: dequantize+reshape+quantize, converts: true}
  status: mismatch
  diagnosis: wrong_dtype
  returned: {dtype: int8, values: [cast, other]}
  witnesses: {"torch==2.13.0:mode=compile": graphs_quantised/reshape-other-dtype}
  reason: >-
    Inductor drops a dequantize and a quantize round a reshape without comparing their dtypes, so
    int8 comes back where uint8 was asked for.

- id: torch-compile-pad-reads-whole-vector
  target: torch:mode=compile
  versions: {torch: "<=2.13.0"}
  cpu: [avx2, -avx512f]
  when: {op: quantize+dequantize+pad}
  status: mismatch
  check: memory
  diagnosis: out_of_bounds_read
  returned: {where: after}
  witnesses: {"torch==2.13.0:mode=compile": witnesses_onnx/quantised-single-channel-padded}
  reason: >-
    For a pad of an outer axis, Inductor loads a whole vector at the end of each row, however short
    the row is. At the last row it reads past the input.

- id: torch-compile-replicate-gradient-strides
  target: torch:mode=compile
  versions: {torch: "<=2.13.0"}
  when: {subject: border_pad, border: edge}
  status: error
  check: gradient
  message: 'Error in op: torch.ops.aten.replication_pad\dd_backward'
  witnesses: {"torch==2.13.0:mode=compile": graphs_transposed/edge}
  reason: >-
    The compiled backward of a replicate pad expects a contiguous gradient, and fails its own check
    on the channels-last one that the kernel gives.

- id: torch-compile-interpolate-empty-axis
  target: torch:mode=compile
  versions: {torch: "<=2.13.0"}
  when: {op: resize_nearest, violation: empty_axis}
  status: accepted_invalid
  witnesses: {"torch==2.13.0:mode=compile": "resize_nearest/empty-axis[layout=NCHW]"}
  reason: Once compiled, interpolate makes elements out of an empty axis, which eager torch refuses.

- id: torch-empty-unchecked
  target: torch
  versions: {torch: "<=2.13.0"}
  when:
    - {op: [gather_nd, scatter_nd], violation: index_range, empty: true}
    - {op: tile, violation: negative, empty: true}
    - {op: roll, violation: axis, empty: true}
  status: accepted_invalid
  witnesses: {torch==2.13.0: gather_nd/out-of-range-empty}
  reason: >-
    On an empty input, indexing takes an index out of range, repeat a negative count, and roll an
    axis that is not there.
