# dilate. It has no layout, but kernels treat the innermost axis, and axes with a stride of 1,
# specially; so the cases move the strides from axis to axis.
op: dilate
cases:
  # Every rank. A fill of 0 can come from a cleared buffer, so another fill runs beside it.
  - {name: rank-0, shape: [], strides: [], matrix: {dilation_value: [0, -7]}}
  - {name: rank-1, shape: [5], matrix: {strides: [[1], [2], [3]], dilation_value: [0, -7]}}
  - name: rank-2
    shape: [3, 4]
    matrix: {strides: [[1, 2], [2, 1], [2, 2], [2, 3], [3, 2]], dilation_value: [0, -7]}
  - name: rank-3
    shape: [2, 3, 4]
    matrix: {strides: [[2, 1, 1], [1, 3, 1], [1, 1, 2], [4, 2, 3]], dilation_value: [0, -7]}
  - name: rank-5
    shape: [2, 3, 2, 4, 3]
    matrix: {strides: [[1, 1, 2, 2, 2], [1, 2, 3, 2, 1], [3, 2, 1, 4, 2]], dilation_value: [0, -7]}
  - name: rank-6
    shape: [2, 3, 2, 2, 3, 2]
    matrix: {strides: [[2, 1, 3, 1, 2, 3], [1, 2, 1, 2, 1, 1]], dilation_value: [0, -7]}
  - {name: rank-7, shape: [2, 1, 3, 2, 1, 2, 2], strides: [2, 3, 1, 2, 1, 3, 2], dilation_value: -7}

  # Each choice of which of four axes to dilate, the batch and the channels included.
  - name: axes
    shape: [2, 3, 4, 5]
    dilation_value: -7
    matrix:
      strides:
        - [1, 1, 1, 1]
        - [1, 1, 1, 2]
        - [1, 1, 4, 1]
        - [1, 1, 4, 2]
        - [1, 2, 1, 1]
        - [1, 2, 1, 2]
        - [1, 2, 4, 1]
        - [1, 2, 4, 2]
        - [3, 1, 1, 1]
        - [3, 1, 1, 2]
        - [3, 1, 4, 1]
        - [3, 1, 4, 2]
        - [3, 2, 1, 1]
        - [3, 2, 1, 2]
        - [3, 2, 4, 1]
        - [3, 2, 4, 2]
  - name: equal-strides
    shape: [3, 3, 3, 3]
    matrix: {strides: [[2, 2, 2, 2], [1, 1, 3, 3], [1, 3, 3, 1]], dilation_value: [0, -7]}

  # Nothing follows the last element, so an axis of 1 keeps its size whatever its stride.
  - {name: one-element, shape: [1], strides: [4], matrix: {dilation_value: [0, -7]}}
  - {name: all-ones, shape: [1, 1, 1, 1], strides: [2, 3, 4, 5], dilation_value: -7}
  - {name: unit-first-axis, shape: [1, 3, 4, 5], strides: [3, 2, 2, 3], dilation_value: -7}
  - {name: unit-second-axis, shape: [2, 1, 4, 5], strides: [3, 2, 2, 3], dilation_value: -7}
  - {name: unit-third-axis, shape: [2, 3, 1, 5], strides: [3, 2, 2, 3], dilation_value: -7}
  - {name: unit-last-axis, shape: [2, 3, 4, 1], strides: [3, 2, 2, 3], dilation_value: -7}

  # An empty axis stays empty, though (n - 1) * stride + 1 would be negative; the others still grow.
  - {name: empty-vector, shape: [0], matrix: {strides: [[1], [2], [3]]}}
  - name: empty-first-axis
    shape: [0, 3, 4, 5]
    dilation_value: -7
    matrix: {strides: [[1, 1, 2, 2], [3, 2, 2, 3]]}
  - name: empty-second-axis
    shape: [2, 0, 4, 5]
    dilation_value: -7
    matrix: {strides: [[1, 1, 2, 2], [3, 2, 2, 3]]}
  - name: empty-third-axis
    shape: [2, 3, 0, 5]
    dilation_value: -7
    matrix: {strides: [[1, 1, 2, 2], [3, 2, 2, 3]]}
  - name: empty-last-axis
    shape: [2, 3, 4, 0]
    dilation_value: -7
    matrix: {strides: [[1, 1, 2, 2], [3, 2, 2, 3]]}
  - {name: empty-everywhere, shape: [0, 0], strides: [2, 3]}
  - name: empty-dtypes
    shape: [3, 0]
    strides: [2, 2]
    dilation_value: 1
    matrix: {dtype: &widths [uint8, float16, int32, float64]}

  # Odd and large strides, and ones longer than their axis.
  - name: strides
    shape: [3, 4]
    dilation_value: -7
    matrix:
      strides:
        - [4, 4]
        - [5, 7]
        - [6, 1]
        - [8, 8]
        - [9, 2]
        - [12, 3]
        - [2, 32]
        - [1, 16]
        - [16, 17]
        - [33, 3]
        - [2, 259]
        - [259, 2]

  # Kernels are chosen by dtype, by whether the innermost axis is dilated, and by whether the fill
  # is 0.
  - name: dtypes-first
    shape: [2, 3, 4, 5]
    strides: [1, 1, 2, 2]
    matrix:
      dtype: &dtypes
        [bool, int8, uint8, int16, uint16, int32, uint32, int64, uint64, float16, bfloat16, float32,
         float64, float8_e4m3fn, float8_e5m2, complex64, complex128]
      dilation_value: [0, 1]
  - name: dtypes-last
    shape: [2, 4, 5, 3]
    strides: [1, 3, 2, 1]
    matrix: {dtype: *dtypes, dilation_value: [0, 1]}
  - name: dtypes-every-axis
    shape: [3, 2, 4]
    strides: [2, 4, 3]
    dilation_value: 1
    matrix: {dtype: *dtypes}
  - {name: dtypes-copy, shape: [2, 5], strides: [1, 1], dilation_value: 1, matrix: {dtype: *widths}}
  - name: other-float8
    shape: [3, 4]
    strides: [2, 3]
    matrix:
      dtype: [float8_e4m3fnuz, float8_e5m2fnuz, float8_e4m3b11fnuz, float8_e4m3, float8_e3m4]
      dilation_value: [0, -1.5]
  - {name: rank-5-complex, shape: [2, 2, 3, 2, 1], strides: [2, 1, 2, 3, 2], dtype: complex64}
  - name: dtypes-rank-1
    shape: [9]
    strides: [4]
    dilation_value: 3
    matrix: {dtype: &tuned [int8, uint8, float16, float32]}
  - name: dtypes-rank-5
    shape: [2, 2, 3, 2, 3]
    strides: [1, 2, 2, 3, 2]
    dilation_value: 3
    matrix: {dtype: *tuned}

  # The fill is often carried as a float32, a double or an int, or written a byte at a time. These
  # values survive none of that.
  - name: fill-int8
    shape: [3, 4]
    strides: [2, 3]
    dtype: int8
    matrix: {dilation_value: [-128, -1, 127]}
  - name: fill-uint8
    shape: [3, 4]
    strides: [2, 3]
    dtype: uint8
    matrix: {dilation_value: [128, 255]}
  - name: fill-int16
    shape: [3, 4]
    strides: [2, 3]
    dtype: int16
    matrix: {dilation_value: [-32768, -1, 258, 32767]}
  - name: fill-uint16
    shape: [3, 4]
    strides: [2, 3]
    dtype: uint16
    matrix: {dilation_value: [258, 65535]}
  - name: fill-int32
    shape: [3, 4]
    strides: [2, 3]
    dtype: int32
    matrix: {dilation_value: [-2147483648, -1, 16777217, 2147483647]}
  - name: fill-uint32
    shape: [3, 4]
    strides: [2, 3]
    dtype: uint32
    matrix: {dilation_value: [2147483649, 4294967295]}
  - name: fill-int64
    shape: [3, 4]
    strides: [2, 3]
    dtype: int64
    matrix:
      dilation_value: [-9223372036854775808, -1, 4294967297, 9007199254740993, 9223372036854775807]
  - name: fill-uint64
    shape: [3, 4]
    strides: [2, 3]
    dtype: uint64
    matrix: {dilation_value: [9007199254740993, 18446744073709551615]}
  - name: fill-float16
    shape: [3, 4]
    strides: [2, 3]
    dtype: float16
    matrix: {dilation_value: [-0.0, 0.1, 6.0e-08, 65504, -.inf, .nan]}
  - name: fill-bfloat16
    shape: [3, 4]
    strides: [2, 3]
    dtype: bfloat16
    matrix: {dilation_value: [-0.0, 0.1, 1.0e+38, .inf, .nan]}
  - name: fill-float32
    shape: [3, 4]
    strides: [2, 3]
    dtype: float32
    matrix: {dilation_value: [-0.0, 0.1, -2.5, 1.0e-45, 3.4e+38, .inf, -.inf, .nan]}
  - name: fill-float64
    shape: [3, 4]
    strides: [2, 3]
    dtype: float64
    matrix: {dilation_value: [-0.0, 0.1, 5.0e-324, 1.0e+300, -.inf, .nan]}
  - name: fill-float8_e4m3fn
    shape: [3, 4]
    strides: [2, 3]
    dtype: float8_e4m3fn
    matrix: {dilation_value: [-0.0, 448, .nan]}
  - name: fill-float8_e5m2
    shape: [3, 4]
    strides: [2, 3]
    dtype: float8_e5m2
    matrix: {dilation_value: [-1.5, .inf]}
  - name: fill-complex64
    shape: [3, 4]
    strides: [2, 3]
    dtype: complex64
    matrix: {dilation_value: [-2.5, 1.5-2j]}
  - name: fill-complex128
    shape: [3, 4]
    strides: [2, 3]
    dtype: complex128
    matrix: {dilation_value: [0.1+0.3j]}

  # The fill is the stored value: it is neither quantised nor replaced by the zero point.
  - name: quantised-int8
    shape: [1, 3, 4, 2]
    strides: [1, 2, 3, 1]
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
    matrix: {dilation_value: [0, -3, 100]}
  - name: quantised-uint8
    shape: [1, 3, 4, 2]
    strides: [1, 2, 3, 1]
    dtype: uint8
    quant: {scale: 0.5, zero_point: 128}
    matrix: {dilation_value: [0, 128, 5]}
  - name: quantised-int16
    shape: [1, 3, 4, 2]
    strides: [1, 2, 3, 1]
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
    matrix: {dilation_value: [0, 300]}
  - name: quantised-uint16
    shape: [1, 3, 4, 2]
    strides: [1, 2, 3, 1]
    dtype: uint16
    quant: {scale: 0.5, zero_point: 40000}
    matrix: {dilation_value: [0, 40000]}

  # Each dtype into every wider one that holds it, which shows a conversion through the wrong sign
  # or through float.
  - name: widen-bool
    shape: [3, 4]
    strides: [2, 3]
    dilation_value: 1
    dtype: bool
    matrix:
      out_dtype:
        [int8, uint8, int16, uint16, int32, uint32, int64, uint64, float16, bfloat16, float32,
         float64, float8_e4m3fn, float8_e5m2, complex64, complex128]
  - name: widen-int8
    shape: [3, 4]
    strides: [2, 3]
    dilation_value: 1
    dtype: int8
    matrix:
      out_dtype: [int16, int32, int64, float16, bfloat16, float32, float64, complex64, complex128]
  - name: widen-uint8
    shape: [3, 4]
    strides: [2, 3]
    dilation_value: 1
    dtype: uint8
    matrix:
      out_dtype:
        [int16, uint16, int32, uint32, int64, uint64, float16, bfloat16, float32, float64,
         complex64, complex128]
  - name: widen-int16
    shape: [3, 4]
    strides: [2, 3]
    dilation_value: 1
    dtype: int16
    matrix: {out_dtype: [int32, int64, float32, float64, complex64, complex128]}
  - name: widen-uint16
    shape: [3, 4]
    strides: [2, 3]
    dilation_value: 1
    dtype: uint16
    matrix: {out_dtype: [int32, uint32, int64, uint64, float32, float64, complex64, complex128]}
  - name: widen-int32
    shape: [3, 4]
    strides: [2, 3]
    dilation_value: 1
    dtype: int32
    matrix: {out_dtype: [int64, float64, complex128]}
  - name: widen-uint32
    shape: [3, 4]
    strides: [2, 3]
    dilation_value: 1
    dtype: uint32
    matrix: {out_dtype: [int64, uint64, float64, complex128]}
  - name: widen-float16
    shape: [3, 4]
    strides: [2, 3]
    dilation_value: 1
    dtype: float16
    matrix: {out_dtype: [float32, float64, complex64, complex128]}
  - name: widen-bfloat16
    shape: [3, 4]
    strides: [2, 3]
    dilation_value: 1
    dtype: bfloat16
    matrix: {out_dtype: [float32, float64, complex64, complex128]}
  - name: widen-float32
    shape: [3, 4]
    strides: [2, 3]
    dilation_value: 1
    dtype: float32
    matrix: {out_dtype: [float64, complex64, complex128]}
  - name: widen-float64
    shape: [3, 4]
    strides: [2, 3]
    dilation_value: 1
    dtype: float64
    matrix: {out_dtype: [complex128]}
  - name: widen-float8_e4m3fn
    shape: [3, 4]
    strides: [2, 3]
    dilation_value: 1
    dtype: float8_e4m3fn
    matrix: {out_dtype: [float16, bfloat16, float32, float64, complex64, complex128]}
  - name: widen-float8_e5m2
    shape: [3, 4]
    strides: [2, 3]
    dilation_value: 1
    dtype: float8_e5m2
    matrix: {out_dtype: [float16, bfloat16, float32, float64, complex64, complex128]}
  - name: widen-complex64
    shape: [3, 4]
    strides: [2, 3]
    dilation_value: 1
    dtype: complex64
    matrix: {out_dtype: [complex128]}

  # A fill that only the output's dtype holds, and conversions that a shortcut for copies or empty
  # tensors would skip.
  - name: wide-fill-int8-int32
    shape: [2, 3, 2]
    strides: [2, 1, 3]
    dilation_value: -70000
    dtype: int8
    out_dtype: int32
  - name: wide-fill-uint8-int16
    shape: [2, 3, 2]
    strides: [2, 1, 3]
    dilation_value: -1
    dtype: uint8
    out_dtype: int16
  - name: wide-fill-int8-float32
    shape: [2, 3, 2]
    strides: [2, 1, 3]
    dilation_value: 0.5
    dtype: int8
    out_dtype: float32
  - name: wide-fill-bool-int8
    shape: [2, 3, 2]
    strides: [2, 1, 3]
    dilation_value: -5
    dtype: bool
    out_dtype: int8
  - name: wide-fill-float16-float32
    shape: [2, 3, 2]
    strides: [2, 1, 3]
    dilation_value: 0.1
    dtype: float16
    out_dtype: float32
  - name: wide-fill-float32-float64
    shape: [2, 3, 2]
    strides: [2, 1, 3]
    dilation_value: 0.1
    dtype: float32
    out_dtype: float64
  - name: wide-fill-int32-int64
    shape: [2, 3, 2]
    strides: [2, 1, 3]
    dilation_value: 1099511627777
    dtype: int32
    out_dtype: int64
  - name: wide-fill-float32-complex64
    shape: [2, 3, 2]
    strides: [2, 1, 3]
    dilation_value: 1.5-2j
    dtype: float32
    out_dtype: complex64
  - name: widen-copy
    shape: [2, 3]
    strides: [1, 1]
    out_dtype: float32
    matrix: {dtype: [int8, float16]}
  - name: widen-empty
    shape: [0, 3]
    strides: [2, 2]
    out_dtype: float32
    matrix: {dtype: [int8, float16]}
  - name: widen-one-element
    shape: [1, 1]
    strides: [2, 3]
    out_dtype: float32
    matrix: {dtype: [int8, float16]}
  - name: widen-rank-4
    shape: [2, 3, 4, 5]
    strides: [1, 1, 2, 2]
    out_dtype: float32
    matrix: {dtype: [int8, float16]}
  - name: same-out-dtype
    shape: [3, 4]
    strides: [2, 3]
    dilation_value: 2
    dtype: int32
    out_dtype: int32

  # Vector and tiled kernels: innermost axes that fill whole vectors, then ones that leave a tail.
  - name: aligned
    shape: [2, 3, 2, 64]
    dilation_value: 3
    matrix: {dtype: *tuned, strides: [[1, 1, 2, 2], [1, 2, 3, 1], [1, 1, 1, 4]]}
  - name: tails
    shape: [1, 3, 2, 67]
    dilation_value: 3
    matrix: {dtype: *tuned, strides: [[1, 1, 2, 2], [1, 2, 3, 1], [1, 1, 1, 3]]}
  - name: aligned-wide-dtypes
    shape: [4, 16]
    strides: [2, 2]
    matrix: {dtype: [bfloat16, int32, float64]}
  - {name: aligned-cleared, shape: [1, 16, 4, 32], matrix: {strides: [[1, 1, 2, 2], [1, 2, 2, 1]]}}
  - {name: aligned-256, shape: [1, 256, 2, 256], strides: [1, 1, 2, 1], dilation_value: -7}
  - {name: width-17, shape: [3, 17], matrix: {strides: [[2, 1], [2, 2], [1, 8]]}}
  - {name: width-65, shape: [2, 65], matrix: {strides: [[2, 1], [3, 2]]}}
  - {name: tiles, shape: [1, 2, 67, 35], strides: [1, 1, 2, 3], matrix: {dilation_value: [0, -7]}}
  - name: batch-of-17
    shape: [17, 2, 3, 2]
    dilation_value: -7
    matrix: {strides: [[1, 1, 2, 2], [2, 1, 1, 3]]}

  # The other remainders that a vector loop can leave.
  - name: remainders-31-12
    shape: [1, 31, 2, 12]
    dilation_value: -7
    matrix: {strides: [[1, 1, 2, 2], [1, 2, 3, 1]]}
  - name: remainders-12-14
    shape: [1, 12, 2, 14]
    dilation_value: -7
    matrix: {strides: [[1, 1, 2, 2], [1, 2, 3, 1]]}
  - name: remainders-14-21
    shape: [1, 14, 2, 21]
    dilation_value: -7
    matrix: {strides: [[1, 1, 2, 2], [1, 2, 3, 1]]}
  - name: remainders-21-10
    shape: [1, 21, 2, 10]
    dilation_value: -7
    matrix: {strides: [[1, 1, 2, 2], [1, 2, 3, 1]]}
  - name: remainders-10-31
    shape: [1, 10, 2, 31]
    dilation_value: -7
    matrix: {strides: [[1, 1, 2, 2], [1, 2, 3, 1]]}

  # Each axis alone, the stride and the total, past what 8, 11, 15, 16 and 24 bits can count. A
  # small input can have a large output.
  - {name: first-axis-2053, shape: [2053, 2, 2, 2], strides: [2, 1, 3, 2], dilation_value: -7}
  - {name: second-axis-2053, shape: [2, 2053, 2, 2], strides: [2, 1, 3, 2], dilation_value: -7}
  - {name: third-axis-2053, shape: [2, 2, 2053, 2], strides: [2, 1, 3, 2], dilation_value: -7}
  - {name: last-axis-2053, shape: [2, 2, 2, 2053], strides: [2, 1, 3, 2], dilation_value: -7}
  - {name: total-2p15, shape: [2, 27, 23, 31], strides: [1, 1, 2, 2], dilation_value: -7}
  - name: total-2p16
    shape: [3, 20, 37, 41]
    strides: [1, 2, 1, 2]
    dilation_value: 3
    matrix: {dtype: *tuned}
  - {name: total-2p20, shape: [3, 45, 83, 97], strides: [1, 1, 2, 1], dilation_value: -7}
  - name: total-2p18-float16
    shape: [2, 112, 33, 41]
    strides: [1, 1, 1, 2]
    dilation_value: 3
    dtype: float16
  - name: total-2p16-int64
    shape: [2, 36, 29, 37]
    strides: [1, 1, 2, 1]
    dilation_value: 3
    dtype: int64
  - {name: output-2p16, shape: [37, 41], strides: [7, 8], matrix: {dilation_value: [0, -7]}}
  - name: stride-65539
    shape: [2, 3]
    dilation_value: -7
    matrix: {strides: [[65539, 1], [1, 65539]]}
  - {name: vector-65539, shape: [65539], strides: [3], dilation_value: -7}
  - {name: first-axis-65539, shape: [65539, 2, 1, 1], strides: [2, 1, 1, 1], dilation_value: -7}
  - {name: second-axis-65539, shape: [1, 65539, 2, 1], strides: [1, 2, 1, 1], dilation_value: -7}
  - {name: third-axis-65539, shape: [1, 1, 65539, 2], strides: [1, 1, 2, 1], dilation_value: -7}
  - {name: last-axis-65539, shape: [2, 1, 1, 65539], strides: [1, 1, 1, 2], dilation_value: -7}
  - {name: output-2p24, shape: [1031, 259], strides: [8, 8], dilation_value: 3, dtype: int8}
  - {name: total-2p24, shape: [2, 8388617], strides: [2, 1], dilation_value: 3, dtype: int8}

  # A fast path may need several conditions at once. The sections above vary few things at a time;
  # these cases bring together the dtypes, ranks, parameters and sizes that do not meet there.
  - {name: mixed-01, shape: [1, 64], strides: [1, 8], dilation_value: 5, dtype: int64}
  - name: mixed-02
    shape: [65, 3]
    strides: [1, 5]
    dilation_value: 5
    out_dtype: float32
    dtype: bfloat16
  - name: mixed-03
    shape: [1, 259]
    strides: [1, 4]
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}
  - name: mixed-04
    shape: [1, 259]
    strides: [1, 1]
    dilation_value: 5
    out_dtype: float32
    dtype: bfloat16
  - name: mixed-05
    shape: [1, 259]
    strides: [1, 3]
    dilation_value: 5
    out_dtype: float32
    dtype: bfloat16
  - {name: mixed-06, shape: [9, 64], strides: [2, 4], out_dtype: float32, dtype: float16}
  - name: mixed-07
    shape: [65, 16]
    strides: [1, 9]
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}
  - name: mixed-08
    shape: [17, 65]
    strides: [1, 9]
    dilation_value: 5
    out_dtype: complex128
    dtype: complex64
  - name: mixed-09
    shape: [7, 259]
    strides: [1, 5]
    dilation_value: 5
    out_dtype: complex128
    dtype: float64
  - {name: mixed-10, shape: [64, 64], strides: [1, 2], out_dtype: int32, dtype: bool}
  - {name: mixed-11, shape: [65, 64], strides: [3, 1], dilation_value: 5, out_dtype: float64}
  - name: mixed-12
    shape: [65, 64]
    strides: [1, 1]
    dilation_value: 5
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - name: mixed-13
    shape: [65, 65]
    strides: [1, 2]
    dilation_value: 5
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - {name: mixed-14, shape: [67, 67], strides: [4, 1], dilation_value: 5, dtype: int64}
  - name: mixed-15
    shape: [0, 65, 32]
    strides: [1, 4, 1]
    dilation_value: 5
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - name: mixed-16
    shape: [1, 259, 1]
    strides: [3, 9, 1]
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - name: mixed-17
    shape: [9, 1, 64]
    strides: [1, 8, 1]
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}
  - {name: mixed-18, shape: [1, 4, 259], strides: [1, 9, 1], out_dtype: float64, dtype: int32}
  - {name: mixed-19, shape: [1, 65, 32], strides: [1, 5, 1], out_dtype: int32, dtype: int16}
  - {name: mixed-20, shape: [1, 64, 33], strides: [2, 1, 2], out_dtype: float32, dtype: bfloat16}
  - name: mixed-21
    shape: [9, 16, 16]
    strides: [1, 2, 1]
    dilation_value: 5
    out_dtype: complex128
    dtype: float64
  - {name: mixed-22, shape: [9, 1, 259], strides: [1, 4, 1], out_dtype: float32, dtype: float16}
  - name: mixed-23
    shape: [1, 64, 64]
    strides: [3, 1, 1]
    dilation_value: 5
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}
  - name: mixed-24
    shape: [2, 131, 16]
    strides: [1, 1, 2]
    dilation_value: 5
    out_dtype: float64
    dtype: int32
  - name: mixed-25
    shape: [1, 67, 67]
    strides: [3, 1, 1]
    dilation_value: 5
    out_dtype: float32
    dtype: float16
  - name: mixed-26
    shape: [0, 8, 1, 259]
    strides: [1, 6, 6, 1]
    dilation_value: 5
    out_dtype: float32
    dtype: float16
  - {name: mixed-27, shape: [9, 1, 1, 64], strides: [2, 6, 6, 1], out_dtype: float64, dtype: int32}
  - name: mixed-28
    shape: [9, 64, 2, 1]
    strides: [1, 1, 9, 9]
    dilation_value: 5
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - name: mixed-29
    shape: [5, 64, 2, 2]
    strides: [2, 1, 1, 5]
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - name: mixed-30
    shape: [1, 259, 1, 8]
    strides: [1, 1, 9, 1]
    dilation_value: 5
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}
  - name: mixed-31
    shape: [9, 259, 1, 1]
    strides: [2, 1, 8, 1]
    out_dtype: float32
    dtype: float16
  - name: mixed-32
    shape: [1, 67, 1, 64]
    strides: [2, 1, 4, 1]
    dilation_value: 1
    out_dtype: int32
    dtype: bool
  - name: mixed-33
    shape: [1, 64, 1, 131]
    strides: [3, 1, 8, 1]
    out_dtype: complex128
    dtype: float64
  - {name: mixed-34, shape: [1, 64, 1, 259], strides: [1, 1, 4, 1], out_dtype: int32, dtype: uint8}
  - name: mixed-35
    shape: [1, 64, 65, 16]
    strides: [3, 1, 1, 1]
    out_dtype: complex128
    dtype: complex64
  - name: mixed-36
    shape: [0, 64, 3, 3, 3]
    strides: [3, 1, 1, 1, 8]
    out_dtype: float32
    dtype: bfloat16
  - name: mixed-37
    shape: [1, 1, 3, 67, 1]
    strides: [1, 1, 1, 1, 8]
    dilation_value: 5
    out_dtype: complex128
    dtype: float64
  - name: mixed-38
    shape: [9, 1, 3, 3, 3]
    strides: [1, 1, 1, 9, 1]
    out_dtype: float32
    dtype: float16
  - name: mixed-39
    shape: [1, 64, 3, 3, 3]
    strides: [3, 1, 1, 2, 2]
    dilation_value: 5
    out_dtype: float64
    dtype: int32
  - {name: mixed-40, shape: [1, 4, 3, 1, 259], strides: [3, 1, 1, 3, 3], dtype: int64}
  - name: mixed-41
    shape: [9, 4, 3, 1, 32]
    strides: [2, 1, 1, 1, 1]
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - name: mixed-42
    shape: [1, 65, 3, 1, 32]
    strides: [3, 1, 1, 9, 1]
    out_dtype: float32
    dtype: bfloat16
  - name: mixed-43
    shape: [1, 64, 3, 1, 33]
    strides: [1, 1, 1, 5, 1]
    dilation_value: 5
    out_dtype: int32
    dtype: int8
  - name: mixed-44
    shape: [9, 259, 3, 1, 1]
    strides: [1, 1, 1, 4, 4]
    dilation_value: 5
    out_dtype: float64
    dtype: int32
  - name: mixed-45
    shape: [1, 16, 3, 1, 259]
    strides: [3, 1, 1, 4, 1]
    dilation_value: 5
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - name: mixed-46
    shape: [1, 1, 2, 3, 1, 65]
    strides: [2, 1, 1, 3, 8, 1]
    dilation_value: 5
    dtype: int16
    quant: {scale: 0.5, zero_point: 300}
  - {name: mixed-47, shape: [5, 1, 2, 3, 1, 32], strides: [1, 1, 1, 1, 6, 6], dtype: int64}
  - name: mixed-48
    shape: [9, 65, 2, 3, 1, 1]
    strides: [2, 1, 1, 1, 6, 1]
    dilation_value: 5
    dtype: uint8
    quant: {scale: 0.5, zero_point: 131}
  - name: mixed-49
    shape: [1, 16, 2, 3, 1, 64]
    strides: [1, 1, 1, 1, 5, 1]
    dilation_value: 5
    out_dtype: float32
    dtype: float16
  - name: mixed-50
    shape: [1, 64, 2, 3, 19, 1]
    strides: [1, 1, 1, 1, 1, 4]
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}

  # Division by a rounded reciprocal first goes wrong at 41 in float32, and at 49 in float64.
  - {name: reciprocal, shape: [2, 3], matrix: {strides: [[41, 49], [49, 41]]}}
  - {name: reciprocal-sizes, shape: [1, 2, 49, 41], strides: [1, 1, 2, 3]}

  # More axes than a fixed array of 8 sizes holds.
  - {name: nine-axes, shape: [2, 1, 2, 1, 2, 1, 3, 1, 2], strides: [2, 1, 1, 1, 3, 1, 1, 1, 2]}

  # Powers of two throughout, with rows of a whole 4 KiB page, as in aligned kernels.
  - {name: page-rows, shape: [1, 16, 16, 1024], strides: [1, 1, 2, 2]}

  # Large tensors in the forms that the other large cases leave out.
  - {name: many-per-plane, shape: [1, 1, 257, 259], strides: [1, 1, 2, 2], dtype: uint8}
  - name: many-quantised
    shape: [2, 3, 11, 29, 37]
    strides: [1, 1, 2, 1, 2]
    dtype: int8
    quant: {scale: 0.5, zero_point: -3}
  - {name: many-bfloat16, shape: [7, 97, 101], strides: [1, 2, 2], dtype: bfloat16}
