//===- DeviceMemory.cpp - Guest memory on the device ----------------------===//

#include "DeviceMemory.h"

#include "../Output.h"
#include "gcn/Runtime/DescriptorTable.h"
#include "gcn/Support/Error.h"

using namespace gcn;
using namespace gcn::vulkan;
using llvm::Error;

/// Each unmapped page may cost the table a leaf, so only so many are noted.
static constexpr size_t kMaxUnmappedPages = 16;

Error DeviceMemory::allocate() {
  for (const MemoryRegion &region : guest.getRegions()) {
    if (!region.size)
      continue;
    uint64_t start = llvm::alignDown(region.address, pageBytes);
    if (spans.empty() || spans.back().range.end() < start)
      spans.push_back({{start, 0}});
    GuestRange &range = spans.back().range;
    range.size = llvm::alignTo(region.end(), pageBytes) - range.address;
  }
  for (Span &span : spans)
    if (Error error =
            device.createBuffer(span.range.size).moveInto(span.buffer))
      return error;
  return Error::success();
}

void DeviceMemory::upload() {
  for (Span &span : spans)
    guest.read(span.range.address, span.buffer.bytes);
}

void DeviceMemory::download() {
  for (Span &span : spans)
    guest.write(span.range.address, span.buffer.bytes);
}

const DeviceMemory::Span *DeviceMemory::findSpan(uint64_t address) const {
  auto span = llvm::partition_point(
      spans, [&](const Span &span) { return span.range.end() <= address; });
  return span != spans.end() && span->range.address <= address ? &*span
                                                               : nullptr;
}

uint64_t DeviceMemory::getMappedPrefix(GuestRange range) const {
  uint64_t end = range.address;
  while (end < range.end() && end <= kAddressMask) {
    const MemoryRegion *region = guest.findRegion(end);
    if (!region)
      break;
    end = region->end();
  }
  return std::min(end - range.address, range.size);
}

bool DeviceMemory::canBind(GuestRange range) const {
  constexpr uint64_t kRoomToAlign = 260;
  uint64_t prefix = getMappedPrefix(range);
  return prefix + kRoomToAlign <=
             device.getInfo().limits().maxStorageBufferRange &&
         llvm::none_of(guest.getRegions(), [&](const MemoryRegion &region) {
           return region.address >= range.address + prefix &&
                  region.address < range.end();
         });
}

VkDescriptorBufferInfo DeviceMemory::bind(GuestRange range) const {
  uint64_t unit = *api::call<gcnHostGet>(host, "base_alignment") < 16 ? 4 : 16;
  uint64_t size = std::min(
      {llvm::alignTo(getMappedPrefix(range), unit),
       llvm::alignTo(range.size, 4),
       llvm::alignDown(device.getInfo().limits().maxStorageBufferRange, unit)});
  if (!size)
    return {VK_NULL_HANDLE, 0, VK_WHOLE_SIZE};
  const Span &span = *findSpan(range.address);
  return {span.buffer.handle, range.address - span.range.address,
          std::min(size, span.range.end() - range.address)};
}

llvm::Expected<Buffer> DeviceMemory::getPageTable() {
  if (!table) {
    uint32_t bits = *api::call<gcnHostGet>(host, "address_bits");
    if (spans.back().range.end() > uint64_t(1) << bits)
      return makeError("the capture has memory past {} address bits", bits);
    if (Error error = ask<gcnPageTableCreate>(host).moveInto(table))
      return error;
  }
  GcnTableData data = *api::call<gcnPageTableGetData>(table);
  if (data.byteCount > device.getInfo().limits().maxStorageBufferRange)
    return makeError("the page table is too large for the Vulkan device");
  if (tableBuffer.bytes.size() < data.byteCount)
    if (Error error = device.createBuffer(data.byteCount).moveInto(tableBuffer))
      return error;
  std::memcpy(tableBuffer.bytes.data(), data.bytes, data.byteCount);
  return tableBuffer;
}

llvm::Expected<Buffer> DeviceMemory::getFaultBuffer() {
  if (!faultBuffer.handle)
    if (Error error =
            device.createBuffer(GCN_FAULT_BUFFER_BYTES).moveInto(faultBuffer))
      return error;
  return faultBuffer;
}

std::vector<GcnFault> DeviceMemory::takeFaults() {
  std::vector<GcnFault> faults;
  GcnFaultVisitor add = [](void *all, const GcnFault *fault) {
    static_cast<std::vector<GcnFault> *>(all)->push_back(*fault);
  };
  if (faultBuffer.handle)
    gcnReadFaults(faultBuffer.bytes.data(), faultBuffer.bytes.size(), add,
                  &faults);
  std::ranges::fill(faultBuffer.bytes, 0);
  return faults;
}

bool DeviceMemory::addToTable(Span &span) {
  if (std::exchange(span.isInTable, true))
    return false;
  gcnPageTableMap(table, {span.range.address, span.range.size},
                  span.buffer.address, GCN_PAGE_READABLE | GCN_PAGE_WRITABLE);
  return true;
}

bool DeviceMemory::serveFaults(llvm::ArrayRef<GcnFault> faults) {
  bool again = false;
  for (const GcnFault &fault : faults) {
    if (fault.kind != GCN_FAULT_READ && fault.kind != GCN_FAULT_WRITE)
      continue;
    uint64_t page = fault.address;
    auto report = [&](const char *outcome) {
      note(fmt::format("page fault on a {} at {:#x}: {}",
                       fault.kind == GCN_FAULT_WRITE ? "write" : "read", page,
                       outcome));
      again = true;
    };
    if (const Span *span = findSpan(page)) {
      if (addToTable(spans[span - spans.data()]))
        report("mapped");
    } else if (unmappedPages.size() < kMaxUnmappedPages) {
      if (unmappedPages.insert(page).second)
        report("not in the capture");
      gcnPageTableMap(table, {page, pageBytes}, 0, GCN_PAGE_QUIET);
    } else {
      // Misses that stay could crowd out others, so leave no others.
      for (Span &span : spans)
        again |= addToTable(span);
    }
  }
  return again;
}
