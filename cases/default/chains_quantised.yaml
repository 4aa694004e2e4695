# Quantise and dequantise around each operator. Optimisers cancel the pair or move it across the
# operator, which is right only if the fill moves with it and both ends agree.
cases:
  # The pair that optimisers remove, leaving the operator to run on integers.
  - name: int8-d2s-crd
    shape: [1, 8, 2, 3]
    dtype: int8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 3}
      - {op: depth_to_space, block_size: 2, mode: CRD, layout: NCHW}
      - {op: quantize, scale: 0.5, zero_point: 3, dtype: int8}
  - name: int8-d2s-dcr
    shape: [2, 18, 2, 3]
    dtype: int8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 3}
      - {op: depth_to_space, block_size: 3, mode: DCR, layout: NCHW}
      - {op: quantize, scale: 0.5, zero_point: 3, dtype: int8}
  - name: int8-d2s-last
    shape: [2, 2, 3, 8]
    dtype: int8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 3}
      - {op: depth_to_space, block_size: 2, mode: DCR, layout: NHWC}
      - {op: quantize, scale: 0.5, zero_point: 3, dtype: int8}
  - name: int8-s2d
    shape: [1, 2, 4, 6]
    dtype: int8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 3}
      - {op: space_to_depth, block_size: 2, mode: DCR, layout: NCHW}
      - {op: quantize, scale: 0.5, zero_point: 3, dtype: int8}
  - name: int8-s2d-crd
    shape: [1, 2, 4, 6]
    dtype: int8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 3}
      - {op: space_to_depth, block_size: 2, mode: CRD, layout: NCHW}
      - {op: quantize, scale: 0.5, zero_point: 3, dtype: int8}
  - name: int8-s2d-last
    shape: [2, 4, 6, 3]
    dtype: int8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 3}
      - {op: space_to_depth, block_size: 2, mode: DCR, layout: NHWC}
      - {op: quantize, scale: 0.5, zero_point: 3, dtype: int8}
  - name: int8-s2b
    shape: [1, 3, 4, 2]
    dtype: int8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 3}
      - {op: space_to_batch, block_shape: [2, 3], paddings: [[1, 0], [0, 2]]}
      - {op: quantize, scale: 0.5, zero_point: 3, dtype: int8}
  - name: int8-s2b-first
    shape: [1, 2, 2, 2]
    dtype: int8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 3}
      - {op: space_to_batch, block_shape: [2, 2], paddings: [[1, 1], [1, 1]], layout: NCHW}
      - {op: quantize, scale: 0.5, zero_point: 3, dtype: int8}
  - name: int8-b2s
    shape: [6, 2, 3, 2]
    dtype: int8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 3}
      - {op: batch_to_space, block_shape: [2, 3], crops: [[1, 0], [0, 2]]}
      - {op: quantize, scale: 0.5, zero_point: 3, dtype: int8}
  - name: int8-b2s-first
    shape: [4, 2, 2, 3]
    dtype: int8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 3}
      - {op: batch_to_space, block_shape: [2, 2], crops: [[0, 1], [1, 0]], layout: NCHW}
      - {op: quantize, scale: 0.5, zero_point: 3, dtype: int8}
  - name: int8-dilate
    shape: [1, 3, 4, 2]
    dtype: int8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 3}
      - {op: dilate, strides: [1, 2, 3, 1]}
      - {op: quantize, scale: 0.5, zero_point: 3, dtype: int8}
  - name: int8-pixel-shuffle
    shape: [1, 8, 2, 3]
    dtype: int8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 3}
      - {op: pixel_shuffle, upscale_factor: 2}
      - {op: quantize, scale: 0.5, zero_point: 3, dtype: int8}
  - name: int8-pixel-unshuffle
    shape: [1, 2, 4, 6]
    dtype: int8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 3}
      - {op: pixel_unshuffle, downscale_factor: 2}
      - {op: quantize, scale: 0.5, zero_point: 3, dtype: int8}
  - name: int8-channel-shuffle
    shape: [1, 6, 2, 3]
    dtype: int8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 3}
      - {op: channel_shuffle, groups: 2}
      - {op: quantize, scale: 0.5, zero_point: 3, dtype: int8}
  - name: uint8-d2s-dcr
    shape: [2, 18, 2, 3]
    dtype: uint8
    steps:
      - {op: dequantize, scale: 0.25, zero_point: 131}
      - {op: depth_to_space, block_size: 3, mode: DCR, layout: NCHW}
      - {op: quantize, scale: 0.25, zero_point: 131, dtype: uint8}
  - name: uint8-d2s-last
    shape: [2, 2, 3, 8]
    dtype: uint8
    steps:
      - {op: dequantize, scale: 0.25, zero_point: 131}
      - {op: depth_to_space, block_size: 2, mode: DCR, layout: NHWC}
      - {op: quantize, scale: 0.25, zero_point: 131, dtype: uint8}
  - name: uint8-s2d
    shape: [1, 2, 4, 6]
    dtype: uint8
    steps:
      - {op: dequantize, scale: 0.25, zero_point: 131}
      - {op: space_to_depth, block_size: 2, mode: DCR, layout: NCHW}
      - {op: quantize, scale: 0.25, zero_point: 131, dtype: uint8}
  - name: uint8-s2d-last
    shape: [2, 4, 6, 3]
    dtype: uint8
    steps:
      - {op: dequantize, scale: 0.25, zero_point: 131}
      - {op: space_to_depth, block_size: 2, mode: DCR, layout: NHWC}
      - {op: quantize, scale: 0.25, zero_point: 131, dtype: uint8}
  - name: uint8-s2b
    shape: [1, 3, 4, 2]
    dtype: uint8
    steps:
      - {op: dequantize, scale: 0.25, zero_point: 131}
      - {op: space_to_batch, block_shape: [2, 3], paddings: [[1, 0], [0, 2]]}
      - {op: quantize, scale: 0.25, zero_point: 131, dtype: uint8}
  - name: uint8-b2s
    shape: [6, 2, 3, 2]
    dtype: uint8
    steps:
      - {op: dequantize, scale: 0.25, zero_point: 131}
      - {op: batch_to_space, block_shape: [2, 3], crops: [[1, 0], [0, 2]]}
      - {op: quantize, scale: 0.25, zero_point: 131, dtype: uint8}
  - name: uint8-dilate
    shape: [1, 3, 4, 2]
    dtype: uint8
    steps:
      - {op: dequantize, scale: 0.25, zero_point: 131}
      - {op: dilate, strides: [1, 2, 3, 1]}
      - {op: quantize, scale: 0.25, zero_point: 131, dtype: uint8}
  - name: int16-d2s-crd
    shape: [1, 8, 2, 3]
    dtype: int16
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 0}
      - {op: depth_to_space, block_size: 2, mode: CRD, layout: NCHW}
      - {op: quantize, scale: 0.5, zero_point: 0, dtype: int16}
  - name: int16-s2b
    shape: [1, 3, 4, 2]
    dtype: int16
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 0}
      - {op: space_to_batch, block_shape: [2, 3], paddings: [[1, 0], [0, 2]]}
      - {op: quantize, scale: 0.5, zero_point: 0, dtype: int16}
  - name: uint16-s2d
    shape: [1, 2, 4, 6]
    dtype: uint16
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 40000}
      - {op: space_to_depth, block_size: 2, mode: DCR, layout: NCHW}
      - {op: quantize, scale: 0.5, zero_point: 40000, dtype: uint16}

  # Fake quantisation before the operator. The fill is a real 0, not the lowest level.
  - name: fake-d2s-crd
    shape: [1, 8, 2, 3]
    steps:
      - {op: quantize, scale: 1.0, zero_point: 10, dtype: uint8}
      - {op: dequantize, scale: 1.0, zero_point: 10}
      - {op: depth_to_space, block_size: 2, mode: CRD, layout: NCHW}
  - name: fake-d2s-last
    shape: [2, 2, 3, 8]
    steps:
      - {op: quantize, scale: 1.0, zero_point: 10, dtype: uint8}
      - {op: dequantize, scale: 1.0, zero_point: 10}
      - {op: depth_to_space, block_size: 2, mode: DCR, layout: NHWC}
  - name: fake-s2d
    shape: [1, 2, 4, 6]
    steps:
      - {op: quantize, scale: 1.0, zero_point: 10, dtype: uint8}
      - {op: dequantize, scale: 1.0, zero_point: 10}
      - {op: space_to_depth, block_size: 2, mode: DCR, layout: NCHW}
  - name: fake-s2b
    shape: [1, 3, 4, 2]
    steps:
      - {op: quantize, scale: 1.0, zero_point: 10, dtype: uint8}
      - {op: dequantize, scale: 1.0, zero_point: 10}
      - {op: space_to_batch, block_shape: [2, 3], paddings: [[1, 0], [0, 2]]}
  - name: fake-s2b-first
    shape: [1, 2, 2, 2]
    steps:
      - {op: quantize, scale: 1.0, zero_point: 10, dtype: uint8}
      - {op: dequantize, scale: 1.0, zero_point: 10}
      - {op: space_to_batch, block_shape: [2, 2], paddings: [[1, 1], [1, 1]], layout: NCHW}
  - name: fake-b2s
    shape: [6, 2, 3, 2]
    steps:
      - {op: quantize, scale: 1.0, zero_point: 10, dtype: uint8}
      - {op: dequantize, scale: 1.0, zero_point: 10}
      - {op: batch_to_space, block_shape: [2, 3], crops: [[1, 0], [0, 2]]}
  - name: fake-dilate
    shape: [1, 3, 4, 2]
    steps:
      - {op: quantize, scale: 1.0, zero_point: 10, dtype: uint8}
      - {op: dequantize, scale: 1.0, zero_point: 10}
      - {op: dilate, strides: [1, 2, 3, 1]}
  - name: fake-channel-shuffle
    shape: [1, 6, 2, 3]
    steps:
      - {op: quantize, scale: 1.0, zero_point: 10, dtype: uint8}
      - {op: dequantize, scale: 1.0, zero_point: 10}
      - {op: channel_shuffle, groups: 2}
  - name: fake-both-sides-s2b
    shape: [1, 3, 4, 2]
    steps:
      - {op: quantize, scale: 0.5, zero_point: -7, dtype: int8}
      - {op: dequantize, scale: 0.5, zero_point: -7}
      - {op: space_to_batch, block_shape: [2, 3], paddings: [[1, 0], [0, 2]]}
      - {op: quantize, scale: 0.5, zero_point: -7, dtype: int8}
      - {op: dequantize, scale: 0.5, zero_point: -7}
  - name: fake-both-sides-d2s
    shape: [2, 18, 2, 3]
    steps:
      - {op: quantize, scale: 0.5, zero_point: -7, dtype: int8}
      - {op: dequantize, scale: 0.5, zero_point: -7}
      - {op: depth_to_space, block_size: 3, mode: DCR, layout: NCHW}
      - {op: quantize, scale: 0.5, zero_point: -7, dtype: int8}
      - {op: dequantize, scale: 0.5, zero_point: -7}

  # The operator on the quantised tensor, and half a pair on either side of it.
  - name: inside-d2s-crd
    shape: [1, 8, 2, 3]
    steps:
      - {op: quantize, scale: 0.5, zero_point: -7, dtype: int8}
      - {op: depth_to_space, block_size: 2, mode: CRD, layout: NCHW}
      - {op: dequantize, scale: 0.5, zero_point: -7}
  - name: inside-d2s-last
    shape: [2, 2, 3, 8]
    steps:
      - {op: quantize, scale: 0.5, zero_point: -7, dtype: int8}
      - {op: depth_to_space, block_size: 2, mode: DCR, layout: NHWC}
      - {op: dequantize, scale: 0.5, zero_point: -7}
  - name: inside-s2d
    shape: [1, 2, 4, 6]
    steps:
      - {op: quantize, scale: 0.5, zero_point: -7, dtype: int8}
      - {op: space_to_depth, block_size: 2, mode: DCR, layout: NCHW}
      - {op: dequantize, scale: 0.5, zero_point: -7}
  - name: inside-s2b
    shape: [1, 3, 4, 2]
    steps:
      - {op: quantize, scale: 0.5, zero_point: -7, dtype: int8}
      - {op: space_to_batch, block_shape: [2, 3], paddings: [[1, 0], [0, 2]]}
      - {op: dequantize, scale: 0.5, zero_point: -7}
  - name: inside-b2s
    shape: [6, 2, 3, 2]
    steps:
      - {op: quantize, scale: 0.5, zero_point: -7, dtype: int8}
      - {op: batch_to_space, block_shape: [2, 3], crops: [[1, 0], [0, 2]]}
      - {op: dequantize, scale: 0.5, zero_point: -7}
  - name: dequantize-d2s-dcr
    shape: [2, 18, 2, 3]
    dtype: uint8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 100}
      - {op: depth_to_space, block_size: 3, mode: DCR, layout: NCHW}
  - name: d2s-dcr-quantize
    shape: [2, 18, 2, 3]
    steps:
      - {op: depth_to_space, block_size: 3, mode: DCR, layout: NCHW}
      - {op: quantize, scale: 0.5, zero_point: 100, dtype: uint8}
  - name: dequantize-s2b
    shape: [1, 3, 4, 2]
    dtype: uint8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 100}
      - {op: space_to_batch, block_shape: [2, 3], paddings: [[1, 0], [0, 2]]}
  - name: s2b-quantize
    shape: [1, 3, 4, 2]
    steps:
      - {op: space_to_batch, block_shape: [2, 3], paddings: [[1, 0], [0, 2]]}
      - {op: quantize, scale: 0.5, zero_point: 100, dtype: uint8}
  - name: dequantize-dilate
    shape: [1, 3, 4, 2]
    dtype: uint8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 100}
      - {op: dilate, strides: [1, 2, 3, 1]}
  - name: dilate-quantize
    shape: [1, 3, 4, 2]
    steps:
      - {op: dilate, strides: [1, 2, 3, 1]}
      - {op: quantize, scale: 0.5, zero_point: 100, dtype: uint8}

  # Near misses: the two ends differ, or something lies between them, so the pair must stay.
  - name: other-zero-point-d2s-crd
    shape: [1, 8, 2, 3]
    dtype: int8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 3}
      - {op: depth_to_space, block_size: 2, mode: CRD, layout: NCHW}
      - {op: quantize, scale: 0.5, zero_point: -4, dtype: int8}
  - name: other-scale-d2s-crd
    shape: [1, 8, 2, 3]
    dtype: int8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 3}
      - {op: depth_to_space, block_size: 2, mode: CRD, layout: NCHW}
      - {op: quantize, scale: 0.25, zero_point: 3, dtype: int8}
  - name: other-dtype-d2s-crd
    shape: [1, 8, 2, 3]
    dtype: int8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 3}
      - {op: depth_to_space, block_size: 2, mode: CRD, layout: NCHW}
      - {op: quantize, scale: 0.5, zero_point: 3, dtype: uint8}
  - name: relu-d2s-crd
    shape: [1, 8, 2, 3]
    dtype: int8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 3}
      - {op: depth_to_space, block_size: 2, mode: CRD, layout: NCHW}
      - {op: relu}
      - {op: quantize, scale: 0.5, zero_point: 3, dtype: int8}
  - name: other-zero-point-d2s-last
    shape: [2, 2, 3, 8]
    dtype: int8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 3}
      - {op: depth_to_space, block_size: 2, mode: DCR, layout: NHWC}
      - {op: quantize, scale: 0.5, zero_point: -4, dtype: int8}
  - name: other-scale-d2s-last
    shape: [2, 2, 3, 8]
    dtype: int8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 3}
      - {op: depth_to_space, block_size: 2, mode: DCR, layout: NHWC}
      - {op: quantize, scale: 0.25, zero_point: 3, dtype: int8}
  - name: other-dtype-d2s-last
    shape: [2, 2, 3, 8]
    dtype: int8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 3}
      - {op: depth_to_space, block_size: 2, mode: DCR, layout: NHWC}
      - {op: quantize, scale: 0.5, zero_point: 3, dtype: uint8}
  - name: relu-d2s-last
    shape: [2, 2, 3, 8]
    dtype: int8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 3}
      - {op: depth_to_space, block_size: 2, mode: DCR, layout: NHWC}
      - {op: relu}
      - {op: quantize, scale: 0.5, zero_point: 3, dtype: int8}
  - name: other-zero-point-s2d
    shape: [1, 2, 4, 6]
    dtype: int8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 3}
      - {op: space_to_depth, block_size: 2, mode: DCR, layout: NCHW}
      - {op: quantize, scale: 0.5, zero_point: -4, dtype: int8}
  - name: other-scale-s2d
    shape: [1, 2, 4, 6]
    dtype: int8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 3}
      - {op: space_to_depth, block_size: 2, mode: DCR, layout: NCHW}
      - {op: quantize, scale: 0.25, zero_point: 3, dtype: int8}
  - name: other-dtype-s2d
    shape: [1, 2, 4, 6]
    dtype: int8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 3}
      - {op: space_to_depth, block_size: 2, mode: DCR, layout: NCHW}
      - {op: quantize, scale: 0.5, zero_point: 3, dtype: uint8}
  - name: relu-s2d
    shape: [1, 2, 4, 6]
    dtype: int8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 3}
      - {op: space_to_depth, block_size: 2, mode: DCR, layout: NCHW}
      - {op: relu}
      - {op: quantize, scale: 0.5, zero_point: 3, dtype: int8}
  - name: other-zero-point-s2b
    shape: [1, 3, 4, 2]
    dtype: int8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 3}
      - {op: space_to_batch, block_shape: [2, 3], paddings: [[1, 0], [0, 2]]}
      - {op: quantize, scale: 0.5, zero_point: -4, dtype: int8}
  - name: other-scale-s2b
    shape: [1, 3, 4, 2]
    dtype: int8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 3}
      - {op: space_to_batch, block_shape: [2, 3], paddings: [[1, 0], [0, 2]]}
      - {op: quantize, scale: 0.25, zero_point: 3, dtype: int8}
  - name: other-dtype-s2b
    shape: [1, 3, 4, 2]
    dtype: int8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 3}
      - {op: space_to_batch, block_shape: [2, 3], paddings: [[1, 0], [0, 2]]}
      - {op: quantize, scale: 0.5, zero_point: 3, dtype: uint8}
  - name: relu-s2b
    shape: [1, 3, 4, 2]
    dtype: int8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 3}
      - {op: space_to_batch, block_shape: [2, 3], paddings: [[1, 0], [0, 2]]}
      - {op: relu}
      - {op: quantize, scale: 0.5, zero_point: 3, dtype: int8}
  - name: real-fill-dilate
    shape: [1, 3, 4, 2]
    dtype: int8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 3}
      - {op: dilate, strides: [1, 2, 3, 1], dilation_value: 2}
      - {op: quantize, scale: 0.5, zero_point: 3, dtype: int8}
