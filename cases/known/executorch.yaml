# ExecuTorch. The digests are those of the default selection of cases.

- id: executorch-dim-orders-differ
  target: executorch
  versions: {executorch: "<=1.4.1"}
  when:
    op:
      [reshape+gather, transpose+border_pad+transpose, transpose+channel_shuffle+transpose,
       transpose+depth_to_space+transpose, transpose+pixel_shuffle+transpose,
       transpose+pixel_unshuffle+transpose, transpose+pixel_unshuffle+transpose+reshape,
       transpose+space_to_depth+transpose]
  status: error
  message: input tensors have different dim orders
  witnesses: {"executorch==1.4.1": "chains_layout/wrapped-pixel-shuffle"}
  reason: >-
    The lowering gives some values the dim order that torch's strides suggest, but inserts no
    conversion. A kernel then refuses an input and an output whose orders differ.
  url: https://github.com/pytorch/executorch/issues/11086

- id: executorch-gather-empty-axis
  target: executorch
  versions: {executorch: "<=1.4.1"}
  when: {op: gather, empty: true, no_indices: true}
  status: error
  message: Indexing axis dim should be positive
  witnesses: {executorch==1.4.1: gather/empty-axis}
  reason: >-
    index_select refuses an empty axis even with no indices, which torch takes.

- id: executorch-resize-empty-axis
  target: executorch
  versions: {executorch: "<=1.4.1"}
  when: {op: resize_nearest, violation: empty_axis}
  status: accepted_invalid
  witnesses: {"executorch==1.4.1": "resize_nearest/empty-axis[layout=NCHW]"}
  reason: >-
    An output is filled from an axis that has no elements. torch itself refuses the call.

- id: executorch-xnnpack-rank
  target: executorch:kernels=xnnpack
  versions: {executorch: "<=1.4.1"}
  when:
    - {rank: {min: 7}}
    - {op: channel_shuffle, rank: 6}
    - {op: [pixel_shuffle, pixel_unshuffle], rank: {min: 5}}
  status: error
  message: Failed to define tensor \d+ with code. xnn_status_unsupported_parameter
  witnesses: {"executorch==1.4.1:kernels=xnnpack": "pad/rank-8"}
  reason: >-
    The partitioner gives XNNPACK tensors of more than six axes, and the program does not load. The
    portable kernels could have run them.

- id: executorch-xnnpack-scalar-transpose
  target: executorch:kernels=xnnpack
  versions: {executorch: "<=1.4.1"}
  when: {op: transpose, rank: 0}
  status: error
  message: Failed to create static transpose node
  witnesses: {"executorch==1.4.1:kernels=xnnpack": "transpose/scalar"}
  reason: >-
    The partitioner gives XNNPACK the transpose of a scalar, and the program does not load.

- id: executorch-xnnpack-slice-start
  target: executorch:kernels=xnnpack
  versions: {executorch: "<=1.4.1"}
  when: {op: slice, clamped: true, negative_bound: true}
  status: error
  cause: CalledProcessError
  message: flatc
  witnesses: {"executorch==1.4.1:kernels=xnnpack": "slice/bounds[ends=[4],starts=[-9]]"}
  reason: >-
    A slice that starts before its axis is given to XNNPACK, and its graph cannot be serialised.

- id: executorch-xnnpack-quantised-im2col
  target: executorch:kernels=xnnpack
  versions: {executorch: "<=1.4.1"}
  when: {op: [dequantize+im2col+quantize, quantize+dequantize+pad]}
  status: error
  message: Failed to create StaticConstantPad node
  witnesses: {"executorch==1.4.1:kernels=xnnpack": "graphs_quantised/im2col"}
  reason: >-
    The partitioner gives XNNPACK a pad after a dequantize, such as an im2col's, in a form that it
    refuses. The program does not load.

