# The defects of OpenVINO's frontends, and those of other packages on their routes.

- id: openvino-onnx-s2d-mode-ignored
  target: openvino:format=onnx
  versions: {openvino: "<=2026.5.1"}
  when:
    - {subject: pixel_unshuffle, empty: false}
    - {subject: space_to_depth, mode: CRD, empty: false}
    - {op: [depth_to_space+space_to_depth, pixel_shuffle+pixel_unshuffle]}
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_mode
  returned: {used: DCR, step: [space_to_depth, pixel_unshuffle]}
  witnesses: {"openvino==2026.5.1:from=onnx": pixel_unshuffle/one-cell}
  reason: The ONNX frontend ignores the `mode` that SpaceToDepth has from opset 28, and computes DCR.

- id: openvino-onnx-s2d-mode-and-narrowing
  target: openvino:device=CPU,format=onnx
  versions: {openvino: "<=2026.5.1"}
  when:
    - {op: pixel_unshuffle, dtype: [int64, uint64, float64], empty: false, unit_block: false}
    - {op: space_to_depth, mode: CRD, dtype: [int64, uint64, float64], empty: false}
  status: mismatch
  check: values
  diagnosis: unexplained
  returned: {used: DCR, through: [int32, int32 (saturating), float32 (saturating)]}
  witnesses: {"openvino==2026.5.1:from=onnx": pixel_unshuffle/mixed-21}
  reason: The ignored `mode` of SpaceToDepth, together with the narrowing of 64-bit values.
  same_cause: openvino-onnx-s2d-mode-ignored

- id: openvino-torch-shuffle-empty-shape
  target: openvino:format=torch
  versions: {openvino: "<=2026.5.1"}
  when: {op: [pixel_shuffle, depth_to_space], empty: true}
  status: mismatch
  check: placement
  diagnosis: wrong_shape
  returned:
    shape: [
      [1, 0, 4], [1, 0, 589824], [0, 1, 2, 4], [0, 1, 3, 12], [0, 1, 4, 10], [0, 2, 1, 4, 6],
      [3, 0, 1, 2, 8],
    ]
  witnesses: {"openvino==2026.5.1:from=torch": pixel_shuffle/empty-batch}
  reason: >-
    pixel_shuffle becomes a Reshape with a size of -1, which an empty tensor cannot settle, so the
    output has the wrong number of channels.

- id: openvino-torch-shuffle-empty-error
  target: openvino:format=torch,shapes=static
  versions: {openvino: "<=2026.5.1"}
  when: {op: [pixel_shuffle, depth_to_space], empty: true}
  status: error
  check: placement
  message: "'0' dimension is out of range"
  witnesses: {"openvino==2026.5.1:from=torch": pixel_shuffle/empty-width}
  reason: pixel_shuffle becomes a Reshape that reads an empty height or width as "copy this axis".
  same_cause: openvino-torch-shuffle-empty-shape

