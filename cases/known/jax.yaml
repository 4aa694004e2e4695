- id: jax-slice-stride-overflows
  target: jax
  versions: {jaxlib: "<=0.10.2"}
  when: {op: slice, strides: [[9223372036854775807]]}
  status: mismatch
  check: [placement, values]
  returned: {shape: [2, 0]}
  witnesses: {jax==0.10.2: "slice/huge-stride[strides=[9223372036854775807]]"}
  reason: With a stride of 2^63-1, JAX infers one element and XLA's slice returns none.

- id: jax-take-narrow-negative-index
  target: jax
  versions: {jax: "<=0.10.2"}
  when: {op: gather, axis_past_index_dtype: true, negative_index: true}
  status: mismatch
  check: [placement, values, gradient]
  returned:
    digest: [xd6057b85ae, x6a424a0ff4, xfdd6423208, x626764de1b, x5f8f3fa695, xbaa6731add]
  witnesses: {jax==0.10.2: gather/long-axis-int8}
  reason: >-
    jnp.take adds the axis's size to a negative index in the index's own dtype, so an int8 -1 reads
    element 43 of 300.

- id: jax-indexing-narrow-index-refused
  target: jax
  versions: {jax: "<=0.10.2"}
  when: {op: [gather_nd, scatter_nd, scatter_elements], axis_past_index_dtype: true}
  status: error
  message: Python integer \d+ out of bounds for int(8|16)
  witnesses: {jax==0.10.2: gather_nd/long-axis-int8}
  reason: >-
    Indexing, `at` and put_along_axis raise if a signed index dtype cannot hold the axis's size.
    NumPy and take_along_axis take such indices.

- id: jax-overflow-aborts
  target: jax
  versions: {jaxlib: "<=0.10.2"}
  when:
    - {op: expand, violation: overflow}
    - {op: reshape, violation: wrong_total}
  status: crash
  cause: SIGABRT
  witnesses: {jax==0.10.2: expand/overflow}
  reason: An output with more elements than 64 bits can count aborts the process.

- id: jax-tile-size-wraps
  target: jax
  versions: {jax: "<=0.10.2"}
  when: {op: tile, violation: overflow}
  status: [accepted_invalid, mismatch]
  returned: {shape: input}
  witnesses: {jax==0.10.2: tile/overflow}
  reason: The output's size wraps round, so 4 rows repeated 2^62+1 times come back as 4 rows.

- id: jax-tile-negative-unchecked
  target: jax
  versions: {jax: "<=0.10.2"}
  when: {op: tile, violation: negative}
  status: accepted_invalid
  witnesses: {jax==0.10.2: "tile/negative[reps=[-1,2]]"}
  reason: Shape inference takes a negative count, and gives a negative size.

- id: jax-roll-lowest-shift
  target: jax
  versions: {jax: "<=0.10.2"}
  when: {op: roll, shifts: [[-9223372036854775808]]}
  status: mismatch
  returned:
    digest: [x690d2ad147, x0716bc9d02, x126e82ede3]
  witnesses: {"jax==0.10.2:mode=jit": "roll/huge[shifts=[-9223372036854775808]]"}
  reason: roll negates its shift in int64, so -2^63 rolls the other way.

- id: jax-reshape-total-not-inferred
  target: jax
  versions: {jax: "<=0.10.2"}
  when: {op: reshape, violation: wrong_total}
  status: accepted_invalid
  check: inference
  witnesses: {jax==0.10.2: reshape/reject-more}
  reason: lax.reshape's shape rule does not count elements, so eval_shape makes [13] of [3, 4].

- id: jax-subnormals-flushed
  target: jax
  when: {dtype: bfloat16}
  status: mismatch
  check: [placement, values]
  diagnosis: denormals_flushed
  returned: {changed: denormal_to_zero}
  limit: true
  url: https://docs.jax.dev/en/latest/notebooks/Common_Gotchas_in_JAX.html
  witnesses: {jax==0.10.2: expand/mixed-11}
  reason: XLA moves some bfloat16 tensors as float32, and JAX's operations may flush subnormals.
