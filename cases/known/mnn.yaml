- id: mnn-resize-axes-ignored
  target: mnn:shapes=dynamic
  versions: {mnn: "<=3.6.1"}
  when:
    - {subject: resize_nearest, layout: NHWC}
    - {subject: resize_nearest, rank: [3, 5]}
    - {op: relu+reshape+resize_nearest, layout: NHWC}
  status: [mismatch, error, crash]
  cause: [RuntimeError, SIGSEGV]
  message: 'shape should be length two|SIGSEGV'
  returned:
    - shape:
        [[0, 3, 6, 8], [1, 1, 1, 70002], [1, 2, 2, 1024], [1, 2, 10, 24], [1, 3, 3, 10],
         [1, 3, 6, 8], [1, 3, 7, 9], [1, 4, 2, 3], [2, 2, 4, 7], [2, 3, 1, 12], [2, 3, 6, 8],
         [2, 3, 6, 12], [2, 3, 7, 9], [2, 4, 1, 7], [2, 4, 2, 11], [2, 4, 4, 5], [2, 4, 5, 4],
         [2, 4, 8, 15], [2, 4, 11, 3], [2, 6, 12, 3], [2, 12, 3, 6], [3, 6, 6, 1], [3, 6, 7, 12],
         [3, 33, 66, 70], [3, 128, 384, 2], [4, 12, 2, 4], [7, 2, 1, 8], [31, 3, 5, 6],
         [32, 6, 7, 7], [255, 1, 1, 3]]
    - digest: [x49053ace11, xf640b7907b]
  witnesses: {"mnn==3.6.1:shapes=dynamic": resize_nearest/factors-nhwc}
  url: https://onnx.ai/onnx/operators/onnx__Resize.html
  reason: >-
    Resize ignores the `axes` that it has from opset 18. It takes two sizes for the last two axes,
    and refuses any other number.

- id: mnn-s2d-to-one-row-at-other-shapes
  target: mnn:shapes=dynamic
  versions: {mnn: "<=3.6.1"}
  when: {op: [space_to_depth+conv2d, space_to_depth+transpose, transpose+space_to_depth+transpose]}
  status: mismatch
  check: other_shapes
  returned: {fill: various}
  witnesses: {"mnn==3.6.1:shapes=dynamic": chains_layout/after-s2d}
  reason: >-
    At a later shape too, the step after a SpaceToDepth that leaves one row gets wrong elements.
  same_cause: mnn-s2d-to-one-row

- id: mnn-dequantize-swaps-axes
  target: mnn
  versions: {mnn: "<=3.6.1"}
  when:
    op:
      [dequantize+border_pad+quantize, dequantize+conv2d+depth_to_space+quantize,
       dequantize+depth_to_space, dequantize+depth_to_space+quantize,
       dequantize+depth_to_space+relu+quantize, dequantize+dequantize+scatter_elements+quantize,
       dequantize+dequantize+scatter_nd+quantize, dequantize+expand+quantize, dequantize+gather,
       dequantize+gather+quantize, dequantize+gather_elements+quantize,
       dequantize+gather_nd+quantize, dequantize+pad, dequantize+pad+quantize,
       dequantize+pixel_shuffle+quantize, dequantize+pixel_unshuffle+quantize, dequantize+reshape,
       dequantize+reshape+quantize, dequantize+resize_nearest, dequantize+resize_nearest+quantize,
       dequantize+slice, dequantize+slice+quantize, dequantize+space_to_depth+quantize,
       dequantize+space_to_depth+relu+quantize, dequantize+tile, dequantize+tile+quantize,
       dequantize+transpose, dequantize+transpose+pad+reshape+quantize,
       dequantize+transpose+quantize, dequantize+transpose+quantize+reshape,
       quantize+depth_to_space+dequantize, quantize+dequantize+depth_to_space,
       quantize+dequantize+depth_to_space+quantize+dequantize, quantize+dequantize+pad,
       quantize+dequantize+space_to_depth, quantize+space_to_depth+dequantize]
    rank: 4
  status: [mismatch, error]
  message: 'Broad cast error|Error for compute convolution shape|Interp don''t support >= 6'
  returned:
    - {dtype: int8, values: other}
    - shape:
        [[3, 2, 5], [0, 18, 6, 9], [2, 1, 4, 6], [2, 1, 6, 3], [2, 4, 2, 3], [3, 1, 3, 4],
         [3, 2, 4, 2], [3, 2, 4, 5], [3, 2, 6, 12], [3, 2, 7, 8], [3, 2, 8, 15], [3, 3, 7, 8],
         [3, 4, 4, 5], [3, 4, 4, 15], [3, 4, 5, 2], [3, 5, 2, 4], [8, 0, 4, 6], [8, 1, 2, 3],
         [18, 0, 6, 9]]
    - digest:
        [x326412bc02, x32c12c9124, x36667ed59c, x38d6acab3e, x4dbfa4d56e, x4f995e943c, x58d5b3052e,
         x595e297efc, x746eb82236, x77ddcce9e8, x78c7f1575a, x7ec62468c2, x8a585ee06b, x9952d635ee,
         x9eab363f09, xc310ecb45b, xc73ea3b7e4, xd55634f7df, xd80bde4e54, xdac4a766b7, xde6bcb380f,
         xe25f059d5a, xef38797595, xf475beec8a, xfac1174c5a]
  witnesses: {mnn==3.6.1: graphs_quantised/transpose-after-dequantize}
  url: https://onnx.ai/onnx/operators/onnx__DequantizeLinear.html
  reason: >-
    The converter takes any input of DequantizeLinear with four axes for a convolution's weights,
    and swaps its first two axes. The next operator then gives another shape or order, or fails.

