# What `opconform explore` found in ExecuTorch.
- id: executorch-xnnpack-one-pixel-layout
  target: executorch:kernels=xnnpack
  versions: &tested {executorch: "<=1.4.1"}
  when: {op: transpose+pixel_unshuffle+transpose+reshape}
  status: mismatch
  check: [placement, values]
  diagnosis: not_moved
  returned: {digest: [x44e8a64fdf, x3724c4d9a0]}
  witnesses:
    "executorch==1.4.1:kernels=xnnpack": witnesses_kernels/channels-last-unshuffled-to-one-pixel
  reason: >-
    The backend lowers a channels-last tensor of one pixel as NCHW, but at run time gives it to
    XNNPACK with NHWC's sizes. A transpose of it then swaps the wrong axes.

- id: executorch-xnnpack-pad-loses-minus-zero
  target: executorch:kernels=xnnpack
  versions: *tested
  when: {op: pad, kind: float, nonzero_fill: false}
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_fill
  returned: {where: padding, changed: minus_zero_to_zero}
  witnesses: {"executorch==1.4.1:kernels=xnnpack": "pad/fill-float32[constant_values=-0.0]"}
  reason: >-
    The fill is left out of XNNPACK's serialised graph if it equals the default of 0, so -0.0
    becomes 0.0.

- id: executorch-xnnpack-pad-non-finite-fill
  target: executorch:kernels=xnnpack
  versions: *tested
  when: {op: pad, constant_values: [.inf, -.inf, .nan]}
  status: error
  stage: convert
  cause: CalledProcessError
  message: flatc', '--binary'
  witnesses: {"executorch==1.4.1:kernels=xnnpack": "pad/fill-float32[constant_values=-inf]"}
  reason: >-
    The partitioner gives XNNPACK a pad with a fill of infinity or NaN, and its graph then cannot be
    serialised.
