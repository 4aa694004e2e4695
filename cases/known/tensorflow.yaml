- &five-blocked-axes
  id: tensorflow-five-blocked-axes
  target: tensorflow:mode=eager
  versions: {tensorflow: "<=2.22.1"}
  when: {op: [space_to_batch, batch_to_space], blocked_axes: {min: 5}}
  status: error
  check: [placement, gradient]
  message: Maximum number of non-combined block dimensions is \d+ but must not exceed 4
  witnesses: {tensorflow==2.22.1: batch_to_space/five-blocked}
  reason: The documentation allows any number of blocked axes, but the kernels take at most four.

- <<: *five-blocked-axes
  id: tensorflow-graph-five-blocked-axes
  target: tensorflow:mode=graph
  witnesses: {"tensorflow==2.22.1:mode=graph": batch_to_space/five-blocked}
  same_cause: tensorflow-five-blocked-axes

- id: tensorflow-block-above-46340
  target: tensorflow
  versions: {tensorflow: "<=2.22.1"}
  when: {op: depth_to_space, min_block: {min: 46341}, expect: ok}
  status: error
  message: Block size should be > 1 and <= 46340|Divisor must be positive but is 0
  witnesses: {tensorflow==2.22.1: "huge_factors/depth-to-space[layout=NHWC]"}
  reason: >-
    DepthToSpace squares its block in 32 bits. The kernel refuses one above 46340, a limit that is
    not documented, and shape inference divides by the 0 that 65536 gives.

- id: tensorflow-inference-squares-block-in-32-bits
  target: tensorflow
  versions: {tensorflow: "<=2.22.1"}
  when: {op: depth_to_space, violation: indivisible, min_block: 2147483647}
  status: accepted_invalid
  check: inference
  witnesses: {tensorflow==2.22.1: "huge_factors/depth-to-space-square-wraps[layout=NHWC]"}
  reason: Shape inference squares the block in 32 bits, gets 1, and so accepts any channels.
  same_cause: tensorflow-block-above-46340

- id: tensorflow-inference-accepts-invalid
  target: tensorflow
  versions: {tensorflow: "<=2.22.1"}
  when:
    - {op: transpose, violation: permutation}
    - {op: roll, violation: axis}
    - {op: [tile, resize_nearest], violation: negative}
    - {op: [border_pad, resize_nearest], violation: empty_axis}
    - {op: expand, violation: mismatch, empty: true}
    - {op: gather_elements, violation: mismatch}
    - {op: scatter_nd, violation: length}
    - {op: im2col, violation: block_below_1}
  status: accepted_invalid
  check: inference
  witnesses: {tensorflow==2.22.1: "transpose/repeated-axis[axes=[0,0,2]]"}
  reason: >-
    These shape functions give a shape for constant parameters that the kernel then refuses, so a
    graph is built that can never run.

- id: tensorflow-inference-reshape-count-wraps
  target: tensorflow
  versions: {tensorflow: "<=2.22.1"}
  when: {op: reshape, violation: wrong_total}
  status: accepted_invalid
  check: inference
  message: gave \[4, 4611686018427387907\]
  witnesses: {tensorflow==2.22.1: reshape/reject-count-wraps-64}
  reason: Shape inference multiplies the new sizes in 64 bits, and accepts a product that wraps.

- id: tensorflow-tile-size-wraps
  target: tensorflow
  versions: {tensorflow: "<=2.22.1"}
  when: {op: tile, violation: overflow}
  status: accepted_invalid
  check: reject
  witnesses: {tensorflow==2.22.1: tile/overflow}
  reason: >-
    Tile multiplies a size by its count in 64 bits, and returns the tensor of the wrapped size.

