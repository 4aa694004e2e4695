# Arm NN 23.08, whose PyArmNN is 33.0.0: defects that 20.08 does not have.
- id: armnn-empty-batch-inferred-as-1
  target: armnn
  versions: {pyarmnn: "==33.0.0"}
  when: {op: [batch_to_space, space_to_batch+batch_to_space], empty: true, expect: ok}
  status: error
  stage: compile
  message: BatchToSpaceNdLayer. TensorShape set on OutputSlot\[0\] does not match the inferred shape
  witnesses: {armnn==33.0.0: "batch_to_space/empty-batch[layout=NCHW]"}
  reason: >-
    BatchToSpaceNd infers a batch of at least 1, so it refuses the right shape for a batch of 0.

- id: armnn-mirror-pad-folded
  target: armnn
  versions: {pyarmnn: "==33.0.0"}
  when: {op: border_pad+conv2d}
  status: mismatch
  check: [placement, values]
  diagnosis: constant_border
  returned: {used: constant_border, step: border_pad}
  witnesses: {armnn==33.0.0: "graphs_fused/reflect-conv"}
  reason: >-
    The optimiser folds a reflecting Pad into the convolution after it, which then pads with 0.
  same_cause: armnn-pad-folded-loses-fill

- id: armnn-float16-infinity-clamped
  target: armnn:device=CpuRef
  versions: {pyarmnn: "==33.0.0"}
  when: {dtype: float16}
  status: mismatch
  check: [placement, values]
  returned: {changed: infinity_to_largest}
  witnesses: {armnn==33.0.0: "gather/mixed-16"}
  reason: >-
    The reference kernels move float16 values as float32, and the way back turns an infinity into
    65504.

- id: armnn-rank-3-batch-ignores-layout
  target: armnn:device=CpuRef
  versions: {pyarmnn: "==33.0.0"}
  when: {op: [space_to_batch, batch_to_space], rank: 3, layout: NCHW}
  status: mismatch
  check: [placement, values]
  returned: [{used: NHWC}, {digest: [x77dcf0f78a, x399fb60aa0]}]
  witnesses: {armnn==33.0.0: "batch_to_space/rank-3[layout=NCHW]"}
  reason: >-
    At rank 3 the kernel addresses its tensors as channels last, although the shapes are inferred
    and checked as channels first.

- id: armnn-batch-to-space-unchecked-batch
  target: armnn:device=CpuRef
  versions: {pyarmnn: "==33.0.0"}
  when: {op: batch_to_space, violation: indivisible}
  status: accepted_invalid
  check: reject
  witnesses: {armnn==33.0.0: "reject_batch/b2s-batch[layout=NCHW]"}
  reason: BatchToSpaceNd does not check that the blocks divide the batch.

- id: armnn-channel-shuffle-unchecked
  target: armnn:device=CpuRef
  versions: {pyarmnn: "==33.0.0"}
  when: {op: channel_shuffle, violation: [indivisible, block_below_1]}
  status: [accepted_invalid, crash]
  check: reject
  cause: SIGFPE
  witnesses: {armnn==33.0.0: "reject_shuffle/groups-below-1[groups=0]"}
  reason: ChannelShuffle does not check its number of groups.

- id: armnn-reverse-axis-unchecked
  target: armnn:device=CpuRef
  versions: {pyarmnn: "==33.0.0"}
  when: {op: flip, violation: axis}
  status: [accepted_invalid, crash]
  check: reject
  cause: SIGSEGV
  witnesses: {armnn==33.0.0: "flip/no-such-axis[axes=[2]]"}
  reason: ReverseV2 uses an axis that is out of range as an index into its own tables.

- id: armnn-mirror-pad-empty-axis
  target: armnn:device=CpuRef
  versions: {pyarmnn: "==33.0.0"}
  when: {op: border_pad, violation: empty_axis}
  status: [accepted_invalid, crash]
  check: reject
  cause: SIGSEGV
  witnesses: {armnn==33.0.0: "border_pad/empty-axis[border=reflect]"}
  reason: Pad does not refuse to reflect an empty axis, and reads beyond its input.