- id: openvino-torch-quantize-dtype
  target: openvino:format=torch
  versions: {openvino: "<=2026.5.1"}
  when: {chain: true, quantised: true}
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_dtype
  returned:
    - {dtype: float32, values: cast}
    - dtype: [float32, int8, uint8]
      digest: [
        x022bb57ceb, x038f1e07e6, x054d283972, x095f5dc715, x0b51fdaa94, x0d07868c75, x0d1620e198,
        x0ef96408ec, x0f95968381, x103c1a0678, x112545aea6, x12084305e9, x1381302e8c, x13a6db8d6e,
        x140b71656e, x146e5bd500, x169b2121c4, x18f988777e, x18fac28de4, x1bfc9e1e02, x1c6d739659,
        x1da3478af7, x202fbb45c4, x231d23b88e, x256c83efa3, x2f7e66ec15, x31e150cfa4, x321510d7cd,
        x33ae706756, x343e388d43, x368c0d974a, x3ad690c26b, x3ae29a1bcb, x3bb5f6b133, x3d9725ad8e,
        x3dd9bacdf6, x3ffe3640ef, x40a494336c, x411a8171ba, x4253193e35, x4270ba9303, x429532ce77,
        x468efea565, x46d0662a3c, x46d6815030, x4782bd8c3b, x47d026225f, x48991f4b06, x48c5707210,
        x495083fc5c, x4ab6fe6040, x4e5247ad7b, x4e9a029a52, x52e60e344d, x56232edada, x5679546b82,
        x568d687dd3, x570d18a26f, x59055d0198, x5e1ed9c9d0, x5e81242826, x5ecf2d57e9, x5fcefd1649,
        x62035e6d85, x6498c2327c, x65f995b991, x67ba8687c8, x687d332b35, x692bc19db3, x6bbaecb8bd,
        x6e36ebdcaf, x6f911be3df, x71e530e08b, x7509e1b2b1, x75a49619eb, x75e533c000, x785a8ce93c,
        x78815ee6c2, x79e7becf6f, x7d0c409a4c, x7d7eb2372e, x7f9d26a75a, x7fd2de2471, x80db04c4bc,
        x82e0af5305, x83fdee3f57, x873d12a780, x88c2ef3ca9, x8ff6d432b4, x9038806bf3, x91f3d7132f,
        x94b09a4d99, x954d94958f, x9736606b57, x98a54e7d57, x98f4bf81ee, x990e268698, x9a1505e05a,
        x9bd25db746, x9caad83fe0, x9fd78339a4, xa0c74f4e32, xa6b7721c68, xa8fcfdbb45, xaa9b8d657c,
        xafa60e78ee, xafb18021c7, xafdb63d512, xb0ca5fc6e3, xb200db460c, xb2bf6a5a04, xb5cdfb204e,
        xb6587738a2, xb6a3a361fa, xb7a88a6fe9, xb93a0a4540, xba0477de66, xbb2913f77c, xc8b50c44fc,
        xcc13610b47, xce96407fab, xce98631745, xcfb3cd34a2, xd044ee2031, xd38a20fac2, xd4927641a1,
        xd735ca7f80, xd96ea68253, xe09fb3b68f, xe3831bc875, xe5f255cf39, xe6d9eec906, xe75868aa9a,
        xea7badaea7, xed5819cc4e, xeea53ef628, xeeabcbc7bd, xf291f61630, xf36daebbf2, xf5cfcfdbea,
        xf644ceaf38, xfb600fa905, xfc84063eec, xfcd68daec3,
      ]
  witnesses: {"openvino==2026.5.1:from=torch": chains_quantised/int8-d2s-crd}
  reason: >-
    The frontend makes a FakeQuantize of quantize_per_tensor and nothing of dequantize_per_tensor,
    which is right only for a pair. A model that starts or ends with integers gets the wrong dtype.

- id: openvino-torch-dequantize-gives-integers
  target: openvino:format=torch
  versions: {openvino: "<=2026.5.1"}
  when: {op: [dequantize, dequantize+dequantize, dequantize+reshape+quantize+reshape]}
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_dtype
  returned:
    digest: [x0953ce828b, x222641465f, x9ce0e439f5, xf9eae9e8c5, x37de4e6b3c, xa60f39e5d9]
  witnesses: {"openvino==2026.5.1:from=torch": witnesses_kernels/uint8-input-only-dequantised}
  reason: dequantize_per_tensor of an integer input is dropped, so the integers come back.
  same_cause: openvino-torch-quantize-dtype

- id: openvino-torch-dequantize-dropped
  target: openvino:format=torch
  versions: {openvino: "<=2026.5.1"}
  when: {chain: true, quantised: true, kind: [int, uint]}
  status: error
  stage: convert
  message: Element types for data batch and filters do not match
  witnesses: {"openvino==2026.5.1:from=torch": chains_conv/quantised-conv-d2s}
  reason: dequantize_per_tensor of an integer input is dropped, so a convolution meets integers.
  same_cause: openvino-torch-quantize-dtype

- id: openvino-tensorflow-bfloat16-input
  target: openvino:format=tensorflow
  versions: {openvino: "<=2026.5.1"}
  when: {dtype: bfloat16}
  status: error
  stage: run
  message: "precision: bf16, since the model input tensor precision is: f32"
  witnesses: {"openvino==2026.5.1:from=tensorflow": space_to_batch/mixed-52}
  reason: A function from bfloat16 to bfloat16 is converted to a model from float32 to float32.

- &transpose-sinking
  id: openvino-tflite-transpose-sinking
  target: openvino:format=tflite
  versions: {openvino: "<=2026.5.1"}
  when: {op: [transpose+space_to_batch+transpose, transpose+batch_to_space+transpose]}
  status: [mismatch, error]
  check: [placement, values]
  message: must be a multiple of divisor
  returned: [{used: transposed_block}, {shape: [12, 2, 3, 2]}]
  witnesses: {"openvino==2026.5.1:from=tflite": chains_layout/exchanged-b2s}
  reason: >-
    A transpose is moved through a batch operator by permuting its block, which is wrong if it
    reorders the blocked axes or moves the batch axis.

