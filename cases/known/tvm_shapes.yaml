# TVM's resize, pads, tile, expand and reshape.
# Relax and its frontends are lowered to TOPI's kernels.

- id: tvm-resize-through-float32
  target: tvm
  versions: {apache-tvm: "<=0.27.0.post1"}
  when:
    subject: resize_nearest
    dtype: [int32, int64, uint32, uint64, float64]
    empty: false
  status: mismatch
  check: [placement, values]
  returned:
    - {through: [float32, float32 (saturating)]}
    - {first: "2147483648 at [0, 0, 0, 0]"}
  witnesses:
    tvm==0.27.0.post1: "resize_nearest/dtypes[dtype=int32]"
    "tvm==0.27.0.post1:from=onnx": "resize_nearest/dtypes[dtype=int32]"
  reason: A nearest resize reads every element as a float32, so 16777217 becomes 16777216.

- id: tvm-resize-unknown-size
  target: tvm
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {coordinates: asymmetric, rounding: floor}
  status: error
  message: "'Div' object has no attribute 'value'"
  witnesses: {tvm==0.27.0.post1: graphs_fused/resize-conv}
  reason: >-
    An asymmetric resize that rounds down asks for the value of its scale, and so raises if the
    input's size is a variable and the output's is not.

- id: tvm-resize-corners-to-one
  target: tvm
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {subject: resize_nearest, coordinates: align_corners}
  status: error
  message: 'fb->value != 0 \(0 vs\. 0\) : Divide by zero'
  witnesses: {tvm==0.27.0.post1: resize_nearest/mixed-20}
  reason: With align_corners, a resize to a size of 1 divides by 0.

- id: tvm-negative-sizes-inferred
  target: tvm:from=native
  versions: {apache-tvm: "<=0.27.0.post1"}
  when:
    - {op: [tile, expand, resize_nearest], violation: negative}
    - {op: pad, violation: over_crop}
  status: accepted_invalid
  check: inference
  witnesses: {tvm==0.27.0.post1: "tile/negative[reps=[-1,2]]"}
  reason: >-
    A negative count or size, or a crop of more than there is, gives a shape with a negative size.

- id: tvm-tile-negative-on-empty
  target: tvm
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: tile, violation: negative, empty: true}
  status: accepted_invalid
  witnesses: {tvm==0.27.0.post1: tile/negative-on-empty}
  reason: tile checks no count, so a negative one runs on an empty axis.

- id: tvm-tile-size-wraps
  target: tvm
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: tile, violation: overflow}
  status: [accepted_invalid, mismatch]
  returned: {shape: input}
  witnesses: {tvm==0.27.0.post1: tile/overflow}
  reason: The output's size wraps round, so 4 rows repeated 2^62+1 times come back as 4 rows.

- id: tvm-border-widths-unchecked
  target: tvm
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: border_pad, violation: [negative, empty_axis]}
  status: accepted_invalid
  witnesses: {tvm==0.27.0.post1: "border_pad/empty-axis[border=reflect]"}
  reason: >-
    The pads that repeat the input check no width. A negative one crops, and an empty axis is padded
    with what lies outside the buffer.

- id: tvm-circular-pad-empty
  target: tvm
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: border_pad, border: wrap, empty: true}
  status: error
  message: Divide by zero
  witnesses: {tvm==0.27.0.post1: "border_pad/empty[border=wrap,shape=[0,3,4,5]]"}
  reason: circular_pad divides by the size of every axis, so it refuses an empty batch.

- id: tvm-reshape-total-unchecked
  target: tvm:api=topi
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: reshape, violation: [wrong_total, negative]}
  status: accepted_invalid
  witnesses: {tvm==0.27.0.post1: reshape/reject-more}
  reason: topi.reshape checks no size, so it makes 13 elements of 12 by reading the first again.

- id: tvm-relax-reshape-count-wraps
  target: tvm:api=relax,from=native
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: reshape, violation: wrong_total}
  status: accepted_invalid
  check: inference
  witnesses: {"tvm==0.27.0.post1:api=relax": reshape/reject-count-wraps-64}
  reason: Inference counts elements in 64 bits that wrap round, so [4, 2^62+3] passes for 12.

- id: tvm-relax-empty-expand
  target: tvm:api=relax
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: expand, empty: true}
  status: error
  stage: compile
  message: with product T.int64\(0\), while the new shape is
  witnesses: {"tvm==0.27.0.post1:api=relax": "expand/empty[sizes=[2,0,1]]"}
  reason: >-
    An empty broadcast_to is rewritten to a reshape, which reads a size of 0 as "copy this axis".
  same_cause: tvm-relax-empty-transpose

