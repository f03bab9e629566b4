#include "ingest/archives/wwise/objects.h"

#include <array>

#include "ingest/archives/wwise/actions.h"
#include "ingest/archives/wwise/music.h"
#include "ingest/archives/wwise/node.h"

namespace unhash::wwise {
namespace {

void read_sound(WwiseFields& in) {
  skip_source(in);
  read_node(in);
}

void read_mixer(WwiseFields& in) {
  read_node(in);
  skip_rows(in, 4, 4);  // The children.
}

void read_random_container(WwiseFields& in) {
  read_node(in);
  in.skip(20 + in.since(73, 4) + in.until(89, 4));
  skip_rows(in, 4, 4);
  skip_rows(in, 2, 8);
}

void read_switch_container(WwiseFields& in) {
  read_node(in);
  const std::string_view kind = read_group(in);
  in.skip(1);
  skip_rows(in, 4, 4);
  for (std::uint32_t left = in.u32(); left > 0; --left) {
    in.id(kind);
    skip_rows(in, 4, 4);
  }
  skip_rows(in, 4, 13 + in.until(150, 1) + in.until(89, 4));
}

void read_layer_container(WwiseFields& in) {
  read_mixer(in);
  for (std::uint32_t layers = in.u32(); layers > 0; --layers) {
    in.skip(4);
    read_curves(in);
    in.controller();
    for (std::uint32_t children = in.u32(); children > 0; --children) {
      in.skip(4);
      skip_rows(in, 4, 12);
    }
  }
  in.skip(in.since(119, 1));
}

void read_bus(WwiseFields& in) {
  const WwiseId parent = in.read_id();
  in.keep(parent, "bus reference");
  if (parent.hash == 0) in.skip(in.since(127, 4));  // The device.
  skip_rows(in, 1, 5);
  if (in.layout.version > 122) {
    skip_positioning(in);
    read_aux_sends(in);
  }
  // Limits on voices, the channels, and how ducking ends.
  in.skip(16 + in.until(122, 1) + in.between(78, 89, 4));
  for (std::uint32_t ducked = in.u32(); ducked > 0; --ducked) {
    in.id("bus reference");
    in.skip(14);
  }
  skip_effects(in);
  in.skip(in.between(90, 145, 6));
  skip_metadata(in);
  read_curves(in);
  read_states(in);
  read_feedback(in);
}

void read_attenuation(WwiseFields& in) {
  if ((in.skip(in.since(137, 1)).u8() & 1) != 0) in.skip(16 + in.since(90, 4));  // The cone.
  in.skip(4 + in.since(73, 1) + in.since(90, 2) + in.since(142, 12) + in.since(155, 5));
  for (unsigned curves = in.u8(); curves > 0; --curves) {
    in.skip(1);
    skip_rows(in, 2, 12);
  }
  read_curves(in);
}

void read_dialogue_event(WwiseFields& in) {
  in.skip(in.since(73, 1));
  read_decision_tree(in, 1 + in.until(72, 1));
  if (in.layout.version > 118) skip_properties(in);
}

void read_feedback_node(WwiseFields& in) {
  for (std::uint32_t sources = in.u32(); sources > 0; --sources) {
    in.skip(8);
    skip_source(in);
  }
  read_node(in);
}

void read_effect(WwiseFields& in) {
  const std::uint32_t version = in.layout.version;
  const bool has_plugin = static_cast<std::int32_t>(in.u32()) > 0;
  if (has_plugin) skip_rows(in, 4, 1);
  skip_rows(in, 1, 5);  // Its media.
  read_curves(in);
  if (version > 122) read_states(in);
  for (unsigned values = in.integer(in.since(90, 2)); values > 0; --values) {
    if (version > 113) in.variable();
    in.skip(4 + in.until(113, 1) + in.since(127, 1));
  }
}

void read_device(WwiseFields& in) {
  read_effect(in);
  if (in.layout.version > 136) skip_effects(in);
}

void read_modulator(WwiseFields& in) {
  skip_properties(in);
  read_curves(in);
}

void refuse_object(WwiseFields& in) {
  in.fail("its type is not known");
}

// The types of object, in the order of their numbers from 1.
constexpr std::array<ObjectType, 25> object_types = {{
    {},  // A state's settings.
    {"", read_sound},
    {"", read_action},
    {"event"},
    {"", read_random_container},
    {"", read_switch_container},
    {"", read_mixer},
    {"bus", read_bus},
    {"", read_layer_container},
    {"", read_music_segment},
    {"", read_music_track},
    {"", read_music_switch},
    {"", read_music_playlist},
    {"", read_attenuation},
    {"dialogue event", read_dialogue_event},
    {"bus", read_bus},  // For force feedback, like the next.
    {"", read_feedback_node},
    {"share set", read_effect},
    {"", read_effect},
    {"aux bus", read_bus},
    {"", read_modulator},
    {"", read_modulator},
    {"audio device", read_device},
    {"", read_modulator},
    {},  // A side chain.
}};

}  // namespace

ObjectType object_type(std::uint32_t number, std::uint32_t version) {
  // The two types for force feedback were dropped after version 126.
  const std::size_t index = number - std::size_t{1} + (version > 126 && number >= 0x10 ? 2 : 0);
  return index < object_types.size() ? object_types[index] : ObjectType{"", refuse_object};
}

}  // namespace unhash::wwise