- <<: *transpose-sinking
  id: openvino-tensorflow-transpose-sinking
  target: openvino:format=tensorflow
  witnesses: {"openvino==2026.5.1:from=tensorflow": chains_layout/exchanged-b2s}
  same_cause: openvino-tflite-transpose-sinking

# It was seen where height times width is 8. No trait says that, so this names the shapes.
- &int32-transpose
  id: openvino-tflite-int32-transpose
  target: openvino:device=CPU,shapes=static,format=tflite
  versions: {openvino: "<=2026.5.1"}
  when: {op: depth_to_space, dtype: int32, layout: NHWC, shape: [[1, 2, 4, 192], [1, 2, 4, 8]]}
  status: mismatch
  check: values
  diagnosis: precision_loss
  returned: {through: float32 (saturating)}
  witnesses:
    "openvino==2026.5.1:from=tflite": "depth_to_space_wide/width-block-8[dtype=int32,layout=NHWC,mode=DCR,shape={N:1,C:192,H:2,W:4}]"
  reason: >-
    Between the Transposes that the frontend puts around DepthToSpace, int32 passes through
    float32 at some shapes, so 16777217 comes back as 16777216.

- <<: *int32-transpose
  id: openvino-tensorflow-int32-transpose
  target: openvino:device=CPU,shapes=static,format=tensorflow
  same_cause: openvino-tflite-int32-transpose
  witnesses:
    "openvino==2026.5.1:from=tensorflow": "depth_to_space_wide/width-block-8[dtype=int32,layout=NHWC,mode=DCR,shape={N:1,C:192,H:2,W:4}]"

- id: openvino-tflite-s2d-empty-shape
  target: openvino:device=CPU,shapes=static,format=tflite
  versions: {openvino: "<=2026.5.1"}
  when: {op: dequantize+space_to_depth, empty: true}
  status: mismatch
  check: placement
  diagnosis: wrong_shape
  returned: {shape: [1, 1, 1, 1]}
  witnesses: {"openvino==2026.5.1:from=tflite": explored/empty-dequantize-then-s2d}
  reason: >-
    The frontend puts Transposes around SpaceToDepth, and an empty one that moves only axes of 0
    and 1 gets a size of 1 in place of 0.
  same_cause: openvino-empty-transpose-shape

- id: openvino-tflite-s2b-negative-pads
  target: openvino:format=tflite
  versions: {openvino: "<=2026.5.1"}
  when: {op: space_to_batch, violation: negative}
  status: accepted_invalid
  check: reject
  witnesses: {"openvino==2026.5.1:from=tflite": "reject_batch/s2b-negative-rank-3[layout=NHWC]"}
  reason: Negative paddings reach SpaceToBatch unchecked, and act as crops.
  same_cause: openvino-s2b-negative-pads

- id: openvino-tflite-too-many-axes
  target: openvino:format=tflite
  versions: {openvino: "<=2026.5.1"}
  when: {op: [space_to_batch, batch_to_space], violation: rank}
  status: accepted_invalid
  check: reject
  witnesses: {"openvino==2026.5.1:from=tflite": reject_batch/b2s-rank-4}
  reason: A block with more entries than the input has axes to block is cut short, not refused.
  same_cause: openvino-s2b-too-many-axes

- id: torch-factor-square-overflows-to-openvino
  target: openvino:format=torch
  versions: {torch: "<=2.13.0"}
  when: {op: pixel_shuffle, min_block: {min: 3037000500}, expect: ok}
  status: error
  message: factor is too large
  witnesses: {"openvino==2026.5.1:from=torch": "huge_factors/shuffle[upscale_factor=4294967296]"}
  reason: >-
    pixel_shuffle refuses a factor whose square is past 64 bits, although an empty tensor has a
    result for it.
  same_cause: torch-factor-square-overflows

- id: openvino-onnx-expand-scalar
  target: openvino:format=onnx
  versions: {openvino: "<=2026.5.1"}
  when: {op: expand, rank: 0, adds_axes: false}
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_shape
  returned: {digest: [x0528249349, x29447e9b25]}
  witnesses: {"openvino==2026.5.1:from=onnx": "expand/scalar[sizes=[]]"}
  reason: The frontend reads Expand's empty shape as [1], so a scalar comes back with one axis.