- id: tvm-slice-end-overflows
  target: tvm
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: conv2d+slice, huge_bound: true, strided: true}
  status: [mismatch, error]
  message: Literal value \d{20,} exceeds
  returned: {shape: negative}
  witnesses: {"tvm==0.27.0.post1:api=relax": "graphs_fused/conv-strided-slice[starts=[0,0]]"}
  reason: >-
    Where an axis's size is an expression, a slice to 2^63-1 with a stride of 2 is inferred to have
    -2^62 elements, or does not compile.
  same_cause: tvm-slice-stride-overflows

- id: tvm-relax-runtime-slice-beyond-end
  target: tvm:api=relax,params=runtime
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {subject: slice, empty_output: true}
  status: error
  stage: run
  message: std::bad_alloc
  witnesses: {"tvm==0.27.0.post1:api=relax,params=runtime": "slice/bounds[ends=[0],starts=[2]]"}
  reason: dynamic_strided_slice gives a negative size to a slice that starts beyond its end.
  same_cause: tvm-slice-start-beyond-end

- id: tvm-relax-concat-of-unknown-sizes
  target: tvm:api=relax,shapes=dynamic
  versions: {apache-tvm: "<=0.27.0.post1"}
  when:
    - {branches: true}
    - {input_count: {min: 2}}
  status: error
  stage: compile
  message: '(?s)CodeGenVM cannot emit this Relax operator directly.*Offending call:\s+R.concat'
  witnesses: {"tvm==0.27.0.post1:from=onnx,shapes=dynamic": graphs_spelt/focus-rows-first}
  reason: >-
    Relax takes a concat whose sizes it cannot prove to fit, gives it no shape, and then does not
    lower it.

# Frontends

- id: tvm-onnx-resize-axes-ignored
  target: tvm:format=onnx
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {coordinates: [asymmetric, half_pixel, align_corners]}
  status: error
  stage: convert
  message: Resize[23]D expects the given output image size to be a \d-dim shape|list index out of
  witnesses: {"tvm==0.27.0.post1:from=onnx,shapes=dynamic": graphs_fused/resizes}
  reason: The frontend never reads Resize's `axes`, and drops the first two of the sizes for them.
  same_cause: tvm-onnx-resize-second-axis-ignored

- id: tvm-onnx-resize-second-axis-ignored
  target: tvm:format=onnx
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {layout: NHWC, coordinates: [asymmetric, half_pixel, align_corners]}
  status: mismatch
  diagnosis: wrong_shape
  returned:
    - shape: partly_input
    - shape: [[2, 3, 12, 5], [2, 5, 3, 12]]
  witnesses:
    "tvm==0.27.0.post1:from=onnx": "resize_nearest/doubled-nhwc[coordinates=asymmetric,rounding=floor]"
  reason: The frontend drops Resize's first two sizes, so a channels-last image keeps its height.

- id: tvm-onnx-resize-empty
  target: tvm:format=onnx
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: resize_nearest, layout: NHWC, empty: true}
  status: error
  message: Cannot use and / or / not operator to Expr
  witnesses: {"tvm==0.27.0.post1:from=onnx": "resize_nearest/empty-nhwc[shape=[2,3,4,0]]"}
  reason: The frontend resizes the last axis of an image with no channels, and its scale is 0 / 0.

- id: tvm-onnx-expand-empty
  target: tvm:format=onnx
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: expand, empty_output: true}
  status: error
  stage: convert
  message: Invalid target dimension 0|'Var' object has no attribute 'value'
  witnesses: {"tvm==0.27.0.post1:from=onnx": "expand/to-empty[sizes=[0,1]]"}
  reason: The frontend refuses to expand an axis to 0, and fails on an input that is empty.

- id: tvm-onnx-expand-unknown-size
  target: tvm:format=onnx,shapes=dynamic
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {expands: true}
  status: error
  stage: convert
  message: "'Var' object has no attribute 'value'"
  witnesses: {"tvm==0.27.0.post1:from=onnx,shapes=dynamic": expand/vector}
  reason: Where Expand's sizes are constants, the frontend reads its input's sizes as numbers too.

- id: tvm-onnx-runtime-expand-one-way
  target: tvm:format=onnx,params=runtime
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {two_way: true}
  status: [mismatch, error]
  message: broadcast_to expects the input shape to have the number of ndim at least
  returned:
    shape:
      [[0, 1], [1, 3], [1, 4], [3, 2, 1], [2, 1, 1, 4], [3, 7, 1, 1, 1, 17], [1, 3, 2, 1, 1, 3, 1]]
  witnesses: {"tvm==0.27.0.post1:from=onnx,params=runtime": "expand/two-way[sizes=[1,4]]"}
  reason: >-
    Expand's sizes, if they are an input, are taken for the output's shape. So a size of 1 cuts an
    axis down to its first element.

