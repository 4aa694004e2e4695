# LiteRT's WebGPU accelerator. All were seen on SwiftShader; a rule that depends on it says so.

# What WGSL leaves open.

- id: litert-webgpu-float16-not-finite
  target: litert:device=webgpu,driver=swiftshader
  versions: &litert {ai-edge-litert: "<=2.4.1"}
  when: {dtype: float16}
  status: mismatch
  check: values
  returned:
    digest: [
      x08dd206e64, x0cfd666638, x0e693ebb28, x1ae9e28ac7, x1aeb35d2a8, x1b9dd5da9c, x1c1ac57dcc,
      x20361fa922, x2464d6ce74, x2e10ef2f23, x365a0c6a26, x55059e5eb6, x5dff0eaf1d, x5f7eaec2a4,
      x5fdb8cc11e, x6ed2b044cd, x73ef7a9625, x7553f2d106, x75bf83ae8e, x7abf6c781f, x7af49dd826,
      x7bb5e843e2, x7c51a080c9, x7cef9ee983, x83484b39ba, x846936822c, x84ddd46bcf, x8d19cb4e96,
      x91638e2aed, x929a24fe1f, x997599acf8, x9c4decd54c, xa0020a63fd, xaa54a01cd6, xb114ade496,
      xb496f60f1e, xb6c9b396b4, xc67de3f335, xd12f4a8236, xd53a5b41ac, xdf6c83254d, xe247477e77,
      xe27f32ed05, xe5cee719f7, xe9659c6546, xe9965ce12c, xfd4d8cc48b, xfe59d3d0dc,
    ]
  witnesses: {"litert==2.4.1:device=webgpu": "border_pad/dtypes[border=reflect,dtype=float16]"}
  reason: >-
    On a driver without shader-f16, float16 is stored by pack2x16float, for which WGSL leaves an
    infinity or a NaN open. SwiftShader makes an infinity a NaN, and can change the value beside it.
    A tensor of only finite values comes back whole.
  limit: true
  url: https://www.w3.org/TR/WGSL/#pack2x16float-builtin

- id: litert-webgpu-minus-zero-fill
  target: &webgpu litert:device=webgpu
  versions: *litert
  when: {op: [pad, pad+pad], kind: float, nonzero_fill: false}
  status: mismatch
  check: [placement, values]
  diagnosis: wrong_fill
  returned: {where: padding, changed: minus_zero_to_zero}
  witnesses: {"litert==2.4.1:device=webgpu": pad/mixed-55}
  reason: A fill of -0.0 becomes 0.0. WGSL lets a shader ignore the sign of a zero.
  limit: true
  url: https://www.w3.org/TR/WGSL/#floating-point-evaluation

# Wrong results.

- id: litert-webgpu-pad-shader-invalid
  target: *webgpu
  versions: *litert
  when:
    - {op: [pad, border_pad], kind: [bool, int, uint], quantised: false}
    - {op: pad, constant_values: [.inf, -.inf, .nan]}
  status: mismatch
  check: [placement, values]
  diagnosis: output_unwritten
  returned: {where: everywhere, fill: [0, false]}
  witnesses: {"litert==2.4.1:device=webgpu": "pad/dtypes[constant_values=0,dtype=int32]"}
  reason: >-
    The fill goes into the shader as the text of a float, which is not valid WGSL in a vector of
    integers, nor when it is `inf`. The error is only logged, and the output is all zeros.

- id: litert-webgpu-pad-rank-3
  target: *webgpu
  versions: *litert
  when:
    - {op: [pad, border_pad], rank: 3, batched: true}
    - {op: [pad, border_pad], rank: 3, widens_first_axis: true}
    - {op: pad+reshape+slice}
  status: mismatch
  check: [placement, values]
  returned:
    digest: [
      x0175656baa, x0c530f8382, x147a20da00, x166207b789, x1d4508f9d4, x2211bd8243, x35fdf87d8a,
      x39900fdac4, x39f586d6dd, x4c1ccfbbac, x570175d5b1, x5875110583, x617b8ebc82, x6629a10970,
      x68975ffa61, x6dcfdd33e5, x7824259dea, x7d60ccda1c, x7e3ba4c833, x80fb82d99b, x81dbe06caf,
      x83435b02d2, x921d025aa5, x947d9253bc, xa134f85dce, xb080b4d088, xb792b30157, xe6cc7b419a,
      xea005ead10,
    ]
  witnesses: {"litert==2.4.1:device=webgpu": pad/rank-3}
  reason: >-
    PAD, PADV2 and MIRROR_PAD at rank 3 are right only if the first axis has one element and no
    padding. Otherwise its elements are shifted along it, or lost.

