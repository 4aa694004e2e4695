# The backend CpuAcc of Arm NN 23.08, as Debian 13 builds it with Compute Library 24.11, under QEMU.
- id: armnn-neon-empty-refused
  target: armnn:device=CpuAcc
  versions: {pyarmnn: "==33.0.0"}
  when:
    - {empty: true, expect: ok}
    - {empty_output: true, expect: ok}
    - {empty_piece: true, expect: ok}
    - {op: batch_to_space+space_to_batch, cropped: true, elements: {max: 3}}
  status: error
  message: Failed to assign a backend|numDimensions must be greater than 0|Invalid dimension index
  limit: true
  url: https://github.com/ARM-software/ComputeLibrary/blob/v24.11/arm_compute/core/TensorShape.h
  witnesses: {"armnn==33.0.0:device=CpuAcc": "concat/empty-vector"}
  reason: Compute Library has no empty tensors. A size of 0 clears the whole shape.

- id: armnn-neon-cropped-to-nothing
  target: armnn:device=CpuAcc
  versions: {pyarmnn: "==33.0.0"}
  when: {op: batch_to_space, empty: false, empty_output: true, rank: 3, layout: NCHW}
  status: crash
  stage: run
  cause: SIGSEGV
  witnesses: {"armnn==33.0.0:device=CpuAcc": "batch_to_space/rank-3-to-nothing[layout=NCHW]"}
  reason: The backend accepts a BatchToSpaceNd that crops everything away, and dies in it.

- id: armnn-neon-concat-empty-piece
  target: armnn:device=CpuAcc
  versions: {pyarmnn: "==33.0.0"}
  when: {op: concat, empty_piece: true}
  status: mismatch
  check: [placement, values]
  returned: {digest: [x2d5f4637b2, x564789d7ba]}
  witnesses: {"armnn==33.0.0:device=CpuAcc": "concat/mixed-27"}
  reason: The backend accepts a Concat with an empty input, and misplaces the inputs after it.

- id: armnn-neon-only-padding
  target: armnn:device=CpuAcc
  versions: {pyarmnn: "==33.0.0"}
  when: {op: space_to_batch, empty: true, nonzero_zero_point: true}
  status: mismatch
  check: placement
  returned: {fill: 0, where: tail}
  witnesses: {"armnn==33.0.0:device=CpuAcc": "space_to_batch/only-fill-quantised[layout=NHWC]"}
  reason: >-
    The backend accepts an empty input to SpaceToBatchNd, and leaves part of the padding unwritten.

- id: armnn-neon-split-concat-skipped
  target: armnn:device=CpuAcc
  versions: {pyarmnn: "==33.0.0"}
  when: {op: [split+concat, split+split+concat, reshape+split+concat+reshape]}
  status: mismatch
  check: [placement, values]
  # With a reshape before it, the output is the memory that held the input.
  returned: [{fill: [0, poison], where: everywhere}, {digest: [x76f7d71e75, x8c72133c9e]}]
  witnesses: {"armnn==33.0.0:device=CpuAcc": "graphs/split-concat[axis=1]"}
  reason: >-
    Concat does nothing if all its inputs are views, taking them for views of its output. A
    Splitter's outputs are views of another tensor, so the output is never written.

- id: armnn-neon-relu-on-view
  target: armnn:device=CpuAcc
  versions: {pyarmnn: "==33.0.0"}
  when: {op: split+relu+concat+channel_shuffle, batched: true}
  status: mismatch
  check: [placement, values]
  returned: {digest: [x1f15e5d601, xcfb9a2b2db]}
  witnesses: {"armnn==33.0.0:device=CpuAcc": graphs/shufflenet}
  reason: >-
    A Splitter's output is a view with gaps, which Activation reads as contiguous. Every item of the
    batch after the first gets the wrong channels.

- id: armnn-neon-channel-shuffle-reciprocal
  target: armnn:device=CpuAcc
  versions: {pyarmnn: "==33.0.0"}
  when: {op: channel_shuffle, groups: 41}
  status: mismatch
  check: [placement, values]
  returned: {digest: [xeb06924464, xc5d9b4445d]}
  witnesses: {"armnn==33.0.0:device=CpuAcc": "channel_shuffle/reciprocal[groups=41]"}
  reason: >-
    The kernel finds a channel's group by multiplying with a reciprocal. With 49 channels to a
    group, 49 * (1.0 / 49) rounds down to group 0.

