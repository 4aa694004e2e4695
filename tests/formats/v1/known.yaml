- id: torch-unshuffle-empty
  target: torch
  versions: {torch: "<=2.13.0"}
  when: {op: pixel_unshuffle, empty: true}
  status: mismatch
  diagnosis: wrong_shape
  reason: An empty input comes back with its own shape.
  url: https://github.com/pytorch/pytorch/pull/192816
- id: with-every-key
  target: onnxruntime:optimize=on
  versions: {onnxruntime: ">=1.21.0,<1.28.0"}
  when: [{op: dequantize+depth_to_space+quantize, rank: {min: 4}, dtype: [int8]}]
  status: [error]
  check: placement
  stage: compile
  message: NOT_IMPLEMENTED
  reason: The optimiser leaves an int8 DepthToSpace, which has no kernel.