- id: openvino-onnx-gather-out-of-range
  target: openvino:format=onnx
  versions: {openvino: "<=2026.5.1"}
  when: {op: gather, violation: index_range}
  status: accepted_invalid
  check: reject
  witnesses: {"openvino==2026.5.1:from=onnx": "gather/out-of-range[indices=[5]]"}
  reason: In ONNX an index out of range is an error. The frontend's Gather gives zeros for it.

- id: openvino-onnx-broadcasts-parameters
  target: openvino:format=onnx
  versions: {openvino: "<=2026.5.1"}
  when:
    - {op: tile, violation: length}
    - {op: gather_nd, violation: mismatch}
  status: accepted_invalid
  check: reject
  witnesses: {"openvino==2026.5.1:from=onnx": "tile/length[reps=[2]]"}
  reason: >-
    ONNX broadcasts neither Tile's repeats nor GatherND's batch axes. The frontend passes them
    unchecked to operations that do.

- id: openvino-onnx-resize-rank-5-channels-last
  target: openvino:device=CPU,format=onnx
  versions: {openvino: "<=2026.5.1"}
  when: {op: resize_nearest, rank: 5, layout: NHWC}
  status: error
  check: placement
  message: only supports resize on spatial dimensions
  witnesses: {"openvino==2026.5.1:from=onnx": resize_nearest/rank-5-nhwc}
  reason: A Resize of rank 5 that changes axis 1 is refused, although one of rank 4 is not.

- &flip-through-float32
  id: openvino-tflite-flip-through-float32
  target: openvino:device=CPU,format=tflite
  versions: {openvino: "<=2026.5.1"}
  when: {op: flip, dtype: int32}
  status: mismatch
  check: values
  diagnosis: precision_loss
  returned: {through: float32 (saturating)}
  witnesses: {"openvino==2026.5.1:from=tflite": "flip/dtypes[axes=[1],dtype=int32]"}
  reason: A flip becomes a ReverseSequence, which passes int32 through float32.

- <<: *flip-through-float32
  id: openvino-tensorflow-flip-through-float32
  target: openvino:device=CPU,format=tensorflow
  witnesses: {"openvino==2026.5.1:from=tensorflow": "flip/dtypes[axes=[1],dtype=int32]"}
  same_cause: openvino-tflite-flip-through-float32

- &flip-and-narrowing
  id: openvino-tflite-flip-and-narrowing
  target: openvino:device=CPU,format=tflite
  versions: {openvino: "<=2026.5.1"}
  when: {op: flip, dtype: [int64, uint32, uint64]}
  status: mismatch
  check: values
  diagnosis: unexplained
  returned:
    digest: [
      x19312fa6c3, x20fbb10bd5, x3c523f7e19, x405292a2b9, x4c4f5ef4c1, x4c8341f6b7, x53844e87d7,
      x541e509ca9, x9a257e921c, xdd5eb57053, xe307fa7ecc, xe5068c0f81, xeaf1ed01c4, xf4c52e1fe9,
    ]
  witnesses: {"openvino==2026.5.1:from=tflite": "flip/dtypes[axes=[1],dtype=int64]"}
  reason: ReverseSequence's trip through float32, after one through int32.
  same_cause: openvino-tflite-flip-through-float32

- <<: *flip-and-narrowing
  id: openvino-tensorflow-flip-and-narrowing
  target: openvino:device=CPU,format=tensorflow
  witnesses: {"openvino==2026.5.1:from=tensorflow": "flip/dtypes[axes=[1],dtype=int64]"}
  same_cause: openvino-tflite-flip-through-float32

- &tile-sinking
  id: openvino-tflite-tile-sinking
  target: openvino:device=CPU,format=tflite
  versions: {openvino: "<=2026.5.1"}
  when: {op: [transpose+tile, transpose+tile+transpose]}
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_shape
  returned:
    digest: [
      x1485713957, x17e7d95cf9, x19cebce92d, x823872af9f, x9d5e53d48d, xa43f02c1d7, xb0f6857d85,
      xce4659e7c7,
    ]
  witnesses: {"openvino==2026.5.1:from=tflite": graphs_transposed/tile}
  reason: A transpose is moved through a Tile with its repeats permuted wrongly.

- <<: *tile-sinking
  id: openvino-tensorflow-tile-sinking
  target: openvino:device=CPU,format=tensorflow
  witnesses: {"openvino==2026.5.1:from=tensorflow": graphs_transposed/tile}
  same_cause: openvino-tflite-tile-sinking