- id: mnn-quantize-gives-int8
  target: mnn
  versions: {mnn: "<=3.6.1"}
  when:
    op: [depth_to_space+quantize]
  status: mismatch
  returned: {dtype: int8, values: cast}
  witnesses: {mnn==3.6.1: chains_quantised/d2s-dcr-quantize}
  same_cause: mnn-quantised-values-shifted
  url: https://onnx.ai/onnx/operators/onnx__QuantizeLinear.html
  reason: QuantizeLinear gives int8 when its zero point asks for uint8.

- id: mnn-round-trip-before-pad-dropped
  target: mnn:shapes=dynamic
  versions: {mnn: "<=3.6.1"}
  when: {op: quantize+dequantize+pad}
  status: mismatch
  check: values
  returned: {digest: x3556b8d307}
  witnesses: {"mnn==3.6.1:shapes=dynamic": witnesses_onnx/quantised-single-channel-padded}
  url: https://onnx.ai/onnx/operators/onnx__QuantizeLinear.html
  reason: >-
    A QuantizeLinear and a DequantizeLinear that a Pad follows do not saturate. So -70 stays -70,
    where the lowest level is -65.5.

- id: mnn-quantised-values-shifted
  target: mnn
  versions: {mnn: "<=3.6.1"}
  when:
    op:
      [dequantize+dequantize, dequantize+dequantize+concat+quantize, dequantize+pad,
       dequantize+pad+quantize, dequantize+reshape+quantize+reshape,
       dequantize+split+quantize+quantize, gather+quantize, pad+dequantize, pad+quantize,
       reshape+quantize, resize_nearest+quantize, slice+quantize, tile+quantize, transpose+quantize]
  status: mismatch
  returned:
    - digest:
        [x114196ed85, x124a9f9fce, x12a82f0947, x12f75125d9, x13b543e15e, x171f64f907, x1a1ed21c9d,
         x41ef19e8da, x4299db6f3c, x5b8b67950e, x5d5b53a3b2, x7163c8f820, x798a728281, x8b0af5c008,
         x9117f22cd2, x937e1970ca, xa1c47b0646, xa565c93efc, xa5cd6c98f2, xc2da8d2087, xca63f2d344,
         xcdc9036063, xd541e8ad40, xd8b2b6d4c2, xede9943ac3, xfc9b0e45a1, xff7b21fe8d, xa1a0544fbd,
         x3def46a217, x0bc5546bcc, x42a9211173]
  witnesses: {mnn==3.6.1: graphs_quantised/reshape-before-quantize}
  url: https://onnx.ai/onnx/operators/onnx__QuantizeLinear.html
  reason: >-
    QuantizeLinear adds 128 to what it stores, and DequantizeLinear expects that. So an int8 input
    or output of the model, or a stored fill, is off by 128.

- id: mnn-dequantised-output-lost
  target: mnn
  versions: {mnn: "<=3.6.1"}
  when: {op: tile+slice+quantize+dequantize+quantize+dequantize}
  status: error
  stage: convert
  message: "Can't find output"
  witnesses: {mnn==3.6.1: witnesses_kernels/branches-with-two-ranges}
  reason: >-
    If a QuantizeLinear and a DequantizeLinear end a model, the converted model lacks that output.

