# PyArmNN 22.0.0 belongs to Arm NN 20.08, and 33.0.0 to 23.08. The aborts are assertions, which
# Debian's build keeps. A division by 0 is a SIGFPE on x86-64, and gives 0 on Arm.
- id: armnn-block-0
  target: armnn
  versions: {pyarmnn: "<=33.0.0"}
  cpu: x86_64
  when:
    op: [depth_to_space, space_to_depth, space_to_batch, batch_to_space]
    violation: block_below_1
    min_block: 0
  status: crash
  check: reject
  stage: compile
  cause: SIGFPE
  witnesses: {armnn==22.0.0: reject_batch/b2s-block-0-empty}
  reason: Shape inference divides by a block of 0, and the process dies of SIGFPE.

- id: armnn-block-product-overflows
  target: armnn
  versions: {pyarmnn: "<=33.0.0"}
  cpu: x86_64
  when: {op: [depth_to_space, batch_to_space], violation: indivisible, min_block: {min: 65536}}
  status: crash
  check: reject
  stage: compile
  cause: SIGFPE
  witnesses: {armnn==22.0.0: reject_batch/b2s-block-65536}
  reason: The product of two blocks of 65,536 is 0 in 32 bits, and shape inference divides by it.
  same_cause: armnn-empty-block-product-overflows

- id: armnn-batch-to-space-asserts
  target: armnn
  versions: {pyarmnn: "<=22.0.0"}
  when: {op: batch_to_space, violation: [indivisible, over_crop], min_block: {max: 65535}}
  status: crash
  check: reject
  stage: compile
  cause: SIGABRT
  message: BatchToSpaceNdLayer::InferOutputShapes.*Assertion
  witnesses: {armnn==22.0.0: "reject_batch/b2s-batch[layout=NCHW]"}
  reason: An indivisible batch or too large a crop fails an assertion, where an error is due.

- id: armnn-batch-to-space-lengths
  target: armnn
  versions: {pyarmnn: "<=22.0.0"}
  when:
    - {op: batch_to_space, violation: length}
    - {op: batch_to_space, violation: rank, rank: 4}
  status: [accepted_invalid, crash]
  check: reject
  cause: [SIGABRT, SIGSEGV]
  witnesses: {armnn==22.0.0: "reject_batch/b2s-margins-length[crops=[[0,0]],layout=NCHW]"}
  reason: >-
    BatchToSpaceNd never checks how many blocks and crops it has. It ignores extra ones, and reads
    past the end of too few.

- id: armnn-depth-to-space-empty
  target: armnn:device=CpuRef
  versions: {pyarmnn: "<=33.0.0"}
  cpu: x86_64
  when: {op: depth_to_space, empty: true, expect: ok}
  status: crash
  check: placement
  stage: run
  cause: [SIGFPE, SIGABRT]
  witnesses: {armnn==22.0.0: "depth_to_space/empty-everywhere[layout=NCHW]"}
  reason: >-
    The kernel divides by an empty batch, and fails an assertion in its permutation on any other
    empty axis. The other three layers take empty tensors.

