# What OpenCV 5 no longer does.
- id: opencv-4-slice-backward
  target: opencv
  versions: &four {opencv-python-headless: "<5"}
  when:
    op: [slice, slice+slice, slice+concat, slice+slice+concat, transpose+slice+transpose]
    backward: true
  status: [mismatch, error]
  message: 'total\(os\[i\]\) > 0|end < 0 \|\| end > start'
  returned:
    - {used: off_by_one}
    - {shape: [[2, 1], [2, 4]]}
    - {digest: [xd225d15957, xb0ba5bf576]}
  witnesses: {opencv==4.14.0.94: slice/long-axis-backward}
  url: https://onnx.ai/onnx/operators/onnx__Slice.html
  reason: >-
    Slice with a negative stride starts at the wrong element, gives the wrong number of them, or is
    refused.

- id: opencv-4-slice-stride-overflows
  target: opencv
  versions: *four
  when: {op: slice, huge_bound: true, strided: true, backward: false}
  status: error
  message: 'total\(os\[i\]\) > 0'
  witnesses: {opencv==4.14.0.94: "slice/huge-stride[strides=[2147483647]]"}
  reason: With a stride at the end of int32 or beyond, Slice's size overflows.
  same_cause: opencv-slice-stride-overflows

- id: opencv-4-space-to-depth-ignores-mode
  target: opencv
  versions: *four
  when:
    - op: [pixel_unshuffle, pixel_unshuffle+conv2d, pixel_unshuffle+depth_to_space,
           pixel_unshuffle+pixel_shuffle, pixel_shuffle+pixel_unshuffle,
           transpose+pixel_unshuffle+transpose]
    - {op: [space_to_depth, transpose+space_to_depth+transpose], mode: CRD}
    - {op: depth_to_space+space_to_depth}
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_mode
  returned: {used: DCR, step: [space_to_depth, pixel_unshuffle]}
  witnesses: {opencv==4.14.0.94: pixel_unshuffle/small}
  reason: >-
    It loads a model of opset 28, which is newer than it, and ignores that opset's `mode` of
    SpaceToDepth.

- id: opencv-4-resize-ignores-rounding
  target: opencv
  versions: *four
  when: {op: resize_nearest}
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_mode
  returned: {used: [floor, round_prefer_ceil]}
  witnesses: {opencv==4.14.0.94: "resize_nearest/doubled[coordinates=asymmetric,rounding=ceil]"}
  url: https://onnx.ai/onnx/operators/onnx__Resize.html
  reason: Resize ignores `nearest_mode`, and has one way of rounding for each kind of coordinates.

- id: opencv-4-relu-minus-zero
  target: opencv
  versions: *four
  when:
    op: [expand+relu, gather+relu, pad+relu, relu+pad, relu+depth_to_space, slice+slice+relu+concat,
         transpose+relu+transpose]
  status: mismatch
  check: [placement, values]
  returned: {changed: zero_to_minus_zero}
  witnesses: {opencv==4.14.0.94: chains_layout/relu-d2s}
  reason: Relu gives -0.0 for a negative number, where max(0, x) is 0.
  same_cause: opencv-fused-relu-minus-zero

- id: opencv-4-expand-one-way
  target: opencv
  versions: *four
  when: {op: [expand, expand+expand], two_way: true}
  status: error
  message: dst_dp == 1|input shape must be CV_32S
  witnesses: {opencv==4.14.0.94: "expand/two-way[sizes=[2,1,1]]"}
  url: https://onnx.ai/onnx/operators/onnx__Expand.html
  reason: Expand can fail when its result takes a size from its input.

- id: opencv-4-scatter-nd-one-tuple
  target: opencv
  versions: *four
  when: {op: scatter_nd, index_rank: 1}
  status: error
  stage: compile
  message: "ScatterND: updates should have rank"
  witnesses: {opencv==4.14.0.94: "scatter_nd/rank-3-depth-1[indices=[0]]"}
  reason: Indices of rank 1 are given a second axis, and then no longer fit the updates.