- id: mnn-s2d-mode-ignored
  target: mnn
  versions: {mnn: "<=3.6.1"}
  when:
    - {subject: pixel_unshuffle, empty: false}
    - {subject: space_to_depth, mode: CRD, empty: false}
    - {op: [depth_to_space+space_to_depth, pixel_shuffle+pixel_unshuffle]}
  status: mismatch
  returned: {used: DCR, step: [space_to_depth, pixel_unshuffle]}
  witnesses: {mnn==3.6.1: "pixel_unshuffle/aligned-factor-4[dtype=int8]"}
  url: https://onnx.ai/onnx/operators/onnx__SpaceToDepth.html
  reason: The converter ignores the `mode` that SpaceToDepth has from opset 28, and computes DCR.

- id: mnn-s2d-to-one-row
  target: mnn
  versions: {mnn: "<=3.6.1"}
  when: {op: space_to_depth+depth_to_space}
  status: mismatch
  returned: {first: ["at [0, 2, 0, 0]"]}
  witnesses: {mnn==3.6.1: chains_inverse/s2d-4-d2s-2}
  reason: >-
    After a SpaceToDepth that leaves one row, the next step gets misplaced elements and leftover
    memory. Each is right alone.

- id: mnn-d2s-block-overflows
  target: mnn
  versions: {mnn: "<=3.6.1"}
  when: {op: depth_to_space, min_block: {min: 65536}}
  status: crash
  cause: SIGFPE
  witnesses: {mnn==3.6.1: "huge_factors/depth-to-space[layout=NCHW]"}
  reason: The square of a block size wraps to 0 in 32 bits, and the channels are divided by it.

- id: mnn-slice-start-wraps
  target: mnn
  versions: {mnn: "<=3.6.1"}
  when: {op: slice, clamped: true, negative_bound: true, empty_output: false}
  status: mismatch
  returned: {shape: [[2], [3], [4], [2, 0], [2, 1], [2, 3]]}
  witnesses: {mnn==3.6.1: "slice/bounds[ends=[4],starts=[-9]]"}
  url: https://onnx.ai/onnx/operators/onnx__Slice.html
  reason: >-
    A slice that starts before its axis is not clamped: the start wraps round again.

- id: mnn-slice-not-empty
  target: mnn
  versions: {mnn: "<=3.6.1"}
  when: {op: [slice, concat+slice], empty_output: true}
  status: [mismatch, error]
  message: 'call to readMap meet a error'
  returned: {shape: [[1], [2], [2, 1], [2, 1, 5]]}
  witnesses: {mnn==3.6.1: "slice/bounds-backward[ends=[0],starts=[0]]"}
  same_cause: mnn-slice-start-wraps
  url: https://onnx.ai/onnx/operators/onnx__Slice.html
  reason: >-
    A backward or strided slice that should be empty gets one or two elements, or a negative size.

- id: mnn-backward-slice-overruns
  target: mnn
  versions: {mnn: "<=3.6.1"}
  when: {subject: slice, backward: true, rank: {min: 3}, expect: ok}
  status: crash
  cause: [SIGSEGV, SIGABRT, SIGBUS]
  witnesses: {mnn==3.6.1: "slice/one-axis-reversed[axes=[0]]"}
  reason: >-
    A backward slice of three or more axes can write past the end of a buffer. That damages the
    heap, even where the output is right, so the process may die only in a later call.

- id: mnn-backward-slice-survived
  target: mnn
  versions: {mnn: "<=3.6.1"}
  when: {subject: slice, backward: true, rank: {min: 3}, expect: ok}
  status: mismatch
  returned:
    - {where: input}
    - first:
        ["65 at [0, 0, 0]", "at [0, 0, 0, 0, 1]", "at [0, 0, 1, 0, 0, 0]", "at [0, 1, 0, 0, 0]",
         "at [0, 1, 0, 0]", "at [1, 0, 0, 0]", "at [1, 0, 0]"]
  reason: Where the process survives that overrun, the output or the input is damaged.
  same_cause: mnn-backward-slice-overruns

- id: mnn-split-empty-piece
  target: mnn
  versions: {mnn: "<=3.6.1"}
  when: {op: split, empty_piece: true}
  status: error
  message: 'call to readMap meet a error'
  witnesses: {mnn==3.6.1: "split/empty-piece[sizes=[0,4]]"}
  url: https://onnx.ai/onnx/operators/onnx__Split.html
  reason: A split's piece of size 0 gets a negative size.