- id: litert-webgpu-pad-batch-of-1
  target: *webgpu
  versions: *litert
  when: {op: pad, rank: 4, batched: false, widens_first_axis: true}
  status: mismatch
  check: [placement, values]
  returned:
    digest: [x10a3fb7a7e, xcce3f2a210]
  witnesses: {"litert==2.4.1:device=webgpu": pad/mixed-03}
  reason: Padding a batch of one image repeats that image in place of the fill.
  same_cause: litert-webgpu-pad-rank-3

- id: litert-webgpu-pad-merged-into-conv
  target: *webgpu
  versions: *litert
  when:
    - {op: [pad+conv2d, pad+pad+conv2d], nonzero_fill: true}
    - {op: pad+conv2d, widens_first_axis: true}
  status: mismatch
  check: [placement, values]
  returned:
    digest: [x822318e795, x828c617dd6, xa6c4a7d270, xb80290f768, xf1ffff3ad3, xf522649296]
  witnesses: {"litert==2.4.1:device=webgpu": graphs_fused/two-pads-conv-nhwc}
  reason: >-
    A pad before CONV_2D becomes the convolution's own padding even if its fill is not 0, or it also
    pads the batch.

- id: litert-webgpu-flip-channels
  target: *webgpu
  versions: *litert
  when:
    - {op: flip, last_axis: true}
    - op: [flip+flip, transpose+flip, transpose+flip+transpose, dequantize+flip+quantize]
  status: mismatch
  check: [placement, values]
  returned:
    digest: [
      x0228949d46, x06638b31b4, x0a4e403b23, x0bf7916228, x0c076c4dc1, x10a8b88c63, x1a0e0743a9,
      x1acd1d0ae5, x1d74a7fee1, x22f4accdd1, x25b381e9c1, x267d79ce3e, x3220c6b71c, x33637de799,
      x3856c8d88b, x3a13a5784e, x3a5c4d075d, x3cf3e73d95, x3e94cd5ad3, x3fc7a29b28, x4295467aba,
      x46715dd142, x46d9181f01, x4cb3545dd7, x4df4487d77, x525d7f00c0, x52707c40cb, x5408432860,
      x5684f2abb1, x5c6ed0c601, x5cc13a0b92, x60554c0546, x636c84863f, x65ffc87768, x67a597a8d6,
      x7023e4e76c, x7526641ccf, x758677ed71, x7650de8076, x7a040ee774, x80bab61f0b, x818a62c27f,
      x835d1a9632, x8c72142d7f, x8de263175d, x8f71fab17a, x905de1ca65, x94d9a2757c, x95a426d692,
      x997adf34e1, x9b70d87495, x9e6da2ef32, xa065d6668a, xa06c9c869e, xa8c1a277cb, xab19d9a046,
      xb0e3cdff2c, xb360ea754a, xb9b7d41028, xbb844a3d30, xbf65ef70a7, xc1c4d79fe1, xc5da698dcf,
      xca7c190f74, xcbe9aea96f, xcdfa1f19c4, xd40a5eb31c, xd59d133dcc, xd6382f04b7, xd8373183cb,
      xdcc89092bd, xde89b8c13d, xdf89c6ce36, xe8560ec253, xec2a1904e3, xec8a4859dc, xecbf1c1e2d,
      xee5b80859e, xfbbf6f9b00, xfeef4420d0,
    ]
  witnesses: {"litert==2.4.1:device=webgpu": "flip/unsorted[axes=[-1]]"}
  reason: >-
    REVERSE_V2 along the last axis works in groups of four, and is wrong if there are several and
    the last is not full. [[1, 2, 3, 4, 5]] gives [[5, 0, 0, 0, 4]].

- id: litert-webgpu-split-then-concat
  target: *webgpu
  versions: *litert
  when: {op: split+concat}
  status: [mismatch, error]
  check: [placement, values]
  message: Output id not found
  returned:
    digest: [x1802195eff, x4b9e6f4cbb, x80e7d636e6, x92e6a53367, xf194c56549, xf6372fbc44]
  witnesses:
    "litert==2.4.1:device=webgpu": [graphs/split-concat-some, graphs/split-concat-reordered]
  reason: >-
    When the pieces of a SPLIT feed a CONCATENATION, they are mixed up or lost, or the model does
    not compile.

