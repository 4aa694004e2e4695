# IREE, whose ONNX frontend is torch-mlir. The digests are those of the default selection of cases.

- id: iree-depth-to-space-crd
  target: iree
  versions: {iree-base-compiler: "<=3.14.0"}
  when:
    op:
      [depth_to_space, pixel_shuffle, conv2d+relu+pixel_shuffle, pixel_shuffle+pixel_unshuffle,
       pixel_unshuffle+pixel_shuffle, space_to_depth+pixel_shuffle]
  status: mismatch
  check: [placement, values]
  returned:
    digest:
      [x06488e18b9, x0f9c02d1f5, x1d2017dd71, x1eba58f2f1, x23dde6b718, x25e0f68810, x48319624f9,
       x65ebcc4202, x780f650f1c, x7b120e9c95, x7bc2303306, x8215c4e678, x8d6308f663, x8ed89f70f4,
       x988f5e75e3, xa391912642, xaa1f48aae7, xbbef41020f, xe70d0ddab2, xf3b30592f6]
  witnesses: {"iree==3.14.0": "depth_to_space/small-block-3[layout=NCHW,mode=CRD]"}
  reason: >-
    DepthToSpace with mode CRD splits the channels with the sizes of DCR. It is right only where the
    block size equals the number of output channels.
  url: https://github.com/iree-org/iree/issues/24179

- id: iree-space-to-depth-ignores-mode
  target: iree
  versions: {iree-base-compiler: "<=3.14.0"}
  when:
    - {op: space_to_depth, mode: CRD}
    - op:
        [pixel_unshuffle, pixel_unshuffle+conv2d, pixel_unshuffle+depth_to_space,
         dequantize+pixel_unshuffle+quantize, transpose+pixel_unshuffle+transpose]
  status: mismatch
  diagnosis: wrong_mode
  returned: {used: DCR}
  witnesses: {"iree==3.14.0": "pixel_unshuffle/quantised-int8"}
  reason: >-
    Opset 28 gave SpaceToDepth a mode. IREE takes such a model, ignores the mode, and computes DCR.

- id: iree-backward-slice-start
  target: iree
  versions: {iree-base-compiler: "<=3.14.0"}
  when: {op: slice, backward: true, clamped: true}
  status: mismatch
  check: [placement, values]
  returned:
    digest:
      [xd2fb095492, xf0f8c1a596]
  witnesses: {"iree==3.14.0": "slice/mixed-06"}
  reason: >-
    A backward slice that starts beyond its axis must start at the last element. IREE returns other
    values.
  url: https://onnx.ai/onnx/operators/onnx__Slice.html

- id: iree-zero-divisor
  target: iree
  versions: {iree-base-compiler: "<=3.14.0"}
  when:
    - op: [depth_to_space, space_to_depth, pixel_shuffle, pixel_unshuffle]
      violation: block_below_1
    - {op: slice, violation: zero_stride}
  status: crash
  cause: SIGFPE
  witnesses: {"iree==3.14.0": "slice/zero-stride"}
  reason: >-
    A block size or a stride of 0 is divided by, and not refused.

- id: iree-wrap-hangs
  target: iree
  versions: {iree-base-compiler: "<=3.14.0"}
  when: {op: border_pad, border: wrap}
  status: crash
  stage: compile
  cause: SIGXCPU
  witnesses: {iree==3.14.0: "border_pad/whole-axis[border=wrap]"}
  reason: >-
    The compiler never finishes lowering a Pad with mode wrap.
  url: https://github.com/iree-org/iree/issues/24585

- id: iree-border-ranks
  target: iree
  versions: {iree-base-compiler: "<=3.14.0"}
  when: {op: border_pad, rank: [1, 5, 6]}
  status: error
  stage: compile
  message: failed to legalize operation 'torch\.(constant\.int|aten\.replication_pad1d)'
  witnesses: {"iree==3.14.0": "border_pad/rank-5[border=reflect]"}
  reason: >-
    A border is lowered to torch's pads, which cover only the last few axes, and need an axis before
    an edge. Other borders do not compile.

