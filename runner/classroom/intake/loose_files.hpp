#pragma once

#include "runner/classroom/intake/layout.hpp"

// Whose the files are that lie in no one person's folder.
namespace gavel {

// One that was named on the command line.
HandIn read_named_file(const Node& file, const Surroundings& context, const Course& course);

// Each source is a submission, unless they make one program. Only where there is `nothing_else` in their folder can
// "bob.docx" stand for a person.
std::vector<HandIn> read_loose_files(const Nodes& nodes, const Surroundings& context, bool nothing_else,
                                     const Course& course);

}  // namespace gavel
