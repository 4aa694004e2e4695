# What `opconform explore` found in ExecuTorch.
- id: executorch-xnnpack-one-pixel-layout
  target: executorch:kernels=xnnpack
  versions: &tested {executorch: "<=1.4.1"}
  when: {op: transpose+pixel_unshuffle+transpose+reshape}
  status: mismatch
  check: [placement, values]
  diagnosis: not_moved
  returned: {digest: [x972471f6ab, x0484ab9452]}
  witnesses: {"executorch==1.4.1:kernels=xnnpack": witnesses_kernels/channels-last-pixel-transposed}
  reason: >-
    The backend lowers a channels-last tensor of one pixel as NCHW, but at run time gives it to
    XNNPACK with NHWC's sizes. A transpose of it then swaps the wrong axes.

- id: executorch-xnnpack-pad-loses-minus-zero
  target: executorch:kernels=xnnpack
  versions: *tested
  when: {op: [pad, conv2d+pad], constant_values: -0.0}
  status: mismatch
  check: [placement, values]
  returned: [{where: padding, changed: minus_zero_to_zero}, {digest: [xa8f2789e3d, xac506a378a]}]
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

- id: executorch-xnnpack-one-zero-point-a-tensor
  target: executorch:kernels=xnnpack
  versions: *tested
  when: {op: dequantize+dequantize, branches: true}
  status: mismatch
  check: [placement, values]
  returned: {digest: [x699015a878, xae251f8282]}
  witnesses: {"executorch==1.4.1:kernels=xnnpack": witnesses_kernels/dequantised-in-two-ways}
  reason: >-
    Where one tensor is dequantised twice with different zero points, the backend uses the first for
    both. The portable kernels are right.

- id: executorch-xnnpack-shared-dequantize
  target: executorch:kernels=xnnpack
  versions: *tested
  when: {op: dequantize+reshape+quantize+reshape, branches: true}
  status: error
  stage: compile
  message: Failed to create squeeze node \d+ with code. xnn_status_invalid_parameter
  witnesses: {"executorch==1.4.1:kernels=xnnpack": witnesses_kernels/dequantised-for-two-reshapes}
  reason: >-
    Where one user of a dequantize is quantised again and another stays float, the lowered program
    does not load.
