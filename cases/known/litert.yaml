- id: litert-negative-paddings
  target: litert:device=cpu
  versions: {ai-edge-litert: "<=2.4.1"}
  when: {op: space_to_batch, violation: negative}
  status: accepted_invalid
  check: reject
  witnesses: {litert==2.4.1: "reject_batch/s2b-negative-rank-3[layout=NHWC]"}
  reason: SPACE_TO_BATCH_ND does not check that paddings are not negative, and crops by them.

- id: litert-dilate-checks-first-stride-only
  target: litert:from=native,device=cpu
  versions: {ai-edge-litert: "<=2.4.1"}
  when: {op: dilate, violation: block_below_1, rank: {min: 2}}
  status: [crash, timeout, accepted_invalid]
  check: reject
  cause: [SIGSEGV, SIGABRT, SIGBUS]
  witnesses: {litert==2.4.1: "reject_dilate/stride-below-1[strides=[2,0,2,2]]"}
  reason: >-
    DILATE checks only the first stride. A 0 on another axis makes it write past its buffers, which
    usually ends the process or hangs it.

- id: litert-dilate-empty-size
  target: litert:from=native,device=cpu
  versions: {ai-edge-litert: "<=2.4.1"}
  when: {op: [dilate, pad+dilate, dilate+dilate], empty: true}
  status: error
  stage: [compile, run]
  message: BytesRequired number of (elements|bytes) overflowed\.\s+Node number \d+ \(DILATE\)
  witnesses: {litert==2.4.1: dilate/empty-everywhere}
  reason: DILATE gives an empty axis the size 1 - stride, which is negative.

- id: litert-dilate-empty-crash
  target: litert:from=native,device=cpu
  versions: {ai-edge-litert: "<=2.4.1"}
  when: {op: [dilate, pad+dilate, transpose+dilate, dilate+dilate], empty: true, unit_block: true}
  status: crash
  stage: run
  cause: SIGSEGV
  witnesses: {litert==2.4.1: explored/dilate-twice-beside-empty-axis}
  reason: DILATE copies an element even along an empty axis, from a tensor that has no memory.

- id: litert-threaded-conv-ignores-end-padding
  target: litert:kernels=builtin,device=cpu
  versions: {ai-edge-litert: "<=2.4.1"}
  # No trait compares a kernel with its image, so this names one pair.
  cpu: x86_64
  when: {op: conv2d, shape: [[32768, 1, 2, 1]], kernel_shape: [[1, 2]], pads: [[0, 0, 0, 1]]}
  status: mismatch
  check: [placement, values]
  diagnosis: [unexplained, output_unwritten, tail_wrong]
  returned: {first: ["31 at [0, 0, 1, 0]", "-59 at [0, 0, 1, 0]"]}
  witnesses: {litert==2.4.1: explored/conv-as-large-as-image-threaded}
  reason: >-
    With several threads, CONV_2D gives one result an image when the kernel is as large as the
    image and SAME pads only at the end. The rest of the output is never written.

- id: litert-xnnpack-empty
  target: litert:kernels=xnnpack,from=native,device=cpu
  versions: {ai-edge-litert: "<=2.4.1"}
  when: {op: [depth_to_space, space_to_depth, dequantize+space_to_depth], empty: true}
  status: error
  stage: [compile, run]  # for an empty batch it leaves the output's sizes unset
  message: XNNPack delegate failed to (reshape runtime|get resize output tensor)|array is too big
  witnesses: {"litert==2.4.1:kernels=xnnpack": explored/empty-dequantize-then-s2d}
  reason: The delegate takes the node for an empty tensor and then fails; the builtin kernels work.

- id: litert-xnnpack-slice-to-0
  target: litert:kernels=xnnpack,device=cpu
  versions: {ai-edge-litert: "<=2.4.1"}
  when: {op: slice, ends: [[0]], backward: false}
  status: mismatch
  check: [placement, other_shapes]
  diagnosis: wrong_shape
  returned:
    digest: [xe623356151, x02d6edf69c, x3117fe2d95, xe039607672]
  witnesses: {"litert==2.4.1:kernels=xnnpack": "slice/bounds[ends=[0],starts=[2]]"}
  reason: The delegate reads an end of 0 as the end of the axis, so an empty slice has elements.

- id: litert-xnnpack-pieces-above-rank-6
  target: litert:kernels=xnnpack,device=cpu
  versions: {ai-edge-litert: "<=2.4.1"}
  when: {op: [concat, split], rank: {min: 7}}
  status: error
  stage: compile
  message: failed to delegate (CONCATENATION|SPLIT) node
  witnesses: {"litert==2.4.1:kernels=xnnpack": concat/rank-8}
  reason: The delegate claims a node of more axes than XNNPACK has, and the model then fails to load.

- id: litert-b2s-empty-over-crop-crash
  target: litert:from=native,device=cpu
  versions: {ai-edge-litert: "<=1.2.0"}
  when: {op: batch_to_space, violation: over_crop, empty: true}
  status: crash
  cause: SIGSEGV
  reason: BATCH_TO_SPACE_ND takes crops that are too large for an empty batch, and the process dies.