- id: armnn-permute-empty
  target: armnn:device=CpuRef
  versions: {pyarmnn: "<=22.0.0"}
  when: {op: transpose, empty: true}
  status: crash
  check: placement
  stage: run
  cause: SIGABRT
  message: Assertion `srcData < srcEnd' failed
  witnesses: {armnn==22.0.0: explored/empty-transpose-matrix}
  reason: Permute fails an assertion on an empty tensor, unless the optimiser makes it a reshape.

- id: armnn-slice-stride-overflows
  target: armnn
  versions: {pyarmnn: "<=33.0.0"}
  when: {op: slice, strides: [[2147483647]]}
  status: error
  stage: compile
  message: StridedSliceLayer. TensorShape set on OutputSlot\[0\] does not match the inferred shape
  witnesses: {armnn==22.0.0: "slice/huge-stride[strides=[2147483647]]"}
  reason: With a stride of 2^31-1 the count of elements overflows, so the right shape is refused.

- id: armnn-slice-stride-0
  target: armnn
  versions: {pyarmnn: "<=33.0.0"}
  cpu: x86_64
  when: {op: slice, violation: zero_stride}
  status: crash
  check: reject
  cause: SIGFPE
  witnesses: {armnn==22.0.0: slice/zero-stride}
  reason: Shape inference divides by a stride of 0, and the process dies of SIGFPE.

- id: armnn-empty-block-product-overflows
  target: armnn
  versions: {pyarmnn: "<=33.0.0"}
  cpu: x86_64
  when: {op: depth_to_space, empty: true, min_block: {min: 65536}, expect: ok}
  status: crash
  stage: compile
  cause: SIGFPE
  witnesses: {armnn==22.0.0: "huge_factors/depth-to-space[layout=NCHW]"}
  reason: DepthToSpace squares its block in 32 bits, and divides by the 0 that 65536 gives.

- id: armnn-pad-folded-shape
  target: armnn
  versions: {pyarmnn: "<=22.0.0"}
  when: {op: [pad+conv2d, pad+pad+conv2d]}
  status: error
  stage: compile
  message: Convolution2dLayer. TensorShape set on OutputSlot\[0\] does not match the inferred shape
  witnesses: {armnn==22.0.0: graphs_fused/pad-padded-conv}
  reason: >-
    The optimiser folds a Pad into a convolution in place of that one's own pads, or without the
    padding of the batch, and then refuses the right shape.
  same_cause: armnn-pad-folded-loses-fill

- id: armnn-pad-rank-5
  target: armnn:device=CpuRef
  versions: {pyarmnn: "<=33.0.0"}
  when: {op: pad, rank: 5}
  status: mismatch
  check: [placement, values]
  diagnosis: output_unwritten
  returned: {fill: -3, where: everywhere}
  witnesses: {armnn==22.0.0: pad/rank-5}
  reason: The backend accepts a Pad of rank 5, but its kernel writes the fill and copies nothing.

- id: armnn-length-asserts
  target: armnn
  versions: {pyarmnn: "<=33.0.0"}
  when: [{op: [pad, border_pad], violation: length}, {op: transpose, violation: permutation}]
  status: crash
  check: reject
  stage: compile
  cause: SIGABRT
  message: Assertion `(m_Param.m_PadList.size\(\) == rank|srcShape.GetNumDimensions\(\) == mappings)
  witnesses: {armnn==22.0.0: pad/too-few-pairs}
  reason: >-
    A Pad or a Permute for another rank than its input's fails an assertion, where an error is due.

- id: armnn-gather-through-float
  target: armnn:device=CpuRef
  versions: {pyarmnn: "<=33.0.0"}
  when: {op: [gather, gather_nd, concat, flip, tile], dtype: int32}
  status: mismatch
  check: values
  diagnosis: precision_loss
  returned: {through: [float32, float32 (saturating)]}
  witnesses: {armnn==22.0.0: "gather/dtypes-int32-indices[dtype=int32]"}
  reason: The reference kernels move int32 values as floats, so 16777217 becomes 16777216.

- id: armnn-gather-index-asserts
  target: armnn:device=CpuRef
  versions: {pyarmnn: "<=22.0.0"}
  when: {op: gather, violation: index_range}
  status: crash
  check: reject
  cause: SIGABRT
  message: Assertion `indices\[i\] >= 0
  witnesses: {armnn==22.0.0: "gather/out-of-range-first-axis[index_dtype=int32]"}
  reason: An index that is out of range fails an assertion, where an error is due.

- id: armnn-resize-empty-axis
  target: armnn
  versions: {pyarmnn: "<=33.0.0"}
  when: {op: resize_nearest, violation: empty_axis}
  status: [accepted_invalid, crash]
  check: reject
  cause: SIGSEGV
  witnesses: {armnn==22.0.0: "resize_nearest/empty-axis[layout=NCHW]"}
  reason: Resize does not refuse an empty image, and returns the memory beyond it.

- id: armnn-pad-folded-loses-fill
  target: armnn
  versions: {pyarmnn: "<=22.0.0"}
  when: {op: pad+conv2d, nonzero_fill: true}
  status: mismatch
  check: [placement, values]
  diagnosis: unexplained
  returned: {digest: [x52c9b9cf5a, x828c617dd6, xd24272fc9c, xf1ffff3ad3]}
  witnesses: {armnn==22.0.0: graphs_fused/nonzero-pad-conv}
  reason: The optimiser folds any Pad into the convolution after it, which then pads with 0.

- id: armnn-pad-folded-loses-channels
  target: armnn
  versions: {pyarmnn: "<=22.0.0"}
  when: {op: pad+conv2d, widened_axes: 3, widens_first_axis: false}
  status: mismatch
  check: [placement, values]
  diagnosis: unexplained
  returned:
    first: ["-206 at [0, 0, 0, 0]", "-31 at [0, 0, 0, 0]", "325 at [0, 0, 0, 0]", "332 at [0, 0, 0, 0]"]
  witnesses: {armnn==22.0.0: graphs_fused/channel-pad-conv}
  reason: That fold also drops the padding of the channels, so the convolution reads past its input.
  same_cause: armnn-pad-folded-loses-fill
