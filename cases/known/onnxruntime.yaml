- id: onnxruntime-int8-depth-to-space-rewrite
  target: onnxruntime:optimize=on,device=CPUExecutionProvider
  versions: {onnxruntime: ">=1.21.0,<1.28.0"}
  when:
    op: [dequantize+depth_to_space+quantize, dequantize+pixel_shuffle+quantize]
    dtype: int8
  status: error
  stage: compile
  message: '(?s)NOT_IMPLEMENTED.*DepthToSpace.*tensor\(int8\)'
  witnesses: {onnxruntime==1.22.1: chains_quantised/int8-d2s-crd}
  reason: >-
    The optimiser drops a matching DequantizeLinear and QuantizeLinear around DepthToSpace, which
    has no int8 kernel before 1.28.0.

- id: onnxruntime-crd-space-to-depth-quantised
  target: onnxruntime:from=native,opset=lowest,device=CPUExecutionProvider
  versions: {onnxruntime: "==1.32.0"}
  when:
    - {subject: space_to_depth, mode: CRD, chain: true, quantised: true}
    - {subject: pixel_unshuffle, chain: true, quantised: true}
  status: error
  stage: compile
  message: &no-kernel 'Could not find an implementation for (Deq|Q)uantizeLinear\(28\)'
  witnesses: {onnxruntime==1.32.0: chains_quantised/int8-s2d-crd}
  reason: >-
    SpaceToDepth in CRD order needs opset 28, where no kernel matches QuantizeLinear or
    DequantizeLinear, although theirs are registered for opset 25 and later.

- id: onnxruntime-opset-28-quantised
  target: onnxruntime:from=native,opset=28,device=CPUExecutionProvider
  versions: {onnxruntime: "==1.32.0"}
  when: {chain: true, quantised: true}
  status: error
  stage: compile
  message: *no-kernel
  witnesses: {"onnxruntime==1.32.0:opset=28": chains_quantised/dequantize-d2s-dcr}
  reason: >-
    At opset 28 no kernel matches QuantizeLinear or DequantizeLinear, although theirs are
    registered for opset 25 and later.
  same_cause: onnxruntime-crd-space-to-depth-quantised

- id: onnxscript-unshuffle-dcr
  target: "*:converter=onnxscript"
  versions: {onnxscript: ">=0.4.0,<0.7.1"}
  when:
    op:
      - pixel_unshuffle
      - space_to_depth
      - pixel_unshuffle+conv2d
      - pixel_unshuffle+pixel_shuffle
      - pixel_shuffle+pixel_unshuffle
      - depth_to_space+space_to_depth
      - transpose+pixel_unshuffle+transpose
      - transpose+space_to_depth+transpose
      - dequantize+pixel_unshuffle+quantize
      - dequantize+space_to_depth+quantize
    expect: ok
    empty: false
    unit_block: false
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_mode
  returned: {used: DCR, step: [space_to_depth, pixel_unshuffle]}
  reason: pixel_unshuffle is exported as SpaceToDepth, whose order is DCR, not CRD.

- id: onnxscript-shuffle-empty
  target: "*:converter=onnxscript"
  versions: {onnxscript: "<=0.7.2"}
  when:
    - {op: [pixel_shuffle, pixel_unshuffle], empty: true, expect: ok, rank: {max: 3}}
    - {op: [pixel_shuffle, pixel_unshuffle], empty_axis: {min: 1}, expect: ok, rank: {min: 5}}
  status: error
  check: placement
  message: &reshape '(?s)Reshape.*(cannot be reshaped to the requested shape|Product cannot be 0)'
  witnesses: {"onnxruntime==1.32.0:from=torch": pixel_shuffle/empty-rank-3}
  reason: >-
    To bring a pixel shuffle to rank 4 the exporter writes Reshapes with -1 and no allowzero, which
    cannot give channels, height or width a size of 0.

- id: onnxscript-unshuffle-empty
  target: "*:converter=onnxscript"
  versions: {onnxscript: ">=0.7.1,<=0.7.2"}
  when: {op: [pixel_unshuffle, space_to_depth], empty_axis: {min: 1}, expect: ok, rank: 4}
  status: error
  check: placement
  message: *reshape
  witnesses: {"onnxruntime==1.32.0:from=torch": pixel_unshuffle/empty-width}
  reason: >-
    pixel_unshuffle is exported as Reshapes with -1 and no allowzero, which cannot give channels,
    height or width a size of 0.

