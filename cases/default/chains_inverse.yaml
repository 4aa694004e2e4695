# An operator followed by its inverse, or by itself. Optimisers drop or merge such pairs, which is
# right only for some parameters.
cases:
  # True inverses: the chain is a copy.
  - name: d2s-s2d
    shape: [2, 12, 3, 5]
    steps:
      - {op: depth_to_space, block_size: 2, mode: DCR, layout: NCHW}
      - {op: space_to_depth, block_size: 2, mode: DCR, layout: NCHW}
  - name: d2s-s2d-crd
    shape: [2, 12, 3, 5]
    steps:
      - {op: depth_to_space, block_size: 2, mode: CRD, layout: NCHW}
      - {op: space_to_depth, block_size: 2, mode: CRD, layout: NCHW}
  - name: d2s-s2d-last
    shape: [2, 3, 5, 12]
    steps:
      - {op: depth_to_space, block_size: 2, mode: DCR, layout: NHWC}
      - {op: space_to_depth, block_size: 2, mode: DCR, layout: NHWC}
  - name: s2d-d2s
    shape: [2, 2, 6, 9]
    steps:
      - {op: space_to_depth, block_size: 3, mode: DCR, layout: NCHW}
      - {op: depth_to_space, block_size: 3, mode: DCR, layout: NCHW}
  - name: s2d-d2s-last
    shape: [2, 6, 9, 2]
    steps:
      - {op: space_to_depth, block_size: 3, mode: DCR, layout: NHWC}
      - {op: depth_to_space, block_size: 3, mode: DCR, layout: NHWC}
  - name: s2b-b2s
    shape: [2, 3, 4, 2]
    steps:
      - {op: space_to_batch, block_shape: [2, 3], paddings: [[1, 0], [0, 2]]}
      - {op: batch_to_space, block_shape: [2, 3], crops: [[1, 0], [0, 2]]}
  - name: s2b-b2s-first
    shape: [2, 2, 3, 4]
    steps:
      - {op: space_to_batch, block_shape: [2, 3], paddings: [[1, 0], [0, 2]], layout: NCHW}
      - {op: batch_to_space, block_shape: [2, 3], crops: [[1, 0], [0, 2]], layout: NCHW}
  - name: b2s-s2b
    shape: [12, 2, 3, 2]
    steps:
      - {op: batch_to_space, block_shape: [2, 3]}
      - {op: space_to_batch, block_shape: [2, 3]}
  - name: shuffle-unshuffle
    shape: [2, 12, 3, 5]
    steps:
      - {op: pixel_shuffle, upscale_factor: 2}
      - {op: pixel_unshuffle, downscale_factor: 2}
  - name: unshuffle-shuffle
    shape: [2, 2, 6, 9]
    steps:
      - {op: pixel_unshuffle, downscale_factor: 3}
      - {op: pixel_shuffle, upscale_factor: 3}
  - name: channel-shuffle-back
    shape: [2, 6, 4, 5]
    steps:
      - {op: channel_shuffle, groups: 2}
      - {op: channel_shuffle, groups: 3}

  # Near misses that give back the input's shape, but not its order: another mode, other blocks,
  # other margins.
  - name: d2s-crd-s2d-dcr
    shape: [2, 12, 3, 5]
    steps:
      - {op: depth_to_space, block_size: 2, mode: CRD, layout: NCHW}
      - {op: space_to_depth, block_size: 2, mode: DCR, layout: NCHW}
  - name: d2s-dcr-s2d-crd
    shape: [2, 12, 3, 5]
    steps:
      - {op: depth_to_space, block_size: 2, mode: DCR, layout: NCHW}
      - {op: space_to_depth, block_size: 2, mode: CRD, layout: NCHW}
  - name: s2d-dcr-d2s-crd
    shape: [2, 3, 4, 6]
    steps:
      - {op: space_to_depth, block_size: 2, mode: DCR, layout: NCHW}
      - {op: depth_to_space, block_size: 2, mode: CRD, layout: NCHW}
  - name: s2d-pixel-shuffle
    shape: [2, 3, 4, 6]
    steps:
      - {op: space_to_depth, block_size: 2, mode: DCR, layout: NCHW}
      - {op: pixel_shuffle, upscale_factor: 2}
  - name: pixel-unshuffle-d2s
    shape: [2, 3, 4, 6]
    steps:
      - {op: pixel_unshuffle, downscale_factor: 2}
      - {op: depth_to_space, block_size: 2, mode: DCR, layout: NCHW}
  - name: s2b-b2s-other-end
    shape: [2, 3, 4, 2]
    steps:
      - {op: space_to_batch, block_shape: [2, 3], paddings: [[1, 0], [0, 2]]}
      - {op: batch_to_space, block_shape: [2, 3], crops: [[0, 1], [2, 0]]}
  - name: s2b-b2s-other-end-quantised
    shape: [2, 3, 4, 2]
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}
    steps:
      - {op: space_to_batch, block_shape: [2, 3], paddings: [[1, 0], [0, 2]]}
      - {op: batch_to_space, block_shape: [2, 3], crops: [[0, 1], [2, 0]]}
  - name: b2s-s2b-cropped
    shape: [12, 2, 3, 2]
    steps:
      - {op: batch_to_space, block_shape: [2, 3], crops: [[1, 0], [0, 2]]}
      - {op: space_to_batch, block_shape: [2, 3], paddings: [[1, 0], [0, 2]]}
  - name: channel-shuffle-twice
    shape: [2, 6, 4, 5]
    steps:
      - {op: channel_shuffle, groups: 2}
      - {op: channel_shuffle, groups: 2}

  # Near misses with another block or layout.
  - name: d2s-4-s2d-2
    shape: [1, 32, 2, 3]
    steps:
      - {op: depth_to_space, block_size: 4, mode: DCR, layout: NCHW}
      - {op: space_to_depth, block_size: 2, mode: DCR, layout: NCHW}
  - name: s2d-4-d2s-2
    shape: [1, 2, 4, 8]
    steps:
      - {op: space_to_depth, block_size: 4, mode: DCR, layout: NCHW}
      - {op: depth_to_space, block_size: 2, mode: DCR, layout: NCHW}
  - name: d2s-2-s2d-3-last
    shape: [1, 3, 6, 8]
    steps:
      - {op: depth_to_space, block_size: 2, mode: DCR, layout: NHWC}
      - {op: space_to_depth, block_size: 3, mode: DCR, layout: NHWC}
  - name: s2d-4-d2s-2-last
    shape: [1, 4, 8, 2]
    steps:
      - {op: space_to_depth, block_size: 4, mode: DCR, layout: NHWC}
      - {op: depth_to_space, block_size: 2, mode: DCR, layout: NHWC}
  - name: d2s-first-s2d-last
    shape: [1, 8, 2, 3]
    steps:
      - {op: depth_to_space, block_size: 2, mode: DCR, layout: NCHW}
      - {op: space_to_depth, block_size: 2, mode: DCR, layout: NHWC}
  - name: s2b-b2s-blocks-exchanged
    shape: [2, 4, 6, 2]
    steps:
      - {op: space_to_batch, block_shape: [2, 3]}
      - {op: batch_to_space, block_shape: [3, 2]}
  - name: s2b-b2s-uncropped
    shape: [2, 3, 4, 2]
    steps:
      - {op: space_to_batch, block_shape: [2, 3], paddings: [[1, 0], [0, 2]]}
      - {op: batch_to_space, block_shape: [2, 3]}
  - name: unshuffle-4-shuffle-2
    shape: [1, 2, 4, 8]
    steps:
      - {op: pixel_unshuffle, downscale_factor: 4}
      - {op: pixel_shuffle, upscale_factor: 2}

  # Twice with block 2 is not once with block 4 in every mode, and two dilations merge only if their
  # fills agree.
  - name: d2s-twice
    shape: [1, 32, 2, 3]
    steps:
      - {op: depth_to_space, block_size: 2, mode: DCR, layout: NCHW}
      - {op: depth_to_space, block_size: 2, mode: DCR, layout: NCHW}
  - name: d2s-twice-crd
    shape: [1, 32, 2, 3]
    steps:
      - {op: depth_to_space, block_size: 2, mode: CRD, layout: NCHW}
      - {op: depth_to_space, block_size: 2, mode: CRD, layout: NCHW}
  - name: d2s-twice-last
    shape: [1, 2, 3, 32]
    steps:
      - {op: depth_to_space, block_size: 2, mode: DCR, layout: NHWC}
      - {op: depth_to_space, block_size: 2, mode: DCR, layout: NHWC}
  - name: s2d-twice
    shape: [1, 2, 4, 8]
    steps:
      - {op: space_to_depth, block_size: 2, mode: DCR, layout: NCHW}
      - {op: space_to_depth, block_size: 2, mode: DCR, layout: NCHW}
  - name: s2d-twice-last
    shape: [1, 4, 8, 2]
    steps:
      - {op: space_to_depth, block_size: 2, mode: DCR, layout: NHWC}
      - {op: space_to_depth, block_size: 2, mode: DCR, layout: NHWC}
  - name: s2b-twice
    shape: [1, 4, 7, 2]
    steps:
      - {op: space_to_batch, block_shape: [2, 2], paddings: [[0, 0], [1, 0]]}
      - {op: space_to_batch, block_shape: [2, 2]}
  - name: b2s-twice
    shape: [16, 1, 2, 2]
    steps:
      - {op: batch_to_space, block_shape: [2, 2]}
      - {op: batch_to_space, block_shape: [2, 2], crops: [[0, 0], [1, 0]]}
  - name: dilate-twice
    shape: [3, 4]
    steps:
      - {op: dilate, strides: [2, 1], dilation_value: 5}
      - {op: dilate, strides: [2, 3], dilation_value: 5}
  - name: dilate-twice-other-fill
    shape: [3, 4]
    steps:
      - {op: dilate, strides: [2, 2], dilation_value: 5}
      - {op: dilate, strides: [2, 3], dilation_value: -7}