- id: mnn-crop-merged-into-conv
  target: mnn
  versions: {mnn: "<=3.6.1"}
  when: {op: pad+conv2d, negative_width: true}
  status: mismatch
  returned: {digest: [x27fd29013d, x298e0755d9]}
  witnesses: {mnn==3.6.1: graphs_fused/crop-padded-conv}
  same_cause: mnn-pad-crops-wrongly
  url: https://onnx.ai/onnx/operators/onnx__Pad.html
  reason: >-
    A Pad that crops is merged with a convolution's own padding, which then holds the cropped values
    and not zeros.

- id: mnn-pad-and-crop-leftovers
  target: mnn
  versions: {mnn: "<=3.6.1"}
  when: {op: pad+pad, negative_width: true}
  status: mismatch
  diagnosis: unexplained
  returned: {fill: [various, poison]}
  witnesses: {mnn==3.6.1: graphs_fused/crop-pad}
  same_cause: mnn-pad-crops-wrongly
  url: https://onnx.ai/onnx/operators/onnx__Pad.html
  reason: Beside another Pad, one that crops can give nothing but leftover memory.

- id: mnn-pad-crops-wrongly
  target: mnn
  versions: {mnn: "<=3.6.1"}
  when: {op: [pad, pad+pad, pad+conv2d], negative_width: true, expect: ok}
  status: [mismatch, crash]
  cause: [SIGSEGV, SIGABRT, SIGBUS]
  returned:
    - {where: input}
    - digest:
        [x175cb8ef28, x1e2d3e4df9, x5dc2231420, x778cceeef1, x7a361d9436, x895495fd35, x8d3a55384c,
         x90b6ffee9d, xaa2220fcf6, xb882e62975, xbb8fbc9456, xbe70f4cc87]
  url: https://onnx.ai/onnx/operators/onnx__Pad.html
  witnesses: {mnn==3.6.1: "pad/crops[pad_width=[[0,0],[2,-2]]]"}
  reason: >-
    Pad gives the right shape for a negative width, but copies from the wrong place and past the end
    of its output.

- id: mnn-pad-four-axes
  target: mnn
  versions: {mnn: "<=3.6.1"}
  when: {op: [pad, border_pad], widened_axes: {min: 4}}
  status: mismatch
  returned: {where: padding, fill: [0, poison, various]}
  witnesses: {mnn==3.6.1: "border_pad/all-axes[border=reflect]"}
  reason: When Pad widens four axes or more, part of the padding is not written.

- id: mnn-pad-empty-input
  target: mnn
  versions: {mnn: "<=3.6.1"}
  when: {op: pad, empty: true, nonzero_fill: true}
  status: mismatch
  returned: {where: padding, fill: 0}
  witnesses: {mnn==3.6.1: "pad/empty-filled[shape=[0,0]]"}
  url: https://onnx.ai/onnx/operators/onnx__Pad.html
  reason: An empty input is padded with 0, whatever the fill.

- id: mnn-pad-minus-zero
  target: mnn
  versions: {mnn: "<=3.6.1"}
  when: [{op: [pad, pad+pad]}, {op: conv2d+pad, constant_values: -0.0}]
  status: mismatch
  returned: [{where: padding, changed: minus_zero_to_zero}, {digest: [xa8f2789e3d, xac506a378a]}]
  witnesses: {mnn==3.6.1: "pad/fill-float32[constant_values=-0.0]"}
  reason: A fill of -0.0 becomes 0.0.

- id: mnn-reshape-allowzero-ignored
  target: mnn
  versions: {mnn: "<=3.6.1"}
  when: {op: [reshape, reshape+reshape], empty: true, expect: ok}
  status: [mismatch, error]
  message: 'Reshape error: 0 ->'
  returned: {shape: [[3, 0]]}
  url: https://onnx.ai/onnx/operators/onnx__Reshape.html
  witnesses: {mnn==3.6.1: reshape/empty-twice}
  reason: Reshape ignores `allowzero`, so a size of 0 takes the input's size.