- id: executorch-view-ignores-dim-order
  target: executorch:memory=channels_last
  versions: {executorch: "<=1.4.1"}
  when:
    op:
      [channel_shuffle, depth_to_space, pixel_shuffle, pixel_unshuffle, space_to_depth,
       channel_shuffle+channel_shuffle, channel_shuffle+conv2d, conv2d+channel_shuffle,
       conv2d+relu+pixel_shuffle, depth_to_space+depth_to_space, depth_to_space+space_to_depth,
       dequantize+channel_shuffle+quantize, dequantize+conv2d+depth_to_space+quantize,
       dequantize+depth_to_space+relu+quantize, dequantize+pixel_shuffle+quantize,
       dequantize+pixel_unshuffle+quantize, dequantize+reshape+quantize,
       dequantize+space_to_depth+quantize, pixel_shuffle+pixel_unshuffle, pixel_unshuffle+conv2d,
       pixel_unshuffle+pixel_shuffle, quantize+depth_to_space+dequantize,
       quantize+dequantize+depth_to_space, relu+depth_to_space, reshape+expand+reshape,
       reshape+split+concat+reshape, reshape+tile+reshape]
  status: mismatch
  check: [placement, values]
  returned:
    digest:
      [x034c77fb5e, x03fd48b7f0, x067c336cbb, x0c72aacb39, x0f15244acb, x18783ad178, x1bca925376,
       x1cc23cc0b7, x208d4dc85e, x259173b48e, x27e63c0f5c, x29ca7c8bdb, x2ef48242cb, x2f6e0562e0,
       x3548131517, x3713b1410b, x38bd57526f, x39feacafca, x3b43dea560, x3ca856dd89, x3fb4993fce,
       x410d665624, x4ecb5cffdf, x50cde0e51c, x53986e5818, x587cf40aec, x5b56214ffc, x5fcb55aade,
       x61a9096d09, x656585bfed, x65ebcc4202, x673ae28250, x69c3009fbb, x6bbd8a07a7, x6ef755a8ed,
       x6f3405015d, x6f3c4cd633, x6f7a7ac77f, x71255c0185, x7409b72964, x784ca5b9c9, x79294b3c22,
       x7c1ec01d26, x81c84257cf, x8215c4e678, x86c47c6745, x8b0536e3f8, x8df88b6d9a, x8f9da7b437,
       x97dd55133e, x9bbca05a6c, xa402a3bf5b, xa4a81c5238, xa4e81247cf, xa8db718cae, xacef811e92,
       xb0f7491d1f, xb8d6e65a72, xc04bd25775, xc13607a0e5, xc1b9595dc5, xc2368dfdc7, xc82443eec6,
       xcce35a6b57, xcd03918f21, xd3e49ec074, xd6cc049be5, xd7fff87440, xd946f3717a, xe22e6bee5d,
       xe541bede8f, xeaf12930d5, xeba56939c8, xebff23d8a0, xee9e886099, xeef89a6f86, xf0c362515c,
       xf460f09dd2, xf47d2333d5, xf53dba8a46, xf93cb84566, xf9c381e54d, xfa4a36a7c7]
  witnesses: {"executorch==1.4.1:memory=channels_last": "channel_shuffle/small[groups=3]"}
  reason: >-
    ReplaceViewCopyWithViewPass makes a view of a channels-last tensor an alias with the default dim
    order, so its memory is read as if it were contiguous. Every shuffle starts with a view.

- id: executorch-block-copies-ignore-dim-order
  target: executorch:memory=channels_last
  versions: {executorch: "<=1.4.1"}
  when:
    op:
      [concat, pad, conv2d+pad, dequantize+pad+quantize, pad+conv2d]
  status: mismatch
  check: [placement, values]
  returned:
    digest:
      [x18c139592a, x192401558e, x1d740841da, x1e5af93334, x2a0c9ce759, x3a4923ed6d, x41da3ff1f8,
       x512dc80f36, x6a9ba78d2b, x6f484b69a5, x79415e715a, x82e620bd6f, x86be592da9, x8940f74579,
       xa316252dc9, xa7094d4fc5, xad61a5af32, xc8645ea1e4, xce24c084c0, xd23870ced4, xd34519b486,
       xd9f7119006, xf02ff0595e, xf6ea6d50e8]
  witnesses: {"executorch==1.4.1:memory=channels_last": "concat/in-place"}
  reason: >-
    cat and constant_pad_nd accept channels-last tensors, and copy them as if they were contiguous.
  url: https://github.com/pytorch/executorch/pull/21865

