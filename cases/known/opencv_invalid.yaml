# Invalid models that OpenCV runs, or dies of.
- id: opencv-block-divides-by-zero
  target: opencv
  versions: &all {opencv-python-headless: "<=5.1.0.95"}
  when:
    - op: [depth_to_space, space_to_depth, pixel_shuffle, pixel_unshuffle]
      violation: block_below_1
    - {op: [depth_to_space, pixel_shuffle], violation: indivisible, min_block: {min: 65536}}
  status: crash
  check: reject
  cause: SIGFPE
  witnesses: {opencv==5.1.0.95: "reject_shuffle/shuffle-below-1[upscale_factor=0]"}
  reason: DepthToSpace and SpaceToDepth divide by a block of 0, or by a square that wraps to 0.
  same_cause: opencv-depth-to-space-block-squared-wraps

- id: opencv-indices-unchecked
  target: opencv
  versions: *all
  when: {op: [gather_elements, gather_nd, scatter_elements, scatter_nd], violation: index_range}
  status: [accepted_invalid, crash]
  check: reject
  cause: [SIGSEGV, SIGABRT, SIGBUS]
  witnesses: {opencv==5.1.0.95: "gather_nd/out-of-range[indices=[[3]]]"}
  url: https://onnx.ai/onnx/operators/onnx__GatherND.html
  reason: >-
    An index outside its axis is no error. It is wrapped into the axis, or used to reach memory
    outside the tensor.

- id: opencv-gather-index-cut-to-32-bits
  target: opencv
  versions: &five {opencv-python-headless: ">=5,<=5.1.0.95"}
  when: {op: gather, violation: index_range, indices: [4294967297]}
  status: accepted_invalid
  check: reject
  witnesses: {opencv==5.1.0.95: "gather/out-of-range[indices=[4294967297]]"}
  reason: Gather checks an int64 index only after cutting it to 32 bits.

- id: opencv-gather-nd-batches-unchecked
  target: opencv
  versions: *five
  when: {op: gather_nd, violation: mismatch}
  status: accepted_invalid
  check: reject
  witnesses: {opencv==5.1.0.95: "gather_nd/batch-mismatch[indices=[[0]]]"}
  reason: GatherND does not check that its input and its indices have the same batch axes.

- id: opencv-axis-equal-to-rank
  target: opencv
  versions: *five
  when: {op: [concat, split, slice, gather, gather_elements], violation: axis}
  status: accepted_invalid
  check: reject
  witnesses: {opencv==5.1.0.95: "gather/no-such-axis[axis=2]"}
  reason: An axis equal to the rank, which is one too many, is not refused.

- id: opencv-reshape-zero-unchecked
  target: opencv
  versions: *all
  when: {op: reshape, violation: wrong_total, shape: [[3, 4], [0, 4]]}
  status: accepted_invalid
  check: reject
  witnesses: {opencv==5.1.0.95: reshape/reject-to-empty}
  reason: Reshape goes between an empty tensor and one that has elements.

- id: opencv-split-empty-total-unchecked
  target: opencv
  versions: *five
  when: {op: split, violation: wrong_total, empty: true}
  status: accepted_invalid
  check: reject
  witnesses: {opencv==5.1.0.95: split/wrong-total-empty}
  reason: Split does not check the total of its sizes if its input is empty.

- id: opencv-resize-sizes-unchecked
  target: opencv
  versions: *all
  when: {op: resize_nearest, violation: [negative, length, empty_axis]}
  status: [accepted_invalid, crash]
  check: reject
  cause: [SIGSEGV, SIGABRT]
  witnesses: {opencv==5.1.0.95: "resize_nearest/negative[layout=NHWC,sizes=[-1,4]]"}
  reason: >-
    Resize checks neither the number nor the sign of its sizes, nor that it has anything to read. A
    negative size reaches the allocator, and may damage the heap.

- id: opencv-negative-size-allocated
  target: opencv
  versions: *five
  when:
    - {op: [expand, tile, split], violation: negative}
    - {op: pad, violation: over_crop}
    - op: [depth_to_space, space_to_depth, pixel_shuffle, pixel_unshuffle]
      violation: block_below_1
  status: crash
  check: reject
  cause: [SIGSEGV, SIGABRT]
  witnesses: {opencv==5.1.0.95: "expand/negative[sizes=[-2,3]]"}
  reason: >-
    An output of negative size is allocated before its layer can refuse it. The number of bytes
    wraps around, which may damage the heap.

- id: opencv-tile-size-wraps
  target: opencv
  versions: *five
  when: {op: tile, violation: overflow}
  status: accepted_invalid
  check: reject
  witnesses: {opencv==5.1.0.95: tile/overflow}
  reason: Tile's output size wraps around in place of being refused.

- id: opencv-border-of-empty-axis
  target: opencv
  versions: *five
  when: {op: border_pad, violation: empty_axis}
  status: [crash, timeout]
  check: reject
  cause: SIGSEGV
  witnesses: {opencv==5.1.0.95: "border_pad/empty-axis[border=edge]"}
  reason: Pad reads the edge of an empty axis, and never ends if it is to reflect it.
