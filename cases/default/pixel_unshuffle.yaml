# pixel_unshuffle. Channels are at axis -3, and every axis before them is a batch axis. In the
# comments, channels are those of the tensor with the larger image.
op: pixel_unshuffle
cases:
  # The smallest cases that tell CRD order from DCR.
  - {name: one-cell, shape: [1, 2, 2, 2], downscale_factor: 2}
  - {name: small, shape: [1, 2, 4, 6], downscale_factor: 2}
  - {name: small-factor-3, shape: [1, 2, 3, 6], downscale_factor: 3}

  # Sizes that all differ, equal sizes, and axes of 1.
  - {name: wide, shape: [3, 5, 8, 14], downscale_factor: 2}
  - {name: tall, shape: [2, 4, 21, 15], downscale_factor: 3}
  - {name: square, shape: [1, 3, 8, 8], downscale_factor: 2}
  - {name: all-equal, shape: [3, 3, 9, 9], downscale_factor: 3}
  - {name: batch-of-4, shape: [4, 2, 12, 4], downscale_factor: 4}
  - {name: batch-of-17, shape: [17, 3, 4, 10], downscale_factor: 2}
  - {name: one-row, shape: [2, 3, 2, 10], downscale_factor: 2}
  - {name: one-column, shape: [2, 3, 10, 2], downscale_factor: 2}
  - {name: one-block, shape: [1, 1, 3, 3], downscale_factor: 3}

  # An empty tensor is valid, and its other sizes still change.
  - {name: empty-batch, shape: [0, 2, 2, 4], downscale_factor: 2}
  - {name: empty-channels, shape: [2, 0, 6, 10], downscale_factor: 2}
  - {name: empty-height, shape: [2, 3, 0, 10], downscale_factor: 2}
  - {name: empty-width, shape: [2, 3, 15, 0], downscale_factor: 3}
  - {name: empty-everywhere, shape: [0, 0, 0, 0], downscale_factor: 2}
  - {name: empty-rank-3, shape: [3, 0, 4], downscale_factor: 2}
  - {name: empty-inner-batch, shape: [3, 0, 2, 2, 8], downscale_factor: 2}
  - name: empty-dtypes
    shape: [0, 2, 3, 12]
    downscale_factor: 3
    matrix: {dtype: &widths [uint8, float16, int32, float64]}

  # Factor 1 is a copy. Odd factors defeat shifts, and large ones outgrow unrolled loops.
  - name: factor-1
    shape: [2, 3, 4, 5]
    downscale_factor: 1
    matrix: {dtype: &tuned [int8, uint8, float16, float32]}
  - {name: factor-1-rank-5, shape: [2, 3, 4, 1, 5], downscale_factor: 1}
  - {name: factor-5, shape: [2, 3, 10, 20], downscale_factor: 5}
  - {name: factor-6, shape: [1, 2, 18, 12], downscale_factor: 6}
  - {name: factor-7, shape: [2, 2, 7, 21], downscale_factor: 7}
  - {name: factor-9, shape: [1, 2, 18, 27], downscale_factor: 9}
  - {name: factor-16, shape: [2, 3, 32, 48], downscale_factor: 16}
  - {name: factor-17, shape: [1, 2, 51, 34], downscale_factor: 17}
  - {name: factor-33, shape: [1, 2, 33, 66], downscale_factor: 33}
  - {name: factor-12, shape: [1, 2, 24, 36], downscale_factor: 12}
  - {name: factor-32, shape: [1, 2, 32, 64], downscale_factor: 32}

  # Kernels are chosen by dtype and factor together.
  - name: dtypes-factor-2
    shape: [2, 3, 8, 18]
    downscale_factor: 2
    matrix:
      dtype: &dtypes
        [bool, int8, uint8, int16, uint16, int32, uint32, int64, uint64, float16, bfloat16, float32,
         float64, float8_e4m3fn, float8_e5m2, complex64, complex128]
  - {name: dtypes-factor-3, shape: [2, 4, 15, 6], downscale_factor: 3, matrix: {dtype: *dtypes}}
  - {name: dtypes-factor-4, shape: [3, 2, 8, 20], downscale_factor: 4, matrix: {dtype: *dtypes}}
  - {name: dtypes-factor-8, shape: [2, 3, 16, 32], downscale_factor: 8, matrix: {dtype: *tuned}}
  - name: other-float8
    shape: [1, 3, 4, 10]
    downscale_factor: 2
    matrix:
      dtype: [float8_e4m3fnuz, float8_e5m2fnuz, float8_e4m3b11fnuz, float8_e4m3, float8_e3m4]

  # Quantised values are moved as they are stored.
  - name: quantised-int8
    shape: [2, 3, 8, 10]
    downscale_factor: 2
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - name: quantised-uint8
    shape: [2, 4, 6, 15]
    downscale_factor: 3
    dtype: uint8
    quant: {scale: 0.1, zero_point: 128}
  - name: quantised-int16
    shape: [1, 3, 4, 10]
    downscale_factor: 2
    dtype: int16
    quant: {scale: 0.5, zero_point: -300}
  - name: quantised-uint16
    shape: [1, 3, 4, 10]
    downscale_factor: 2
    dtype: uint16
    quant: {scale: 0.5, zero_point: 40000}

  # Vector and tiled kernels: whole vectors, tails, and the single channel of a grey image.
  - {name: aligned-factor-2, shape: [2, 16, 6, 64], downscale_factor: 2, matrix: {dtype: *tuned}}
  - {name: aligned-factor-3, shape: [1, 16, 6, 48], downscale_factor: 3, matrix: {dtype: *tuned}}
  - {name: aligned-factor-4, shape: [1, 8, 8, 64], downscale_factor: 4, matrix: {dtype: *tuned}}
  - {name: tails-factor-2, shape: [1, 17, 4, 70], downscale_factor: 2, matrix: {dtype: *tuned}}
  - {name: tails-factor-3, shape: [2, 9, 6, 51], downscale_factor: 3, matrix: {dtype: *tuned}}
  - {name: tails-factor-4, shape: [1, 5, 12, 76], downscale_factor: 4, matrix: {dtype: *tuned}}
  - {name: grey-factor-2, shape: [2, 1, 6, 74], downscale_factor: 2, matrix: {dtype: *tuned}}
  - {name: grey-factor-3, shape: [1, 1, 12, 48], downscale_factor: 3, matrix: {dtype: *tuned}}
  - {name: grey-factor-4, shape: [2, 1, 20, 36], downscale_factor: 4, matrix: {dtype: *tuned}}
  - name: aligned-wide-dtypes
    shape: [1, 8, 8, 16]
    downscale_factor: 2
    matrix: {dtype: [bfloat16, int32, float64]}
  - {name: channels-64, shape: [2, 64, 6, 4], downscale_factor: 2}
  - {name: channels-65, shape: [1, 65, 4, 6], downscale_factor: 2}
  - {name: width-64, shape: [1, 3, 4, 128], downscale_factor: 2}
  - {name: width-65, shape: [2, 2, 6, 130], downscale_factor: 2}
  - {name: width-127, shape: [1, 2, 6, 381], downscale_factor: 3}
  - {name: channels-256, shape: [1, 256, 4, 6], downscale_factor: 2}
  - {name: width-256, shape: [1, 2, 6, 512], downscale_factor: 2}
  - {name: tiles-whole, shape: [1, 4, 64, 64], downscale_factor: 2}
  - {name: tiles-partial, shape: [1, 3, 134, 70], downscale_factor: 2}

  # The other remainders that a vector loop can leave, in the channels and in a row.
  - {name: remainders-31-12, shape: [1, 31, 4, 24], downscale_factor: 2}
  - {name: remainders-12-14, shape: [1, 12, 4, 28], downscale_factor: 2}
  - {name: remainders-14-21, shape: [1, 14, 4, 42], downscale_factor: 2}
  - {name: remainders-21-10, shape: [1, 21, 4, 20], downscale_factor: 2}
  - {name: remainders-10-31, shape: [1, 10, 4, 62], downscale_factor: 2}

  # No batch axis, or several. Only the last two axes are blocked, even where axis 1 would divide.
  - {name: rank-3, shape: [3, 8, 10], downscale_factor: 2, matrix: {dtype: *tuned}}
  - {name: rank-3-factor-3, shape: [2, 15, 12], downscale_factor: 3}
  - {name: rank-3-grey, shape: [1, 8, 12], downscale_factor: 4}
  - {name: rank-5, shape: [2, 2, 4, 4, 4], downscale_factor: 2}
  - {name: rank-5-distinct, shape: [3, 8, 2, 8, 10], downscale_factor: 2, matrix: {dtype: *tuned}}
  - {name: rank-5-factor-3, shape: [2, 3, 2, 3, 12], downscale_factor: 3}
  - {name: rank-5-unit-batches, shape: [1, 1, 3, 4, 8], downscale_factor: 2}
  - {name: rank-5-complex, shape: [2, 3, 2, 4, 2], downscale_factor: 2, dtype: complex64}
  - {name: rank-6, shape: [2, 3, 4, 2, 6, 10], downscale_factor: 2}
  - {name: rank-7, shape: [2, 1, 3, 2, 2, 3, 6], downscale_factor: 3}

  # Each axis alone, and the total, past what 11, 15, 16 and 24 bits can count.
  - {name: batch-2053, shape: [2053, 2, 4, 4], downscale_factor: 2}
  - {name: channels-2053, shape: [1, 2053, 4, 4], downscale_factor: 2}
  - {name: height-2053, shape: [1, 2, 4106, 4], downscale_factor: 2}
  - {name: width-2053, shape: [1, 2, 4, 4106], downscale_factor: 2}
  - {name: total-2p15, shape: [2, 3, 69, 93], downscale_factor: 3}
  - {name: total-2p16-rank-5, shape: [2, 3, 5, 46, 58], downscale_factor: 2}
  - {name: total-2p20, shape: [3, 5, 249, 291], downscale_factor: 3}
  - {name: batch-65539, shape: [65539, 1, 2, 2], downscale_factor: 2}
  - {name: channels-65539, shape: [1, 65539, 2, 2], downscale_factor: 2}
  - {name: height-65539, shape: [1, 1, 131078, 2], downscale_factor: 2}
  - {name: width-65539, shape: [1, 1, 2, 131078], downscale_factor: 2}
  - {name: total-2p16, shape: [3, 5, 74, 82], downscale_factor: 2, matrix: {dtype: *tuned}}
  - {name: total-2p18-float16, shape: [2, 7, 132, 164], downscale_factor: 4, dtype: float16}
  - {name: total-2p16-int64, shape: [2, 4, 87, 111], downscale_factor: 3, dtype: int64}
  - {name: total-2p24, shape: [1, 2, 2062, 4078], downscale_factor: 2, dtype: int8}

  # A fast path may need several conditions at once. The sections above vary few things at a time;
  # these cases bring together the dtypes, ranks, parameters and sizes that do not meet there.
  - {name: mixed-01, shape: [65, 8, 8], downscale_factor: 8, dtype: int32}
  - name: mixed-02
    shape: [17, 17, 16]
    downscale_factor: 1
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - {name: mixed-03, shape: [3, 8, 256], downscale_factor: 8, dtype: bool}
  - {name: mixed-04, shape: [4, 5, 320], downscale_factor: 5, dtype: int64}
  - {name: mixed-05, shape: [64, 10, 10], downscale_factor: 5, dtype: bfloat16}
  - name: mixed-06
    shape: [64, 2, 66]
    downscale_factor: 2
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - {name: mixed-07, shape: [32, 18, 18], downscale_factor: 9, dtype: float16}
  - name: mixed-08
    shape: [3, 4, 1036]
    downscale_factor: 4
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}
  - {name: mixed-09, shape: [259, 2, 32], downscale_factor: 2, dtype: complex64}
  - name: mixed-10
    shape: [33, 4, 128]
    downscale_factor: 4
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - {name: mixed-11, shape: [65, 2, 130], downscale_factor: 2, dtype: float64}
  - {name: mixed-12, shape: [65, 260, 4], downscale_factor: 4, dtype: int64}
  - name: mixed-13
    shape: [8, 195, 48]
    downscale_factor: 3
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}
  - name: mixed-14
    shape: [0, 32, 1, 64]
    downscale_factor: 1
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - name: mixed-15
    shape: [0, 65, 19, 1]
    downscale_factor: 1
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - {name: mixed-16, shape: [1, 32, 1, 65], downscale_factor: 1, dtype: int64}
  - {name: mixed-17, shape: [9, 16, 12, 3], downscale_factor: 3, dtype: bool}
  - name: mixed-18
    shape: [1, 65, 18, 9]
    downscale_factor: 9
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - name: mixed-19
    shape: [1, 9, 9, 144]
    downscale_factor: 9
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}
  - {name: mixed-20, shape: [1, 131, 5, 20], downscale_factor: 5, dtype: float16}
  - {name: mixed-21, shape: [1, 4, 8, 520], downscale_factor: 8, dtype: int64}
  - {name: mixed-22, shape: [1, 64, 3, 96], downscale_factor: 3, dtype: int32}
  - name: mixed-23
    shape: [9, 65, 6, 6]
    downscale_factor: 2
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}
  - {name: mixed-24, shape: [1, 33, 3, 777], downscale_factor: 3, dtype: bool}
  - name: mixed-25
    shape: [5, 2, 32, 5, 5]
    downscale_factor: 5
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}
  - name: mixed-26
    shape: [1, 2, 4, 2, 518]
    downscale_factor: 2
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - {name: mixed-27, shape: [1, 2, 17, 2, 128], downscale_factor: 2, dtype: bfloat16}
  - {name: mixed-28, shape: [1, 2, 64, 34, 2], downscale_factor: 2, dtype: float64}
  - name: mixed-29
    shape: [1, 2, 259, 6, 3]
    downscale_factor: 3
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - {name: mixed-30, shape: [5, 2, 64, 4, 4], downscale_factor: 4, dtype: int64}
  - {name: mixed-31, shape: [1, 2, 2, 536, 8], downscale_factor: 8, dtype: float16}
  - {name: mixed-32, shape: [5, 2, 4, 5, 335], downscale_factor: 5, dtype: int32}
  - {name: mixed-33, shape: [1, 2, 2, 134, 134], downscale_factor: 2, dtype: bfloat16}
  - {name: mixed-34, shape: [0, 2, 3, 1, 1, 259], downscale_factor: 1, dtype: bfloat16}
  - name: mixed-35
    shape: [2, 2, 3, 4, 8, 8]
    downscale_factor: 4
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - {name: mixed-36, shape: [1, 2, 3, 131, 4, 4], downscale_factor: 4, dtype: bfloat16}
  - {name: mixed-37, shape: [2, 2, 3, 2, 3, 192], downscale_factor: 3, dtype: float64}
  - name: mixed-38
    shape: [1, 2, 3, 4, 102, 6]
    downscale_factor: 6
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - {name: mixed-39, shape: [1, 2, 3, 8, 2, 262], downscale_factor: 2, dtype: float16}
  - name: mixed-40
    shape: [1, 2, 3, 64, 24, 8]
    downscale_factor: 8
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}

  # Every size is the same, so the shape cannot tell a kernel which axis is which.
  - {name: all-sizes-equal, shape: [4, 4, 4, 4], downscale_factor: 2}

  # Grey, RGB and RGBA images have kernels of their own for each small block. Rows of 37 cells leave
  # a tail after any vector loop.
  - {name: grey-rows-2, shape: [1, 1, 4, 74], downscale_factor: 2}
  - {name: grey-rows-3, shape: [1, 1, 6, 111], downscale_factor: 3}
  - {name: grey-rows-4, shape: [1, 1, 8, 148], downscale_factor: 4}
  - name: rgb-rows-2
    shape: [1, 3, 4, 74]
    downscale_factor: 2
    matrix: {dtype: [float16, float32]}
  - name: rgb-rows-3
    shape: [1, 3, 6, 111]
    downscale_factor: 3
    matrix: {dtype: [float16, float32]}
  - name: rgb-rows-4
    shape: [1, 3, 8, 148]
    downscale_factor: 4
    matrix: {dtype: [float16, float32]}

  # Division by a rounded reciprocal first goes wrong at 41 in float32, and at 49 in float64.
  - {name: reciprocal-41, shape: [1, 2, 41, 82], downscale_factor: 41}
  - {name: reciprocal-49, shape: [1, 2, 98, 49], downscale_factor: 49}
  - {name: reciprocal-sizes, shape: [1, 2, 98, 82], downscale_factor: 2}

  # A block that does not fit in a byte.
  - {name: past-a-byte, shape: [1, 1, 257, 514], downscale_factor: 257}

  # An empty batch at the ranks that take another path than rank 4.
  - {name: empty-outer-batch, shape: [0, 2, 3, 4, 6], downscale_factor: 2}

  # More axes than a fixed array of 8 sizes holds.
  - {name: nine-axes, shape: [2, 1, 2, 1, 3, 2, 2, 4, 6], downscale_factor: 2}

  # Powers of two throughout, with rows of a whole 4 KiB page, as in aligned kernels.
  - {name: page-rows, shape: [1, 16, 16, 1024], downscale_factor: 2}

  # A tensor of one element may be handled as a scalar.
  - {name: lone-element, shape: [1, 1, 1, 1], downscale_factor: 1}

  # An odd count of elements, so that hard values reach the scalar tail of a flat loop.
  - {name: odd-count, shape: [1, 3, 3, 3], downscale_factor: 3, dtype: int64}

  # Large tensors in the forms that the other large cases leave out.
  - {name: many-complex, shape: [1, 12, 34, 82], downscale_factor: 2, dtype: complex64}
  - {name: many-planes, shape: [257, 259, 2, 2], downscale_factor: 2, dtype: uint8}
