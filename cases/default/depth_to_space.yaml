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
  - {name: block-12, shape: {N: 1, C: 288, H: 2, W: 3}, block_size: 12, matrix: *layouts}
  - name: block-32
    shape: {N: 1, C: 2048, H: 1, W: 2}
    block_size: 32
    mode: CRD
    matrix: *layouts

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
  - {name: channels-256, shape: {N: 1, C: 1024, H: 2, W: 3}, block_size: 2, matrix: *layouts}
  - {name: width-256, shape: {N: 1, C: 8, H: 3, W: 256}, block_size: 2, mode: CRD, matrix: *layouts}

  # The other remainders that a vector loop can leave, in the channels and in a row.
  - name: remainders-31-12
    shape: {N: 1, C: 124, H: 2, W: 12}
    block_size: 2
    mode: DCR
    matrix: *layouts
  - name: remainders-12-14
    shape: {N: 1, C: 48, H: 2, W: 14}
    block_size: 2
    mode: CRD
    matrix: *layouts
  - name: remainders-14-21
    shape: {N: 1, C: 56, H: 2, W: 21}
    block_size: 2
    mode: DCR
    matrix: *layouts
  - name: remainders-21-10
    shape: {N: 1, C: 84, H: 2, W: 10}
    block_size: 2
    mode: CRD
    matrix: *layouts
  - name: remainders-10-31
    shape: {N: 1, C: 40, H: 2, W: 31}
    block_size: 2
    mode: DCR
    matrix: *layouts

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
  - name: rank-5-complex
    shape: {N: 2, C: 16, D: 3, H: 2, W: 1}
    block_size: 2
    dtype: complex64
    matrix: *layouts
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

  # Each axis alone past 2^11: beyond an 8-bit or float16 index, and any likely tile.
  - {name: batch-2053, shape: {N: 2053, C: 8, H: 2, W: 2}, block_size: 2, matrix: *forms}
  - {name: channels-2053, shape: {N: 1, C: 8212, H: 2, W: 2}, block_size: 2, matrix: *forms}
  - {name: height-2053, shape: {N: 1, C: 8, H: 2053, W: 2}, block_size: 2, matrix: *forms}
  - {name: width-2053, shape: {N: 1, C: 8, H: 2, W: 2053}, block_size: 2, matrix: *forms}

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
  - name: total-2p18-float16
    shape: {N: 2, C: 112, H: 33, W: 41}
    block_size: 4
    dtype: float16
    mode: CRD
    matrix: *layouts
  - name: total-2p16-int64
    shape: {N: 2, C: 36, H: 29, W: 37}
    block_size: 3
    dtype: int64
    matrix: *layouts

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

  # A fast path may need several conditions at once. The sections above vary few things at a time;
  # these cases bring together the dtypes, ranks, parameters and sizes that do not meet there.
  - name: mixed-01
    shape: [0, 32, 65]
    block_size: 4
    layout: NCHW
    mode: CRD
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - name: mixed-02
    shape: [0, 8, 325]
    block_size: 5
    layout: NHWC
    mode: CRD
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - {name: mixed-03, shape: [0, 32, 32], block_size: 1, layout: NHWC, mode: DCR, dtype: int64}
  - {name: mixed-04, shape: [1, 8, 64], block_size: 8, layout: NCHW, mode: DCR, dtype: float16}
  - name: mixed-05
    shape: [9, 260, 1]
    block_size: 4
    layout: NCHW
    mode: CRD
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}
  - name: mixed-06
    shape: [9, 64, 5]
    block_size: 5
    layout: NHWC
    mode: CRD
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - name: mixed-07
    shape: [2, 65, 32]
    block_size: 1
    layout: NCHW
    mode: CRD
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - name: mixed-08
    shape: [1, 131, 32]
    block_size: 1
    layout: NHWC
    mode: DCR
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - name: mixed-09
    shape: [9, 1, 576]
    block_size: 9
    layout: NHWC
    mode: DCR
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - {name: mixed-10, shape: [1, 32, 192], block_size: 3, layout: NHWC, mode: DCR, dtype: bfloat16}
  - name: mixed-11
    shape: [2, 12, 259]
    block_size: 4
    layout: NCHW
    mode: DCR
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}
  - name: mixed-12
    shape: [9, 64, 12]
    block_size: 3
    layout: NHWC
    mode: CRD
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - {name: mixed-13, shape: [9, 64, 12], block_size: 4, layout: NHWC, mode: CRD, dtype: float64}
  - {name: mixed-14, shape: [9, 1, 777], block_size: 3, layout: NHWC, mode: CRD, dtype: float16}
  - name: mixed-15
    shape: [1, 259, 27]
    block_size: 9
    layout: NHWC
    mode: CRD
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}
  - name: mixed-16
    shape: [1, 64, 128]
    block_size: 8
    layout: NHWC
    mode: CRD
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - {name: mixed-17, shape: [1, 259, 32], block_size: 8, layout: NHWC, mode: CRD, dtype: int32}
  - {name: mixed-18, shape: [1, 264, 32], block_size: 8, layout: NCHW, mode: DCR, dtype: bool}
  - {name: mixed-19, shape: [1, 64, 153], block_size: 9, layout: NHWC, mode: DCR, dtype: complex64}
  - {name: mixed-20, shape: [1, 297, 33], block_size: 9, layout: NCHW, mode: CRD, dtype: bfloat16}
  - {name: mixed-21, shape: [2, 320, 16], block_size: 5, layout: NCHW, mode: DCR, dtype: int32}
  - name: mixed-22
    shape: [1, 32, 335]
    block_size: 5
    layout: NHWC
    mode: CRD
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - {name: mixed-23, shape: [1, 259, 51], block_size: 3, layout: NHWC, mode: CRD, dtype: int64}
  - name: mixed-24
    shape: [1, 777, 17]
    block_size: 3
    layout: NCHW
    mode: CRD
    dtype: uint16
    quant: {scale: 0.5, zero_point: 40000}
  - {name: mixed-25, shape: [9, 195, 8], block_size: 3, layout: NCHW, mode: DCR, dtype: float64}
  - {name: mixed-26, shape: [9, 35, 48], block_size: 3, layout: NHWC, mode: CRD, dtype: bool}
  - {name: mixed-27, shape: [1, 256, 64], block_size: 4, layout: NCHW, mode: DCR, dtype: int64}
  - {name: mixed-28, shape: [1, 32, 524], block_size: 4, layout: NHWC, mode: DCR, dtype: int32}
  - {name: mixed-29, shape: [9, 2072, 1], block_size: 8, layout: NCHW, mode: DCR, dtype: int64}
  - {name: mixed-30, shape: [9, 130, 16], block_size: 2, layout: NCHW, mode: DCR}
  - name: mixed-31
    shape: [9, 64, 33]
    block_size: 2
    layout: NCHW
    mode: DCR
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - name: mixed-32
    shape: [1, 65, 320]
    block_size: 5
    layout: NHWC
    mode: CRD
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - {name: mixed-33, shape: [9, 20, 131], block_size: 5, layout: NCHW, mode: DCR, dtype: float16}
  - {name: mixed-34, shape: [1, 2331, 16], block_size: 9, layout: NCHW, mode: DCR, dtype: float16}
  - {name: mixed-35, shape: [1, 259, 256], block_size: 4, layout: NHWC, mode: CRD, dtype: float16}
  - {name: mixed-36, shape: [1, 512, 131], block_size: 8, layout: NCHW, mode: DCR, dtype: float64}
  - name: mixed-37
    shape: [5, 210, 64]
    block_size: 6
    layout: NCHW
    mode: DCR
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}
  - {name: mixed-38, shape: [9, 128, 65], block_size: 16, layout: NCHW, mode: CRD, dtype: complex64}
  - {name: mixed-39, shape: [0, 32, 1, 64], block_size: 8, layout: NHWC, mode: CRD, dtype: bfloat16}
  - {name: mixed-40, shape: [9, 32, 19, 1], block_size: 1, layout: NCHW, mode: CRD, dtype: bfloat16}
  - {name: mixed-41, shape: [1, 1, 1, 6475], block_size: 5, layout: NHWC, mode: CRD, dtype: float64}
  - {name: mixed-42, shape: [9, 64, 17, 1], block_size: 2, layout: NCHW, mode: CRD, dtype: bfloat16}
  - name: mixed-43
    shape: [2, 1377, 2, 2]
    block_size: 9
    layout: NCHW
    mode: DCR
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - {name: mixed-44, shape: [9, 2, 2, 425], block_size: 5, layout: NHWC, mode: DCR, dtype: bfloat16}
  - name: mixed-45
    shape: [1, 256, 65, 1]
    block_size: 8
    layout: NCHW
    mode: DCR
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}
  - {name: mixed-46, shape: [1, 2048, 3, 3], block_size: 8, layout: NCHW, mode: DCR, dtype: float16}
  - name: mixed-47
    shape: [1, 4144, 3, 3]
    block_size: 4
    layout: NCHW
    mode: CRD
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - name: mixed-48
    shape: [1, 1, 64, 1036]
    block_size: 2
    layout: NHWC
    mode: CRD
    dtype: bfloat16
  - name: mixed-49
    shape: [1, 64, 65, 16]
    block_size: 4
    layout: NCHW
    mode: DCR
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - name: mixed-50
    shape: [1, 33, 1, 2304]
    block_size: 6
    layout: NHWC
    mode: CRD
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}
  - {name: mixed-51, shape: [1, 250, 3, 3, 3], block_size: 5, layout: NCHW, mode: DCR, dtype: int64}
  - {name: mixed-52, shape: [5, 536, 3, 1, 1], block_size: 2, layout: NCHW, mode: DCR, dtype: int32}
  - name: mixed-53
    shape: [1, 729, 3, 2, 2]
    block_size: 9
    layout: NCHW
    mode: CRD
    dtype: float64
  - name: mixed-54
    shape: [2, 1728, 3, 1, 1]
    block_size: 3
    layout: NCHW
    mode: DCR
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - name: mixed-55
    shape: [1, 3, 1, 16, 256]
    block_size: 2
    layout: NHWC
    mode: CRD
    dtype: float64
  - name: mixed-56
    shape: [1, 3, 1, 131, 32]
    block_size: 2
    layout: NHWC
    mode: DCR
    dtype: bfloat16
  - name: mixed-57
    shape: [1, 3, 2, 2, 2072]
    block_size: 2
    layout: NHWC
    mode: CRD
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}
  - name: mixed-58
    shape: [1, 64, 2, 3, 1, 17]
    block_size: 2
    layout: NCHW
    mode: DCR
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - name: mixed-59
    shape: [1, 1040, 2, 3, 2, 1]
    block_size: 2
    layout: NCHW
    mode: DCR
    dtype: float16
  - name: mixed-60
    shape: [1, 2, 3, 7, 7, 272]
    block_size: 2
    layout: NHWC
    mode: CRD
    dtype: int32

  # Every size is the same, so the shape cannot tell a kernel which axis is which.
  - name: all-sizes-equal
    shape: [8, 8, 8, 8]
    block_size: 2
    matrix: {layout: [NCHW, NHWC], mode: [DCR, CRD]}

  # Grey, RGB and RGBA images have kernels of their own for each small block. Rows of 37 cells leave
  # a tail after any vector loop.
  - name: grey-rows-2
    shape: {N: 1, C: 4, H: 2, W: 37}
    block_size: 2
    matrix: {layout: [NCHW, NHWC], dtype: [uint8, float32], exclude: [{layout: NCHW, dtype: uint8}]}
  - name: grey-rows-3
    shape: {N: 1, C: 9, H: 2, W: 37}
    block_size: 3
    matrix: {layout: [NCHW, NHWC], dtype: [uint8, float32], exclude: [{layout: NCHW, dtype: uint8}]}
  - name: grey-rows-4
    shape: {N: 1, C: 16, H: 2, W: 37}
    block_size: 4
    matrix: {layout: [NCHW, NHWC], dtype: [uint8, float32], exclude: [{layout: NCHW, dtype: uint8}]}
  - name: rgb-rows-2
    shape: {N: 1, C: 12, H: 2, W: 37}
    block_size: 2
    matrix: {layout: [NCHW, NHWC], dtype: [uint8, float32], exclude: [{layout: NCHW, dtype: uint8}]}
  - name: rgb-rows-3
    shape: {N: 1, C: 27, H: 2, W: 37}
    block_size: 3
    matrix: {layout: [NCHW, NHWC], dtype: [uint8, float32], exclude: [{layout: NCHW, dtype: uint8}]}
  - name: rgb-rows-4
    shape: {N: 1, C: 48, H: 2, W: 37}
    block_size: 4
    matrix: {layout: [NCHW, NHWC], dtype: [uint8, float32], exclude: [{layout: NCHW, dtype: uint8}]}
  - name: rgba-rows-2
    shape: {N: 1, C: 16, H: 2, W: 37}
    block_size: 2
    layout: NHWC
    dtype: uint8
  - name: rgba-rows-3
    shape: {N: 1, C: 36, H: 2, W: 37}
    block_size: 3
    layout: NHWC
    dtype: uint8
  - name: rgba-rows-4
    shape: {N: 1, C: 64, H: 2, W: 37}
    block_size: 4
    layout: NHWC
    dtype: uint8

  # Division by a rounded reciprocal first goes wrong at 41 in float32, and at 49 in float64.
  - {name: reciprocal-41, shape: {N: 1, C: 3362, H: 1, W: 2}, block_size: 41}
  - {name: reciprocal-49, shape: {N: 1, C: 4802, H: 2, W: 1}, block_size: 49, layout: NHWC}
  - {name: reciprocal-sizes, shape: {N: 1, C: 8, H: 49, W: 41}, block_size: 2}

  # A block that does not fit in a byte.
  - {name: past-a-byte, shape: {N: 1, C: 66049, H: 1, W: 2}, block_size: 257}

  # An empty batch at the ranks that take another path than rank 4.
  - {name: empty-batch-rank-3, shape: [0, 6, 5], block_size: 2}
  - {name: empty-batch-rank-5, shape: [0, 24, 1, 2, 3], block_size: 2}

  # Powers of two throughout, with rows of a whole 4 KiB page, as in aligned kernels.
  - {name: page-rows, shape: [1, 16, 16, 1024], block_size: 2}

  # A tensor of one element may be handled as a scalar.
  - {name: lone-element, shape: [1, 1, 1, 1], block_size: 1}
