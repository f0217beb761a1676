// RUN: gcn-opt %s --split-input-file --verify-diagnostics --amdgcn-lower-arithmetic \
// RUN:   --amdgcn-lower-arithmetic --amdgcn-simplify | FileCheck %s

// One operation on halves stays in f16.
// CHECK-LABEL: amdgcn.shader
// CHECK:      %[[X:.*]] = arith.bitcast %{{.*}} : i16 to f16
// CHECK-NEXT: %[[N:.*]] = arith.negf %[[X]] : f16
// CHECK-NEXT: math.fma %[[X]], %[[N]], %{{.*}} : f16
// CHECK-NEXT: arith.bitcast
// CHECK-NEXT: arith.extui
// CHECK-NEXT: amdgcn.host.store
amdgcn.shader {
  %c0 = amdgcn.constant 0 : i32
  %one = amdgcn.constant 1.0 : f32
  %out = amdgcn.host.memory storage_buffer
  %0 = amdgcn.host.load %out[%c0] : i32
  %1 = amdgcn.unpack_half %0
  %2 = arith.negf %1 : f32
  %3 = amdgcn.half_fma %1, %2, %one
  %4 = amdgcn.to_half %3
  amdgcn.host.store %out[%c0], %4 : i32
}

// -----

// A host that may flush f16 denormals gets no f16 and no conversion of its own,
// and nothing is approximated.
// CHECK-NOT:   amdgcn.approximated
// CHECK-LABEL: amdgcn.shader
// CHECK-NOT:   {{f16|half}}
// CHECK:       amdgcn.host.store
module attributes {amdgcn.host = #amdgcn.host<keep_denormals16 = false>} {
  amdgcn.shader {
    %c0 = amdgcn.constant 0 : i32
    %out = amdgcn.host.memory storage_buffer
    %0 = amdgcn.host.load %out[%c0] : i32
    %1 = amdgcn.unpack_half %0
    %2 = arith.mulf %1, %1 : f32
    %3 = amdgcn.to_half %2
    amdgcn.host.store %out[%c0], %3 : i32
  }
}

// -----

// PackHalf2x16 is corrected, unless its rounding is known.
// CHECK-LABEL:   amdgcn.shader
// CHECK:         amdgcn.pack_half %
// CHECK-COUNT-2: arith.cmpf ogt
amdgcn.shader {
  %c0 = amdgcn.constant 0 : i32
  %out = amdgcn.host.memory storage_buffer
  %0 = amdgcn.host.load %out[%c0] : f32
  %1 = amdgcn.pack_half_toward_zero %0, %0
  amdgcn.host.store %out[%c0], %1 : i32
}

// -----

// CHECK-LABEL: amdgcn.shader
// CHECK:       amdgcn.pack_half %
// CHECK-NEXT:  amdgcn.host.store
module attributes {amdgcn.host = #amdgcn.host<pack_half_toward_zero = true>} {
  amdgcn.shader {
    %c0 = amdgcn.constant 0 : i32
    %out = amdgcn.host.memory storage_buffer
    %0 = amdgcn.host.load %out[%c0] : f32
    %1 = amdgcn.pack_half_toward_zero %0, %0
    amdgcn.host.store %out[%c0], %1 : i32
  }
}

// -----

// The reciprocal takes a step of Newton's method, and the conversion saturates.
// CHECK-LABEL:   amdgcn.shader
// CHECK:         arith.divf
// CHECK-COUNT-2: math.fma
// CHECK:         arith.maxnumf
// CHECK-NEXT:    arith.fptoui
// CHECK-NEXT:    arith.cmpf oge
// CHECK-NEXT:    arith.select
amdgcn.shader {
  %c0 = amdgcn.constant 0 : i32
  %out = amdgcn.host.memory storage_buffer
  %0 = amdgcn.host.load %out[%c0] : f32
  %1 = amdgcn.reciprocal %0
  %2 = amdgcn.to_unsigned %1 : f32 -> i32
  amdgcn.host.store %out[%c0], %2 : i32
}

// -----

// Only a double is rounded through floor and ceil.
// CHECK-LABEL: amdgcn.shader
// CHECK:       math.trunc %{{.*}} : f32
// CHECK-NOT:   {{math.trunc|math.roundeven}}
// CHECK:       math.floor %{{.*}} : f64
// CHECK-NEXT:  math.ceil %{{.*}} : f64
// CHECK-NOT:   {{math.trunc|math.roundeven}}
// CHECK:       amdgcn.host.store
module attributes {amdgcn.host = #amdgcn.host<round_doubles_by_floor = true>} {
  amdgcn.shader {
    %c0 = amdgcn.constant 0 : i32
    %out = amdgcn.host.memory storage_buffer
    %0 = amdgcn.host.load %out[%c0] : f32
    %1 = math.trunc %0 : f32
    %2 = arith.extf %0 : f32 to f64
    %3 = math.roundeven %2 : f64
    %4 = math.trunc %2 : f64
    %5 = arith.addf %3, %4 : f64
    %6 = arith.truncf %5 : f64 to f32
    %7 = arith.addf %1, %6 : f32
    amdgcn.host.store %out[%c0], %7 : f32
  }
}

// -----

module attributes {amdgcn.host = #amdgcn.host<float64 = false>} {
  amdgcn.shader {
    %c0 = amdgcn.constant 0 : i32
    %out = amdgcn.host.memory storage_buffer
    %0 = amdgcn.host.load %out[%c0] : f32
    %1 = arith.extf %0 : f32 to f64
    // expected-error @+1 {{the host lacks the feature shaderFloat64}}
    %2 = amdgcn.to_signed %1 : f64 -> i32
    amdgcn.host.store %out[%c0], %2 : i32
  }
}
