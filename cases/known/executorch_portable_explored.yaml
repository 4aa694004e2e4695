# What `opconform explore` found in ExecuTorch's portable kernels.
- id: executorch-transposed-pixel-dim-order
  target: executorch
  versions: {executorch: "<=1.4.1"}
  when: {op: transpose+pixel_shuffle, unit_axis: true}
  status: error
  message: Check failed \(out_dim_order\[i\] == dim_order_ref\[i\]\)
  witnesses: {executorch==1.4.1: witnesses_tvm/channels-last-pixel-shuffled}
  reason: >-
    Contiguous inputs are affected too: after a transpose of one pixel, the lowering asks a copy for
    one dim order and gives its output another.
  same_cause: executorch-ambiguous-dim-order
