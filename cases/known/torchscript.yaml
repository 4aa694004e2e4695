# torch's older exporter, whichever runtime is given its model.
- id: torchscript-roll-full-turn
  target: &torchscript "*:converter=torchscript"
  versions: &tested {torch: "<=2.13.0"}
  when: {op: roll, full_turn: true}
  status: mismatch
  diagnosis: not_moved
  returned: {used: not_moved}
  witnesses: {"onnxruntime==1.32.0:from=torchscript": "roll/huge[shifts=[2147483647]]"}
  reason: The shift is not taken modulo the size of its axis, so a longer one moves nothing.

- id: torchscript-merges-zeros
  target: *torchscript
  versions: *tested
  when: {subject: pad, chain: true}
  status: mismatch
  diagnosis: [wrong_fill, unexplained]
  returned: [{fill: [-0.0, 0], where: padding}, {digest: [xa8f2789e3d, xac506a378a]}]
  witnesses: {"onnxruntime==1.32.0:from=torchscript": graphs_fused/pads-of-both-zeros}
  reason: The constants 0.0 and -0.0 are merged as equal, so one pad gets the other's fill.

- id: torchscript-scalar-index-keeps-axis
  target: *torchscript
  versions: *tested
  when:
    - {index_rank: 0}
    - {op: gather_nd, index_rank: 1}
    - op:
        - concat+gather
        - reshape+gather
        - reshape+transpose+expand+concat+gather
        - transpose+gather
        - transpose+gather+transpose
        - reshape+transpose+gather+gather+transpose+gather
  status: [mismatch, error]
  message: Gather node.* out of data bounds|Transpose.*perm
  returned:
    shape: [
      [1], [1, 5], [2, 1], [1, 3, 5], [2, 1, 3], [2, 1, 4], [3, 1, 4], [1, 3, 2, 5], [1, 4, 5, 6],
      [2, 3, 1, 5], [3, 1, 5, 6], [3, 4, 5, 1],
    ]
  witnesses: {"onnxruntime==1.32.0:from=torchscript": "gather/vector[indices=3]"}
  reason: >-
    aten.index with one index of rank 0 is exported with that index reshaped to [1], so the axis
    stays. Python's x[index] is traced as a select, and is exported rightly.

- id: torchscript-negative-tuples
  target: *torchscript
  versions: *tested
  when: {op: gather_nd, negative_index: true}
  status: [error, mismatch]
  message: indices element out of data bounds
  returned: {digest: [x336253602d, x567c55ae88, x8ee61e4609, xae89e27770]}
  witnesses: {"onnxruntime==1.32.0:from=torchscript": gather_nd/mixed-25}
  limit: true
  url: https://github.com/pytorch/pytorch/blob/v2.13.0/torch/onnx/_internal/torchscript_exporter/symbolic_opset9.py
  reason: >-
    Several indices are joined into one offset with no regard to their signs. The exporter warns that
    negative ones give incorrect results.

- id: torchscript-reshape-zero-copied
  target: *torchscript
  versions: *tested
  when: {subject: [reshape, pixel_unshuffle, space_to_depth, scatter_nd, im2col], empty: true}
  status: [error, crash]
  cause: [SIGFPE, Fail]
  message: (?s)killed by SIGFPE|Reshape.*(cannot be reshaped|Invalid position of 0)
  witnesses: {"onnxruntime==1.32.0:from=torchscript": im2col/empty-batch}
  reason: >-
    Reshapes are written without allowzero, so a size of 0 means "copy the input's". The exporter's
    own shape inference then divides by 0, or the runtime refuses the model.

- id: torchscript-empty-list-is-float
  target: *torchscript
  versions: *tested
  when: [{op: flip, axis_count: 0}, {op: tile, rank: 0}]
  status: error
  stage: compile
  message: Type 'tensor\(float\)' of input parameter .* \((Slice|Tile)\)
  witnesses: {"onnxruntime==1.32.0:from=torchscript": tile/scalar}
  reason: An empty list of axes or counts becomes a float32 constant, so the model is invalid.

- id: torchscript-circular-unbatched
  target: *torchscript
  versions: *tested
  when: {op: border_pad, border: wrap}
  status: error
  stage: compile
  message: "Op \\(Slice\\) \\[ShapeInferenceError\\] Unexpected axis value"
  witnesses: {"onnxruntime==1.32.0:from=torchscript": "border_pad/whole-axis[border=wrap]"}
  reason: A circular pad is taken to start at axis 2, even where the input has no batch axis.

- id: torchscript-int32-indices
  target: *torchscript
  versions: *tested
  when: {op: scatter_nd, index_dtype: int32}
  status: error
  stage: compile
  message: Type 'tensor\(int32\)' of input parameter .* \(ScatterND\)
  witnesses: {"onnxruntime==1.32.0:from=torchscript": scatter_nd/long-axis-int32}
  reason: int32 indices are passed on to ScatterND, which does not allow them, so the model is invalid.
