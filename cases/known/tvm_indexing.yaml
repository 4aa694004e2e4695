# TVM's gathers and scatters. Relax and its frontends are lowered to TOPI's kernels.

- id: tvm-scatter-elements-partial-indices
  target: tvm:api=relax
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {subject: scatter_elements, partial_indices: true}
  status: mismatch
  check: [placement, values]
  returned:
    digest:
      [x05a55e114f, x12d44e93a4, x1356ea3854, x2a5722689b, x89eddccc13, x94cd340bad, xa30d8d61ea,
       xded9ee1ce0]
  witnesses: {"tvm==0.27.0.post1:api=relax": scatter_elements/partial-2}
  reason: >-
    scatter_elements is said to be ONNX's, but walks the data with the strides of the indices. Where
    those are smaller off the axis, updates land in the wrong places.

- id: tvm-scatter-elements-narrow-index
  target: tvm
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: scatter_elements, axis_past_index_dtype: true}
  status: error
  message: Literal value \d+ exceeds (range|maximum) of u?int(8|16)
  witnesses: {tvm==0.27.0.post1: scatter_elements/long-axis-int8}
  reason: >-
    scatter_elements casts the axis's size to the indices' dtype, and raises if it is too large.

- id: tvm-scatter-empty
  target: tvm
  versions: {apache-tvm: "<=0.27.0.post1"}
  when:
    - {op: [scatter_elements, scatter_nd], empty: true}
    - {op: scatter_elements, no_indices: true}
  status: error
  message: Divide by zero
  witnesses: {tvm==0.27.0.post1: "scatter_nd/empty[shape=[3,0]]"}
  reason: Both scatters divide by a product of sizes, so they refuse some empty tensors.

- id: tvm-gather-elements-no-indices
  target: tvm
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: gather_elements, no_indices: true}
  status: error
  message: 'Check failed: indices_dim_i >= 1 \(0 vs\. 1\)'
  witnesses: {"tvm==0.27.0.post1:api=relax": gather_elements/no-indices}
  reason: Relax takes indices that are empty along the axis, and lowers to a kernel that does not.

- id: tvm-indices-sizes-unchecked
  target: tvm
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: [gather_elements, gather_nd, scatter_elements], violation: mismatch}
  status: [accepted_invalid, crash]
  cause: [SIGABRT, SIGSEGV]
  witnesses: {tvm==0.27.0.post1: gather_elements/too-many-rows}
  reason: >-
    Nothing compares the indices' sizes with the data's or the updates', so the kernel reads or
    writes past a buffer.

- id: tvm-scatter-elements-rank-unchecked
  target: tvm:api=topi
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: scatter_elements, violation: rank}
  status: accepted_invalid
  witnesses: {tvm==0.27.0.post1: "scatter_elements/index-rank[indices=[0,1]]"}
  reason: scatter_elements takes indices of another rank than the data's.

- id: tvm-scatter-elements-axis-unchecked
  target: tvm
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: scatter_elements, violation: axis}
  status: [accepted_invalid, crash]
  cause: [SIGSEGV, SIGABRT]
  witnesses: {"tvm==0.27.0.post1:api=relax": "scatter_elements/no-such-axis[axis=2]"}
  reason: Inference takes an axis that the data lacks. One before the first writes out of bounds.

- id: tvm-relax-gather-index-dtype
  target: tvm:api=relax
  versions: {apache-tvm: "<=0.27.0.post1"}
  when:
    - {subject: gather_nd, index_dtype: [int8, int16, int32, uint8, uint16, uint32, uint64]}
    - {subject: gather_elements, index_dtype: [uint8, uint16, uint32, uint64]}
  status: error
  message: Gather(ND|Elements) requires the input indices to have int64 dtype
  witnesses: {"tvm==0.27.0.post1:api=relax": "gather_nd/batched-03[index_dtype=int32]"}
  reason: >-
    Both are documented for any integer indices. gather_nd takes only int64, and gather_elements no
    unsigned ones.