- &gather-out-of-range
  id: openvino-tflite-gather-out-of-range
  target: openvino:device=CPU,format=tflite
  versions: {openvino: "<=2026.5.1"}
  when: {op: [gather, gather_elements], violation: index_range}
  status: accepted_invalid
  check: reject
  witnesses: {"openvino==2026.5.1:from=tflite": "gather/out-of-range[indices=[5]]"}
  reason: The framework refuses an index out of range. The frontend's Gather gives zeros for it.
  same_cause: openvino-onnx-gather-out-of-range

- <<: *gather-out-of-range
  id: openvino-tensorflow-gather-out-of-range
  target: openvino:device=CPU,format=tensorflow
  witnesses: {"openvino==2026.5.1:from=tensorflow": "gather/out-of-range[indices=[5]]"}
  same_cause: openvino-onnx-gather-out-of-range

- &batch-gather-crashes
  id: openvino-tflite-batch-gather-crashes
  target: openvino:device=CPU,format=tflite
  versions: {openvino: "<=2026.5.1"}
  when:
    - {op: gather_elements, batched: false}
    - {op: gather_elements, expect: reject}
  status: crash
  cause: SIGSEGV
  witnesses: {"openvino==2026.5.1:from=tflite": gather_elements/mixed-08}
  reason: >-
    Gather with a batch axis of size 1 ends the process. So does the valid twin of an invalid case.

- <<: *batch-gather-crashes
  id: openvino-tensorflow-batch-gather-crashes
  target: openvino:device=CPU,format=tensorflow
  witnesses: {"openvino==2026.5.1:from=tensorflow": gather_elements/mixed-08}
  same_cause: openvino-tflite-batch-gather-crashes

- &batch-gather-empty-crashes
  id: openvino-tflite-batch-gather-empty-crashes
  target: openvino:device=CPU,format=tflite
  versions: {openvino: "<=2026.5.1"}
  when: {op: gather_elements, empty_output: true}
  status: crash
  check: placement
  cause: SIGFPE
  witnesses: {"openvino==2026.5.1:from=tflite": gather_elements/no-indices}
  reason: Gather divides by zero where its output is empty.
  same_cause: openvino-gather-empty-crashes

- <<: *batch-gather-empty-crashes
  id: openvino-tensorflow-batch-gather-empty-crashes
  target: openvino:device=CPU,format=tensorflow
  witnesses: {"openvino==2026.5.1:from=tensorflow": gather_elements/no-indices}
  same_cause: openvino-gather-empty-crashes

- id: openvino-tflite-half-pixel-ignored
  target: openvino:format=tflite
  versions: {openvino: "<=2026.5.1"}
  when: {op: resize_nearest, coordinates: half_pixel}
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_mode
  returned: {used: asymmetric, step: resize_nearest}
  witnesses: {"openvino==2026.5.1:from=tflite": "resize_nearest/half-pixel-nhwc[sizes=[2,11]]"}
  reason: The frontend ignores RESIZE_NEAREST_NEIGHBOR's half_pixel_centers.

- id: openvino-tflite-fill-quantised
  target: openvino:device=CPU,format=tflite
  versions: {openvino: "<=2026.5.1"}
  when: {op: dequantize+pad, nonzero_fill: true}
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_fill
  returned: {where: padding, fill: 0}
  witnesses:
    "openvino==2026.5.1:from=tflite": "graphs_quantised/fill-off-the-levels[constant_values=0.125]"
  reason: >-
    The low-precision rewrites move dequantisation past a Pad whose fill is no quantised level, so a
    fill of 0.125 becomes 0.

- id: openvino-tflite-parameters-unchecked
  target: openvino:format=tflite
  versions: {openvino: "<=2026.5.1"}
  when:
    - {op: border_pad, violation: negative}
    - {op: tile, violation: length}
  status: accepted_invalid
  check: reject
  witnesses: {"openvino==2026.5.1:from=tflite": border_pad/negative}
  reason: >-
    LiteRT refuses negative mirror paddings and too few or too many multiples. The frontend passes
    them to operations that crop and broadcast.

- id: openvino-tensorflow-pad-into-same-conv
  target: openvino:format=tensorflow
  versions: {openvino: "<=2026.5.1"}
  when: {op: pad+conv2d, layout: NHWC}
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_shape
  returned: {shape: [1, 4, 7, 2]}
  witnesses: {"openvino==2026.5.1:from=tensorflow": graphs_fused/pad-padded-conv-nhwc}
  reason: A Pad is merged into a convolution with SAME padding, and its widths are lost.