- id: onnxscript-unshuffle-empty-indivisible
  target: "*:converter=onnxscript"
  versions: {onnxscript: ">=0.7.1,<=0.7.2", torch: "<=2.13.0"}
  when: {op: [pixel_unshuffle, space_to_depth], violation: indivisible, empty: true}
  status: accepted_invalid
  check: reject
  witnesses: {"onnxruntime==1.32.0:from=torch": reject_shuffle/unshuffle-empty}
  reason: >-
    Tracing floors an empty input's sizes, and so do the exported Reshapes, where eager torch
    refuses them.
  same_cause: torch-meta-unshuffle-empty-indivisible

- id: torch-export-channel-shuffle-all-empty
  target: "*:converter=onnxscript,shapes=dynamic"
  versions: {torch: "<=2.13.0"}
  when: {op: channel_shuffle, shape: [0, 0, 0, 0], expect: ok}
  status: error
  stage: convert
  message: "(?s)AssertionError'>: False != True.*aten\\.channel_shuffle"
  witnesses: {"onnxruntime==1.32.0:from=torch,shapes=dynamic": channel_shuffle/empty-everywhere}
  reason: With dynamic sizes that are all 0 in the example, decomposing channel_shuffle fails.

- id: onnxruntime-slice-backward-to-max
  target: onnxruntime:device=CPUExecutionProvider
  versions: {onnxruntime: "<=1.32.0"}
  when: {op: slice, backward: true, huge_bound: true, empty_output: true}
  status: mismatch
  check: placement
  diagnosis: wrong_shape
  returned:
    digest: [x71a3106850, x60dbada4ed, xd6fc82ef7d]
  witnesses: {onnxruntime==1.32.0: "slice/bounds-backward[ends=[9223372036854775807],starts=[-1]]"}
  reason: >-
    Going backwards, Slice reads an end of 2^31-1 or 2^63-1 as "to the first element". ONNX clamps
    it to the last, which leaves nothing.

- id: onnxruntime-wrap-empty
  target: onnxruntime:device=CPUExecutionProvider
  versions: {onnxruntime: "<=1.32.0"}
  when: {op: border_pad, border: wrap, empty: true, expect: ok}
  status: error
  check: placement
  message: Unexpected mode of 3
  witnesses: {onnxruntime==1.32.0: "border_pad/empty[border=wrap,shape=[0,3,4,5]]"}
  reason: Pad's code for empty inputs does not know the mode wrap.

- id: onnxruntime-pad-scalar
  target: onnxruntime:device=CPUExecutionProvider
  versions: {onnxruntime: "<=1.32.0"}
  when: {op: pad, rank: 0, expect: ok}
  status: error
  check: placement
  message: Input tensor has no dimensions
  witnesses: {onnxruntime==1.32.0: pad/scalar}
  reason: ONNX's Pad takes any rank, but the kernel refuses a scalar.

- id: onnxruntime-resize-axes-transposed
  target: onnxruntime:optimize=on,device=CPUExecutionProvider
  versions: {onnxruntime: "<=1.32.0"}
  when: {op: transpose+resize_nearest+transpose}
  status: error
  stage: compile
  message: Number of elements of input 'sizes' .* does not match the number of axes
  witnesses: {"onnxruntime==1.32.0:shapes=dynamic": graphs_transposed/resize}
  reason: >-
    The optimiser moves a Transpose through a Resize as if its sizes had an entry for every axis.
    With the attribute `axes`, from opset 18, the session cannot be made.

- id: onnxscript-int32-indices
  target: "*:converter=onnxscript"
  versions: {onnxscript: "<=0.7.2"}
  when: {op: [gather, gather_nd, scatter_nd], index_dtype: int32}
  status: error
  stage: compile
  message: Type 'tensor\(int32\)' of input parameter .* \((Gather|Scatter)ND\)
  witnesses:
    "onnxruntime==1.32.0:from=torch": "gather_nd/negative[index_dtype=int32,indices=[[-1]]]"
  reason: >-
    Indexing with int32 is exported as GatherND or ScatterND with those indices, which the opset
    does not allow, so the model is invalid.

- id: onnxscript-unfold-empty
  target: "*:converter=onnxscript"
  versions: {onnxscript: "<=0.7.2"}
  when: {op: im2col, empty: true, expect: ok}
  status: error
  check: placement
  message: *reshape
  witnesses: {"onnxruntime==1.32.0:from=torch": im2col/empty-batch}
  reason: unfold is exported with a Reshape to -1, which an empty batch cannot settle.