- id: iree-reflect-one-axis
  target: iree
  versions: {iree-base-compiler: "<=3.14.0"}
  when: {op: border_pad, border: reflect, widened_axes: 1}
  status: error
  stage: compile
  message: op inferred input/output operand \#0 has shape's dimension
  witnesses: {"iree==3.14.0": "border_pad/long-axis[border=reflect]"}
  reason: >-
    For some reflections of the last axis alone, the compiler's own output fails its verifier.

- id: iree-negative-pad
  target: iree
  versions: {iree-base-compiler: "<=3.14.0"}
  when: {op: pad, negative_width: true}
  status: error
  message: "'tensor.pad' op padding must be non-negative"
  witnesses: {"iree==3.14.0": "pad/mixed-21"}
  reason: >-
    ONNX's Pad crops where a width is negative. IREE passes the width to an operation that forbids
    it.
  url: https://onnx.ai/onnx/operators/onnx__Pad.html

- id: iree-complex
  target: iree
  versions: {iree-base-compiler: "<=3.14.0"}
  when: {op: [pad, border_pad, scatter_elements, scatter_nd, resize_nearest], kind: complex}
  status: error
  stage: compile
  message: "failed to legalize operation 'torch\\..*complex<|stream.async.splat.*but got 'i128'"
  witnesses: {"iree==3.14.0": "scatter_elements/dtypes[dtype=complex128]"}
  reason: >-
    These operators have no lowering for complex numbers, which IREE moves elsewhere.

- id: iree-empty-divides-by-zero
  target: iree
  versions: {iree-base-compiler: "<=3.14.0"}
  when:
    - op:
        [depth_to_space, space_to_depth, pixel_shuffle, pixel_unshuffle, reshape, reshape+reshape]
      empty: true
    - {op: [scatter_elements, scatter_nd], no_indices: true}
  status: crash
  stage: compile
  cause: SIGFPE
  witnesses: {"iree==3.14.0": "pixel_shuffle/empty-batch"}
  reason: >-
    The compiler divides by zero on many empty tensors.

- id: iree-concat-all-empty
  target: iree
  versions: {iree-base-compiler: "<=3.14.0"}
  when: {op: concat, empty: true}
  status: error
  message: "'tensor.concat' op requires at least one input"
  witnesses: {"iree==3.14.0": "concat/empty-all"}
  reason: >-
    Concat drops its empty inputs, and does not compile if none is left.

- id: iree-indices-unchecked
  target: iree
  versions: {iree-base-compiler: "<=3.14.0"}
  when:
    op: [gather, gather_elements, gather_nd, scatter_elements, scatter_nd]
    violation: [index_range, mismatch]
  status: accepted_invalid
  witnesses: {"iree==3.14.0": "gather_elements/too-many-rows"}
  reason: >-
    Indices are not compared with the data's sizes, although ONNX makes one that is out of bounds an
    error. The kernel reads or writes outside its tensor.
  url: https://onnx.ai/onnx/operators/onnx__Gather.html

- id: iree-lengths-unchecked
  target: iree
  versions: {iree-base-compiler: "<=3.14.0"}
  when:
    op: [pad, border_pad, gather_nd, scatter_nd, resize_nearest, tile]
    violation: length
  status: [accepted_invalid, crash]
  cause: SIGSEGV
  witnesses: {"iree==3.14.0": "pad/too-few-pairs"}
  reason: >-
    Pads, sizes, counts or tuples of indices that do not fit the rank are accepted, or crash the
    compiler.

- id: iree-sizes-unchecked
  target: iree
  versions: {iree-base-compiler: "<=3.14.0"}
  when: [{op: split, violation: wrong_total}, {op: tile, violation: negative}]
  status: accepted_invalid
  witnesses: {"iree==3.14.0": "split/too-little[sizes=[2,3]]"}
  reason: >-
    Split takes sizes that do not add up to the axis, and Tile takes a negative count.

- id: iree-reads-empty-axis
  target: iree
  versions: {iree-base-compiler: "<=3.14.0"}
  when: {op: [border_pad, resize_nearest], violation: empty_axis}
  status: accepted_invalid
  witnesses: {"iree==3.14.0": "resize_nearest/empty-axis[layout=NCHW]"}
  reason: >-
    An output is filled from an axis that has no elements.