- id: opencv-4-scatter-elements-negative-axis
  target: opencv
  versions: *four
  when: {op: scatter_elements, negative_axis: true}
  status: [crash, error]
  stage: run
  cause: [SIGFPE, SIGSEGV, error]
  message: 'SIGFPE|SIGSEGV|index < input_mat_shape\[axis\]'
  witnesses: {opencv==4.14.0.94: "scatter_elements/negative-axis[axis=-1]"}
  same_cause: opencv-scatter-elements-negative-axis
  url: https://onnx.ai/onnx/operators/onnx__ScatterElements.html
  reason: ScatterElements does not count a negative axis from the end, and reads its size elsewhere.

- id: opencv-4-scatter-elements-axis-unchecked
  target: opencv
  versions: *four
  when: {op: scatter_elements, violation: axis}
  status: [accepted_invalid, crash]
  check: reject
  cause: [SIGFPE, SIGSEGV]
  witnesses: {opencv==4.14.0.94: "scatter_elements/no-such-axis[axis=2]"}
  url: https://onnx.ai/onnx/operators/onnx__ScatterElements.html
  reason: ScatterElements takes an axis that its input lacks, and reads its size from stray memory.

- id: opencv-4-pad-too-few-widths
  target: opencv
  versions: *four
  when: {op: [pad, border_pad], violation: length}
  status: accepted_invalid
  check: reject
  witnesses: {opencv==4.14.0.94: pad/too-few-pairs}
  reason: Pad takes too few widths, and leaves the last axes as they are.

- id: opencv-4-split-sizes-unchecked
  target: opencv
  versions: *four
  when: {op: split, violation: [negative, wrong_total]}
  status: accepted_invalid
  check: reject
  witnesses: {opencv==4.14.0.94: "split/too-little[sizes=[2,3]]"}
  reason: Split checks neither the signs nor the total of its sizes.

- id: opencv-4-tile-repeats-whole-buffer
  target: opencv
  versions: &tile {opencv-python-headless: "<4.14"}
  when:
    op: [tile, tile+slice, tile+gather, transpose+tile, transpose+tile+transpose,
         reshape+tile+reshape]
  status: mismatch
  check: [placement, values]
  returned:
    - {used: repeated_buffer}
    - digest: [
        x021c3fa8f6, x05eb016ae7, x0a5cdd666b, x13752babdb, x15ff66d40b, x186c4c89fb, x18d5d1f6af,
        x195b4c9f43, x203362a858, x20bab74ec8, x2701d6a2ec, x27f544203c, x2c30033d23, x2c580d3fd0,
        x2c6aaf49ff, x30027c82e7, x30516be0e4, x30fafdf26d, x38577dc04a, x44bf0e32ab, x4cb0b6b078,
        x554e641f17, x582b0b4075, x5b9199d98a, x5fa0661a10, x68ab258ddf, x6dabbb8ed0, x710662041a,
        x93a5b4160e, x95e2afe9fb, x998fcbd0f6, x9fa3358b2f, xafda749c3a, xb3ab5cdabf, xb805cc642f,
        xbc839d210f, xbc9fc08c01, xc14511568e, xc29a897bf1, xd1f10404e1, xd513c05fa6, xdb525d0097,
        xdf61f778f9, xe3bb6aa4f4, xeb8a94d084, xef486c9368, xf3dc1e77e3, xfea4851da6]
  witnesses: {opencv==4.11.0.86: "tile/rank-2[reps=[1,2]]"}
  url: https://onnx.ai/onnx/operators/onnx__Tile.html
  reason: Tile repeats along the wrong axis if it leaves an earlier axis as it is.

- id: opencv-4-tile-counts-unchecked
  target: opencv
  versions: *tile
  when: {op: tile, violation: length}
  status: accepted_invalid
  check: reject
  witnesses: {opencv==4.11.0.86: "tile/length[reps=[2]]"}
  reason: Tile does not check that it has a count for each axis.

- id: opencv-4-slice-backward-crash
  target: opencv
  versions: {opencv-python-headless: "<4.14"}
  when: {op: slice, backward: true, huge_bound: true, strided: true}
  status: crash
  cause: SIGSEGV
  witnesses: {opencv==4.11.0.86: slice/stride-past-int32-backward}
  reason: Slice dies of a negative stride beyond int32.