- id: litert-flip-no-axes
  target: litert:device=cpu
  versions: {ai-edge-litert: "<=2.4.1"}
  when: {op: flip, axis_count: 0}
  status: crash
  stage: run
  cause: SIGSEGV
  witnesses: {litert==2.4.1: "flip/rank-2[axes=[]]"}
  reason: >-
    REVERSE_V2 reads its first axis even when it is given none. TensorFlow allows that call, and the
    converter keeps it.

- id: litert-flip-empty
  target: litert:device=cpu
  versions: {ai-edge-litert: "<=2.4.1"}
  when: {op: flip, empty: true}
  status: crash
  stage: run
  cause: SIGSEGV
  witnesses: {litert==2.4.1: "flip/empty[axes=[0],shape=[2,0]]"}
  reason: >-
    REVERSE_V2 copies from a tensor that has no memory when an axis after the reversed one is empty.

- id: litert-flip-axes-apart
  target: litert:device=cpu
  versions: {ai-edge-litert: "<=2.4.1"}
  when: {axes_apart: true}
  status: error
  stage: run
  message: Non-contiguous `axes` not supported
  witnesses: {litert==2.4.1: "flip/rank-3[axes=[0,2]]"}
  reason: >-
    REVERSE_V2 is defined for any set of axes, and the converter passes any on, but the kernel
    reverses only neighbouring ones.

- id: litert-transpose-scalar
  target: litert:device=cpu
  versions: {ai-edge-litert: "<=2.4.1"}
  when: {op: transpose, rank: 0}
  status: [mismatch, crash, timeout]
  check: [placement, values]
  cause: SIGSEGV
  returned: {fill: poison}
  witnesses: {litert==2.4.1: transpose/scalar}
  reason: >-
    TRANSPOSE reads past the empty permutation of a scalar. It dies, spins, or leaves the output
    unwritten.

- id: litert-transpose-repeated-axis
  target: litert:device=cpu
  versions: {ai-edge-litert: "<=2.4.1"}
  when: {op: transpose, violation: permutation}
  status: accepted_invalid
  check: reject
  witnesses: {litert==2.4.1: "transpose/repeated-axis[axes=[0,0,2]]"}
  reason: TRANSPOSE checks that each axis is in range, but not that each comes once.

- id: litert-pad-loses-minus-zero
  target: litert:device=cpu
  versions: {ai-edge-litert: "<=2.4.1"}
  when: {op: [pad, pad+pad], kind: float, nonzero_fill: false}
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_fill
  returned: {where: padding, changed: minus_zero_to_zero}
  witnesses: {litert==2.4.1: "pad/fill-float32[constant_values=-0.0]"}
  reason: >-
    The optimised PADV2 clears the padding when the fill equals 0, so -0.0 becomes 0.0. The
    reference kernel keeps it.

- id: litert-gather-nd-empty-slices
  target: litert:device=cpu
  versions: {ai-edge-litert: "<=2.4.1"}
  when: {op: gather_nd, empty: true, picks_slices: true}
  status: error
  stage: run
  message: NumElements\(params\) > 0 was not true
  witnesses: {litert==2.4.1: "gather_nd/empty[shape=[3,0]]"}
  reason: GATHER_ND refuses indices that are in range when the slices that they pick are empty.

- id: litert-resize-fixed-point
  target: litert:device=cpu
  versions: {ai-edge-litert: "<=2.4.1"}
  when: {op: resize_nearest, bits: 8, coordinates: asymmetric, fractional: true}
  status: mismatch
  check: [placement, values]
  returned: {digest: [xdcc578a5bc, xeb733eeae3]}
  witnesses: {litert==2.4.1: "resize_nearest/long-fraction-nhwc[dtype=uint8]"}
  reason: >-
    For 8-bit types the optimised kernel keeps its scale in 16 fractional bits, so along a long axis
    it reads the next element. The reference kernel is right.

- id: litert-resize-empty-axis
  target: litert:device=cpu
  versions: {ai-edge-litert: "<=2.4.1"}
  when: {op: resize_nearest, violation: empty_axis}
  status: crash
  check: reject
  cause: SIGSEGV
  witnesses: {litert==2.4.1: "resize_nearest/empty-axis[layout=NHWC]"}
  reason: RESIZE_NEAREST_NEIGHBOR does not refuse an empty image, and reads from it.

- id: litert-xnnpack-reshape-to-0
  target: litert:kernels=xnnpack,device=cpu
  versions: {ai-edge-litert: "<=2.4.1"}
  when: {op: reshape, violation: wrong_total, empty: false}
  status: accepted_invalid
  check: reject
  witnesses: {"litert==2.4.1:kernels=xnnpack": reshape/reject-to-empty}
  reason: The delegate reads a size of 0 as one to infer, and so accepts what RESHAPE refuses.

- id: litert-empty-dynamic-output
  target: litert:params=runtime,device=cpu
  versions: {ai-edge-litert: "<=2.4.1"}
  when: [{empty_output: true}, {op: split, empty_piece: true}]
  status: error
  stage: run
  message: "^ValueError: Invalid tensor size"
  witnesses: {"litert==2.4.1:params=runtime": "tile/no-copies[reps=[0,2]]"}
  reason: >-
    An empty output whose size is found while running has no memory, and `get_tensor` refuses to
    read it. With constant parameters it returns the same output.
