# ONNX Runtime's WebGPU plug-in. All were seen on SwiftShader.

- id: onnxruntime-webgpu-slice-backward-start
  target: &webgpu onnxruntime:device=webgpu
  versions: &plugin {onnxruntime-ep-webgpu: "<=0.5.0"}
  when: {backward: true, empty_output: false, expect: ok}
  status: mismatch
  check: [placement, values]
  returned:
    digest: [
      x0ca7d1adc9, x2767b1bae6, x303ad84393, x3291ab1364, x393e1aa174, x3a85b8a32f, x3be03f1d07,
      x492e044488, x495a4175ad, x532ab4dadc, x61c5f2d73f, x6e24a934ec, x74134ecd45, x93c564507e,
      x943969dd68, x957aac06d5, xa14688a4d2, xa20dbdb60d, xaa7baf4ed4, xb0be2ae8b8, xc13516737b,
      xc29ebadabf, xcb2b61e7fd, xdb9dd8fb0e, xe746d2b8fa, xf5a9229982, xfce846c821, xff6873a2d5,
    ]
  witnesses: {"onnxruntime==1.32.0:device=webgpu": "slice/bounds-backward[ends=[0],starts=[3]]"}
  reason: >-
    Going backwards, Slice starts from the last element of the axis, whatever its start is. So
    [3:0:-1] of five elements gives those at 4, 3 and 2.

- id: onnxruntime-webgpu-slice-backward-to-max
  target: *webgpu
  versions: *plugin
  when: {op: slice, backward: true, huge_bound: true, empty_output: true}
  status: mismatch
  check: placement
  diagnosis: wrong_shape
  returned:
    digest: [x9825ed18f4, xcfc5508be0, xd6fc82ef7d]
  witnesses:
    "onnxruntime==1.32.0:device=webgpu": "slice/bounds-backward[ends=[9223372036854775807],starts=[0]]"
  reason: >-
    Going backwards, Slice reads an end of 2^63-1 as "to the first element", as on the CPU. ONNX
    clamps it to the last, which leaves nothing.
  same_cause: onnxruntime-slice-backward-to-max

- id: onnxruntime-webgpu-empty-indexed-crash
  target: *webgpu
  versions: *plugin
  when:
    - {op: scatter_nd, empty: true}
    - {op: gather, empty: true, violation: index_range}
  status: crash
  stage: run
  cause: SIGSEGV
  witnesses: {"onnxruntime==1.32.0:device=webgpu": "scatter_nd/empty[shape=[3,0]]"}
  reason: ScatterND of an empty tensor, and Gather from an empty axis, end the process.

- id: onnxruntime-webgpu-abort-on-bad-axis
  target: *webgpu
  versions: *plugin
  when:
    - {op: gather_elements, violation: axis}
    - {op: scatter_nd, index_rank: 0, expect: reject}
  status: crash
  check: reject
  cause: SIGABRT
  witnesses: {"onnxruntime==1.32.0:device=webgpu": "gather_elements/no-such-axis[axis=2]"}
  reason: >-
    GatherElements along an axis that does not exist, and ScatterND with a scalar index, abort the
    process where they should return an error.

- id: onnxruntime-webgpu-indices-unchecked
  target: *webgpu
  versions: *plugin
  when:
    op: [gather, gather_elements, gather_nd, scatter_elements, scatter_nd]
    violation: index_range
  status: accepted_invalid
  check: reject
  witnesses: {"onnxruntime==1.32.0:device=webgpu": "gather/out-of-range[indices=[5]]"}
  reason: ONNX makes an index outside its axis an error, but no gather or scatter shader checks one.

- id: onnxruntime-webgpu-indexed-shapes-unchecked
  target: *webgpu
  versions: *plugin
  when: {op: [gather_elements, scatter_elements, scatter_nd], violation: mismatch}
  status: accepted_invalid
  check: reject
  witnesses: {"onnxruntime==1.32.0:device=webgpu": gather_elements/too-many-rows}
  reason: >-
    The kernels do not check that their indices and updates fit the data's shape, as the CPU's do.