- id: openvino-tensorflow-bfloat16-constant
  target: openvino:format=tensorflow
  versions: {openvino: "<=2026.5.1"}
  when: {op: pad, dtype: bfloat16}
  status: error
  stage: convert
  message: Const of unknown type
  witnesses: {"openvino==2026.5.1:from=tensorflow": "pad/fill-bfloat16[constant_values=-2.5]"}
  reason: The frontend cannot read a bfloat16 constant.

- id: openvino-torch-negative-tuples
  target: openvino:format=torch
  versions: {openvino: "<=2026.5.1"}
  when: {op: gather_nd, negative_index: true}
  status: mismatch
  check: [placement, values]
  returned:
    digest: [
      x336253602d, x567c55ae88, x8ee61e4609, x9737c8fff1, xa375224b26, xae89e27770, xb536c87917,
      xb58ca26023, xc6fedbb159, xc9149868d9, xd6fd068dbc, xdc7eb6b6f1,
    ]
  witnesses:
    "openvino==2026.5.1:from=torch": "gather_nd/negative[index_dtype=int64,indices=[[-3,2],[1,-7]]]"
  reason: >-
    Indexing with several tensors becomes one Gather at flattened positions, which are wrong where
    an index after the first is negative.

- id: openvino-torch-gather-empty-crashes
  target: openvino:device=CPU,format=torch
  versions: {openvino: "<=2026.5.1"}
  when: {op: [gather_nd, im2col], empty_output: true}
  status: crash
  check: placement
  cause: SIGFPE
  witnesses: {"openvino==2026.5.1:from=torch": im2col/empty-batch}
  reason: These become Gathers, which divide by zero where their output is empty.
  same_cause: openvino-gather-empty-crashes

- id: openvino-torch-circular-unbatched
  target: openvino:format=torch
  versions: {openvino: "<=2026.5.1"}
  when: {op: border_pad, border: wrap}
  status: error
  stage: convert
  message: Axis \d out of the tensor rank range
  witnesses: {"openvino==2026.5.1:from=torch": "border_pad/whole-axis[border=wrap]"}
  reason: >-
    A circular pad is taken to start at axis 2, so one of an input with no batch axis is refused.

- id: openvino-torch-empty-list
  target: openvino:format=torch
  versions: {openvino: "<=2026.5.1"}
  when:
    - {op: flip, axis_count: 0}
    - {op: tile, rank: 0}
  status: error
  stage: convert
  message: 'Conversion is failed for: SequenceMark'
  witnesses: {"openvino==2026.5.1:from=torch": "flip/rank-2[axes=[]]"}
  reason: The frontend cannot translate an empty list of axes or repeats.

- &fill-denormal
  id: openvino-torch-fill-denormal
  target: openvino:format=torch
  versions: {openvino: "<=2026.5.1"}
  when: {op: pad, dtype: float32, nonzero_fill: true}
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_fill
  returned: {where: padding, changed: denormal_to_zero}
  witnesses: {"openvino==2026.5.1:from=torch": "pad/fill-float32[constant_values=1e-40]"}
  reason: A denormal fill is 0 in the converted model.

- <<: *fill-denormal
  id: openvino-tensorflow-fill-denormal
  target: openvino:format=tensorflow
  witnesses: {"openvino==2026.5.1:from=tensorflow": "pad/fill-float32[constant_values=1e-40]"}
  same_cause: openvino-torch-fill-denormal

- id: torch-roll-shift-below-symint-to-openvino
  target: openvino:format=torch
  versions: {torch: "<=2.13.0"}
  when: {op: roll, shifts: [[-9223372036854775808]]}
  status: error
  stage: convert
  message: SymIntArrayRef expected to contain only concrete integers
  witnesses: {"openvino==2026.5.1:from=torch": "roll/huge[shifts=[-9223372036854775808]]"}
  reason: roll takes a shift below -2^62 for a symbolic number, so the module cannot be traced.
  same_cause: torch-roll-shift-below-symint

- id: torch-shell-dtypes-to-openvino
  target: openvino:format=torch
  versions: {torch: "<=2.13.0"}
  when: {op: [flip, gather], dtype: [float8_e4m3fn, float8_e5m2]}
  status: error
  stage: convert
  message: '"(flip_cpu|index_select)" not implemented for'
  witnesses: {"openvino==2026.5.1:from=torch": "flip/dtypes[axes=[2],dtype=float8_e4m3fn]"}
  reason: Tracing runs torch's kernels, and these shell dtypes have few.
  same_cause: torch-shell-dtypes
  limit: true
  url: https://docs.pytorch.org/docs/stable/tensor_attributes.html
