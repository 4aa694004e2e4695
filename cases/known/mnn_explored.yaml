# Defects of MNN that `opconform explore` found.
- id: mnn-pad-merged-into-transpose
  target: mnn
  versions: &tested {mnn: "<=3.6.1"}
  when: {op: pad+reshape+transpose+reshape}
  status: mismatch
  returned: {digest: [x1989fe09f5, x952c667665]}
  witnesses: {mnn==3.6.1: witnesses_onnx/pad-across-rows-then-transpose}
  reason: >-
    Where a Pad's zeros end within a row of the Reshape after it, and a Transpose and one more move
    follow, zeros come back in place of some of the input.

- id: mnn-relu-takes-reshape-from-output
  target: mnn
  versions: *tested
  when: {op: reshape+reshape+relu, branches: true}
  status: mismatch
  diagnosis: wrong_shape
  returned: {digest: [xd871c8ab78, x9e8e84d3cf]}
  witnesses: {mnn==3.6.1: witnesses_onnx/relu-of-a-reshaped-output}
  reason: >-
    An output that is a Reshape comes back in its input's shape, if an equal Reshape goes to a Relu.

- id: mnn-equal-outputs-lost
  target: mnn
  versions: *tested
  when: {op: relu+reshape+relu+relu, output_count: 3}
  status: error
  message: "Can't find output"
  witnesses: {mnn==3.6.1: witnesses_onnx/equal-outputs-after-a-used-step}
  reason: >-
    Where two outputs and an earlier step all compute the same, the converted model lacks one of the
    outputs.
