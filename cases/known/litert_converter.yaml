# The route from TensorFlow: its tracing, and tf.lite.TFLiteConverter.
- id: tflite-converter-lopsided-dilated-conv
  target: "*:converter=tflite"
  versions: {tensorflow: "<=2.22.1"}
  when: {op: space_to_batch+conv2d+batch_to_space, lopsided: true}
  status: mismatch
  check: [placement, values]
  diagnosis: [unexplained, pads_swapped]
  returned:
    digest: [
      x2aabd67444, x2d12b1f824, x3ab94ff68b, x7e8bfabf4e, x8cf6b83409, x9e18c785b2, xa66cc4fbe0,
      xb0d3596098,
    ]
  witnesses: {"litert==2.4.1:from=tensorflow": chains_conv/lopsided-after}
  reason: >-
    The converter fuses the three into a dilated convolution with SAME padding, wherever the
    paddings and crops really lie.

- id: tflite-converter-dilated-conv-shape
  target: "*:converter=tflite"
  versions: {tensorflow: "<=2.22.1"}
  when: {op: space_to_batch+conv2d+batch_to_space}
  status: error
  stage: convert
  message: "'tfl.conv_2d' op inferred type\\(s\\) .* are incompatible with return type"
  witnesses: {"litert==2.4.1:from=tensorflow": chains_conv/paddings-past-same}
  reason: >-
    The converter fuses the three even where no SAME or VALID convolution has their shape, and then
    rejects its own result.
  same_cause: tflite-converter-lopsided-dilated-conv

- id: tflite-converter-short-block-shape
  target: "*:converter=tflite"
  versions: {tensorflow: "<=2.22.1"}
  when: {op: [space_to_batch, batch_to_space], rank: 4, blocked_axes: 1, layout: NHWC}
  status: error
  stage: [compile, run]
  message: block_shape->dims->data\[0\] != spatial_dims_num \(1 != 2\)
  witnesses: {"litert==2.4.1:from=tensorflow": batch_to_space/mixed-42}
  reason: >-
    The converter passes on a block shape that leaves out the width, and so writes a model that
    LiteRT cannot prepare.

- id: tflite-converter-empty-output
  target: "*:converter=tflite"
  versions: {tensorflow: "<=2.22.1", ai-edge-litert: "<=2.4.1"}
  when: {empty_output: true}
  status: error
  stage: run
  message: "^ValueError: Invalid tensor size"
  witnesses: {"litert==2.4.1:from=tensorflow": batch_to_space/empty-trailing}
  reason: The converter folds an empty output into a constant, which `get_tensor` refuses to read.

- id: tflite-converter-empty-input-stays-float
  target: "*:converter=tflite"
  versions: {tensorflow: "<=2.22.1"}
  when: [{quantised: true, empty: true}, {quantised: true, empty_output: true}]
  status: error
  stage: run
  message: Got value of type U?INT8 but expected type FLOAT32
  witnesses: {"litert==2.4.1:from=tensorflow": explored/empty-dequantize-then-s2d}
  reason: >-
    The converter drops the FakeQuant of an input that an empty tensor makes unused, and then leaves
    that input float32 in spite of `inference_input_type`.

- id: tflite-converter-slice-end-unclamped
  target: "*:converter=tflite"
  versions: {tensorflow: "<=2.22.1"}
  when: {op: slice, clamped: true, strided: false, backward: false}
  status: error
  stage: convert
  message: begin\[\d\] \+ size\[\d\] cannot exceed dimension length
  witnesses: {"litert==2.4.1:from=tensorflow": "slice/bounds[ends=[9],starts=[2]]"}
  reason: >-
    The converter makes a SLICE of a StridedSlice whose end lies beyond the axis without clamping
    that end, and then rejects its own result.

- id: tensorflow-block-above-46340-in-a-model
  target: "*:source=tensorflow"
  versions: {tensorflow: "<=2.22.1"}
  when: {op: depth_to_space, min_block: {min: 46341}, expect: ok}
  status: error
  message: Block size should be > 1 and <= 46340|Divisor must be positive but is 0
  witnesses: {"litert==2.4.1:from=tensorflow": "huge_factors/depth-to-space[layout=NHWC]"}
  reason: >-
    DepthToSpace squares its block in 32 bits. The kernel refuses one above 46340, a limit that is
    not documented, and shape inference divides by the 0 that 65536 gives.
  same_cause: tensorflow-block-above-46340

- id: tflite-converter-scatter-by-arithmetic
  target: "*:converter=tflite"
  versions: {tensorflow: "<=2.22.1"}
  when:
    - {subject: scatter_nd, dtype: float32}
    - op: [gather_nd+scatter_nd, expand+scatter_nd, slice+scatter_nd, flip+scatter_nd+transpose]
      dtype: float32
  status: mismatch
  check: values
  returned: {changed: [weighted_sum, minus_zero_to_zero, infinity_to_largest]}
  witnesses: {"litert==2.4.1:from=tensorflow": "scatter_nd/rank-1-depth-1[indices=[[1]]]"}
  reason: >-
    The converter spells TensorScatterUpdate as a product with a mask and a sum. So -0.0 becomes
    0.0, an infinity the largest float, and a NaN or infinity that is overwritten spoils its update.