- id: mnn-offsets-in-float32
  target: mnn
  versions: {mnn: "<=3.6.1"}
  when: {op: [gather_nd, gather_elements, scatter_nd, scatter_elements], elements: {min: 16777217}}
  status: mismatch
  returned: {digest: [x33b04a3103, x3e71bc249f, xc150ebe62b, xe3d9e4d7b9]}
  witnesses: {mnn==3.6.1: scatter_nd/past-2-24}
  reason: >-
    The offset of an index is computed in float32, so past 2^24 a neighbour is read or written.

- id: mnn-negative-indices
  target: mnn
  versions: {mnn: "<=3.6.1"}
  when:
    op: [gather_nd, gather_elements, scatter_elements, slice+gather_elements]
    negative_index: true
    expect: ok
  status: mismatch
  returned:
    - digest:
        [x012b081d88, x01838e2950, x053e1f43f1, x05b7c957ee, x093b618661, x09a0646556, x0c87c31631,
         x0e8254b2b2, x13153700c4, x13d02325fc, x14a4378b4e, x1a37d92651, x23b0be3914, x247328f324,
         x267b5fa41d, x2cbd2b2bbd, x343e3e6b90, x392f758114, x3ad19e279e, x3c2bb035a2, x3cc6b71d60,
         x3d825e8af9, x3f1a9ad9b1, x40d1b8d744, x423d62b0ae, x427d1cce8d, x45635ae4f6, x481078cc8c,
         x493a031068, x4a30e72f40, x4bc1b17a77, x4ec94c4a5f, x55629ede14, x5aca7c4fd2, x6492991f9d,
         x64cf68550f, x6faf272dd4, x747b9f8d23, x7aaea47aa6, x8277b335cb, x8b628ffe7a, x96ae2112c1,
         x9bfbcbbe86, x9fec0ed1ad, xa4b9fdc781, xa994bb5b32, xaa2364fe6b, xad9c6faf25, xadf2b2a99b,
         xae44ae9f0c, xb19b4d95a9, xb705f159b9, xb7bf3db529, xbc07203fb9, xbcbba01a48, xc0405d478c,
         xc7192afb3b, xcf884832c3, xd6ebb9c3d0, xe10048dfda, xe2b0ee48d3, xe858c07e5b, xe978c646f6,
         xeaab99708f, xedfc80a5ce, xf3113c5494, xf4d8e85005, x29d73e60fb, x0a46fa3e2f]
  witnesses: {mnn==3.6.1: gather_elements/negative-ends}
  url: https://onnx.ai/onnx/operators/onnx__GatherElements.html
  reason: >-
    GatherND, GatherElements and ScatterElements do not count a negative index from the end. They
    give 0, drop the update, or take another element.

- id: mnn-negative-indices-at-run-time
  target: mnn:params=runtime
  versions: {mnn: "<=3.6.1"}
  when: {op: [gather_nd, gather_elements, scatter_elements]}
  status: mismatch
  check: other_parameters
  returned:
    - digest:
        [x4d344940fb, x67d9497365, x7479a4ac56, x8b899e048b, x8e69f0f2d6, x9758ddf007, xbd67f2aef4]
  witnesses: {"mnn==3.6.1:params=runtime": gather_elements/mixed-15}
  same_cause: mnn-negative-indices
  url: https://onnx.ai/onnx/operators/onnx__GatherElements.html
  reason: These operators do not count a negative index from the end in a later call either.

- id: mnn-gather-nd-batch-ignored
  target: mnn
  versions: {mnn: "<=3.6.1"}
  when: {op: gather_nd, batch_dims: {min: 1}, expect: ok}
  status: mismatch
  returned:
    - digest:
        [x0c0892ee47, x14a692e6fc, x5115721dad, x643ff65e3d, x6487a70f67, x71dc3432a2, x7d7a7f70c7,
         x99dddcba74, xa1aaccb6cb, xac63169852, xad098c1f02, xb223f5ea58, xb7070caa48, xbf9e7ab390,
         xc82783984e, xd6ee5a985b, xdb0b2b5742, xe23fee482e]
  witnesses: {mnn==3.6.1: gather_nd/batched-04}
  url: https://onnx.ai/onnx/operators/onnx__GatherND.html
  reason: >-
    With `batch_dims` and tuples of two or more indices, GatherND is right only for the first batch.

