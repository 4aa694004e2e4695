# depth_to_space. In the comments, channels are those of the tensor with the larger image, and cells
# are the height and width of the smaller image.
op: depth_to_space
cases:
  # The smallest cases that tell the modes and the layouts apart.
  - name: small
    shape: {N: 1, C: 8, H: 2, W: 3}
    block_size: 2
    matrix: &forms {layout: [NCHW, NHWC], mode: [DCR, CRD]}
  - {name: small-block-3, shape: {N: 1, C: 18, H: 1, W: 2}, block_size: 3, matrix: *forms}

  # Sizes that all differ show a stride taken from the wrong axis; equal ones select shortcuts.
  - {name: wide, shape: {N: 3, C: 20, H: 4, W: 7}, block_size: 2, matrix: *forms}
  - {name: tall, shape: {N: 2, C: 36, H: 7, W: 5}, block_size: 3, matrix: *forms}
  - {name: square, shape: {N: 1, C: 12, H: 4, W: 4}, block_size: 2, matrix: *forms}
  - {name: all-equal, shape: {N: 3, C: 27, H: 3, W: 3}, block_size: 3, matrix: *forms}
  - {name: batch-of-4, shape: {N: 4, C: 32, H: 3, W: 1}, block_size: 4, matrix: *forms}
  - {name: batch-of-17, shape: {N: 17, C: 12, H: 2, W: 5}, block_size: 2, matrix: *forms}

  # Axes of 1 get squeezed, merged or taken for contiguous.
  - {name: one-row, shape: {N: 2, C: 12, H: 1, W: 5}, block_size: 2, matrix: *forms}
  - {name: one-column, shape: {N: 2, C: 12, H: 5, W: 1}, block_size: 2, matrix: *forms}
  - {name: one-cell, shape: {N: 3, C: 20, H: 1, W: 1}, block_size: 2, matrix: *forms}
  - {name: one-block, shape: {N: 1, C: 9, H: 1, W: 1}, block_size: 3, matrix: *forms}

  # An empty tensor is valid, and its other sizes still change.
  - {name: empty-batch, shape: {N: 0, C: 12, H: 2, W: 5}, block_size: 2, matrix: *forms}
  - {name: empty-channels, shape: {N: 2, C: 0, H: 3, W: 5}, block_size: 2, matrix: *forms}
  - {name: empty-height, shape: {N: 2, C: 12, H: 0, W: 5}, block_size: 2, matrix: *forms}
  - {name: empty-width, shape: {N: 2, C: 12, H: 5, W: 0}, block_size: 2, matrix: *forms}
  - name: empty-everywhere
    shape: {N: 0, C: 0, H: 0, W: 0}
    block_size: 3
    matrix: &layouts {layout: [NCHW, NHWC]}
  - name: empty-dtypes
    shape: {N: 0, C: 18, H: 1, W: 4}
    block_size: 3
    matrix: {dtype: &widths [uint8, float16, int32, float64], layout: [NCHW, NHWC]}

  # Block 1 is a copy. Odd blocks defeat shifts, and large ones outgrow unrolled loops, tables and
  # 8-bit offsets.
  - {name: block-1, shape: {N: 2, C: 3, H: 4, W: 5}, block_size: 1, matrix: *forms}
  - name: block-1-dtypes
    shape: {N: 1, C: 4, H: 2, W: 3}
    block_size: 1
    matrix: {dtype: *widths, layout: [NCHW, NHWC]}
  - {name: block-5, shape: {N: 2, C: 75, H: 2, W: 4}, block_size: 5, matrix: *forms}
  - {name: block-6, shape: {N: 1, C: 72, H: 3, W: 2}, block_size: 6, matrix: *forms}
  - {name: block-7, shape: {N: 2, C: 98, H: 1, W: 3}, block_size: 7, matrix: *forms}
  - {name: block-9, shape: {N: 1, C: 162, H: 2, W: 3}, block_size: 9, matrix: *forms}
  - {name: block-16, shape: {N: 2, C: 768, H: 2, W: 3}, block_size: 16, matrix: *forms}
  - {name: block-17, shape: {N: 1, C: 578, H: 3, W: 2}, block_size: 17, matrix: *forms}
  - {name: block-33, shape: {N: 1, C: 2178, H: 1, W: 2}, block_size: 33, matrix: *forms}

  # Kernels are chosen by dtype, layout, mode and block together.
  - name: dtypes-block-2
    shape: {N: 2, C: 12, H: 4, W: 9}
    block_size: 2
    matrix:
      dtype: &dtypes
        [bool, int8, uint8, int16, uint16, int32, uint32, int64, uint64, float16, bfloat16, float32,
         float64, float8_e4m3fn, float8_e5m2, complex64, complex128]
      layout: [NCHW, NHWC]
      mode: [DCR, CRD]
  - name: dtypes-block-3
    shape: {N: 2, C: 36, H: 5, W: 2}
    block_size: 3
    matrix: {dtype: *dtypes, layout: [NCHW, NHWC], mode: [DCR, CRD]}
  - name: dtypes-block-4
    shape: {N: 3, C: 32, H: 2, W: 5}
    block_size: 4
    matrix: {dtype: *dtypes, layout: [NCHW, NHWC], mode: [DCR, CRD]}
  - name: dtypes-block-8
    shape: {N: 2, C: 192, H: 2, W: 4}
    block_size: 8
    matrix: {dtype: &tuned [int8, uint8, float16, float32], layout: [NCHW, NHWC], mode: [DCR, CRD]}
  - name: other-float8
    shape: {N: 1, C: 12, H: 2, W: 5}
    block_size: 2
    matrix:
      dtype: [float8_e4m3fnuz, float8_e5m2fnuz, float8_e4m3b11fnuz, float8_e4m3, float8_e3m4]
      mode: [DCR, CRD]

  # Quantised values are moved as they are stored, whatever the scale and zero point.
  - name: quantised-int8
    shape: {N: 2, C: 12, H: 4, W: 5}
    block_size: 2
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
    matrix: *forms
  - name: quantised-uint8
    shape: {N: 2, C: 36, H: 2, W: 5}
    block_size: 3
    dtype: uint8
    quant: {scale: 0.1, zero_point: 128}
    matrix: *forms
  - name: quantised-int8-extreme
    shape: {N: 1, C: 32, H: 3, W: 2}
    block_size: 4
    dtype: int8
    quant: {scale: 0.003, zero_point: -128}
    matrix: *layouts
  - name: quantised-uint8-extreme
    shape: {N: 1, C: 64, H: 2, W: 3}
    block_size: 2
    dtype: uint8
    quant: {scale: 3.0, zero_point: 255}
    matrix: *layouts
  - name: quantised-int16
    shape: {N: 2, C: 12, H: 2, W: 5}
    block_size: 2
    dtype: int16
    matrix:
      layout: [NCHW, NHWC]
      quant: [{scale: 0.001, zero_point: 0}, {scale: 0.5, zero_point: -300}]
  - name: quantised-uint16
    shape: {N: 2, C: 12, H: 2, W: 5}
    block_size: 2
    dtype: uint16
    quant: {scale: 0.5, zero_point: 40000}
    matrix: *layouts

  # Vector kernels: channels and cells that fill whole vectors, then ones that leave a tail.
  - name: aligned-block-2
    shape: {N: 2, C: 64, H: 3, W: 32}
    block_size: 2
    matrix: {dtype: *tuned, layout: [NCHW, NHWC], mode: [DCR, CRD]}
  - name: aligned-block-3
    shape: {N: 1, C: 144, H: 2, W: 16}
    block_size: 3
    matrix: {dtype: *tuned, layout: [NCHW, NHWC], mode: [DCR, CRD]}
  - name: aligned-block-4
    shape: {N: 1, C: 128, H: 2, W: 16}
    block_size: 4
    matrix: {dtype: *tuned, layout: [NCHW, NHWC], mode: [DCR, CRD]}
  - name: tails-block-2
    shape: {N: 1, C: 68, H: 2, W: 35}
    block_size: 2
    matrix: {dtype: *tuned, layout: [NCHW, NHWC], mode: [DCR, CRD]}
  - name: tails-block-3
    shape: {N: 2, C: 81, H: 2, W: 17}
    block_size: 3
    matrix: {dtype: [uint8, float32], layout: [NCHW, NHWC], mode: [DCR, CRD]}
  - name: tails-block-4
    shape: {N: 1, C: 80, H: 3, W: 19}
    block_size: 4
    matrix: {dtype: [int8, float32], layout: [NCHW, NHWC], mode: [DCR, CRD]}
  - name: aligned-wide-dtypes
    shape: {N: 1, C: 32, H: 4, W: 8}
    block_size: 2
    matrix: {dtype: [bfloat16, int32, float64], layout: [NCHW, NHWC], mode: [DCR, CRD]}
  - {name: channels-64, shape: {N: 2, C: 256, H: 3, W: 2}, block_size: 2, matrix: *forms}
  - {name: channels-65, shape: {N: 1, C: 260, H: 2, W: 3}, block_size: 2, matrix: *forms}
  - {name: width-64, shape: {N: 1, C: 12, H: 2, W: 64}, block_size: 2, matrix: *forms}
  - {name: width-65, shape: {N: 2, C: 8, H: 3, W: 65}, block_size: 2, matrix: *forms}
  - {name: width-127, shape: {N: 1, C: 18, H: 2, W: 127}, block_size: 3, matrix: *forms}

  # A single channel is the last layer of most super-resolution networks, and has its own kernels.
  - name: grey-block-2
    shape: {N: 2, C: 4, H: 3, W: 37}
    block_size: 2
    matrix: {dtype: [uint8, float32], layout: [NCHW, NHWC], mode: [DCR, CRD]}
  - name: grey-block-3
    shape: {N: 1, C: 9, H: 4, W: 16}
    block_size: 3
    matrix: {dtype: [uint8, float32], layout: [NCHW, NHWC], mode: [DCR, CRD]}
  - name: grey-block-4
    shape: {N: 2, C: 16, H: 5, W: 9}
    block_size: 4
    matrix: {dtype: [uint8, float32], layout: [NCHW, NHWC], mode: [DCR, CRD]}

  # Tiled kernels: several whole tiles in each direction, with and without a remainder.
  - {name: tiles-whole, shape: {N: 1, C: 16, H: 32, W: 32}, block_size: 2, matrix: *forms}
  - {name: tiles-partial, shape: {N: 1, C: 12, H: 67, W: 35}, block_size: 2, matrix: *forms}

  # Every spatial axis is blocked, however many there are.
  - name: rank-3
    shape: {N: 2, C: 6, W: 5}
    block_size: 2
    matrix: {dtype: *tuned, layout: [NCHW, NHWC], mode: [DCR, CRD]}
  - {name: rank-3-block-3, shape: {N: 1, C: 6, W: 17}, block_size: 3, matrix: *forms}
  - {name: rank-3-block-4, shape: {N: 3, C: 32, W: 2}, block_size: 4, matrix: *forms}
  - {name: rank-3-empty, shape: {N: 2, C: 6, W: 0}, block_size: 2, matrix: *layouts}
  - name: rank-5
    shape: {N: 2, C: 24, D: 4, H: 2, W: 5}
    block_size: 2
    matrix: {dtype: *tuned, layout: [NCHW, NHWC], mode: [DCR, CRD]}
  - {name: rank-5-block-3, shape: {N: 1, C: 54, D: 2, H: 4, W: 3}, block_size: 3, matrix: *forms}
  - {name: rank-5-block-4, shape: {N: 2, C: 128, D: 3, H: 1, W: 2}, block_size: 4, matrix: *forms}
  - {name: rank-5-flat, shape: {N: 1, C: 16, D: 1, H: 3, W: 2}, block_size: 2, matrix: *forms}
  - {name: rank-5-empty, shape: {N: 2, C: 24, D: 0, H: 1, W: 2}, block_size: 2, matrix: *layouts}
  - {name: rank-5-block-1, shape: {N: 2, C: 3, D: 4, H: 1, W: 5}, block_size: 1, matrix: *layouts}
  - name: rank-6-first
    shape: [2, 48, 2, 3, 1, 4]
    block_size: 2
    layout: NCHW
    matrix: {mode: [DCR, CRD]}
  - name: rank-6-last
    shape: [2, 2, 3, 1, 4, 48]
    block_size: 2
    layout: NHWC
    matrix: {mode: [DCR, CRD]}
  - name: rank-6-block-3-first
    shape: [1, 162, 2, 1, 3, 2]
    block_size: 3
    layout: NCHW
    matrix: {mode: [DCR, CRD]}
  - name: rank-6-block-3-last
    shape: [1, 2, 1, 3, 2, 162]
    block_size: 3
    layout: NHWC
    matrix: {mode: [DCR, CRD]}
  - name: rank-7-first
    shape: [1, 64, 2, 1, 3, 1, 2]
    block_size: 2
    layout: NCHW
    matrix: {mode: [DCR, CRD]}
  - name: rank-7-last
    shape: [1, 2, 1, 3, 1, 2, 64]
    block_size: 2
    layout: NHWC
    matrix: {mode: [DCR, CRD]}

  # Each axis alone past what 8 bits can count.
  - {name: batch-259, shape: {N: 259, C: 8, H: 1, W: 2}, block_size: 2, matrix: *forms}
  - {name: channels-259, shape: {N: 1, C: 1036, H: 2, W: 1}, block_size: 2, matrix: *forms}
  - {name: height-259, shape: {N: 1, C: 8, H: 259, W: 3}, block_size: 2, matrix: *forms}
  - {name: width-259, shape: {N: 1, C: 8, H: 3, W: 259}, block_size: 2, matrix: *forms}

  # The total past 2^15, 2^16 and 2^20, where offsets wrap and kernels split work between threads.
  - {name: total-2p15, shape: {N: 2, C: 27, H: 23, W: 31}, block_size: 3, matrix: *forms}
  - name: total-2p16
    shape: {N: 3, C: 20, H: 37, W: 41}
    block_size: 2
    matrix: {dtype: [int8, float16, float32], layout: [NCHW, NHWC], mode: [DCR, CRD]}
  - name: total-2p16-rank-5
    shape: {N: 2, C: 24, D: 11, H: 13, W: 10}
    block_size: 2
    mode: CRD
    matrix: *layouts
  - {name: total-2p20, shape: {N: 3, C: 45, H: 83, W: 97}, block_size: 3, matrix: *forms}

  # Each axis alone past 2^16. The short axes are as small as will still show a wrong order.
  - {name: batch-65539, shape: {N: 65539, C: 4, H: 1, W: 1}, block_size: 2, matrix: *layouts}
  - {name: channels-65539, shape: {N: 1, C: 262156, H: 1, W: 1}, block_size: 2, matrix: *forms}
  - name: height-65539
    shape: {N: 1, C: 4, H: 65539, W: 1}
    block_size: 2
    mode: CRD
    matrix: *layouts
  - {name: width-65539, shape: {N: 1, C: 4, H: 1, W: 65539}, block_size: 2, matrix: *layouts}

  # Past 2^24, a float32 can no longer hold an index.
  - name: total-2p24-first
    shape: {N: 1, C: 8, H: 1031, W: 2039}
    block_size: 2
    dtype: int8
    layout: NCHW
    mode: CRD
  - name: total-2p24-last
    shape: {N: 2, C: 524, H: 127, W: 129}
    block_size: 2
    dtype: int8
    layout: NHWC
