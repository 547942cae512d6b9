// bearings._core: the library, without the GIL and without copies. The package around it puts the
// arguments in shape.
//
// Arrays cross as plain buffers. NumPy's C interface, which changes between its versions, is never
// used, so one build serves them all.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <bearings/bearings.hpp>
#include <chrono>
#include <system_error>

namespace bearings {
namespace {

namespace py = pybind11;
using Unlocked = py::call_guard<py::gil_scoped_release>;

template <class Work>
auto without_gil(const Work& work) {
  const py::gil_scoped_release released;
  return work();
}

/// Raises whatever Python's signal handlers raise, KeyboardInterrupt above all.
void check_signals(double /*share*/) {
  using Clock = std::chrono::steady_clock;
  thread_local Clock::time_point last;
  // Getting the GIL can take 5 ms while another thread runs Python.
  if (Clock::now() - last < std::chrono::milliseconds(100)) return;
  const py::gil_scoped_acquire held;
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  last = Clock::now();
}

/// Bytes that live as long as an array views them.
struct Memory {
  std::shared_ptr<void> first;
  std::size_t size;
};

template <class T>
py::object to_array(std::shared_ptr<T> first, std::size_t size) {
  const char kind = std::is_floating_point_v<T> ? 'f' : std::is_signed_v<T> ? 'i' : 'u';
  return py::module_::import("numpy").attr("frombuffer")(Memory{std::move(first), size * sizeof(T)},
                                                         kind + std::to_string(sizeof(T)));
}

template <class Container>
py::object to_array(Container values) {
  const auto owner = std::make_shared<Container>(std::move(values));
  return to_array(std::shared_ptr<typename Container::value_type>(owner, owner->data()),
                  owner->size());
}

/// The values of an array that is flat and of type T.
template <class T>
std::span<const T> values_of(const py::buffer_info& array) {
  return {static_cast<const T*>(array.ptr), array.size * array.itemsize / sizeof(T)};
}

void bind_resources(py::module_& module) {
  module.attr("most_threads") = most_threads;
  module.def("memory_size", [](std::string_view text) { return memory_size(text, "memory"); });
  module.def("kernels", [] { return isa_name(usable_isa(isa_from_environment())); });
  py::class_<Resources>(module, "Resources")
      .def(py::init([](unsigned threads, std::uint64_t memory) {
        return Resources{threads, memory, check_signals, isa_from_environment()};
      }));
}

void bind_contest(py::module_& module) {
  module.def("turns", [](std::string_view road, const Resources& resources) {
    return to_array(without_gil([&] { return turns(road, resources); }));
  });
  module.def("ants", [](std::string_view directions, const Resources& resources) {
    return to_array(without_gil([&] { return ants(directions, resources); }));
  });
}

void bind_bounce(py::module_& module) {
  py::enum_<Arena>(module, "Arena")
      .value("line", Arena::line)
      .value("ring", Arena::ring)
      .value("walls", Arena::walls)
      .value("stick", Arena::stick);
  module.def("read_directions", [](std::string_view text, const Resources& resources) {
    return to_array(without_gil([&] { return Directions::from_text(text, resources).signs(); }));
  });
  module.def("direction_of", direction_of);
  module.def("bounce",
             [](const py::buffer& positions, const py::buffer& directions, Arena arena,
                std::int64_t length, std::optional<std::int64_t> time, const Resources& resources) {
               const py::buffer_info spots = positions.request();
               const py::buffer_info ways = directions.request();
               Outcome outcome = without_gil([&] {
                 return bounce(values_of<std::int64_t>(spots), values_of<std::int8_t>(ways),
                               {arena, length, time}, resources);
               });
               return py::make_tuple(
                   to_array(std::move(outcome.position)), to_array(std::move(outcome.direction)),
                   to_array(std::move(outcome.collisions)), to_array(std::move(outcome.fell_at)));
             });
}

using Records = std::vector<std::pair<std::string_view, std::string_view>>;
using Source = std::pair<std::vector<std::string>, Records>;

std::vector<Sequence> sequences_of(const Source& source) {
  std::vector<Sequence> sequences;
  sequences.reserve(source.second.size());
  for (const auto& [name, bases] : source.second) sequences.push_back({name, bases});
  return sequences;
}

/// Names and fields hold any bytes. They are decoded as Python decodes a file's name.
py::str to_text(std::string_view bytes) {
  return py::reinterpret_steal<py::str>(
      PyUnicode_DecodeUTF8(bytes.data(), std::ssize(bytes), "surrogateescape"));
}

/// A record, a begin and an end for each.
py::object to_triples(std::span<const Region> regions) {
  std::vector<std::uint32_t> flat;
  for (const auto& [record, begin, end] : regions) flat.insert(flat.end(), {record, begin, end});
  return to_array(std::move(flat)).attr("reshape")(-1, 3);
}

void bind_genome(py::module_& module) {
  module.attr("longest_read") = longest_read;
  module.attr("longest_record") = longest_record;
  module.attr("most_mismatches") = most_mismatches;
  py::class_<Genome>(module, "Genome")
      .def(py::init([](const Source& source, const Source& against, const Resources& resources) {
        return without_gil([&] {
          return Genome::read({source.first, sequences_of(source)},
                              {against.first, sequences_of(against)}, resources);
        });
      }))
      .def("region",
           [](const Genome& genome, std::string_view text) {
             const Region region = genome.region(text);
             return py::make_tuple(region.record, region.begin, region.end);
           })
      .def("read_regions",
           [](const Genome& genome, const std::string& path, const Resources& resources) {
             const Regions regions =
                 without_gil([&] { return genome.read_regions(path, resources); });
             return py::make_tuple(to_triples(regions.list), py::bytes(regions.rows));
           })
      .def("names", [](const Genome& genome) {
        py::list names;
        for (std::size_t record = 0; record < genome.size(); ++record) {
          names.append(to_text(genome.name(record)));
        }
        return names;
      });
}

void bind_questions(py::module_& module) {
  py::class_<LengthRange>(module, "LengthRange")
      .def(py::init([](std::uint32_t min, std::uint32_t max) {
        const LengthRange range{min, max};
        check(range);
        return range;
      }));
  py::class_<MappabilityOptions>(module, "MappabilityOptions")
      .def_readonly("k", &MappabilityOptions::k)
      .def(py::init(
          [](std::uint32_t k, std::string_view track, std::uint32_t bin, unsigned mismatches) {
            const MappabilityOptions options{
                .k = k, .bin = bin, .track = track_named(track), .mismatches = mismatches};
            check(options);
            return options;
          }));
}

/// Returns `use(T())` for the type T that suits the track.
template <class Use>
py::object with_value_type(const TrackStream& track, const Use& use) {
  const ValueType type = track.value_type();
  if (type == ValueType::uint32) return use(std::uint32_t());
  if (type == ValueType::uint64) return use(std::uint64_t());
  if (type == ValueType::float32) return use(float());
  return use(double());
}

void bind_tracks(py::module_& module) {
  py::class_<TrackStream>(module, "TrackStream")
      .def("parts", [](const TrackStream& track) { return to_triples(track.parts()); })
      .def("size", &TrackStream::size)
      .def("read",
           [](const TrackStream& track, std::size_t part, std::uint32_t first, std::size_t size) {
             return with_value_type(track, [&]<class T>(T) {
               Column<T> values(size);
               without_gil([&] { track.read<T>(part, first, values); });
               return to_array(std::move(values));
             });
           })
      .def("means",
           [](const TrackStream& track) {
             return to_array(without_gil([&] { return track.means(); }));
           })
      .def(
          "summary", [](const TrackStream& track) { return to_json(track.summary()); }, Unlocked())
      .def("collect", [](const TrackStream& track) {
        return with_value_type(track, [&]<class T>(T) -> py::object {
          const Track<T> all = without_gil([&] { return track.collect<T>(); });
          return py::make_tuple(to_array(all.values, all.starts.back()), all.starts);
        });
      });
  py::class_<Survey>(module, "Survey")
      .def(py::init([](const Genome& genome, bool forward_only, const Resources& resources) {
        return Survey(genome, forward_only ? Search::forward_only : Search::both_strands,
                      resources);
      }))
      .def("within",
           [](const Survey& survey, const py::buffer& triples, std::string rows) {
             const py::buffer_info array = triples.request();
             const auto list = values_of<Region>(array);
             return without_gil(
                 [&] { return survey.within({{list.begin(), list.end()}, std::move(rows)}); });
           })
      .def("lengths", &Survey::lengths, Unlocked())
      .def("expect", &Survey::expect)
      .def("mappability", &Survey::mappability, Unlocked());
}

void bind_writers(py::module_& module) {
  py::class_<OutputOptions>(module, "OutputOptions")
      .def(py::init())
      .def_readwrite("per_record", &OutputOptions::per_record)
      .def_readwrite("folder", &OutputOptions::folder)
      .def_readwrite("per_region", &OutputOptions::per_region)
      .def_readwrite("bgzip", &OutputOptions::bgzip)
      .def_readwrite("format", &OutputOptions::format)
      .def_readwrite("at_least", &OutputOptions::at_least);
  using Target = std::variant<std::string, py::function>;
  module.def("write", [](const Survey& survey, const Target& target, const Questions& questions,
                         const OutputOptions& options, const std::vector<std::string>& inputs) {
    const auto to_python = [&](std::string_view bytes) {
      const py::gil_scoped_acquire held;
      std::get<py::function>(target)(py::bytes(bytes.data(), bytes.size()));
    };
    const auto* path = std::get_if<std::string>(&target);
    const py::gil_scoped_release released;
    TrackOutput output = path != nullptr
                             ? TrackOutput(*path, questions, options, {.inputs = inputs})
                             : TrackOutput(to_python, questions, options);
    output.write(survey);
    output.commit();
  });
}

/// OSError picks its subclass, such as FileNotFoundError, by the number.
void translate(std::exception_ptr thrown) {
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const FileError& error) {
    const std::error_code code = error.code();
    PyErr_SetObject(PyExc_OSError,
                    py::make_tuple(code.value(), code.message(), to_text(error.path())).ptr());
  } catch (const std::system_error& error) {
    PyErr_SetObject(PyExc_OSError,
                    py::make_tuple(error.code().value(), to_text(error.what())).ptr());
  } catch (const InputError& error) {
    PyErr_SetObject(PyExc_ValueError, to_text(error.what()).ptr());
  } catch (const MemoryError& error) {
    PyErr_SetString(PyExc_MemoryError, error.what());
  }
}

}  // namespace

PYBIND11_MODULE(_core, module) {
  module.attr("version") = BEARINGS_VERSION;
  py::register_local_exception_translator(translate);
  py::class_<Memory>(module, "Memory", py::buffer_protocol()).def_buffer([](const Memory& memory) {
    return py::buffer_info(static_cast<std::uint8_t*>(memory.first.get()),
                           static_cast<py::ssize_t>(memory.size));
  });
  bind_resources(module);
  bind_contest(module);
  bind_bounce(module);
  bind_genome(module);
  bind_questions(module);
  bind_tracks(module);
  bind_writers(module);
}

}  // namespace bearings
