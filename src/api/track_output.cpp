#include <algorithm>
#include <bearings/error.hpp>
#include <bearings/track_output.hpp>
#include <format>
#include <mutex>
#include <utility>

#include "api/track_state.hpp"
#include "base/budget.hpp"
#include "io/place.hpp"
#include "io/write/bgzf.hpp"
#include "io/write/bigwig.hpp"
#include "io/write/track_format.hpp"
#include "io/write/tracks.hpp"
#include "tracks/region_means.hpp"

namespace bearings {
namespace {

using io::Format;
using Tracks = std::vector<MappabilityOptions>;

/// What a writer takes for each slot of its pipeline.
std::uint64_t slot_bytes(const io::Plan& plan) {
  constexpr std::uint64_t stack_bytes = 192 << 10;
  if (plan.format == Format::bigwig) return io::bigwig_slot_bytes;
  if (plan.bgzip) return io::bgzf_slot_bytes(io::text_block_bytes) + stack_bytes;
  return io::text_block_bytes + stack_bytes;
}

double share_of(const tracks::Signal& signal, Span cells) {
  return static_cast<double>(cells.size() + 1) / static_cast<double>(signal.cells() + 1);
}

void check_file_name(std::string_view record, const io::Plan& plan) {
  constexpr std::size_t most_bytes = 255;
  if (io::file_name(record, plan).size() <= most_bytes) return;
  throw InputError("found the name " + io::in_quotes(record) +
                   ", which is too long for a file name: choose an output that is one file");
}

/// The rows of the BED file that the regions came from, or else three columns for each.
std::string_view rows_of(const genome::Assembly& assembly, const tracks::Selection& selection,
                         std::string& made) {
  const std::string& rows = selection.rows();
  if (rows.ends_with('\n') && std::ranges::count(rows, '\n') == std::ssize(selection.given())) {
    return rows;
  }
  for (const auto& [record, begin, end] : selection.given()) {
    made += assembly.names()[record];
    made += std::format("\t{}\t{}\n", begin, end);
  }
  return made;
}

}  // namespace

struct TrackOutput::State {
  State(const std::string& path, Questions asked, const OutputOptions& options)
      : plan(io::make_plan(path, asked, options)), questions(std::move(asked)) {
    if (plan.format == Format::umap) {
      auto& range = std::get<LengthRange>(questions);
      range.max = std::min<std::uint32_t>(range.max, UINT8_MAX);
      check(range);
    }
    if (plan.format == Format::reads) {
      for (MappabilityOptions& track : std::get<Tracks>(questions)) track.track = TrackKind::start;
    }
  }

  /// The memory of the writer's tables.
  std::uint64_t table_bytes(const genome::Assembly& assembly,
                            const tracks::Selection& selection) const {
    if (plan.format == Format::means) return tracks::region_means_bytes(assembly, selection);
    if (plan.format != Format::bigwig) return 0;
    const auto* const tracks = std::get_if<Tracks>(&questions);
    const std::uint32_t bin =
        tracks ? std::ranges::min(*tracks, {}, &MappabilityOptions::bin).bin : 1;
    std::uint64_t cells = 0;
    for (const Region& part : selection.joined()) cells += (part.end - part.begin) / bin + 2;
    return io::bigwig_bytes(assembly.records(), selection.joined().size(), cells);
  }

  /// Calls `fill` with a writer to the one output, or to the file `name` in the folder.
  void open(const std::string& name, Team& team,
            const std::function<void(io::BlockWriter&)>& fill) {
    const auto fill_with = [&](const io::Sink& stream, const io::FileSink& anywhere) {
      io::BlockWriter writer(stream, anywhere, team);
      fill(writer);
    };
    const auto fill_file = [&](Output& output) {
      if (output.is_stream()) return fill_with(output.sink(), {});
      fill_with({}, [&](std::uint64_t at, std::string_view bytes) { output.write_at(at, bytes); });
    };
    if (folder) return folder->add(name, fill_file);
    if (file) return fill_file(*file);
    if (plan.format != Format::bigwig) return fill_with(sink, {});
    Column<char> whole;
    std::size_t size = 0;
    std::mutex mutex;
    fill_with({}, [&](std::uint64_t at, std::string_view bytes) {
      const std::scoped_lock lock(mutex);
      size = std::max(size, at + bytes.size());
      whole.grow_to(size);
      bytes.copy(&whole[at], bytes.size());
    });
    sink({whole.data(), size});
  }

