# Convolutions beside the operators. Weights and inputs are small whole numbers and scales are
# powers of two, so the arithmetic is exact in any order.
cases:
  # space_to_batch, convolution, batch_to_space is how TensorFlow spells a dilated convolution.
  # Converters fuse it, and must work out the padding from the paddings and crops.
  - name: dilated-valid
    shape: [1, 6, 8, 2]
    steps:
      - {op: space_to_batch, block_shape: [2, 2]}
      - {op: conv2d, kernel_shape: [2, 2], out_channels: 3, layout: NHWC}
      - {op: batch_to_space, block_shape: [2, 2]}
  - name: dilated-same
    shape: [1, 4, 6, 2]
    steps:
      - {op: space_to_batch, block_shape: [2, 2], paddings: [[2, 2], [2, 2]]}
      - {op: conv2d, kernel_shape: [3, 3], out_channels: 3, layout: NHWC}
      - {op: batch_to_space, block_shape: [2, 2]}
  - name: dilated-same-odd
    shape: [2, 5, 7, 2]
    steps:
      - {op: space_to_batch, block_shape: [2, 2], paddings: [[2, 3], [2, 3]]}
      - {op: conv2d, kernel_shape: [3, 3], out_channels: 3, layout: NHWC}
      - {op: batch_to_space, block_shape: [2, 2], crops: [[0, 1], [0, 1]]}
  - name: dilated-valid-odd
    shape: [1, 7, 5, 2]
    steps:
      - {op: space_to_batch, block_shape: [2, 2], paddings: [[0, 1], [0, 1]]}
      - {op: conv2d, kernel_shape: [2, 2], out_channels: 3, layout: NHWC}
      - {op: batch_to_space, block_shape: [2, 2], crops: [[0, 1], [0, 1]]}
  - name: dilated-same-even-kernel
    shape: [1, 4, 4, 1]
    steps:
      - {op: space_to_batch, block_shape: [2, 2], paddings: [[1, 1], [1, 1]]}
      - {op: conv2d, kernel_shape: [2, 2], layout: NHWC}
      - {op: batch_to_space, block_shape: [2, 2]}
  - name: dilated-unequal
    shape: [1, 4, 6, 2]
    steps:
      - {op: space_to_batch, block_shape: [2, 3], paddings: [[2, 2], [3, 3]]}
      - {op: conv2d, kernel_shape: [3, 3], out_channels: 3, layout: NHWC}
      - {op: batch_to_space, block_shape: [2, 3]}
  - name: dilated-depthwise
    shape: [1, 4, 6, 3]
    steps:
      - {op: space_to_batch, block_shape: [2, 2], paddings: [[2, 2], [2, 2]]}
      - {op: conv2d, kernel_shape: [3, 3], group: 3, layout: NHWC}
      - {op: batch_to_space, block_shape: [2, 2]}
  - name: dilated-relu
    shape: [1, 4, 6, 2]
    steps:
      - {op: space_to_batch, block_shape: [2, 2], paddings: [[2, 2], [2, 2]]}
      - {op: conv2d, kernel_shape: [3, 3], out_channels: 3, layout: NHWC}
      - {op: relu}
      - {op: batch_to_space, block_shape: [2, 2]}
  - name: dilated-first
    shape: [1, 2, 4, 6]
    steps:
      - {op: space_to_batch, block_shape: [2, 2], paddings: [[2, 2], [2, 2]], layout: NCHW}
      - {op: conv2d, kernel_shape: [3, 3], out_channels: 3, layout: NCHW}
      - {op: batch_to_space, block_shape: [2, 2], layout: NCHW}

  # Lopsided margins. The output often has the size that SAME or VALID padding would give, but not
  # its values.
  - name: lopsided-before
    shape: [1, 4, 4, 1]
    steps:
      - {op: space_to_batch, block_shape: [2, 2], paddings: [[2, 0], [2, 0]]}
      - {op: conv2d, kernel_shape: [2, 2], layout: NHWC}
      - {op: batch_to_space, block_shape: [2, 2]}
  - name: lopsided-after
    shape: [1, 4, 4, 1]
    steps:
      - {op: space_to_batch, block_shape: [2, 2], paddings: [[0, 2], [0, 2]]}
      - {op: conv2d, kernel_shape: [2, 2], layout: NHWC}
      - {op: batch_to_space, block_shape: [2, 2]}
  - name: lopsided-causal
    shape: [1, 4, 6, 2]
    steps:
      - {op: space_to_batch, block_shape: [2, 2], paddings: [[4, 0], [2, 2]]}
      - {op: conv2d, kernel_shape: [3, 3], out_channels: 3, layout: NHWC}
      - {op: batch_to_space, block_shape: [2, 2]}
  - name: lopsided-depthwise
    shape: [1, 4, 6, 3]
    steps:
      - {op: space_to_batch, block_shape: [2, 2], paddings: [[3, 1], [1, 3]]}
      - {op: conv2d, kernel_shape: [3, 3], group: 3, layout: NHWC}
      - {op: batch_to_space, block_shape: [2, 2]}
  - name: lopsided-crops
    shape: [1, 5, 5, 1]
    steps:
      - {op: space_to_batch, block_shape: [2, 2], paddings: [[2, 3], [2, 3]]}
      - {op: conv2d, kernel_shape: [3, 3], layout: NHWC}
      - {op: batch_to_space, block_shape: [2, 2], crops: [[1, 0], [1, 0]]}
  - name: crops-past-paddings
    shape: [1, 8, 8, 1]
    steps:
      - {op: space_to_batch, block_shape: [2, 2]}
      - {op: conv2d, kernel_shape: [2, 2], layout: NHWC}
      - {op: batch_to_space, block_shape: [2, 2], crops: [[1, 0], [0, 2]]}
  - name: paddings-past-same
    shape: [1, 4, 4, 1]
    steps:
      - {op: space_to_batch, block_shape: [2, 2], paddings: [[3, 3], [3, 3]]}
      - {op: conv2d, kernel_shape: [2, 2], layout: NHWC}
      - {op: batch_to_space, block_shape: [2, 2]}
  - name: lopsided-first
    shape: [1, 1, 4, 4]
    steps:
      - {op: space_to_batch, block_shape: [2, 2], paddings: [[2, 0], [2, 0]], layout: NCHW}
      - {op: conv2d, kernel_shape: [2, 2], layout: NCHW}
      - {op: batch_to_space, block_shape: [2, 2], layout: NCHW}

  # Near misses: the convolution pads, strides or dilates by itself, or the two blocks differ.
  - name: conv-padded
    shape: [1, 4, 6, 2]
    steps:
      - {op: space_to_batch, block_shape: [2, 2]}
      - {op: conv2d, kernel_shape: [3, 3], pads: [1, 1, 1, 1], layout: NHWC}
      - {op: batch_to_space, block_shape: [2, 2]}
  - name: conv-strided
    shape: [1, 8, 12, 1]
    steps:
      - {op: space_to_batch, block_shape: [2, 2]}
      - {op: conv2d, kernel_shape: [2, 2], strides: [2, 2], layout: NHWC}
      - {op: batch_to_space, block_shape: [2, 2]}
  - name: conv-dilated
    shape: [1, 8, 10, 1]
    steps:
      - {op: space_to_batch, block_shape: [2, 2]}
      - {op: conv2d, kernel_shape: [2, 2], dilations: [2, 2], layout: NHWC}
      - {op: batch_to_space, block_shape: [2, 2]}
  - name: blocks-exchanged
    shape: [1, 6, 9, 1]
    steps:
      - {op: space_to_batch, block_shape: [2, 3]}
      - {op: conv2d, kernel_shape: [2, 2], layout: NHWC}
      - {op: batch_to_space, block_shape: [3, 2]}
  - name: blocks-differ
    shape: [1, 6, 6, 1]
    steps:
      - {op: space_to_batch, block_shape: [2, 2]}
      - {op: conv2d, kernel_shape: [2, 2], layout: NHWC}
      - {op: batch_to_space, block_shape: [1, 4]}
  - name: conv-padded-first
    shape: [1, 2, 4, 6]
    steps:
      - {op: space_to_batch, block_shape: [2, 2], layout: NCHW}
      - {op: conv2d, kernel_shape: [3, 3], pads: [1, 1, 1, 1], layout: NCHW}
      - {op: batch_to_space, block_shape: [2, 2], layout: NCHW}
  - name: conv-strided-first
    shape: [1, 1, 8, 12]
    steps:
      - {op: space_to_batch, block_shape: [2, 2], layout: NCHW}
      - {op: conv2d, kernel_shape: [2, 2], strides: [2, 2], layout: NCHW}
      - {op: batch_to_space, block_shape: [2, 2], layout: NCHW}
  - name: conv-dilated-first
    shape: [1, 1, 8, 10]
    steps:
      - {op: space_to_batch, block_shape: [2, 2], layout: NCHW}
      - {op: conv2d, kernel_shape: [2, 2], dilations: [2, 2], layout: NCHW}
      - {op: batch_to_space, block_shape: [2, 2], layout: NCHW}
  - name: blocks-exchanged-first
    shape: [1, 1, 6, 9]
    steps:
      - {op: space_to_batch, block_shape: [2, 3], layout: NCHW}
      - {op: conv2d, kernel_shape: [2, 2], layout: NCHW}
      - {op: batch_to_space, block_shape: [3, 2], layout: NCHW}
  - name: blocks-differ-first
    shape: [1, 1, 6, 6]
    steps:
      - {op: space_to_batch, block_shape: [2, 2], layout: NCHW}
      - {op: conv2d, kernel_shape: [2, 2], layout: NCHW}
      - {op: batch_to_space, block_shape: [1, 4], layout: NCHW}

  # A convolution before a shuffle, which optimisers turn into a transposed convolution or fold into
  # reordered weights.
  - name: conv-d2s-dcr
    shape: [1, 2, 4, 5]
    steps:
      - {op: conv2d, kernel_shape: [3, 3], out_channels: 8, pads: [1, 1, 1, 1]}
      - {op: depth_to_space, block_size: 2, mode: DCR, layout: NCHW}
  - name: conv-d2s-crd
    shape: [2, 2, 4, 5]
    steps:
      - {op: conv2d, kernel_shape: [3, 3], out_channels: 8, pads: [1, 1, 1, 1]}
      - {op: depth_to_space, block_size: 2, mode: CRD, layout: NCHW}
  - name: conv-d2s-last
    shape: [2, 4, 5, 2]
    steps:
      - {op: conv2d, kernel_shape: [3, 3], out_channels: 8, pads: [1, 1, 1, 1], layout: NHWC}
      - {op: depth_to_space, block_size: 2, mode: DCR, layout: NHWC}
  - name: pointwise-d2s
    shape: [1, 3, 2, 4]
    steps:
      - {op: conv2d, kernel_shape: [1, 1], out_channels: 18}
      - {op: depth_to_space, block_size: 3, mode: CRD, layout: NCHW}
  - name: pointwise-d2s-last
    shape: [1, 2, 4, 3]
    steps:
      - {op: conv2d, kernel_shape: [1, 1], out_channels: 18, layout: NHWC}
      - {op: depth_to_space, block_size: 3, mode: DCR, layout: NHWC}
  - name: conv-16-channels-d2s
    shape: [1, 16, 3, 5]
    steps:
      - {op: conv2d, kernel_shape: [1, 1], out_channels: 64}
      - {op: depth_to_space, block_size: 2, mode: CRD, layout: NCHW}
  - name: conv-16-channels-d2s-dcr
    shape: [1, 16, 3, 5]
    steps:
      - {op: conv2d, kernel_shape: [1, 1], out_channels: 64}
      - {op: depth_to_space, block_size: 2, mode: DCR, layout: NCHW}
  - name: conv-relu-pixel-shuffle
    shape: [1, 2, 4, 5]
    steps:
      - {op: conv2d, kernel_shape: [3, 3], out_channels: 12, pads: [1, 1, 1, 1]}
      - {op: relu}
      - {op: pixel_shuffle, upscale_factor: 2}
  - name: grouped-conv-channel-shuffle
    shape: [1, 4, 3, 5]
    steps:
      - {op: conv2d, kernel_shape: [1, 1], out_channels: 6, group: 2}
      - {op: channel_shuffle, groups: 2}
  - name: conv-16-channels-channel-shuffle
    shape: [1, 16, 3, 5]
    steps:
      - {op: conv2d, kernel_shape: [1, 1], out_channels: 32}
      - {op: channel_shuffle, groups: 2}
  - name: quantised-conv-d2s
    shape: [1, 2, 4, 5]
    dtype: int8
    steps:
      - {op: dequantize, scale: 1.0, zero_point: 3}
      - {op: conv2d, kernel_shape: [1, 1], out_channels: 8}
      - {op: depth_to_space, block_size: 2, mode: CRD, layout: NCHW}
      - {op: quantize, scale: 1.0, zero_point: -5, dtype: int8}

  # An operator before a convolution, which optimisers turn into a strided or a transposed one.
  - name: s2d-conv
    shape: [1, 2, 4, 6]
    steps:
      - {op: space_to_depth, block_size: 2, mode: DCR, layout: NCHW}
      - {op: conv2d, kernel_shape: [1, 1], out_channels: 3}
  - name: s2d-conv-last
    shape: [1, 4, 6, 2]
    steps:
      - {op: space_to_depth, block_size: 2, mode: DCR, layout: NHWC}
      - {op: conv2d, kernel_shape: [2, 2], out_channels: 3, layout: NHWC}
  - name: pixel-unshuffle-conv
    shape: [1, 2, 4, 6]
    steps:
      - {op: pixel_unshuffle, downscale_factor: 2}
      - {op: conv2d, kernel_shape: [1, 1], out_channels: 3}
  - name: channel-shuffle-depthwise
    shape: [1, 6, 4, 5]
    steps:
      - {op: channel_shuffle, groups: 2}
      - {op: conv2d, kernel_shape: [3, 3], group: 6, pads: [1, 1, 1, 1]}
  - name: dilate-conv
    shape: [1, 3, 4, 2]
    steps:
      - {op: dilate, strides: [1, 2, 2, 1]}
      - {op: conv2d, kernel_shape: [3, 3], out_channels: 3, pads: [1, 1, 1, 1], layout: NHWC}
  - name: dilate-fill-conv
    shape: [1, 3, 4, 2]
    steps:
      - {op: dilate, strides: [1, 2, 2, 1], dilation_value: 2}
      - {op: conv2d, kernel_shape: [3, 3], out_channels: 3, pads: [1, 1, 1, 1], layout: NHWC}
