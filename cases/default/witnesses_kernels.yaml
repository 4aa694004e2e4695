# What `opconform explore` found in TFLite's converter and in the runtimes that do not read only
# ONNX. Each case is the smallest that shows one defect.
cases:
  # A converter that gives a model uint8 ends adds requantisers there, and then tidies them away.
  - name: uint8-input-returned-and-reshaped
    shape: [1, 4]
    dtype: uint8
    quant: {scale: 0.25, zero_point: 0}
    steps:
      - {op: reshape, shape: [2, 2]}
      - {op: expand, inputs: [x0], sizes: [1, 4]}
  - name: uint8-input-only-dequantised
    op: dequantize
    shape: [4]
    dtype: uint8
    scale: 0.125
    zero_point: 3

  # The range of one branch must not reach the other through the value that they share.
  - name: branches-with-two-ranges
    shape: [1, 4]
    steps:
      - {op: tile, name: shared, reps: [2, 1]}
      - {op: slice, starts: [1], ends: [4], axes: [1]}
      - {op: quantize, scale: 0.25, zero_point: -128, dtype: int8}
      - {op: dequantize, scale: 0.25, zero_point: -128}
      - {op: quantize, inputs: [shared], scale: 2.0, zero_point: 0, dtype: int8}
      - {op: dequantize, scale: 2.0, zero_point: 0}

  # An image of one pixel lies in memory alike in both layouts, so its layout is easily misjudged.
  - name: channels-last-pixel-transposed
    shape: [2, 1, 1, 3]
    steps:
      - {op: transpose, axes: [0, 3, 1, 2]}
      - {op: pixel_unshuffle, downscale_factor: 1}
      - {op: transpose, axes: [1, 0, 2, 3]}
      - {op: reshape, shape: [6]}

  # A backend that keeps a scale and a zero point with each tensor has room for only one of each.
  - name: dequantised-in-two-ways
    shape: [2, 3]
    dtype: int8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 127}
      - {op: dequantize, inputs: [x0], scale: 0.5, zero_point: 0}
  - name: dequantised-for-two-reshapes
    shape: [2, 3]
    dtype: int8
    steps:
      - {op: dequantize, name: real, scale: 0.5, zero_point: 3}
      - {op: reshape, shape: [3, 2]}
      - {op: quantize, scale: 0.5, zero_point: 3, dtype: int8}
      - {op: reshape, inputs: [real], shape: [6]}

  # A rewrite of the transposes must keep the reshape between them for its other user.
  - name: shared-reshape-between-transposes
    shape: [2, 3]
    steps:
      - {op: transpose, axes: [1, 0]}
      - {op: reshape, name: shared, shape: [3, 2, 1, 1]}
      - {op: transpose, axes: [1, 2, 0, 3]}
      - {op: relu, inputs: [shared]}