- id: armnn-neon-mirror-pad-rank-5
  target: armnn:device=CpuAcc
  versions: {pyarmnn: "==33.0.0"}
  when: {op: border_pad, rank: 5}
  status: mismatch
  check: [placement, values]
  returned: {digest: [x3eaa9d7d58, x268216a6d0, x502ab85d0a, xed0983c65d, x6f9ea58fb7, xfbd98d5516]}
  witnesses: {"armnn==33.0.0:device=CpuAcc": "border_pad/rank-5[border=reflect]"}
  reason: >-
    The backend accepts a reflecting Pad of rank 5, and gets the borders wrong after the first item.

- id: armnn-neon-mirror-pad-int32
  target: armnn:device=CpuAcc
  versions: {pyarmnn: "==33.0.0"}
  when: {op: border_pad, dtype: int32}
  status: error
  stage: compile
  message: CpuConcatenateDepthKernel.*Unsupported data type
  witnesses: {"armnn==33.0.0:device=CpuAcc": "border_pad/mixed-04"}
  reason: >-
    The backend accepts a reflecting Pad of int32, and then cannot load it if the third axis from
    the end is padded.

- id: armnn-neon-pad-float16-infinity
  target: armnn:device=CpuAcc
  versions: {pyarmnn: "==33.0.0"}
  when: {op: pad, dtype: float16, constant_values: [.inf, -.inf]}
  status: error
  stage: compile
  message: Under/Overflow converting float value
  witnesses: {"armnn==33.0.0:device=CpuAcc": "pad/fill-float16[constant_values=-inf]"}
  reason: A fill of infinity, which float16 holds, is refused as an overflow.

- id: armnn-neon-float16-resize-clamped
  target: armnn:device=CpuAcc
  versions: {pyarmnn: "==33.0.0"}
  when: {op: resize_nearest, dtype: float16}
  status: mismatch
  check: values
  returned: {changed: infinity_to_largest}
  witnesses: {"armnn==33.0.0:device=CpuAcc": "resize_nearest/dtypes[dtype=float16]"}
  reason: >-
    Where Compute Library is built without float16 kernels, as in Debian, Resize runs in float32,
    and the way back turns an infinity into 65504.
  same_cause: armnn-float16-infinity-clamped

- id: armnn-neon-pad-folded-refused
  target: armnn:device=CpuAcc
  versions: {pyarmnn: "==33.0.0"}
  when: {op: pad+conv2d, kernel_shape: [1, 1]}
  status: error
  stage: compile
  message: Failed to assign a backend
  witnesses: {"armnn==33.0.0:device=CpuAcc": "graphs_fused/pad-unit-conv-nhwc"}
  reason: >-
    The optimiser folds a Pad into a 1x1 convolution, and so makes one that the backend refuses.
  same_cause: armnn-pad-folded-loses-fill

- id: armnn-neon-gather-index-unchecked
  target: armnn:device=CpuAcc
  versions: {pyarmnn: "==33.0.0"}
  when: {op: gather, violation: index_range}
  status: accepted_invalid
  check: reject
  limit: true
  url: https://github.com/ARM-software/ComputeLibrary/blob/v24.11/arm_compute/runtime/NEON/functions/NEGather.h
  witnesses: {"armnn==33.0.0:device=CpuAcc": "gather/out-of-range-first-axis[index_dtype=int32]"}
  reason: Compute Library says that the result of an index that is out of range is unpredictable.

- id: armnn-neon-gather-nd-reshapes-inputs
  target: armnn:device=CpuAcc
  versions: {pyarmnn: "==33.0.0"}
  when: {op: gather_nd}
  status: mismatch
  check: [placement, values]
  returned:
    digest: [xa2e47bfec6, x0db598b690, xd2196a636d, x823fcd1b7a, x40d1b8d744, xc7192afb3b, xd6d1146608,
      x1530eac7dd, xf7ca6352c7, xd08b9aa08a, x31deb17d20, x03ddeab7b5, xe6097fc0d1, x9ccd7f090e,
      x8686d313cf, x91cef18b5f, x6ad3dfe129]
  witnesses: {"armnn==33.0.0:device=CpuAcc": "gather_nd/mixed-20"}
  reason: >-
    GatherNd flattens the shape of its input in place, so only part of the caller's data is copied
    into it, and the rest reads as 0.