- id: tvm-onnx-runtime-expand-unchecked
  target: tvm:format=onnx,params=runtime
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: expand, violation: [mismatch, overflow]}
  status: [accepted_invalid, crash]
  cause: [SIGABRT, SIGSEGV]
  witnesses: {"tvm==0.27.0.post1:from=onnx,params=runtime": "expand/mismatch[sizes=[2,4]]"}
  reason: Nothing checks Expand's sizes at run time. Those that overflow damage the heap.

- id: tvm-onnx-runtime-empty-list
  target: tvm:format=onnx,params=runtime
  versions: {apache-tvm: "<=0.27.0.post1"}
  when:
    - {op: expand, sizes: [[]]}
    - {op: tile, rank: 0}
  status: error
  stage: convert
  message: "'Var' object has no attribute 'value'|Dynamic Tile requires known input rank"
  witnesses: {"tvm==0.27.0.post1:from=onnx,params=runtime": tile/scalar}
  reason: The frontend fails on an empty list of sizes or repeats that is an input.

- id: tvm-runtime-reshape
  target: tvm:params=runtime
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {reshapes: true}
  status: error
  stage: convert
  message: Reshape requires the input new shape to be Shape|calling. `relax.ShapeExpr
  witnesses: {"tvm==0.27.0.post1:from=onnx,params=runtime": reshape/flatten}
  reason: Both frontends hand Relax a tensor where it wants a shape, if a reshape's is an input.

- id: tvm-runtime-shape-not-lowered
  target: tvm:params=runtime
  versions: {apache-tvm: "<=0.27.0.post1"}
  when:
    - {subject: slice, branches: true}
    - {expands: true}
  status: error
  stage: compile
  message: CodeGenVM cannot emit this Relax operator directly
  witnesses: {"tvm==0.27.0.post1:from=onnx,params=runtime": graphs/focus-on-the-batch}
  reason: >-
    Where sizes come from an input, the frontends leave a concat or a broadcast with no known shape,
    which Relax does not lower.

- id: tvm-frontends-tile-length-unchecked
  target: tvm:api=relax
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: tile, violation: length}
  status: accepted_invalid
  witnesses: {"tvm==0.27.0.post1:from=onnx": "tile/length[reps=[2]]"}
  reason: Both formats need a count for each axis. The frontends fill in ones, as NumPy does.

- id: tvm-tflite-resize-length-unchecked
  target: tvm:format=tflite
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: resize_nearest, violation: length}
  status: accepted_invalid
  witnesses: {"tvm==0.27.0.post1:from=tflite": "resize_nearest/length[layout=NHWC,sizes=[6]]"}
  reason: RESIZE_NEAREST_NEIGHBOR needs two sizes. The frontend uses a lone one for both axes.

- id: tvm-tflite-reshape-zero-copied
  target: tvm:format=tflite
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: [reshape, reshape+reshape], empty: true}
  status: error
  stage: convert
  message: with product T.int64\(0\), while the new shape is|Index \d+ out of bounds
  witnesses: {"tvm==0.27.0.post1:from=tflite": reshape/empty-moved-first}
  reason: >-
    In TFLite a size of 0 is 0. The frontend passes it to Relax, which copies the input's size.

- id: tvm-tflite-runtime-split-has-no-shape
  target: tvm:format=tflite,params=runtime
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {subject: split, chain: true}
  status: error
  stage: convert
  message: object of type 'NoneType' has no len
  witnesses: {"tvm==0.27.0.post1:from=tflite,params=runtime": graphs_fused/split-of-split}
  reason: >-
    If SPLIT_V's sizes are an input, its pieces have no shape, and a further split fails on that.

- id: tvm-tflite-runtime-split-axis-unchecked
  target: tvm:format=tflite,params=runtime
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: split, violation: axis}
  status: accepted_invalid
  witnesses: {"tvm==0.27.0.post1:from=tflite,params=runtime": "split/no-such-axis[axis=2]"}
  reason: If SPLIT_V's sizes are an input, an axis that the data lacks gives whole copies of it.

- id: tvm-tflite-runtime-dilate-after-dequantize
  target: tvm:format=tflite,params=runtime
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: dequantize+dilate+quantize}
  status: error
  stage: convert
  message: Reshape expects the new shape to be convertible from the old shape
  witnesses: {"tvm==0.27.0.post1:from=tflite,params=runtime": chains_quantised/uint8-dilate}
  reason: >-
    Between a dequantize and a quantize, a DILATE whose dilations are an input does not convert.
