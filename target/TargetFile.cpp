#include "target/TargetFile.h"
#include "target/EmbeddedFile.h"
#include "target/Errors.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;
using namespace kernelcc;

namespace kernelcc {
ArrayRef<EmbeddedFile> builtinTargetFiles();
} // namespace kernelcc

static constexpr unsigned MaxExtendsDepth = 32, MaxKeyDepth = 4;
static constexpr size_t MaxFileBytes = 1 << 20;

namespace {
using KeyedEntries = std::vector<std::pair<std::string, TargetFile::Entry>>;

/// Turns one file into its entries, in the order written.
class Flattener {
public:
  explicit Flattener(MemoryBufferRef Buffer) : Buffer(Buffer) {
    Sources.setDiagHandler(
        [](const SMDiagnostic &Diagnostic, void *Self) {
          static_cast<Flattener *>(Self)->fail(Diagnostic.getLoc(),
                                               Diagnostic.getMessage());
        },
        this);
  }

  Expected<KeyedEntries> run() {
    yaml::Stream Stream(Buffer, Sources);
    for (yaml::Document &Document : Stream) {
      yaml::Node *Root = Document.getRoot();
      if (auto *Map = dyn_cast_or_null<yaml::MappingNode>(Root))
        addMap(*Map, "", 0);
      else if (Root && !isa<yaml::NullNode>(Root))
        fail(Root->getSourceRange().Start, "expected 'key: value' lines");
      if (Failure)
        break;
    }
    if (Failure)
      return make_error<LocatedError>(Failure->Location, Failure->Text);
    return std::move(Entries);
  }

private:
  std::string locate(SMLoc At) const {
    auto [Line, Column] = Sources.getLineAndColumn(At);
    return formatv("{0}:{1}:{2}", Buffer.getBufferIdentifier(), Line, Column);
  }

  void fail(SMLoc At, const Twine &Message) {
    if (!Failure)
      Failure = TargetText{Message.str(), locate(At)};
  }

  TargetText scalar(yaml::Node &Node) {
    SMLoc At = Node.getSourceRange().Start;
    SmallString<64> Storage;
    if (auto *Scalar = dyn_cast<yaml::ScalarNode>(&Node))
      return {Scalar->getValue(Storage).str(), locate(At)};
    if (auto *Block = dyn_cast<yaml::BlockScalarNode>(&Node))
      return {Block->getValue().trim().str(), locate(At)};
    fail(At, "expected a word or a number");
    return {};
  }

  void addMap(yaml::MappingNode &Map, const std::string &Prefix,
              unsigned Depth) {
    for (yaml::KeyValueNode &Pair : Map) {
      yaml::Node *KeyNode = Pair.getKey(), *Value = Pair.getValue();
      if (Failure || !KeyNode || !Value)
        return;
      SMLoc At = KeyNode->getSourceRange().Start;
      std::string Key = Prefix + StringRef(scalar(*KeyNode).Text).lower();
      if (!Seen.insert(Key).second)
        fail(At, "'" + Key + "' is given twice");
      else if (isa<yaml::NullNode>(Value))
        fail(At, "'" + Key + "' has no value");
      else if (auto *Inner = dyn_cast<yaml::MappingNode>(Value);
               Inner && Depth < MaxKeyDepth)
        addMap(*Inner, Key + ".", Depth + 1);
      else
        Entries.emplace_back(Key, entry(*Value, At));
    }
  }

  TargetFile::Entry entry(yaml::Node &Value, SMLoc KeyAt) {
    auto *List = dyn_cast<yaml::SequenceNode>(&Value);
    TargetFile::Entry Entry{locate(KeyAt), List != nullptr, {}};
    if (!List)
      Entry.Items.push_back(scalar(Value));
    else
      for (yaml::Node &Item : *List)
        Entry.Items.push_back(scalar(Item));
    return Entry;
  }

  MemoryBufferRef Buffer;
  SourceMgr Sources;
  KeyedEntries Entries;
  StringSet<> Seen;
  std::optional<TargetText> Failure;
};

class Reader {
public:
  explicit Reader(vfs::FileSystem &Files) : Files(Files) {}
  /// \p Wanted has the location of the `extends` that names it, if any.
  Error read(const TargetText &Wanted, StringRef Folder, unsigned Depth);

  TargetFile Result;

private:
  Expected<std::unique_ptr<MemoryBuffer>> open(StringRef Name,
                                               StringRef Folder);
  Error set(const std::string &Key, TargetFile::Entry New);

  vfs::FileSystem &Files;
};
} // namespace

std::vector<std::string> kernelcc::builtinTargetNames() {
  std::vector<std::string> Names;
  for (const EmbeddedFile &File : builtinTargetFiles())
    Names.push_back(sys::path::stem(File.Name).str());
  sort(Names,
       [](StringRef A, StringRef B) { return A.compare_numeric(B) < 0; });
  return Names;
}

