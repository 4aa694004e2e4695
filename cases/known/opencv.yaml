# OpenCV 5, and what it shares with OpenCV 4. The rest of OpenCV 4's are in opencv_4.yaml.
- id: opencv-resize-only-last-two-axes
  target: opencv
  versions: &all {opencv-python-headless: "<=5.1.0.95"}
  when:
    - {op: resize_nearest, layout: NHWC}
    - op: [dequantize+resize_nearest+quantize, relu+reshape+resize_nearest,
           transpose+resize_nearest, transpose+resize_nearest+transpose]
      layout: NHWC
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_shape
  returned: {shape: [partly_input, [2, 3, 12, 5], [2, 12, 5, 3], [2, 5, 3, 12]]}
  witnesses: {opencv==5.1.0.95: "resize_nearest/doubled-nhwc[coordinates=asymmetric,rounding=floor]"}
  url: https://onnx.ai/onnx/operators/onnx__Resize.html
  reason: Resize ignores the size given for axis 1, so a channels-last image keeps its height.

- id: opencv-resize-through-float32
  target: opencv
  versions: &five {opencv-python-headless: ">=5,<=5.1.0.95"}
  when: {op: resize_nearest, dtype: [int64, float64]}
  status: mismatch
  check: values
  diagnosis: precision_loss
  returned: {through: [float32 (saturating), float32 (without denormals)]}
  witnesses: {opencv==5.1.0.95: "resize_nearest/dtypes[dtype=int64]"}
  reason: Resize takes 64-bit types, but moves them as float32.

- id: opencv-resize-refuses-axes
  target: opencv:shapes=dynamic
  versions: *five
  when:
    op: [resize_nearest, dequantize+resize_nearest, dequantize+resize_nearest+quantize,
         resize_nearest+conv2d, resize_nearest+quantize, resize_nearest+resize_nearest,
         resize_nearest+slice+concat, transpose+resize_nearest, transpose+resize_nearest+transpose,
         relu+reshape+resize_nearest]
  status: error
  message: the model cannot be loaded by the DNN engine
  witnesses: {"opencv==5.1.0.95:shapes=dynamic": "resize_nearest/dtypes[dtype=float32]"}
  url: https://onnx.ai/onnx/operators/onnx__Resize.html
  reason: >-
    A Resize with constant sizes for only the `axes` that it names does not load. A model of unknown
    batch size has no other way to give sizes.

- id: opencv-resize-rank-3-runtime-sizes
  target: opencv:params=runtime
  versions: *five
  when: {op: resize_nearest, rank: 3}
  status: error
  stage: run
  message: 'sizes.size\(\) == 4 \|\| sizes.size\(\) == 2'
  witnesses: {"opencv==5.1.0.95:params=runtime": "resize_nearest/plain-rank-3[sizes=[10]]"}
  reason: Resize takes an input of rank 3 only if its sizes are constants.

- id: opencv-gather-nd-negative-indices
  target: opencv
  versions: *five
  when: {op: gather_nd, negative_index: true}
  status: mismatch
  check: [placement, values]
  returned: &stray [{where: negative_indices}, {where: [tail, everywhere], fill: 0}]
  witnesses: {opencv==5.1.0.95: gather_nd/batched-negative}
  url: https://onnx.ai/onnx/operators/onnx__GatherND.html
  reason: >-
    GatherND uses a negative index as an offset, and so reads other elements, or memory before its
    input.

- id: opencv-gather-nd-negative-indices-later
  target: opencv:params=runtime
  versions: *five
  when: {op: gather_nd}
  status: mismatch
  check: other_parameters
  returned: *stray
  same_cause: opencv-gather-nd-negative-indices
  url: https://onnx.ai/onnx/operators/onnx__GatherND.html
  reason: GatherND uses a negative index as an offset in a model's second call too.

- id: opencv-gather-nd-scalar-result
  target: opencv
  versions: *five
  when: {op: gather_nd, index_rank: 1, picks_slices: false}
  status: error
  stage: run
  message: '\(GatherND\): output #0 changed during forward'
  witnesses: {opencv==5.1.0.95: "gather_nd/rank-1-depth-1[indices=[4]]"}
  reason: GatherND cannot give a scalar.

- id: opencv-gather-elements-partial-indices
  target: opencv
  versions: *all
  when: {op: gather_elements, partial_indices: true}
  status: error
  message: "GatherElements: shape mismatched"
  witnesses: {opencv==5.1.0.95: gather_elements/partial-1}
  url: https://onnx.ai/onnx/operators/onnx__GatherElements.html
  reason: GatherElements wants its indices as large as its input on the other axes. ONNX does not.

- id: opencv-scatter-elements-negative-axis
  target: opencv
  versions: *five
  when: {op: scatter_elements, negative_axis: true}
  status: error
  stage: run
  message: 'idx < \(size_t\)\(dims > 0'
  witnesses: {opencv==5.1.0.95: "scatter_elements/negative-axis[axis=-1]"}
  url: https://onnx.ai/onnx/operators/onnx__ScatterElements.html
  reason: ScatterElements does not count a negative axis from the end.