- id: onnxruntime-webgpu-depth-indivisible
  target: *webgpu
  versions: *plugin
  when: {op: [depth_to_space, pixel_shuffle], violation: indivisible}
  status: accepted_invalid
  check: reject
  witnesses:
    "onnxruntime==1.32.0:device=webgpu": "reject_shuffle/shuffle-channels[upscale_factor=2]"
  reason: DepthToSpace takes channels that do not divide into blocks, and leaves the rest out.

- id: onnxruntime-webgpu-scalar
  target: *webgpu
  versions: *plugin
  when: {op: [pad, tile], rank: 0, expect: ok}
  status: error
  stage: run
  message: number of element of uniform variable must be greater than 0
  witnesses: {"onnxruntime==1.32.0:device=webgpu": [pad/scalar, tile/scalar]}
  reason: ONNX's Pad and Tile take any rank, but the kernels cannot pass a scalar's empty lists on.

- id: onnxruntime-webgpu-resize-rank
  target: *webgpu
  versions: *plugin
  when: {op: resize_nearest, rank: {min: 6}, expect: ok}
  status: error
  stage: run
  message: is_2D \|\| is_3D was false
  witnesses: {"onnxruntime==1.32.0:device=webgpu": resize_nearest/rank-6}
  reason: ONNX's Resize takes any rank. The kernel refuses six axes, and says that it is the mode.

- id: onnxruntime-webgpu-wrap-empty
  target: *webgpu
  versions: *plugin
  when: {op: border_pad, border: wrap, empty: true, expect: ok}
  status: error
  stage: run
  message: Unexpected mode of 3
  witnesses: {"onnxruntime==1.32.0:device=webgpu": "border_pad/empty[border=wrap,shape=[0,3,4,5]]"}
  reason: Pad's code for empty inputs, which it shares with the CPU, does not know the mode wrap.
  same_cause: onnxruntime-wrap-empty

- id: onnxruntime-webgpu-split-many-outputs
  target: *webgpu
  versions: *plugin
  when: {op: split, output_count: {min: 8}}
  status: error
  stage: run
  message: Too many storage buffers in shader
  witnesses: {"onnxruntime==1.32.0:device=webgpu,driver=swiftshader": split/twelve-outputs}
  reason: >-
    Split binds all its outputs to one shader, and fails beyond the device's limit of buffers, which
    is 12 on SwiftShader. Concat works in several passes.

# These fail only because opconform turns off the fall-back to the CPU, as that option says they will.

- id: onnxruntime-webgpu-focus-to-cpu
  target: onnxruntime:device=webgpu,optimize=on
  versions: *plugin
  when: {subject: slice, branches: true, strided: true, expect: ok}
  status: error
  stage: compile
  message: &to-cpu graph nodes that are assigned to the default CPU EP
  limit: true
  url: &no-fallback https://github.com/microsoft/onnxruntime/blob/main/include/onnxruntime/core/session/onnxruntime_session_options_config_keys.h
  witnesses: {"onnxruntime==1.32.0:device=webgpu": graphs/focus}
  reason: >-
    The optimiser fuses strided Slices and a Concat into SpaceToDepth, which the provider lacks. So
    a graph that runs on the GPU with optimize=off needs the CPU.

- id: onnxruntime-webgpu-dequantize-to-cpu
  target: onnxruntime:device=webgpu,optimize=on
  versions: *plugin
  when: {op: [dequantize+reshape, dequantize+slice], expect: ok}
  status: error
  stage: compile
  message: *to-cpu
  limit: true
  url: *no-fallback
  witnesses: {"onnxruntime==1.32.0:device=webgpu": graphs_quantised/slice-after-dequantize}
  reason: >-
    The optimiser adds a QuantizeLinear after the move, which the provider lacks. So a graph that
    runs on the GPU with optimize=off needs the CPU.

- id: onnxruntime-webgpu-dequantize-transpose-to-cpu
  target: *webgpu
  versions: *plugin
  when: {op: [dequantize+transpose, dequantize+depth_to_space, dequantize+pixel_shuffle]}
  status: error
  stage: compile
  message: *to-cpu
  limit: true
  url: *no-fallback
  witnesses: {"onnxruntime==1.32.0:device=webgpu": graphs_quantised/transpose-after-dequantize}
  reason: >-
    The provider has both nodes. But its change of layout, which optimize=off does not stop, adds a
    QuantizeLinear after the Transpose, which it lacks.
