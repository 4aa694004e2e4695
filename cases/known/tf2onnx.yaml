# tf2onnx, whichever runtime is given its model.
- id: tf2onnx-pad-through-float32
  target: &tf2onnx "*:converter=tf2onnx"
  versions: &tested {tf2onnx: "<=1.17.0"}
  when: {op: [pad, border_pad], dtype: [uint32, uint64]}
  status: mismatch
  diagnosis: precision_loss
  returned: {through: float32}
  witnesses: {"onnxruntime==1.32.0:from=tensorflow": "pad/dtypes[constant_values=0,dtype=uint32]"}
  reason: Pad and MirrorPad are wrapped in Casts to float32 and back, so 16777217 becomes 16777216.

- id: tf2onnx-pad-fill-not-cast
  target: *tf2onnx
  versions: *tested
  when: {op: pad, nonzero_fill: true, dtype: [bool, int8, uint8, int16, uint16, uint32, uint64, float16]}
  status: error
  stage: compile
  message: Type parameter \(T\) of Optype \(Pad\) bound to different types
  witnesses:
    "onnxruntime==1.32.0:from=tensorflow": "pad/quantised-int8[quant={scale:0.5,zero_point:-128}]"
  reason: The input of PadV2 is cast to float32 and its fill is not, so the model is invalid.

- id: tf2onnx-slice-end-zero
  target: *tf2onnx
  versions: *tested
  when: {op: slice, negative_bound: true, empty_output: true}
  status: mismatch
  diagnosis: wrong_shape
  returned: {shape: [[2], input]}
  witnesses: {"onnxruntime==1.32.0:from=tensorflow": "slice/bounds[ends=[0],starts=[-2]]"}
  reason: After a negative start, an end of 0 is read as the end of the axis, so x[-2:0] is x[-2:].

- id: tf2onnx-reshape-zero-copied
  target: *tf2onnx
  versions: *tested
  when:
    - {subject: [reshape, transpose, space_to_batch, batch_to_space], empty: true}
  status: [error, mismatch]
  message: (?s)Reshape.*(cannot be reshaped|Invalid position of 0|Product cannot be 0|incompatible shapes)
  returned: {shape: [[0, 3, 3, 4], [3, 0]]}
  witnesses: {"onnxruntime==1.32.0:from=tensorflow": reshape/empty-twice}
  reason: >-
    Reshapes are written without allowzero, so a size of 0 means "copy the input's". An empty tensor
    then gets a wrong shape, or is refused.

- id: tf2onnx-roll-list-of-one
  target: *tf2onnx
  versions: *tested
  when: [{subject: roll, axis_count: 1}, {op: roll, violation: length}]
  status: error
  message: FillVectorsFromInput Ends must be a 1-D array
  witnesses: {"onnxruntime==1.32.0:from=tensorflow": "roll/shifts[shifts=[7]]"}
  reason: A list of one shift is unsqueezed as if it were a scalar, so Slice gets bounds of rank 2.

- id: tf2onnx-roll-empty-axis
  target: *tf2onnx
  versions: *tested
  when: {op: roll, empty: true}
  status: error
  message: Integer modulo by zero
  witnesses: {"onnxruntime==1.32.0:from=tensorflow": "roll/empty[axes=[0],shape=[0,3]]"}
  reason: The shift is taken modulo the size of its axis, even where that is 0.

- id: tf2onnx-gather-int16-indices
  target: *tf2onnx
  versions: *tested
  when: {op: gather, index_dtype: int16}
  status: error
  stage: compile
  message: Type 'tensor\(int16\)' of input parameter .* \(Gather\)
  witnesses: {"onnxruntime==1.32.0:from=tensorflow": "gather/index-dtypes-last[index_dtype=int16]"}
  reason: int16 indices are passed on to Gather, which does not allow them, so the model is invalid.

- id: tf2onnx-batched-gather-negative-axis
  target: *tf2onnx
  versions: *tested
  when: {op: gather_elements, negative_axis: true}
  status: error
  stage: compile
  message: Attribute perm for Transpose has repeated value
  witnesses: {"onnxruntime==1.32.0:from=tensorflow": "gather_elements/negative-axis[axis=-1]"}
  reason: With batch_dims, a negative axis goes into a permutation as it is, so the model is invalid.

- id: tf2onnx-dilated-conv-near-miss
  target: *tf2onnx
  versions: *tested
  when:
    - {op: space_to_batch+conv2d+batch_to_space, strides: [2, 2]}
    - {op: space_to_batch+conv2d+batch_to_space, dilations: [2, 2]}
  status: error
  message: (?s)Reshape node. Name:'Conv2D.*cannot be reshaped
  witnesses: {"onnxruntime==1.32.0:from=tensorflow": chains_conv/conv-strided}
  reason: >-
    The three are fused into a dilated convolution even where the convolution has strides or
    dilations of its own, which gives a result of another size.