- id: litert-webgpu-too-many-workgroups
  target: *webgpu
  versions: *litert
  when:
    - {op: depth_to_space, output_channels: {min: 65536}}
    - {op: space_to_depth, input_channels: {min: 65536}}
  status: mismatch
  check: [placement, values]
  diagnosis: output_unwritten
  returned:
    digest: [x55a2e47ecd, xbeb9a0eeb5]
  witnesses: {"litert==2.4.1:device=webgpu": "depth_to_space/channels-65539[layout=NHWC,mode=DCR]"}
  reason: >-
    A dispatch of more than the device's 65,535 workgroups is neither split nor refused. The error
    is only logged, and the output is all zeros.

- id: litert-webgpu-empty
  target: *webgpu
  versions: *litert
  when: [{empty: true}, {empty_output: true}, {empty_piece: true}]
  status: [crash, mismatch, error]
  check: [placement, values]
  cause: [SIGFPE, RuntimeError]
  message: killed by SIGFPE|Failed to create litert::ml_drift::DelegateKernelLiteRt
  returned:
    digest: [x11668c9cea, x5f454704ee, xc81a32386b, xfdf81a27fe]
  witnesses:
    "litert==2.4.1:device=webgpu": ["depth_to_space/empty-batch[layout=NHWC,mode=DCR]", concat/empty-first]
  reason: >-
    The accelerator takes a node with an empty tensor, for which WebGPU has no texture. It then
    divides by zero, fails to compile, or leaves the other tensors uncomputed.

# Crashes and refusals.

- id: litert-webgpu-integer-fill-crash
  target: *webgpu
  versions: *litert
  when: {op: pad, kind: [int, uint], quantised: false, nonzero_fill: true}
  status: crash
  stage: compile
  cause: SIGSEGV
  witnesses: {"litert==2.4.1:device=webgpu": "pad/dtypes[constant_values=1,dtype=int8]"}
  reason: Compiling a PADV2 of plain integers ends the process.

- id: litert-webgpu-slice-unclamped
  target: *webgpu
  versions: *litert
  when:
    - {op: [slice, slice+slice, slice+slice+concat], clamped: true}
    - {op: [slice, slice+slice], empty_output: true}
  status: error
  stage: compile
  message: "STRIDED_SLICE: Output shape mismatch"
  witnesses: {"litert==2.4.1:device=webgpu": "slice/bounds[ends=[4],starts=[-9]]"}
  reason: >-
    The accelerator works out a slice's size without clamping its bounds, and then refuses the node
    because the file has another.

# Invalid calls.

- id: litert-webgpu-index-unchecked
  target: *webgpu
  versions: *litert
  when: {op: [gather, gather_elements], violation: index_range}
  status: accepted_invalid
  check: reject
  witnesses: {"litert==2.4.1:device=webgpu": "gather/out-of-range-first-axis[index_dtype=int32]"}
  reason: GATHER does not check its indices, even constant ones, as the CPU's kernel does.

- id: litert-webgpu-repeated-axis
  target: *webgpu
  versions: *litert
  when: {op: flip, violation: repeated_axis}
  status: accepted_invalid
  check: reject
  witnesses: {"litert==2.4.1:device=webgpu": "flip/repeated-axis[axes=[1,1]]"}
  reason: REVERSE_V2 takes an axis that is named twice, which the CPU's kernel refuses.

- id: litert-webgpu-resize-empty-axis
  target: *webgpu
  versions: *litert
  when: {op: resize_nearest, violation: empty_axis}
  status: accepted_invalid
  check: reject
  witnesses: {"litert==2.4.1:device=webgpu": "resize_nearest/empty-axis[layout=NHWC]"}
  reason: RESIZE_NEAREST_NEIGHBOR does not refuse an empty image.

- id: litert-webgpu-transpose-repeated-axis
  target: *webgpu
  versions: *litert
  when: {op: transpose, violation: permutation}
  status: crash
  check: reject
  stage: compile
  cause: SIGILL
  message: delegate_(webgpu|kernel)\.cc
  witnesses: {"litert==2.4.1:device=webgpu": "transpose/repeated-axis[axes=[0,0,2]]"}
  reason: Compiling a TRANSPOSE that names an axis twice ends the process.