  void write_blocks(io::BlockWriter& writer, const io::Blocks& blocks, double share) const {
    // bgzip uses 7. Rows come within a few percent of it at 5, in a third of the time.
    const int level = plan.format == Format::wig ? 7 : 5;
    plan.bgzip ? io::write_bgzf(writer, blocks, level, share) : writer.write(blocks, share);
  }

  io::Blocks blocks(const TrackStream::State& track, Span cells, const std::string& label) const {
    const tracks::Signal& signal = track.signal;
    switch (plan.format) {
      case Format::wig:
        return io::wig(signal, cells);
      case Format::bedgraph:
        return io::bedgraph(signal, cells);
      case Format::bed:
        return io::bed(signal, cells, label, plan.at_least);
      case Format::tsv:
        return io::tsv(signal, cells);
      case Format::reads:
        return io::read_rows(signal, cells, label, track.reads->k());
      default:
        return io::binary(signal, cells, plan.value_bytes);
    }
  }

  /// The most threads that are worth starting, and whose slots fit beside `track`.
  std::uint64_t threads_for(const TrackStream::State& track) const {
    constexpr std::uint64_t few_bases = 1 << 15;
    const genome::Assembly& assembly = track.signal.assembly();
    if (assembly.bases() < few_bases) return 1;
    Budget budget(track.resources.memory,
                  track.held_bytes + table_bytes(assembly, *track.selection));
    const std::uint64_t each = slot_bytes(plan);
    return (budget.room_for(2 * most_threads * each) / each + 1) / 2;
  }

  /// `label` names the track in BED, and its file in a folder.
  void write_track(const TrackStream::State& track, const std::string& label) {
    const tracks::Signal& signal = track.signal;
    threads = threads_for(track);
    if (plan.per_record) return write_records(track, label);
    Team team(track.resources, threads);
    if (plan.format == Format::means) {
      return means.push_back(
          tracks::region_means(signal.assembly(), signal.profile(), *track.selection, team));
    }
    write_file(label + plan.extension, track, {0, signal.cells()}, label, team);
  }

  void write_file(const std::string& name, const TrackStream::State& track, Span cells,
                  const std::string& label, Team& team) {
    open(name, team, [&](io::BlockWriter& writer) {
      if (plan.format == Format::bigwig)
        return io::write_bigwig(writer, track.signal, !track.reads);
      write_blocks(writer, blocks(track, cells, label), share_of(track.signal, cells));
    });
  }

  /// The system lets one thread write to a file at a time, so each takes files of its own if the
  /// records are even enough.
  void write_records(const TrackStream::State& track, const std::string& label) {
    const tracks::Signal& signal = track.signal;
    const auto parts = signal.parts();
    std::vector<std::size_t> firsts{0};  // Of each record's parts.
    std::uint64_t longest = 0;
    for (std::size_t end = 1; end <= parts.size(); ++end) {
      if (end < parts.size() && parts[end].record == parts[end - 1].record) continue;
      longest = std::max(longest, signal.starts()[end] - signal.starts()[firsts.back()]);
      firsts.push_back(end);
    }
    const auto write_record = [&](std::size_t i, Team& writers) {
      const Span cells{signal.starts()[firsts[i]], signal.starts()[firsts[i + 1]]};
      const std::string_view name = signal.assembly().names()[parts[firsts[i]].record];
      write_file(io::file_name(name, plan), track, cells, label, writers);
      return share_of(signal, cells);
    };
    constexpr std::uint64_t most_open_files = 64;
    Team team(track.resources, std::min(threads, most_open_files));
    const unsigned busy_on_one_file = plan.bgzip ? team.threads() : std::min(team.threads(), 3U);
    if (longest * busy_on_one_file > signal.cells()) {
      for (std::size_t i = 0; i + 1 < firsts.size(); ++i) write_record(i, team);
      return;
    }
    team.run(firsts.size() - 1, 0, [&](std::size_t i, unsigned worker) {
      const Resources own{.progress = [&](double) { team.poll(worker); }, .isa = team.isa()};
      Team alone(own, 1);
      team.poll(worker, write_record(i, alone));
    });
  }