- id: tensorflow-roll-shift-in-32-bits
  target: tensorflow
  versions: {tensorflow: "<=2.22.1"}
  when:
    op: roll
    shifts: [
      [2147483649], [4294967297], [-4294967298], [9007199254740993], [9223372036854775807],
      [-9223372036854775808],
    ]
  status: mismatch
  check: [placement, values, gradient]
  returned:
    digest: [
      x0716bc9d02, x126e82ede3, x229f2cca9e, x37cfe68c77, x39121d7ff8, x542efc2585, x57f8569cfd,
      x690d2ad147, xa6ef62a9de,
    ]
  witnesses: {tensorflow==2.22.1: "roll/huge[shifts=[4294967297]]"}
  reason: Roll takes int64 shifts, but its kernel keeps only their low 32 bits.

- id: tensorflow-broadcast-above-rank-5
  target: tensorflow
  versions: {tensorflow: "<=2.22.1"}
  when: {op: expand, rank: {min: 6}}
  status: error
  message: Broadcast between .* is not supported yet
  witnesses: {tensorflow==2.22.1: expand/rank-6}
  reason: BroadcastTo has no documented limit on rank, but takes at most five runs of like axes.

- id: tensorflow-symmetric-pad-gradient-empty
  target: tensorflow
  versions: {tensorflow: "<=2.22.1"}
  when: {op: border_pad, border: symmetric, empty: true}
  status: error
  check: gradient
  message: "Total paddings must be less than the input dimension size: 0 was not less than 0"
  witnesses: {tensorflow==2.22.1: "border_pad/empty[border=symmetric,shape=[0,3,4,5]]"}
  reason: MirrorPad takes an empty axis that it does not pad, but its gradient refuses one.

- id: tensorflow-patches-gradient-empty
  target: tensorflow
  versions: {tensorflow: "<=2.22.1"}
  when: {op: im2col, empty: true}
  status: error
  check: gradient
  message: does not start with segment_ids.shape|requires indices shape to be prefix of data_shape
  witnesses: {tensorflow==2.22.1: im2col/empty-batch-nhwc}
  reason: ExtractImagePatches takes an empty batch or no channels, but its gradient fails on them.

- id: tensorflow-resize-no-channels
  target: tensorflow
  versions: {tensorflow: "<=2.22.1"}
  when: {op: resize_nearest, empty_axis: 3}
  status: error
  message: image must have at least one channel
  witnesses: {tensorflow==2.22.1: "resize_nearest/empty-nhwc[shape=[2,3,4,0]]"}
  reason: >-
    ResizeNearestNeighbor takes an empty batch but refuses 0 channels, which is not documented.

- id: tensorflow-roll-gradient-negates-lowest-shift
  target: tensorflow
  versions: {tensorflow: "<=2.22.1"}
  when: {op: roll, shifts: [[-2147483648], [-9223372036854775808]]}
  status: mismatch
  check: gradient
  returned: {digest: [x126e82ede3, x229f2cca9e]}
  witnesses: {tensorflow==2.22.1: "roll/huge[shifts=[-2147483648]]"}
  reason: The gradient negates the shift, which overflows for the lowest of its type.

# oneDNN is on by default only on some CPUs, so a pass on another does not show a fix.
- &fused-pad
  id: tensorflow-fused-pad-loses-batch
  target: tensorflow:mode=graph
  versions: {tensorflow: "<=2.22.1"}
  cpu: -avx512_vnni
  when: {op: pad+conv2d, widens_first_axis: true}
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_shape
  returned: {shape: input}
  reason: >-
    Where oneDNN is on, the graph optimiser fuses any Pad into the Conv2D after it, and so drops the
    padding of the batch.

- <<: *fused-pad
  id: tensorflow-fused-pad-loses-batch-vnni
  cpu: avx512_vnni
  witnesses: {"tensorflow==2.22.1:mode=graph": graphs_fused/batch-pad-conv-nhwc}
  same_cause: tensorflow-fused-pad-loses-batch

- id: tensorflow-fused-pad-loses-channels
  target: tensorflow:mode=graph
  versions: {tensorflow: "<=2.22.1"}
  when: {op: pad+conv2d, widens_last_axis: true}
  status: error
  message: input depth must be evenly divisible by filter depth
  reason: >-
    Where oneDNN is on, the graph optimiser drops the padding of the channels from a Pad that it
    fuses, and the convolution then refuses its input.
  same_cause: tensorflow-fused-pad-loses-batch