- id: mnn-scatter-nd-slice-size
  target: mnn
  versions: {mnn: "<=3.6.1"}
  when:
    - {subject: scatter_nd, picks_slices: true, expect: ok}
    - {subject: scatter_nd, index_rank: {min: 3}, expect: ok}
  status: [mismatch, crash]
  cause: [SIGSEGV, SIGABRT, SIGBUS]
  returned:
    - {where: input}
    - digest:
        [x00f08fbc2e, x02377b42e2, x03ae9b0433, x03d4d603e0, x05ee6e5cf0, x079670c7d4, x13ffe5105f,
         x14faceb810, x15c8b8f5ae, x19711addbe, x1f309c0200, x2485217cfc, x25309b27bd, x26af8cd7f6,
         x2834a87373, x2cccda624e, x2f50656e1f, x3eac760db9, x44cbd0922b, x4af75ab05d, x507202cec1,
         x5232c4d502, x546220011a, x5769b2449f, x5b0dbd2060, x5e0b45c9c4, x62a1478edf, x644d371101,
         x671a58253c, x673479cac9, x6fb6204a26, x74ca9aa30b, x75bb89fa01, x784550a05f, x7b0109dbeb,
         x811ca24b99, x81bdd38bf3, x828a7549c3, x8b482c7ef8, x8c679bd06e, x8f2dfc73d2, x967ee64731,
         x969e6097ed, x9bbc23add1, x9d7e3c4f38, x9f0172173f, xa5ac7a5358, xa72aa1ca88, xa80340052e,
         xb2cb5bd76e, xb86d40948b, xba0a690328, xba9061f1fa, xbb8ab6310f, xbdda72b3e1, xbf454b1916,
         xbf849a0dd2, xc21a613e73, xc6b86584ef, xc8f5112200, xc93e89a82f, xccde52b679, xcf07214202,
         xd5703434ee, xd693739785, xd8a4806996, xdd99a22dd0, xdf80743cb9, xdfe996373f, xe413dcb32b,
         xe4275434bb, xe4a35fd15d, xecbc47bf53, xf0fd7c0b61, xf5ae4fc675, xfa8150cd35, xfb4b4bcb03,
         xfd131391aa]
  witnesses: {mnn==3.6.1: "scatter_nd/rank-3-depth-2[indices=[[1,2]]]"}
  url: https://onnx.ai/onnx/operators/onnx__ScatterND.html
  reason: >-
    ScatterND takes the size of a slice from the wrong axes of the updates, unless the indices' rank
    is the length of a tuple plus one. It copies too little, or too much and past its buffers.

- id: mnn-resize-8-bit
  target: mnn
  versions: {mnn: "<=3.6.1"}
  when:
    - {op: resize_nearest, bits: 8, layout: NHWC}
    - {op: resize_nearest, bits: 8, rank: 5}
  status: [mismatch, crash]
  cause: [SIGSEGV, SIGABRT, SIGBUS]
  returned:
    - first:
        ["at [0, 0, 0, 0, 2]", "at [0, 0, 0, 1]", "at [0, 0, 0, 2]", "at [0, 0, 1, 0]",
         "at [0, 0, 1]", "at [0, 0, 2]"]
  witnesses: {mnn==3.6.1: "resize_nearest/channels-nhwc[dtype=uint8,shape=[2,2,3,1]]"}
  reason: >-
    Resize of 8-bit values, along axis 1 or at rank 5, gives zeros and leftover memory. It can also
    damage the heap.

- id: mnn-resize-rank-5-rounded
  target: mnn
  versions: {mnn: "<=3.6.1"}
  when: {op: resize_nearest, rank: 5, coordinates: align_corners}
  status: mismatch
  returned: {first: ["at [0, 0, 0, 4, 0]"]}
  witnesses: {mnn==3.6.1: resize_nearest/mixed-01}
  reason: >-
    At rank 5, Resize can leave leftover memory in most of its output, with any rounding but
    `floor`.
  same_cause: mnn-resize-8-bit

- id: mnn-resize-run-time-rank-3
  target: mnn:params=runtime
  versions: {mnn: "<=3.6.1"}
  when: {op: resize_nearest, layout: NHWC, rank: 3}
  status: mismatch
  returned: {digest: [x379a827c2a, x8f081e57f2]}
  witnesses: {"mnn==3.6.1:params=runtime": resize_nearest/mixed-04}
  reason: With sizes given at run time, Resize of axis 1 at rank 3 misplaces elements.
  same_cause: mnn-resize-8-bit