  io::Plan plan;
  Questions questions;
  Sink sink;
  std::optional<Output> file;
  std::optional<OutputFolder> folder;
  std::uint64_t threads = 1;                      // For the last track.
  std::vector<std::vector<std::uint64_t>> means;  // The table's columns so far.
};

TrackOutput::TrackOutput(const std::string& path, Questions questions, const OutputOptions& options,
                         const Safeguards& safeguards)
    : state_(std::make_unique<State>(path, std::move(questions), options)) {
  if (state_->plan.folder) {
    state_->folder.emplace(path, safeguards);
    return;
  }
  const bool bigwig = state_->plan.format == Format::bigwig;
  if (bigwig && path == "-") throw InputError("--format bigwig needs -o PATH");
  if (state_->file.emplace(path, safeguards).is_stream() && bigwig) {
    throw InputError(path + " is a stream, expected a file: bigWig is not written in order");
  }
}

TrackOutput::TrackOutput(Sink sink, Questions questions, const OutputOptions& options)
    : state_(std::make_unique<State>("-", std::move(questions), options)) {
  state_->sink = std::move(sink);
}

TrackOutput::TrackOutput(TrackOutput&&) noexcept = default;
TrackOutput::~TrackOutput() = default;

bool TrackOutput::on_terminal() const { return state_->file && state_->file->on_terminal(); }

Survey TrackOutput::prepare(Survey survey) const {
  const io::Plan& plan = state_->plan;
  const genome::Assembly& assembly = survey.assembly();
  for (const Region& part :
       plan.per_record ? survey.selection_->joined() : std::span<const Region>()) {
    const std::string_view name = assembly.names()[part.record];
    check_file_name(name, plan);
    if ((plan.format == Format::newmap || plan.format == Format::umap) &&
        part.end - part.begin < assembly.length(part.record)) {
      throw InputError("found a part of " + io::in_quotes(name) +
                       ", expected whole records: these files hold no positions");
    }
  }
  survey.writer_bytes_ = state_->table_bytes(assembly, *survey.selection_) + slot_bytes(plan);
  const auto* const tracks = std::get_if<Tracks>(&state_->questions);
  if (!tracks) survey.writer_bytes_ += tracks::Reads::bytes(assembly);  // For a summary.
  if (plan.format == Format::means) {
    survey.earlier_bytes_ = 8 * survey.selection_->given().size() * (tracks ? tracks->size() : 1);
  }
  return survey;
}

void TrackOutput::write(const Survey& survey, const Observer& observer) {
  const Survey prepared = prepare(survey);
  const auto enter = [&](const std::string& phase) {
    if (observer.phase) observer.phase(phase);
  };
  const auto write_track = [&](const TrackStream& track, const std::string& label) {
    if (observer.track) observer.track(track);
    enter("writing " + label);
    state_->write_track(track.state(), label);
  };
  if (const auto* range = std::get_if<LengthRange>(&state_->questions)) {
    enter("matching");
    write_track(prepared.lengths(*range), "lengths");
  } else {
    prepared.expect(std::get<Tracks>(state_->questions));
    for (const MappabilityOptions& options : std::get<Tracks>(state_->questions)) {
      const std::string label = 'k' + std::to_string(options.k);
      enter("matching " + label);
      write_track(prepared.mappability(options), label);
    }
  }
  if (state_->plan.format != Format::means) return;
  Team team(survey.resources_, state_->threads);
  std::string made;
  const auto table =
      io::mean_table(rows_of(survey.assembly(), *survey.selection_, made), state_->means);
  state_->open("", team, [&](io::BlockWriter& writer) { state_->write_blocks(writer, table, 1); });
}

void TrackOutput::commit() {
  if (state_->folder) state_->folder->commit();
  if (state_->file) state_->file->commit();
}

}  // namespace bearings