Expected<std::unique_ptr<MemoryBuffer>> Reader::open(StringRef Name,
                                                     StringRef Folder) {
  if (!Name.contains('/') && !Name.ends_with_insensitive(".yaml") &&
      !Name.ends_with_insensitive(".yml")) {
    for (const EmbeddedFile &File : builtinTargetFiles())
      if (sys::path::stem(File.Name).equals_insensitive(Name))
        return MemoryBuffer::getMemBuffer(File.Contents, File.Name);
    std::vector<std::string> Names = builtinTargetNames();
    std::string Hint = suggestion(Name, Names);
    return createStringError(
        "unknown target '" + Name + "'" +
        (Hint.empty() ? "; the targets are " + join(Names, ", ") : Hint));
  }
  SmallString<128> Path(sys::path::is_absolute(Name) ? "" : Folder);
  sys::path::append(Path, Name);
  auto Refuse = [&](const Twine &Why) {
    return createStringError("cannot read target file '" + Path + "': " + Why);
  };
  if (ErrorOr<vfs::Status> Status = Files.status(Path);
      Status && Status->getType() == sys::fs::file_type::character_file)
    return Refuse("it is a device");
  auto Buffer = Files.getBufferForFile(Path);
  if (!Buffer)
    return Refuse(Buffer.getError().message());
  if ((*Buffer)->getBufferSize() > MaxFileBytes)
    return Refuse("it is larger than 1 MiB");
  if ((*Buffer)->getBuffer().contains('\0'))
    return Refuse("it is UTF-16 or binary; save it as UTF-8");
  Result.FilesOnDisk.push_back(Path.str().str());
  return MemoryBuffer::getMemBufferCopy((*Buffer)->getBuffer(), Path);
}

bool kernelcc::isEdit(const TargetText &Item) {
  return Item.Text.size() > 1 && StringRef("+-").contains(Item.Text[0]) &&
         !isDigit(Item.Text[1]);
}

/// A list of `+item` and `-item` edits the inherited one; all else replaces.
Error Reader::set(const std::string &Key, TargetFile::Entry New) {
  TargetFile::Entry &Entry = Result.Entries[Key];
  if ((New.IsList || Entry.IsList) && any_of(New.Items, isEdit)) {
    New.IsList = true;
    for (const TargetText &Item : std::exchange(New.Items, Entry.Items)) {
      if (!isEdit(Item))
        return make_error<LocatedError>(
            Item.Location, "in a list that edits the inherited one, every "
                           "item starts with '+' or '-'");
      std::string Text = Item.Text.substr(1);
      auto Found = find_if(
          New.Items, [&](const TargetText &Old) { return Old.Text == Text; });
      if (Item.Text[0] == '+')
        New.Items.push_back({Text, Item.Location});
      else if (Found != New.Items.end())
        New.Items.erase(Found);
      else
        return make_error<LocatedError>(
            Item.Location, "the inherited '" + Key + "' has no '" + Text + "'");
    }
  }
  Entry = std::move(New);
  return Error::success();
}

Error Reader::read(const TargetText &Wanted, StringRef Folder, unsigned Depth) {
  if (Depth > MaxExtendsDepth)
    return make_error<LocatedError>(Wanted.Location,
                                    "'extends' goes round in a circle");
  auto Buffer = open(Wanted.Text, Folder);
  if (!Buffer)
    return Depth == 0 ? Buffer.takeError()
                      : make_error<LocatedError>(Wanted.Location,
                                                 toString(Buffer.takeError()));
  StringRef Path = (*Buffer)->getBufferIdentifier();
  Expected<KeyedEntries> Entries = Flattener(**Buffer).run();
  if (!Entries)
    return Entries.takeError();
  if (Entries->empty())
    return make_error<LocatedError>(Path.str() + ":1:1",
                                    "the target file is empty");

  for (auto &[Key, Entry] : *Entries) {
    if (Key != "extends")
      continue;
    if (Entry.IsList)
      return make_error<LocatedError>(Entry.Location,
                                      "'extends' names one target");
    if (Error E = read(Entry.Items[0], sys::path::parent_path(Path), Depth + 1))
      return E;
  }
  Result.Entries.erase("name");
  Result.Path = Path;
  for (auto &[Key, Entry] : *Entries)
    if (Key != "extends")
      if (Error E = set(Key, std::move(Entry)))
        return E;
  return Error::success();
}

Expected<TargetFile> kernelcc::readTargetFile(StringRef NameOrPath,
                                              vfs::FileSystem &Files) {
  Reader R(Files);
  if (Error E = R.read({NameOrPath.str(), ""}, "", 0))
    return E;
  return std::move(R.Result);
}
