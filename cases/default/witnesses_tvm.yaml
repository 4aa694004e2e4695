# Defects of TVM and of ExecuTorch's portable kernels. Each case is small and shows one.
cases:
  # The middle column lies exactly between columns 0 and 1, where rounding to even goes down.
  - name: align-corners-tie-nhwc
    op: resize_nearest
    shape: [1, 4, 2, 1]
    layout: NHWC
    sizes: [2, 3]
    coordinates: align_corners
    rounding: round_prefer_ceil

  # A compiler encodes a float8 fill value itself, apart from the tensor's data.
  - name: pad-e5m2-minus-zero
    op: pad
    shape: [1]
    dtype: float8_e5m2
    pad_width: [[0, 1]]
    constant_values: -0.0
  - name: pad-e5m2fnuz-one
    op: pad
    shape: [1]
    dtype: float8_e5m2fnuz
    pad_width: [[0, 1]]
    constant_values: 1.0

  # A compiler that bounds the accesses to a buffer meets unsigned writes and signed reads.
  - name: unsigned-scatter-then-reflect
    shapes: [[1, 2], [1, 2]]
    steps:
      - {op: scatter_nd, indices: [[0]], index_dtype: uint32}
      - {op: border_pad, pad_width: [[0, 0], [0, 1]], border: reflect}

  # As it moves nothing, it may be taken for a reshape, to which a size of 0 can mean "copy".
  - name: empty-slice-of-empty
    op: slice
    shape: [3, 0]
    starts: [1]
    ends: [1]
    axes: [0]

  # With axes of size 1, strides fit both layouts, and two passes may each choose another.
  - name: channels-last-pixel-shuffled
    shape: [1, 1, 1, 4]
    steps:
      - {op: transpose, axes: [0, 3, 1, 2]}
      - {op: pixel_shuffle, upscale_factor: 2}
