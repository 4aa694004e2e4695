# What `opconform explore` found beyond the other files, each as the smallest case that shows it.
cases:
  # An axis shorter than its block, where a leak into the padding meets a second effect: 64-bit
  # values that are narrowed, or a convolution that reads the padding.
  - name: short-axis-int64
    op: space_to_batch
    shape: [1, 2, 1, 1]
    dtype: int64
    block_shape: [1, 2, 1]
    paddings: [[0, 0], [0, 1], [0, 0]]
    layout: NHWC
  - name: short-axis-then-conv
    shape: [1, 1, 2, 1]
    steps:
      - {op: space_to_batch, block_shape: [1, 2], paddings: [[0, 0], [0, 1]], layout: NCHW}
      - {op: conv2d, kernel_shape: [1, 1], out_channels: 1}

  # A crop makes the next step's input short, or empty, though the chain's own input is neither.
  - name: cropped-short-then-padded
    shape: [4, 1, 1, 1]
    steps:
      - {op: batch_to_space, block_shape: [2, 1], crops: [[1, 0], [0, 0]], layout: NHWC}
      - {op: space_to_batch, block_shape: [2, 1], paddings: [[0, 1], [0, 0]], layout: NHWC}
  - name: cropped-empty-then-padded
    shape: [3, 1, 1, 1]
    steps:
      - {op: batch_to_space, block_shape: [3, 1], crops: [[1, 2], [0, 0]], layout: NHWC}
      - {op: space_to_batch, block_shape: [1, 1], paddings: [[0, 1], [0, 0]], layout: NHWC}

  # A transpose that moves only axes of 0 and 1 looks like a reshape, where 0 may mean "copy".
  - name: empty-transpose
    op: transpose
    shape: [1, 0, 1, 1]
    axes: [0, 3, 1, 2]
  - name: empty-transpose-then-s2b
    shape: [1, 0, 1, 1]
    steps:
      - {op: transpose, axes: [0, 2, 1, 3]}
      - {op: space_to_batch, block_shape: [2, 1], paddings: [[0, 0], [0, 0]], layout: NCHW}

  # With a size of 2 it may reach the kernel, whose loop expects an element.
  - name: empty-transpose-matrix
    op: transpose
    shape: [0, 2]
    axes: [1, 0]

  # Empty tensors between two steps, where the runtime allocates them and not the caller.
  - name: empty-s2b-then-b2s
    shape: [0, 1, 1]
    steps:
      - {op: space_to_batch, block_shape: [1], paddings: [[0, 0]], layout: NHWC}
      - {op: batch_to_space, block_shape: [1], crops: [[0, 0]], layout: NHWC}
  - name: empty-dequantize-then-s2d
    shape: [1, 2, 2, 0]
    dtype: int8
    steps:
      - {op: dequantize, scale: 0.5, zero_point: 3}
      - {op: space_to_depth, block_size: 2, mode: DCR, layout: NHWC}

  # (size - 1) * stride + 1 is negative for an empty axis, and a copy loop may still run once.
  - name: pad-then-dilate-empty-axis
    shape: [0, 1, 1, 1]
    steps:
      - {op: pad, pad_width: [[0, 0], [0, 0], [0, 0], [0, 0]]}
      - {op: dilate, strides: [2, 1, 1, 1]}
  - name: pad-then-dilate-beside-empty-axis
    shape: [1, 0, 1, 1]
    steps:
      - {op: pad, pad_width: [[0, 0], [0, 0], [0, 0], [0, 0]]}
      - {op: dilate, strides: [1, 1, 2, 1]}
  - name: transpose-then-dilate-beside-empty-axis
    shape: [0, 1, 1, 1, 1]
    steps:
      - {op: transpose, axes: [0, 4, 1, 2, 3]}
      - {op: dilate, strides: [1, 1, 1, 1, 2]}
  - name: dilate-twice-empty-axis
    shape: [1, 1, 1, 0]
    steps:
      - {op: dilate, strides: [1, 1, 1, 2]}
      - {op: dilate, strides: [1, 1, 1, 1]}
  - name: dilate-twice-beside-empty-axis
    shape: [1, 1, 0, 1]
    steps:
      - {op: dilate, strides: [1, 1, 1, 1]}
      - {op: dilate, strides: [1, 1, 1, 2]}

  # A compiler encodes a float8 fill value itself, apart from the tensor's data.
  - name: dilate-e3m4-minus-zero
    op: dilate
    shape: [2]
    dtype: float8_e3m4
    strides: [2]
    dilation_value: -0.0
  - name: dilate-twice-e5m2-minus-zero
    shape: [1, 1, 2, 1]
    dtype: float8_e5m2
    steps:
      - {op: dilate, strides: [1, 1, 1, 1], dilation_value: -0.0}
      - {op: dilate, strides: [1, 1, 2, 1], dilation_value: -0.0}
  - name: pad-e4m3fnuz-one
    op: pad
    shape: [1, 1, 1, 1]
    dtype: float8_e4m3fnuz
    pad_width: [[0, 0], [0, 0], [0, 1], [0, 0]]
    constant_values: 1.0

  # The input holds a -0.0, which a kernel that goes through a wider type may lose.
  - name: pad-e5m2
    op: pad
    shape: [1, 1, 2, 1]
    dtype: float8_e5m2
    pad_width: [[0, 0], [0, 0], [0, 1], [0, 0]]

  # A kernel as large as the image is one matrix product, unless the image is padded at its end.
  # The batch is large so that the case is given threads, whose kernel has that shortcut.
  - name: conv-as-large-as-image-threaded
    op: conv2d
    shape: [32768, 1, 2, 1]
    kernel_shape: [1, 2]
    out_channels: 1
    pads: [0, 0, 0, 1]
    layout: NHWC