- id: executorch-indexing-ignores-dim-order
  target: executorch:memory=channels_last
  versions: {executorch: "<=1.4.1"}
  when:
    op:
      [flip, gather_elements, scatter_elements, dequantize+dequantize+scatter_elements+quantize,
       dequantize+flip+quantize, dequantize+gather_elements+quantize, flip+conv2d]
  status: mismatch
  check: [placement, values]
  returned:
    digest:
      [x0462089717, x0979ffcb3e, x0f7f6019ee, x193b648ba3, x202b97c80c, x2464b51c00, x25de9fc4bc,
       x354c71bd6d, x3728214388, x4970b7f0a8, x4c0d1f64a6, x591cee5469, x7497eceef6, x76bd1ad719,
       x8482ca4035, x857bc98cf1, x8c822d88bb, x8f8583c60c, x93b4a4d055, x93e0fc0ed1, x9d70c01eb9,
       x9ee4b58abf, xa8340f6038, xcb8ac8171c, xd7fc830f75, xe140fb9ae0, xe2ea7bc2a4, xf13b3a8800]
  witnesses: {"executorch==1.4.1:memory=channels_last": "flip/mixed-29"}
  reason: >-
    flip, gather and scatter accept channels-last tensors, and index them as if they were
    contiguous.
  same_cause: executorch-block-copies-ignore-dim-order
  url: https://github.com/pytorch/executorch/pull/21828

- id: executorch-channels-last-refused
  target: executorch:memory=channels_last
  versions: {executorch: "<=1.4.1"}
  when: {rank: 4}
  status: error
  message: input tensors have different dim orders|Expected tensor to have default dim order
  witnesses: {"executorch==1.4.1:memory=channels_last": "gather/large"}
  reason: >-
    A model with channels-last inputs is lowered without complaint, but many kernels refuse its
    tensors when it runs. They do so on purpose, and a pass that converts for them is only planned.
  limit: true
  url: https://github.com/pytorch/executorch/issues/12914

- id: executorch-ambiguous-dim-order
  target: executorch:memory=channels_last
  versions: {executorch: "<=1.4.1"}
  when: {rank: 4}
  status: error
  message: Check failed \(out_dim_order\[i\] == dim_order_ref\[i\]\)
  reason: >-
    Where an axis has size 1, the dim order that the lowering asks of a copy differs from the one
    that it gives the copy's output.

- id: executorch-channels-last-uint16
  target: executorch:memory=channels_last
  versions: {executorch: "<=1.4.1"}
  when: {op: reshape, dtype: uint16}
  status: error
  message: Unhandled dtype UInt16 for dim_order_ops::_clone_dim_order
  witnesses: {"executorch==1.4.1:memory=channels_last": "reshape/dtypes[dtype=uint16]"}
  reason: >-
    The lowering accepts a copy of uint16 to another dim order, which has no kernel.

- id: executorch-channels-last-empty
  target: executorch:memory=channels_last
  versions: {executorch: "<=1.4.1"}
  when: {empty: true}
  status: [crash, error]
  cause: [SIGABRT, RuntimeError]
  message: invalid strides for dim|0 in strides is not supported
  witnesses: {"executorch==1.4.1:memory=channels_last": "channel_shuffle/empty-batch"}
  reason: >-
    The dim order of an empty channels-last tensor is misjudged. The lowering raises, or the
    bindings take it for contiguous and abort on its strides.

- id: executorch-pad-minus-zero
  target: executorch:kernels=portable
  versions: {executorch: "<=1.4.1"}
  when: {op: [pad, conv2d+pad], constant_values: -0.0}
  status: mismatch
  returned: [{where: padding, changed: minus_zero_to_zero}, {digest: [xa8f2789e3d, xac506a378a]}]
  witnesses: {executorch==1.4.1: witnesses_onnx/conv-then-minus-zero-fill}
  reason: constant_pad_nd writes 0.0 for a fill of -0.0.
  same_cause: executorch-xnnpack-pad-loses-minus-zero
