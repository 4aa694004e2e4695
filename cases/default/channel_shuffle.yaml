# channel_shuffle. With as many groups as channels in a group, the shuffle is its own inverse and
# hides a kernel that runs backwards, so most cases keep the two apart.
op: channel_shuffle
cases:
  # Every divisor of the channels, from one group to one channel in each.
  - {name: small, shape: [1, 6, 2, 3], matrix: {groups: [1, 2, 3, 6]}}
  - name: divisors
    shape: [2, 60, 3, 4]
    matrix: {groups: [2, 3, 4, 5, 6, 10, 12, 15, 20, 30, 60]}
  - {name: self-inverse, shape: [2, 16, 3, 5], groups: 4}
  - {name: odd, shape: [3, 77, 2, 5], matrix: {groups: [7, 11]}}
  - {name: many-groups, shape: [1, 272, 2, 3], matrix: {groups: [16, 17]}}

  # Axes of 1, equal axes, and axes that could be taken for the channels.
  - {name: one-channel, shape: [2, 1, 3, 4], groups: 1}
  - {name: one-pixel, shape: [3, 12, 1, 1], matrix: {groups: [2, 3]}}
  - {name: one-row, shape: [2, 6, 1, 5], groups: 2}
  - {name: one-column, shape: [2, 6, 5, 1], groups: 3}
  - {name: all-equal, shape: [6, 6, 6, 6], groups: 2}
  - {name: batch-of-4, shape: [4, 8, 3, 2], groups: 4}
  - {name: batch-of-17, shape: [17, 6, 3, 2], groups: 2}

  # An empty tensor is valid, and no channels divide into any number of groups.
  - {name: empty-batch, shape: [0, 6, 3, 5], groups: 2}
  - {name: empty-channels, shape: [2, 0, 3, 5], matrix: {groups: [1, 3]}}
  - {name: empty-height, shape: [2, 6, 0, 5], groups: 2}
  - {name: empty-width, shape: [2, 6, 5, 0], groups: 3}
  - {name: empty-everywhere, shape: [0, 0, 0, 0], groups: 2}
  - {name: empty-rank-3, shape: [2, 6, 0], groups: 2}
  - name: empty-dtypes
    shape: [0, 6, 1, 4]
    groups: 3
    matrix: {dtype: &widths [uint8, float16, int32, float64]}

  # Libraries have separate kernels for 2, 3 and 4 groups at each element size.
  - name: dtypes
    shape: [2, 24, 3, 5]
    matrix:
      dtype: &dtypes
        [bool, int8, uint8, int16, uint16, int32, uint32, int64, uint64, float16, bfloat16, float32,
         float64, float8_e4m3fn, float8_e5m2, complex64, complex128]
      groups: [2, 3, 4]
  - name: dtypes-8-groups
    shape: [2, 40, 2, 3]
    groups: 8
    matrix: {dtype: &tuned [int8, uint8, float16, float32]}
  - {name: dtypes-identity, shape: [2, 5, 3, 4], matrix: {dtype: *widths, groups: [1, 5]}}
  - name: other-float8
    shape: [1, 6, 2, 5]
    groups: 2
    matrix:
      dtype: [float8_e4m3fnuz, float8_e5m2fnuz, float8_e4m3b11fnuz, float8_e4m3, float8_e3m4]

  # Quantised values are moved as they are stored.
  - name: quantised-int8
    shape: [2, 6, 4, 5]
    groups: 2
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - name: quantised-uint8
    shape: [2, 12, 2, 5]
    dtype: uint8
    quant: {scale: 0.1, zero_point: 128}
    matrix: {groups: [2, 3]}
  - name: quantised-int16
    shape: [1, 6, 2, 5]
    groups: 2
    dtype: int16
    quant: {scale: 0.5, zero_point: -300}
  - name: quantised-uint16
    shape: [1, 6, 2, 5]
    groups: 2
    dtype: uint16
    quant: {scale: 0.5, zero_point: 40000}

  # Groups and images that fill whole vectors, then ones that leave a tail.
  - {name: aligned, shape: [1, 192, 2, 32], matrix: {dtype: *tuned, groups: [2, 3, 4]}}
  - {name: tails, shape: [2, 204, 1, 19], matrix: {dtype: *tuned, groups: [2, 3, 4]}}
  - name: aligned-wide-dtypes
    shape: [1, 32, 4, 8]
    groups: 2
    matrix: {dtype: [bfloat16, int32, float64]}
  - {name: channels-128, shape: [2, 128, 3, 2], matrix: {groups: [2, 8, 32, 64]}}
  - {name: channels-130, shape: [1, 130, 2, 3], matrix: {groups: [2, 65]}}
  - {name: channels-512, shape: [1, 512, 2, 3], groups: 2}
  - {name: width-256, shape: [1, 6, 3, 256], groups: 2}
  - {name: width-65, shape: [2, 6, 3, 65], groups: 2}
  - {name: width-127, shape: [1, 6, 2, 127], groups: 3}
  - {name: tiles-whole, shape: [1, 8, 32, 32], groups: 2}
  - {name: tiles-partial, shape: [1, 6, 67, 35], groups: 3}
  - {name: shufflenet, shape: [1, 116, 7, 7], groups: 2}

  # The other remainders that a vector loop can leave, in the channels and in a row.
  - {name: remainders-31-12, shape: [1, 62, 1, 12], groups: 2}
  - {name: remainders-12-14, shape: [1, 24, 1, 14], groups: 2}
  - {name: remainders-14-21, shape: [1, 28, 1, 21], groups: 2}
  - {name: remainders-21-10, shape: [1, 42, 1, 10], groups: 2}
  - {name: remainders-10-31, shape: [1, 20, 1, 31], groups: 2}
  - {name: remainders-odd-groups, shape: [1, 15, 2, 18], groups: 3}

  # The channels stay at axis 1 at every rank.
  - {name: rank-3, shape: [2, 12, 5], matrix: {dtype: *tuned, groups: [2, 3]}}
  - {name: rank-3-one-pixel, shape: [3, 6, 1], groups: 2}
  - {name: rank-5, shape: [2, 8, 4, 3, 5], matrix: {dtype: *tuned, groups: [2, 4]}}
  - {name: rank-5-complex, shape: [2, 6, 3, 2, 1], groups: 2, dtype: complex64}
  - {name: rank-6, shape: [2, 6, 2, 3, 6, 2], groups: 3}
  - {name: rank-7, shape: [1, 6, 2, 1, 3, 2, 2], groups: 2}

  # Each axis alone, the groups and the total, past what 11, 15, 16 and 24 bits can count.
  - {name: batch-2053, shape: [2053, 6, 2, 2], groups: 2}
  - {name: channels-4106, shape: [1, 4106, 2, 2], groups: 2}
  - {name: channels-777, shape: [1, 777, 2, 1], matrix: {groups: [3, 259]}}
  - {name: height-2053, shape: [1, 6, 2053, 2], groups: 2}
  - {name: width-2053, shape: [1, 6, 2, 2053], groups: 2}
  - {name: total-2p18-float16, shape: [2, 112, 33, 41], groups: 4, dtype: float16}
  - {name: total-2p16-int64, shape: [2, 36, 29, 37], groups: 3, dtype: int64}
  - {name: total-2p15, shape: [2, 27, 23, 31], groups: 3}
  - {name: total-2p16, shape: [3, 20, 37, 41], groups: 4, matrix: {dtype: *tuned}}
  - {name: total-2p16-rank-5, shape: [2, 6, 17, 19, 23], groups: 2}
  - {name: total-2p20, shape: [3, 45, 83, 97], groups: 5}
  - {name: batch-65539, shape: [65539, 6, 1, 1], groups: 2}
  - {name: channels-131078, shape: [1, 131078, 1, 2], matrix: {groups: [2, 65539]}}
  - {name: height-65539, shape: [1, 6, 65539, 1], groups: 2}
  - {name: width-65539, shape: [1, 6, 1, 65539], groups: 3}
  - {name: total-2p24, shape: [1, 6, 1381, 2039], groups: 2, dtype: int8}

  # A fast path may need several conditions at once. The sections above vary few things at a time;
  # these cases bring together the dtypes, ranks, parameters and sizes that do not meet there.
  - name: mixed-01
    shape: [9, 3, 64]
    groups: 3
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - {name: mixed-02, shape: [1, 16, 259], groups: 4, dtype: int64}
  - {name: mixed-03, shape: [9, 15, 32], groups: 5, dtype: float16}
  - name: mixed-04
    shape: [5, 16, 65]
    groups: 1
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - {name: mixed-05, shape: [1, 96, 64], groups: 3, dtype: bool}
  - {name: mixed-06, shape: [1, 512, 16], groups: 8, dtype: complex64}
  - {name: mixed-07, shape: [1, 520, 16], groups: 8, dtype: bfloat16}
  - {name: mixed-08, shape: [9, 1036, 1], groups: 4, dtype: float64}
  - name: mixed-09
    shape: [9, 36, 33]
    groups: 9
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - name: mixed-10
    shape: [5, 34, 64]
    groups: 2
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - {name: mixed-11, shape: [1, 195, 65], groups: 3, dtype: int32}
  - {name: mixed-12, shape: [1, 518, 35], groups: 2, dtype: complex64}
  - name: mixed-13
    shape: [9, 64, 33]
    groups: 2
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}
  - {name: mixed-14, shape: [1, 81, 259], groups: 9, dtype: float16}
  - {name: mixed-15, shape: [2, 128, 259], groups: 2, dtype: float64}
  - name: mixed-16
    shape: [0, 80, 1, 32]
    groups: 5
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - {name: mixed-17, shape: [1, 64, 65, 1], groups: 2, dtype: float16}
  - {name: mixed-18, shape: [9, 256, 2, 1], groups: 4, dtype: bfloat16}
  - name: mixed-19
    shape: [1, 325, 17, 1]
    groups: 5
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - {name: mixed-20, shape: [9, 12, 1, 64], groups: 4, dtype: float64}
  - {name: mixed-21, shape: [9, 24, 67, 1], groups: 8, dtype: int32}
  - name: mixed-22
    shape: [2, 32, 1, 259]
    groups: 8
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - {name: mixed-23, shape: [1, 262, 1, 64], groups: 2, dtype: int64}
  - {name: mixed-24, shape: [1, 260, 65, 1], groups: 4, dtype: bool}
  - name: mixed-25
    shape: [1, 67, 17, 16]
    groups: 1
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - {name: mixed-26, shape: [9, 80, 1, 32], groups: 5, dtype: int64}
  - {name: mixed-27, shape: [1, 20, 35, 35], groups: 5, dtype: bfloat16}
  - name: mixed-28
    shape: [1, 36, 65, 32]
    groups: 9
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}
  - name: mixed-29
    shape: [0, 268, 3, 2, 1]
    groups: 4
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - name: mixed-30
    shape: [1, 256, 3, 3, 3]
    groups: 4
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - name: mixed-31
    shape: [1, 2, 3, 35, 33]
    groups: 2
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - {name: mixed-32, shape: [2, 585, 3, 2, 1], groups: 9, dtype: float64}
  - {name: mixed-33, shape: [1, 9, 3, 17, 16], groups: 3, dtype: int64}
  - name: mixed-34
    shape: [1, 1295, 3, 2, 1]
    groups: 5
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - {name: mixed-35, shape: [2, 24, 3, 1, 64], groups: 8, dtype: int32}
  - {name: mixed-36, shape: [9, 6, 3, 1, 65], groups: 3, dtype: bfloat16}
  - name: mixed-37
    shape: [1, 320, 2, 3, 1, 1]
    groups: 5
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}
  - {name: mixed-38, shape: [1, 8, 2, 3, 2, 64], groups: 2, dtype: float16}
  - name: mixed-39
    shape: [2, 195, 2, 3, 2, 2]
    groups: 3
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - name: mixed-40
    shape: [1, 12, 2, 3, 1, 259]
    groups: 4
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}

  # Division by a rounded reciprocal first goes wrong at 41 in float32, and at 49 in float64.
  - {name: reciprocal, shape: [1, 2009, 1, 2], matrix: {groups: [41, 49]}}
  - {name: reciprocal-sizes, shape: [1, 6, 49, 41], groups: 2}

  # An empty batch at the ranks that take another path than rank 4.
  - {name: empty-batch-rank-3, shape: [0, 6, 5], groups: 2}
  - {name: empty-batch-rank-5, shape: [0, 6, 2, 3, 4], groups: 2}

  # More axes than a fixed array of 8 sizes holds.
  - {name: nine-axes, shape: [2, 6, 1, 2, 1, 3, 1, 2, 2], groups: 2}

  # Powers of two throughout, with rows of a whole 4 KiB page, as in aligned kernels.
  - {name: page-rows, shape: [1, 16, 16, 1024], groups: 2}

  # A tensor of one element may be handled as a scalar.
  - {name: lone-element, shape: [1, 1, 1, 1], groups: 1}

  # An odd count of elements, so that hard values reach the scalar tail of a flat loop.
  - {name: odd-count, shape: [1, 9, 1, 3], groups: 3, dtype: int64}

  # Large tensors in the forms that the other large cases leave out.
  - {name: many-complex, shape: [1, 12, 34, 82], groups: 2, dtype: complex64}
  - {name: many-bfloat16, shape: [1, 12, 34, 82], groups: 2, dtype: bfloat16}
