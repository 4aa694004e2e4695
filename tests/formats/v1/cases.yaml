op: depth_to_space
cases:
  - name: sweep
    shape: {N: 1, C: 8, H: 2, W: 3}
    block_size: 2
    matrix:
      mode: [DCR, CRD]
      layout: [NCHW, NHWC]
      exclude: [{mode: CRD, layout: NHWC}]
  - name: empty
    op: pixel_unshuffle
    shape: [0, 2, 2, 4]
    downscale_factor: 2
  - name: quantised
    op: space_to_batch
    shape: [1, 3, 2, 2]
    block_shape: [2, 2]
    paddings: [[1, 0], [0, 2]]
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - {name: indivisible, shape: [1, 6, 2, 3], block_size: 2, mode: CRD, expect: reject}
  - {name: literal, shape: [1, 4, 1, 1], block_size: 2, input: [1, 2, 3, 4], output: [1, 2, 3, 4]}
  - name: chain
    shape: [1, 8, 2, 3]
    dtype: int8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 3}
      - {op: depth_to_space, block_size: 2, mode: CRD}
      - {op: quantize, scale: 0.5, zero_point: 3, dtype: int8}
