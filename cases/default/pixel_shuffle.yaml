# pixel_shuffle. Channels are at axis -3, and every axis before them is a batch axis. In the
# comments, channels are those of the tensor with the larger image.
op: pixel_shuffle
cases:
  # The smallest cases that tell CRD order from DCR.
  - {name: one-cell, shape: [1, 8, 1, 1], upscale_factor: 2}
  - {name: small, shape: [1, 8, 2, 3], upscale_factor: 2}
  - {name: small-factor-3, shape: [1, 18, 1, 2], upscale_factor: 3}

  # Sizes that all differ, equal sizes, and axes of 1.
  - {name: wide, shape: [3, 20, 4, 7], upscale_factor: 2}
  - {name: tall, shape: [2, 36, 7, 5], upscale_factor: 3}
  - {name: square, shape: [1, 12, 4, 4], upscale_factor: 2}
  - {name: all-equal, shape: [3, 27, 3, 3], upscale_factor: 3}
  - {name: batch-of-4, shape: [4, 32, 3, 1], upscale_factor: 4}
  - {name: batch-of-17, shape: [17, 12, 2, 5], upscale_factor: 2}
  - {name: one-row, shape: [2, 12, 1, 5], upscale_factor: 2}
  - {name: one-column, shape: [2, 12, 5, 1], upscale_factor: 2}
  - {name: one-block, shape: [1, 9, 1, 1], upscale_factor: 3}

  # An empty tensor is valid, and its other sizes still change.
  - {name: empty-batch, shape: [0, 8, 1, 2], upscale_factor: 2}
  - {name: empty-channels, shape: [2, 0, 3, 5], upscale_factor: 2}
  - {name: empty-height, shape: [2, 12, 0, 5], upscale_factor: 2}
  - {name: empty-width, shape: [2, 27, 5, 0], upscale_factor: 3}
  - {name: empty-everywhere, shape: [0, 0, 0, 0], upscale_factor: 2}
  - {name: empty-rank-3, shape: [12, 0, 2], upscale_factor: 2}
  - {name: empty-inner-batch, shape: [3, 0, 8, 1, 4], upscale_factor: 2}
  - name: empty-dtypes
    shape: [0, 18, 1, 4]
    upscale_factor: 3
    matrix: {dtype: &widths [uint8, float16, int32, float64]}

  # Factor 1 is a copy. Odd factors defeat shifts, and large ones outgrow unrolled loops.
  - name: factor-1
    shape: [2, 3, 4, 5]
    upscale_factor: 1
    matrix: {dtype: &tuned [int8, uint8, float16, float32]}
  - {name: factor-1-rank-5, shape: [2, 3, 4, 1, 5], upscale_factor: 1}
  - {name: factor-5, shape: [2, 75, 2, 4], upscale_factor: 5}
  - {name: factor-6, shape: [1, 72, 3, 2], upscale_factor: 6}
  - {name: factor-7, shape: [2, 98, 1, 3], upscale_factor: 7}
  - {name: factor-9, shape: [1, 162, 2, 3], upscale_factor: 9}
  - {name: factor-16, shape: [2, 768, 2, 3], upscale_factor: 16}
  - {name: factor-17, shape: [1, 578, 3, 2], upscale_factor: 17}
  - {name: factor-33, shape: [1, 2178, 1, 2], upscale_factor: 33}
  - {name: factor-12, shape: [1, 288, 2, 3], upscale_factor: 12}
  - {name: factor-32, shape: [1, 2048, 1, 2], upscale_factor: 32}

  # Kernels are chosen by dtype and factor together.
  - name: dtypes-factor-2
    shape: [2, 12, 4, 9]
    upscale_factor: 2
    matrix:
      dtype: &dtypes
        [bool, int8, uint8, int16, uint16, int32, uint32, int64, uint64, float16, bfloat16, float32,
         float64, float8_e4m3fn, float8_e5m2, complex64, complex128]
  - {name: dtypes-factor-3, shape: [2, 36, 5, 2], upscale_factor: 3, matrix: {dtype: *dtypes}}
  - {name: dtypes-factor-4, shape: [3, 32, 2, 5], upscale_factor: 4, matrix: {dtype: *dtypes}}
  - {name: dtypes-factor-8, shape: [2, 192, 2, 4], upscale_factor: 8, matrix: {dtype: *tuned}}
  - name: other-float8
    shape: [1, 12, 2, 5]
    upscale_factor: 2
    matrix:
      dtype: [float8_e4m3fnuz, float8_e5m2fnuz, float8_e4m3b11fnuz, float8_e4m3, float8_e3m4]

  # Quantised values are moved as they are stored.
  - name: quantised-int8
    shape: [2, 12, 4, 5]
    upscale_factor: 2
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - name: quantised-uint8
    shape: [2, 36, 2, 5]
    upscale_factor: 3
    dtype: uint8
    quant: {scale: 0.1, zero_point: 128}
  - name: quantised-int16
    shape: [1, 12, 2, 5]
    upscale_factor: 2
    dtype: int16
    quant: {scale: 0.5, zero_point: -300}
  - name: quantised-uint16
    shape: [1, 12, 2, 5]
    upscale_factor: 2
    dtype: uint16
    quant: {scale: 0.5, zero_point: 40000}

  # Vector and tiled kernels: whole vectors, tails, and the single channel of a grey image.
  - {name: aligned-factor-2, shape: [2, 64, 3, 32], upscale_factor: 2, matrix: {dtype: *tuned}}
  - {name: aligned-factor-3, shape: [1, 144, 2, 16], upscale_factor: 3, matrix: {dtype: *tuned}}
  - {name: aligned-factor-4, shape: [1, 128, 2, 16], upscale_factor: 4, matrix: {dtype: *tuned}}
  - {name: tails-factor-2, shape: [1, 68, 2, 35], upscale_factor: 2, matrix: {dtype: *tuned}}
  - {name: tails-factor-3, shape: [2, 81, 2, 17], upscale_factor: 3, matrix: {dtype: *tuned}}
  - {name: tails-factor-4, shape: [1, 80, 3, 19], upscale_factor: 4, matrix: {dtype: *tuned}}
  - {name: grey-factor-2, shape: [2, 4, 3, 37], upscale_factor: 2, matrix: {dtype: *tuned}}
  - {name: grey-factor-3, shape: [1, 9, 4, 16], upscale_factor: 3, matrix: {dtype: *tuned}}
  - {name: grey-factor-4, shape: [2, 16, 5, 9], upscale_factor: 4, matrix: {dtype: *tuned}}
  - name: aligned-wide-dtypes
    shape: [1, 32, 4, 8]
    upscale_factor: 2
    matrix: {dtype: [bfloat16, int32, float64]}
  - {name: channels-64, shape: [2, 256, 3, 2], upscale_factor: 2}
  - {name: channels-65, shape: [1, 260, 2, 3], upscale_factor: 2}
  - {name: width-64, shape: [1, 12, 2, 64], upscale_factor: 2}
  - {name: width-65, shape: [2, 8, 3, 65], upscale_factor: 2}
  - {name: width-127, shape: [1, 18, 2, 127], upscale_factor: 3}
  - {name: channels-256, shape: [1, 1024, 2, 3], upscale_factor: 2}
  - {name: width-256, shape: [1, 8, 3, 256], upscale_factor: 2}
  - {name: tiles-whole, shape: [1, 16, 32, 32], upscale_factor: 2}
  - {name: tiles-partial, shape: [1, 12, 67, 35], upscale_factor: 2}

  # The other remainders that a vector loop can leave, in the channels and in a row.
  - {name: remainders-31-12, shape: [1, 124, 2, 12], upscale_factor: 2}
  - {name: remainders-12-14, shape: [1, 48, 2, 14], upscale_factor: 2}
  - {name: remainders-14-21, shape: [1, 56, 2, 21], upscale_factor: 2}
  - {name: remainders-21-10, shape: [1, 84, 2, 10], upscale_factor: 2}
  - {name: remainders-10-31, shape: [1, 40, 2, 31], upscale_factor: 2}

  # No batch axis, or several. Only the last two axes are blocked, even where axis 1 would divide.
  - {name: rank-3, shape: [12, 4, 5], upscale_factor: 2, matrix: {dtype: *tuned}}
  - {name: rank-3-factor-3, shape: [18, 5, 4], upscale_factor: 3}
  - {name: rank-3-grey, shape: [16, 2, 3], upscale_factor: 4}
  - {name: rank-5, shape: [2, 2, 4, 4, 4], upscale_factor: 2}
  - {name: rank-5-distinct, shape: [3, 8, 8, 4, 5], upscale_factor: 2, matrix: {dtype: *tuned}}
  - {name: rank-5-factor-3, shape: [2, 3, 18, 1, 4], upscale_factor: 3}
  - {name: rank-5-unit-batches, shape: [1, 1, 12, 2, 4], upscale_factor: 2}
  - {name: rank-5-complex, shape: [2, 3, 8, 2, 1], upscale_factor: 2, dtype: complex64}
  - {name: rank-6, shape: [2, 3, 4, 8, 3, 5], upscale_factor: 2}
  - {name: rank-7, shape: [2, 1, 3, 2, 18, 1, 2], upscale_factor: 3}

  # Each axis alone, and the total, past what 11, 15, 16 and 24 bits can count.
  - {name: batch-2053, shape: [2053, 8, 2, 2], upscale_factor: 2}
  - {name: channels-2053, shape: [1, 8212, 2, 2], upscale_factor: 2}
  - {name: height-2053, shape: [1, 8, 2053, 2], upscale_factor: 2}
  - {name: width-2053, shape: [1, 8, 2, 2053], upscale_factor: 2}
  - {name: total-2p15, shape: [2, 27, 23, 31], upscale_factor: 3}
  - {name: total-2p16-rank-5, shape: [2, 3, 20, 23, 29], upscale_factor: 2}
  - {name: total-2p20, shape: [3, 45, 83, 97], upscale_factor: 3}
  - {name: batch-65539, shape: [65539, 4, 1, 1], upscale_factor: 2}
  - {name: channels-65539, shape: [1, 262156, 1, 1], upscale_factor: 2}
  - {name: height-65539, shape: [1, 4, 65539, 1], upscale_factor: 2}
  - {name: width-65539, shape: [1, 4, 1, 65539], upscale_factor: 2}
  - {name: total-2p16, shape: [3, 20, 37, 41], upscale_factor: 2, matrix: {dtype: *tuned}}
  - {name: total-2p18-float16, shape: [2, 112, 33, 41], upscale_factor: 4, dtype: float16}
  - {name: total-2p16-int64, shape: [2, 36, 29, 37], upscale_factor: 3, dtype: int64}
  - {name: total-2p24, shape: [1, 8, 1031, 2039], upscale_factor: 2, dtype: int8}

  # A fast path may need several conditions at once. The sections above vary few things at a time;
  # these cases bring together the dtypes, ranks, parameters and sizes that do not meet there.
  - {name: mixed-01, shape: [4160, 1, 1], upscale_factor: 8, dtype: int32}
  - name: mixed-02
    shape: [17, 17, 16]
    upscale_factor: 1
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - {name: mixed-03, shape: [192, 1, 32], upscale_factor: 8, dtype: bool}
  - {name: mixed-04, shape: [100, 1, 64], upscale_factor: 5, dtype: int64}
  - {name: mixed-05, shape: [1600, 2, 2], upscale_factor: 5, dtype: bfloat16}
  - name: mixed-06
    shape: [256, 1, 33]
    upscale_factor: 2
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - {name: mixed-07, shape: [2592, 2, 2], upscale_factor: 9, dtype: float16}
  - name: mixed-08
    shape: [48, 1, 259]
    upscale_factor: 4
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}
  - {name: mixed-09, shape: [1036, 1, 16], upscale_factor: 2, dtype: complex64}
  - name: mixed-10
    shape: [528, 1, 32]
    upscale_factor: 4
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - {name: mixed-11, shape: [260, 1, 65], upscale_factor: 2, dtype: float64}
  - {name: mixed-12, shape: [1040, 65, 1], upscale_factor: 4, dtype: int64}
  - name: mixed-13
    shape: [72, 65, 16]
    upscale_factor: 3
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}
  - name: mixed-14
    shape: [0, 32, 1, 64]
    upscale_factor: 1
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - name: mixed-15
    shape: [0, 65, 19, 1]
    upscale_factor: 1
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - {name: mixed-16, shape: [1, 32, 1, 65], upscale_factor: 1, dtype: int64}
  - {name: mixed-17, shape: [9, 144, 4, 1], upscale_factor: 3, dtype: bool}
  - name: mixed-18
    shape: [1, 5265, 2, 1]
    upscale_factor: 9
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - name: mixed-19
    shape: [1, 729, 1, 16]
    upscale_factor: 9
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}
  - {name: mixed-20, shape: [1, 3275, 1, 4], upscale_factor: 5, dtype: float16}
  - {name: mixed-21, shape: [1, 256, 1, 65], upscale_factor: 8, dtype: int64}
  - {name: mixed-22, shape: [1, 576, 1, 32], upscale_factor: 3, dtype: int32}
  - name: mixed-23
    shape: [9, 260, 3, 3]
    upscale_factor: 2
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}
  - {name: mixed-24, shape: [1, 297, 1, 259], upscale_factor: 3, dtype: bool}
  - name: mixed-25
    shape: [5, 2, 800, 1, 1]
    upscale_factor: 5
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}
  - name: mixed-26
    shape: [1, 2, 16, 1, 259]
    upscale_factor: 2
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - {name: mixed-27, shape: [1, 2, 68, 1, 64], upscale_factor: 2, dtype: bfloat16}
  - {name: mixed-28, shape: [1, 2, 256, 17, 1], upscale_factor: 2, dtype: float64}
  - name: mixed-29
    shape: [1, 2, 2331, 2, 1]
    upscale_factor: 3
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - {name: mixed-30, shape: [5, 2, 1024, 1, 1], upscale_factor: 4, dtype: int64}
  - {name: mixed-31, shape: [1, 2, 128, 67, 1], upscale_factor: 8, dtype: float16}
  - {name: mixed-32, shape: [5, 2, 100, 1, 67], upscale_factor: 5, dtype: int32}
  - {name: mixed-33, shape: [1, 2, 8, 67, 67], upscale_factor: 2, dtype: bfloat16}
  - {name: mixed-34, shape: [0, 2, 3, 1, 1, 259], upscale_factor: 1, dtype: bfloat16}
  - name: mixed-35
    shape: [2, 2, 3, 64, 2, 2]
    upscale_factor: 4
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - {name: mixed-36, shape: [1, 2, 3, 2096, 1, 1], upscale_factor: 4, dtype: bfloat16}
  - {name: mixed-37, shape: [2, 2, 3, 18, 1, 64], upscale_factor: 3, dtype: float64}
  - name: mixed-38
    shape: [1, 2, 3, 144, 17, 1]
    upscale_factor: 6
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - {name: mixed-39, shape: [1, 2, 3, 32, 1, 131], upscale_factor: 2, dtype: float16}
  - name: mixed-40
    shape: [1, 2, 3, 4096, 3, 1]
    upscale_factor: 8
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}

  # Every size is the same, so the shape cannot tell a kernel which axis is which.
  - {name: all-sizes-equal, shape: [8, 8, 8, 8], upscale_factor: 2}

  # Grey, RGB and RGBA images have kernels of their own for each small block. Rows of 37 cells leave
  # a tail after any vector loop.
  - {name: grey-rows-2, shape: [1, 4, 2, 37], upscale_factor: 2}
  - {name: grey-rows-3, shape: [1, 9, 2, 37], upscale_factor: 3}
  - {name: grey-rows-4, shape: [1, 16, 2, 37], upscale_factor: 4}
  - name: rgb-rows-2
    shape: [1, 12, 2, 37]
    upscale_factor: 2
    matrix: {dtype: [float16, float32]}
  - name: rgb-rows-3
    shape: [1, 27, 2, 37]
    upscale_factor: 3
    matrix: {dtype: [float16, float32]}
  - name: rgb-rows-4
    shape: [1, 48, 2, 37]
    upscale_factor: 4
    matrix: {dtype: [float16, float32]}

  # Division by a rounded reciprocal first goes wrong at 41 in float32, and at 49 in float64.
  - {name: reciprocal-41, shape: [1, 3362, 1, 2], upscale_factor: 41}
  - {name: reciprocal-49, shape: [1, 4802, 2, 1], upscale_factor: 49}
  - {name: reciprocal-sizes, shape: [1, 8, 49, 41], upscale_factor: 2}

  # A block that does not fit in a byte.
  - {name: past-a-byte, shape: [1, 66049, 1, 2], upscale_factor: 257}

  # An empty batch at the ranks that take another path than rank 4.
  - {name: empty-outer-batch, shape: [0, 2, 12, 2, 3], upscale_factor: 2}

  # More axes than a fixed array of 8 sizes holds.
  - {name: nine-axes, shape: [2, 1, 2, 1, 3, 2, 8, 2, 3], upscale_factor: 2}

  # Powers of two throughout, with rows of a whole 4 KiB page, as in aligned kernels.
  - {name: page-rows, shape: [1, 16, 16, 1024], upscale_factor: 2}

  # A tensor of one element may be handled as a scalar.
  - {name: lone-element, shape: [1, 1, 1, 1], upscale_factor: 1}

  # An odd count of elements, so that hard values reach the scalar tail of a flat loop.
  - {name: odd-count, shape: [1, 27, 1, 1], upscale_factor: 3, dtype: int64}
  - {name: odd-count-half, shape: [1, 9, 1, 7], upscale_factor: 3, dtype: float16}

  # Large tensors in the forms that the other large cases leave out.
  - {name: many-complex, shape: [1, 12, 34, 82], upscale_factor: 2, dtype: complex64}