- id: mnn-resize-rounding-replaced
  target: mnn
  versions: {mnn: "<=3.6.1"}
  when:
    - {subject: resize_nearest, rounding: [ceil, round_prefer_ceil]}
    - {op: resize_nearest+resize_nearest}
  status: mismatch
  returned:
    - {used: round_prefer_floor}
    - digest: [xe9da8a8f53, xee4835385a]
  witnesses: {mnn==3.6.1: "resize_nearest/doubled-nhwc[coordinates=asymmetric,rounding=ceil]"}
  limit: true
  url: https://github.com/alibaba/MNN/blob/master/tools/converter/source/optimizer/onnxextra/OnnxUpsample.cpp
  reason: >-
    Resize has no `ceil` or `round_prefer_ceil`. The converter prints a warning, and uses
    `round_prefer_floor`.

- id: mnn-resize-rank-5-nhwc
  target: mnn
  versions: {mnn: "<=3.6.1"}
  when: {op: resize_nearest, layout: NHWC, rank: 5}
  status: error
  message: 'Interp don''t support >= 6 dimension'
  witnesses: {mnn==3.6.1: resize_nearest/rank-5-nhwc}
  reason: To resize axis 1, MNN adds an axis, and then refuses the rank.

- id: mnn-blocks-unchecked
  target: mnn
  versions: {mnn: "<=3.6.1"}
  when: {op: [depth_to_space, pixel_shuffle], violation: [indivisible, rank, block_below_1]}
  status: [accepted_invalid, crash]
  cause: [SIGFPE, SIGSEGV, SIGABRT]
  witnesses: {mnn==3.6.1: reject_shuffle/shuffle-rank-0}
  reason: DepthToSpace checks neither the rank, the block size, nor that the channels divide.

- id: mnn-indices-unchecked
  target: mnn
  versions: {mnn: "<=3.6.1"}
  when:
    - {op: [gather, gather_elements, gather_nd], violation: [index_range, axis, rank, mismatch]}
    - {op: [scatter_elements, scatter_nd], violation: [index_range, axis, rank, mismatch]}
  status: [accepted_invalid, crash]
  cause: [SIGFPE, SIGSEGV, SIGABRT]
  witnesses: {mnn==3.6.1: "gather/out-of-range[indices=5]"}
  reason: The gathers and scatters check neither their axis, their indices nor their inputs' shapes.

- id: mnn-axes-unchecked
  target: mnn
  versions: {mnn: "<=3.6.1"}
  when:
    - {op: [concat, slice], violation: axis}
    - {op: transpose, violation: permutation}
  status: [accepted_invalid, crash]
  cause: [SIGSEGV, SIGABRT]
  witnesses: {mnn==3.6.1: concat/no-such-axis-one-input}
  reason: An axis that is repeated, or that the input lacks, is accepted.

- id: mnn-lengths-unchecked
  target: mnn
  versions: {mnn: "<=3.6.1"}
  when: {op: [pad, border_pad, slice, tile], violation: length}
  status: [accepted_invalid, crash]
  cause: [SIGSEGV, SIGABRT]
  witnesses: {mnn==3.6.1: tile/length-all-ones}
  reason: A list of pads, bounds or counts of the wrong length is cut short, or read past its end.

- id: mnn-sizes-unchecked
  target: mnn
  versions: {mnn: "<=3.6.1"}
  when:
    - {op: [reshape, split], violation: [negative, wrong_total]}
    - {op: tile, violation: [negative, overflow]}
  status: [accepted_invalid, crash]
  cause: [SIGSEGV, SIGABRT]
  witnesses: {mnn==3.6.1: tile/negative-on-empty}
  reason: Sizes that are negative, overflow or do not add up are accepted.

- id: mnn-run-time-size-wraps
  target: mnn:params=runtime
  versions: {mnn: "<=3.6.1"}
  when: {op: reshape, violation: wrong_total}
  status: [timeout, crash]
  cause: out of memory
  witnesses: {"mnn==3.6.1:params=runtime": reshape/reject-count-wraps-32}
  reason: Reshape counts elements in 32 bits, so it takes a size that wraps, and fills gigabytes.

- id: mnn-empty-axis-unchecked
  target: mnn
  versions: {mnn: "<=3.6.1"}
  when: {op: [border_pad, resize_nearest], violation: empty_axis}
  status: [accepted_invalid, crash]
  cause: [SIGSEGV, SIGABRT]
  witnesses: {mnn==3.6.1: "border_pad/empty-axis[border=edge]"}
  reason: Pad and Resize read elements from an empty axis.
