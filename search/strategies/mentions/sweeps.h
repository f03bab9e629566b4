#pragma once

#include "search/space.h"
#include "search/strategies/mentions/leads.h"

// Searches that count through numbers or letters. Each has about as many names as it has `steps`.
namespace unhash::mentions {

// What may go before a template, into its holes, and after it.
struct TemplateFillers {
  Ranked starts;
  Ranked folder_names;
  Ranked stems;
  Ranked ends;
};

Space fill_templates(const MentionIndex& index, const TemplateFillers& fillers, double steps);

// Every short extension, after the best stems.
Space sweep_extensions(const Ranked& roots, const Ranked& stems, double steps);

// Every short text in place of the last piece of a stem, and after it, in a few names of each of
// the commonest endings. A game's code adds such a text to many names, as with "@2x", and no file
// has it.
Space sweep_stem_ends(const Tally& names, double steps);

// Where names end in a version, as in "ui/map.tex.34", every version after one file of each
// extension that has no name yet.
Space sweep_versions(const Rules& rules, const NameHints& hints, const Leads& leads,
                     const Ranked& roots, double steps);

}  // namespace unhash::mentions