- id: tvm-onnx-scatter-nd-after-runtime-shape
  target: tvm:format=onnx,params=runtime
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: [slice+scatter_nd, expand+scatter_nd]}
  status: error
  message: ScatterND op requires the updates tensor to have the shape with constraint
  witnesses: {"tvm==0.27.0.post1:from=onnx,params=runtime": graphs_fused/scatter-own-rows}
  reason: ScatterND refuses sizes that are known only at run time, as it cannot prove that they fit.

- id: tvm-tflite-gather-batch-dims-ignored
  target: tvm:format=tflite
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {subject: gather_elements, rank: {min: 2}}
  status: mismatch
  diagnosis: wrong_shape
  returned:
    shape:
      [[1, 1, 6], [16, 16, 1], [16, 16, 5], [2, 2, 0], [2, 2, 32], [2, 2, 37], [2, 2, 3], [3, 3, 1],
       [3, 3, 2], [3, 3, 4], [3, 3, 5], [3, 3, 6], [301, 301, 2], [2, 3, 2, 3, 1], [2, 3, 2, 3, 3],
       [2, 3, 2, 3, 4], [2, 3, 2, 3, 6], [3, 3, 3, 3, 3], [3, 3, 3, 3, 4], [6, 3, 6, 3, 4],
       [2, 3, 2, 2, 3, 2, 1], [2, 3, 2, 2, 3, 2, 4], [2, 3, 2, 2, 3, 2, 6]]
  witnesses: {"tvm==0.27.0.post1:from=tflite": gather_elements/rank-2-axis-1-all}
  reason: The frontend never reads GATHER's batch_dims, so the batch axes come twice in the output.

- id: tvm-tflite-gather-nd-transposed
  target: tvm:format=tflite
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {subject: gather_nd, index_rank: {min: 2}}
  status: [mismatch, error]
  message: GatherND requires the last dimension of indices|PermuteDims expects the number
  returned:
    - shape:
        [[2], [3], [1, 257], [1, 2], [1, 5], [2, 5], [3, 5], [4, 5], [1, 2, 4], [1, 2, 5],
         [2, 2, 1], [2, 2, 5], [2, 3, 515], [2, 3, 5], [3, 2, 5], [3, 3, 5], [3, 4, 1], [5, 2, 4],
         [1, 2, 2, 5], [2, 2, 3, 2], [2, 3, 2, 5], [3, 2, 2, 5], [3, 3, 2, 5], [3, 6, 3, 64],
         [4, 2, 2, 5], [4, 3, 2, 5], [6, 2, 3, 2], [2, 5, 3, 6, 16], [1, 4, 2, 6, 3, 8],
         [4, 9, 2, 6, 4, 2], [7, 2, 3, 2, 2, 2, 3], [8, 2, 3, 2, 2, 2, 3]]
    - digest:
        [x387a0077bb, x4567d7029f, x5ff31b0a57, x837b94e94a, x84a5e88d4f, x93b1651e50, x9483a521c0,
         xf589060781, x5b12de7a68, x7bfca680ee]
  witnesses: {"tvm==0.27.0.post1:from=tflite": "gather_nd/dtypes[dtype=int32]"}
  reason: >-
    The frontend moves the tuples of indices to the first axis, although Relax wants them on the
    last. So GATHER_ND reads other elements, or gives another shape.

- id: tvm-tflite-gather-nd-long-tuple
  target: tvm:format=tflite
  versions: {apache-tvm: "<=0.27.0.post1"}
  when: {op: gather_nd, violation: length}
  status: accepted_invalid
  witnesses: {"tvm==0.27.0.post1:from=tflite": gather_nd/tuple-too-long}
  reason: With the indices transposed, the frontend does not see that a tuple is too long.
  same_cause: tvm-tflite-gather-nd-transposed
