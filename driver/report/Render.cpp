#include "driver/report/Render.h"
#include "target/EmbeddedFile.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace kernelcc;

namespace kernelcc {
ArrayRef<EmbeddedFile> reportPage();
} // namespace kernelcc

static constexpr std::pair<StringLiteral, StringLiteral> Columns[] = {
    {"SIMD", "simd_width"},
    {"GRFs", "registers"},
    {"peak", "peak"},
    {"spill B", "spill_bytes"},
    {"private B", "private_bytes"},
    {"local B", "local_bytes"},
    {"instructions", "instructions"},
    {"messages", "messages"}};

static std::string cell(const json::Object &Kernel, StringRef Key) {
  const json::Object *Peak = Kernel.getObject(Key);
  std::optional<int64_t> Figure =
      Peak ? Peak->getInteger("registers") : Kernel.getInteger(Key);
  return Figure ? std::to_string(*Figure) : "-";
}

std::string kernelcc::renderTable(const json::Array &Kernels) {
  std::vector<std::vector<std::string>> Rows = {{"kernel"}};
  for (StringRef Title : make_first_range(Columns))
    Rows.front().push_back(Title.str());
  for (const json::Value &Entry : Kernels) {
    const json::Object &Kernel = *Entry.getAsObject();
    Rows.push_back({Kernel.getString("name")->str()});
    for (StringRef Key : make_second_range(Columns))
      Rows.back().push_back(cell(Kernel, Key));
  }
  std::vector<size_t> Widths(Rows.front().size());
  for (const auto &Row : Rows)
    for (auto [Width, Text] : zip(Widths, Row))
      Width = std::max(Width, Text.size());

  std::string Table;
  raw_string_ostream OS(Table);
  for (const auto &Row : Rows) {
    OS << left_justify(Row.front(), Widths.front());
    for (auto [Width, Text] : drop_begin(zip(Widths, Row)))
      OS << right_justify(Text, Width + 2);
    OS << '\n';
  }
  return Table;
}

/// The text of each file that a kernel's lines are in, if it can still be read.
static json::Object readSources(const json::Array &Kernels,
                                vfs::FileSystem &Files) {
  json::Object Sources;
  auto Read = [&](const json::Value &Located) {
    std::string Path = Located.getAsObject()->getString("file")->str();
    if (!Sources.get(Path))
      if (auto Buffer = Files.getBufferForFile(Path))
        Sources[Path] = jsonText((*Buffer)->getBuffer());
  };
  for (const json::Value &Kernel : Kernels) {
    Read(Kernel);
    for (StringRef List : {"lines", "remarks"})
      for_each(*Kernel.getAsObject()->getArray(List), Read);
  }
  return Sources;
}

std::string kernelcc::renderPage(json::Object Report, vfs::FileSystem &Files) {
  json::Object Sources = readSources(*Report.getArray("kernels"), Files);
  Report["sources"] = std::move(Sources);
  auto [Head, Tail] = reportPage().front().Contents.split("@REPORT@");
  std::string Page = Head.str();
  // With no '<' in it, nothing in a source can end the script element.
  for (char C : formatv("{0}", json::Value(std::move(Report))).str())
    Page += C == '<' ? StringRef("\\u003c") : StringRef(&C, 1);
  return Page + Tail.str();
}
