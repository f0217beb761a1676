//===- ResourceOps.td - User data and descriptors ----------*- tablegen -*-===//

include "AMDGCN/Dialect.td"

def UserDataOp : AMDGCN_Op<"user_data", [Pure]> {
  let summary = "A user-data register";
  let arguments = (ins U32Prop:$index);
  let results = (outs I32:$result);
  let assemblyFormat = "$index attr-dict";
}

def DrawValue : AMDGCN_Enum<"DrawValue", "a value that comes with each draw", [
  ["CodeAddress", "code_address"],
  ["UserDataAddress", "user_data_address"],
  ["ThreadCount", "thread_count"],
  ["Input", "input"],
  ["Constant", "constant"],
  ["Remainder", "remainder"]
]>;

def DrawValueOp : AMDGCN_Op<"draw_value", [Pure]> {
  let summary = "A word, other than user data, that the host knows for each draw";
  let description = [{
    - `code_address`: the low (0) or high (1) word of the entry point.
    - `user_data_address`: likewise, of s[0:1] in a merged gfx10 stage.
    - `thread_count`: the threads along an axis of a dispatch that has partial
      groups.
    - `input`: any word of `DrawInputs`, by its position.
    - `constant`: a word of the flattened constants.
    - `remainder`: the bytes from a resource's binding to its base.
  }];
  let arguments = (ins EnumProp<DrawValue>:$kind, U32Prop:$index);
  let results = (outs I32:$result);
  let assemblyFormat = "$kind $index attr-dict";
}

def BufferDescriptorOp : AMDGCN_Op<"buffer_descriptor", [Pure]> {
  let summary = "Reads four words as a V#";
  let description = [{
    `amdgcn-bind-resources` replaces those that the host binds with `bound_buffer`. One
    that is left is scratch, or is reached through `translate_address`.
  }];
  let arguments = (ins Variadic<I32>:$words);
  let results = (outs BufferType:$result);
  let assemblyFormat = "$words attr-dict";
  let hasVerifier = 1;
}

def TrackedOp : AMDGCN_Op<"tracked", [Pure,
                                      AllTypesMatch<["descriptor", "result"]>]> {
  let summary = "Names a descriptor's resource in the plan";
  let description = [{
    For an array, `member` says which of the plan's members the descriptor is.
  }];
  let arguments = (ins AnyTypeOf<[BufferType, ImageType, SamplerType]>:$descriptor,
                       Optional<I32>:$member, U32Prop:$resource);
  let results = (outs AnyType:$result);
  let assemblyFormat = [{
    $descriptor `resource` $resource (`[` $member^ `]`)? attr-dict
    `:` type($result)
  }];
}

def Role : AMDGCN_Enum<"Role", "a use of a binding, as in `BindingRole`", [
  ["Buffer", "buffer"], ["Image", "image"], ["Sampler", "sampler"],
  ["GDS", "gds"], ["PageTable", "page_table"],
  ["DescriptorTable", "descriptor_table"], ["FaultBuffer", "fault_buffer"],
  ["Constants", "constants"], ["SpilledData", "spilled_data"], ["LDS", "lds"],
  ["Scratch", "scratch"]
]>;

def ResourceOp : AMDGCN_Op<"resource", [Pure]> {
  let summary = "A buffer that the host binds, before it has a binding number";
  let description = [{
    Ops with the same role and `number` name the same binding, which is coherent
    if any says so. `number` is a guest buffer's in the plan. `count` is the
    length of a descriptor array, or 0. `bytes` is the size of a buffer of the
    host's own: for `lds` and `scratch`, the size for each workgroup.
  }];
  let arguments = (ins EnumProp<Role>:$role, ZeroDefaultProp:$number,
                       ZeroDefaultProp:$count, ZeroDefaultProp:$bytes,
                       UnitProp:$coherent);
  let results = (outs HostMemoryType:$result);
  let assemblyFormat = [{
    $role oilist(`number` $number | `count` $count | `bytes` $bytes |
                 `coherent` $coherent) attr-dict
  }];
}

def BoundBufferOp : AMDGCN_Op<"bound_buffer", [Pure]> {
  let summary = "A V# whose memory the host binds";
  let description = [{
    The buffer starts `base` bytes into `memory`. `records` is its NUM_RECORDS.
    `word1` and `word3` hold the bits of those words that are in the variant
    key: the stride, swizzle and range rule, and the format if an access takes
    it. With `robust`, the buffer is raw, the binding ends with its last word,
    and the host makes an access past that read zero or do nothing. With
    `vectors`, the binding is a multiple of 16 bytes long.
  }];
  let arguments = (ins HostMemoryType:$memory, I32:$base, I32:$records,
                       U32Prop:$word1, U32Prop:$word3, UnitProp:$robust,
                       UnitProp:$vectors);
  let results = (outs BufferType:$result);
  let assemblyFormat = [{
    $memory `+` $base `records` $records `bits` $word1 `,` $word3
    (`robust` $robust^)? (`vectors` $vectors^)? attr-dict
  }];
}

def TranslateAddressOp : AMDGCN_Op<"translate_address", [MemoryEffects<[MemRead]>]> {
  let summary = "Looks a guest address up in the page table";
  let description = [{
    Gives the device address of the byte, or 0 where the page is missing or
    `active` is false. An active miss is recorded in the fault buffer. The
    result is good to the end of the page, and pages are at least 4 KiB.
    `amdgcn-lower-memory` makes these ops, and `amdgcn-lower-page-table` removes them.
  }];
  let arguments = (ins I64:$address, I1:$active, UnitProp:$write);
  let results = (outs I64:$result);
  let assemblyFormat = "$address `if` $active (`write` $write^)? attr-dict";
}