- id: onnxscript-unfold-negative-pad
  target: "*:converter=onnxscript"
  versions: {onnxscript: "<=0.7.2", torch: "<=2.13.0"}
  when: {op: im2col, violation: negative}
  status: accepted_invalid
  check: reject
  witnesses: {"onnxruntime==1.32.0:from=torch": "im2col/negative-pad[layout=NCHW]"}
  reason: Eager torch refuses a negative padding in unfold. The exported model crops.

- id: onnxruntime-empty-slices-unchecked
  target: onnxruntime:device=CPUExecutionProvider
  versions: {onnxruntime: "<=1.32.0"}
  when: {op: gather_nd, violation: index_range, empty: true}
  status: accepted_invalid
  check: reject
  witnesses: {onnxruntime==1.32.0: gather_nd/out-of-range-empty}
  reason: GatherND does not check indices whose slices are empty.

- id: onnxruntime-concat-empty-unchecked
  target: onnxruntime:device=CPUExecutionProvider,shapes=dynamic
  versions: {onnxruntime: "<=1.32.0"}
  when: {op: concat, violation: mismatch, empty_piece: true}
  status: accepted_invalid
  check: reject
  witnesses: {"onnxruntime==1.32.0:shapes=dynamic": concat/mismatch-in-empty}
  reason: Concat's kernel does not compare the shape of an empty input with the others'.

- id: onnxruntime-split-fusion-nameless
  target: onnxruntime:optimize=on,device=CPUExecutionProvider
  versions: {onnxruntime: ">=1.18.0,<1.22.0"}
  when: {branches: true, expect: ok}
  status: error
  stage: compile
  message: two nodes with same node name \(/GatherSliceToSplitFusion/\)
  url: https://github.com/microsoft/onnxruntime/pull/24217
  reason: >-
    ONNX's nodes need no names. Without them, the optimiser gives one name to every Split that it
    makes of Slices or Gathers, and then refuses a model with two, such as a pack.

- id: onnxruntime-wrap-past-axis
  target: onnxruntime:device=CPUExecutionProvider
  versions: {onnxruntime: "<1.31.0"}
  when: {op: border_pad, border: wrap, wider_than_axis: true, expect: ok}
  status: mismatch
  check: [placement, values]
  diagnosis: unexplained
  returned: {where: padding}
  witnesses: {onnxruntime==1.21.0: border_pad/mixed-43}
  reason: Where a leading border is wider than its axis, Pad's mode wrap copies leftover memory.

- id: onnxruntime-pad-cropped-away-unwritten
  target: onnxruntime:device=CPUExecutionProvider
  versions: {onnxruntime: "<1.24.0"}
  when: {op: pad, negative_width: true, expect: ok}
  status: mismatch
  check: [placement, values]
  diagnosis: output_unwritten
  returned: {fill: poison, where: padding}
  witnesses: {onnxruntime==1.21.0: "pad/crops[pad_width=[[0,0],[-6,2]]]"}
  reason: Pad does not write its fill when it crops the whole of an axis at the other end.

- id: onnxruntime-tile-scalar
  target: onnxruntime:device=CPUExecutionProvider
  versions: {onnxruntime: "<1.24.0"}
  when: {op: tile, rank: 0, expect: ok}
  status: error
  check: placement
  message: must be atleast 1 dimensional
  witnesses: {onnxruntime==1.21.0: tile/scalar}
  reason: ONNX's Tile takes any shape, but the kernel refuses a scalar.

- id: onnxruntime-tile-unchecked
  target: onnxruntime:device=CPUExecutionProvider
  versions: {onnxruntime: "<1.25.0"}
  when:
    - {op: tile, violation: overflow}
    - {op: tile, violation: negative, empty: true}
  status: accepted_invalid
  check: reject
  witnesses: {onnxruntime==1.21.0: [tile/overflow, tile/negative-on-empty]}
  reason: >-
    Tile multiplies sizes by counts unchecked, so a product can wrap, and an empty axis can be
    repeated a negative number of times.

- id: onnxruntime-gather-nd-batch-unchecked
  target: onnxruntime:device=CPUExecutionProvider
  versions: {onnxruntime: "<1.24.3"}
  when: {op: gather_nd, violation: mismatch, batch_dims: {min: 1}}
  status: [accepted_invalid, crash]
  check: reject
  cause: SIGFPE
  witnesses:
    onnxruntime==1.21.0:
      - "gather_nd/batch-mismatch[indices=[[0]]]"
      - "gather_nd/batch-mismatch[indices=[[0],[1],[2]]]"
  reason: >-
    GatherND does not check that its data and indices agree on the batch axes, and can divide by
    zero where they do not.
