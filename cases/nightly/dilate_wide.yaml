# dilate: full cross products of what the default suite only samples.
op: dilate
cases:
  # Every choice of strides up to 3 on three axes, at each element size.
  - name: strides
    shape: [3, 2, 5]
    matrix:
      dtype: &widths [uint8, float16, int32, float64]
      strides:
        - [1, 1, 1]
        - [1, 1, 2]
        - [1, 1, 3]
        - [1, 2, 1]
        - [1, 2, 2]
        - [1, 2, 3]
        - [1, 3, 1]
        - [1, 3, 2]
        - [1, 3, 3]
        - [2, 1, 1]
        - [2, 1, 2]
        - [2, 1, 3]
        - [2, 2, 1]
        - [2, 2, 2]
        - [2, 2, 3]
        - [2, 3, 1]
        - [2, 3, 2]
        - [2, 3, 3]
        - [3, 1, 1]
        - [3, 1, 2]
        - [3, 1, 3]
        - [3, 2, 1]
        - [3, 2, 2]
        - [3, 2, 3]
        - [3, 3, 1]
        - [3, 3, 2]
        - [3, 3, 3]
      dilation_value: [0, 5]

  # Every dtype at every rank.
  - name: dtypes-rank-0
    shape: []
    strides: []
    matrix:
      dtype: &every-dtype
        [bool, int8, uint8, int16, uint16, int32, uint32, int64, uint64, float16, bfloat16, float32,
         float64, float8_e4m3fn, float8_e5m2, complex64, complex128, float8_e4m3fnuz,
         float8_e5m2fnuz, float8_e4m3b11fnuz, float8_e4m3, float8_e3m4]
      dilation_value: [0, 1]
  - name: dtypes-rank-1
    shape: [3]
    strides: [2]
    matrix: {dtype: *every-dtype, dilation_value: [0, 1]}
  - name: dtypes-rank-2
    shape: [3, 2]
    strides: [2, 3]
    matrix: {dtype: *every-dtype, dilation_value: [0, 1]}
  - name: dtypes-rank-3
    shape: [3, 2, 4]
    strides: [2, 3, 1]
    matrix: {dtype: *every-dtype, dilation_value: [0, 1]}
  - name: dtypes-rank-4
    shape: [3, 2, 4, 2]
    strides: [2, 3, 1, 2]
    matrix: {dtype: *every-dtype, dilation_value: [0, 1]}
  - name: dtypes-rank-5
    shape: [3, 2, 4, 2, 1]
    strides: [2, 3, 1, 2, 4]
    matrix: {dtype: *every-dtype, dilation_value: [0, 1]}
  - name: dtypes-rank-6
    shape: [3, 2, 4, 2, 1, 3]
    strides: [2, 3, 1, 2, 4, 2]
    matrix: {dtype: *every-dtype, dilation_value: [0, 1]}

  # Every exact conversion, with the innermost axis dilated and not.
  - name: widen-bool
    shape: [2, 3, 17]
    dtype: bool
    matrix:
      strides: [[1, 2, 1], [2, 1, 3]]
      out_dtype:
        [int8, uint8, int16, uint16, int32, uint32, int64, uint64, float16, bfloat16, float32,
         float64, float8_e4m3fn, float8_e5m2, complex64, complex128, float8_e4m3fnuz,
         float8_e5m2fnuz, float8_e4m3b11fnuz, float8_e4m3, float8_e3m4]
  - name: widen-int8
    shape: [2, 3, 17]
    dtype: int8
    matrix:
      strides: [[1, 2, 1], [2, 1, 3]]
      out_dtype: [int16, int32, int64, float16, bfloat16, float32, float64, complex64, complex128]
  - name: widen-uint8
    shape: [2, 3, 17]
    dtype: uint8
    matrix:
      strides: [[1, 2, 1], [2, 1, 3]]
      out_dtype:
        [int16, uint16, int32, uint32, int64, uint64, float16, bfloat16, float32, float64,
         complex64, complex128]
  - name: widen-int16
    shape: [2, 3, 17]
    dtype: int16
    matrix:
      strides: [[1, 2, 1], [2, 1, 3]]
      out_dtype: [int32, int64, float32, float64, complex64, complex128]
  - name: widen-uint16
    shape: [2, 3, 17]
    dtype: uint16
    matrix:
      strides: [[1, 2, 1], [2, 1, 3]]
      out_dtype: [int32, uint32, int64, uint64, float32, float64, complex64, complex128]
  - name: widen-int32
    shape: [2, 3, 17]
    dtype: int32
    matrix: {strides: [[1, 2, 1], [2, 1, 3]], out_dtype: [int64, float64, complex128]}
  - name: widen-uint32
    shape: [2, 3, 17]
    dtype: uint32
    matrix: {strides: [[1, 2, 1], [2, 1, 3]], out_dtype: [int64, uint64, float64, complex128]}
  - name: widen-float16
    shape: [2, 3, 17]
    dtype: float16
    matrix: {strides: [[1, 2, 1], [2, 1, 3]], out_dtype: [float32, float64, complex64, complex128]}
  - name: widen-bfloat16
    shape: [2, 3, 17]
    dtype: bfloat16
    matrix: {strides: [[1, 2, 1], [2, 1, 3]], out_dtype: [float32, float64, complex64, complex128]}
  - name: widen-float32
    shape: [2, 3, 17]
    dtype: float32
    matrix: {strides: [[1, 2, 1], [2, 1, 3]], out_dtype: [float64, complex64, complex128]}
  - name: widen-float64
    shape: [2, 3, 17]
    dtype: float64
    matrix: {strides: [[1, 2, 1], [2, 1, 3]], out_dtype: [complex128]}
  - name: widen-float8_e4m3fn
    shape: [2, 3, 17]
    dtype: float8_e4m3fn
    matrix:
      strides: [[1, 2, 1], [2, 1, 3]]
      out_dtype: [float16, bfloat16, float32, float64, complex64, complex128]
  - name: widen-float8_e5m2
    shape: [2, 3, 17]
    dtype: float8_e5m2
    matrix:
      strides: [[1, 2, 1], [2, 1, 3]]
      out_dtype: [float16, bfloat16, float32, float64, complex64, complex128]
  - name: widen-complex64
    shape: [2, 3, 17]
    dtype: complex64
    matrix: {strides: [[1, 2, 1], [2, 1, 3]], out_dtype: [complex128]}
  - name: widen-float8_e4m3fnuz
    shape: [2, 3, 17]
    dtype: float8_e4m3fnuz
    matrix:
      strides: [[1, 2, 1], [2, 1, 3]]
      out_dtype: [float16, bfloat16, float32, float64, complex64, complex128]
  - name: widen-float8_e5m2fnuz
    shape: [2, 3, 17]
    dtype: float8_e5m2fnuz
    matrix:
      strides: [[1, 2, 1], [2, 1, 3]]
      out_dtype: [float16, bfloat16, float32, float64, complex64, complex128]
  - name: widen-float8_e4m3b11fnuz
    shape: [2, 3, 17]
    dtype: float8_e4m3b11fnuz
    matrix:
      strides: [[1, 2, 1], [2, 1, 3]]
      out_dtype: [float16, bfloat16, float32, float64, complex64, complex128]
  - name: widen-float8_e4m3
    shape: [2, 3, 17]
    dtype: float8_e4m3
    matrix:
      strides: [[1, 2, 1], [2, 1, 3]]
      out_dtype: [float16, bfloat16, float32, float64, complex64, complex128]
  - name: widen-float8_e3m4
    shape: [2, 3, 17]
    dtype: float8_e3m4
    matrix:
      strides: [[1, 2, 1], [2, 1, 3]]
      out_dtype: [float16, bfloat16, float32, float64, complex64, complex128]

  # Innermost axes on both sides of each vector width.
  - name: width
    dilation_value: 5
    matrix:
      shape:
        - [3, 4]
        - [3, 7]
        - [3, 8]
        - [3, 9]
        - [3, 15]
        - [3, 16]
        - [3, 31]
        - [3, 32]
        - [3, 33]
        - [3, 64]
        - [3, 65]
        - [3, 128]
        - [3, 129]
      strides: [[2, 1], [1, 2], [2, 3], [3, 4]]
      dtype: [int8, uint8, float16, bfloat16, int32, float32, float64]

  # An output past 2^31, where a signed 32-bit offset wraps. The input is small, so the worker holds
  # little more than two 2 GiB tensors.
  - {name: output-2p31, shape: [182, 182], strides: [257, 257], dilation_value: 3, dtype: int8}