- id: tflite-converter-quantised-scatter
  target: "*:converter=tflite"
  versions: {tensorflow: "<=2.22.1"}
  when: {subject: scatter_nd, quantised: true}
  status: error
  stage: convert
  message: "'tfl.scatter_nd' op operand #1 must be tensor of"
  witnesses: {"litert==2.4.1:from=tensorflow": "graphs_quantised/scatter-nd[zero_point=3]"}
  reason: The converter gives its own SCATTER_ND a quantised tensor, and then rejects the result.

- id: tflite-converter-index-in-32-bits
  target: "*:converter=tflite"
  versions: {tensorflow: "<=2.22.1"}
  when: {op: [gather_nd, scatter_nd], violation: index_range, indices: [[4294967297]]}
  status: accepted_invalid
  check: reject
  witnesses: {"litert==2.4.1:from=tensorflow": "gather_nd/out-of-range[indices=[[4294967297]]]"}
  reason: The converter cuts int64 indices to 32 bits, so one far out of range picks an element.

- id: tflite-converter-infinite-fill
  target: "*:converter=tflite"
  versions: {tensorflow: "<=2.22.1"}
  when: {op: pad, constant_values: [.inf, -.inf]}
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_fill
  returned: {where: padding, changed: infinity_to_largest}
  witnesses: {"litert==2.4.1:from=tensorflow": "pad/fill-float32[constant_values=inf]"}
  reason: >-
    The converter replaces an infinite constant with the largest float. It does so on purpose,
    unless its `canonicalizing_inf_as_min_max_float` is turned off.
  limit: true
  url: https://github.com/tensorflow/tensorflow/blob/master/tensorflow/lite/python/convert.py

- id: tflite-converter-roll-ignores-axis
  target: "*:converter=tflite"
  versions: {tensorflow: "<=2.22.1"}
  when: {op: roll, violation: axis}
  status: accepted_invalid
  check: reject
  witnesses: {"litert==2.4.1:from=tensorflow": "roll/no-such-axis[axes=[2]]"}
  reason: The converter drops a shift along an axis that does not exist, which TensorFlow refuses.

- id: tflite-converter-roll-shifts-overflow
  target: "*:converter=tflite"
  versions: {tensorflow: "<=2.22.1"}
  when: {op: roll, repeated_axis: true, huge_shift: true}
  status: mismatch
  check: [placement, values]
  returned: {digest: [x7995605c48, x8fbbaf6351]}
  witnesses: {"litert==2.4.1:from=tensorflow": roll/axis-twice-huge}
  reason: The converter adds up the shifts of one axis in 32 bits before it reduces them.

- id: tensorflow-scatter-nd-empty-slices-in-a-model
  target: "*:source=tensorflow"
  versions: {tensorflow: "<=2.22.1"}
  when: {op: scatter_nd, empty: true, picks_slices: true}
  status: error
  stage: build
  message: Indices and updates specified for empty input
  witnesses: {"litert==2.4.1:from=tensorflow": "scatter_nd/empty[shape=[3,0]]"}
  reason: TensorScatterUpdate refuses indices that are in range when their slices are empty.
  same_cause: tensorflow-scatter-nd-empty-slices

- id: tflite-converter-drops-runtime-transposes
  target: "*:converter=tflite,params=runtime"
  versions: {tensorflow: "<=2.22.1"}
  when: {op: reshape+transpose+reshape+reshape+transpose+reshape}
  status: mismatch
  check: [placement, values]
  diagnosis: not_moved
  returned: {used: not_moved, step: transpose}
  witnesses:
    "litert==2.4.1:from=tensorflow,params=runtime,shapes=dynamic": graphs_spelt/windows-and-back-otherwise
  reason: >-
    Between reshapes whose sizes it does not know, the converter leaves both transposes out. The
    model is one RESHAPE.

- id: tflite-converter-reshape-of-unknown-sizes
  target: "*:converter=tflite,shapes=dynamic"
  versions: {tensorflow: "<=2.22.1"}
  when: {op: transpose+reshape+transpose}
  status: error
  stage: convert
  message: "'tfl.reshape' op requires 'shape' to have at most one dynamic dimension"
  witnesses:
    "litert==2.4.1:from=tensorflow,params=runtime,shapes=dynamic": graphs_transposed/reshape
  reason: >-
    The converter writes a reshape to several sizes that it does not know, and then rejects its own
    result. With fixed input sizes it converts the same graph.