- id: opencv-pad-fill-read-as-uint8
  target: opencv
  versions: *five
  when: {op: pad, dtype: [int8, uint16], nonzero_fill: true}
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_fill
  returned: {where: padding, fill: [127, 255]}
  witnesses: {opencv==5.1.0.95: "pad/fill-int8[constant_values=-1]"}
  url: https://onnx.ai/onnx/operators/onnx__Pad.html
  reason: >-
    Pad reads an int8 or uint16 fill as one unsigned byte. So a quantised tensor with a negative
    zero point is padded with 127.

- id: opencv-pad-denormal-fill
  target: opencv
  versions: *all
  when: {op: pad, dtype: float32, nonzero_fill: true}
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_fill
  returned: {where: padding, changed: denormal_to_zero}
  witnesses: {opencv==5.1.0.95: "pad/fill-float32[constant_values=1e-40]"}
  reason: A denormal fill becomes zero.

- id: opencv-pad-uint64-fill
  target: opencv
  versions: *five
  when: {op: pad, dtype: uint64, nonzero_fill: true}
  status: error
  stage: run
  message: type CV_64UC1 is not supported in function 'tensorToScalar'
  witnesses: {opencv==5.1.0.95: "pad/dtypes[constant_values=1,dtype=uint64]"}
  reason: Pad takes a uint64 input, but no fill for it.

- id: opencv-pad-no-last-axis
  target: opencv
  versions: *five
  when: [{op: pad, rank: 0}, {op: pad, negative_width: true, empty_output: true}]
  status: error
  stage: run
  message: '!tab\[4\].empty\(\)'
  witnesses: {opencv==5.1.0.95: pad/scalar}
  reason: Pad fails on a scalar, and when it crops the last axis to nothing.

- id: opencv-slice-stride-overflows
  target: opencv
  versions: *five
  when: {op: slice, huge_bound: true, strided: true}
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_shape
  returned: {shape: [2, 0]}
  witnesses: {opencv==5.1.0.95: "slice/huge-stride[strides=[2147483647]]"}
  reason: With a stride at the ends of int32 or beyond, Slice gives no element in place of one.

- id: opencv-slice-empty-axis-backward
  target: opencv
  versions: *five
  when: {op: slice, empty: true, backward: true}
  status: error
  stage: run
  message: "slice: start is out of range"
  witnesses: {opencv==5.1.0.95: slice/empty-axis-backward}
  reason: Slice cannot go backwards along an empty axis.

- id: opencv-reshape-ignores-allowzero
  target: opencv
  versions: *five
  when: {op: [reshape, reshape+reshape], empty: true}
  status: [error, mismatch]
  check: placement
  message: "reshape: the number of elements does not match"
  returned: {shape: input}
  url: https://onnx.ai/onnx/operators/onnx__Reshape.html
  witnesses: {opencv==5.1.0.95: reshape/empty-twice}
  reason: Reshape ignores `allowzero`, and takes a size of 0 for the input's size.

- id: opencv-empty-inner-axis
  target: opencv
  versions: *five
  when:
    op: [depth_to_space, space_to_depth, pixel_shuffle, pixel_unshuffle, resize_nearest]
    empty_axis: {min: 1}
  status: error
  stage: run
  message: Requested and source matrices have different count of elements
  witnesses: {opencv==5.1.0.95: pixel_shuffle/empty-width}
  reason: >-
    These layers reshape a Mat as they run, which fails if an axis after the first is empty.

- id: opencv-empty-float16-widened
  target: opencv
  versions: *five
  when:
    op: [depth_to_space, space_to_depth, pixel_shuffle, pixel_unshuffle]
    dtype: float16
    empty: true
  status: mismatch
  check: placement
  diagnosis: wrong_dtype
  returned: {dtype: float32, values: cast}
  witnesses: {opencv==5.1.0.95: "pixel_shuffle/empty-dtypes[dtype=float16]"}
  reason: An empty float16 result comes back as float32.

- id: opencv-depth-to-space-block-squared-wraps
  target: opencv
  versions: *five
  when: {op: depth_to_space, empty: true, min_block: {min: 65536}}
  status: crash
  cause: SIGFPE
  witnesses: {opencv==5.1.0.95: "huge_factors/depth-to-space[layout=NCHW]"}
  reason: DepthToSpace squares its block in 32 bits, and divides by the 0 that this gives.

- id: opencv-quantised-split
  target: opencv
  versions: *five
  when: {op: dequantize+split+quantize+quantize}
  status: error
  stage: run
  message: noutputs == outputs.size\(\)
  witnesses: {opencv==5.1.0.95: "graphs/quantised-split[zero_point=3]"}
  reason: A Split between DequantizeLinear and QuantizeLinear nodes is left with too few outputs.

- id: opencv-fused-relu-minus-zero
  target: opencv
  versions: *five
  when: {op: conv2d+relu+pixel_shuffle}
  status: mismatch
  check: [placement, values]
  returned: {changed: zero_to_minus_zero}
  witnesses: {opencv==5.1.0.95: chains_conv/conv-relu-pixel-shuffle}
  reason: A Relu after a Conv gives -0.0 for a negative number, where max(0, x) is 0.
