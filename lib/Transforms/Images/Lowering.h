//===- Lowering.h - What the parts of lower-images share --------*- C++ -*-===//

#ifndef GCN_TRANSFORMS_IMAGES_LOWERING_H
#define GCN_TRANSFORMS_IMAGES_LOWERING_H

#include "gcn/Dialect/Attributes.h"
#include "gcn/Dialect/Builder.h"
#include "gcn/Dialect/ImageOps.h"
#include "gcn/Runtime/HostProfile.h"
#include "gcn/Runtime/Layout.h"

namespace gcn::images {

using mlir::Value;
using Values = Builder::Values;

class ImageBuilder : public Builder {
public:
  explicit ImageBuilder(amdgcn::ShaderOp shader);

  void approximate(llvm::StringLiteral reason) {
    approximations.add(location, reason);
  }
  /// Reports an error at the op in hand. Lowering goes on, and the pass fails.
  void fail(const llvm::Twine &message);

  Value real(double value) { return Builder::real(f32, value); }
  mlir::Type getTexelType(const ImageForm &form) const {
    return form.bound.number == NumberClass::Float ? f32 : i32;
  }
  /// Between a register's 32 bits and the 16 of a D16 access.
  Value narrow(const ImageForm &form, Value value);
  Value widen(const ImageForm &form, Value half);

  const ShaderState &state;
  const HostProfile &host;
  const LayoutOptions &options;
  const VariantKey &key;
  const bool hasIndependentLanes;
  ApproximationList approximations;
  bool hasFailed = false;
};

/// A T# or an S#, and where the host binds it.
class Descriptor {
public:
  Value get(DescriptorField field) const {
    return b.extractU(words[field.word], field.shift, field.width);
  }

protected:
  /// `value` comes from a descriptor op, perhaps through `bound_descriptor`.
  Descriptor(ImageBuilder &b, Value value);

  bool isLookedUp() const { return resource == kLookedUp; }
  /// Searches the descriptor table. Gives whether it found the descriptor, and
  /// the entry's member and form numbers; or nothing if the host has no table.
  Values lookUp(unsigned tag, uint32_t length);
  void recordMiss(Value misses, Value wanted);
  /// The operands of a handle.
  Values getMember() const;

  ImageBuilder &b;
  Values words;
  uint32_t resource = kLookedUp, count = 0;
  Value member;
  Values formNumbers;

private:
  Value hash;
};

class Sampler : public Descriptor {
public:
  Sampler(ImageBuilder &b, Value value, Value active);

  /// One of the bits of `SamplerForm`, as a boolean.
  Value has(DescriptorField bit) const;
  /// A field with 8 bits of fraction, as a float.
  Value getLod(DescriptorField field, bool isSigned = false) const;
  Value getHandle(SamplerClass bound) const;

  /// False where the descriptor table lacks it.
  Value isBound;

private:
  SamplerForm form;
};

class Image : public Descriptor {
public:
  Image(ImageBuilder &b, Value value) : Descriptor(b, value) {}

  /// An access, and where it is the one that happens.
  struct Choice {
    ImageAccess access;
    Value condition;
  };
  /// Builds `body` for each form that the image may have, and gives the i32
  /// results of the one that it has; zeros if it has none, or if `ready` is
  /// false. The choice is the same in all lanes that share the descriptors.
  Values dispatch(llvm::ArrayRef<Choice> choices, Value active, Value ready,
                  unsigned numResults,
                  llvm::function_ref<Values(const ImageForm &)> body);

  Value getHandle(const ImageForm &form, unsigned level = 0,
                  bool coherent = false) const;

  /// The texels along an axis at a level, counted from the T#'s first.
  Value getSize(unsigned axis, Value level) const;
  Value getNumLevels() const;
  Value getNumLayers() const;
  /// The results of `image_info`.
  Values getInfo(Value level) const;

private:
  Value countRange(DescriptorField first, DescriptorField last) const;
  Value getFormNumber(ImageAccess access) const;
  void find(llvm::ArrayRef<Choice> choices, Value active);
};

/// The coordinates of an access, as the instruction and the T# have them.
struct Coordinates {
  /// Takes them from the front of `address`. Those that the instruction lacks
  /// are `zero`, and `dim` is its `getAddressDim`.
  Coordinates(mlir::ValueRange &address, ImageDim dim, Value zero);

  /// The axes, then the layer, and then the sample, as far as `dim` has them.
  Values get(ImageDim dim) const;

  /// The third is the depth, the face or the layer.
  std::array<Value, 3> xyz;
  Value sample;
};

/// The shape that an instruction gives its address, for a T# of shape `image`.
ImageDim getAddressDim(std::optional<amdgcn::Dim> dim, bool layered,
                       ImageDim image);

/// These give the op's results, as i32. Those that nothing uses may be zero.
Values lower(ImageBuilder &b, amdgcn::ImageSampleOp op);
Values lower(ImageBuilder &b, amdgcn::ImageLoadOp op);
Values lower(ImageBuilder &b, amdgcn::ImageStoreOp op);
Values lower(ImageBuilder &b, amdgcn::ImageAddressOp address,
             amdgcn::AtomicOp op);

} // namespace gcn::images

#endif // GCN_TRANSFORMS_IMAGES_LOWERING_H
