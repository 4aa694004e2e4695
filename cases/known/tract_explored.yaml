# Defects of tract that `opconform explore` found.
- id: tract-merges-zeros
  target: tract
  versions: &tested {tract: "<=0.23.9"}
  when: {op: conv2d+pad, constant_values: -0.0}
  status: mismatch
  returned: {digest: [xa8f2789e3d, xac506a378a]}
  witnesses: {tract==0.23.9: witnesses_onnx/conv-then-minus-zero-fill}
  url: https://onnx.ai/onnx/operators/onnx__Pad.html
  reason: >-
    A fill of -0.0 is right by itself, but becomes 0.0 if a Conv comes earlier in the
    model, even on another input.

- id: tract-equal-steps-leave-dummy
  target: tract
  versions: *tested
  when: {op: relu+relu+tile+relu, branches: true}
  status: error
  message: 'eval\(\) called on a Dummy op'
  witnesses: {tract==0.23.9: witnesses_onnx/equal-steps-as-outputs}
  reason: Merging three equal steps, of which two are outputs, leaves a node that cannot run.

- id: tract-stride-pulled-over-new-axis
  target: tract
  versions: *tested
  when: {op: depth_to_space+conv2d, strides: [[2, 2]]}
  status: error
  stage: compile
  message: 'Downsample over .* (Reshape|AddAxis)\s+2: Invalid axis'
  witnesses: {tract==0.23.9: witnesses_onnx/stride-on-a-new-axis}
  reason: >-
    The optimiser moves the stride of a Slice or a Conv to before the reshape that makes its axis,
    and fails.

- id: tract-stride-pulled-over-expand
  target: tract
  versions: *tested
  when: {op: expand+slice, strided: true}
  status: error
  stage: compile
  message: 'Downsample over .* MultiBroadcastTo\s+2: Trying to substitute'
  witnesses: {tract==0.23.9: witnesses_onnx/stride-after-expand}
  reason: >-
    The optimiser moves a Slice's stride to before an Expand, leaves the Expand's sizes as they were,
    and fails.

- id: tract-new-axis-pulled-over-expand
  target: tract
  versions: *tested
  when: {op: expand+expand+reshape, adds_axes: true}
  status: error
  stage: run
  message: 'MultiBroadcastTo\s+Caused by:\s+Broadcasting'
  witnesses: {tract==0.23.9: witnesses_onnx/new-axis-after-expands}
  reason: >-
    The optimiser moves a new axis to before an Expand that raises the rank, at the wrong position,
    so the sizes no longer fit.
